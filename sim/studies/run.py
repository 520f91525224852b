"""Who wins, how often, how fast and at what cost."""

from typing import Any, Literal, Unpack

from pydantic import BaseModel

from sim.engine.runner import Options, Order, Runner
from sim.engine.tally import Score
from sim.scenario.load import Source, document_of
from sim.scenario.model import Scenario, Subject
from sim.studies.figures import FightFigures, fight_figures
from sim.studies.precision import Budget
from sim.studies.results import Estimate, Interrupted, Interval, Played, opened, seed_or_drawn, warnings_about


class RunResult(FightFigures, Played):
    command: Literal["run"] = "run"
    seed: int
    scenario: dict[str, Any]


class Leg(BaseModel):
    """One encounter of an adventure."""

    name: str
    then: str
    reached: Estimate
    cleared: Estimate  # of all runs, reached or not
    fight: FightFigures | None  # of the runs that reached it


class AdventureResult(Played):
    command: Literal["run"] = "run"
    name: str
    runs: int
    seed: int
    win_rate: float  # of winning every fight
    interval: Interval
    encounters: list[Leg]
    scenario: dict[str, Any]


def result_of(subject: Subject, score: Score, seed: int, *, partial: bool = False) -> RunResult | AdventureResult:
    common: dict[str, Any] = {"seed": seed, "partial": partial, "scenario": document_of(subject)}
    common["file_warnings"] = warnings_about(subject)
    if isinstance(subject, Scenario):
        return RunResult(**dict(fight_figures(subject, score.tallies[0])), **common)
    legs: list[Leg] = []
    for encounter, tally in zip(subject.encounters, score.tallies, strict=True):
        scenario, won = encounter.scenario, tally.wins(encounter.scenario.party)
        legs.append(
            Leg(
                name=scenario.name,
                then=encounter.then,
                reached=Estimate.rate(won._replace(runs=score.runs, total=tally.runs, squares=tally.runs)),
                cleared=Estimate.rate(won._replace(runs=score.runs)),
                fight=fight_figures(scenario, tally, is_fresh=not legs) if tally.runs else None,
            )
        )
    won = score.won
    return AdventureResult(
        name=subject.name, runs=score.runs, win_rate=won.mean, interval=won.wilson(), encounters=legs, **common
    )


def win_intervals(score: Score) -> list[Interval]:
    first = score.tallies[0]
    return [score.won.wilson(), *(first.wins(side).wilson() for side in first.layout.sides)]


def run(
    scenario: Subject | Source,
    runs: int | None = None,
    seed: int | None = None,
    *,
    precision: float | None = None,
    **options: Unpack[Options],
) -> RunResult | AdventureResult:
    """Play a scenario or an adventure many times. Ctrl-C raises `Interrupted`, with the figures so far."""
    subject, seed, budget = opened(scenario), seed_or_drawn(seed), Budget.of(runs, precision)
    score: Score | None = None
    with Runner(**options) as runner:
        try:
            more = budget.first
            while more:
                before = score
                runner.watcher.expect(more)
                for [part], _ in runner.stream([Order((subject,), seed, more, before.runs if before else 0)]):
                    score = before.plus(part) if before else part
                assert score is not None
                more = budget.more(score.runs, win_intervals(score))
        except KeyboardInterrupt:
            if score:
                raise Interrupted(result_of(subject, score, seed, partial=True)) from None
            raise
    assert score is not None
    return result_of(subject, score, seed)
