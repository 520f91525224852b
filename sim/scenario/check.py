"""Checking files of any kind, and advice about what is valid but probably not meant."""

import os
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any, Literal

from pydantic import BaseModel

from sim.scenario.house_rules import Rules
from sim.scenario.load import Source, check_definitions, draft_of, open_file, subject_of
from sim.scenario.model import Definitions, Scenario, Subject, scenarios_in
from sim.scenario.pools import parse_pool
from sim.scenario.problems import BadInput, Problem, fold
from sim.scenario.reading import get, key_in, locate, place_of
from sim.scenario.resolve import Resolver
from sim.scenario.sources import FORMAT, SECTIONS, Draft, Reader, examples, parties, rule_sets, rules_in
from sim.scenario.stat_block import MANEUVERS, SPECIAL_ROLLS, StatBlock
from sim.scenario.values import keys_of

Kind = Literal["scenario", "adventure", "party", "definitions", "rules"]


class Finding(BaseModel):
    file: str
    line: int | None
    column: int | None
    message: str

    @classmethod
    def of(cls, problem: Problem, file: str) -> "Finding":
        place = problem.place
        line, column = (place.line or None, place.column or None) if place else (None, None)
        return cls(file=place.file if place else file, line=line, column=column, message=problem.message)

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
            reader, path, document = open_file(source, examples() | parties() | rule_sets(), "a file")
            kind, warnings = examine(document, reader, path.stem)
            files.append(FileCheck(file=file, kind=kind, warnings=[Finding.of(each, file) for each in warnings]))
        except BadInput as error:
            files.append(FileCheck(file=file, errors=[Finding.of(each, file) for each in error.problems]))
    return CheckResult(ok=not any(file.errors for file in files), files=files)


def examine(document: dict[str, Any], reader: Reader, name: str) -> tuple[Kind, list[Problem]]:
    """What kind of file this is, and its warnings. Raises BadInput with its errors."""
    keys = set(map(fold, document))
    if keys & {"sides", "encounters", "scenario"} or ("extends" in keys and not _is_rule_set(document)):
        subject = subject_of(document, reader, name)
        return "scenario" if isinstance(subject, Scenario) else "adventure", advice(subject)
    if not keys & {*SECTIONS, "include", "roster", "party"} and keys & {"rules", "extends", *keys_of(Rules)}:
        check_definitions(
            Draft(rules=reader.rules(rules_in(document, reader)), place=place_of(document)), reader.problems
        )
        return "rules", []
    draft = reader.draft(document)
    if not keys & {*SECTIONS, "include", "roster", "party"}:
        Resolver(draft, reader.problems).scenario()  # it defines nothing, so say what a scenario lacks
    definitions = check_definitions(draft, reader.problems)
    return "party" if keys & {"roster", "party"} else "definitions", list(_advise(draft, definitions))


def _is_rule_set(document: dict[str, Any]) -> bool:
    switches = any(key_in(document, key) for key in keys_of(Rules))
    return switches or key_in(rule_sets(), str(get(document, "extends"))) is not None


def advice(subject: Subject) -> list[Problem]:
    found: list[Problem] = []
    for scenario in scenarios_in(subject):
        draft = draft_of(scenario)
        found += _advise(draft, Resolver(draft).everything(bundled=False))
        found += _advise_on_calls(scenario, draft)
    return list(dict.fromkeys(found))


def _advise(draft: Draft, definitions: Definitions) -> Iterator[Problem]:
    resolver = Resolver(draft)
    for key, written in draft.definitions["combatants"].items():
        body = resolver.inherited("combatants", key)
        for path, message in _advise_on_block(definitions, definitions.combatants[written.name]):
            place = locate(body, path, place_of(written.name), at_key=True)
            own = place_of(written.name)
            yield Problem(f"{written.name}: {message}", place if place and own and place.file == own.file else own)


def _advise_on_block(definitions: Definitions, block: StatBlock) -> Iterator[tuple[tuple[str, ...], str]]:
    for key, pool, example in (("soak", block.soak, "athletics"), ("deflect", block.deflect, "lightsabers")):
        if not parse_pool(pool).skillsets and (key == "soak" or block.force.control):
            yield ((key,), f"its {key} pool has no Skillset; the sheet adds one, as in {key}: {pool} + {example}")
    carried = definitions.carried_by(block)
    for name in block.specialties:
        if name not in (*SPECIAL_ROLLS, *MANEUVERS) and not any(name in each for each in carried.values()):
            yield ("specialties", name), f"it has a Specialty in {name}, which it does not carry"
    for name, power in definitions.powers_of(block).items():
        if not power.is_active and not block.has_dots_for(power):
            yield ("powers",), f"{name} is always on only for one who has its dots, so it does nothing here"
    rolled = {term for weapon in definitions.weapons_of(block).values() for term in parse_pool(weapon.attack).skillsets}
    for name in block.skillsets.keys() - rolled:
        for close in get_close_matches(name, rolled - block.skillsets.keys(), n=1, cutoff=0.8):
            yield (("skillsets", name), f"it has the Skillset {name}, but its weapons roll {close}; did you mean that?")
    if not any(carried.values()) and not block.tactics.actions:
        yield (), "it has no weapons, powers or actions, so it will only wait"


def _advise_on_calls(scenario: Scenario, draft: Draft) -> Iterator[Problem]:
    brought = set(_values_under("bring", scenario.model_dump(exclude_defaults=True)))
    entries = [entry for side in scenario.sides.values() for entry in side.members]
    place = place_of(key_in(draft.top, "sides"), draft.place)
    for entry in entries:
        if entry.arrives == "called" and not any(map(entry.answers_to, brought)):
            yield Problem(f"{entry.label} waits to be called, but no effect has bring: {entry.label}", place)
    for name in sorted(brought):
        if not any(entry.answers_to(name) and entry.arrives != 1 for entry in entries):
            yield Problem(f"an effect brings {name}, but no such entry waits; give it arrives: called", place)


def _values_under(key: str, data: Any) -> Iterator[str]:
    if isinstance(data, dict):
        if isinstance(found := data.get(key), list):
            yield from found
        data = list(data.values())
    for item in data if isinstance(data, list) else ():
        yield from _values_under(key, item)
