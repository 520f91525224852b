"""How a result moves over a grid of values."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from math import prod
from pathlib import Path
from typing import Any, Literal, Unpack, cast

from pydantic import Field, PrivateAttr
from pydantic_core import to_jsonable_python

from sim.engine.workers.dealer import play_cells
from sim.engine.workers.requests import Options, Watcher
from sim.engine.workers.runner import Runner
from sim.errors import BadInput, Problem
from sim.scenario.edit.paths import edit
from sim.scenario.load import Source, document_of
from sim.scenario.model.scenario import Subject
from sim.scenario.resolve.documents import drafts_of
from sim.studies.common.precision import Budget
from sim.studies.common.ranges import Skipped, parse_values
from sim.studies.common.results import Interrupted, PartyPlay, opened, seed_or_drawn, warnings_about
from sim.studies.common.saved_scenario import document_to_edit
from sim.studies.measures.keys import gauge_for
from sim.studies.measures.readings import Gauge
from sim.studies.measures.thresholds import Thresholds, ThresholdSource, load_thresholds
from sim.studies.measures.trials import Experiment
from sim.studies.sweep.cells import Cell, Grid, GridCells
from sim.studies.sweep.journal import Journal, hash_of, journals_in, key_of, unfinished_seed

MOST_CELLS = 100_000


class SweepResult(Experiment):
    command: Literal["sweep"] = "sweep"
    vary: Grid
    cells: list[Cell] = Field(description="The last path changes fastest.")
    skipped: list[Skipped]
    show: list[Gauge] = Field([], description="The figures that were asked for.")
    thresholds: Thresholds | None = None
    scenario: dict[str, Any]

    _journal: Journal | None = PrivateAttr(None)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SweepResult) and self.__dict__ == other.__dict__

    def discard_journal(self) -> None:
        """Call this once the finished result is safely stored."""
        if self._journal:
            self._journal.discard()


def _grid_of(vary: Mapping[str, str | Collection[Any]]) -> Grid:
    grid = {path: parse_values(values) if isinstance(values, str) else values for path, values in vary.items()}
    sizes = [len(values) for values in grid.values()]
    if not sizes or not all(sizes):
        raise BadInput("a sweep needs paths, each with values to try, as in --vary combatants.padawan.armor=0..3")
    if prod(sizes) > MOST_CELLS:
        raise BadInput(
            f"this grid has {prod(sizes):,} cells ({' × '.join(f'{size:,}' for size in sizes)}), "
            f"and the most is {MOST_CELLS:,}; try fewer values, or split it into several sweeps"
        )
    return {path: to_jsonable_python(list(values), fallback=int) for path, values in grid.items()}  # numpy's, too


def _tried(subject: Subject, grid: Grid, path: str, value: Any) -> tuple[dict[str, Any], Subject]:
    """The value in place: alone or, should it need them, with the other paths at their first or last values."""
    failures = []
    for others in ({}, *({other: values[end] for other, values in grid.items()} for end in (0, -1))):
        try:
            return others | {path: value}, edit(subject, others | {path: value})
        except BadInput as error:
            failures.append(error)
    raise BadInput(*(Problem(f"{each.message} (trying {value})", each.place) for each in failures[0].problems))


def _each_value(subject: Subject, grid: Grid) -> Iterator[tuple[dict[str, Any], Subject]]:
    return (_tried(subject, grid, path, value) for path in grid for value in grid[path])


def _key(subject: Subject, grid: Grid, budget: Budget, *more: Any) -> str:
    """Trying each value finds a bad one before any fight, and makes the key cover what the values bring in."""
    tried = [hash_of(document_of(edited)) for _, edited in _each_value(subject, grid)]
    return key_of(document_of(subject), grid, tried, budget.most, budget.width, to_jsonable_python(more))


def _resumed(journal: Journal, size: int, seed: int, watcher: Watcher) -> dict[int, Cell]:
    others = [path for path in journals_in(journal.path.parent) if path != journal.path]
    cells = {place: Cell.model_validate_json(figures) for place, figures in journal.read()}
    if cells:
        watcher.say(f"Carrying on with seed {seed}: {len(cells):,} of {size:,} cells are done already.")
    elif others:
        watcher.say(
            f"{others[0]} is an unfinished sweep, but the scenario, grid, options or version has changed since. "
            "It is kept and not used: this sweep starts afresh."
        )
    return cells


def sweep(
    scenario: Subject | Source,
    vary: Mapping[str, str | Collection[Any]],
    runs: int | None = None,
    seed: int | None = None,
    *,
    show: str | Iterable[str] = (),
    thresholds: ThresholdSource = None,
    precision: float | None = None,
    journal: str | os.PathLike[str] | None = None,
    **options: Unpack[Options],
) -> SweepResult:
    """Play every combination of the paths' values, each on the same seed. Values are a list, or text such as "1..6".

    `show` names more figures to give for each cell, such as "minutes" or "combatants.vex.fled_rate".
    With `journal`, a folder, finished cells are saved there, and the same call carries on from them.
    Ctrl-C raises `Interrupted`, with the cells finished so far or, if there are none, those begun.
    """
    subject, grid, budget = opened(scenario), _grid_of(vary), Budget.of(runs, precision)
    keys, table = [show] if isinstance(show, str) else show, load_thresholds(thresholds)
    found = (gauge_for(key, subject, (each for _, each in _each_value(subject, grid)), "--show") for key in keys)
    gauges = list(dict.fromkeys(found))
    size, key = prod(map(len, grid.values())), _key(subject, grid, budget, gauges, table)
    seed = seed_or_drawn(unfinished_seed(Path(journal), key) if seed is None and journal is not None else seed)
    kept = None if journal is None else Journal(Path(journal), key, seed)
    result = SweepResult(
        name=subject.name,
        seed=seed,
        runs=runs,
        precision=precision,
        vary=grid,
        cells=[],
        file_warnings=warnings_about(subject),
        party_play=PartyPlay.of(subject, varied=grid),
        skipped=[],
        show=gauges,
        thresholds=table,
        scenario=document_to_edit(subject, _each_value(subject, grid)),
    )
    result._journal = kept
    shared = GridCells(subject, drafts_of(subject), grid, seed, budget, gauges, table)
    skipped: dict[int, Skipped] = {}
    with Runner(**options) as runner:
        cells = _resumed(kept, size, seed, runner.watcher) if kept else {}
        places = [place for place in range(size) if place not in cells]
        runner.watcher.expect(len(places) * budget.first)
        begun: dict[int, Callable[[], Cell | Skipped]] = {}
        try:
            for at, is_done, answer in play_cells(runner, shared, places):
                if not is_done:
                    if not cells:
                        begun[places[at]] = answer
                elif isinstance(cell := answer(), Skipped):
                    skipped[places[at]] = cell
                    runner.watcher.expect(-budget.first)
                else:
                    if kept:
                        kept.add(places[at], cell.model_dump_json())
                    cells[places[at]] = cell
        except KeyboardInterrupt:
            cells = cells or {place: cast(Cell, answer()) for place, answer in begun.items()}
            if not cells:
                raise
            result.partial = True
    result.cells = [cells[place] for place in sorted(cells)]
    result.skipped = [skipped[place] for place in sorted(skipped)]
    if result.partial:
        raise Interrupted(result)
    if not cells:
        raise BadInput(f"no cell of this grid can be played: {result.skipped[0].reason}")
    return result
