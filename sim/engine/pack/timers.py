"""Numbering what runs on the clock in one fight: lasting effects, fuses and dedicated Focus."""

from collections import Counter

from sim.rules.records import specs
from sim.rules.records.enums import NO_TIMER

MOST_SOURCES = 20  # of one effect on one bearer, that are told apart


class Timers:
    """They are numbered in the order of packing. A fuse's luck is keyed by its number, so that order must stay."""

    def __init__(self) -> None:
        self.by_key: dict[object, specs.Lasting] = {}
        self.sources = Counter[specs.Lasting]()  # how many fighters could start each on one bearer

    def add(self, key: object, lasting: specs.Lasting, sources: int) -> specs.Lasting:
        """Give a lasting effect the next timer, or return the earlier one that has the same key."""
        lasting.timer = len(self.by_key)
        lasting = self.by_key.setdefault(key, lasting)
        self.sources[lasting] += sources
        return lasting

    def share_out_holds(self) -> int:
        """A Hold remembers who started an effect. Reserve some for each effect that needs to know; return how many."""
        holds = 0
        for lasting in self.by_key.values():
            lasting.first_hold = holds
            if lasting.sustained or lasting.then:
                holds += max(1, min(MOST_SOURCES, self.sources[lasting]))
            lasting.end_of_holds = holds
        return holds


def bare_timer(name: str, rounds: int, sustained: bool, then: list[specs.Effect]) -> specs.Lasting:
    """One with no status and no modifier: a fuse, or the base for dedicated Focus."""
    return specs.Lasting(name, NO_TIMER, rounds, 0, 0, [], 0, sustained, then)
