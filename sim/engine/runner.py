"""Playing orders for fights: choosing the engine, cutting batches, and spreading them over workers."""

import os
import sys
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Literal, NamedTuple, Protocol, Self, TypedDict

from sim.engine import batch
from sim.engine.ledger import LARGEST_BATCH
from sim.engine.tally import Score
from sim.scenario.model import Subject, scenarios_in
from sim.scenario.problems import BadInput, quote, suggest

Engine = Literal["auto", "simpy", "compiled"]
ENGINES = ("auto", "simpy", "compiled")

MOST_WORKERS = 1024
TURNS_PER_BATCH = 24_000_000  # should every fight last to max_rounds; bounds the wait after Ctrl-C
BATCHES_AHEAD = 3  # for each worker
SIMPY_SLOWDOWN = 200
ESTIMATE_SECONDS = 2.0


class Watcher:
    """Hears how a study is getting on. To cancel the study, raise an exception from `advance`."""

    def say(self, message: str) -> None:
        print(message, file=sys.stderr, flush=True)

    def expect(self, fights: int) -> None:
        """So many more fights are to come."""

    def advance(self, fights: int) -> None:
        """So many more have been played."""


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


class Job(Protocol):
    def result(self) -> list[Score]: ...


class Workers(Protocol):
    """Somewhere to play batches."""

    size: int  # how many it plays at once

    def submit(self, order: Order) -> Iterator[tuple[Job, bool]]:
        """Start one more batch each time it is asked, and say whether that is the order's last."""

    def close(self) -> None: ...


def batch_size(order: Order, engine: Engine) -> int:
    """The most fights of this order that one thread is given at a time."""
    turns = sum(each.size * each.rules.max_rounds for subject in order.subjects for each in scenarios_in(subject))
    return max(1, min(LARGEST_BATCH, TURNS_PER_BATCH // (turns * (SIMPY_SLOWDOWN if engine == "simpy" else 1))))


def cut(order: Order, batches: int) -> Iterator[tuple[Order, bool]]:
    """Up to so many even parts, and whether each is the last."""
    end, size = order.first + order.runs, -(-order.runs // batches)
    for first in range(order.first, end, size):
        yield order._replace(first=first, runs=min(size, end - first)), first + size >= end


class Threads:
    """The kernel releases the interpreter's lock, so threads use every core. SimPy holds it, and gets one."""

    def __init__(self, engine: Engine, size: int) -> None:
        self.engine = engine
        self.size = 1 if engine == "simpy" else size
        self.pool = ThreadPoolExecutor(self.size)

    def submit(self, order: Order) -> Iterator[tuple[Job, bool]]:
        subjects = order.subjects if self.engine == "simpy" else tuple(map(batch.prepare, order.subjects))
        batches = -(-order.runs // batch_size(order, self.engine))
        if batches > 1:
            batches += -batches % self.size  # so that no thread is left with a last batch alone
        for part, is_last in cut(order, batches):
            yield self.pool.submit(batch.play, subjects, part.seed, part.first, part.runs), is_last

    def close(self) -> None:
        self.pool.shutdown(wait=False, cancel_futures=True)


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
        self.estimate: Score | None = None  # from SimPy, made before a first compile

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
            so_far = list(map(Score.plus, so_far, scores)) if so_far else scores
            yield so_far, is_last
            if is_last:
                so_far = []

    def _results(self, orders: Iterable[Order]) -> Iterator[tuple[list[Score], bool]]:
        pending: deque[tuple[Job, bool]] = deque()
        for order in orders:
            workers = self.workers = self.workers or self._start(order)
            for started in workers.submit(order):
                pending.append(started)
                if len(pending) > BATCHES_AHEAD * workers.size:
                    job, is_last = pending.popleft()
                    yield job.result(), is_last
        while pending:
            job, is_last = pending.popleft()
            yield job.result(), is_last

    def _start(self, order: Order) -> Workers:
        if self.scheduler is not None:
            return self._join(self.scheduler)
        if self.engine != "simpy":
            self._load_kernel(order)
        return Threads(self.engine, self.threads)

    def _join(self, scheduler: str) -> Workers:
        try:
            from sim.engine.cluster import Cluster
        except ImportError as error:
            raise BadInput(
                f'--scheduler needs holotable[cluster] ({error}); in your clone: pip install ".[cluster]"'
            ) from None
        return Cluster(scheduler, self.engine, self.watcher)

    def _load_kernel(self, order: Order) -> None:
        try:
            from sim.engine import kernel

            is_ready = kernel.is_ready()
        except Exception as error:  # numba fails in many ways where it cannot run
            return self._do_without_kernel(error)
        if is_ready:
            return None
        self.watcher.say("Compiling the kernel. This happens once, and takes about half a minute.")
        if self.engine == "auto":
            self._estimate(order)
        try:
            kernel.load()
        except Exception as error:
            self._do_without_kernel(error)

    def _do_without_kernel(self, error: Exception) -> None:
        reason = f"numba cannot run here ({type(error).__name__}: {str(error).strip().splitlines()[0]})"
        if self.engine == "compiled":
            raise BadInput(f"{reason}; use --engine simpy") from error
        self.watcher.say(f"{reason}, so SimPy plays the fights: the same ones, more slowly.")
        self.engine = "simpy"

    def _estimate(self, order: Order) -> None:
        subject, deadline, played = order.subjects[0], time.monotonic() + ESTIMATE_SECONDS, 0
        while played < order.runs and time.monotonic() < deadline:
            runs = min(1 + played // 4, order.runs - played)
            [score] = batch.play((subject,), order.seed, order.first + played, runs)
            self.estimate = score = self.estimate.plus(score) if self.estimate else score
            played += runs
        low, high = score.won.wilson()
        self.watcher.say(
            f"First estimate, from {played:,} fights on SimPy with seed {order.seed}: in {quote(subject.name)} "
            f"the party wins {score.won.mean:.0%} (95% interval {low:.0%} to {high:.0%})."
        )
