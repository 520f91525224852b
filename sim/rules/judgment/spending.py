"""Whether a roll is worth Focus, a Hero Point or Exertion. Each is spent when it buys more now than it would later."""

from sim.rules.base import hot_rule, rule
from sim.rules.dice.pools import EVERY_TERM, hits_per_die, named_dice
from sim.rules.judgment.outlook import life_of, look_around, nerve_of, scarcity, view_of
from sim.rules.judgment.worth import (
    action_worth,
    focus_price,
    forecast_for,
    gets_through,
    hero_point_price,
    progress,
    rounds_ahead,
)
from sim.rules.records.enums import DEFENSELESS, Aim, Purpose
from sim.rules.records.moment import Moment
from sim.rules.records.specs import Pool
from sim.rules.records.state import Fight, Fighter

OF_AN_EFFECT = 0.5  # what a move's other effects are taken to be worth, in actions of its user


@hot_rule
def chance_to_reach(sure: float, rolled: float, needed: float) -> float:
    """Roughly, the chance of so many hits, given those in hand and the mean of those still to be rolled."""
    return max(0.0, min(1.0, 0.5 + (sure + rolled - needed + 0.5) / (1 + 0.6 * rolled + 0.3 * needed)))


@hot_rule
def blow_worth(fighter: Fighter, user: Fighter, target: Fighter, blow: Moment) -> float:
    """What is at stake for `fighter`'s side if this attack lands."""
    forecast = forecast_for(user, blow.move, target)
    worth = progress(target, forecast.marks, forecast.stress, forecast.is_shielded) * view_of(fighter, target).prize
    return worth + action_worth(fighter, user) * OF_AN_EFFECT if len(blow.move.effects) > 0 else worth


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
        return -view_of(hero, hero).prize * max(0.0, min(1.0, marks / (left + min(rolled, 1.0))))
    if purpose > Purpose.RESOLVE or not is_attack(hero, moment):
        return 0.0
    if purpose == Purpose.ATTACK:
        forecast = forecast_for(hero, move, other)
        defense = 0.0 if other.status & DEFENSELESS else forecast.defense
        lands = chance_to_reach(sure, rolled, defense + 1) * gets_through(hero, move, other, forecast)
        return lands * blow_worth(hero, hero, other, moment) * min(move.blast, other.side.in_zone[other.zone])
    if purpose == Purpose.DAMAGE:
        left = nerve_of(other) if move.harms_stress else life_of(other) + other.shield
        marks = sure + rolled - forecast_for(hero, move, other).soak
        return view_of(hero, other).prize * max(0.0, min(1.0, marks / (left + 1)))
    stopped = chance_to_reach(sure, rolled, moment.margin) * blow_worth(hero, other, hero, moment)
    if purpose == Purpose.DEFENSE:
        return stopped * gets_through(hero, move, hero, forecast_for(other, move, hero))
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
    return gain > action_worth(hero, hero) * fight.k[16] * scarcity(rounds_ahead(hero), hero.exertion[pool.skillset])


@rule
def buying_pays(fight: Fight, hero: Fighter, bought: int, moment: Moment) -> bool:
    given_up = bought * hits_per_die(hero.rules, fight.terms.difficulty)
    gain = gain_from(fight, hero, moment, fight.terms.dice, bought, -given_up)
    return gain > hero_point_price(fight, hero) * fight.k[17]


@rule
def reroll_pays(fight: Fight, hero: Fighter, failed: int, moment: Moment) -> bool:
    look_around(fight, hero.side)
    again = failed * hits_per_die(hero.rules, fight.terms.difficulty)
    gain = worth_of_roll(fight, hero, moment, moment.hits, again) - worth_of_roll(fight, hero, moment, moment.hits, 0.0)
    return gain > hero_point_price(fight, hero) * fight.k[18]


@rule
def saves_focus(fight: Fight, jedi: Fighter, pool: Pool, blow: Moment) -> bool:
    """Whether to take this blow, and keep the Focus for one that is likelier to be stopped or would hurt more."""
    look_around(fight, jedi.side)
    dice = max(pool.fewest, pool.flat + named_dice(jedi, pool, EVERY_TERM))
    stops = chance_to_reach(0.0, dice * hits_per_die(jedi.rules, pool.difficulty), blow.margin)
    cost = (jedi.rules.overreach_cost + 0.1 * dice) * focus_price(fight, jedi)
    return jedi.rules.overreach_cost > 0 and stops * blow_worth(jedi, blow.target, jedi, blow) < cost * fight.k[19]
