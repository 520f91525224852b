"""Figures worked out apart from the product. A simulated one must lie within 4.5 standard errors."""

import csv
import json
from collections import Counter
from functools import reduce
from itertools import product
from math import hypot, sqrt

import pytest
from scipy.stats import binomtest

import sim
from sim.engine.tally import Z95, wilson
from tests.helpers import KNOWN_FIGHTS, SQUAD, mapping, stage

RUNS = 400_000
ERRORS = 4.5
ROUNDING = 5e-7
KNOWN = KNOWN_FIGHTS.parent
ANSWERS = {
    f"{path.parent.name}/{name}": answers
    for path in sorted(KNOWN.glob("*/answers.json"))
    for name, answers in json.loads(path.read_text()).items()
}
ROLLS = list(csv.DictReader((KNOWN / "rolls.csv").read_text().splitlines()))
PLAYED = [name for name in ANSWERS if not name.startswith("best_play/")]  # `test_sensible_figures.py` has the rest


def error_of(interval):
    return (interval[1] - interval[0]) / 2 / Z95


def rate_error(rate, runs=RUNS):
    return sqrt(max(0, rate * (1 - rate)) / runs)


def test_every_fight_has_its_answers():
    assert {f"{path.parent.name}/{path.stem}" for path in KNOWN.glob("*/*.yaml")} == set(ANSWERS)


@pytest.mark.parametrize("name", PLAYED)
def test_exact_fight(name):
    result = sim.run(KNOWN / f"{name}.yaml", runs=RUNS, seed=2024).model_dump()
    for key, answer in ANSWERS[name].items():
        *path, last = key.split(".")
        holder = reduce(dict.get, path, result)
        if last.endswith("rate") and holder.get("count", 1) == 1:
            error = rate_error(answer)
        else:
            error = error_of(holder["interval"] if last == "mean" else holder["intervals"][last])
        assert holder[last] == pytest.approx(answer, abs=ERRORS * error + ROUNDING), key


def test_squad():
    result = sim.run(SQUAD, runs=RUNS, seed=2024)
    assert result.sides["jedi"].win_rate == pytest.approx(0.3372, abs=ERRORS * hypot(rate_error(0.3372), 0.0001))
    assert result.rounds.mean == pytest.approx(9.682, abs=ERRORS * error_of(result.rounds.interval))


def test_odds_of_single_rolls():
    assert len(ROLLS) == 144
    for row in ROLLS:
        odds = sim.odds(int(row["dice"]), int(row["difficulty"]), int(row["specialty"]))
        found = {"mean": odds.mean, "botch": odds.botch, "troubled": odds.troubled}
        found |= {f"at_least_{hits}": sum(odds.hits[hits:]) for hits in (1, 4, 7, 10)}
        assert found == pytest.approx({key: float(row[key]) for key in found}, abs=1e-9), row


def test_published_odds_for_exalted():
    """From the probability page of gaming.acheris.net."""
    found = [sim.odds(dice, 7) for dice in range(1, 11)]
    published = [40.00, 64.00, 78.40, 87.04, 92.22, 95.33, 97.20, 98.32, 98.99, 99.40]
    assert [round(100 * (1 - odds.hits[0]), 2) for odds in found] == published
    assert [odds.mean / odds.dice for odds in found] == pytest.approx([0.5] * 10)


def test_published_odds_for_storyteller_dice():
    """From John H. Kim's page at darkshire.net."""
    found = [sim.odds(dice, 6, rules={"ones_cancel": True, "ten_hits": 1}) for dice in range(1, 10)]
    assert [round(100 * (1 - odds.hits[0])) for odds in found] == [50, 65, 74, 80, 84, 88, 90, 92, 94]


def test_two_dice_can_botch_more_often_than_one():
    assert (sim.odds(1, 8).botch, sim.odds(2, 8).botch) == pytest.approx((0.1, 0.7**2 - 0.6**2))


def counted(dice, difficulty=6, specialty=0, ones_cancel=False):
    """The chance of each number of hits, by listing every throw."""
    chances = Counter()
    for thrown in product(range(1, 11), repeat=dice + specialty):
        spare = list(thrown[dice:])
        faces = [spare.pop() if spare and 1 < face < difficulty else face for face in thrown[:dice]]
        hits = sum(face >= difficulty for face in faces) + faces.count(10) - ones_cancel * faces.count(1)
        chances[max(0, hits)] += 10 ** -len(thrown)
    return chances


def as_list(chances):
    return [chances[outcome] for outcome in range(max(chances) + 1)]


@pytest.mark.parametrize(
    "rules", [{}, {"damage": "gross"}, {"ones_cancel": True}, {"extra_hits_add_damage": True}], ids=str
)
@pytest.mark.parametrize("min_damage", [0, 2])
def test_odds_of_a_whole_attack_by_brute_force(rules, min_damage):
    cancel = "ones_cancel" in rules
    one_die = counted(1, ones_cancel=cancel).items()
    left, marks = Counter(), Counter()
    for (hits, p), (defense, q), (deflect, r) in product(counted(2, 7, 1, cancel).items(), one_die, one_die):
        left[max(0, hits - defense - deflect)] += p * q * r
    marks[0] = left[0]
    for margin in range(1, max(left) + 1):
        dice = margin if "extra_hits_add_damage" in rules else 1
        for (damage, p), (soak, q) in product(counted(dice, ones_cancel=cancel).items(), one_die):
            harm = 0 if damage <= soak else damage if "damage" in rules else damage - soak
            marks[max(harm, min_damage)] += left[margin] * p * q

    odds = sim.odds(2, 7, 1, against=1, deflect=1, damage=1, soak=1, min_damage=min_damage, rules=rules)
    assert odds.against.hits_left == pytest.approx(as_list(left))
    assert odds.against.success == pytest.approx(1 - left[0])
    assert odds.attack.marks == pytest.approx(as_list(marks))
    assert odds.attack.hurt == pytest.approx(1 - marks[0])


@pytest.mark.parametrize(
    ("dice", "difficulty", "specialty", "rules"),
    [
        (1, 6, 0, ""),
        (6, 2, 1, ""),
        (7, 10, 3, ""),
        (12, 6, 0, ""),
        (13, 8, 2, ""),
        (25, 9, 10, ""),
        (60, 7, 0, ""),
        (9, 6, 2, "ones_cancel: true, ten_hits: 3"),
    ],
)
def test_the_kernels_dice_have_the_exact_odds(dice, difficulty, specialty, rules):
    """Triggers count how often each number of hits comes up."""
    runs, exact = 100_000, sim.odds(dice, difficulty, specialty, rules=mapping(rules))
    chances = {f"attacks, if: hits == {hits}": p for hits, p in enumerate(exact.hits) if p > 0.001}
    chances |= {"botch": exact.botch, "trouble": exact.troubled}
    triggers = ", ".join(f"{{when: {when}, set: {{speed: 1}}}}" for when in chances)
    weapon = f"{{use: tap, attack: {dice}, difficulty: {difficulty}}}"
    hero = f"weapons: [{weapon}], specialties: {{tap: {specialty}}}, triggers: [{triggers}]"
    firings = sim.run(stage(hero, rules=rules, sure=False), runs=runs, seed=7).combatants["hero"].firings
    found = [firing.per_fight.value for firing in firings if firing.kind == "trigger"]
    for rate, (when, chance) in zip(found, chances.items(), strict=True):
        assert rate == pytest.approx(chance, abs=ERRORS * rate_error(chance, runs) + 1e-12), when


@pytest.mark.parametrize(("wins", "runs"), [(0, 1), (1, 1), (0, 50), (1, 50), (25, 50), (3372, 10_000), (999, 999)])
def test_wilson_intervals_match_scipy(wins, runs):
    assert wilson(wins / runs, runs) == pytest.approx(binomtest(wins, runs).proportion_ci(method="wilson"), abs=1e-12)


def test_a_run_reports_wilsons_interval():
    side = sim.run(SQUAD, runs=200, seed=1).sides["jedi"]
    assert side.interval == pytest.approx(binomtest(side.wins, 200).proportion_ci(method="wilson"))
