import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sim
from sim.cli import main
from sim.studies.measures.rating import FLOORS, level_of, score_of
from sim.studies.measures.thresholds import LABELS, load_thresholds
from sim.studies.rate.targeting import aiming
from tests.helpers import KNOWN_FIGHTS, SQUAD, Story, stage

BARS = list(load_thresholds().bars())
FREE = {"wins_under": 1.0, "knocked_out": 0.0, "wounded": 0.0, "boxes_spent": 0.0, "focus_spent": 0.0}
COUNT = "sides.empire.trooper.count"


def squad(count):
    return sim.edit(sim.load(SQUAD), {COUNT: count})


def printed(capsys, *words):
    with pytest.raises(SystemExit) as stop:
        main([str(word) for word in words])
    out, err = capsys.readouterr()
    assert stop.value.code == 0, err
    return out


@pytest.mark.parametrize(
    ("measure", "under", "at", "easier", "harder"),
    [
        ("wins_under", 0.25, 0.2499, "deadly", "hopeless"),
        ("wins_under", 0.75, 0.7499, "hard", "deadly"),
        ("wins_under", 0.95, 0.9499, "trivial", "hard"),
        ("knocked_out", 0.2499, 0.25, "trivial", "hard"),
        ("wounded", 0.2499, 0.25, "trivial", "standard"),
        ("boxes_spent", 0.0999, 0.1, "trivial", "easy"),
        ("focus_spent", 0.4999, 0.5, "trivial", "easy"),
    ],
)
def test_each_bundled_threshold(measure, under, at, easier, harder):
    assert [LABELS[level_of(FREE | {measure: value}, BARS)] for value in (under, at)] == [easier, harder]


def test_the_score_runs_from_no_cost_to_certain_defeat():
    assert score_of(FREE, BARS) == 0
    assert score_of(FREE | {"wins_under": 0}, BARS) == 100
    assert score_of(FREE | {"wins_under": 0.5}, BARS) == pytest.approx(80)


SHARES = st.floats(0, 1) | st.sampled_from([0.1, 0.25, 0.5, 0.75, 0.95])
ODD_TABLE = {"hopeless": {"wounded": "100%"}, "deadly": {}, "standard": {"wins_under": "100%", "boxes_spent": "40%"}}


@pytest.mark.parametrize("table", [None, ODD_TABLE])
@given(st.fixed_dictionaries(dict.fromkeys(FREE, SHARES)), st.sampled_from(list(FREE)), SHARES)
def test_a_worse_figure_never_lowers_the_score_and_the_score_matches_the_rating(table, measures, key, other):
    bars = list(load_thresholds(table).bars())
    worse = measures | {key: (min if key == "wins_under" else max)(measures[key], other)}
    score, level = score_of(measures, bars), level_of(measures, bars)
    assert score_of(worse, bars) >= score - 1e-9
    assert FLOORS[level] <= score < FLOORS[level + 1] or (score, level) == (100, 5)


def test_more_copies_never_rate_easier():
    rated = sim.rate([squad(count) for count in (1, 2, 4, 6, 7, 8, 9, 10, 12, 14, 17)], 300, 1).encounters
    levels, scores = [LABELS.index(each.rating) for each in rated], [each.score for each in rated]
    assert levels == sorted(levels) and set(levels) == set(range(6))
    assert scores == sorted(scores)


def test_the_figures_are_those_of_run_whatever_plays_them():
    [rated] = sim.rate(SQUAD, 500, 7).encounters
    ran = sim.run(SQUAD, 500, 7)
    assert (rated.win_rate, rated.interval) == (ran.sides["jedi"].win_rate, ran.sides["jedi"].interval)
    assert rated.wounded == ran.cost.anyone_wounded
    assert rated.typical_loss == ran.typical_loss
    assert sim.rate(squad(3), 10, 7, engine="simpy") == sim.rate(squad(3), 10, 7, workers=3)


def test_a_sure_win_is_rated_by_its_cost():
    [rated] = sim.rate(squad(10), 1000, 1).encounters
    assert rated.win_rate > 0.99 and rated.rating == "standard"
    assert rated.reasons.startswith("Standard because someone is Wounded in") and "(at least 25%)" in rated.reasons


def test_a_stalemate_says_that_it_is_draws():
    [rated] = sim.rate(KNOWN_FIGHTS / "stalemate.yaml", 20, 1).encounters
    assert (rated.rating, rated.score) == ("hopeless", 100)
    assert "100% of fights are draws" in rated.reasons


@pytest.mark.parametrize(
    ("limit", "rating", "border"),
    [("52.5%", "hopeless", "deadly"), ("47.5%", "deadly", "hopeless"), ("25%", "deadly", None)],
)
def test_a_rating_near_a_threshold_names_its_neighbour(limit, rating, border):
    [rated] = sim.rate(KNOWN_FIGHTS / "mirror.yaml", 8000, 1, thresholds={"hopeless": {"wins_under": limit}}).encounters
    assert (rated.rating, rated.border) == (rating, border)


def test_good_targeting_is_what_the_named_tactics_give():
    [rated] = sim.rate(squad(13), 1000, 1).encounters
    sharp = rated.targeting
    edited = sim.edit(squad(13), {"combatants.trooper.tactics.target": sharp.target})
    assert sharp.is_harder and sharp.score > rated.score
    assert sharp.win_rate == sim.run(edited, 1000, 1).sides["jedi"].win_rate
    assert sharp.difference.value == pytest.approx(sharp.win_rate - rated.win_rate)
    assert not sim.rate(edited, 1000, 1).encounters[0].targeting.is_harder


def test_good_targeting_leaves_the_partys_own_tactics_alone():
    both = "[hero, foe]"
    mirror = stage("weapons: [tap], tactics: {target: hero}", "actions: 0", party=both, enemy=both)
    story = Story(aiming(mirror, ["foe"]))
    assert [target.split()[0] for target in (event.target for event in story.of("use"))] == ["hero", "foe"]


def test_a_sensible_enemy_obeys_the_way_of_aiming_that_is_named():
    fight = sim.with_play(squad(13), enemy_play="sensible")
    [rated] = sim.rate(fight, 200, 1).encounters
    edited = sim.edit(fight, {"combatants.trooper.tactics.target": rated.targeting.target})
    assert rated.targeting.boxes_spent == sim.run(edited, 200, 1).cost.boxes_spent
    assert sim.run(aiming(fight, ["random"]), 200, 1).cost != sim.run(fight, 200, 1).cost


def test_a_lone_hero_leaves_no_targets_to_pick():
    assert sim.rate(KNOWN_FIGHTS / "mirror.yaml", 10, 1).encounters[0].targeting is None


def test_an_adventure_is_rated_fresh_and_worn_down_for_each_party():
    result = sim.rate("temple-escape", 200, 3, parties=["padawans", "strike-team"])
    assert [each.party for each in result.encounters] == ["Padawans"] * 3 + ["Strike team"] * 3
    adventure = sim.with_party(sim.load("temple-escape"), "padawans")
    ran, last = sim.run(adventure, 200, 3), result.encounters[2]
    assert result.adventures[0].win_rate == ran.win_rate
    assert last.worn.boxes_spent == ran.encounters[2].fight.cost.boxes_spent
    assert last.boxes_spent == sim.run(adventure.scenarios[2], 200, 3).cost.boxes_spent != last.worn.boxes_spent


def test_a_fight_that_is_never_reached_has_no_worn_rating(capsys, tmp_path):
    file = tmp_path / "doom.yaml"
    file.write_text("party: [youngling]\nencounters: [{enemies: [{use: sith_lord, count: 5}]}, {enemies: [thug]}]")
    assert sim.rate(file, 20, 1).encounters[1].worn is None
    assert "never reached" in printed(capsys, "rate", file, "--runs", 20)


def test_precision_plays_until_the_interval_is_narrow():
    [rated] = sim.rate(KNOWN_FIGHTS / "mirror.yaml", seed=1, precision=3).encounters
    assert 0.025 < rated.interval[1] - rated.interval[0] <= 0.03


def test_thresholds_are_read_as_people_type_them(tmp_path):
    file = tmp_path / "mine.yaml"
    file.write_bytes(b"\xef\xbb\xbfHard:\r\n  Wins Under: 90 %\r\nEasy: {boxes-spent: 20}\r\nstandard:\r\n")
    table = load_thresholds(file)
    assert (table.hard.wins_under, table.hard.knocked_out, table.easy.boxes_spent) == (0.9, None, 0.2)
    assert table.deadly.wins_under == 0.75 and table.standard.wounded is None
    assert load_thresholds(table.model_dump()).model_dump() == table.model_dump()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hard: {wounds: 5%}", r'mine.yaml:1:8: hard: unknown key "wounds"; did you mean wounded'),
        ("hard: {wounded: 150%}", "mine.yaml:1:17: .*must be a share"),
        ("hard: {wounded: nan}", "must be a share"),
        ("medium: {wounded: 5%}", 'unknown key "medium"'),
        ("hopeless: {wins_under: 80%}", "mine.yaml:1:24: wins_under is 75% for deadly and 80% for hopeless.*lower"),
        ("hard: {}\nhard: {}", "given twice"),
        ("- hard", "a list"),
    ],
)
def test_bad_thresholds_are_refused_with_their_place(tmp_path, text, message):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(sim.BadInput, match=message):
        sim.rate(SQUAD, thresholds=tmp_path / "mine.yaml")


def test_the_command_gives_the_fixed_keys_and_its_json_gives_the_same_figures_again(capsys):
    words = ("rate", SQUAD, "sith-duel", "--runs", 50, "--seed", 1, "--set", "rules.wound_penalty=1")
    saved = json.loads(printed(capsys, *words, "--json"))
    assert {"scenario", "rating", "score", "win_rate", "interval"} <= set(saved["encounters"][0])
    subjects = [sim.load_text(json.dumps(each)) for each in saved["scenarios"]]
    again = sim.rate(subjects, saved["runs"], saved["seed"], thresholds=saved["thresholds"])
    assert again.model_dump(mode="json")["encounters"] == saved["encounters"]


def test_an_adventure_prints_as_markdown_and_csv(capsys):
    words = ("rate", "temple-escape", "--party", "padawans", "--party", "padawan,clone_captain", "--runs", 20)
    assert printed(capsys, *words, "--format", "markdown").count("| worn down") == 4
    rows = list(csv.reader(io.StringIO(printed(capsys, *words, "--format", "csv"))))
    assert sum("The landing pad" in row for row in rows) >= 2


def test_ctrl_c_keeps_the_encounters_rated_so_far():
    class Impatient(sim.Watcher):
        played = 0

        def advance(self, fights):
            self.played += fights
            if self.played > 10:
                raise KeyboardInterrupt

    with pytest.raises(sim.Interrupted) as stop:
        sim.rate([KNOWN_FIGHTS / "mirror.yaml"] * 2, 10, 1, watcher=Impatient())
    assert stop.value.partial.partial and len(stop.value.partial.encounters) == 1


def test_three_fights_cannot_show_that_other_targets_are_harder():
    [encounter] = sim.rate(SQUAD, 3, 2).encounters
    assert encounter.targeting.difference.value < 0 < encounter.targeting.difference.interval[1]
    assert not encounter.targeting.is_harder


def test_balance_and_build_take_a_precision(capsys):
    shared = ["--precision", 5, "--seed", 1, "--json"]
    tune = ["balance", KNOWN_FIGHTS / "mirror.yaml", "--vary", "rules.damage=net", "--target", 0.5]
    balanced = json.loads(printed(capsys, *tune, *shared))
    low, high = balanced["best"]["interval"]
    assert 0.049 < high - low <= 0.05
    propose = ["build", "--party", "padawan", "--difficulty", "hard", "--count", 1, "--faction", "empire"]
    assert json.loads(printed(capsys, *propose, *shared))["runs"] == balanced["runs"]
