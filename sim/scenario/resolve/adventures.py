"""Resolving an adventure's encounters, each as a scenario of its own."""

from dataclasses import replace
from typing import Any, get_args

from sim.errors import BadInput, Problem, quote
from sim.names import fold
from sim.scenario.files.drafts import Draft, ids_in
from sim.scenario.files.reader import FILE_KEYS, Reader
from sim.scenario.model.scenario import MOST_ENCOUNTERS, Adventure, Encounter, Pause, Scenario
from sim.scenario.resolve.documents import draft_of, words_in
from sim.scenario.resolve.encounters import EncounterText, in_scopes, written_out
from sim.scenario.resolve.fight_files import from_file
from sim.scenario.resolve.party_scope import brought_by
from sim.scenario.resolve.resolver import PartyHeading, Resolver
from sim.scenario.syntax.tree import Table, as_list, get, key_in, merge, place_of, without

_KEYS = (*FILE_KEYS, "party", "encounters")


def resolve_adventure(draft: Draft, reader: Reader) -> Adventure:
    checker = Resolver(draft, reader.problems)
    heading = checker.validate(PartyHeading, without(draft.top, "encounters", "party"), "", None, None, _KEYS)
    bodies = list(map(_spelled_out, as_list(get(draft.top, "encounters"))))
    if not 1 <= len(bodies) <= MOST_ENCOUNTERS:
        checker.complain(f"an adventure has 1 to {MOST_ENCOUNTERS} encounters", key_in(draft.top, "encounters"))
        checker.finish()
    scenes = _scenes_in(bodies, draft, reader, checker)
    draft = _knowing(draft, bodies, scenes)

    encounters, is_first = [], True
    for number, body in enumerate(bodies, 1):
        text = checker.validate(EncounterText, body, f"encounters.{number}", place_of(body))
        try:
            if isinstance(get(body, "scenario"), str):
                if number not in scenes or not draft.is_whole:
                    continue
                if is_first:
                    is_first = False
                    _check_own(draft)
                scenario = Resolver(from_file(draft, body, number, scenes[number])).scenario(thorough=False)
            elif key := key_in(body, "scenario") if isinstance(body, dict) else None:
                scenario = _saved_encounter(body, key, reader)
            elif text or get(body, "enemies"):
                fight = written_out(draft, body, number)
                if is_first:  # definitions that nobody uses are checked too, and once is enough
                    is_first = False
                    Resolver(fight).scenario()
                scenario = Resolver(in_scopes(fight)).scenario(thorough=False)
            else:
                continue
        except BadInput as error:
            checker.problems += error.problems
            continue
        if text:
            encounters.append(Encounter.model_construct(scenario=scenario, then=text.then, mends=text.mends))
    checker.finish()
    assert heading is not None
    return adventure_of(heading.name, heading.description, encounters)


def adventure_of(name: str, description: str, encounters: list[Encounter]) -> Adventure:
    first, *others = (encounter.scenario for encounter in encounters)
    if not all(has_same_party(first, each) for each in others):
        fix = "change it in all of them, or make whoever is in only some an ally"
        raise BadInput(f"every encounter of an adventure must have the same party; {fix}")
    _check_counters([first, *others])
    return Adventure.model_construct(name=name, description=description, encounters=encounters)


def _check_counters(fights: list[Scenario]) -> None:
    """The party carries its counters from fight to fight, so a name must mean the same in all of them."""
    declared = {name: (fight, counter) for fight in reversed(fights) for name, counter in fight.counters.items()}
    for name, (first, counter) in declared.items():
        for fight in fights:
            both = f"{quote(name)} is a counter in {quote(first.name)}"
            if fight.counters.get(name, counter) != counter:
                fix = "give both the same `resets` and `most`, or rename one"
                raise BadInput(f"{both}, and another in {quote(fight.name)}; {fix}")
            if name not in fight.counters and any(name in block.skillsets for block in fight.combatants.values()):
                raise BadInput(f"{both}, and a Skillset in {quote(fight.name)}; rename one")


def has_same_party(*fights: Scenario) -> bool:
    """Allies come and go. Two files may spell a name in two ways, and write the same weapon in two."""
    ours, theirs = ([(e.count, each.combatants[e.use]) for e in each.sides[each.party].proper] for each in fights)
    if ours == theirs:
        return True
    pairs = zip((ours, theirs), fights, strict=True)
    return len({fold(str([(count, brought_by(block, each)) for count, block in party])) for party, each in pairs}) == 1


def _spelled_out(body: Any) -> Any:
    """An encounter may be only a scenario's name."""
    if not isinstance(body, str):
        return body
    table = Table(scenario=body)
    if place := place_of(body):
        table.place = place
    return table if place else dict(table)


def _scenes_in(bodies: list[Any], draft: Draft, reader: Reader, checker: Resolver) -> dict[int, Scenario]:
    """The scenarios that encounters name, each as it is by itself, by the encounter's number."""
    scenes = {}
    for number, body in enumerate(bodies, 1):
        if not isinstance(name := get(body, "scenario"), str):
            continue
        if not name or fold(name) in get_args(get_args(Pause)[0]):
            fix = f"a pause goes in the encounter before it, as then: {name}" if name else "name a scenario"
            checker.complain(f"encounters.{number}: {quote(name)} is not a fight; {fix}", name)
        else:
            try:
                scenes[number] = Resolver(reader.fight(name, draft.release)).scenario()
            except BadInput as error:
                checker.problems += error.problems
    return scenes


def _knowing(draft: Draft, bodies: list[Any], scenes: dict[int, Scenario]) -> Draft:
    """The adventure's rules and its party's tactics may name someone or something that is in only one fight."""
    ids = ids_in(get(body, key) for body in bodies for key in ("enemies", "allies"))
    if not scenes:
        return replace(draft, ids=ids)
    own = (each.body for section in draft.definitions.values() for each in section.values())
    mentioned = set(words_in([draft.rules, draft.top, *own]))
    names = [name for scene in scenes.values() for name in Resolver(draft_of(scene)).own_names]
    elsewhere = [*as_list(get(draft.top, "elsewhere")), *(name for name in names if fold(name) in mentioned)]
    sides = [get(draft.top, "party"), *(side.model_dump() for each in scenes.values() for side in each.sides.values())]
    ids = (*ids, *ids_in(sides), *(name for scene in scenes.values() for name in scene.combatants))
    return replace(draft, top=merge(draft.top, {"elsewhere": elsewhere}), ids=tuple(dict.fromkeys(ids)))


def _check_own(draft: Draft) -> None:
    resolver = Resolver(draft)
    resolver.check_own()
    resolver.finish()


def _saved_encounter(body: dict[str, Any], key: str, reader: Reader) -> Scenario:
    if not isinstance(body[key], dict):
        fault = f"scenario must name one file or bundled scenario, not {quote(body[key])}"
        raise BadInput(Problem(f"{fault}; write an encounter for each, as in scenario: ambush.yaml", place_of(key)))
    if without(body, "scenario", "then", "mends"):
        fix = "in a file of your own, name a scenario's file, or give the encounter its enemies instead"
        raise BadInput(Problem(f"a whole scenario here is for saved results; {fix}", place_of(key)))
    return Resolver(reader.draft(body[key]), reader.problems).scenario()
