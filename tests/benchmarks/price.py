"""How often points name a rating, and how long pricing takes. Run: python -m tests.benchmarks.price [SEED...]

It takes about three minutes for each seed.
"""

import sys
import time
from random import Random

import sim
from sim.scenario.bundle import parties

HEROES = (
    *("padawan", "jedi_knight", "jedi_guardian", "jedi_healer", "jedi_shadow", "jedi_master"),
    *("smuggler", "wookiee", "clone_commando", "clone_captain", "clone_heavy", "bounty_hunter"),
)
DRAWN = 5


def drawn_parties(seed):
    lots = Random(seed)
    return [",".join(lots.sample(HEROES, lots.randint(2, 5))) for _ in range(DRAWN)]


def main(seeds):
    sim.run("hangar-ambush", 10, 1)  # compiles
    for seed in seeds:
        for party in (*parties(), *drawn_parties(seed)):
            start = time.perf_counter()
            accuracy = sim.price(party, seed=seed).accuracy
            seconds = time.perf_counter() - start
            right = f"{accuracy.exact.value:.0%} exact, {accuracy.within_one.value:.1%} within one"
            print(f"{party:72} {right}, of {accuracy.encounters}, in {seconds:.0f} s", flush=True)


if __name__ == "__main__":
    main(list(map(int, sys.argv[1:])) or [1])
