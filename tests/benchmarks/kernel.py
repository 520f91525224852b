"""The kernel against its yardsticks, all in one run: python -m tests.benchmarks.kernel

Speeds are the best of several interleaved turns, since a shared machine only ever slows a turn down.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import sim
from sim.scenario.bundle import examples
from tests.helpers import KNOWN_FIGHTS, SQUAD

YARDSTICKS = SQUAD.parent
TURNS = 7
MOST_FEATURES = "clash-of-masters"


def yardstick(*command):
    return lambda: json.loads(subprocess.check_output(command))["fights_per_second"]


def holotable(scenario, runs, workers=1):
    """As users run it: packing, every tally and the finished result are all in the time."""

    def speed():
        start = time.perf_counter()
        sim.run(scenario, runs, seed=1, workers=workers, engine="compiled")
        return runs / (time.perf_counter() - start)

    return speed


def armies(count, target):
    troopers = [{"use": "trooper", "count": count}]
    return sim.edit(
        sim.load_text(SQUAD.read_text().partition("sides:")[0] + f"sides: {{red: {troopers}, blue: {troopers}}}"),
        {"combatants.trooper.tactics.target": target},
    )


def shell(*arguments, **environment):
    """The seconds that a command takes, and its peak memory."""
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([sys.executable, "-m", "sim", *arguments], env=os.environ | environment, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss


def measure(folder):
    squad = sim.load(SQUAD)
    sim.run(squad, 1, engine="compiled")
    contenders = {
        "floor": yardstick(sys.executable, YARDSTICKS / "plain_simpy.py", "400"),
        "squad": holotable(squad, 100_000),
        "squad, two cores": holotable(squad, 200_000, workers=2),
        "duel": holotable(sim.load(KNOWN_FIGHTS / "saber-duel.yaml"), 1_000_000),
        MOST_FEATURES: holotable(sim.load(examples()[MOST_FEATURES]), 30_000),
    }
    for target in ("random", "weakest"):
        for count in (25, 250):
            contenders[f"{count} a side, {target}"] = holotable(armies(count, target), 750_000 // count)
    if compiler := shutil.which("cc"):
        ceiling = folder / "ceiling"
        subprocess.check_call([compiler, "-O3", "-march=native", YARDSTICKS / "ceiling.c", "-o", ceiling])
        contenders["ceiling"] = yardstick(ceiling, "200000")
    turns = [{name: speed() for name, speed in contenders.items()} for _ in range(TURNS)]
    return {name: max(turn[name] for turn in turns) for name in contenders}


def main():
    with tempfile.TemporaryDirectory() as folder:
        speeds = measure(Path(folder))
        first_run, _ = shell("run", "hangar-ambush", "--engine", "compiled", NUMBA_CACHE_DIR=folder)
    for name, speed in speeds.items():
        print(f"{name:24}{speed:12,.0f} fights a second")
    few, many = (shell("run", str(SQUAD), "--runs", str(runs))[1] for runs in (30_000, 3_000_000))
    ratios = {
        "squad / floor (at least 50)": speeds["squad"] / speeds["floor"],
        "squad / ceiling (at least 1/3)": speeds["squad"] / speeds.get("ceiling", float("nan")),
        "two cores / one (at least 1.7)": speeds["squad, two cores"] / speeds["squad"],
        "cost of 250 / 25 a side, random (at most 20)": speeds["25 a side, random"] / speeds["250 a side, random"],
        "cost of 250 / 25 a side, weakest (at most 20)": speeds["25 a side, weakest"] / speeds["250 a side, weakest"],
        "memory for 100 times the runs (at most 1.15)": many / few,
        "seconds for a first run, compiling (under 45)": first_run,
        "seconds for 10,000 fights, cached (under 3)": min(shell("run", "hangar-ambush")[0] for _ in range(TURNS)),
    }
    for name, ratio in ratios.items():
        print(f"{name:48}{ratio:8.2f}")


if __name__ == "__main__":
    main()
