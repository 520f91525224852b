"""Gathering what a file says: its own text, what it includes, its rule sets, and the library."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, reduce
from typing import Any, NamedTuple

from sim.errors import BadInput, Place, Problem, keep_problems, quote
from sim.names import fold, printable
from sim.scenario.bundle import examples, library_documents, parties, releases, rule_sets
from sim.scenario.files.drafts import SECTIONS, Definition, Draft, Sections, extended, on_top, party_side, playing_as
from sim.scenario.files.formats import check_format, saved_in
from sim.scenario.files.sources import Bundled, Disk, File, Files, Source, Uploads
from sim.scenario.messages import fix_for_mapping, fix_for_top_key
from sim.scenario.model.house_rules import stack
from sim.scenario.syntax.parser import parse
from sim.scenario.syntax.tree import Table, as_list, get, key_in, merge, place_of, placed_like, text_at, without

FILE_KEYS = ("include", "extends", "rules", *SECTIONS)
TOP_KEYS = ("format", "name", "description", "elsewhere", "sides", "party", "play", "roster", "encounters")
MOST_FILES = 100
MOST_DEFINITIONS = 2000  # in each section of a file


@cache
def library(release: str = "") -> Draft:
    """An earlier release lies over today's, so that a file that asks for it can still name what came later."""
    definitions = {section: dict(library().definitions[section]) if release else {} for section in SECTIONS}
    for document in library_documents(release):
        for section, found in Reader(Uploads()).draft(document).definitions.items():
            definitions[section] |= {key: each._replace(bundled=True) for key, each in found.items()}
    return Draft(definitions=definitions)


class Reader:
    """Reads one document, and those that it names, into a draft. Faults that it can pass over go to `problems`."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self.problems: list[Problem] = []
        self.opened: list[File] = []
        self.chain: list[File] = []  # each was named by the one before it, and the last is in hand
        self.drafts: dict[File, Draft] = {}
        self.rule_files: dict[File, dict[str, Any]] = {}
        self.records: set[str] = set()  # the files that were saved results
        self.release = ""  # of the bundled parties, rule sets and scenarios that the file in hand names

    def complain(self, message: str, node: object) -> None:
        keep_problems(self.problems, Problem(message, place_of(node)))

    def keep(self, error: BadInput, node: object) -> None:
        keep_problems(self.problems, *(replace(each, place=each.place or place_of(node)) for each in error.problems))

    def names_in(self, value: Any) -> list[Any]:
        if len(names := as_list(value)) > MOST_FILES:
            raise BadInput(Problem(f"this lists more than {MOST_FILES} items, which is the limit", place_of(value)))
        return names

    def find(self, name: object, bundled: Bundled, what: str) -> File:
        if not isinstance(name, str) or not name:
            raise BadInput(Problem(f"must name {what}, not {quote(name)}", place_of(name)))
        return self.files.find(name, self.chain[-1] if self.chain else None, bundled, what)

    def enter(self, file: File, asked_at: Place | None = None) -> Table:
        """Take a file in hand, so that names are looked for beside it."""
        if file.identity in (each.identity for each in self.chain):
            circle = " -> ".join(each.path.name for each in (*self.chain, file))
            raise BadInput(Problem(f"these files name each other in a cycle: {circle}; break it", asked_at))
        self.opened.append(file)
        if len(self.opened) > MOST_FILES:
            raise BadInput(Problem(f"more than {MOST_FILES} files are drawn in, which is the limit", asked_at))
        document = parse(file.read(asked_at), file.name, self.problems)
        if document is None or document == {}:
            fix = "`holotable new` writes one to start from"
            raise BadInput(Problem(f"the file is empty; {fix}", Place(file.name, 1, 1)))
        if not isinstance(document, Table):
            fix = "a file is made of `key: value` lines, such as sides:"
            raise BadInput(Problem(f"this is {quote(document)}, but {fix}", document.place))
        if (saved := saved_in(check_format(document))) is not document:
            self.records.add(file.name)
        self.chain.append(file)
        return saved

    @contextmanager
    def inside(self, file: File, asked_at: Place | None = None) -> Iterator[Table]:
        document, release = self.enter(file, asked_at), self.release
        try:
            yield document
        finally:
            self.chain.pop()
            self.release = release

    def file(self, file: File, asked_at: Place | None = None) -> Draft:
        """A file that another draws on."""
        if file.path in releases().values():
            return Draft(release=file.path.name)
        if file.identity not in self.drafts:
            with self.inside(file, asked_at) as document:
                known = (*FILE_KEYS, *TOP_KEYS)
                strays = without(document, *known)
                for key in strays:
                    self.complain(f"unknown key {quote(key)}{fix_for_top_key(key, known)}", key)
                self.drafts[file.identity] = self.draft(without(document, *map(fold, strays)))
        return self.drafts[file.identity]

    def fight(self, name: str, release: str) -> Draft:
        """The scenario that an encounter names. It is read only when it is to be played, and raises its own faults."""
        place, told = place_of(name), len(self.problems)
        file = self.files.find(name, place and File(place.file), examples(release), "a scenario")
        is_own = file.identity == self.chain[0].identity if self.chain else False
        draft = Draft({"encounters": None}) if is_own else self.file(file, place)
        if self.problems[told:]:
            raise BadInput(*self.problems[told:])
        for key, what in (("encounters", "an adventure"), ("roster", "a party")):
            if key_in(draft.top, key) and not key_in(draft.top, "sides"):
                raise BadInput(Problem(f"{name} is {what}; name a scenario, which is one fight with sides", place))
        title = get(draft.top, "name") or printable(file.path.stem)
        return replace(draft, top=merge(draft.top, {"name": title}), release=draft.release or release)

    def drawn_in(self, name: Any, bundled: Bundled, what: str, at: str | None) -> Draft:
        """Like `file`, but one that cannot be read does not hide the other faults of the file in hand."""
        try:
            return self.file(self.find(name, bundled, what), place_of(name))
        except BadInput as error:
            self.keep(error, at)
            return Draft(is_whole=False)

    def draft(self, document: dict[str, Any]) -> Draft:
        """A document's definitions and rules, over those of the files that it extends or includes."""
        under, included = self.included(document)
        top = self.with_inner_rules(without(document, *FILE_KEYS))
        if key_in(top, "encounters") and isinstance(name := get(top, "party"), str) and not _is_block(name, document):
            party = self.drawn_in(name, parties(self.release), "a party", name)
            top = without(top, "party") | {"party": party_side(party) if party.is_whole else []}
            scoped = replace(
                party, rules={}, definitions=_for_the_party(party), release="", party_release=party.release
            )
            under = on_top(scoped, under)
        if (name := get(document, "extends")) is not None:
            parent = self.drawn_in(name, examples(self.release), "a scenario", key_in(document, "extends"))
            if parent.place and parent.place.file in self.records and key_in(parent.top, "encounters"):
                fix = "extend the adventure's own file, or change the record with --set and --rules"
                self.complain(f"the record of an adventure cannot be extended; {fix}", name)
            under, top = on_top(parent, under), extended(without(parent.top, "name"), top)
            self.release = under.release or self.release
        top = reduce(playing_as, included, top)
        own = {section: self.section(document, section) for section in SECTIONS}
        return on_top(under, Draft(top, own, self.rules(get(document, "rules")), place_of(document)))

    def included(self, document: dict[str, Any]) -> tuple[Draft, list[Draft]]:
        """Together, and each alone. A release of the library comes first, since it holds for the others too."""
        under, each, at = Draft(), [], key_in(document, "include")
        for name in sorted(self.names_in(get(document, "include")), key=lambda name: not key_in(releases(), str(name))):
            each.append(self.drawn_in(name, parties(self.release) | releases(), "a file", at))
            under = self.joined(under, each[-1], name)
            self.release = under.release or self.release
        return under, each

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
            file = self.find(name, rule_sets(self.release), "a rule set or file")
        except BadInput:
            if not isinstance(name, str) or "+" not in name:
                raise
            place = place_of(name)
            return self.rules([text_at(part, place) if place else part.strip() for part in name.split("+")])
        if file.identity not in self.rule_files:
            with self.inside(file, place_of(name)) as document:
                self.rule_files[file.identity] = self.rules(rules_in(document, self))
        return self.rule_files[file.identity]


class Opened(NamedTuple):
    """A file that the user asked for, with the reader that has it in hand."""

    reader: Reader
    file: File
    document: dict[str, Any]


def open_file(source: Source, bundled: Bundled, what: str) -> Opened:
    reader = Reader(Disk())
    file = reader.find(os.fspath(source), bundled, what)
    return Opened(reader, file, reader.enter(file))


def open_text(text: str, name: str, uploads: dict[str, str] | None = None) -> Opened:
    """Text that can name what is bundled and the `uploads`, and no other file."""
    reader, file = Reader(Uploads(uploads)), File(name, text)
    return Opened(reader, file, reader.enter(file))


def _for_the_party(party: Draft) -> Sections:
    return {
        section: {key: own._replace(party_only=key in library().definitions[section]) for key, own in found.items()}
        for section, found in party.definitions.items()
    }


def _is_block(name: str, document: dict[str, Any]) -> bool:
    is_known = fold(name) in library().definitions["combatants"] or get(get(document, "combatants"), name) is not None
    return is_known and not key_in(parties(), name) and "." not in name


def rules_in(document: dict[str, Any], reader: Reader) -> Any:
    """A file of rules has them at its top, or under `rules:`."""
    if key_in(document, "rules") is None:
        return without(document, "format")
    for key in without(document, "rules", "name", "description", "format"):
        reader.complain(f"{quote(key)} has no effect in a file of rules; move it under rules:, or remove it", key)
    return get(document, "rules")
