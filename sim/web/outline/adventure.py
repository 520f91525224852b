"""An adventure, as the form shows it."""

from typing import Any

from sim.names import capital, fold
from sim.report.parts.fights import roll_call
from sim.scenario.advice.warnings import on_objectives, on_placing
from sim.scenario.bundle import parties
from sim.scenario.files.sources import file_name
from sim.scenario.model.house_rules import Rules
from sim.scenario.model.scenario import MOST_ENCOUNTERS, Scenario
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.syntax.tree import get, key_in
from sim.scenario.words.fights import objective_words, place_words
from sim.scenario.words.house_rules import pause_words
from sim.web.adventures import Fight, fights_in
from sim.web.catalog import FROM_LIBRARY
from sim.web.documents import Document
from sim.web.entries import for_the_form
from sim.web.outline.rules import rules_in_force
from sim.web.outline.sides import PLAYS, rules_in_words
from sim.web.patching import read
from sim.web.sheets.menus import menus

PAUSES = [("nothing", "No pause"), ("breather", "A breather"), ("rest", "A rest"), ("session", "The session ends")]


def _notes(fight: Fight, rules: Rules) -> list[str]:
    """What else is so in this fight."""
    scenario = fight.encounter.scenario
    party = scenario.sides[scenario.party]
    allies = party.model_copy(update={"members": [each for each in party.members if each.ally]})
    notes = [f"With {roll_call(allies)}."] if allies.size else []
    if get(fight.written, "party"):
        places = (f"{each.label.replace('_', ' ')} in {place_words(each)}" for each in party.proper)
        notes.append(f"The adventure places the party: {'; '.join(places)}.")
    notes += (each for each in objective_words(scenario) if "only its allies" not in each)
    return notes + [f"House rule: {each}" for each in rules_in_words(scenario.rules, rules)]


def _warnings(scenario: Scenario) -> list[str]:
    found = [each for name in scenario.sides for each in on_objectives(scenario, name)]
    entries = (entry for side in scenario.sides.values() for entry in side.members)
    found += (f"{entry.label}: {each}" for entry in entries for each in on_placing(scenario, entry))
    return [for_the_form(each, scenario) for each in found]


def _fight(fight: Fight, rules: Rules) -> dict[str, Any]:
    scenario, then = fight.encounter.scenario, fight.encounter.then
    gives = "nothing" if then == "nothing" else pause_words(scenario.rules.recovery, then)
    return {
        "name": scenario.name,
        "description": scenario.description,
        "file": fight.file,
        "is_bundled": bool(fight.named and not fight.file),
        "enemies": capital(roll_call(*(side for name, side in scenario.sides.items() if name != scenario.party))),
        "notes": _notes(fight, rules),
        "warnings": _warnings(scenario),
        "then": then,
        "mends": fight.encounter.mends,
        "gives": f"Gives back {gives}.",
    }


def party_named_in(document: Document) -> dict[str, str] | None:
    """The card of the party that an adventure names, unless it lists its own."""
    if not isinstance(name := get(read(document.text), "party"), str):
        return None
    if file := key_in(document.files, file_name(name)):
        return {"name": file, "source": file}
    return {"name": key, "source": FROM_LIBRARY} if (key := key_in(parties(), name.removesuffix(".yaml"))) else None


def adventure(document: Document) -> dict[str, Any]:
    fights, draft = fights_in(document), document.reading.draft
    first = fights[0].encounter.scenario
    rules = Rules.model_validate(draft.rules)
    party = first.sides[first.party]
    return {
        "name": document.reading.title,
        "description": document.reading.description,
        "party": party_named_in(document),
        "roster": capital(roll_call(party.model_copy(update={"members": party.proper}))),
        "play": fold(get(draft.top, "play") or ""),
        "rules_told": rules_in_words(rules, Rules()),
        "rules": rules_in_force(document),
        "menus": menus(Resolver(draft), []),
        "fights": [_fight(fight, rules) for fight in fights],
        "choices": {"plays": PLAYS, "pauses": PAUSES, "most_fights": MOST_ENCOUNTERS},
    }
