"""Playing orders for fights: choosing the engine, cutting batches, and spreading them over workers."""

import os
import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from math import ceil, inf
from typing import Literal, NamedTuple, Protocol, Self, TypedDict, TypeVar

from sim.engine import batch, kernel
from sim.engine.background import Background
from sim.engine.batch import Batch, added
from sim.engine.tally import Score
from sim.scenario.model import Subject
from sim.scenario.problems import BadInput, quote, suggest

Engine = Literal["auto", "simpy", "compiled"]
ENGINES = ("auto", "simpy", "compiled")

MOST_WORKERS = 1024
BATCHES_AHEAD = 3  # for each worker
FIRST_PACE = 50_000.0  # fights a second, until some have been timed
OVERRUN = 3  # a batch that takes this many times as long as was meant hands back the rest of its fights

# In seconds.
SHORTEST_BATCH = 0.05  # cutting finer would cost more than sharing gains
HEARTBEAT = 0.25
FIRST_ESTIMATE = 2.0

SLOW = "so SimPy plays the fights: the same ones, but about 200 times more slowly"

Answer = TypeVar("Answer")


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


class Order(NamedTuple):
    """Fights `first` to `first + runs` of a seed, played with each subject on the same luck."""

    subjects: tuple[Subject, ...]
    seed: int
    runs: int
    first: int = 0

    def after(self, runs: int) -> "Order":
        return self._replace(first=self.first + runs, runs=self.runs - runs)


Job = Callable[[float], Batch]
"""Waits so many seconds for a batch, and then raises TimeoutError."""


class Workers(Protocol):
    """Somewhere to play batches."""

    size: int  # how many it plays at once

    @property
    def longest(self) -> float:
        """The seconds that a batch should take, when there is plenty to do."""

    def submit(self, order: Order, seconds: float) -> Job:
        """Start as many of the order's fights as fit in so many seconds."""

    def close(self) -> None: ...


class Threads:
    """The kernel releases the interpreter's lock, so threads use every core. SimPy holds it, and gets one."""

    longest = 0.1

    def __init__(self, engine: Engine, size: int) -> None:
        self.engine = engine
        self.size = 1 if engine == "simpy" else size
        self.pool, self.halt = Background(self.size), batch.Halt()
        self.subjects: tuple[Subject, ...] = ()
        self.prepared: tuple[batch.Prepared, ...] = ()

    def submit(self, order: Order, seconds: float) -> Job:
        if self.engine != "simpy" and order.subjects is not self.subjects:
            self.subjects, self.prepared = order.subjects, tuple(map(batch.prepare, order.subjects))
        fights = self.prepared or order.subjects, order.seed, order.first, order.runs
        return self.pool.submit(partial(batch.play_for, seconds, *fights, self.halt)).result

    def close(self) -> None:
        self.halt.set()
        self.pool.close()


class _Part(NamedTuple):
    order: Order
    is_last: bool  # of the order that it was cut from
    job: Job | None = None


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Runner:
    """Use it in a `with` block. Results come in order, and do not depend on how they were shared out."""

    def __init__(
        self,
        engine: Engine = "auto",
        workers: int | None = None,
        scheduler: str | None = None,
        watcher: Watcher | None = None,
    ) -> None:
        if engine not in ENGINES:
            raise BadInput(f"{quote(engine)} is not an engine{suggest(engine, ENGINES)}")
        if workers is not None and not 1 <= workers <= MOST_WORKERS:
            raise BadInput(f"workers must be from 1 to {MOST_WORKERS:,}, not {workers}")
        self.engine = engine
        self.threads = workers or cores()
        self.scheduler = scheduler
        self.watcher = watcher or Watcher()
        self.workers: Workers | None = None
        self.pace = FIRST_PACE  # of the latest batch, on one worker

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.workers:
            self.workers.close()

    def play(self, orders: Iterable[Order]) -> Iterator[list[Score]]:
        """For each order, a score for each of its subjects. Orders are drawn only as they are needed."""
        return (scores for scores, is_complete in self.stream(orders) if is_complete)

    def score(self, subject: Subject, seed: int, runs: int, first: int = 0) -> Score:
        [[score]] = self.play([Order((subject,), seed, runs, first)])
        return score

    def stream(self, orders: Iterable[Order]) -> Iterator[tuple[list[Score], bool]]:
        """After each batch, the current order's scores so far, and whether they are complete."""
        so_far: list[Score] = []
        for scores, is_last in self._results(orders):
            self.watcher.advance(scores[0].runs * len(scores))
            so_far = added(so_far, scores)
            yield so_far, is_last
            if is_last:
                so_far = []

    def _results(self, orders: Iterable[Order]) -> Iterator[tuple[list[Score], bool]]:
        parts = (_Part(order, True) for order in orders)
        line: deque[_Part] = deque()  # in the order of their fights
        while self.workers is None and (part := next(parts, None)):
            if (rest := (yield from self._start(part.order))).runs:
                line.append(_Part(rest, True))
        while self.workers and self._fill(self.workers, line, parts):
            order, is_last, job = line.popleft()
            assert job is not None
            done = self._wait(job)
            self.pace = done.runs * len(done.scores) / done.seconds
            if done.runs < order.runs:
                line.appendleft(_Part(order.after(done.runs), is_last))
            yield done.scores, is_last and done.runs == order.runs

    def _fill(self, workers: Workers, line: deque[_Part], parts: Iterator[_Part]) -> bool:
        """See that the front of the line is being played, and say whether anything is.

        An order is cut small only while there are idle workers to share it.
        """
        ahead = BATCHES_AHEAD * workers.size + 1
        for at in range(ahead):
            if at == len(line):
                if (part := next(parts, None)) is None:
                    break
                line.append(part)
            order, is_last, job = line[at]
            if job is None:
                whole = order.runs * len(order.subjects) / self.pace
                seconds = min(workers.longest, max(SHORTEST_BATCH, whole / (ahead - at)))
                runs = ceil(order.runs / ceil(whole / seconds))
                cut = order._replace(runs=runs)
                line[at] = _Part(cut, is_last and runs == order.runs, workers.submit(cut, OVERRUN * seconds))
                if runs < order.runs:
                    line.insert(at + 1, _Part(order.after(runs), is_last))
        return bool(line)

    def _wait(self, result: Callable[[float], Answer], until: float = inf) -> Answer:
        while time.monotonic() < until:
            with suppress(TimeoutError):
                return result(HEARTBEAT)
            self.watcher.advance(0)
        raise TimeoutError

    def _start(self, order: Order) -> Generator[tuple[list[Score], bool], None, Order]:
        """Find the workers. Some of the order may be played meanwhile, so return the rest."""
        if self.scheduler is not None:
            self.workers = self._join(self.scheduler)
            return order
        try:
            if self.engine != "simpy" and not self._aside(kernel.is_ready):
                self.watcher.say("Compiling the kernel. This happens once, and takes about half a minute.")
                if self.engine == "auto":
                    order = yield from self._estimate(order)
                self._aside(kernel.load)
        except kernel.NoNumba as error:
            if self.engine == "compiled":
                raise BadInput(f"on this machine, {error}; use --engine simpy") from error
            self.watcher.say(f"On this machine, {error}, {SLOW}.")
            self.engine = "simpy"
        self.workers = Threads(self.engine, self.threads)
        return order

    def _aside(self, call: Callable[[], Answer]) -> Answer:
        """In another thread, so that Ctrl-C never lands inside numba and the watcher can still cancel."""
        with closing(Background()) as thread:
            return self._wait(thread.submit(call).result)

    def _join(self, scheduler: str) -> Workers:
        try:
            from sim.engine.cluster import Cluster
        except ImportError as error:
            raise BadInput(
                f'--scheduler needs holotable[cluster] ({error}); in your clone: pip install ".[cluster]"'
            ) from None
        return Cluster(scheduler, self.engine, self.watcher)

    def _estimate(self, order: Order) -> Generator[tuple[list[Score], bool], None, Order]:
        """Play the first fights on SimPy, so that there are figures while the kernel compiles."""
        until = time.monotonic() + FIRST_ESTIMATE
        so_far: list[Score] = []
        with closing(Threads("simpy", 1)) as simpy, suppress(TimeoutError):
            while order.runs:
                done = self._wait(simpy.submit(order, simpy.longest), until)
                so_far, order = added(so_far, done.scores), order.after(done.runs)
                yield done.scores, not order.runs
        if so_far:
            won, name = so_far[0].won, quote(order.subjects[0].name)
            low, high = won.wilson()
            self.watcher.say(
                f"First estimate, from {won.runs:,} fights on SimPy with seed {order.seed}: in {name} "
                f"the party wins {won.mean:.0%} (95% interval {low:.0%} to {high:.0%})."
            )
        return order
