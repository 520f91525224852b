"""One replayed fight in a GM's words. Its events keep the names that files use, since programs read them."""

import re
from collections.abc import Iterator
from typing import get_args

from sim.names import capital, listed, noun, spoken
from sim.report.parts.fights import called
from sim.scenario.files.drafts import SECTIONS
from sim.scenario.model.effects import EventName
from sim.scenario.model.scenario import Scenario
from sim.studies.replay.replay import Event, ReplayResult
from sim.studies.replay.sheets import Sheet

MOST_NAMED = 4
_FALLEN = ("knocked_out", "succumbed")


def _reworded(text: str, words: dict[str, str]) -> str:
    found = sorted((name for name in words if name in text), key=len, reverse=True)
    pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, found))})(?!\w)"
    return re.sub(pattern, lambda name: words[name[0]], text) if found else text


class Teller:
    """Writes an event's names as people do. A name may be an ordinary word, so only its own actors get capitals."""

    def __init__(self, fights: list[Scenario]) -> None:
        fighters = {entry.label for fight in fights for side in fight.sides.values() for entry in side.members}
        things = {name for fight in fights for section in (*SECTIONS, "sides") for name in getattr(fight, section)}
        things |= {name for fight in fights for block in fight.combatants.values() for name in block.skillsets}
        things |= set(get_args(EventName))  # a trigger with no name goes by its event
        self.fighters = {name: spoken(name) for name in fighters}
        self.joined = {name: self.fighters.get(name, noun(name)) for name in things | fighters if "_" in name}

    def told(self, event: Event) -> str:
        actors = {name: spoken(name) for name in (event.actor, event.target) if name}
        text = _reworded(event.text, self.joined | (self.fighters if event.kind == "order" else actors))
        return capital(text) if text.partition(" ")[0].islower() else text


def _by_fight(events: list[Event]) -> list[list[Event]]:
    starts = [at for at, event in enumerate(events) if event.kind == "fight"]
    return [events[start:end] for start, end in zip(starts, [*starts[1:], len(events)], strict=True)]


def _sentences(events: list[Event], fight: Scenario | None, party: str, winner: str | None) -> Iterator[str]:
    sheets: dict[str, Sheet] = {}
    fell: dict[str, int] = {}
    for event in events:
        sheets |= event.sheets
        when_fell = event.round * (event.kind != "fight")
        fell = {name: when_fell for name, sheet in event.sheets.items() if sheet.state in _FALLEN} | fell
    proper = {entry.label for entry in fight.sides[party].proper} if fight else None
    heroes = {
        name: sheet
        for name, sheet in sheets.items()
        if sheet.side == party and (proper is None or {name, name.rpartition(" ")[0]} & proper)
    }
    states, when = {sheet.state for sheet in heroes.values()}, f"in round {events[-1].round}"
    by_objective = any(event.kind == "objective" for event in events)
    if winner is None:
        yield f"The fight ends in a draw, {when}."
    elif winner == party:
        yield f"The party {'gets away' if 'reached' in states else 'wins'} {when}."
    else:
        how = "is wiped out" if states <= {*_FALLEN} else "flees" if "fled" in states and not by_objective else "loses"
        has_rivals = len({sheet.side for sheet in sheets.values()}) > 2
        yield f"The party {how} {when}" + f", and the fight goes to {spoken(winner)}" * has_rivals + "."
    fallen = sorted((name for name, sheet in heroes.items() if sheet.state in _FALLEN), key=fell.__getitem__)
    if before := [called(name) for name in fallen if not fell[name]]:
        yield f"{capital(listed(before))} {'are' if before[1:] else 'is'} out before it starts."
    fallen = fallen[len(before) :]
    falls = [f"{called(name)} {'' if at else 'falls '}in round {fell[name]}" for at, name in enumerate(fallen)]
    if len(falls) > MOST_NAMED:
        yield f"{len(falls)} of the party fall."
    else:
        yield f"{capital(listed(falls))}." if falls else f"Nobody {'else ' * bool(before)}in the party falls."
    enemies = [sheet.state in _FALLEN for sheet in sheets.values() if sheet.side != party and sheet.state != "waiting"]
    if len(enemies) > 1:
        yield f"Of the {len(enemies)} enemies, {sum(enemies) or 'none'} {'fall' if sum(enemies) > 1 else 'falls'}."


def what_happened(result: ReplayResult, fights: list[Scenario]) -> list[list[str]]:
    """Some sentences for each fight that was played. The first says how it ended."""
    played, said = _by_fight(result.events), []
    for at, events in enumerate(played):
        winner = result.winner if at + 1 == len(played) else result.party  # it goes on only if the party wins
        first, *rest = _sentences(events, fights[at] if fights else None, result.party, winner)
        said.append([f"{events[0].text}: {first[0].lower()}{first[1:]}" if len(fights) > 1 else first, *rest])
    return said
