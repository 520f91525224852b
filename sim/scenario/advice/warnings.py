"""Warnings: what is valid, but probably not what was meant."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sim.errors import Problem
from sim.names import fold
from sim.scenario.advice.on_conditions import on_conditions
from sim.scenario.advice.on_stat_blocks import Cast
from sim.scenario.advice.on_typing import on_cut_text, on_signs, on_signs_in_file
from sim.scenario.files.drafts import SECTIONS, Definition, Draft, party_side
from sim.scenario.model.counters import MOST_COUNTED
from sim.scenario.model.possible_conditions import Known, among, up_to, within
from sim.scenario.model.scenario import Definitions, Entry, Scenario, Side, Subject, scenarios_in
from sim.scenario.resolve.documents import draft_of
from sim.scenario.resolve.fight_checks import fault_in_goal
from sim.scenario.resolve.own_names import counters_in
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.syntax.tree import get, key_in, locate, place_of, tables_in, without


def advice(subject: Subject) -> list[Problem]:
    """Every warning, also about definitions that nobody uses."""
    found: list[Problem] = []
    scenarios = scenarios_in(subject)
    for scenario in scenarios:
        draft = draft_of(scenario)
        found += advice_on_definitions(draft, Resolver(draft).everything(bundled=False), scenarios)
        found += _on_calls(scenario, draft)
        found += _on_sides(scenario, draft)
    found += _on_bearers(scenarios)
    return list(dict.fromkeys(found))


def advice_on_fight(subject: Subject) -> list[Problem]:
    """The warnings that may make this subject's figures wrong: only about who is fielded, and what they carry."""
    found: list[Problem] = []
    scenarios = scenarios_in(subject)
    for scenario in scenarios:
        resolver = Resolver(draft_of(scenario))
        draft, cast = resolver.draft, Cast(scenario, resolver.draft, scenario.sides.values())
        entries = (entry for side in scenario.sides.values() for entry in side.members)
        fielded = dict.fromkeys(entry.use for entry in entries if entry.count)
        used = dict.fromkeys(
            [("combatants", name) for name in fielded] + [("maneuvers", name) for name in scenario.maneuvers]
        )
        for name in fielded:
            found += _on_block(resolver, cast, name, grave_only=True)
            carried = scenario.carried_by(scenario.combatants[name])
            used |= dict.fromkeys((section, move) for section, moves in carried.items() for move in moves)
        written = (each for section, name in used for each in resolver.lineage(section, fold(name)))
        found += _on_written(draft, written, _known_in(scenarios))
        found += _on_calls(scenario, draft)
        found += _on_sides(scenario, draft)
    found += _on_bearers(scenarios)
    return list({problem.message: problem for problem in found}.values())  # a record repeats its party in each fight


def advice_on_definitions(
    draft: Draft, definitions: Definitions, scenarios: Sequence[Scenario] = ()
) -> Iterator[Problem]:
    """`scenarios` are the fights of the file, if it has any."""
    resolver, sides = Resolver(draft), [side for each in scenarios for side in each.sides.values()]
    if key_in(draft.top, "roster"):
        sides.append(resolver.checked(Side, without(party_side(draft), "rules")))
    cast, known = Cast(definitions, draft, sides), _known_in(scenarios) if scenarios else ()
    own = [resolver.definitions[section][key] for section in SECTIONS for key in draft.definitions[section]]
    for written in draft.definitions["combatants"].values():
        yield from _on_block(resolver, cast, written.name, grave_only=False)
    yield from _on_written(draft, own, known)
    yield from on_cut_text([draft.top, draft.rules, *(each.body for each in own)], resolver.own_names)


def _known_in(scenarios: Sequence[Scenario]) -> Known:
    return within(max(each.rules.max_rounds for each in scenarios)) + among(max(each.size for each in scenarios))


def _on_written(draft: Draft, definitions: Iterable[Definition], known: Known) -> Iterator[Problem]:
    known += up_to(dict.fromkeys(map(fold, counters_in(draft)), MOST_COUNTED))
    yield from on_signs_in_file(draft)
    yield from on_conditions([draft.rules, draft.top], known)
    for name, body, bundled, _, replaces in definitions:
        if not bundled:
            yield from on_signs(body, name, replaces=replaces)
            yield from on_conditions(body, known)


def _on_block(resolver: Resolver, cast: Cast, name: str, *, grave_only: bool) -> Iterator[Problem]:
    line = resolver.lineage("combatants", fold(name))
    if all(each.bundled for each in line):
        return
    own = place_of(next(each.name for each in line if not each.bundled))
    body = resolver.inherited("combatants", fold(name))
    for doubt in cast.doubts(name, body):
        if doubt.is_grave or not grave_only:
            place = locate(body, doubt.path, own, at_key=True)
            place = place if place and own and place.file == own.file else own
            yield Problem(f"{name}: {doubt.message}", place, (str(name), doubt.add) if doubt.add else None)


def _on_sides(scenario: Scenario, draft: Draft) -> Iterator[Problem]:
    for name, side in scenario.sides.items():
        place = place_of(key_in(get(draft.top, "sides"), name), draft.place)
        yield from (Problem(doubt, place) for doubt in on_objectives(scenario, name))
        for entry in side.members:
            yield from (Problem(f"{entry.label}: {doubt}", place) for doubt in on_placing(scenario, entry))


def on_objectives(scenario: Scenario, name: str) -> Iterator[str]:
    side, last = scenario.sides[name], scenario.rules.max_rounds
    if side.hold_out and side.hold_out > last:
        yield f"{name} cannot hold out {side.hold_out} rounds, since max_rounds is {last}"
    if side.must_reach and all(entry.zone == side.must_reach.zone for entry in side.runners):
        yield f"{name} starts in the zone that it must reach; give must_reach another zone"
    holds = min((each.hold_out for each in scenario.sides.values() if each.hold_out and each is not side), default=0)
    if side.must_reach and holds and (why := fault_in_goal(scenario, name, holds, "the other side's hold_out")):
        yield why


def on_placing(scenario: Scenario, entry: Entry) -> Iterator[str]:
    if entry.surprised and isinstance(entry.arrives, int) and entry.arrives > 1:
        yield f"surprise lasts only for round 1, and it arrives in round {entry.arrives}; remove surprised"
    if entry.cover and all(each.zone == entry.zone for side in scenario.sides.values() for each in side.members):
        yield "cover counts only against shots from other zones, and everyone starts in the same one; give it a zone"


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
    for table in tables_in(data):
        if isinstance(found := table.get(key), list):
            yield from found
