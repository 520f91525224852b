"""Checking a file of any kind: a scenario, an adventure, a party, stat blocks or house rules."""

import os
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Field

from sim.errors import BadInput, Problem
from sim.names import fold, nearest
from sim.scenario.advice.on_typing import on_cut_text
from sim.scenario.advice.warnings import advice as advice
from sim.scenario.advice.warnings import advice_on_definitions
from sim.scenario.bundle import examples, parties, rule_sets
from sim.scenario.files.drafts import SECTIONS, Draft
from sim.scenario.files.formats import FORMAT
from sim.scenario.files.reader import Opened, Reader, rules_in
from sim.scenario.load import Source, check_definitions, open_file, subject_of
from sim.scenario.model.house_rules import Rules
from sim.scenario.model.scenario import Scenario, Subject
from sim.scenario.model.values import keys_of
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.syntax.tree import as_list, get, place_of

_FIGHT_KEYS = {"sides", "encounters"}
_CAST_KEYS = {*SECTIONS, "include", "roster", "party"}

Kind = Literal["scenario", "adventure", "party", "definitions", "rules"]


class Paste(BaseModel):
    stat_block: str
    line: str = Field(description="What to add to it.")


class Finding(BaseModel):
    file: str
    line: int | None
    column: int | None
    message: str
    paste: Paste | None = Field(None, description="A line that would mend it.")

    @classmethod
    def of(cls, problem: Problem, file: str) -> "Finding":
        place = problem.place
        line, column = (place.line or None, place.column or None) if place else (None, None)
        paste = Paste(stat_block=problem.paste[0], line=problem.paste[1]) if problem.paste else None
        return cls(file=place.file if place else file, line=line, column=column, message=problem.message, paste=paste)

    @property
    def where(self) -> str:
        return f"{self.file}:{self.line}:{self.column}" if self.line else self.file


class FileCheck(BaseModel):
    file: str
    kind: Kind | None = None
    errors: list[Finding] = []
    warnings: list[Finding] = []


class CheckResult(BaseModel):
    format: int = FORMAT
    ok: bool
    files: list[FileCheck]


def check(*sources: Source) -> CheckResult:
    """Every error and warning in each file. Nothing is raised for a bad one."""
    files = []
    for source in sources:
        file = os.fspath(source)
        try:
            kind, warnings, _ = examine(open_file(source, examples() | parties() | rule_sets(), "a file"))
            files.append(FileCheck(file=file, kind=kind, warnings=[Finding.of(each, file) for each in warnings]))
        except BadInput as error:
            files.append(FileCheck(file=file, errors=[Finding.of(each, file) for each in error.problems]))
    return CheckResult(ok=not any(file.errors for file in files), files=files)


class Examined(NamedTuple):
    kind: Kind
    warnings: list[Problem]
    content: Subject | Draft  # a draft, if the file has no fight in it


def examine(opened: Opened) -> Examined:
    """What kind of file this is, and its warnings. Raises BadInput with its errors."""
    kind, warnings, content = _examined(opened)
    in_titles = on_cut_text(opened.document)  # an adventure's title is in none of its fights
    return Examined(kind, list(dict.fromkeys((*warnings, *in_titles))), content)


def kind_by_keys(opened: Opened) -> Kind:
    """Even of a file with errors. One that extends an adventure passes for a scenario."""
    keys = set(map(fold, opened.document))
    if _is_rules(opened.document, opened.reader):
        return "rules"
    if keys & _FIGHT_KEYS or ("extends" in keys and "roster" not in keys):
        return "adventure" if "encounters" in keys else "scenario"
    return "party" if keys & {"roster", "party"} else "definitions"


def _examined(opened: Opened) -> Examined:
    reader, _, document = opened
    if (kind := kind_by_keys(opened)) in ("scenario", "adventure"):
        subject = subject_of(opened)
        return Examined("scenario" if isinstance(subject, Scenario) else "adventure", advice(subject), subject)
    if kind == "rules":
        draft = Draft(rules=reader.rules(rules_in(document, reader)), place=place_of(document))
    else:
        draft = reader.draft(document)
        if not set(map(fold, document)) & _CAST_KEYS:
            Resolver(draft, reader.problems).scenario()  # it defines nothing, so say what a scenario lacks
    return Examined(kind, list(advice_on_definitions(draft, check_definitions(draft, reader.problems))), draft)


def _is_rules(document: dict[str, Any], reader: Reader) -> bool:
    """By its own keys, or else by those of the file that it extends."""
    keys = set(map(fold, document))
    if keys & (_FIGHT_KEYS | _CAST_KEYS) or any(nearest(key, ["sides"]) for key in keys - {"rules"}):
        return False
    if "extends" not in keys or keys & set(keys_of(Rules)):
        return any(nearest(key, ("rules", *keys_of(Rules))) for key in keys - {"name", "description", "format"})
    names = as_list(get(document, "extends"))
    try:
        with reader.inside(reader.find(names[0] if names else None, examples() | rule_sets(), "a file")) as parent:
            return _is_rules(parent, reader)
    except BadInput:
        return "+" in str(names)
