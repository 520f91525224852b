"""What sensible play keeps in mind during a fight. `rules/judgment/` says what "worth" is."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from sim.rules.records.forecasts import Fire, Part, Prospect
from sim.rules.records.specs import Step

if TYPE_CHECKING:
    from sim.rules.records.state import Fighter, Side


@dataclass(slots=True, eq=False)
class Group:
    """The fighters of one side who fight alike. Its tables are filled in only where sensible play reads them."""

    number: int
    side: Side
    members: list[Fighter] = field(default_factory=list)
    prospects: list[Prospect] = field(default_factory=list)  # by its moves' numbers
    fire: list[Fire] = field(default_factory=list)  # by group
    auras: list[Part] = field(default_factory=list)  # what its triggers do each round
    on_falling: list[Part] = field(default_factory=list)  # and what they do when it falls
    partings: list[list[Part]] = field(default_factory=list)  # by group, if any: what one does as this leaves its zone
    hazards: list[float] = field(default_factory=list)  # by zone, if they differ: the share of it felled in a round
    spare_marks: list[int] = field(default_factory=list)  # by Wounds: the marks that Wounds to come make room for
    spare_stress: list[int] = field(default_factory=list)  # likewise by Traumas
    life: int = 1  # the marks that fell a fresh one
    stake: float = 0.0  # the share of its side's strength that goes when one falls
    hangs_back: bool = False  # it is a ward, and no great fighter
    per_action: float = 1.0  # one over its actions in a turn
    free_deflections: int = 0  # in a round
    reach: int = 0  # of its best move
    prey: int = -1  # the group that its tactics name first, if any
    standing: int = 0
    first: int = 0  # the members before this one are out of the fight


@dataclass(slots=True, eq=False)
class Reckoning:
    """How one side sees a group in this round. Worth is for one member."""

    group: Group
    standing: int = 0
    coming: int = 0
    presence: float = 0.0  # how many to reckon with: those still to come count for a little
    left: float = 0.0  # how many fresh members the standing and the coming add up to
    life: int = 0  # that one of those has, on average
    focus: int = 0  # that those have in all
    prize: float = 0.0  # the worth of its fall
    deals: float = 0.0  # the worth of what it does in a round
    takes: float = 0.0  # the worth of what is done to it in a round
    shot_at: float = 0.0  # the part of that which cover would help against
    swamped: float = 0.0  # the chance that one more shot finds its free deflections used up
    overreaches: float = 0.0  # the Focus that deflecting and resisting call for in a round
    saved: float = 0.0  # the worth of one Focus spent so
    rounds_per_mark: float = 0.0  # that it takes
    spread: float = 0.0  # of enemies: the share of its attacks that falls on any one fighter
    pace: float = 0.0  # of enemies: how many fresh ones the side fells in a round


@dataclass(slots=True, eq=False)
class Outlook:
    """How one side sees the fight in this round."""

    ours: list[Reckoning] = field(default_factory=list)
    theirs: list[Reckoning] = field(default_factory=list)
    until: int = 0  # the round that calls for a new look
    changes: int = 0  # a count that goes up with each arrival and each fall, as it stood then
    bearable: int = 0  # how many more of those call for a new look
    coming: int = 0  # enemies yet to arrive
    rounds_left: float = 0.0
    prime: int = 0  # the enemy group that is most worth attacking
    worst: int = 0  # the one that does most harm


@dataclass(slots=True, eq=False)
class Sighting:
    """A possible target, as the fighter who is choosing sees it."""

    target: Fighter
    reckoned: Reckoning
    group: int = 0
    prize: float = 0.0  # the worth of its fall, with what that would set off
    life: int = 0
    gap: int = 0  # zones away
    stance: int = 0  # its place in `Forecast.lands`
    pays: float = 0.0  # how far to count on its overreaching
    swamped: float = 0.0


@dataclass(slots=True, eq=False)
class Idea:
    """One thing that a fighter could do with this action."""

    step: Step
    target: Fighter
    worth: float = 0.0
    reach: int = 0  # how near it must come
    rank: float = 0.0  # its worth, less the time that it takes to get there


@dataclass(slots=True, eq=False)
class Plan:
    """Room for a sensible fighter to think in."""

    now: Idea  # the best that it can do with this action
    later: Idea  # the best that is out of its reach
    quick: Idea  # the best that takes no action
    shortlist: list[Sighting]  # the likeliest target in each enemy group
    picked: list[Sighting]  # those that a picky step allows
    glance: Sighting  # the target of the roll being made
    listed: int = 0  # how many are on the shortlist; below 0 until it is made
    focus_price: float = 0.0
    strike: float = 0.0  # the worth of its best attack in reach
    is_holding: bool = False  # it lets the enemy come
    is_aimed: bool = False  # `now.target` is the target of the attack about to be made
