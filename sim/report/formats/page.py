"""A page: the lines and tables that the terminal and Markdown print, and that an HTML report includes.

Every string in a page is text: a format escapes it, and never reads it as markup.
"""

import unicodedata
from collections.abc import Sequence
from typing import Literal, NamedTuple

from sim.names import printable
from sim.report.formats.figures import Bar, Cell


class Line(NamedTuple):
    text: str
    tone: Literal["plain", "title", "answer", "heading", "subheading", "aside", "warning", "command"] = "plain"
    indent: int = 0
    is_detail: bool = False


class Grid(NamedTuple):
    columns: list[str]
    rows: Sequence[Sequence[Cell]]
    words: int = 1  # how many columns, from the left, hold words and not figures
    titled: bool = True  # false where a terminal can do without the titles
    is_detail: bool = False

    def only_columns(self, kept: Sequence[int]) -> "Grid":
        rows = [[row[at] for at in kept] for row in self.rows]
        words = sum(at < self.words for at in kept)
        return self._replace(columns=[self.columns[at] for at in kept], rows=rows, words=words)

    def without_bars(self) -> "Grid":
        bars = {at for row in self.rows for at, cell in enumerate(row) if isinstance(cell, Bar)}
        return self.only_columns([at for at in range(len(self.columns)) if at not in bars])


Page = list[Line | Grid]


def details(*blocks: Line | Grid) -> Page:
    """These blocks, marked so that a terminal shows them only with --details. Markdown and HTML always do."""
    return [block._replace(is_detail=True) for block in blocks]


def in_brief(page: Page) -> Page:
    """Without its details, and saying so. Commands to paste stay last."""
    kept = [block for block in page if not block.is_detail]
    if len(kept) < len(page):
        told = (at for at, block in enumerate(kept, 1) if isinstance(block, Grid) or block.tone != "command")
        kept.insert(max(told, default=0), Line("Add --details for the rest.", "aside"))
    return kept


def inert(line: str) -> str:
    """Like `printable`, for a line whose spaces matter, such as a command to paste."""
    if line.isprintable():
        return line
    return "".join(
        each if unicodedata.category(each) == "Zs" else printable(each) or " " * each.isspace() for each in line
    )
