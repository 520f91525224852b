"""Intervals of what seldom happens."""

from functools import cache
from itertools import product

import numpy as np
import pytest
from scipy.stats import binom, multinomial

import sim
from sim.engine.tally import Z95, Figure, Scale
from sim.studies.common.results import Estimate
from sim.studies.compare import compare_two
from sim.studies.measures.paired import Difference
from tests.helpers import SQUAD, scenario, stage

EXPECTED = [*np.arange(0.5, 12, 0.1), *range(12, 40, 2)]


def worst_coverage(interval, runs, usual, strays, expected=EXPECTED):
    """Exactly, for a figure that is `usual` but for events of the sizes and shares in `strays`."""
    most = min(runs, int(binom.isf(1e-5, runs, max(expected) / runs)))
    counts = np.array([each for each in product(range(most + 1), repeat=len(strays)) if sum(each) <= most])
    table = np.column_stack([counts, runs - counts.sum(axis=1)])
    values = np.array([*(usual + stray for stray in strays), usual])
    low, high = np.array([interval(Figure(runs, int(row @ values), int(row @ values**2))) for row in table]).T

    def coverage(events):
        chances = [*(share * events / runs for share in strays.values()), 1 - events / runs]
        truth = values @ chances
        return multinomial.pmf(table[(low <= truth) & (truth <= high)], runs, chances).sum()

    return min(map(coverage, expected))


@pytest.mark.parametrize("runs", [100, 10_000])
@pytest.mark.parametrize(
    ("usual", "strays", "scale"),
    [
        (0, {1: 1}, Scale()),
        (0, {6: 1}, Scale(6)),
        (0, {1: 0.7, 5: 0.3}, Scale(5)),
        (0, {1: 0.9, 6: 0.1}, Scale(6)),
        (0, {1: 0.8, 2: 0.2}, Scale()),
        (0, {4: 1}, Scale(1, 4)),
        (20, {-2: 0.5, -6: 0.5}, Scale(6, most=20)),
        (1, {1: 0.8, 2: 0.2}, Scale(least=1, most=100)),
        (3, {-1: 0.5, 1: 0.5}, Scale(least=1, most=100)),
        (12, {4: 1}, Scale(1, 4)),
        (10, {10: 1}, Scale(10)),
        (100, {-50: 1}, Scale(99, least=1, most=100)),
        (1, {1: 1}, Scale(1, 4)),
    ],
)
def test_a_rare_mean_is_covered(runs, usual, strays, scale):
    assert worst_coverage(lambda figure: figure.interval(scale=scale), runs, usual, strays) >= 0.93


def test_coverage_holds_as_the_widening_fades():
    assert worst_coverage(Figure.interval, 10_000, 0, {1: 1}, np.arange(40, 160, 0.5)) >= 0.93


@pytest.mark.parametrize(
    ("usual", "strays"), [(0, {1: 1}), (0, {4: 1}), (0, {1: 0.8, 4: 0.2}), (4, {-1: 0.8, -3: 0.2})]
)
def test_a_rare_rate_over_copies_is_covered(usual, strays):
    assert worst_coverage(lambda figure: 4 * np.array(Estimate.rate(figure, 4).interval), 1000, usual, strays) >= 0.93


@pytest.mark.parametrize(
    ("strays", "size"), [({1: 1}, 1), ({1: 0.8, -1: 0.2}, 1), ({-3: 1}, 3), ({4: 0.5, -1: 0.5}, 3)]
)
def test_a_rare_difference_is_covered(strays, size):
    assert worst_coverage(lambda figure: Difference.paired(figure, size).interval, 1000, 0, strays) >= 0.93


@pytest.mark.parametrize(
    ("figure", "scale"),
    [
        (Figure(10_000, 100, 100), Scale()),
        (Figure(10_000, 300, 600), Scale(6, 4)),
        (Figure(1000, 7590, 63_000), Scale(least=1, most=100)),
        (Figure(1000, 6000, 40_000), Scale(8, 6)),
    ],
)
def test_what_is_not_rare_has_the_plain_normal_interval(figure, scale):
    assert figure.interval(scale=scale) == (figure.mean - Z95 * figure.error, figure.mean + Z95 * figure.error)


def test_an_interval_of_nothing_seen_is_about_as_wide_as_wilsons():
    nothing = Figure(1000, 0, 0)
    assert nothing.interval() == pytest.approx(nothing.wilson(), rel=0.03)


@cache
def stung(dice):
    """One die at difficulty 10 hits one time in ten, and its five marks are a Wound."""
    sting = f"sting: {{attack: {dice}, difficulty: 10, damage: 0, min_damage: 5, type: melee}}"
    return stage("boxes: {temporary: 0, critical: 2}", "weapons: [sting]", weapons=sting, sure=False)


def test_coverage_over_many_seeds():
    runs, seeds = 10, 100  # one hit is expected
    heroes = [sim.run(stung(1), runs, seed, workers=1).combatants["hero"] for seed in range(seeds)]
    rows = [compare_two(stung(0), stung(1), runs, seed, workers=1).rows[0] for seed in range(seeds)]
    found = [
        ([hero.intervals["wounds_mean"] for hero in heroes], 0.1),
        ([hero.intervals["marks_taken_mean"] for hero in heroes], 0.5),
        ([hero.shots.hurt.interval for hero in heroes], 0.1),
        ([row.wounds.interval for row in rows], 0.1),
    ]
    for intervals, truth in found:
        assert sum(low <= truth <= high for low, high in intervals) >= 0.93 * seeds


EASY = """
    combatants: {target: {extends: battle_droid, boxes: {temporary: 1, critical: 0}}}
    sides: {jedi: [jedi_master], droids: [target]}
"""


def test_what_could_happen_has_an_interval_and_what_cannot_has_none():
    result = sim.run(scenario(EASY), 20, 1)
    jedi, droid = result.combatants.values()
    assert jedi.wounds_mean == jedi.marks_taken_mean == 0
    for low, high in (jedi.intervals["wounds_mean"], result.cost.wounds.interval, result.cost.boxes_spent.interval):
        assert low == 0 < high
    assert jedi.intervals["marks_taken_mean"][1] > 2 * jedi.intervals["wounds_mean"][1]  # a blow is several marks
    assert jedi.intervals["marks_left_mean"][0] < jedi.marks_left_mean == jedi.intervals["marks_left_mean"][1]
    assert 1 <= result.rounds.interval[0] < result.rounds.interval[1]
    start, after_one = result.by_round.party_marks_left[:2]
    assert after_one.interval[0] < after_one.value == start.interval[0] == start.interval[1]
    assert droid.intervals["wounds_mean"] == droid.intervals["focus_left_mean"] == (0, 0)
    assert droid.intervals["traumas_mean"] == droid.shots.deflected_rolled.interval == (0, 0)


def test_a_rule_can_make_possible_what_was_not():
    rule = {"triggers": [{"when": "round_starts", "if": "round > 90", "set": {"focus": 3}}]}
    droid = sim.run(sim.with_rules(scenario(EASY), rule), 20, 1).combatants["target"]
    assert droid.focus_left_mean == 0 < droid.intervals["focus_left_mean"][1]


def test_one_fight_is_not_certain():
    result = sim.run(SQUAD, 1, 1)
    knight = result.combatants["knight"]
    assert result.rounds.interval[0] == 1 < 2 * result.rounds.mean < result.rounds.interval[1]
    assert knight.intervals["wounds_mean"] == (0, 3)


def test_a_sweep_and_a_comparison_have_the_intervals_of_a_run():
    easy = scenario(EASY)
    [cell] = sim.sweep(easy, {"rules.wound_penalty": [0]}, 20, 1).cells
    run = sim.run(easy, 20, 1)
    for standing in (cell, sim.compare(easy, {"wound_penalty": 1}, 20, 1).rows[0].before):
        assert (standing.rounds.interval, standing.wounds) == (run.rounds.interval, run.cost.wounds)
    assert sim.sweep(easy, {"party": ["droids"]}, 20, 1).cells[0].focus_left.interval == (0, 0)
