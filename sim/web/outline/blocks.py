"""Stat blocks, as the form shows them."""

from typing import Any

from sim.scenario.files.drafts import party_side
from sim.scenario.model.house_rules import Rules
from sim.scenario.model.scenario import Definitions, Side
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.syntax.tree import without
from sim.web.documents import Document
from sim.web.outline.rules import rules_in_force
from sim.web.patching import read
from sim.web.sheets.members import members_in, roster_in
from sim.web.sheets.menus import menus
from sim.web.sheets.owners import Owners
from sim.web.sheets.view import Sheets


def _block(sheets: Sheets, name: str, about: dict[str, Any]) -> dict[str, Any]:
    definitions = sheets.definitions
    block = definitions.combatants[name]
    return block.model_dump(mode="json", exclude={"tactics", "modifiers", "triggers", "rules"}) | {
        "focus": block.full_focus,
        "defense": dict(zip(("melee", "ranged"), block.defenses, strict=True)),
        "carried": block.model_dump(exclude_unset=True).get("weapons", []),
        "weapons": {
            key: weapon.model_dump(include={"attack", "damage", "type", "pierce"})
            for key, weapon in definitions.weapons_of(block).items()
        },
        "powers": list(definitions.powers_of(block)),
        "aspects": list(definitions.aspects_of(block)),
        "play": block.tactics.play,
        "is_changed": bool(about["restore"]),
        "sheet": sheets.sheet(name) | about,
    }


def sheets_of_fight(document: Document) -> dict[str, Any]:
    scenario, resolver = document.scenario, Resolver(document.reading.draft)
    entries = [entry for side in scenario.sides.values() for entry in side.members]
    sheets = Sheets(scenario, resolver, list(scenario.sides.values()), scenario.rules)
    owners = Owners(read(document.text), resolver, entries)
    return {
        "blocks": {name: _block(sheets, name, owners.about(name)) for name in scenario.combatants},
        "menus": menus(resolver, entries),
    }


def cast(document: Document) -> dict[str, Any]:
    """A party, or a file of stat blocks."""
    reading, tree = document.reading, read(document.text)
    resolver, is_party = Resolver(reading.draft), reading.kind == "party"
    members = members_in(tree, resolver)
    definitions = Definitions.model_construct(None, **resolver.gather([each.use for each in members]))
    sides = [resolver.checked(Side, without(party_side(reading.draft), "rules"))] if is_party else []
    sheets = Sheets(definitions, resolver, sides, resolver.checked(Rules, reading.draft.rules))
    owners = Owners(tree, resolver, members)
    return {
        "name": reading.title,
        "description": reading.description,
        "is_party": is_party,
        "play": sides[0].play if sides else None,
        "members": [each.model_dump(include={"use", "id", "count"}) for each in members],
        "in_roster": len(roster_in(resolver)),
        "blocks": {name: _block(sheets, name, owners.about_member(name)) for name in definitions.combatants},
        "menus": menus(resolver, []),
        "rules": rules_in_force(document),
    }
