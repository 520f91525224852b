"""How long a command takes from the shell, beside the release: python -m tests.benchmarks.shell [TURNS]

The versions take turns, and each keeps its best. Both kernels are compiled beforehand.
"""

import resource
import subprocess
import sys
import time

from tests.benchmarks import release


def commands():
    """A bundled name is each version's own scenario. The file is the release's, which both can read."""
    file = release.folder() / "scenarios" / "hangar-ambush.yaml"
    return {
        "run FILE": ["run", file, "--seed", 1],
        "run hangar-ambush": ["run", "hangar-ambush", "--seed", 1],
        "check FILE": ["check", file],
        "library": ["library"],
        "--help": ["--help"],
    }


def timed(version, words):
    """Seconds by the clock, and of CPU."""

    def now():
        return time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = now()
    process = release.python(version, "-m", "sim", *words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    _, complaint = process.communicate()
    assert process.returncode == 0, complaint
    return [after - start for start, after in zip(before, now(), strict=True)]


def main(turns=7):
    print(f"{'In ms':18}{'by the clock':>27}{'of CPU':>27}\n{'':18}" + "  release checkout    ratio " * 2)
    is_slower = False
    for name, words in commands().items():
        times = {version: [] for version in release.versions()}
        for _ in range(1 + turns):  # the first may compile
            for version, found in times.items():
                found.append(timed(version, words))
        clock, cpu = zip(*(map(min, zip(*found, strict=True)) for found in times.values()), strict=True)
        print(f"{name:18}", *(f"{1e3 * old:8.0f} {1e3 * new:8.0f} {new / old:8.2f} " for old, new in (clock, cpu)))
        is_slower |= clock[1] > clock[0]
    return is_slower


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
