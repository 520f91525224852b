"""How well sensible play does, and what it costs. Run: python -m tests.benchmarks.play [PART...]

The parts are `best`, `pinned`, `table`, `more` and `speed`. `more` takes about five minutes, and the rest two in all.
"""

import json
import sys
import time
from math import inf
from random import Random
from statistics import geometric_mean, mean

import sim
from sim.engine.batch import play_for, prepare
from sim.rules.records.enums import Count
from sim.scenario.bundle import examples
from sim.scenario.model.values import FORCE_STATS, STATS
from tests import generate
from tests.helpers import KNOWN_FIGHTS, ROOT, scenario
from tests.table_fights import ASPECTS, table_fight

BEST_PLAY = KNOWN_FIGHTS.parent / "best_play"
RUNS, FIRST_LOOK, SECOND_LOOK = 20_000, 1200, 20_000
MOST_LOST = 0.02
NO_HURRY = 1e6  # seconds
SPARES = (
    *("blaster_pistol", "blaster_rifle", "sniper_rifle", "twin_pistols", "ion_blaster", "flamethrower"),
    *("frag_grenade", "thermal_detonator", "vibroblade", "lightsaber", "fists", "roar"),
)
OUTCOMES = [each for each in Count if each <= Count.AFFECTED]  # every attack has one of these


def totals(subject, runs, seed=1):
    return play_for(NO_HURRY, (prepare(subject),), seed, 0, runs).by_subject[0]


def wins(subject, runs=RUNS, seed=1):
    return totals(subject, runs, seed).won.mean


def fights_in(paths):
    return [each for each in map(sim.load, paths) if isinstance(each, sim.Scenario)]


def pinned_fights():
    return fights_in(sorted((ROOT / "tests" / "pinned" / "records").glob("*.json")))


def table_fights(numbers):
    return list(filter(None, map(table_fight, numbers)))


def best():
    closed = []
    for name, answer in json.loads((BEST_PLAY / "answers.json").read_text()).items():
        sensible = wins(sim.with_play(sim.load(BEST_PLAY / f"{name}.yaml"), "sensible"), 200_000)
        closed.append((sensible - answer["as_written"]) / (answer["best"] - answer["as_written"]))
        print(f"{name:20} as written {answer['as_written']:6.1%}  sensible {sensible:6.1%}  best {answer['best']:6.1%}")
    print(f"It closes {mean(closed):.0%} of the gap to the best play. The goal is 80%.")
    return mean(closed) >= 0.8


def gains_in(fights, runs):
    levels = ("as_written", "sensible")
    return {fight.name: [wins(sim.with_play(fight, level), runs) for level in levels] for fight in fights}


def pinned():
    rates = gains_in(pinned_fights(), RUNS)
    for name, (written, sensible) in rates.items():
        print(f"{name:20} as written {written:6.1%}  sensible {sensible:6.1%}  {100 * (sensible - written):+5.1f}")
    gains = [sensible - written for written, sensible in rates.values()]
    print(f"It gains {100 * mean(gains):.1f} points, and {100 * min(gains):+.1f} at least. The goals are 17 and -2.")
    return mean(gains) >= 0.17 and min(gains) >= -MOST_LOST


def table():
    """Fights that the rules of thumb were not tuned on."""
    rates = gains_in(table_fights(range(1000, 1200)), 2000)
    gains = {name: sensible - written for name, (written, sensible) in rates.items()}
    losses = [f"{name} {100 * gain:.1f}" for name, gain in gains.items() if gain < -MOST_LOST]
    print(f"On {len(gains)} generated fights it gains {100 * mean(gains.values()):.1f} points.", end=" ")
    print(f"It loses more than 2 on {len(losses)}: {', '.join(losses)}")
    return mean(gains.values()) >= 0.17


def extras(fight, name, spares, lots):
    """Something more for one stat block: its name, and the edits for having less and for having more."""
    block = fight.combatants[name]
    has, written = fight.carried_by(block), block.model_dump(exclude_unset=True)
    for weapon in lots.sample(spares, min(3, len(spares))):
        if weapon not in has["weapons"]:
            yield weapon, {}, {"weapons": [*written.get("weapons", []), weapon]}
    own = {each["use"]: each for each in written.get("powers", []) if isinstance(each, dict)}
    for power in has["powers"]:
        if has["powers"][power].is_active and all(step.using != power for step in block.tactics.actions):
            yield power, {"powers": [own.get(each, each) for each in has["powers"] if each != power]}, {}
    for aspect in lots.sample(ASPECTS, 2) if block.hero_points else ():
        if aspect not in has["aspects"]:
            yield aspect, {}, {"aspects": [*written.get("aspects", []), aspect]}
    dots = {
        "force": FORCE_STATS if block.full_focus else (),
        "stats": lots.sample(STATS, 2),
        "skillsets": block.skillsets,
    }
    for group, names in dots.items():
        for each in names:
            if block.dots(each) < 5:
                yield f"a dot of {each}", {}, {f"{group}.{each}": block.dots(each) + 1}
    if 0 < block.full_focus < 10:
        yield "a Focus", {}, {"focus": block.full_focus + 1}
    yield "a Hero Point", {}, {"hero_points": block.hero_points + 1}
    if not block.exertion:
        yield "Exertion", {}, {"exertion": True}


def worths(fight, spares):
    """What each extra is worth to the party. One that looks harmful is played again, for longer and on new luck."""
    fight = sim.with_play(fight, "sensible")
    theirs = {entry.use for name, side in fight.sides.items() if name != fight.party for entry in side.members}
    usual = {FIRST_LOOK: wins(fight, FIRST_LOOK, FIRST_LOOK)}

    def rate(name, edits, runs):
        if edits:
            return wins(
                sim.edit(fight, {f"combatants.{name}.{key}": value for key, value in edits.items()}), runs, runs
            )
        return usual[runs] if runs in usual else usual.setdefault(runs, wins(fight, runs, runs))

    for name in sorted({entry.use for entry in fight.sides[fight.party].members} - theirs):
        for extra, less, more_ in extras(fight, name, spares or list(fight.weapons), Random(fight.name + name)):
            worth = rate(name, more_, FIRST_LOOK) - rate(name, less, FIRST_LOOK)
            if worth < -MOST_LOST / 2:
                worth = rate(name, more_, SECOND_LOOK) - rate(name, less, SECOND_LOOK)
            yield f"{fight.name}: {extra} for {name}", worth


def more():
    wild = (scenario(generate.document(number) | {"name": f"wild {number}"}) for number in range(400) if number % 5 < 4)
    sets = {
        "bundled": (fights_in(examples().values()), SPARES),
        "generated from the library": (table_fights(range(1000, 1060)), SPARES),
        "generated from every rule": ([each for each in wild if 0.1 < wins(each, 200) < 0.9], ()),
    }
    for label, (fights, spares) in sets.items():
        found = dict(each for fight in fights for each in worths(fight, spares))
        costly = {what: worth for what, worth in found.items() if worth < -MOST_LOST}
        print(f"{len(fights)} fights, {label}: {len(costly)} of {len(found):,} extras cost more than 2 points.")
        for what, worth in sorted(costly.items(), key=lambda each: each[1]):
            print(f"  {100 * worth:5.1f}  {what}", flush=True)
    return True  # the exceptions are there to be read


def speed():
    """The best of several interleaved turns, since a shared machine only ever slows a turn down."""
    ratios = []
    print(f"{'Beside play as written':24}{'an attack':>10}{'a fight':>9}{'an attack, both sides':>23}")
    for fight in pinned_fights():
        plays = (("as_written", "as_written"), ("sensible", "as_written"), ("sensible", "sensible"))
        prepared = [prepare(sim.with_play(fight, *each)) for each in plays]
        seconds, attacks = [inf] * 3, [0] * 3
        for _ in range(9):
            for at, each in enumerate(prepared):
                started = time.thread_time()
                [tally] = play_for(NO_HURRY, (each,), 1, 0, 4000).by_subject[0].tallies
                seconds[at] = min(seconds[at], time.thread_time() - started)
                attacks[at] = sum(tally.count(name, count).total for name in tally.layout.columns for count in OUTCOMES)
        written, party, both = (each / many for each, many in zip(seconds, attacks, strict=True))
        ratios.append((party / written, seconds[1] / seconds[0], both / written))
        print("{:24}{:10.2f}{:9.2f}{:23.2f}".format(fight.name, *ratios[-1]))
    means = list(map(geometric_mean, zip(*ratios, strict=True)))
    print("{:24}{:10.2f}{:9.2f}{:23.2f}".format("Geometric mean", *means), " The goal is 1.5 for an attack.")
    return means[0] <= 1.5


if __name__ == "__main__":
    parts = {part.__name__: part for part in (best, pinned, table, more, speed)}
    missed = [name for name in sys.argv[1:] or parts if not parts[name]()]
    sys.exit(f"Missed: {', '.join(missed)}" if missed else 0)
