"""Climbing from sensible play to the best plan found, and pruning that to the pieces that matter.

Its budget is counted in fights and candidates, never in seconds, so that a seed repeats it on any machine.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from random import Random
from typing import NamedTuple

from sim.engine.ledger import Cost
from sim.engine.tally import Totals
from sim.engine.workers.requests import FightRequest
from sim.engine.workers.runner import Runner
from sim.studies.coach.ideas import Ideas, simpler
from sim.studies.coach.pieces import Action, Piece, Plan, with_piece, without_piece
from sim.studies.coach.scoring import Gain, promise
from sim.studies.coach.team import Team
from sim.studies.common.seeds import fresh_seed

# Fights for each candidate, in a fight of the usual size.
HEATS = ((150, 24), (450, 8), (1200, 3))  # each with how many go on from it
FINAL = 3000
PRUNING = 4000

BUDGET = 650_000  # fights, after which no new race starts
SETTING_UP = 250  # a candidate takes as long to pack as so many fights take to play
FULL_SEARCH = 2000  # with fewer runs asked for, every race is shorter in proportion
USUAL_WORK = 160  # see `_work`
SHORTEST, LONGEST = 0.05, 4.0  # races, beside those of the usual fight

MOST_IDEAS = 200  # in one race
MOST_CHANGES = 60  # likewise
HOPES = 6  # runners-up that are tried again on the new plan
REFINED = 3  # of those, how many are also varied
MOST_PIECES = 8


class Candidate(NamedTuple):
    plan: Plan
    piece: Piece  # what is new in it
    old: Piece | None = None  # what that took the place of


def _work(team: Team, totals: Totals) -> float:
    """A guess at how long a fight takes to play: its turns, each weighted by the moves to choose from."""
    turns = [
        sum(
            entry.count * (1 + sum(map(len, fight.carried_by(fight.combatants[entry.use]).values())) / 3)
            for side in fight.sides.values()
            for entry in side.members
        )
        for fight in team.fights
    ]
    return max(1, totals.costs[Cost.ROUNDS].mean) * sum(turns) / len(turns)


class Search:
    """After Ctrl-C, `plan` is the leader so far, and `known` has its figures and those of the starting points."""

    def __init__(self, runner: Runner, team: Team, seed: int, runs: int) -> None:
        self.runner, self.team, self.ideas, self.seed = runner, team, Ideas(team), seed
        self.scale = self.asked = min(1, runs / FULL_SEARCH)
        self.plan: Plan = team.sensible
        self.known: dict[Plan, Totals] = {}
        self.hopes: list[Piece] = []
        self.tries = Counter[Piece]()
        self.seeds = self.fights = self.candidates = 0
        self.spent = 0.0

    def _new_seed(self) -> int:
        """Each race has luck of its own, or the plan would come to suit one run of dice."""
        self.seeds += 1
        return fresh_seed(self.seed, f"coach {self.seeds}")

    def _runs(self, usual: int) -> int:
        return ceil(usual * self.scale)

    def _charge(self, plans: int, runs: int) -> None:
        self.runner.watcher.expect(plans * runs)
        self.fights += plans * runs
        self.spent += plans * (runs / self.scale + SETTING_UP)

    def _together(self, plans: Sequence[Plan], usual: int) -> Iterator[list[Totals]]:
        """The totals so far of plans that are compared fight by fight with the first."""
        self._charge(len(plans), runs := self._runs(usual))
        request = FightRequest(tuple(map(self.team.playing, plans)), self._new_seed(), runs)
        return (by_plan for by_plan, _ in self.runner.stream([request]))

    def _against(self, first: Plan, others: Sequence[Plan], usual: int) -> list[Gain]:
        *_, by_plan = self._together([first, *others], usual)
        self.known |= zip((first, *others), by_plan, strict=True)
        return [Gain.of(self.team, by_plan[0], totals) for totals in by_plan[1:]]

    def _heats(self, leader: Plan, candidates: Iterable[Candidate]) -> list[Candidate]:
        """Successive halving: all meet the same luck, and only the best get more of it. Returns them best first."""
        seed, played = self._new_seed(), 0
        by_plan = {each.plan: each for each in candidates if each.plan != leader and len(each.plan) <= MOST_PIECES}
        self.candidates += len(by_plan)
        self.tries.update(each.piece for each in by_plan.values())
        totals: dict[Plan, Totals] = {}
        running, ranked = [leader, *by_plan], list[Plan]()
        for usual, places in HEATS:
            self._charge(len(running), runs := self._runs(usual))
            requests = (FightRequest((self.team.playing(plan),), seed, runs, played) for plan in running)
            for plan, [more] in zip(running, list(self.runner.play(requests)), strict=True):
                totals[plan] = totals[plan].plus(more) if played else more
            if not played:  # of those that played the very same fights, the first stands for all
                alike = {(*totals[plan].costs, promise(self.team, totals[plan])): plan for plan in reversed(running)}
                running = [plan for plan in running[1:] if plan in alike.values()]
            running.sort(key=lambda plan: -promise(self.team, totals[plan]))
            ranked[: len(running)] = running
            running, played = running[:places], played + runs
        return [by_plan[plan] for plan in ranked]

    def _race(self, candidates: Iterable[Candidate]) -> bool:
        """Take the best of these if it beats the plan on new luck, and keep the runners-up as hopes."""
        ranked = self._heats(self.plan, candidates)
        by_slot = {each.piece.slot: each for each in reversed(ranked)}
        varied = [each for each in ranked if by_slot[each.piece.slot] is each]
        finalists = [each.plan for each in ranked[: HEATS[-1][1]]]
        if len(varied) > 1 and len(both := with_piece(varied[0].plan, *varied[1][1:])) <= MOST_PIECES:
            finalists.append(both)
        gains = self._against(self.plan, finalists, FINAL) if finalists else []
        better = [(gain.rank, -at) for at, gain in enumerate(gains) if gain.matters]
        if better:
            self.plan = finalists[-max(better)[1]]
        self.hopes = [each.piece for each in varied if each.piece not in self.plan][:HOPES]
        return bool(better)

    def _adding(self, pieces: Iterable[Piece], plan: Plan) -> list[Candidate]:
        return [Candidate(with_piece(plan, piece), piece) for piece in pieces if piece not in plan]

    def _some(self, candidates: list[Candidate], most: int) -> list[Candidate]:
        """Those that have been tried least, with ties drawn by the seed."""
        lots = Random(self._new_seed())
        order = sorted(range(len(candidates)), key=lambda at: (self.tries[candidates[at].piece], lots.random()))
        return [candidates[at] for at in sorted(order[:most])]

    def _changes(self) -> list[Candidate]:
        """Small changes to the plan's own pieces, and to the best hopes."""
        plan, found = self.plan, []
        for old in (*plan, *self.hopes[:REFINED]):
            found += [Candidate(with_piece(plan, new, old), new, old) for new in self.ideas.near(old)]
        actions = [piece for piece in plan if isinstance(piece, Action)]
        return found + [Candidate((piece, *without_piece(plan, piece)), piece, piece) for piece in actions[1:]]

    def _open(self) -> None:
        """Play the starting points, so that there are figures from the first, and fit the races to the fight."""
        plans = list(dict.fromkeys([self.plan, ()]))
        for by_plan in self._together(plans, HEATS[-1][0]):
            self.known |= zip(plans, by_plan, strict=True)
        self.scale = self.asked * min(LONGEST, max(SHORTEST, USUAL_WORK / _work(self.team, self.known[self.plan])))

    def climb(self) -> None:
        """Try ideas for everyone, then for each member, then for everyone again. Follow up what each race finds."""
        self._open()
        sweeps, swept = (self.ideas.for_all, self.ideas.for_each, self.ideas.for_all), []
        for at, ideas in enumerate(sweeps, 1):
            if self.spent >= BUDGET or (ideas, self.plan) in swept:
                continue
            swept.append((ideas, self.plan))
            self._race(self._some(self._adding(ideas, self.plan), MOST_IDEAS))
            while self.spent < BUDGET * min(1, at / 2):
                changes = self._some(self._changes(), MOST_CHANGES)
                if not self._race([*self._adding(self.hopes, self.plan), *changes]):
                    break

    def prune(self) -> None:
        """Leave out or simplify what makes no difference, and put the rest in the order of its worth."""
        full = self.plan
        cuts = [(old, new) for old in full for new in (None, *simpler(old))]
        if not cuts:
            return
        losses = [gain.reversed() for gain in self._against(full, [_cut(full, *cut) for cut in cuts], PRUNING)]
        loss_of = dict(zip(cuts, losses, strict=True))
        # Two pieces may each be needless only because of the other, so the cuts are tried again, one on top of another.
        chain = [full]
        for old, new in sorted(cuts, key=lambda cut: (cut[1] is not None, loss_of[cut].wins.value)):
            if old in chain[-1] and not loss_of[old, new].matters:
                chain.append(_cut(chain[-1], old, new))
        gains = self._against(full, chain[2:], PRUNING) if chain[2:] else []
        spare = [plan for plan, gain in zip(chain[2:], gains, strict=True) if not gain.reversed().matters]
        worth = {new or old: loss_of[old, None].rank for old, new in cuts}
        kept = [*chain[:2], *spare][-1]
        ordered = _in_order(kept, worth)
        self.known[ordered], self.plan = self.known[kept], ordered

    def best_alone(self) -> Piece | None:
        """The idea that does most for the side as it plays in the file."""
        ideas = [piece for piece in self.ideas.for_all if piece.slot != "play"]
        ranked = self._heats((), self._some(self._adding(ideas, ()), MOST_IDEAS))
        return ranked[0].piece if ranked else None


def _cut(plan: Plan, old: Piece, new: Piece | None) -> Plan:
    return with_piece(plan, new, old) if new else without_piece(plan, old)


def _in_order(plan: Plan, worth: dict[Piece, tuple[float, float]]) -> Plan:
    """How to play comes first, and then what is worth most. Actions keep their order, which is their priority."""
    ranked = sorted(plan, key=lambda piece: (piece.slot == "play", worth.get(piece, (0, 0))), reverse=True)
    actions = (piece for piece in plan if isinstance(piece, Action))
    return tuple(next(actions) if isinstance(piece, Action) else piece for piece in ranked)
