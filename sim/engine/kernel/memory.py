"""Laying the rules' records out in one array of 64-bit words, for the kernel.

A record is its numbers, then its references. A list is its length, then its items, and a reference
to it points at the first item. Sharing and cycles are kept, so the kernel sees what Python sees.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, is_dataclass
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from sim.engine.kernel.plain import is_plain

Words = NDArray[np.int64]


class Shape(NamedTuple):
    fields: dict[str, Any]  # with their types, in memory order
    numbers: int
    read: Callable[[Any], tuple[Any, ...]]


@cache
def shape_of(record: type) -> Shape:
    hints = get_type_hints(record)
    numbers = {name: hint for name, hint in hints.items() if hint in (int, bool)}
    references = {name: hint for name, hint in hints.items() if is_dataclass(hint) or get_origin(hint) is list}
    return Shape(numbers | references, len(numbers), attrgetter(*numbers, *references))


@dataclass(frozen=True)
class Image:
    """A graph of records with its root at word 0. References are word numbers until `place` is called."""

    words: Words
    references: Words
    wanted: list[slice]  # the lists to read back
    plain: bool

    def place(self) -> Words:
        """A fresh copy whose references are real addresses."""
        memory = self.words.copy()
        memory[self.references] = memory[self.references] * 8 + memory.ctypes.data
        return memory


def lay_out(root: object, wanted: list[list[int]]) -> Image:
    """`wanted` are the lists of numbers to read back after the kernel has run."""
    words: list[Any] = []  # a reference is the object itself until the loop below reaches it
    references: list[int] = []
    starts: dict[int, int] = {}  # by id
    records: list[object] = []

    def write(value: Any) -> int:
        items: Sequence[Any]
        if type(value) is list:
            words.append(len(value))
            items, numbers = value, len(value) if value and isinstance(value[0], int) else 0
        else:
            records.append(value)
            _, numbers, read = shape_of(value.__class__)
            items = read(value)
        start = starts[id(value)] = len(words)
        words.extend(items)
        if numbers < len(items):
            references.extend(range(start + numbers, len(words)))
        return start

    write(root)
    words.append(0)  # the length of one empty list, which stands for all of them: they are a quarter of the objects
    empty = len(words)
    for at in references:  # which grows as the graph is walked
        value = words[at]
        start = starts.get(id(value)) if value else empty
        words[at] = write(value) if start is None else start
    spans = [slice(start := starts[id(each)] if each else empty, start + len(each)) for each in wanted]
    return Image(np.fromiter(words, np.int64), np.fromiter(references, np.int64), spans, is_plain(records))
