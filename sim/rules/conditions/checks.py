"""Whether a condition holds.

A condition is a chain of checks, each of whether one number is within a range. `and`, `or` and `not` are in how the
checks are linked, so only those that matter are made.
"""

from sim.rules.base import hot_rule, rule
from sim.rules.conditions.amounts import work_out
from sim.rules.conditions.facts import READERS, is_in_hand, read, works_on
from sim.rules.records.enums import ANY_KIND, Op
from sim.rules.records.moment import Moment, with_move
from sim.rules.records.specs import Link
from sim.rules.records.state import Fight, Fighter

CAN_STRIKE = READERS["can_strike"]


@hot_rule
def is_settled(check: Link) -> bool:
    return check.op >= Op.HOLDS


@hot_rule
def always_holds(condition: Link) -> bool:
    return condition.op == Op.HOLDS


@hot_rule
def next_check(check: Link, number: int) -> Link:
    return check.within if check.least <= number <= check.most else check.outside


@rule
def weapon_allows(fight: Fight, fighter: Fighter, moment: Moment, check: Link) -> bool:
    """As `holds`, for a weapon's own `if`, which never asks about other weapons. Rules cannot recurse."""
    while not is_settled(check):
        is_one = check.op == Op.READ
        number = read(fight, fighter, moment, check) if is_one else work_out(fight, fighter, moment, check.code)
        check = next_check(check, number)
    return always_holds(check)


@rule
def has_other_weapon(fight: Fight, fighter: Fighter, now: bool) -> bool:
    """Whether a weapon with an `if` could be used."""
    for step in fighter.block.weapons_with_if:
        weapon, of_target = step.move, step.target_condition
        if is_in_hand(fighter, weapon) and weapon_allows(fight, fighter, with_move(fighter, weapon), step.condition):
            if not now and weapon.only == ANY_KIND and always_holds(of_target):
                return True
            for other in fight.fighters:
                moment = with_move(other, weapon)
                if works_on(fighter, weapon, other, now) and weapon_allows(fight, fighter, moment, of_target):
                    return True
    return False


@hot_rule
def follow_checks(fight: Fight, fighter: Fighter, moment: Moment, check: Link) -> bool:
    while True:
        if check.op == Op.READ:
            number = read(fight, fighter, moment, check)
        elif is_settled(check):
            return always_holds(check)
        elif check.op == Op.AMOUNT:
            number = work_out(fight, fighter, moment, check.code)
        else:
            number = has_other_weapon(fight, moment.target if check.of_target else fighter, check.reader == CAN_STRIKE)
        check = next_check(check, number)


@rule
def follow_checks_apart(fight: Fight, fighter: Fighter, moment: Moment, check: Link) -> bool:
    """The kernel has one copy of this, where `follow_checks` is copied into each caller."""
    return follow_checks(fight, fighter, moment, check)


@hot_rule
def holds(fight: Fight, fighter: Fighter, moment: Moment, condition: Link) -> bool:
    return always_holds(condition) or follow_checks_apart(fight, fighter, moment, condition)
