"""What a change does, measured fight by fight against a baseline on the same luck."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import erfc, hypot, sqrt
from typing import Literal, NamedTuple, Self

from pydantic import BaseModel, Field, PrivateAttr

from sim.engine.ledger import Cost
from sim.engine.tally import IMAGINED, Z95, Figure, Totals
from sim.engine.workers.runner import Runner
from sim.scenario.model.scenario import Subject, scenarios_in
from sim.studies.common.precision import Budget
from sim.studies.common.results import Estimate, Interval
from sim.studies.measures.moved import Moved, moved_between, went_alike
from sim.studies.measures.rating import rating_of
from sim.studies.measures.scales import scale_of
from sim.studies.measures.thresholds import Label, Thresholds
from sim.studies.measures.trials import Key, Trial, play_trials

FALSE_ALARMS = 0.05  # the chance that luck alone makes any difference of a study look clear
ENOUGH_ALIKE = 1000  # fights, all the same with and without a change, for it to count as changing nothing
CHANGES_PER_TRIAL = 12  # the baseline is played again with each such group, which keeps batches short

Verdict = Literal["helps the party", "hurts the party", "no clear difference"]


class Difference(BaseModel):
    """A figure with the change, less that without. `clear` allows for all the differences of its study."""

    value: float
    interval: Interval
    clear: bool = False

    _by_luck: float = PrivateAttr(1.0)  # the p-value

    @classmethod
    def around(cls, value: float, centre: float, error: float, widest_error: float = 0) -> Self:
        """`widest_error` allows for fights that were not seen. They bear on how large it is, not on whether it is."""
        reach = Z95 * max(error, widest_error)
        found = cls(value=value, interval=(min(value, centre - reach), max(value, centre + reach)))
        found._by_luck = erfc(abs(centre) / error / sqrt(2)) if error else 1.0
        return found

    @classmethod
    def paired(cls, apart: Figure, size: float = 1, *, is_rate: bool = False) -> Self:
        """With one more fight that went each way (Bonett and Price), and with more if few fights moved.

        `size` is how far apart a fight that moves may be.
        """
        padded = Figure(apart.runs + 2, apart.total, apart.squares + 2)
        more = max(0, apart.unseen(0, size, is_one_way=False) - 2)
        found = cls.around(apart.mean, padded.mean, padded.error, padded.error_with(more))
        if is_rate:
            found.interval = (max(-1, found.interval[0]), min(1, found.interval[1]))
        return found

    @classmethod
    def unpaired(cls, before: Estimate, after: Estimate) -> Self:
        """For figures that are not kept fight by fight. It gains nothing from the shared luck."""
        errors = ((each.interval[1] - each.interval[0]) / (2 * Z95) for each in (before, after))
        return cls.around(after.value - before.value, after.value - before.value, hypot(*errors))


def mark_clear(differences: Iterable[Difference]) -> int:
    """Holm's method. Returns how many differences it allowed for."""
    ranked = sorted(differences, key=lambda each: each._by_luck)
    for at, each in enumerate(ranked):
        if each._by_luck * (len(ranked) - at) > FALSE_ALARMS:
            break
        each.clear = not each.interval[0] <= 0 <= each.interval[1]
    return len(ranked)


def verdict_on(wins: Difference) -> Verdict:
    return "no clear difference" if not wins.clear else "helps the party" if wins.value > 0 else "hurts the party"


class RatingChange(BaseModel):
    encounter: str
    before: Label
    after: Label
    clear: bool = Field(description="The two scores' intervals do not meet. If they do, it is on a border.")


class Pair(NamedTuple):
    """A baseline and a changed subject, and their totals from the same fights."""

    baseline: Subject
    changed: Subject
    before: Totals
    after: Totals

    @property
    def is_same_for_party(self) -> bool:
        """No run differed in its outcome, its length or any cost. Time at the table is everyone's, not the party's."""
        return not any(figure.squares for figure in self.after.apart[: Cost.TURNS])

    @property
    def is_alike(self) -> bool:
        """Nothing that is tallied differs, for anyone."""
        return self.is_same_for_party and went_alike(self.before, self.after)

    @property
    def is_identical(self) -> bool:
        """It is alike, and that is no accident of a few fights."""
        return self.is_alike and (self.after.runs >= ENOUGH_ALIKE or self.changed == self.baseline)

    def other_changes(self) -> list[Moved] | None:
        """What did change, if the party's figures did not and yet the fights were not the same."""
        if not self.is_same_for_party or went_alike(self.before, self.after):
            return None
        return list(moved_between(self.baseline, self.before, self.changed, self.after))

    def _size(self, cost: Cost) -> float:
        """A fight whose course parts may end as far off as two unrelated fights do, or as an unusual one does."""
        sizes, spreads = [1.0], []
        for subject, totals in ((self.baseline, self.before), (self.changed, self.after)):
            figure, scale = totals.costs[cost], scale_of(subject, totals, cost)
            sizes += [scale.size, sqrt(figure.padding(scale) / IMAGINED)]
            spreads.append(figure.error * sqrt(figure.runs))
        return max(*sizes, hypot(*spreads))

    def difference(self, cost: Cost) -> Difference:
        """Exactly 0 only if nothing was changed: a fight that would have moved may not have come up."""
        if self.is_same_for_party and self.changed == self.baseline:
            return Difference(value=0, interval=(0, 0))
        if cost is Cost.WON:
            return Difference.paired(self.after.apart[cost], is_rate=True)
        return Difference.paired(self.after.apart[cost], self._size(cost))

    def rating_changes(self, thresholds: Thresholds) -> list[RatingChange]:
        """An adventure's fights are rated as the party reaches them."""
        if self.is_identical:
            return []
        changes = []
        fights = (scenarios_in(self.baseline), self.before.tallies, scenarios_in(self.changed), self.after.tallies)
        for baseline, before, changed, after in zip(*fights, strict=False):
            if not (before.runs and after.runs):
                continue
            old, new = rating_of(baseline, before, thresholds), rating_of(changed, after, thresholds)
            if old.rating != new.rating:
                lower, upper = sorted((old.score_interval, new.score_interval))
                clear = lower[1] < upper[0]
                changes.append(RatingChange(encounter=baseline.name, before=old.rating, after=new.rating, clear=clear))
        return changes


def _intervals(by_subject: Sequence[Totals]) -> list[Interval]:
    return [Difference.paired(totals.apart[Cost.WON], is_rate=True).interval for totals in by_subject[1:]]


def _groups(keys: Iterable[Key]) -> Iterator[tuple[Key, ...]]:
    left = iter(keys)
    while group := tuple(islice(left, CHANGES_PER_TRIAL)):
        yield group


def play_pairs(
    runner: Runner, plans: Sequence[tuple[Subject, dict[Key, Subject]]], seed: int, budget: Budget
) -> Iterator[tuple[Key, Pair]]:
    """Play each baseline against its changed subjects. A key comes again whenever its pair has played more."""
    trials: list[Trial[tuple[Key, ...]]] = [
        Trial(keys, (baseline, *(changed[key] for key in keys)))
        for baseline, changed in plans
        for keys in _groups(changed)
    ]
    runner.watcher.expect(budget.first * sum(len(trial.subjects) for trial in trials))
    for keys, subjects, by_subject, _ in play_trials(runner, trials, seed, budget, _intervals):
        for at, key in enumerate(keys, 1):
            yield key, Pair(subjects[0], subjects[at], by_subject[0], by_subject[at])
