"""Playing many trials at once, each for as long as its budget says, and how each came out."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, NamedTuple, Self, TypeVar

from pydantic import BaseModel

from sim.engine.ledger import Cost
from sim.engine.runner import Order, Runner
from sim.engine.tally import Score
from sim.scenario.model import Subject
from sim.studies.precision import Budget
from sim.studies.results import Estimate, Interval, Played
from sim.studies.scales import mean_cost

Key = TypeVar("Key")


class Experiment(Played):
    name: str
    seed: int
    runs: int | None  # as asked for; each part of the result has the number played
    precision: float | None


class Standing(BaseModel):
    """How the party fares. For an adventure: winning every fight, all their rounds, and its state at the end."""

    runs: int
    win_rate: float
    interval: Interval
    draw_rate: float
    draw_interval: Interval
    rounds: Estimate
    wounds: Estimate  # of the whole party
    focus_left: Estimate  # likewise

    @classmethod
    def of(cls, subject: Subject, score: Score, **more: object) -> Self:
        drawn = score.costs[Cost.DRAWN]
        return cls(
            runs=score.runs,
            win_rate=score.won.mean,
            interval=score.won.wilson(),
            draw_rate=drawn.mean,
            draw_interval=drawn.wilson(),
            rounds=mean_cost(subject, score, Cost.ROUNDS),
            wounds=mean_cost(subject, score, Cost.WOUNDS),
            focus_left=mean_cost(subject, score, Cost.FOCUS_LEFT),
            **more,
        )


class Trial(NamedTuple, Generic[Key]):
    """Subjects to play on the same luck, and their scores so far."""

    key: Key
    subjects: tuple[Subject, ...]
    scores: tuple[Score, ...] = ()
    is_done: bool = False


def play_trials(
    runner: Runner,
    trials: Iterable[Trial[Key]],
    seed: int,
    budget: Budget,
    intervals: Callable[[tuple[Score, ...]], Iterable[Interval]],
) -> Iterator[Trial[Key]]:
    """Each trial again after every batch. One that needs more fights goes on while later ones start.

    The caller tells the watcher of each trial's first fights, since only it knows how many trials there are.
    """
    fresh = iter(trials)
    again: deque[tuple[Trial[Key], int]] = deque()
    playing: deque[Trial[Key]] = deque()

    def orders() -> Iterator[Order]:
        while True:
            trial, runs = again.popleft() if again else (next(fresh, None), budget.first)
            if trial is None:
                return
            playing.append(trial)
            yield Order(trial.subjects, seed, runs, trial.scores[0].runs if trial.scores else 0)

    while True:
        for part, is_complete in runner.stream(orders()):
            trial = playing[0]
            trial = trial._replace(scores=tuple(map(Score.plus, trial.scores, part) if trial.scores else part))
            if is_complete:
                playing.popleft()
                if more := budget.more(trial.scores[0].runs, intervals(trial.scores)):
                    runner.watcher.expect(more * len(trial.subjects))
                    again.append((trial, more))
                trial = trial._replace(is_done=not more)
            yield trial
        if not again:
            return
