"""An encounter's sides, their rows and their objectives, as the form shows them."""

import re
from typing import Any, NamedTuple

from sim.names import capital, fold, noun, spoken
from sim.scenario.advice.warnings import on_objectives, on_placing
from sim.scenario.model.house_rules import Rules
from sim.scenario.model.scenario import Entry, Scenario, Start
from sim.scenario.resolve.fight_checks import start_limits
from sim.scenario.syntax.tree import place_of
from sim.scenario.words.fights import side_words
from sim.scenario.words.house_rules import sets_told
from sim.web.catalog import own_cards
from sim.web.documents import Document
from sim.web.mentions import Mention, mentions_in, named_by, open_to, uses_of
from sim.web.patching import read


def _most(schema: dict[str, Any]) -> int:
    return int(next(each["maximum"] for each in (schema, *schema.get("anyOf", ())) if "maximum" in each))


_ENTRY, _START = (model.model_json_schema()["properties"] for model in (Entry, Start))
MOST_ZONE = _most(_ENTRY["zone"])

PLAYS = [("", "Each its own way"), ("as_written", "As written"), ("sensible", "Sensibly")]
COVERS = [(0, "None"), (1, "Light"), (2, "Heavy")]
_OBJECTIVES = {
    "hold_out": ("Hold out", "Wins by holding out to the end of round"),
    "must_fell": ("Fell someone", "Wins by felling"),
    "must_protect": ("Protect someone", "Loses if it fails to protect"),
    "must_reach": ("Reach a zone", "Wins by getting"),
}
_STARTS = {"marks": "Marks", "wounds": "Wounds", "stress": "Stress", "traumas": "Traumas", "focus": "Focus left"}

_FILE_WORDS = {  # what messages about a file say, and what the form calls it
    "; add a stat block, such as [stormtrooper]": " who comes without being called",
    "take `ally: true` from one of them": "one of them must be more than an ally",
    "lower someone's `start`": "let someone start less hurt",
    "name more in `who`": "send more",
    "give must_reach another zone": "choose another zone",
    "the other side's hold_out": "the round that the other side holds out to",
    "remove surprised": "switch Surprised off",
    "give it a zone": "move it to another zone",
    "give it arrives: called": "set it to arrive If called",
    "max_rounds": "Max rounds",
}


def for_the_form(message: str, scenario: Scenario) -> str:
    """A message about a side or a row, without its path and the file's keys."""
    for name in sorted(scenario.sides, key=len, reverse=True):
        message = re.sub(rf"^(sides\.)?{re.escape(name)}(?= )", lambda _: side_words(scenario, name), message)  # noqa: B023
        message = re.sub(rf"^sides\.{re.escape(name)}\.([^:]*: )?", "", message)
    for written, shown in _FILE_WORDS.items():
        message = message.replace(written, shown)
    message = re.sub(r"write (wounds|traumas): .*", r"add one to its \1 instead", message)
    return capital(message.replace("_", " ")) + "." * (message[-1:] not in ".?")


class StartField(NamedTuple):
    key: str
    label: str
    value: int
    fresh: int
    most: int


def start_of(scenario: Scenario, entry: Entry) -> list[StartField]:
    """All that this entry can start with more or less of."""
    block, start = scenario.combatants[entry.use], entry.start or Start()
    limits = start_limits(block) | {"hero_points": _most(_START["hero_points"])}
    fresh, labels = (
        {"focus": block.full_focus, "hero_points": block.hero_points},
        _STARTS | {"hero_points": "Hero Points"},
    )
    fields = [
        StartField(
            key, labels[key], fresh[key] if (now := getattr(start, key)) is None else now, fresh.get(key, 0), most
        )
        for key, most in limits.items()
        if most
    ]
    return fields + [
        StartField(f"counters.{name}", spoken(name), start.counters.get(name, 0), 0, counter.most)
        for name, counter in scenario.counters.items()
    ]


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
    named, labels = named_by(scenario, name, key), (each.label for each in open_to(scenario, name, key))
    return shown | {
        "named": named,
        "others": [each for each in dict.fromkeys(labels) if fold(each) not in map(fold, named)],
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


def cast_here(document: Document) -> list[dict[str, Any]]:
    """A card for each stat block that the encounter defines or includes, with the file that it is written in."""
    draft = document.reading.draft
    places = (place_of(own.name) for own in draft.definitions["combatants"].values())
    cards = own_cards(draft, "")
    return [card | {"file": place and place.file} for card, place in zip(cards, places, strict=True)]


def choices(scenario: Scenario) -> dict[str, Any]:
    return {"plays": PLAYS, "covers": COVERS, "most_zone": MOST_ZONE, "most_rounds": scenario.rules.max_rounds}
