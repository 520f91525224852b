"""A replay, set out for reading: a paragraph for each turn, under each round."""

from typing import Any, NamedTuple

from sim.report.formats.page import Grid
from sim.report.views.replay import sheets_grid
from sim.scenario.load import load_document
from sim.studies.replay.replay import Event, ReplayResult, replay
from sim.studies.replay.sheets import Sheet

MOST_EVENTS = 4000


class Round(NamedTuple):
    title: str
    standing: str  # as it ends
    turns: list[list[Event]]


class Story(NamedTuple):
    seed: int
    fight: int
    rounds: list[Round]
    left_out: int  # events, from the start of a very long fight
    outcome: str
    sheets: Grid


def _standing(sheets: dict[str, Sheet]) -> str:
    sides = dict.fromkeys((sheet.side for sheet in sheets.values()), 0)
    for sheet in sheets.values():
        sides[sheet.side] += sheet.state == "standing"
    return " · ".join(f"{side}: {count} standing" for side, count in sides.items())


def _last_fight(played: ReplayResult) -> list[Event]:
    start = max(at for at, event in enumerate(played.events) if event.kind == "fight")
    return played.events[start:]


def story_of(scenario: dict[str, Any], seed: int, fight: int) -> Story:
    """Play that fight again. Of an adventure, the story is of the last encounter reached."""
    opening, *events, outcome = _last_fight(replay(load_document(scenario), seed, fight))
    sheets, left_out = dict(opening.sheets), max(0, len(events) - MOST_EVENTS)
    rounds: list[Round] = []
    for at, event in enumerate(events):
        sheets |= event.sheets
        if at < left_out:
            continue
        if event.kind == "round" or not rounds:
            rounds.append(Round(f"Round {event.round}" if event.round else "Before the fight", "", [[]]))
        if event.kind == "turn":
            rounds[-1].turns.append([])
        if event.kind != "round":
            rounds[-1].turns[-1].append(event)
        if at + 1 == len(events) or events[at + 1].kind == "round":
            rounds[-1] = rounds[-1]._replace(standing=_standing(sheets))
    return Story(seed, fight, rounds, left_out, outcome.text, sheets_grid(sheets | outcome.sheets))
