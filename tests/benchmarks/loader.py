"""What a search spends on a candidate outside the kernel, beside the release: `python -m tests.benchmarks.loader`.

A candidate is two values of a pinned fight, edited; it is then packed, played once, and summed up as a sweep's cell is.
Each version meets each candidate once, in a new process, so it can reuse only what a search could.
"""

import json
import subprocess
import sys
import time
from itertools import product
from pathlib import Path
from statistics import geometric_mean

RECORDS = Path(__file__).parents[1] / "pinned" / "records"
ARMORS, COUNTS = range(6), range(1, 11)
STAGES = ("edit", "pack", "summary")
TURNS = 1


def summarizer():
    """From a candidate and its packed form to its figures. The kernel plays one fight, which takes next to no time."""
    from sim.engine import batch

    if hasattr(batch, "play_for"):
        from sim.studies.measures.trials import Standing

        return lambda subject, packed: Standing.of(subject, batch.play_for(1, (packed,), 1, 0, 1).by_subject[0])
    from sim.studies.trials import Standing

    return lambda _, packed: Standing.of(batch.play((packed,), 1, 0, 1)[0])


def paths_in(subject):
    """The armor of the first hero, and the size of the first group of enemies."""
    first, within = (subject.scenarios[0], "encounters.1.") if hasattr(subject, "encounters") else (subject, "")
    hero, enemies = first.sides[first.party].members[0].use, next(name for name in first.sides if name != first.party)
    return f"combatants.{hero}.armor", f"{within}sides.{enemies}.members.0.count"


def measure(play, names):
    """In this process: by fight, the milliseconds of CPU time that each stage takes."""
    import sim
    from sim.engine.batch import prepare

    summarize, found = summarizer(), {}
    for name in names:
        fight = sim.load(RECORDS / f"{name}.json")
        fight = sim.with_play(fight, play) if play else fight
        summarize(fight, prepare(fight))
        paths = paths_in(fight)
        spent = [0.0] * len(STAGES)
        for values in product(ARMORS, COUNTS):
            times = [time.process_time()]
            candidate = sim.edit(fight, zip(paths, values, strict=True))
            times.append(time.process_time())
            packed = prepare(candidate)
            times.append(time.process_time())
            summarize(candidate, packed)
            times.append(time.process_time())
            spent = [so_far + end - start for so_far, start, end in zip(spent, times, times[1:], strict=False)]
        found[name] = [1000 * each / len(ARMORS) / len(COUNTS) for each in spent]
    return found


def main():
    from tests.benchmarks.release import folder, python

    names = sorted(path.stem for path in (folder() / "scenarios").glob("*.yaml"))
    cases = {"release": ("release", ""), "as written": ("checkout", ""), "sensible": ("checkout", "sensible")}
    turns = {case: [] for case in cases}
    for _, (case, (version, play)) in product(range(TURNS), cases.items()):
        output, _ = python(version, __file__, play, *names, stdout=subprocess.PIPE).communicate()
        turns[case].append(json.loads(output))
    best = {case: {name: min((t[name] for t in each), key=sum) for name in each[0]} for case, each in turns.items()}
    print(f"{'ms to ' + ' + '.join(STAGES):28}" + "".join(f"{case:>30}" for case in cases))
    for name in names:
        cells = (f"{' + '.join(f'{ms:.2f}' for ms in each[name])} = {sum(each[name]):5.2f}" for each in best.values())
        print(f"{name:28}" + "".join(f"{cell:>30}" for cell in cells))
    means = [geometric_mean(map(sum, each.values())) for each in best.values()]
    print(f"{'geometric mean':28}" + "".join(f"{mean:30.2f}" for mean in means))
    print(f"{'against the release':28}" + "".join(f"{mean / means[0]:30.2f}" for mean in means))


if __name__ == "__main__":
    if sys.argv[1:]:
        print(json.dumps(measure(sys.argv[1], sys.argv[2:])))
    else:
        main()
