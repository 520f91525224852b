"""Playing requests for fights: choosing the engine, cutting batches, and spreading them over workers."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, suppress
from math import ceil, inf
from typing import TYPE_CHECKING, NamedTuple, Self, TypeVar

from sim.engine.batch import added
from sim.engine.kernel import compiler
from sim.engine.tally import Totals
from sim.engine.workers.background import Background
from sim.engine.workers.requests import ENGINES, SLOW, Engine, FightRequest, Job, Watcher, Workers
from sim.engine.workers.sizes import BATCHES_AHEAD, OVERRUN, SHORTEST_BATCH
from sim.engine.workers.threads import Threads, cores
from sim.errors import BadInput, quote
from sim.names import suggest
from sim.scenario.model.scenario import Subject

if TYPE_CHECKING:
    from sim.engine.workers.cluster import Cluster

MOST_WORKERS = 1024
FIRST_PACE = 50_000.0  # fights a second, until some have been timed

# In seconds.
HEARTBEAT = 0.25
FIRST_ESTIMATE = 2.0  # of play on SimPy, before the kernel's first compile


Answer = TypeVar("Answer")


class _Part(NamedTuple):
    """Some of a request's fights. It has a job once it is submitted."""

    request: FightRequest
    is_last: bool  # of the request that it was cut from
    job: Job | None = None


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
        self.joined: Cluster | None = None
        self.pace = FIRST_PACE  # of the latest batch, on one worker

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.workers:
            self.workers.close()

    def play(self, requests: Iterable[FightRequest]) -> Iterator[list[Totals]]:
        """For each request, the totals of each of its subjects. Requests are drawn only as they are needed."""
        return (by_subject for by_subject, is_complete in self.stream(requests) if is_complete)

    def totals_of(self, subject: Subject, seed: int, runs: int, first: int = 0) -> Totals:
        [[totals]] = self.play([FightRequest((subject,), seed, runs, first)])
        return totals

    def stream(self, requests: Iterable[FightRequest]) -> Iterator[tuple[list[Totals], bool]]:
        """After each batch, the current request's totals so far, and whether they are complete."""
        so_far: list[Totals] = []
        for by_subject, is_last in self._results(requests):
            self.watcher.advance(by_subject[0].runs * len(by_subject))
            so_far = added(so_far, by_subject)
            yield so_far, is_last
            if is_last:
                so_far = []

    def _results(self, requests: Iterable[FightRequest]) -> Iterator[tuple[list[Totals], bool]]:
        parts = (_Part(request, True) for request in requests)
        waiting: deque[_Part] = deque()  # in the order of their fights
        while self.workers is None and (part := next(parts, None)):
            if (rest := (yield from self._start(part.request))).runs:
                waiting.append(_Part(rest, True))
        while self.workers and self._fill(self.workers, waiting, parts):
            request, is_last, job = waiting.popleft()
            assert job is not None
            done = self.wait(job)
            self.pace = done.runs * len(done.by_subject) / done.seconds
            if done.runs < request.runs:
                waiting.appendleft(_Part(request.after(done.runs), is_last))
            yield done.by_subject, is_last and done.runs == request.runs

    def _fill(self, workers: Workers, waiting: deque[_Part], parts: Iterator[_Part]) -> bool:
        """Submit the first few waiting parts, cutting long ones into batches. Return whether any are left to wait for.

        A request is cut small only while there are idle workers to share it.
        """
        ahead = BATCHES_AHEAD * workers.size + 1
        for at in range(ahead):
            if at == len(waiting):
                if (part := next(parts, None)) is None:
                    break
                waiting.append(part)
            request, is_last, job = waiting[at]
            if job is None:
                whole = request.runs * len(request.subjects) / self.pace
                seconds = min(workers.longest, max(SHORTEST_BATCH, whole / (ahead - at)))
                runs = ceil(request.runs / ceil(whole / seconds))
                cut = request._replace(runs=runs)
                waiting[at] = _Part(cut, is_last and runs == request.runs, workers.submit(cut, OVERRUN * seconds))
                if runs < request.runs:
                    waiting.insert(at + 1, _Part(request.after(runs), is_last))
        return bool(waiting)

    def wait(self, result: Callable[[float], Answer], until: float = inf) -> Answer:
        """Wait for a result, giving the watcher a chance to cancel every HEARTBEAT."""
        while time.monotonic() < until:
            with suppress(TimeoutError):
                return result(HEARTBEAT)
            self.watcher.advance(0)
        raise TimeoutError

    def _start(self, request: FightRequest) -> Generator[tuple[list[Totals], bool], None, FightRequest]:
        """Find the workers. Some of the request may be played meanwhile, so return the rest."""
        if self.cluster():
            return request
        try:
            if self.engine != "simpy" and not self._in_background(compiler.is_ready):
                self.watcher.say("Compiling the kernel. This happens once, and takes about half a minute.")
                if self.engine == "auto":
                    request = yield from self._estimate(request)
                self._in_background(compiler.load)
        except compiler.NoNumba as error:
            if self.engine == "compiled":
                raise BadInput(f"on this machine, {error}; use --engine simpy") from error
            self.watcher.say(f"On this machine, {error}, {SLOW}.")
            self.engine = "simpy"
        self.workers = Threads(self.engine, self.threads)
        return request

    def _in_background(self, call: Callable[[], Answer]) -> Answer:
        """Call it in another thread, so that Ctrl-C never lands inside numba and the watcher can still cancel."""
        with closing(Background()) as thread:
            return self.wait(thread.submit(call).result)

    def cluster(self) -> "Cluster | None":
        """The cluster to play on, if there is one. It is joined at the first call."""
        if self.scheduler is not None and self.joined is None:
            try:
                from sim.engine.workers.cluster import Cluster
            except ImportError as error:
                raise BadInput(
                    f'--scheduler needs holotable[cluster] ({error}); in your clone: pip install ".[cluster]"'
                ) from None
            self.workers = self.joined = Cluster(self.scheduler, self.engine, self.watcher)
        return self.joined

    def _estimate(self, request: FightRequest) -> Generator[tuple[list[Totals], bool], None, FightRequest]:
        """Play the first fights on SimPy, so that there are figures while the kernel compiles."""
        until = time.monotonic() + FIRST_ESTIMATE
        so_far: list[Totals] = []
        with closing(Threads("simpy", 1)) as simpy, suppress(TimeoutError):
            while request.runs:
                done = self.wait(simpy.submit(request, simpy.longest), until)
                so_far, request = added(so_far, done.by_subject), request.after(done.runs)
                yield done.by_subject, not request.runs
        if so_far:
            won, name = so_far[0].won, request.subjects[0].name
            where = quote(name) if name else "the first fight to be tried"
            low, high = won.wilson()
            self.watcher.say(
                f"First estimate, from {won.runs:,} fights on SimPy with seed {request.seed}: in {where} "
                f"the party wins {won.mean:.0%} (95% interval {low:.0%} to {high:.0%})."
            )
        return request
