"""Resolving an adventure's encounters, each as a scenario of its own."""

from dataclasses import replace
from typing import Any

from pydantic import Field

from sim.errors import BadInput, Place, Problem
from sim.names import fold
from sim.scenario.files.drafts import Draft, ids_in, members_of, play_in
from sim.scenario.files.reader import FILE_KEYS, Reader
from sim.scenario.model.house_rules import stack
from sim.scenario.model.scenario import MOST_ENCOUNTERS, Adventure, Cover, Encounter, Entry, Pause, Scenario, as_side
from sim.scenario.model.values import Model, Prose, Switch, Zones
from sim.scenario.resolve.party_scope import in_release, with_party_scope
from sim.scenario.resolve.resolver import PartyHeading, Resolver
from sim.scenario.syntax.tree import as_list, get, key_in, merge, place_of, text_at, without

PARTY, ENEMIES = "party", "enemies"  # the sides of an adventure's encounters
_KEYS = (*FILE_KEYS, "party", "encounters")


class Placing(Model):
    """Where the party starts an encounter."""

    zone: Zones = 0
    cover: Cover = 0
    surprised: Switch = False


class EncounterText(Model):
    """One encounter of an adventure, as written."""

    name: Prose = Field("", description="A title.")
    description: Prose = Field("", description="What it is about.")
    enemies: Any = Field(None, description="The other side: a list of entries, or a mapping with `members`.")
    party: Any = Field(None, description="The party's `zone`, `cover`, `surprised`, `play` and objectives here.")
    rules: Any = Field(None, description="House rules for this encounter, on top of the adventure's.")
    then: Pause = Field("nothing", description="The pause that follows it.")
    mends: Switch = Field(False, description="That pause also ends third Wounds and third Traumas.")
    scenario: Any = Field(None, description="In saved results, the whole resolved scenario.")


def resolve_adventure(draft: Draft, reader: Reader) -> Adventure:
    checker = Resolver(draft, reader.problems)
    heading = checker.validate(PartyHeading, without(draft.top, "encounters", "party"), "", None, None, _KEYS)
    bodies = as_list(get(draft.top, "encounters"))
    if not 1 <= len(bodies) <= MOST_ENCOUNTERS:
        checker.complain(f"an adventure has 1 to {MOST_ENCOUNTERS} encounters", key_in(draft.top, "encounters"))
        checker.finish()
    draft = replace(draft, ids=ids_in(get(body, "enemies") for body in bodies))

    encounters, is_first = [], True
    for number, body in enumerate(bodies, 1):
        text = checker.validate(EncounterText, body, f"encounters.{number}", place_of(body))
        try:
            if key := key_in(body, "scenario") if isinstance(body, dict) else None:
                scenario = _saved_encounter(body, key, reader)
            elif text or get(body, "enemies"):
                fight = _encounter(draft, body, number)
                if is_first:  # definitions that nobody uses are checked too, and once is enough
                    is_first = False
                    Resolver(fight).scenario()
                scenario = _fight(fight)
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
    scenarios = [encounter.scenario for encounter in encounters]
    rosters = [[(e.count, each.combatants[e.use]) for e in each.sides[each.party].members] for each in scenarios]
    if any(roster != rosters[0] for roster in rosters):
        raise BadInput("every encounter of an adventure must have the same party; change it in all of them")
    return Adventure.model_construct(name=name, description=description, encounters=encounters)


def _fight(draft: Draft) -> Scenario:
    shared, party = Draft().definitions, Draft().definitions
    roster = members_of(get(get(draft.top, "sides"), PARTY))
    for section, found in in_release(
        replace(draft, release=draft.party_release), draft.release, roster
    ).definitions.items():
        for key, own in found.items():
            (party if own.party_only else shared)[section][key] = own
    return Resolver(with_party_scope(replace(draft, definitions=shared), party)).scenario(thorough=False)


def _saved_encounter(body: dict[str, Any], key: str, reader: Reader) -> Scenario:
    if not isinstance(body[key], dict) or without(body, "scenario", "then", "mends"):
        fix = "in a file of your own, give the encounter its enemies instead"
        raise BadInput(Problem(f"scenario is for saved results, where it is the whole fight; {fix}", place_of(key)))
    return Resolver(reader.draft(body[key]), reader.problems).scenario()


def _encounter(draft: Draft, body: dict[str, Any], number: int) -> Draft:
    at = place_of(body, draft.place) or Place("adventure")
    roster, here = get(draft.top, "party"), get(body, "party") or {}
    if not roster and not draft.is_whole:
        roster = [{"use": "the party that could not be read"}]  # unknown, and so passed over
    if not roster:
        fix = "a file, a bundled party's name, or a list such as party: [jedi_knight, padawan]"
        raise BadInput(Problem(f"an adventure needs a party: {fix}", draft.place))
    if not isinstance(here, dict) or key_in(here, "members") or key_in(here, "use"):
        fix = "here it takes only zone, cover, surprised, play, rules and objectives"
        raise BadInput(Problem(f"the party is named once, at the top; {fix}", place_of(key_in(body, "party"))))
    side = as_side(roster)
    placing = {key: value for key, value in here.items() if fold(key) in Placing.model_fields}
    entries = (Entry.spelled_out(entry) for entry in members_of(side))
    changes = {
        "members": [merge(entry, placing) if isinstance(entry, dict) else entry for entry in entries],
        "rules": stack(get(side, "rules") or {}, get(here, "rules") or {}),
        **play_in(here, draft.top, side),
    }
    party = without(merge(side, here), *Placing.model_fields, *changes) | changes
    sides = {text_at(PARTY, at): party, text_at(ENEMIES, at): get(body, "enemies")}
    top = {key: get(body, key) for key in ("name", "description")} | {"elsewhere": get(draft.top, "elsewhere")}
    top |= {"name": top["name"] or f"Encounter {number}", "sides": sides}
    return replace(draft, top=top, rules=stack(draft.rules, get(body, "rules") or {}), place=at)
