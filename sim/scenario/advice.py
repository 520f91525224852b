"""Warnings: what is valid, but probably not what was meant."""

from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from sim.scenario.documents import draft_of
from sim.scenario.drafts import SECTIONS, Draft
from sim.scenario.model import Definitions, Scenario, Subject, scenarios_in
from sim.scenario.pools import parse_pool
from sim.scenario.problems import Problem, fold
from sim.scenario.reading import as_list, get, key_in, locate, place_of
from sim.scenario.resolve import Resolver
from sim.scenario.sources import library
from sim.scenario.stat_block import CARRIED, MANEUVERS, SPECIAL_ROLLS, StatBlock
from sim.scenario.values import read_whole

_ADDED_BY_NATURE = ("modifiers", "triggers", "effect", "rules", "priority")


def advice(subject: Subject) -> list[Problem]:
    found: list[Problem] = []
    scenarios = scenarios_in(subject)
    for scenario in scenarios:
        draft = draft_of(scenario)
        found += advice_on_definitions(draft, Resolver(draft).everything(bundled=False))
        found += _on_calls(scenario, draft)
        found += _on_sides(scenario, draft)
        found += _on_effects(get(draft.top, "sides"))
    found += _on_bearers(scenarios)
    return list(dict.fromkeys(found))


def advice_on_definitions(draft: Draft, definitions: Definitions) -> Iterator[Problem]:
    resolver = Resolver(draft)
    yield from _on_effects(draft.rules)
    for key, written in draft.definitions["combatants"].items():
        body, own = resolver.inherited("combatants", key), place_of(written.name)
        block = definitions.combatants[written.name]
        for path, message in _on_block(definitions, block):
            place = locate(body, path, own, at_key=True)
            yield Problem(f"{written.name}: {message}", place if place and own and place.file == own.file else own)
        if block.aspects and not block.hero_points and not _gives_hero_points(draft, definitions):
            message = "each use of an Aspect costs a Hero Point, and it has none; add hero_points: 1"
            yield Problem(f"{written.name}: {message}", own)
        if unused := _never_used(definitions, block, written.body):
            fix = "only listed steps are taken, so add one for each, or remove actions"
            yield Problem(f"{written.name}: its actions never use {', '.join(unused)}; {fix}", own)
        if not (block.tactics.actions or any(definitions.carried_by(block).values())):
            replaces = key in library().definitions["combatants"] and get(written.body, "extends") is None
            fix = f"; to build on the library's and not replace it, add extends: {written.name}" if replaces else ""
            yield Problem(f"{written.name}: it has no weapons, powers or actions, so it will only wait{fix}", own)
    for section in SECTIONS:
        for written in draft.definitions[section].values():
            yield from _on_effects(written.body)
            for key, value in _signed_in(written.body) if get(written.body, "extends") else ():
                message = f"{key}: {value} sets it to {read_whole(value)}; only --set adds to the value that was there"
                yield Problem(f"{written.name}: {message}", place_of(value))


def _gives_hero_points(draft: Draft, definitions: Definitions) -> bool:
    """Whether anything here might, since an ally or a house rule can give them too."""
    written = [definitions.model_dump(exclude_defaults=True), draft.rules, draft.top]
    return any(get(get(table, key), "hero_points") for table in _tables_in(written) for key in ("gain", "set"))


def _never_used(definitions: Definitions, block: StatBlock, body: Any) -> list[str]:
    """The powers and Aspects that it names itself, one by one, and that no step takes."""
    steps, unused = {(step.do, step.using) for step in block.tactics.actions}, []
    for do, carried in (("power", definitions.powers_of(block)), ("aspect", definitions.aspects_of(block))):
        named = {fold(str(get(item, "use") or item)) for item in as_list(get(body, CARRIED[do]))}
        unused += [
            name for name, each in carried.items() if fold(name) in named and each.is_active and (do, name) not in steps
        ]
    return unused if steps else []


def _tables_in(data: Any) -> Iterator[dict[str, Any]]:
    if isinstance(data, dict):
        yield data
        data = list(data.values())
    for item in data if isinstance(data, list) else ():
        yield from _tables_in(item)


def _on_effects(written: Any) -> Iterator[Problem]:
    """These go by the text, since a plus sign is gone once it is read."""
    for table in _tables_in(written):
        if isinstance(settings := get(table, "set"), dict):
            for key, value in _signed_in(settings):
                fix = f"to add to it, write gain: {{{key}: {read_whole(value)}}}"
                yield Problem(f"set: {key}: {value} sets it to {read_whole(value)}; {fix}", place_of(value))
        value = get(table, "difficulty")
        if get(table, "rolls") and isinstance(value, str) and value.isdecimal() and (read_whole(value) or 0) >= 5:
            fix = f"write the change, such as +1, or +{value} if that is meant"
            yield Problem(f"a modifier's difficulty: {value} is added to the difficulty; {fix}", place_of(value))


def _signed_in(body: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for key, value in body.items():
        if fold(key) in _ADDED_BY_NATURE:
            continue
        if isinstance(value, dict):
            yield from _signed_in(value)
        elif isinstance(value, str) and value.startswith("+") and read_whole(value) is not None:
            yield key, value


def _on_block(definitions: Definitions, block: StatBlock) -> Iterator[tuple[tuple[str, ...], str]]:
    for key, pool, example in (("soak", block.soak, "athletics"), ("deflect", block.deflect, "lightsabers")):
        if not parse_pool(pool).skillsets and (key == "soak" or block.force.control):
            yield (key,), f"its {key} pool has no Skillset; the sheet adds one, as in {key}: {pool} + {example}"
    carried = definitions.carried_by(block)
    for name in block.specialties:
        if name not in (*SPECIAL_ROLLS, *MANEUVERS) and not any(name in each for each in carried.values()):
            yield ("specialties", name), f"it has a Specialty in {name}, which it does not carry"
    for name, power in definitions.powers_of(block).items():
        if not power.is_active and not block.has_dots_for(power):
            yield ("powers",), f"{name} is always on only for one who has its dots, so it does nothing here"
    rolled = {term for weapon in definitions.weapons_of(block).values() for term in parse_pool(weapon.attack).skillsets}
    for name in sorted(block.skillsets.keys() - rolled):
        for close in get_close_matches(name, rolled - block.skillsets.keys(), n=1, cutoff=0.8):
            yield ("skillsets", name), f"it has the Skillset {name}, but its weapons roll {close}; did you mean that?"


def _on_sides(scenario: Scenario, draft: Draft) -> Iterator[Problem]:
    written, last = get(draft.top, "sides"), scenario.rules.max_rounds
    zones = {entry.zone for side in scenario.sides.values() for entry in side.members}
    for name, side in scenario.sides.items():
        place = place_of(key_in(written, name), draft.place)
        if side.hold_out and side.hold_out > last:
            yield Problem(f"{name} cannot hold out {side.hold_out} rounds, since max_rounds is {last}", place)
        for entry in side.members:
            if entry.surprised and isinstance(entry.arrives, int) and entry.arrives > 1:
                reason = f"surprise lasts only for round 1, and it arrives in round {entry.arrives}"
                yield Problem(f"{entry.label}: {reason}; remove surprised", place)
            if entry.cover and len(zones) == 1:
                reason = "cover counts only against shots from other zones, and everyone starts in the same one"
                yield Problem(f"{entry.label}: {reason}; give it a zone", place)


def _on_bearers(scenarios: list[Scenario]) -> Iterator[Problem]:
    """In an adventure, a rule may be for someone who is in only one of its fights."""
    present = {"everyone", "party", "enemies"}
    for scenario in scenarios:
        for name, side in scenario.sides.items():
            present.update(map(fold, (name, *(word for entry in side.members for word in (entry.use, entry.label)))))
    for scenario in scenarios:
        draft = draft_of(scenario)
        for who in _values_under("who", scenario.rules.model_dump(exclude_defaults=True)):
            if fold(who) not in present:
                place = place_of(draft.rules, draft.place)
                yield Problem(f"a house rule is for {who}, who is not in this fight", place)


def _on_calls(scenario: Scenario, draft: Draft) -> Iterator[Problem]:
    brought = set(_values_under("bring", scenario.model_dump(exclude_defaults=True)))
    entries = [entry for side in scenario.sides.values() for entry in side.members]
    place = place_of(key_in(draft.top, "sides"), draft.place)
    for entry in entries:
        if entry.arrives == "called" and not any(map(entry.answers_to, brought)):
            yield Problem(f"{entry.label} waits to be called, but no effect has bring: {entry.label}", place)
    for name in sorted(brought):
        if not any(entry.answers_to(name) and entry.arrives != 1 for entry in entries):
            yield Problem(f"an effect brings {name}, but no such entry waits; give it arrives: called", place)


def _values_under(key: str, data: Any) -> Iterator[str]:
    for table in _tables_in(data):
        if isinstance(found := table.get(key), list):
            yield from found
