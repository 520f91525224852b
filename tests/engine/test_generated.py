"""Properties of generated scenarios and adventures. A test's id is the number to give `generate.document`."""

import json
import re
from collections import Counter
from functools import cache, reduce

import pytest

import sim
from sim.engine.batch import prepare
from sim.engine.tally import Totals
from sim.engine.workers.runner import Runner
from sim.scenario.load import document_of
from sim.scenario.model.effects import Modifier, Trigger
from sim.scenario.model.gear import Power, Weapon
from sim.scenario.model.house_rules import Rules
from sim.scenario.model.scenario import Entry, Goal, Side, Start, scenarios_in
from sim.scenario.model.stat_block import Shield, StatBlock, Step, Tactics
from sim.scenario.model.values import keys_of
from tests import generate
from tests.helpers import Story, scenario
from tests.invariants import assert_engines_agree, play_all

MANY = pytest.mark.parametrize("number", range(120))
SOME = pytest.mark.parametrize("number", range(40))
FEW = pytest.mark.parametrize("number", range(10))


@cache
def subject(number):
    return scenario(generate.document(number))


@cache
def story(number):
    return Story(subject(number), fight=3, seed=number)


def test_the_generator_draws_on_every_key():
    written = set(re.findall(r'"(\w+)":', json.dumps([generate.document(number) for number in range(120)])))
    models = (Rules, StatBlock, Weapon, Power, Modifier, Trigger, Tactics, Step, Shield, Entry, Side, Start, Goal)
    assert {key for model in models for key in keys_of(model)} - written <= {"name", "description", "faction"}


def test_generated_fights_reach_the_rarer_rules():
    kinds = {event.kind for number in range(40) for event in story(number).events}
    assert kinds >= {"arrive", "botch", "caught", "end", "fuse_ends", "objective", "overreach", "trauma", "wound"}
    assert kinds >= {"free_attack", "takes_hit", "makes_for_goal"}


@MANY
def test_the_engines_agree_fight_by_fight(number):
    assert_engines_agree(subject(number), seed=number, first=1000 * number, runs=3)


@SOME
def test_a_fight_alone_equals_that_fight_in_a_batch(number):
    prepared = prepare(subject(number))
    alone = [play_all((prepared,), 5, fight, 1)[0] for fight in range(30)]
    assert [reduce(Totals.plus, alone)] == play_all((prepared,), 5, 0, 30)


def multiplied(written, times):
    """With so many times the copies of each entry. A goal's `count` is no entry's."""
    if isinstance(written, list):
        return [multiplied(each, times) for each in written]
    if not isinstance(written, dict):
        return written
    more = {"count": written["count"] * times} if {"use", "count"} <= set(written) else {}
    return {key: multiplied(value, times) for key, value in written.items()} | more


@SOME
def test_a_search_by_bands_finds_the_target_that_a_search_of_everyone_does(number, monkeypatch):
    crowded, figures = scenario(multiplied(generate.document(number), 12)), []
    for smallest in (1, 10_000):
        monkeypatch.setattr("sim.engine.pack.fight.SMALLEST_CROWD", smallest)
        figures.append(play_all((prepare(crowded),), number, 0, 10))
    assert figures[0] == figures[1]


@FEW
def test_figures_do_not_depend_on_workers_batches_or_engine(number):
    def score(runs, **options):
        with Runner(**options) as runner:
            return runner.totals_of(subject(number), 9, runs)

    prepared = prepare(subject(number))
    batches = (play_all((prepared,), 9, first, runs)[0] for first, runs in ((0, 1), (1, 70), (71, 129)))
    assert score(200, workers=1) == score(200, workers=3) == reduce(Totals.plus, batches)
    assert score(3, engine="simpy") == score(3, engine="compiled")


@FEW
def test_a_saved_scenario_gives_the_same_figures(number):
    saved = scenario(json.loads(json.dumps(document_of(subject(number)))))
    assert sim.run(saved, runs=50, seed=2) == sim.run(subject(number), runs=50, seed=2)


@SOME
def test_the_books_balance(number):
    result = sim.run(subject(number), runs=100, seed=number)
    for fight in [leg.fight for leg in result.encounters if leg.fight] if hasattr(result, "encounters") else [result]:
        blocks = fight.combatants.values()
        dealt = sum(block.count * block.marks_dealt_mean for block in blocks)
        assert dealt == pytest.approx(sum(block.count * block.marks_taken_mean for block in blocks))
        assert sum(side.win_rate for side in fight.sides.values()) + fight.draw_rate == pytest.approx(1)
        assert all(block.down_rate + block.succumbed_rate + block.fled_rate <= 1 + 1e-9 for block in blocks)


@SOME
def test_a_replay_is_the_fight_that_the_kernel_played(number):
    [score] = play_all((prepare(subject(number)),), number, 3, 1)
    played = [tally for tally in score.tallies if tally.runs]
    winners = [side for side in played[-1].layout.sides if played[-1].wins(side).total]
    assert (winners or [None]) == [story(number).winner]
    assert sum(tally.longest for tally in played) == story(number).rounds


@SOME
def test_only_those_on_the_field_act_or_are_struck(number):
    states = {}
    for event in story(number).events:
        if event.kind in ("turn", "use", "move", "wait", "recenter", "shake_it_off", "marks", "stress", "overreach"):
            assert states[event.actor] == "standing", event.text
        if event.kind in ("use", "free_attack", "takes_hit"):
            assert states[event.actor] == "standing", event.text
            assert states[event.target] == "standing", event.text
        states |= {name: sheet.state for name, sheet in event.sheets.items()}


@SOME
def test_sheets_stay_within_their_limits(number):
    for sheet in (sheet for event in story(number).events for sheet in event.sheets.values()):
        boxes = sheet.temporary + sheet.critical
        assert sheet.marks_left == 2 * boxes.count(".") + boxes.count("/")
        assert 0 <= sheet.focus <= sheet.full_focus <= 10
        assert 0 <= sheet.hero_points <= 10
        assert max(sheet.wounds, sheet.traumas) <= 3
        assert sheet.shield >= 0


@SOME
def test_the_hits_shown_are_those_that_the_faces_give(number):
    fights, sheets = iter(scenarios_in(subject(number))), {}
    for event in story(number).events:
        sheets |= event.sheets
        if event.kind == "fight":
            fight = next(fights)
        if roll := event.roll:
            sheet = sheets[event.actor]
            rules = fight.rules_for(sheet.side, fight.combatants[sheet.block])
            hits = sum(rules.ten_hits if face == 10 else face >= roll.difficulty for face in roll.faces)
            assert roll.ones == roll.faces.count(1), event.text
            assert roll.hits == max(0, hits + roll.auto_hits - rules.ones_cancel * roll.ones), event.text
            assert 2 <= roll.difficulty <= 10


@SOME
def test_no_two_rolls_share_their_luck(number):
    """Twelve dice fall the same way twice only if they were drawn from the same place."""
    more_dice = {"modifiers": [{"rolls": "all", "dice": 24}, {"rolls": ["attack", "damage"], "auto_hits": 5}]}
    rolls = [event.roll for event in Story(sim.with_rules(subject(number), more_dice)).of("roll")]
    dozens = Counter(tuple(roll.thrown[at : at + 12]) for roll in rolls for at in range(0, len(roll.thrown) - 11, 12))
    assert [dozen for dozen, times in dozens.items() if times > 1] == []
