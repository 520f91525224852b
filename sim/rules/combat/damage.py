"""Damage against soak, and shields."""

from sim.rules.base import hot_rule, note, rule
from sim.rules.combat.harm import take_marks, take_stress
from sim.rules.combat.roster import is_standing
from sim.rules.dice.luck import next_beat
from sim.rules.dice.rolls import roll, roll_on_new_beat
from sim.rules.records.enums import Count, Note
from sim.rules.records.moment import Moment, before_roll
from sim.rules.records.specs import Move
from sim.rules.records.state import Fight, Fighter


@rule
def absorb(fight: Fight, target: Fighter, move: Move, marks: int) -> int:
    """A shield takes marks first. Return those that get past it."""
    if marks == 0 or target.block.shield_lets_through >> move.type & 1:
        return marks
    absorbed = min(marks, target.shield)
    target.shield -= absorbed
    note(fight, Note.SHIELD, target, absorbed)
    return marks - absorbed


@hot_rule
def strike(fight: Fight, source: Fighter, wielder: Fighter, blow: Moment) -> bool:
    """Roll the wielder's damage against the target's soak. Return whether it did harm.

    The source gets the credit, and is the wielder unless a bolt was sent back.
    """
    target, move, margin, rules = blow.target, blow.move, blow.margin, wielder.rules
    extra_dice = margin - 1 if rules.extra_hits_add_damage else 0
    damage = roll(fight, wielder, move.damage, extra_dice, before_roll(target, move, margin)).hits
    struck = before_roll(wielder, move, damage)
    if move.harms_stress:
        soak = roll_on_new_beat(fight, target, target.block.resolve, 0, struck).hits
    else:
        soak = roll(fight, target, target.block.soak, max(0, target.armor - move.pierce), struck).hits

    marks = damage if rules.gross_damage and damage > soak else damage - soak
    marks = max(marks, move.min_damage)
    if target.shield and not move.harms_stress:
        marks = absorb(fight, target, move, marks)
    if marks == 0:
        note(fight, Note.STOPPED, target, Count.SOAKED)
        return False
    if move.harms_stress:
        take_stress(fight, source, target, blow, marks)
    else:
        take_marks(fight, source, target, blow, marks)
    return True


@rule
def damage_without_attack(fight: Fight, source: Fighter, wielder: Fighter, target: Fighter, move: Move) -> None:
    """Damage with no attack roll before it: an explosion, or a bolt sent back."""
    if is_standing(target) and move.damage.present and move.only & target.block.kind:
        next_beat(fight)
        strike(fight, source, wielder, before_roll(target, move, 1))
