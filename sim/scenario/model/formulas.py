"""Conditions (`focus <= 1`) and amounts (`-armor`), parsed into postfix. Nothing is ever evaluated."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, ValidationInfo

from sim.errors import UnknownName, quote
from sim.scenario.model.pools import SKILLSET
from sim.scenario.model.values import FORCE_STATS, STATS, names_in, read_whole
from sim.scenario.model.vocabulary import FACTS, OF_THE_ROLL, ROLLS, SCENE, STATUSES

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

Term = tuple[str, int | str]
"""("number", 3), ("name", "target.focus"), or an operator such as ("add", 0)."""


class Parsed(NamedTuple):
    terms: tuple[Term, ...]
    is_test: bool

    @property
    def names(self) -> list[str]:
        return [str(value) for kind, value in self.terms if kind == "name"]


def is_dots(name: str) -> bool:
    """Whether a name in a formula is a stat or a Skillset."""
    own = name.removeprefix("target.")
    return not (name in SCENE or name in _ROLL_WORDS or own in FACTS or own in STATUSES)


def _is_test(name: str) -> bool:
    own = name.removeprefix("target.")
    word = SCENE.get(name) or FACTS.get(own)
    return word.is_test if word else not is_dots(name)


def _typed(node: ast.expr, *, test: bool) -> tuple[Term, ...]:
    parsed = _postfix(node)
    if parsed.is_test != test:
        text = ast.unparse(node)
        fault = (
            f"is a number, not a condition; compare it, as in {text} > 0" if test else "is true or false, not a number"
        )
        raise ValueError(f"{quote(text)} {fault}")
    return parsed.terms


def _chain(parts: list[tuple[Term, ...]], operator: str) -> tuple[Term, ...]:
    return (*parts[0], *(term for part in parts[1:] for term in (*part, (operator, 0))))


def _postfix(node: ast.expr) -> Parsed:
    match node:
        case ast.Constant(int(number)) if not isinstance(number, bool):
            if number > LARGEST_NUMBER:
                raise ValueError(f"numbers here go up to {LARGEST_NUMBER:,}")
            return Parsed((("number", number),), False)
        case ast.Name("true" | "always" | "false" | "never" as word):
            return Parsed((("number", int(word in ("true", "always"))),), True)
        case ast.Name() | ast.Attribute(ast.Name()):
            name = ast.unparse(node)
            return Parsed((("name", name),), _is_test(name))
        case ast.UnaryOp(ast.Not(), operand):
            return Parsed((*_typed(operand, test=True), ("number", 0), ("equal", 0)), True)
        case ast.UnaryOp(ast.UAdd(), operand):
            return Parsed(_typed(operand, test=False), False)
        case ast.UnaryOp(ast.USub(), operand):
            return Parsed((("number", 0), *_typed(operand, test=False), ("subtract", 0)), False)
        case ast.BoolOp(op, values):
            parts = [_typed(value, test=True) for value in values]
            return Parsed(_chain(parts, "and" if isinstance(op, ast.And) else "or"), True)
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            return Parsed(_chain([_typed(left, test=False), _typed(right, test=False)], _OPERATORS[type(op)]), False)
        case ast.Compare(left, [ast.Eq() | ast.NotEq() as op], [ast.Name("true" | "false") as truth]):
            return Parsed(_chain([_typed(left, test=True), _typed(truth, test=True)], _OPERATORS[type(op)]), True)
        case ast.Compare(left, ops, others) if all(type(op) in _OPERATORS for op in ops):
            sides = [_typed(side, test=False) for side in (left, *others)]
            pairs = [_chain(sides[at : at + 2], _OPERATORS[type(op)]) for at, op in enumerate(ops)]
            return Parsed(_chain(pairs, "and"), True)
        case ast.Call(ast.Name("min" | "max" as function), [_, _, *_] as arguments, []):
            return Parsed(_chain([_typed(argument, test=False) for argument in arguments], function), False)
    raise ValueError(
        f"{quote(ast.unparse(node))} cannot be used here; use names, whole numbers, + - * /, "
        "comparisons, and, or, not, min(a, b) and max(a, b)"
    )


@lru_cache(maxsize=4096)
def _tree(text: str) -> ast.expr:
    if len(text) > LONGEST_FORMULA:
        raise ValueError(f"longer than {LONGEST_FORMULA} characters, which is the limit")
    # Python's parser warns of what it half understands, such as `1and` or a backslash in quotes.
    if not re.search(r"[^\w .,()<>=!+*/-]|\b[0-9]+[^\W0-9]|[0-9]\.", text):
        try:
            return ast.parse(re.sub(r"\b0+(?=[0-9])", "", text), mode="eval").body
        except (SyntaxError, MemoryError):
            pass
    fix = "compare with ==" if re.search("(?<![<>=!])=(?![=<>])", text) else "write it like focus <= 1 and round > 2"
    raise ValueError(f"cannot read {quote(text)}; {fix}")


@lru_cache(maxsize=4096)
def parse_formula(text: str) -> Parsed:
    return _postfix(_tree(text))


def _names_in(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Name | ast.Attribute):
        with suppress(ValueError):  # it is refused later, with what can be used
            yield from _postfix(node).names
    else:
        for child in node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node):
            yield from _names_in(child)


def _check_name(name: str, skillsets: frozenset[str] | None, hidden: tuple[str, ...]) -> None:
    if name in hidden:
        where = "modifiers and in spending" if name.startswith("roll.") else "triggers and effects, after a roll"
        raise ValueError(f"{quote(name)} has no value here; it has one in {where}")
    own = name.removeprefix("target.")
    if not is_dots(name) or own in STATS or own in FORCE_STATS:
        return
    if not SKILLSET.fullmatch(own) or (skillsets is not None and own not in skillsets):
        mine = (*FACTS, *STATUSES, *STATS, *FORCE_STATS, *sorted(skillsets or ()))
        known = (*mine, *SCENE, *_ROLL_WORDS, *(f"target.{word}" for word in mine))
        raise UnknownName(name, "is not a name that conditions know", known)


def formula_text(written: object) -> str:
    """As the parser takes it, however it was typed."""
    text = " ".join(str(written).translate(_TYPOGRAPHY).lower().split())
    return {"yes": "true", "no": "false"}.get(text, text)


def _formula(*, test: bool, hidden: tuple[str, ...]) -> BeforeValidator:
    def read(value: object, info: ValidationInfo) -> str | int:
        if not isinstance(value, str | int):
            raise ValueError(f"must be {'a condition' if test else 'a number'}, not {quote(value)}")
        number = None if test else read_whole(value)
        text, names = formula_text(value if number is None else number), names_in(info)
        for name in _names_in(_tree(text)):  # first, so that no advice is given on how to use an unknown one
            _check_name(name, names.skillsets if names else None, hidden)
        _typed(_tree(text), test=test)
        return text if number is None else number

    return BeforeValidator(read, json_schema_input_type=str | bool if test else str | int)


StepCondition = Annotated[str, _formula(test=True, hidden=("margin", *OF_THE_ROLL, *_ROLL_WORDS))]
RollCondition = Annotated[str, _formula(test=True, hidden=OF_THE_ROLL)]
RerollCondition = Annotated[str, _formula(test=True, hidden=())]
EventCondition = Annotated[str, _formula(test=True, hidden=_ROLL_WORDS)]
RollAmount = Annotated[int | str, _formula(test=False, hidden=OF_THE_ROLL)]
EventAmount = Annotated[int | str, _formula(test=False, hidden=_ROLL_WORDS)]
