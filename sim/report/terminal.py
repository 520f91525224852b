"""Pages on a terminal."""

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from sim.report.page import Grid, Line, Page

PIPED_WIDTH = 110
_STYLES = {"title": "bold", "answer": "bold cyan", "heading": "bold", "aside": "dim", "warning": "yellow"}


def _table(grid: Grid) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for at, column in enumerate(grid.columns):
        table.add_column(Text(column), justify="left" if at < grid.words or not column else "right", overflow="fold")
    for row in grid.rows:
        table.add_row(*map(Text, row))
    return table


def print_page(page: Page) -> None:
    console = Console()
    if not console.is_terminal:
        console = Console(width=PIPED_WIDTH)
    previous: Line | Grid | None = None
    for block in page:
        is_break = isinstance(block, Grid) or isinstance(previous, Grid) or block.tone in ("title", "heading", "answer")
        under_heading = isinstance(previous, Line) and previous.tone == "heading"
        if previous and is_break and not under_heading:
            console.line()
        if isinstance(block, Grid):
            console.print(_table(block))
        elif block.tone == "command" or not console.is_terminal:  # unbroken, for copying or searching
            console.print(Text(" " * block.indent + block.text), soft_wrap=True)
        else:
            text = Text(block.text, _STYLES.get(block.tone, ""))
            console.print(Padding(text, (0, 0, 0, block.indent), expand=False))
        previous = block
