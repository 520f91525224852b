"""What a cluster's jobs cost, and an estimate for 100 machines: python -m tests.benchmarks.cluster

A real scheduler and two workers run on this machine, and play each study. That gives the work in each of its waves:
the jobs that can be in flight together, before the study must see their answers. Each wave is then handed out again
on paper, to 800 cores. The client and the scheduler each do their part of every job on one core.
"""

import heapq
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple
from unittest.mock import patch

import psutil

import sim
from sim.engine.workers.cells import Handful
from sim.engine.workers.cluster import Cluster
from sim.engine.workers.requests import FightRequest
from sim.engine.workers.runner import Runner
from sim.engine.workers.sizes import BATCHES_AHEAD, SHORTEST_BATCH, job_seconds, longest_job
from tests.benchmarks.answered import sweep_answered
from tests.benchmarks.sweep import grid_of
from tests.experiments import Onlooker
from tests.helpers import SQUAD
from tests.loopback import Loopback

THREADS = 800  # 100 machines, with a worker for each of their 8 cores
JOBS = 600
CELLS, FEW_CELLS = 10**4, 5**4  # of grids with four paths
FIGHTS = 10_000  # of a sweep's cell


class Cpu(NamedTuple):
    """In seconds."""

    client: float
    scheduler: float
    workers: float

    def shared_by(self, count):
        return Cpu(*(each / count for each in self))

    def less(self, count, other):
        return Cpu(*(max(0, mine - count * theirs) for mine, theirs in zip(self, other, strict=True)))

    def __str__(self):
        return f"client {1e3 * self.client:.2f}, scheduler {1e3 * self.scheduler:.2f}, worker {1e3 * self.workers:.2f}"


NOTHING = Cpu(0, 0, 0)


@dataclass
class Wave:
    jobs: int = 0
    cells: int = 0  # that went by the handful
    work: float = 0  # its share of the seconds that jobs took


def cpu_of(processes, work):
    def used():
        return [sum(process.cpu_times()[:2]) for process in processes]

    before = used()
    work()
    client, scheduler, *workers = (after - start for start, after in zip(before, used(), strict=True))
    return Cpu(client, scheduler, sum(workers))


@contextmanager
def watching_waves():
    """A new one starts whenever a job is sent with no other in flight."""
    waves, call = [], Cluster.call

    def watched(cluster, *arguments):
        if not (cluster.unsent or cluster.running or cluster.finished):
            waves.append(Wave())
        job, wave = call(cluster, *arguments), waves[-1]

        def wait(seconds):
            done = job(seconds)
            wave.jobs, wave.work = wave.jobs + 1, wave.work + done.seconds
            wave.cells += len(done.answers) if isinstance(done, Handful) else 0
            return done

        return wait

    with patch.object(Cluster, "call", watched):
        yield waves


def serving(job, cells, cell):
    """The seconds that a job of so many cells takes of the client or the scheduler, whichever is slower."""
    return max(job.client + cells * cell.client, job.scheduler + cells * cell.scheduler)


def handed_out(wave, job, cell):
    """The seconds that a wave would take. Its jobs are sized as the product sizes them, and wait for a free core."""
    free, sent, left = [0.0] * THREADS, 0.0, wave.work
    while left > 1e-9:
        if wave.cells:
            cells = max(1, round(job_seconds(left, THREADS) * wave.cells / wave.work))
            seconds = cells * wave.work / wave.cells
        else:
            cells, seconds = 0, min(longest_job(THREADS), max(SHORTEST_BATCH, wave.work / (BATCHES_AHEAD * THREADS)))
        seconds, sent = min(seconds, left), sent + serving(job, cells, cell)
        heapq.heapreplace(free, max(free[0], sent) + job.workers + seconds)
        left -= seconds
    return max(free)


def tell(name, waves, job, cell=NOTHING, alone=0.0):
    """`alone` is the time for which the client works and every core waits."""
    work, seconds = sum(wave.work for wave in waves), alone + sum(handed_out(wave, job, cell) for wave in waves)
    widest = max(wave.cells for wave in waves)
    print(f"  {name:38}{len(waves):6}{widest:12,}{work:10,.0f}{seconds:10.1f}{work / seconds:12,.0f}")


def main():
    squad = sim.load(SQUAD)
    sim.run(squad, 1)
    start = time.process_time()
    sim.run(squad, 300_000, 1, workers=1)
    fight = (time.process_time() - start) / 300_000
    studies = {
        "matchups of the empire and the jedi": lambda **how: sim.matchups(faction="empire,jedi", **how),
        "price padawans": lambda **how: sim.price("padawans", **how),
        "coach hangar-ambush": lambda **how: sim.coach("hangar-ambush", **how),
    }

    with tempfile.TemporaryDirectory() as folder, Loopback(folder) as dask:
        dask.add_workers(2)
        processes = [psutil.Process(), *(psutil.Process(process.pid) for process in dask.processes)]
        how = {"seed": 1, "scheduler": dask.address, "watcher": Onlooker()}
        sample = sim.sweep(squad, grid_of(200), 10, **how).cells  # the workers load the kernel and the library
        with Runner(scheduler=dask.address, watcher=Onlooker()) as runner:
            runner.cluster()
            idle = (FightRequest((squad,), 1, 1, first) for first in range(JOBS))
            job = cpu_of(processes, lambda: list(runner.play(idle))).shared_by(JOBS)

        def measured(study):
            """Its waves, and the CPU that it took besides Dask's for each job."""
            with watching_waves() as waves:
                cpu = cpu_of(processes, lambda: study(**how))
            cpu = cpu.less(sum(wave.jobs for wave in waves), job)
            clock = sum(wave.work for wave in waves)  # more than their CPU, if the workers had to share cores
            return [replace(wave, work=wave.work * cpu.workers / clock) for wave in waves], cpu

        _, cpu = measured(lambda **how: sim.sweep(squad, grid_of(FEW_CELLS), 1, **how))
        upkeep = cpu.workers / FEW_CELLS
        each = FIGHTS * fight + upkeep
        cells, grid = round(longest_job(THREADS) / each), grid_of(CELLS)
        cpu = cpu_of(processes, lambda: sweep_answered(sample[:cells], squad, grid, journal=folder, **how))
        cell = cpu.less(CELLS / cells, job).shared_by(CELLS)._replace(workers=upkeep)
        found = {name: measured(study) for name, study in studies.items()}

    print(f"One fight of squad.yaml: {1e6 * fight:.2f} microseconds of one core")
    print(f"Each job, in ms: {job}")
    print(f"Each cell of a sweep besides, with its journal: {cell}")
    busy = cells * each * min(THREADS / (cells * each + job.workers), 1 / serving(job, cells, cell))
    print(f"\nESTIMATE for {THREADS} such cores, leaving out the network's delay, start-up and reports")
    print(f"In full flow, a sweep of {FIGHTS:,} fights a cell has {cells} cells a job, and keeps {busy:.0f} busy.")
    print(f"From first job to last:\n  {'':38} waves  most cells  work (s)  time (s)  cores busy")
    tell("a run of 10,000 million fights", [Wave(work=1e10 * fight)], job)
    for size in (100_000, 10_000, 1000):
        tell(f"a sweep of {size:,} cells", [Wave(cells=size, work=size * each)], job, cell)
    for name, (waves, cpu) in found.items():
        tell(name, waves, job, alone=cpu.client)


if __name__ == "__main__":
    main()
