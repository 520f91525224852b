"""What the form's edits and its outline both know of a row: its limits, its start, and how to speak of it."""

import re
from typing import Any, NamedTuple

from sim.names import capital, spoken
from sim.scenario.model.scenario import Entry, Scenario, Start
from sim.scenario.resolve.fight_checks import start_limits
from sim.scenario.words.fights import side_words


def _most(schema: dict[str, Any]) -> int:
    return int(next(each["maximum"] for each in (schema, *schema.get("anyOf", ())) if "maximum" in each))


_ENTRY, _START = (model.model_json_schema()["properties"] for model in (Entry, Start))
MOST_ZONE = _most(_ENTRY["zone"])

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
        if subject := re.match(rf"(sides\.)?{re.escape(name)}(?= )", message):
            message = side_words(scenario, name) + message[subject.end() :]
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
