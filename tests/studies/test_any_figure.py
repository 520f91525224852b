"""`balance` aims at, and `sweep` shows, any rate or mean that `run` gives."""

import csv
import io
import json

import pytest

import sim
from sim.report.formats.markdown import markdown
from sim.report.parts.gauges import GaugeWords
from sim.report.view import csv_text, html_report, page_of
from sim.scenario.load import document_of
from sim.studies.measures.keys import gauge_for
from sim.studies.measures.readings import Readings
from tests.experiments import ADVENTURE, Onlooker, command
from tests.helpers import scenario, stage

FINALE = """
name: Finale
include: [library-1]
combatants:
  vex:
    extends: inquisitor
    tactics: {actions: [{do: flee, if: round >= 3}, {do: attack}]}
sides:
  jedi: [jedi_knight, padawan]
  empire: [vex, {use: stormtrooper, count: 2}]
"""
TROOPERS, FLEES = "sides.empire.stormtrooper.count", "combatants.vex.fled_rate"
HALL = "encounters.Hall.enemies.stormtrooper.count"


@pytest.fixture
def finale(tmp_path):
    (tmp_path / "finale.yaml").write_text(FINALE)
    return tmp_path / "finale.yaml"


def figures_in(data, key=()):
    """Every number that has an interval in a run's JSON, by its key. Apart from the product's own search."""
    if isinstance(data, list):
        data = dict(enumerate(data))
    if not isinstance(data, dict):
        return
    for name in ("value", "mean", "win_rate"):
        if name in data and "interval" in data:
            yield ".".join((*key, name)), data[name], data["interval"]
    for name, interval in data.get("intervals", {}).items():
        yield ".".join((*key, name)), data[name], interval
    for name, inner in data.items():
        if name not in ("scenario", "rating"):
            yield from figures_in(inner, (*key, str(name)))


def test_every_figure_of_a_run_can_be_shown_by_its_key_and_has_words():
    fight = scenario(FINALE)
    ran = json.loads(sim.run(fight, 200, 1).model_dump_json())
    expected = {key: (value, interval) for key, value, interval in figures_in(ran)}
    assert {FLEES, "table.minutes.value", "evening.padawan.falls.value", "rounds.mean"} <= expected.keys()
    swept = sim.sweep(fight, {TROOPERS: [2]}, 200, 1, show=list(expected))
    [cell], words = swept.cells, GaugeWords(swept.scenario)
    for gauge, (value, interval) in zip(swept.show, expected.values(), strict=True):
        found = cell.figures[gauge.key]
        assert [found.value, *found.interval] == pytest.approx([value, *interval]), gauge.key
        assert not set(words.title(gauge) + words.clause(gauge, "7")) & set("_.{"), gauge.key
        assert not gauge.is_share or value <= 1


@pytest.mark.parametrize(
    ("key", "title", "clause"),
    [
        ("vex.fled_rate", "Vex flees", "Vex flees in 7 of fights"),
        ("minutes", "Minutes", "it takes 7 minutes at the table"),
        ("jedi_knight.focus_left_mean", "Jedi knight's Focus left", "the average for Jedi knight's Focus left is 7"),
        ("padawan.out_by_round.3", "Padawan is out by round 3", "Padawan is out by round 3 in 7 of fights"),
        ("anyone_wounded", "Someone is Wounded", "someone is Wounded in 7 of fights"),
    ],
)
def test_a_figure_is_put_in_plain_words(key, title, clause):
    fight = scenario(FINALE)
    gauge, words = gauge_for(key, fight, [], "--show"), GaugeWords(document_of(fight))
    assert (words.title(gauge), words.clause(gauge, "7")) == (title, clause)


def test_a_share_is_told_from_a_mean():
    shares = {each.key: each.is_share for each in Readings.blank(scenario(FINALE)).gauges()}
    assert all(shares[key] for key in (FLEES, "draw_rate", "endings.fled", "evening.padawan.harm_dealt"))
    assert not any(shares[key] for key in ("table.rolls", "cost.wounds", "evening.padawan.sits_out"))


def test_minutes_with_an_answer_worked_out_by_hand():
    """A turn takes a minute. The hero fells one foe a round and the rest strike back, so 5 take 5 + 4 + 3 + 2 + 1."""
    hero, foe = "weapons: [tap], boxes: {temporary: 99}", "weapons: [tap], boxes: {temporary: 1, critical: 0}"
    fight = stage(hero, foe, "seconds_per_turn: 60, seconds_per_roll: 0", rounds=50)
    fight = sim.edit(fight, {"weapons.tap.min_damage": 2})
    result = sim.balance(fight, "sides.enemy.foe.count=1..9", "minutes=14..16", 20, 1)
    assert result.best.values == {"sides.enemy.foe.count": 5}
    assert result.best.figures["table.minutes"].value == 15


def test_several_figures_are_met_at_once_by_the_least_change(finale):
    runs = {count: sim.run(sim.edit(sim.load(finale), {TROOPERS: count}), 1000, 1) for count in range(9)}
    fitting = [
        n for n, each in runs.items() if each.combatants["vex"].fled_rate >= 0.7 and each.table.minutes.value < 40
    ]
    assert fitting and 2 not in fitting
    result = sim.balance(finale, {TROOPERS: "0..8"}, [f"{FLEES}=70%..", "minutes=..40"], 1000, 1)
    assert result.reached and result.best.values == {TROOPERS: min(fitting, key=lambda count: abs(count - 2))}
    again = sim.run(sim.edit(sim.load(finale), result.best.values), 1000, result.confirm_seed)
    assert result.best.figures[FLEES].value == again.combatants["vex"].fled_rate
    assert result.best.figures["table.minutes"] == again.table.minutes
    [best, *_] = csv.DictReader(io.StringIO(csv_text(result)))
    assert float(best[FLEES]) == again.combatants["vex"].fled_rate


def test_balance_leads_with_words_and_keeps_paths_for_pasting(capsys, finale):
    words = ["balance", finale, "--vary", f"{TROOPERS}=4..5", "--target", "vex.fled_rate=1%..", "--runs", 200]
    brief, whole = (command(capsys, *words, "--seed", 1, *more).out for more in ([], ["--details"]))
    assert brief.splitlines()[1].startswith("The least change is Stormtroopers: 2 → 4. Then the fight is ")
    assert [line.split()[0] for line in brief.splitlines() if TROOPERS in line] == ["See"]
    assert "The aim: Vex flees in at least 1% of fights." in whole and "The aim:" not in brief


def test_a_figure_that_no_fight_has_is_a_miss(capsys, finale):
    words = ["--vary", f"{TROOPERS}=0..1", "--target", "padawan.sits_out=1..", "--runs", 2, "--seed", 1]
    assert (
        "there is no figure for Padawan's turns missed after a fall" in command(capsys, "balance", finale, *words).out
    )


@pytest.mark.parametrize("target", ["hall=hard", "encounters.2=hard", "encounters.Hall.rating=hard"])
def test_one_fight_of_an_adventure_is_rated_as_the_party_reaches_it(target):
    adventure = scenario(ADVENTURE)
    result = sim.balance(adventure, {HALL: "6..14"}, target, 300, 1)
    assert result.reached and [goal.text for goal in result.targets] == ["encounters.2.rating=hard"]
    [_, hall] = sim.rate([sim.edit(adventure, result.best.values)], 300, result.confirm_seed).encounters
    assert hall.worn == result.best.worn[1] and hall.worn.rating == "hard" and hall.worn.score > hall.score


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("hard", "say which, as in encounters.2.rating"),
        ("Hal=hard", "did you mean Hall"),
        ("encounters.3=hard", "1, 2"),
    ],
)
def test_an_adventure_s_target_names_a_fight_that_it_has(target, message):
    with pytest.raises(sim.BadInput, match=message):
        sim.balance(scenario(ADVENTURE), {HALL: "1..2"}, target)


def test_a_fight_that_is_never_reached_has_no_rating():
    doomed = sim.edit(scenario(ADVENTURE), {"encounters.Door.enemies.stormtrooper.count": 200})
    result = sim.balance(doomed, {HALL: "1..2"}, "Hall=easy", 5, 1)
    assert not result.reached and result.best.worn[1] is None
    assert "no figure for Rating in Hall" in html_report(result)


@pytest.mark.parametrize(("target", "said"), [("hard", "the fight is hard"), ("rounds=1..2", "it lasts 1 to 2 rounds")])
def test_a_record_whose_targets_name_no_figure_is_told_by_their_kind(tmp_path, finale, target, said):
    record = sim.balance(finale, {TROOPERS: "1..2"}, target, 20, 1).model_dump(mode="json")
    del record["targets"][0]["figure"]
    for each in (record["best"], record["baseline"], *record["alternatives"]):
        del each["figures"], each["worn"]
    (tmp_path / "old.json").write_text(json.dumps(record))
    assert f"The aim: {said}." in markdown(page_of(sim.open_result(tmp_path / "old.json")))


def test_a_counter_can_be_aimed_at():
    rules = "counters: {heat: {resets: never}}, triggers: [{when: round_starts, who: party, gain: {heat: 2}}]"
    result = sim.balance(stage("", "", rules), "rules.max_rounds=1..9", "hero.counters.heat=9..11", 5, 1)
    assert (result.best.values, result.best.figures["combatants.hero.counters.heat"].value) == (
        {"rules.max_rounds": 5},
        10,
    )


def test_a_sweep_shows_a_figure_in_every_format(capsys, finale):
    words = ["sweep", finale, f"--vary={TROOPERS}=1..3", "--show", "vex.fled_rate", "--runs", 100, "--seed", 1]
    result = sim.sweep(finale, {TROOPERS: "1..3"}, 100, 1, show="vex.fled_rate")
    rates = [cell.figures[FLEES].value for cell in result.cells]
    assert [
        each["figures"][FLEES]["value"] for each in json.loads(command(capsys, *words, "--json").out)["cells"]
    ] == rates
    rows = list(csv.DictReader(io.StringIO(command(capsys, *words, "--format", "csv").out)))
    assert [(float(row[FLEES]), row["rating"]) for row in rows] == [
        *zip(rates, (c.rating for c in result.cells), strict=True)
    ]
    page = command(capsys, *words).out
    assert page.splitlines()[1].startswith(f"Vex flees in between {min(rates):.0%}") and TROOPERS not in page
    assert "<figcaption>Vex flees<" in html_report(result)
    assert "Vex flees, with Wound penalty across" in command(capsys, *words, "--vary=rules.wound_penalty=0..1").out


def test_a_sweep_with_other_figures_to_show_does_not_use_the_old_cells(tmp_path, finale):
    with pytest.raises(sim.Interrupted):
        sim.sweep(finale, {TROOPERS: "1..3"}, 50, 1, journal=tmp_path, watcher=Onlooker(stop_after=100))
    result = sim.sweep(finale, {TROOPERS: "1..3"}, 50, 1, show="minutes", journal=tmp_path)
    assert all(cell.figures["table.minutes"] for cell in result.cells)


@pytest.mark.parametrize("study", [sim.sweep, lambda *given: sim.balance(*given[:2], "50%", *given[2:])])
@pytest.mark.parametrize(
    ("path", "values", "section", "names"),
    [
        ("sides.empire.thug.use", "nexu,sith", "combatants", {"nexu", "sith"}),
        ("combatants.thug.weapons", "[lightsaber]", "weapons", {"lightsaber"}),
    ],
)
def test_a_record_holds_what_its_changes_take_from_the_library(study, path, values, section, names):
    fight = scenario("sides: {crew: [smuggler], empire: [thug]}")
    assert names <= study(fight, {path: values}, 5, 1).scenario[section].keys()
