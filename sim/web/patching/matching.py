"""Telling which item of a changed list or mapping is which of the old one."""

from collections.abc import Iterable
from itertools import product
from typing import Any

from sim.names import fold
from sim.scenario.syntax.tree import get, key_in

ALIKE = 0.5  # from this likeness up, two values are one item that was changed
NAMING_KEYS = ("use", "scenario")  # an item that has only one of these may be written as that name alone


def _name_of(item: Any) -> str | None:
    name = next(filter(None, (get(item, key) for key in NAMING_KEYS)), item)
    return fold(name) if isinstance(name, str) else None


def _folded(value: Any) -> Any:
    if isinstance(value, dict):
        return {fold(key): _folded(item) for key, item in value.items()}
    return list(map(_folded, value)) if isinstance(value, list) else value


class Matcher:
    """For two versions of a file. A name stands for the same item as one that it extends, or was renamed from."""

    def __init__(self, have: Any, want: Any, renames: Iterable[tuple[str, str]] = ()) -> None:
        self.kin: set[frozenset[str | None]] = {frozenset(map(fold, pair)) for pair in renames}
        for section, new in want.items() if isinstance(want, dict) else ():
            if (
                isinstance(old := get(have, section), dict)
                and isinstance(new, dict)
                and (pair := self.renamed(old, new))
            ):
                self.kin.add(frozenset(map(fold, pair)))
        for tree in (have, want):
            for table in tree.values() if isinstance(tree, dict) else ():
                for name, body in table.items() if isinstance(table, dict) else ():
                    self.kin.add(frozenset((fold(name), _name_of(get(body, "extends")))))

    def likeness(self, old: Any, new: Any) -> float:
        """From 0, for nothing in common, to 1."""
        if old == new:
            return 1
        shared = 0.0
        if isinstance(old, dict) and isinstance(new, dict) and old and new:
            same = (self.likeness(item, get(new, key)) for key, item in old.items() if key_in(new, key) is not None)
            shared = 0.9 * sum(same) / min(len(old), len(new))
        elif isinstance(old, list) and isinstance(new, list) and old and new:
            shared = 0.9 * len(self.pairs(old, new)) / min(len(old), len(new))
        if all(names := frozenset((_name_of(old), _name_of(new)))):
            return 0.7 + shared / 4 if len(names) == 1 else 0.55 + shared / 8 if names in self.kin else 0
        return shared

    def pairs(self, have: list[Any], want: list[Any]) -> dict[int, int]:
        """For each wanted item that is there already, changed or not, its place in `have`."""
        have, want = _folded(have), _folded(want)
        found: dict[int, int] = {}
        olds, news = list(range(len(have))), list(range(len(want)))
        for end in (0, -1):
            while olds and news and have[olds[end]] == want[news[end]]:
                found[news.pop(end)] = olds.pop(end)
        ranked = [(-self.likeness(have[old], want[new]), abs(old - new), old, new) for old in olds for new in news]
        for unlikeness, distance, old, new in sorted(ranked):
            is_in_place = len(have) == len(want) and not distance and not (_name_of(have[old]) and _name_of(want[new]))
            if (-unlikeness >= ALIKE or is_in_place) and new not in found and old not in found.values():
                found[new] = old
        return found

    def renamed(self, have: dict[str, Any], want: dict[str, Any]) -> tuple[str, str] | None:
        """A key that has gone, and a new one that takes its place."""
        for key in want:
            if key not in have and (old := key_in(have, key)):  # only its spelling is new
                return old, key
        gone = [key for key, item in have.items() if key_in(want, key) is None and isinstance(item, dict | list)]
        new = [key for key in want if key_in(have, key) is None] if gone else []
        for old, key in product(gone, new):
            if frozenset((fold(old), fold(key))) in self.kin or self.likeness(have[old], want[key]) > ALIKE:
                return old, key
        return None

    def within(self, whole: Any, part: Any) -> str | int | None:
        """The key or the place under which `whole` has the like of `part`."""
        items = list(whole.items() if isinstance(whole, dict) else enumerate(whole) if isinstance(whole, list) else ())
        likeness, at = max(((self.likeness(item, part), at) for at, item in items), default=(0, None))
        return at if likeness >= ALIKE else None
