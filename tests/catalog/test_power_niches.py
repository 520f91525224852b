"""Every bundled power is the best choice somewhere, and none is everywhere.

Each has a fight in which a library stat block wins clearly more often with it than with anything else that it knows.
"""

from functools import cache
from math import hypot
from typing import NamedTuple

import pytest
import yaml

import sim
from sim.scenario.load import load_definitions
from tests.helpers import mapping, scenario

LIBRARY = load_definitions()
POWERS = LIBRARY.powers
ACTIONS = [name for name, power in POWERS.items() if not power.is_passive and not power.quick]
QUICK = [name for name, power in POWERS.items() if power.quick]

# Enemies who do nothing but use one power, as no library stat block does.
CASTERS = mapping("""
    stormcaller: {extends: sith_lord, actions: 1, weapons: [], powers: [lightning]},
    haunt: {extends: sith_lord, actions: 1, weapons: [], powers: [project_fear], max_wounds: 0, stats: {empathy: 5}}
""")


class Fight(NamedTuple):
    """Text is YAML without the outer brackets."""

    hero: str
    enemies: str
    side: str = ""  # its objective, or other members
    changes: str = ""  # to the hero
    runs: int = 300


def strung_out(name, zones):
    return ", ".join(f"{{use: {name}, zone: {zone}, id: at_{zone}}}" for zone in zones)


def guarding(ward):
    return f"members: [hero, {ward}], must_protect: [{ward}]"


CUT_OFF = "speed: 0"  # as by a chasm
AMBUSHED = "members: [{use: hero, surprised: true}]"

NICHES = {
    "shove": Fight("padawan", "rancor", "hold_out: 5"),
    "pull": Fight("padawan", "{use: heavy_trooper, count: 2, zone: 2, cover: 2}", changes=CUT_OFF),
    "surge": Fight("padawan", "magnaguard"),
    "hurl": Fight("padawan", "{use: battle_droid, count: 4, zone: 2}", changes=CUT_OFF),
    "snatch": Fight("jedi_master", "{use: bounty_hunter, zone: 2}", guarding("padawan")),
    "wave": Fight("jedi_knight", "{use: stormtrooper, count: 12}"),
    "leap": Fight("jedi_knight", "{use: heavy_trooper, count: 6, zone: 3, cover: 2}"),
    "quick_push": Fight("jedi_knight", "{use: magnaguard, count: 2}"),
    "heal": Fight("jedi_master", "{use: rancor, count: 2, zone: 2}", runs=2000),
    "crush": Fight("sith_lord", strung_out("bounty_hunter", range(4))),
    "lightning": Fight("sith_lord", "{use: rancor, count: 2, zone: 2}", runs=600),
    "fire": Fight("sith_lord", "{use: magnaguard, count: 4}", runs=1000),
    "hurl_anything": Fight("jedi_master", "{use: stormtrooper, count: 36}"),
    "collapse": Fight("grand_master", "{use: purge_trooper, count: 16, zone: 3}", runs=600),
    "dismantle": Fight("grand_master", strung_out("magnaguard", range(7))),
    "conjure_energy": Fight("grand_master", strung_out("wookiee", range(9))),
    "bad_feeling": Fight("padawan", "{use: stormtrooper, count: 5}", AMBUSHED),
    "danger_sense": Fight("jedi_knight", "sith", AMBUSHED, runs=1000),
    "project_fear": Fight("jedi_healer", "rancor"),
    "project_wish": Fight("inquisitor", "{use: haunt, count: 2}", runs=1500),
    "true_sight": Fight("inquisitor", "jedi_shadow", runs=1000),
    "foresight": Fight("jedi_master", "sith_lord", runs=600),
    "illusion": Fight("grand_master", "{use: sith, count: 3}", "hold_out: 6", runs=1000),
    "read_the_odds": Fight("grand_master", "{use: sith_lord, count: 2, zone: 3}", runs=1000),
    "veil_presence": Fight("jedi_knight", "{use: sith_acolyte, count: 2, surprised: true}", runs=3000),
    "veil_from_living": Fight("jedi_shadow", "sith", runs=1000),
    "absorb_energy": Fight("jedi_shadow", "{use: stormcaller, count: 3, zone: 2}", runs=100),
    "closed_mind": Fight("jedi_shadow", "{use: haunt, count: 3}", runs=100),
    "vanish": Fight("jedi_shadow", "{use: pirate, count: 10, zone: 3}", runs=1000),
    "force_immunity": Fight("grand_master", "{use: jedi_master, count: 2, zone: 2}"),
}

# A quick power takes no action, so its rival is to leave it alone.
NO_USE = {
    "surge": NICHES["wave"],
    "leap": NICHES["wave"],
    "quick_push": NICHES["hurl_anything"],
    "heal": NICHES["heal"],  # where it is spent too soon
    "project_wish": NICHES["true_sight"],
    "illusion": NICHES["collapse"],
    "vanish": Fight("jedi_shadow", "{use: droideka, count: 3}", runs=1000),
}


def known_to(hero):
    block = LIBRARY.combatants[hero]
    return [name for name, power in POWERS.items() if all(block.dots(stat) >= n for stat, n in power.dots.items())]


@cache
def wins(fight, without=None, favouring=None):
    """The hero plays sensibly, but for using the favoured power whenever it can."""
    steps = [{"do": "power", "with": favouring}] if favouring else []
    if favouring == "pull":
        steps[0]["if"] = "not can_strike"  # or it would never get round to the blow
    hero = {
        "extends": fight.hero,
        "powers": [name for name in known_to(fight.hero) if name != without],
        "tactics": {"actions": steps},
    }
    sides = {"party": {"members": ["hero"]} | mapping(fight.side), "foes": yaml.safe_load(f"[{fight.enemies}]")}
    document = {"combatants": CASTERS | {"hero": hero | mapping(fight.changes)}, "sides": sides}
    return sim.run(scenario(document), fight.runs, 1).sides["party"].win_rate


def is_clearly_more(more, fewer, runs):
    """By three standard errors, taking no credit for the luck that the two share."""
    return more - fewer > 3 * hypot(*((rate * (1 - rate) / runs) ** 0.5 for rate in (more, fewer)))


def rivals_of(power):
    """The other powers that its user could spend the action on."""
    return [name for name in known_to(NICHES[power].hero) if name in ACTIONS and name != power and power in ACTIONS]


@pytest.mark.parametrize("power", POWERS)
def test_a_power_is_the_best_choice_somewhere(power):
    fight = NICHES[power]
    with_it = max(wins(fight), wins(fight, favouring=power) if power in ACTIONS else 0)
    best_other = max(wins(fight, power, other) for other in [None, *rivals_of(power)])
    assert is_clearly_more(with_it, best_other, fight.runs)


def test_every_power_that_takes_an_action_is_a_rival_in_some_niche():
    """So the test above shows each of them beaten somewhere."""
    assert {rival for power in ACTIONS for rival in rivals_of(power)} == set(ACTIONS)


@pytest.mark.parametrize("power", QUICK)
def test_somewhere_nothing_is_gained_by_using_a_quick_power_at_every_chance(power):
    fight = NO_USE[power]
    assert not is_clearly_more(wins(fight, favouring=power), wins(fight, without=power), fight.runs)
