"""Running totals of whole numbers, as the ledger keeps them."""

from __future__ import annotations

from dataclasses import dataclass

from sim.rules.base import hot_rule

LARGEST_BATCH = 1 << 14  # runs added to one ledger
LARGEST_SQUARED = 1 << 24  # a value is capped at this before squaring, so that a batch's squares fit in 62 bits


@dataclass(slots=True)
class Sums:
    """Several figures, each summed over fights. The sums of their squares give their spread."""

    totals: list[int]
    squares: list[int]


@dataclass(slots=True)
class Ratios:
    """Several pairs of figures. The sums of their products give the spread of one over the other."""

    parts: Sums
    wholes: Sums
    products: list[int]


def empty_sums(size: int) -> Sums:
    return Sums([0] * size, [0] * size)


def empty_ratios(size: int) -> Ratios:
    return Ratios(empty_sums(size), empty_sums(size), [0] * size)


@hot_rule
def add(sums: Sums, at: int, value: int) -> None:
    sums.totals[at] += value
    value = min(value, LARGEST_SQUARED)
    sums.squares[at] += value * value


@hot_rule
def add_ratio(ratios: Ratios, at: int, part: int, whole: int) -> None:
    add(ratios.parts, at, part)
    add(ratios.wholes, at, whole)
    ratios.products[at] += min(part, LARGEST_SQUARED) * min(whole, LARGEST_SQUARED)
