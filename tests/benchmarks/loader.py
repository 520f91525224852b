"""CPU time of the loader: `python -m tests.benchmarks.loader`."""

import itertools
import time
from pathlib import Path

SQUAD = Path(__file__).parent / "yardsticks" / "squad.yaml"
GRIDS = {
    SQUAD: ("combatants.trooper.armor", "sides.empire.trooper.count"),
    "hangar-ambush": ("combatants.jedi_knight.armor", "party.jedi_knight.count"),
}


def main():
    started = time.process_time()
    import sim

    sim.load("hangar-ambush")
    print(f"importing the loader and opening hangar-ambush: {time.process_time() - started:.2f} s")
    cells = list(itertools.product(range(1, 41), repeat=2))
    for source, paths in GRIDS.items():
        scenario, started = sim.load(source), time.process_time()
        for values in cells:
            sim.edit(scenario, zip(paths, values, strict=True))
        print(f"editing two paths of {Path(source).stem}: {(time.process_time() - started) / len(cells) * 1000:.2f} ms")


if __name__ == "__main__":
    main()
