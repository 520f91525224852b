"""A study's many small fights, described so that a worker can make, play and sum them up by itself."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

from sim.engine.batch import added, play_for
from sim.engine.tally import Totals
from sim.engine.workers.requests import FightRequest, Prepare
from sim.scenario.model.scenario import Subject

Key = TypeVar("Key")
Answer = TypeVar("Answer")


class Cells(ABC, Generic[Key, Answer]):
    """What the cells of a study share. It goes once with each job, and a worker's threads all read one copy.

    A key says which cell is meant. Keys and answers should be small, since each one crosses the network.
    """

    @property
    @abstractmethod
    def fights(self) -> int:
        """How many a cell starts with, over all its subjects."""

    @abstractmethod
    def requests(self, keys: Iterable[Key]) -> Iterator[FightRequest | Answer]:
        """For each key as it is drawn, the cell's first fights, or its answer if it has none to play."""

    def more(self, by_subject: list[Totals]) -> int:
        """How many more runs a cell needs, now that it has played all that it asked for."""
        return 0

    @abstractmethod
    def answer(self, key: Key, subjects: tuple[Subject, ...], by_subject: list[Totals]) -> Answer:
        """All that the study wants to know of a cell."""


class Begun(NamedTuple):
    """A cell that a job had no time to finish."""

    by_subject: list[Totals]
    runs_left: int


class Handful(NamedTuple):
    """What came of a job's cells, from the first on."""

    answers: list[Any]
    begun: Begun | None  # the cell after those
    cells: int  # that it played any fights of
    fights: int
    more: int  # fights that those cells turned out to need, beyond their first
    playing: float  # seconds spent on the fights themselves
    seconds: float  # in all


def play_handful(prepare: Prepare, seconds: float, cells: Cells[Key, Any], keys: list[Key]) -> Handful:
    """Play one cell after another. None is begun after so many seconds, and fights get no longer than that in all."""
    answers, begun, started = [], None, time.perf_counter()
    played, fights, more, playing = 0, 0, 0, 0.0
    for key, request in zip(keys, cells.requests(keys), strict=True):
        if not isinstance(request, FightRequest):
            answers.append(request)
            continue
        prepared, by_subject, played = tuple(map(prepare, request.subjects)), list[Totals](), played + 1
        while request.runs and (playing < seconds or not by_subject):
            done = play_for(seconds - playing, prepared, request.seed, request.first, request.runs)
            by_subject, request = added(by_subject, done.by_subject), request.after(done.runs)
            fights, playing = fights + done.runs * len(prepared), playing + done.seconds
            if not request.runs:
                request = request._replace(runs=cells.more(by_subject))
                more += request.runs * len(prepared)
        if request.runs:
            begun = Begun(by_subject, request.runs)
            break
        answers.append(cells.answer(key, request.subjects, by_subject))
        if time.perf_counter() > started + seconds:
            break
    return Handful(answers, begun, played, fights, more, playing, time.perf_counter() - started)
