"""Real fights on one core, beside the release: python -m tests.benchmarks.fights

Each version plays the release's 15 scenarios as they were written, and the checkout plays today's bundle too.
The time is all of `sim.run`. Speeds are the best of several interleaved turns.
"""

import subprocess
import sys
import time
from functools import cache
from statistics import geometric_mean

RUNS, TURNS = 50_000, 5
MOST_POWERS = "clash-of-masters"


def serve():
    """For each scenario that is named on a line, print its fights a second."""
    import sim

    load = cache(sim.load)
    for line in sys.stdin:
        subject, start = load(line.strip()), time.perf_counter()
        sim.run(subject, RUNS, seed=1, workers=1, engine="compiled")
        print(RUNS / (time.perf_counter() - start), flush=True)


def best_speeds(*contenders):
    """Each is a process that serves, and a scenario."""

    def speed(server, source):
        print(source, file=server.stdin, flush=True)
        return float(server.stdout.readline())

    turns = [[speed(*each) for each in contenders] for _ in range(TURNS)]
    return list(map(max, zip(*turns, strict=True)))


def main():
    from sim.scenario.bundle import examples
    from tests.benchmarks import release
    from tests.pins import PINNED

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    old, new = (release.python(version, __file__, "serve", **pipes) for version in release.versions())
    ratios, bundled = {}, []
    print(f"{'Fights a second':20}{'release':>10}{'checkout':>10}{'ratio':>7}{'as bundled today':>18}")
    with old, new:
        for name in examples():
            file, contenders = release.folder() / "scenarios" / f"{name}.yaml", [(new, name)]
            if file.exists():
                contenders += [(old, file), (new, PINNED / "records" / f"{name}.json")]
            today, *pinned = best_speeds(*contenders)
            bundled.append(today)
            if pinned:
                ratios[name] = pinned[1] / pinned[0]
            compared = "{:10,.0f}{:10,.0f}{:7.2f}".format(*pinned, ratios[name]) if pinned else ""
            print(f"{name:20}{compared:27}{today:18,.0f}", flush=True)
    mean = geometric_mean(ratios.values())
    print(f"{'Geometric mean':40}{mean:7.2f}{geometric_mean(bundled):18,.0f}")
    print(f"The goals are 1.8 for the mean, and 2.5 for {MOST_POWERS}.")
    return mean < 1.8 or ratios[MOST_POWERS] < 2.5


if __name__ == "__main__":
    sys.exit(serve() if sys.argv[1:] == ["serve"] else main())
