"""One fight, die by die."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from sim.engine.pack.fight import pack
from sim.engine.simpy_driver import simulate
from sim.errors import BadInput
from sim.rules.records.enums import DRAW, Note
from sim.rules.records.state import Fight, Fighter
from sim.scenario.load import Source, document_of
from sim.scenario.model.scenario import Subject, scenarios_in
from sim.studies.common.base_result import Result
from sim.studies.common.results import MOST_RUNS, opened, seed_or_drawn, whole_within
from sim.studies.replay.narration import Narrator, ShownRoll
from sim.studies.replay.sheets import Sheet

MOST_EVENTS = 500_000


class Event(BaseModel):
    kind: str
    round: int
    text: str
    actor: str | None = None
    target: str | None = None
    roll: ShownRoll | None = None
    sheets: dict[str, Sheet] = Field({}, description="The sheets that it changed. A `fight` event has everyone's.")


class ReplayResult(Result):
    command: Literal["replay"] = "replay"
    name: str
    seed: int
    fight: int
    party: str
    winner: str | None = Field(description="Null for a draw. In an adventure, of the last fight played.")
    rounds: int
    events: list[Event]
    scenario: dict[str, Any]


class _Witness:
    def __init__(self, name: str, fight: Fight, terms: list[str]) -> None:
        self.name = name
        self.fight = fight
        self.narrator = Narrator(fight, terms)
        self.events: list[Event] = []
        self.sheets: dict[str, Sheet] = {}

    def record(self, kind: str, text: str, named: list[Fighter], changed: list[Fighter]) -> None:
        if len(self.events) == MOST_EVENTS:
            raise BadInput(f"this fight has more than {MOST_EVENTS:,} events, too many to replay; lower max_rounds")
        sheets = {each.name: self.narrator.sheet(each) for each in changed}
        sheets = {name: sheet for name, sheet in sheets.items() if sheet != self.sheets.get(name)}
        self.sheets |= sheets
        actor, target, *_ = *(each.name for each in named), None, None
        shown, self.narrator.shown = self.narrator.shown, None
        self.events.append(
            Event(kind=kind, round=self.fight.round, text=text, actor=actor, target=target, roll=shown, sheets=sheets)
        )

    def __call__(self, note: Note, *facts: object) -> None:
        if not self.sheets:
            self.record("fight", self.name, [], self.fight.fighters)
        if text := getattr(self.narrator, note.name.lower())(*facts):
            named = [fact for fact in facts if isinstance(fact, Fighter)]
            self.record(note.name.lower(), text, named, self.fight.fighters if note == Note.ORDER else named)

    def close(self) -> str | None:
        fight = self.fight
        winner = fight.sides[fight.winner].name if fight.winner != DRAW else None
        text = f"{winner} wins in round {fight.round}." if winner else f"A draw, in round {fight.round}."
        self.record("outcome", text, [], fight.fighters)
        return winner


def replay(scenario: Subject | Source, seed: int | None = None, fight: int = 0) -> ReplayResult:
    """Fight number `fight` of the run with this seed, as SimPy plays it."""
    subject, seed, fight = opened(scenario), seed_or_drawn(seed), whole_within("fight", fight, 0, MOST_RUNS)
    packed, scenarios = pack(subject), scenarios_in(subject)
    witnesses = []
    for each, ledger in zip(scenarios, packed.campaign.ledgers, strict=True):
        witnesses.append(_Witness(each.name, ledger.fight, packed.terms))
        ledger.fight.witness = witnesses[-1]
    played = witnesses[: simulate(packed.campaign, seed, fight)]
    winners = [witness.close() for witness in played]
    return ReplayResult(
        name=subject.name,
        seed=seed,
        fight=fight,
        party=scenarios[0].party,
        winner=winners[-1],
        rounds=sum(witness.fight.round for witness in played),
        events=[event for witness in played for event in witness.events],
        scenario=document_of(subject),
    )
