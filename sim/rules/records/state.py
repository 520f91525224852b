"""What changes during a fight. `flow/setup.py` resets all of it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from sim.rules.records.enums import DRAW, NEVER, Event, Initiative, Objective, Purpose, State
from sim.rules.records.plans import Group, Outlook, Plan, Reckoning
from sim.rules.records.specs import Block, Lasting, Move, Rules


@dataclass(slots=True, eq=False)
class Hold:
    """Records that one fighter is keeping up a sustained effect on the bearer, or has lit a fuse there."""

    move: Move  # with margin, hits and ones, the Moment when the fuse was lit
    source: int = 0  # a fighter's number
    due: int = 0  # when it would end by itself; 0 while the hold is free
    zone: int = 0  # where the fuse was lit
    charges: int = 0  # how often this source has lit it
    margin: int = 0
    hits: int = 0
    ones: int = 0


@dataclass(slots=True, eq=False)
class Band:
    """Those standing in a crowd who look alike as targets: see `combat/bands.py`."""

    places: list[int]  # a bit for each of their places in `on_field`
    look: int = 0
    size: int = 0
    at: int = 0  # its place in its side's `bands`


NO_BAND = Band([])


@dataclass(slots=True, eq=False)
class Fighter:
    """One combatant on the table."""

    name: str
    number: int  # its place in `fight.fighters`
    identity: int  # keys its luck, and does not depend on how many others there are
    block: Block
    rules: Rules
    side: Side
    group: Group
    counts: list[int]  # by Count; shared by every copy of the stat block
    dots: list[int]
    exertion: list[int]
    uses: list[int]  # this fight, of each limited move and trigger
    round_uses: list[int]
    due: list[int]  # the tick when each timer runs out; 0 when it is not running
    holds: list[Hold]  # each Lasting has its own range of these
    band: Band = NO_BAND  # while its side is banded
    luck: int = 0  # for its turn this round
    state: State = State.STANDING
    status: int = 0  # Status bits
    marks_left: int = 0
    focus: int = 0
    fumble: int = 0  # dice lost from its next attack
    deflected: int = 0  # within its rating, this round
    wounds: int = 0
    armor: int = 0
    actions: int = 0
    actions_left: int = 0
    moves_left: int = 0
    zone: int = 0
    hooks: int = 0  # these three are its Block's, with what running effects add
    hooks_against: int = 0
    listens: int = 0
    changed: bool = True  # its dots or Hero Points may differ from its stat block's
    place: int = 0  # in the order of turns
    standing_at: int = 0  # its place in its side's `on_field`
    rank: int = 0  # its place in its side's `by_health`
    shield: int = 0
    dedicated: int = 0  # Focus
    full_focus: int = 0
    wound_places: int = 0  # a bit each for the first, second and third Wound
    stress_left: int = 0
    trauma_places: int = 0  # likewise
    hero_points: int = 0
    speed: int = 0
    cover: int = 0
    timers: int = 0  # how many are running
    sustains: bool = False  # it has started an effect that ends if it falls
    shaken_off: bool = False  # it has used Shake It Off in this fight
    newly_wounded: bool = False  # in this fight
    focus_buys: float = 0.0  # what one Focus bought over a plain attack, when it last chose sensibly
    # How its player's evening goes. No rule reads these.
    turns: int = 0
    idle_turns: int = 0  # of those, the ones in which it could not act
    rolls: int = 0
    harm_dealt: int = 0  # marks and Stress, to enemies
    harm_taken: int = 0
    healed: int = 0  # marks that it erased, its own included
    fell_at: int = NEVER  # in ticks
    gave_up: bool = False  # it left the field because its side had lost


@dataclass(slots=True, eq=False)
class Side:
    name: str
    number: int
    members: list[Fighter]
    on_field: list[Fighter]  # only the first `standing` of these count
    by_health: list[Fighter]  # most marks left first; kept only if an enemy seeks the weakest
    at_least: list[int]  # `at_least[n]` of those standing have n or more marks left
    in_zone: list[int]  # how many stand in each zone
    ranked: bool  # whether `by_health` and `at_least` are kept
    hold_out: int  # it wins by lasting so many rounds, or NEVER
    quarry: int  # how many enemies it must fell to win; 0 with no such objective
    goal: int  # the zone that it must reach
    goal_takes: int  # how many must reach it; 0 with no such objective
    runners: int  # how many make for it
    proper: list[Fighter] = field(default_factory=list)  # the members who are not allies
    reckonings: list[Reckoning] = field(default_factory=list)  # by group; only if some of it play sensibly
    bands: list[Band] = field(default_factory=list)  # only if an enemy `faces_crowd`. The first `banded` count
    banded: int = 0
    is_banded: bool = False  # its bands are being kept
    faces_crowd: bool = False  # it has so many enemies that it searches them by band
    outlook: Outlook = field(default_factory=Outlook)
    foe: Side = field(init=False)  # the other side; with more than two sides, itself
    standing: int = 0
    fallen: int = 0
    still_to_arrive: int = 0  # reinforcements that will arrive in a later round
    quarry_left: int = 0
    initiative: int = 0  # its roll and its draw for ties, where sides act together
    safe: int = 0  # runners who have reached the goal
    spare_runners: int = 0  # how many more it can lose
    failed: Objective = Objective.UNDECIDED  # how it has lost by an objective, if it has
    beaten: bool = False  # it has been judged out of the fight


@dataclass(slots=True, eq=False)
class Terms:
    """The terms of the roll being made, which modifiers and spending change before the dice are thrown."""

    purpose: Purpose = Purpose.ATTACK
    dice: int = 0
    difficulty: int = 0
    auto_hits: int = 0
    rerolls: int = 0
    explode: bool = False
    bought: bool = False  # a Hero Point has bought hits


@dataclass(slots=True, eq=False)
class Queue:
    """Events waiting for their triggers, as parallel lists of a fixed size."""

    events: list[Event]
    who: list[int]  # the number of the fighter that it happened to
    others: list[int]  # with the next four, its Moment
    moves: list[Move]
    margins: list[int]
    hits: list[int]
    ones: list[int]
    depths: list[int]  # how many triggers in a row led to it
    size: int = 0
    depth: int = 0  # that of events queued now
    cut_short: bool = False  # an event was dropped in this fight


@dataclass(slots=True, eq=False)
class Fight:
    fighters: list[Fighter]
    sides: list[Side]
    party: Side
    veterans: list[Fighter]  # the party proper, as the adventure's last fight left it
    resumed: list[Fighter]  # those who have a `start`
    initiative: Initiative
    max_rounds: int
    lasting: list[Lasting]  # every lasting effect and fuse that could start in this fight
    going_off: list[Hold]  # room for the holds of the fuse that is going off
    no_move: Move  # stands for None
    trios: list[int]  # `throws.TRIOS`
    order: list[Fighter]  # of turns; only the first `acting` of these count
    ranks: list[int]  # room to sort initiative in: rules cannot allocate
    candidates: list[Fighter]  # room to list targets in
    stack: list[int]  # room to work formulas out in
    groups: list[Group]
    plan: Plan
    terms: Terms
    queue: Queue
    upkeep: bool  # false if a round can start without checking for arrivals, triggers, shields or limited uses
    moves_matter: bool  # a move can end in more than a change of zone
    heard: int  # Event bits that anyone could be waiting for
    last_arrival: int = 0  # the round in which the last reinforcements are due
    has_sequel: bool = False  # the party has another fight ahead
    witness: Callable[..., None] | None = None  # hears each `note`; only a replay has one
    key: int = 0  # a hash of the seed and the fight's number
    luck: int = 0  # a hash of the key, whose turn it is, the round and the beat
    round: int = 0
    now: int = 0  # in ticks
    turn_began: int = 0  # the tick of the latest turn
    next_due: int = NEVER  # no timer runs out before this tick
    acting: int = 0
    unsettled: bool = False  # events are queued or someone has left, so `settle` must run
    over: bool = False
    by_objective: bool = False  # a side has met or failed one
    winner: int = DRAW  # a side's number


class Dice(NamedTuple):
    """What thrown dice show. The successes include the tens."""

    successes: int
    tens: int
    ones: int


class Roll(NamedTuple):
    """What a roll came to. A success is a die or an automatic hit, before tens count double and 1s cancel."""

    hits: int
    ones: int
    successes: int
