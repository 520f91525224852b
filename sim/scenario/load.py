"""Opening scenarios, adventures and parties, and putting other rules or another party in them."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import Field

from sim.scenario.house_rules import Rules, stack
from sim.scenario.model import (
    MOST_ENCOUNTERS,
    Adventure,
    Cover,
    Definitions,
    Encounter,
    Entry,
    Pause,
    Scenario,
    Side,
    Subject,
    scenarios_in,
)
from sim.scenario.problems import BadInput, Place, Problem, fold, quote, suggest
from sim.scenario.reading import as_list, get, key_in, merge, place_of, text_at, without
from sim.scenario.resolve import FILE_KEYS, Heading, Resolver, ids_in, members_of
from sim.scenario.sources import SECTIONS, Draft, Reader, examples, layer, parties
from sim.scenario.values import Model, Prose, Switch, Zones

Source = str | os.PathLike[str]
RuleSource = Source | dict[str, Any] | Rules

PARTY, ENEMIES = "party", "enemies"  # the sides of an adventure's encounters


class Placing(Model):
    """Where the party starts an encounter."""

    zone: Zones = 0
    cover: Cover = 0
    surprised: Switch = False


class EncounterText(Model):
    """One encounter of an adventure, as written."""

    name: Prose = Field("", description="A title.")
    description: Prose = Field("", description="What it is about.")
    enemies: Any = Field(None, description="The other side: a list of entries, or a mapping with `members`.")
    party: Any = Field(None, description="The party's `zone`, `cover`, `surprised` and objectives here.")
    rules: Any = Field(None, description="House rules for this encounter, on top of the adventure's.")
    then: Pause = Field("nothing", description="The pause that follows it.")
    mends: Switch = Field(False, description="That pause also ends third Wounds and third Traumas.")
    scenario: Any = Field(None, description="In saved results, the whole resolved scenario.")


def draft_of(scenario: Scenario) -> Draft:
    draft: Draft | None = scenario._draft
    return draft or Reader(None).draft(scenario.model_dump(exclude_unset=True))


def open_file(source: Source, bundled: dict[str, Path], what: str) -> tuple[Reader, Path, dict[str, Any]]:
    reader = Reader(Path())
    path = reader.find(os.fspath(source), bundled, what)
    return reader, path, reader.enter(path, None)


def load(source: Source) -> Subject:
    """A scenario or an adventure, from a file, a saved result, or a bundled scenario's name."""
    reader, path, document = open_file(source, examples(), "a scenario")
    return subject_of(document, reader, path.stem)


def load_text(text: str, name: str = "scenario") -> Subject:
    """Like `load`, from text. It can name what is bundled, but reads no other file."""
    reader = Reader(None)
    return subject_of(reader.document(text.encode(errors="replace"), name), reader, Path(name).stem)


def load_document(document: dict[str, Any]) -> Subject:
    """Like `load_text`, from plain data such as a model's dump."""
    return subject_of(document, Reader(None), "scenario")


def subject_of(document: dict[str, Any], reader: Reader, name: str) -> Subject:
    if get(document, "format") is not None and isinstance(saved := get(document, "scenario"), dict):
        document = saved
    draft = reader.draft(document)
    if not get(draft.top, "name"):
        draft = replace(draft, top=merge(draft.top, {"name": name}))
    if key_in(draft.top, "encounters") is not None:
        return _adventure(draft, reader)
    return Resolver(draft, reader.problems).scenario()


def load_definitions(*sources: Source) -> Definitions:
    """The whole library, with the definitions of these files on top."""
    reader = Reader(Path())
    draft = reader.draft({"include": [os.fspath(source) for source in sources]})
    return Resolver(Draft(definitions=draft.definitions), reader.problems).everything(bundled=True)


def roster_of(draft: Draft) -> Any:
    """A party file's `roster`, or a scenario's party."""
    for key in ("roster", "party"):
        if isinstance(roster := get(draft.top, key), list) or (key == "roster" and roster):
            return roster
    sides = get(draft.top, "sides")
    if isinstance(sides, dict) and sides:
        return members_of(get(sides, str(get(draft.top, "party"))) or next(iter(sides.values())))
    raise BadInput(Problem("this file names no party; add one, as in roster: [jedi_knight, padawan]", draft.place))


def check_definitions(draft: Draft, problems: list[Problem]) -> Definitions:
    """A file with no fight in it: stat blocks, and perhaps a roster."""
    resolver = Resolver(draft, problems)
    resolver.validate(Heading, without(draft.top, "roster", "party", "sides"), "", None, None, (*FILE_KEYS, "roster"))
    if any(key_in(draft.top, key) for key in ("roster", "party", "sides")):
        side = resolver.validate(Side, {"members": roster_of(draft)}, "roster", None)
        if side and not side.size:
            resolver.complain("the roster has nobody in it; add a stat block, such as [padawan]", roster_of(draft))
        resolver.gather([entry.use for entry in side.members] if side else [])
    return resolver.everything(bundled=False)


def load_party(source: Source) -> Draft:
    """A party from a file, a bundled party's name, or stat blocks' names with commas between."""
    text = os.fspath(source)
    names = [name.strip() for name in text.split(",")]
    if not Path(text).suffix and not key_in(parties(), text) and not os.path.isfile(text):
        known = Resolver(Draft()).names.combatants
        if len(names) > 1 or fold(text) in map(fold, known):
            draft = Draft({"name": ", ".join(names), "roster": names}, place=Place("--party"))
            check_definitions(draft, [])
            return draft
    reader, path, document = open_file(source, parties(), "a party")
    draft = reader.draft(document)
    roster = roster_of(draft)
    check_definitions(draft, reader.problems)
    return replace(draft, top={"name": get(draft.top, "name") or path.stem, "roster": roster})


def _adventure(draft: Draft, reader: Reader) -> Adventure:
    checker = Resolver(draft, reader.problems)
    heading = checker.validate(Heading, without(draft.top, "encounters", "party"), "", None, None, FILE_KEYS[:-1])
    bodies = as_list(get(draft.top, "encounters"))
    if not 1 <= len(bodies) <= MOST_ENCOUNTERS:
        checker.complain(f"an adventure has 1 to {MOST_ENCOUNTERS} encounters", key_in(draft.top, "encounters"))
        checker.finish()
    roster = get(draft.top, "party")
    if isinstance(roster, str):
        party = reader.file(reader.find(roster, parties(), "a party"), place_of(roster))
        roster = _side_with(roster_of(party), party.rules)
        draft = replace(draft, definitions=layer(party.definitions, draft.definitions))
    draft = replace(draft, ids=ids_in(get(body, "enemies") for body in bodies))

    encounters = []
    for number, body in enumerate(bodies, 1):
        text = checker.validate(EncounterText, body, f"encounters.{number}", place_of(body))
        try:
            if isinstance(saved := get(body, "scenario"), dict):
                scenario = Resolver(reader.draft(saved)).scenario()
            elif roster is None:
                raise BadInput(Problem("an adventure needs a party: a file, or a list of stat blocks", draft.place))
            else:
                scenario = _encounter(draft, roster, body, number, reader)
        except BadInput as error:
            checker.problems += error.problems
            continue
        if text:
            encounters.append(Encounter.model_construct(scenario=scenario, then=text.then, mends=text.mends))
    checker.problems += reader.problems
    checker.finish()
    assert heading is not None
    return adventure_of(heading.name, heading.description, encounters)


def adventure_of(name: str, description: str, encounters: list[Encounter]) -> Adventure:
    scenarios = [encounter.scenario for encounter in encounters]
    rosters = [[(e.count, each.combatants[e.use]) for e in each.sides[each.party].members] for each in scenarios]
    if any(roster != rosters[0] for roster in rosters):
        raise BadInput("every encounter of an adventure must have the same party; change it in all of them")
    return Adventure.model_construct(name=name, description=description, encounters=encounters)


def _side_with(roster: Any, rules: dict[str, Any]) -> dict[str, Any]:
    return {"members": as_list(roster), "rules": rules}


def _encounter(draft: Draft, roster: Any, body: Any, number: int, reader: Reader) -> Scenario:
    here = reader.with_rules(get(body, "party") or {})
    if not isinstance(here, dict) or key_in(here, "members"):
        fix = "here it takes only zone, cover, surprised, rules and objectives"
        raise BadInput(Problem(f"the party is named once, at the top; {fix}", place_of(here)))
    side = Side.spelled_out(reader.with_rules(roster))
    placing = {key: value for key, value in here.items() if fold(key) in Placing.model_fields}
    members = [merge(Entry.spelled_out(entry), placing) for entry in members_of(side)]
    party = merge(side, without(here, *Placing.model_fields)) | {"members": members}
    at = place_of(body, draft.place) or Place("adventure")
    sides = {text_at(PARTY, at): party, text_at(ENEMIES, at): reader.with_rules(get(body, "enemies"))}
    top = {"name": get(body, "name") or f"Encounter {number}", "description": get(body, "description"), "sides": sides}
    rules = stack(draft.rules, reader.rules(get(body, "rules")))
    return Resolver(replace(draft, top=top, rules=rules, place=at)).scenario()


def redrafted(subject: Subject, drafts: Iterable[Draft]) -> Subject:
    """The same scenario or adventure, with each of its fights resolved from another draft."""
    scenarios = [Resolver(draft).scenario(thorough=False) for draft in drafts]
    if isinstance(subject, Scenario):
        return scenarios[0]
    encounters = [
        old.model_copy(update={"scenario": new}) for old, new in zip(subject.encounters, scenarios, strict=True)
    ]
    return adventure_of(subject.name, subject.description, encounters)


def drafts_of(subject: Subject) -> list[Draft]:
    return [draft_of(each) for each in scenarios_in(subject)]


def read_rules(rules: RuleSource, *, files: bool = True) -> dict[str, Any]:
    if isinstance(rules, Rules):
        return rules.model_dump(exclude_unset=True)
    reader = Reader(Path() if files else None)
    found = reader.rules(rules if isinstance(rules, dict) else os.fspath(rules))
    if reader.problems:
        raise BadInput(*reader.problems)
    return found


def checked_rules(rules: RuleSource) -> Rules:
    resolver = Resolver(Draft())
    checked = resolver.validate(Rules, read_rules(rules), "rules", None)
    resolver.finish()
    assert checked is not None
    return checked


def with_rules(subject: Subject, rules: RuleSource) -> Subject:
    """With a rule set, a file of rules, `a+b`, or a mapping of switches stacked on its own rules."""
    found = read_rules(rules)
    return redrafted(subject, (replace(draft, rules=stack(draft.rules, found)) for draft in drafts_of(subject)))


def with_sides(draft: Draft, sides: dict[str, Any]) -> Draft:
    """With these sides in place of those of the same names. Names that were valid stay valid."""
    before = get(draft.top, "sides")
    top = without(draft.top, "sides") | {"sides": before | sides}
    return replace(draft, top=top, ids=tuple(dict.fromkeys((*draft.ids, *ids_in(before.values())))))


def with_party(subject: Subject, party: Source | Draft) -> Subject:
    """With another party, which starts where the first of the old one did."""
    new = party if isinstance(party, Draft) else load_party(party)
    drafts = []
    for scenario in scenarios_in(subject):
        draft, old = draft_of(scenario), scenario.sides[scenario.party]
        placing = old.members[0].model_dump(include=set(Placing.model_fields), exclude_defaults=True)
        members = [merge(placing, Entry.spelled_out(entry)) for entry in as_list(roster_of(new))]
        wards = [entry for entry in old.members if any(map(entry.answers_to, old.must_protect))]
        named = {fold(str(get(entry, "id") or get(entry, "use"))) for entry in members}
        members += [ward.model_dump(exclude_unset=True) for ward in wards if fold(ward.label) not in named]
        side = old.model_dump(exclude_unset=True) | _side_with(members, stack(old.rules, new.rules))
        _check_no_clash(scenario, draft, new)
        draft = replace(draft, definitions=layer(draft.definitions, new.definitions))
        drafts.append(with_sides(draft, {scenario.party: side}))
    return redrafted(subject, drafts)


def _check_no_clash(scenario: Scenario, draft: Draft, party: Draft) -> None:
    """A party's file may not change the enemies by reusing a name that they depend on."""
    enemies = [entry.use for name, side in scenario.sides.items() if name != scenario.party for entry in side.members]
    before = Resolver(draft).gather(enemies)
    after = Resolver(replace(draft, definitions=layer(draft.definitions, party.definitions))).gather(enemies)
    for section in SECTIONS:
        for key, own in party.definitions[section].items():
            if get(before[section], key) != get(after[section], key) and key in draft.definitions[section]:
                clash = f"{quote(own.name)} is also defined by {quote(scenario.name)}, for its enemies; rename one"
                raise BadInput(Problem(clash, place_of(own.name)))


def without_entry(subject: Subject, name: str) -> Subject:
    """With every entry of this stat block or id left out."""
    scenarios = scenarios_in(subject)
    entries = [entry for each in scenarios for side in each.sides.values() for entry in side.members]
    if not any(entry.answers_to(name) for entry in entries):
        raise BadInput(f"--without: nobody is called {quote(name)}{suggest(name, (e.label for e in entries))}")
    drafts = []
    for scenario in scenarios:
        sides = {}
        for key, side in scenario.sides.items():
            kept = [entry.model_dump(exclude_unset=True) for entry in side.members if not entry.answers_to(name)]
            sides[key] = side.model_dump(exclude_unset=True) | {"members": kept}
        drafts.append(with_sides(draft_of(scenario), sides))
    return redrafted(subject, drafts)


def document_of(subject: Subject) -> dict[str, Any]:
    """Plain data that `load_document` turns back into the subject, with no need of any other file."""
    if isinstance(subject, Scenario):
        written = {key: value for key, value in subject.model_dump(exclude_unset=True).items() if value}
        switches = subject.rules.model_dump(exclude={"modifiers", "triggers"})
        return {"name": subject.name} | written | {"rules": written.get("rules", {}) | switches}
    encounters = [
        each.model_dump(include={"then", "mends"}) | {"scenario": document_of(each.scenario)}
        for each in subject.encounters
    ]
    return {"name": subject.name, "description": subject.description, "encounters": encounters}
