"""The few targets that a sensible fighter looks at."""

from sim.rules.base import hot_rule, rule
from sim.rules.combat.ground import can_see, distance, movement_left, zones_to_goal
from sim.rules.combat.roster import is_standing
from sim.rules.dice.luck import pick
from sim.rules.judgment.blows import sight
from sim.rules.judgment.effects import share_doomed, worth_of_parts
from sim.rules.judgment.weights import SET_OFF
from sim.rules.records.enums import DEFENSELESS, FARTHEST_ZONE, NEVER, NO_TIMER, Purpose, State
from sim.rules.records.plans import Group, Sighting
from sim.rules.records.specs import Move, Step
from sim.rules.records.state import Fight, Fighter
from sim.rules.tactics.targets import gather, score_target

MOST_LOOKED_AT = 10  # of one group, so that a choice takes no longer among thousands
OUT_OF_REACH = 1 << 20
DOOMED = 100  # one who will fall to a fuse is passed over for a fresh one
ZONE_TO_GO = 12  # a runner who is nearer its goal comes first
WOUND = 12  # about the marks that one stands for


@hot_rule
def likeliest_in(fight: Fight, group: Group, fighter: Fighter) -> Fighter:
    """The one who is easiest to reach and then to fell; or the fighter itself, if none is in sight."""
    members, reach, moves = group.members, fighter.group.reach, movement_left(fighter)
    while members[group.first].state > State.WAITING:
        group.first += 1
    best, least, unseen = fighter, NEVER, min(group.standing, MOST_LOOKED_AT)
    for at in range(group.first, len(members)):
        other = members[at]
        if is_standing(other) and can_see(fighter, other):
            gap = max(0, distance(fighter, other) - reach)
            left = other.marks_left - WOUND * other.wounds + other.shield + other.cover
            effort = 4 * left - (6 if other.status & DEFENSELESS else 0)
            effort += gap + max(0, gap - moves) * OUT_OF_REACH
            if other.block.is_runner:
                effort += ZONE_TO_GO * zones_to_goal(other)
            if other.timers:
                effort += int(DOOMED * share_doomed(fight, other))
            if effort < least:
                best, least = other, effort
            unseen -= 1
            if unseen == 0:
                break
    return best


@hot_rule
def size_target(fight: Fight, seen: Sighting, fighter: Fighter, target: Fighter) -> None:
    """Sight it, and count the fuses on it and what its fall would set off."""
    sight(seen, fighter, target)
    if target.timers:
        seen.prize *= 1 - share_doomed(fight, target)
    if len(target.group.on_falling) > 0:
        set_off = worth_of_parts(fight, fighter, target.group.on_falling, target, fight.no_move, fighter)
        seen.prize = max(seen.prize * SET_OFF, seen.prize + set_off * SET_OFF)


@rule
def make_shortlist(fight: Fight, fighter: Fighter) -> None:
    plan = fight.plan
    plan.listed = 0
    for enemy in fighter.side.outlook.theirs:
        if enemy.group.standing:
            other = likeliest_in(fight, enemy.group, fighter)
            if other is not fighter:
                size_target(fight, plan.shortlist[plan.listed], fighter, other)
                plan.listed += 1


@hot_rule
def are_alike(one: Fighter, other: Fighter) -> bool:
    is_as_hurt = one.marks_left == other.marks_left and one.stress_left == other.stress_left
    return one.group is other.group and is_as_hurt and one.zone == other.zone and one.status == other.status


@rule
def pick_out(fight: Fight, fighter: Fighter, step: Step, reach: int, roams: bool) -> int:
    """Put the targets that a picky step allows in `plan.picked`, and return how many."""
    found = gather(fight, fighter, step, reach)
    if found == 0 and roams:
        found = gather(fight, fighter, step, FARTHEST_ZONE)
    first, kept = 0, 0
    if step.is_drawn and found > 1:
        first = pick(fight, Purpose.TARGET, found)
        found = first + 1
    picked = fight.plan.picked
    for at in range(first, found):
        other = fight.candidates[at]
        if kept < len(picked) and not (kept and are_alike(other, picked[kept - 1].target)):
            size_target(fight, picked[kept], fighter, other)
            kept += 1
    return kept


@hot_rule
def can_take(move: Move, target: Fighter) -> bool:
    return move.only & target.block.kind != 0 and (move.timer == NO_TIMER or target.due[move.timer] == 0)


@hot_rule
def place_named(fighter: Fighter, step: Step, seen: Sighting) -> int:
    """How early the step names a target. Those in reach come before all others."""
    place = 0
    while place < len(step.preferences) and not score_target(fighter, seen.target, step.move, step.preferences[place]):
        place += 1
    return place + (NEVER if seen.gap > step.move.range + movement_left(fighter) else 0)


@rule
def first_named(fight: Fight, fighter: Fighter, step: Step) -> int:
    """The best `place_named` on the shortlist."""
    first = 2 * NEVER
    for at in range(fight.plan.listed):
        seen = fight.plan.shortlist[at]
        if can_take(step.move, seen.target):
            first = min(first, place_named(fighter, step, seen))
    return first
