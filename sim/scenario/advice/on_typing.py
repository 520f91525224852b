"""Warnings that go by the text as it was typed, since a sign or a comment is gone once it is read."""

from collections.abc import Iterable, Iterator
from typing import Any

from sim.errors import Problem, quote
from sim.names import fold
from sim.scenario.files.drafts import Draft
from sim.scenario.model.pools import POOL_KEYS
from sim.scenario.model.values import is_signed, read_whole
from sim.scenario.syntax.slips import hash_fix
from sim.scenario.syntax.tree import Text, as_list, get, place_of, tables_in

_PROSE = ("name", "description", "id", "faction", "tags")
_NAMES = ("use", "extends", "with", "who", "bring", "target", "must_fell", "must_protect")
_LISTS_OF_NAMES = ("members", "roster", "party", "enemies", "weapons", "powers", "aspects", "elsewhere")
_ADDED_BY_NATURE = ("gain", "lose", "priority", "cover", "modifiers", "start", "set")
_FROM_ZERO = (
    *("armor", "pierce", "min_damage", "hero_points", "focus_reserve", "skillsets", "specialties", "force"),
    *("reach", "spend", "dedicate", "push", "pull", "shield"),
)
"""In something new, these come to the same whether they are added or set."""


def on_signs_in_file(draft: Draft) -> Iterator[Problem]:
    """In all but its definitions."""
    yield from on_signs(draft.rules, "rules", replaces=True)
    if isinstance(sides := get(draft.top, "sides"), dict):
        for name, side in sides.items():
            yield from on_signs(side, name, replaces=True)
    for key in ("roster", "party"):
        yield from on_signs(get(draft.top, key), key, replaces=True)


def on_signs(written: Any, label: str, *, replaces: bool) -> Iterator[Problem]:
    """With `replaces`, it takes the place of something, so even `armor: +1` may not be what it seems."""
    for key, value in _signed_in(written, replaces):
        total = read_whole(value) if is_signed(value) else value.lstrip("+ ")
        fix = "only --set adds to the value that was there, so write the value that you want"
        yield Problem(f"{label}: {key}: {value} sets it to {total}; {fix}", place_of(value))
    yield from _on_effects(written)


def _signed_in(written: Any, replaces: bool) -> Iterator[tuple[str, str]]:
    if isinstance(written, list):
        for item in written:
            yield from _signed_in(item, replaces=False)
    if not isinstance(written, dict):
        return
    replaces = replaces or any(get(written, key) is not None for key in ("extends", "use"))
    for key, value in written.items():
        name = fold(key)
        if name in (*_PROSE, *_NAMES, *_ADDED_BY_NATURE) or (name in _FROM_ZERO and not replaces):
            continue
        if name not in _LISTS_OF_NAMES:
            yield from ((key, each) for each in as_list(value) if _starts_signed(name, each, replaces))
        yield from _signed_in(value, name == "rules" or (replaces and name != "triggers"))


def _starts_signed(key: str, value: Any, replaces: bool) -> bool:
    """A number, or a pool such as `+ athletics`. In something new, `-1 + dexterity` is only a sum."""
    if key not in POOL_KEYS or not isinstance(value, str) or is_signed(value):
        return is_signed(value)
    return value.startswith(("+", "-", "−", "–")) and (replaces or not any(map(str.isdecimal, value[1:].strip()[:1])))


def _on_effects(written: Any) -> Iterator[Problem]:
    for table in tables_in(written):
        if isinstance(settings := get(table, "set"), dict):
            for key, value in settings.items():
                if isinstance(value, str) and value.startswith("+"):
                    amount = read_whole(value) if is_signed(value) else value[1:].strip()
                    fix = f"to add to it, write gain: {{{key}: {amount}}}"
                    yield Problem(f"set: {key}: {value} sets it to {amount}; {fix}", place_of(value))
        value = get(table, "difficulty")
        is_high = isinstance(value, str) and value.isdecimal() and (read_whole(value) or 0) >= 5
        if is_high and get(table, "rolls") and not _is_in_json(value):
            fix = f"write the change, such as +1, or +{value} if that is meant"
            yield Problem(f"a modifier's difficulty: {value} is added to the difficulty; {fix}", place_of(value))


def _is_in_json(value: str) -> bool:
    """There a number can have no plus sign."""
    return isinstance(value, Text) and value.place.file.lower().endswith(".json")


def on_cut_text(written: Any, names: Iterable[str] = ()) -> Iterator[Problem]:
    """Where a # ends a title before its number, or makes one of these names into another."""
    known = {fold(name) for name in names if "#" in name}
    for table in tables_in(written):
        for key, value in table.items():
            for text in [key] if value is None else as_list(value):
                if isinstance(text, Text) and text.cut:
                    kept = "" if value is None else text
                    whole = f"{kept} {text.cut}".strip()
                    if (fold(key) in _PROSE and text.cut[1].isdigit()) or fold(whole) in known:
                        yield Problem(f"{key}: this is read as {quote(kept)}; {hash_fix(whole)}", text.place)
