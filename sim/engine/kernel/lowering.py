"""Teaching numba the rules' records and lists, and the operations of `rules/base.py`.

Records and lists are bare pointers into the layout of `memory.py`, so nothing is copied or counted.
"""

# mypy: allow-untyped-decorators, allow-subclassing-any

import operator
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing import signature
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import (
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
)

from sim.engine.kernel.memory import is_number, shape_of
from sim.rules import base

WORD = ir.IntType(64)
WIDE = ir.IntType(128)
POINTER = WORD.as_pointer()


class Record(types.Type):
    def __init__(self, record: type) -> None:
        self.record = record
        super().__init__(record.__name__)


class List(types.IterableType):
    def __init__(self, item: Any) -> None:
        self.item = item
        super().__init__(f"list[{item}]")

    @property
    def iterator_type(self) -> Any:
        return ListIterator(self.item)


class ListIterator(types.SimpleIteratorType):
    def __init__(self, item: Any) -> None:
        super().__init__(f"iterator[{item}]", item)


@register_model(Record)
@register_model(List)
class _Pointer(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, POINTER)


@register_model(ListIterator)
class _ListIteratorModel(models.StructModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        members = [("items", List(kind.yield_type)), ("size", types.int64), ("at", types.EphemeralPointer(types.int64))]
        super().__init__(manager, kind, members)


@cache
def type_of(hint: Any) -> Any:
    """The numba type for an annotation. An enum is an int64."""
    if get_origin(hint) is list:
        return List(type_of(get_args(hint)[0]))
    if is_dataclass(hint) and isinstance(hint, type):
        return Record(hint)
    if hasattr(hint, "_fields"):
        return types.BaseTuple.from_types([type_of(each) for each in get_type_hints(hint).values()], hint)
    if is_number(hint):
        return {bool: types.boolean, float: types.float64}.get(hint, types.int64)
    return {type(None): types.none}[hint]


def _tagged(builder: Any, access: Any, name: str) -> Any:
    """Tell LLVM that only accesses of the same name can touch the same word."""
    module, zero = builder.module, WORD(0)
    kind = module.add_metadata([name, module.add_metadata(["holotable"]), zero])
    access.set_metadata("tbaa", module.add_metadata([kind, kind, zero]))
    return access


def _load(builder: Any, pointer: Any, at: Any, kind: Any, name: str) -> Any:
    address = builder.gep(pointer, [at], inbounds=True)
    if isinstance(kind, Record | List):
        return _tagged(builder, builder.load(builder.bitcast(address, POINTER.as_pointer())), name)
    word = _tagged(builder, builder.load(address), name)
    if kind == types.float64:
        return builder.bitcast(word, ir.DoubleType())
    return builder.icmp_unsigned("!=", word, WORD(0)) if kind == types.boolean else word


def _store(builder: Any, pointer: Any, at: Any, value: Any, kind: Any, name: str) -> None:
    value = builder.zext(value, WORD) if kind == types.boolean else value
    address = builder.bitcast(builder.gep(pointer, [at], inbounds=True), value.type.as_pointer())
    _tagged(builder, builder.store(value, address), name)


def _field(record: Record, name: str) -> tuple[Any, Any, str]:
    """Its offset in words, its numba type, and its name for `_tagged`."""
    fields = shape_of(record.record).fields
    return WORD(list(fields).index(name)), type_of(fields[name]), f"{record}.{name}"


@infer_getattr
class _Fields(AttributeTemplate):
    key = Record

    def generic_resolve(self, record: Record, name: str) -> Any:
        return _field(record, name)[1] if name in shape_of(record.record).fields else None


@lower_getattr_generic(Record)
def _get_field(context: Any, builder: Any, record: Record, pointer: Any, name: str) -> Any:
    return _load(builder, pointer, *_field(record, name))


@lower_setattr_generic(Record)
def _set_field(context: Any, builder: Any, sig: Any, args: Any, name: str) -> None:
    at, kind, label = _field(sig.args[0], name)
    _store(builder, args[0], at, context.cast(builder, args[1], sig.args[1], kind), kind, label)


def teach(function: Any, typer: Callable[..., Any], *kinds: Any) -> Callable[[Callable[..., Any]], Any]:
    """Let compiled code call a function. `typer` gives its signature, and the decorated function emits its code."""

    @infer_global(function)
    class Template(AbstractTemplate):
        def generic(self, args: Any, keywords: Any) -> Any:
            return typer(*args)

    return lower_builtin(function, *kinds)  # type: ignore[no-any-return]


def _on_lists(sign: Callable[[List], Any]) -> Callable[..., Any]:
    return lambda items, *_: sign(items) if isinstance(items, List) else None


def _length(builder: Any, items: Any) -> Any:
    return _load(builder, items, WORD(-1), types.int64, "length")


def _checked(context: Any, builder: Any, items: Any, at: Any) -> Any:
    if context.enable_boundscheck:  # NUMBA_BOUNDSCHECK=1
        cgutils.do_boundscheck(context, builder, at, _length(builder, items))
    return at


@teach(len, _on_lists(lambda items: signature(types.int64, items)), List)
def _len(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return _length(builder, args[0])


@teach(operator.getitem, _on_lists(lambda items: signature(items.item, items, types.int64)), List, types.int64)
def _get_item(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return _load(builder, args[0], _checked(context, builder, *args), sig.return_type, str(sig.args[0]))


@teach(
    operator.setitem,
    _on_lists(lambda items: signature(types.none, items, types.int64, items.item)),
    List,
    types.int64,
    types.Any,
)
def _set_item(context: Any, builder: Any, sig: Any, args: Any) -> None:
    _store(builder, args[0], _checked(context, builder, *args[:2]), args[2], sig.args[2], str(sig.args[0]))


@lower_builtin("getiter", List)
def _iterate(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    iterator = context.make_helper(builder, sig.return_type)
    iterator.items, iterator.size, iterator.at = (
        args[0],
        _length(builder, args[0]),
        cgutils.alloca_once_value(builder, WORD(0)),
    )
    return iterator._getvalue()


@lower_builtin("iternext", ListIterator)
@iternext_impl(RefType.UNTRACKED)
def _next_item(context: Any, builder: Any, sig: Any, args: Any, result: Any) -> None:
    iterator, item = context.make_helper(builder, sig.args[0], args[0]), sig.args[0].yield_type
    at = builder.load(iterator.at)
    more = builder.icmp_signed("<", at, iterator.size)
    result.set_valid(more)
    with builder.if_then(more):
        result.yield_(_load(builder, iterator.items, at, item, str(List(item))))
        builder.store(builder.add(at, WORD(1)), iterator.at)


@lower_builtin(operator.is_, Record, Record)
def _is(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return builder.icmp_unsigned("==", *args)


def _on_words(*args: Any) -> Any:
    return signature(types.int64, *[types.int64] * len(args))


def _halves(builder: Any, a: Any, b: Any) -> tuple[Any, Any]:
    product = builder.mul(builder.zext(a, WIDE), builder.zext(b, WIDE))
    return builder.trunc(builder.lshr(product, WIDE(64)), WORD), builder.trunc(product, WORD)


@teach(base.stride, _on_words, types.int64, types.int64, types.int64)
def _stride(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return builder.add(args[0], builder.mul(args[1], args[2]))


@teach(base.mixed_halves, _on_words, types.int64, types.int64)
def _mixed_halves(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return builder.xor(*_halves(builder, *args))


@teach(base.scale, _on_words, types.int64, types.int64)
def _scale(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return _halves(builder, *args)[0]


@teach(base.count_bits, _on_words, types.int64)
def _count_bits(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return builder.ctpop(args[0])


@teach(base.note, lambda *args: signature(types.none, *args), types.VarArg(types.Any))
def _note(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return context.get_dummy_value()


def pointer_to(hint: Any) -> Any:
    """A compiled function that takes an address for a record or list of this type."""

    @intrinsic
    def cast(typing: Any, address: Any) -> Any:
        return type_of(hint)(types.int64), lambda context, builder, sig, args: builder.inttoptr(args[0], POINTER)

    return cast
