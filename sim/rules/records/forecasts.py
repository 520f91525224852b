"""What each move can be expected to do, for sensible play. `engine/pack/forecasts/` works these out before the fight.

Lists "by group" have a place for each `Group` of the fight.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from sim.rules.records.enums import To

# Places in `Forecast.lands`. The three steps of cover come first.
POINT_BLANK = 3
UNDEFENDED = 4  # added to any of those
STANCES = 8


@dataclass(slots=True, eq=False)
class Harm:
    """The marks, or the Stress, of one blow that lands."""

    mean: float
    spill: float  # what the last of several such blows wastes
    shares: list[float]  # by the marks that the target has left, if they are few: how far it goes toward felling it


@dataclass(slots=True, eq=False)
class Blow:
    """What landing does to an enemy, or to a friend who is in the way."""

    marks: Harm
    stress: Harm
    is_shielded: bool  # a shield would take its marks first
    weakens: float = 0.0  # rounds of the enemy's harm that it saves
    exposes: float = 0.0  # rounds of attacks on the enemy that it adds
    status: int = 0  # with `timer`, what tells that the enemy is weakened and exposed already
    timer: int = -1


@dataclass(slots=True, eq=False)
class Impact:
    """What an effect does to one who receives it. A negative amount is taken away."""

    blow: Blow
    heals: float
    calms: float
    shield: float
    focus: float
    hero_points: float
    actions: float
    rounds: int  # for which the next two hold; 0 if it changes neither
    strength: list[float]  # by group: the change in the harm that it does to them, as a share
    frailty: list[float]  # by group: the change in the harm that they do to it
    by_move: list[list[float]]  # for a boost to oneself: `strength` with each of its moves


@dataclass(slots=True, eq=False)
class Part:
    """One effect of a move or a trigger."""

    to: To
    impacts: list[Impact]  # by the group of its recipient
    clears: int  # Status bits
    brings: list[int]  # groups
    chance: float = 1.0  # for a trigger: that an attack sets it off
    is_delayed: bool = False  # by a fuse


@dataclass(slots=True, eq=False)
class Forecast:
    """One move, aimed at one of a group."""

    lands: list[float]  # the chance, with deflection not counted
    blow: Blow
    is_within_rating: bool  # the target can deflect some each round without overreaching
    past_rating: float  # the share that gets through when it does so
    past_overreach: float  # the share that gets through when it pays Focus to deflect or resist
    defense: float  # mean hits
    soak: float
    provokes: list[Part] = field(default_factory=list)  # the triggers of its user that it sets off
    answers: list[Part] = field(default_factory=list)  # and those of its target


@dataclass(slots=True, eq=False)
class Prospect:
    """All that is known of one move."""

    forecasts: list[Forecast]  # by the group of its target
    parts: list[Part]  # what it does besides its blow
    hits_at_focus: list[float]  # by Focus: its roll's hits, as a share of those at full Focus
    drain: float = 0.0  # Focus that its roll's 1s cost
    moves: float = 0.0  # zones of movement that it gives its user


@dataclass(slots=True, eq=False)
class Fire:
    """What one of a group does to one of another in a round, with its best move."""

    forecast: Forecast
    felled: float  # the share of a fresh target that it would fell, if nothing were deflected
    shots: int
    landing: float  # of those shots
