"""What each move can be expected to do, for sensible play. `engine/pack/forecasts/` works these out before the fight.

Lists "by group" have a place for each `Group` of the fight.
"""

from __future__ import annotations

from dataclasses import dataclass

from sim.rules.records.enums import To

POINT_BLANK = 3  # in `Forecast.lands`, after the three steps of cover


@dataclass(slots=True, eq=False)
class Harm:
    """The marks, or the Stress, of one blow that lands."""

    mean: float
    spill: float  # what the last of several such blows wastes
    chance: float  # of any at all


@dataclass(slots=True, eq=False)
class Impact:
    """What an effect does to one who receives it. A negative amount is taken away."""

    marks: Harm
    stress: Harm
    heals: float
    calms: float
    shield: float
    focus: float
    hero_points: float
    actions: float
    rounds: int  # for which the next two hold; 0 if it changes neither
    strength: list[float]  # by group: the change in the harm that it does to them, as a share
    frailty: list[float]  # by group: the change in the harm that they do to it


@dataclass(slots=True, eq=False)
class Part:
    """One effect of a move or a trigger."""

    to: To
    impacts: list[Impact]  # by the group of its recipient
    timer: int  # with `status`, what tells that the recipient has it already
    status: int
    clears: int
    brings: list[int]  # groups


@dataclass(slots=True, eq=False)
class Forecast:
    """One move, aimed at one of a group."""

    lands: list[float]  # the chance, by the target's cover and then at POINT_BLANK; deflection is not counted
    lands_undefended: list[float]
    is_within_rating: bool  # the target can deflect some each round without overreaching
    past_rating: float  # the share that gets through when it does so
    past_overreach: float  # the share that gets through when it pays Focus to deflect or resist
    defense: float  # mean hits
    soak: float
    marks: Harm
    stress: Harm
    is_shielded: bool  # a shield would take its marks first


@dataclass(slots=True, eq=False)
class Prospect:
    """All that is known of one move."""

    forecasts: list[Forecast]  # by the group of its target
    parts: list[Part]  # what it does besides harm its target
    drain: float  # Focus that its roll's 1s cost
    moves: float  # zones of movement that it gives its user
    hits_at_focus: list[float]  # by Focus: its roll's hits, as a share of those at full Focus


@dataclass(slots=True, eq=False)
class Fire:
    """What one of a group does to one of another in a round, with its best move."""

    forecast: Forecast
    felled: float  # the share of a fresh target that it would fell, if nothing were deflected
    shots: int
    landing: float  # of those shots
