"""Stand-ins: copies of fighters that a forecast can move about and put effects on."""

from sim.engine.pack.forecasts.chances import Outcomes
from sim.engine.pack.revising import copied
from sim.rules.records.enums import Do, State, Status
from sim.rules.records.specs import Move, Step
from sim.rules.records.state import Fight, Fighter, Side


def stand_in(fighter: Fighter) -> Fighter:
    """It is on its guard, and has no Hero Points to spend."""
    double = copied(fighter)
    double.dots, double.due, double.counts = list(fighter.dots), list(fighter.due), list(fighter.counts)
    double.state, double.status, double.hero_points = State.STANDING, fighter.status & ~Status.SURPRISED, 0
    return double


def steps_with_moves(fighter: Fighter) -> list[Step]:
    steps = (*fighter.block.steps, *(step for trigger in fighter.block.triggers for step in trigger.attacks))
    return [each for step in steps for each in (step, *step.attacks, *step.others) if each.do == Do.USE]


def moves_of(fighter: Fighter) -> list[Move]:
    return sorted({step.move for step in steps_with_moves(fighter)}, key=lambda move: move.number)


class Stage:
    """A stand-in for each group of a fight, and what has been worked out about their attacks."""

    def __init__(self, fight: Fight, thinking: list[Side]) -> None:
        self.fight, self.thinking = fight, thinking
        self.cast = [stand_in(group.members[0]) for group in fight.groups]
        for fighter in self.cast:
            fighter.cover = 0
        # By the groups of an attacker and a target: the rate of each attack that does any harm, best first.
        self.ranked: dict[tuple[int, int], list[tuple[float, Move]]] = {}
        self.margins: dict[tuple[Move, Fighter], Outcomes] = {}  # of an attack that lands

    def rivals_of(self, user: Fighter) -> list[Fighter]:
        """The enemies whose dealings with this fighter someone thinks about."""
        enemies = [each for each in self.cast if each.side is not user.side]
        return enemies if user.side in self.thinking else [each for each in enemies if each.side in self.thinking]

    def rates(self, attacker: Fighter, target: Fighter) -> list[tuple[float, Move]]:
        return self.ranked.get((attacker.group.number, target.group.number), [])
