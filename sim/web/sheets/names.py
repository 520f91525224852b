"""Giving a stat block another name, in every place where a text names it."""

from collections.abc import Callable, Collection
from itertools import count
from typing import Any

from sim.names import fold
from sim.scenario.syntax.tree import as_list, get
from sim.web.mentions import NAMING, replace_in
from sim.web.tables import put

AIMED = (*NAMING, "must_fell", "must_protect", "elsewhere")
FIELDED = ("use", "members", "roster", "enemies", "allies", "party")


def free_name(taken: Collection[str], named: Callable[[str], str]) -> str:
    """`named` is given "", then " 2", " 3" and so on."""
    names = (named(f" {number}" * (number > 1)) for number in count(1))
    return next(name for name in names if fold(name) not in taken)


def blocks_in(tree: Any) -> dict[str, Any]:
    """A text's own stat blocks, even if it has errors."""
    return blocks if isinstance(blocks := get(tree, "combatants"), dict) else {}


def rename_in(tree: dict[str, Any], old: str, new: str) -> None:
    """For a stat block of this text, or of a file that it draws on."""
    replace_in(tree, (*AIMED, *FIELDED, "id"), old, [new])
    places = [(fight, "party") for fight in as_list(get(tree, "encounters"))]
    for holder, key in ((tree, "combatants"), *places):
        if isinstance(table := get(holder, key), dict):
            put(holder, [key], {new if fold(name) == fold(old) else name: body for name, body in table.items()})
    for name, body in blocks_in(tree).items():
        if fold(str(get(body, "extends"))) == fold(old) and fold(name) != fold(new):
            put(body, ["extends"], new)
