"""Stand-ins: copies of fighters that a forecast can move about and put effects on."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from sim.engine.pack.forecasts.chances import Outcomes
from sim.engine.pack.forecasts.likeness import likeness_of
from sim.engine.pack.kits import Kit
from sim.engine.pack.revising import copied
from sim.memo import Memo
from sim.rules.records.enums import Do, State, Status
from sim.rules.records.specs import Move, Step
from sim.rules.records.state import Fight, Fighter, Side

Found = TypeVar("Found")

_RECALLED = Memo[Any](1 << 15)


def stand_in(fighter: Fighter) -> Fighter:
    """It is on its guard, and has no Hero Points to spend."""
    double = copied(fighter)
    double.dots, double.due, double.counts = list(fighter.dots), list(fighter.due), list(fighter.counts)
    double.state, double.status, double.hero_points = State.STANDING, fighter.status & ~Status.SURPRISED, 0
    return double


def steps_with_moves(fighter: Fighter) -> list[Step]:
    steps = (*fighter.block.steps, *(step for trigger in fighter.block.triggers for step in trigger.attacks))
    return [each for step in steps for each in (step, *step.attacks, *step.others) if each.do == Do.USE]


def _moves_of(fighter: Fighter) -> list[Move]:
    return sorted({step.move for step in steps_with_moves(fighter)}, key=lambda move: move.number)


def recalled(meeting: Hashable, work: Callable[..., Found], *arguments: Any, given: Hashable = None) -> Found:
    """The result of `work`, here or in any earlier fight. It may go by nothing but that meeting and what is `given`."""
    if not meeting:
        return work(*arguments)
    key = meeting, work, given
    found: Found | None = _RECALLED.get(key)
    return _RECALLED.keep(key, work(*arguments)) if found is None else found


class Stage:
    """A stand-in for each group of a fight, and what has been worked out about their attacks."""

    def __init__(self, fight: Fight, thinking: list[Side], kits: list[Kit]) -> None:
        self.fight, self.thinking = fight, thinking
        self.cast = [stand_in(group.members[0]) for group in fight.groups]
        for fighter in self.cast:
            fighter.cover = 0
        by_entry = {kit.block.entry: kit for kit in kits}
        self.likenesses = {each: likeness_of(by_entry[each.block.entry]) for each in self.cast}
        self.moves = {each: _moves_of(each) for each in self.cast}  # by number
        # By the groups of an attacker and a target: the rate of each attack that does any harm, best first.
        self.ranked: dict[tuple[int, int], list[tuple[float, Move]]] = {}
        self.counted: set[Side] = set()  # those whose numbers made a difference; whatever counts heads adds to it
        self.last_resorts: dict[int, frozenset[int]] = {}  # by group, the numbers of some moves
        self.margins: dict[tuple[Move, Fighter], Outcomes] = {}  # of an attack that lands

    def meeting(self, user: Fighter, move: Move, target: Fighter) -> Hashable:
        """A key for `recalled`. None unless all three have a likeness."""
        if move is self.fight.no_move:
            return None
        ours, theirs = self.likenesses[user], self.likenesses[target].sheet
        of_move = ours.moves[move.number]
        return ours.sheet and theirs and of_move and (ours.sheet, of_move, theirs, user is target)

    def rivals_of(self, user: Fighter) -> list[Fighter]:
        """The enemies whose dealings with this fighter someone thinks about."""
        enemies = [each for each in self.cast if each.side is not user.side]
        return enemies if user.side in self.thinking else [each for each in enemies if each.side in self.thinking]

    def rates(self, attacker: Fighter, target: Fighter) -> list[tuple[float, Move]]:
        return self.ranked.get((attacker.group.number, target.group.number), [])
