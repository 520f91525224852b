"""Packing reuses the work of earlier fights, and that must never show."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import fields
from random import Random

import pytest

import sim
from sim import memo
from sim.engine.batch import play_for, prepare
from sim.engine.pack.fight import pack
from sim.errors import BadInput
from sim.rules.records.plans import Group
from sim.scenario.model.scenario import scenarios_in
from sim.scenario.resolve.documents import draft_of
from sim.scenario.resolve.resolver import Resolver
from sim.studies.measures.trials import Standing
from tests import generate
from tests.helpers import scenario


def an_edit(subject, lots):
    fight = scenarios_in(subject)[0]
    side = lots.choice(list(fight.sides))
    at = lots.randrange(len(fight.sides[side].members))
    entry = f"{'' if fight is subject else 'encounters.1.'}sides.{side}.members.{at}"
    block = f"combatants.{fight.sides[side].members[at].use}"
    choices = {
        f"{entry}.count": range(7),
        f"{entry}.zone": range(4),
        f"{entry}.cover": range(3),
        f"{entry}.id": ["vex"],
        f"{block}.armor": range(4),
        f"{block}.force.control": range(6),
        f"{block}.kind": ["droid", "living"],
        f"{block}.tactics.target": ["weakest", *fight.combatants],
        f"weapons.{lots.choice([*fight.weapons, 'none'])}.damage": range(3, 9),
        "rules.max_rounds": range(2, 20),
        "rules.difficulty": range(5, 8),
    }
    path = lots.choice([*choices, *[f"{entry}.count"] * 3])
    return {path: lots.choice(choices[path])}


def edited(subject, seed, steps=6):
    """The subject, and then each with one more edit."""
    lots, found = Random(seed), [subject]
    for _ in range(steps):
        with suppress(BadInput):
            found.append(sim.edit(found[-1], an_edit(found[-1], lots)))
    return found


def figures(subject):
    groups = (group for ledger in pack(subject).campaign.ledgers for group in ledger.fight.groups)
    tables = [each.name for each in fields(Group) if each.name not in ("side", "members", "standing")]
    forecasts = repr([[getattr(group, name) for name in tables] for group in groups])
    [totals] = play_for(60, (prepare(subject),), 1, 0, 20).by_subject
    return forecasts, totals, Standing.of(subject, totals)


def from_cold(subject):
    memo.forget()
    return figures(subject)


def assert_same_warm_and_cold(subjects):
    warm = list(map(figures, subjects))
    for at, subject in enumerate(subjects):
        assert (from_cold(subject) == warm[at]) is True, f"number {at}"  # too long for pytest to compare


@pytest.mark.parametrize("number", range(1, 9))
def test_a_run_of_edits_gives_the_same_figures_warm_as_cold(number):
    assert_same_warm_and_cold(edited(scenario(generate.document(number)), number))


@pytest.mark.parametrize("number", range(1, 5))
def test_an_edit_resolves_the_same_warm_as_cold(number):
    subjects = edited(scenario(generate.document(number)), number, steps=12)
    for warm in (fight for each in subjects for fight in scenarios_in(each)):
        memo.forget()
        assert Resolver(draft_of(warm)).scenario(thorough=False).model_dump_json() == warm.model_dump_json()


@pytest.mark.parametrize("name", ["hangar-ambush", "destroyers"])
def test_the_bundled_fights_give_the_same_figures_warm_as_cold(name):
    assert_same_warm_and_cold(edited(sim.load(name), name))


def with_thugs(hero, counts, **thugs):
    block = {"extends": "jedi_knight", "tactics": {"play": "sensible"}} | hero
    sides = ({"us": ["hero"], "them": [{"use": "thug", "count": count} | thugs]} for count in counts)
    return [scenario({"combatants": {"hero": block}, "sides": each}) for each in sides]


def test_a_step_comes_back_once_there_are_enough_enemies_for_it():
    steps = [{"do": "wait", "if": "enemies >= 5"}]
    assert_same_warm_and_cold(with_thugs({"tactics": {"actions": steps}}, (1, 8, 2)))


@pytest.mark.parametrize(
    "hero",
    [
        {"modifiers": [{"rolls": "attack", "dice": "enemies"}]},
        {"triggers": [{"when": "hit", "if": "enemies >= 3", "gain": {"focus": 1}, "to": "self"}]},
        {"triggers": [{"when": "hit", "gain": {"marks": "enemies"}, "to": "target"}]},
        {"weapons": [{"use": "lightsaber", "blast": 3}]},
        {
            "weapons": [{"use": "lightsaber", "if": "enemies >= 3"}],
            "triggers": [{"when": "miss", "free_attack": "any"}],
        },
    ],
)
def test_whatever_counts_heads_is_forecast_afresh(hero):
    assert_same_warm_and_cold(with_thugs(hero, (2, 4, 1)))


def test_so_is_the_use_of_stress_when_more_allies_give_marks():
    hero = {"extends": "sith_lord", "tactics": {"play": "sensible"}}
    sides = ({"us": ["hero", {"use": "thug", "count": count}], "them": ["pirate"]} for count in (1, 9))
    assert_same_warm_and_cold([scenario({"combatants": {"hero": hero}, "sides": each}) for each in sides])


def test_more_of_the_same_enemies_need_no_new_forecasts():
    few, more = (pack(each).campaign.ledgers[0].fight.groups[0] for each in with_thugs({}, (6, 7)))
    assert few.prospects[0] is more.prospects[0]


def test_a_name_in_tactics_follows_the_entry_that_has_it():
    hero = {"extends": "jedi_knight", "tactics": {"target": ["pirate"]}}
    orders = (["thug", "pirate"], ["pirate", "thug"])
    assert_same_warm_and_cold(
        [scenario({"combatants": {"hero": hero}, "sides": {"us": ["hero"], "them": each}}) for each in orders]
    )


def test_an_edit_leaves_the_other_entries_packed():
    memo.forget()
    fight = sim.load("hangar-ambush")
    stronger = sim.edit(fight, {"combatants.stormtrooper.armor": "+1"})
    before, after = (pack(each).campaign.ledgers[0].fight.fighters for each in (fight, stronger))
    kept = {old.block.name: old.block.soak is new.block.soak for old, new in zip(before, after, strict=True)}
    assert kept["jedi_knight"] and not kept["stormtrooper"]


def test_threads_can_pack_at_once():
    subjects = edited(sim.load("hangar-ambush"), 1, steps=5)
    alone = list(map(from_cold, subjects))
    memo.forget()
    with ThreadPoolExecutor(3) as threads:
        assert (list(threads.map(figures, subjects * 2)) == alone * 2) is True


def test_a_memo_keeps_no_more_than_its_size():
    squares = memo.Memo(4)
    assert [squares.get(n) or squares.keep(n, n * n) for n in range(10)] == [n * n for n in range(10)]
    assert len(squares.known) <= 4
