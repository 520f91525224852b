"""Whether a sensible fighter stays put, walks or runs."""

from sim.rules.base import hot_rule, note, rule
from sim.rules.combat.ground import distance, movement_left
from sim.rules.combat.roster import are_enemies
from sim.rules.judgment.effects import worth_of_parts
from sim.rules.judgment.outlook import reckon
from sim.rules.judgment.weights import BOLDNESS, STEP_OF_COVER
from sim.rules.records.enums import IDLE, NEVER, Note
from sim.rules.records.plans import Idea
from sim.rules.records.state import Fight, Fighter
from sim.rules.tactics.movement import approach


@hot_rule
def hangs_back(fight: Fight, fighter: Fighter) -> bool:
    """A ward who is out of an enemy's reach stays so, while there are others to do the fighting and time to spare."""
    has_others = fighter.side.standing > fighter.group.standing
    return fighter.group.hangs_back and has_others and 2 * fight.round <= fight.max_rounds


@hot_rule
def cost_of_standing(fighter: Fighter, target: Fighter, reach: int) -> float:
    """For each action within `reach` of the target, and not where it is now: the cover lost, and any hazard."""
    reckoned, hazards = reckon(fighter, fighter), fighter.group.hazards
    cost = fighter.cover * reckoned.shot_at * STEP_OF_COVER
    if len(hazards) > 0:
        there = target.zone - reach if target.zone > fighter.zone else target.zone + reach
        cost += (hazards[there] - hazards[fighter.zone]) * reckoned.prize * BOLDNESS
    return cost * fighter.group.per_action


@rule
def cost_of_leaving(fight: Fight, fighter: Fighter) -> float:
    """What the enemies in its zone would do to it as it left."""
    partings, cost = fighter.group.partings, 0.0
    if len(partings) > 0:
        for other in fight.fighters:
            if other.zone == fighter.zone and are_enemies(fighter, other) and not other.status & IDLE:
                cost -= worth_of_parts(fight, fighter, partings[other.group.number], other, fight.no_move, fighter)
    return max(0.0, cost) * BOLDNESS


@hot_rule
def turns_to_cross(zones: int, each_turn: int) -> int:
    return (zones + each_turn - 1) // each_turn


@hot_rule
def zones_short(fighter: Fighter, idea: Idea) -> int:
    return distance(fighter, idea.target) - idea.reach - movement_left(fighter)


@hot_rule
def is_on_its_way(fight: Fight, enemy: Fighter) -> bool:
    """Whether it has moved a zone for each round that it has had. So two who both wait do not wait for ever."""
    block = enemy.block
    rounds = fight.round - (1 if block.arrives == NEVER else block.arrives)
    return enemy.speed > 0 and not enemy.status & IDLE and abs(enemy.zone - block.zone) >= rounds


@rule
def lets_them_come(fight: Fight, fighter: Fighter) -> bool:
    """Whether to stay put: no enemy can reach any of its side, and they are on their way or have to be."""
    side, is_coming, is_outranged = fighter.side, False, False
    for other_side in fight.sides:
        if other_side.goal_takes and other_side is not side:  # they would run past
            return False
    if side.hold_out < NEVER and fight.plan.strike > 0:
        return True
    for other in fight.fighters:
        if are_enemies(fighter, other):
            reach = other.group.reach
            if other.side.hold_out < NEVER:
                return False
            for zone in range(max(0, other.zone - reach), min(len(side.in_zone), other.zone + reach + 1)):
                if side.in_zone[zone]:
                    return False
            is_coming |= is_on_its_way(fight, other)
            is_outranged |= reach > fighter.group.reach + fighter.speed
    return side.hold_out < NEVER or (is_coming and (fighter.cover > 0 or not is_outranged))


@hot_rule
def should_run(fighter: Fighter, now: Idea, later: Idea) -> bool:
    """Running gives up this action, to arrive sooner than by acting and walking."""
    if now.rank == 0:
        return True
    short = zones_short(fighter, later)
    saved = 1 - turns_to_cross(short, 2 * fighter.speed) / turns_to_cross(short, fighter.speed)
    return now.worth < later.worth * saved


@hot_rule
def walk_on(fight: Fight, fighter: Fighter, now: Idea, later: Idea) -> None:
    """Walk toward the better fight, if that leaves this action's target in reach."""
    zones = movement_left(fighter) if later.target.zone > fighter.zone else -movement_left(fighter)
    keeps_target = now.target is fighter or abs(fighter.zone + zones - now.target.zone) <= now.reach
    if zones and keeps_target and cost_of_leaving(fight, fighter) <= later.worth - now.worth:
        note(fight, Note.CLOSES_IN, fighter, later)
        approach(fight, fighter, later.target, later.reach)
