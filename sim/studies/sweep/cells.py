"""The cells of a sweep: the scenario that each plays, and its figures."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from sim.engine.tally import Totals
from sim.engine.workers.cells import Cells
from sim.engine.workers.requests import FightRequest
from sim.errors import BadInput
from sim.scenario.edit.changes import redrafted
from sim.scenario.edit.paths import edit
from sim.scenario.files.drafts import Draft
from sim.scenario.model.scenario import Subject
from sim.studies.common.precision import Budget
from sim.studies.common.ranges import Skipped
from sim.studies.common.results import Estimate
from sim.studies.measures.readings import RATING, Gauge, Readings, label_of, plain_gauge
from sim.studies.measures.thresholds import Label, Thresholds
from sim.studies.measures.trials import Standing
from sim.studies.run import win_intervals

Grid = dict[str, list[Any]]


class Cell(Standing):
    values: dict[str, Any] = Field(description="By path, as they were given.")
    rating: Label | None = Field(None, description="Null for an adventure.")
    score: Estimate | None = None
    figures: dict[str, Estimate | None] = Field(
        {}, description="Those of `show`, by key. Null if it has no such figure."
    )


@dataclass
class GridCells(Cells[int, Cell | Skipped]):
    """A cell's key is its place in the grid, where the last path changes fastest."""

    subject: Subject
    drafts: list[Draft]  # the subject's, which edits need and pickling would drop
    grid: Grid
    seed: int
    budget: Budget
    show: list[Gauge]
    thresholds: Thresholds

    @property
    def fights(self) -> int:
        return self.budget.first

    def _picks(self, place: int) -> list[int]:
        """Which value each path has."""
        picks = []
        for values in reversed(self.grid.values()):
            place, pick = divmod(place, len(values))
            picks.append(pick)
        return picks[::-1]

    def _values(self, place: int) -> dict[str, Any]:
        return {path: self.grid[path][pick] for path, pick in zip(self.grid, self._picks(place), strict=True)}

    def requests(self, keys: Iterable[int]) -> Iterator[FightRequest | Skipped]:
        """Edits that a cell shares with the last are kept."""
        subject = redrafted(self.subject, self.drafts)
        made: list[tuple[int, Subject]] = []  # by path: which value, and the scenario once that is in
        for place in keys:
            picks, values = self._picks(place), self._values(place)
            del made[next((at for at, (pick, _) in enumerate(made) if pick != picks[at]), len(made)) :]
            with suppress(BadInput):
                for path, pick in list(zip(values, picks, strict=True))[len(made) :]:
                    made.append((pick, edit(made[-1][1] if made else subject, {path: values[path]})))
            try:  # a value that failed in its turn may be valid beside a later one
                edited = made[-1][1] if len(made) == len(values) else edit(subject, values)
            except BadInput as error:
                yield Skipped(values=values, reason=str(error))
            else:
                yield FightRequest((edited,), self.seed, self.budget.first)

    def more(self, by_subject: list[Totals]) -> int:
        return self.budget.more(by_subject[0].runs, win_intervals(by_subject[0]))

    def answer(self, key: int, subjects: tuple[Subject, ...], by_subject: list[Totals]) -> Cell:
        [subject], [totals] = subjects, by_subject
        readings = Readings(subject, totals, list(self.thresholds.bars()))
        [score] = readings.of([plain_gauge(RATING)]).values()
        rating, figures = label_of(score.value) if score else None, readings.of(self.show)
        return Cell.of(subject, totals, values=self._values(key), rating=rating, score=score, figures=figures)
