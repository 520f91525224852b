"""Weighing one step against its possible targets, and keeping the best ideas in `fight.plan`."""

from sim.rules.base import hot_rule, note, rule
from sim.rules.combat.ground import can_run, can_see, distance, movement_left
from sim.rules.combat.roster import is_standing
from sim.rules.dice.luck import pick
from sim.rules.judgment.outlook import TRIFLE, life_of, look_around, view_of
from sim.rules.judgment.worth import chance_to_land, focus_price, forecast_for, worth_of
from sim.rules.records.enums import DEFENSELESS, FARTHEST_ZONE, NEVER, Aim, Note, Purpose, State
from sim.rules.records.specs import Move, Step
from sim.rules.records.state import Fight, Fighter, Group, Idea
from sim.rules.tactics.targets import Choice, gather, keep_best

MOST_LOOKED_AT = 16  # of one group, so that a choice takes no longer among thousands
NO_IDEA = -1e18


@hot_rule
def likeliest_in(group: Group, fighter: Fighter) -> Fighter:
    """The one who is easiest to reach and then to fell; or the fighter itself, if none is in sight."""
    members = group.members
    while group.first < len(members) and members[group.first].state > State.WAITING:
        group.first += 1
    best, least, seen = fighter, NEVER, 0
    for at in range(group.first, len(members)):
        other = members[at]
        if is_standing(other) and can_see(fighter, other):
            gap = max(0, distance(fighter, other) - fighter.group.reach)
            effort = 4 * (life_of(other) + other.shield + other.cover) - (6 if other.status & DEFENSELESS else 0)
            effort += gap + (max(0, gap - movement_left(fighter)) << 20)
            if effort < least:
                best, least = other, effort
            seen += 1
            if seen == MOST_LOOKED_AT:
                break
    return best


@hot_rule
def start_plan(fight: Fight, fighter: Fighter, least: float) -> None:
    """An idea must be worth more than `least` to be kept."""
    look_around(fight, fighter.side)
    plan = fight.plan
    plan.now.rank = plan.later.rank = plan.quick.rank = least
    plan.now.worth = plan.later.worth = plan.strike = 0.0
    plan.focus_price = focus_price(fight, fighter) if fighter.full_focus else 0.0
    plan.listed = 0
    for group in fight.groups:
        if group.side is not fighter.side:
            other = likeliest_in(group, fighter)
            if other is not fighter:
                plan.shortlist[plan.listed] = other
                plan.listed += 1


@hot_rule
def list_targets(fight: Fight, fighter: Fighter, step: Step, reach: int) -> int:
    """As `gather`, but from the shortlist where that will do."""
    if step.is_picky:
        found = gather(fight, fighter, step, reach)
        if step.is_drawn and found > 1:
            fight.candidates[0] = fight.candidates[pick(fight, Purpose.TARGET, found)]
            return 1
        return found
    found = 0
    for at in range(fight.plan.listed):
        other = fight.plan.shortlist[at]
        if distance(fighter, other) <= reach and step.move.only & other.block.kind:
            fight.candidates[found] = other
            found += 1
    for preference in step.preferences:
        found = keep_best(fight, fighter, step.move, preference, found)
    return found


@rule
def worth_of_bystander(fight: Fight, fighter: Fighter, move: Move, zone: int) -> float:
    """Of catching one more enemy of this zone in a blast."""
    worth, weight = 0.0, TRIFLE
    for at in range(fight.plan.listed):
        other = fight.plan.shortlist[at]
        if other.zone == zone:
            many = max(1, view_of(fighter, other).standing)
            worth += many * worth_of(fight, fighter, move, other, zone == fighter.zone)
            weight += many
    return worth / weight * fight.k[20]


@hot_rule
def keep(idea: Idea, step: Step, target: Fighter, reach: int, worth: float, rank: float) -> None:
    if rank > idea.rank:
        idea.step, idea.target, idea.reach, idea.worth, idea.rank = step, target, reach, worth, rank


@hot_rule
def turns_to_cross(zones: int, each_turn: int) -> int:
    return (zones + each_turn - 1) // each_turn


@hot_rule
def consider(fight: Fight, fighter: Fighter, step: Step, target: Fighter, reach: int, worth: float, idea: Idea) -> None:
    """Keep an idea for now if the fighter can come within `reach` in this turn, or else for later."""
    gap = distance(fighter, target) - reach
    if gap > 0:
        worth -= fighter.cover * view_of(fighter, fighter).takes * fight.k[21]
        worth *= 0.99  # of two as good, the one that takes no walking
    short = gap - movement_left(fighter)
    if short <= 0:
        if gap <= 0 or idea is fight.plan.now or target.zone == fight.plan.now.target.zone:
            keep(idea, step, target, reach, worth, worth)
    elif idea is fight.plan.now and fighter.speed > 0 and can_run(fighter) and worth > fight.plan.later.rank:
        work = target.side.in_zone[target.zone] * view_of(fighter, target).prize / max(worth, TRIFLE * TRIFLE)
        work = min(work, fighter.side.outlook.rounds_left)
        rank = worth * work / (work + turns_to_cross(short, 2 * fighter.speed) * fight.k[22] + TRIFLE)
        keep(fight.plan.later, step, target, reach, worth, rank)


@rule
def weigh(fight: Fight, fighter: Fighter, step: Step, cost: float, roams: bool, idea: Idea) -> None:
    move = step.move
    reach = move.range + movement_left(fighter)
    found = list_targets(fight, fighter, step, FARTHEST_ZONE if roams and len(step.preferences) == 0 else reach)
    if found == 0 and roams and len(step.preferences) > 0:
        found = list_targets(fight, fighter, step, FARTHEST_ZONE)
    zone, bystander = -1, 0.0
    for at in range(found):
        target = fight.candidates[at]
        is_near = move.range == 0 or target.zone == fighter.zone
        worth = worth_of(fight, fighter, move, target, is_near)
        caught = min(move.blast, target.side.in_zone[target.zone]) - 1
        if caught > 0:
            if target.zone != zone:
                zone, bystander = target.zone, worth_of_bystander(fight, fighter, move, target.zone)
            worth += caught * bystander
        worth *= move.shots
        consider(fight, fighter, step, target, move.range, worth - cost, idea)
        if not is_near and move.aim == Aim.ENEMY and roams:  # it may pay to get round cover, or out of the dark
            forecast = forecast_for(fighter, move, target)
            better = (
                chance_to_land(target, forecast, True)
                * fight.k[23]
                / (chance_to_land(target, forecast, False) + TRIFLE)
            )
            if better > 1:
                consider(fight, fighter, step, target, 0, worth * better - cost, idea)


@rule
def judge_target(fight: Fight, fighter: Fighter, step: Step) -> Choice:
    """The target on whom a step does most, of those that its preferences leave."""
    plan = fight.plan
    if not plan.is_aimed:
        start_plan(fight, fighter, NO_IDEA)
        plan.strike = view_of(fighter, fighter).deals
        plan.now.target = fighter
        weigh(fight, fighter, step, 0.0, False, plan.now)
        if plan.now.rank == NO_IDEA:
            return Choice(False, fighter)
        note(fight, Note.CHOICE, fighter, plan.now, step)
    plan.is_aimed = False
    return Choice(True, plan.now.target)
