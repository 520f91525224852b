"""One batch of fights, on either engine. A batch carries all its data, so it can run anywhere."""

import time
from typing import NamedTuple

import numpy as np

from sim.engine.kernel import compiler
from sim.engine.kernel.memory import Image, Words, lay_out
from sim.engine.ledger import COSTS, Results
from sim.engine.pack.fight import Layout, pack
from sim.engine.simpy_driver import simulate
from sim.engine.sums import LARGEST_BATCH
from sim.engine.tally import Figure, Tally, Totals
from sim.scenario.model.scenario import Subject

GROWTH = 32  # a stretch of a batch is at most this many times all that came before it


class Prepared(NamedTuple):
    """A subject, made ready for the kernel."""

    image: Image
    layouts: list[Layout]


class Batch(NamedTuple):
    by_subject: list[Totals]
    seconds: float  # spent on the fights themselves

    @property
    def runs(self) -> int:
        return self.by_subject[0].runs


class Halted(Exception):
    pass


class Halt:
    """Set from another thread, it ends a batch after the current fight. To the kernel it is a list of one number."""

    def __init__(self) -> None:
        self.words = np.array([1, 0], dtype=np.int64)
        self.address = self.words[1:].ctypes.data

    def set(self) -> None:
        self.words[1] = 1

    def check(self) -> None:
        if self.words[1]:
            raise Halted


NEVER_HALT = Halt()


def prepare(subject: Subject) -> Prepared:
    packed = pack(subject)
    return Prepared(lay_out(packed.campaign, [ledger.results for ledger in packed.campaign.ledgers]), packed.layouts)


class _OnKernel:
    def __init__(self, prepared: Prepared, halt: Halt) -> None:
        self.image, self.layouts = prepared
        self.halt, self.kernel = halt, compiler.load()
        self.memory, self.root = self.image.place()

    def play(self, seed: int, first: int, runs: int) -> Words:
        """Return a row of costs for each run."""
        rows = np.empty(1 + runs * COSTS, dtype=np.int64)
        rows[0] = runs * COSTS  # to the kernel, a list comes after its length
        self.kernel(self.root, rows.ctypes.data + 8, self.halt.address, seed, first, runs)
        self.halt.check()
        return rows[1:].reshape(runs, COSTS)

    def results(self) -> list[Results]:
        return self.image.read(self.memory, Results)


class _OnSimPy:
    def __init__(self, subject: Subject, halt: Halt) -> None:
        halt.check()
        packed = pack(subject)
        self.campaign, self.layouts, self.halt = packed.campaign, packed.layouts, halt

    def play(self, seed: int, first: int, runs: int) -> Words:
        """Return a row of costs for each run."""
        rows = np.empty((runs, COSTS), dtype=np.int64)
        for run in range(runs):
            self.halt.check()
            simulate(self.campaign, seed, first + run)
            rows[run] = self.campaign.costs
        return rows

    def results(self) -> list[Results]:
        return [ledger.results for ledger in self.campaign.ledgers]


def _figures(rows: Words) -> list[Figure]:
    """One for each column."""
    totals, squares = np.einsum("ij->j", rows).tolist(), np.einsum("ij,ij->j", rows, rows).tolist()
    return [Figure(len(rows), *each) for each in zip(totals, squares, strict=True)]


def _totals(players: list[_OnKernel | _OnSimPy], stretches: list[list[Words]]) -> list[Totals]:
    """Each stretch has the rows of costs that each player returned for it."""
    costs = [np.concatenate(each) for each in zip(*stretches, strict=True)]
    by_subject: list[Totals] = []
    for player, rows in zip(players, costs, strict=True):
        apart = _figures(rows - costs[0]) if by_subject else [Figure(len(rows))] * COSTS
        by_subject.append(Totals(list(map(Tally, player.layouts, player.results())), _figures(rows), apart))
    return by_subject


def added(by_subject: list[Totals], more: list[Totals]) -> list[Totals]:
    return list(map(Totals.plus, by_subject, more)) if by_subject else more


def play_for(
    seconds: float, subjects: tuple[Prepared | Subject, ...], seed: int, first: int, runs: int, halt: Halt = NEVER_HALT
) -> Batch:
    """Play the same runs with each subject: on the kernel if it is prepared, else on SimPy.

    Only as many are played as fit in so many seconds, and at least one. They go in stretches, each sized
    by the pace so far.
    """
    by_subject: list[Totals] = []
    played, spent, size = 0, 0.0, 1
    while size:  # start new ledgers every LARGEST_BATCH runs, before their sums could overflow
        players = [_OnKernel(each, halt) if isinstance(each, Prepared) else _OnSimPy(each, halt) for each in subjects]
        stretches, end = [], played + LARGEST_BATCH
        while stretch := min(size, end - played):
            started = time.perf_counter()
            stretches.append([player.play(seed, first + played, stretch) for player in players])
            played, spent = played + stretch, spent + max(1e-6, time.perf_counter() - started)
            size = max(0, min(GROWTH * played, runs - played, int((seconds - spent) * played / spent)))
            if spent > seconds * 0.8:  # or ever shorter stretches would fill what is left
                size = 0
        by_subject = added(by_subject, _totals(players, stretches))
    return Batch(by_subject, spent)
