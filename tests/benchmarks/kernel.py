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
from tests.benchmarks import release
from tests.helpers import KNOWN_FIGHTS, SQUAD

YARDSTICKS = SQUAD.parent
TURNS = 7
WAYS = ("random", "weakest", "nearest", "most_dangerous", "three sides", "sensible")


def yardstick(*command):
    return lambda: json.loads(subprocess.check_output(command))["fights_per_second"]


def holotable(scenario, runs, workers=1):
    """As users run it: packing, every tally and the finished result are all in the time."""

    def speed():
        start = time.perf_counter()
        sim.run(scenario, runs, seed=1, workers=workers, engine="compiled")
        return runs / (time.perf_counter() - start)

    return speed


def armies(count, way):
    troopers = [{"use": "trooper", "count": count}]
    sides = dict.fromkeys(("red", "blue", "green")[: 3 if way == "three sides" else 2], troopers)
    fight = sim.load_text(SQUAD.read_text().partition("sides:")[0] + f"sides: {sides}")
    if way == "sensible":
        return sim.with_play(fight, way, way)
    return fight if way == "three sides" else sim.edit(fight, {"combatants.trooper.tactics.target": way})


def shell(version, *arguments, **environment):
    """The seconds that a command takes, and its peak memory."""
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = release.python(version, "-m", "sim", *arguments, env=environment, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss


def first_run(version):
    with tempfile.TemporaryDirectory() as empty:
        return shell(version, "run", "hangar-ambush", "--engine", "compiled", NUMBA_CACHE_DIR=empty)[0]


def measure(folder):
    squad = sim.load(SQUAD)
    sim.run(squad, 1, engine="compiled")
    contenders = {
        "floor": yardstick(sys.executable, YARDSTICKS / "plain_simpy.py", "400"),
        "squad": holotable(squad, 100_000),
        "squad, two cores": holotable(squad, 200_000, workers=2),
        "duel": holotable(sim.load(KNOWN_FIGHTS / "saber-duel.yaml"), 1_000_000),
    }
    for way in WAYS:
        for count in (25, 250):
            contenders[f"{count} a side, {way}"] = holotable(armies(count, way), 750_000 // count)
    if compiler := shutil.which("cc"):
        ceiling = folder / "ceiling"
        subprocess.check_call([compiler, "-O3", "-march=native", YARDSTICKS / "ceiling.c", "-o", ceiling])
        contenders["ceiling"] = yardstick(ceiling, "200000")
    turns = [{name: speed() for name, speed in contenders.items()} for _ in range(TURNS)]
    return {name: max(turn[name] for turn in turns) for name in contenders}


def main():
    with tempfile.TemporaryDirectory() as folder:
        speeds = measure(Path(folder))
    for name, speed in speeds.items():
        print(f"{name:32}{speed:12,.0f} fights a second")
    few, many = (shell("checkout", "run", SQUAD, "--runs", runs)[1] for runs in (30_000, 3_000_000))
    old, new = map(min, zip(*(map(first_run, release.versions()) for _ in range(3)), strict=True))
    ratios = {
        "squad / floor (at least 50)": speeds["squad"] / speeds["floor"],
        "squad / ceiling (at least 0.4)": speeds["squad"] / speeds.get("ceiling", float("nan")),
        "two cores / one (at least 1.8)": speeds["squad, two cores"] / speeds["squad"],
        **{
            f"cost of 250 / 25 a side, {way} (at most 15)": speeds[f"25 a side, {way}"] / speeds[f"250 a side, {way}"]
            for way in WAYS
        },
        "memory for 100 times the runs (1.0)": many / few,
        "seconds for a first run, compiling": new,
        "that / the release's (at most 1.25)": new / old,
    }
    for name, ratio in ratios.items():
        print(f"{name:56}{ratio:8.2f}")


if __name__ == "__main__":
    main()
