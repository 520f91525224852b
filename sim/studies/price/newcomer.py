"""One more stat block's worth, against prices and a curve that are known already."""

from math import exp

import numpy as np

from sim.engine.tally import Z95
from sim.studies.price.appraisal import Appraisal, Worth, guess_from, is_stalled, kind_of
from sim.studies.price.fit import FAIR_MISS, PLACES, PULL_ON_PRICES, Numbers
from sim.studies.price.survey import Rated, Survey, may_help

WAVES, MIXES, RUNS = 2, 14, 120
LEAST_SCORE, MOST_SCORE = 20, 85  # that the mixes aim at
REACH = np.linspace(-2.5, 2.5, 1001)  # in logarithms: the prices tried, around the guess
NUDGE = 4  # of those steps, over which a slope is taken


def _fitted(known: Appraisal, name: str, guess: float, seen: list[Rated]) -> tuple[float, float]:
    """Its price, and the standard error of that price's logarithm. A far miss counts for less, as in `Fit`."""
    copies = np.array([dict(each.lineup)[name] for each in seen])
    rest = np.array([sum(known.prices[use] * count for use, count in each.lineup if use != name) for each in seen])
    predicted: Numbers = known.curve.scores_at(rest + copies * guess * np.exp(REACH)[:, None])
    misses = np.array([each.rating.score for each in seen]) - predicted
    losses = FAIR_MISS**2 * np.log1p((misses / FAIR_MISS) ** 2).sum(axis=1) + (PULL_ON_PRICES * REACH) ** 2
    at = NUDGE + int(np.argmin(losses[NUDGE:-NUDGE].round(PLACES)))
    slopes = (predicted[at + NUDGE] - predicted[at - NUDGE]) / (REACH[2 * NUDGE] - REACH[0])
    pulls = slopes / (1 + (misses[at] / FAIR_MISS) ** 2)
    spread = np.sum((pulls * misses[at]) ** 2) + (PULL_ON_PRICES * FAIR_MISS) ** 2
    return guess * exp(REACH[at]), float(np.sqrt(spread) / (pulls @ slopes + PULL_ON_PRICES**2))


def worth_of(survey: Survey, known: Appraisal, name: str) -> Worth:
    """The survey's stage has `name` as well as all that are priced, of which there must be some."""
    [(_, crowds)] = survey.alone([name])
    kind = kind_of(crowds)
    if kind != "priced" and not (kind == "harmless" and may_help(survey.stage.blocks[name])):
        return known.unpriced(kind)
    price = guess = guess_from(crowds) if kind == "priced" else min(known.prices.values())
    seen, error = [each for each in crowds if not is_stalled(each.rating)], 0.0
    for _ in range(WAVES):
        sums = [max(price, known.curve.sum_for(score)) for score in np.linspace(LEAST_SCORE, MOST_SCORE, MIXES)]
        mixes = survey.mixes(known.prices | {name: price}, [name], sums)
        seen += [each for each in survey.rate(mixes, RUNS) if not is_stalled(each.rating)]
        price, error = _fitted(known, name, guess, seen)
    low, points, high = (price * known.scale * exp(way * Z95 * error) for way in (-1, 0, 1))
    return Worth(kind="priced", points=max(1, round(points)), interval=(round(low, 2), round(high, 2)))
