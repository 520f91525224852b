"""An adventure, as the form shows it."""

from typing import Any

from sim.web.documents import Document


def adventure(document: Document) -> dict[str, Any]:
    return {"name": document.reading.title, "description": document.reading.description}
