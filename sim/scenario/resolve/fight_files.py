"""An encounter that names a scenario: that file's fight, with the adventure's party in the place of its own."""

from dataclasses import replace
from typing import Any

from sim.errors import BadInput, Problem
from sim.names import fold
from sim.scenario.files.drafts import SECTIONS, Draft
from sim.scenario.model.house_rules import stack
from sim.scenario.model.scenario import Entry, Scenario, Side
from sim.scenario.resolve.documents import draft_of, words_in
from sim.scenario.resolve.encounters import ENEMIES, PARTY, PartyHere, place_in
from sim.scenario.resolve.party_scope import to_bring, with_party_scope
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.resolve.stand_in import ONE_MEMBER, at_stake, guests_in, own_place, usual_place, what_stays
from sim.scenario.syntax.tree import as_list, get, key_in, merge, place_of, placed_like, text_at


def from_file(adventure: Draft, body: dict[str, Any], number: int, scene: Scenario) -> Draft:
    """`scene` is the scenario that the encounter names. Each file's names keep the meaning that they have there."""
    if key := key_in(body, "enemies"):
        fix = "to change them, name a file that extends that scenario"
        raise BadInput(Problem(f"this encounter has its scenario's enemies; {fix}", place_of(key)))
    at, party = place_in(adventure, body), PartyHere(adventure, body, number)
    theirs, names = draft_of(scene), _side_names(scene)
    ours = Resolver(replace(adventure, release=adventure.party_release or adventure.release, place=at))
    listed = [*party.roster, *party.allies]
    entries = ours.checked(Side, {"members": listed}, "party").members
    brought = to_bring(ours, Resolver(theirs), listed)
    brought["maneuvers"] = {key: own for key, own in brought["maneuvers"].items() if not own.bundled}
    ours.finish()

    old = scene.sides[scene.party]
    kept = what_stays(old, entries, at_stake(scene), as_allies=True)
    usual, keys = usual_place(old), ONE_MEMBER | ({"start"} if party.is_first else set())
    places = [own_place(entry, old.proper, keys - ({"start"} if entry.start else set())) for entry in entries]
    roster = [merge(merge(usual, each), place) for each, place in zip(party.roster, places, strict=False)]
    side = party.written(roster, [merge(usual, each) for each in party.allies], _for_sides(kept, names, scene))
    sides = {
        text_at(names[str(name)], at if name == scene.party else place_of(name) or at): _for_sides(each, names, scene)
        for name, each in get(theirs.top, "sides").items()
    } | {PARTY: side}
    blocks = {
        key: own._replace(body=_for_sides(own.body, names, scene))
        for key, own in theirs.definitions["combatants"].items()
    }
    rules = stack(stack(adventure.rules, _renamed(theirs.rules, names, scene)), get(body, "rules") or {})
    mentioned = set(words_in([rules, side, *(own.body for each in SECTIONS for own in brought[each].values())]))
    elsewhere = [*as_list(get(theirs.top, "elsewhere")), *(name for name in ours.own_names if fold(name) in mentioned)]
    top = {key: get(body, key) or getattr(scene, key) for key in ("name", "description")}
    fight = replace(
        theirs,
        top=top | {"elsewhere": list(dict.fromkeys(elsewhere)), "party": PARTY, "sides": sides},
        definitions=theirs.definitions | {"combatants": blocks},
        rules=rules,
        place=at,
        ids=(*adventure.ids, *(str(own.name) for own in adventure.definitions["combatants"].values())),
        placed=(*party.own_places(), *(each.label for each, own in zip(entries, places, strict=True) if own)),
    )
    return with_party_scope(fight, brought, guests=guests_in(kept, entries), is_apart=True)


def _side_names(scene: Scenario) -> dict[str, str]:
    """What its sides are called in an adventure. Several sides of enemies keep their own names."""
    others = [name for name in scene.sides if name != scene.party]
    names = {name: f"other {name}" if fold(name) == PARTY else name for name in others}
    return {scene.party: PARTY} | (names if others[1:] else {others[0]: ENEMIES})


def _for_sides(body: Any, names: dict[str, str], scene: Scenario) -> Any:
    """A side or a stat block, with its own rules `_renamed`."""
    if not isinstance(body, dict) or (key := key_in(body, "rules")) is None:
        return body
    return placed_like(body | {key: _renamed(body[key], names, scene)}, body)


def _renamed(rules: Any, names: dict[str, str], scene: Scenario) -> Any:
    """House rules whose `who` has the sides' new names."""
    if isinstance(rules, list):
        return [_renamed(item, names, scene) for item in rules]
    if not isinstance(rules, dict):
        return rules
    renamed = {key: _renamed(value, names, scene) for key, value in rules.items()}
    if (key := key_in(rules, "who")) and any(key_in(names, str(word)) for word in as_list(rules[key])):
        renamed[key] = [new for word in as_list(rules[key]) for new in _meanings(str(word), names, scene)]
    return placed_like(renamed, rules)


def _meanings(word: str, names: dict[str, str], scene: Scenario) -> list[str]:
    """A side may have the name of a stat block that is on another."""
    if (side := key_in(names, word)) is None:
        return [word]
    others: list[Entry] = [entry for name, each in scene.sides.items() if name != side for entry in each.members]
    return [names[side], *[word] * any(entry.answers_to(word) for entry in others)]
