"""Numbering what runs on the clock in one fight: lasting effects, fuses and dedicated Focus."""

from collections import Counter
from collections.abc import Hashable, Iterable

from sim.rules.records import specs
from sim.rules.records.enums import NO_TIMER

MOST_SOURCES = 20  # of one effect on one bearer, that are told apart


class Timers:
    """One entry's, numbered in the order of packing. A fuse's luck is keyed by its number, so that order must stay."""

    def __init__(self, earlier: Iterable[Hashable]) -> None:
        self.numbers = {key: number for number, key in enumerate(earlier)}
        self.own: dict[int, specs.Lasting] = {}  # by timer
        self.sources = Counter[int]()  # by timer: how often each copy could start it on one bearer

    def add(self, key: Hashable, lasting: specs.Lasting, sources: int) -> specs.Lasting:
        """Give a lasting effect the next timer, or that of an earlier one with the same key. None matches no other."""
        lasting.timer = self.numbers.setdefault(key or len(self.numbers), len(self.numbers))
        if lasting.sustained or lasting.then:
            self.sources[lasting.timer] += sources
        return self.own.setdefault(lasting.timer, lasting)


def share_out_holds(entries: Iterable[tuple[Timers, int]]) -> dict[int, range]:
    """A Hold remembers who started an effect. By timer, those of each effect that needs to know.

    Each entry's timers come with its number of copies.
    """
    sources: dict[int, int] = {}
    for timers, copies in entries:
        for timer, each in timers.sources.items():
            sources[timer] = sources.get(timer, 0) + each * copies
    holds, end = {}, 0
    for timer in sorted(sources):
        holds[timer] = range(end, end := end + max(1, min(MOST_SOURCES, sources[timer])))
    return holds


def bare_timer(name: str, rounds: int, sustained: bool, then: list[specs.Effect]) -> specs.Lasting:
    """One with no status and no modifier: a fuse, or the base for dedicated Focus."""
    return specs.Lasting(name, NO_TIMER, rounds, 0, 0, [], 0, sustained, then)
