"""Two contenders in one zone, each listed first in half of their fights."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from sim.engine.ledger import Cost
from sim.engine.tally import Z95, Figure, Totals
from sim.engine.workers.cells import Cells, Key
from sim.engine.workers.dealer import play_cells
from sim.engine.workers.requests import FightRequest
from sim.engine.workers.runner import Runner
from sim.errors import BadInput, quote
from sim.names import fold
from sim.rules.records.enums import Count
from sim.scenario.edit.paths import Edits, edit
from sim.scenario.files.drafts import Draft
from sim.scenario.load import RuleSource, document_of, draft_of, with_rules
from sim.scenario.model.scenario import Scenario, Subject
from sim.scenario.resolve.resolver import Resolver
from sim.studies.common.precision import Budget

FIRST, SECOND = "party", "enemies"

Members = dict[str, int]
Pair = tuple[Members, Members]


class Outcome(NamedTuple):
    """Of all the fights between two, as the first of them sees it."""

    wins: Figure
    losses: Figure
    rounds: Figure
    marked: frozenset[str]  # the stat blocks that ever took a mark

    @classmethod
    def of(cls, by_seating: Sequence[Totals]) -> Self:
        [first], [second] = (totals.tallies for totals in by_seating)
        taken = (
            (name, each.count(name, Count.MARKS_TAKEN)) for each in (first, second) for name in each.layout.columns
        )
        return cls(
            first.wins(FIRST).plus(second.wins(SECOND)),
            first.wins(SECOND).plus(second.wins(FIRST)),
            first.cost(Cost.ROUNDS).plus(second.cost(Cost.ROUNDS)),
            frozenset(name for name, marks in taken if marks.total),
        )

    @property
    def turned(self) -> "Outcome":
        """As the other sees it."""
        return self._replace(wins=self.losses, losses=self.wins)

    @property
    def runs(self) -> int:
        return self.wins.runs

    @property
    def draws(self) -> Figure:
        draws = self.runs - self.wins.total - self.losses.total
        return Figure(self.runs, draws, draws)

    def is_harmless_to(self, other: Members) -> bool:
        """The first never won, and never left a mark on the other."""
        return not self.wins.total and self.marked.isdisjoint(other)

    @property
    def is_clear(self) -> bool:
        """One wins more often than the other, by more than the dice would explain."""
        return (self.wins.total - self.losses.total) ** 2 > Z95**2 * (self.wins.total + self.losses.total)


def _duel(draft: Draft, play: str | None, first: Members, second: Members) -> Scenario:
    level = {"play": play} if play else {}
    sides = {
        side: level | {"members": [{"use": name, "count": count} for name, count in members.items()]}
        for side, members in ((FIRST, first), (SECOND, second))
    }
    name = " against ".join(", ".join(members) for members in (first, second))[:200]
    return Resolver(replace(draft, top={"name": name, "sides": sides})).scenario(thorough=False)


@dataclass
class _Duels(Cells[Pair, Outcome]):
    draft: Draft
    play: str | None
    seed: int
    budget: Budget  # for each of the two seatings

    @property
    def fights(self) -> int:
        return 2 * self.budget.first

    def requests(self, keys: Iterable[Pair]) -> Iterator[FightRequest]:
        for pair in keys:
            seatings = tuple(_duel(self.draft, self.play, *each) for each in (pair, pair[::-1]))
            yield FightRequest(seatings, self.seed, self.budget.first)

    def more(self, by_subject: list[Totals]) -> int:
        outcome = Outcome.of(by_subject)
        return self.budget.more(by_subject[0].runs, (outcome.wins.wilson(), outcome.losses.wilson()))

    def answer(self, key: Pair, subjects: tuple[Subject, ...], by_subject: list[Totals]) -> Outcome:
        return Outcome.of(by_subject)


class Arena:
    """The stat blocks with the house rules and changes asked for. `muster` is a fight that has them all."""

    def __init__(
        self, draft: Draft, blocks: list[str], rules: list[RuleSource], edits: Edits, play: str | None
    ) -> None:
        muster: Subject = _duel(draft, play, dict.fromkeys(blocks, 1), {blocks[0]: 1})
        for each in rules:
            muster = with_rules(muster, each)
        for path in dict(edits):
            if fold(path.partition(".")[0]) in ("sides", FIRST, SECOND):
                fix = 'change a stat block, as in combatants.padawan.armor=2, or name a group, as in "padawan x3"'
                raise BadInput(f"--set: {quote(path)} is about a side, and here the sides keep changing; {fix}")
        muster = edit(muster, edits)
        assert isinstance(muster, Scenario)
        self.muster, self.play = muster, play

    def definitions(self) -> dict[str, Any]:
        """A file that needs no other, with the stat blocks and the rules but no fight."""
        return {key: value for key, value in document_of(self.muster).items() if key not in ("name", "sides", "party")}

    def play_out(
        self, runner: Runner, pairs: dict[Key, Pair], seed: int, budget: Budget
    ) -> Iterator[tuple[Key, Outcome]]:
        """A key comes again whenever it has played more. `budget` is for each of the two seatings."""
        duels, keys = _Duels(draft_of(self.muster), self.play, seed, budget), list(pairs)
        runner.watcher.expect(duels.fights * len(pairs))
        for at, _, outcome in play_cells(runner, duels, list(pairs.values())):
            yield keys[at], outcome()
