"""What an attack is worth on one target, as things stand."""

from sim.rules.base import hot_rule
from sim.rules.combat.ground import distance
from sim.rules.combat.limits import can_spend
from sim.rules.judgment.outlook import life_of, nerve_of, reckon, undeflected
from sim.rules.judgment.weights import PAYS
from sim.rules.records.enums import DEFENSELESS, NO_TIMER, Stat
from sim.rules.records.forecasts import POINT_BLANK, UNDEFENDED, Blow, Forecast, Harm
from sim.rules.records.plans import Sighting
from sim.rules.records.specs import Move
from sim.rules.records.state import Fighter


@hot_rule
def forecast_for(user: Fighter, move: Move, target: Fighter) -> Forecast:
    return user.group.prospects[move.number].forecasts[target.group.number]


@hot_rule
def share_of(harm: Harm, left: int) -> float:
    return harm.shares[left] if left < len(harm.shares) else harm.mean / (left + harm.spill)


@hot_rule
def share_at(blow: Blow, target: Fighter, life: int) -> float:
    """How much of the way to felling the target one blow goes."""
    shield = target.shield + 2 * target.block.shield_regrows if blow.is_shielded else 0
    felled = share_of(blow.marks, life + shield)
    return max(felled, share_of(blow.stress, nerve_of(target))) if blow.stress.mean > 0 else felled


@hot_rule
def share_felled(blow: Blow, target: Fighter) -> float:
    return share_at(blow, target, life_of(target))


@hot_rule
def sight(seen: Sighting, fighter: Fighter, target: Fighter) -> None:
    """Note once what every move would ask about a target."""
    seen.target, seen.reckoned, seen.group = target, reckon(fighter, target), target.group.number
    seen.prize = seen.reckoned.prize
    seen.life = life_of(target)
    seen.gap = distance(fighter, target)
    seen.stance = (target.cover if seen.gap else POINT_BLANK) + (UNDEFENDED if target.status & DEFENSELESS else 0)
    seen.pays = PAYS if can_spend(target, target.rules.overreach_cost) else 0.0
    has_free = target.deflected < target.rules.deflects_per_round[target.dots[Stat.CONTROL]]
    seen.swamped = seen.reckoned.swamped if has_free else 1.0


@hot_rule
def is_under(target: Fighter, blow: Blow) -> bool:
    """Whether the lasting part of a blow would add nothing."""
    if blow.status and target.status & blow.status == blow.status:
        return True
    return blow.timer != NO_TIMER and target.due[blow.timer] != 0


@hot_rule
def worth_of_blow(blow: Blow, seen: Sighting, follow_up: float, life: int) -> float:
    """If it lands on an enemy. `follow_up` is the share of the side's attacks that would make use of an opening."""
    felled = share_at(blow, seen.target, life)
    if (blow.weakens == 0 and blow.exposes == 0) or is_under(seen.target, blow):
        return felled * seen.prize
    opening = min(seen.reckoned.takes, seen.prize) * blow.exposes * follow_up
    return felled * seen.prize + (1 - felled) * min(seen.prize, blow.weakens * seen.reckoned.deals + opening)


@hot_rule
def chance_through(forecast: Forecast, seen: Sighting) -> float:
    return forecast.lands[seen.stance] * undeflected(forecast, seen.swamped, seen.pays)
