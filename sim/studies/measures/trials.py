"""Playing many trials at once, each for as long as its budget says, and how each came out."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, NamedTuple, Self, TypeVar

from pydantic import BaseModel, Field

from sim.engine.ledger import Cost
from sim.engine.tally import Totals
from sim.engine.workers.requests import FightRequest
from sim.engine.workers.runner import Runner
from sim.scenario.model.scenario import Subject
from sim.studies.common.precision import Budget
from sim.studies.common.results import Estimate, Interval, Played
from sim.studies.measures.scales import RunScales

Key = TypeVar("Key")


class Experiment(Played):
    name: str
    seed: int
    runs: int | None = Field(description="As asked for. Each part says how many it had.")
    precision: float | None


class Standing(BaseModel):
    """How the party fares. For an adventure: winning every fight, all their rounds, and its state at the end."""

    runs: int
    win_rate: float
    interval: Interval
    draw_rate: float
    draw_interval: Interval
    rounds: Estimate
    wounds: Estimate = Field(description="Of the whole party.")
    focus_left: Estimate = Field(description="Of the whole party.")

    @classmethod
    def of(cls, subject: Subject, totals: Totals, **more: object) -> Self:
        drawn, scales = totals.costs[Cost.DRAWN], RunScales(subject, totals)
        return cls(
            runs=totals.runs,
            win_rate=totals.won.mean,
            interval=totals.won.wilson(),
            draw_rate=drawn.mean,
            draw_interval=drawn.wilson(),
            rounds=scales.mean_cost(Cost.ROUNDS),
            wounds=scales.mean_cost(Cost.WOUNDS),
            focus_left=scales.mean_cost(Cost.FOCUS_LEFT),
            **more,
        )


class Trial(NamedTuple, Generic[Key]):
    """Subjects to play on the same luck, and their totals so far."""

    key: Key
    subjects: tuple[Subject, ...]
    by_subject: tuple[Totals, ...] = ()
    is_done: bool = False


def play_trials(
    runner: Runner,
    trials: Iterable[Trial[Key]],
    seed: int,
    budget: Budget,
    intervals: Callable[[tuple[Totals, ...]], Iterable[Interval]],
) -> Iterator[Trial[Key]]:
    """Each trial again after every batch. One that needs more fights goes on while later ones start.

    The caller tells the watcher of each trial's first fights, since only it knows how many trials there are.
    """
    fresh = iter(trials)
    again: deque[tuple[Trial[Key], int]] = deque()
    playing: deque[Trial[Key]] = deque()

    def requests() -> Iterator[FightRequest]:
        while True:
            trial, runs = again.popleft() if again else (next(fresh, None), budget.first)
            if trial is None:
                return
            playing.append(trial)
            yield FightRequest(trial.subjects, seed, runs, trial.by_subject[0].runs if trial.by_subject else 0)

    while True:
        for part, is_complete in runner.stream(requests()):
            trial = playing[0]
            trial = trial._replace(
                by_subject=tuple(map(Totals.plus, trial.by_subject, part) if trial.by_subject else part)
            )
            if is_complete:
                playing.popleft()
                if more := budget.more(trial.by_subject[0].runs, intervals(trial.by_subject)):
                    runner.watcher.expect(more * len(trial.subjects))
                    again.append((trial, more))
                trial = trial._replace(is_done=not more)
            yield trial
        if not again:
            return
