"""Times `balance` and `build` as a user meets them, start-up included. Run: python tests/benchmarks/studies.py"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

SQUAD = str(Path(__file__).parent / "yardsticks" / "squad.yaml")
THREE_PATHS = [
    *("--vary", "sides.empire.trooper.count=9..18"),
    *("--vary", "combatants.trooper.armor=0..4"),
    *("--vary", "weapons.rifle.damage=6..9"),
]
BALANCE_SECONDS, BUILD_SECONDS = 20, 30

CASES = {
    "balance to 80%": (["balance", SQUAD, *THREE_PATHS, "--target", "0.8"], BALANCE_SECONDS),
    "balance to a rating and a length": (
        ["balance", SQUAD, *THREE_PATHS, "--target", "standard", "--target", "rounds=6..8"],
        BALANCE_SECONDS,
    ),
    "balance to a target out of reach": (["balance", SQUAD, *THREE_PATHS, "--target", "trivial"], BALANCE_SECONDS),
    "build hard for padawans": (["build", "--party", "padawans", "--difficulty", "hard"], BUILD_SECONDS),
    "build deadly for strike-team": (["build", "--party", "strike-team", "--difficulty", "deadly"], BUILD_SECONDS),
}


def holotable(*words):
    """The result, and the seconds that it took by the clock and of CPU."""
    start, before = time.perf_counter(), os.times()
    output = subprocess.check_output([sys.executable, "-m", "sim", *words, "--seed", "1", "--json"])
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return json.loads(output), time.perf_counter() - start, cpu


def main():
    holotable("run", SQUAD, "--runs", "1", "--engine", "compiled")  # so that no case pays for compiling
    print(f"{'':34}{'clock':>8}{'CPU':>8}{'limit':>7}{'fights':>10}  reached")
    in_time = True
    for name, (words, limit) in CASES.items():
        result, clock, cpu = holotable(*words)
        print(f"{name:34}{clock:7.1f}s{cpu:7.1f}s{limit:6}s{result['fights']:10,}  {result['reached']}")
        in_time &= clock < limit
    return 0 if in_time else 1


if __name__ == "__main__":
    sys.exit(main())
