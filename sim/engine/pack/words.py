"""From a file's words, such as `melee`, to the members of the rules' enums."""

from collections.abc import Iterable
from enum import IntEnum
from functools import reduce
from operator import or_
from typing import TypeVar

Member = TypeVar("Member", bound=IntEnum)


def member(kind: type[Member], word: str) -> Member:
    return kind[word.upper()]


def bits(kind: type[IntEnum], words: Iterable[str]) -> int:
    """For an enum whose members are single bits."""
    return union(member(kind, word) for word in words)


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)
