"""What rules are built from: the `@rule` mark, and the few operations that each engine supplies."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from sim.rules.records.enums import Note
    from sim.rules.records.state import Fight

Function = TypeVar("Function", bound=Callable[..., Any])

RULES: dict[Callable[..., Any], bool] = {}
"""Every rule, and whether the kernel inlines it."""

SWITCHES: dict[Callable[..., Any], Sequence[Callable[..., Any]]] = {}
"""Every switch, and its cases."""

_WORD = 2**64 - 1


def rule(function: Function) -> Function:
    """List a function for the kernel to compile. In Python it is unchanged."""
    RULES[function] = False
    return function


def hot_rule(function: Function) -> Function:
    """A rule that the kernel inlines: a small one, or one on the path of an ordinary attack."""
    RULES[function] = True
    return function


def switch(cases: Sequence[Callable[..., Any]]) -> Callable[[Function], Function]:
    """Mark a function that calls `cases[number]` with as many of its other arguments as that case takes.

    numba cannot call a function out of a list, so the kernel puts a jump table in its place. The cases
    are compiled as hot rules with the switch's own annotations, so they can be lambdas.
    """

    def mark(function: Function) -> Function:
        SWITCHES[function] = cases
        return function

    return mark


def note(fight: Fight, kind: Note, *facts: object) -> None:
    """Tell the replay what happened, if there is one. The kernel drops these calls."""
    if fight.witness is not None:
        fight.witness(kind, *facts)


# In the kernel, ordinary arithmetic that passes 64 bits is undefined. Random bits go through these
# instead, where both engines agree on the low 64.


def stride(start: int, steps: int, size: int) -> int:
    """`start + steps * size`, wrapping round."""
    return (start + steps * size) & _WORD


def mixed_halves(a: int, b: int) -> int:
    """The two halves of a 128-bit product, xored."""
    product = (a & _WORD) * (b & _WORD)
    return (product >> 64) ^ (product & _WORD)


def scale(bits: int, size: int) -> int:
    """Read 64 bits as a fraction, and take that much of `size`."""
    return (bits & _WORD) * size >> 64


def count_bits(bits: int) -> int:
    return bits.bit_count()
