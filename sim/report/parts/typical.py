"""The typical loss that ends an HTML report: one fight, played again and set out for reading."""

from typing import Any

from sim.errors import BadInput
from sim.names import spoken
from sim.report.formats.layout import Block, Round, Section, Story
from sim.report.formats.page import Line
from sim.report.parts.sheets import sheets_grid
from sim.scenario.load import load_document
from sim.scenario.model.scenario import scenarios_in
from sim.studies.measures.figures import FightFigures, Typical
from sim.studies.replay.sheets import Sheet
from sim.studies.run import AdventureResult, RunResult

MOST_EVENTS = 4000


def deadliest_of(result: RunResult | AdventureResult) -> FightFigures:
    """The fight at which most runs end."""
    if isinstance(result, RunResult):
        return result
    ends = [(leg.reached.value - leg.cleared.value, leg.fight) for leg in result.encounters if leg.fight]
    return max(ends, key=lambda end: end[0])[1]


def _standing(sheets: dict[str, Sheet]) -> str:
    sides = dict.fromkeys((sheet.side for sheet in sheets.values()), 0)
    for sheet in sheets.values():
        sides[sheet.side] += sheet.state == "standing"
    return " · ".join(f"{spoken(side)}: {count} standing" for side, count in sides.items())


def _story(scenario: dict[str, Any], seed: int, fight: int) -> Story:
    """Play that fight again. Of an adventure, the story is of the last encounter reached."""
    from sim.report.parts.story import Teller, what_happened
    from sim.studies.replay.replay import replay  # here, since a `run` that saves no report need not load it

    subject = load_document(scenario)
    result, fights = replay(subject, seed, fight), scenarios_in(subject)
    played, told = result.events, Teller(fights).told
    opening, *events, outcome = played[max(at for at, event in enumerate(played) if event.kind == "fight") :]
    sheets, left_out = dict(opening.sheets), max(0, len(events) - MOST_EVENTS)
    rounds: list[Round] = []
    for at, event in enumerate(events):
        sheets |= event.sheets
        if at < left_out:
            continue
        if event.kind == "round" or not rounds:
            rounds.append(Round(f"Round {event.round}" if event.round else "Before the fight", "", [[]]))
        if event.kind == "turn":
            rounds[-1].turns.append([Line(told(event), "heading")])
        elif event.kind != "round":
            rounds[-1].turns[-1].append(Line(told(event), "aside" if event.roll else "plain"))
        if at + 1 == len(events) or events[at + 1].kind == "round":
            rounds[-1] = rounds[-1]._replace(standing=_standing(sheets))
    ending = " ".join(what_happened(result, fights)[-1])
    return Story(seed, fight, rounds, left_out, ending, sheets_grid(sheets | outcome.sheets))


def typical_section(
    scenario: dict[str, Any], seed: int, loss: Typical | None, win: Typical | None = None, of: str = ""
) -> list[Section]:
    """A typical loss to read, or else a typical win. `of` says which fight it is, if the study has several."""
    if not (typical := loss or win):
        return []
    where = f" It is from {of}." if of else ""
    why = "A loss of the usual length." if loss else "The party never lost, so here is a win of the usual length."
    try:
        told: Block = _story(scenario, seed, typical.fight)
    except BadInput as error:
        told = Line(f"It cannot be shown: {error}.", "warning")
    return [Section("A typical loss" if loss else "A typical win", [Line(why + where, "aside"), told])]
