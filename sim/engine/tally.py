"""What batches of fights add up to. Sums are Python integers, so they merge exactly and never overflow."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from math import inf, sqrt
from operator import add
from typing import Any, NamedTuple

from sim.engine.ledger import CURVE_ROUNDS, CURVES, ENDINGS, Cost, Curve, Ending, Outcome, Results
from sim.engine.pack.fight import Layout
from sim.engine.pack.steps import CountedRule
from sim.engine.seats import FALL_ROUNDS, SHARES, Share
from sim.engine.sums import Sums
from sim.rules.records.enums import Count

Z95 = 1.959963984540054

# A figure that nearly always has one value, such as Wounds in an easy fight, shows too little spread in a sample.
# So its interval is widened as if a few more "unusual" fights, those with another value, had been seen.
IMAGINED = 4  # unusual fights added when none was seen
COMMON = 100  # with this many seen, none is added
TELLING = 10  # with this many seen, `Scale.size` has half its weight as a guess at their size
WIDE = 1000  # a sum of squared deviations this large seldom comes from only a few fights


class Scale(NamedTuple):
    """What is known of a figure before any fight is played."""

    size: float = 1  # how far one combatant takes it in an unusual fight; 0 if it cannot vary
    together: int = 1  # how many combatants may do so at once
    least: int = 0
    most: float = inf


COUNTED = Scale()  # a count that goes up by ones
FIXED = Scale(0)  # a figure that cannot vary


class Figure(NamedTuple):
    """A whole number measured once in each of `runs` fights."""

    runs: int = 0
    total: int = 0
    squares: int = 0

    def plus(self, other: Figure) -> Figure:
        return Figure(*map(add, self, other))

    @property
    def mean(self) -> float:
        return self.total / self.runs if self.runs else 0.0

    @property
    def error(self) -> float:
        """The standard error of the mean."""
        if self.runs < 2:
            return 0.0
        return sqrt(max(0, self.runs * self.squares - self.total**2) / (self.runs - 1)) / self.runs

    def _about(self, usual: float) -> tuple[float, float]:
        """The sum of the fights' deviations from `usual`, and that of their squares."""
        return abs(self.total - self.runs * usual), self.squares - 2 * usual * self.total + self.runs * usual**2

    def _varies_freely(self, scale: Scale) -> bool:
        """It has a wide spread, and many fights leave each end of its range."""
        if self._about(self.mean)[1] < max(WIDE, self.runs):
            return False
        ends = (self._about(end) for end in (scale.least, scale.most) if end < inf)
        return all(drift**2 >= COMMON * squares for drift, squares in ends)

    def unseen(self, usual: int, size: float, *, is_one_way: bool) -> float:
        """The squared deviations of the imagined fights, in which the figure is about `size` away from `usual`.

        Only sums are kept, so the size and number of the unusual fights that were seen are estimated from those.
        """
        drift, squares = self._about(usual)
        seen_size = squares / drift if drift else inf if squares else 0
        if not is_one_way:  # deviations up and down cancel in `drift`, which would make them look few and large
            seen_size = min(seen_size, size)
        seen = squares / seen_size**2 if seen_size else 0
        return IMAGINED * max(seen_size**2, size**2 * TELLING / (TELLING + seen)) * max(0, 1 - seen / COMMON)

    def padding(self, scale: Scale) -> float:
        """`unseen`, for unusual fights that touch one combatant or all, whichever is larger. 0 unless they are rare."""
        found = 0.0
        for step in {1, scale.together} if scale.size and not self._varies_freely(scale) else ():
            usual = step * round(self.mean / step)
            size = max(step * scale.size, usual if self.runs == 1 else 0)  # one fight shows no spread at all
            found = max(found, self.unseen(usual, size, is_one_way=usual in (scale.least, scale.most)))
        return found

    def error_with(self, padding: float) -> float:
        return sqrt(self.error**2 + padding / max(1, self.runs * (self.runs - 1))) if padding else self.error

    def interval(self, z: float = Z95, scale: Scale = COUNTED) -> tuple[float, float]:
        """The normal interval, widened if the figure seldom leaves its usual value."""
        mean = self.mean
        if not scale.least <= mean <= scale.most or (not scale.size and self.error):
            scale = COUNTED  # as when an earlier fight of an adventure left something behind
        padding = self.padding(scale)
        reach = z * self.error_with(padding)
        low, high = mean - reach, mean + reach
        return (max(scale.least, low), min(scale.most, high)) if padding else (max(0, low), high)

    def wilson(self, z: float = Z95) -> tuple[float, float]:
        """The interval for a figure that is 0 or 1 in each fight."""
        return wilson(self.mean, self.runs, z)


def wilson(rate: float, runs: float, z: float = Z95) -> tuple[float, float]:
    if not runs:
        return 0.0, 1.0
    pull = z * z / runs
    centre, reach = rate + pull / 2, z * sqrt(rate * (1 - rate) / runs + pull / (4 * runs))
    return (centre - reach) / (1 + pull) if rate > 0 else 0.0, (centre + reach) / (1 + pull) if rate < 1 else 1.0


class Ratio(NamedTuple):
    """One figure's total over another's."""

    part: Figure
    whole: Figure
    products: int

    @property
    def value(self) -> float:
        return self.part.total / self.whole.total

    def interval(self, most: float = inf) -> tuple[float, float]:
        """By the delta method, with a few imagined fights in which the part is a whole away from the usual."""
        value, whole = self.value, self.whole
        squares = max(0.0, self.part.squares - 2 * value * self.products + value**2 * whole.squares)
        typical = whole.squares / whole.total  # the size of the whole, in the fights that have any
        reach = Z95 * sqrt(squares + IMAGINED * typical**2 * max(0.0, 1 - squares / typical**2 / TELLING)) / whole.total
        return max(0.0, value - reach), min(most, value + reach)


def _merged(some: Any, more: Any) -> Any:
    """Two lists of sums, or two records of such lists."""
    if isinstance(some, list):
        return list(map(add, some, more))
    return type(some)(*(_merged(getattr(some, each.name), getattr(more, each.name)) for each in fields(some)))


@dataclass(frozen=True)
class Tally:
    """One scenario's fights, or those of one encounter that the party reached."""

    layout: Layout
    results: Results

    def plus(self, other: Tally) -> Tally:
        examples = list(map(min, self.results.examples, other.results.examples))
        return Tally(self.layout, replace(_merged(self.results, other.results), examples=examples))

    @property
    def runs(self) -> int:
        return sum(self.results.wins) + self.results.costs.totals[Cost.DRAWN]

    def _figure(self, sums: Sums, at: int) -> Figure:
        return Figure(self.runs, sums.totals[at], sums.squares[at])

    def count(self, block: str, count: Count) -> Figure:
        """Summed over the stat block's copies."""
        return self._figure(self.results.counts, self.layout.columns[block].start + count)

    def fired(self, block: str) -> dict[CountedRule, Figure]:
        """How often each of a stat block's steps, triggers and modifiers was used."""
        column = self.layout.columns[block]
        return {line: self._figure(self.results.counts, column.start + at) for line, at in column.lines.items()}

    def cost(self, cost: Cost) -> Figure:
        return self._figure(self.results.costs, cost)

    def wins(self, side: str) -> Figure:
        wins = self.results.wins[self.layout.sides.index(side)]
        return Figure(self.runs, wins, wins)

    def toll(self, side: str) -> Figure:
        return self._figure(self.results.tolls, self.layout.sides.index(side))

    def ended(self, outcome: Outcome) -> Figure:
        fights = self.results.outcomes[outcome]
        return Figure(self.runs, fights, fights)

    def share(self, seat: int, share: Share) -> Ratio:
        shares, at = self.results.evenings.shares, seat * SHARES + share
        return Ratio(self._figure(shares.parts, at), self._figure(shares.wholes, at), shares.products[at])

    def falls(self, seat: int) -> list[int]:
        """How many of its members fell before the fight, in round 1, in round 2... and at the end, in any later one."""
        size = FALL_ROUNDS + 2
        return self.results.evenings.falls[seat * size : (seat + 1) * size]

    def curve(self, curve: Curve) -> list[Figure]:
        """At the start, and after each round. A fight that is over stays as it ended."""
        figures, over, ended = [], Figure(), self.results.ended
        for at in range(curve, CURVES * (min(CURVE_ROUNDS, self.longest) + 1), CURVES):
            over = over.plus(Figure(0, ended.totals[at], ended.squares[at]))
            figures.append(self._figure(self.results.ongoing, at).plus(over))
        return figures

    @property
    def outcomes(self) -> object:
        """All that is not counted by stat block, for telling whether two tallies' fights went the same way."""
        results, costs = self.results, [self.cost(cost) for cost in Cost if cost < Cost.TURNS]  # order moves the rest
        return costs, results.ongoing, results.ended, results.wins, list(map(self.lengths, Ending))

    @property
    def longest(self) -> int:
        """The rounds of the longest fight."""
        return max((at for at, fights in enumerate(self.results.endings) if fights), default=0) // ENDINGS

    def lengths(self, *endings: Ending) -> list[int]:
        """How many fights lasted 0, 1, 2... rounds, of those that ended so for the party."""
        counts = (self.results.endings[ending::ENDINGS] for ending in endings or Ending)
        return [sum(each) for each in zip(*counts, strict=True)][: self.longest + 1]

    def percentile(self, percent: int, *endings: Ending) -> int:
        lengths, seen = self.lengths(*endings), 0
        wanted = percent * sum(lengths)
        for rounds, fights in enumerate(lengths):
            seen += fights
            if fights and 100 * seen >= wanted:
                return rounds
        return 0

    def typical(self, ending: Ending) -> tuple[int, int] | None:
        """The number and length of the first fight that ended so and was of the median length."""
        rounds = self.percentile(50, ending)
        return (self.results.examples[ENDINGS * rounds + ending], rounds) if rounds else None


@dataclass(frozen=True)
class Totals:
    """A scenario's or a whole adventure's runs."""

    tallies: list[Tally]  # one for each fight
    costs: list[Figure]  # by Cost, as each run ended; for an adventure, WON is having won every fight
    apart: list[Figure]  # by Cost, the difference in each run from the request's first subject, on the same luck

    def plus(self, other: Totals) -> Totals:
        return Totals(
            list(map(Tally.plus, self.tallies, other.tallies)),
            list(map(Figure.plus, self.costs, other.costs)),
            list(map(Figure.plus, self.apart, other.apart)),
        )

    @property
    def runs(self) -> int:
        return self.won.runs

    @property
    def won(self) -> Figure:
        return self.costs[Cost.WON]
