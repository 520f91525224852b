"""A replay in a GM's words, for the Watch tab: each event, each round in brief, and how it ended."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from sim.names import capital, listed, spoken
from sim.report.parts.story import Teller, what_happened
from sim.scenario.model.scenario import Scenario
from sim.studies.replay.replay import ReplayResult
from sim.studies.replay.sheets import Sheet

MOST_NAMED = 3
_NEWS = {  # said of one, and of several
    "standing": ("joins the fight", "join the fight"),
    "knocked_out": ("falls", "fall"),
    "succumbed": ("succumbs", "succumb"),
    "fled": ("flees", "flee"),
    "reached": ("gets away", "get away"),
    "wounds": ("is Wounded", "are Wounded"),
    "traumas": ("takes a Trauma", "take a Trauma"),
}


def _changes(before: Sheet, after: Sheet) -> Iterator[str]:
    if after.state != before.state:
        yield after.state
    else:
        yield from (key for key in ("wounds", "traumas") if getattr(after, key) > getattr(before, key))


def _in_brief(before: dict[str, Sheet], after: dict[str, Sheet], party: str) -> str:
    said = []
    for change, verbs in _NEWS.items():
        for is_ours in (True, False):
            sheets = ((name, sheet) for name, sheet in after.items() if (sheet.side == party) == is_ours)
            if names := [spoken(name) for name, sheet in sheets if change in _changes(before[name], sheet)]:
                many = f"{len(names)} {'of the party' if is_ours else 'enemies'}"
                said.append(f"{capital(many if names[MOST_NAMED:] else listed(names))} {verbs[len(names) > 1]}.")
    return " ".join(said) or "Nobody falls."


def told(result: ReplayResult, fight: Scenario) -> dict[str, Any]:
    teller, [story] = Teller([fight]), what_happened(result, [fight])
    sheets, rounds = dict(result.events[0].sheets), {}
    for number, events in groupby(result.events, lambda event: event.round):
        after = sheets | {name: sheet for event in events for name, sheet in event.sheets.items()}
        sheets, rounds[number] = after, _in_brief(sheets, after, result.party)
    lines = [story[0] if event.kind == "outcome" else teller.told(event) for event in result.events]
    return {"told": lines, "story": " ".join(story), "by_round": rounds}
