"""Opening a scenario or an adventure. The rest of the program gets all its ways to load and change one from here."""

from dataclasses import replace
from typing import Any

from sim.errors import BadInput, Problem, quote
from sim.names import printable
from sim.scenario.bundle import examples
from sim.scenario.edit.changes import (
    RuleSource,
    checked_rules,
    read_play,
    read_rules,
    with_party,
    with_play,
    with_rules,
    without_entry,
)
from sim.scenario.files.drafts import roster_of
from sim.scenario.files.formats import as_saved, check_format, saved_in
from sim.scenario.files.reader import Opened, Reader, open_file, open_text
from sim.scenario.files.sources import File, Source, Uploads
from sim.scenario.model.scenario import Subject
from sim.scenario.resolve.adventures import resolve_adventure
from sim.scenario.resolve.documents import document_of, draft_of, drafts_of
from sim.scenario.resolve.encounters import ENEMIES, PARTY, EncounterText
from sim.scenario.resolve.party import check_definitions, load_definitions, load_party
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.syntax.parser import plain_tree
from sim.scenario.syntax.tree import get, key_in, merge, place_of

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
    "read_play",
    "read_rules",
    "roster_of",
    "subject_of",
    "with_party",
    "with_play",
    "with_rules",
    "without_entry",
]


def load(source: Source) -> Subject:
    """A scenario or an adventure, from a file, a saved result, or a bundled scenario's name."""
    return subject_of(open_file(source, examples(), "a scenario"))


def load_text(text: str, name: str = "scenario") -> Subject:
    """Like `load`, from text. It can name what is bundled, but reads no other file."""
    return subject_of(open_text(text, name))


def load_document(document: dict[str, Any]) -> Subject:
    """Like `load_text`, from plain data such as the scenario that a result holds."""
    if not isinstance(document, dict):
        raise BadInput(f"a scenario is a mapping with sides in it, not {quote(document)}")
    document = as_saved(saved_in(check_format(plain_tree(document))))
    return subject_of(Opened(Reader(Uploads()), File("scenario"), document))


def subject_of(opened: Opened) -> Subject:
    reader, file, document = opened
    draft = reader.draft(document)
    if not get(draft.top, "name"):
        draft = replace(draft, top=merge(draft.top, {"name": printable(file.path.stem)}))
    if key_in(draft.top, "encounters") is not None:
        return resolve_adventure(draft, reader)
    if (key := key_in(draft.top, "roster")) and not key_in(draft.top, "sides"):
        raise BadInput(Problem("this is a party, with no fight in it; give it to a scenario as --party", place_of(key)))
    return Resolver(draft, reader.problems).scenario()
