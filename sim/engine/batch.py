"""One batch of fights, on either engine. A batch carries all its data, so it can run anywhere."""

import time
from typing import NamedTuple

import numpy as np

from sim.engine.kernel import compiler
from sim.engine.kernel.memory import Image, Words, lay_out
from sim.engine.ledger import COSTS, LARGEST_BATCH, results_in
from sim.engine.pack.fight import Layout, Packed, pack
from sim.engine.simpy_driver import simulate
from sim.engine.tally import Figure, Tally, Totals
from sim.scenario.model.scenario import Subject

GROWTH = 32  # from one timed stretch of a batch to the next


class Prepared(NamedTuple):
    """A subject, made ready for the kernel."""

    image: Image
    layouts: list[Layout]


class Played(NamedTuple):
    layouts: list[Layout]
    parts: list[list[int]]
    rows: Words  # each run's costs


class Batch(NamedTuple):
    by_subject: list[Totals]  # one for each subject
    seconds: float  # spent on the fights themselves

    @property
    def runs(self) -> int:
        return self.by_subject[0].runs


class Halted(Exception):
    pass


class Halt:
    """Set from another thread, it ends a batch after the fight in hand. The kernel reads it as a list of one."""

    def __init__(self) -> None:
        self.words = np.array([1, 0], dtype=np.int64)
        self.address = self.words[1:].ctypes.data

    def set(self) -> None:
        self.words[1] = 1

    def check(self) -> None:
        if self.words[1]:
            raise Halted


NEVER_HALT = Halt()


def _results_in(packed: Packed) -> list[list[int]]:
    return [part for ledger in packed.campaign.ledgers for part in results_in(ledger)]


def prepare(subject: Subject) -> Prepared:
    packed = pack(subject)
    return Prepared(lay_out(packed.campaign, _results_in(packed)), packed.layouts)


class _Compiled:
    def __init__(self, prepared: Prepared, halt: Halt) -> None:
        self.prepared, self.halt, self.kernel = prepared, halt, compiler.load()
        self.memory = prepared.image.place()
        self.rows: list[Words] = []

    def play(self, seed: int, first: int, runs: int) -> None:
        rows = np.empty(1 + runs * COSTS, dtype=np.int64)
        rows[0] = runs * COSTS
        places = self.memory.ctypes.data, rows[1:].ctypes.data, self.halt.address
        self.kernel(*places, seed, first, runs)
        self.halt.check()
        self.rows.append(rows[1:].reshape(runs, COSTS))

    def played(self) -> Played:
        parts = [self.memory[span].tolist() for span in self.prepared.image.wanted]
        return Played(self.prepared.layouts, parts, np.concatenate(self.rows) if len(self.rows) > 1 else self.rows[0])


class _Simulated:
    def __init__(self, subject: Subject, halt: Halt) -> None:
        halt.check()
        self.packed, self.halt = pack(subject), halt
        self.rows: list[list[int]] = []

    def play(self, seed: int, first: int, runs: int) -> None:
        for number in range(first, first + runs):
            self.halt.check()
            simulate(self.packed.campaign, seed, number)
            self.rows.append(list(self.packed.campaign.row))

    def played(self) -> Played:
        return Played(self.packed.layouts, _results_in(self.packed), np.array(self.rows, dtype=np.int64))


def _table(subject: Prepared | Subject, halt: Halt = NEVER_HALT) -> _Compiled | _Simulated:
    return _Compiled(subject, halt) if isinstance(subject, Prepared) else _Simulated(subject, halt)


def _played(subject: Prepared | Subject, seed: int, first: int, runs: int) -> Played:
    table = _table(subject)
    table.play(seed, first, runs)
    return table.played()


def play_compiled(prepared: Prepared, seed: int, first: int, runs: int) -> Played:
    return _played(prepared, seed, first, runs)


def play_simpy(subject: Subject, seed: int, first: int, runs: int) -> Played:
    return _played(subject, seed, first, runs)


def _figures(rows: Words) -> list[Figure]:
    totals, squares = np.einsum("ij->j", rows).tolist(), np.einsum("ij,ij->j", rows, rows).tolist()
    return [Figure(len(rows), *each) for each in zip(totals, squares, strict=True)]


def _totals(played: list[Played]) -> list[Totals]:
    by_subject: list[Totals] = []
    for layouts, parts, rows in played:
        size = len(parts) // len(layouts)
        tallies = [Tally(layout, parts[at * size : (at + 1) * size]) for at, layout in enumerate(layouts)]
        apart = _figures(rows - played[0].rows) if by_subject else [Figure(len(rows))] * COSTS
        by_subject.append(Totals(tallies, _figures(rows), apart))
    return by_subject


def added(by_subject: list[Totals], more: list[Totals]) -> list[Totals]:
    return list(map(Totals.plus, by_subject, more)) if by_subject else more


def play(subjects: tuple[Prepared | Subject, ...], seed: int, first: int, runs: int) -> list[Totals]:
    """Play the same fights with each subject: compiled if it is prepared, else on SimPy."""
    return _totals([_played(subject, seed, first, runs) for subject in subjects])


def play_for(
    seconds: float, subjects: tuple[Prepared | Subject, ...], seed: int, first: int, runs: int, halt: Halt = NEVER_HALT
) -> Batch:
    """Likewise, but only as many of the fights as fit in so many seconds, and at least one."""
    by_subject: list[Totals] = []
    played, spent, size = 0, 0.0, 1
    while size:
        tables, end = [_table(subject, halt) for subject in subjects], played + LARGEST_BATCH
        while stretch := min(size, end - played):
            started = time.perf_counter()
            for table in tables:
                table.play(seed, first + played, stretch)
            played, spent = played + stretch, spent + max(1e-6, time.perf_counter() - started)
            size = max(0, min(GROWTH * played, runs - played, int((seconds - spent) * played / spent)))
            if spent > seconds * 0.8:  # or ever shorter stretches would fill what is left
                size = 0
        by_subject = added(by_subject, _totals([table.played() for table in tables]))
    return Batch(by_subject, spent)
