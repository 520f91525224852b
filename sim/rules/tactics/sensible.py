"""Sensible play: choosing what to do with an action that the tactics leave open."""

from typing import NamedTuple

from sim.rules.base import hot_rule, note, rule
from sim.rules.combat.force import recenter
from sim.rules.combat.ground import distance
from sim.rules.combat.roster import is_standing
from sim.rules.dice.pools import hits_per_die
from sim.rules.effects.powers import can_aim_at, is_above_dots, is_ready
from sim.rules.judgment.outlook import action_of
from sim.rules.judgment.prices import focus_price, hero_point_price, thrift
from sim.rules.judgment.weights import DEDICATED, FULL_ROLL, LAST_USES, LATER_CROWD, RECENTERING, TRIFLE
from sim.rules.records.enums import IDLE, UNLIMITED, Aim, Do, Note, Status
from sim.rules.records.plans import Idea
from sim.rules.records.specs import Move, Step
from sim.rules.records.state import Fight, Fighter
from sim.rules.tactics.footwork import lets_them_come, should_run, walk_on, zones_short
from sim.rules.tactics.movement import approach, run_toward
from sim.rules.tactics.targets import applies
from sim.rules.tactics.weighing import keep, start_plan, weigh, weigh_own


class Decision(NamedTuple):
    is_done: bool  # the action has gone on running, waiting or recentering
    step: Step  # or else the option to take; the step itself if none will do


@hot_rule
def focus_for(fighter: Fighter, move: Move) -> float:
    """That a move is likely to take."""
    focus = move.spends + move.dedicates * DEDICATED + fighter.group.prospects[move.number].drain
    return focus + fighter.rules.overreach_cost if is_above_dots(fighter, move) else focus


@hot_rule
def cost_of(fight: Fight, fighter: Fighter, move: Move) -> float:
    if move.plain and not move.pool.force:
        return -TRIFLE * TRIFLE  # a free blow is better than none
    cost = focus_for(fighter, move) * max(fight.plan.focus_price, thrift(fight, fighter))
    if move.hero_points:
        cost += move.hero_points * hero_point_price(fight, fighter)
    if move.uses < UNLIMITED and not move.quick:
        is_last_blast = move.blast > 1 and move.uses - fighter.uses[move.use] == 1
        crowd = min(move.blast, fighter.side.outlook.coming) if is_last_blast else 0
        cost += fight.plan.strike * LAST_USES + crowd * LATER_CROWD * action_of(fighter, fighter)
    return cost


@hot_rule
def weigh_recentering(fight: Fight, fighter: Fighter, step: Step) -> None:
    rules, plan = fighter.rules, fight.plan
    hits = max(fighter.focus, rules.recenter_min_dice) * hits_per_die(rules, fighter.block.recenter.difficulty)
    missing = fighter.full_focus - fighter.focus
    is_wasteful = hits * FULL_ROLL > missing and plan.strike > 0  # the same action would give more later
    worth = 0.0 if is_wasteful else min(hits, missing) * (plan.focus_price * RECENTERING + TRIFLE * TRIFLE)
    keep(plan.now, step, fighter, 0, worth, worth)


@hot_rule
def weigh_haste(fight: Fight, fighter: Fighter, step: Step, cost: float) -> None:
    """More movement is worth what it brings within reach."""
    plan = fight.plan
    zones = fighter.group.prospects[step.move.number].moves
    if zones > 0 and can_aim_at(fight, fighter, fighter, step):
        short = zones_short(fighter, plan.later)
        gain = plan.later.worth - plan.now.worth
        if short > zones:
            gain = (plan.later.rank - plan.now.worth) * zones / short if fighter.cover == 0 else 0.0
        idea = plan.quick if step.move.quick else plan.now
        keep(idea, step, fighter, 0, gain - cost, gain - cost)


@hot_rule
def weigh_attacks(fight: Fight, fighter: Fighter, choice: Step) -> None:
    plan, plain = fight.plan, 0.0
    for step in choice.attacks:
        move = step.move
        if step.is_last_resort and plan.strike > 0:
            break
        if is_ready(fight, fighter, step):
            cost = cost_of(fight, fighter, move)
            weigh(fight, fighter, step, cost, choice.roams, plan.now)
            plan.strike = plan.now.worth
            if move.plain:
                plain = max(plan.strike, plan.later.rank)
    focus = focus_for(fighter, plan.now.step.move) if plan.strike > plain else 0.0
    if focus or fighter.focus_buys:  # Focus is worth keeping for more of the same
        fighter.focus_buys = (plan.strike - plain) / focus + plan.focus_price if focus else 0.0
        plan.focus_price = focus_price(fighter)
    plan.is_holding = plan.later.worth > plan.now.worth and lets_them_come(fight, fighter)
    if plan.is_holding:
        plan.later.worth = plan.later.rank = 0.0


@hot_rule
def weigh_others(fight: Fight, fighter: Fighter, choice: Step) -> None:
    plan = fight.plan
    for step in choice.others:
        move = step.move
        if step.do == Do.RECENTER:
            if fighter.focus < fighter.full_focus and applies(fight, fighter, step):
                weigh_recentering(fight, fighter, step)
        elif move.aim == Aim.ENEMY and fighter.status & Status.INVISIBLE:
            continue  # it keeps the surprise for a proper blow
        elif is_ready(fight, fighter, step):
            cost, idea = cost_of(fight, fighter, move), plan.quick if move.quick else plan.now
            if move.aim != Aim.SELF:
                weigh(fight, fighter, step, cost, False, idea)
            elif plan.quick.rank == 0:  # or it can wait until after that
                weigh_own(fight, fighter, step, cost, idea)
            if plan.later.rank > 0:
                weigh_haste(fight, fighter, step, cost)


@rule
def weigh_at_any_cost(fight: Fight, fighter: Fighter, choice: Step) -> None:
    """An enemy too weak to be worth any Focus must still be beaten."""
    for step in choice.attacks:
        if not step.move.hero_points and is_ready(fight, fighter, step):
            weigh(fight, fighter, step, 0.0, False, fight.plan.now)


@hot_rule
def take_up(fight: Fight, fighter: Fighter, choice: Step, idea: Idea) -> Decision:
    note(fight, Note.CHOICE, fighter, idea, choice)
    if idea.step.do == Do.RECENTER:
        recenter(fight, fighter)
        fighter.counts[idea.step.count] += 1
        return Decision(True, choice)
    if idea.step.move.aim != Aim.ENEMY and idea.step.move.spends and not idea.step.move.quick:
        fighter.focus_buys = (idea.worth - fight.plan.strike) / idea.step.move.spends + fight.plan.focus_price
    if distance(fighter, idea.target) > idea.reach:
        approach(fight, fighter, idea.target, idea.reach)
    fight.plan.now.target, fight.plan.is_aimed = idea.target, True
    return Decision(False, idea.step)


@rule
def choose(fight: Fight, fighter: Fighter, choice: Step) -> Decision:
    plan = fight.plan
    now, later, quick = plan.now, plan.later, plan.quick
    start_plan(fight, fighter, 0.0)
    weigh_attacks(fight, fighter, choice)
    weigh_others(fight, fighter, choice)
    if quick.rank > 0:
        return take_up(fight, fighter, choice, quick)
    if now.rank == 0 and later.rank == 0 and not plan.is_holding and 0 < fighter.focus == fighter.full_focus:
        weigh_at_any_cost(fight, fighter, choice)
    if later.worth > now.worth:
        if later.rank > now.rank and should_run(fighter, now, later):
            note(fight, Note.CLOSES_IN, fighter, later)
            run_toward(fight, fighter, later.target, later.reach)
            return Decision(True, choice)
        walk_on(fight, fighter, now, later)
        if not is_standing(fighter) or fighter.status & IDLE:
            return Decision(True, choice)
    if now.rank > 0:
        return take_up(fight, fighter, choice, now)
    if plan.is_holding:
        note(fight, Note.HOLDS, fighter)
    return Decision(plan.is_holding, choice)
