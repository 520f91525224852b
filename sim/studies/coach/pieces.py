"""A piece of advice, a plan made of several, and the tactics that a plan gives a stat block."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

from sim.scenario.model.stat_block import Step, Tactics
from sim.studies.coach.conditions import Clause

Who = tuple[str, ...]
"""Stat blocks of the coached side, in the order of its entries."""


@dataclass(frozen=True)
class Setting:
    """A value for one key of the tactics, such as `target`."""

    who: Who
    key: str
    value: str | int | tuple[str, ...] | Clause

    @property
    def slot(self) -> Hashable:
        return self.key

    @property
    def written(self) -> Any:
        value = self.value
        return value.test if isinstance(value, Clause) else list(value) if isinstance(value, tuple) else value


@dataclass(frozen=True)
class Action:
    """A step to add. It takes the place of any that the stat block lists for the same action."""

    who: Who
    do: str
    using: str | None = None
    when: tuple[Clause, ...] = ()
    target: tuple[str, ...] = ()

    @property
    def is_fallback(self) -> bool:
        """A plain attack, which would hide any step after it."""
        return self.do == "attack" and not self.when

    @property
    def slot(self) -> Hashable:
        return "attack" if self.is_fallback else (self.do, self.using)

    @property
    def written(self) -> dict[str, Any]:
        condition = " and ".join(clause.test for clause in self.when)
        step = {"do": self.do, "with": self.using, "if": condition, "target": list(self.target)}
        return {key: value for key, value in step.items() if value}

    def replaces(self, step: Step) -> bool:
        if self.do == "attack":
            return step.do == "attack" and (self.is_fallback if step.condition is None else step.using == self.using)
        return (step.do, step.using) == (self.do, self.using)


@dataclass(frozen=True)
class Drop:
    """Leaving out one of the steps that a stat block lists."""

    who: Who
    at: int

    @property
    def slot(self) -> Hashable:
        return self.at


Piece = Setting | Action | Drop
Plan = tuple[Piece, ...]
"""Changes to the file. A stat block has at most one piece for each slot, and tries its actions in this order."""


def with_piece(plan: Plan, new: Piece, old: Piece | None = None) -> Plan:
    """With `new` in the place of `old`, or else last. Those whom it is for give up what they had in its slot."""
    pieces: list[Piece] = []
    for piece in plan:
        if piece == old:
            pieces.append(new)
        elif piece.slot != new.slot:
            pieces.append(piece)
        elif rest := tuple(name for name in piece.who if name not in new.who):
            pieces.append(replace(piece, who=rest))
    return tuple(pieces) if old in plan else (*pieces, new)


def without_piece(plan: Plan, old: Piece) -> Plan:
    return tuple(piece for piece in plan if piece != old)


def _steps(written: list[Step], actions: list[Action], dropped: set[int]) -> list[dict[str, Any]]:
    """New steps come first, but never before one that flees: they would keep it from being taken."""
    kept = [
        step.model_dump(exclude_defaults=True)
        for at, step in enumerate(written)
        if at not in dropped and not any(action.replaces(step) for action in actions)
    ]
    start = max((at + 1 for at, step in enumerate(kept) if step["do"] == "flee"), default=0)
    first, last = ([each.written for each in actions if each.is_fallback == wanted] for wanted in (False, True))
    return [*kept[:start], *first, *kept[start:], *last]


def changed_tactics(plan: Plan, name: str, tactics: Tactics, play: str) -> dict[str, Any]:
    """The keys that a plan writes over one stat block's tactics. `play` is how it plays in the file."""
    own = [piece for piece in plan if name in piece.who]
    changes = {piece.key: piece.written for piece in own if isinstance(piece, Setting)}
    actions = [piece for piece in own if isinstance(piece, Action)]
    dropped = {piece.at for piece in own if isinstance(piece, Drop)}
    if actions or dropped:
        changes["actions"] = _steps(tactics.actions, actions, dropped)
        if not tactics.actions and changes.get("play", play) == "as_written":
            changes["actions"].append({"do": "as_usual"})  # or the new steps would switch its powers off
    return changes
