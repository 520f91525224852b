"""The same scenario or adventure with other rules, with another party, played otherwise, or without someone."""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from sim.errors import BadInput, Place, Problem, quote
from sim.names import fold, suggest
from sim.scenario.files.drafts import Draft, ids_in, party_side
from sim.scenario.files.reader import Reader
from sim.scenario.files.sources import Disk, Source, Uploads
from sim.scenario.model.house_rules import Rules, stack
from sim.scenario.model.scenario import Entry, Scenario, Subject, as_side, scenarios_in
from sim.scenario.model.stat_block import LEVELS
from sim.scenario.resolve.adventures import Placing, adventure_of
from sim.scenario.resolve.documents import draft_of
from sim.scenario.resolve.party import load_party
from sim.scenario.resolve.party_scope import in_release, with_party_scope
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.syntax.parser import plain_tree
from sim.scenario.syntax.tree import as_list, get, merge, without

RuleSource = Source | dict[str, Any] | Rules

ADDED_UP = ("modifiers", "triggers")


def redrafted(subject: Subject, drafts: Iterable[Draft]) -> Subject:
    """The same scenario or adventure, with each of its fights resolved from another draft."""
    scenarios = [
        scenario if draft is draft_of(scenario) else Resolver(draft).scenario(thorough=False)
        for scenario, draft in zip(scenarios_in(subject), drafts, strict=True)
    ]
    if isinstance(subject, Scenario):
        return scenarios[0]
    encounters = [
        old.model_copy(update={"scenario": new}) for old, new in zip(subject.encounters, scenarios, strict=True)
    ]
    return adventure_of(subject.name, subject.description, encounters)


def read_rules(rules: RuleSource, *, files: bool = True) -> dict[str, Any]:
    """As one mapping, not yet checked. Without `files`, only bundled sets can be named."""
    if isinstance(rules, Rules):
        return rules.model_dump(exclude_unset=True)
    reader = Reader(Disk() if files else Uploads())
    found = reader.rules(os.fspath(rules) if isinstance(rules, str | os.PathLike) else plain_tree(rules))
    if reader.problems:
        raise BadInput(*reader.problems)
    return found


def checked_rules(rules: RuleSource, draft: Draft | None = None) -> Rules:
    """They can use the draft's names, and their own counters."""
    return _checked_over(draft or Draft(), read_rules(rules))


def _checked_over(draft: Draft, rules: dict[str, Any]) -> Rules:
    return Resolver(replace(draft, rules=stack(draft.rules, rules))).checked(Rules, rules, "rules")


def with_rules(subject: Subject, rules: RuleSource) -> Subject:
    """With a rule set, a file of rules, `a+b`, or a mapping of switches stacked on its own rules."""
    found, drafts = read_rules(rules), []
    for scenario in scenarios_in(subject):
        draft = draft_of(scenario)
        # Both are compared as checked, so that a modifier that it has already is not added again in other words.
        new = _checked_over(draft, found)
        lists: dict[str, Any] = {}
        for key in ADDED_UP:
            for written, checked in zip(as_list(get(found, key)), getattr(new, key), strict=True):
                if checked not in getattr(scenario.rules, key):
                    lists.setdefault(key, []).append(written)
        drafts.append(replace(draft, rules=stack(draft.rules, without(found, *ADDED_UP) | lists)))
    return redrafted(subject, drafts)


def with_sides(draft: Draft, sides: dict[str, Any]) -> Draft:
    """With these sides in place of those of the same names. Names that were valid stay valid."""
    before = get(draft.top, "sides")
    top = without(draft.top, "sides") | {"sides": before | sides}
    return replace(draft, top=top, ids=tuple(dict.fromkeys((*draft.ids, *ids_in(before.values())))))


def read_play(level: str | None, option: str) -> str | None:
    if level is not None and fold(str(level)) not in LEVELS:
        raise BadInput(f"{option}: {quote(level)} is not a level of play{suggest(level, LEVELS)}")
    return level and fold(level)


def with_play(subject: Subject, play: str | None = None, enemy_play: str | None = None) -> Subject:
    """With the party playing at the level `play`, and every other side at `enemy_play`. None changes nothing."""
    ours, theirs, drafts = read_play(play, "--play"), read_play(enemy_play, "--enemy-play"), []
    if not (ours or theirs):
        return subject
    for scenario in scenarios_in(subject):
        draft, sides = draft_of(scenario), {}
        for name, side in get(draft.top, "sides").items():
            if level := ours if name == scenario.party else theirs:
                sides[name] = merge(as_side(side), {"play": level})
        drafts.append(with_sides(draft, sides))
    return redrafted(subject, drafts)


def with_party(subject: Subject, party: Source | Draft) -> Subject:
    """With another party, which starts where the first of the old one did. Those named in objectives stay.

    The side keeps its `play`, unless the new party has one of its own.
    """
    new = load_party(party)
    newcomers, scenarios = party_side(new), scenarios_in(subject)
    roster = [Entry.spelled_out(entry) for entry in newcomers["members"]]
    taken = {fold(str(get(entry, key))) for entry in roster for key in ("id", "use")}
    at_stake = [name for scenario in scenarios for name in _at_stake(scenario) if fold(name) not in taken]
    drafts = []
    for scenario in scenarios:
        draft, old = draft_of(scenario), scenario.sides[scenario.party]
        placing = old.members[0].model_dump(include=set(Placing.model_fields), exclude_defaults=True)
        wards = [entry for entry in old.members if any(map(entry.answers_to, at_stake))]
        side = old.model_dump(exclude_unset=True) | newcomers
        side |= {
            "members": [
                *(merge(placing, entry) for entry in roster),
                *(w.model_dump(exclude_unset=True) for w in wards),
            ],
            "rules": stack(old.rules, newcomers["rules"]),
        }
        fight = with_sides(replace(draft, ids=(*draft.ids, *new.ids)), {scenario.party: side})
        drafts.append(with_party_scope(fight, in_release(new, fight.release, roster).definitions))
    return redrafted(subject, drafts)


def _at_stake(scenario: Scenario) -> list[str]:
    hunted = (name for key, side in scenario.sides.items() if key != scenario.party for name in side.must_fell)
    return [*scenario.sides[scenario.party].must_protect, *hunted]


def without_entry(subject: Subject, name: str) -> Subject:
    """With every entry of this stat block or id left out."""
    scenarios, place = scenarios_in(subject), Place(f"--without {name[:80]}")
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
    try:
        return redrafted(subject, drafts)
    except BadInput as error:
        raise BadInput(*(Problem(f"then {each.message}", place) for each in error.problems)) from None
