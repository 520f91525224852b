"""Working out the conditions and amounts that users write, on a small stack machine.

`engine/pack/formulas.py` compiles each into pairs of an Op and its argument. The top of the stack is kept in `value`.
"""

from enum import IntEnum, auto
from typing import NamedTuple

from sim.rules.base import hot_rule, rule
from sim.rules.conditions.facts import FACT_NUMBERS, is_in_hand, read_fact, read_scene, works_on
from sim.rules.records.enums import ANY_KIND
from sim.rules.records.moment import Moment, with_move
from sim.rules.records.specs import Formula
from sim.rules.records.state import Fight, Fighter

LARGEST = 10**9  # values are held within this, so that no product overflows in the kernel
POPPED = -1  # in place of an operator's argument: both operands were worked out, and the left is on the stack
CAN_STRIKE = FACT_NUMBERS["can_strike"]


class Op(IntEnum):
    """Those before AND push a value. `run_from` relies on the order."""

    NUMBER = 0
    MY_FACT = auto()
    MY_DOTS = auto()
    MY_STATUS = auto()
    TARGET_FACT = auto()
    TARGET_DOTS = auto()
    TARGET_STATUS = auto()
    MOMENT = auto()
    ROLL_IS = auto()
    AND = auto()  # `and` and `or` jump over their right side when the left decides
    OR = auto()
    MY_OTHER_WEAPONS = auto()  # after `armed` or `can_strike` came out false, try the weapons that have an `if`
    TARGET_OTHER_WEAPONS = auto()
    ADD = auto()  # from here on, the argument is the right operand, or POPPED
    SUBTRACT = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    MIN = auto()
    MAX = auto()
    EQUAL = auto()
    UNEQUAL = auto()
    LESS = auto()
    AT_MOST = auto()
    MORE = auto()
    AT_LEAST = auto()


class Cursor(NamedTuple):
    """How far some code has been run."""

    at: int
    top: int  # the first free place on the stack
    value: int


@hot_rule
def read(fight: Fight, fighter: Fighter, moment: Moment, op: int, argument: int) -> int:
    if op == Op.NUMBER:
        return argument
    if op == Op.MOMENT:
        return read_scene(argument, fight, fighter, moment)
    if op == Op.ROLL_IS:
        return fight.terms.purpose == argument
    whose = moment.target if op >= Op.TARGET_FACT else fighter
    if op == Op.MY_FACT or op == Op.TARGET_FACT:
        return read_fact(argument, fight, whose)
    if op == Op.MY_DOTS or op == Op.TARGET_DOTS:
        return whose.dots[whose.block.stand_ins[argument]]
    return whose.status & argument != 0


@hot_rule
def combine(op: int, a: int, b: int) -> int:
    """True is 1 and false is 0."""
    if op == Op.ADD:
        return a + b
    if op == Op.SUBTRACT:
        return a - b
    if op == Op.MULTIPLY:
        return a * b
    if op == Op.DIVIDE:
        return a // b if b else 0
    if op == Op.MIN:
        return min(a, b)
    if op == Op.MAX:
        return max(a, b)
    if op == Op.EQUAL:
        return a == b
    if op == Op.UNEQUAL:
        return a != b
    if op == Op.LESS:
        return a < b
    if op == Op.AT_MOST:
        return a <= b
    if op == Op.MORE:
        return a > b
    return a >= b


@hot_rule
def run_from(fight: Fight, fighter: Fighter, moment: Moment, code: list[int], cursor: Cursor) -> Cursor:
    """Run to the end, or stop where a weapon's own `if` is needed. Rules cannot recurse, so `run_code` does that."""
    stack = fight.stack
    at, top, value = cursor.at, cursor.top, cursor.value
    while at < len(code):
        op, argument = code[at], code[at + 1]
        if op < Op.AND:
            stack[top] = value
            top += 1
            value = read(fight, fighter, moment, op, argument)
        elif op >= Op.ADD:
            if argument == POPPED:
                top -= 1
                value, argument = stack[top], value
            value = max(-LARGEST, min(LARGEST, combine(op, value, argument)))
        elif op > Op.OR:
            if value == 0:
                break
        elif (value != 0) == (op == Op.OR):
            at += argument
        else:
            top -= 1
            value = stack[top]
        at += 2
    return Cursor(at, top, int(value))


@rule
def weapon_allows(fight: Fight, fighter: Fighter, moment: Moment, condition: Formula, top: int) -> bool:
    return run_from(fight, fighter, moment, condition.code, Cursor(0, top, condition.constant)).value != 0


@rule
def has_other_weapon(fight: Fight, fighter: Fighter, now: bool, top: int) -> bool:
    """Whether a weapon with an `if` could be used. `top` is where the stack is free."""
    for step in fighter.block.weapons_with_if:
        weapon, of_target = step.move, step.target_condition
        moment = with_move(fighter, weapon)
        if is_in_hand(fighter, weapon) and weapon_allows(fight, fighter, moment, step.condition, top):
            if not now and weapon.only == ANY_KIND and len(of_target.code) == 0:
                return True
            for other in fight.fighters:
                moment = with_move(other, weapon)
                if works_on(fighter, weapon, other, now) and weapon_allows(fight, fighter, moment, of_target, top):
                    return True
    return False


@rule
def run_code(fight: Fight, fighter: Fighter, moment: Moment, code: list[int]) -> int:
    cursor = Cursor(0, 0, 0)
    while True:
        cursor = run_from(fight, fighter, moment, code, cursor)
        if cursor.at == len(code):
            return cursor.value
        whose = fighter if code[cursor.at] == Op.MY_OTHER_WEAPONS else moment.target
        found = has_other_weapon(fight, whose, code[cursor.at + 1] == CAN_STRIKE, cursor.top)
        cursor = Cursor(cursor.at + 2, cursor.top, 1 if found else 0)


@hot_rule
def value_of(fight: Fight, fighter: Fighter, moment: Moment, formula: Formula) -> int:
    if len(formula.code) == 0:
        return formula.constant
    return run_code(fight, fighter, moment, formula.code)


@hot_rule
def holds(fight: Fight, fighter: Fighter, moment: Moment, condition: Formula) -> bool:
    return value_of(fight, fighter, moment, condition) != 0
