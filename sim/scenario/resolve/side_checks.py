"""Faults that only show when a fight's sides are seen together."""

from collections.abc import Iterator
from typing import Any

from sim.errors import quote
from sim.names import fold, suggest
from sim.scenario.files.drafts import members_of
from sim.scenario.model.house_rules import Rules
from sim.scenario.model.scenario import MOST_COMBATANTS, MOST_SIDES, Side
from sim.scenario.model.values import LONGEST_NAME
from sim.scenario.syntax.tree import as_list, get, key_in

Fault = tuple[str, Any]
"""A message, and the piece of the file that it is about."""


def faults_in(top: dict[str, Any], sides: dict[str, Side], rules: Rules | None) -> Iterator[Fault]:
    """`top` is as written, and `sides` are those of its sides that are valid by themselves."""
    written = get(top, "sides") if isinstance(get(top, "sides"), dict) else {}
    if len(written) < 2:
        example = "as in sides: {jedi: [padawan], empire: [stormtrooper]}"
        yield f"a fight needs at least two sides, each with a name, {example}", key_in(top, "sides")
    if len(written) > MOST_SIDES:
        yield f"there are {len(written):,} sides; the limit is {MOST_SIDES}", key_in(top, "sides")
    if (size := sum(side.size for side in sides.values())) > MOST_COMBATANTS:
        yield f"there are {size:,} combatants; the limit is {MOST_COMBATANTS:,}", key_in(top, "sides")
    ids: set[str] = set()
    for name, side in sides.items():
        if len(name) > LONGEST_NAME:
            yield f"{quote(name)} is longer than {LONGEST_NAME} characters; shorten it", key_in(written, name)
        if not any(entry.count and entry.arrives != "called" for entry in side.members):
            yield f"sides.{name} has nobody in it; add a stat block, such as [stormtrooper]", key_in(written, name)
        elif not any(entry.arrives != "called" for entry in side.proper):
            fix = "they cannot fight on alone, so take `ally: true` from one of them"
            yield f"sides.{name} has only allies in it; {fix}", key_in(written, name)
        for entry, body in zip(side.members, members_of(written[name]), strict=True):
            if entry.id and fold(entry.id) in ids:
                yield f"the id {quote(entry.id)} is used twice; rename one", get(body, "id")
            ids.add(fold(entry.id or ""))
            if rules and isinstance(entry.arrives, int) and entry.arrives > rules.max_rounds:
                late = f"arrives after the last round, {rules.max_rounds}; lower it, or raise max_rounds"
                yield f"sides.{name}.{entry.label} {late}", get(body, "arrives")
        if len(sides) == len(written) and (side.must_fell or side.must_protect or side.must_reach):
            yield from _faults_in_objectives(name, written[name], sides)


def _faults_in_objectives(name: str, body: Any, sides: dict[str, Side]) -> Iterator[Fault]:
    side, goal = sides[name], get(body, "must_reach")
    enemies = [entry for other, each in sides.items() if other != name for entry in each.members]
    for key, names, written, entries, whose in (
        ("must_fell", side.must_fell, get(body, "must_fell"), enemies, "enemy"),
        ("must_protect", side.must_protect, get(body, "must_protect"), side.members, "ally"),
        ("must_reach.who", side.must_reach.who if side.must_reach else [], get(goal, "who"), side.members, "member"),
    ):
        for wanted, text in zip(names, as_list(written), strict=True):
            if not any(entry.count and entry.answers_to(wanted) for entry in entries):
                fix = suggest(wanted, (entry.label for entry in entries if entry.count))
                yield f"sides.{name}.{key}: no {whose} is {quote(wanted)}{fix}", text
    if 0 < (runners := sum(entry.count for entry in side.runners)) < side.runners_needed:
        fault = f"{side.runners_needed} must get there, but only {runners} will try"
        yield f"sides.{name}.must_reach.count: {fault}; lower it, or name more in `who`", get(goal, "count")
