"""Pages as Markdown."""

import re
from collections.abc import Sequence

from sim.names import printable
from sim.report.formats.figures import Cell
from sim.report.formats.page import Grid, Line, Page, inert

# An underscore inside a word marks nothing up, so jedi_knight is left as it is.
_MARKUP = re.compile(r"[\\`*\[\]<>|&$~#@]|(?<![^\W_])_|_(?![^\W_])|^[-+=]|:(?=//)|(?<=www)\.")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")
_TONES = {"title": "# {}", "heading": "## {}", "subheading": "### {}", "answer": "**{}**", "warning": "> {}"}


def _escaped(text: str, *, in_cell: bool = False) -> str:
    text = _MARKUP.sub(r"\\\g<0>", printable(text))
    return re.sub(r"^\\([-+=])", r"\1", text) if in_cell else _NUMBERED.sub(r"\1\\\2", text)


def _table(grid: Grid) -> str:
    def row(cells: Sequence[Cell]) -> str:
        return f"| {' | '.join(_escaped(str(cell), in_cell=True) for cell in cells)} |"

    rule = "|".join("---" if at < grid.words or not column else "--:" for at, column in enumerate(grid.columns))
    return "\n".join([row(grid.columns), f"|{rule}|", *map(row, grid.rows)])


def _line(line: Line) -> str:
    if line.tone == "command":
        return f"    {inert(line.text)}"
    return ("- {}" if line.indent else _TONES.get(line.tone, "{}")).format(_escaped(line.text))


def markdown(page: Page) -> str:
    return (
        "\n\n".join(_table(block.without_bars()) if isinstance(block, Grid) else _line(block) for block in page) + "\n"
    )
