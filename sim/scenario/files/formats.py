"""The format of what users have stored, and the way from a saved record to the scenario that it holds."""

from contextlib import suppress
from typing import Any, TypeVar, cast

from sim.errors import BadInput, Problem, quote
from sim.scenario.model.effects import unanswerable
from sim.scenario.model.values import read_whole
from sim.scenario.syntax.tree import as_list, get, place_of, tables_in

FORMAT = 1

Document = TypeVar("Document", bound=dict[str, Any])


def check_format(document: Document) -> Document:
    version = get(document, "format")
    if version is not None and read_whole(version) != FORMAT:
        fix = f"this release reads format {FORMAT}; remove the line, or upgrade Holotable"
        raise BadInput(Problem(f"format is {quote(version)}, but {fix}", place_of(version, place_of(document))))
    return document


def saved_in(document: Document) -> Document:
    """The scenario that a saved result holds. Any other document is itself."""
    if get(document, "format") is None or get(document, "command") is None:
        return document
    several = get(document, "scenarios")  # a rating lists them, and a comparison names them
    held = as_list(get(document, "scenario") or (list(several.values()) if isinstance(several, dict) else several))
    if len(held) != 1 or not isinstance(held[0], dict):
        fix = "open the scenario's own file, or a result of run"
        raise BadInput(Problem(f"this result holds no single scenario; {fix}", place_of(document)))
    return with_dead_triggers_off(cast(Document, held[0]))


def with_dead_triggers_off(saved: Document) -> Document:
    """A file is refused for a trigger that its event could never fire. A record opens, and the trigger stays idle."""
    for table in tables_in(saved):
        condition, events = table.get("if"), list(map(str, as_list(table.get("when"))))
        with suppress(ValueError):  # it is told when the record is checked
            if isinstance(condition, str) and unanswerable(events, condition):
                table["if"] = "never"
    return saved
