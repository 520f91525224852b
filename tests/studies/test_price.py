"""Points and budgets: that they add up to ratings, and that no number is made up."""

import json
from random import Random

import pytest

import sim
from sim.report.formats.markdown import markdown
from sim.report.view import page_of
from sim.studies.measures.thresholds import LABELS
from sim.studies.price.fit import Curve, Fit
from tests.experiments import Onlooker, command

OWN = """
combatants:
  twin: {extends: stormtrooper}
  mouse: {kind: droid, boxes: {temporary: 1, critical: 0}}
  statue: {kind: droid, armor: 20, soak: 30, boxes: {temporary: 500, critical: 0}}
  emperor: {extends: sith_lord, actions: 5}
  bugler: {extends: imperial_officer, weapons: []}
"""


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    (path := tmp_path_factory.mktemp("price") / "own.yaml").write_text(OWN)
    return path


@pytest.fixture(scope="module")
def priced(own):
    return sim.price("padawans", own, 200, 1, encounters=160)


def said(result):
    return markdown(page_of(result))


def test_the_fit_finds_prices_that_are_known():
    lots, curve = Random(1), Curve()
    truth = {"a": 0.05, "b": 0.11, "c": 0.3, "d": 0.8}
    lineups = {
        tuple((name, lots.randint(0, int(0.6 / price) + 1)) for name, price in truth.items()) for _ in range(300)
    }
    sums = {lineup: total for lineup in lineups if (total := sum(truth[name] * count for name, count in lineup))}
    scores = {lineup: min(range(101), key=lambda at: abs(curve.sum_for(at) - total)) for lineup, total in sums.items()}
    assert Fit(dict.fromkeys(truth, 0.2), scores).prices == pytest.approx(truth, rel=0.04)


def test_budgets_follow_on_from_each_other_and_hard_starts_at_a_round_number(priced):
    floors, tops = zip(*(priced.budgets[label] for label in LABELS), strict=True)
    assert floors[0] == 0 and floors[3] in (100, 200, 500, 1000)
    assert tops == (*(floor - 1 for floor in floors[1:]), None)


def test_a_copy_costs_what_its_original_does(priced):
    assert priced.points["twin"] == pytest.approx(priced.company["stormtrooper"].points, rel=0.15)
    assert "| Twin | about 1 stormtrooper |" in said(priced)


def test_the_accuracy_is_that_of_adding_the_points_shown(priced):
    points = {name: each.points for name, each in (priced.worth | priced.company).items()}
    right = 0
    for each in priced.checked:
        total, (least, most) = sum(points[name] * n for name, n in each.enemies.items()), priced.budgets[each.rating]
        right += least <= total <= (total if most is None else most)
    assert priced.accuracy.exact.value == right / len(priced.checked) > 0.6
    assert len({each.rating for each in priced.checked}) == len(LABELS)


def test_a_checked_encounter_has_the_score_that_run_gives_it(priced):
    each = next(each for each in priced.checked if each.enemies.keys() <= {"twin", *priced.company})
    members = [{"use": name, "count": count} for name, count in each.enemies.items()]
    sides = {"party": {"play": "sensible", "members": [{"use": "padawan", "count": 3}]}, "enemies": members}
    assert sim.run(sim.load_text(f"{OWN}sides: {json.dumps(sides)}"), 200, each.seed).rating.score == each.score


def test_no_number_is_made_up(priced):
    kinds = {name: each.kind for name, each in priced.worth.items()}
    assert kinds == {"mouse": "harmless", "twin": "priced", "bugler": "priced"} | {
        "emperor": "overwhelming",
        "statue": "stalemate",
    }
    assert (priced.points["mouse"], priced.points["statue"]) == (0, None)
    assert priced.points["emperor"] >= priced.budgets["hopeless"][0]
    assert f"{priced.points['emperor']} or more" in said(priced)


def test_a_party_that_nothing_can_beat_gets_no_budgets(tmp_path):
    (party := tmp_path / "party.yaml").write_text("""
        weapons: {doom: {attack: 40, damage: 60, type: energy, shots: 10, blast: 10}}
        combatants: {titan: {kind: droid, armor: 20, soak: 60, boxes: {temporary: 500}, weapons: [doom]}}
        roster: [titan]
    """)
    names = "stormtrooper,scout_trooper,death_trooper,heavy_trooper,battle_droid,droideka,imperial_officer,rancor"
    result = sim.price(party, names, seed=1)
    assert not any(result.budgets.values()) and not any(result.points.values()) and result.accuracy is None
    assert "None of these enemies can trouble this party" in said(result)


def test_house_rules_and_changes_move_the_prices(own):
    def ratio(**more):
        result = sim.price("padawans", "twin", 60, 1, roster=own, encounters=30, **more)
        return result.points["twin"] / result.company["stormtrooper"].points

    assert ratio(edits={"combatants.twin.actions": 3}) > 1.5
    assert ratio(rules={"modifiers": [{"rolls": ["attack", "damage"], "who": "twin", "auto_hits": 3}]}) > 1.5


def test_ctrl_c_keeps_the_points_so_far():
    with pytest.raises(sim.Interrupted) as stop:
        sim.price("padawans", seed=1, watcher=Onlooker(stop_after=7000))
    result = stop.value.partial
    assert result.points["rancor"] > result.points["thug"] > 0 and result.accuracy is None
    assert "PARTIAL" in said(result) and "have not been checked" in said(result)


@pytest.mark.parametrize(
    ("words", "fault"),
    [
        (["stormtroper"], "did you mean stormtrooper?"),
        (["--encounters", 3], "encounters must be a whole number from 20"),
        (["a.yaml", "b.yaml"], "give one file"),
        (["--faction", "ewoks"], "no stat block here has the faction"),
    ],
)
def test_bad_input(capsys, words, fault):
    assert fault in command(capsys, "price", "--party", "padawans", *words, status=2).err


def test_a_rating_that_no_mix_reached_has_no_budget_even_beside_a_monster(tmp_path):
    pests = "".join(
        f"  pest_{at}: {{extends: battle_droid, weapons: [{{use: fists, attack: 1, damage: 1}}]}}\n" for at in range(8)
    )
    (path := tmp_path / "pests.yaml").write_text(f"combatants:\n{pests}  emperor: {{extends: sith_lord, actions: 5}}")
    result = sim.price("padawans", path, 20, 1, encounters=20)
    assert result.budgets["hopeless"] is None and result.points["emperor"] is None


def test_harmless_enemies_get_no_budgets_from_the_company_they_keep(own):
    result = sim.price("padawans", "mouse", seed=1, roster=own)
    assert result.points == {"mouse": 0} and not any(result.budgets.values()) and not result.company
