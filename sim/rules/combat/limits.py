"""What a Force user could spend, deflect or resist, before any die is rolled."""

from sim.rules.base import hot_rule
from sim.rules.records.enums import Force, Stat, Status, Type
from sim.rules.records.specs import Move
from sim.rules.records.state import Fighter


@hot_rule
def can_spend(jedi: Fighter, focus: int) -> bool:
    return max(0, jedi.focus - jedi.dedicated) - focus >= jedi.block.focus_reserve


@hot_rule
def could_deflect(jedi: Fighter, move: Move) -> bool:
    if jedi.dots[Stat.CONTROL] == 0 or move.type <= Type.MELEE:
        return False
    if move.type != Type.ENERGY:
        return True
    return jedi.block.keeps_saber if jedi.status & Status.DISARMED else jedi.block.has_saber


@hot_rule
def within_rating(jedi: Fighter, move: Move) -> bool:
    """Whether its Control covers this attack, and one more this round, with no need to overreach."""
    rules = jedi.rules
    rating = jedi.dots[Stat.CONTROL]
    if rules.focus_limits_rating:
        rating = min(rating, jedi.focus)
    return rating >= rules.deflect_dots[move.type] and jedi.deflected < rules.deflects_per_round[rating]


@hot_rule
def is_immune(fighter: Fighter, move: Move) -> bool:
    if move.force == Force.MIND:
        return fighter.status & Status.IMMUNE_TO_MIND != 0
    if move.force == Force.TELEKINETIC:
        return fighter.status & Status.IMMUNE_TO_TELEKINESIS != 0
    return move.force == Force.ENERGY and fighter.status & Status.IMMUNE_TO_ENERGY != 0


@hot_rule
def could_resist(fighter: Fighter, move: Move) -> bool:
    if fighter.dots[Stat.RESIST] == 0:
        return False
    off_guard = fighter.status & Status.SURPRISED != 0 and not fighter.status & Status.WARY
    return not (move.force == Force.MIND and off_guard)


@hot_rule
def resists_freely(fighter: Fighter, move: Move) -> bool:
    return fighter.dots[Stat.RESIST] >= fighter.rules.resist_dots[move.force]
