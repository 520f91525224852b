"""The kinds of chart, as plain data. `charts.py` draws them, and only for HTML, since matplotlib is slow to import.

A `width` is a share of the page's.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from sim.names import printable
from sim.report.formats.figures import Cell, Estimated, Interval, Measured, Rate

Scale = Literal["rate", "points", "number"]
"""A rate runs from 0 to 100%. Points are differences between rates."""

MOST_WRITTEN_CELLS = 16  # along each side of a heat map; a larger one has colours alone


class Ink(NamedTuple):
    """A colour, with a hatch, a marker and a dash that tell it apart in black and white."""

    colour: str
    hatch: str
    marker: str
    dash: str


# Okabe and Ito's colours, which readers with any common colour blindness tell apart.
BLUE = Ink("#0072b2", "", "o", "-")
RED = Ink("#d55e00", "////", "s", "--")
GREY = Ink("#98a1ad", "----", "D", ":")
GREEN = Ink("#009e73", "\\\\\\\\", "^", "-.")
SKY = Ink("#56b4e9", "||||", "v", "--")
ORANGE = Ink("#e69f00", "xxxx", "P", "-")
PINK = Ink("#cc79a7", "++++", "X", ":")
INKS = (BLUE, RED, GREEN, ORANGE, PINK, SKY)


class Row(NamedTuple):
    label: str
    figure: Measured | None = None  # None makes the row a heading
    ink: Ink = BLUE
    note: Cell = ""  # written at the right, in place of the figure
    is_minor: bool = False  # it qualifies the row above, and has a fainter label


class Series(NamedTuple):
    label: str
    ink: Ink
    values: Sequence[float]


class Bars(NamedTuple):
    """A rate on each row."""

    rows: Sequence[Row]
    axis: str = ""
    width: float = 1


class Forest(NamedTuple):
    """A mark and its interval on each row, beside a line or bands to judge them by."""

    rows: Sequence[Row]
    axis: str
    scale: Scale = "points"
    line: float | None = 0
    bands: Mapping[str, Interval] | None = None
    key: Mapping[Ink, str] | None = None
    limits: Interval | None = None


class Tornado(NamedTuple):
    """Two bars on each row, such as one dot less and one dot more. Two that point the same way split the row."""

    labels: Sequence[str]
    sides: Mapping[str, Sequence[Measured | None]]
    axis: str
    scale: Scale


class Shares(NamedTuple):
    """Each row's parts, as shares of its whole."""

    labels: Sequence[str]
    parts: Sequence[Series]
    axis: str


class Columns(NamedTuple):
    """Stacked rates over evenly spaced whole numbers, with the interval of each stack."""

    at: Sequence[float]
    parts: Sequence[Series]
    wholes: Sequence[Estimated]
    axis: str
    width: float = 1


class Curves(NamedTuple):
    """Lines in their intervals. If `along` holds words, which have no order, there are marks and no lines."""

    along: Sequence[Any]
    lines: Mapping[str, Sequence[Estimated | None]]
    titles: tuple[str, str]  # across, up
    scale: Scale = "number"
    width: float = 1


class HeatMap(NamedTuple):
    """Rates by row and column."""

    across: Sequence[Any]
    down: Sequence[Any]
    cells: Sequence[Sequence[Rate | None]]
    titles: tuple[str, str, str]  # across, down, and of the colours


Plot = Bars | Forest | Tornado | Shares | Columns | Curves | HeatMap


def short(label: str, most: int = 44) -> str:
    """Cut in the middle, since paths differ at both ends. The tables have every name whole."""
    label = printable(label)
    return label if len(label) <= most else f"{label[: most // 2]}…{label[1 - most // 2 :]}"
