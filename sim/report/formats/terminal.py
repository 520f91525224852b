"""Pages on a terminal."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from sim.names import printable
from sim.report.formats.figures import Bar, Cell, Change, cell_text
from sim.report.formats.page import Grid, Line, Page, inert

PIPED_WIDTH = 110
GAP = 2
NARROWEST_WORDS = 14
_STYLES = {
    "title": "bold",
    "answer": "bold cyan",
    "heading": "bold",
    "subheading": "bold",
    "aside": "dim",
    "warning": "yellow",
}


def _wrapped(console: Console, text: str, width: int) -> list[str]:
    if cell_len(text) <= width:
        return [text]
    return [line.plain.rstrip() for line in Text(text).wrap(console, max(2, width), overflow="fold")]


def _widths(grid: Grid, *, wrap_titles: bool = False) -> list[int]:
    widths = []
    for at, title in enumerate(grid.columns):
        cells = (str(row[at]) for row in grid.rows)
        widths.append(max(map(cell_len, ["", *(title.split() if wrap_titles else [title]), *cells])))
    return widths


def _span(widths: list[int]) -> int:
    return sum(widths) + GAP * (len(widths) - 1)


def _written(grid: Grid, *, tight: bool = False) -> Grid:
    """With every cell but a bar as text. In a column with stars, the other figures leave room for one."""

    def has_star(cell: Cell) -> bool:
        return isinstance(cell, Change) and cell.clear

    def write(at: int, cell: Cell) -> Cell:
        room = " " * (at in starred and not has_star(cell))
        return cell if isinstance(cell, Bar) else printable(cell_text(cell, tight=tight)) + room

    starred = {at for row in grid.rows for at, cell in enumerate(row) if has_star(cell)}
    rows = [[write(at, cell) for at, cell in enumerate(row)] for row in grid.rows]
    return grid._replace(columns=[*map(printable, grid.columns)], rows=rows)


def _fitted(grid: Grid, room: int) -> list[tuple[Grid, list[int]]]:
    """The grid in one or more parts, each with its columns' widths. If it is too wide, its bars and spaces go first."""
    roomy = _written(grid)
    if _span(widths := _widths(roomy)) <= room:
        return [(roomy, widths)]
    return _squeezed(_written(grid.without_bars(), tight=True), room)


def _squeezed(grid: Grid, room: int) -> list[tuple[Grid, list[int]]]:
    """Wrap the titles, then the words, and if it is still too wide cut it in two. A figure is never broken."""
    whole, widths = _widths(grid), _widths(grid, wrap_titles=True)
    for at in sorted(range(len(widths)), key=lambda at: whole[at] - widths[at]):
        if _span(widths) + whole[at] - widths[at] <= room:
            widths[at] = whole[at]
    wordy = [at for at in range(len(widths)) if at < grid.words or widths[at] > 2 * NARROWEST_WORDS]
    while wordy and _span(widths) > room and widths[widest := max(wordy, key=widths.__getitem__)] > NARROWEST_WORDS:
        widths[widest] -= 1
    if _span(widths) <= room or len(widths) <= 2:
        return [(grid, widths)]
    half = (len(widths) + 2) // 2
    parts = (list(range(half)), [0, *range(half, len(widths))])
    return [fitted for kept in parts for fitted in _squeezed(grid.only_columns(kept), room)]


def _row(console: Console, grid: Grid, widths: list[int], cells: Sequence[Cell]) -> list[str]:
    wrapped = [_wrapped(console, str(cell), width) for cell, width in zip(cells, widths, strict=True)]
    if cells is grid.columns:
        wrapped = [[""] * (max(map(len, wrapped)) - len(lines)) + lines for lines in wrapped]
    lines = []
    for parts in zip_longest(*wrapped, fillvalue=""):
        padded = []
        for at, (part, width) in enumerate(zip(parts, widths, strict=True)):
            pad = " " * (width - cell_len(part))
            padded.append(part + pad if at < grid.words or not grid.columns[at] else pad + part)
        lines.append((" " * GAP).join(padded).rstrip())
    return lines


def _grid_lines(console: Console, whole: Grid) -> Iterator[Text]:
    for number, (grid, widths) in enumerate(_fitted(whole, console.width)):
        if number:
            yield Text()
        if grid.titled:
            *upper, last = _row(console, grid, widths, grid.columns)
            yield from (Text(line, "bold") for line in upper)
            yield Text(last, "bold underline")
            if not console.is_terminal:
                yield Text("─" * _span(widths[: len(grid.without_bars().columns)]))
        yield from (Text(line) for row in grid.rows for line in _row(console, grid, widths, row))


def _text_lines(console: Console, line: Line) -> Iterator[Text]:
    text, room = (inert if line.tone == "command" else printable)(line.text), console.width - line.indent
    if line.tone == "command" or not console.is_terminal:  # unbroken, for copying or searching
        yield Text(" " * line.indent + text)
        return
    hanging = 2 * (cell_len(text) > room and line.tone not in ("title", "answer"))
    for number, part in enumerate(_wrapped(console, text, room - hanging)):
        yield Text(" " * (line.indent + hanging * bool(number)) + part, _STYLES.get(line.tone, ""))


def _has_gap(above: Line | Grid, below: Line | Grid) -> bool:
    if isinstance(above, Line) and (above.tone == "heading" or (above.tone == "title" and isinstance(below, Line))):
        return isinstance(below, Line) and (above.tone, below.tone) == ("title", "heading")
    if any(isinstance(block, Grid) and block.titled for block in (above, below)):
        return True
    return isinstance(below, Line) and below.tone in ("title", "heading", "subheading", "answer")


def print_page(page: Page) -> None:
    console = Console()
    if not console.is_terminal:
        console = Console(width=PIPED_WIDTH)
    with console:  # in one write, so that `| head` need not break the pipe
        for at, block in enumerate(page):
            lines = list(_grid_lines(console, block) if isinstance(block, Grid) else _text_lines(console, block))
            # Titles that wrap onto two lines leave enough white above a table.
            has_own_gap = isinstance(block, Grid) and console.is_terminal and lines[0].style == "bold"
            if at and _has_gap(page[at - 1], block) and not has_own_gap:
                console.line()
            console.print(Text("\n").join(lines), soft_wrap=True)
