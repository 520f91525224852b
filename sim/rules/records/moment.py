"""The moment: what is going on when a condition or an amount is worked out."""

from typing import NamedTuple

from sim.rules.base import hot_rule
from sim.rules.records.specs import Move
from sim.rules.records.state import Fight, Fighter, Roll


class Moment(NamedTuple):
    """What a formula can see besides the fighter that it belongs to."""

    target: Fighter  # the other party: the one attacked, or to a defender the attacker
    move: Move  # the weapon or power in play
    margin: int  # the hits in play: what a roll is up against, or what an event came to
    hits: int  # on the roll just made
    ones: int  # on the roll just made


@hot_rule
def facing(fight: Fight, target: Fighter) -> Moment:
    """No weapon or power is in play, and nothing has been rolled."""
    return Moment(target, fight.no_move, 0, 0, 0)


@hot_rule
def with_move(target: Fighter, move: Move) -> Moment:
    """A weapon or power is in play, but no hits are."""
    return Moment(target, move, 0, 0, 0)


@hot_rule
def before_roll(target: Fighter, move: Move, margin: int) -> Moment:
    """A roll is about to be made, with `margin` hits in play."""
    return Moment(target, move, margin, 0, 0)


@hot_rule
def after_roll(target: Fighter, move: Move, margin: int, rolled: Roll) -> Moment:
    """A roll has been made, and it left `margin` hits in play."""
    return Moment(target, move, margin, rolled.hits, rolled.ones)


@hot_rule
def toward(target: Fighter, moment: Moment) -> Moment:
    """The same moment, with someone else as the target."""
    return Moment(target, moment.move, moment.margin, moment.hits, moment.ones)
