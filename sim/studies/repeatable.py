"""The scenario that a result keeps, such that making the study's edits to it gives the same fights again."""

from collections.abc import Iterable
from typing import Any

from pydantic_core import to_jsonable_python

from sim.scenario.load import document_of, draft_of, load_document
from sim.scenario.model import Adventure, Scenario, Subject
from sim.scenario.paths import Edits, edit
from sim.scenario.problems import BadInput


def _as_written(scenario: Scenario) -> dict[str, Any]:
    sections = draft_of(scenario).definitions.items()
    written = {section: {each.name: each.body for each in found.values()} for section, found in sections}
    return document_of(scenario) | dict(to_jsonable_python(written))


def _agree(resolved: Subject, edits: Edits, edited: Subject) -> bool:
    try:
        return edit(resolved, edits) == edited
    except BadInput:
        return False


def document_to_edit(subject: Subject, tried: Iterable[tuple[Edits, Subject]]) -> dict[str, Any]:
    """`tried` holds edits and what they made of the subject.

    Resolving drops `extends`, and definitions that nobody carries. If an edit needs those, they are kept as written.
    """
    document = document_of(subject)
    resolved = load_document(document)
    if all(_agree(resolved, edits, edited) for edits, edited in tried):
        return document
    if not isinstance(subject, Adventure):
        return _as_written(subject)
    fights = zip(document["encounters"], subject.scenarios, strict=True)
    return document | {"encounters": [encounter | {"scenario": _as_written(each)} for encounter, each in fights]}
