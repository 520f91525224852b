"""Compiling conditions and amounts into the code that `rules/conditions.py` runs."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache, reduce
from typing import NamedTuple

from sim.rules.conditions.facts import Fact, Scene
from sim.rules.conditions.formulas import POPPED, Op
from sim.rules.records.enums import Purpose, Status
from sim.scenario.model.formulas import is_dots, parse_formula
from sim.scenario.model.vocabulary import FACTS, SCENE

_SLOW_FACTS = ("can_strike", "nearest_enemy", "enemies_sensed", "allies_hurt")  # each looks at everyone


class Node(NamedTuple):
    """An operator with its two operands, a number, or a name."""

    kind: str
    value: int | str = 0
    operands: tuple[Node, ...] = ()

    def names(self) -> Iterator[str]:
        if isinstance(self.value, str):
            yield self.value
        for operand in self.operands:
            yield from operand.names()

    def in_weapon(self) -> Node:
        """As a weapon's own `if`, where `armed` and `can_strike` look only at the weapons that have none."""
        kind = "name_in_weapon" if self.kind == "name" else self.kind
        return Node(kind, self.value, tuple(operand.in_weapon() for operand in self.operands))

    def conjuncts(self) -> Iterator[Node]:
        if self.kind == "and":
            for operand in self.operands:
                yield from operand.conjuncts()
        else:
            yield self


@lru_cache(maxsize=4096)
def tree_of(text: str) -> Node:
    stack: list[Node] = []
    for kind, value in parse_formula(text).terms:
        if kind in ("number", "name"):
            stack.append(Node(kind, value))
        else:
            stack[-2:] = [Node(kind, 0, tuple(stack[-2:]))]
    return stack[0]


def _all_of(parts: list[Node]) -> Node | None:
    """The quick tests go first, since the first that fails settles it."""
    parts.sort(key=lambda part: any(name.endswith(_SLOW_FACTS) for name in part.names()))
    return reduce(lambda rest, part: Node("and", 0, (part, rest)), reversed(parts)) if parts else None


@lru_cache(maxsize=4096)
def split_at_target(*conditions: str | None, of_weapon: str | None = None) -> tuple[Node | None, Node | None]:
    """What all these conditions ask of oneself and the scene, and what they ask of each possible target."""
    trees = [tree_of(of_weapon).in_weapon()] if of_weapon else []
    parts = [part for tree in (*trees, *map(tree_of, filter(None, conditions))) for part in tree.conjuncts()]
    of_target = [part for part in parts if any(n.startswith("target.") or n == "distance" for n in part.names())]
    return _all_of([part for part in parts if part not in of_target]), _all_of(of_target)


def _lookup(name: str, term: Callable[[str], int]) -> tuple[int, int]:
    if name in SCENE:
        return Op.MOMENT, Scene[name.replace(".", "_").upper()]
    if name.startswith("roll."):
        return Op.ROLL_IS, Purpose[name.removeprefix("roll.").upper()]
    own = name.removeprefix("target.")
    whose = "MY" if own == name else "TARGET"
    if is_dots(name):
        return Op[f"{whose}_DOTS"], term(own)
    if own in FACTS:
        return Op[f"{whose}_FACT"], Fact[own.upper()]
    return Op[f"{whose}_STATUS"], Status[own.upper()]


def code_of(node: Node, term: Callable[[str], int]) -> list[int]:
    """`term` gives a stat's or a Skillset's place in a fighter's dots."""
    if isinstance(node.value, str):
        code = list(map(int, _lookup(node.value, term)))
        if node.kind == "name" and node.value.removeprefix("target.") in ("armed", "can_strike"):
            code += [(Op.MY_OTHER_WEAPONS if code[0] == Op.MY_FACT else Op.TARGET_OTHER_WEAPONS).value, code[1]]
        return code
    op = Op[node.kind.upper()].value
    if not node.operands:
        return [op, node.value]
    left, right = (code_of(operand, term) for operand in node.operands)
    if node.kind in ("and", "or"):
        return [*left, op, len(right), *right]
    return [*left, op, right[1]] if node.operands[1].kind == "number" else [*left, *right, op, POPPED]
