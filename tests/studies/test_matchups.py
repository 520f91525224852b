import csv
import io
import json
from pathlib import Path

import pytest
import yaml

import sim
from sim.report.formats.markdown import markdown
from sim.report.view import html_report, page_of
from tests.experiments import DUEL, Onlooker
from tests.helpers import KNOWN_FIGHTS, scenario, staged

EXACT = json.loads((KNOWN_FIGHTS / "answers.json").read_text())


def block(boxes, weapon, more=""):
    return f"boxes: {{temporary: {boxes}, critical: 0}}, weapons: [{weapon}], {more}"


# No luck: every attack lands, and whoever is listed first acts first. A box takes two marks. A tap gives one, an axe 4.
CAST = staged(
    block(5, "axe", "faction: rebels"),
    block(1, "tap", "faction: gang, tags: [mook]"),
    brute=block(4, "axe", "faction: gang"),
    post=block(1, "feather", "faction: gang, tags: [mook]"),
    stump=block(1, "feather"),
    weapons="axe: {attack: 1, damage: 0, min_damage: 4, type: melee}, feather: {attack: 1, damage: 0, type: melee}",
    rounds=12,
)
del CAST["sides"]


@pytest.fixture(autouse=True)
def cast_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cast.yaml").write_text(yaml.safe_dump(CAST, sort_keys=False))


def played(*names, **options):
    return sim.matchups(names, 4, 1, include="cast.yaml", **options)


def cell(result, side, against):
    return next(each for each in result.cells if (each.side, each.against) == (side, against))


def test_a_duel_has_its_exact_odds():
    result = sim.matchups(DUEL, 20_000, 1)
    for side, against, key in (("hero", "foe", "party"), ("foe", "hero", "enemy")):
        low, high = cell(result, side, against).interval
        assert low < EXACT["full-track"][f"sides.{key}.win_rate"] < high < low + 0.015
    assert [(each.name, each.rank, each.beats) for each in result.ranking] == [("foe", 1, 1), ("hero", 2, 0)]


def test_being_named_first_is_no_advantage():
    """In this file, whoever is listed first wins 60% of fights against its twin."""
    result = sim.matchups(KNOWN_FIGHTS / "listed-order.yaml", 400, 1)
    assert [(each.win_rate, each.beats) for each in result.cells] == [(0.5, False)] * 2
    assert [each.rank for each in result.ranking] == [1, 1]
    assert "are evenly matched" in markdown(page_of(result))


def test_the_minions_that_match_a_hero_worked_by_hand():
    """The hero fells one a round, and falls at 10 marks. Four that act first give 4 + 3 + 2 + 1, and otherwise 6.

    The brute falls at 8, which three (6 at best) cannot give. The hero fells it in 2 blows, and it would need 3.
    """
    result = played("foe", "brute", "hero", "foe x3", "foe x5", minion="foe")
    found = [(each.hero, each.count, each.win_rate.value, each.with_one_fewer.value) for each in result.matches]
    assert found == [("hero", 4, 0.5, 0), ("brute", 4, 0.5, 0)]
    assert [each.name for each in result.ranking] == ["foe x5", "hero", "brute", "foe x3", "foe"]
    assert [each.win_rate for each in result.ranking] == [1, 0.75, 0.5, 0.25, 0]
    assert (cell(result, "hero", "brute").win_rate, cell(result, "hero", "brute").rounds.value) == (1, 2)


def test_a_large_crowd_is_found_too():
    """With 100 boxes the hero falls at 200 marks: 20 that act first give 210, and 19 give 190."""
    edits = {"combatants.hero.boxes.temporary": 100, "rules.max_rounds": 30}
    assert [each.count for each in played("hero", minion="foe", edits=edits).matches] == [20]


def test_two_who_can_do_no_harm_get_a_plain_answer_and_no_number(holotable):
    said = holotable("matchups", "post", "stump", "--include", "cast.yaml", "--runs", 4).out.partition("\n")[2]
    assert "Post and Stump did each other no harm in any fight, so neither wins." in said
    assert "never left a mark" in said and "%" not in said


def test_among_others_they_are_marked_in_the_heat_map():
    result = played("hero", "post", "stump", minion="post")
    assert [each.side for each in result.cells if not each.harmless] == ["hero", "hero"]
    assert [(each.hero, each.count, each.harmless) for each in result.matches] == [
        ("hero", None, True),
        ("stump", None, True),
    ]
    page = markdown(page_of(result))
    assert "Post against Stump" in page and "| Hero | never |" in page
    assert html_report(result).count("<td>-</td>") == 2


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("gang", ["foe", "brute", "post"]),
        ("mooks hero", ["foe", "post", "hero"]),
        ("--faction Gang --tag mook", ["foe", "post"]),
        ("--faction rebels,gang", ["hero", "foe", "brute", "post"]),
        ("cast.yaml", ["hero", "foe", "brute", "post", "stump"]),
        ("HERO,foe Hero", ["hero", "foe"]),
        ("hero foe x2", ["hero", "foe x2"]),
        ("hero 2 foes", ["hero", "foe x2"]),
        ("hero brute + foe×2 + foe", ["hero", "brute + foe x3"]),
    ],
)
def test_ways_to_say_who_takes_part(holotable, words, names):
    printed = holotable("matchups", *words.split(), "--include", "cast.yaml", "--runs", 2, "--minion", "foe", "--json")
    result = json.loads(printed.out)
    assert [each["name"] for each in result["contenders"]] == names
    assert len(result["cells"]) == len(names) * (len(names) - 1)


def test_a_scenario_stands_for_those_who_fight_in_it_under_its_rules():
    result = sim.matchups(scenario(CAST | {"name": "Alley", "sides": {"a": ["hero"], "b": ["foe"]}}), 2, 1)
    assert (result.name, [each.name for each in result.contenders]) == ("Alley", ["hero", "foe"])
    assert result.matches[0].count == 4


def test_each_fight_of_an_adventure_keeps_its_own_rules_to_itself():
    fights = [{"enemies": ["foe"], "rules": {"max_rounds": 1}}, {"enemies": ["brute"]}]
    result = sim.matchups(scenario(CAST | {"party": ["hero"], "encounters": fights}), 2, 1, minion="foe")
    assert cell(result, "hero", "brute").win_rate == 1


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ([], "a matchup takes two"),
        (["hero", "Hero"], "only hero is named"),
        (["hero", "brutte"], "did you mean brute"),
        (["hero", "foe x0"], "is not a group"),
        (["hero", "foe +"], "is not a group"),
        (["hero", "foe x1001"], "the limit for a group is 1,000"),
        (["hero", "missing.yaml"], "cannot find"),
        (["hero", "empty.yaml"], "has no stat blocks"),
        (["cut.json"], "cut.json"),
        (["--faction", "gnag"], "did you mean gang"),
        (["--faction", "rebels", "--tag", "mook"], "no stat block has both"),
        (["gang", "--minion", "nobody"], '--minion: "nobody" is not a stat block'),
        (["gang", "--set", "sides.party.foe.count=2"], "the sides keep changing"),
        (["gang", "--play", "well"], "--play"),
        (["gang", "--runs", 0], "runs"),
        ([f"foe x{count}" for count in range(1, 52)], "the limit is 50"),
    ],
)
def test_bad_input_is_refused_with_its_cause(holotable, words, said):
    Path("empty.yaml").write_text("name: Nobody")
    Path("cut.json").write_text('{"format": 1, "command": "matchups", "cel')
    assert said in holotable("matchups", *words, "--include", "cast.yaml", status=2).err


def test_a_seed_repeats_it_whatever_the_engine_the_order_or_the_company():
    def duel(*names, seed=1, **how):
        return cell(sim.matchups(names, 20, seed, include=DUEL, minion="foe", **how), "hero", "foe")

    assert duel("hero", "foe") == duel("foe x2", "foe", "hero", workers=1) == duel("hero", "foe", engine="simpy")
    assert duel("hero", "foe") != duel("hero", "foe", seed=2)
    drawn = sim.matchups(DUEL, 20)
    assert sim.matchups(DUEL, 20, drawn.seed) == drawn


def test_precision_gives_close_duels_more_fights():
    result = sim.matchups(["hero", "foe", "foe x9"], seed=1, include=DUEL, minion=["hero", "foe"], precision=2)
    assert all(each.interval[1] - each.interval[0] <= 0.04 for each in result.cells)
    assert cell(result, "hero", "foe").runs > cell(result, "hero", "foe x9").runs


def test_progress_is_told_in_full():
    watcher = Onlooker()
    played("hero", "brute", "foe", watcher=watcher)
    assert watcher.played == watcher.expected > 3 * 4


@pytest.mark.parametrize(("fights", "pairs"), [(9, 2), (25, 6)], ids=["in the duels", "among the minions"])
def test_ctrl_c_keeps_the_pairs_so_far(fights, pairs):
    names = ("hero", "brute", "foe", "post")
    with pytest.raises(sim.Interrupted) as stop:
        played(*names, watcher=Onlooker(stop_after=fights), workers=1)
    partial, whole = stop.value.partial, played(*names)
    assert len(partial.cells) == 2 * pairs and not partial.matches
    assert all(each.win_rate == cell(whole, each.side, each.against).win_rate for each in partial.cells)
    assert "PARTIAL" in markdown(page_of(partial))


def test_the_terminal_and_the_csv(holotable):
    words = ("matchups", "foe", "hero", "brute", "--include", "cast.yaml", "--runs", 20, "--seed", 1)
    page = " ".join(holotable(*words).out.split())
    assert "Hero comes first, beating all the others" in page and "4 foes to match Hero" in page
    assert "2. Brute 0% · 100% █" in page
    rows = list(csv.DictReader(io.StringIO(holotable(*words, "--format", "csv").out)))
    assert [row["row"] for row in rows] == ["duel"] * 6 + ["ranking"] * 3 + ["match"] * 2
    assert [rows[-2][key] for key in ("side", "against", "count")] == ["foe", "hero", "4"]


def test_many_contenders_get_a_strip_of_shades(holotable):
    page = holotable(
        "matchups", *(f"foe x{count}" for count in range(1, 12)), "--include", "cast.yaml", "--runs", 2
    ).out
    assert "·" * 10 + "\\\n" in page


def test_a_party_beside_another_name_fights_as_one():
    result = sim.matchups(["padawans", "rancor"], 10, 1)
    assert [each.members for each in result.contenders] == [{"padawan": 3}, {"rancor": 1}]


def test_there_is_no_count_against_one_who_cannot_fight_back():
    wall = scenario(
        staged(block(10, "feather"), block(1, "tap"), weapons="feather: {attack: 1, damage: 0, type: melee}", rounds=4)
    )
    result = sim.matchups(wall, 10, 1, minion="foe")
    assert [(each.count, each.unopposed) for each in result.matches] == [(None, True)]
    assert "no number of them is a fair match" in markdown(page_of(result))
