"""Playing batches on this machine."""

import os
from functools import partial

from sim.engine import batch
from sim.engine.workers.background import Background
from sim.engine.workers.requests import Engine, FightRequest, Job
from sim.scenario.model.scenario import Subject


class Threads:
    """The kernel releases the interpreter's lock, so threads use every core. SimPy holds it, and gets one."""

    longest = 0.1

    def __init__(self, engine: Engine, size: int) -> None:
        self.engine = engine
        self.size = 1 if engine == "simpy" else size
        self.pool, self.halt = Background(self.size), batch.Halt()
        self.subjects: tuple[Subject, ...] = ()
        self.prepared: tuple[batch.Prepared, ...] = ()

    def submit(self, request: FightRequest, seconds: float) -> Job:
        if self.engine != "simpy" and request.subjects is not self.subjects:
            self.subjects, self.prepared = request.subjects, tuple(map(batch.prepare, request.subjects))
        fights = self.prepared or request.subjects, request.seed, request.first, request.runs
        return self.pool.submit(partial(batch.play_for, seconds, *fights, self.halt)).result

    def close(self) -> None:
        self.halt.set()
        self.pool.close()


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
