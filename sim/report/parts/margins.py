"""Saying a small uncertainty once: the figures go without a ±, and one line answers for them all."""

from collections.abc import Iterable, Iterator
from math import ceil

from sim.report.formats.figures import Cell, Measured, Phrase, Points, Rate, Rounded
from sim.report.formats.page import Grid, Line, Page


def _rounded(cell: Cell) -> Cell:
    if isinstance(cell, Phrase):
        return Phrase(*map(_rounded, cell.parts))
    return Rounded(cell) if isinstance(cell, Measured) else cell


def aloud(*sentences: Cell) -> str:
    """With their figures rounded. Give them to `small_table` or `margin_note` too."""
    return " ".join(str(_rounded(each)) for each in sentences)


def _figures_in(cells: Iterable[Cell]) -> Iterator[Measured]:
    for cell in cells:
        if isinstance(cell, Phrase):
            yield from _figures_in(cell.parts)
        elif isinstance(cell, Measured):
            yield cell


def margin_note(*cells: Cell) -> Page:
    """How far off those of these figures may be that `Rounded` shows with no ±."""
    figures = [each for each in _figures_in(cells) if each.reach]
    small = [each for each in figures if each.is_firm]
    rates = [100 * each.reach for each in small if isinstance(each, Rate | Points)]
    means = [each.reach for each in small if not isinstance(each, Rate | Points)]
    points = ceil(round(max(rates, default=0), 1)) or 1
    margins = [f"a percentage by {points} point{'s' * (points > 1)}"] if rates else []
    margins += [f"an average by {max(0.1, *means):.1f}"] if means else []
    if not margins:
        return [Line("± is how far the luck of the dice could move a figure (95% interval).", "aside")] * bool(figures)
    unless = ", or by the ± shown" * (len(small) < len(figures))
    return [Line(f"The luck of the dice could move {' and '.join(margins)}{unless} (95% intervals).", "aside")]


def small_table(grid: Grid, *said: Cell) -> Page:
    """The table with its figures rounded, and their margin. `said` is what the page says `aloud`."""
    rows = [[_rounded(cell) for cell in row] for row in grid.rows]
    return [grid._replace(rows=rows), *margin_note(*said, *(cell for row in grid.rows for cell in row))]
