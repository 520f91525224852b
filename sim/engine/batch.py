"""One batch of fights, on either engine. A batch carries all its data, so it can run anywhere."""

from typing import NamedTuple

import numpy as np

from sim.engine.ledger import COSTS, results_in
from sim.engine.memory import Image, Words, lay_out
from sim.engine.pack import Layout, Packed, pack
from sim.engine.simulation import simulate
from sim.engine.tally import Figure, Score, Tally
from sim.scenario.model import Subject


class Prepared(NamedTuple):
    """A subject, made ready for the kernel."""

    image: Image
    layouts: list[Layout]


class Played(NamedTuple):
    layouts: list[Layout]
    parts: list[list[int]]
    rows: Words  # each run's costs


def _results_in(packed: Packed) -> list[list[int]]:
    return [part for ledger in packed.campaign.ledgers for part in results_in(ledger)]


def prepare(subject: Subject) -> Prepared:
    packed = pack(subject)
    return Prepared(lay_out(packed.campaign, _results_in(packed)), packed.layouts)


def play_compiled(prepared: Prepared, seed: int, first: int, runs: int) -> Played:
    from sim.engine import kernel  # numba takes a while to import

    memory = prepared.image.place()
    rows = np.empty(1 + runs * COSTS, dtype=np.int64)
    rows[0] = runs * COSTS
    kernel.load()(memory.ctypes.data, rows[1:].ctypes.data, seed, first, runs, prepared.image.plain)
    return Played(
        prepared.layouts, [memory[span].tolist() for span in prepared.image.wanted], rows[1:].reshape(runs, COSTS)
    )


def play_simpy(subject: Subject, seed: int, first: int, runs: int) -> Played:
    packed, rows = pack(subject), []
    for number in range(first, first + runs):
        simulate(packed.campaign, seed, number)
        rows.append(list(packed.campaign.row))
    return Played(packed.layouts, _results_in(packed), np.array(rows, dtype=np.int64))


def _figures(rows: Words) -> list[Figure]:
    totals, squares = np.einsum("ij->j", rows).tolist(), np.einsum("ij,ij->j", rows, rows).tolist()
    return [Figure(len(rows), *each) for each in zip(totals, squares, strict=True)]


def play(subjects: tuple[Prepared | Subject, ...], seed: int, first: int, runs: int) -> list[Score]:
    """Play the same fights with each subject: compiled if it is prepared, else on SimPy."""
    scores: list[Score] = []
    for subject in subjects:
        if isinstance(subject, Prepared):
            layouts, parts, rows = play_compiled(subject, seed, first, runs)
        else:
            layouts, parts, rows = play_simpy(subject, seed, first, runs)
        if not scores:
            baseline = rows
        size = len(parts) // len(layouts)
        tallies = [Tally(layout, parts[at * size : (at + 1) * size]) for at, layout in enumerate(layouts)]
        apart = _figures(rows - baseline) if scores else [Figure(runs)] * COSTS
        scores.append(Score(tallies, _figures(rows), apart))
    return scores
