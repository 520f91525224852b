"""Remembering work on things that never change. A search's next candidate is mostly made of the last one's parts."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")
Part = TypeVar("Part")

_MEMOS: list["Memo[Any]"] = []


class Fixed(list[Value]):
    """A list that fights share. Nothing in it or under it may change."""


class Memo(Generic[Value]):
    """A table that starts afresh when it is full. Threads may share it: at worst, two of them do the same work."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.known: dict[Hashable, Value] = {}
        self.get = self.known.get
        _MEMOS.append(self)

    def keep(self, key: Hashable, value: Value) -> Value:
        """If the key has the `id` of something in it, the value must hold on to that, or the id could be used again."""
        if len(self.known) >= self.size:
            self.known.clear()
        self.known[key] = value
        return value


def by_identity(size: int) -> Callable[[Callable[[Part], Value]], Callable[[Part], Value]]:
    """Like `lru_cache`, for one argument that cannot be hashed. Only the very same object matches."""

    def decorate(function: Callable[[Part], Value]) -> Callable[[Part], Value]:
        memo = Memo[tuple[Value, Part]](size)

        @wraps(function)
        def remembered(part: Part) -> Value:
            return (memo.get(id(part)) or memo.keep(id(part), (function(part), part)))[0]

        return remembered

    return decorate


def forget() -> None:
    """Empty every memo. No result changes, which the tests check."""
    for memo in _MEMOS:
        memo.known.clear()
