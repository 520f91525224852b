"""Sizing up the fight, once a round: who does how much harm, what each fall is worth, and how long it will all take.

Felling an enemy is worth the harm that it would have gone on doing. So the best target is the one with the most harm
for the effort that felling it takes.
"""

from sim.rules.base import count_bits, hot_rule, rule, scale
from sim.rules.dice.luck import HUNCH, luck_for
from sim.rules.records.enums import NEVER, Stat, State
from sim.rules.records.forecasts import Fire
from sim.rules.records.state import Fight, Fighter, Group, Side, View

LONGEST_VIEW = 30.0  # rounds
TRIFLE = 1e-6  # keeps a divisor above 0
USUAL_SPILL = 3  # marks that a felling blow wastes
LEAST_THREAT = 0.002  # even the harmless must be felled in the end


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
def take_stock(fight: Fight, side: Side) -> None:
    for view in side.views:
        group = view.group
        standing = coming = life = focus = 0
        for at in range(group.first, len(group.members)):
            fighter = group.members[at]
            if fighter.state == State.STANDING:
                standing += 1
            elif fighter.state == State.WAITING and fighter.block.arrives != NEVER:
                coming += 1
            else:
                continue
            life += life_of(fighter) + USUAL_SPILL
            focus += fighter.focus
        view.standing, view.coming, view.focus = standing, coming, focus
        view.left = life / (group.life + USUAL_SPILL)
        view.deals = view.takes = 0.0


@hot_rule
def presence(fight: Fight, view: View) -> float:
    """How many of a group to reckon with. Those still to come count for a little."""
    return view.standing + view.coming * fight.k[0]


@hot_rule
def chance_swamped(target: Group, shots: float, landing: float) -> float:
    """Of so many shots in a round, the chance that the others use up the target's free deflections."""
    jedi = target.members[0]
    free = jedi.rules.deflects_per_round[jedi.block.dots[Stat.CONTROL]]
    return 0.0 if shots <= free else scarcity(landing - landing / shots, free - 0.3)


@hot_rule
def undeflected(fire: Fire, target: View, paying: float) -> float:
    """The share of some fire that gets through, if the target pays for so large a share of its overreaches."""
    forecast = fire.forecast
    past = 1 - paying * (1 - forecast.past_overreach)
    return target.swamped * past + (1 - target.swamped) * forecast.past_rating if forecast.is_within_rating else past


@hot_rule
def set_pace(fight: Fight, side: Side, enemy: View) -> None:
    """How fast the whole side would fell this group."""
    shots = landing = 0.0
    for ours in side.views:
        if ours.group.side is side:
            fire = ours.group.fire[enemy.group.number]
            if fire.forecast.is_within_rating:
                shots += ours.standing * fire.shots
                landing += ours.standing * fire.landing
    enemy.swamped = chance_swamped(enemy.group, shots, landing) if shots > 0 else 0.0
    enemy.pace = TRIFLE
    for ours in side.views:
        if ours.group.side is side:
            fire = ours.group.fire[enemy.group.number]
            enemy.pace += presence(fight, ours) * fire.felled * undeflected(fire, enemy, 0.5 if enemy.focus else 0.0)


@hot_rule
def decides_fight(side: Side, group: Group) -> float:
    """The share of the side's objective that felling one of this group meets."""
    block = group.members[0].block
    if block.protected:
        return 1.0
    return 1 / side.quarry_left if block.hunted_by >> side.number & 1 and side.quarry_left > 0 else 0.0


@hot_rule
def rounds_to_win(fight: Fight, side: Side) -> float:
    for_all = for_quarry = 0.0
    soonest = min(LONGEST_VIEW, side.hold_out - fight.round + 0.5)
    for enemy in side.views:
        if enemy.group.side is not side:
            set_pace(fight, side, enemy)
            rounds = enemy.left / enemy.pace
            for_all += rounds
            if decides_fight(side, enemy.group) > 0:
                for_quarry += rounds
    return max(0.5, min(soonest, for_quarry if for_quarry > 0 else for_all))


@hot_rule
def aim_at(side: Side, enemy: Group, ours: View, everyone: int) -> float:
    """The share of an enemy's attacks that fall on one member of our group."""
    if enemy.prey >= 0 and side.views[enemy.prey].standing > 0:
        return 1 / ours.standing if enemy.prey == ours.group.number else 0.0
    return 1 / max(1, everyone - enemy.side.standing)


@hot_rule
def weigh_fire_on(fight: Fight, side: Side, ours: View, everyone: int) -> None:
    """Add what each enemy does to this group of ours, with deflection counted."""
    number, stake = ours.group.number, ours.group.stake
    shots = landing = 0.0
    for enemy in side.views:
        if enemy.group.side is not side:
            fire = enemy.group.fire[number]
            if fire.forecast.is_within_rating:
                shots += presence(fight, enemy) * fire.shots
                landing += presence(fight, enemy) * fire.landing * aim_at(side, enemy.group, ours, everyone)
    ours.swamped = chance_swamped(ours.group, shots, landing) if shots > 0 else 0.0
    overreaches = saved = 0.0
    for enemy in side.views:
        if enemy.group.side is not side:
            fire = enemy.group.fire[number]
            if fire.forecast.past_overreach < 1:
                share = presence(fight, enemy) * aim_at(side, enemy.group, ours, everyone)
                share *= ours.swamped * fight.k[1] if fire.forecast.is_within_rating else 1.0
                overreaches += share * fire.landing
                saved += share * fire.felled * (1 - fire.forecast.past_overreach) * stake
    ours.overreaches, ours.saved = overreaches, saved / (overreaches + TRIFLE)
    paying = 1 - scarcity(overreaches * side.outlook.rounds_left * fight.k[2], ours.focus / ours.standing)
    for enemy in side.views:
        if enemy.group.side is not side:
            fire = enemy.group.fire[number]
            harm = aim_at(side, enemy.group, ours, everyone) * fire.felled * undeflected(fire, ours, paying) * stake
            enemy.deals += harm * ours.standing
            ours.takes += harm * enemy.standing


@hot_rule
def add_auras(side: Side, enemy: View) -> None:
    """An enemy who makes its allies stronger answers for that share of their harm."""
    for part in enemy.group.auras:
        for ally in side.views:
            if ally.group.side is enemy.group.side and ally is not enemy:
                impact = part.impacts[ally.group.number]
                if impact.rounds:
                    gain = impact.strength[side.members[0].group.number]
                    enemy.deals += max(0.0, gain) * ally.deals * ally.standing / max(1, enemy.standing)


@hot_rule
def set_prizes(fight: Fight, side: Side) -> None:
    outlook = side.outlook
    threat, worst, urgency = TRIFLE, -1.0, 1.0
    for enemy in side.views:
        if enemy.group.side is not side:
            add_auras(side, enemy)
            enemy.deals += LEAST_THREAT
            harm = enemy.deals * presence(fight, enemy)
            threat += harm
            if harm > worst:
                worst, outlook.worst = harm, enemy.group.number
            urgency = max(urgency, 1 + outlook.rounds_left / max(1, enemy.group.side.hold_out - fight.round))
    best = -1.0  # the most of that threat that a round's work can remove
    for enemy in side.views:
        if enemy.group.side is not side:
            enemy.prize = enemy.deals + threat * decides_fight(side, enemy.group) * fight.k[3]
            enemy.takes = enemy.prize * enemy.pace * (enemy.standing + enemy.coming) / (enemy.left + TRIFLE)
            if enemy.takes > best:
                best, outlook.prime = enemy.takes, enemy.group.number
    horizon = max(0.5, min(outlook.rounds_left, threat / max(best, TRIFLE))) * urgency * fight.k[4]
    for enemy in side.views:
        if enemy.group.side is not side:
            # A hunch settles exact ties, so that the order of the file does not.
            hunch = scale(luck_for(fight, enemy.group.members[0].identity + side.number, HUNCH), 1000)
            enemy.prize *= horizon * (1 + hunch * 1e-9)
            enemy.takes *= horizon


@hot_rule
def weigh_fire_of(side: Side, ours: View) -> None:
    ours.prize = ours.group.stake
    for enemy in side.views:
        if enemy.group.side is not side and enemy.left > 0:
            fire = ours.group.fire[enemy.group.number]
            ours.deals = max(ours.deals, fire.felled * undeflected(fire, enemy, 0.0) * enemy.takes / enemy.pace)


@rule
def size_up(fight: Fight, side: Side) -> None:
    side.outlook.round = fight.round
    take_stock(fight, side)
    side.outlook.rounds_left = rounds_to_win(fight, side)
    everyone = 0
    for each in fight.sides:
        everyone += each.standing
    for ours in side.views:
        if ours.group.side is side and ours.standing > 0:
            weigh_fire_on(fight, side, ours, everyone)
    set_prizes(fight, side)
    for ours in side.views:
        if ours.group.side is side:
            weigh_fire_of(side, ours)


@hot_rule
def look_around(fight: Fight, side: Side) -> None:
    """Call this before reading a side's views. Whoever has just come in was not in the last look."""
    if side.outlook.round != fight.round:
        size_up(fight, side)


@hot_rule
def view_of(fighter: Fighter, other: Fighter) -> View:
    return fighter.side.views[other.group.number]
