"""An encounter's sides, their rows and their objectives, as the form shows them."""

from typing import Any

from sim.names import noun, spoken
from sim.scenario.advice.warnings import on_objectives, on_placing
from sim.scenario.model.house_rules import Rules
from sim.scenario.model.scenario import Entry, Scenario
from sim.scenario.words.house_rules import sets_told
from sim.web.documents import Document
from sim.web.entries import MOST_ZONE, for_the_form, start_of
from sim.web.mentions import Mention, mentions_in, named_by, open_to, uses_of
from sim.web.patching import read

PLAYS = [("", "Each its own"), ("as_written", "As written"), ("sensible", "Sensible play")]
COVERS = [(0, "None"), (1, "Light"), (2, "Heavy")]
_OBJECTIVES = {
    "hold_out": ("Hold out", "Wins by holding out to the end of round"),
    "must_fell": ("Fell someone", "Wins by felling"),
    "must_protect": ("Protect someone", "Loses if it fails to protect"),
    "must_reach": ("Reach a zone", "Wins by getting"),
}


def _row(document: Document, entry: Entry, mentions: list[Mention]) -> dict[str, Any]:
    scenario, told = document.scenario, [each.message for each in document.reading.warnings]
    doubts = list(on_placing(scenario, entry))
    if any(each.startswith(f"{entry.label} waits to be called") for each in told):
        doubts.append("it waits to be called, but nobody calls it; give someone a trigger that brings it in")
    if any(each.startswith((f"an effect brings {entry.use},", f"an effect brings {entry.label},")) for each in told):
        doubts.append("a trigger calls it in, but it is there from the start; set it to arrive If called")
    return entry.model_dump(mode="json") | {
        "title": spoken(entry.label),
        "warnings": [for_the_form(each, scenario) for each in doubts],
        "used_by": uses_of(scenario, entry, mentions),
        "start_fields": [each._asdict() for each in start_of(scenario, entry)],
    }


def _objective(scenario: Scenario, name: str, key: str) -> dict[str, Any]:
    side, (title, lead) = scenario.sides[name], _OBJECTIVES[key]
    shown = {"key": key, "title": title, "lead": lead, "is_set": bool(getattr(side, key))}
    if key == "hold_out" or not shown["is_set"]:
        return shown
    named, entries = named_by(scenario, name, key), open_to(scenario, name, key)
    others = dict.fromkeys(each.label for each in entries if not any(map(each.answers_to, named)))
    rows = {label: sum(each.answers_to(label) for each in entries) for label in (*named, *others)}
    return shown | {
        "named": named,
        "others": list(others),
        "titles": {label: f"Every {noun(label)}" if count > 1 else spoken(label) for label, count in rows.items()},
        "runners": sum(each.count for each in side.runners),
        "by_default": "the side, but for its allies",
    }


def _own_rules(scenario: Scenario, name: str) -> list[str]:
    if not (side := scenario.sides[name]).rules:
        return []
    block = scenario.combatants[side.members[0].use].model_copy(update={"rules": {}})
    return rules_in_words(scenario.rules_for(name, block), scenario.rules) or ["None that change anything."]


def rules_in_words(rules: Rules, under: Rules) -> list[str]:
    return [f"{each.name}." if each.name else each.rules[0].text for each in sets_told(rules, under)]


def sides(document: Document) -> list[dict[str, Any]]:
    scenario, mentions = document.scenario, mentions_in(read(document.text))
    return [
        {"name": name, **side.model_dump(mode="json", exclude={"rules", "members"})}
        | {
            "title": noun(name),
            "members": [_row(document, entry, mentions) for entry in side.members],
            "objectives": [_objective(scenario, name, key) for key in _OBJECTIVES],
            "own_rules": _own_rules(scenario, name),
            "warnings": [for_the_form(each, scenario) for each in on_objectives(scenario, name)],
        }
        for name, side in scenario.sides.items()
    ]


def choices(scenario: Scenario) -> dict[str, Any]:
    return {"plays": PLAYS, "covers": COVERS, "most_zone": MOST_ZONE, "most_rounds": scenario.rules.max_rounds}
