"""Playing a study's cells. A cluster gets quick ones by the handful; all others are cut into batches, like any run."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import tee
from typing import TYPE_CHECKING, Generic, NamedTuple

from sim.engine.batch import added
from sim.engine.tally import Totals
from sim.engine.workers.cells import Answer, Begun, Cells, Handful, Key, play_handful
from sim.engine.workers.remote_job import Shared
from sim.engine.workers.requests import FightRequest
from sim.engine.workers.runner import Runner
from sim.engine.workers.sizes import BATCHES_AHEAD, OVERRUN, SHORTEST_BATCH, job_seconds

if TYPE_CHECKING:
    from sim.engine.workers.cluster import Cluster

FIRST_UPKEEP = 0.003  # seconds to make, pack and sum up a cell, until some have been timed


class Progress(NamedTuple, Generic[Answer]):
    """How far one cell has got."""

    at: int  # among the keys
    is_done: bool
    answer: Callable[[], Answer]  # from its fights so far


def _known(at: int, answer: Answer) -> Progress[Answer]:
    return Progress(at, True, lambda: answer)


class _Playing(NamedTuple):
    at: int
    request: FightRequest  # the fights that it has yet to play
    by_subject: list[Totals]


class _Dealer(Generic[Key, Answer]):
    def __init__(self, runner: Runner, cells: Cells[Key, Answer], keys: Sequence[Key]) -> None:
        self.runner, self.cells, self.keys = runner, cells, keys
        self.cluster = runner.cluster() if keys else None
        self.fresh = deque(range(len(keys)))
        self.begun: deque[_Playing] = deque()
        self.fights: float = cells.fights  # of a cell, lately
        self.upkeep = FIRST_UPKEEP

    def play(self) -> Iterator[Progress[Answer]]:
        while self.fresh or self.begun:
            if self.cluster and self._are_quick():
                yield from self._by_handfuls(self.cluster)
            yield from self._by_batches()

    @property
    def _playing(self) -> float:
        """The seconds that a cell's fights take."""
        return self.fights / self.runner.pace

    def _job_seconds(self, cluster: "Cluster") -> float:
        return job_seconds(len(self.fresh) * (self._playing + self.upkeep), cluster.size)

    def _are_quick(self) -> bool:
        """Whether a cluster would gain nothing by sharing out one cell's fights."""
        return self.cluster is not None and self._playing <= max(SHORTEST_BATCH, self._job_seconds(self.cluster))

    def _by_handfuls(self, cluster: "Cluster") -> Iterator[Progress[Answer]]:
        """Until there are no fresh cells, or those that proved slow are enough to keep every thread busy."""
        jobs: deque[tuple[list[int], Callable[[float], Handful]]] = deque()
        shared = Shared(self.cells)
        while True:
            while self.fresh and len(jobs) <= BATCHES_AHEAD * cluster.size and len(self.begun) < cluster.size:
                seconds, each = self._job_seconds(cluster), self._playing + self.upkeep
                hand = [self.fresh.popleft() for _ in range(min(len(self.fresh), max(1, round(seconds / each))))]
                limit = OVERRUN * min(cluster.longest, max(SHORTEST_BATCH, seconds, each))
                jobs.append((hand, cluster.call(play_handful, limit, shared, [self.keys[at] for at in hand])))
            if not jobs:
                return
            hand, job = jobs.popleft()
            yield from self._take(hand, self.runner.wait(job))

    def _take(self, hand: list[int], done: Handful) -> Iterator[Progress[Answer]]:
        if done.cells:
            self.runner.pace = done.fights / done.playing
            self.fights = self.cells.fights + done.more / done.cells
            self.upkeep = (done.seconds - done.playing) / done.cells
        self.runner.watcher.expect(done.more)
        self.runner.watcher.advance(done.fights)
        yield from map(_known, hand, done.answers)
        rest = hand[len(done.answers) :]
        if done.begun:
            self.begun.append(cell := self._resumed(rest.pop(0), done.begun))
            yield self._progress(cell)
        self.fresh.extendleft(reversed(rest))

    def _resumed(self, at: int, begun: Begun) -> _Playing:
        [request] = self.cells.requests([self.keys[at]])
        assert isinstance(request, FightRequest)
        return _Playing(at, request.after(begun.by_subject[0].runs)._replace(runs=begun.runs_left), begun.by_subject)

    def _progress(self, cell: _Playing) -> Progress[Answer]:
        answer = partial(self.cells.answer, self.keys[cell.at], cell.request.subjects, cell.by_subject)
        return Progress(cell.at, not cell.request.runs, answer)

    def _by_batches(self) -> Iterator[Progress[Answer]]:
        """Begun cells, and fresh ones unless they are quick. One that needs more goes on while others start."""
        playing: deque[_Playing] = deque()
        unplayed: deque[Progress[Answer]] = deque()
        places, again = tee(iter(self.fresh.popleft, None))
        made = zip(places, self.cells.requests(self.keys[at] for at in again), strict=True)

        def requests() -> Iterator[FightRequest]:
            while self.begun or (self.fresh and not self._are_quick()):
                if self.begun:
                    playing.append(self.begun.popleft())
                else:
                    at, request = next(made)
                    if not isinstance(request, FightRequest):
                        unplayed.append(_known(at, request))
                        continue
                    playing.append(_Playing(at, request, []))
                yield playing[-1].request

        for part, is_complete in self.runner.stream(requests()):
            at, request, before = playing.popleft() if is_complete else playing[0]
            cell = _Playing(at, request.after(part[0].runs), added(before, part))
            if is_complete and (more := self.cells.more(cell.by_subject)):
                self.runner.watcher.expect(more * len(part))
                self.begun.append(cell := cell._replace(request=cell.request._replace(runs=more)))
            elif is_complete:
                self.fights = cell.by_subject[0].runs * len(part)
            while unplayed:
                yield unplayed.popleft()
            yield self._progress(cell)
        yield from unplayed


def play_cells(runner: Runner, cells: Cells[Key, Answer], keys: Sequence[Key]) -> Iterator[Progress[Answer]]:
    """A cell comes whenever it has played more, in no set order. The caller tells the watcher of their first fights."""
    return _Dealer(runner, cells, keys).play()


def answers_of(runner: Runner, cells: Cells[Key, Answer], keys: Sequence[Key]) -> Iterator[Answer]:
    """Each cell's last answer, in the order of the keys."""
    early: dict[int, Answer] = {}
    due = 0
    for at, is_done, answer in play_cells(runner, cells, keys):
        if is_done:
            early[at] = answer()
        while due in early:
            yield early.pop(due)
            due += 1
