"""A model as the values that its row shows, and one change to those values as the keys to write."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

from pydantic import BaseModel, Field

from sim.errors import BadInput
from sim.scenario.model.stat_block import CARRIED, MANEUVERS
from sim.scenario.model.values import Model, fields_of
from sim.web.sentences.conditions import as_condition, as_tests
from sim.web.sentences.forms import FORMS, Part

STALE = "that has changed since you saw it; look again"

_IDLE = re.compile(r"this (modifier changes nothing|has no effect|does nothing); give it .*")
_PATH = re.compile(r"^(combatants|weapons|powers|aspects|rules|roster)\b[^:]*: ")


@contextmanager
def in_plain_words() -> Iterator[None]:
    """A refusal is about the control that was just used, so it needs no path."""
    try:
        yield
    except BadInput as error:
        messages = (_PATH.sub("", each.message) for each in error.problems)
        raise BadInput(
            *(_IDLE.sub("it would then do nothing; add another part first", each) for each in messages)
        ) from None
    except ValueError as error:  # from reading a name or a test
        raise BadInput(str(error)) from None


class Change(BaseModel):
    """To whatever is at `path`. Adding appends to a list, or gives a row a part that it lacks."""

    how: Literal["set", "add", "remove", "move"] = "set"
    path: list[int | str] = Field(max_length=12)
    value: str | int | bool | None = None
    among: int | None = Field(None, description="How many items the last list on the path had when it was seen.")
    also: bool = Field(False, description="What names the thing removed goes too.")

    def beyond(self, steps: int) -> "Change":
        return self.model_copy(update={"path": self.path[steps:]})

    def place_in(self, items: list[Any], at: int | str) -> int:
        """A click on a list that has since grown or shrunk might hit a neighbour."""
        if not (isinstance(at, int) and 0 <= at < len(items)):
            raise BadInput(STALE)
        is_last = not any(isinstance(step, int) for step in self.path[1:])
        if is_last and self.among not in (None, len(items)):
            raise BadInput(STALE)
        return at

    def rearrange(self, items: list[Any], at: int) -> None:
        """Remove an item, or move it by `value` places."""
        item = items.pop(at)
        if self.how == "move":
            items.insert(max(0, at + (1 if self.value == 1 else -1)), item)


def _shown(part: Part, value: Any) -> Any:
    if part.control == "condition":
        return as_tests(value)
    if part.control == "amounts":
        return [{"name": name, "amount": amount} for name, amount in value.items()]
    return [values_of(part.of, each) for each in value] if part.control == "rows" else value


def values_of(form: str, written: dict[str, Any]) -> dict[str, Any]:
    """`written` is a model's dump. What the form has no part for is passed through."""
    parts = FORMS[form].parts
    unset = {key for key, part in parts.items() if part.control == "flag" and not written.get(key)}
    given = {key: value for key, value in written.items() if value not in (None, [], {}) and key not in unset}
    if form == "step" and (using := given.pop("with", None)):
        given["do"] = f"{given['do']} {using}"
    return {key: _shown(parts[key], value) if key in parts else value for key, value in given.items()}


def _written(part: Part, shown: Any) -> Any:
    if part.control == "condition":
        return as_condition(shown)
    if part.control == "amounts":
        return {each["name"]: each["amount"] for each in shown}
    return [_dump(part.of, each) for each in shown] if part.control == "rows" else shown


def _dump(form: str, values: dict[str, Any]) -> dict[str, Any]:
    """The other way from `values_of`, without the parts that a change has left with no meaning."""
    parts = FORMS[form].parts
    written = {key: _written(parts[key], value) if key in parts else value for key, value in values.items()}
    written = {key: value for key, value in written.items() if value not in (None, "", [], {})}
    if form == "step":
        do, _, using = str(written.get("do")).partition(" ")
        written |= {"do": do} | ({"with": using} if using else {})
        if do not in (*CARRIED, *MANEUVERS, "as_usual"):
            written.pop("target", None)
    needs = {key: part.needs for key, part in parts.items() if part.needs}
    return {key: value for key, value in written.items() if key not in needs or written.keys() & needs[key]}


def _add(part: Part, values: dict[str, Any], key: str, picked: Any) -> None:
    if part.control == "many":
        values[key] = list(dict.fromkeys([*values[key], picked])) if key in values else part.first or [picked]
    elif key not in values:
        values[key] = _shown(part, picked if part.first is None else part.first)
    elif part.control == "condition":
        values[key]["tests"].append({"name": picked})
    elif part.control == "amounts":
        values[key].append({"name": picked, "amount": 1})
    elif part.control == "rows":
        values[key] += _shown(part, part.first)


def _within(node: Any, change: Change) -> None:
    """A change below a part, where there are only plain lists and mappings."""
    at = change.place_in(node, change.path[0]) if isinstance(node, list) else change.path[0]
    if change.path[1:]:
        _within(node[at], change.beyond(1))
    elif change.how == "set":
        node[at] = change.value
    elif isinstance(node, list):
        change.rearrange(node, int(at))


def _apply(form: str, values: dict[str, Any], change: Change) -> None:
    key, *rest = change.path
    part = FORMS[form].parts[key := str(key)]
    if part.control == "rows" and rest[1:]:
        _apply(part.of, values[key][change.beyond(1).place_in(values[key], rest[0])], change.beyond(2))
    elif rest:
        _within(values[key], change.beyond(1))
    elif change.how == "add":
        _add(part, values, key, change.value)
        if key == "take_hit":
            values["when"] = ["ally_is_hit"]
        values.pop({"once": "times", "times": "once"}.get(key, ""), None)
    elif change.how == "set" and part.control in ("text", "amount", "number", "one"):
        values[key] = change.value
    elif change.how == "remove":
        values.pop(key, None)


def changed_keys(form: str, model: Model, change: Change) -> dict[str, Any]:
    """The keys of a row that a change gives new values. One that goes has None."""
    before = _dump(form, values_of(form, model.model_dump(exclude_unset=True)))
    try:
        _apply(form, values := values_of(form, model.model_dump(exclude_unset=True)), change)
        after = _dump(form, values)
    except (LookupError, TypeError, AttributeError):
        raise BadInput(STALE) from None
    return {key: after.get(key) for key in after | before if after.get(key) != before.get(key)}


def default_of(form: str, key: str) -> Any:
    """What to write over an inherited value, to be rid of it."""
    model = FORMS[form].model
    return model.model_fields[fields_of(model)[key]].default


def row(form: str, model: Model, words: str, **more: Any) -> dict[str, Any]:
    return {"form": form, "words": words, "values": values_of(form, model.model_dump(exclude_unset=True)), **more}
