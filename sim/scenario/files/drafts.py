"""What a file says, before it is checked, and how one file's words lie on another's."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from sim.errors import BadInput, Place, Problem, quote
from sim.memo import Memo
from sim.names import fold, suggest
from sim.scenario.model.house_rules import stack
from sim.scenario.model.scenario import as_side
from sim.scenario.model.values import SWITCH_WORDS
from sim.scenario.syntax.tree import as_list, get, key_in, merge, place_of, without

SECTIONS = ("weapons", "powers", "aspects", "maneuvers", "combatants")


class Definition(NamedTuple):
    name: str
    body: Any
    bundled: bool = False
    party_only: bool = False  # an adventure's party file gave it a name that the library has
    replaces: bool = False  # another file, or the library, has one of this name


Sections = dict[str, dict[str, Definition]]
"""For each of SECTIONS, its definitions by folded name. They are shared between drafts, so none is changed in place."""


@dataclass(frozen=True)
class Draft:
    """A file as written, before `extends` is followed and before anything is checked."""

    top: dict[str, Any] = field(default_factory=dict)
    definitions: Sections = field(default_factory=lambda: {section: {} for section in SECTIONS})
    rules: dict[str, Any] = field(default_factory=dict)
    place: Place | None = None
    ids: tuple[str, ...] = ()  # of entries elsewhere that its stat blocks may name
    is_whole: bool = True  # False if a file could not be read, so that unknown names may be in that one
    release: str = ""  # of the library beneath it; empty for today's
    party_release: str = ""  # that which an adventure's party file asks for
    placed: tuple[str, ...] = ()  # in an adventure's fight, those of the party who have a place of their own

    @property
    def include(self) -> dict[str, Any]:
        """The key that a file needs, to have the same library beneath it."""
        return {"include": [self.release]} if self.release else {}

    def defining(self, section: str, name: str, body: Any) -> Draft:
        """With one definition replaced."""
        old = self.definitions[section].get(fold(name))
        changed = self.definitions[section] | {fold(name): Definition(name, body, replaces=bool(old and old.replaces))}
        return replace(self, definitions=self.definitions | {section: changed})


_LAYERED = Memo[tuple[dict[str, Definition], ...]](256)


def layer(under: Sections, over: Sections) -> Sections:
    """One set of definitions on another. One that extends its own name builds on the one beneath."""
    return {section: _layered(under[section], over[section]) for section in SECTIONS}


def _layered(under: dict[str, Definition], over: dict[str, Definition]) -> dict[str, Definition]:
    if known := _LAYERED.get(pair := (id(under), id(over))):
        return known[0]
    layered = dict(under)
    for key, definition in over.items():
        if key in under:
            name, body, bundled, party_only, _ = definition
            if isinstance(parent := get(body, "extends"), str) and fold(parent) == key:
                body = merge(under[key].body, without(body, "extends"))
            definition = Definition(name, body, bundled, party_only, True)
        layered[key] = definition
    return _LAYERED.keep(pair, (layered, under, over))[0]


def members_of(side: Any) -> list[Any]:
    return as_list(get(as_side(side), "members"))


def ids_in(sides: Iterable[Any]) -> tuple[str, ...]:
    found = [get(entry, "id") for side in sides for entry in members_of(side) if isinstance(entry, dict)]
    return tuple(str(id) for id in found if isinstance(id, str | int))


def party_side(draft: Draft) -> dict[str, Any]:
    """A party file's roster with that file's rules and `play`, or the party of a scenario or an adventure."""
    party, sides = get(draft.top, "party"), get(draft.top, "sides")
    if key_in(draft.top, "roster") is not None:
        side, rules = {"members": get(draft.top, "roster")}, draft.rules
    elif isinstance(party, list | dict):
        side, rules = as_side(party), {} if key_in(draft.top, "encounters") else draft.rules
    elif isinstance(sides, dict) and sides:
        if party is not None and key_in(sides, str(party)) is None:
            raise BadInput(Problem(f"party: {quote(party)} is not a side{suggest(party, sides)}", place_of(party)))
        side = as_side(get(sides, str(party)) if party else next(iter(sides.values())))
        rules = draft.rules if len(sides) == 1 else {}
        if len(sides) > 1:  # its allies belong to that fight
            proper = [each for each in members_of(side) if not SWITCH_WORDS.get(fold(str(get(each, "ally"))))]
            side = merge(side, {"members": proper})
    else:
        fix = "add one, as in roster: [jedi_knight, padawan]"
        raise BadInput(Problem(f"this file names no party; {fix}", place_of(party, draft.place)))
    return {"members": members_of(side), "rules": stack(rules, get(side, "rules") or {})} | play_in(draft.top, side)


def play_in(*tables: Any) -> dict[str, Any]:
    """The first `play` that these have, as keys to add to a side."""
    return next(({"play": play} for table in tables if (play := get(table, "play"))), {})


def playing_as(top: dict[str, Any], party_file: Draft) -> dict[str, Any]:
    """A side that fields someone from an included party file plays as that file says, unless it says so itself."""
    roster, play = get(party_file.top, "roster"), play_in(party_file.top)
    theirs = _uses(roster)

    def played(side: Any) -> Any:
        return merge(play, as_side(side)) if isinstance(side, list | dict) and theirs & _uses(side) else side

    if not (roster and play):
        return top
    if (key := key_in(top, "sides")) and isinstance(sides := top[key], dict) and sides:
        ours = key_in(sides, str(get(top, "party"))) or next(iter(sides))
        return top | {key: sides | {ours: played(sides[ours])}}
    return top | {key: played(top[key])} if (key := key_in(top, "party")) else top


def _uses(side: Any) -> set[str]:
    return {fold(str(get(entry, "use") or entry)) for entry in members_of(side)}


def roster_of(draft: Draft) -> list[Any]:
    return members_of(party_side(draft))


def on_top(under: Draft, over: Draft) -> Draft:
    return replace(
        over,
        definitions=layer(under.definitions, over.definitions),
        rules=stack(under.rules, over.rules),
        is_whole=under.is_whole and over.is_whole,
        release=over.release or under.release,
        party_release=over.party_release or under.party_release,
    )


def extended(parent: dict[str, Any], top: dict[str, Any]) -> dict[str, Any]:
    """A side that is only given objectives or rules keeps its entries, and the other way round."""
    merged: dict[str, Any] = merge(_with_whole_sides(parent), _with_whole_sides(top))
    return merged


def _with_whole_sides(top: dict[str, Any]) -> dict[str, Any]:
    if (key := key_in(top, "sides")) is None or not isinstance(top[key], dict):
        return top
    sides = {name: as_side([side] if get(side, "use") else side) for name, side in top[key].items()}
    return top | {key: sides}
