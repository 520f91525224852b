"""Sensible play: choosing what to do with an action that the tactics leave open."""

from typing import NamedTuple

from sim.rules.base import hot_rule, note, rule
from sim.rules.combat.force import recenter
from sim.rules.combat.ground import approach, distance, movement_left, run_toward
from sim.rules.combat.roster import are_enemies
from sim.rules.dice.pools import hits_per_die
from sim.rules.effects.powers import is_above_dots, is_ready
from sim.rules.judgment.outlook import TRIFLE
from sim.rules.judgment.worth import hero_point_price
from sim.rules.records.enums import NEVER, UNLIMITED, Aim, Do, Note
from sim.rules.records.specs import Move, Step
from sim.rules.records.state import Fight, Fighter, Idea
from sim.rules.tactics.targets import applies
from sim.rules.tactics.weighing import keep, start_plan, turns_to_cross, weigh


class Decision(NamedTuple):
    is_done: bool  # the action has gone on running, waiting or recentering
    step: Step  # or else the option to take; the step itself if none will do


@hot_rule
def cost_of(fight: Fight, fighter: Fighter, move: Move) -> float:
    if move.plain and not move.pool.force:
        return -TRIFLE * TRIFLE  # a free blow is better than none
    focus = move.spends + move.dedicates * 0.3 + fighter.group.prospects[move.number].drain
    if is_above_dots(fighter, move):
        focus += fighter.rules.overreach_cost
    cost = focus * fight.plan.focus_price
    if move.hero_points:
        cost += move.hero_points * hero_point_price(fight, fighter)
    if move.uses < UNLIMITED and not move.quick:
        cost += fight.plan.strike * fight.k[24]
    return cost


@hot_rule
def zones_short(fighter: Fighter, idea: Idea) -> int:
    return distance(fighter, idea.target) - idea.reach - movement_left(fighter)


@rule
def lets_them_come(fight: Fight, fighter: Fighter) -> bool:
    """Whether to stay put: no enemy can reach any of its side, and they are on their way or have to be."""
    side, nearest, outranged = fighter.side, NEVER, False
    for other in fight.fighters:
        if are_enemies(fighter, other):
            reach = other.group.reach
            if other.side.hold_out < NEVER:
                return False
            for zone in range(max(0, other.zone - reach), min(len(side.in_zone), other.zone + reach + 1)):
                if side.in_zone[zone]:
                    return False
            nearest = min(nearest, distance(fighter, other))
            outranged |= reach > fighter.group.reach + fighter.speed
    if side.hold_out < NEVER:
        return True
    is_coming = fighter.waited_at == 0 or nearest < fighter.waited_at
    fighter.waited_at = nearest + (1 if is_coming and fighter.actions_left > 0 else 0)
    return is_coming and (fighter.cover > 0 or not outranged)


@hot_rule
def weigh_recentering(fight: Fight, fighter: Fighter, step: Step) -> None:
    rules, plan = fighter.rules, fight.plan
    hits = max(fighter.focus, rules.recenter_min_dice) * hits_per_die(rules, fighter.block.recenter.difficulty)
    worth = min(hits, (fighter.full_focus - fighter.focus) * fight.k[25]) * (
        plan.focus_price * fight.k[26] + TRIFLE * TRIFLE
    )
    keep(plan.now, step, fighter, 0, worth, worth)


@hot_rule
def weigh_haste(fight: Fight, fighter: Fighter, step: Step, cost: float) -> None:
    """More movement is worth what it brings within reach."""
    plan = fight.plan
    zones = fighter.group.prospects[step.move.number].moves
    if zones > 0 and plan.later.rank > 0:
        short = zones_short(fighter, plan.later)
        gain = plan.later.worth - plan.now.worth
        if short > zones:
            gain = (plan.later.rank - plan.now.worth) * zones / short if fighter.cover == 0 else 0.0
        idea = plan.quick if step.move.quick else plan.now
        keep(idea, step, fighter, 0, gain - cost, gain - cost)


@hot_rule
def weigh_options(fight: Fight, fighter: Fighter, choice: Step) -> None:
    plan = fight.plan
    start_plan(fight, fighter, 0.0)
    plan.now.target = fighter
    for step in choice.options:
        move = step.move
        if step.do == Do.RECENTER:
            if fighter.focus < fighter.full_focus and applies(fight, fighter, step):
                weigh_recentering(fight, fighter, step)
        elif is_ready(fight, fighter, step):
            cost = cost_of(fight, fighter, move)
            weigh(fight, fighter, step, cost, choice.roams and not move.quick, plan.quick if move.quick else plan.now)
            if move.aim != Aim.ENEMY:
                weigh_haste(fight, fighter, step, cost)
            elif not move.quick:
                plan.strike = plan.now.worth


@hot_rule
def should_run(fighter: Fighter, now: Idea, later: Idea) -> bool:
    """Running gives up this action, to arrive sooner than by acting and walking."""
    if now.rank == 0:
        return True
    short = zones_short(fighter, later)
    saved = 1 - turns_to_cross(short, 2 * fighter.speed) / turns_to_cross(short, fighter.speed)
    return now.worth < later.worth * saved


@hot_rule
def walk_on(fight: Fight, fighter: Fighter, now: Idea, later: Idea) -> None:
    """Walk toward the better fight, if that leaves this action's target in reach."""
    zones = movement_left(fighter) if later.target.zone > fighter.zone else -movement_left(fighter)
    if zones and (now.target is fighter or abs(fighter.zone + zones - now.target.zone) <= now.reach):
        note(fight, Note.CLOSES_IN, fighter, later)
        approach(fight, fighter, later.target, later.reach)


@hot_rule
def take_up(fight: Fight, fighter: Fighter, choice: Step, idea: Idea) -> Decision:
    note(fight, Note.CHOICE, fighter, idea, choice)
    if idea.step.do == Do.RECENTER:
        recenter(fight, fighter)
        fighter.counts[idea.step.count] += 1
        return Decision(True, choice)
    if distance(fighter, idea.target) > idea.reach:
        approach(fight, fighter, idea.target, idea.reach)
    fight.plan.now.target, fight.plan.is_aimed = idea.target, True
    return Decision(False, idea.step)


@rule
def choose(fight: Fight, fighter: Fighter, choice: Step) -> Decision:
    weigh_options(fight, fighter, choice)
    now, later, quick = fight.plan.now, fight.plan.later, fight.plan.quick
    if quick.rank > 0:
        return take_up(fight, fighter, choice, quick)
    if later.rank > now.rank:
        if fight.plan.strike == 0 and lets_them_come(fight, fighter):
            if now.rank == 0:
                note(fight, Note.HOLDS, fighter)
                return Decision(True, choice)
        elif should_run(fighter, now, later):
            note(fight, Note.CLOSES_IN, fighter, later)
            run_toward(fight, fighter, later.target, later.reach)
            return Decision(True, choice)
        else:
            walk_on(fight, fighter, now, later)
    return take_up(fight, fighter, choice, now) if now.rank > 0 else Decision(False, choice)
