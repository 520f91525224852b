"""Modifiers and cover: what changes a roll before it is made."""

from sim.rules.base import hot_rule, note, rule
from sim.rules.conditions.amounts import value_of
from sim.rules.conditions.checks import holds
from sim.rules.effects.durations import end_lasting
from sim.rules.records.enums import Note, Purpose, Status, Type
from sim.rules.records.moment import Moment
from sim.rules.records.specs import Modifier
from sim.rules.records.state import Fight, Fighter


@rule
def apply_modifier(fight: Fight, bearer: Fighter, moment: Moment, modifier: Modifier) -> bool:
    if not holds(fight, bearer, moment, modifier.condition):
        return False
    dice = value_of(fight, bearer, moment, modifier.dice)
    difficulty = value_of(fight, bearer, moment, modifier.difficulty)
    auto_hits = value_of(fight, bearer, moment, modifier.auto_hits)
    rerolls = value_of(fight, bearer, moment, modifier.reroll)
    terms = fight.terms
    terms.dice += dice
    terms.difficulty += difficulty
    terms.auto_hits += auto_hits
    terms.rerolls += rerolls
    terms.explode = terms.explode or modifier.explode
    note(fight, Note.MODIFIER, modifier, dice, difficulty, auto_hits, rerolls)
    return True


@hot_rule
def apply_modifiers(fight: Fight, bearer: Fighter, moment: Moment, against: bool) -> None:
    """Apply those that a fighter bears, either to its own roll or to one made against it."""
    roll = 1 << fight.terms.purpose
    for modifier in bearer.block.modifiers:
        if modifier.rolls & roll and modifier.against == against:
            bearer.counts[modifier.count] += apply_modifier(fight, bearer, moment, modifier)
    if bearer.timers == 0:
        return
    for lasting in fight.lasting:
        if bearer.due[lasting.timer]:
            used_up = False
            for modifier in lasting.modifiers:
                if modifier.rolls & roll and modifier.against == against:
                    applied = apply_modifier(fight, bearer, moment, modifier)
                    used_up = used_up or (applied and modifier.once)
            if used_up:
                end_lasting(fight, bearer, lasting)


@hot_rule
def apply_cover(fight: Fight, shooter: Fighter, moment: Moment) -> None:
    target = moment.target
    is_shot = fight.terms.purpose == Purpose.ATTACK and moment.move.type > Type.MELEE
    if is_shot and target.cover and target.zone != shooter.zone and not shooter.status & Status.SEES_THROUGH:
        fight.terms.difficulty += target.cover
        note(fight, Note.COVER, target)
