"""Sorting a crowd into bands of those who look alike as targets, so that a search need look at only one of each.

A band knows its members' places in `on_field`, so a draw among bands finds the fighter that a draw among all would.
"""

from sim.rules.base import count_bits, hot_rule, rule
from sim.rules.records.enums import FARTHEST_ZONE, Stat, Status
from sim.rules.records.state import Band, Fighter, Side

SMALLEST_CROWD = 20  # fewer are quicker to search one by one
WORD = 32  # places in each number of `Band.places`
SHOWN = Status.DISARMED | Status.INVISIBLE


@hot_rule
def look_of(fighter: Fighter) -> int:
    """One number for all that `tactics/targets.py` asks of a target, unless a step has a condition or a timer."""
    dots = fighter.dots
    force = (dots[Stat.CONTROL] > 0) + (dots[Stat.CONTROL] + dots[Stat.SENSE] + dots[Stat.RESIST] > 0)
    where = fighter.block.entry * (FARTHEST_ZONE + 1) + fighter.zone
    return where << 32 | fighter.marks_left << 8 | fighter.status & SHOWN | force


@hot_rule
def flip_place(band: Band, place: int) -> None:
    band.places[place // WORD] ^= 1 << place % WORD


@rule
def join_band(fighter: Fighter) -> None:
    side, look, at = fighter.side, look_of(fighter), 0
    while at < side.banded and side.bands[at].look != look:
        at += 1
    band = fighter.band = side.bands[at]
    if at == side.banded:
        band.look, band.at = look, at
        side.banded += 1
    band.size += 1
    flip_place(band, fighter.standing_at)


@rule
def leave_band(fighter: Fighter) -> None:
    side, band = fighter.side, fighter.band
    flip_place(band, fighter.standing_at)
    band.size -= 1
    if band.size == 0:
        side.banded -= 1
        last = side.bands[side.banded]
        side.bands[band.at], side.bands[side.banded] = last, band
        last.at = band.at


@rule
def form_bands(side: Side) -> None:
    """From the first search of a crowd until the fight ends."""
    side.is_banded = True
    for at in range(side.standing):
        join_band(side.on_field[at])


@rule
def disband(side: Side) -> None:
    side.is_banded = False
    for at in range(side.standing):
        leave_band(side.on_field[at])


@hot_rule
def nth_bit(bits: int, nth: int) -> int:
    """The place of a set bit, counting from the lowest, which is 0."""
    place, span = 0, WORD
    while span > 1:
        span >>= 1
        below = count_bits(bits >> place & (1 << span) - 1)
        is_above = nth >= below
        place += span * is_above
        nth -= below * is_above
    return place


@hot_rule
def one_of(side: Side, band: Band) -> Fighter:
    word = 0
    while band.places[word] == 0:
        word += 1
    bits = band.places[word]
    return side.on_field[word * WORD + count_bits(bits ^ bits - 1) - 1]


@hot_rule
def nth_member(ones: list[Fighter], bands: int, nth: int) -> Fighter:
    """Of the bands of the first so many `ones`, who are listed side by side. Members count in `on_field` order."""
    first = 0
    while True:
        side, end = ones[first].side, first
        while end < bands and ones[end].side is side:
            end += 1
        for word in range((side.standing + WORD - 1) // WORD):
            bits = 0
            for at in range(first, end):
                bits |= ones[at].band.places[word]
            if nth < count_bits(bits):
                return side.on_field[word * WORD + nth_bit(bits, nth)]
            nth -= count_bits(bits)
        first = end
