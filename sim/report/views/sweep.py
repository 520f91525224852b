"""The view of `sweep`."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil, prod
from typing import Any, NamedTuple, TypeVar

from sim.report.formats.figures import (
    Bar,
    Cell,
    Estimated,
    Mean,
    Percent,
    Range,
    Rate,
    value_text,
)
from sim.report.formats.layout import (
    Chart,
    Report,
    Section,
    body_of,
)
from sim.report.formats.page import Grid, Line, Page
from sim.report.formats.plots import (
    INKS,
    MOST_WRITTEN_CELLS,
    Curves,
    HeatMap,
    short,
)
from sim.report.formats.spreadsheet import Record, fields
from sim.report.parts.headings import fights_text, opening
from sim.report.parts.typical import deadliest_of, typical_section
from sim.report.parts.wins import what_is_won, wins, wins_text
from sim.report.view import View
from sim.scenario.edit.paths import edit
from sim.scenario.load import load_document
from sim.studies.replay.narration import some
from sim.studies.run import run
from sim.studies.sweep.sweep import Cell as SweepCell
from sim.studies.sweep.sweep import SweepResult

Item = TypeVar("Item")

MOST_ROWS = 200
MOST_COLUMNS = 12
EXTREMES = 10  # cells shown from each end of a grid too large to list
MOST_SKIPPED = 5
MOST_MAPS = 6
MOST_POINTS = 300  # on a curve
MOST_WRITTEN = 800  # cells with their figures written in, over all maps
FIGHTS_SEARCHED = 25  # for a typical loss
ROUNDS_SEARCHED = 500  # so fewer fights, if they are long
WINS = "Party wins"
INTERVALS = "Bands and whiskers are 95% intervals."
_COSTS = {"rounds": "Rounds", "wounds": "The party’s Wounds", "focus_left": "The party’s Focus left"}


def _short_names(paths: list[str]) -> list[str]:
    """The last two parts of each path, or as many more as it takes to tell them apart."""
    steps = [[step for step in path.split(".") if step not in ("stats", "skillsets")] for path in paths]
    for length in range(2, max(map(len, steps)) + 1):
        if len(set(names := [".".join(each[-length:]) for each in steps])) == len(paths):
            return names
    return paths


def _where(values: dict[str, Any]) -> str:
    names = _short_names(list(values))
    return ", ".join(f"{name}={value_text(value)}" for name, value in zip(names, values.values(), strict=True))


def answer(result: SweepResult) -> str:
    """The whole study in a sentence."""
    low, high = (pick(result.cells, key=lambda cell: cell.win_rate) for pick in (min, max))
    won = what_is_won(result.scenario)
    if low.win_rate == high.win_rate:
        return f"The party wins {wins_text(low, won)} in every cell."
    least = f"{Percent(low.win_rate)} of {won} ({_where(low.values)})"
    return f"The party wins from {least} to {Percent(high.win_rate)} ({_where(high.values)})."


# The page, for the terminal and Markdown


def _listing(result: SweepResult, cells: list[SweepCell]) -> Grid:
    rows: list[list[Cell]] = [
        [
            *map(value_text, cell.values.values()),
            Percent(cell.win_rate),
            Range(cell.interval),
            *map(Mean.of, (cell.rounds, cell.wounds, cell.focus_left)),
            Bar(cell.win_rate, 16 if len(result.vary) == 1 else 0),
        ]
        for cell in cells
    ]
    columns = [*_short_names(list(result.vary)), "Party wins", "95% interval", "Rounds", "Wounds", "Focus left", ""]
    return Grid(columns, rows, words=len(result.vary))


def _crossed(result: SweepResult) -> Page:
    """Two paths: the one with fewer values goes across."""
    names = dict(zip(result.vary, _short_names(list(result.vary)), strict=True))
    down, across = sorted(result.vary, key=lambda path: -len(result.vary[path]))
    rates = {(repr(cell.values[down]), repr(cell.values[across])): Percent(cell.win_rate) for cell in result.cells}
    rows: list[list[Cell]] = [
        [value_text(row), *(rates.get((repr(row), repr(column)), "") for column in result.vary[across])]
        for row in result.vary[down]
    ]
    reach = max(wins(cell).reach for cell in result.cells)
    return [
        Line(f"Party wins, with {names[across]} across", "heading"),
        Grid([names[down], *map(value_text, result.vary[across])], rows),
        Line(
            f"No 95% interval is wider than ±{max(0.1, 100 * reach):.1f} points. "
            "For each cell's length, Wounds and Focus, add --format csv.",
            "aside",
        ),
    ]


def _figures(result: SweepResult) -> Page:
    sizes = [len(values) for values in result.vary.values()]
    if len(sizes) == 2 and 1 < min(sizes) <= MOST_COLUMNS and max(sizes) <= MOST_ROWS:
        return _crossed(result)
    if len(result.cells) <= MOST_ROWS:
        return [_listing(result, result.cells)]
    ranked = sorted(result.cells, key=lambda cell: cell.win_rate)
    return [
        Line("The hardest cells", "heading"),
        _listing(result, ranked[:EXTREMES]),
        Line("The easiest cells", "heading"),
        _listing(result, ranked[-EXTREMES:]),
        Line(f"All {len(ranked):,} are in the JSON and the CSV: --json, --format csv or --out.", "aside"),
    ]


def sweep_page(result: SweepResult) -> Page:
    size, fights = prod(map(len, result.vary.values())), fights_text([cell.runs for cell in result.cells])
    basis = f"{size:,} cell{'s' * (size > 1)} of {fights}"
    played = f"with figures for {len(result.cells):,} of the cells"
    page = opening(result, result.name, basis, answer(result), played) + _figures(result)
    page += [
        Line(f"Not played, {_where(each.values)}: {each.reason}", "warning") for each in result.skipped[:MOST_SKIPPED]
    ]
    if len(result.skipped) > MOST_SKIPPED:
        page.append(Line(f"{len(result.skipped):,} cells in all were not played. The JSON lists them.", "warning"))
    return page


# The HTML report: curves while there are few enough to tell apart, and otherwise heat maps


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


class _Sweep:
    """The cells by their values, and the axes in the order that suits a chart: numbers first, the longest first."""

    def __init__(self, result: SweepResult) -> None:
        names = dict(zip(result.vary, _short_names(list(result.vary)), strict=True))
        axes = [_Axis(path, names[path], list(map(value_text, values))) for path, values in result.vary.items()]
        self.axes = sorted(axes, key=lambda axis: (len(axis.values) == 1, not axis.is_numeric, -len(axis.values)))
        self.cells = {tuple(value_text(cell.values[axis.path]) for axis in self.axes): cell for cell in result.cells}

    def cell(self, setting: Setting) -> SweepCell | None:
        return self.cells.get(tuple(setting[axis.path] for axis in self.axes))

    def wins(self, setting: Setting) -> Rate | None:
        return wins(cell) if (cell := self.cell(setting)) else None

    def figure(self, setting: Setting, key: str) -> Estimated | None:
        return self.wins(setting) if key == "win_rate" else getattr(self.cell(setting), key, None)

    def settings(self, start: int) -> list[Setting]:
        """Every combination of the axes from this one on."""
        axes = self.axes[start:]
        paths = [axis.path for axis in axes]
        return [dict(zip(paths, values, strict=True)) for values in product(*(axis.values for axis in axes))]

    def label(self, setting: Setting) -> str:
        axes = (axis for axis in self.axes if axis.path in setting and len(axis.values) > 1)
        return ", ".join(f"{axis.name}={setting[axis.path]}" for axis in axes)

    def curves(self, axis: _Axis, lines: dict[str, Setting], key: str, width: float) -> Curves:
        values = _spread(axis.values, MOST_POINTS)
        figures = {
            label: [self.figure(setting | {axis.path: value}, key) for value in values]
            for label, setting in lines.items()
        }
        titles = (short(axis.title, round(90 * width)), WINS if width == 1 and key == "win_rate" else "")
        return Curves(axis.places(values), figures, titles, "rate" if key == "win_rate" else "number", width)

    def heat_map(self, setting: Setting) -> Chart:
        across, down = self.axes[:2]
        rates = [[self.wins(setting | {across.path: x, down.path: y}) for x in across.values] for y in down.values]
        plot = HeatMap(across.places(across.values), down.values, rates, (across.title, down.title, WINS))
        where = f", with {label}" if (label := self.label(setting)) else ""
        return Chart(f"How often the party wins{where}", plot)


def _curve_sections(sweep: _Sweep) -> list[Section]:
    axis, lines = sweep.axes[0], {sweep.label(setting): setting for setting in sweep.settings(1)}
    sixths = 2 if len(lines) == 1 else 6
    costs = [Chart(name, sweep.curves(axis, lines, key, sixths / 6), sixths=sixths) for key, name in _COSTS.items()]
    return [
        Section("", [Chart("How often the party wins", sweep.curves(axis, lines, "win_rate", 1), INTERVALS)]),
        Section("Length and cost", costs),
    ]


def _map_sections(sweep: _Sweep) -> list[Section]:
    settings = sweep.settings(2)
    sides = [len(axis.values) for axis in sweep.axes[:2]]
    most = MOST_MAPS if max(sides) > MOST_WRITTEN_CELLS else min(MOST_MAPS, MOST_WRITTEN // prod(sides))
    maps = [sweep.heat_map(setting) for setting in _spread(settings, most)]
    which = f" These are {len(maps)} of {len(settings):,} such maps." if len(maps) < len(settings) else ""
    maps[-1] = maps[-1]._replace(caption=f"The CSV file has every cell with its 95% interval.{which}")
    middle = {axis.path: axis.values[len(axis.values) // 2] for axis in sweep.axes}
    slices = [
        Chart(
            axis.title,
            sweep.curves(axis, {"": middle}, "win_rate", 0.5),
            f"With {sweep.label({path: value for path, value in middle.items() if path != axis.path})}.",
            3,
        )
        for axis in sweep.axes
        if len(axis.values) > 1
    ]
    return [Section("", maps), Section("The party’s wins, one path at a time, in their 95% intervals", slices)]


def _typical(result: SweepResult) -> list[Section]:
    """A cell does not record a typical loss, so the first few fights of the hardest are played again to find one."""
    hardest = min(result.cells, key=lambda cell: cell.win_rate)
    if hardest.win_rate == 1:
        return []
    subject = edit(load_document(result.scenario), hardest.values)
    fights = min(hardest.runs, FIGHTS_SEARCHED, ceil(ROUNDS_SEARCHED / max(1, hardest.rounds.value)))
    again = run(subject, fights, result.seed, engine="simpy")
    loss = deadliest_of(again).typical_loss
    where = ", ".join(f"{path}={value_text(value)}" for path, value in hardest.values.items())
    return typical_section(again.scenario, result.seed, loss, of=f"the hardest cell, {where}")


def sweep_report(result: SweepResult) -> Report:
    sweep = _Sweep(result)
    is_few = prod(len(axis.values) for axis in sweep.axes[1:]) <= len(INKS)
    drawn = _curve_sections(sweep) if is_few else _map_sections(sweep)
    sections = [*drawn, Section("The figures", body_of(sweep_page(result))), *_typical(result)]
    basis = f"{some(len(result.cells), 'cell')} of {fights_text([cell.runs for cell in result.cells])}"
    return Report(result.name, answer(result), basis, sections)


# The CSV file


def sweep_records(result: SweepResult) -> Iterator[Record]:
    for cell in result.cells:
        rates = {"win_rate": wins(cell), "draw_rate": Rate(cell.draw_rate, cell.draw_interval)}
        yield cell.values | rates | fields(cell, *_COSTS, "runs")


VIEW = View(SweepResult.model_validate, sweep_page, sweep_report, sweep_records)
