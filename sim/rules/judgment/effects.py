"""What effects are worth, as things stand: healing, boosts, and whatever reaches others than the target."""

from sim.rules.base import hot_rule, rule
from sim.rules.combat.roster import is_recipient, is_standing
from sim.rules.judgment.blows import forecast_for, is_under, share_felled
from sim.rules.judgment.outlook import action_of, life_of, nerve_of, reckon
from sim.rules.judgment.weights import (
    AGAIN,
    BOOST,
    FOCUS_FOR_POWERS,
    MOST_DOOMED,
    ON_ITS_WAY,
    OTHER_EFFECT,
    STAYS,
    STRAYS,
    SURE_BLOW,
    TRIFLE,
    USUAL_SPILL,
)
from sim.rules.records.enums import HINDRANCES, NO_TIMER, UNLIMITED, State, To
from sim.rules.records.forecasts import Impact, Part
from sim.rules.records.specs import Move
from sim.rules.records.state import Fight, Fighter


@hot_rule
def capped(amount: float, held: int, most: int) -> float:
    """The part of a gain or a loss that there is room for."""
    return max(-held, min(most - held, amount))


@hot_rule
def relief_from(move: Move, other: Fighter, impact: Impact) -> float:
    """The share of a recipient that healing and shields give back. What is scarce waits until little is wasted."""
    block = other.block
    healed = capped(impact.heals, other.marks_left, block.track)
    calmed = capped(impact.calms, other.stress_left, 2 * block.stress_boxes)
    is_scarce = move.uses < UNLIMITED or move.hero_points > 0
    if is_scarce and healed + calmed < impact.heals + impact.calms and life_of(other) > impact.heals:
        return 0.0
    shielded = max(0.0, impact.shield - other.shield) if impact.shield > 0 else max(-other.shield, impact.shield)
    relief = 2 * (healed + shielded) / (life_of(other) + other.group.life)
    if calmed:
        relief += calmed / (nerve_of(other) + USUAL_SPILL) * (1 - other.stress_left / (2 * block.stress_boxes))
    return relief


@hot_rule
def boost_to_next_blow(fight: Fight, fighter: Fighter, impact: Impact) -> float:
    """A sure blow needs no help."""
    planned, strike = fight.plan.now, fight.plan.strike
    if planned.target.side is fighter.side:
        return 0.0
    move = planned.step.move
    most = reckon(fighter, planned.target).prize * move.shots * move.blast
    room = max(0.0, min(1.0, SURE_BLOW * (1 - strike / (most + TRIFLE))))
    gain = impact.by_move[move.number][planned.target.group.number] * strike
    return gain * room if gain > 0 else gain


@hot_rule
def boost_from(fight: Fight, fighter: Fighter, move: Move, ally: Fighter, impact: Impact) -> float:
    """What an ally gains while an effect lasts, by hitting harder and by being harder to fell."""
    reckoned, outlook, plan = reckon(fighter, ally), fighter.side.outlook, fight.plan
    rounds = min(impact.rounds, outlook.rounds_left)
    this_turn, later = 0.0, min(rounds, max(0.0, outlook.rounds_left - 1))
    if plan.strike == 0:  # it takes a while to come to blows
        rounds = later = max(0.0, later - ON_ITS_WAY)
    elif ally is fighter and move.quick:
        this_turn = boost_to_next_blow(fight, fighter, impact) * (1 + fighter.actions_left)
        later = max(0.0, rounds - 1)
    stronger = this_turn + impact.strength[outlook.prime] * reckoned.deals * later
    return stronger * BOOST - impact.frailty[outlook.worst] * reckoned.takes * rounds


@rule
def worth_on(fight: Fight, fighter: Fighter, move: Move, part: Part, other: Fighter) -> float:
    """The worth of one effect on one recipient."""
    impact, reckoned, plan = part.impacts[other.group.number], reckon(fighter, other), fight.plan
    blow, is_ally = impact.blow, other.side is fighter.side
    good = -reckoned.prize * share_felled(blow, other) if blow.marks.mean or blow.stress.mean else 0.0
    if impact.rounds and not is_under(other, blow):
        lasting = boost_from(fight, fighter, move, other, impact) if is_ally else -blow.weakens * reckoned.deals
        if not is_ally and other is plan.now.target:
            lasting -= blow.exposes * min(reckoned.takes, reckoned.prize)
        is_spent = blow.timer == NO_TIMER and not move.plain and fighter.uses[move.use] > 0
        good += lasting * AGAIN if is_spent else lasting
    if impact.heals or impact.calms or impact.shield:
        good += reckoned.prize * relief_from(move, other, impact)
    action = action_of(fighter, other)
    if impact.focus:
        price = plan.focus_price if other is fighter else action * FOCUS_FOR_POWERS
        good += capped(impact.focus, other.focus, other.full_focus) * price
    good += impact.actions * (plan.strike if other is fighter else action) + impact.hero_points * action * OTHER_EFFECT
    if part.clears & other.status & HINDRANCES:
        good += action * OTHER_EFFECT
    return part.chance * (good if is_ally else -good)


@hot_rule
def less(worth: float, cost: float) -> float:
    """However much an attack costs, the least costly is still worth making."""
    return worth - cost if cost <= worth / 2 or worth <= 0 else worth * worth / (4 * cost)


@rule
def share_doomed(fight: Fight, target: Fighter) -> float:
    """How far the fuses that attacks have left on it will go toward felling it."""
    doomed = 0.0
    for fuse in fight.lasting:
        if fuse.of_attack and target.due[fuse.timer]:
            for at in range(fuse.first_hold, fuse.end_of_holds):
                hold = target.holds[at]
                if hold.due:
                    blow = forecast_for(fight.fighters[hold.source], hold.move, target).blow
                    doomed += hold.charges * share_felled(blow, target)
    return min(MOST_DOOMED, doomed)


@hot_rule
def is_mined(fight: Fight, fighter: Fighter) -> bool:
    burning = False
    for lasting in fight.lasting:
        burning |= len(lasting.then) > 0 and fighter.due[lasting.timer] != 0
    return burning


@hot_rule
def chance_caught(fighter: Fighter, other: Fighter, zone: int) -> float:
    """By a charge in this zone, when it goes off. Those who fight at close quarters will have moved by then."""
    if other.side is fighter.side:
        return 1.0 if other.zone == zone else STAYS if other.group.reach == 0 and other.speed else 0.0
    if other.zone != zone:
        return 0.0
    reckoned = reckon(fighter, other)
    survives = max(STRAYS, 1 - reckoned.pace / max(1, reckoned.standing))
    return survives * (STAYS if other.group.reach >= abs(fighter.zone - zone) else STRAYS)


@rule
def worth_of_charge(fight: Fight, fighter: Fighter, move: Move, part: Part, zone: int) -> float:
    """Of an effect on a zone that goes off later. One charge at a time is enough."""
    worth = 0.0
    for other in fight.fighters:
        if other.zone == zone and other.timers and is_mined(fight, other):
            return 0.0
        if is_standing(other):
            worth += chance_caught(fighter, other, zone) * worth_on(fight, fighter, move, part, other)
    return worth


@rule
def worth_of_parts(
    fight: Fight, fighter: Fighter, parts: list[Part], source: Fighter, move: Move, target: Fighter
) -> float:
    """The worth to `fighter` of some effects of `source`."""
    worth = 0.0
    for part in parts:
        if part.to <= To.TARGET:
            worth += worth_on(fight, fighter, move, part, source if part.to == To.SELF else target)
        elif part.to == To.ZONE and part.is_delayed:
            worth += worth_of_charge(fight, fighter, move, part, target.zone)
        else:
            for other in fight.fighters:
                if is_standing(other) and is_recipient(source, other, part.to, target.zone):
                    worth += worth_on(fight, fighter, move, part, other)
        for number in part.brings:
            reckoned = fighter.side.reckonings[number]
            if reckoned.group.members[0].state == State.WAITING:
                called = reckoned.deals * len(reckoned.group.members) * fighter.side.outlook.rounds_left
                worth += called if reckoned.group.side is fighter.side else -called
    return worth
