"""The odds of pools against each other. They guide choices and decide no fight, so rerolls are only approximate."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.rules.records.forecasts import Harm

Odds = NDArray[np.float64]
"""The chance of each number of hits, from 0."""

Outcomes = tuple[tuple[int, float], ...]
"""Some sizes, such as of marks or of a margin, each with its chance."""

NOTHING: Outcomes = ((0, 1.0),)
NEGLIGIBLE = 0.002  # beside the likeliest outcome


class Throw(NamedTuple):
    dice: int = 0
    difficulty: int = 6
    auto_hits: int = 0
    ten_hits: int = 2
    ones_cancel: bool = False

    def harder(self, steps: int) -> "Throw":
        return Throw(self.dice, min(10, self.difficulty + steps), self.auto_hits, self.ten_hits, self.ones_cancel)


NO_THROW = Throw()
NO_HARM = Harm(0.0, 1.0, [])


def settled(value: float) -> float:
    """Libraries differ in the last digits of a sum, and a choice must be the same on every machine."""
    return round(float(value) * 2**20) / 2**20


def _floored(odds: Odds, lowest: int) -> Odds:
    """From the odds of `lowest` and up, to those of 0 and up."""
    if lowest >= 0:
        return np.concatenate([np.zeros(lowest), odds])
    return np.concatenate([[odds[: 1 - lowest].sum()], odds[1 - lowest :]])


@lru_cache(maxsize=4096)
def hits_of(throw: Throw) -> Odds:
    die = np.zeros(throw.ten_hits + 3)  # from -1
    for face in range(1, 11):
        hits = throw.ten_hits if face == 10 else 1 if face >= throw.difficulty else -(face == 1 and throw.ones_cancel)
        die[hits + 1] += 0.1
    odds, dice = np.ones(1), throw.dice
    while dice:  # by squaring
        odds, die, dice = np.convolve(odds, die) if dice & 1 else odds, np.convolve(die, die), dice // 2
    return _floored(np.trim_zeros(odds, "b"), throw.auto_hits - throw.dice)


@lru_cache(maxsize=4096)
def margins_of(throw: Throw, *against: Throw) -> Odds:
    """The hits that are left after each opposing throw."""
    if not against:
        return hits_of(throw)
    opposing = hits_of(against[-1])
    return _floored(np.convolve(margins_of(throw, *against[:-1]), opposing[::-1]), 1 - len(opposing))


@lru_cache(maxsize=16384)
def chance_past(throw: Throw, *against: Throw) -> float:
    return settled(margins_of(throw, *against)[1:].sum())


def _likely(odds: Odds, first: int) -> Outcomes:
    least = NEGLIGIBLE * odds.max(initial=0)
    likely = [(first + at, chance) for at, chance in enumerate(odds.tolist()) if chance > least]
    total = sum(chance for _, chance in likely)
    return tuple((size, settled(chance / total)) for size, chance in likely) or ((first, 1.0),)


@lru_cache(maxsize=4096)
def likely_margins(throw: Throw, *against: Throw) -> Outcomes:
    """Of an attack that lands."""
    return _likely(margins_of(throw, *against)[1:], 1)


def mean_of(outcomes: Outcomes) -> float:
    return settled(sum(size * chance for size, chance in outcomes))


@lru_cache(maxsize=4096)
def mean_hits(throw: Throw) -> float:
    return mean_of(tuple(enumerate(hits_of(throw))))


@lru_cache(maxsize=4096)
def damage_of(damage: Throw, soak: Throw, is_gross: bool, least: int) -> Outcomes:
    odds = margins_of(damage, soak)
    if is_gross:
        hits = hits_of(damage)
        beats = np.concatenate([[0], np.cumsum(hits_of(soak)), np.ones(len(hits))])[: len(hits)]
        odds = np.concatenate([odds[:1], (hits * beats)[1:]])
    return tuple((max(marks, least), chance) for marks, chance in _likely(odds, 0))


@lru_cache(maxsize=4096)
def together(some: Outcomes, more: Outcomes) -> Outcomes:
    """The sum of two amounts."""
    if NOTHING in (some, more):
        return more if some == NOTHING else some
    first, second = (np.bincount([size for size, _ in each], [chance for _, chance in each]) for each in (some, more))
    return _likely(np.convolve(first, second).astype(np.float64), 0)
