"""Choosing a fight's dials: every idea gets a short look, and the best are measured on fights that it did not use."""

from collections.abc import Iterator
from contextlib import suppress
from math import log
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Field

from sim.engine.ledger import Cost
from sim.engine.workers.runner import Runner
from sim.errors import BadInput
from sim.scenario.edit.paths import Edits, edit
from sim.scenario.model.scenario import Adventure, Scenario, Subject, scenarios_in
from sim.scenario.syntax.writer import on_one_line
from sim.studies.common.precision import Budget
from sim.studies.common.results import Estimate, Interval
from sim.studies.common.seeds import fresh_seed
from sim.studies.handout.dials import EASIER, HARDER, Idea, as_written, ideas_for
from sim.studies.measures.paired import Difference, Pair, mark_clear, play_pairs
from sim.studies.measures.rating import Rating, measures_of, rating_of
from sim.studies.measures.thresholds import Label, Thresholds

FIRST_LOOK = 1000  # fights for each idea
WORTH_TURNING = 0.05  # the least change in a figure
SIZES = (6, 15)  # of the two dials, in points of score; a rating is 20 wide
STORY_BONUS = 0.5  # a dial that the players can see may miss its size by this much more, as a logarithm

Figure = Literal["win_rate", "knocked_out", "wounded", "boxes_spent", "focus_spent"]
_MEASURES: dict[Figure, tuple[str, Cost | None]] = {  # in the order in which a GM would ask
    "win_rate": ("wins_under", Cost.WON),
    "knocked_out": ("knocked_out", Cost.ANYONE_OUT),
    "wounded": ("wounded", Cost.ANYONE_WOUNDED),
    "boxes_spent": ("boxes_spent", None),
    "focus_spent": ("focus_spent", None),
}


class Dial(BaseModel):
    """Something to do in the middle of a fight, and what it does when it is done in every fight."""

    words: str
    set: list[str] = Field(description="Give each to `run` as a `--set`, with this `seed` and `runs`, for `after`.")
    figure: Figure = Field(description="The first of these that it clearly moves by 5 points or more.")
    before: Estimate
    after: Estimate
    change: Difference
    rating: Label = Field(description="With the dial turned, as are the next two.")
    win_rate: float
    interval: Interval


class Turned(NamedTuple):
    idea: Idea
    edits: list[tuple[str, str]]
    subject: Subject
    first_step: tuple[Edits, Subject]  # before anything is undone, which shows whether `extends` bears on it


class _Found(NamedTuple):
    dial: Dial
    size: float  # in points of score


def _inherited(before: Scenario, after: Scenario, idea: Idea) -> dict[str, Any]:
    """Edits that undo what stat blocks which the idea does not name took from those that it does, by `extends`."""
    undone: dict[str, Any] = {}
    for name, block in before.combatants.items():
        if name not in idea.blocks:
            if block.triggers != after.combatants[name].triggers:
                undone[f"combatants.{name}.triggers"] = as_written(block.triggers)
            if block.tactics != after.combatants[name].tactics:
                undone[f"combatants.{name}.tactics.actions"] = as_written(block.tactics.actions)
    return undone


def turn(subject: Subject, at: int, idea: Idea) -> Turned:
    """Edited by the very text that the result keeps."""
    start = f"encounters.{at + 1}." * isinstance(subject, Adventure)

    def typed(changes: dict[str, Any]) -> list[tuple[str, str]]:
        return [(start + path, on_one_line(value)) for path, value in changes.items()]

    made = edit(subject, edits := typed(idea.edits))
    undone = typed(_inherited(scenarios_in(subject)[at], scenarios_in(made)[at], idea))
    return Turned(idea, edits + undone, edit(made, undone), (edits, made))


def _possible(subject: Subject, at: int, rating: Rating) -> Iterator[Turned]:
    for idea in ideas_for(scenarios_in(subject)[at], rating.rounds.value):
        with suppress(BadInput):  # it would pass a limit, such as the last round
            yield turn(subject, at, idea)


def _as_far_as(subject: Subject, at: int) -> Subject:
    """Later fights change nothing in this one, but for there being a next one to save Focus for."""
    return (
        subject.model_copy(update={"encounters": subject.encounters[: at + 2]})
        if isinstance(subject, Adventure)
        else subject
    )


def _measured(turned: Turned, pair: Pair, at: int, thresholds: Thresholds) -> _Found | None:
    """None unless it clearly does what it is meant to."""
    old, new = (
        (scenarios_in(pair.baseline)[at], pair.before.tallies[at]),
        (scenarios_in(pair.changed)[at], pair.after.tallies[at]),
    )
    if not (old[1].runs and new[1].runs):
        return None
    before, after, changes = measures_of(*old), measures_of(*new), {}
    for figure, (key, cost) in _MEASURES.items():
        if cost is not None and isinstance(pair.baseline, Scenario):  # an adventure's are kept only for its end
            changes[figure] = Difference.paired(pair.after.apart[cost], is_rate=True)
        else:
            changes[figure] = Difference.unpaired(before[key], after[key])
    mark_clear(changes.values())
    was, now = rating_of(*old, thresholds), rating_of(*new, thresholds)
    for figure, change in changes.items():
        harder = -change.value if figure == "win_rate" else change.value
        if change.clear and abs(harder) >= WORTH_TURNING:
            if (moved := turned.idea.way * (now.score - was.score)) < 0 or turned.idea.way * harder < 0:
                return None
            key = _MEASURES[figure][0]
            dial = Dial(
                words=turned.idea.words,
                set=[f"{path}={value}" for path, value in turned.edits],
                figure=figure,
                before=before[key],
                after=after[key],
                change=change,
                rating=now.rating,
                win_rate=now.win_rate,
                interval=now.interval,
            )
            return _Found(dial, max(moved, 10 * abs(harder)))  # the score stands still at each end of its scale
    return None


def _strength(dial: Dial) -> tuple[int, float]:
    """As a reader sees it: by the figure shown, and then by how far that moves."""
    return -list(_MEASURES).index(dial.figure), abs(dial.change.value)


class Tuner:
    """For the fight that is `at` this place in the subject."""

    def __init__(self, runner: Runner, subject: Subject, at: int, rating: Rating, thresholds: Thresholds) -> None:
        self.runner, self.subject, self.at, self.thresholds = runner, subject, at, thresholds
        self.ideas = list(_possible(subject, at, rating))

    def _play(self, places: list[int], seed: int, runs: int) -> dict[int, _Found]:
        changed = {place: _as_far_as(self.ideas[place].subject, self.at) for place in places}
        pairs = dict(play_pairs(self.runner, [(_as_far_as(self.subject, self.at), changed)], seed, Budget(runs)))
        found = {place: _measured(self.ideas[place], pair, self.at, self.thresholds) for place, pair in pairs.items()}
        return {place: each for place, each in found.items() if each}

    def _best(self, found: dict[int, _Found], way: int) -> list[int]:
        """A nudge and a shove, of different sorts if there are two that work."""
        chosen: list[int] = []
        for size in SIZES:
            left = [place for place in found if self.ideas[place].idea.way == way and place not in chosen]
            sorts = {self.ideas[place].idea.sort for place in chosen}
            misses = {
                place: (
                    self.ideas[place].idea.sort in sorts,
                    abs(log(found[place].size / size)) - STORY_BONUS * self.ideas[place].idea.is_story,
                )
                for place in left
            }
            chosen += sorted(left, key=misses.__getitem__)[:1]
        return chosen

    def dials(self, seed: int, runs: int) -> dict[int, list[tuple[Dial, Turned]]]:
        """For each way, the gentler first."""
        looked = self._play(list(range(len(self.ideas))), fresh_seed(seed, "dials"), min(runs, FIRST_LOOK))
        found = self._play([place for way in (EASIER, HARDER) for place in self._best(looked, way)], seed, runs)
        ranked = sorted(found, key=lambda place: _strength(found[place].dial))
        return {
            way: [(found[each].dial, self.ideas[each]) for each in ranked if self.ideas[each].idea.way == way]
            for way in (EASIER, HARDER)
        }
