"""The page of `replay`."""

from itertools import groupby

from sim.report.formats.page import Grid, Line, Page
from sim.studies.replay.replay import ReplayResult
from sim.studies.replay.sheets import EMPTY, Sheet

_NUMBERS = {"wounds": "Wounds", "traumas": "Traumas", "focus": "Focus", "hero_points": "Hero Points", "zone": "Zone"}


def sheets_grid(sheets: dict[str, Sheet]) -> Grid:
    """Copies in a row that stand alike share a line."""
    alike = [[*names] for _, names in groupby(sheets, sheets.__getitem__)]
    sheets = {
        names[0] if len(names) == 1 else f"{names[0]}–{names[-1].split()[-1]}": sheets[names[0]] for names in alike
    }
    columns = {
        "Combatant": list(sheets),
        "Side": [sheet.side for sheet in sheets.values()],
        "State": [", ".join([sheet.state, *sheet.statuses]).replace("_", " ") for sheet in sheets.values()],
        "Boxes": [" ".join(f"[{row}]" for row in (s.temporary, s.critical) if row) for s in sheets.values()],
    }
    if any(sheet.stress.strip(EMPTY) for sheet in sheets.values()):
        columns["Stress"] = [f"[{sheet.stress}]" if sheet.stress else "" for sheet in sheets.values()]
    words = len(columns)
    for key, title in _NUMBERS.items():
        if any(values := [getattr(sheet, key) for sheet in sheets.values()]):
            columns[title] = list(map(str, values))
    return Grid(list(columns), [list(row) for row in zip(*columns.values(), strict=True)], words)


def replay_page(result: ReplayResult) -> Page:
    page: Page = [Line(f"{result.name}: fight {result.fight} of seed {result.seed}", "title")]
    sheets: dict[str, Sheet] = {}
    indent = 2
    for event in result.events:
        if event.kind == "fight":
            sheets = dict(event.sheets)
            page += [Line(event.text, "heading")] if event.text != result.name else []
            page.append(sheets_grid(sheets))
            continue
        sheets |= event.sheets
        if event.kind == "outcome":
            page += [Line(event.text, "answer"), sheets_grid(sheets)]
        elif event.kind == "round":
            page.append(Line(event.text, "heading"))
            indent = 2
        elif event.kind == "turn":
            page.append(Line(event.text, indent=2))
            indent = 4
        else:
            page.append(
                Line(event.text, "aside" if event.roll else "plain", indent + 2 * bool(event.roll and indent > 2))
            )
    return page
