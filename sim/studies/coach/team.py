"""The side that is coached, and the scenario that a plan makes of its fight."""

from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import count
from typing import Any

from sim.errors import BadInput, quote
from sim.names import fold, suggest
from sim.scenario.edit.paths import edit
from sim.scenario.load import draft_of
from sim.scenario.model.gear import Power
from sim.scenario.model.scenario import Adventure, Entry, Scenario, Subject, scenarios_in
from sim.scenario.model.stat_block import MANEUVERS, StatBlock, Tactics
from sim.scenario.model.values import LONGEST_NAME
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.syntax.tree import as_list, key_in, tables_in
from sim.studies.coach.pieces import Plan, Setting, Who, changed_tactics

_NAMING_KEYS = ("target", "who", "bring", "must_fell", "must_protect")


def _side_named(subject: Subject, name: str | None) -> str:
    first = scenarios_in(subject)[0]
    if name is None:
        return first.party
    side = key_in(first.sides, name) or (first.party if fold(name) == "party" else None)
    if side is None:
        raise BadInput(f"--side: {quote(name)} is not a side{suggest(name, first.sides)}")
    if isinstance(subject, Adventure) and side != first.party:
        raise BadInput("an adventure has new enemies in each fight; to coach them, write that fight as a scenario")
    return side


class Team:
    """Its members are stat blocks, by their names in the file. In an adventure it is the party, with one plan."""

    def __init__(self, subject: Subject, side: str | None) -> None:
        self.subject, self.side = subject, _side_named(subject, side)
        self.fights = scenarios_in(subject)
        self.first = self.fights[0]
        self.entries = self.first.sides[self.side].members
        in_each = [fight.levels_on(self.side) for fight in self.fights]  # an ally may be in only some
        self.members: Who = tuple(name for name in in_each[0] if all(name in each for each in in_each))
        self.blocks = {name: self.first.combatants[name] for name in self.members}
        self.plays = {name: self.first.play_of(self.side, block) for name, block in self.blocks.items()}
        self.size = sum(entry.count for entry in self.first.sides[self.side].proper)
        self.foes = [entry for entry in self._others() if entry.count]
        self.resolvers = [Resolver(draft_of(fight)) for fight in self.fights]
        self.maneuvers = [self._maneuvers(resolver) for resolver in self.resolvers]
        self.shared = {entry.use for entry in self._others()}
        self.copies = self._copy_names(self.shared.intersection(self.members))
        self._copying(self._copy_names([name for name in self.members if self.heirs[name]]))  # refuse before any search
        self.apart = edit(subject, self._copying(self.copies))

    def __getstate__(self) -> dict[str, Any]:
        """A worker only plays plans, and the resolvers hold the whole library."""
        return vars(self) | {"resolvers": []}

    @property
    def is_party(self) -> bool:
        return self.side == self.first.party

    @property
    def sensible(self) -> Plan:
        """Plain sensible play. Empty if the side plays so already."""
        who = tuple(name for name in self.members if self.plays[name] != "sensible")
        return (Setting(who, "play", "sensible"),) if who else ()

    def fielded(self, name: str) -> str:
        """A member's stat block in the scenarios that are played: a copy, if another side fields it too."""
        return self.copies.get(name, name)

    def changes(self, plan: Plan, name: str) -> dict[str, Any]:
        return changed_tactics(plan, name, self.blocks[name].tactics, self.plays[name])

    def _others(self) -> Iterator[Entry]:
        sides = (side for fight in self.fights for name, side in fight.sides.items() if name != self.side)
        return (entry for side in sides for entry in side.members)

    @staticmethod
    def _maneuvers(resolver: Resolver) -> dict[str, tuple[str, Power]]:
        """By the step that takes each: its name as written, and what it does. A scenario holds only those in use."""
        names = {do: str(resolver.definitions["maneuvers"][do].name) for do in MANEUVERS}
        return {do: (name, resolver.define("maneuvers", name)) for do, name in names.items()}

    @cached_property
    def heirs(self) -> dict[str, set[str]]:
        """For each member, the stat blocks in the fight that extend it."""
        found: dict[str, set[str]] = {name: set() for name in self.members}
        for fight, resolver in zip(self.fights, self.resolvers, strict=True):
            for heir in fight.combatants:
                for parent in resolver.lineage("combatants", fold(heir))[1:]:
                    found.get(parent.name, set()).add(heir)
        return found

    def _would_spread(self, name: str, changes: dict[str, dict[str, Any]]) -> bool:
        """Whether changing a member's own stat block would change how anyone else plays."""
        heirs = self.heirs[name]
        is_inherited = any(heir in self.shared or changes[name].keys() - changes.get(heir, {}) for heir in heirs)
        return bool(changes[name]) and (name in self.shared or is_inherited)

    def _copy_names(self, members: Collection[str]) -> dict[str, str]:
        taken = {key for resolver in self.resolvers for key in resolver.definitions["combatants"]}
        copies = {}
        for name in (name for name in self.members if name in members):
            names = (f"coached_{name[: LONGEST_NAME - 12]}{at if at > 1 else ''}" for at in count(1))
            copies[name] = next(each for each in names if fold(each) not in taken)
            taken.add(fold(copies[name]))
        return copies

    def _is_named(self, name: str) -> bool:
        tables = (table for fight in self.fights for table in tables_in(fight.model_dump(exclude_defaults=True)))
        return any(name in as_list(table.get(key)) for table in tables for key in _NAMING_KEYS)

    def _copying(self, copies: dict[str, str]) -> dict[str, Any]:
        """Edits that field these copies. Each keeps its old name as its id, for the targets and rules that use it."""
        values: dict[str, Any] = {"combatants": {new: {"extends": old} for old, new in copies.items()}}
        ids = {fold(entry.id) for entry in (*self.entries, *self._others()) if entry.id}
        for at, entry in enumerate(self.entries):
            if entry.use in copies:
                path = f"sides.{self.side}.members.{at}"
                values[f"{path}.use"] = copies[entry.use]
                if not entry.id and fold(entry.use) not in ids:
                    values[f"{path}.id"] = entry.use
                    ids.add(fold(entry.use))
                elif self._is_named(entry.use):
                    fix = f"give {self.side} a stat block of its own, with extends: {entry.use}"
                    raise BadInput(f"{entry.use} cannot be coached without changing others who use it; {fix}")
        return values if copies else {}

    def values(self, plan: Plan) -> dict[str, Any]:
        """The edits, by path, that make the file play a plan."""
        changes = {name: self.changes(plan, name) for name in self.members}
        plays = {name: changes[name].pop("play", self.plays[name]) for name in self.members}
        of_side: dict[str, Any] = {}
        if plays != self.plays:
            is_set = any(fight.sides[self.side].play for fight in self.fights)
            # A file that extends an adventure can change its stat blocks, but not its sides.
            if len(levels := set(plays.values())) == 1 and (is_set or isinstance(self.subject, Scenario)):
                of_side[f"sides.{self.side}.play"] = levels.pop()
            else:
                of_side |= {f"sides.{self.side}.play": None} if is_set else {}
                for name, block in self.blocks.items():
                    changes[name] |= {"play": plays[name]} if plays[name] != block.tactics.play else {}
        copies = self._copy_names([name for name in self.members if self._would_spread(name, changes)])
        of_members = {
            f"combatants.{copies.get(name, name)}.tactics.{key}": value
            for name in self.members
            for key, value in changes[name].items()
        }
        return self._copying(copies) | of_side | of_members

    def playing(self, plan: Plan) -> Subject:
        """The same fights as `values` gives, without resolving the file again: a search makes hundreds."""
        if not plan:
            return self.apart
        changes = {name: self.changes(plan, name) for name in self.members}
        fights = [self._fight(*each, changes) for each in zip(scenarios_in(self.apart), self.maneuvers, strict=True)]
        if isinstance(self.apart, Scenario):
            return fights[0]
        pairs = zip(self.apart.encounters, fights, strict=True)
        return self.apart.model_copy(update={"encounters": [e.model_copy(update={"scenario": f}) for e, f in pairs]})

    def _fight(
        self, fight: Scenario, maneuvers: dict[str, tuple[str, Power]], changes: dict[str, dict[str, Any]]
    ) -> Scenario:
        blocks: dict[str, StatBlock] = {}
        for name, level in fight.levels_on(self.side).items():  # a passing ally keeps the side's play, cleared below
            block = fight.combatants[name]
            if name not in self.shared:
                blocks[name] = block.model_copy(update={"tactics": block.tactics.model_copy(update={"play": level})})
        for name, block in self.blocks.items():
            written = block.tactics.model_dump(exclude_unset=True) | {"play": self.plays[name]} | changes[name]
            blocks[self.fielded(name)] = block.model_copy(update={"tactics": Tactics.model_validate(written)})
        steps = {step.do for block in blocks.values() for step in block.tactics.actions}
        return fight.model_copy(
            update={
                "combatants": fight.combatants | blocks,
                "maneuvers": fight.maneuvers | dict(each for do, each in maneuvers.items() if do in steps),
                "sides": fight.sides | {self.side: fight.sides[self.side].model_copy(update={"play": None})},
            }
        )
