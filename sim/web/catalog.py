"""What there is to pick from: the library, and the user's own files."""

from functools import cache
from pathlib import Path
from typing import Any

from sim.errors import BadInput, quote
from sim.scenario.bundle import examples, parties, rule_sets
from sim.scenario.files.drafts import Draft
from sim.scenario.files.reader import Reader, open_file
from sim.scenario.files.sources import Uploads
from sim.scenario.load import read_rules, roster_of
from sim.scenario.model.scenario import Definitions, Entry
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.syntax.tree import as_list, get, key_in, place_of
from sim.web.documents import Document
from sim.web.naming import named_in
from sim.web.reading import Reading, reading_of

FIRST_EXAMPLE = "hangar-ambush"
FROM_LIBRARY = ""  # in place of the name of one of the user's files


def own_file(files: dict[str, str], name: str) -> Reading:
    if name not in files:
        raise BadInput(f"{quote(name)} is not on your shelf; import it again")
    return reading_of(files[name], name, files)


def party_draft(files: dict[str, str], name: str, source: str) -> Draft:
    if source != FROM_LIBRARY:
        return own_file(files, source).draft
    reader = Reader(Uploads())
    return reader.file(reader.find(name, parties(), "a party"))


def rule_set(files: dict[str, str], name: str, source: str) -> dict[str, Any]:
    """Written out, so that it names no file."""
    return own_file(files, source).draft.rules if source != FROM_LIBRARY else read_rules(name, files=False)


@cache
def library_definitions() -> Definitions:
    return Resolver(Draft()).everything(bundled=True)


def cards(definitions: Definitions, names: list[str], source: str) -> list[dict[str, Any]]:
    shown = {"description", "faction", "tags", "kind"}
    return [
        {"name": name, "source": source, **definitions.combatants[name].model_dump(include=shown)} for name in names
    ]


def own_cards(draft: Draft, source: str) -> list[dict[str, Any]]:
    """With the `file` that each is written in, which may be one that the draft includes."""
    names = [str(each.name) for each in draft.definitions["combatants"].values()]
    places = (place_of(each.name) for each in draft.definitions["combatants"].values())
    found = cards(Resolver(draft).everything(bundled=False), names, source)
    return [card | {"file": place and place.file} for card, place in zip(found, places, strict=True)]


def _party_card(draft: Draft, name: str, source: str) -> dict[str, Any]:
    roster = [get(Entry.spelled_out(entry), "use") for entry in as_list(roster_of(draft))]
    return {"name": name, "source": source, "title": get(draft.top, "name") or name, "roster": roster}


def _heading(name: str, path: Path) -> dict[str, Any]:
    document = open_file(path, {}, "a bundled file").document
    return {
        "name": name,
        "source": FROM_LIBRARY,
        "title": get(document, "name") or name,
        "description": get(document, "description") or "",
        "is_adventure": key_in(document, "encounters") is not None,
    }


@cache
def bundled() -> dict[str, Any]:
    definitions = library_definitions()
    return {
        "blocks": cards(definitions, list(definitions.combatants), FROM_LIBRARY),
        "parties": [_party_card(party_draft({}, name, FROM_LIBRARY), name, FROM_LIBRARY) for name in parties()],
        "rule_sets": [_heading(*each) for each in rule_sets().items()],
        "examples": [_heading(*each) | {"text": each[1].read_text("utf-8")} for each in examples().items()],
        "first_example": FIRST_EXAMPLE,
    }


def _with_errors(files: dict[str, str], name: str, error: BadInput) -> dict[str, Any]:
    return {
        "name": name,
        "kind": None,
        "problems": list(map(str, error.problems)),
        "likely_kind": Document.model_construct(name=name, text=files[name], files=files).likely_kind,
        "draws_on": named_in(files[name], files),
    }


def uploaded(files: dict[str, str]) -> dict[str, Any]:
    found: dict[str, Any] = {"files": [], "blocks": [], "parties": [], "rule_sets": []}
    for name in files:
        try:
            own = own_file(files, name)
            if own.kind == "rules":
                found["rule_sets"].append(
                    {"name": name, "source": name, "title": own.title, "description": own.description}
                )
            elif own.kind != "adventure":
                found["blocks"] += own_cards(own.draft, name)
            if own.kind in ("party", "scenario"):
                found["parties"].append(_party_card(own.draft, name, name))
            about = {"title": own.title, "description": own.description, "draws_on": own.draws_on}
            found["files"].append({"name": name, "kind": own.kind, "problems": []} | about)
        except BadInput as error:
            found["files"].append(_with_errors(files, name, error))
    return found
