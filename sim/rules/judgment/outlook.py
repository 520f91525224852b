"""Sizing up the fight: who does how much harm, what each fall is worth, and how long it will all take.

Felling an enemy is worth the harm that it would have gone on doing. So the best target is the one with the most harm
for the effort that felling it takes.
"""

from sim.rules.base import count_bits, hot_rule, rule, scale
from sim.rules.dice.luck import HUNCH, luck_for
from sim.rules.judgment.weights import (
    BOLDNESS,
    CROWDING,
    DRAIN,
    LEAST_THREAT,
    LONGEST_VIEW,
    LOOK_AGAIN_ROUNDS,
    LOOK_AGAIN_SHARE,
    OBJECTIVE,
    PAYS,
    RUNS_DRY,
    STILL_TO_COME,
    TRIFLE,
    USUAL_SPILL,
)
from sim.rules.records.enums import NEVER, State
from sim.rules.records.forecasts import Forecast
from sim.rules.records.plans import Group, Outlook, Reckoning
from sim.rules.records.state import Fight, Fighter, Side


@hot_rule
def life_of(fighter: Fighter) -> int:
    """The marks that would fell it, with its Wounds to come."""
    return fighter.marks_left + fighter.group.spare_marks[fighter.wounds]


@hot_rule
def nerve_of(fighter: Fighter) -> int:
    """The Stress that would break it."""
    return fighter.stress_left + fighter.group.spare_stress[count_bits(fighter.trauma_places)]


@hot_rule
def scarcity(wanted: float, held: float) -> float:
    """Roughly the chance that what is held runs out, from 0 to 1."""
    return wanted * wanted / (wanted * wanted + held * held + TRIFLE)


@hot_rule
def undeflected(forecast: Forecast, swamped: float, pays: float) -> float:
    """The share of attacks that get through, if the target pays for so large a share of its overreaches."""
    past = 1 - pays * (1 - forecast.past_overreach)
    return past - forecast.is_within_rating * (1 - swamped) * (past - forecast.past_rating)


@hot_rule
def take_stock(reckoned: Reckoning) -> None:
    group = reckoned.group
    standing = coming = life = focus = 0
    for at in range(group.first, len(group.members)):
        fighter = group.members[at]
        is_coming = fighter.state == State.WAITING and fighter.block.arrives != NEVER
        if fighter.state == State.STANDING or is_coming:
            standing += not is_coming
            coming += is_coming
            life += life_of(fighter) + USUAL_SPILL
            focus += fighter.focus
    reckoned.standing, reckoned.coming, reckoned.focus = standing, coming, focus
    reckoned.presence = standing + coming * STILL_TO_COME
    reckoned.left = life / (group.life + USUAL_SPILL)
    reckoned.life = max(1, int(life / max(1, standing + coming)) - USUAL_SPILL)
    reckoned.deals = reckoned.takes = reckoned.shot_at = 0.0
    reckoned.swamped = reckoned.overreaches = reckoned.saved = 0.0


@hot_rule
def chance_swamped(target: Group, shots: float, landing: float) -> float:
    """Of so many shots in a round, the chance that the others use up the target's free deflections."""
    free = target.free_deflections
    return 0.0 if shots <= free else scarcity(landing * (shots - 1), (free - 0.3) * shots)  # close to Poisson's tail


@hot_rule
def set_pace(outlook: Outlook, enemy: Reckoning) -> None:
    """How fast the whole side would fell this group."""
    number = enemy.group.number
    shots = landing = 0.0
    if enemy.group.free_deflections:
        for ours in outlook.ours:
            fire = ours.group.fire[number]
            if fire.forecast.is_within_rating:
                shots += ours.standing * fire.shots
                landing += ours.standing * fire.landing
    enemy.swamped = chance_swamped(enemy.group, shots, landing)
    pace, pays = TRIFLE, PAYS if enemy.focus else 0.0
    for ours in outlook.ours:
        fire = ours.group.fire[number]
        pace += ours.presence * fire.felled * undeflected(fire.forecast, enemy.swamped, pays)
    enemy.pace = pace


@hot_rule
def decides_fight(side: Side, group: Group) -> float:
    """The share of a win by objective that felling one of this group brings."""
    block, theirs = group.members[0].block, group.side
    if block.protected:
        return 1.0
    if block.hunted_by >> side.number & 1 and side.quarry_left > 0:
        return 1 / side.quarry_left
    if block.is_runner:
        return 1 / (1 + max(0, theirs.spare_runners))
    return 1 / len(theirs.proper) if len(theirs.proper) < len(theirs.members) and not block.is_ally else 0.0


@hot_rule
def rounds_to_win(fight: Fight, side: Side) -> float:
    for_all = for_quarry = 0.0
    for enemy in side.outlook.theirs:
        set_pace(side.outlook, enemy)
        rounds = enemy.left / enemy.pace
        for_all += rounds
        if decides_fight(side, enemy.group) > 0:
            for_quarry += rounds
    soonest = min(LONGEST_VIEW, side.hold_out - fight.round + 0.5)
    return max(0.5, min(soonest, for_quarry if for_quarry > 0 else for_all))


@hot_rule
def aim_at(side: Side, enemy: Reckoning, ours: Reckoning) -> float:
    """The share of an enemy's attacks that fall on one member of our group."""
    prey = enemy.group.prey
    if prey >= 0 and side.reckonings[prey].standing > 0:
        return 1 / ours.standing if prey == ours.group.number else 0.0
    return enemy.spread


@hot_rule
def reckon_deflection(side: Side, ours: Reckoning) -> float:
    """What a Force user's Focus has to stop. Return the share of its overreaches that it will be able to pay for."""
    number, outlook = ours.group.number, side.outlook
    shots = landing = calls = saved = saved_past = 0.0
    for enemy in outlook.theirs:
        fire, aimed = enemy.group.fire[number], enemy.presence * aim_at(side, enemy, ours)
        stoppable = aimed * fire.felled * (1 - fire.forecast.past_overreach)
        if fire.forecast.is_within_rating:
            shots += enemy.presence * fire.shots
            landing += aimed * fire.landing
            saved_past += stoppable
        elif fire.forecast.past_overreach < 1:
            calls += aimed * fire.landing
            saved += stoppable
    ours.swamped = chance_swamped(ours.group, shots, landing)
    each = ours.group.members[0].rules.overreach_cost + DRAIN
    ours.overreaches = (calls + landing * ours.swamped * CROWDING) * each
    ours.saved = (saved + saved_past * ours.swamped * CROWDING) * ours.group.stake / (ours.overreaches + TRIFLE)
    return 1 - scarcity(ours.overreaches * ours.standing * outlook.rounds_left * RUNS_DRY, ours.focus)


@hot_rule
def reckon_fire_on(side: Side, ours: Reckoning) -> None:
    """Add what each enemy does to this group of ours."""
    group = ours.group
    pays = reckon_deflection(side, ours) if group.members[0].block.focus or group.free_deflections else 0.0
    for enemy in side.outlook.theirs:
        fire = enemy.group.fire[group.number]
        harm = aim_at(side, enemy, ours) * fire.felled * undeflected(fire.forecast, ours.swamped, pays) * group.stake
        enemy.deals += harm * ours.standing
        ours.takes += harm * enemy.standing
        ours.shot_at += harm * enemy.standing if enemy.group.reach else 0.0


@hot_rule
def add_auras(side: Side, enemy: Reckoning) -> None:
    """An enemy who makes its allies stronger answers for that share of their harm."""
    for part in enemy.group.auras:
        for ally in side.outlook.theirs:
            impact = part.impacts[ally.group.number]
            if impact.rounds and ally is not enemy:
                gain = impact.strength[side.members[0].group.number]
                enemy.deals += max(0.0, gain) * ally.deals * ally.standing / max(1, enemy.standing)


@hot_rule
def set_prizes(fight: Fight, side: Side) -> None:
    outlook = side.outlook
    threat, worst, deadline = TRIFLE, -1.0, NEVER
    for enemy in outlook.theirs:
        add_auras(side, enemy)
        enemy.deals += LEAST_THREAT
        harm = enemy.deals * enemy.presence
        threat += harm
        if harm > worst:
            worst, outlook.worst = harm, enemy.group.number
        deadline = min(deadline, enemy.group.side.hold_out)
    best = -1.0  # the most of that threat that a round's work can remove
    for enemy in outlook.theirs:
        enemy.prize = enemy.deals + threat * decides_fight(side, enemy.group) * OBJECTIVE
        enemy.takes = enemy.prize * (enemy.standing + enemy.coming) / (enemy.left + TRIFLE)
        if enemy.takes * enemy.pace > best:
            best, outlook.prime = enemy.takes * enemy.pace, enemy.group.number
    horizon = max(0.5, min(outlook.rounds_left, threat / max(best, TRIFLE))) * BOLDNESS
    if deadline < NEVER:  # against the clock, speed matters more than safety
        horizon *= 1 + outlook.rounds_left / max(1, deadline - fight.round)
    for enemy in outlook.theirs:
        for ours in outlook.ours:
            fire = ours.group.fire[enemy.group.number]
            felled = fire.felled * undeflected(fire.forecast, enemy.swamped, 0.0)
            ours.deals = max(ours.deals, felled * enemy.takes * horizon)
        # A hunch settles exact ties, so that the order of the file does not.
        hunch = scale(luck_for(fight, enemy.group.members[0].identity + side.number, HUNCH), 1000)
        enemy.prize *= horizon * (1 + hunch * 1e-9)
        enemy.takes *= horizon * enemy.pace


@hot_rule
def count_changes(fight: Fight) -> int:
    """A number that goes up by one with each arrival and each fall."""
    changes = 0
    for side in fight.sides:
        changes += side.standing + 2 * side.fallen
    return changes


@rule
def size_up(fight: Fight, side: Side) -> None:
    outlook, everyone = side.outlook, 0
    for reckoned in side.reckonings:
        take_stock(reckoned)
        everyone += reckoned.standing
    outlook.coming = 0
    for enemy in outlook.theirs:
        outlook.coming += enemy.coming
        enemy.spread = 1 / max(1, everyone - enemy.group.side.standing)
    outlook.rounds_left = rounds_to_win(fight, side)
    for ours in outlook.ours:
        if ours.standing > 0:
            reckon_fire_on(side, ours)
        ours.prize = ours.group.stake
        ours.rounds_per_mark = ours.prize / (ours.group.life * ours.takes + TRIFLE)
    set_prizes(fight, side)
    outlook.until, outlook.changes = fight.round + LOOK_AGAIN_ROUNDS, count_changes(fight)
    outlook.bearable = 1 + everyone // LOOK_AGAIN_SHARE


@hot_rule
def look_around(fight: Fight, side: Side) -> None:
    """Call this before reading a side's reckonings. They are kept until the fight has moved on."""
    outlook = side.outlook
    if fight.round >= outlook.until or abs(count_changes(fight) - outlook.changes) >= outlook.bearable:
        size_up(fight, side)


@hot_rule
def reckon(fighter: Fighter, other: Fighter) -> Reckoning:
    return fighter.side.reckonings[other.group.number]


@hot_rule
def action_of(fighter: Fighter, other: Fighter) -> float:
    """The worth to `fighter` of one action of `other`."""
    return reckon(fighter, other).deals * other.group.per_action
