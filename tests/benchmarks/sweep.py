"""The share of a large sweep that is spent in the kernel: python -m tests.benchmarks.sweep [CELLS] [RUNS]

It runs the whole command with --out, so validating, packing, the journal and the reports all count against it.
"""

import contextlib
import io
import sys
import tempfile
import time
from math import prod
from unittest.mock import patch

import sim
from sim import cli
from sim.engine.kernel import compiler
from sim.engine.workers.threads import cores
from tests.helpers import SQUAD

GOAL = 0.8
AXES = {  # each with its first value; the enemies stay about as many as in the file
    "sides.empire.trooper.count": 11,
    "weapons.rifle.damage": 3,
    "combatants.knight.armor": 0,
    "combatants.padawan.focus": 1,
}


def grid_of(cells):
    sizes = dict.fromkeys(AXES, 1)
    while prod(sizes.values()) < cells:
        sizes[min(sizes, key=sizes.get)] += 1
    return {path: range(first, first + sizes[path]) for path, first in AXES.items()}


def main(cells=10_000, runs=10_000):
    sim.run(SQUAD, 1, engine="compiled")
    play, spent = compiler.load(), []

    def timed(*arguments):
        start = time.thread_time()
        play(*arguments)
        spent.append(time.thread_time() - start)

    grid = grid_of(cells)
    vary = [f"--vary={path}={values[0]}..{values[-1]}" for path, values in grid.items()]
    wall, cpu = time.perf_counter(), time.process_time()
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.object(compiler, "load", lambda: timed),
        contextlib.redirect_stdout(io.StringIO()),
    ):
        try:
            cli.main(["sweep", str(SQUAD), *vary, f"--runs={runs}", "--seed=1", f"--out={folder}"])
        except SystemExit as stop:
            if stop.code:
                raise
    wall, cpu, inside = time.perf_counter() - wall, time.process_time() - cpu, sum(spent)
    cells = prod(map(len, grid.values()))
    print(f"{cells:,} cells of {runs:,} fights in {wall:.1f} s on {cores()} cores")
    print(f"  CPU a cell: {1000 * inside / cells:.1f} ms in the kernel, {1000 * (cpu - inside) / cells:.1f} outside")
    print(f"  in the kernel: {inside / cpu:.0%} of the CPU time (goal: at least {GOAL:.0%})")
    print(f"  and {inside / (wall * cores()):.0%} of all cores' time by the clock")
    return inside / cpu < GOAL


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
