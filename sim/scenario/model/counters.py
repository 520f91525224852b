"""Counters: numbers that house rules name, and that every combatant has its own of."""

import keyword
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from sim.errors import quote
from sim.names import fold
from sim.scenario.model.effects import AMOUNTS
from sim.scenario.model.formulas import is_dots
from sim.scenario.model.values import FORCE_STATS, LONGEST_LIST, STATS, Choice, Model, read_name, refers_to, whole
from sim.scenario.syntax.tree import as_list

MOST_COUNTED = 1000
_TAKEN = (*AMOUNTS, *STATS, *FORCE_STATS, "target", "tag", "true", "false", "always", "never", "yes", "no")


class Counter(Model):
    """It starts at 0, and never goes below."""

    resets: Annotated[Literal["round", "fight", "rest", "session", "never"], Choice] = Field(
        "fight", description="When it goes back to 0. An adventure carries it from fight to fight until then."
    )
    most: Annotated[int, whole(1, MOST_COUNTED)] = Field(MOST_COUNTED, description="It stops at this.")

    @classmethod
    def spelled_out(cls, value: Any) -> Any:
        return {"resets": value} if isinstance(value, str) else super().spelled_out(value)


def _read_counter_name(value: object) -> str:
    name = fold(read_name(value))
    if not name.isidentifier():
        raise ValueError(f"{quote(value)} cannot name a counter; use letters, digits and spaces, and a letter first")
    if name in _TAKEN or keyword.iskeyword(name) or not is_dots(name):
        raise ValueError(f"{quote(value)} already means something in conditions; give the counter another name")
    return name


def by_name(value: Any) -> Any:
    """Bare names stand for counters with the defaults."""
    names = as_list(value)
    return {name: {} for name in names} if all(isinstance(name, str) for name in names) else value


Counters = Annotated[
    dict[Annotated[str, BeforeValidator(_read_counter_name)], Counter],
    Field(max_length=LONGEST_LIST),
    BeforeValidator(by_name, json_schema_input_type=dict[str, Counter] | list[str] | str),
]
CounterName = Annotated[str, refers_to("one of the rules' `counters`", lambda names: names.counters)]
