import json

import pytest

import sim
from sim.report.views.levers import levers_page
from sim.scenario.model.house_rules import other_readings
from tests.experiments import ADVENTURE, DUEL, Onlooker, command
from tests.helpers import KNOWN_FIGHTS, SQUAD, scenario

EXACT = json.loads((KNOWN_FIGHTS / "answers.json").read_text())


@pytest.fixture(scope="module")
def duel():
    return sim.levers(DUEL, 3000, 1)


def lever(result, path):
    return next(each for each in result.levers if each.path == f"combatants.{path}")


def test_a_lever_is_the_same_edit_compared_alone(duel):
    armor = lever(duel, "foe.armor")
    for step, shift in (("-1", armor.less), ("+1", armor.more)):
        [row] = sim.compare(DUEL, runs=3000, seed=1, edits={armor.path: step}).rows
        assert (shift.win_rate.value, shift.win_rate.interval) == (row.difference, row.interval)
    assert armor.value == 4
    assert armor.less.win_rate.value > 0 > armor.more.win_rate.value
    assert duel.baseline.win_rate == sim.run(DUEL, 3000, 1).sides["party"].win_rate


def test_levers_are_ranked_and_idle_stats_are_set_aside(duel):
    sizes = [max(abs(way.win_rate.value) * way.win_rate.clear for way in each.shifts) for each in duel.levers]
    assert sizes == sorted(sizes, reverse=True)
    assert [each.stat for each in duel.levers[-2:]] == ["wisdom", "wisdom"]  # it only helps to go first
    assert "combatants.hero.stats.charisma" in duel.idle
    assert len(duel.levers) + len(duel.idle) == 2 * (9 + 1 + 1)  # stats, one Skillset, armor
    assert lever(duel, "hero.armor").less is None


def test_every_other_reading_is_played_and_one_matches_its_exact_answer(duel):
    assert {each.rule for each in duel.rulings} == set(other_readings())
    shift = next(each.shift for each in duel.rulings if each.rule == "wound_penalty")
    truth = EXACT["wound-penalty"]["sides.party.win_rate"] - EXACT["full-track"]["sides.party.win_rate"]
    assert shift.win_rate.clear
    assert abs(shift.win_rate.value - truth) < shift.win_rate.interval[1] - shift.win_rate.interval[0]
    assert next(each.shift for each in duel.rulings if each.rule == "deflection").identical


def test_a_scenario_that_took_the_other_reading_is_tried_with_ours():
    result = sim.levers(KNOWN_FIGHTS / "wound-penalty.yaml", 20, 1)
    assert [(each.value, each.reading) for each in result.rulings if each.rule == "wound_penalty"] == [(1, 0)]


def test_a_fight_that_is_always_won_is_ranked_by_wounds(capsys):
    words = ["levers", SQUAD, "--set", "sides.empire.trooper.count=7", "--runs", 500, "--seed", 1]
    page = " ".join(command(capsys, *words).out.split())
    assert "The dot that matters most is Trooper's Dexterity: one more gives the party more Wounds" in page
    assert "Padawan's Control: 2 → 3" in page


def test_an_adventure():
    adventure = scenario(ADVENTURE)
    result = sim.levers(adventure, 200, 1)
    assert result.baseline.win_rate == sim.run(adventure, 200, 1).win_rate
    assert lever(result, "jedi_knight.force.control").less.win_rate.value < 0


def test_a_fight_that_nothing_changes(capsys):
    words = ["levers", KNOWN_FIGHTS / "stalemate.yaml", "--set", "rules.max_rounds=2", "--runs", 1000, "--seed", 1]
    assert (
        "the party wins 0% of the time, and draws 100%. No one dot clearly changes that." in command(capsys, *words).out
    )


def test_ctrl_c_keeps_the_levers_so_far():
    with pytest.raises(sim.Interrupted) as stop:
        sim.levers(DUEL, 100, 1, watcher=Onlooker(stop_after=1500))
    assert stop.value.partial.partial
    assert stop.value.partial.levers


def test_idle_stats_are_not_credited_with_fights_that_they_never_had(duel):
    assert (duel.runs, duel.idle_runs) == (3000, 1000)
    assert any("changed no fight of the 1,000 tried" in getattr(line, "text", "") for line in levers_page(duel))
