"""How much a search may do. It is counted in fights, never in seconds, so that a seed repeats on any machine."""

from dataclasses import dataclass
from math import ceil, sqrt

from sim.scenario.model.scenario import Scenario

BUDGET = 620_000  # fights of the usual size, after which no new race starts
USUAL_WORK = 100  # turns in such a fight, each weighted by the moves to choose from
SHORTEST, LONGEST = 0.05, 3.0  # races, beside those of the usual fight
FULL_SEARCH = 1000  # with fewer runs asked for, every race is shorter in proportion

# Packing a plan takes as long as playing so many usual fights, and more for each move against each entry.
TO_PACK, TO_FORECAST = 75, 6
FEWEST_ENTRANTS = 20


def _moves(fight: Scenario) -> list[tuple[int, int]]:
    """For each entry, its copies and how many things they carry."""
    entries = (entry for side in fight.sides.values() for entry in side.members)
    return [(each.count, sum(map(len, fight.carried_by(fight.combatants[each.use]).values()))) for each in entries]


@dataclass
class Effort:
    asked: float  # the share of a full search
    to_pack: int
    work_a_round: float
    pace: float = 1  # of these fights, beside the usual one
    spent: float = 0

    @classmethod
    def of(cls, fights: list[Scenario], runs: int) -> "Effort":
        moves = list(map(_moves, fights))
        to_pack = sum(TO_PACK + TO_FORECAST * len(entries) * sum(n for _, n in entries) for entries in moves)
        work = sum(copies * (1 + n / 3) for entries in moves for copies, n in entries) / len(fights)
        return cls(min(1, runs / FULL_SEARCH), to_pack, work)

    def fit_to(self, rounds: float) -> None:
        """A quick fight gets longer races, and a slow one shorter."""
        self.pace = min(LONGEST, max(SHORTEST, USUAL_WORK / (max(1, rounds) * self.work_a_round)))

    @property
    def is_full(self) -> bool:
        return self.asked == 1

    def spend(self, plans: int, usual_runs: int) -> int:
        """Return the fights that each plan gets."""
        self.spent += plans * (usual_runs + self.to_pack)
        return ceil(usual_runs * self.asked * self.pace)

    def has_left(self, share: float) -> bool:
        """Whether it has yet to spend this share of the budget."""
        return self.spent < share * BUDGET

    def entrants(self, most: int) -> int:
        """Fewer than that in a short search, or if packing them would take a quarter of the budget."""
        return max(FEWEST_ENTRANTS, min(ceil(most * sqrt(self.asked)), BUDGET // (4 * self.to_pack)))
