"""Changing a spec by copying it, since fights share their specs."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from operator import attrgetter, is_
from typing import Any, TypeVar

Record = TypeVar("Record")


@cache
def _values_of(kind: type) -> Callable[[Any], tuple[Any, ...]] | None:
    return attrgetter(*(each.name for each in fields(kind))) if is_dataclass(kind) else None


def copied(record: Record, **changes: Any) -> Record:
    """As `dataclasses.replace`, and several times quicker."""
    kind: type = type(record)
    values = _values_of(kind)
    assert values
    copy: Record = kind(*values(record))
    for name, value in changes.items():
        setattr(copy, name, value)
    return copy


def revised(root: Record, changes: dict[Any, dict[str, Any]]) -> Record:
    """With some fields of some of the records under it changed. Only what leads to a change is copied."""
    made: dict[int, Any] = {}

    def visit(old: Any) -> Any:
        if id(old) not in made:
            values = _values_of(old.__class__)
            before = values(old) if values else old
            after = [each if isinstance(each, int | float | str) else visit(each) for each in before]
            new = old if all(map(is_, before, after)) else type(old)(*after) if values else after
            made[id(old)] = copied(new, **changes[old]) if values and old in changes else new
        return made[id(old)]

    found: Record = visit(root) if changes else root
    return found
