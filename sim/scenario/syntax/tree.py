"""What a file says, as a tree of text that remembers where each piece was written.

Keys keep their spelling, for messages, and are found in any letter case or spacing. Plain dicts and lists may stand
anywhere in a tree, as they do after an edit.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from sim.errors import Place
from sim.names import fold, printable


class Text(str):
    place: Place
    cut = ""  # a comment right after it that may have been meant as part of it, such as #2
    starts_line = False
    is_wrapped = False  # it has no quotes, and runs over several lines


class Table(dict[str, Any]):
    """Its keys never change once it is made."""

    place: Place

    @cached_property
    def spellings(self) -> dict[str, str]:
        return {fold(key): key for key in self}


class Items(list[Any]):
    place: Place


def text_at(value: str, place: Place) -> Text:
    text = Text(printable(value))
    text.place = place
    return text


def key_in(table: dict[str, Any], name: str) -> str | None:
    """The key of `table` that `name` stands for, in whatever letter case it was typed."""
    wanted = fold(name)
    if isinstance(table, Table):
        return table.spellings.get(wanted)
    for key in table:
        if fold(key) == wanted:
            return key
    return None


def get(table: object, name: str) -> Any:
    if not isinstance(table, dict):
        return None
    if name in table:
        return table[name]
    key = key_in(table, name)
    return None if key is None else table[key]


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def without(table: dict[str, Any], *names: str) -> dict[str, Any]:
    return placed_like({key: value for key, value in table.items() if fold(key) not in names}, table)


def merge(base: Any, over: Any) -> Any:
    """Mappings merge, and anything else replaces. So do a power's `dots`, which are of one stat."""
    if not (isinstance(base, dict) and isinstance(over, dict)):
        return over
    merged = {fold(key): (key, value) for key, value in base.items()}
    for key, value in over.items():
        name = fold(key)
        merged[name] = (key, merge(merged[name][1], value) if name in merged and name != "dots" else value)
    return placed_like(dict(merged.values()), over, base)


def placed_like(values: dict[str, Any], *models: object) -> dict[str, Any]:
    for model in models:
        if isinstance(model, Table):
            table = Table(values)
            table.place = model.place
            return table
    return values


def place_of(node: object, otherwise: Place | None = None) -> Place | None:
    return getattr(node, "place", otherwise)


def trace(
    node: Any, path: Sequence[str | int], place: Place | None, *, at_key: bool = False
) -> tuple[Any, Place | None]:
    """The value at `path` and where it was written, or the nearest thing above it that was."""
    for step in path:
        if isinstance(node, dict) and (key := key_in(node, str(step))) is not None:
            node, place = node[key], place_of(key, place)
            if isinstance(node, str) and not at_key:
                place = place_of(node, place)
        elif isinstance(node, list) and isinstance(step, int) and step < len(node):
            node = node[step]
            place = place_of(node, place)
    return node, place


def locate(node: Any, path: Sequence[str | int], place: Place | None, *, at_key: bool = False) -> Place | None:
    return trace(node, path, place, at_key=at_key)[1]


def tables_in(data: Any) -> Iterator[dict[str, Any]]:
    if isinstance(data, dict):
        yield data
        data = list(data.values())
    for item in data if isinstance(data, list) else ():
        yield from tables_in(item)
