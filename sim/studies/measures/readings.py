"""Every rate and mean of some fights, by its key in `run`'s JSON. They are found by their shape, so none is listed."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple, Self, get_args

from pydantic import BaseModel, Field

from sim.engine.ledger import COSTS, CURVE_ROUNDS, Cost
from sim.engine.pack.fight import pack
from sim.engine.tally import Z95, Figure, Tally, Totals
from sim.scenario.model.scenario import Scenario, Subject, scenarios_in
from sim.studies.common.results import Estimate, Interval
from sim.studies.measures.evening import Table
from sim.studies.measures.figures import fight_figures
from sim.studies.measures.rating import FLOORS, extremes, measures_of, score_of
from sim.studies.measures.scales import mean_cost, scale_of
from sim.studies.measures.thresholds import LABELS, Bar, Label

WIN_RATE, RATING, SCORE, ROUNDS = "win_rate", "rating", "score", "rounds.mean"

# An `Estimate` does not say whether it is a percentage, so that goes by the name of its field, or of one above it.
_SHARES = re.compile(r".*_(rate|share|spent)|anyone_.*|endings|falls|out_by_round|harm_.*|healing")

Steps = tuple[str, ...]


class Gauge(BaseModel, frozen=True):
    """A figure to aim at or to show."""

    steps: Steps = Field(description="The way to it in a fight's figures, or else in an adventure's.")
    encounter: int | None = Field(None, description="In an adventure, the fight that it is of, counting from 1.")
    is_share: bool = Field(False, description="It runs from 0 to 1, and is shown as a percentage.")

    @property
    def own_key(self) -> str:
        return ".".join(self.steps)

    @property
    def key(self) -> str:
        return f"encounters.{self.encounter}.{self.own_key}" if self.encounter else self.own_key

    @property
    def figure_key(self) -> str:
        """Of its number, which for a rating is the score."""
        return f"{self.key.removesuffix(RATING)}{SCORE}" if self.own_key == RATING else self.key


def plain_gauge(key: str) -> Gauge:
    """For `WIN_RATE`, `RATING` or `ROUNDS`."""
    return Gauge(steps=tuple(key.split(".")), is_share=key == WIN_RATE)


def label_of(score: float) -> Label:
    return LABELS[bisect_right(FLOORS[:-1], score) - 1]


class _Found(NamedTuple):
    steps: Steps
    is_share: bool
    estimate: Estimate | None


def _interval_of(model: BaseModel, name: str) -> Interval | None:
    """Where a bare number keeps its interval: `down_rate` in `intervals`, `draw_rate` in `draw_interval`, and so on."""
    beside = getattr(model, f"{name.rpartition('_')[0]}_interval", None) or getattr(model, "interval", None)
    return getattr(model, "intervals", {}).get(name, beside) if isinstance(getattr(model, name), float) else None


def _walk(value: Any, steps: Steps = (), is_share: bool = False) -> Iterator[_Found]:
    if isinstance(value, Estimate):
        yield _Found(steps, is_share, value)
    elif isinstance(value, BaseModel):
        for name, field in type(value).model_fields.items():
            inner, at, is_rate = getattr(value, name), (*steps, name), is_share or bool(_SHARES.fullmatch(name))
            if interval := _interval_of(value, name):
                inner = Estimate(value=inner, interval=interval)
            if inner is None and Estimate in get_args(field.annotation):
                yield _Found(at, is_rate, None)
            yield from _walk(inner, at, is_rate)
    elif isinstance(value, dict):
        for name, inner in value.items():
            yield from _walk(inner, (*steps, name), is_share)
    elif isinstance(value, list) and value and isinstance(value[0], BaseModel):
        is_by_round = isinstance(value[0], Estimate)  # after the longest fight, it stays as it was
        for place in range(CURVE_ROUNDS + 1 if is_by_round else len(value)):
            yield from _walk(value[min(place, len(value) - 1)], (*steps, str(place)), is_share)


class Readings:
    """A fight of an adventure is read as the party met it, in the runs that got so far. A rating reads as its score."""

    def __init__(self, subject: Subject, totals: Totals, bars: list[Bar]) -> None:
        self.subject, self.totals, self.bars = subject, totals, bars
        self._known: dict[int | None, dict[Steps, _Found]] = {}
        self._measures: dict[int | None, dict[str, Estimate]] = {}

    @classmethod
    def blank(cls, subject: Subject) -> Self:
        """Of no fights: enough to tell which figures there will be."""
        packed, nothing = pack(subject), [Figure()] * COSTS
        tallies = list(map(Tally, packed.layouts, (ledger.results for ledger in packed.campaign.ledgers)))
        return cls(subject, Totals(tallies, nothing, nothing), [])

    def _fight(self, encounter: int | None) -> tuple[Scenario, Tally]:
        at = (encounter or 1) - 1
        return scenarios_in(self.subject)[at], self.totals.tallies[at]

    def _is_fight(self, encounter: int | None) -> bool:
        return bool(encounter) or isinstance(self.subject, Scenario)

    def _figures(self, encounter: int | None) -> Iterator[_Found]:
        if not self._is_fight(encounter):
            yield from _walk(Table.of(partial(mean_cost, self.subject, self.totals)), ("table",))
            return
        scenario, tally = self._fight(encounter)
        yield from _walk(fight_figures(scenario, tally, is_fresh=encounter in (None, 1)))
        if encounter:
            for name, runs in (("reached", tally.runs), ("cleared", tally.wins(scenario.party).total)):
                yield _Found((name,), True, Estimate.rate(Figure(self.totals.runs, runs, runs)))

    def _found(self, encounter: int | None) -> dict[Steps, _Found]:
        if encounter not in self._known:
            self._known[encounter] = {each.steps: each for each in self._figures(encounter)}
        return self._known[encounter]

    def gauges(self, encounter: int | None = None) -> list[Gauge]:
        shares = {(WIN_RATE,): True, ("rounds", "mean"): False} | (
            {(RATING,): False, (SCORE,): False} if self._is_fight(encounter) else {}
        )
        shares |= {steps: each.is_share for steps, each in self._found(encounter).items()}
        return [Gauge(steps=steps, encounter=encounter, is_share=is_share) for steps, is_share in shares.items()]

    def span(self, gauge: Gauge, z: float = Z95) -> Interval | None:
        """The least and the most that a figure could be, `z` standard errors off. None if these fights have none."""
        scenario, tally = self._fight(gauge.encounter)
        if not tally.runs and gauge.own_key not in ("reached", "cleared"):
            return None
        if gauge.own_key in (RATING, SCORE):
            if not self._is_fight(gauge.encounter):
                return None
            if gauge.encounter not in self._measures:
                self._measures[gauge.encounter] = measures_of(scenario, tally)
            easiest, hardest = extremes(self._measures[gauge.encounter], z)
            return score_of(easiest, self.bars), score_of(hardest, self.bars)
        if gauge.own_key == WIN_RATE:
            won = tally.wins(scenario.party) if gauge.encounter else self.totals.won
            return won.wilson(z) if z else (won.mean, won.mean)
        if gauge.key == ROUNDS:
            return self.totals.costs[Cost.ROUNDS].interval(z, scale_of(self.subject, self.totals, Cost.ROUNDS))
        if not (found := self._found(gauge.encounter).get(gauge.steps)) or not (each := found.estimate):
            return None
        low, high = (each.value + (edge - each.value) * (z / Z95) for edge in each.interval)
        return each.interval if z == Z95 else (low, high)

    def of(self, gauges: list[Gauge]) -> dict[str, Estimate | None]:
        spans = ((gauge.key, self.span(gauge, 0), self.span(gauge)) for gauge in gauges)
        return {key: Estimate(value=at[0], interval=span) if at and span else None for key, at, span in spans}
