"""How many of a minion it takes to match a hero."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pydantic import BaseModel, Field

from sim.engine.workers.runner import Runner
from sim.studies.common.precision import Budget
from sim.studies.common.results import Estimate
from sim.studies.matchups.contenders import Contender
from sim.studies.matchups.duels import Arena, Outcome

MOST_MINIONS = 100
GROWTH = 4  # of the crowd, until it is enough
GLANCE = Budget(50)  # tells which way to look; the answer rests on a full number of fights


class Match(BaseModel):
    """The fewest of a minion that beat a hero at least as often as it beats them."""

    hero: str
    minion: str
    count: int | None = Field(description="Null if even `most_minions` do not, or if they are `unopposed`.")
    close: bool = Field(description="With other dice, `count` might be another.")
    harmless: bool = Field(description="Even `most_minions` never won, and never left a mark on the hero.")
    unopposed: bool = Field(
        False, description="The hero never left a mark, so a count would tell only of `max_rounds`."
    )
    runs: int
    win_rate: Estimate = Field(description="The minions', when there are `count` of them, or else `most_minions`.")
    with_one_fewer: Estimate | None = Field(description="Likewise. Null if `count` is 1 or null.")


def _is_enough(outcome: Outcome) -> bool:
    """A fight that nobody wins is no match."""
    return outcome.wins.total >= max(1, outcome.losses.total)


@dataclass
class _Search:
    """It supposes that more minions never do worse. Outcomes are as the minions see them."""

    hero: Contender
    minion: str
    tried: dict[int, Outcome] = field(default_factory=dict)
    in_full: set[int] = field(default_factory=set)

    @property
    def bounds(self) -> tuple[int, int | None]:
        """The most that are too few, and the fewest that are enough."""
        enough = min((count for count, outcome in self.tried.items() if _is_enough(outcome)), default=None)
        return max((count for count in self.tried if enough is None or count < enough), default=0), enough

    def next_count(self) -> tuple[int, bool] | None:
        """How many to try, and whether in full. None once the answer is known."""
        few, enough = self.bounds
        if enough is None and few < MOST_MINIONS:
            return min(MOST_MINIONS, GROWTH * max(1, few)), False
        if enough is not None and enough - few > 1:
            return (few + enough) // 2, enough - few == 2
        return next(((count, True) for count in (few, enough) if count and count not in self.in_full), None)

    def match(self) -> Match:
        few, enough = self.bounds
        last, fewer = self.tried[enough or few], self.tried.get(few) if enough else None
        unopposed = fewer is not None and fewer.turned.is_harmless_to({self.minion: 1})
        return Match(
            hero=self.hero.name,
            minion=self.minion,
            count=None if unopposed else enough,
            unopposed=unopposed,
            close=any(each.wins.total and not each.is_clear for each in (last, fewer) if each),
            harmless=last.is_harmless_to(self.hero.members),
            runs=last.runs,
            win_rate=Estimate.rate(last.wins),
            with_one_fewer=Estimate.rate(fewer.wins) if fewer else None,
        )


def find_matches(
    runner: Runner,
    arena: Arena,
    pairs: list[tuple[Contender, str]],
    known: dict[tuple[str, str], Outcome],
    seed: int,
    budget: Budget,
) -> Iterator[Match]:
    """For each hero and minion, as each is found. `known` has the duels already played, by the contenders' names."""
    searches = [_Search(hero, minion) for hero, minion in pairs]
    for search in searches:
        if alone := known.get((search.minion, search.hero.name)):
            search.tried[1], search.in_full = alone, {1}
    glance = Budget(min(GLANCE.most, budget.most))
    while searches:
        steps = [search.next_count() for search in searches]
        yield from (search.match() for search, step in zip(searches, steps, strict=True) if step is None)
        for is_full in (False, True):
            counts = {at: step[0] for at, step in enumerate(steps) if step and step[1] == is_full}
            duels = {at: ({searches[at].minion: count}, searches[at].hero.members) for at, count in counts.items()}
            for at, outcome in arena.play_out(runner, duels, seed, budget if is_full else glance):
                searches[at].tried[counts[at]] = outcome
                searches[at].in_full.update([counts[at]] * (is_full or glance == budget))
        searches = [search for search, step in zip(searches, steps, strict=True) if step]
