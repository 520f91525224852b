"""Gathering what a file says: its own text, what it includes, its rule sets, and the library."""

from __future__ import annotations

import os
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from sim.errors import BadInput, Place, Problem, keep_problems, quote
from sim.names import fold, suggest
from sim.scenario.files.drafts import SECTIONS as SECTIONS
from sim.scenario.files.drafts import Definition, extended, on_top, party_side
from sim.scenario.files.drafts import Draft as Draft
from sim.scenario.files.drafts import Sections as Sections
from sim.scenario.files.drafts import layer as layer
from sim.scenario.files.drafts import members_of as members_of
from sim.scenario.files.yaml_tree import (
    Table,
    as_list,
    get,
    key_in,
    merge,
    parse,
    place_of,
    placed_like,
    read_bytes,
    tables_in,
    text_at,
    without,
)
from sim.scenario.model.effects import unanswerable
from sim.scenario.model.house_rules import stack
from sim.scenario.model.values import read_whole
from sim.scenario.resolve.messages import fix_for_mapping, fix_for_top_key

FILE_KEYS = ("include", "extends", "rules", *SECTIONS)
TOP_KEYS = ("format", "name", "description", "elsewhere", "sides", "party", "roster", "encounters")
MOST_FILES = 100
MOST_DEFINITIONS = 2000  # in each section of a file
FORMAT = 1

LIBRARY = Path(__file__).parents[1] / "library"


Source = str | os.PathLike[str]
Document = TypeVar("Document", bound=dict[str, Any])


def examples_folder() -> Path:
    """A wheel holds the bundled scenarios inside the package; a checkout holds them at its top."""
    packaged = Path(__file__).parents[1] / "examples"
    return packaged if packaged.is_dir() else Path(__file__).parents[3] / "scenarios"


def bundled_in(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}


def examples() -> dict[str, Path]:
    return bundled_in(examples_folder())


def rule_sets() -> dict[str, Path]:
    return bundled_in(LIBRARY / "rules")


def parties() -> dict[str, Path]:
    return bundled_in(LIBRARY / "parties")


@cache
def library() -> Draft:
    definitions = Draft().definitions
    for path in bundled_in(LIBRARY).values():
        for section, found in Reader(None).file(path).definitions.items():
            definitions[section] |= {key: each._replace(bundled=True) for key, each in found.items()}
    return Draft(definitions=definitions)


class Reader:
    """Reads one file and those that it names. With no folder, it reads only what is bundled."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.problems: list[Problem] = []
        self.opened = 0
        self.chain: list[Path] = []
        self.drafts: dict[Path, Draft] = {}
        self.rule_files: dict[Path, dict[str, Any]] = {}
        self.records: set[str] = set()  # the files that were saved results

    def complain(self, message: str, node: object) -> None:
        keep_problems(self.problems, Problem(message, place_of(node)))

    def keep(self, error: BadInput, node: object) -> None:
        keep_problems(self.problems, *(replace(each, place=each.place or place_of(node)) for each in error.problems))

    def names_in(self, value: Any) -> list[Any]:
        if len(names := as_list(value)) > MOST_FILES:
            raise BadInput(Problem(f"this lists more than {MOST_FILES} items, which is the limit", place_of(value)))
        return names

    def find(self, name: object, bundled: dict[str, Path], what: str) -> Path:
        """A file beside the one in hand, or else something bundled."""
        if not isinstance(name, str) or not name:
            raise BadInput(Problem(f"must name {what}, not {quote(name)}", place_of(name)))
        folder = self.chain[-1].parent if self.chain else self.folder
        if folder is not None:
            for path in (folder / name, folder / name.replace("\\", "/")):
                if os.path.exists(path) and not os.path.isdir(path):
                    return path
        # A file that the user asks for by its full name is never swapped for a bundled one.
        if key := key_in(bundled, name.removesuffix(".yaml") if folder is None or self.chain else name):
            return bundled[key]
        if folder is None:
            fix = "files cannot be read from here, so paste its contents in" + suggest(name, bundled) * bool(bundled)
            raise BadInput(Problem(f"{quote(name)} is not bundled; {fix}", place_of(name)))
        if os.path.isdir(folder / name):
            raise BadInput(Problem(f"{name} is a folder; name {what} in it", place_of(name)))
        nearby = [str(Path(name).parent / path.name) for path in _yaml_files((folder / name).parent)]
        raise BadInput(
            Problem(f"cannot find {what} called {name[:200]}{suggest(name, [*nearby, *bundled])}", place_of(name))
        )

    def document(self, source: bytes, file: str) -> Table:
        document = parse(source, file, self.problems)
        if document is None or document == {}:
            raise BadInput(Problem("the file is empty; `holotable new` writes one to start from", Place(file, 1, 1)))
        if not isinstance(document, Table):
            fix = "a file is made of `key: value` lines, such as sides:"
            raise BadInput(Problem(f"this is {quote(document)}, but {fix}", document.place))
        if (saved := saved_in(check_format(document))) is not document:
            self.records.add(file)
        return saved

    def enter(self, path: Path, asked_at: Place | None) -> Table:
        """Start on a file. Its reader leaves it with `self.chain.pop()`."""
        if path.resolve() in (opened.resolve() for opened in self.chain):
            circle = " -> ".join(file.name for file in (*self.chain, path))
            raise BadInput(Problem(f"these files name each other in a cycle: {circle}; break it", asked_at))
        self.opened += 1
        if self.opened > MOST_FILES:
            raise BadInput(Problem(f"more than {MOST_FILES} files are drawn in, which is the limit", asked_at))
        document = self.document(read_bytes(path, asked_at), str(path))
        self.chain.append(path)
        return document

    def file(self, path: Path, asked_at: Place | None = None) -> Draft:
        """A file that another draws on."""
        if path.resolve() not in self.drafts:
            document = self.enter(path, asked_at)
            known = (*FILE_KEYS, *TOP_KEYS)
            strays = without(document, *known)
            for key in strays:
                self.complain(f"unknown key {quote(key)}{fix_for_top_key(key, known)}", key)
            try:
                self.drafts[path.resolve()] = self.draft(without(document, *map(fold, strays)))
            finally:
                self.chain.pop()
        return self.drafts[path.resolve()]

    def drawn_in(self, name: Any, bundled: dict[str, Path], what: str, at: str | None) -> Draft:
        """Like `file`, but one that cannot be read does not hide the other faults of the file in hand."""
        try:
            return self.file(self.find(name, bundled, what), place_of(name))
        except BadInput as error:
            self.keep(error, at)
            return Draft(is_whole=False)

    def draft(self, document: dict[str, Any]) -> Draft:
        """A document's definitions and rules, over those of the files that it extends or includes."""
        under, top = Draft(), self.with_inner_rules(without(document, *FILE_KEYS))
        for name in self.names_in(get(document, "include")):
            under = self.joined(under, self.drawn_in(name, parties(), "a file", key_in(document, "include")), name)
        if key_in(top, "encounters") and isinstance(name := get(top, "party"), str) and not _is_block(name, document):
            party = self.drawn_in(name, parties(), "a party", name)
            top = without(top, "party") | {"party": party_side(party) if party.is_whole else []}
            under = on_top(replace(party, rules={}, definitions=_for_the_party(party)), under)
        if (name := get(document, "extends")) is not None:
            parent = self.drawn_in(name, examples(), "a scenario", key_in(document, "extends"))
            if parent.place and parent.place.file in self.records and key_in(parent.top, "encounters"):
                fix = "extend the adventure's own file, or change the record with --set and --rules"
                self.complain(f"the record of an adventure cannot be extended; {fix}", name)
            under, top = on_top(parent, under), extended(without(parent.top, "name"), top)
        own = {section: self.section(document, section) for section in SECTIONS}
        return on_top(under, Draft(top, own, self.rules(get(document, "rules")), place_of(document)))

    def with_inner_rules(self, top: dict[str, Any]) -> dict[str, Any]:
        """Files of rules are read now, while it is known which folder they are named from."""

        def expanded(body: dict[str, Any], *keys: str) -> dict[str, Any]:
            return placed_like({k: self.with_rules(v) if fold(k) in keys else v for k, v in body.items()}, body)

        top = expanded(top, "party")
        if (key := key_in(top, "sides")) and isinstance(top[key], dict):
            top[key] = expanded(top[key], *map(fold, top[key]))
        if key := key_in(top, "encounters"):
            bodies = (self.with_rules(body) for body in as_list(top[key]))
            top[key] = [expanded(body, "party", "enemies") if isinstance(body, dict) else body for body in bodies]
        return top

    def joined(self, first: Draft, second: Draft, name: str) -> Draft:
        """Two included files. Neither outranks the other, so they may not disagree on a name."""
        for section in SECTIONS:
            for key, definition in second.definitions[section].items():
                other = first.definitions[section].get(key)
                if other and other.body != definition.body:
                    where = f"{place_of(other.name)} and {place_of(definition.name)}"
                    self.complain(f"{quote(definition.name)} is defined at both {where}; rename one", name)
        definitions = {section: first.definitions[section] | second.definitions[section] for section in SECTIONS}
        return replace(on_top(first, second), definitions=definitions, top={})

    def section(self, document: dict[str, Any], section: str) -> dict[str, Definition]:
        bodies, at = get(document, section), key_in(document, section)
        if bodies and not isinstance(bodies, dict):
            typing = fix_for_mapping(bodies)
            fix = typing or "; write each as NAME: {key: value}, with no - before it"
            fault = f"{section} must be a mapping of names to definitions, not {quote(bodies)}"
            self.complain(fault + fix, bodies if typing else at)
        if not isinstance(bodies, dict):
            return {}
        if len(bodies) > MOST_DEFINITIONS:
            raise BadInput(Problem(f"more than {MOST_DEFINITIONS:,} {section}, which is the limit", place_of(at)))
        return {fold(name): Definition(name, self.with_rules(body or {})) for name, body in bodies.items()}

    def with_rules(self, body: Any) -> Any:
        """A side or stat block, with the rule sets that it names written out."""
        if not isinstance(body, dict) or (key := key_in(body, "rules")) is None:
            return body
        return merge(without(body, "rules"), {key: self.rules(body[key])})

    def rules(self, value: Any) -> dict[str, Any]:
        """Switches, the name of a set, a file, `a+b`, or a list of those, as one mapping."""
        stacked: dict[str, Any] = {}
        for item in self.names_in(value):
            try:
                if isinstance(item, dict):
                    for name in self.names_in(get(item, "extends")):
                        stacked = stack(stacked, self.named_rules(name))
                    stacked = stack(stacked, without(item, "extends", "name", "description"))
                else:
                    stacked = stack(stacked, self.named_rules(item))
            except BadInput as error:
                self.keep(error, value)
        return stacked

    def named_rules(self, name: Any) -> dict[str, Any]:
        try:
            path = self.find(name, rule_sets(), "a rule set or file")
        except BadInput:
            if not isinstance(name, str) or "+" not in name:
                raise
            place = place_of(name)
            return self.rules([text_at(part, place) if place else part.strip() for part in name.split("+")])
        if path.resolve() not in self.rule_files:
            document = self.enter(path, place_of(name))
            try:
                self.rule_files[path.resolve()] = self.rules(rules_in(document, self))
            finally:
                self.chain.pop()
        return self.rule_files[path.resolve()]


def open_file(source: Source, bundled: dict[str, Path], what: str) -> tuple[Reader, Path, dict[str, Any]]:
    reader = Reader(Path())
    path = reader.find(os.fspath(source), bundled, what)
    return reader, path, reader.enter(path, None)


def _for_the_party(party: Draft) -> dict[str, dict[str, Definition]]:
    return {
        section: {key: own._replace(party_only=key in library().definitions[section]) for key, own in found.items()}
        for section, found in party.definitions.items()
    }


def _is_block(name: str, document: dict[str, Any]) -> bool:
    is_known = fold(name) in library().definitions["combatants"] or get(get(document, "combatants"), name) is not None
    return is_known and not key_in(parties(), name) and "." not in name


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


def rules_in(document: dict[str, Any], reader: Reader) -> Any:
    """A file of rules has them at its top, or under `rules:`."""
    if key_in(document, "rules") is None:
        return without(document, "format")
    for key in without(document, "rules", "name", "description", "format"):
        reader.complain(f"{quote(key)} has no effect in a file of rules; move it under rules:, or remove it", key)
    return get(document, "rules")


def _yaml_files(folder: Path) -> list[Path]:
    try:
        return sorted(folder.glob("*.y*ml"))
    except (OSError, ValueError):
        return []
