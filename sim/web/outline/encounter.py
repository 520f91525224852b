"""An encounter, as the form shows it."""

from typing import Any

from sim.scenario.load import draft_of
from sim.scenario.resolve.resolver import Resolver
from sim.web.catalog import library_definitions, own_cards
from sim.web.documents import Document
from sim.web.outline.blocks import sheets_of_fight
from sim.web.outline.rules import rules_in_force
from sim.web.outline.sides import choices, sides


def encounter(document: Document) -> dict[str, Any]:
    scenario, cards = document.scenario, own_cards(document.reading.draft, "")
    names = Resolver(draft_of(scenario)).names
    return {
        "name": scenario.name,
        "description": scenario.description,
        "party": scenario.party,
        "sides": sides(document),
        "choices": choices(scenario),
        **sheets_of_fight(document),
        "cards": cards,
        "own_blocks": [card for card in cards if card["name"] not in library_definitions().combatants],
        "names": {"skillsets": sorted(names.skillsets), "weapons": sorted(names.weapons)},
        "rules": rules_in_force(document),
    }
