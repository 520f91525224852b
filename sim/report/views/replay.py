"""The view of `replay`, which is only a page."""

from sim.report.formats.page import Line, Page, details
from sim.report.parts.fights import fights_of
from sim.report.parts.sheets import sheets_grid
from sim.report.parts.story import Teller, what_happened
from sim.studies.replay.replay import ReplayResult
from sim.studies.replay.sheets import Sheet


def replay_page(result: ReplayResult) -> Page:
    """The story is what was asked for, so only its dice are left to --details."""
    fights = fights_of(result.scenario)
    told = Teller(fights).told
    page: Page = [Line(f"{result.name}: fight {result.fight} of seed {result.seed}", "title")]
    sheets: dict[str, Sheet] = {}
    outcomes = what_happened(result, fights)
    earlier = [
        f"The party wins the first {len(outcomes) - 1} fights." if outcomes[2:] else "The party wins the first fight."
    ]
    page.append(Line(" ".join([*earlier * bool(outcomes[1:]), *outcomes[-1]]), "answer"))
    indent = 2
    for event in result.events:
        if event.kind == "fight":
            sheets = dict(event.sheets)
            page += [Line(event.text, "heading")] if event.text != result.name else []
            page.append(sheets_grid(sheets))
            continue
        sheets |= event.sheets
        if event.kind == "outcome":
            page += [Line(outcomes.pop(0)[0], "answer"), sheets_grid(sheets)]
        elif event.kind == "round":
            page.append(Line(event.text, "heading"))
            indent = 2
        elif event.kind == "turn":
            page.append(Line(told(event), indent=2))
            indent = 4
        elif event.roll:
            page += details(Line(told(event), "aside", indent + 2 * (indent > 2)))
        else:
            page.append(Line(told(event), indent=indent))
    return page
