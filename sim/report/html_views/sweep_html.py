"""The HTML report of `sweep`: curves while there are few enough to tell apart, and otherwise heat maps."""

import re
from collections.abc import Sequence
from itertools import product
from math import ceil, prod
from typing import NamedTuple, TypeVar

from markupsafe import Markup

from sim.report.formats import charts
from sim.report.formats.canvas import INKS, short
from sim.report.formats.layout import Chart, Report, Section, tables_of
from sim.report.html_views.run_html import typical_section, wins_of
from sim.report.views.differences import fights_text, value_text
from sim.report.views.run import deadliest_of
from sim.report.views.sweep import answer, short_names, sweep_page
from sim.scenario.edit.paths import edit
from sim.scenario.load import load_document
from sim.studies.common.results import Estimate
from sim.studies.replay.narration import some
from sim.studies.run import RunResult, run
from sim.studies.sweep.sweep import SweepResult

Item = TypeVar("Item")

MOST_MAPS = 6
MOST_POINTS = 300  # on a curve
MOST_WRITTEN = 800  # cells with their figures written in, over all maps
FIGHTS_SEARCHED = 25  # for a typical loss
ROUNDS_SEARCHED = 500  # so fewer fights, if they are long
WINS = "Party wins"
INTERVALS = "Bands and whiskers are 95% intervals."
_COSTS = {"rounds": "Rounds", "wounds": "The party’s Wounds", "focus_left": "The party’s Focus left"}


class _Axis(NamedTuple):
    path: str
    name: str
    values: list[str]  # as typed

    def places(self, values: list[str]) -> Sequence[int | str]:
        return list(map(int, values)) if self.is_numeric else values

    @property
    def is_numeric(self) -> bool:
        return all(re.fullmatch(r"[+-]?[0-9]{1,9}", value) for value in self.values)

    @property
    def title(self) -> str:
        return f"Change in {self.name}" if all(value.startswith(("+", "-")) for value in self.values) else self.name


Setting = dict[str, str]
"""A value for some of the paths."""


def _spread(items: list[Item], most: int) -> list[Item]:
    """Evenly spaced, with the first and the last."""
    return items if len(items) <= most else [items[at * (len(items) - 1) // (most - 1)] for at in range(most)]


class _Grid:
    def __init__(self, result: SweepResult) -> None:
        names = dict(zip(result.vary, short_names(list(result.vary)), strict=True))
        axes = [_Axis(path, names[path], list(map(value_text, values))) for path, values in result.vary.items()]
        self.axes = sorted(axes, key=lambda axis: (len(axis.values) == 1, not axis.is_numeric, -len(axis.values)))
        self.cells = {tuple(value_text(cell.values[axis.path]) for axis in self.axes): cell for cell in result.cells}

    def figure(self, setting: Setting, key: str) -> Estimate | None:
        cell = self.cells.get(tuple(setting[axis.path] for axis in self.axes))
        return None if cell is None else wins_of(cell) if key == "win_rate" else getattr(cell, key)

    def settings(self, start: int) -> list[Setting]:
        """Every combination of the axes from this one on."""
        axes = self.axes[start:]
        paths = [axis.path for axis in axes]
        return [dict(zip(paths, values, strict=True)) for values in product(*(axis.values for axis in axes))]

    def label(self, setting: Setting) -> str:
        axes = (axis for axis in self.axes if axis.path in setting and len(axis.values) > 1)
        return ", ".join(f"{axis.name}={setting[axis.path]}" for axis in axes)

    def curves(self, axis: _Axis, lines: dict[str, Setting], key: str, width: float) -> Markup:
        values = _spread(axis.values, MOST_POINTS)
        figures = {
            label: [self.figure(setting | {axis.path: value}, key) for value in values]
            for label, setting in lines.items()
        }
        titles = (short(axis.title, round(90 * width)), WINS if width == 1 and key == "win_rate" else "")
        return charts.curves(axis.places(values), figures, titles, "rate" if key == "win_rate" else "number", width)

    def heat_map(self, setting: Setting) -> Chart:
        across, down = self.axes[:2]
        rates = [
            [self.figure(setting | {across.path: x, down.path: y}, "win_rate") for x in across.values]
            for y in down.values
        ]
        svg = charts.heat_map(across.places(across.values), down.values, rates, (across.title, down.title, WINS))
        where = f", with {label}" if (label := self.label(setting)) else ""
        return Chart(f"How often the party wins{where}", svg)


def _curve_sections(grid: _Grid) -> list[Section]:
    axis, lines = grid.axes[0], {grid.label(setting): setting for setting in grid.settings(1)}
    sixths = 2 if len(lines) == 1 else 6
    costs = [Chart(title, grid.curves(axis, lines, key, sixths / 6), sixths=sixths) for key, title in _COSTS.items()]
    return [
        Section("", [Chart("How often the party wins", grid.curves(axis, lines, "win_rate", 1), INTERVALS)]),
        Section("Length and cost", [*costs]),
    ]


def _map_sections(grid: _Grid) -> list[Section]:
    settings = grid.settings(2)
    sides = [len(axis.values) for axis in grid.axes[:2]]
    most = MOST_MAPS if max(sides) > charts.MOST_WRITTEN_CELLS else min(MOST_MAPS, MOST_WRITTEN // prod(sides))
    maps = [grid.heat_map(setting) for setting in _spread(settings, most)]
    some = f" These are {len(maps)} of {len(settings):,} such maps." if len(maps) < len(settings) else ""
    maps[-1] = maps[-1]._replace(caption=f"The CSV file has every cell with its 95% interval.{some}")
    middle = {axis.path: axis.values[len(axis.values) // 2] for axis in grid.axes}
    slices = [
        Chart(
            axis.title,
            grid.curves(axis, {"": middle}, "win_rate", 0.5),
            f"With {grid.label({path: value for path, value in middle.items() if path != axis.path})}.",
            3,
        )
        for axis in grid.axes
        if len(axis.values) > 1
    ]
    return [Section("", [*maps]), Section("The party’s wins, one path at a time, in their 95% intervals", [*slices])]


def _typical(result: SweepResult) -> list[Section]:
    """Cells keep no fights, so the hardest one's first few are played again."""
    hardest = min(result.cells, key=lambda cell: cell.win_rate)
    if hardest.win_rate == 1:
        return []
    subject = edit(load_document(result.scenario), hardest.values)
    fights = min(hardest.runs, FIGHTS_SEARCHED, ceil(ROUNDS_SEARCHED / max(1, hardest.rounds.value)))
    again = run(subject, fights, result.seed, engine="simpy")
    loss = (again if isinstance(again, RunResult) else deadliest_of(again)).typical_loss
    where = ", ".join(f"{path}={value_text(value)}" for path, value in hardest.values.items())
    return typical_section(again.scenario, result.seed, loss, of=f"the hardest cell, {where}")


def sweep_report(result: SweepResult) -> Report:
    grid = _Grid(result)
    is_few = prod(len(axis.values) for axis in grid.axes[1:]) <= len(INKS)
    drawn = _curve_sections(grid) if is_few else _map_sections(grid)
    sections = [*drawn, Section("The figures", tables_of(sweep_page(result))), *_typical(result)]
    basis = f"{some(len(result.cells), 'cell')} of {fights_text([cell.runs for cell in result.cells])}"
    return Report(result.name, answer(result), basis, sections)
