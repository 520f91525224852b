"""The way back from models: to the draft that edits are made in, and to plain data that stands alone."""

import operator
import re
from collections.abc import Iterator
from typing import Any

from sim.names import fold
from sim.scenario.files.drafts import SECTIONS, Draft
from sim.scenario.files.reader import Reader
from sim.scenario.files.sources import Uploads
from sim.scenario.model.house_rules import GRAMMAR
from sim.scenario.model.scenario import Scenario, Subject, scenarios_in


def draft_of(scenario: Scenario) -> Draft:
    """The draft that it was resolved from. One that was pickled, or made by a program, is written out as one."""
    origin = scenario.origin
    draft: Draft | None = origin.draft
    if draft and all(map(operator.is_, origin.fields, vars(scenario).values())):
        return draft
    return Reader(Uploads()).draft(_written(scenario))


def drafts_of(subject: Subject) -> list[Draft]:
    return [draft_of(each) for each in scenarios_in(subject)]


def document_of(subject: Subject) -> dict[str, Any]:
    """Plain data that `load_document` turns back into the subject, with no need of any other file."""
    if isinstance(subject, Scenario):
        written, switches = _written(subject), subject.rules.model_dump(exclude=set(GRAMMAR))
        return {"name": subject.name} | written | {"rules": written.get("rules", {}) | switches}
    encounters = [
        each.model_dump(include={"then", "mends"}) | {"scenario": document_of(each.scenario)}
        for each in subject.encounters
    ]
    return {"name": subject.name, "description": subject.description, "encounters": encounters}


def _written(scenario: Scenario) -> dict[str, Any]:
    """Tactics may name someone who is not in this fight. `elsewhere` keeps such a name from looking like a typo."""
    written = {key: value for key, value in scenario.model_dump(exclude_unset=True).items() if value}
    here = {fold(name) for section in SECTIONS for name in getattr(scenario, section)}
    here.update(name for block in scenario.combatants.values() for name in block.skillsets)
    here.update(scenario.counters)
    here.update(fold(entry.label) for side in scenario.sides.values() for entry in side.members)
    if absent := [name for name in dict.fromkeys(scenario.origin.names) if fold(name) not in here]:
        words = set(words_in(written))
        if mentioned := [name for name in absent if fold(name) in words]:
            written["elsewhere"] = mentioned
    return written


def words_in(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield fold(data)
        yield from re.findall(r"[\w']+", data)
    elif isinstance(data, dict | list):
        for item in data if isinstance(data, list) else (*data, *(data[key] for key in data if key != "description")):
            yield from words_in(item)
