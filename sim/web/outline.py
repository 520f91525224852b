"""An encounter's text, as the form shows it."""

from contextlib import suppress
from functools import cache
from typing import Any

from sim.errors import BadInput, Problem
from sim.names import fold
from sim.scenario.advice.warnings import advice
from sim.scenario.bundle import rule_sets
from sim.scenario.check import Finding
from sim.scenario.files.reader import library, open_text
from sim.scenario.load import draft_of, subject_of
from sim.scenario.model.house_rules import GRAMMAR, Rules, other_readings
from sim.scenario.model.scenario import Adventure, Scenario
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.syntax.tree import as_list, get
from sim.web.catalog import library_definitions, own_cards, own_file
from sim.web.documents import Document
from sim.web.editing import is_on, sets_in
from sim.web.patching import flow, read


def findings(problems: list[Problem], name: str) -> list[dict[str, Any]]:
    """Only those in the encounter's own text keep their line."""
    found = [Finding.of(problem, name) for problem in problems]
    return [each.model_dump() if each.file == name else {"message": each.message} for each in found]


def _leaves(values: dict[str, Any], within: str = "") -> dict[str, str]:
    """Each value as it would be typed, by its path."""
    found: dict[str, str] = {}
    for key, value in values.items():
        found |= _leaves(value, f"{within}{key}.") if isinstance(value, dict) else {within + key: flow(value)}
    return found


@cache
def switches() -> list[dict[str, Any]]:
    """Each switch of `rules:`, with the kind of control that it takes. One fight has no use for `recovery`."""
    schema, found = Rules.model_json_schema()["properties"], []
    for key, default in Rules().model_dump(exclude={*GRAMMAR, "recovery"}).items():
        about = schema[key]
        control = "toggle" if isinstance(default, bool) else "choice" if "enum" in about else "text"
        found.append(
            {
                "key": key,
                "description": Rules.model_fields[key].description,
                "control": "number" if type(default) is int else control,
                "defaults": _leaves({key: default}),
                "choices": about.get("enum", []),
                "low": about.get("minimum"),
                "high": about.get("maximum"),
                "is_ruling": key in other_readings(),
            }
        )
    return found


def _block(scenario: Scenario, name: str) -> dict[str, Any]:
    block, draft = scenario.combatants[name], draft_of(scenario)
    return block.model_dump(mode="json", exclude={"tactics", "modifiers", "triggers", "rules"}) | {
        "focus": block.full_focus,
        "defense": dict(zip(("melee", "ranged"), block.defenses, strict=True)),
        "carried": block.model_dump(exclude_unset=True).get("weapons", []),
        "weapons": {
            key: weapon.model_dump(include={"attack", "damage", "type", "pierce"})
            for key, weapon in scenario.weapons_of(block).items()
        },
        "powers": list(scenario.powers_of(block)),
        "aspects": list(scenario.aspects_of(block)),
        "play": block.tactics.play,
        "is_changed": fold(name) in draft.definitions["combatants"].keys() & library().definitions["combatants"].keys(),
    }


def _rules(document: Document, files: dict[str, str]) -> dict[str, Any]:
    scenario, written = document.scenario, get(read(document.text), "rules")
    named = set(map(fold, sets_in(written)))
    on = [name for name in rule_sets() if fold(name) in named]
    for name in files:
        with suppress(BadInput):  # the list of files says what is wrong with it
            own = own_file(files, name)
            on += [name] * (own.kind == "rules" and is_on(own.draft.rules, draft_of(scenario).rules))
    values = scenario.rules.model_dump(exclude=set(GRAMMAR))
    return {
        "values": _leaves(values),
        "own": [fold(key) for item in as_list(written) if isinstance(item, dict) for key in item],
        "sets": on,
    }


def _encounter(document: Document, files: dict[str, str]) -> dict[str, Any]:
    scenario = document.scenario
    names = Resolver(draft_of(scenario)).names
    return {
        "name": scenario.name,
        "description": scenario.description,
        "party": scenario.party,
        "sides": [
            {"name": name, **side.model_dump(mode="json", exclude={"rules"})} for name, side in scenario.sides.items()
        ],
        "blocks": {name: _block(scenario, name) for name in scenario.combatants},
        "own_blocks": [
            card for card in own_cards(draft_of(scenario), "") if card["name"] not in library_definitions().combatants
        ],
        "names": {"skillsets": sorted(names.skillsets), "weapons": sorted(names.weapons)},
        "rules": _rules(document, files),
    }


def outline(document: Document, files: dict[str, str]) -> dict[str, Any]:
    """With errors in the text there is no `encounter`; an adventure has `encounters` to choose from."""
    shown: dict[str, Any] = {"text": document.text, "encounter": None, "encounters": [], "errors": [], "warnings": []}
    try:
        shown["encounter"] = _encounter(document, files)
        shown["warnings"] = findings(advice(document.scenario), document.name)
    except BadInput as error:
        shown["errors"] = findings(error.problems, document.name)
        with suppress(BadInput):
            if isinstance(subject := subject_of(open_text(document.text, document.name, files)), Adventure):
                shown |= {"errors": [], "encounters": [each.name for each in subject.scenarios]}
    return shown
