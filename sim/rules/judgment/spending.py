"""Whether a roll is worth Focus, a Hero Point or Exertion. Each is spent when it buys more now than it would later."""

from sim.rules.base import hot_rule, rule
from sim.rules.dice.pools import EVERY_TERM, hits_per_die, named_dice
from sim.rules.judgment.blows import forecast_for, share_felled, sight
from sim.rules.judgment.outlook import action_of, life_of, look_around, nerve_of, reckon, scarcity, undeflected
from sim.rules.judgment.prices import focus_price, hero_point_price, rounds_ahead
from sim.rules.judgment.weights import CHOOSINESS, EXERTION, NEAR_SURE, OTHER_EFFECT, SURE_HITS
from sim.rules.records.enums import DEFENSELESS, Aim, Purpose
from sim.rules.records.forecasts import Forecast
from sim.rules.records.moment import Moment
from sim.rules.records.specs import Pool
from sim.rules.records.state import Fight, Fighter


@hot_rule
def chance_to_reach(sure: float, rolled: float, needed: float) -> float:
    """Roughly, the chance of so many hits, given those in hand and the mean of those still to be rolled."""
    return max(0.0, min(1.0, 0.5 + (sure + rolled - needed + 0.5) / (1 + 0.6 * rolled + 0.3 * needed)))


@hot_rule
def blow_worth(fighter: Fighter, user: Fighter, target: Fighter, blow: Moment) -> float:
    """What is at stake for `fighter`'s side if this attack lands."""
    forecast = forecast_for(user, blow.move, target)
    worth = share_felled(forecast.blow, target) * reckon(fighter, target).prize
    return worth + action_of(fighter, user) * OTHER_EFFECT if len(blow.move.effects) > 0 else worth


@hot_rule
def gets_through(fight: Fight, fighter: Fighter, target: Fighter, forecast: Forecast) -> float:
    seen = fight.plan.glance
    sight(seen, fighter, target)
    return undeflected(forecast, seen.swamped, seen.pays)


@hot_rule
def is_attack(fighter: Fighter, moment: Moment) -> bool:
    return moment.target.side is not fighter.side and moment.move.aim == Aim.ENEMY and moment.move.pool.present


@rule
def worth_of_roll(fight: Fight, hero: Fighter, moment: Moment, sure: float, rolled: float) -> float:
    """Of the roll being made, if it has so many `sure` hits and a mean of `rolled` to come. Only differences count."""
    purpose, other, move = fight.terms.purpose, moment.target, moment.move
    if purpose == Purpose.SOAK or (purpose == Purpose.RESOLVE and move.harms_stress and move.damage.present):
        marks = max(0.0, moment.margin - sure - rolled) - (0 if move.harms_stress else hero.shield)
        left = nerve_of(hero) if move.harms_stress else life_of(hero)
        return -reckon(hero, hero).prize * max(0.0, min(1.0, marks / (left + min(rolled, 1.0))))
    if purpose > Purpose.RESOLVE or not is_attack(hero, moment):
        return 0.0
    if purpose == Purpose.ATTACK:
        forecast = forecast_for(hero, move, other)
        defense = 0.0 if other.status & DEFENSELESS else forecast.defense
        lands = chance_to_reach(sure, rolled, defense + 1) * gets_through(fight, hero, other, forecast)
        return lands * blow_worth(hero, hero, other, moment) * min(move.blast, other.side.in_zone[other.zone])
    if purpose == Purpose.DAMAGE:
        left = nerve_of(other) if move.harms_stress else life_of(other) + other.shield
        marks = sure + rolled - forecast_for(hero, move, other).soak
        return reckon(hero, other).prize * max(0.0, min(1.0, marks / (left + 1)))
    stopped = chance_to_reach(sure, rolled, moment.margin) * blow_worth(hero, other, hero, moment)
    if purpose == Purpose.DEFENSE:
        return stopped * gets_through(fight, hero, hero, forecast_for(other, move, hero))
    return stopped


@hot_rule
def gain_from(fight: Fight, hero: Fighter, moment: Moment, dice: int, more_sure: int, more_rolled: float) -> float:
    """Of some more hits on a roll that is yet to be made."""
    look_around(fight, hero.side)
    sure, rolled = fight.terms.auto_hits, dice * hits_per_die(hero.rules, fight.terms.difficulty)
    after = worth_of_roll(fight, hero, moment, sure + more_sure, rolled + more_rolled)
    return after - worth_of_roll(fight, hero, moment, sure, rolled)


@rule
def exertion_pays(fight: Fight, hero: Fighter, pool: Pool, moment: Moment) -> bool:
    dice = max(0, fight.terms.dice)
    gain = gain_from(fight, hero, moment, dice, 0, 0.1 * dice)
    return gain > action_of(hero, hero) * EXERTION * scarcity(rounds_ahead(hero), hero.exertion[pool.skillset])


@rule
def buying_pays(fight: Fight, hero: Fighter, bought: int, moment: Moment) -> bool:
    given_up = bought * hits_per_die(hero.rules, fight.terms.difficulty)
    gain = gain_from(fight, hero, moment, fight.terms.dice, bought, -given_up)
    return gain > hero_point_price(fight, hero) * SURE_HITS


@rule
def reroll_pays(fight: Fight, hero: Fighter, failed: int, moment: Moment) -> bool:
    look_around(fight, hero.side)
    again = failed * hits_per_die(hero.rules, fight.terms.difficulty)
    gain = worth_of_roll(fight, hero, moment, moment.hits, again) - worth_of_roll(fight, hero, moment, moment.hits, 0.0)
    return gain > hero_point_price(fight, hero)


@rule
def saves_focus(fight: Fight, jedi: Fighter, pool: Pool, blow: Moment) -> bool:
    """Whether to take this blow, and keep the Focus for one that is likelier to be stopped or would hurt more."""
    look_around(fight, jedi.side)
    dice = max(pool.fewest, pool.flat + named_dice(jedi, pool, EVERY_TERM))
    stops = chance_to_reach(0.0, dice * hits_per_die(jedi.rules, pool.difficulty), blow.margin)
    at_stake = blow_worth(jedi, blow.target, jedi, blow)
    if jedi.rules.overreach_cost == 0 or at_stake > reckon(jedi, jedi).prize / 2:  # Focus is no use to the fallen
        return False
    bar = 1.0 if stops > NEAR_SURE else CHOOSINESS
    return stops * at_stake < (jedi.rules.overreach_cost + 0.1 * dice) * focus_price(jedi) * bar
