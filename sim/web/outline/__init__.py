"""A file's text, as the form shows it."""

from typing import Any

from sim.errors import BadInput
from sim.scenario.model.scenario import Adventure
from sim.web.documents import Document
from sim.web.outline import adventure, blocks, encounter, rules
from sim.web.outline.findings import findings
from sim.web.repairs import repair_of

FORMS = {
    "scenario": ("encounter", encounter.encounter),
    "adventure": ("adventure", adventure.adventure),
    "party": ("cast", blocks.cast),
    "definitions": ("cast", blocks.cast),
    "rules": ("house_rules", rules.house_rules),
}


def outline(document: Document) -> dict[str, Any]:
    """The key that FORMS gives for the file's kind is filled in, unless the text has errors."""
    shown: dict[str, Any] = {key: None for key, _ in FORMS.values()}
    shown |= {"text": document.text, "encounters": [], "errors": [], "warnings": [], "draws_on": []}
    try:
        reading = document.reading
        key, form = FORMS[reading.kind]
        return shown | {
            key: form(document),
            "kind": reading.kind,
            "title": reading.title,
            "description": reading.description,
            "draws_on": reading.draws_on,
            "warnings": findings(reading.warnings, document.name),
            "encounters": [each.name for each in reading.subject.scenarios]
            if isinstance(reading.subject, Adventure)
            else [],
        }
    except BadInput as error:
        shown["repair"] = repair.steps if (repair := repair_of(document)) else []
        return shown | {"kind": document.likely_kind, "errors": findings(error.problems, document.name)}
