"""A path and a change to its value, in words: "Stormtroopers: 6 → 5" for sides.empire.stormtrooper.count=5."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from sim.errors import BadInput
from sim.names import capital, fold, noun, possessive, spoken
from sim.report.formats.figures import value_text
from sim.scenario.edit.paths import edit, value_at
from sim.scenario.files.drafts import SECTIONS
from sim.scenario.load import ENEMIES, PARTY, load_document
from sim.scenario.model.scenario import Adventure, Entry, Scenario, Side, scenarios_in
from sim.scenario.model.stat_block import Force, Stats
from sim.scenario.model.values import is_signed, keys_of

_UNSAID = ("stats", "skillsets", "force", "tactics", "weapons", "powers", "aspects", "rules")  # if more follows
_SAID_LAST = {
    "specialties": "Specialty",
    "boxes": "boxes",
    "defense": "defense",
    "dots": "dots",
    "start": "at the start",
}
_COUNTED = {"actions": "step", "modifiers": "modifier", "triggers": "trigger", "effect": "effect"}
_KEYS = {
    "arrives": "round of arrival",
    "zone": "starting zone",
    "use": "stat block",
    "play": "level of play",
    "hold_out": "rounds to hold out",
    "rules": "house rules",
    "if": "condition",
    "hero_points": "Hero Points",
    "max_wounds": "most Wounds",
    "max_traumas": "most Traumas",
    "max_rounds": "most rounds",
    "min_damage": "least damage",
    "erased_x_leaves": "an erased X leaves",
    "ten_hits": "hits for a 10",
    "focus_reserve": "Focus in reserve",
    **{key: key.capitalize() for key in (*keys_of(Stats), *keys_of(Force), "focus", "wounds", "traumas", "exertion")},
}


def value_words(value: Any) -> str:
    """Such as: 5, yes, none, as written."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(f"{noun(key)} {value_words(each)}" for key, each in value.items() if each is not None)
    if isinstance(value, list):
        return f"[{', '.join(map(value_words, value))}]" if value else "none"
    if value is None:
        return "none"
    return noun(value) if isinstance(value, str) and value.isidentifier() else value_text(value)


def key_words(steps: list[str]) -> str:
    """The end of a path, after the name of whoever has the value. Such as: lightsaber damage."""
    keys, words, last = [fold(step) for step in steps], [], []
    for at, key in enumerate(keys):
        is_last = at + 1 == len(keys)
        if key.isdecimal():
            words.append(str(int(key) + 1))  # people count from 1
        elif key in _COUNTED and not is_last:
            words.append(_COUNTED[key])
        elif key in _SAID_LAST and not is_last:
            last.append(_SAID_LAST[key])
        elif is_last or key not in _UNSAID:
            words.append(spoken(key) if "skillsets" in keys[:at] else _KEYS.get(key, noun(key)))
    return " ".join([*words, *last])


def _named(steps: list[str], names: Iterable[str]) -> tuple[str | None, list[str]]:
    """The name that the steps start with, as the file spells it, and the other steps. A name may have dots in it."""
    known = {fold(name): name for name in names}
    for length in range(len(steps), 0, -1):
        if name := known.get(fold(".".join(steps[:length]))):
            return name, steps[length:]
    return None, steps


def _owned(owner: str, steps: list[str]) -> str:
    return f"{possessive(owner)} {key_words(steps)}" if steps else owner


def _on_side(fights: list[Scenario], owner: str, sides: list[Side], steps: list[str]) -> str:
    entries: list[Entry] = [entry for side in sides for entry in side.members]
    name, rest = _named(steps, (name for entry in entries for name in (entry.use, entry.label)))
    count = sum(entry.count for entry in entries if name and entry.answers_to(name))
    if steps[1:] and fold(steps[0]) == "members" and steps[1].isdecimal() and int(steps[1]) < len(entries):
        name, rest, count = entries[int(steps[1])].label, steps[2:], entries[int(steps[1])].count
    if name is None:
        return _owned(owner, steps)
    is_shared = any(
        sum(any(entry.answers_to(name) for entry in side.members) for side in fight.sides.values()) > 1
        for fight in fights
    )
    is_count = list(map(fold, rest)) == ["count"]
    label = spoken(name, 2) if is_count else _owned(spoken(name, count or 1), rest)
    return label + f" ({owner})" * is_shared


def _in_fights(fights: list[Scenario], steps: list[str]) -> str:
    root, rest = fold(steps[0]), steps[1:]
    if root in SECTIONS and rest:
        name, after = _named(rest, (name for fight in fights for name in getattr(fight, root)))
        return _owned(spoken(name), after) if name else _owned(spoken(rest[0]), rest[1:])
    if root == "sides" and rest:
        side, rest = _named(rest, (name for fight in fights for name in fight.sides))
    elif root in (PARTY, ENEMIES):
        side = fights[0].party if root == PARTY else ENEMIES
    else:
        return capital(key_words(steps))
    owner = "The party" if side == fights[0].party else spoken(side or ENEMIES)
    named = [fight.sides[side] for fight in fights if side in fight.sides]
    others = [each for fight in fights for name, each in fight.sides.items() if name != fight.party]
    return _on_side(fights, owner, named or others, rest)


class PathWords:
    """Words for the paths of one scenario or adventure, which is given as a result holds it."""

    def __init__(self, scenario: dict[str, Any]) -> None:
        self.subject = load_document(scenario)

    def label(self, path: str) -> str:
        """Such as: Stormtroopers, or Padawan's Dexterity."""
        steps, fights = path.strip().split("."), scenarios_in(self.subject)
        if not isinstance(self.subject, Adventure) or fold(steps[0]) != "encounters":
            return _in_fights(fights, steps)
        called = {fight.name: fight for fight in fights} | {str(at): fight for at, fight in enumerate(fights, 1)}
        name, rest = _named(steps[1:], called)
        if name is None or not rest:
            return capital(key_words(steps))
        if fold(rest[0]) in ("then", "mends"):
            return f"{'Pause' if fold(rest[0]) == 'then' else 'Mending'} after {called[name].name}"
        return f"{_in_fights([called[name]], rest)} in {called[name].name}"

    def labels(self, paths: Iterable[str]) -> list[str]:
        """For the columns of one table: paths whose words would be alike stay paths."""
        found = {path: self.label(path) for path in paths}
        return [label if [*found.values()].count(label) == 1 else path for path, label in found.items()]

    def setting(self, path: str, value: Any) -> str:
        """Such as: Stormtroopers: 5."""
        return f"{self.label(path)}: {value_words(value)}"

    def result_of(self, path: str, value: Any) -> Any:
        """What a signed value makes of the scenario's: 7 for +2 on 5. With no one value to start from, it stays."""
        with suppress(BadInput):
            if is_signed(value) and not isinstance(after := value_at(edit(self.subject, {path: value}), path), dict):
                return after
        return value

    def change(self, path: str, value: Any) -> str:
        """Such as: Stormtroopers: 6 → 5. Where there is no one value to start from, it is the `setting`."""
        with suppress(BadInput):
            before, after = value_at(self.subject, path), self.result_of(path, value)
            if not isinstance(before, dict) and value_words(before) != value_words(after):
                return f"{self.label(path)}: {value_words(before)} → {value_words(after)}"
        return self.setting(path, value)

    def changes(self, values: Mapping[str, Any]) -> str:
        return "; ".join(self.change(path, value) for path, value in values.items())
