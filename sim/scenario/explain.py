"""Putting what a model refused into a GM's words, with the likely fix."""

import re
from collections.abc import Iterable

from pydantic import BaseModel
from pydantic_core import ErrorDetails

from sim.scenario.house_rules import Rules
from sim.scenario.problems import UnknownName, fold, nearest, quote, suggest
from sim.scenario.stat_block import StatBlock
from sim.scenario.values import Names, UnknownKey, keys_of

ENTRY_KEYS = ("count", "zone", "cover", "arrives", "surprised")

_COUNTED = re.compile(r"(?P<before>[0-9]+) ?[x×*]? (?P<name>.+)|(?P<named>.+?) ?[x×*( ] ?(?P<after>[0-9]+)\)?")


def unknown_name(error: ErrorDetails) -> UnknownName | None:
    cause = error.get("ctx", {}).get("error")
    return cause if isinstance(cause, UnknownName) else None


def explain(error: ErrorDetails, names: Names, more_keys: Iterable[str]) -> str:
    kind, key, value = error["type"], str(error["loc"][-1]) if error["loc"] else "", error["input"]
    if isinstance(value, UnknownKey):
        return f"unknown key {quote(key)}{_fix_for_key(key, value, names, more_keys)}"
    if unknown := unknown_name(error):
        return " Also, ".join(
            f"{quote(name)} {unknown.fault}{_fix_for_name(str(name), unknown.options, key)}" for name in unknown.names
        )
    if kind == "missing":
        return f"{quote(key)} is missing; add it"
    if kind in ("model_type", "dict_type"):
        return f"must be a mapping, such as {{key: value}}, not {quote(value)}"
    if kind in ("too_short", "too_long"):
        return "cannot be empty" if kind == "too_short" else "can hold only one value"
    return error["msg"].removeprefix("Value error, ")


def _fix_for_name(name: str, options: tuple[str, ...], key: str) -> str:
    if "," in name and key != "with":
        return f"; put a list in brackets, as in [{name[:60]}]"
    counted = _COUNTED.fullmatch(name) if key == "use" else None
    if counted and (block := nearest(counted["name"] or counted["named"], options)):
        return f"; write {{use: {block}, count: {counted['before'] or counted['after']}}}"
    return suggest(name, options)


def fix_for_top_key(key: str, known: Iterable[str]) -> str:
    if fold(key) in keys_of(Rules):
        return "; move it under rules:"
    if ":" in key:
        return "; put a space after the colon"
    return suggest(key, known)


def _fix_for_key(key: str, unknown: UnknownKey, names: Names, more_keys: Iterable[str]) -> str:
    model, wanted = unknown.model, fold(key)
    known = (*keys_of(model), *more_keys)
    if "include" in known or ":" in key:
        return fix_for_top_key(key, known)
    for name, field in model.model_fields.items():
        inner = field.annotation
        if isinstance(inner, type) and issubclass(inner, BaseModel) and wanted in keys_of(inner):
            return f"; move it under {name}:"
    if model is StatBlock and (wanted in names.skillsets or wanted in ENTRY_KEYS):
        return "; it belongs in a side's entry" if wanted in ENTRY_KEYS else "; move it under skillsets:"
    if "count" in known and wanted in keys_of(StatBlock):
        return "; it belongs in a stat block, so make one under combatants: that extends this one"
    if ("count" in known or "members" in known) and wanted in map(fold, names.combatants):
        count = unknown.value if isinstance(unknown.value, str | int) else 1
        return f"; write an entry as {{use: {key}, count: {str(count)[:20]}}}"
    if unknown.value is None and not nearest(key, known):
        return "; if it is part of the value before it, put quotes around that value"
    return suggest(key, known)
