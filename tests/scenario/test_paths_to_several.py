"""Paths that reach a whole side or a wave, and those into `start` and `must_reach`."""

import pytest

import sim
from sim import BadInput, edit, value_at
from tests.helpers import scenario

FIGHT = scenario("""
    combatants:
      kara: {stats: {dexterity: 4}, force: {control: 2}, skillsets: {blasters: 5}, weapons: [lightsaber]}
      pupil: {extends: kara}
      dax: {skillsets: {gunslinger: 3}, counts_as: {gunslinger: blasters}, armor: 2, weapons: [blaster_pistol]}
      double: {extends: kara}
      cousin: {extends: dax}
    sides:
      crew:
        must_reach: {zone: 4, who: [kara, dax]}
        members: [pupil, kara, {use: dax, start: {marks: 3}}, {use: cousin, ally: true}]
      empire:
        - double
        - {use: stormtrooper, count: 4, arrives: 3}
        - {use: droideka, arrives: 3}
        - {use: thug, arrives: 5}
""")


def each(fight, read):
    return {name: read(block) for name, block in fight.combatants.items() if name in "kara pupil dax double cousin"}


def test_each_of_the_party_proper_gains_one_dot_and_nobody_else_any():
    found = each(edit(FIGHT, {"party.stats.dexterity": "+1"}), lambda block: block.stats.dexterity)
    assert found == {"kara": 5, "pupil": 5, "dax": 3, "double": 4, "cousin": 2}
    assert value_at(FIGHT, "party.stats.dexterity") == {"pupil": 4, "kara": 4, "dax": 2}
    assert value_at(edit(FIGHT, {"party.armor": 3}), "party.armor") == 3


def test_a_signed_change_stops_at_each_ones_limit():
    found = each(edit(FIGHT, {"party.skillsets.blasters": "+3"}), lambda block: block.skillsets)
    assert (found["pupil"], found["dax"], found["cousin"]) == ({"blasters": 5}, {"gunslinger": 5}, {"gunslinger": 3})
    assert value_at(edit(FIGHT, {"party.armor": "-1"}), "party.armor") == {"pupil": 0, "kara": 0, "dax": 1}


def test_those_who_lack_a_weapon_are_passed_over():
    after = edit(FIGHT, {"party.weapons.lightsaber.damage": 3})
    found = each(after, lambda block: [weapon.damage for weapon in after.weapons_of(block).values()])
    assert found["kara"] == found["pupil"] == ["3"]
    assert found["double"] == [FIGHT.weapons["lightsaber"].damage]


def test_a_stat_block_on_both_sides_changes_on_one():
    adventure = scenario("party: [thug]\nencounters: [{enemies: [droideka]}, {enemies: thug, allies: thug}]")
    was = adventure.scenarios[0].combatants["thug"].armor
    first, second = edit(adventure, [("party.armor", "+1"), ("party.armor", "+1")]).scenarios
    entries = [entry for side in second.sides.values() for entry in side.members]
    assert [(e.label, second.combatants[e.use].armor - was) for e in entries] == [("thug", 2), ("thug", 0), ("thug", 0)]
    assert first.sides["party"].proper == second.sides["party"].proper


@pytest.mark.parametrize(
    ("path", "counts"),
    [("enemies.round_3.count", [1, 0, 0, 1]), ("sides.empire.reinforcements.count", [1, 0, 0, 0])],
)
def test_a_wave_never_comes(path, counts):
    assert [entry.count for entry in edit(FIGHT, {path: 0}).sides["empire"].members] == counts


@pytest.mark.parametrize(
    ("path", "before", "value", "after"),
    [
        ("party.start.marks", {"pupil": 0, "kara": 0, "dax": 3}, "+2", {"pupil": 2, "kara": 2, "dax": 5}),
        ("party.kara.start.focus", 5, "-2", 3),
        ("party.zone", 0, "+1", 1),
        ("party.pupil.ally", False, "yes", True),
        ("party.allies.count", 1, "0", 0),
        ("party.must_reach.zone", 4, "+2", 6),
        ("party.must_reach.count", 2, "-1", 1),
        ("enemies.must_reach.zone", None, "2", 2),
        ("party.must_reach", {"zone": 4, "count": None}, "0", {"zone": 0, "count": None}),
    ],
)
def test_reading_and_changing(path, before, value, after):
    who = {"who": ["kara", "dax"]} if path.endswith("must_reach") else None
    found = [value_at(fight, path) for fight in (FIGHT, edit(FIGHT, {path: value}))]
    assert found == [wanted | who if who else wanted for wanted in (before, after)]


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("party.dexterity", "+1", "did you mean stats.dexterity?"),
        ("party.all.armor", "+1", "did you mean party.armor?"),
        ("party.stats.dexterity", "11", "from 0 to 10"),
        ("party.hero_points", "-1", "at the limit already"),
        ("party.kind", "+1", "cannot be added to"),
        ("party.weapons.bowcaster.damage", "+1", "not among the weapons"),
        ("party.start.marks", "21", "write 20 or fewer"),
        ("enemies.round_2.count", "0", "round_1, round_3, round_5"),
        ("enemies.allies.count", "0", "empire has no allies"),
    ],
)
def test_what_cannot_be_is_told_with_its_fix(path, value, words):
    with pytest.raises(BadInput) as caught:
        edit(FIGHT, {path: value})
    assert words in str(caught.value)


def test_a_sweep_of_the_whole_party_plays_what_each_ones_own_path_does():
    by_name = {f"combatants.{name}.armor": "+2" for name in ("jedi_knight", "padawan")}
    fight = sim.load("hangar-ambush")
    assert edit(fight, {"party.armor": "+2"}) == edit(fight, by_name)
    [cell] = sim.sweep(fight, {"party.armor": ["+2"]}, runs=200, seed=1).cells
    assert cell.win_rate == sim.run(edit(fight, by_name), 200, 1).sides["jedi"].win_rate


def test_a_dot_in_the_force_goes_only_to_those_who_have_it():
    control = each(edit(FIGHT, {"party.force.control": "+1"}), lambda block: block.force.control)
    assert control == {"kara": 3, "pupil": 3, "dax": 0, "double": 2, "cousin": 0}


def test_adding_to_a_whole_table_asks_which():
    with pytest.raises(BadInput, match="go on with one of: blasters"):
        edit(FIGHT, {"party.skillsets": "+1"})
