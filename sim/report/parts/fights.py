"""What was played, in words: who fights, what each side is after, and the house rules in force."""

from collections.abc import Iterable, Iterator
from typing import Any

from sim.errors import BadInput
from sim.names import capital, fold, listed, noun, spoken
from sim.report.formats.page import Grid, Line, Page
from sim.report.parts.changes import key_words, value_words
from sim.scenario.load import load_document
from sim.scenario.model.house_rules import Rules
from sim.scenario.model.scenario import Entry, Scenario, Side, scenarios_in
from sim.scenario.words.fights import called as called
from sim.scenario.words.fights import head_count
from sim.scenario.words.house_rules import sets_told

MOST_LISTED = 30  # entries of one side
_START = {
    "marks": ("mark", "marks"),
    "wounds": ("Wound", "Wounds"),
    "stress": ("Stress", "Stress"),
    "traumas": ("Trauma", "Traumas"),
    "focus": ("Focus", "Focus"),
    "hero_points": ("Hero Point", "Hero Points"),
}


def fights_of(document: dict[str, Any]) -> list[Scenario]:
    """None if a saved record's scenario is damaged. Its figures can still be shown."""
    try:
        return scenarios_in(load_document(document))
    except BadInput:
        return []


def each_of(name: str, count: int) -> str:
    """Like `called`, for a sentence in the singular: each clone trooper."""
    return f"each {noun(name)}" if count > 1 else called(name)


def _ally(entry: Entry) -> list[str]:
    return ["allies" if entry.count > 1 else "an ally"] if entry.ally else []


def _with_notes(words: str, notes: list[str]) -> str:
    return f"{words} ({'; '.join(notes)})" if notes else words


def _cut_short(words: list[str]) -> str:
    more = len(words) - MOST_LISTED
    return listed([*words[:MOST_LISTED], *[f"{more} more"] * (more > 0)])


def roll_call(*sides: Side) -> str:
    """Such as: Jedi knight and 4 clone troopers (allies; round 3). Entries that would read alike are added up."""
    groups: dict[object, Entry] = {}
    for entry in (entry for side in sides for entry in side.members if entry.count):
        before = groups.get(key := (entry.use, entry.ally, entry.arrives))
        groups[key] = before.model_copy(update={"count": before.count + entry.count}) if before else entry
    return _cut_short([_with_notes(head_count(each), [*_ally(each), *_wave(each)]) for each in groups.values()])


def _wave(entry: Entry) -> list[str]:
    return [] if entry.arrives == 1 else ["if called" if entry.arrives == "called" else f"round {entry.arrives}"]


def _start(entry: Entry) -> list[str]:
    sheet = entry.start.model_dump(exclude_defaults=True) if entry.start else {}
    counters = [f"{noun(name)} at {value}" for name, value in sheet.pop("counters", {}).items()]
    held = [*(f"{value} {_START[key][value != 1]}" for key, value in sheet.items()), *counters]
    return [f"starting with {listed(held)}"] if held else []


def _entry(entry: Entry) -> str:
    notes = {
        f"as {spoken(entry.label)}": entry.id,
        f"in zone {entry.zone}": entry.zone,
        "in cover": entry.cover,
        "surprised": entry.surprised,
        "when called" if entry.arrives == "called" else f"from round {entry.arrives}": entry.arrives != 1,
    }
    placed = ", ".join(words for words, holds in notes.items() if holds)
    return _with_notes(head_count(entry), [*_ally(entry), *filter(None, [placed]), *_start(entry)])


def _aims(side: Side) -> str:
    def who(names: list[str]) -> str:
        counts = {name: sum(entry.count for entry in side.members if entry.answers_to(name)) for name in names}
        return listed([called(name, count) for name, count in counts.items()])

    aims = [f"hold out for {side.hold_out} round{'s' * (side.hold_out != 1)}"] if side.hold_out else []
    aims += [f"fell {who(side.must_fell)}"] if side.must_fell else []
    aims += [f"protect {who(side.must_protect)}"] if side.must_protect else []
    if goal := side.must_reach:
        runners = who(goal.who) or ("them" if goal.count else "everyone")
        aims.append(f"get {f'{goal.count} of ' if goal.count else ''}{runners} to zone {goal.zone}")
    return capital(listed(aims))


def _without_blank_columns(columns: list[str], rows: list[list[str]]) -> Grid:
    kept = [at for at in range(len(columns)) if any(row[at] for row in rows)]
    return Grid(columns, rows, len(columns)).only_columns(kept)


def sides_grid(fights: list[Scenario]) -> Grid:
    rows = [
        [
            fight.name * (len(fights) > 1),
            spoken(name) + " (the party)" * (name == fight.party and fold(name) != "party"),
            _cut_short([_entry(entry) for entry in side.members if entry.count]),
            _aims(side),
        ]
        for fight in fights
        for name, side in fight.sides.items()
    ]
    return _without_blank_columns(["Encounter", "Side", "Who", "Its goal"], rows)


def _changed(before: Any, after: Any, steps: list[str]) -> Iterator[str]:
    if isinstance(before, dict) and isinstance(after, dict):
        for key, value in after.items():
            yield from _changed(before.get(key), value, [*steps, key])
    elif before != after:
        yield f"{capital(key_words(steps))}: {value_words(before)} → {value_words(after)}"


def _house_rules(rules: Rules, under: Rules) -> Iterator[tuple[str, str]]:
    """Each that `rules` adds to those `under` it, and what it means."""
    before, after = (each.model_dump(exclude={"modifiers", "triggers"}) for each in (under, rules))
    for name, description, told in sets_told(rules, under):
        if name:
            yield f"{name} (a bundled set)", description
        for rule in told:
            changes = _changed(before.get(rule.switch), after.get(rule.switch), [rule.switch])
            yield "; ".join(changes) or rule.name or "Unnamed", rule.text


def _in_force(fight: Scenario) -> Iterator[tuple[str, str, str]]:
    """Each house rule, whom it is for unless it is for all, and what it means."""
    yield from ((words, "", meaning) for words, meaning in _house_rules(fight.rules, Rules()))
    for name, side in fight.sides.items():
        for block in dict.fromkeys(entry.use for entry in side.members if entry.count):
            stat_block = fight.combatants[block]
            of_side = fight.rules_for(name, stat_block.model_copy(update={"rules": {}}))
            yield from ((words, spoken(name), meaning) for words, meaning in _house_rules(of_side, fight.rules))
            own = _house_rules(fight.rules_for(name, stat_block), of_side)
            yield from ((words, spoken(block), meaning) for words, meaning in own)


def house_rules(fights: list[Scenario]) -> Line | Grid:
    where: dict[tuple[str, str, str], list[str]] = {}
    for fight in fights:
        for rule in dict.fromkeys(_in_force(fight)):
            where.setdefault(rule, []).append(fight.name)
    rows = [
        [words, whom, listed([*dict.fromkeys(names)]) * (len(names) < len(fights)), meaning]
        for (words, whom, meaning), names in where.items()
    ]
    columns = ["House rule", "Only for", "Only in", "What it says"]
    return _without_blank_columns(columns, rows) if rows else Line("None: the rules are played as they stand.")


def _documents_in(result: Any) -> Iterable[dict[str, Any]]:
    """A result holds one scenario, or several, or one in each encounter that it proposes."""
    if hasattr(result, "contenders"):  # its sides keep changing, so its view tells the rules
        return []
    if hasattr(result, "scenario"):
        return [result.scenario]
    if hasattr(result, "scenarios"):
        return result.scenarios.values() if isinstance(result.scenarios, dict) else result.scenarios
    return [each.scenario for each in (*result.encounters, result.nearest) if each]


def setting_of(result: Any) -> dict[str, Page]:
    """The sides and the house rules of any study, under their titles. They are as before any change that it tries."""
    fights = [fight for document in _documents_in(result) for fight in fights_of(document)]
    return {"The sides": [sides_grid(fights)], "House rules in force": [house_rules(fights)]} if fights else {}
