"""Doing jobs on a Dask cluster. Dask does a lost job again, and it comes out the same."""

import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar
from uuid import uuid4

from distributed import Client, KilledWorker

from sim.engine.fingerprint import EDITED
from sim.engine.workers.remote_job import edition, perform, remote_call
from sim.engine.workers.requests import SLOW, Engine, FightRequest, Job, Watcher, play_batch
from sim.engine.workers.sizes import longest_job
from sim.errors import BadInput, quote

Done = TypeVar("Done")

# In seconds.
ANSWER_WITHIN = 10  # for the scheduler to connect, and for a first worker to join
RETURN_WITHIN = 30  # mid-run, for the scheduler to answer or a worker to come back
LOOK_EVERY = 2

SENT_TOGETHER = 64  # jobs; one message for many costs Dask far less than one for each


class _Client(Client):  # type: ignore[misc]
    def start(self, **settings: Any) -> None:
        """Dask's own timeout leaves out the handshake, so it would wait for ever on a port that stays silent."""
        try:
            super().start(callback_timeout=ANSWER_WITHIN, **settings)
        except BaseException:
            self.close(timeout=LOOK_EVERY)
            raise


class Cluster:
    def __init__(self, address: str, engine: Engine, watcher: Watcher) -> None:
        self.address, self.engine, self.watcher = address.strip(), engine, watcher
        self.edition = edition()
        if EDITED in self.edition:
            raise BadInput("Holotable's files have changed since this program started; start it again")
        self.complaints: set[str] = set()
        self.size = 0
        self.unsent: dict[str, bytes] = {}
        self.running: dict[str, Any] = {}  # Dask's futures, by key
        self.finished: dict[str, Any] = {}
        self.looked_at = 0.0
        self.client = self._connect()
        try:
            with self._explaining():
                self._await_workers(ANSWER_WITHIN)
                self._check_editions()
        except BaseException:
            self.close()
            raise
        compiling = "" if engine == "simpy" else " A new worker first takes half a minute to compile."
        watcher.say(f"Playing on {self.address}, with {self.size:,} thread{'s' * (self.size > 1)}.{compiling}")

    @property
    def longest(self) -> float:
        return longest_job(self.size)

    def _connect(self) -> Any:
        example = "give the address that `dask scheduler` printed, such as tcp://127.0.0.1:8786"
        if not self.address:
            raise BadInput(f"the scheduler's address is empty; {example}")
        try:
            return _Client(self.address, timeout=ANSWER_WITHIN, set_as_default=False)
        except OSError:
            raise BadInput(
                f"no Dask scheduler answered at {quote(self.address)} within {ANSWER_WITHIN} seconds; "
                f"check that it is running, and {example}"
            ) from None
        except Exception as error:  # Dask refuses a malformed address in many ways
            raise BadInput(f"cannot use {quote(self.address)} as a scheduler ({error}); {example}") from None

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except KilledWorker:
            raise BadInput(f"workers at {self.address} keep dying on one job; their logs will say why") from None
        except Exception as error:
            if isinstance(error, OSError | CancelledError) or self.client.status != "running":
                raise BadInput(f"the scheduler at {self.address} stopped answering; check that it is running") from None
            raise

    def _await_workers(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while not (threads := self.client.nthreads(callback_timeout=RETURN_WITHIN)):
            if time.monotonic() > deadline:
                raise BadInput(
                    f"the scheduler at {self.address} has had no workers for {seconds} seconds; "
                    f"start some with: dask worker {self.address}"
                )
            time.sleep(0.2)
        self.size, self.looked_at = sum(threads.values()), time.monotonic()

    def _check_editions(self) -> None:
        """Every job checks too, so a worker that does not answer here, or joins later, is caught all the same."""
        found = {}
        with suppress(TimeoutError):
            found = self.client.run(
                pickle.loads, remote_call(edition), on_error="return", callback_timeout=RETURN_WITHIN
            )
        others = [
            f"{worker} has {f'version {theirs}' if isinstance(theirs, str) else f'no working Holotable ({theirs})'}"
            for worker, theirs in sorted(found.items())
            if theirs != self.edition and not isinstance(theirs, OSError)
        ]
        if others:
            raise self._mismatch(
                f"the worker at {others[0]}" + f", and {len(others) - 1} more differ" * (len(others) > 1)
            )

    def _mismatch(self, what: str) -> BadInput:
        return BadInput(
            f"{what}, but this machine has version {self.edition}; "
            "install the same version of Holotable on every worker, and restart them"
        )

    def submit(self, request: FightRequest, seconds: float) -> Job:
        return self.call(play_batch, seconds, request)

    def call(self, work: Callable[..., Done], *arguments: Any) -> Callable[[float], Done]:
        """Start a job, and return what waits for it. `work` first takes what prepares a subject for that worker."""
        key = f"holotable-{uuid4().hex}"
        self.unsent[key] = remote_call(perform, self.edition, pickle.dumps((self.engine, work, arguments)))
        if len(self.unsent) >= SENT_TOGETHER or len(self.unsent) > len(self.running):  # idle threads do not wait
            self._send()
        return partial(self._collect, key)

    def _send(self) -> None:
        keys, calls, self.unsent = list(self.unsent), list(self.unsent.values()), {}
        if keys:
            with self._explaining():
                self.running |= zip(keys, self.client.map(pickle.loads, calls, key=keys, pure=False), strict=True)

    def _collect(self, key: str, seconds: float) -> Any:
        """Wait for one job. All others that have finished come back with it, in one round trip."""
        if key not in self.finished:
            self._send()
            with self._explaining():
                if time.monotonic() > self.looked_at + LOOK_EVERY:
                    self._await_workers(RETURN_WITHIN)
                with suppress(TimeoutError):
                    self.running[key].exception(timeout=seconds)  # waits, and fetches nothing
                with suppress(TimeoutError):
                    self._fetch([each for each in self.running.values() if each.done()])
        if key not in self.finished:
            raise TimeoutError
        return self.finished.pop(key)

    def _fetch(self, futures: list[Any]) -> None:
        # Of several failures gathered at once, Dask would print all but one as it exits.
        futures = [each for each in futures if each.status == "error"][:1] or futures
        gather = partial(self.client.gather, futures, asynchronous=True)
        try:
            # A result that is lost with its worker must be made again, so this too may have to wait.
            results = self.client.sync(gather, callback_timeout=ANSWER_WITHIN)
        except (ImportError, AttributeError):
            self._check_editions()
            raise self._mismatch("a worker that has since left had no working Holotable") from None
        for future, result in zip(futures, results, strict=True):
            if result is None:
                self._check_editions()
                raise self._mismatch("a worker that has since left had another version")
            self.finished[future.key], complaint = pickle.loads(result)
            del self.running[future.key]
            if complaint and complaint not in self.complaints:
                self._pass_on(complaint)

    def _pass_on(self, complaint: str) -> None:
        if self.engine == "compiled":
            raise BadInput(f"{complaint}; mend or stop that worker, or use --engine simpy")
        self.complaints.add(complaint)
        self.watcher.say(f"Warning: {complaint}, {SLOW}. It holds up the others, so mend it or stop it.")

    def close(self) -> None:
        """The scheduler drops a client's jobs when it leaves."""
        with suppress(OSError):
            self.client.close(timeout=LOOK_EVERY)
