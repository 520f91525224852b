"""The parts of an HTML report. Every plain string in them is text, which the template escapes."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from sim.report.formats.figures import Measured
from sim.report.formats.page import Grid, Line, Page
from sim.report.formats.plots import Plot, Row

ROWS_A_PAGE = 36
MOST_PAGES = 3  # of one chart, since each is slow to draw
WHISKERS = "Whiskers are 95% intervals."


class Card(NamedTuple):
    """A headline figure, at the top of the report."""

    label: str
    figure: Measured | str
    detail: str = ""  # for words; a figure shows its interval here


class Chart(NamedTuple):
    title: str
    plot: Plot
    caption: str = ""
    sixths: int = 6  # of the page's width


class Crosstable(NamedTuple):
    """A heat map as a table, which holds long names and many columns better than a chart."""

    title: str
    grid: Grid  # names in its first column, and then `Heat` or text
    caption: str


class Listing(NamedTuple):
    """A file's text, to copy."""

    title: str
    text: str


class Round(NamedTuple):
    title: str
    standing: str  # who is still up when it ends
    turns: list[list[Line]]  # a heading says whose turn it is, and an aside is a roll of the dice


class Story(NamedTuple):
    """One fight, to read."""

    seed: int
    fight: int
    rounds: list[Round]
    left_out: int  # events, from the start of a very long fight
    outcome: str
    sheets: Grid


Block = Line | Grid | Chart | Crosstable | Listing | Story


class Section(NamedTuple):
    title: str
    blocks: Sequence[Block]  # with none, the section is left out


class Report(NamedTuple):
    title: str
    answer: str
    basis: str  # how many fights the figures rest on
    sections: list[Section]
    cards: Sequence[Card] = ()
    description: str = ""

    def with_sections(self, more: list[Section]) -> "Report":
        """They go last, but before a fight to read, which is long."""
        stories = (at for at, each in enumerate(self.sections) if any(isinstance(one, Story) for one in each.blocks))
        at = next(stories, len(self.sections))
        return self._replace(sections=[*self.sections[:at], *more, *self.sections[at:]])


def in_pages(title: str, rows: list[Row]) -> Iterator[tuple[str, list[Row]]]:
    """Cut a long chart's rows into parts that each fit a printed page. A part repeats the heading that it is under."""
    if len(rows) > (most := MOST_PAGES * ROWS_A_PAGE):
        title, rows = f"{title} (the first rows only; the tables have them all)", rows[:most]
    size = ceil(len(rows) / ceil(len(rows) / ROWS_A_PAGE))
    heading: list[Row] = []
    for start in range(0, len(rows), size):
        part = rows[start : start + size]
        shown = [*(heading if part[0].figure else ()), *(part if part[-1].figure else part[:-1])]
        yield f"{title}, continued" if start else title, shown
        heading = [row for row in (*heading, *part) if not row.figure][-1:]


def body_of(page: Page) -> Page:
    """A page without its title and answer, which a report has in its header."""
    return [block for block in page if isinstance(block, Grid) or block.tone not in ("title", "answer")]
