"""What the results of all studies share, and the checks on their common arguments."""

import secrets
from collections.abc import Iterable, Mapping
from typing import Any, Self

from pydantic import BaseModel, Field

from sim.engine.tally import COUNTED, Figure, Scale, wilson
from sim.errors import BadInput
from sim.names import fold
from sim.scenario.advice.warnings import advice_on_fight
from sim.scenario.load import Source, load
from sim.scenario.model.scenario import Adventure, Scenario, Subject, scenarios_in
from sim.scenario.model.stat_block import LEVELS
from sim.studies.common.base_result import Result

DEFAULT_RUNS = 10_000
MOST_RUNS = 10**12
LARGEST_SEED = 2**63 - 1

Interval = tuple[float, float]
"""Always the 95% one."""


class PartyPlay(BaseModel):
    """The party's stat blocks, without its allies', by how they play. Over several fights, one may be in both lists."""

    as_written: list[str]
    sensible: list[str]

    @classmethod
    def of(cls, *subjects: Subject, varied: Iterable[str] = ()) -> Self | None:
        """`varied` holds the paths that a study changes."""
        fights = [scenario for subject in subjects for scenario in scenarios_in(subject)]
        heroes = ((fight, entry.use) for fight in fights for entry in fight.sides[fight.party].proper)
        found = dict.fromkeys((name, fight.levels_on(fight.party)[name]) for fight, name in heroes)
        owners = {"party", *(fight.party for fight in fights), *(f"{name}.tactics" for name, _ in found)}
        if any(f".{fold(path)}".endswith(f".{fold(owner)}.play") for path in varied for owner in owners):
            return None
        return cls(**{level: [name for name, plays in found if plays == level] for level in LEVELS})


class Played(Result):
    """The result of a study that plays many fights."""

    partial: bool = Field(False, description="Ctrl-C cut the study short.")
    file_warnings: list[str] = Field([], description="The warnings of `check` that bear on these fights.")
    party_play: PartyPlay | None = Field(None, description="Null if the study itself varies it.")


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a study. `partial` is its result from the fights played so far."""

    def __init__(self, partial: Any) -> None:
        super().__init__()
        self.partial = partial


class Estimate(BaseModel):
    """A simulated figure and its uncertainty."""

    value: float
    interval: Interval

    @classmethod
    def mean(cls, figure: Figure, per: float = 1, scale: Scale = COUNTED) -> Self:
        """Of something that cannot be negative, divided by `per`."""
        low, high = figure.interval(scale=scale)
        return cls(value=figure.mean / per, interval=(low / per, high / per))

    @classmethod
    def rate(cls, figure: Figure, copies: int = 1) -> Self:
        """Wilson's interval. Copies in one fight are not independent, so their own spread sets its size."""
        rate, error = figure.mean / copies, figure.error / copies
        if copies == 1 or not error:
            return cls(value=rate, interval=wilson(rate, figure.runs))
        low, high = wilson(rate, rate * (1 - rate) / error**2)
        if figure.padding(scale := Scale(1, copies, most=copies)):  # too few fights differ to trust that spread
            least, most = cls.mean(figure, copies, scale).interval
            low, high = min(low, least), max(high, most)
        return cls(value=rate, interval=(low, high))


def whole_within(name: str, value: int, low: int, high: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not low <= value <= high:
        raise BadInput(f"{name} must be a whole number from {low} to {high:,}, not {value!r}")
    return int(value)


def seed_or_drawn(seed: int | None) -> int:
    return secrets.randbelow(10**6) if seed is None else whole_within("seed", seed, 0, LARGEST_SEED)


def runs_or(default: int, runs: int | None) -> int:
    return default if runs is None else whole_within("runs", runs, 1, MOST_RUNS)


def warnings_about(*subjects: Subject) -> list[str]:
    """Those of `check` that may mean that the figures are not of the fight that was meant."""
    return list(dict.fromkeys(problem.message for subject in subjects for problem in advice_on_fight(subject)))


def opened(scenario: Subject | Source) -> Subject:
    """Studies take a loaded scenario, a file or a bundled name."""
    return scenario if isinstance(scenario, Scenario | Adventure) else load(scenario)


def one_or_more(given: Any) -> list[Any]:
    """An argument that may be left out, given once, or given as a list."""
    is_one = isinstance(given, str | Mapping | BaseModel) or not isinstance(given, Iterable)
    return [] if given is None else [given] if is_one else list(given)
