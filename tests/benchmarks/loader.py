"""CPU time to load, to edit two paths, and to prepare the result: `python -m tests.benchmarks.loader`."""

import itertools
import time
from pathlib import Path

SQUAD = Path(__file__).parent / "yardsticks" / "squad.yaml"
GRIDS = {
    SQUAD: ("combatants.trooper.armor", "sides.empire.trooper.count"),
    "hangar-ambush": ("combatants.jedi_knight.armor", "sides.empire.stormtrooper.count"),
}


def main():
    started = time.process_time()
    import sim

    sim.load("hangar-ambush")
    print(f"importing the loader and opening hangar-ambush: {time.process_time() - started:.2f} s")
    from sim.engine.batch import prepare

    cells = list(itertools.product(range(1, 21), repeat=2))
    for source, paths in GRIDS.items():
        scenario, editing, preparing = sim.load(source), 0.0, 0.0
        for values in cells:  # each is new, as in a search, so no cache of whole scenarios could flatter it
            started = time.process_time()
            edited = sim.edit(scenario, zip(paths, values, strict=True))
            between = time.process_time()
            prepare(edited)
            editing, preparing = editing + between - started, preparing + time.process_time() - between
        each = 1000 / len(cells)
        print(f"{Path(source).stem}: {editing * each:.2f} ms to edit, {preparing * each:.2f} ms to prepare")


if __name__ == "__main__":
    main()
