"""Moving of one's own accord: walking, running, and leaving the field."""

from sim.rules.base import hot_rule, note, rule
from sim.rules.combat.ground import away_from, can_run, distance, movement_left, nearest_enemy, shift, zones_to_goal
from sim.rules.combat.roster import is_standing
from sim.rules.effects.events import announce
from sim.rules.effects.reactions import provoke
from sim.rules.flow.victory import get_away
from sim.rules.records.enums import FARTHEST_ZONE, IDLE, PASSING_BY, Event, Note, State, Status
from sim.rules.records.moment import facing
from sim.rules.records.state import Fight, Fighter


@hot_rule
def can_go_on(fighter: Fighter, zone: int) -> bool:
    """After enemies have reacted to it in this zone."""
    return is_standing(fighter) and fighter.zone == zone and not fighter.status & (IDLE | Status.KNOCKED_DOWN)


@rule
def walk_past_enemies(fight: Fight, fighter: Fighter, to: int) -> None:
    """A zone at a time, until it gets there or something stops it."""
    zone = fighter.zone
    while zone != to and can_go_on(fighter, zone):
        provoke(fight, fighter, Event.ENEMY_LEAVES)
        if can_go_on(fighter, zone):
            shift(fight, fighter, 1 if to > zone else -1)
            zone = fighter.zone
            provoke(fight, fighter, Event.ENEMY_ENTERS)


@rule
def walk(fight: Fight, fighter: Fighter, to: int) -> None:
    """One who ends its move at its goal leaves the field."""
    before = fighter.zone
    if fight.heard & PASSING_BY:
        walk_past_enemies(fight, fighter, to)
    else:
        shift(fight, fighter, to - before)
    if fighter.zone != before:
        announce(fight, fighter, Event.MOVES, facing(fight, fighter))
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
    zone = fighter.zone
    provoke(fight, fighter, Event.ENEMY_LEAVES)
    if can_go_on(fighter, zone):
        get_away(fight, fighter, State.FLED)
    return True
