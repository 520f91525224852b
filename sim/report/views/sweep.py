"""The view of `sweep`."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil, prod
from typing import Any, NamedTuple, TypeVar

from sim.names import capital, some
from sim.report.formats.figures import Bar, Cell, Estimated, Mean, Measured, Rate, Rounded, value_text
from sim.report.formats.layout import Chart, Report, Section, body_of
from sim.report.formats.page import Grid, Line, Page, details
from sim.report.formats.plots import INKS, MOST_WRITTEN_CELLS, Curves, HeatMap, short
from sim.report.formats.spreadsheet import LAST, Record, fields
from sim.report.parts.changes import PathWords, value_words
from sim.report.parts.gauges import GaugeWords, shown
from sim.report.parts.headings import fights_text, opening
from sim.report.parts.margins import small_table
from sim.report.parts.typical import deadliest_of, typical_section
from sim.report.parts.wins import wins
from sim.report.view import View
from sim.scenario.edit.paths import edit
from sim.scenario.load import load_document
from sim.studies.measures.readings import RATING, ROUNDS, WIN_RATE, Gauge, label_of, plain_gauge
from sim.studies.run import run
from sim.studies.sweep.cells import Cell as SweepCell
from sim.studies.sweep.sweep import SweepResult

Item = TypeVar("Item")

FEW_ROWS = 30  # listed without --details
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
_WINS = plain_gauge(WIN_RATE)
INTERVALS = "Bands and whiskers are 95% intervals."
_COSTS = {"rounds": "Rounds", "wounds": "The party's Wounds", "focus_left": "The party's Focus left"}


def _figure(cell: SweepCell, gauge: Gauge) -> Measured | None:
    estimate = cell.score if gauge.key == RATING else cell.figures.get(gauge.key)
    return wins(cell) if gauge.key == WIN_RATE else shown(gauge, estimate) if estimate else None


def _cell(cell: SweepCell, gauge: Gauge) -> Cell:
    figure = _figure(cell, gauge)
    return label_of(figure.value) if figure and gauge.own_key == RATING else figure or "none"


def _where(result: SweepResult, values: dict[str, Any]) -> str:
    """Such as: Stormtroopers: 5; Wound penalty: 2."""
    labels = PathWords(result.scenario).labels(values)
    return "; ".join(f"{label}: {value_words(value)}" for label, value in zip(labels, values.values(), strict=True))


def _span(result: SweepResult, gauge: Gauge, is_placed: bool) -> str:
    """How far one figure moves over the grid."""
    words = GaugeWords(result.scenario)
    found = [(figure.value, cell) for cell in result.cells if (figure := _figure(cell, gauge))]
    if not found:
        return f"There is no figure for {words.title(gauge)}."
    ends = [pick(found, key=lambda each: each[0])[1] for pick in (min, max)]
    low, high = (str(Rounded(each) if isinstance(each := _cell(end, gauge), Measured) else each) for end in ends)
    if low == high:
        everywhere = ", whichever values were tried" * (len(found) == len(result.cells) > 1)
        return f"{capital(words.clause(gauge, low))}{everywhere}."
    between = f"anything from {low} to {high}" if gauge.own_key == RATING else f"between {low} and {high}"
    span = capital(words.clause(gauge, between))
    least, most = (_where(result, end.values) for end in ends)
    lowest, highest = ("easiest", "hardest") if gauge.own_key == RATING else ("lowest", "highest")
    return f"{span}. That is {lowest} with {least}, and {highest} with {most}." if is_placed else f"{span}."


def _rated(result: SweepResult) -> list[Gauge]:
    """An adventure has no one rating, and nor has a record that was saved without them."""
    return [plain_gauge(RATING)] if result.cells[0].rating else []


def answer(result: SweepResult) -> str:
    first, *others = dict.fromkeys([*result.show, _WINS, *_rated(result)])
    return " ".join([_span(result, first, True), *(_span(result, gauge, False) for gauge in others[:1])])


# The page, for the terminal and Markdown


def _listing(result: SweepResult, cells: list[SweepCell], *, in_full: bool = False) -> Grid:
    gauges = list(dict.fromkeys([*_rated(result), _WINS, *result.show]))
    costs = [key for key in _COSTS if in_full and not (key == "rounds" and plain_gauge(ROUNDS) in gauges)]
    rows: list[list[Cell]] = [
        [
            *map(value_words, cell.values.values()),
            *(_cell(cell, gauge) for gauge in gauges),
            *(Mean.of(getattr(cell, key)) for key in costs),
            Bar(cell.win_rate, 16 if len(result.vary) == 1 and not (in_full or result.show) else 0),
        ]
        for cell in cells
    ]
    titles = [*PathWords(result.scenario).labels(result.vary), *map(GaugeWords(result.scenario).title, gauges)]
    titles += [capital(_COSTS[key].removeprefix("The party's ")) for key in costs]
    return Grid([*titles, ""], rows, len(result.vary) + len(_rated(result)))


def _crossed(result: SweepResult, gauge: Gauge) -> Page:
    """Two paths: the one with fewer values goes across."""
    names = dict(zip(result.vary, PathWords(result.scenario).labels(result.vary), strict=True))
    down, across = sorted(result.vary, key=lambda path: -len(result.vary[path]))
    found = {(repr(cell.values[down]), repr(cell.values[across])): _cell(cell, gauge) for cell in result.cells}
    rows: list[list[Cell]] = [
        [value_words(row), *(found.get((repr(row), repr(column)), "") for column in result.vary[across])]
        for row in result.vary[down]
    ]
    return [
        Line(f"{GaugeWords(result.scenario).title(gauge)}, with {names[across]} across", "heading"),
        *small_table(Grid([names[down], *map(value_words, result.vary[across])], rows)),
    ]


def _extremes(result: SweepResult, each_end: int) -> list[SweepCell]:
    """By the figure that the answer is about."""
    gauge = (result.show or [_WINS])[0]
    ranked = sorted(result.cells, key=lambda cell: figure.value if (figure := _figure(cell, gauge)) else 0)
    return ranked[:each_end] + ranked[-each_end:]


def _figures(result: SweepResult) -> Page:
    cells, sizes = result.cells, [len(values) for values in result.vary.values()]
    if len(sizes) == 2 and 1 < min(sizes) <= MOST_COLUMNS and max(sizes) <= MOST_ROWS:
        page = [block for gauge in result.show or [_WINS] for block in _crossed(result, gauge)]
    elif len(cells) <= FEW_ROWS:
        page = small_table(_listing(result, cells))
    else:
        page = [Line(f"The lowest and highest of {len(cells):,} cells", "heading")]
        page += small_table(_listing(result, _extremes(result, FEW_ROWS // 6)))
    is_whole = len(cells) <= MOST_ROWS
    page += details(
        Line("In full" if is_whole else "The lowest and highest cells in full", "heading"),
        _listing(result, cells if is_whole else _extremes(result, EXTREMES), in_full=True),
    )
    elsewhere = Line(f"All {len(cells):,} are in the JSON and the CSV: --json, --format csv or --out.", "aside")
    return page if is_whole else [*page, elsewhere]


def sweep_page(result: SweepResult) -> Page:
    size, fights = prod(map(len, result.vary.values())), fights_text([cell.runs for cell in result.cells])
    basis = f"{size:,} cell{'s' * (size > 1)} of {fights}"
    played = f"with figures for {len(result.cells):,} of the cells"
    page = opening(result, result.name, basis, answer(result), played) + _figures(result)
    for each in result.skipped[:MOST_SKIPPED]:
        page.append(Line(f"Not played ({_where(result, each.values)}): {each.reason}", "warning"))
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
        return f"{self.name}, up or down" if all(value.startswith(("+", "-")) for value in self.values) else self.name


Setting = dict[str, str]
"""A value for some of the paths."""


def _spread(items: list[Item], most: int) -> list[Item]:
    """Evenly spaced, with the first and the last."""
    return items if len(items) <= most else [items[at * (len(items) - 1) // (most - 1)] for at in range(most)]


class _Sweep:
    """The cells by their values, and the axes in the order that suits a chart: numbers first, the longest first."""

    def __init__(self, result: SweepResult) -> None:
        self.result = result
        names = dict(zip(result.vary, PathWords(result.scenario).labels(result.vary), strict=True))
        axes = [_Axis(path, names[path], list(map(value_text, values))) for path, values in result.vary.items()]
        self.axes = sorted(axes, key=lambda axis: (len(axis.values) == 1, not axis.is_numeric, -len(axis.values)))
        self.cells = {tuple(value_text(cell.values[axis.path]) for axis in self.axes): cell for cell in result.cells}

    def cell(self, setting: Setting) -> SweepCell | None:
        return self.cells.get(tuple(setting[axis.path] for axis in self.axes))

    def wins(self, setting: Setting) -> Rate | None:
        return wins(cell) if (cell := self.cell(setting)) else None

    def figure(self, setting: Setting, key: Gauge | str) -> Estimated | None:
        """`key` is a gauge, or one of the costs that every cell has."""
        cell = self.cell(setting)
        return _figure(cell, key) if cell and isinstance(key, Gauge) else getattr(cell, str(key), None)

    def settings(self, start: int) -> list[Setting]:
        """Every combination of the axes from this one on."""
        axes = self.axes[start:]
        paths = [axis.path for axis in axes]
        return [dict(zip(paths, values, strict=True)) for values in product(*(axis.values for axis in axes))]

    def label(self, setting: Setting) -> str:
        axes = (axis for axis in self.axes if axis.path in setting and len(axis.values) > 1)
        return "; ".join(f"{axis.name}: {value_words(setting[axis.path])}" for axis in axes)

    def curves(self, axis: _Axis, lines: dict[str, Setting], key: Gauge | str, width: float) -> Curves:
        values = _spread(axis.values, MOST_POINTS)
        figures = {
            label: [self.figure(setting | {axis.path: value}, key) for value in values]
            for label, setting in lines.items()
        }
        titles = (short(axis.title, round(90 * width)), WINS if width == 1 and key == _WINS else "")
        is_share = isinstance(key, Gauge) and key.is_share
        return Curves(axis.places(values), figures, titles, "rate" if is_share else "number", width)

    def asked_for(self) -> Iterator[tuple[str, Gauge]]:
        """The figures of --show that can be drawn, each with its title."""
        for gauge in self.result.show:
            if gauge != _WINS and any(_figure(cell, gauge) for cell in self.cells.values()):
                yield GaugeWords(self.result.scenario).title(gauge) + ", as a score" * (gauge.own_key == RATING), gauge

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
    first = [*sweep.asked_for(), ("How often the party wins", _WINS)]
    return [
        Section("", [Chart(title, sweep.curves(axis, lines, gauge, 1), INTERVALS) for title, gauge in first]),
        Section("Length and cost", costs),
    ]


def _map_sections(sweep: _Sweep) -> list[Section]:
    settings = sweep.settings(2)
    sides = [len(axis.values) for axis in sweep.axes[:2]]
    most = MOST_MAPS if max(sides) > MOST_WRITTEN_CELLS else min(MOST_MAPS, MOST_WRITTEN // prod(sides))
    maps = [sweep.heat_map(setting) for setting in _spread(settings, most)]
    which = f" These are {len(maps)} of {len(settings):,} such maps." if len(maps) < len(settings) else ""
    maps[-1] = maps[-1]._replace(caption=f"The CSV file has every cell with its 95% interval.{which}")
    slices = (
        Section(f"{title}, one change at a time, in 95% intervals", _slices(sweep, gauge))
        for title, gauge in (*sweep.asked_for(), (WINS, _WINS))
    )
    return [Section("", maps), *slices]


def _slices(sweep: _Sweep, gauge: Gauge) -> list[Chart]:
    middle = {axis.path: axis.values[len(axis.values) // 2] for axis in sweep.axes}
    return [
        Chart(
            axis.title,
            sweep.curves(axis, {"": middle}, gauge, 0.5),
            f"With {sweep.label({path: value for path, value in middle.items() if path != axis.path})}.",
            3,
        )
        for axis in sweep.axes
        if len(axis.values) > 1
    ]


def _typical(result: SweepResult) -> list[Section]:
    """A cell does not record a typical loss, so the first few fights of the hardest are played again to find one."""
    hardest = min(result.cells, key=lambda cell: cell.win_rate)
    if hardest.win_rate == 1:
        return []
    subject = edit(load_document(result.scenario), hardest.values)
    fights = min(hardest.runs, FIGHTS_SEARCHED, ceil(ROUNDS_SEARCHED / max(1, hardest.rounds.value)))
    again = run(subject, fights, result.seed, engine="simpy")
    loss = deadliest_of(again).typical_loss
    return typical_section(again.scenario, result.seed, loss, of=f"the hardest cell ({_where(result, hardest.values)})")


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
        record = cell.values | rates | fields(cell, *_COSTS, "runs")
        shown: Record = {}
        for gauge in (*_rated(result), *result.show):
            if gauge.own_key == RATING:
                shown[gauge.key] = _figure(cell, gauge) and _cell(cell, gauge)
            shown[gauge.figure_key] = _figure(cell, gauge)
        yield record | {LAST: shown}


VIEW = View(SweepResult.model_validate, sweep_page, sweep_report, sweep_records)
