"""From a file's words, such as `melee`, to the members of the rules' enums."""

from collections.abc import Iterable
from enum import IntEnum
from functools import cache, reduce
from operator import or_
from typing import Any, TypeVar

Member = TypeVar("Member", bound=IntEnum)


@cache
def _members_of(kind: Any) -> dict[str, Any]:
    return {name.lower(): each for name, each in kind.__members__.items()}


def member(kind: type[Member], word: str) -> Member:
    found: Member = _members_of(kind)[word]
    return found


def bits(kind: type[IntEnum], words: Iterable[str]) -> int:
    """For an enum whose members are single bits."""
    return union(map(_members_of(kind).__getitem__, words))


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)
