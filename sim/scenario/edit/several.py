"""Paths that reach several entries of a side: `party.stats.dexterity`, or `sides.empire.reinforcements.count`."""

import re
from collections.abc import Callable
from itertools import count
from typing import Any

from sim.errors import BadInput, quote
from sim.names import fold
from sim.scenario.edit.changes import with_sides
from sim.scenario.edit.new_values import written_at
from sim.scenario.edit.path_lookup import FOR_SEVERAL, Finder, Spot, Unreachable, match, plain
from sim.scenario.files.drafts import Draft
from sim.scenario.messages import holder_of
from sim.scenario.model.scenario import Entry, Scenario, Side, as_side
from sim.scenario.model.stat_block import Force, StatBlock
from sim.scenario.model.values import LONGEST_NAME, is_signed, keys_of, read_whole
from sim.scenario.resolve.documents import draft_of
from sim.scenario.resolve.party_scope import shielded
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.syntax.tree import as_list, get, merge, tables_in

Chooser = Callable[[Entry], bool]

_GROUPS: dict[str, Chooser] = {
    "allies": lambda entry: entry.ally,
    "reinforcements": lambda entry: entry.arrives != 1,
}
_ROUND = re.compile(r"round_?([0-9]{1,5})")
_NAMING_KEYS = ("target", "who", "bring", "must_fell", "must_protect")


def several_at(finder: Finder, steps: list[str], fights: list[Scenario]) -> "Several | None":
    """None if the path is of another kind. `fights` are all those of the adventure."""
    if (root := fold(steps[0])) not in ("party", "sides") or not steps[1:]:
        return None
    name, steps = finder.side_named(root, steps[1:])
    side = finder.scenario.sides[name]
    taken = {*keys_of(Side), *(fold(word) for entry in side.members for word in (entry.use, entry.label))}
    if not steps or any(fold(".".join(steps[:length])) in taken for length in range(1, len(steps) + 1)):
        return None
    word = fold(steps[0])
    if word in FOR_SEVERAL:
        return _several(finder, name, lambda entry: not entry.ally and entry.count > 0, steps, fights)
    if holder := holder_of(word, StatBlock):
        raise Unreachable(f"{quote(steps[0])} is not a key here; did you mean {holder}.{steps[0]}?")
    when = _ROUND.fullmatch(word)
    chooser = (lambda entry: entry.arrives == int(when[1])) if when else _GROUPS.get(word)
    if chooser is None:
        return None
    if not any(map(chooser, side.members)):
        rounds = sorted({entry.arrives for entry in side.members if isinstance(entry.arrives, int)})
        fix = f"; use one of: {', '.join(f'round_{each}' for each in rounds)}" if when else ""
        raise Unreachable(f"{f'nobody of {name} arrives in round {when[1]}' if when else f'{name} has no {word}'}{fix}")
    match(steps[1:], FOR_SEVERAL, "a key that several can be given")
    return _several(finder, name, chooser, steps[1:], fights)


def _several(finder: Finder, side: str, chooser: Chooser, steps: list[str], fights: list[Scenario]) -> "Several":
    if fold(steps[0]) in keys_of(Entry):
        return _Entries(finder, side, chooser, steps)
    return _Blocks(Finder(_set_apart(finder.scenario, side, chooser, fights)), side, chooser, steps)


class Several:
    """One value that each of some entries has. Those who lack it, such as a weapon's damage, are passed over."""

    def __init__(self, finder: Finder, side: str, chooser: Chooser, steps: list[str]) -> None:
        self.finder, self.side, self.draft = finder, side, finder.draft
        self.members = finder.scenario.sides[side].members
        self.spots: dict[int, Spot] = {}  # by place among the members
        failures = []
        for at, entry in enumerate(self.members):
            try:
                self.spots |= {at: self.spot(entry, steps)} if chooser(entry) else {}
            except Unreachable as failure:
                failures.append(failure)
        if not self.spots:
            raise failures[0]

    def spot(self, entry: Entry, steps: list[str]) -> Spot:
        raise NotImplementedError

    def write(self, values: dict[int, Any]) -> Draft:
        raise NotImplementedError

    @property
    def value(self) -> Any:
        """The one that they share, or else each one's own, by name."""
        first, *others = (spot.value for spot in self.spots.values())
        is_shared = all(each == first for each in others)
        return first if is_shared else {self.members[at].label: spot.value for at, spot in self.spots.items()}

    def changed(self, value: Any) -> Draft | None:
        """A signed change takes each one only as far as its limit. None if all are there already."""
        if not is_signed(value) or (amount := read_whole(value)) is None:
            return self.write({at: written_at(spot, value) for at, spot in self.spots.items()})
        if draft := self.added(dict.fromkeys(self.spots, amount)):
            return draft
        amounts = {at: most for at in self.spots if (most := self.most(at, amount))}
        if not amounts:
            for spot in self.spots.values():
                written_at(spot, value)  # to tell of a value that is no number
            return None
        return self.write({at: written_at(self.spots[at], f"{each:+}") for at, each in amounts.items()})

    def added(self, amounts: dict[int, int]) -> Draft | None:
        """None if that is no valid fight."""
        try:
            draft = self.write({at: written_at(self.spots[at], f"{amount:+}") for at, amount in amounts.items()})
            Resolver(draft).scenario(thorough=False)
        except BadInput:
            return None
        return draft

    def most(self, at: int, amount: int) -> int:
        good, bad, sign = 0, abs(amount) + 1, 1 if amount > 0 else -1
        while bad - good > 1:
            middle = (good + bad) // 2
            good, bad = (middle, bad) if self.added({at: sign * middle}) else (good, middle)
        return sign * good


class _Entries(Several):
    def spot(self, entry: Entry, steps: list[str]) -> Spot:
        return self.finder.descend(Spot(entry, lambda changes: changes), steps)

    def write(self, values: dict[int, Any]) -> Draft:
        members = plain(self.members)
        for at, value in values.items():
            members[at] = merge(members[at], self.spots[at].write(value))
        return _with_members(self.draft, self.side, members)


class _Blocks(Several):
    def spot(self, entry: Entry, steps: list[str]) -> Spot:
        return self.finder.definition("combatants", [entry.use, *steps])

    def changed(self, value: Any) -> Draft | None:
        """Dots in the Force are added only for those who have some."""
        if is_signed(value):
            self.spots = {at: each for at, each in self.spots.items() if each.holder != Force()} or self.spots
        return super().changed(value)

    def write(self, values: dict[int, Any]) -> Draft:
        """Parents come first, so that what is written for an heir stands. Nobody else inherits the change."""
        finder, uses = self.finder, {at: self.members[at].use for at in values}
        try:
            for at in sorted(values, key=lambda at: len(finder.resolver.lineage("combatants", fold(uses[at])))):
                finder.draft = self.spots[at].write(values[at])
            changed = finder.draft
        finally:
            finder.draft = self.draft
        return shielded(
            finder.resolver, [name for name in finder.scenario.combatants if name not in uses.values()], changed
        )


def _with_members(draft: Draft, side: str, members: list[Any]) -> Draft:
    return with_sides(draft, {side: merge(as_side(get(get(draft.top, "sides"), side)), {"members": members})})


def _set_apart(scenario: Scenario, side: str, chooser: Chooser, fights: list[Scenario]) -> Scenario:
    """The chosen get a copy of any stat block that others field too. Its old name becomes their id."""
    is_party = side == scenario.party
    shared = {
        fold(entry.use)
        for fight in (fights if is_party else [scenario])  # the party must stay the same in all
        for name, each in fight.sides.items()
        for entry in each.members
        if entry.count and not (name == side and chooser(entry))
    }
    entries, draft = scenario.sides[side].members, draft_of(scenario)
    members, copies = plain(entries), dict[str, str]()
    ids = {fold(entry.id) for each in scenario.sides.values() for entry in each.members if entry.id}
    for entry, member in zip(entries, members, strict=True):
        if chooser(entry) and fold(entry.use) in shared:
            if entry.use not in copies:
                copies[entry.use] = _free_name(draft, f"{'party' if is_party else side} {entry.use}")
                draft = draft.defining("combatants", copies[entry.use], {"extends": entry.use})
            member["use"] = copies[entry.use]
            if not entry.id and fold(entry.use) not in ids:
                member["id"] = entry.use
                ids.add(fold(entry.use))
            elif _is_named(entry.use, scenario):
                fix = f"give {entry.label} a stat block of its own, with extends: {entry.use}"
                raise BadInput(f"{entry.use} cannot be changed without changing others who use it; {fix}")
    return Resolver(_with_members(draft, side, members)).scenario(thorough=False) if copies else scenario


def _free_name(draft: Draft, wanted: str) -> str:
    taken = Resolver(draft).definitions["combatants"]
    names = (fold(f"{wanted[: LONGEST_NAME - 5]} {at if at > 1 else ''}") for at in count(1))
    return next(name for name in names if name not in taken)


def _is_named(name: str, scenario: Scenario) -> bool:
    tables = tables_in(scenario.model_dump(exclude_defaults=True))
    return any(name in as_list(table.get(key)) for table in tables for key in _NAMING_KEYS)
