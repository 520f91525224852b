"""Changing a spec by copying it, since fights share their specs."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar, get_args, get_type_hints

Record = TypeVar("Record")


@cache
def _copier(kind: type) -> tuple[Callable[[Any], tuple[Any, ...]], list[str]]:
    """How to get what its constructor takes, and the names of its other fields."""
    taken = [each.name for each in fields(kind) if each.init]
    return attrgetter(*taken), [each.name for each in fields(kind) if not each.init]


def copied(record: Record, **changes: Any) -> Record:
    """As `dataclasses.replace`, and several times quicker."""
    kind: type = type(record)
    values, others = _copier(kind)
    copy: Record = kind(*values(record))
    for name in others:
        setattr(copy, name, getattr(record, name))
    for name, value in changes.items():
        setattr(copy, name, value)
    return copy


@cache
def _held_by(kind: type) -> dict[str, type]:
    """Its fields that hold a spec or a list of them, each with their kind."""
    held = {name: (get_args(hint) or [hint])[0] for name, hint in get_type_hints(kind).items()}
    return {name: each for name, each in held.items() if isinstance(each, type) and is_dataclass(each)}


@cache
def _ways(kind: type, goal: type) -> list[str]:
    """Its fields that can lead to a spec of the kind `goal`."""

    def under(start: type) -> list[type]:
        found = [start]
        for each in found:
            found += set(_held_by(each).values()).difference(found)
        return found

    return [name for name, held in _held_by(kind).items() if goal in under(held)]


def revised(root: Record, changes: dict[Any, dict[str, Any]]) -> Record:
    """With some fields changed in some specs under it, all of one kind. Only what leads to a change is copied."""
    goal: type = type(next(iter(changes), None))
    made: dict[Any, Any] = {}

    def visit(old: Any) -> Any:
        kind: type = type(old)
        if kind is list:
            return old if (items := list(map(visit, old))) == old else items
        if old not in made:
            new = {}
            for name in _ways(kind, goal):
                if (value := getattr(old, name)) and (revision := visit(value)) is not value:
                    new[name] = revision
            made[old] = copied(old, **new | changes.get(old, {})) if new or old in changes else old
        return made[old]

    found: Record = visit(root) if changes else root
    return found
