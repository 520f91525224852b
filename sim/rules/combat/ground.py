"""Zones, distance, sight and movement."""

from sim.rules.base import hot_rule, note, rule
from sim.rules.combat.roster import are_enemies, change_band
from sim.rules.records.enums import FARTHEST_ZONE, Kind, Note, Status
from sim.rules.records.state import Fight, Fighter

OUT_OF_SIGHT = 99


@hot_rule
def distance(fighter: Fighter, other: Fighter) -> int:
    return abs(fighter.zone - other.zone)


@hot_rule
def can_see(fighter: Fighter, other: Fighter) -> bool:
    if not other.status & Status.INVISIBLE:
        return True
    return fighter.block.kind == Kind.DROID or fighter.status & Status.SEES_THROUGH != 0


@hot_rule
def movement_left(fighter: Fighter) -> int:
    return 0 if fighter.status & Status.KNOCKED_DOWN else fighter.moves_left


@rule
def nearest_enemy(fight: Fight, fighter: Fighter) -> Fighter:
    """The nearest enemy in sight, or the fighter itself. Of two as near, the one in the lower zone."""
    nearest = fighter
    least = 2 * OUT_OF_SIGHT
    for other in fight.fighters:
        if are_enemies(fighter, other) and can_see(fighter, other):
            gap = 2 * distance(fighter, other) + (1 if other.zone > fighter.zone else 0)
            if gap < least:
                nearest = other
                least = gap
            if gap == 0:
                break
    return nearest


@hot_rule
def enemy_distance(fight: Fight, fighter: Fighter) -> int:
    nearest = nearest_enemy(fight, fighter)
    return OUT_OF_SIGHT if nearest is fighter else distance(fighter, nearest)


@rule
def shift(fight: Fight, fighter: Fighter, zones: int) -> bool:
    """Move along the line, leaving any cover behind. Return whether it got anywhere."""
    before = fighter.zone
    fighter.zone = max(0, min(FARTHEST_ZONE, before + zones))
    if fighter.zone == before:
        return False
    fighter.side.in_zone[before] -= 1
    fighter.side.in_zone[fighter.zone] += 1
    note(fight, Note.MOVE, fighter, before, fighter.cover)
    fighter.cover = 0
    change_band(fighter)
    return True


@rule
def away_from(fighter: Fighter, other: Fighter) -> int:
    """The way away from `other`: 1 or -1. In the same zone, it is back toward one's starting zone, or else up."""
    if fighter.zone != other.zone:
        return 1 if fighter.zone > other.zone else -1
    return -1 if fighter.block.zone < fighter.zone or fighter.zone == FARTHEST_ZONE else 1


@rule
def push(fight: Fight, pusher: Fighter, fighter: Fighter, zones: int) -> None:
    """Push away, or with negative zones pull, no nearer than the pusher's own zone."""
    shift(fight, fighter, away_from(fighter, pusher) * max(zones, -distance(fighter, pusher)))


@hot_rule
def can_run(fighter: Fighter) -> bool:
    return fighter.speed + fighter.moves_left > 0 and not fighter.status & Status.KNOCKED_DOWN


@hot_rule
def zones_to_goal(fighter: Fighter) -> int:
    return abs(fighter.zone - fighter.side.goal) if fighter.side.goal_takes else 0
