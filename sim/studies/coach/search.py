"""Climbing from sensible play to the best plan found, and pruning that to the pieces that matter."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import inf
from random import Random
from typing import NamedTuple

from sim.engine.ledger import Cost
from sim.engine.tally import Totals
from sim.engine.workers.cells import Cells
from sim.engine.workers.dealer import answers_of
from sim.engine.workers.requests import FightRequest
from sim.engine.workers.runner import Runner
from sim.scenario.model.scenario import Subject
from sim.studies.coach.effort import Effort
from sim.studies.coach.ideas import Ideas, for_anyone, simpler
from sim.studies.coach.pieces import Action, Piece, Plan, with_piece, without_piece
from sim.studies.coach.scoring import TO_FOLLOW, Form, Gain
from sim.studies.coach.team import Team
from sim.studies.common.seeds import fresh_seed

# Fights for each plan, in a fight of the usual size.
HEATS = ((200, 14), (700, 5), (1500, 3))  # each with how many go on from it
FINAL = 3000
PRUNING = 4000

# The most plans in a race: of first ideas, of those ideas again, and of changes to what was found.
FIRST_IDEAS, IDEAS_AGAIN, CHANGES = 200, 70, 40
HOPES = 6  # runners-up that are tried again on the new plan
REFINED = 2  # of those, how many are also varied
MOST_PIECES = 8
MOST_PRUNINGS = 3
MOST_PRUNED = 0.015  # of wins


class Candidate(NamedTuple):
    plan: Plan
    piece: Piece  # what is new in it
    old: Piece | None = None  # what that took the place of


@dataclass
class _Heat(Cells[Plan, Form]):
    team: Team
    seed: int
    runs: int
    first: int

    @property
    def fights(self) -> int:
        return self.runs

    def requests(self, keys: Iterable[Plan]) -> Iterator[FightRequest]:
        return (FightRequest((self.team.playing(plan),), self.seed, self.runs, self.first) for plan in keys)

    def answer(self, key: Plan, subjects: tuple[Subject, ...], by_subject: list[Totals]) -> Form:
        return Form.of(self.team, by_subject[0])


class Search:
    """After Ctrl-C, `plan` is the leader so far, and `known` has its figures and those of the starting points."""

    def __init__(self, runner: Runner, team: Team, seed: int, runs: int) -> None:
        self.runner, self.team, self.ideas, self.seed = runner, team, Ideas(team), seed
        self.effort = Effort.of(team.fights, runs)
        self.plan: Plan = team.sensible
        self.known: dict[Plan, Totals] = {}
        self.hopes: list[Piece] = []
        self.tries = Counter[Piece]()
        self.looks: dict[Piece, float] = {}  # by how much each idea led in its first heat
        self.seeds = self.fights = self.candidates = 0

    def _new_seed(self) -> int:
        """Each race has luck of its own, or the plan would come to suit one run of dice."""
        self.seeds += 1
        return fresh_seed(self.seed, f"coach {self.seeds}")

    def _runs(self, plans: int, usual: int) -> int:
        runs = self.effort.spend(plans, usual)
        self.runner.watcher.expect(plans * runs)
        self.fights += plans * runs
        return runs

    def _together(self, plans: Sequence[Plan], usual: int) -> Iterator[list[Totals]]:
        """The totals so far of plans that are compared fight by fight with the first."""
        runs = self._runs(len(plans), usual)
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
        forms: dict[Plan, Form] = {}
        running, ranked = [leader, *by_plan], list[Plan]()
        for usual, places in HEATS:
            runs = self._runs(len(running), usual)
            heat = _Heat(self.team, seed, runs, played)
            for plan, more in zip(running, answers_of(self.runner, heat, running), strict=True):
                forms[plan] = forms[plan].plus(more) if played else more
            promises = {plan: forms[plan].promise(self.team) for plan in running}
            if not played:  # of those that played the very same fights, the first stands for all
                alike = {(*forms[plan].costs, promises[plan]): plan for plan in reversed(running)}
                running = [plan for plan in running[1:] if plan in alike.values()]
                for plan, each in by_plan.items():
                    lead = promises[plan] - promises[leader] if plan in running else -inf
                    self.looks.setdefault(for_anyone(each.piece), lead)
            running.sort(key=promises.__getitem__, reverse=True)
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
        better = [(gain.rank, -at) for at, gain in enumerate(gains) if gain.matters(TO_FOLLOW)]
        if better:
            self.plan = finalists[-max(better)[1]]
        self.hopes = [each.piece for each in varied if each.piece not in self.plan][:HOPES]
        return bool(better)

    def _adding(self, pieces: Iterable[Piece], plan: Plan) -> list[Candidate]:
        return [Candidate(with_piece(plan, piece), piece) for piece in pieces if piece not in plan]

    def _least_tried(self, candidates: list[Candidate], most: int) -> list[Candidate]:
        """Ties are drawn by the seed."""
        lots = Random(self._new_seed())
        order = sorted(range(len(candidates)), key=lambda at: (self.tries[candidates[at].piece], lots.random()))
        return [candidates[at] for at in sorted(order[: self.effort.entrants(most)])]

    def _likeliest(self, ideas: list[Piece], plan: Plan, most: int) -> list[Candidate]:
        """By how each looked at first, for whoever it was tried. Targets go first: the rest change their worth."""

        def look(each: Candidate) -> float:
            return inf if each.piece.slot == "target" else self.looks.get(for_anyone(each.piece), inf)

        ranked = sorted(self._adding(ideas, plan), key=look, reverse=True)
        return ranked[: self.effort.entrants(most)]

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
        self.effort.fit_to(self.known[self.plan].costs[Cost.ROUNDS].mean)

    def _follow_up(self, share: float, patience: int) -> None:
        """Try the hopes again, and vary the best pieces, until that has failed so many times in a row."""
        misses = 0
        while self.effort.has_left(share) and misses < patience:
            changes = self._least_tried(self._changes(), CHANGES)
            if misses and all(self.tries[each.piece] for each in changes):
                return
            misses = 0 if self._race([*self._adding(self.hopes, self.plan), *changes]) else misses + 1

    def _climb(self) -> None:
        """Try ideas for everyone, then for each member, then for everyone again, and follow up what each race finds."""
        self._open()
        raced = [(self.ideas.for_all, self.plan)]
        self._race(self._least_tried(self._adding(self.ideas.for_all, self.plan), FIRST_IDEAS))
        self._follow_up(0.6, 2 if self.effort.is_full else 1)
        for ideas in (self.ideas.for_each, self.ideas.for_all)[: 2 if self.effort.is_full else 1]:
            if self.effort.has_left(1) and (ideas, self.plan) not in raced:
                raced.append((ideas, self.plan))
                self._race(self._likeliest(ideas, self.plan, IDEAS_AGAIN))
                self._follow_up(1, 1)

    def _prune(self) -> bool:
        """Leave out or simplify what makes no difference, and order the rest by worth. Return whether that is all."""
        full = self.plan
        cuts = [(old, new) for old in full for new in (None, *simpler(old))]
        if not cuts:
            return True
        losses = [gain.reversed() for gain in self._against(full, [_cut(full, *cut) for cut in cuts], PRUNING)]
        loss_of = dict(zip(cuts, losses, strict=True))
        # Two pieces may each be needless only because of the other, so the cuts are tried again, one on top of another.
        chain = [full]
        for old, new in sorted(cuts, key=lambda cut: (cut[1] is not None, loss_of[cut].wins.value)):
            if old in chain[-1] and _can_spare(loss_of[old, new], old):
                chain.append(_cut(chain[-1], old, new))
        gains = self._against(full, chain[2:], PRUNING) if chain[2:] else []
        spare = [plan for plan, gain in zip(chain[2:], gains, strict=True) if _can_spare(gain.reversed())]
        worth = {new or old: loss_of[old, None].rank for old, new in cuts}
        kept = [*chain[:2], *spare][-1]
        ordered = _in_order(kept, worth)
        self.known[ordered], self.plan = self.known[kept], ordered
        return kept == chain[-1]

    def best(self) -> Plan:
        self._climb()
        for _ in range(MOST_PRUNINGS):
            if self._prune():
                break
        return self.plan

    def best_alone(self) -> Piece | None:
        """The target or weapon that does most for the side as it plays in the file."""
        ideas = [piece for piece in self.ideas.for_all if piece.slot == "target" or _is_weapon(piece)]
        ranked = self._heats((), self._least_tried(self._adding(ideas, ()), CHANGES))
        return ranked[0].piece if ranked else None


def _is_weapon(piece: Piece) -> bool:
    return isinstance(piece, Action) and piece.do == "attack"


def _can_spare(loss: Gain, piece: Piece | None = None) -> bool:
    """A loss that only may be real is still not risked if it looks large, or if it would undo sensible play."""
    most = TO_FOLLOW.size if piece and piece.slot == "play" else MOST_PRUNED
    return not loss.matters() and loss.wins.value < most


def _cut(plan: Plan, old: Piece, new: Piece | None) -> Plan:
    return with_piece(plan, new, old) if new else without_piece(plan, old)


def _in_order(plan: Plan, worth: dict[Piece, tuple[float, float]]) -> Plan:
    """How to play comes first, and then what is worth most. Actions keep their order, which is their priority."""
    ranked = sorted(plan, key=lambda piece: (piece.slot == "play", worth.get(piece, (0, 0))), reverse=True)
    actions = (piece for piece in plan if isinstance(piece, Action))
    return tuple(next(actions) if isinstance(piece, Action) else piece for piece in ranked)
