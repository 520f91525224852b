"""Moving of one's own accord: walking, running, and leaving the field."""

from sim.rules.base import hot_rule, note, rule
from sim.rules.combat.ground import away_from, can_run, distance, movement_left, nearest_enemy, shift, zones_to_goal
from sim.rules.combat.roster import is_standing
from sim.rules.flow.victory import get_away
from sim.rules.records.enums import FARTHEST_ZONE, Note, State
from sim.rules.records.state import Fight, Fighter


@rule
def walk(fight: Fight, fighter: Fighter, to: int) -> None:
    """One who ends its move at its goal leaves the field."""
    shift(fight, fighter, to - fighter.zone)
    if fighter.block.is_runner and fighter.zone == fighter.side.goal and is_standing(fighter):
        get_away(fight, fighter, State.REACHED)


@hot_rule
def walk_toward(fight: Fight, fighter: Fighter, zone: int, reach: int) -> None:
    """Spend movement until `zone` is within `reach`."""
    zones = max(0, min(movement_left(fighter), abs(fighter.zone - zone) - reach))
    fighter.moves_left -= zones
    walk(fight, fighter, fighter.zone + (zones if zone > fighter.zone else -zones))


@rule
def approach(fight: Fight, fighter: Fighter, other: Fighter, reach: int) -> None:
    walk_toward(fight, fighter, other.zone, reach)


@rule
def run_toward(fight: Fight, fighter: Fighter, other: Fighter, reach: int) -> bool:
    """Running is an action that buys a second move."""
    if not can_run(fighter) or distance(fighter, other) <= reach:
        return False
    fighter.moves_left += fighter.speed
    approach(fight, fighter, other, reach)
    return True


@rule
def make_for_goal(fight: Fight, fighter: Fighter) -> bool:
    if zones_to_goal(fighter) > 0 and not can_run(fighter):
        return False
    note(fight, Note.MAKES_FOR_GOAL, fighter)
    fighter.moves_left += fighter.speed
    walk_toward(fight, fighter, fighter.side.goal, 0)
    return True


@rule
def retreat(fight: Fight, fighter: Fighter) -> bool:
    enemy = nearest_enemy(fight, fighter)
    zones = away_from(fighter, enemy) * (movement_left(fighter) + fighter.speed)
    to = max(0, min(FARTHEST_ZONE, fighter.zone + zones))
    if enemy is fighter or not can_run(fighter) or to == fighter.zone:
        return False
    fighter.moves_left = 0
    walk(fight, fighter, to)
    return True


@rule
def flee(fight: Fight, fighter: Fighter) -> bool:
    if not can_run(fighter):
        return False
    get_away(fight, fighter, State.FLED)
    return True
