"""A saved result gives the same figures again, even where an edit leans on what resolving drops."""

import pytest

import sim
from tests.helpers import scenario

DEFINITIONS = """
    weapons:
      axe: {attack: 6, damage: 9, type: melee}
    combatants:
      grunt: {extends: stormtrooper}
      veteran: {extends: grunt, skillsets: {blasters: 4}}
"""
FIGHT = DEFINITIONS + "    sides: {party: [padawan], enemies: [grunt, veteran]}"
ADVENTURE = DEFINITIONS + "    party: [padawan]\n    encounters: [{enemies: [grunt, veteran]}, {enemies: [grunt]}]"
STUDIES = {
    "a parent": lambda subject: sim.sweep(subject, {"combatants.grunt.stats.dexterity": "1,5"}, 100, 1),
    "a library parent": lambda subject: sim.sweep(subject, {"combatants.stormtrooper.armor": "0,9"}, 100, 1),
    "a spare weapon": lambda subject: sim.sweep(subject, {"combatants.veteran.weapons": "[axe]"}, 100, 1),
    "handout": lambda subject: sim.handout(subject, 100, 1),
    "levers": lambda subject: sim.levers(subject, 20, 1),
}


@pytest.mark.parametrize("text", [FIGHT, ADVENTURE], ids=["fight", "adventure"])
@pytest.mark.parametrize("study", STUDIES)
def test_a_study_of_its_own_saved_result(tmp_path, text, study):
    result = STUDIES[study](scenario(text))
    (tmp_path / "saved.json").write_text(result.model_dump_json())
    again = STUDIES[study](sim.load(tmp_path / "saved.json"))
    assert again.model_dump(exclude={"scenario"}) == result.model_dump(exclude={"scenario"})


@pytest.mark.parametrize("text", [FIGHT, ADVENTURE], ids=["fight", "adventure"])
def test_matchups_of_their_own_record(tmp_path, text):
    changes = {"rules": "gritty", "edits": {"combatants.grunt.stats.dexterity": "+2"}, "play": "sensible"}
    result = sim.matchups([scenario(text), "grunt x2"], 20, 1, minion="thug", **changes)
    (tmp_path / "saved.json").write_text(result.model_dump_json())
    assert sim.matchups(tmp_path / "saved.json", 20, 1).model_dump() == result.model_dump()


def test_a_comparison_of_its_own_baseline():
    edits = {"combatants.grunt.stats.dexterity": "+2"}
    result = sim.compare(scenario(FIGHT), runs=100, seed=1, edits=edits)
    assert (
        sim.compare(list(map(scenario, result.scenarios.values())), runs=100, seed=1, edits=edits).rows == result.rows
    )


def test_otherwise_the_scenario_is_kept_resolved():
    result = sim.sweep(scenario(FIGHT), {"combatants.veteran.armor": "1..2"}, 1, 1)
    assert result.scenario == sim.run(scenario(FIGHT), 1).scenario
