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

from sim.rules.records import state

Words = NDArray[np.int64]


class Shape(NamedTuple):
    fields: dict[str, Any]  # with their types, in memory order
    numbers: int  # how many of them are numbers
    fractions: list[int]  # the places of the floats among those
    values: Callable[[Any], tuple[Any, ...]]  # gets them from a record


def is_number(hint: Any) -> bool:
    """An int, a bool, an IntEnum or a float."""
    return isinstance(hint, type) and issubclass(hint, int | float)


@cache
def shape_of(record: type) -> Shape:
    hints = get_type_hints(record, localns=vars(state))  # some records refer back to these
    numbers = {name: hint for name, hint in hints.items() if is_number(hint)}
    references = {name: hint for name, hint in hints.items() if is_dataclass(hint) or get_origin(hint) is list}
    fractions = [at for at, hint in enumerate(numbers.values()) if hint is float]
    return Shape(numbers | references, len(numbers), fractions, attrgetter(*numbers, *references))


@dataclass(frozen=True)
class Image:
    """A graph of records with its root at word 0. References are word numbers until `place` is called."""

    words: Words
    references: Words  # which of the words are references
    wanted: list[int]  # where the records that are to be read back start

    def place(self) -> Words:
        """A fresh copy whose references are real addresses."""
        memory = self.words.copy()
        memory[self.references] = memory[self.references] * 8 + memory.ctypes.data
        return memory

    def read(self, memory: Words, hint: Any, start: int) -> Any:
        """Copy back into Python a list of numbers, or a record that holds only such lists and records."""
        if get_origin(hint) is list:
            return memory[start : start + memory[start - 1]].tolist()
        fields = shape_of(hint).fields.values()
        return hint(*(self.read(memory, field, self.words[start + at]) for at, field in enumerate(fields)))


def lay_out(root: object, wanted: Sequence[object]) -> Image:
    """`wanted` are the records to read back after the kernel has run."""
    words: list[Any] = []  # a reference is the object itself until the loop below reaches it
    references: list[int] = []
    floats: list[int] = []
    starts: dict[int, int] = {}  # by the id of each record and list written

    def write(value: Any) -> int:
        items: Sequence[Any]
        fractions: Sequence[int]
        if type(value) is list:
            words.append(len(value))
            items, numbers = value, len(value) if isinstance(value[0], int | float) else 0
            fractions = range(numbers) if isinstance(value[0], float) else ()
        else:
            _, numbers, fractions, values = shape_of(value.__class__)
            items = values(value)
        start = starts[id(value)] = len(words)
        words.extend(items)
        if fractions:
            floats.extend([start + at for at in fractions])
        if numbers < len(items):
            references.extend(range(start + numbers, len(words)))
        return start

    write(root)
    words.append(0)  # the length of one empty list, which stands for all of them: they are a quarter of the objects
    empty = len(words)
    for at in references:  # `write` adds to this list, so the loop reaches the whole graph
        value = words[at]
        start = starts.get(id(value)) if value else empty
        words[at] = write(value) if start is None else start
    laid_out = np.fromiter(words, np.int64)
    laid_out.view(np.float64)[floats] = [words[at] for at in floats]
    return Image(laid_out, np.fromiter(references, np.int64), [starts[id(each)] for each in wanted])
