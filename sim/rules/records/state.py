"""What changes during a fight. `opening.py` resets all of it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from sim.rules.records.enums import NEVER
from sim.rules.records.specs import Block, Lasting, Move, Rules


@dataclass(slots=True, eq=False)
class Hold:
    """One source's part in a sustained effect, or in a fuse."""

    move: Move  # with the last three, the attack that lit the fuse
    source: int = 0  # a fighter's number
    due: int = 0  # when it would end by itself; 0 while the hold is free
    zone: int = 0  # where the fuse was lit
    charges: int = 0  # how often this source has lit it
    margin: int = 0
    hits: int = 0
    ones: int = 0


@dataclass(slots=True, eq=False)
class Fighter:
    name: str
    number: int
    identity: int  # keys its luck, and does not depend on how many others there are
    block: Block
    rules: Rules
    side: Side
    counts: list[int]  # shared by every copy of the stat block
    dots: list[int]
    exertion: list[int]
    uses: list[int]  # this fight, of each limited move and trigger
    round_uses: list[int]
    due: list[int]  # for each timer; 0 when it is not running
    holds: list[Hold]  # each Lasting has its own stretch of these
    luck: int = 0  # for its turn this round
    state: int = 0
    status: int = 0
    marks_left: int = 0
    focus: int = 0
    fumble: int = 0
    deflected: int = 0
    wounds: int = 0
    armor: int = 0
    actions: int = 0
    actions_left: int = 0
    moves_left: int = 0
    zone: int = 0
    hooks: int = 0
    hooks_against: int = 0
    listens: int = 0
    changed: bool = True  # its dots may differ from its stat block's
    place: int = 0  # in the order of turns
    standing_at: int = 0
    rank: int = 0  # in its side's `by_health`
    shield: int = 0
    dedicated: int = 0
    full_focus: int = 0
    wound_places: int = 0
    stress_left: int = 0
    trauma_places: int = 0
    hero_points: int = 0
    speed: int = 0
    cover: int = 0
    timers: int = 0
    sustains: bool = False
    shaken_off: bool = False
    newly_wounded: bool = False


@dataclass(slots=True, eq=False)
class Side:
    name: str
    number: int
    members: list[Fighter]
    on_field: list[Fighter]  # the first `standing` of these
    by_health: list[Fighter]  # most marks left first; kept only if an enemy seeks the weakest
    at_least: list[int]  # how many have at least so many marks left
    in_zone: list[int]  # how many stand in each zone
    ranked: bool
    hold_out: int
    quarry: int
    foe: Side = field(init=False)  # with more than two sides, itself
    standing: int = 0
    fallen: int = 0
    owed: int = 0
    quarry_left: int = 0
    failed: int = 0  # the Objective that it has failed, if any
    beaten: bool = False  # it has been judged out of the fight


@dataclass(slots=True, eq=False)
class Terms:
    """The roll in hand, while modifiers and spending work on it."""

    purpose: int = 0
    dice: int = 0
    difficulty: int = 0
    auto_hits: int = 0
    rerolls: int = 0
    explode: bool = False
    bought: bool = False


@dataclass(slots=True, eq=False)
class Queue:
    """Events waiting for their triggers, as parallel lists of a fixed size."""

    events: list[int]
    who: list[int]
    others: list[int]
    moves: list[Move]
    margins: list[int]
    hits: list[int]
    ones: list[int]
    depths: list[int]
    size: int = 0
    depth: int = 0
    cut_short: bool = False


@dataclass(slots=True, eq=False)
class Fight:
    fighters: list[Fighter]
    sides: list[Side]
    party: Side
    veterans: list[Fighter]  # the party as the adventure's last fight left it
    initiative: int
    max_rounds: int
    lasting: list[Lasting]
    going_off: list[Hold]  # those of the fuse in hand
    no_move: Move
    trios: list[int]
    order: list[Fighter]  # the first `acting` of these
    ranks: list[int]
    candidates: list[Fighter]
    stack: list[int]
    terms: Terms
    queue: Queue
    upkeep: bool  # more than the deflection counts can change as a round starts
    witness: Callable[..., None] | None = None
    key: int = 0
    luck: int = 0
    round: int = 0
    now: int = 0
    turn_began: int = 0
    next_due: int = NEVER
    acting: int = 0
    unsettled: bool = False  # events are queued, or someone has left
    over: bool = False
    winner: int = -1


class Dice(NamedTuple):
    successes: int
    tens: int
    ones: int


class Roll(NamedTuple):
    hits: int
    ones: int
    successes: int
