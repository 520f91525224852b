"""What a move is worth on one target, as things stand, and what Focus and Hero Points are worth keeping."""

from sim.rules.base import hot_rule, rule
from sim.rules.combat.limits import can_spend, within_rating
from sim.rules.combat.roster import is_standing
from sim.rules.judgment.outlook import TRIFLE, USUAL_SPILL, life_of, nerve_of, scarcity, view_of
from sim.rules.records.enums import DEFENSELESS, NO_TIMER, UNLIMITED, Aim, State, Status, To
from sim.rules.records.forecasts import POINT_BLANK, Forecast, Harm, Impact, Part
from sim.rules.records.specs import Move
from sim.rules.records.state import Fight, Fighter

HINDRANCES = Status.KNOCKED_DOWN | Status.DISARMED | Status.STUNNED


@hot_rule
def forecast_for(user: Fighter, move: Move, target: Fighter) -> Forecast:
    return user.group.prospects[move.number].forecasts[target.group.number]


@hot_rule
def share_felled(harm: Harm, left: float) -> float:
    """One over the number of such blows that it takes to give so many marks."""
    return min(harm.chance, harm.mean / (left + harm.spill))


@hot_rule
def progress(target: Fighter, marks: Harm, stress: Harm, is_shielded: bool) -> float:
    """How much of the way to felling the target one blow goes."""
    felled = 0.0
    if marks.mean > 0:
        shield = target.shield + 2 * target.block.shield_regrows if is_shielded else 0
        felled = share_felled(marks, life_of(target) + shield)
    return max(felled, share_felled(stress, nerve_of(target))) if stress.mean > 0 else felled


@hot_rule
def rounds_ahead(fighter: Fighter) -> float:
    """Until the fight is won, or this fighter falls."""
    view = view_of(fighter, fighter)
    lasts = view.prize * life_of(fighter) / (fighter.group.life * view.takes + TRIFLE)
    return min(fighter.side.outlook.rounds_left, lasts)


@hot_rule
def action_worth(fighter: Fighter, other: Fighter) -> float:
    return view_of(fighter, other).deals / max(1, other.actions)


@rule
def focus_price(fight: Fight, fighter: Fighter) -> float:
    """What one Focus would buy later: a deflection, or a power."""
    view, rounds = view_of(fighter, fighter), rounds_ahead(fighter)
    each = fighter.rules.overreach_cost + fight.k[5]  # the 1s drain some too
    for_defense = view.saved / each * scarcity(view.overreaches * each * rounds * fight.k[6], fighter.focus)
    return for_defense * fight.k[7] + action_worth(fighter, fighter) * fight.k[8] * scarcity(
        rounds * fight.k[9], fighter.focus
    )


@hot_rule
def hero_point_price(fight: Fight, fighter: Fighter) -> float:
    return (
        action_worth(fighter, fighter)
        * fight.k[10]
        * scarcity(rounds_ahead(fighter) * fight.k[11], fighter.hero_points)
    )


@hot_rule
def gets_through(fighter: Fighter, move: Move, target: Fighter, forecast: Forecast) -> float:
    """The share of attacks that land and that the target does not then deflect or resist, as things stand."""
    past = forecast.past_overreach
    if past < 1:
        past = (1 + past) / 2 if can_spend(target, target.rules.overreach_cost) else 1.0  # it costs them Focus
    if forecast.is_within_rating and within_rating(target, move):
        swamped = view_of(fighter, target).swamped
        return swamped * past + (1 - swamped) * forecast.past_rating
    return past


@hot_rule
def chance_to_land(target: Fighter, forecast: Forecast, is_point_blank: bool) -> float:
    lands = forecast.lands_undefended if target.status & DEFENSELESS else forecast.lands
    return lands[POINT_BLANK if is_point_blank else target.cover]


@hot_rule
def capped(amount: float, held: int, most: int) -> float:
    """The part of a gain or a loss that there is room for."""
    return max(-held, min(most - held, amount))


@hot_rule
def relief_from(fighter: Fighter, move: Move, other: Fighter, impact: Impact) -> float:
    """The share of a recipient that healing and shields give back. What is scarce waits until little is wasted."""
    block = other.block
    healed = capped(impact.heals, other.marks_left, block.track)
    calmed = capped(impact.calms, other.stress_left, 2 * block.stress_boxes)
    is_scarce = move.uses < UNLIMITED or move.hero_points > 0
    if is_scarce and healed + calmed < impact.heals + impact.calms and life_of(other) > impact.heals:
        return 0.0
    shielded = max(-other.shield, impact.shield)
    relief = 2 * (healed + shielded) / (life_of(other) + other.group.life)
    return relief + calmed / (nerve_of(other) + USUAL_SPILL) * (1 - other.stress_left / (2 * block.stress_boxes))


@hot_rule
def lasting_good(fight: Fight, fighter: Fighter, move: Move, other: Fighter, impact: Impact) -> float:
    """What the recipient gains while an effect lasts, by hitting harder and by being harder to fell."""
    view, outlook, plan = view_of(fighter, other), fighter.side.outlook, fight.plan
    rounds = min(impact.rounds, outlook.rounds_left)
    if other.side is not fighter.side:
        ours = fighter.group.number
        open_for = min(rounds, view.prize / (view.takes + TRIFLE))
        is_lost = not move.quick and fighter.side.standing == 1  # its own turn has gone on this
        return (
            impact.strength[ours] * view.deals * rounds * fight.k[12]
            - impact.frailty[ours] * view.takes * max(0.0, open_for - (1 if is_lost else 0)) * fight.k[13]
        )
    this_turn = 0.0
    if plan.strike == 0:  # it takes a while to come to blows
        rounds = max(0.0, rounds - 2)
    elif other is fighter and move.quick:
        this_turn = impact.strength[plan.now.target.group.number] * plan.strike * (1 + fighter.actions_left)
    later = max(0.0, rounds - 1) if this_turn else min(rounds, max(0.0, outlook.rounds_left - 1))
    stronger = this_turn + impact.strength[outlook.prime] * view.deals * later
    return stronger * fight.k[14] - impact.frailty[outlook.worst] * view.takes * rounds


@hot_rule
def worth_on(fight: Fight, fighter: Fighter, move: Move, part: Part, other: Fighter) -> float:
    """The worth of one effect on one recipient."""
    impact, view, plan = part.impacts[other.group.number], view_of(fighter, other), fight.plan
    good = -view.prize * progress(other, impact.marks, impact.stress, False)
    if impact.rounds:
        has_it = part.timer != NO_TIMER and other.due[part.timer] != 0
        if not has_it and not (part.status and other.status & part.status == part.status):
            times = 1 + (fighter.uses[move.use] if part.timer == NO_TIMER and not move.plain else 0)
            good += lasting_good(fight, fighter, move, other, impact) / (times * times)  # a change for good wears thin
    if impact.heals or impact.calms or impact.shield:
        good += view.prize * relief_from(fighter, move, other, impact) * fight.k[15]
    if impact.focus:
        gained = capped(impact.focus, other.focus, other.full_focus)
        good += gained * (plan.focus_price if other is fighter else action_worth(fighter, other) * 0.2)
    if impact.actions or impact.hero_points:
        good += impact.actions * (plan.strike if other is fighter else action_worth(fighter, other))
        good += impact.hero_points * action_worth(fighter, other) * 0.5
    if part.clears & other.status & HINDRANCES:
        good += view.deals / 2
    return good if other.side is fighter.side else -good


@hot_rule
def receives(fighter: Fighter, target: Fighter, to: To, other: Fighter) -> bool:
    if to == To.ZONE:
        return other.zone == target.zone
    if to == To.ALLIES or to == To.ALLIES_HERE:
        wanted = other.side is fighter.side and other is not fighter
    else:
        wanted = other.side is not fighter.side
    return wanted and (to <= To.ENEMIES or other.zone == fighter.zone)


@rule
def worth_of_parts(fight: Fight, fighter: Fighter, move: Move, target: Fighter, felled: float) -> float:
    """What a move does besides harm its target, who is of no more account if that harm fells it."""
    worth = 0.0
    for part in fighter.group.prospects[move.number].parts:
        if part.to <= To.TARGET:
            other = fighter if part.to == To.SELF else target
            worth += worth_on(fight, fighter, move, part, other) * (1.0 if other is fighter else 1 - felled)
        else:
            for other in fight.fighters:
                if is_standing(other) and receives(fighter, target, part.to, other):
                    worth += worth_on(fight, fighter, move, part, other)
        for number in part.brings:
            view = fighter.side.views[number]
            if view.group.members[0].state == State.WAITING:
                help_ = view.deals * len(view.group.members) * fighter.side.outlook.rounds_left
                worth += help_ if view.group.side is fighter.side else -help_
    return worth


@hot_rule
def worth_of(fight: Fight, fighter: Fighter, move: Move, target: Fighter, is_point_blank: bool) -> float:
    """Of one shot at one target, before its cost."""
    prospect = fighter.group.prospects[move.number]
    forecast = prospect.forecasts[target.group.number]
    chance = chance_to_land(target, forecast, is_point_blank)
    felled = 0.0
    if move.aim == Aim.ENEMY:
        chance *= gets_through(fighter, move, target, forecast)
        felled = progress(target, forecast.marks, forecast.stress, forecast.is_shielded)
    worth = felled * view_of(fighter, target).prize
    if len(prospect.parts) > 0 and chance > 0:
        worth += worth_of_parts(fight, fighter, move, target, felled)
    return chance * worth * prospect.hits_at_focus[fighter.focus]
