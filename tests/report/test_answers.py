"""What each command says first, and what its report tells of the fight."""

import csv
import io
import json
import re

import pytest

import sim
from sim.report.formats.markdown import markdown
from sim.report.formats.page import Grid, in_brief
from sim.report.parts.changes import PathWords
from sim.report.parts.fights import roll_call
from sim.report.parts.margins import aloud
from sim.report.parts.sentences import how_hard
from sim.report.view import csv_text, html_report, page_of
from sim.report.views.replay import replay_page
from sim.studies.common.results import Estimate
from tests.stored_results import STORED

# A blow from the maul always fells whoever it is aimed at, and nobody else can do any harm.
CAST = """
weapons:
  maul: {attack: 60, damage: 60, type: melee}
combatants:
  big_brute: {weapons: [maul], boxes: {temporary: 50, critical: 0}, tactics: {target: [young_scout]}}
  young_scout: {boxes: {temporary: 1, critical: 0}}
  old_guard: {boxes: {temporary: 500, critical: 0}}
  coward: {tactics: {actions: [flee]}}
"""
LISTED = "rules: {initiative: listed}\n"
# The scout falls before her first turn, and sits out all five rounds.
SIEGE = (
    CAST + LISTED + "party: crew\nsides: {gang: [big_brute], crew: {members: [young_scout, old_guard], hold_out: 5}}"
)
FLIGHT = CAST + LISTED + "sides: {crew: [coward], gang: [big_brute]}"
ESCAPE = CAST + LISTED + "sides: {crew: {members: [old_guard], must_reach: 2}, gang: [young_scout]}"


def played(text, study=sim.run, **more):
    return study(sim.load_text(text), runs=200, seed=1, **more)


def brief(result):
    return markdown(in_brief(page_of(result)))


def answer(page):
    return next(line.text for line in page if getattr(line, "tone", "") == "answer")


@pytest.fixture
def report(monkeypatch):
    monkeypatch.setattr("sim.report.formats.charts.svg", lambda plot: "")
    return html_report


def test_run_gives_the_rating_that_rate_does():
    strict = {"hard": {"knocked_out": 0.01}, "deadly": {"wins_under": 0.99}, "hopeless": {"wins_under": 0.9}}
    for thresholds, label in ((None, "deadly"), (strict, "hopeless")):
        ran = sim.run("sith-duel", 300, 1, thresholds=thresholds)
        [rated] = sim.rate("sith-duel", 300, 1, thresholds=thresholds).encounters
        assert ran.rating.model_dump().items() <= rated.model_dump().items()
        assert answer(page_of(ran)).startswith(f"This fight is {label}")


def test_an_adventure_is_rated_fight_by_fight_and_by_its_hardest():
    ran, rated = sim.run("temple-escape", 100, 1), sim.rate("temple-escape", 100, 1)
    assert [leg.rating for leg in ran.encounters] == [each.worn for each in rated.encounters]
    assert ran.rating == ran.encounters[-1].rating
    assert "The hardest fight, The landing pad, is deadly" in answer(page_of(ran))


@pytest.mark.parametrize("study", [sim.run, sim.rate])
def test_someone_who_sits_out_the_fight_is_named(study):
    said = brief(played(SIEGE, study))
    assert (
        "Young scout is sidelined, missing about 5 turns a fight: they fall in 100% of fights, usually in round 1"
        in said
    )
    assert "Old guard is sidelined" not in said and "drags" not in said


@pytest.mark.parametrize("study", [sim.run, sim.rate])
def test_a_fight_of_an_hour_drags(study):
    """Ten turns of six minutes each."""
    slow = SIEGE.replace("listed}", "listed, seconds_per_turn: 360, seconds_per_roll: 0}")
    assert "It drags: it takes about 5 rounds, or about 60 minutes at the table." in brief(played(slow, study))


def test_the_small_table_is_each_player_s_evening():
    [grid] = [block for block in in_brief(page_of(played(SIEGE))) if isinstance(block, Grid)]
    scout = dict(zip(grid.columns, map(str, grid.rows[0]), strict=True))
    assert scout.items() >= {"In the party": "Young scout", "Usually in": "round 1", "Turns missed": "5"}.items()


@pytest.mark.parametrize(
    ("text", "of_all", "of_one"),
    [
        (FLIGHT, "The party flees in 100% of fights.", "The party flees in round 1."),
        (ESCAPE, "The party gets away in 100% of fights.", "The party gets away in round"),
        (SIEGE, "The party holds out in 100% of fights.", "The party wins in round 5. Young scout falls in round 1."),
    ],
    ids=["flight", "escape", "siege"],
)
def test_a_fight_is_told_as_it_ends(report, text, of_all, of_one):
    result = played(text)
    assert of_all in answer(page_of(result))
    assert answer(replay_page(sim.replay(sim.load_text(text), 1))).startswith(of_one)
    assert "wiped out" not in report(result)


def test_a_fight_that_costs_nothing_is_no_riddle():
    text = CAST + LISTED + "sides: {crew: [big_brute], gang: [young_scout]}"
    said = answer(page_of(played(text, sim.rate)))
    assert said.startswith("This fight is trivial: the party wins 100% of the time, and is never hurt.")


@pytest.mark.parametrize(
    "command",
    [
        "run hangar-ambush",
        "run temple-escape",
        "rate hangar-ambush",
        "rate temple-escape",
        "compare hangar-ambush --set combatants.jedi_knight.armor=+1",
        "levers first-mission",
    ],
)
def test_a_terminal_gets_a_short_answer_and_one_table_with_no_file_s_names(holotable, command):
    words = (*command.split(), "--runs", 30, "--seed", 1)
    short, full = holotable(*words).out, holotable(*words, "--details").out
    assert len(re.findall(r"\.(?: |$)", short.splitlines()[1])) in (2, 3)
    assert short.count("\n──") <= 1 < full.count("\n──")
    assert not re.search(r"\w_\w", re.sub(r"target: \[.*?\]|--play .*", "", short))


def test_a_replay_leaves_its_dice_to_details(holotable):
    short, full = (holotable("replay", "hangar-ambush", "--seed", 1, *more).out for more in ((), ["--details"]))
    assert "Droideka 1 attacks Padawan with twin cannons" in short and " dice at " not in short
    assert "Droideka 1 rolls attack" in full


def test_reports_tell_the_sides_and_the_house_rules(report):
    text = """
    rules: [{wound_penalty: 1}, morale]
    sides:
      jedi:
        members: [{use: padawan, start: {marks: 12, wounds: 1, focus: 0}}, {use: clone_trooper, count: 2, ally: true}]
        must_reach: 3
      empire: {members: [{use: stormtrooper, count: 6}], rules: {ten_hits: 3}}
    """
    result = played(text)
    for told in (markdown(page_of(result)), report(result)):
        assert "Padawan (starting with 12 marks, 1 Wound and 0 Focus) and 2 clone troopers (allies)" in told
        assert "Clone trooper ×2 (allies)" in told and "to zone 3" in told
        assert "Wound penalty: 0 → 1" in told and "An ally falls" in told
        assert re.search(r"Hits for a 10: 2 → 3\W+(td\W+)*Empire", told)


def test_a_report_names_a_change_and_gives_the_rating(report):
    result = sim.compare("hangar-ambush", runs=50, seed=1, edits={"sides.empire.stormtrooper.count": 5})
    [row] = result.rows
    assert row.rating_before == sim.run("hangar-ambush", 50, 1).rating.rating
    for told in (markdown(page_of(result)), report(result)):
        assert "Stormtroopers: 6 → 5" in told and row.rating_after in told and "sides.empire" not in told
    assert "sides.empire.stormtrooper.count=5" in csv_text(result)


def test_a_counter_is_told_and_tabled():
    rule = "counters: {dark_side: {}}, triggers: [{when: round_starts, who: old_guard, gain: {dark_side: 1}}]"
    result = played(SIEGE.replace("listed}", f"listed, {rule}}}"))
    assert "Old guard ends with about 5 dark side." in brief(result)
    assert "| Old guard | 5" in markdown(page_of(result)).partition("Counters at the end | Dark side")[2]
    assert ",counter,old_guard,dark_side,,5.0," in csv_text(result)


def test_csv_has_the_new_figures_after_the_released_columns():
    rows = list(csv.DictReader(io.StringIO(csv_text(played(SIEGE)))))
    values = {(row["group"], row["name"], row["figure"]): float(row["value"]) for row in rows}
    assert values["evening", "young_scout", "turns_missed"] == 5 and values["ending", "", "won_by_objective"] == 1
    assert {("rating", "hard", "score"), ("table", "", "minutes")} <= values.keys()
    [row] = csv.DictReader(io.StringIO(csv_text(played(SIEGE, sim.rate))))
    assert [*row][[*row].index("seed") + 1] == "rolls" and row["sidelined"] == "young_scout"


@pytest.mark.parametrize("kind", ["run", "run-adventure", "rate", "compare", "levers", "coach"])
def test_a_record_without_the_newer_keys_still_shows(report, kind):
    path = STORED / "format-1" / f"{kind}.json"
    assert "evening" not in path.read_text("utf-8") and "table" not in json.loads(path.read_bytes())
    result = sim.open_result(path)
    assert answer(page_of(result)) and "House rules in force" in report(result)
    assert not re.search(r"\bNone\b(?![.:])", markdown(page_of(result)))


def test_a_lone_enemy_who_flees_is_told_of():
    assert "Coward flees in 100% of fights." in brief(played(CAST + "sides: {crew: [old_guard], gang: [coward]}"))
    assert "flees" not in brief(played(CAST + "sides: {crew: [old_guard], gang: [{use: coward, count: 2}]}"))


def test_a_runner_who_flees_instead_is_not_cut_off():
    sides = "sides: {crew: {members: [coward, old_guard], must_reach: 20}, gang: [young_scout]}"
    assert "The party flees in 100% of fights." in brief(played(CAST + LISTED + sides))


def test_one_who_starts_out_is_said_to():
    text = CAST + "sides: {crew: [big_brute, {use: young_scout, start: {marks: 2}}], gang: [old_guard]}"
    assert "Young scout is out before it starts." in brief(played(text))
    told = answer(replay_page(sim.replay(sim.load_text(text), 1, 0)))
    assert "Young scout is out before it starts. Nobody else in the party falls." in told


def test_a_fall_that_is_too_rare_to_rate_is_still_the_cost_that_is_told():
    rating = played(ESCAPE).rating
    assert "never hurt" in aloud(how_hard(rating))
    rating.knocked_out = Estimate(value=0.2, interval=(0.19, 0.21))
    assert "someone is knocked out in 20% of fights" in aloud(how_hard(rating))
    assert "is hard, but only just:" in aloud(
        how_hard(rating.model_copy(update={"rating": "hard", "border": "trivial"}))
    )


def test_counters_at_the_start_are_put_in_words(report):
    sides = "sides: {crew: [{use: big_brute, start: {counters: {cold_rage: 2}}}], gang: [young_scout]}"
    assert "starting with cold rage at 2" in report(played(CAST + "rules: {counters: [cold_rage]}\n" + sides))


def test_a_count_reached_through_enemies_is_named_for_who_they_are():
    words = PathWords(played(CAST + "sides: {crew: [old_guard], gang: [{use: coward, count: 4}]}").scenario)
    assert words.change("enemies.coward.count", 3) == "Cowards: 4 → 3"


def test_an_adventure_takes_as_long_as_the_fights_that_are_reached():
    ran = sim.run("temple-escape", 100, 1)
    legs = sum(leg.reached.value * leg.fight.table.minutes.value for leg in ran.encounters)
    assert ran.table.minutes.value == pytest.approx(legs)


def test_a_figure_that_a_record_was_saved_without_is_null():
    saved = json.loads((STORED / "format-1" / "run.json").read_text("utf-8"))
    assert {each.turns_missed_mean for each in type(played(SIEGE)).model_validate(saved).combatants.values()} == {None}


def test_balance_says_when_what_it_varied_moves_nothing():
    subject = sim.load_text(FLIGHT)
    result = sim.balance(subject, {"combatants.big_brute.armor": "0..3"}, "coward.fled_rate=..10%", 200, 1)
    assert "does not move the figure" in brief(result)


def test_a_roll_call_adds_up_like_groups_and_tells_of_waves():
    fight = sim.load_text("sides: {a: [padawan], b: [thug, rancor, {use: thug, id: x}, {use: thug, arrives: 3}]}")
    assert roll_call(fight.sides["b"]) == "2 thugs, Rancor and Thug (round 3)"
