import json

import pytest
from scipy.stats import binom

import sim
from sim.engine.tally import Figure
from sim.report.opening import open_result
from sim.report.views.compare import compare_page
from sim.scenario.load import load_document
from sim.studies.compare import compare_two
from sim.studies.measures.paired import Difference, mark_clear
from tests.experiments import ADVENTURE, DUEL, Onlooker, command
from tests.helpers import KNOWN_FIGHTS, SQUAD, scenario

PENALTY = {"wound_penalty": 1}
EXACT = json.loads((KNOWN_FIGHTS / "answers.json").read_text())


def true_difference(key):
    return EXACT["wound-penalty"][key] - EXACT["full-track"][key]


def test_it_finds_the_exact_differences():
    [row] = sim.compare(DUEL, PENALTY, 100_000, 1).rows
    assert true_difference("sides.party.win_rate") == pytest.approx(0.284683 - 0.469504)
    found = {
        "sides.party.win_rate": (row.difference, row.interval),
        "rounds.mean": (row.rounds.value, row.rounds.interval),
        "combatants.hero.wounds_mean": (row.wounds.value, row.wounds.interval),
    }
    for key, (value, (low, high)) in found.items():
        assert abs(value - true_difference(key)) < high - low < 0.03  # four standard errors
    assert row.verdict == "hurts the party"


@pytest.mark.parametrize("runs", [30, 200])
def test_about_95_percent_of_intervals_cover_the_truth(runs):
    duel, penalised, seeds = sim.load(DUEL), sim.load(KNOWN_FIGHTS / "wound-penalty.yaml"), 300
    rows = [compare_two(duel, penalised, runs, seed, workers=1).rows[0] for seed in range(seeds)]
    intervals = {
        "sides.party.win_rate": [row.interval for row in rows],
        "rounds.mean": [row.rounds.interval for row in rows],
    }
    fewest, most = binom.interval(0.999, seeds, 0.95)
    for key, found in intervals.items():
        covered = sum(low <= true_difference(key) <= high for low, high in found)
        assert fewest <= covered <= (most if runs > 100 else seeds)  # with few fights it errs on the wide side


def test_a_variant_that_is_the_baseline_differs_by_exactly_nothing():
    [row] = sim.compare(SQUAD, {"damage": "net"}, 50, 2).rows
    assert (row.difference, row.interval, row.verdict, row.identical) == (0, (0, 0), "no clear difference", True)
    assert row.rounds == row.wounds == row.focus_left == Difference(value=0, interval=(0, 0))
    assert row.before == row.after


def test_a_change_that_moved_no_fight_might_have_moved_the_next():
    [row] = sim.compare(SQUAD, runs=1000, seed=2, edits={"combatants.knight.stats.charisma": 5}).rows
    assert (row.difference, row.verdict, row.identical, row.other_changes) == (0, "no clear difference", True, None)
    assert row.interval == pytest.approx((-0.0039, 0.0039), abs=1e-4)
    assert all(
        each.interval[0] < each.value == 0 < each.interval[1] for each in (row.rounds, row.wounds, row.focus_left)
    )
    assert row.before == row.after


def test_a_few_fights_that_went_alike_prove_nothing():
    [row] = sim.compare(DUEL, runs=3, seed=2, edits={"combatants.hero.stats.charisma": 5}).rows
    assert row.interval[0] < -0.3 < row.difference == 0 < 0.3 < row.interval[1]


@pytest.mark.parametrize("runs", [1, 2, 50])
def test_an_interval_holds_its_estimate_and_stays_possible(runs):
    difference = Difference.paired(Figure(runs, runs, runs), is_rate=True)
    assert -1 <= difference.interval[0] < difference.value == difference.interval[1] == 1


def test_verdicts_allow_for_the_number_of_comparisons():
    def clear(*errors_from_zero):
        differences = [Difference.around(z, z, 1) for z in errors_from_zero]
        mark_clear(differences)
        return [each.clear for each in differences]

    assert clear(2.1) == [True]
    assert clear(2.1, 0) == [False, False]
    assert clear(2.1, -2.3) == [True, True]  # Holm: the second faces a lower bar once the first is through
    assert clear(2.9, 3.1, *[0] * 18)[:2] == [False, True]


def test_luck_alone_seldom_gives_a_verdict():
    """Listing the same fighters in another order changes their luck and nothing else."""
    squad = sim.load(SQUAD)
    reordered = sim.edit(squad, {"sides.jedi.members": ["padawan", "knight"]})
    rows = [compare_two(squad, reordered, 200, seed, workers=1).rows[0] for seed in range(100)]
    assert not any(row.identical for row in rows)
    alarms = sum(row.verdict != "no clear difference" or row.rounds.clear or row.wounds.clear for row in rows)
    assert alarms <= binom.ppf(0.99, 100, 0.05)


def test_each_side_of_a_row_is_a_plain_run_and_says_whom_it_helps():
    result = sim.compare([SQUAD, DUEL], [PENALTY, {"deflects_per_round": [0, 0, 9, 9, 9]}], 2000, 4)
    squad, duel = sim.load(SQUAD), sim.load(DUEL)
    assert [row.scenario for row in result.rows] == [squad.name] * 2 + [duel.name] * 2
    row = result.rows[0]
    assert row.before.win_rate == sim.run(squad, 2000, 4).sides["jedi"].win_rate
    assert row.after.win_rate == sim.run(sim.with_rules(squad, PENALTY), 2000, 4).sides["jedi"].win_rate
    assert row.difference == pytest.approx(row.after.win_rate - row.before.win_rate)
    assert row.down_rates["knight"].value > 0 > row.down_rates["trooper"].value
    assert [(change.before, change.after, change.clear) for change in row.rating_changes] == [
        ("deadly", "hopeless", True)
    ]
    harsh, kind = result.variants
    assert (harsh.helps_party_in, harsh.hurts_party_in) == ([], [squad.name, duel.name])
    assert (kind.helps_party_in, kind.unclear_in) == ([squad.name], [duel.name])


def test_many_variants_each_give_what_they_would_alone():
    variants = [{"pool_cap": cap} for cap in range(1, 16)]
    rows = sim.compare(DUEL, variants, 100, 1).rows
    assert [row.interval for row in rows] == [sim.compare(DUEL, each, 100, 1).rows[0].interval for each in variants]


def test_an_adventure_is_one_row_about_winning_every_fight():
    adventure = scenario(ADVENTURE)
    [row] = sim.compare(adventure, {"deflection": "rolled"}, 1000, 1).rows
    assert row.before.win_rate == sim.run(adventure, 1000, 1).win_rate
    assert row.verdict == "hurts the party"
    assert {change.encounter for change in row.rating_changes} <= {"Door", "Hall"}


def test_precision_is_reached_in_each_scenario_whatever_the_workers():
    watcher = Onlooker()
    result = sim.compare([DUEL, SQUAD], PENALTY, seed=1, precision=2, workers=1, watcher=watcher)
    assert all(0.015 < row.interval[1] - row.interval[0] <= 0.02 for row in result.rows)
    assert watcher.expected == watcher.played == 2 * sum(row.runs for row in result.rows)
    assert result == sim.compare([DUEL, SQUAD], PENALTY, seed=1, precision=2, workers=3)


def test_ctrl_c_keeps_the_rows_so_far():
    with pytest.raises(sim.Interrupted) as stop:
        sim.compare([DUEL, SQUAD], PENALTY, 100, 1, watcher=Onlooker(stop_after=200))
    assert stop.value.partial.partial
    assert [row.interval for row in stop.value.partial.rows] == [sim.compare(DUEL, PENALTY, 100, 1).rows[0].interval]


def test_the_command_has_a_variant_for_each_with_and_one_for_all_the_edits(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.yaml").write_text("rules: {wound_penalty: 1}")
    (tmp_path / "b.yaml").write_text("rules: {damage: gross}")
    edits = ["--set", "combatants.hero.armor=+1", "--set", "combatants.foe.armor=3"]
    words = ["compare", DUEL, DUEL, "--with", "a.yaml", "--with", "a.yaml+b.yaml", *edits, "--runs", 500, "--seed", 1]
    saved = json.loads(command(capsys, *words, "--json").out)
    names = ["a.yaml", "a.yaml+b.yaml", "combatants.hero.armor=+1, combatants.foe.armor=3"]
    assert [row["variant"] for row in saved["rows"]] == names * 2
    assert len({row["scenario"] for row in saved["rows"]}) == 2
    assert {"scenario", "variant", "difference", "interval", "runs"} <= set(saved["rows"][0])

    *rules, edited = saved["variants"]
    baselines = list(map(load_document, saved["scenarios"].values()))
    again = sim.compare(baselines, [each["rules"] for each in rules], 500, saved["seed"], edits=edited["edits"])
    assert [row.difference for row in again.rows] == [row["difference"] for row in saved["rows"]]

    page = command(capsys, *words, "--details").out
    assert page.index("helps the party") < page.index("Whom it helps") < page.index("Encounters that change rating")

    on_top = command(capsys, "compare", DUEL, "--rules", "a.yaml", "--with", "a.yaml", "--runs", 50, "--json")
    assert json.loads(on_top.out)["rows"][0]["identical"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "--with RULES or --set"),
        (["--with", "no-such-rules"], "no-such-rules"),
        ([SQUAD, "--set", "combatants.hero.armor=1"], "Knight and padawan"),
    ],
)
def test_bad_input(capsys, words, message):
    assert message in command(capsys, "compare", DUEL, *words, status=2).err


SAPPERS = """
    weapons: {charge: {attack: 4, damage: 6, type: projectile}}
    combatants:
      sapper: {extends: clone_trooper, skillsets: {sapping: 3}, weapons: [charge]}
      spare: {extends: clone_trooper}
    sides: {republic: [{use: sapper, count: 4, id: squad}], droids: [{use: battle_droid, count: 9}]}
"""


@pytest.mark.parametrize(
    "rule",
    [
        {"modifiers": [{"rolls": "damage", "dice": "sapping"}]},
        *({"modifiers": [{"rolls": "damage", "dice": 2, "who": who}]} for who in ("sapper", "squad", "republic")),
        {"modifiers": [{"rolls": "damage", "dice": 2, "who": ["spare", "Sapper"]}]},
        {"triggers": [{"when": "hit", "gain": {"sapping": 1, "armor": 1}}]},
    ],
)
def test_a_variant_may_use_the_scenarios_own_names(rule, tmp_path):
    fights = [scenario(SAPPERS), scenario(SAPPERS.replace("count: 9", "count: 7"))]
    result = sim.compare(fights, rule, 200, 1)
    for row, fight in zip(result.rows, fights, strict=True):
        assert row.after.win_rate == sim.run(sim.with_rules(fight, rule), 200, 1).sides["republic"].win_rate
        assert row.difference
    (tmp_path / "saved.json").write_text(result.model_dump_json())
    saved = open_result(tmp_path / "saved.json")
    assert compare_page(saved) == compare_page(result)
    again = sim.compare(list(map(load_document, saved.scenarios.values())), saved.variants[0].rules, 200, 1)
    assert [row.difference for row in again.rows] == [row.difference for row in result.rows]


def test_ratings_follow_ones_own_thresholds():
    def changes(**thresholds):
        [row] = sim.compare(DUEL, PENALTY, 2000, 1, **thresholds).rows
        return [(change.before, change.after) for change in row.rating_changes]

    assert changes() == []
    assert changes(thresholds={"hopeless": {"wins_under": 0.4}}) == [("deadly", "hopeless")]
