"""Weighing one step against its possible targets, and keeping the best ideas in `fight.plan`."""

from sim.rules.base import hot_rule, note, rule
from sim.rules.combat.ground import can_run, movement_left
from sim.rules.effects.powers import can_aim_at
from sim.rules.judgment.blows import chance_through, worth_of_blow
from sim.rules.judgment.effects import less, worth_of_parts
from sim.rules.judgment.outlook import action_of, look_around
from sim.rules.judgment.prices import focus_price
from sim.rules.judgment.weights import (
    ALLIES_OPENING,
    BYSTANDER,
    CLOSE_UP,
    OWN_OPENING,
    PRUDENCE,
    STANDING_STILL,
    TRIFLE,
    TURN_OF_RUNNING,
)
from sim.rules.records.enums import Against, Aim, Note
from sim.rules.records.forecasts import POINT_BLANK, Forecast, Prospect
from sim.rules.records.plans import Idea, Sighting
from sim.rules.records.specs import Step
from sim.rules.records.state import Fight, Fighter
from sim.rules.tactics.footwork import cost_of_leaving, cost_of_standing, hangs_back, turns_to_cross
from sim.rules.tactics.shortlist import can_take, first_named, make_shortlist, pick_out, place_named
from sim.rules.tactics.targets import Choice, search

NO_IDEA = -1e18


@hot_rule
def start_plan(fight: Fight, fighter: Fighter, least: float) -> None:
    """An idea must be worth more than `least` to be kept."""
    look_around(fight, fighter.side)
    plan = fight.plan
    plan.now.rank = plan.later.rank = plan.quick.rank = least
    plan.now.worth = plan.later.worth = plan.strike = 0.0
    plan.now.target = fighter  # which stands for no idea
    plan.focus_price = focus_price(fighter) if fighter.full_focus else 0.0
    plan.listed = -1


@hot_rule
def worth_of_bystander(fight: Fight, prospect: Prospect, zone: int) -> float:
    """Of catching one more enemy of this zone in a blast."""
    worth, weight = 0.0, TRIFLE
    for at in range(fight.plan.listed):
        seen = fight.plan.shortlist[at]
        if seen.target.zone == zone:
            forecast, many = prospect.forecasts[seen.group], seen.target.group.standing
            life = max(seen.life, seen.reckoned.life)  # the likeliest target is more hurt than the rest
            worth += many * chance_through(forecast, seen) * worth_of_blow(forecast.blow, seen, 0.0, life)
            weight += many
    return worth / weight * BYSTANDER


@rule
def worth_set_off(fight: Fight, fighter: Fighter, forecast: Forecast, target: Fighter) -> float:
    """Of the triggers that an attack sets off."""
    provoked = worth_of_parts(fight, fighter, forecast.provokes, fighter, fight.no_move, target)
    return provoked + worth_of_parts(fight, fighter, forecast.answers, target, fight.no_move, fighter)


@hot_rule
def keep(idea: Idea, step: Step, target: Fighter, reach: int, worth: float, rank: float) -> None:
    if rank > idea.rank:
        idea.step, idea.target, idea.reach, idea.worth, idea.rank = step, target, reach, worth, rank


@rule
def consider_walking(
    fight: Fight, fighter: Fighter, step: Step, seen: Sighting, reach: int, worth: float, idea: Idea
) -> None:
    """Keep an idea for now if the fighter can come within `reach` in this turn, or else for later."""
    plan, target = fight.plan, seen.target
    if step.move.aim == Aim.ENEMY and seen.gap > target.group.reach and hangs_back(fight, fighter):
        return
    worth = STANDING_STILL * less(worth, cost_of_standing(fighter, target, reach))
    if worth > 0 and len(fighter.group.partings) > 0:  # at any cost, it is better than doing nothing at all
        worth = max(worth - cost_of_leaving(fight, fighter), worth * TRIFLE)
    short = seen.gap - reach - movement_left(fighter)
    if short <= 0:
        if idea is plan.now or target.zone == plan.now.target.zone:
            keep(idea, step, target, reach, worth, worth)
    elif idea is plan.now and fighter.speed > 0 and can_run(fighter) and worth > max(0.0, plan.later.rank):
        work = min(target.side.in_zone[target.zone] * seen.prize / worth, fighter.side.outlook.rounds_left)
        rank = worth * work / (work + turns_to_cross(short, 2 * fighter.speed) * TURN_OF_RUNNING)
        keep(plan.later, step, target, reach, worth, rank)


@rule
def weigh(fight: Fight, fighter: Fighter, step: Step, cost: float, roams: bool, idea: Idea) -> None:
    """Try a step on each target. If it `roams`, those out of reach are kept for later."""
    move, plan = step.move, fight.plan
    prospect = fighter.group.prospects[move.number]
    if plan.listed < 0 and (move.blast > 1 or not step.is_picky):
        make_shortlist(fight, fighter)
    sightings, found, first = plan.shortlist, plan.listed, -1
    if step.is_picky:
        sightings, found = plan.picked, pick_out(fight, fighter, step, move.range + movement_left(fighter), roams)
    elif len(step.preferences) > 0:
        first = first_named(fight, fighter, step)
    by_allies = ALLIES_OPENING * (1 - 1 / fighter.side.standing)
    size = move.shots * prospect.hits_at_focus[fighter.focus] * (1.0 if move.plain else PRUDENCE)
    zone, bystander = -1, 0.0
    for at in range(found):
        seen = sightings[at]
        target, forecast = seen.target, prospect.forecasts[seen.group]
        if not can_take(move, target) or (first >= 0 and place_named(fighter, step, seen) != first):
            continue
        is_next = idea is plan.quick and target is plan.now.target and plan.now.step.move.against == Against.DEFENSE
        worth = worth_of_blow(forecast.blow, seen, OWN_OPENING if is_next else by_allies, seen.life)
        if move.shots > 1 and seen.life < seen.reckoned.life:  # once it falls, the other shots go on a fresher one
            worth = (
                worth + (move.shots - 1) * worth_of_blow(forecast.blow, seen, 0.0, seen.reckoned.life)
            ) / move.shots
        if len(prospect.parts) > 0:
            worth += worth_of_parts(fight, fighter, prospect.parts, fighter, move, target)
        worth *= chance_through(forecast, seen)
        if len(forecast.provokes) + len(forecast.answers) > 0:
            worth = less(worth, -worth_set_off(fight, fighter, forecast, target))
        if move.blast > 1:
            if target.zone != zone:
                zone, bystander = target.zone, worth_of_bystander(fight, prospect, target.zone)
            worth += (min(move.blast, target.side.in_zone[zone]) - 1) * bystander
        worth *= size
        if seen.gap <= move.range:
            keep(idea, step, target, move.range, worth - cost, worth - cost)
        elif worth - cost > idea.rank:
            consider_walking(fight, fighter, step, seen, move.range, worth - cost, idea)
        if roams and 0 < seen.gap <= target.group.reach:  # it may pay to get round cover, or out of the dark
            near, here = forecast.lands[seen.stance | POINT_BLANK] * CLOSE_UP, forecast.lands[seen.stance]
            if near > here:
                consider_walking(fight, fighter, step, seen, 0, worth * near / (here + TRIFLE) - cost, idea)


@hot_rule
def weigh_own(fight: Fight, fighter: Fighter, step: Step, cost: float, idea: Idea) -> None:
    """For a move that is aimed at its user."""
    move = step.move
    prospect = fighter.group.prospects[move.number]
    if len(prospect.parts) > 0 and can_aim_at(fight, fighter, fighter, step):
        worth = worth_of_parts(fight, fighter, prospect.parts, fighter, move, fighter)
        worth *= prospect.forecasts[fighter.group.number].lands[0] * prospect.hits_at_focus[fighter.focus]
        keep(idea, step, fighter, 0, worth - cost, worth - cost)


@rule
def best_target(fight: Fight, fighter: Fighter, step: Step) -> Choice:
    """The one on whom a step does most, of those that its preferences leave."""
    plan = fight.plan
    start_plan(fight, fighter, NO_IDEA)
    plan.strike = action_of(fighter, fighter)
    if step.move.aim != Aim.SELF:
        weigh(fight, fighter, step, 0.0, False, plan.now)
    if plan.now.rank == NO_IDEA:
        return search(fight, fighter, step, step.move.range + movement_left(fighter))
    note(fight, Note.CHOICE, fighter, plan.now, step)
    return Choice(True, plan.now.target)


@hot_rule
def judge_target(fight: Fight, fighter: Fighter, step: Step) -> Choice:
    """The target that was chosen along with the step, or else the best."""
    if not fight.plan.is_aimed:
        return best_target(fight, fighter, step)
    fight.plan.is_aimed = False
    return Choice(True, fight.plan.now.target)
