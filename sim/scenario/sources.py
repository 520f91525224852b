"""Gathering what a file says: its own text, what it includes, its rule sets, and the library."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from sim.scenario.house_rules import stack
from sim.scenario.problems import BadInput, Place, Problem, fold, quote, suggest
from sim.scenario.reading import Table, as_list, get, key_in, merge, parse, place_of, read_bytes, without

SECTIONS = ("weapons", "powers", "aspects", "maneuvers", "combatants")
MOST_FILES = 100
FORMAT = 1

LIBRARY = Path(__file__).parent / "library"


class Definition(NamedTuple):
    name: str
    body: Any
    bundled: bool = False


Sections = dict[str, dict[str, Definition]]
"""For each of SECTIONS, its definitions by folded name."""


@dataclass(frozen=True)
class Draft:
    """A file as written, before `extends` is followed and before anything is checked."""

    top: dict[str, Any] = field(default_factory=dict)
    definitions: Sections = field(default_factory=lambda: {section: {} for section in SECTIONS})
    rules: dict[str, Any] = field(default_factory=dict)
    place: Place | None = None
    ids: tuple[str, ...] = ()  # of entries elsewhere that its stat blocks may name
    sides: tuple[str, ...] = ()  # likewise

    def defining(self, section: str, name: str, body: Any) -> Draft:
        """With one definition replaced."""
        changed = self.definitions[section] | {fold(name): Definition(name, body)}
        return replace(self, definitions=self.definitions | {section: changed})


def layer(under: Sections, over: Sections) -> Sections:
    """One set of definitions on another. One that extends its own name builds on the one beneath."""
    layered = {section: dict(under[section]) for section in SECTIONS}
    for section in SECTIONS:
        for key, definition in over[section].items():
            parent = get(definition.body, "extends")
            if isinstance(parent, str) and fold(parent) == key and key in under[section]:
                body = merge(under[section][key].body, without(definition.body, "extends"))
                definition = definition._replace(body=body)
            layered[section][key] = definition
    return layered


def examples_folder() -> Path:
    """A wheel holds the bundled scenarios inside the package; a checkout holds them at its top."""
    packaged = Path(__file__).parent / "examples"
    return packaged if packaged.is_dir() else Path(__file__).parents[2] / "scenarios"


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

    def complain(self, message: str, node: object, otherwise: Place | None = None) -> None:
        self.problems.append(Problem(message, place_of(node, otherwise)))

    def find(self, name: object, bundled: dict[str, Path], what: str) -> Path:
        """A file beside the one in hand, or else something bundled."""
        if not isinstance(name, str) or not name:
            raise BadInput(Problem(f"must name {what}, not {quote(name)}", place_of(name)))
        folder = self.chain[-1].parent if self.chain else self.folder
        if folder is not None:
            for path in (folder / name, folder / name.replace("\\", "/")):
                if _is_file(path):
                    return path
        if key := key_in(bundled, name.removesuffix(".yaml")):
            return bundled[key]
        if folder is None:
            fix = "files cannot be read from here, so paste its contents in" + suggest(name, bundled) * bool(bundled)
            raise BadInput(Problem(f"{quote(name)} is not bundled; {fix}", place_of(name)))
        nearby = [str(Path(name).parent / path.name) for path in _yaml_files((folder / name).parent)]
        raise BadInput(Problem(f"cannot find {what} called {name}{suggest(name, [*nearby, *bundled])}", place_of(name)))

    def document(self, source: bytes, file: str) -> Table:
        document = parse(source, file, self.problems)
        if document is None or document == {}:
            raise BadInput(Problem("the file is empty; `holotable new` writes one to start from", Place(file, 1, 1)))
        if not isinstance(document, Table):
            fix = "a file is made of `key: value` lines, such as sides:"
            raise BadInput(Problem(f"this is {quote(document)}, but {fix}", document.place))
        version = get(document, "format")
        if version is not None and version != str(FORMAT):
            fix = f"this release reads format {FORMAT}; upgrade Holotable"
            raise BadInput(Problem(f"format is {quote(version)}, but {fix}", place_of(version, document.place)))
        return document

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
        if path.resolve() not in self.drafts:
            document = self.enter(path, asked_at)
            try:
                self.drafts[path.resolve()] = self.draft(document)
            finally:
                self.chain.pop()
        return self.drafts[path.resolve()]

    def draft(self, document: dict[str, Any]) -> Draft:
        """A document's definitions and rules, over those of the files that it extends or includes."""
        top = without(document, "include", "extends", "rules", *SECTIONS)
        under = Draft()
        for name in as_list(get(document, "include")):
            under = self.joined(under, self.file(self.find(name, parties(), "a file"), place_of(name)), name)
        if (name := get(document, "extends")) is not None:
            parent = self.file(self.find(name, examples(), "a scenario"), place_of(name))
            under = Draft(
                definitions=layer(parent.definitions, under.definitions), rules=stack(parent.rules, under.rules)
            )
            top = merge(parent.top, top)
        if isinstance(sides := get(top, "sides"), dict):
            top = merge(top, {"sides": {name: self.with_rules(side) for name, side in sides.items()}})
        own = {section: self.section(document, section) for section in SECTIONS}
        rules = stack(under.rules, self.rules(get(document, "rules")))
        return Draft(top, layer(under.definitions, own), rules, place_of(document))

    def joined(self, first: Draft, second: Draft, name: str) -> Draft:
        """Two included files. Neither outranks the other, so they may not disagree on a name."""
        for section in SECTIONS:
            for key, definition in second.definitions[section].items():
                other = first.definitions[section].get(key)
                if other and other.body != definition.body:
                    where = f"{place_of(other.name)} and {place_of(definition.name)}"
                    self.complain(f"{quote(definition.name)} is defined at both {where}; rename one", name)
        definitions = {section: first.definitions[section] | second.definitions[section] for section in SECTIONS}
        return Draft(definitions=definitions, rules=stack(first.rules, second.rules))

    def section(self, document: dict[str, Any], section: str) -> dict[str, Definition]:
        bodies = get(document, section) or {}
        if not isinstance(bodies, dict):
            self.complain(f"{section} must be a mapping of names to definitions, not {quote(bodies)}", bodies)
            return {}
        return {fold(name): Definition(name, self.with_rules(body or {})) for name, body in bodies.items()}

    def with_rules(self, body: Any) -> Any:
        """A side or stat block, with the rule sets that it names written out."""
        if not isinstance(body, dict) or (key := key_in(body, "rules")) is None:
            return body
        return merge(without(body, "rules"), {key: self.rules(body[key])})

    def rules(self, value: Any) -> dict[str, Any]:
        """Switches, the name of a set, a file, `a+b`, or a list of those, as one mapping."""
        stacked: dict[str, Any] = {}
        for item in as_list(value):
            try:
                if isinstance(item, dict):
                    found = stack(self.rules(get(item, "extends")), without(item, "extends", "name", "description"))
                else:
                    found = self.named_rules(item)
                stacked = stack(stacked, found)
            except BadInput as error:
                self.problems += error.problems
        return stacked

    def named_rules(self, name: Any) -> dict[str, Any]:
        try:
            path = self.find(name, rule_sets(), "a rule set or file")
        except BadInput:
            if not isinstance(name, str) or "+" not in name:
                raise
            return self.rules([_part_of(name, part.strip()) for part in name.split("+")])
        document = self.enter(path, place_of(name))
        try:
            return self.rules(rules_in(document, self))
        finally:
            self.chain.pop()


def rules_in(document: dict[str, Any], reader: Reader) -> Any:
    """A file of rules has them at its top, or under `rules:`."""
    if key_in(document, "rules") is None:
        return without(document, "format")
    for key in without(document, "rules", "name", "description", "format"):
        reader.complain(f"{quote(key)} has no effect in a file of rules; move it under rules:, or remove it", key)
    return get(document, "rules")


def _part_of(whole: str, part: str) -> str:
    text = type(whole)(part)
    if hasattr(whole, "place"):
        text.__dict__.update(whole.__dict__)
    return text


def _is_file(path: Path) -> bool:
    try:
        return path.exists() and not path.is_dir()
    except OSError:
        return False


def _yaml_files(folder: Path) -> list[Path]:
    try:
        return sorted(folder.glob("*.y*ml"))
    except OSError:
        return []
