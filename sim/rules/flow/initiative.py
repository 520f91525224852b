"""The order of turns."""

from sim.rules.base import hot_rule, note, rule
from sim.rules.combat.roster import is_standing
from sim.rules.conditions.amounts import value_of
from sim.rules.conditions.checks import holds
from sim.rules.dice.luck import INITIATIVE, pick, use_luck_of
from sim.rules.dice.pools import EVERY_TERM, named_dice
from sim.rules.dice.rolls import roll
from sim.rules.effects.durations import keep_timers_in_step
from sim.rules.records.enums import NEVER, TICKS, Initiative, Note, Purpose
from sim.rules.records.moment import facing
from sim.rules.records.state import Fight, Fighter, Side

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


@hot_rule
def roll_for_place(fight: Fight, fighter: Fighter) -> int:
    """One number that sorts by hits, and then by a fair draw."""
    use_luck_of(fight, fighter.identity, INITIATIVE)
    hits = roll(fight, fighter, fighter.block.initiative, 0, facing(fight, fighter)).hits
    return hits * TIE_BREAKS + pick(fight, Purpose.TIE, TIE_BREAKS)


@rule
def initiative_dice(fight: Fight, fighter: Fighter) -> int:
    """With what its traits and the house rules add."""
    pool, moment = fighter.block.initiative, facing(fight, fighter)
    fight.terms.purpose, fight.terms.difficulty = Purpose.INITIATIVE, pool.difficulty
    fight.terms.dice = pool.flat + named_dice(fighter, pool, EVERY_TERM)
    for modifier in fighter.block.modifiers:
        is_for_it = modifier.rolls >> Purpose.INITIATIVE & 1 != 0 and not modifier.against
        if is_for_it and holds(fight, fighter, moment, modifier.condition):
            fight.terms.dice += value_of(fight, fighter, moment, modifier.dice)
    return fight.terms.dice


@rule
def roll_for_side(fight: Fight, side: Side) -> None:
    """The one with the best pool rolls for all. It must be on the field, if any of them is."""
    leader, most = side.members[0], -NEVER
    for fighter in side.members:
        if is_standing(fighter) or side.standing == 0:
            dice = initiative_dice(fight, fighter)
            if dice > most:
                leader, most = fighter, dice
    side.initiative = roll_for_place(fight, leader) // TICKS * TICKS


@rule
def roll_initiative(fight: Fight) -> None:
    """Most hits first. Those still to arrive roll too. A side that acts together does so in the order listed."""
    by_side = fight.initiative == Initiative.BY_SIDE
    if by_side:
        for side in fight.sides:
            roll_for_side(fight, side)
    for at in range(fight.acting):
        fighter = fight.order[at]
        rank = fighter.side.initiative + TICKS - 1 - fighter.number if by_side else roll_for_place(fight, fighter)
        fight.ranks[at] = rank * TICKS + fighter.number  # so that it still tells whose it is once sorted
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
