"""The view of `replay`, which is only a page."""

from sim.report.formats.page import Line, Page
from sim.report.parts.sheets import sheets_grid
from sim.studies.replay.replay import ReplayResult
from sim.studies.replay.sheets import Sheet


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
