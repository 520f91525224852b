"""What playing on the same luck saves: python -m tests.benchmarks.pairing

An interval's width goes as one over the root of the fights, so the ratio of variances is the ratio of fights.
"""

import sys

import sim
from tests.helpers import SQUAD

RUNS = 200_000
GOAL = 1 / 3


def width(interval):
    return interval[1] - interval[0]


def main():
    squad, change = sim.load(SQUAD), {"combatants.knight.armor": "+1"}
    [row] = sim.compare(squad, runs=RUNS, seed=1, edits=change).rows
    apart = [sim.run(each, RUNS, seed).sides["jedi"] for seed, each in enumerate((squad, sim.edit(squad, change)), 2)]
    paired, separate = width(row.interval), sum(width(each.interval) ** 2 for each in apart) ** 0.5
    share = (paired / separate) ** 2
    print(f"One more armor on the knight, {RUNS:,} fights each way")
    print(f"  same luck:     {100 * row.difference:+.2f} ±{50 * paired:.3f} points")
    print(f"  separate runs: {100 * (apart[1].win_rate - apart[0].win_rate):+.2f} ±{50 * separate:.3f} points")
    print(f"Pairing needs {share:.2f} of the fights for the same interval (goal: at most {GOAL:.2f})")
    return share > GOAL


if __name__ == "__main__":
    sys.exit(main())
