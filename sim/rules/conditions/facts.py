"""What conditions can ask about a fighter, and about the moment."""

from enum import IntEnum, auto

from sim.rules.base import count_bits, hot_rule, rule
from sim.rules.combat.ground import can_see, distance, enemy_distance, moves_in_hand
from sim.rules.combat.roster import are_enemies, is_standing
from sim.rules.records.enums import ANY_KIND, Force, Kind, State, Status, Type
from sim.rules.records.moment import Moment
from sim.rules.records.specs import Move
from sim.rules.records.state import Fight, Fighter


class Fact(IntEnum):
    """What can be asked about a fighter."""

    FOCUS = 0
    FULL_FOCUS = auto()
    MARKS = auto()
    MARKS_LEFT = auto()
    HEALTH = auto()
    WOUNDS = auto()
    STRESS = auto()
    TRAUMAS = auto()
    HERO_POINTS = auto()
    SHIELD = auto()
    ARMOR = auto()
    SPEED = auto()
    ZONE = auto()
    COVER = auto()
    DROID = auto()
    LIVING = auto()
    IN_PARTY = auto()
    ARMED = auto()
    ALLIES = auto()
    ALLIES_DOWN = auto()
    NEAREST_ENEMY = auto()
    CAN_STRIKE = auto()
    ALLIES_HERE = auto()
    ALLIES_HURT = auto()
    ENEMIES = auto()
    ENEMIES_HERE = auto()
    ENEMIES_SENSED = auto()


class Scene(IntEnum):
    """What can be asked about the moment."""

    ROUND = 0
    DISTANCE = auto()
    TARGET_IS_ME = auto()
    MARGIN = auto()
    HITS = auto()
    ONES = auto()
    ROLL_DICE = auto()
    ROLL_DIFFICULTY = auto()
    WEAPON_MELEE = auto()
    WEAPON_RANGED = auto()
    WEAPON_BLASTER = auto()
    WEAPON_PROJECTILE = auto()
    WEAPON_ENERGY = auto()
    WEAPON_SABER = auto()
    WEAPON_PIERCE = auto()
    POWER_MIND = auto()
    POWER_TELEKINETIC = auto()
    POWER_ENERGY = auto()


@hot_rule
def count_enemies(fight: Fight, fighter: Fighter, only_here: bool) -> int:
    enemies = 0
    for side in fight.sides:
        if side is not fighter.side:
            enemies += side.in_zone[fighter.zone] if only_here else side.standing
    return enemies


@rule
def count_sensed(fight: Fight, fighter: Fighter) -> int:
    sensed = 0
    for other in fight.fighters:
        is_veiled = other.status & Status.VEILED != 0 and not fighter.status & Status.SEES_THROUGH
        sensed += are_enemies(fighter, other) and not is_veiled
    return sensed


@rule
def count_hurt_allies(fighter: Fighter) -> int:
    hurt = 0
    for ally in fighter.side.members:
        hurt += ally is not fighter and is_standing(ally) and ally.marks_left < ally.block.track
    return hurt


@hot_rule
def is_in_hand(fighter: Fighter, weapon: Move) -> bool:
    if weapon.held and fighter.status & Status.DISARMED:
        return False
    return weapon.plain or fighter.uses[weapon.use] < weapon.uses


@hot_rule
def works_on(fighter: Fighter, weapon: Move, other: Fighter, now: bool) -> bool:
    """Whether a weapon could be used on `other`: in this action, or else at some point in the fight."""
    if other.side is fighter.side or not weapon.only & other.block.kind:
        return False
    if not now:
        return other.state <= State.WAITING
    is_in_reach = distance(fighter, other) <= weapon.range + moves_in_hand(fighter)
    return is_standing(other) and is_in_reach and can_see(fighter, other)


@rule
def has_ready_weapon(fight: Fight, fighter: Fighter, now: bool) -> bool:
    """Of its weapons with no `if`. `conditions.py` tries the others."""
    for weapon in fighter.block.weapons:
        if is_in_hand(fighter, weapon):
            if not now and weapon.only == ANY_KIND:
                return True
            for other in fight.fighters:
                if works_on(fighter, weapon, other, now):
                    return True
    return False


@hot_rule
def read_fact(fight: Fight, fighter: Fighter, fact: int) -> int:
    block = fighter.block
    if fact == Fact.FOCUS:
        return fighter.focus
    if fact == Fact.FULL_FOCUS:
        return fighter.full_focus
    if fact == Fact.MARKS:
        return block.track - fighter.marks_left
    if fact == Fact.MARKS_LEFT:
        return fighter.marks_left
    if fact == Fact.HEALTH:
        return 100 * fighter.marks_left // block.track
    if fact == Fact.WOUNDS:
        return fighter.wounds
    if fact == Fact.STRESS:
        return 2 * block.stress_boxes - fighter.stress_left
    if fact == Fact.TRAUMAS:
        return count_bits(fighter.trauma_places)
    if fact == Fact.HERO_POINTS:
        return fighter.hero_points
    if fact == Fact.SHIELD:
        return fighter.shield
    if fact == Fact.ARMOR:
        return fighter.armor
    if fact == Fact.SPEED:
        return fighter.speed
    if fact == Fact.ZONE:
        return fighter.zone
    if fact == Fact.COVER:
        return fighter.cover
    if fact == Fact.DROID:
        return block.kind == Kind.DROID
    if fact == Fact.LIVING:
        return block.kind == Kind.LIVING
    if fact == Fact.IN_PARTY:
        return fighter.side is fight.party
    if fact == Fact.ARMED:
        return has_ready_weapon(fight, fighter, False)
    if fact == Fact.ALLIES:
        return fighter.side.standing - (1 if is_standing(fighter) else 0)
    if fact == Fact.ALLIES_DOWN:
        return fighter.side.fallen
    if fact == Fact.NEAREST_ENEMY:
        return enemy_distance(fight, fighter)
    if fact == Fact.CAN_STRIKE:
        return has_ready_weapon(fight, fighter, True)
    if fact == Fact.ALLIES_HERE:
        return fighter.side.in_zone[fighter.zone] - (1 if is_standing(fighter) else 0)
    if fact == Fact.ALLIES_HURT:
        return count_hurt_allies(fighter)
    if fact == Fact.ENEMIES_SENSED:
        return count_sensed(fight, fighter)
    return count_enemies(fight, fighter, fact == Fact.ENEMIES_HERE)


@hot_rule
def read_scene(fight: Fight, fighter: Fighter, moment: Moment, fact: int) -> int:
    move = moment.move
    if fact == Scene.ROUND:
        return fight.round
    if fact == Scene.DISTANCE:
        return distance(fighter, moment.target)
    if fact == Scene.TARGET_IS_ME:
        return moment.target is fighter
    if fact == Scene.MARGIN:
        return moment.margin
    if fact == Scene.HITS:
        return moment.hits
    if fact == Scene.ONES:
        return moment.ones
    if fact == Scene.ROLL_DICE:
        return fight.terms.dice
    if fact == Scene.ROLL_DIFFICULTY:
        return fight.terms.difficulty
    if fact == Scene.WEAPON_MELEE:
        return move.type == Type.MELEE
    if fact == Scene.WEAPON_RANGED:
        return move.type > Type.MELEE
    if fact == Scene.WEAPON_BLASTER:
        return move.type == Type.BLASTER
    if fact == Scene.WEAPON_PROJECTILE:
        return move.type == Type.PROJECTILE
    if fact == Scene.WEAPON_ENERGY:
        return move.type == Type.ENERGY
    if fact == Scene.WEAPON_SABER:
        return move.saber
    if fact == Scene.WEAPON_PIERCE:
        return move.pierce
    if fact == Scene.POWER_MIND:
        return move.force == Force.MIND
    if fact == Scene.POWER_TELEKINETIC:
        return move.force == Force.TELEKINETIC
    return move.force == Force.ENERGY
