"""Long work, in background threads, with progress and a way to cancel."""

import logging
import secrets
import threading
import time
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from sim.engine.workers.requests import Watcher
from sim.errors import BadInput
from sim.studies.common.results import Played
from sim.web.limits import LONGEST_JOB, MOST_JOBS

KEPT = 20  # finished jobs, for pages that come back for them


class Answer(NamedTuple):
    shown: dict[str, Any]
    result: Played  # for the report


class _Cancelled(Exception):
    pass


class Job(Watcher):
    def __init__(self, id: str | None = None) -> None:
        self.id = id or secrets.token_hex(8)
        self.state: Literal["running", "done", "cancelled", "failed"] = "running"
        self.message = ""
        self.expected = self.played = 0
        self.answer: Answer | None = None
        self.cancelled = threading.Event()
        self.deadline = time.monotonic() + LONGEST_JOB

    def say(self, message: str) -> None:
        self.message = message

    def expect(self, fights: int) -> None:
        self.expected += fights

    def advance(self, fights: int) -> None:
        self.played += fights
        if self.cancelled.is_set():
            raise _Cancelled
        if time.monotonic() > self.deadline:
            raise BadInput(f"stopped after {LONGEST_JOB // 60} minutes, this page's limit; use the command line")

    def run(self, work: Callable[["Job"], Answer]) -> None:
        try:
            self.answer, self.state = work(self), "done"
        except _Cancelled:
            self.state = "cancelled"
        except BadInput as error:
            self.message, self.state = "\n".join(problem.message for problem in error.problems), "failed"
        except Exception:  # or the page would wait for ever
            logging.exception("A job failed")
            self.message, self.state = "Something went wrong; the terminal that runs the page has more.", "failed"

    def status(self) -> dict[str, Any]:
        status = {key: getattr(self, key) for key in ("id", "state", "message", "expected", "played")}
        return status | {"answer": self.answer and self.answer.shown}


class Jobs:
    def __init__(self) -> None:
        self.jobs: dict[str, Job] = {}
        self.lock = threading.Lock()

    def start(self, work: Callable[[Job], Answer], id: str | None = None) -> Job:
        """An `id` that is known gives its job, for a page that never heard that it had started."""
        with self.lock:
            if id in self.jobs and self.jobs[id].state != "cancelled":
                return self.jobs[id]
            if sum(job.state == "running" and not job.cancelled.is_set() for job in self.jobs.values()) >= MOST_JOBS:
                raise BadInput(f"{MOST_JOBS} questions are being worked on, which is the limit; wait, or cancel one")
            for old in [key for key, job in self.jobs.items() if job.state != "running"][:-KEPT]:
                del self.jobs[old]
            job = Job(id)
            self.jobs[job.id] = job
        threading.Thread(target=job.run, args=(work,), daemon=True).start()
        return job

    def find(self, id: str) -> Job:
        if id not in self.jobs:
            raise BadInput("the server no longer has this question; ask it again")
        return self.jobs[id]

    def cancel_all(self) -> None:
        for job in list(self.jobs.values()):
            job.cancelled.set()
