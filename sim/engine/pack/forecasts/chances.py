"""The odds of pools against each other. They guide choices and decide no fight, so rerolls are only approximate."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.rules.records.forecasts import Harm

Odds = NDArray[np.float64]
"""The chance of each number of hits, from 0."""

NEGLIGIBLE = 0.002


class Throw(NamedTuple):
    dice: int = 0
    difficulty: int = 6
    auto_hits: int = 0
    ten_hits: int = 2
    ones_cancel: bool = False

    def harder(self, steps: int) -> "Throw":
        return Throw(self.dice, min(10, self.difficulty + steps), self.auto_hits, self.ten_hits, self.ones_cancel)


class Amount(NamedTuple):
    """Some marks or Stress, whose size is a matter of luck."""

    mean: float = 0.0
    variance: float = 0.0
    chance: float = 0.0  # of any at all

    def plus(self, other: "Amount") -> "Amount":
        either = self.chance + other.chance - self.chance * other.chance
        return Amount(self.mean + other.mean, self.variance + other.variance, either)

    def harm(self) -> Harm:
        """The spill is what renewal theory gives for a long run of such blows."""
        if self.mean <= 0:
            return NO_HARM
        spill = (self.variance / self.mean + self.mean - 1) / 2
        return Harm(settled(self.mean), settled(max(0.0, spill)), settled(self.chance))


NO_THROW, NO_AMOUNT, NO_HARM = Throw(), Amount(), Harm(0.0, 0.0, 0.0)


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


@lru_cache(maxsize=4096)
def likely_margins(throw: Throw, *against: Throw) -> tuple[tuple[int, float], ...]:
    """Each margin that an attack which lands may well have, with its chance."""
    odds = margins_of(throw, *against)[1:]
    likely = [(at + 1, float(chance)) for at, chance in enumerate(odds) if chance > NEGLIGIBLE * odds.max()]
    total = sum(chance for _, chance in likely)
    return tuple((margin, chance / total) for margin, chance in likely) or ((1, 1.0),)


def amount_of(outcomes: list[tuple[int, float]]) -> Amount:
    mean = sum(size * chance for size, chance in outcomes)
    variance = sum((size - mean) ** 2 * chance for size, chance in outcomes)
    return Amount(mean, variance, sum(chance for size, chance in outcomes if size))


@lru_cache(maxsize=4096)
def mean_of(throw: Throw) -> float:
    return settled(amount_of(list(enumerate(hits_of(throw)))).mean)


@lru_cache(maxsize=4096)
def damage_of(damage: Throw, soak: Throw, is_gross: bool, least: int) -> Amount:
    odds = margins_of(damage, soak)
    if is_gross:
        hits = hits_of(damage)
        beats = np.concatenate([[0], np.cumsum(hits_of(soak)), np.ones(len(hits))])[: len(hits)]
        odds = np.concatenate([odds[:1], (hits * beats)[1:]])
    return amount_of([(max(marks, least), float(chance)) for marks, chance in enumerate(odds)])
