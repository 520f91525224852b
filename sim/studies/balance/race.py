"""Finding the best candidates while spending few fights on the rest.

Each candidate is ranked by the best that it could still turn out to be, and only those at the front get more
fights. One that has had all its fights and is still in front is the best. Nothing is inferred from neighbours.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heapify, heappop, heappush

from sim.engine.tally import Totals
from sim.engine.workers.requests import FightRequest
from sim.engine.workers.runner import Runner
from sim.studies.balance.candidates import Candidates, Pick
from sim.studies.balance.goals import OFF, ON_TARGET, Fit, Targets
from sim.studies.measures.readings import Readings
from sim.studies.measures.thresholds import Bar

FIRST_HEAT = 150
GROWTH = 3
FRONT = 6  # candidates played at a time; fixed, so that the search does not depend on the workers
DOUBT = 3.0  # standard errors by which a candidate may be better than it looks
GOOD_ENOUGH = 0.005  # of candidates that surely miss, those this much alike are not told apart

Rank = tuple[int, float, float, int, int, float]


@dataclass
class Entrant:
    pick: Pick
    totals: Totals | None = None
    fit: Fit = Fit(ON_TARGET, 0)  # noqa: RUF009 (a tuple)

    @property
    def runs(self) -> int:
        return self.totals.runs if self.totals else 0


class Race:
    """Iterating gives the valid candidates from the best down. All meet the same luck."""

    def __init__(
        self, runner: Runner, candidates: Candidates, targets: Targets, bars: list[Bar], seed: int, runs: int
    ) -> None:
        self.runner, self.candidates, self.targets, self.bars = runner, candidates, targets, bars
        self.seed, self.runs = seed, runs
        self.entrants = [Entrant(pick) for pick in candidates.picks]
        self.settled: list[Pick] = []  # known to be on target, so there is no point in adding changes to them

    def _is_wanted(self, entrant: Entrant) -> bool:
        own = self.candidates.changes(entrant.pick).items()
        is_padded = any(changes and changes.items() < own for changes in map(self.candidates.changes, self.settled))
        return not is_padded and self.candidates.subject(entrant.pick) is not None

    def _rank(self, entrant: Entrant) -> Rank:
        """By standing, then the fewest steps, the fewest paths changed, and the nearest to the targets' middle."""
        steps, lean, off_centre = self.candidates.steps(entrant.pick), 0.0, -1.0
        if entrant.totals and (subject := self.candidates.subject(entrant.pick)):
            readings = Readings(subject, entrant.totals, self.bars)
            if entrant.runs == self.runs:
                entrant.fit = self.targets.fit(readings)
                off_centre = self.targets.off_centre(readings)
            else:
                tier, miss = self.targets.fit(readings, DOUBT)
                entrant.fit = Fit(tier, miss + GOOD_ENOUGH * (tier == OFF))
            lean = self.targets.lean(readings) if entrant.fit.tier == OFF else 0
        return *entrant.fit, lean, sum(steps), sum(map(bool, steps)), off_centre

    def _advance(self, entrants: list[Entrant]) -> None:
        requests = []
        for entrant in entrants:
            subject = self.candidates.subject(entrant.pick)
            assert subject is not None
            more = min(self.runs, max(FIRST_HEAT, GROWTH * entrant.runs)) - entrant.runs
            requests.append(FightRequest((subject,), self.seed, more, entrant.runs))
        self.runner.watcher.expect(sum(request.runs for request in requests))
        waiting = deque((entrant, entrant.totals) for entrant in entrants)
        for [totals], is_complete in self.runner.stream(requests):  # batch by batch, so that Ctrl-C loses none
            entrant, before = waiting.popleft() if is_complete else waiting[0]
            entrant.totals = before.plus(totals) if before else totals

    def __iter__(self) -> Iterator[Entrant]:
        queue = [(self._rank(entrant), at) for at, entrant in enumerate(self.entrants)]
        heapify(queue)
        while queue:
            if self.entrants[queue[0][1]].runs == self.runs:
                if self._is_wanted(leader := self.entrants[heappop(queue)[1]]):
                    yield leader
                continue
            front: list[int] = []
            while queue and len(front) < FRONT and self.entrants[queue[0][1]].runs < self.runs:
                _, at = heappop(queue)
                if self._is_wanted(self.entrants[at]):
                    front.append(at)
            self._advance([self.entrants[at] for at in front])
            for at in front:
                heappush(queue, (self._rank(self.entrants[at]), at))
