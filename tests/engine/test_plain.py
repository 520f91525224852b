"""The kernel's copy of the rules for plain fights plays the same fights, and is used for no others."""

from dataclasses import replace

import pytest

import sim
from sim.engine import batch
from tests.helpers import KNOWN_FIGHTS, SQUAD

KNIGHT, TROOPERS, RIFLE = "combatants.knight", "sides.empire.trooper", "weapons.rifle"
ONE_FEATURE = [
    {"rules.ten_hits": 3},
    {"rules.ones_cancel": True},
    {"rules.extra_hits_add_damage": True},
    {"rules.redirect": 1},
    {"rules.wound_penalty": 2},
    {"rules.botch": "self_harm", "rules.initiative": "each_round", "rules.damage": "gross"},
    {"rules.modifiers": [{"rolls": "soak", "dice": 2}]},
    {"rules.triggers": [{"when": "hit", "gain": {"armor": 1}}]},
    {f"{RIFLE}.shots": 2},
    {f"{RIFLE}.blast": 2},
    {f"{RIFLE}.uses": 1},
    {f"{RIFLE}.harms": "stress"},
    {f"{RIFLE}.effect": {"push": 1}},
    {f"{RIFLE}.effect": {"status": "stunned"}},
    {f"{TROOPERS}.zone": 2},
    {f"{TROOPERS}.cover": 2},
    {f"{TROOPERS}.surprised": True},
    {f"{TROOPERS}.arrives": 2},
    {"sides.jedi.hold_out": 2},
    {"sides.empire.must_fell": "padawan"},
    {f"{KNIGHT}.actions": 2},
    {f"{KNIGHT}.shield": 5},
    {f"{KNIGHT}.hero_points": 3},
    {f"{KNIGHT}.exertion": True},
    {f"{KNIGHT}.powers": ["veil_presence"]},
    {f"{KNIGHT}.tactics.target": "most_dangerous"},
    {f"{KNIGHT}.tactics.actions": [{"do": "retreat", "if": "round == 1"}]},
    {f"{KNIGHT}.tactics.actions": [{"do": "attack", "if": "target.marks > 0"}]},
]


def test_the_squad_is_plain():
    assert batch.prepare(sim.load(SQUAD)).image.plain


@pytest.mark.parametrize("path", [SQUAD, *sorted(KNOWN_FIGHTS.glob("*.yaml"))], ids=lambda path: path.stem)
def test_both_copies_play_the_same_fights(path):
    prepared = batch.prepare(sim.load(path))
    general = prepared._replace(image=replace(prepared.image, plain=False))
    assert batch.play((prepared,), 1, 0, 500) == batch.play((general,), 1, 0, 500)


@pytest.mark.parametrize("edits", ONE_FEATURE, ids=str)
def test_no_feature_is_mistaken_for_plain(edits):
    scenario = sim.edit(sim.load(SQUAD), edits)
    assert batch.play((batch.prepare(scenario),), 1, 0, 8) == batch.play((scenario,), 1, 0, 8)


@pytest.mark.parametrize("count", [62, 63])
def test_a_crowd_is_put_in_order_as_a_handful_is(count):
    scenario = sim.edit(sim.load(SQUAD), {f"{TROOPERS}.count": count, "rules.max_rounds": 1})
    events = sim.replay(scenario, 1).events
    hits = {event.actor: event.roll.hits for event in events if event.roll and event.roll.purpose == "initiative"}
    order = next(event.text for event in events if event.kind == "order").partition(": ")[2].rstrip(".").split(", ")
    assert sorted(order) == sorted(hits)
    assert [hits[name] for name in order] == sorted(hits.values(), reverse=True)
