"""Focus, and what it buys in defense: deflecting, resisting and recentering."""

from sim.rules.base import hot_rule, note, rule
from sim.rules.combat.damage import damage_without_attack
from sim.rules.dice.rolls import roll, roll_on_new_beat
from sim.rules.effects.events import announce
from sim.rules.records.enums import Count, Event, Force, Note, Stat, Status, Type
from sim.rules.records.moment import after_roll, before_roll, facing, with_move
from sim.rules.records.specs import Move
from sim.rules.records.state import Fight, Fighter


@hot_rule
def can_spend(jedi: Fighter, focus: int) -> bool:
    return max(0, jedi.focus - jedi.dedicated) - focus >= jedi.block.focus_reserve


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
def could_deflect(jedi: Fighter, move: Move) -> bool:
    if jedi.dots[Stat.CONTROL] == 0 or move.type <= Type.MELEE:
        return False
    if move.type != Type.ENERGY:
        return True
    return jedi.block.keeps_saber if jedi.status & Status.DISARMED else jedi.block.has_saber


@hot_rule
def within_rating(jedi: Fighter, move: Move) -> bool:
    """Whether its Control covers this attack, and one more this round, with no need to overreach."""
    rules = jedi.rules
    rating = jedi.dots[Stat.CONTROL]
    if rules.focus_limits_rating:
        rating = min(rating, jedi.focus)
    return rating >= rules.deflect_dots[move.type] and jedi.deflected < rules.deflects_per_round[rating]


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
    elif not overreach(fight, jedi):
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
def is_immune(fighter: Fighter, move: Move) -> bool:
    if move.force == Force.MIND:
        return fighter.status & Status.IMMUNE_TO_MIND != 0
    if move.force == Force.TELEKINETIC:
        return fighter.status & Status.IMMUNE_TO_TELEKINESIS != 0
    return move.force == Force.ENERGY and fighter.status & Status.IMMUNE_TO_ENERGY != 0


@rule
def could_resist(fighter: Fighter, move: Move) -> bool:
    if fighter.dots[Stat.RESIST] == 0:
        return False
    off_guard = fighter.status & Status.SURPRISED != 0 and not fighter.status & Status.WARY
    return not (move.force == Force.MIND and off_guard)


@rule
def resist(fight: Fight, attacker: Fighter, fighter: Fighter, move: Move, hits: int) -> int:
    """Return the hits of a power that get through."""
    outcome = with_move(attacker, move)
    if is_immune(fighter, move):
        note(fight, Note.IMMUNE, fighter)
    else:
        if not could_resist(fighter, move):
            return hits
        if fighter.dots[Stat.RESIST] < fighter.rules.resist_dots[move.force] and not overreach(fight, fighter):
            return hits
        rolled = roll(fight, fighter, fighter.block.resist, 0, before_roll(attacker, move, hits))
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
