"""Laying the rules' records out in one array of 64-bit words, for the kernel.

A record is its numbers, then its references. A list is its length, then its items, and a reference
to it points at the first item. Sharing and cycles are kept, so the kernel sees what Python sees. The one exception
is that each `_Piece` has its own copy of the specs and forecasts inside it, so rules tell those apart by their numbers.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, is_dataclass
from functools import cache, lru_cache, partial
from itertools import compress, repeat
from operator import attrgetter
from struct import Struct
from typing import Any, NamedTuple, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from sim.memo import Fixed, by_identity
from sim.rules.records import specs, state

Words = NDArray[np.int64]

_ROOT = 1  # the word where a graph starts. The one before it is 0, so every empty list is here too


class Shape(NamedTuple):
    fields: dict[str, Any]  # with their types, in memory order
    numbers: int  # how many of them are numbers
    fractions: list[int]  # the places of the floats among those


def is_number(hint: Any) -> bool:
    """An int, a bool, an IntEnum or a float."""
    return isinstance(hint, type) and issubclass(hint, int | float)


@cache
def shape_of(record: type) -> Shape:
    hints = get_type_hints(record, localns=vars(state))  # some records refer back to these
    numbers = {name: hint for name, hint in hints.items() if is_number(hint)}
    references = {name: hint for name, hint in hints.items() if is_dataclass(hint) or get_origin(hint) is list}
    fractions = [at for at, hint in enumerate(numbers.values()) if hint is float]
    return Shape(numbers | references, len(numbers), fractions)


@dataclass(frozen=True)
class Image:
    """A graph of records. References are word numbers until `place` is called."""

    words: Words
    references: Words  # which of the words are references
    wanted: list[int]  # where the records that are to be read back start

    def place(self) -> tuple[Words, int]:
        """A fresh copy whose references are real addresses, and the address of its root."""
        memory = self.words.copy()
        address = memory.ctypes.data
        memory[self.references] = memory[self.references] * 8 + address
        return memory, address + 8 * _ROOT

    def read(self, memory: Words, record: type) -> list[Any]:
        """Copy the wanted records back into Python. They hold only lists of numbers, and other such records."""
        before, after = self.words.data, memory.data

        def copy(kind: type, start: int) -> Any:
            fields = enumerate(shape_of(kind).fields.values(), start)
            return kind(*[copy(hint, before[at]) if type(hint) is type else items(before[at]) for at, hint in fields])

        def items(start: int) -> list[int]:
            return after[start : start + after[start - 1]].tolist()

        return [copy(record, start) for start in self.wanted]


# What a word is. INNER is a reference within a piece, counted from that word itself, so that the piece can go anywhere.
_NUMBER, _REFERENCE, _INNER = b"\0", b"\1", b"\2"
_PIECES = {specs.Block, specs.Lasting, specs.Rules, Fixed}  # each is laid out once for all the fights that share it
_ELSEWHERE = -1
_LONG = 40  # items
_word = Struct("q").pack

_Getter = Callable[[Any], tuple[Any, ...]]


class _Piece(NamedTuple):
    start: int
    words: bytes
    kinds: bytes  # of each word
    targets: list[object]  # of its references to other pieces


def _getter(names: list[str]) -> _Getter:
    if len(names) == 1:
        return lambda record: (getattr(record, names[0]),)
    return attrgetter(*names) if names else lambda record: ()


@cache
def _record_writer(record: type) -> tuple[Callable[..., bytes], bytes, _Getter, _Getter]:
    """How to write its numbers with room for its references, the kinds of those words, and how to get each kind."""
    fields, numbers, fractions = shape_of(record)
    names, references = list(fields), len(fields) - numbers
    codes = "".join("d" if at in fractions else "q" for at in range(numbers))
    kinds = _NUMBER * numbers + _REFERENCE * references
    return Struct(f"{codes}{8 * references}x").pack, kinds, _getter(names[:numbers]), _getter(names[numbers:])


@lru_cache(maxsize=1024)
def _list_writer(size: int, item: type) -> tuple[Callable[..., bytes], bytes, bool]:
    """Likewise for a list, and whether its items are numbers. The writer takes them only if they are."""
    if not is_number(item):
        return partial(Struct(f"q{8 * size}x").pack, size), _NUMBER + _REFERENCE * size, False
    write = partial(Struct(f"q{size}{'d' if issubclass(item, float) else 'q'}").pack, size)

    def write_long(*items: int) -> bytes:
        """Most are room in a ledger or a queue, with one number throughout."""
        return _word(size) + _word(items[0]) * size if items.count(items[0]) == size else write(*items)

    return write_long if size >= _LONG and issubclass(item, int) else write, _NUMBER * (1 + size), True


class _Graph:
    """The words of a record and of all that it leads to. If it is a piece, the other pieces are left `_ELSEWHERE`."""

    def __init__(self, root: object) -> None:
        words, kinds = bytearray(8 * _ROOT), bytearray(_NUMBER * _ROOT)
        starts: dict[int, int] = {}  # by the id of each record and list
        targets: list[Any] = [root]  # and then those of the references, in order
        for value in targets:  # the loop adds to this list, and so reaches the whole graph
            if not value or (key := id(value)) in starts:
                continue
            kind: type = type(value)
            if kind is list or (kind is Fixed and value is root):
                item: type = type(value[0])
                write, own_kinds, are_numbers = _list_writer(len(value), item)
                starts[key] = len(kinds) + 1
                if are_numbers:
                    words += write(*value)
                else:
                    words += write()
                    targets += value
            elif (kind in _PIECES or (kind is specs.Move and not value.name)) and value is not root:
                if type(root) in _PIECES:  # the nameless move is `no_move`, which rules know by its identity
                    starts[key] = _ELSEWHERE
                    continue
                start, own_words, own_kinds, own_targets = _piece(value)
                starts[key] = len(kinds) + start
                words += own_words
                targets += own_targets
            else:
                write, own_kinds, numbers, references = _record_writer(kind)
                starts[key] = len(kinds)
                words += write(*numbers(value))
                targets += references(value)
            kinds += own_kinds
        self.starts, self.targets = starts, targets[1:]
        self.words, self.kinds = np.frombuffer(words, np.int64), np.frombuffer(kinds, np.uint8)
        self.references = self.where(_REFERENCE)
        places = map(starts.get, map(id, self.targets), repeat(_ROOT))  # only empty lists have no start of their own
        self.words[self.references] = np.fromiter(places, np.int64, len(self.targets))

    def where(self, kind: bytes) -> Words:
        return np.flatnonzero(self.kinds == kind[0])


@by_identity(1024)
def _piece(spec: object) -> _Piece:
    graph = _Graph(spec)
    is_elsewhere = graph.words[graph.references] == _ELSEWHERE
    inner = graph.references[~is_elsewhere]
    graph.words[inner] -= inner
    graph.kinds[inner] = _INNER[0]
    targets = list(compress(graph.targets, is_elsewhere.tolist()))
    return _Piece(graph.starts[id(spec)], graph.words.tobytes(), graph.kinds.tobytes(), targets)


def lay_out(root: object, wanted: Sequence[object]) -> Image:
    """`wanted` are the records to read back after the kernel has run."""
    graph = _Graph(root)
    inner = graph.where(_INNER)
    graph.words[inner] += inner
    return Image(graph.words, np.concatenate([graph.references, inner]), [graph.starts[id(each)] for each in wanted])
