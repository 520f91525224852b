"""Faults that only show once each entry is seen with its stat block: a `start` or a goal that cannot be."""

from collections.abc import Iterator
from typing import Any

from sim.scenario.files.drafts import members_of
from sim.scenario.model.effects import Effect
from sim.scenario.model.gear import Power
from sim.scenario.model.scenario import Entry, Scenario, Side, Start
from sim.scenario.model.stat_block import StatBlock
from sim.scenario.model.usable import Abilities, abilities_in
from sim.scenario.resolve.side_checks import Fault
from sim.scenario.syntax.tree import get, key_in

_HASTE = {"moves", "speed", "actions"}


def faults_in_fight(written: dict[str, Any], scenario: Scenario) -> Iterator[Fault]:
    """`written` are the sides as written."""
    for name, side in scenario.sides.items():
        if any(entry.start for entry in side.members):
            yield from faults_in_starts(f"sides.{name}", written[name], side, scenario.combatants)
            yield from _faults_in_counters(f"sides.{name}", written[name], side, scenario)
        if all(_starts_out(entry, scenario.combatants[entry.use]) for entry in side.proper):
            yield f"sides.{name} is out before the fight starts; lower someone's `start`", key_in(written, name)
        elif side.must_reach and (why := fault_in_goal(scenario, name, scenario.rules.max_rounds, "max_rounds")):
            yield f"sides.{name}.must_reach: {why}", key_in(written[name], "must_reach")


def _faults_in_counters(label: str, written: Any, side: Side, scenario: Scenario) -> Iterator[Fault]:
    for entry, body in zip(side.members, members_of(written), strict=True):
        for key, value in entry.start.counters.items() if entry.start else ():
            if value > (most := scenario.counters[key].most if key in scenario.counters else 0):
                fault = f"{key} stops at {most}, so {value} is too many; write {most} or fewer"
                yield f"{label}.{entry.label}.start.counters: {fault}", get(get(body, "start"), "counters")


def faults_in_starts(label: str, written: Any, side: Side, blocks: dict[str, StatBlock]) -> Iterator[Fault]:
    for entry, body in zip(side.members, members_of(written), strict=True):
        block = blocks.get(entry.use)
        for key, fault in _faults_in_start(entry.start, block) if entry.start and block else ():
            yield f"{label}.{entry.label}.start.{key}: {fault}", get(get(body, "start"), key)


def _starts_out(entry: Entry, block: StatBlock) -> bool:
    start = entry.start
    return start is not None and (start.marks == block.track or start.stress == 2 * block.stress_boxes)


def start_limits(block: StatBlock) -> dict[str, int]:
    """The most that a `start` can give this stat block."""
    is_living = block.kind == "living"
    return {
        "marks": block.track,
        "wounds": block.max_wounds if block.boxes.critical else 0,
        "stress": 2 * block.stress_boxes * is_living,
        "traumas": block.max_traumas * is_living,
        "focus": block.full_focus,
    }


def _faults_in_start(start: Start, block: StatBlock) -> Iterator[tuple[str, str]]:
    is_living, limits = block.kind == "living", start_limits(block)
    wounds, traumas = limits["wounds"], limits["traumas"]
    for key, what in (
        ("marks", f"its track holds {block.track} marks"),
        ("wounds", f"it can take {wounds or 'no'} Wound{'s' * (wounds != 1)}"),
        ("stress", f"its Stress track holds {2 * block.stress_boxes} marks"),
        ("traumas", f"it can take {traumas or 'no'} Trauma{'s' * (traumas != 1)}"),
        ("focus", f"its full Focus is {block.full_focus}"),
    ):
        if (value := getattr(start, key) or 0) > (most := limits[key]):
            if not is_living and key in ("stress", "traumas"):
                yield key, "a droid has no Stress; remove this"
            else:
                yield key, f"{what}, so {value} is too many; write {f'{most} or fewer' if most else 0}"
    for key, is_full, harm, taken, most in (
        ("marks", start.marks == block.track, "wounds", start.wounds, wounds),
        ("stress", start.stress == 2 * block.stress_boxes, "traumas", start.traumas, traumas),
    ):
        if is_full and taken < most:
            fix = f"write {harm}: {taken + 1} and the marks that it left, or {harm}: {most} for one who is out"
            yield key, f"a full track would have become a {harm[:-1].capitalize()}; {fix}"


def _could_be_hastened(own: Abilities, everyone: list[Abilities]) -> bool:
    def hastens(effect: Effect) -> bool:
        return not _HASTE.isdisjoint((*effect.gain, *effect.set))

    aids = (move for each in everyone for move in each.moves if isinstance(move, Power) and move.aimed_at == "ally")
    shared = (effect for each in everyone for effect in each.effects if effect.to not in (None, "self"))
    return any(map(hastens, (*own.effects, *shared, *(effect for move in aids for effect in move.effect))))


def fault_in_goal(scenario: Scenario, name: str, last: int, limit: str) -> str | None:
    """If too few could get there by round `last`, which the key `limit` sets, even with nobody in their way."""
    side, abilities = scenario.sides[name], abilities_in(scenario)
    assert side.must_reach
    zone = side.must_reach.zone
    spare = sum(entry.count for entry in side.runners) - side.runners_needed
    for entry in side.runners:
        block = scenario.combatants[entry.use]
        if _starts_out(entry, block):
            if (spare := spare - entry.count) < 0:
                return (
                    f"{entry.label} is out before it starts; lower its `start`, or leave it out with `who` or `count`"
                )
            continue
        first = max(entry.arrives if isinstance(entry.arrives, int) else 1, 1 + entry.surprised)
        pace = block.speed * (1 + block.actions) if block.actions else 0
        is_too_far = abs(entry.zone - zone) > pace * (last - first + 1)
        if is_too_far and not _could_be_hastened(abilities[name, entry.use], [*abilities.values()]):
            spare -= entry.count
            if spare < 0 and pace:
                fix = f"bring the zone nearer, or raise {limit}"
                return f"{entry.label} cannot get from zone {entry.zone} to zone {zone} by round {last}; {fix}"
            if spare < 0:
                fix = "give it speed and an action, or leave it out with `who` or `count`"
                return f"{entry.label} cannot move, so it can never reach zone {zone}; {fix}"
    return None
