"""Working out the conditions and amounts that users write."""

from enum import IntEnum, auto

from sim.rules.base import count_bits, hot_rule, rule
from sim.rules.ground import can_see, distance, enemy_distance, moves_in_hand
from sim.rules.kit import Formula, Move
from sim.rules.roster import are_enemies, is_standing
from sim.rules.state import Fight, Fighter, Moment
from sim.rules.terms import Force, Kind, Status, Type

LARGEST = 10**9  # values are held within this, so that no product overflows in the kernel
POPPED = -1


class Op(IntEnum):
    NUMBER = 0
    MY_FACT = auto()
    MY_DOTS = auto()
    MY_STATUS = auto()
    TARGET_FACT = auto()
    TARGET_DOTS = auto()
    TARGET_STATUS = auto()
    MOMENT = auto()
    ROLL_IS = auto()
    AND = auto()  # these two skip so much code when the value in hand settles them
    OR = auto()
    ADD = auto()  # from here on, the argument is the right operand, or POPPED
    SUBTRACT = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    MIN = auto()
    MAX = auto()
    EQUAL = auto()
    UNEQUAL = auto()
    LESS = auto()
    AT_MOST = auto()
    MORE = auto()
    AT_LEAST = auto()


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
def is_usable(fighter: Fighter, weapon: Move) -> bool:
    if weapon.held and fighter.status & Status.DISARMED:
        return False
    return weapon.plain or fighter.uses[weapon.use] < weapon.uses


@rule
def is_armed(fighter: Fighter) -> bool:
    usable = 0
    for weapon in fighter.block.weapons:
        usable += is_usable(fighter, weapon)
    return usable > 0


@rule
def can_strike(fight: Fight, fighter: Fighter) -> bool:
    for weapon in fighter.block.weapons:
        if is_usable(fighter, weapon):
            reach = weapon.range + moves_in_hand(fighter)
            for other in fight.fighters:
                is_target = are_enemies(fighter, other) and weapon.only & other.block.kind != 0
                if is_target and distance(fighter, other) <= reach and can_see(fighter, other):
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
        return is_armed(fighter)
    if fact == Fact.ALLIES:
        return fighter.side.standing - (1 if is_standing(fighter) else 0)
    if fact == Fact.ALLIES_DOWN:
        return fighter.side.fallen
    if fact == Fact.NEAREST_ENEMY:
        return enemy_distance(fight, fighter)
    if fact == Fact.CAN_STRIKE:
        return can_strike(fight, fighter)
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


@hot_rule
def read(fight: Fight, fighter: Fighter, moment: Moment, op: int, argument: int) -> int:
    if op == Op.NUMBER:
        return argument
    if op == Op.MOMENT:
        return read_scene(fight, fighter, moment, argument)
    if op == Op.ROLL_IS:
        return fight.terms.purpose == argument
    whose = moment.target if op >= Op.TARGET_FACT else fighter
    if op == Op.MY_FACT or op == Op.TARGET_FACT:
        return read_fact(fight, whose, argument)
    if op == Op.MY_DOTS or op == Op.TARGET_DOTS:
        return whose.dots[argument]
    return whose.status & argument != 0


@hot_rule
def combine(op: int, a: int, b: int) -> int:
    """True is 1 and false is 0."""
    if op == Op.ADD:
        return a + b
    if op == Op.SUBTRACT:
        return a - b
    if op == Op.MULTIPLY:
        return a * b
    if op == Op.DIVIDE:
        return a // b if b else 0
    if op == Op.MIN:
        return min(a, b)
    if op == Op.MAX:
        return max(a, b)
    if op == Op.EQUAL:
        return a == b
    if op == Op.UNEQUAL:
        return a != b
    if op == Op.LESS:
        return a < b
    if op == Op.AT_MOST:
        return a <= b
    if op == Op.MORE:
        return a > b
    return a >= b


@rule
def run_code(fight: Fight, fighter: Fighter, moment: Moment, code: list[int]) -> int:
    stack = fight.stack
    value = top = at = 0
    while at < len(code):
        op, argument = code[at], code[at + 1]
        at += 2
        if op < Op.AND:
            stack[top] = value
            top += 1
            value = read(fight, fighter, moment, op, argument)
        elif op >= Op.ADD:
            if argument == POPPED:
                top -= 1
                value, argument = stack[top], value
            value = max(-LARGEST, min(LARGEST, combine(op, value, argument)))
        elif (value != 0) == (op == Op.OR):
            at += argument
        else:
            top -= 1
            value = stack[top]
    return int(value)


@hot_rule
def value_of(fight: Fight, fighter: Fighter, moment: Moment, formula: Formula) -> int:
    if len(formula.code) == 0:
        return formula.constant
    return run_code(fight, fighter, moment, formula.code)


@hot_rule
def holds(fight: Fight, fighter: Fighter, moment: Moment, condition: Formula) -> bool:
    return value_of(fight, fighter, moment, condition) != 0
