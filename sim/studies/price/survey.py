"""The encounters that prices rest on: each stat block by itself, and then mixes of them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from math import log
from random import Random
from typing import NamedTuple

from sim.engine.tally import Totals
from sim.engine.workers.cells import Cells
from sim.engine.workers.dealer import answers_of
from sim.engine.workers.requests import FightRequest
from sim.engine.workers.runner import Runner
from sim.rules.records.enums import Count
from sim.scenario.model.scenario import Scenario, Subject
from sim.scenario.model.stat_block import StatBlock
from sim.studies.common.seeds import fresh_seed
from sim.studies.measures.rating import Rating, rating_of
from sim.studies.measures.thresholds import Thresholds
from sim.studies.staging.enemy_pool import MOST_COPIES, MOST_SUPPORT, has_tag
from sim.studies.staging.stage import Lineup, Stage, name_of

RUNGS = (1, 3, 8, 20, MOST_COPIES)
GLANCE = 60  # fights at each rung
ENOUGH = 30  # a score from which a price can be guessed
KINDS = (1, 2, 2, 2, 3, 3, 3, 4)  # in a mix
LEAST_SHARE = 0.15  # added to each kind's random share of a mix
TRIES = 30  # to draw a mix that comes near its sum
NEAR = 0.12
_HARMS = (Count.MARKS_DEALT, Count.STRESS_DEALT)


def may_help(block: StatBlock) -> bool:
    """It may be worth something to others, though it does no harm alone."""
    return bool(block.powers or block.triggers or block.aspects)


class Rated(NamedTuple):
    lineup: Lineup
    seed: int
    rating: Rating
    is_harmful: bool  # some enemy gave a mark or Stress


@dataclass
class _Encounters(Cells[Lineup, Rated]):
    """Every encounter has luck of its own, so that their errors cancel."""

    stage: Stage
    thresholds: Thresholds
    seed: int
    runs: int

    @property
    def fights(self) -> int:
        return self.runs

    def _seed_of(self, lineup: Lineup) -> int:
        return fresh_seed(self.seed, str(lineup))

    def requests(self, keys: Iterable[Lineup]) -> Iterator[FightRequest]:
        for lineup in keys:
            yield FightRequest((self.stage.scenario(lineup, name_of(lineup)),), self._seed_of(lineup), self.runs)

    def answer(self, key: Lineup, subjects: tuple[Subject, ...], by_subject: list[Totals]) -> Rated:
        [scenario], [tally] = subjects, by_subject[0].tallies
        assert isinstance(scenario, Scenario)
        is_harmful = any(tally.count(name, harm).total for name, _ in key for harm in _HARMS)
        return Rated(key, self._seed_of(key), rating_of(scenario, tally, self.thresholds), is_harmful)


class Survey:
    def __init__(self, runner: Runner, stage: Stage, thresholds: Thresholds, seed: int) -> None:
        self.runner, self.stage, self.thresholds, self.seed = runner, stage, thresholds, seed
        self.lots = Random(seed)
        self.seen: set[Lineup] = set()
        self.fights = 0

    def rate(self, lineups: list[Lineup], runs: int) -> Iterator[Rated]:
        self.seen.update(lineups)
        for rated in answers_of(self.runner, _Encounters(self.stage, self.thresholds, self.seed, runs), lineups):
            self.fights += runs
            yield rated

    def alone(self, names: list[str]) -> Iterator[tuple[str, list[Rated]]]:
        """Ever more of each stat block, until they trouble the party."""
        crowds: dict[str, list[Rated]] = {name: [] for name in names}
        for count in RUNGS:
            self.runner.watcher.expect(GLANCE * len(names))
            lineups: list[Lineup] = [((name, count),) for name in names]
            names = []
            for each in self.rate(lineups, GLANCE):
                [(name, _)] = each.lineup
                crowds[name].append(each)
                if each.rating.score < ENOUGH and count < RUNGS[-1]:
                    names.append(name)
                else:
                    yield name, crowds[name]

    def _mix(self, prices: Mapping[str, float], total: float, lead: str) -> Lineup:
        others = [name for name in prices if name != lead and prices[name] < total - prices[lead]]
        names = [lead, *self.lots.sample(others, min(len(others), self.lots.choice(KINDS) - 1))]
        shares = {name: self.lots.random() + LEAST_SHARE for name in names}
        most = {name: MOST_SUPPORT if has_tag(self.stage.blocks[name], "support") else MOST_COPIES for name in names}
        counts = {}
        for name in sorted(names, key=lambda name: (most[name], -prices[name])):  # the cheap make up for the rest
            counts[name] = min(most[name], max(1, round(total * shares[name] / sum(shares.values()) / prices[name])))
            total -= counts[name] * prices[name]
            del shares[name]
        return tuple(sorted(counts.items()))

    def mixes(self, prices: Mapping[str, float], leads: list[str], totals: list[float]) -> list[Lineup]:
        """A new one near each total, with one of `leads` in it. Fewer, if there are no more to be had."""
        drawn: dict[Lineup, None] = {}
        turns = dict.fromkeys(leads, 0)
        for total in self.lots.sample(totals, len(totals)):
            affordable = [name for name in leads if prices[name] <= total * (1 + NEAR)]
            lead = min(affordable or prices, key=lambda name: (turns.get(name, 0), self.lots.random()))
            turns[lead] = turns.get(lead, 0) + 1
            misses = {}
            for _ in range(TRIES):
                mix = self._mix(prices, total, lead)
                if mix not in drawn and mix not in self.seen and sum(count for _, count in mix) <= MOST_COPIES:
                    misses[mix] = abs(log(sum(prices[name] * count for name, count in mix) / total))
                    if misses[mix] < NEAR:
                        break
            if misses:
                drawn[min(misses, key=misses.__getitem__)] = None
        return list(drawn)
