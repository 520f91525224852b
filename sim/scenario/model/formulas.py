"""Conditions (`focus <= 1`) and amounts (`-armor`), parsed into a small tree. Python never runs their text."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from typing import Annotated

from pydantic import BeforeValidator, ValidationInfo

from sim.errors import UnknownName, quote
from sim.scenario.model.pools import SKILLSET
from sim.scenario.model.values import FORCE_STATS, STATS, Names, names_in, read_whole
from sim.scenario.model.vocabulary import FACTS, OF_THE_ROLL, ROLLS, SCENE, STATUSES, TAG

LONGEST_FORMULA = 300
LARGEST_NUMBER = 10_000

_OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "add",
    ast.Sub: "subtract",
    ast.Mult: "multiply",
    ast.Div: "divide",
    ast.FloorDiv: "divide",
    ast.Eq: "equal",
    ast.NotEq: "unequal",
    ast.Lt: "less",
    ast.LtE: "at_most",
    ast.Gt: "more",
    ast.GtE: "at_least",
}
_TYPOGRAPHY = str.maketrans({"≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "–": "-", "×": "*"})
_ROLL_WORDS = ("roll.dice", "roll.difficulty", *(f"roll.{roll}" for roll in ROLLS))


@dataclass(frozen=True)
class Formula:
    """A number, a name, or an operator with two operands. `not x` is held as `x == 0`, and `-x` as `0 - x`."""

    kind: str  # "number", "name", "and", "or", "min", "max", or one of _OPERATORS
    is_test: bool  # it is true or false, not a number
    value: int | str = 0  # the number or the name
    operands: tuple["Formula", ...] = ()

    @cached_property
    def names(self) -> tuple[str, ...]:
        """From left to right, with repeats."""
        return (self.value,) if isinstance(self.value, str) else sum([each.names for each in self.operands], ())


_ZERO = Formula("number", False, 0)


def is_tag(name: str) -> bool:
    return name.removeprefix("target.").startswith(TAG)


def is_dots(name: str) -> bool:
    """Whether a name in a formula is a stat, a Skillset or a counter."""
    own = name.removeprefix("target.")
    return not (name in SCENE or name in _ROLL_WORDS or own in FACTS or own in STATUSES or is_tag(name))


def _is_test(name: str) -> bool:
    own = name.removeprefix("target.")
    word = SCENE.get(name) or FACTS.get(own)
    return word.is_test if word else not is_dots(name)


def _mistyped(node: ast.expr, *, test: bool) -> ValueError:
    text = ast.unparse(node)
    fault = f"is a number, not a condition; compare it, as in {text} > 0" if test else "is true or false, not a number"
    return ValueError(f"{quote(text)} {fault}")


def _typed(node: ast.expr, *, test: bool) -> Formula:
    if (formula := _convert(node)).is_test != test:
        raise _mistyped(node, test=test)
    return formula


def _joined(operator: str, *parts: Formula, test: bool) -> Formula:
    return reduce(lambda left, right: Formula(operator, test, 0, (left, right)), parts)


def _convert(node: ast.expr) -> Formula:
    match node:
        case ast.Constant(int(number)) if not isinstance(number, bool):
            if number > LARGEST_NUMBER:
                raise ValueError(f"numbers here go up to {LARGEST_NUMBER:,}")
            return Formula("number", False, number)
        case ast.Name("true" | "always" | "false" | "never" as word):
            return Formula("number", True, int(word in ("true", "always")))
        case ast.Name() | ast.Attribute(ast.Name() | ast.Attribute(ast.Name("target"), "tag")):
            name = ast.unparse(node)
            return Formula("name", _is_test(name), name)
        case ast.UnaryOp(ast.Not(), operand):
            return _joined("equal", _typed(operand, test=True), _ZERO, test=True)
        case ast.UnaryOp(ast.UAdd(), operand):
            return _typed(operand, test=False)
        case ast.UnaryOp(ast.USub(), operand):
            return _joined("subtract", _ZERO, _typed(operand, test=False), test=False)
        case ast.BoolOp(op, values):
            parts = [_typed(value, test=True) for value in values]
            return _joined("and" if isinstance(op, ast.And) else "or", *parts, test=True)
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            return _joined(_OPERATORS[type(op)], _typed(left, test=False), _typed(right, test=False), test=False)
        case ast.Compare(left, [ast.Eq() | ast.NotEq() as op], [ast.Name("true" | "false") as truth]):
            return _joined(_OPERATORS[type(op)], _typed(left, test=True), _convert(truth), test=True)
        case ast.Compare(left, ops, others) if all(type(op) in _OPERATORS for op in ops):
            sides = [_typed(side, test=False) for side in (left, *others)]
            pairs = [_joined(_OPERATORS[type(op)], *sides[at : at + 2], test=True) for at, op in enumerate(ops)]
            return _joined("and", *pairs, test=True)
        case ast.Call(ast.Name("min" | "max" as function), [_, _, *_] as arguments, []):
            return _joined(function, *(_typed(argument, test=False) for argument in arguments), test=False)
    raise ValueError(
        f"{quote(ast.unparse(node))} cannot be used here; use names, whole numbers, + - * /, "
        "comparisons, and, or, not, min(a, b) and max(a, b)"
    )


@lru_cache(maxsize=4096)
def _syntax(text: str) -> ast.expr:
    """Python's own reading of the text, which only this file sees."""
    if len(text) > LONGEST_FORMULA:
        raise ValueError(f"longer than {LONGEST_FORMULA} characters, which is the limit")
    # Text such as `1and` or a backslash is kept from Python's parser, which would print a warning about it.
    if not re.search(r"[^\w .,()<>=!+*/-]|\b[0-9]+[^\W0-9]|[0-9]\.", text):
        try:
            return ast.parse(re.sub(r"\b0+(?=[0-9])", "", text), mode="eval").body
        except (SyntaxError, MemoryError):
            pass
    fix = "compare with ==" if re.search("(?<![<>=!])=(?![=<>])", text) else "write it like focus <= 1 and round > 2"
    raise ValueError(f"cannot read {quote(text)}; {fix}")


@lru_cache(maxsize=4096)
def parse_formula(text: str) -> Formula:
    return _convert(_syntax(text))


def clauses_of(text: str) -> tuple[str, list[str]]:
    """A condition's outermost `and` or `or`, and the texts that it joins."""
    node = _syntax(text)
    if not isinstance(node, ast.BoolOp):
        return "and", [ast.unparse(node)]
    return "and" if isinstance(node.op, ast.And) else "or", list(map(ast.unparse, node.values))


def _names_in(node: ast.AST) -> Iterator[str]:
    """The names in text that may turn out to be no formula."""
    if isinstance(node, ast.Name | ast.Attribute):
        with suppress(ValueError):  # such as `a.b.c`, which `parse_formula` refuses with a better message
            yield from _convert(node).names
    else:
        for child in node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node):
            yield from _names_in(child)


def _check_name(name: str, names: Names | None, hidden: tuple[str, ...]) -> None:
    skillsets = names.skillsets if names else None
    if name in hidden:
        where = "modifiers and in spending" if name.startswith("roll.") else "triggers and effects, after a roll"
        raise ValueError(f"{quote(name)} has no value here; it has one in {where}")
    own = name.removeprefix("target.")
    if not is_dots(name) or own in STATS or own in FORCE_STATS:
        return
    if not SKILLSET.fullmatch(own) or (skillsets is not None and own not in skillsets):
        if names and (tag := own.removeprefix("tags.")) in names.tags:
            raise ValueError(f"{quote(tag)} is a tag; write {name.removesuffix(own)}{TAG}{tag}")
        mine = (*FACTS, *STATUSES, *STATS, *FORCE_STATS, *sorted(skillsets or ()))
        known = (*mine, *SCENE, *_ROLL_WORDS, *(f"target.{word}" for word in mine))
        raise UnknownName(name, "is not a name that conditions know", known)


def formula_text(written: object) -> str:
    """As the parser takes it, however it was typed."""
    text = " ".join(str(written).translate(_TYPOGRAPHY).lower().split())
    return {"yes": "true", "no": "false"}.get(text, text)


def _formula(*, test: bool, hidden: tuple[str, ...]) -> BeforeValidator:
    """Checks a condition (`test`) or an amount. `hidden` are the names that have no value where it is used."""

    def read(value: object, info: ValidationInfo) -> str | int:
        if not isinstance(value, str | int):
            raise ValueError(f"must be {'a condition' if test else 'a number'}, not {quote(value)}")
        number = None if test else read_whole(value)
        text, names = formula_text(value if number is None else number), names_in(info)
        for name in _names_in(_syntax(text)):  # first, or a misspelt name would be told "compare it, as in ..."
            _check_name(name, names, hidden)
        if parse_formula(text).is_test != test:
            raise _mistyped(_syntax(text), test=test)
        return text if number is None else number

    return BeforeValidator(read, json_schema_input_type=str | bool if test else str | int)


StepCondition = Annotated[str, _formula(test=True, hidden=("margin", *OF_THE_ROLL, *_ROLL_WORDS))]
RollCondition = Annotated[str, _formula(test=True, hidden=OF_THE_ROLL)]
RerollCondition = Annotated[str, _formula(test=True, hidden=())]
EventCondition = Annotated[str, _formula(test=True, hidden=_ROLL_WORDS)]
RollAmount = Annotated[int | str, _formula(test=False, hidden=OF_THE_ROLL)]
EventAmount = Annotated[int | str, _formula(test=False, hidden=_ROLL_WORDS)]
