"""The report's sentences and tables, as the page takes them."""

from typing import Any

from sim.report.formats.figures import cell_text
from sim.report.formats.page import Grid
from sim.report.parts.headings import as_written_text
from sim.studies.common.results import PartyPlay


def play_note(play: PartyPlay | None) -> str:
    how = "To change that, pick Sensible play for the party, on the Encounter tab"
    return as_written_text(play, how).replace("_", " ")


def as_table(grid: Grid) -> dict[str, Any]:
    return {"columns": grid.columns, "rows": [list(map(cell_text, row)) for row in grid.rows]}
