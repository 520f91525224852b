"""Opening a scenario or an adventure. The rest of the program gets all its ways to load and change one from here."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from sim.errors import BadInput, Problem, quote
from sim.names import printable
from sim.scenario.edit.changes import RuleSource, checked_rules, read_rules, with_party, with_rules, without_entry
from sim.scenario.files.drafts import roster_of
from sim.scenario.files.reader import (
    Reader,
    Source,
    check_format,
    examples,
    open_file,
    saved_in,
    with_dead_triggers_off,
)
from sim.scenario.files.yaml_tree import get, key_in, merge, place_of, plain_tree
from sim.scenario.model.scenario import Subject
from sim.scenario.resolve.adventures import ENEMIES, PARTY, EncounterText, resolve_adventure
from sim.scenario.resolve.documents import document_of, draft_of, drafts_of
from sim.scenario.resolve.party import check_definitions, load_definitions, load_party
from sim.scenario.resolve.resolver import Resolver

__all__ = [
    "ENEMIES",
    "PARTY",
    "EncounterText",
    "RuleSource",
    "Source",
    "check_definitions",
    "checked_rules",
    "document_of",
    "draft_of",
    "drafts_of",
    "load",
    "load_definitions",
    "load_document",
    "load_party",
    "load_text",
    "open_file",
    "read_rules",
    "roster_of",
    "subject_of",
    "with_party",
    "with_rules",
    "without_entry",
]


def load(source: Source) -> Subject:
    """A scenario or an adventure, from a file, a saved result, or a bundled scenario's name."""
    reader, path, document = open_file(source, examples(), "a scenario")
    return subject_of(document, reader, path.stem)


def load_text(text: str, name: str = "scenario") -> Subject:
    """Like `load`, from text. It can name what is bundled, but reads no other file."""
    reader = Reader(None)
    return subject_of(reader.document(text.encode(errors="replace"), name), reader, Path(name).stem)


def load_document(document: dict[str, Any]) -> Subject:
    """Like `load_text`, from plain data such as the scenario that a result holds."""
    if not isinstance(document, dict):
        raise BadInput(f"a scenario is a mapping with sides in it, not {quote(document)}")
    return subject_of(with_dead_triggers_off(saved_in(check_format(plain_tree(document)))), Reader(None), "scenario")


def subject_of(document: dict[str, Any], reader: Reader, name: str) -> Subject:
    draft = reader.draft(document)
    if not get(draft.top, "name"):
        draft = replace(draft, top=merge(draft.top, {"name": printable(name)}))
    if key_in(draft.top, "encounters") is not None:
        return resolve_adventure(draft, reader)
    if (key := key_in(draft.top, "roster")) and not key_in(draft.top, "sides"):
        raise BadInput(Problem("this is a party, with no fight in it; give it to a scenario as --party", place_of(key)))
    return Resolver(draft, reader.problems).scenario()
