"""An edit that was aimed at one version of a text, and arrives at a later one."""

from collections.abc import Iterator
from typing import Any

from sim.errors import BadInput
from sim.names import fold
from sim.scenario.syntax.tree import get, key_in
from sim.web.patching import read
from sim.web.patching.matching import Matcher
from sim.web.sheets.names import blocks_in


def _rows(value: Any, like: Any) -> Any:
    """A side is the list of its members, or a mapping that has that list."""
    return get(value, "members") if isinstance(value, dict) and isinstance(like, list) else value


def _shifted_lists(matcher: Matcher, seen: Any, now: Any, after: Any) -> Iterator[list[Any]]:
    """Those that the edit changes, and in which a row has moved or gone since it was aimed."""
    if seen == now or now == after:
        return
    if isinstance(now, dict):
        seen = {"members": seen} if isinstance(seen, list) else seen
        for key, item in now.items():
            yield from _shifted_lists(matcher, get(seen, key), item, get(after, key))
    elif isinstance(now, list) and isinstance(seen := _rows(seen, now), list):
        pairs, after = matcher.pairs(seen, now), _rows(after, now)
        if any(pairs.get(at) != at for at in range(len(seen))):
            if not isinstance(after, list) or after[: len(now)] != now:  # adding to the end can hit no row
                yield now
        elif isinstance(after, list) and len(after) == len(now):
            for each in zip(seen, now, after, strict=False):
                yield from _shifted_lists(matcher, *each)


def has_become(seen: str, now: str, old: str, new: str) -> bool:
    """The stat block `new` has been written since, and is `old` by another name, or extends it."""
    was, tree = read(seen), read(now)
    is_new = key_in(blocks_in(was), new) is None and key_in(blocks_in(tree), new) is not None
    return fold(new) == fold(old) or (is_new and frozenset((fold(old), fold(new))) in Matcher(was, tree).kin)


def check_aim(seen: str, now: str, after: str) -> None:
    """Refuses an edit that may have hit the neighbour of the row that the user meant."""
    was, tree = read(seen), read(now)
    if any(_shifted_lists(Matcher(was, tree), was, tree, read(after))):
        raise BadInput("those rows have changed since, so nothing was applied; look again, or ask again")
