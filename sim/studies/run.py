"""Who wins, how often, how fast and at what cost."""

from typing import Any, Literal, Unpack

from pydantic import BaseModel, Field

from sim.engine.tally import Totals
from sim.engine.workers.requests import FightRequest, Options
from sim.engine.workers.runner import Runner
from sim.scenario.load import Source, document_of
from sim.scenario.model.scenario import Scenario, Subject
from sim.studies.common.precision import Budget
from sim.studies.common.results import (
    Estimate,
    Interrupted,
    Interval,
    PartyPlay,
    Played,
    opened,
    seed_or_drawn,
    warnings_about,
)
from sim.studies.measures.evening import Table
from sim.studies.measures.figures import FightFigures, fight_figures
from sim.studies.measures.rating import Rating, hardest_rating, rating_of
from sim.studies.measures.scales import mean_cost
from sim.studies.measures.thresholds import Thresholds, ThresholdSource, load_thresholds


class RunResult(FightFigures, Played):
    command: Literal["run"] = "run"
    seed: int
    rating: Rating | None = Field(None, description="As `rate` gives it. Null in a record that was saved without it.")
    thresholds: Thresholds = Field(default_factory=load_thresholds)
    scenario: dict[str, Any]


class Leg(BaseModel):
    """One encounter of an adventure."""

    name: str
    then: str
    reached: Estimate
    cleared: Estimate = Field(description="A share of all runs, whether or not they got this far.")
    fight: FightFigures | None = Field(description="From the runs that got this far.")
    rating: Rating | None = Field(None, description="Likewise, so the party is worn down: the `worn` of `rate`.")


class AdventureResult(Played):
    command: Literal["run"] = "run"
    name: str
    runs: int
    seed: int
    win_rate: float = Field(description="Of winning every fight.")
    interval: Interval
    rating: Rating | None = Field(None, description="Of its hardest encounter. Null in a record saved without it.")
    thresholds: Thresholds = Field(default_factory=load_thresholds)
    table: Table | None = Field(None, description="Of all the fights that a run gets to. Likewise null.")
    encounters: list[Leg]
    scenario: dict[str, Any]


def result_of(
    subject: Subject, totals: Totals, seed: int, thresholds: ThresholdSource = None, *, partial: bool = False
) -> RunResult | AdventureResult:
    limits = load_thresholds(thresholds)
    common: dict[str, Any] = {"seed": seed, "partial": partial, "scenario": document_of(subject)}
    common |= {"file_warnings": warnings_about(subject), "party_play": PartyPlay.of(subject)}
    common |= {"rating": hardest_rating(subject, totals, limits), "thresholds": limits}
    if isinstance(subject, Scenario):
        return RunResult(**dict(fight_figures(subject, totals.tallies[0])), **common)
    legs: list[Leg] = []
    for encounter, tally in zip(subject.encounters, totals.tallies, strict=True):
        scenario, won = encounter.scenario, tally.wins(encounter.scenario.party)
        legs.append(
            Leg(
                name=scenario.name,
                then=encounter.then,
                reached=Estimate.rate(won._replace(runs=totals.runs, total=tally.runs, squares=tally.runs)),
                cleared=Estimate.rate(won._replace(runs=totals.runs)),
                fight=fight_figures(scenario, tally, is_fresh=not legs) if tally.runs else None,
                rating=rating_of(scenario, tally, limits) if tally.runs else None,
            )
        )
    won, common["table"] = totals.won, Table.of(lambda cost: mean_cost(subject, totals, cost))
    return AdventureResult(
        name=subject.name, runs=totals.runs, win_rate=won.mean, interval=won.wilson(), encounters=legs, **common
    )


def win_intervals(totals: Totals) -> list[Interval]:
    first = totals.tallies[0]
    return [totals.won.wilson(), *(first.wins(side).wilson() for side in first.layout.sides)]


def run(
    scenario: Subject | Source,
    runs: int | None = None,
    seed: int | None = None,
    *,
    precision: float | None = None,
    thresholds: ThresholdSource = None,
    **options: Unpack[Options],
) -> RunResult | AdventureResult:
    """Play a scenario or an adventure many times. Ctrl-C raises `Interrupted`, with the figures so far."""
    subject, seed, budget = opened(scenario), seed_or_drawn(seed), Budget.of(runs, precision)
    limits = load_thresholds(thresholds)
    totals: Totals | None = None
    with Runner(**options) as runner:
        try:
            more = budget.first
            while more:
                before = totals
                runner.watcher.expect(more)
                for [part], _ in runner.stream([FightRequest((subject,), seed, more, before.runs if before else 0)]):
                    totals = before.plus(part) if before else part
                assert totals is not None
                more = budget.more(totals.runs, win_intervals(totals))
        except KeyboardInterrupt:
            if totals:
                raise Interrupted(result_of(subject, totals, seed, limits, partial=True)) from None
            raise
    assert totals is not None
    return result_of(subject, totals, seed, limits)
