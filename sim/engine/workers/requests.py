"""What a study asks of its workers, and what it hears back."""

import sys
from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol, TypedDict

from sim.engine.batch import Batch, Prepared, play_for
from sim.scenario.model.scenario import Subject

Engine = Literal["auto", "simpy", "compiled"]

ENGINES = ("auto", "simpy", "compiled")

SLOW = "so SimPy plays the fights: the same ones, but several hundred times more slowly"


class Watcher:
    """Hears how a study is getting on. To cancel the study, raise an exception from `advance`."""

    def say(self, message: str) -> None:
        print(message, file=sys.stderr, flush=True)

    def expect(self, fights: int) -> None:
        """So many more fights are to come."""

    def advance(self, fights: int) -> None:
        """So many more have been played. During a long wait it is called with 0, so that it can cancel."""


class Options(TypedDict, total=False):
    """How a study is run. None of these changes its figures."""

    engine: Engine
    workers: int | None
    scheduler: str | None
    watcher: Watcher | None


class FightRequest(NamedTuple):
    """Fights `first` to `first + runs` of a seed, played with each subject on the same luck."""

    subjects: tuple[Subject, ...]
    seed: int
    runs: int
    first: int = 0

    def after(self, runs: int) -> "FightRequest":
        return self._replace(first=self.first + runs, runs=self.runs - runs)


Prepare = Callable[[Subject], Prepared | Subject]
"""Makes a subject ready for a worker's engine."""


def play_batch(prepare: Prepare, seconds: float, request: FightRequest) -> Batch:
    return play_for(seconds, tuple(map(prepare, request.subjects)), request.seed, request.first, request.runs)


Job = Callable[[float], Batch]
"""Waits so many seconds for a batch, and then raises TimeoutError."""


class Workers(Protocol):
    """Somewhere to play batches."""

    size: int  # how many it plays at once

    @property
    def longest(self) -> float:
        """The seconds that a batch should take, when there is plenty to do."""

    def submit(self, request: FightRequest, seconds: float) -> Job:
        """Start as many of the request's fights as fit in so many seconds."""

    def close(self) -> None: ...
