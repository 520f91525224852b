"""Stat blocks, as the form shows them."""

from typing import Any

from sim.names import fold
from sim.scenario.files.reader import library
from sim.scenario.load import draft_of
from sim.scenario.model.scenario import Scenario
from sim.web.documents import Document


def sheet(scenario: Scenario, name: str) -> dict[str, Any]:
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


def cast(document: Document) -> dict[str, Any]:
    """A party, or a file of stat blocks."""
    return {"name": document.reading.title, "description": document.reading.description}
