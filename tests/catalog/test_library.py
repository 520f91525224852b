"""The library is whole and consistent, and its stat blocks fight as their fiction says."""

from itertools import pairwise

import pytest

import sim
from sim.scenario.bundle import LIBRARY, bundled_in, parties, rule_sets
from sim.scenario.load import load_definitions
from sim.scenario.model.pools import parse_pool
from sim.scenario.model.values import FORCE_STATS
from tests.helpers import ROOT, scenario

DEFINITIONS = load_definitions()
BLOCKS = DEFINITIONS.combatants


def fight(hero, enemy, count=1, zone=0, **changes):
    sides = {"party": ["hero"], "foes": [{"use": enemy, "count": count, "zone": zone}]}
    return sim.run(scenario({"combatants": {"hero": {"extends": hero, **changes}}, "sides": sides}), 2000, 1)


def chance(*args, **kwargs):
    return fight(*args, **kwargs).sides["party"].win_rate


def test_every_bundled_file_is_free_of_errors_and_warnings():
    result = sim.check(*(bundled_in(LIBRARY) | parties() | rule_sets()).values())
    assert [(file.file, file.errors, file.warnings) for file in result.files if file.errors or file.warnings] == []


def test_it_is_large_enough_and_no_name_hides_another():
    names = [item.name.replace("-", "_") for item in sim.library().items]
    assert len(names) == len(set(names))
    assert len(BLOCKS) >= 30
    assert len(rule_sets()) >= 8


@pytest.mark.parametrize("name", BLOCKS)
def test_a_stat_block_follows_the_conventions(name):
    block = BLOCKS[name]
    assert block.description and block.faction
    assert set() < set(block.tags) <= {"minion", "elite", "boss", "support", "hero"}
    assert any(map(block.dots, parse_pool(block.soak).skillsets))
    if any(map(block.dots, FORCE_STATS)):
        assert block.powers == ["all"]
        assert any(map(block.dots, parse_pool(block.deflect).skillsets))
    if not {"hero", "boss"} & set(block.tags):
        assert block.max_wounds == 0
    assert (block.tactics.play == "sensible") == bool({"hero", "boss"} & set(block.tags))


@pytest.mark.parametrize("name", BLOCKS)
def test_a_stat_block_can_finish_a_fight(name):
    result = sim.run(scenario({"sides": {"party": [name], "foes": ["battle_droid"]}}), 100, 1)
    assert result.sides["party"].wins > 0
    assert result.draw_rate < 0.01 or name == "probe_droid"  # which takes its killer with it


def test_every_dot_of_the_force_has_a_power_but_the_one_that_only_resists():
    covered = {each for power in DEFINITIONS.powers.values() for each in power.dots.items()}
    assert covered == {(stat, dots) for stat in FORCE_STATS for dots in range(1, 6)} - {("resist", 1)}


def test_a_knight_walks_through_four_battle_droids():
    result = fight("jedi_knight", "battle_droid", 4)
    assert result.sides["party"].win_rate > 0.99
    assert result.cost.anyone_wounded_or_down.value < 0.01


def test_a_knight_usually_beats_eight_clones():
    assert 0.8 < chance("jedi_knight", "clone_trooper", 8) < 0.99


@pytest.mark.parametrize("squad", [5, 6])
def test_a_knight_beats_one_squad_of_clones_and_is_in_danger_from_two(squad):
    assert chance("jedi_knight", "clone_trooper", squad) > 0.9
    assert 0.1 < chance("jedi_knight", "clone_trooper", 2 * squad) < 0.8


def test_a_knight_alone_should_run_from_a_sith_lord():
    assert chance("jedi_knight", "sith_lord") < 0.03


def test_a_padawan_should_fear_six_stormtroopers():
    assert chance("padawan", "stormtrooper", 2) > 0.99
    assert 0.1 < chance("padawan", "stormtrooper", 6) < 0.4


@pytest.mark.parametrize(
    "sides",
    [
        ("padawan", "stormtrooper", 6),
        ("padawan", "inquisitor", 1),
        ("jedi_knight", "battle_droid", 8),
        ("jedi_knight", "clone_trooper", 8),
        ("jedi_knight", "sith", 1),
        ("jedi_knight", "sith_lord", 1),
        ("jedi_master", "sith_lord", 1),
    ],
)
def test_a_typical_fight_lasts_three_to_eight_rounds(sides):
    assert 3 <= fight(*sides).rounds.mean <= 8


@pytest.mark.parametrize(
    "sides",
    [
        ("padawan", "battle_droid", 8),
        ("jedi_knight", "clone_trooper", 10),
        ("jedi_knight", "clone_trooper", 8, 3),
        ("jedi_knight", "sith"),
        ("jedi_master", "sith_lord"),
    ],
)
def test_powers_help_their_user(sides):
    assert chance(*sides) > chance(*sides, powers=[]) + 0.05


@pytest.mark.parametrize("stat", FORCE_STATS)
@pytest.mark.parametrize("enemies", [("clone_trooper", 9), ("sith", 1)])
def test_another_dot_does_no_harm(stat, enemies):
    chances = [chance("jedi_knight", *enemies, force={stat: dots}) for dots in range(1, 6)]
    noise = 0.04  # two and a half standard errors of a difference
    assert all(more > fewer - noise for fewer, more in pairwise(chances))
    assert chances[-1] > chances[0]


def test_the_manual_names_all_that_is_bundled():
    page = (ROOT / "docs" / "reference" / "library.md").read_text(encoding="utf-8")
    assert [item.name for item in sim.library().items if f"`{item.name}`" not in page] == []
