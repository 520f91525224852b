"""Everyone's state at one moment of a fight, as a table."""

from itertools import groupby

from sim.names import spoken
from sim.report.formats.page import Grid
from sim.studies.replay.sheets import EMPTY, Sheet

_STATES = {"reached": "got away"}
_NUMBERS = {"wounds": "Wounds", "traumas": "Traumas", "focus": "Focus", "hero_points": "Hero Points", "zone": "Zone"}


def sheets_grid(sheets: dict[str, Sheet]) -> Grid:
    """Neighbours in the same state share a row, as in: Stormtrooper 1–4."""
    alike = [[*names] for _, names in groupby(sheets, sheets.__getitem__)]
    sheets = {
        names[0] if len(names) == 1 else f"{names[0]}–{names[-1].split()[-1]}": sheets[names[0]] for names in alike
    }
    columns = {
        "Combatant": list(map(spoken, sheets)),
        "Side": [spoken(sheet.side) for sheet in sheets.values()],
        "State": [
            ", ".join([_STATES.get(sheet.state, sheet.state), *sheet.statuses]).replace("_", " ")
            for sheet in sheets.values()
        ],
        "Boxes": [" ".join(f"[{row}]" for row in (s.temporary, s.critical) if row) for s in sheets.values()],
    }
    if any(sheet.stress.strip(EMPTY) for sheet in sheets.values()):
        columns["Stress"] = [f"[{sheet.stress}]" if sheet.stress else "" for sheet in sheets.values()]
    words = len(columns)
    for key, title in _NUMBERS.items():
        if any(values := [getattr(sheet, key) for sheet in sheets.values()]):
            columns[title] = list(map(str, values))
    return Grid(list(columns), [list(row) for row in zip(*columns.values(), strict=True)], words)
