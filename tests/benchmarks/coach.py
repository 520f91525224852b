"""What `coach` finds, and how long it takes. Run: python -m tests.benchmarks.coach [--seed S] [--advice] [NAME...]

The fights are those whose best play is known exactly, and the pinned records of the bundled ones.
"""

import argparse
import json
import sys
import time
from pathlib import Path

import sim

TESTS = Path(__file__).parents[1]
BEST_PLAY = TESTS / "known_answers" / "best_play"
# What a cruder search reached. The coach must do as well.
FLOORS = {
    "night-raid": 0.94,
    "cantina-brawl": 0.86,
    "bridge-crossing": 0.82,
    "hangar-ambush": 0.95,
    "clash-of-masters": 0.53,
}
SLACK, NOISE, SECONDS = 0.02, 0.01, 20


def cases():
    """Each fight, the win rate to reach, and by how much it may be missed."""
    for name, answer in json.loads((BEST_PLAY / "answers.json").read_text()).items():
        yield BEST_PLAY / f"{name}.yaml", answer["best"], SLACK
    for path in sorted((TESTS / "pinned" / "records").glob("*.json")):
        if isinstance(sim.load(path), sim.Scenario):
            yield path, FLOORS.get(path.stem), NOISE


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("names", nargs="*")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--advice", action="store_true")
    given = parser.parse_args()
    sim.run("sith-duel", 1, engine="compiled")  # so that no case pays for compiling
    print(f"{'':20}{'written':>8}{'sensible':>9}{'coached':>8}{'goal':>7}{'clock':>8}{'CPU':>7}{'fights':>11}")
    is_met = True
    for path, goal, slack in cases():
        if given.names and path.stem not in given.names:
            continue
        started = time.perf_counter(), time.process_time()
        result = sim.coach(path, seed=given.seed)
        clock, cpu = time.perf_counter() - started[0], time.process_time() - started[1]
        written, sensible, coached = (each.win_rate for each in (result.before, result.sensible, result.best))
        misses = [" short"] * (coached < max((goal or 0) - slack, sensible - NOISE)) + [" slow"] * (clock > SECONDS)
        rates = f"{written:8.1%}{sensible:9.1%}{coached:8.1%}{f'{goal:.1%}' if goal else '':>7}"
        print(f"{path.stem:20}{rates}{clock:7.1f}s{cpu:6.1f}s{result.fights:11,}{''.join(misses)}", flush=True)
        for each in result.advice if given.advice else ():
            print(f"    {100 * each.worth.value:+5.1f}  {each.text}")
        is_met &= not misses
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
