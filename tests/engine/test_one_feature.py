"""The two engines agree on a simple fight with each feature added alone, where a failure points at its cause."""

import pytest

import sim
from tests.helpers import SQUAD
from tests.invariants import assert_engines_agree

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


@pytest.mark.parametrize("edits", ONE_FEATURE, ids=str)
def test_the_engines_agree(edits):
    assert_engines_agree(sim.edit(sim.load(SQUAD), edits), 1, 0, 8)
