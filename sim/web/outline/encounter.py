"""An encounter, as the form shows it."""

from typing import Any

from sim.scenario.load import draft_of
from sim.scenario.resolve.resolver import Resolver
from sim.web.catalog import library_definitions, own_cards
from sim.web.documents import Document
from sim.web.outline.blocks import sheet
from sim.web.outline.rules import rules_in_force


def encounter(document: Document) -> dict[str, Any]:
    scenario = document.scenario
    names = Resolver(draft_of(scenario)).names
    return {
        "name": scenario.name,
        "description": scenario.description,
        "party": scenario.party,
        "sides": [
            {"name": name, **side.model_dump(mode="json", exclude={"rules"})} for name, side in scenario.sides.items()
        ],
        "blocks": {name: sheet(scenario, name) for name in scenario.combatants},
        "own_blocks": [
            card for card in own_cards(draft_of(scenario), "") if card["name"] not in library_definitions().combatants
        ],
        "names": {"skillsets": sorted(names.skillsets), "weapons": sorted(names.weapons)},
        "rules": rules_in_force(document),
    }
