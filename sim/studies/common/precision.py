"""How many fights to play: a fixed number, or until an interval is narrow enough."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil
from typing import Self

from sim.engine.tally import Z95
from sim.errors import BadInput
from sim.studies.common.results import DEFAULT_RUNS, MOST_RUNS, Interval, runs_or

FIRST_LOOK = 1000
FINEST = 0.001  # points


@dataclass(frozen=True)
class Budget:
    """Each decision rests on all the fights before it, so where a run stops depends on its seed alone."""

    most: int
    width: float | None = None

    @classmethod
    def of(cls, runs: int | None, precision: float | None, default: int = DEFAULT_RUNS) -> Self:
        """`precision` is the interval's whole width in percentage points. With it, `runs` is a cap."""
        if precision is None:
            return cls(runs_or(default, runs))
        if not FINEST <= precision <= 100:
            raise BadInput(f"precision is an interval's width in points, from {FINEST} to 100, not {precision}")
        return cls(runs_or(MOST_RUNS, runs), precision / 100)

    @property
    def first(self) -> int:
        return self.most if self.width is None else min(self.most, FIRST_LOOK)

    @property
    def fixed(self) -> int:
        """Enough fights whatever the win rate, for a search whose candidates must all have the same number."""
        return self.most if self.width is None else min(self.most, max(FIRST_LOOK, ceil((Z95 / self.width) ** 2)))

    def more(self, played: int, intervals: Iterable[Interval]) -> int:
        """How many more fights to play; 0 to stop."""
        widest = max(high - low for low, high in intervals)
        if self.width is None or widest <= self.width:
            return 0
        # Growth is capped because the interval of a rate near 0 or 1 shrinks faster than this supposes.
        wanted = min(ceil(1.02 * played * (widest / self.width) ** 2), 10 * played)
        return min(wanted, self.most) - played
