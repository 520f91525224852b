"""From a file's words, such as `melee`, to the numbers that the rules know them by."""

from collections.abc import Iterable
from enum import IntEnum
from functools import cache


@cache  # it holds at most one answer for each member of an enum
def number(kind: type[IntEnum], word: str) -> int:
    return kind[word.upper()].value


def bits(kind: type[IntEnum], words: Iterable[str]) -> int:
    """For an enum whose members are single bits."""
    found = 0
    for word in words:
        found |= number(kind, word)
    return found
