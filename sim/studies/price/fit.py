"""Fitting prices to the scores of encounters. Nothing here plays a fight.

An encounter's score is taken to be a rising curve of the sum of its prices. The prices and the curve are fitted
together, by least squares in which a far miss counts for less. Sums are in units of the least hard encounter.
"""

from collections.abc import Mapping
from math import exp
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.studies.staging.stage import Lineup

Numbers = NDArray[np.float64]

# The curve passes through these scores, and is flat beyond them. It starts from sums that are usual for them.
SCORES = np.array([0, 3, 10, 20, 30, 40, 50, 60, 70, 80, 90, 96, 100], dtype=float)
USUAL_SUMS = np.array([0.08, 0.25, 0.45, 0.58, 0.7, 0.85, 1, 1.1, 1.22, 1.38, 1.58, 1.8, 2.3])
UNIT = 6  # the place in SCORES of the sum that is 1
USUAL_GAPS = np.log(np.diff(np.log(USUAL_SUMS)))

FAIR_MISS = 6.0  # points of score; a miss of this much has half its weight
PULL_ON_PRICES, PULL_ON_GAPS = 1.5, 6.0  # toward where they started, which settles what the encounters leave open
STEPS, LONGEST_STEP = 40, 0.3
FAR_MISS = 3  # what naming a rating two or more off counts for, against one off
LEEWAY, BLUR = np.linspace(-0.25, 0.25, 51), 0.04  # in logarithms: how far a budget may move, and a sum be off
TELLING = (3, 96)  # scores between which an encounter says how large its sum is
USUAL_SWING, SWING_STEPS = 0.15, 200  # of a price's logarithm, from one company to another
PLACES = 6  # kept of each figure, so that machines agree


def _knots(gaps: Numbers) -> Numbers:
    """The logarithms of the sums at SCORES."""
    knots = np.concatenate([[0], np.cumsum(np.exp(gaps))])
    return np.asarray(knots - knots[UNIT])


class Curve(NamedTuple):
    gaps: Numbers = USUAL_GAPS

    def sum_for(self, score: float) -> float:
        return round(exp(np.interp(score, SCORES, _knots(self.gaps))), PLACES)

    def scores_at(self, sums: Numbers) -> Numbers:
        return np.asarray(np.interp(np.log(sums), _knots(self.gaps), SCORES))


class Fit:
    """`guesses` are the prices to start from."""

    def __init__(self, guesses: Mapping[str, float], scores: Mapping[Lineup, float]) -> None:
        self.names = list(guesses)
        self.counts = np.array([[dict(lineup).get(name, 0) for name in self.names] for lineup in scores], dtype=float)
        self.scores = np.array(list(scores.values()))
        start = np.concatenate([np.log(list(guesses.values())), USUAL_GAPS])
        pull = np.array([PULL_ON_PRICES] * len(self.names) + [PULL_ON_GAPS] * len(USUAL_GAPS)) ** 2
        found = start
        for step in range(STEPS):
            misses, slopes = self.scores - self._predicted(found), self._slopes(found)
            weights = 1 / (1 + (misses / FAIR_MISS) ** 2)
            curvature = slopes.T @ (weights[:, None] * slopes) + np.diag(pull)
            move = np.linalg.solve(curvature, slopes.T @ (weights * misses) - pull * (found - start))
            found = found + np.clip(move, -LONGEST_STEP, LONGEST_STEP) * (1 - step / STEPS)
        self.logs, gaps = np.split(np.round(found, PLACES), [len(self.names)])
        self.curve = Curve(gaps)
        self.prices = {name: round(exp(each), PLACES) for name, each in zip(self.names, self.logs, strict=True)}
        inverse, pulls = np.linalg.inv(curvature), slopes * (weights * misses)[:, None]
        seen, usual = np.diag(inverse @ pulls.T @ pulls @ inverse), np.diag(inverse) * FAIR_MISS**2
        spread = np.maximum(seen, usual)  # a few encounters show too little of their spread
        self.errors = dict(zip(self.names, np.sqrt(spread).round(PLACES).tolist(), strict=False))  # of each logarithm

    def _predicted(self, found: Numbers) -> Numbers:
        logs, gaps = np.split(found, [len(self.names)])
        return Curve(gaps).scores_at(self.counts @ np.exp(logs))

    def _slopes(self, found: Numbers) -> Numbers:
        """Over a fair stretch, since the curve has corners."""
        nudges = 0.02 * np.eye(len(found))
        return np.array([self._predicted(found + each) - self._predicted(found - each) for each in nudges]).T / 0.04

    def floor(self, score: float, levels: list[int], level: int) -> float:
        """The sum near the curve's `score` that best parts the encounters of this level or more from the rest.

        Where a party goes almost straight from easy to hard, this leaves the rating between them room to be one off.
        """
        misses = np.abs(np.array(levels)[:, None] - [level - 1, level])
        stakes = np.diff(np.where(misses > 1, FAR_MISS, misses))[:, 0]
        tried = np.log(self.curve.sum_for(score)) + LEEWAY
        above = 1 / (1 + np.exp((tried[:, None] - np.log(self.counts @ np.exp(self.logs))) / BLUR))
        return round(exp(tried[np.argmin(np.round(above @ stakes + (LEEWAY / LEEWAY[-1]) ** 2, PLACES))]), PLACES)

    def swings(self) -> dict[str, float]:
        """How far each price's logarithm moves with its company, as a standard deviation.

        An encounter's miss is taken to come from each stat block by its share of the sum, and from the dice.
        """
        telling = (self.scores > TELLING[0]) & (self.scores < TELLING[1])
        parts = self.counts[telling] * np.exp(self.logs)
        sums = parts.sum(axis=1)
        misses = np.log([self.curve.sum_for(score) for score in self.scores[telling]]) - np.log(sums)
        shares = np.column_stack([parts / sums[:, None], np.ones(len(sums))]) ** 2
        imagined = np.eye(shares.shape[1])  # one usual miss each, for those seldom seen
        shares, squares = np.vstack([shares, imagined]), np.append(misses**2, [USUAL_SWING**2] * len(imagined))
        variances = np.full(len(imagined), USUAL_SWING**2)
        for _ in range(SWING_STEPS):
            expected = shares @ variances
            variances *= np.sqrt((shares.T @ (squares / expected**2)) / (shares.T @ (1 / expected)))
        return dict(zip(self.names, np.sqrt(variances).round(PLACES).tolist(), strict=False))
