"""The base model and the kinds of value in a file, read as people type them."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    ValidationInfo,
    model_validator,
)
from pydantic_core import CoreSchema, core_schema

from sim.errors import UnknownName, quote
from sim.names import fold, printable, suggest

Item = TypeVar("Item")

LONGEST_NAME = 80
LONGEST_LIST = 100

FORCE_STATS = ("control", "sense", "resist")
STATS = (
    *("strength", "dexterity", "endurance"),
    *("charisma", "empathy", "composure"),
    *("intelligence", "wisdom", "willpower"),
)

_WHOLE = re.compile(r"([+-]?) ?([0-9]{1,18})(\.0*)?")
_SIGNED = re.compile(r"[+\-−–] ?[0-9]+(\.0*)?")
SWITCH_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Names(NamedTuple):
    """What names can refer to. Models check against it when it is their validation context."""

    skillsets: frozenset[str]  # with the counters, which can be named wherever a Skillset can
    weapons: tuple[str, ...]
    powers: tuple[str, ...]
    aspects: tuple[str, ...]
    combatants: tuple[str, ...]
    ids: tuple[str, ...] | None  # None in a file with no sides, where any may be meant
    sides: tuple[str, ...]
    elsewhere: tuple[str, ...] = ()  # of any kind, from outside this fight
    carried: tuple[tuple[str, ...], ...] = ()  # the weapons, powers and Aspects of the stat block in hand
    counted: tuple[str, ...] = ()  # the keys of its `counts_as`
    counters: tuple[str, ...] = ()
    tags: frozenset[str] = frozenset()


def names_in(info: ValidationInfo) -> Names | None:
    return info.context if isinstance(info.context, Names) else None


class UnknownKey(NamedTuple):
    """Stands in for an unknown key's value, so that the error can offer the right keys."""

    model: type[BaseModel]
    value: Any


@cache
def fields_of(model: type[BaseModel]) -> dict[str, str]:
    """Its attributes, by the keys that a file uses for them."""
    return {field.alias or name: name for name, field in model.model_fields.items()}


def keys_of(model: type[BaseModel]) -> tuple[str, ...]:
    return tuple(fields_of(model))


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, serialize_by_alias=True, defer_build=True)

    @classmethod
    def spelled_out(cls, value: Any) -> Any:
        """Turn a short form into the mapping that it stands for."""
        return {} if value is None else value

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, value: Any) -> Any:
        value = cls.spelled_out(value)
        if not isinstance(value, dict):
            return value
        known, folded = fields_of(cls), {}
        for key, item in value.items():
            if (name := fold(key)) in known:
                folded[name] = item
            else:
                folded[key] = UnknownKey(cls, item)
        return folded


def read_whole(value: object) -> int | None:
    match = _WHOLE.fullmatch(str(value).replace("−", "-").replace("–", "-").strip())
    return int(match[1] + match[2]) if match else None


def is_signed(value: Any) -> bool:
    return isinstance(value, str) and _SIGNED.fullmatch(value.strip()) is not None


def whole(low: int, high: int, *words: str) -> BeforeValidator:
    """A whole number within limits, or one of a few words such as `all`."""

    def read(value: object) -> int | str:
        if type(value) is int and low <= value <= high:
            return value
        word = "off" if value is False or fold(str(value)) in ("false", "no") else fold(str(value))
        number = read_whole(value)
        if number is None and word in words:
            return word
        if number is None or not low <= number <= high:
            wanted = " or ".join((f"a whole number from {low} to {high:,}", *words))
            raise ValueError(f"must be {wanted}, not {quote(value)}")
        return number

    number: Any = Annotated[int, Field(ge=low, le=high)]
    return BeforeValidator(read, json_schema_input_type=number | Literal[words] if words else number)


@lru_cache(maxsize=512)
def by_fold(options: tuple[str, ...]) -> dict[str, str]:
    """Of two that differ only in letter case or spacing, the first."""
    known: dict[str, str] = {}
    for option in options:
        known.setdefault(fold(option), str(option))
    return known


def one_of(value: object, options: Iterable[str], what: str) -> str:
    """The option that `value` names, in the option's own spelling."""
    options = tuple(options)
    if (option := by_fold(options).get(fold(str(value)))) is None:
        raise UnknownName(value, f"is not {what}", options)
    return option


class Choice:
    """Marks a Literal as one to be read in any letter case."""

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        options = get_args(source)

        def read(value: object) -> str:
            if (option := fold(str(value))) not in options or value is None:
                raise ValueError(f"{quote(value)} is not a choice here{suggest(value or '', options)}")
            return option

        return core_schema.no_info_before_validator_function(read, handler(source))


def _read_switch(value: object) -> bool:
    if fold(str(value)) not in SWITCH_WORDS:
        raise ValueError(f"must be true or false, not {quote(value)}")
    return SWITCH_WORDS[fold(str(value))]


def _read_prose(value: object) -> str:
    if isinstance(value, dict | list):
        raise ValueError(f"must be text, not {quote(value)}; put quotes around it")
    return printable("" if value is None else str(value))


def read_name(value: object) -> str:
    name = _read_prose(value)
    if not 0 < len(name) <= LONGEST_NAME:
        raise ValueError(f"must be a name of 1 to {LONGEST_NAME} characters, not {quote(value)}")
    return name


def listed(value: object) -> list[Any]:
    """One item stands for a list of one."""
    values = list(value) if isinstance(value, list | tuple) else [] if value is None else [value]
    if len(values) > LONGEST_LIST:
        raise ValueError(f"has {len(values):,} items; the limit is {LONGEST_LIST}")
    return values


def refers_to(what: str, options: Callable[[Names], Iterable[str] | None]) -> BeforeValidator:
    """A name that must be one of `options`. None for the options lets any name through."""

    def read(value: object, info: ValidationInfo) -> str:
        if isinstance(value, dict | list):
            raise ValueError(f"must be {what}, not {quote(value)}")
        name, names = read_name(value), names_in(info)
        known = options(names) if names else None
        return name if known is None else one_of(name, known, what)

    return BeforeValidator(read)


def fighters(names: Names, *more: str) -> tuple[str, ...] | None:
    return None if names.ids is None else (*more, *names.ids, *names.combatants, *names.elsewhere)


Switch = Annotated[bool, BeforeValidator(_read_switch)]
Prose = Annotated[str, BeforeValidator(_read_prose)]
Name = Annotated[str, BeforeValidator(read_name)]
FighterName = Annotated[str, refers_to("a stat block or an entry's id", fighters)]
Many = Annotated[list[Item], BeforeValidator(listed)]
OrEmpty = BeforeValidator(lambda value: {} if value is None else value)
Dots = Annotated[int, whole(0, 5)]
Difficulty = Annotated[int, whole(2, 10)]
Zones = Annotated[int, whole(0, 20)]
Rounds = Annotated[int, whole(1, 10_000)]
