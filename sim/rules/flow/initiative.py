"""The order of turns."""

from sim.rules.base import hot_rule, note, rule
from sim.rules.dice.luck import INITIATIVE, pick, use_luck_of
from sim.rules.dice.rolls import roll
from sim.rules.effects.durations import keep_timers_in_step
from sim.rules.records.enums import TICKS, Note, Purpose
from sim.rules.records.moment import facing
from sim.rules.records.state import Fight

TIE_BREAKS = 1 << 32
CROWD = 64  # up to so many, counting those ahead of each is quicker than sorting


@hot_rule
def sort_descending(values: list[int], size: int) -> None:
    """Shell's sort: in place, and quick enough for thousands."""
    gap = 1
    while gap * 8 < size:
        gap = 3 * gap + 1
    while gap > 0:
        for start in range(gap, size):
            value = values[start]
            at = start
            while at >= gap and values[at - gap] < value:
                values[at] = values[at - gap]
                at -= gap
            values[at] = value
        gap //= 3


@hot_rule
def count_above(values: list[int], size: int, value: int) -> int:
    above = 0
    for at in range(size):
        above += values[at] > value
    return above


@rule
def roll_initiative(fight: Fight) -> None:
    """Most hits first, with a fair draw for ties. Those still to arrive roll too."""
    for at in range(fight.acting):
        fighter = fight.order[at]
        use_luck_of(fight, fighter.identity, INITIATIVE)
        hits = roll(fight, fighter, fighter.block.initiative, 0, facing(fight, fighter)).hits
        # One number sorts by hits, then by the draw, and still tells whose it is.
        fight.ranks[at] = (hits * TIE_BREAKS + pick(fight, Purpose.TIE, TIE_BREAKS)) * TICKS + fighter.number
    is_crowd = fight.acting > CROWD
    if is_crowd:
        sort_descending(fight.ranks, fight.acting)
    for at in range(fight.acting):
        ahead = at if is_crowd else count_above(fight.ranks, fight.acting, fight.ranks[at])
        fighter = fight.fighters[fight.ranks[at] & TICKS - 1]
        fight.order[ahead] = fighter
        if fighter.timers:
            keep_timers_in_step(fight, fighter, ahead + 1)
        fighter.place = ahead + 1
    note(fight, Note.ORDER)
