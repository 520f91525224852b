"""The format of what users have stored, and the way from a saved record to the scenario that it holds."""

from contextlib import suppress
from typing import Any, TypeVar, cast

from sim.errors import BadInput, Problem, quote
from sim.names import fold
from sim.scenario.bundle import FIRST_RELEASE
from sim.scenario.files.drafts import SECTIONS, members_of
from sim.scenario.model.effects import unanswerable
from sim.scenario.model.values import read_whole
from sim.scenario.syntax.tree import as_list, get, merge, place_of, tables_in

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
    # Its edits may name a stat block that it does not hold. Only records from before sensible play lack this key.
    is_early = get(document, "command") in ("sweep", "balance", "compare") and "party_play" not in document
    return as_saved(cast(Document, held[0]), is_early=is_early)


def as_saved(saved: Document, *, is_early: bool = False) -> Document:
    """A record's scenario or adventure, made to mean what it did when it was saved."""
    for encounter in as_list(get(saved, "encounters")):
        if isinstance(encounter, dict) and isinstance(encounter.get("scenario"), dict):
            encounter["scenario"] = _with_its_library(encounter["scenario"], is_early)
    return _with_dead_triggers_off(_with_its_library(saved, is_early))


def _with_its_library(fight: Document, is_early: bool) -> Document:
    """A study that kept definitions as written once saved every section, but nothing of the library's in them."""
    sections, sides = [fight.get(section) for section in SECTIONS], fight.get("sides")
    if is_early and sides and "include" not in fight:
        return cast(Document, merge(fight, {"include": FIRST_RELEASE}))
    if "include" in fight or not all(isinstance(each, dict) for each in (*sections, sides)):
        return fight
    used = {fold(str(get(entry, "use"))) for side in fight["sides"].values() for entry in members_of(side)}
    is_whole = all(sections) and used <= set(map(fold, fight["combatants"])) and all(map(_has_parents, sections))
    return fight if is_whole else cast(Document, merge(fight, {"include": FIRST_RELEASE}))


def _has_parents(section: Any) -> bool:
    """Whether all that its definitions extend is in it too."""
    parents = {fold(name): fold(str(get(body, "extends") or "")) for name, body in section.items()}
    return all(not parent or (parent in parents and parent != name) for name, parent in parents.items())


def _with_dead_triggers_off(saved: Document) -> Document:
    """A file is refused for a trigger that its event could never fire. A record opens, and the trigger stays idle."""
    for table in tables_in(saved):
        condition, events = table.get("if"), list(map(str, as_list(table.get("when"))))
        with suppress(ValueError):  # it is told when the record is checked
            if isinstance(condition, str) and unanswerable(events, condition):
                table["if"] = "never"
    return saved
