"""Focus, and what it buys in defense: deflecting, resisting and recentering."""

from sim.rules.base import hot_rule, note, rule
from sim.rules.combat.damage import damage_without_attack
from sim.rules.combat.limits import can_spend, could_resist, is_immune, resists_freely, within_rating
from sim.rules.dice.rolls import roll, roll_on_new_beat
from sim.rules.effects.events import announce
from sim.rules.judgment.spending import saves_focus
from sim.rules.records.enums import Count, Event, Note, Type
from sim.rules.records.moment import Moment, after_roll, before_roll, facing, with_move
from sim.rules.records.specs import Move, Pool
from sim.rules.records.state import Fight, Fighter


@hot_rule
def overreach(fight: Fight, jedi: Fighter) -> bool:
    """Pay Focus to try something above one's dots. Return whether there was Focus to spare."""
    cost = jedi.rules.overreach_cost
    if not can_spend(jedi, cost):
        note(fight, Note.NO_FOCUS, jedi)
        return False
    jedi.focus -= cost
    note(fight, Note.OVERREACH, jedi, cost)
    return True


@hot_rule
def overreach_against(fight: Fight, jedi: Fighter, pool: Pool, blow: Moment) -> bool:
    if jedi.block.is_sensible and can_spend(jedi, jedi.rules.overreach_cost) and saves_focus(fight, jedi, pool, blow):
        note(fight, Note.SAVES_FOCUS, jedi, blow.margin)
        return False
    return overreach(fight, jedi)


@hot_rule
def deflect(fight: Fight, attacker: Fighter, jedi: Fighter, move: Move, hits: int) -> int:
    """Return the hits that get through."""
    moment = before_roll(attacker, move, hits)
    if within_rating(jedi, move):
        jedi.deflected += 1
        if not jedi.rules.rolled_deflection:
            jedi.counts[Count.DEFLECTED_FREE] += 1
            note(fight, Note.STOPPED, jedi, Count.DEFLECTED_FREE)
            announce(fight, jedi, Event.DEFLECTION, with_move(attacker, move))
            return 0
    elif not overreach_against(fight, jedi, jedi.block.deflect, moment):
        return hits

    rolled = roll(fight, jedi, jedi.block.deflect, 0, moment)
    margin = rolled.hits - hits
    if margin < 0:
        return -margin
    jedi.counts[Count.DEFLECTED_ROLLED] += 1
    note(fight, Note.STOPPED, jedi, Count.DEFLECTED_ROLLED)
    announce(fight, jedi, Event.DEFLECTION, after_roll(attacker, move, margin, rolled))
    if 0 < jedi.rules.redirect <= margin and move.type == Type.BLASTER:
        note(fight, Note.REDIRECT, jedi, attacker, margin)
        damage_without_attack(fight, jedi, attacker, attacker, move)
    return 0


@rule
def resist(fight: Fight, attacker: Fighter, fighter: Fighter, move: Move, hits: int) -> int:
    """Return the hits of a power that get through."""
    outcome = with_move(attacker, move)
    if is_immune(fighter, move):
        note(fight, Note.IMMUNE, fighter)
    else:
        if not could_resist(fighter, move):
            return hits
        pool, moment = fighter.block.resist, before_roll(attacker, move, hits)
        if not resists_freely(fighter, move) and not overreach_against(fight, fighter, pool, moment):
            return hits
        rolled = roll(fight, fighter, pool, 0, moment)
        if rolled.hits < hits:
            return hits - rolled.hits
        outcome = after_roll(attacker, move, rolled.hits - hits, rolled)
    fighter.counts[Count.RESISTED] += 1
    note(fight, Note.STOPPED, fighter, Count.RESISTED)
    announce(fight, fighter, Event.RESISTS, outcome)
    return 0


@rule
def recenter(fight: Fight, jedi: Fighter) -> None:
    dice = max(jedi.focus, jedi.rules.recenter_min_dice)
    hits = roll_on_new_beat(fight, jedi, jedi.block.recenter, dice, facing(fight, jedi)).hits
    regained = min(hits, jedi.full_focus - jedi.focus)
    jedi.focus += regained
    note(fight, Note.RECENTER, jedi, regained)
