"""What conditions can ask about a fighter, and about the moment.

To add a fact, give it a line in FACTS or SCENE here, and its meaning in `scenario/model/vocabulary.py`.
"""

from collections.abc import Callable

from sim.rules.base import count_bits, hot_rule, rule, switch
from sim.rules.combat.ground import can_see, distance, enemy_distance, movement_left, zones_to_goal
from sim.rules.combat.roster import are_enemies, is_standing
from sim.rules.records.enums import ANY_KIND, Force, Kind, State, Status, Type
from sim.rules.records.moment import Moment
from sim.rules.records.specs import Link, Move
from sim.rules.records.state import Fight, Fighter


@hot_rule
def count_enemies(fight: Fight, fighter: Fighter, only_here: bool) -> int:
    foe, enemies = fighter.side.foe, 0
    if foe is not fighter.side:
        return foe.in_zone[fighter.zone] if only_here else foe.standing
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
    is_in_reach = distance(fighter, other) <= weapon.range + movement_left(fighter)
    return is_standing(other) and is_in_reach and can_see(fighter, other)


@rule
def works_on_anyone(fight: Fight, fighter: Fighter, weapon: Move, now: bool) -> bool:
    for side in fight.sides:
        if side is not fighter.side:
            others = side.on_field if now else side.members
            for at in range(side.standing if now else len(others)):
                if works_on(fighter, weapon, others[at], now):
                    return True
    return False


@hot_rule
def has_ready_weapon(fight: Fight, fighter: Fighter, now: bool) -> bool:
    """Whether one of its weapons with no `if` could be used. `checks.py` tries the others."""
    for weapon in fighter.block.weapons:
        is_for_anyone = not now and weapon.only == ANY_KIND
        if is_in_hand(fighter, weapon) and (is_for_anyone or works_on_anyone(fight, fighter, weapon, now)):
            return True
    return False


FACTS: dict[str, Callable[[Fight, Fighter], int]] = {
    "focus": lambda fight, fighter: fighter.focus,
    "full_focus": lambda fight, fighter: fighter.full_focus,
    "marks": lambda fight, fighter: fighter.block.track - fighter.marks_left,
    "marks_left": lambda fight, fighter: fighter.marks_left,
    "health": lambda fight, fighter: 100 * fighter.marks_left // fighter.block.track,
    "wounds": lambda fight, fighter: fighter.wounds,
    "stress": lambda fight, fighter: 2 * fighter.block.stress_boxes - fighter.stress_left,
    "traumas": lambda fight, fighter: count_bits(fighter.trauma_places),
    "hero_points": lambda fight, fighter: fighter.hero_points,
    "shield": lambda fight, fighter: fighter.shield,
    "armor": lambda fight, fighter: fighter.armor,
    "speed": lambda fight, fighter: fighter.speed,
    "zone": lambda fight, fighter: fighter.zone,
    "cover": lambda fight, fighter: fighter.cover,
    "droid": lambda fight, fighter: fighter.block.kind == Kind.DROID,
    "living": lambda fight, fighter: fighter.block.kind == Kind.LIVING,
    "in_party": lambda fight, fighter: fighter.side is fight.party,
    "armed": lambda fight, fighter: has_ready_weapon(fight, fighter, False),
    "can_strike": lambda fight, fighter: has_ready_weapon(fight, fighter, True),
    "allies": lambda fight, fighter: fighter.side.standing - is_standing(fighter),
    "allies_here": lambda fight, fighter: fighter.side.in_zone[fighter.zone] - is_standing(fighter),
    "allies_hurt": lambda fight, fighter: count_hurt_allies(fighter),
    "allies_down": lambda fight, fighter: fighter.side.fallen,
    "enemies": lambda fight, fighter: count_enemies(fight, fighter, False),
    "enemies_here": lambda fight, fighter: count_enemies(fight, fighter, True),
    "enemies_sensed": lambda fight, fighter: count_sensed(fight, fighter),
    "nearest_enemy": lambda fight, fighter: enemy_distance(fight, fighter),
    "zones_to_goal": lambda fight, fighter: zones_to_goal(fighter),
    "is_ally": lambda fight, fighter: fighter.block.is_ally,
    "is_ward": lambda fight, fighter: fighter.block.protected,
}

SCENE: dict[str, Callable[[Fight, Fighter, Moment], int]] = {
    "round": lambda fight, fighter, moment: fight.round,
    "distance": lambda fight, fighter, moment: distance(fighter, moment.target),
    "target.is_me": lambda fight, fighter, moment: moment.target is fighter,
    "margin": lambda fight, fighter, moment: moment.margin,
    "hits": lambda fight, fighter, moment: moment.hits,
    "ones": lambda fight, fighter, moment: moment.ones,
    "roll.dice": lambda fight, fighter, moment: fight.terms.dice,
    "roll.difficulty": lambda fight, fighter, moment: fight.terms.difficulty,
    "weapon.melee": lambda fight, fighter, moment: moment.move.type == Type.MELEE,
    "weapon.ranged": lambda fight, fighter, moment: moment.move.type > Type.MELEE,
    "weapon.blaster": lambda fight, fighter, moment: moment.move.type == Type.BLASTER,
    "weapon.projectile": lambda fight, fighter, moment: moment.move.type == Type.PROJECTILE,
    "weapon.energy": lambda fight, fighter, moment: moment.move.type == Type.ENERGY,
    "weapon.saber": lambda fight, fighter, moment: moment.move.saber,
    "weapon.pierce": lambda fight, fighter, moment: moment.move.pierce,
    "power.mind": lambda fight, fighter, moment: moment.move.force == Force.MIND,
    "power.telekinetic": lambda fight, fighter, moment: moment.move.force == Force.TELEKINETIC,
    "power.energy": lambda fight, fighter, moment: moment.move.force == Force.ENERGY,
}

# These take an argument as well.
OTHERS: dict[str, Callable[[Fight, Fighter, Moment, int], int]] = {
    "dots": lambda fight, fighter, moment, place: fighter.dots[fighter.block.stand_ins[place]],
    "status": lambda fight, fighter, moment, bit: fighter.status & bit != 0,
    "roll": lambda fight, fighter, moment, purpose: fight.terms.purpose == purpose,
    "number": lambda fight, fighter, moment, number: number,
}

READERS = {name: number for number, name in enumerate([*FACTS, *SCENE, *OTHERS])}
_CASES: list[Callable[..., int]] = [*FACTS.values(), *SCENE.values(), *OTHERS.values()]


@switch(_CASES)
def read_by(reader: int, fight: Fight, fighter: Fighter, moment: Moment, argument: int) -> int:
    case = _CASES[reader]
    return case(*(fight, fighter, moment, argument)[: case.__code__.co_argcount])


@hot_rule
def read(fight: Fight, fighter: Fighter, moment: Moment, link: Link) -> int:
    """True is 1 and false is 0."""
    return read_by(link.reader, fight, moment.target if link.of_target else fighter, moment, link.argument)
