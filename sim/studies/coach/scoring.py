"""How a side fares under a plan, and whether one plan is better than another: first in wins, then in cost."""

from collections.abc import Iterable
from typing import NamedTuple

from sim.engine.ledger import TOLL, Cost
from sim.engine.tally import Z95, Figure, Scale, Totals
from sim.studies.coach.team import Team
from sim.studies.common.results import Estimate
from sim.studies.measures.paired import Difference

LEAST_SAVING, LEAST_SHARE = 0.05, 0.1  # of the cost, in all and as a share, for a saving to be worth advice
MOST_RISKED = 0.005  # of wins, for such a saving
SETTLED = 0.05  # with a win rate this near to 0 or 1, cost is what is left to play for
MOST_STALLING = 0.01  # more draws than this are no way to save cost
COST_WEIGHT = 0.1  # of each member's cost, against wins, in the heats


class Bar(NamedTuple):
    """What a gain in wins must reach."""

    size: float
    errors: float  # standard errors


TO_FOLLOW, TO_TELL = Bar(0.005, 1.5), Bar(0.0075, Z95)


def wins_of(team: Team, totals: Totals) -> Figure:
    """The party's, in an adventure, are of every fight."""
    return totals.won if team.is_party else totals.tallies[0].wins(team.side)


def _cost(tolls: Iterable[Figure]) -> Estimate:
    return Estimate.mean([each for each in tolls if each.runs][-1], TOLL, Scale(TOLL))


def cost_of(team: Team, totals: Totals) -> Estimate:
    """1 for each Wound, Trauma and fall, and the marks on each track as a share of it, as the last fight ends."""
    return _cost(each.toll(team.side) for each in totals.tallies)


class Form(NamedTuple):
    """As much of a plan's totals as the heats go by."""

    wins: Figure
    tolls: list[Figure]  # of each fight
    costs: list[Figure]

    @classmethod
    def of(cls, team: Team, totals: Totals) -> "Form":
        return cls(wins_of(team, totals), [each.toll(team.side) for each in totals.tallies], totals.costs)

    def plus(self, other: "Form") -> "Form":
        tolls, costs = map(Figure.plus, self.tolls, other.tolls), map(Figure.plus, self.costs, other.costs)
        return Form(self.wins.plus(other.wins), list(tolls), list(costs))

    def promise(self, team: Team) -> float:
        """For ranking by few fights. Cost varies less than wins do, and still varies when every fight ends alike."""
        return self.wins.mean - COST_WEIGHT * _cost(self.tolls).value / team.size


def _reversed(difference: Difference) -> Difference:
    low, high = difference.interval
    return Difference(value=0 - difference.value, interval=(-high, -low))


class Gain(NamedTuple):
    """What one plan has over another."""

    wins: Difference
    cost: Difference
    draws: float
    larger_cost: float
    is_settled: bool

    @classmethod
    def of(cls, team: Team, first: Totals, other: Totals) -> "Gain":
        """Of `other` over `first`, which came first in the same request."""
        wins = Difference.paired(other.apart[Cost.WON], is_rate=True)
        if not team.is_party:  # only the party's wins are kept fight by fight
            if len(team.first.sides) == 2 and not other.apart[Cost.DRAWN].squares:
                wins = _reversed(wins)
            else:
                wins = Difference.unpaired(*(Estimate.rate(wins_of(team, each)) for each in (first, other)))
        costs = cost_of(team, first), cost_of(team, other)
        is_settled = any(not SETTLED < wins_of(team, each).mean < 1 - SETTLED for each in (first, other))
        draws, larger_cost = other.apart[Cost.DRAWN].mean, max(each.value for each in costs)
        return cls(wins, Difference.unpaired(*costs), draws, larger_cost, is_settled)

    def reversed(self) -> "Gain":
        return self._replace(wins=_reversed(self.wins), cost=_reversed(self.cost), draws=-self.draws)

    def wins_more(self, bar: Bar = TO_TELL) -> bool:
        error = (self.wins.value - self.wins.interval[0]) / Z95
        return self.wins.value >= max(bar.size, bar.errors * error)

    def costs_less(self) -> bool:
        """And gives up no wins to speak of."""
        least = max(LEAST_SAVING, LEAST_SHARE * self.larger_cost)
        is_cheaper = self.cost.interval[1] < 0 and -self.cost.value >= least
        is_safe = self.wins.value >= 0 or self.wins.interval[0] > -MOST_RISKED
        return self.is_settled and is_cheaper and is_safe and self.draws <= MOST_STALLING

    def matters(self, bar: Bar = TO_TELL) -> bool:
        return self.wins_more(bar) or self.costs_less()

    @property
    def rank(self) -> tuple[float, float]:
        return self.wins.value * self.wins_more(TO_FOLLOW), -self.cost.value
