"""From a file's words, such as `melee`, to the members of the rules' enums."""

from collections.abc import Iterable
from enum import IntEnum
from typing import TypeVar

Member = TypeVar("Member", bound=IntEnum)


def member(kind: type[Member], word: str) -> Member:
    return kind[word.upper()]


def bits(kind: type[IntEnum], words: Iterable[str]) -> int:
    """For an enum whose members are single bits."""
    found = 0
    for word in words:
        found |= member(kind, word)
    return found
