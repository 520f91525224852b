"""A scene for `build` to fill: a scenario whose enemies, and even whose party, may be no more than places to stand."""

from dataclasses import replace
from typing import Any, NamedTuple

from sim.errors import BadInput, Problem
from sim.names import fold, printable
from sim.scenario.bundle import examples
from sim.scenario.files.drafts import Draft, members_of, party_side
from sim.scenario.load import ENEMIES, Source, draft_of, open_file
from sim.scenario.model.scenario import Adventure, Entry, Scenario, Subject, as_side
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.resolve.stand_in import ONE_MEMBER
from sim.scenario.syntax.tree import get, key_in, merge, place_of, without

STAND_IN = "padawan"  # any stat block of the library, to make an entry that has none whole

Place = dict[str, Any]
"""The keys of an entry that say where and when it starts."""


def read_scene(source: Source | Subject) -> Draft:
    """Not resolved, since a side with nobody in it would be refused."""
    if isinstance(source, Scenario):
        return draft_of(source)
    if not isinstance(source, Adventure):
        reader, file, document = open_file(source, examples(), "a scene")
        draft = reader.draft(document)
        if reader.problems:
            raise BadInput(*reader.problems)
        if key_in(draft.top, "encounters") is None:
            if not (isinstance(sides := get(draft.top, "sides"), dict) and sides):
                fix = "write them as in sides: {jedi: [padawan], empire: [{zone: 3, cover: 1}]}"
                raise BadInput(Problem(f"a scene needs sides, to say where everyone stands; {fix}", draft.place))
            return replace(draft, top=merge(draft.top, {"name": get(draft.top, "name") or printable(file.path.stem)}))
    raise BadInput("--scene takes one fight, and this is an adventure; give that fight a file of its own")


def is_place(entry: Entry) -> bool:
    """Nobody is there, and no trigger could name it."""
    return not (entry.count or entry.id or entry.arrives == "called")


def place_of_entry(entry: Entry) -> Place:
    return {key: value for key, value in entry.model_dump(exclude_defaults=True).items() if key in ONE_MEMBER}


def _entries(resolver: Resolver, name: str, side: Any) -> list[tuple[Any, Entry]]:
    """Each as written and as read. One with no `use` reads as no copies."""
    found = []
    for body in members_of(side):
        whole = Entry.spelled_out(body)
        if isinstance(body, dict) and key_in(body, "use") is None:
            if key := key_in(body, "count") or key_in(body, "id"):
                fix = "add use: and a stat block, or else remove it (--enemies says how many to add)"
                raise BadInput(Problem(f"sides.{name}: an empty place has no {fold(key)}; {fix}", place_of(key)))
            whole = merge(body, {"use": STAND_IN, "count": 0})
        found.append((body, resolver.checked(Entry, whole, f"sides.{name}", place_of(body))))
    return found


def _whole_side(side: Any) -> dict[str, Any]:
    is_one_place = isinstance(side, dict) and side and set(map(fold, side)) <= ONE_MEMBER
    return as_side([side] if is_one_place else side)


class Scene(NamedTuple):
    draft: Draft  # without the empty places
    party: list[Entry]
    side: str  # the one to fill
    kept: list[Entry]  # on that side
    places: list[Place]

    @classmethod
    def of(cls, draft: Draft, *, has_other_party: bool) -> "Scene":
        party_side(draft)  # which says so if `party` names no side
        sides = {name: _whole_side(side) for name, side in get(draft.top, "sides").items()}
        named = get(draft.top, "party")
        ours = (isinstance(named, str) and key_in(sides, named)) or next(iter(sides))
        if len(sides) == 1:
            sides[ENEMIES if fold(ours) != ENEMIES else "foes"] = {}
        resolver = Resolver(draft)
        entries = {name: _entries(resolver, name, side) for name, side in sides.items()}
        places = {name: [place_of_entry(entry) for _, entry in entries[name] if is_place(entry)] for name in sides}
        others = [name for name in sides if name != ours]
        theirs = next(filter(places.get, others), others[0])
        kept = [(body, entry) for body, entry in entries[theirs] if not is_place(entry)]
        sides[theirs] = merge(sides[theirs], {"members": [body for body, _ in kept]})
        party = [entry for _, entry in entries[ours] if entry.count]
        if all(entry.ally for entry in party):
            if not has_other_party:
                fix = "name its members there, or give one with --party"
                raise BadInput(Problem(f"sides.{ours} has no party in it; {fix}", place_of(ours)))
            stand_in = {"use": STAND_IN} | next(iter(places[ours]), {})
            allies = [body for body, entry in entries[ours] if entry.count]
            sides[ours] = merge(sides[ours], {"members": [stand_in, *allies]})
        filled = replace(draft, top=without(draft.top, "sides") | {"sides": sides})
        return cls(filled, party, theirs, [entry for _, entry in kept], places[theirs])
