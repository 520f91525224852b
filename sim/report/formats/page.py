"""A result as a page of plain blocks, which each format then draws in its own way.

Every string in a page is text: a format escapes it, and never reads it as markup.
"""

import unicodedata
from collections.abc import Sequence
from typing import Literal, NamedTuple

from sim.names import printable
from sim.studies.common.results import Estimate, Interval

MOST_WARNINGS = 8


class Line(NamedTuple):
    text: str
    tone: Literal["plain", "title", "answer", "heading", "aside", "warning", "command"] = "plain"
    indent: int = 0


class Grid(NamedTuple):
    columns: list[str]
    rows: list[list[str]]
    words: int = 1  # how many columns, from the left, hold words and not figures
    titled: bool = True  # false where a terminal can do without the titles


Page = list[Line | Grid]


def inert(line: str) -> str:
    """Like `printable`, for a line whose spaces matter, such as a command to paste."""
    if line.isprintable():
        return line
    return "".join(
        each if unicodedata.category(each) == "Zs" else printable(each) or " " * each.isspace() for each in line
    )


def file_warnings(warnings: list[str]) -> list[Line]:
    more = len(warnings) - MOST_WARNINGS
    rest = [f"{more} more; `holotable check` lists them all, with their lines"] * (more > 0)
    return [Line(f"Warning: {warning}", "warning") for warning in (*warnings[:MOST_WARNINGS], *rest)]


def percent(rate: float) -> str:
    """Never rounded to 0 or 100 unless it is."""
    if 0 < rate < 0.0005 or 0.9995 < rate < 1:
        return "<0.1%" if rate < 0.5 else ">99.9%"
    return f"{rate:.1%}"


def percent_range(interval: Interval) -> str:
    low, high = interval
    places = 1 if high - low >= 0.002 else 2 if high - low >= 0.0002 else 3
    return f"{100 * low:.{places}f}–{100 * high:.{places}f}%"


def _reach(estimate: Estimate) -> float:
    return max(abs(edge - estimate.value) for edge in estimate.interval)


def rate_text(estimate: Estimate) -> str:
    """Such as 21.3% ±0.8."""
    return f"{percent(estimate.value)} ±{max(0.1, 100 * _reach(estimate)):.1f}"


def mean_text(estimate: Estimate) -> str:
    """Such as 4.21 ±0.03. One that cannot vary has no ±, and one never seen is a bare 0 with its ±."""
    reach = _reach(estimate)
    if not reach:
        return f"{estimate.value:g}"
    places = 1 if reach >= 0.095 else 2
    return f"{estimate.value:.{places if estimate.value else 0}f} ±{max(0.01, reach):.{places}f}"


def has_bars(grid: Grid) -> bool:
    return not grid.columns[-1] and not any(row[-1].strip("█") for row in grid.rows)


def only_columns(grid: Grid, kept: Sequence[int]) -> Grid:
    rows = [[row[at] for at in kept] for row in grid.rows]
    return Grid([grid.columns[at] for at in kept], rows, sum(at < grid.words for at in kept), grid.titled)


def without_bars(grid: Grid) -> Grid:
    return only_columns(grid, range(len(grid.columns) - 1)) if has_bars(grid) else grid


def bar(rate: float, width: int = 24) -> str:
    return "█" * round(rate * width)
