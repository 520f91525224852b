"""Giving a stat block another name, in every place where a text names it."""

from collections.abc import Callable, Collection
from itertools import count
from typing import Any

from sim.names import fold
from sim.scenario.model.stat_block import CARRIED
from sim.scenario.syntax.tree import as_list, get, key_in

AIMED = ("bring", "target", "who", "must_fell", "must_protect", "elsewhere")
FIELDED = ("use", "members", "roster", "enemies", "party")


def free_name(taken: Collection[str], named: Callable[[str], str]) -> str:
    """`named` is given "", then " 2", " 3" and so on."""
    names = (named(f" {number}" * (number > 1)) for number in count(1))
    return next(name for name in names if fold(name) not in taken)


def replace_in(node: Any, keys: Collection[str], old: str, new: list[str], *, is_sides: bool = False) -> None:
    """Wherever one of these keys names `old`, it names all of `new` instead."""
    for item in node if isinstance(node, list) else ():
        replace_in(item, keys, old, new)
    for key, value in node.items() if isinstance(node, dict) else ():
        is_gear = fold(key) in CARRIED.values()  # whose `use` names no stat block
        replace_in(value, {*keys} - {"use"} if is_gear else keys, old, new, is_sides=fold(key) == "sides")
        is_naming = "members" in keys if is_sides else fold(key) in keys
        is_old = [isinstance(item, str) and fold(item) == fold(old) for item in as_list(value)]
        if is_naming and any(is_old) and (fold(key) != "party" or not key_in(node, "sides")):
            pairs = zip(as_list(value), is_old, strict=True)
            names = [name for item, goes in pairs for name in (new if goes else [item])]
            node[key] = names if isinstance(value, list) or len(names) != 1 else names[0]


def rename_in(tree: dict[str, Any], old: str, new: str) -> None:
    """As the stat block's own key is renamed, or one in a file that this one draws on."""
    replace_in(tree, (*AIMED, *FIELDED), old, [new])
    for name, body in (get(tree, "combatants") or {}).items():
        if fold(str(get(body, "extends"))) == fold(old) and fold(name) != fold(new):
            body[key_in(body, "extends")] = new
