"""Why a change left the party's figures alone: it never fired, it did nothing, or it touched only others."""

import json

import pytest

import sim
from sim.engine.tally import Tally
from sim.report.views import compare as compare_page
from sim.report.views import levers as levers_page
from sim.studies.measures.figures import fight_figures
from sim.web.answers import compared, levered
from tests.experiments import ADVENTURE, DUEL, command
from tests.helpers import SQUAD, scenario
from tests.invariants import play_all

CLUBS = """
    weapons: {club: {attack: 4, damage: 4, type: melee}}
    combatants:
      guard: {weapons: [club]}
      dummy: {boxes: {temporary: 1, critical: 0}}
"""
HELD_OFF = CLUBS + "    sides: {guards: {members: [guard], hold_out: 3}, dummies: [{use: dummy, count: 4}]}"
YARD = (
    CLUBS
    + "    party: [guard]\n    encounters: [{name: Yard, party: {hold_out: 3}, enemies: [{use: dummy, count: 4}]}]"
)
LATE = {"name": "late", "when": "round_starts", "if": "round > 90", "gain": {"armor": 1}}


def words(page):
    return " ".join(
        str(cell) for block in page for row in getattr(block, "rows", None) or [[block.text]] for cell in row
    )


@pytest.mark.parametrize(("text", "where"), [(HELD_OFF, ""), (YARD, " in Yard")])
def test_more_enemies_falling_is_a_change(text, where):
    result = sim.compare(scenario(text), runs=1000, seed=1, edits={"weapons.club.damage": 8})
    [row], page = result.rows, words(compare_page.compare_page(result))
    moved = row.other_changes[0]
    assert not row.identical
    assert (moved.name, moved.figure) == ("dummy", "down_rate")
    assert moved.after.value > moved.before.value + 0.2
    assert f"Dummy, knocked out{where}" in compare_page.answer(result)
    assert "Every fight went the same" not in page
    assert "knocked out" in compared(result, [{}])["tables"][0]["rows"][0]["note"]


def test_a_dot_that_touches_only_enemies_is_not_idle():
    result = sim.levers(scenario(HELD_OFF), 1000, 1)
    assert {each.path for each in result.levers} == {"combatants.dummy.stats.endurance", "combatants.dummy.armor"}
    assert "Dummy's armor: 0 → 1 Dummy, knocked out" in words(levers_page.levers_page(result))
    assert not next(each for each in result.rulings if each.rule == "damage").shift.identical


def test_a_rule_that_fires_to_no_effect_changes_nothing():
    result = sim.compare(DUEL, {"triggers": [{"when": "round_starts", "gain": {"charisma": 1}}]}, 1000, 1)
    assert (result.rows[0].identical, result.rows[0].never_fired) == (True, [])
    assert "Every fight went the same" in words(compare_page.compare_page(result))


@pytest.mark.parametrize("runs", [50, 1000])
def test_a_rule_that_never_fired_is_not_called_harmless(runs):
    result = sim.compare(SQUAD, {"triggers": [LATE]}, runs, 1)
    page = words(compare_page.compare_page(result))
    assert 'was not put to the test: "late" never fired' in compare_page.answer(result)
    assert "no clear difference" not in page
    assert "went the same" not in page
    assert "never fired" in compare_page.compare_report(result).answer
    assert "never fired" in compared(result, [{}])["notes"][0]


def test_every_format_says_so(capsys, tmp_path):
    (tmp_path / "late.yaml").write_text(json.dumps({"rules": {"triggers": [LATE], "wound_penalty": 1}}))
    asked = ["compare", SQUAD, "--with", tmp_path / "late.yaml", "--runs", 50, "--seed", 1]
    [row] = json.loads(command(capsys, *asked, "--json").out)["rows"]
    assert row["never_fired"] == [{"kind": "trigger", "label": "late", "owner": None, "borne": True, "encounters": []}]
    for form in ([], ["--format", "markdown"]):
        assert "never fired with" in command(capsys, *asked, *form).out


def test_a_rule_that_nobody_has_never_fired():
    for_all = {"when": "round_starts", "gain": {"armor": 1}}
    result = sim.compare(SQUAD, {"triggers": [for_all, for_all | {"who": "rancor"}]}, 50, 1)
    [unfired] = result.rows[0].never_fired
    assert not unfired.borne
    assert "nobody in the fight has it" in words(compare_page.compare_page(result))


def test_a_rule_may_fire_in_one_scenario_and_not_another():
    rule = {"name": "drill", "when": "round_starts", "who": "stormtrooper", "gain": {"armor": 1}}
    result = sim.compare(["hangar-ambush", DUEL], {"triggers": [rule]}, 50, 1)
    assert [len(row.untested) for row in result.rows] == [0, 1]
    assert f"not put to the test in {result.rows[1].scenario}" in compare_page.answer(result)


def test_a_rule_may_fire_in_one_fight_of_an_adventure_and_not_another():
    rule = {"name": "swarmed", "when": "round_starts", "who": "party", "if": "enemies > 6", "gain": {"armor": 1}}
    result = sim.compare(scenario(ADVENTURE), {"triggers": [rule]}, 50, 1)
    assert [(each.label, each.encounters) for each in result.rows[0].never_fired] == [("swarmed", ["Door"])]
    assert '"swarmed", in Door' in words(compare_page.compare_page(result))
    assert "not put to the test" not in compare_page.answer(result)


def test_an_edit_to_a_rule_that_never_fires_gets_its_warning():
    fight = sim.with_rules(sim.load(DUEL), {"triggers": [LATE]})
    result = sim.compare(fight, runs=50, seed=1, edits={"rules.triggers": [LATE | {"gain": {"armor": 3}}]})
    assert 'never fired, with or without the change: "late"' in words(compare_page.compare_page(result))


def test_levers_names_the_house_rules_and_traits_that_never_fired():
    fight = sim.edit(sim.load(DUEL), {"rules.triggers": [LATE], "combatants.foe.triggers": [LATE | {"name": "rage"}]})
    result = sim.levers(fight, 20, 1)
    assert {(each.label, each.owner) for each in result.never_fired} == {("late", None), ("rage", "foe")}
    report = levers_page.levers_report(result)
    for told in (words(levers_page.levers_page(result)), str(report.sections[1]), str(levered(result))):
        assert 'never fired: "rage", the trigger of foe' in told


def test_a_modifier_is_warned_of_but_not_listed_among_firings():
    fight = sim.with_rules(sim.load(DUEL), {"triggers": [LATE]})
    [tally] = play_all((fight,), 1, 0, 5)[0].tallies
    columns = {
        name: column._replace(
            lines={
                line._replace(kind="modifier") if line.label == "late" else line: at
                for line, at in column.lines.items()
            }
        )
        for name, column in tally.layout.columns.items()
    }
    figures = fight_figures(fight, Tally(tally.layout._replace(columns=columns), tally.results))
    assert 'Never fired: "late".' in figures.warnings
    assert "late" not in {each.label for each in figures.combatants["hero"].firings}
