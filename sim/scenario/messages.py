"""Putting what a model refused into a GM's words, with the likely fix."""

import re
from collections.abc import Iterable

from pydantic import BaseModel
from pydantic_core import ErrorDetails

from sim.errors import UnknownName, quote
from sim.names import fold, nearest, suggest
from sim.scenario.model.house_rules import Rules
from sim.scenario.model.stat_block import StatBlock
from sim.scenario.model.values import Names, UnknownKey, is_signed, keys_of
from sim.scenario.syntax.slips import DASH_FIX, hash_fix
from sim.scenario.syntax.tree import Text

ENTRY_KEYS = ("count", "zone", "cover", "arrives", "surprised", "ally", "start")

_SHAPES = {
    "stats": "{dexterity: 3}",
    "force": "{control: 2}",
    "dots": "{control: 2}",
    "skillsets": "{blasters: 3}",
    "specialties": "{lightsaber: 1}",
    "counts_as": "{gunslinger: blasters}",
    "boxes": "{temporary: 2, critical: 0}",
    "tactics": "{target: weakest, actions: [...]}",
    "members": "{use: stormtrooper, count: 6}",
    "start": "{marks: 4, wounds: 1}",
    "must_reach": "{zone: 6}",
    "modifiers": "{rolls: attack, dice: +1}",
    "triggers": "{when: wounded, gain: {focus: 1}}",
    "effect": "{status: stunned}",
    **dict.fromkeys(("gain", "lose", "set"), "{focus: 1}"),
}
_EVERYONE = ("all", "everyone", "party")
_IN_A_SIDE = "move it into a side, as in jedi: {{{key}: ..., members: [...]}}"
_OBJECTIVES = ("hold_out", "must_fell", "must_protect", "must_reach")
_MISPLACED = {
    "Entry": {
        **dict.fromkeys(("marks", "wounds", "stress", "traumas"), "move it under start:"),
        **dict.fromkeys(
            ("focus", "hero_points"), "move it under start: if it is what is left, or else to a stat block"
        ),
        **dict.fromkeys(_OBJECTIVES, _IN_A_SIDE),
        "allies": "did you mean ally?",
    },
    "Start": dict.fromkeys(ENTRY_KEYS, "move it out of start, into the entry"),
    "Side": {
        **dict.fromkeys(ENTRY_KEYS, "it belongs in an entry, as in {{use: padawan, {key}: ...}}"),
        "allies": "list them among the members, as in {{use: clone_trooper, ally: true}}",
    },
    "EncounterText": {
        **dict.fromkeys(("file", "fight", "extends", "include", "use"), "to name a scenario, write scenario:"),
        **dict.fromkeys(_OBJECTIVES, "move it under party: or enemies:"),
        **dict.fromkeys(("zone", "cover", "surprised"), "move it under party:, or into an entry"),
    },
}
"""By model, the fixes for keys that belong nearby."""
_OUT_OF_RANGE = re.compile("must be a whole number|the plain numbers of a pool")
_COUNTED = re.compile(r"(?P<before>[0-9]+) ?[x×*]? (?P<name>.+)|(?P<named>.+?) ?[x×*( ] ?(?P<after>[0-9]+)\)?")


def unknown_name(error: ErrorDetails) -> UnknownName | None:
    cause = error.get("ctx", {}).get("error")
    return cause if isinstance(cause, UnknownName) else None


def fix_for_typing(written: object, options: Iterable[str] = ()) -> str:
    """The end of a message about a wrong name, if YAML did not read it as it was typed."""
    if not isinstance(written, Text):
        return ""
    if written.is_wrapped and not written.startswith("-"):
        return f"; it runs over several lines, so {DASH_FIX}"
    whole = f"{written} {written.cut}"
    is_cut = written.cut[1:2].isdigit() or (written.cut and fold(whole) in map(fold, options))
    return f"; {hash_fix(whole)}" if is_cut else ""


def fix_for_mapping(written: object) -> str:
    """Likewise, about text that was meant as `key: value`."""
    if not isinstance(written, Text):
        return ""
    if ":" in written.cut:
        return f"; {hash_fix(f'{written} {written.cut}'.partition(':')[0])}"
    if written.is_wrapped and " - " in written:
        return fix_for_typing(written)
    return "; put a colon after each key" if written.starts_line else ""


def explain(error: ErrorDetails, written: object, names: Names, more_keys: Iterable[str]) -> str:
    """`written` is the refused value, as the file has it."""
    kind, key, value = error["type"], str(error["loc"][-1]) if error["loc"] else "", error["input"]
    if isinstance(value, UnknownKey):
        return f"unknown key {quote(key)}{_fix_for_key(key, value, names, more_keys)}"
    if "must_reach" in error["loc"] and {"who", "count"} & {*error["loc"]} and fold(str(value)) in _EVERYONE:
        return f"{quote(value)} is not needed; leave this out, and all of them must get there"
    if unknown := unknown_name(error):
        if fix := fix_for_typing(written, unknown.options):
            return f"{unknown}{fix}"
        if error["loc"][:1] == ("specialties",):
            close, own = nearest(unknown.names[0], unknown.options), "if it is the player's own name for one"
            fix = f"did you mean {close}? Or {own}" if close else own
            return f"{unknown}; {fix}, say which, as in counts_as: {{{unknown.names[0]}: blaster_pistol}}"
        return " Also, ".join(
            f"{quote(name)} {unknown.fault}{_fix_for_name(str(name), unknown.options, key)}" for name in unknown.names
        )
    if kind == "missing":
        return f"{quote(key)} is missing; {_fix_for_missing(error)}"
    if kind in ("model_type", "dict_type"):
        holder = next((step for step in reversed(error["loc"]) if isinstance(step, str)), "")
        if fix := fix_for_mapping(written):
            return f"must be a mapping, not {quote(value)}{fix}"
        if holder in _SHAPES:
            return f"must be a mapping, such as {_SHAPES[holder]}, not {quote(value)}"
        return f"must be a mapping of `key: value` lines, not {quote(value)}; check the indentation"
    if kind in ("too_short", "too_long"):
        return "cannot be empty" if kind == "too_short" else "can hold only one value"
    message = error["msg"].removeprefix("Value error, ")
    if isinstance(written, Text) and is_signed(written) and _OUT_OF_RANGE.match(message):
        return f"{message}; only --set adds to the value that was there, so write the value that you want"
    return message


def _fix_for_missing(error: ErrorDetails) -> str:
    if error["loc"][-1] == "members":
        return "list the side's entries there, as in members: [padawan]"
    if error["loc"][-1] != "use":
        return "add it"
    if error["loc"][0] == "members":
        return "an entry is one item, such as - {use: stormtrooper, count: 6}; only build --scene takes an empty place"
    return f"define it under {error['loc'][0]}: at the top of the file, and list only its name here"


def _fix_for_name(name: str, options: tuple[str, ...], key: str) -> str:
    if name.startswith("-"):
        return "; put a space after the -"
    if "," in name and key != "with":
        return f"; put a list in brackets, as in [{name[:60]}]"
    counted = _COUNTED.fullmatch(name) if key == "use" else None
    if counted and (block := nearest(counted["name"] or counted["named"], options)):
        return f"; write {{use: {block}, count: {counted['before'] or counted['after']}}}"
    return suggest(name, options)


def holder_of(key: str, model: type[BaseModel]) -> str | None:
    """The key of `model` that has this one inside it, as `stats` has `dexterity`."""
    for name, field in model.model_fields.items():
        inner = field.annotation
        if isinstance(inner, type) and issubclass(inner, BaseModel) and fold(key) in keys_of(inner):
            return name
    return None


def fix_for_top_key(key: str, known: Iterable[str]) -> str:
    if fold(key) in keys_of(Rules):
        return "; move it under rules:"
    if fold(key) == "play":
        return "; move it into a side, as in jedi: {play: sensible, members: [...]}"
    if fold(key) in _OBJECTIVES:
        return f"; {_IN_A_SIDE.format(key=fold(key))}"
    if ":" in key:
        return "; put a space after the colon"
    return suggest(key, known)


def _fix_for_key(key: str, unknown: UnknownKey, names: Names, more_keys: Iterable[str]) -> str:
    model, wanted = unknown.model, fold(key)
    known = (*keys_of(model), *more_keys)
    if "include" in known or ":" in key:
        return fix_for_top_key(key, known)
    first, _, rest = key.partition(" ")
    if rest and fold(first) in known and (unknown.value is None or rest.startswith(("{", "["))):
        return f"; put a colon after {first}"
    if fix := _MISPLACED.get(model.__name__, {}).get(wanted):
        return f"; {fix.format(key=wanted)}"
    if holder := holder_of(key, model):
        return f"; move it under {holder}:"
    if "use" in known and "count" not in known and isinstance(unknown.value, dict):
        return "; define it at the top of the file, and list only its name here"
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
