"""The parts of an HTML report. Every plain string in them is text, which the template escapes."""

from typing import NamedTuple

from markupsafe import Markup

from sim.report.page import Grid, Line, Page, without_bars
from sim.report.story import Story


class Card(NamedTuple):
    label: str
    figure: str
    detail: str


class Chart(NamedTuple):
    title: str
    svg: Markup
    caption: str = ""
    sixths: int = 6  # of the page's width


Block = Line | Grid | Chart | Story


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


def tables_of(page: Page) -> list[Block]:
    """A terminal page without its title, its commands and its bars, which a report has in its own way."""
    return [
        without_bars(block) if isinstance(block, Grid) else block
        for block in page
        if isinstance(block, Grid) or block.tone not in ("title", "command")
    ]
