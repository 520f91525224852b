"""Weighing one step against its possible targets, and keeping the best ideas in `fight.plan`."""

from sim.rules.base import hot_rule, note, rule
from sim.rules.combat.ground import can_run, can_see, distance, movement_left
from sim.rules.combat.roster import is_standing
from sim.rules.dice.luck import pick
from sim.rules.judgment.blows import chance_through, sight, worth_of_blow
from sim.rules.judgment.effects import worth_of_parts
from sim.rules.judgment.outlook import TRIFLE, action_of, life_of, look_around, reckon
from sim.rules.judgment.prices import focus_price
from sim.rules.records.enums import DEFENSELESS, FARTHEST_ZONE, NEVER, NO_TIMER, Against, Aim, Note, Purpose, State
from sim.rules.records.forecasts import POINT_BLANK, Prospect
from sim.rules.records.specs import Move, Step
from sim.rules.records.state import Fight, Fighter, Group, Idea, Sighting
from sim.rules.tactics.targets import Choice, can_aim_at, gather, score_target, search

MOST_LOOKED_AT = 16  # of one group, so that a choice takes no longer among thousands
NO_IDEA = -1e18


@hot_rule
def likeliest_in(group: Group, fighter: Fighter) -> Fighter:
    """The one who is easiest to reach and then to fell; or the fighter itself, if none is in sight."""
    members, reach, moves = group.members, fighter.group.reach, movement_left(fighter)
    while group.first < len(members) and members[group.first].state > State.WAITING:
        group.first += 1
    best, least, seen = fighter, NEVER, 0
    for at in range(group.first, len(members)):
        other = members[at]
        if is_standing(other) and can_see(fighter, other):
            gap = max(0, distance(fighter, other) - reach)
            effort = 4 * (life_of(other) + other.shield + other.cover) - (6 if other.status & DEFENSELESS else 0)
            effort += gap + (max(0, gap - moves) << 20)
            if effort < least:
                best, least = other, effort
            seen += 1
            if seen == MOST_LOOKED_AT:
                break
    return best


@hot_rule
def size_target(fight: Fight, seen: Sighting, fighter: Fighter, target: Fighter) -> None:
    """Count what its fall would set off. It has to fall some time, so that never makes it worthless."""
    sight(seen, fighter, target)
    if len(target.group.on_falling) > 0:
        set_off = worth_of_parts(fight, fighter, target.group.on_falling, target, fight.no_move, fighter)
        seen.prize = max(seen.prize * fight.k[27], seen.prize + set_off * fight.k[28])


@hot_rule
def start_plan(fight: Fight, fighter: Fighter, least: float) -> None:
    """An idea must be worth more than `least` to be kept."""
    look_around(fight, fighter.side)
    plan = fight.plan
    plan.now.rank = plan.later.rank = plan.quick.rank = least
    plan.now.worth = plan.later.worth = plan.strike = 0.0
    plan.now.target = fighter
    plan.focus_price = focus_price(fight, fighter) if fighter.full_focus else 0.0
    plan.listed = -1


@hot_rule
def make_shortlist(fight: Fight, fighter: Fighter) -> None:
    plan = fight.plan
    plan.listed = 0
    for group in fight.groups:
        if group.side is not fighter.side:
            other = likeliest_in(group, fighter)
            if other is not fighter:
                size_target(fight, plan.shortlist[plan.listed], fighter, other)
                plan.listed += 1


@hot_rule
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
        last = picked[max(0, kept - 1)].target
        is_alike = other.group is last.group and other.marks_left == last.marks_left and other.zone == last.zone
        if kept < len(picked) and not (kept and is_alike and other.status == last.status):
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


@hot_rule
def worth_of_bystander(fight: Fight, prospect: Prospect, zone: int) -> float:
    """Of catching one more enemy of this zone in a blast."""
    worth, weight = 0.0, TRIFLE
    for at in range(fight.plan.listed):
        seen = fight.plan.shortlist[at]
        if seen.target.zone == zone:
            forecast, many = prospect.forecasts[seen.group], max(1, seen.reckoned.standing)
            worth += (
                many
                * chance_through(forecast, seen)
                * worth_of_blow(forecast.blow, seen, 0.0, max(seen.life, seen.reckoned.life))
            )
            weight += many
    return worth / weight * fight.k[20]


@hot_rule
def keep(idea: Idea, step: Step, target: Fighter, reach: int, worth: float, rank: float) -> None:
    if rank > idea.rank:
        idea.step, idea.target, idea.reach, idea.worth, idea.rank = step, target, reach, worth, rank


@hot_rule
def turns_to_cross(zones: int, each_turn: int) -> int:
    return (zones + each_turn - 1) // each_turn


@rule
def consider_walking(
    fight: Fight, fighter: Fighter, step: Step, seen: Sighting, reach: int, worth: float, idea: Idea
) -> None:
    """Keep an idea for now if the fighter can come within `reach` in this turn, or else for later."""
    plan, target = fight.plan, seen.target
    if (
        fighter.group.hangs_back
        and fighter.side.standing > reckon(fighter, fighter).standing
        and step.move.aim == Aim.ENEMY
    ):
        return
    worth = 0.99 * worth - fighter.cover * reckon(fighter, fighter).shot_at * fight.k[21]
    short = seen.gap - reach - movement_left(fighter)
    if short <= 0:
        if idea is plan.now or target.zone == plan.now.target.zone:
            keep(idea, step, target, reach, worth, worth)
    elif idea is plan.now and fighter.speed > 0 and can_run(fighter) and worth > max(0.0, plan.later.rank):
        work = min(target.side.in_zone[target.zone] * seen.prize / worth, fighter.side.outlook.rounds_left)
        rank = worth * work / (work + turns_to_cross(short, 2 * fighter.speed) * fight.k[22])
        keep(plan.later, step, target, reach, worth, rank)


@rule
def weigh(fight: Fight, fighter: Fighter, step: Step, cost: float, roams: bool, idea: Idea) -> None:
    move, plan = step.move, fight.plan
    prospect = fighter.group.prospects[move.number]
    if plan.listed < 0 and (move.blast > 1 or not step.is_picky):
        make_shortlist(fight, fighter)
    sightings, found, first_named = plan.shortlist, plan.listed, -1
    if step.is_picky:
        sightings, found = plan.picked, pick_out(fight, fighter, step, move.range + movement_left(fighter), roams)
    elif len(step.preferences) > 0:
        first_named = 2 * NEVER
        for at in range(found):
            if can_take(move, sightings[at].target):
                first_named = min(first_named, place_named(fighter, step, sightings[at]))
    by_allies = fight.k[37] * (1 - 1 / fighter.side.standing)
    size = move.shots * prospect.hits_at_focus[fighter.focus] * (1.0 if move.plain else fight.k[34])
    zone, bystander = -1, 0.0
    for at in range(found):
        seen = sightings[at]
        target, forecast = seen.target, prospect.forecasts[seen.group]
        if not can_take(move, target) or (first_named >= 0 and place_named(fighter, step, seen) != first_named):
            continue
        is_next = move.quick and target is plan.now.target and plan.now.step.move.against == Against.DEFENSE
        worth = worth_of_blow(forecast.blow, seen, fight.k[13] if is_next else by_allies, seen.life)
        if len(prospect.parts) > 0:
            worth += worth_of_parts(fight, fighter, prospect.parts, fighter, move, target)
        worth *= chance_through(forecast, seen)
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
            near, here = forecast.lands[seen.stance | POINT_BLANK] * fight.k[23], forecast.lands[seen.stance]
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
def judge_target(fight: Fight, fighter: Fighter, step: Step) -> Choice:
    """The target on whom a step does most, of those that its preferences leave."""
    plan = fight.plan
    if not plan.is_aimed:
        start_plan(fight, fighter, NO_IDEA)
        plan.strike = action_of(fighter, fighter)
        if step.move.aim != Aim.SELF:
            weigh(fight, fighter, step, 0.0, False, plan.now)
        if plan.now.rank == NO_IDEA:
            return search(fight, fighter, step, step.move.range + movement_left(fighter))
        note(fight, Note.CHOICE, fighter, plan.now, step)
    plan.is_aimed = False
    return Choice(True, plan.now.target)
