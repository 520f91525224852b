"""What a cluster's jobs cost, and an estimate for 100 machines: python -m tests.benchmarks.cluster

A real scheduler and two workers run on this machine. The client and the scheduler each do their part of
every job on one core, so the slower of the two sets the most jobs a second that any cluster can take.
"""

import pickle
import tempfile
import time

import psutil

import sim
from sim.engine.workers.cluster import SCHEDULING
from sim.engine.workers.requests import FightRequest
from sim.engine.workers.runner import Runner
from tests.helpers import SQUAD
from tests.loopback import Loopback

MACHINES, CORES = 100, 8
GRID = {"combatants.knight.armor": "0..19", "combatants.padawan.armor": "0..19"}
JOBS = 400


def cpu_per_job(processes, work):
    """Seconds of CPU in each process. Jobs of one fight are all overhead."""

    def used():
        return [sum(process.cpu_times()[:2]) for process in processes]

    before = used()
    work()
    client, scheduler, *workers = ((after - start) / JOBS for start, after in zip(before, used(), strict=True))
    return client, scheduler, sum(workers)


def main():
    squad = sim.load(SQUAD)
    sim.run(squad, 1)
    start = time.process_time()
    sim.run(squad, 300_000, 1, workers=1)
    fight = (time.process_time() - start) / 300_000
    largest = round(SCHEDULING * MACHINES * CORES / fight)

    with tempfile.TemporaryDirectory() as folder, Loopback(folder) as dask:
        dask.add_workers(2)
        processes = [psutil.Process(), *(psutil.Process(process.pid) for process in dask.processes)]
        with Runner(scheduler=dask.address) as runner:
            score = runner.totals_of(squad, 1, 100_000)  # the workers load the kernel
            plain = cpu_per_job(
                processes, lambda: list(runner.play(FightRequest((squad,), 1, 1, n) for n in range(JOBS)))
            )
        cell = cpu_per_job(processes, lambda: sim.sweep(squad, GRID, 1, 1, scheduler=dask.address))

    print(f"One fight: {1e6 * fight:.2f} microseconds of one core")
    print(f"A job is {len(pickle.dumps(squad)) / 1000:.1f} kB out and {len(pickle.dumps(score)) / 1000:.1f} kB back")
    for name, (client, scheduler, worker) in (("job of a run", plain), ("cell of a sweep", cell)):
        print(
            f"Each {name}, in ms: client {1e3 * client:.1f}, scheduler {1e3 * scheduler:.1f}, worker {1e3 * worker:.1f}"
        )

    threads = MACHINES * CORES
    print(f"\nESTIMATE for {MACHINES} machines of {CORES} such cores, with the network's delay left out:")
    print(
        "  fights a second = n × min(threads / (n × fight + worker), 1 / client, 1 / scheduler), for jobs of n fights"
    )
    studies = [("a long run", largest, plain), *(("a sweep", runs, cell) for runs in (10**4, 10**5, 5 * 10**5))]
    for name, fights, (client, scheduler, worker) in studies:
        speed = fights * min(threads / (fights * fight + worker), 1 / client, 1 / scheduler)
        print(
            f"  {name}, n = {fights:,}: {speed / 1e6:,.1f} million, the work of {speed * fight:,.0f} of {threads} cores"
        )


if __name__ == "__main__":
    main()
