"""The page of `sweep`."""

from math import prod
from typing import Any

from sim.report.formats.page import Grid, Line, Page, bar, file_warnings, mean_text, percent, percent_range
from sim.report.views.differences import fights_text, value_text, wins_clause
from sim.studies.sweep.sweep import Cell, SweepResult

MOST_ROWS = 200
MOST_COLUMNS = 12
EXTREMES = 10  # cells shown from each end of a grid too large to list
MOST_SKIPPED = 5


def short_names(paths: list[str]) -> list[str]:
    """The shortest endings, of two steps at least, that tell the paths apart."""
    steps = [[step for step in path.split(".") if step not in ("stats", "skillsets")] for path in paths]
    for length in range(2, max(map(len, steps)) + 1):
        if len(set(names := [".".join(each[-length:]) for each in steps])) == len(paths):
            return names
    return paths


def _where(values: dict[str, Any]) -> str:
    names = short_names(list(values))
    return ", ".join(f"{name}={value_text(value)}" for name, value in zip(names, values.values(), strict=True))


def answer(result: SweepResult) -> str:
    """The whole study in a sentence."""
    low, high = (pick(result.cells, key=lambda cell: cell.win_rate) for pick in (min, max))
    if low.win_rate == high.win_rate:
        wins = wins_clause(percent(low.win_rate), result.scenario)
        return f"The party {wins} ({percent_range(low.interval)}) in every cell."
    least = wins_clause(f"from {percent(low.win_rate)}", result.scenario)
    return f"The party {least} ({_where(low.values)}) to {percent(high.win_rate)} ({_where(high.values)})."


def _listing(result: SweepResult, cells: list[Cell]) -> Grid:
    rows = [
        [
            *map(value_text, cell.values.values()),
            percent(cell.win_rate),
            percent_range(cell.interval),
            *map(mean_text, (cell.rounds, cell.wounds, cell.focus_left)),
            bar(cell.win_rate, 16 if len(result.vary) == 1 else 0),
        ]
        for cell in cells
    ]
    columns = [*short_names(list(result.vary)), "Party wins", "95% interval", "Rounds", "Wounds", "Focus left", ""]
    return Grid(columns, rows, words=len(result.vary))


def _crossed(result: SweepResult) -> Page:
    """Two paths: the one with fewer values goes across."""
    names = dict(zip(result.vary, short_names(list(result.vary)), strict=True))
    down, across = sorted(result.vary, key=lambda path: -len(result.vary[path]))
    rates = {(repr(cell.values[down]), repr(cell.values[across])): percent(cell.win_rate) for cell in result.cells}
    rows = [
        [value_text(row), *(rates.get((repr(row), repr(column)), "") for column in result.vary[across])]
        for row in result.vary[down]
    ]
    reach = max(abs(edge - cell.win_rate) for cell in result.cells for edge in cell.interval)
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
    page: Page = [Line(f"{result.name}: {size:,} cell{'s' * (size > 1)} of {fights}, seed {result.seed}", "title")]
    if result.partial:
        page.append(Line(f"PARTIAL: stopped early, with figures for {len(result.cells):,} of the cells.", "warning"))
    page += [Line(answer(result), "answer"), *file_warnings(result.file_warnings), *_figures(result)]
    page += [
        Line(f"Not played, {_where(each.values)}: {each.reason}", "warning") for each in result.skipped[:MOST_SKIPPED]
    ]
    if len(result.skipped) > MOST_SKIPPED:
        page.append(Line(f"{len(result.skipped):,} cells in all were not played. The JSON lists them.", "warning"))
    return page
