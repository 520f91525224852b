"""Working out the amounts that users write, such as `margin + 1`, on a small stack machine."""

from sim.rules.base import hot_rule, rule
from sim.rules.conditions.facts import read
from sim.rules.records.enums import Op
from sim.rules.records.moment import Moment
from sim.rules.records.specs import Formula, Link
from sim.rules.records.state import Fight, Fighter

LARGEST = 10**9  # values are held within this, so that no product overflows in the kernel
POPPED = -1  # in place of a link's reader: both operands were worked out, and the left is on the stack


@hot_rule
def combine(op: int, a: int, b: int) -> int:
    if op == Op.ADD:
        return a + b
    if op == Op.SUBTRACT:
        return a - b
    if op == Op.MULTIPLY:
        return a * b
    if op == Op.DIVIDE:
        return a // b if b else 0
    return min(a, b) if op == Op.MIN else max(a, b)


@rule
def work_out(fight: Fight, fighter: Fighter, moment: Moment, code: list[Link]) -> int:
    """Each link combines what it reads with the value so far, which is the top of the stack."""
    stack, top, value = fight.stack, 0, 0
    for link in code:
        if link.reader == POPPED:
            top -= 1
            value, number = stack[top], value
        else:
            number = read(fight, fighter, moment, link)
        if link.op == Op.READ:
            stack[top] = value
            top += 1
            value = number
        else:
            value = max(-LARGEST, min(LARGEST, combine(link.op, value, number)))
    return value


@hot_rule
def value_of(fight: Fight, fighter: Fighter, moment: Moment, formula: Formula) -> int:
    if len(formula.code) == 0:
        return formula.constant
    return work_out(fight, fighter, moment, formula.code)
