"""The parts of an HTML report. Every plain string in them is text, which the template escapes."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from markupsafe import Markup

from sim.report.formats.charts import Row
from sim.report.formats.page import Grid, Line, Page, without_bars
from sim.report.html_views.story import Story

ROWS_A_PAGE = 36
MOST_PAGES = 3  # of one chart, since each is slow to draw


class Card(NamedTuple):
    label: str
    figure: str
    detail: str


class Chart(NamedTuple):
    title: str
    svg: Markup
    caption: str = ""
    sixths: int = 6  # of the page's width


class Listing(NamedTuple):
    """A file's text, to copy."""

    title: str
    text: str


Block = Line | Grid | Chart | Listing | Story


class Section(NamedTuple):
    title: str
    blocks: list[Block]


class Report(NamedTuple):
    title: str
    answer: str
    basis: str  # how many fights the figures rest on
    sections: list[Section]
    cards: tuple[Card, ...] = ()
    description: str = ""


def in_pages(title: str, rows: list[Row]) -> Iterator[tuple[str, list[Row]]]:
    """A long chart's rows in parts that each fit a printed page, and start under their heading."""
    if len(rows) > (most := MOST_PAGES * ROWS_A_PAGE):
        title, rows = f"{title} (the first rows only; the tables have them all)", rows[:most]
    size = ceil(len(rows) / ceil(len(rows) / ROWS_A_PAGE))
    heading: list[Row] = []
    for start in range(0, len(rows), size):
        part = rows[start : start + size]
        shown = [*(heading if part[0].estimate else ()), *(part if part[-1].estimate else part[:-1])]
        yield f"{title}, continued" if start else title, shown
        heading = [row for row in (*heading, *part) if not row.estimate][-1:]


def tables_of(page: Page) -> list[Block]:
    """A terminal page without its title, answer, commands and bars, which a report has in its own way."""
    return [
        without_bars(block) if isinstance(block, Grid) else block
        for block in page
        if isinstance(block, Grid) or block.tone not in ("title", "answer", "command")
    ]
