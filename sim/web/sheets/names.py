"""Giving a stat block another name, in every place where a text names it."""

from collections.abc import Callable, Collection
from itertools import count
from typing import Any

from sim.names import fold
from sim.scenario.syntax.tree import get, key_in
from sim.web.mentions import NAMING, replace_in

AIMED = (*NAMING, "must_fell", "must_protect", "elsewhere")
FIELDED = ("use", "members", "roster", "enemies", "party")


def free_name(taken: Collection[str], named: Callable[[str], str]) -> str:
    """`named` is given "", then " 2", " 3" and so on."""
    names = (named(f" {number}" * (number > 1)) for number in count(1))
    return next(name for name in names if fold(name) not in taken)


def rename_in(tree: dict[str, Any], old: str, new: str) -> None:
    """As the stat block's own key is renamed, or one in a file that this one draws on."""
    replace_in(tree, (*AIMED, *FIELDED), old, [new])
    for name, body in (get(tree, "combatants") or {}).items():
        if fold(str(get(body, "extends"))) == fold(old) and fold(name) != fold(new):
            body[key_in(body, "extends")] = new
