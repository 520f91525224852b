"""Laying the rules' records out in one array of 64-bit words, for the kernel.

A record is its numbers, then its references. A list is its length, then its items, and a reference
to it points at the first item. Sharing and cycles are kept, so the kernel sees what Python sees. The one exception
is that each `_Piece` has its own copy of the specs inside it, so rules tell specs apart by their numbers.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, is_dataclass
from functools import cache, lru_cache
from itertools import compress
from operator import attrgetter
from struct import Struct
from typing import Any, NamedTuple, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from sim.memo import by_identity
from sim.rules.records import specs, state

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

    def read(self, memory: Words, record: type, start: int) -> Any:
        """Copy back into Python a record that holds only lists of numbers, and other such records."""
        fields = shape_of(record).fields.values()
        return record(
            *[
                self.read(memory, field, at) if type(field) is type else memory[at : at + memory.item(at - 1)].tolist()
                for field, at in zip(fields, self.words[start : start + len(fields)].tolist(), strict=True)
            ]
        )


class _Piece(NamedTuple):
    """A spec that is laid out once for all the fights that share it. References count from its own first word."""

    words: bytes
    references: Words
    shared: list[object]  # what it refers to in other pieces
    shared_at: list[int]  # and in which words


_PIECES = (specs.Block, specs.Lasting, specs.Rules)


@cache
def _writer(record: type) -> tuple[Callable[..., bytes], Callable[[Any], tuple[Any, ...]], int, int]:
    """How to write its numbers, with room for its references after them; how to get both; and where each kind ends."""
    fields, numbers, fractions, values = shape_of(record)
    codes = "".join("d" if at in fractions else "q" for at in range(numbers))
    return Struct(f"{codes}{8 * (len(fields) - numbers)}x").pack, values, numbers, len(fields)


@lru_cache(maxsize=1024)
def _list_writer(size: int, item: type) -> tuple[Callable[..., bytes], bool]:
    """Likewise, and whether the items are numbers."""
    items = f"{size}{'d' if issubclass(item, float) else 'q'}" if is_number(item) else f"{8 * size}x"
    return Struct(f"q{items}").pack, is_number(item)


class _Graph:
    """The words of a record and of all that it leads to, short of any pieces."""

    def __init__(self, root: object) -> None:
        chunks: list[bytes] = []
        starts: dict[int, int] = {}  # by the id of each record and list
        targets: list[Any] = [root]  # what is referred to
        references = [0]  # and in which word; nothing refers to the root yet
        shared: dict[int, Any] = {}
        size = empty = 0
        for value in targets:  # the loop adds to this list, and so reaches the whole graph
            if (key := id(value)) in starts:
                continue
            kind: type = type(value)
            if kind is not list:
                if (kind in _PIECES or (kind is specs.Move and not value.name)) and value is not root:
                    starts[key], shared[key] = 0, value  # rules compare `no_move` by identity, so there is just one
                    continue
                write, values, numbers, length = _writer(kind)
                items, starts[key] = values(value), size
                chunks.append(write(*items[:numbers]))
                if numbers < length:
                    targets += items[numbers:]
                    references += range(size + numbers, size + length)
                size += length
            elif length := len(value):
                item: type = type(value[0])
                write, are_numbers = _list_writer(length, item)
                start = starts[key] = size + 1
                size = start + length
                if are_numbers:
                    chunks.append(write(length, *value))
                else:
                    chunks.append(write(length))
                    targets += value
                    references += range(start, size)
            else:
                if not empty:  # one stands for all of them
                    chunks.append(bytes(8))
                    size = empty = size + 1
                starts[key] = empty
        self.chunks, self.size, self.starts, self.shared = chunks, size, starts, shared
        self.targets, self.references = targets[1:], references[1:]

    def linked(self) -> tuple[Words, Words]:
        """The words, and which of them are references."""
        words = np.frombuffer(bytearray().join(self.chunks), np.int64)
        references = np.array(self.references, np.int64)
        words[references] = list(map(self.starts.__getitem__, map(id, self.targets)))
        return words, references


@by_identity(1024)
def _piece(spec: object) -> _Piece:
    graph = _Graph(spec)
    words, references = graph.linked()
    is_shared = [id(each) in graph.shared for each in graph.targets]
    shared, shared_at = list(compress(graph.targets, is_shared)), list(compress(graph.references, is_shared))
    return _Piece(words.tobytes(), references[~np.array(is_shared, bool)], shared, shared_at)


def lay_out(root: object, wanted: Sequence[object]) -> Image:
    """`wanted` are the records to read back after the kernel has run."""
    graph = _Graph(root)
    waiting, placed = list(graph.shared.values()), dict[int, int]()
    inner = []  # each piece's references to itself
    for spec in waiting:
        if id(spec) not in placed:
            piece, start = _piece(spec), graph.size
            placed[id(spec)], graph.size = start, start + len(piece.words) // 8
            graph.chunks.append(piece.words)
            graph.targets += piece.shared
            graph.references += [start + at for at in piece.shared_at]
            waiting += piece.shared
            inner.append(piece.references)
    graph.starts |= placed
    words, references = graph.linked()
    shifts = np.repeat(list(placed.values()), list(map(len, inner)))
    within = np.concatenate(inner) + shifts
    words[within] += shifts
    return Image(words, np.concatenate([references, within]), [graph.starts[id(each)] for each in wanted])
