"""What triggers, powers, Aspects and weapons do besides damage."""

from sim.rules.base import hot_rule, note, rule
from sim.rules.combat.damage import damage_without_attack
from sim.rules.combat.ground import push
from sim.rules.combat.harm import calm, heal, take_stress, take_unsoaked
from sim.rules.combat.roster import enter_field, is_recipient, is_standing
from sim.rules.conditions.amounts import value_of
from sim.rules.effects.durations import clear_status, is_fuse, light_fuse, refresh, start_lasting
from sim.rules.effects.events import announce
from sim.rules.records.enums import (
    FARTHEST_ZONE,
    MOST_ACTIONS,
    MOST_HERO_POINTS,
    NEVER,
    Amount,
    Event,
    Note,
    State,
    To,
)
from sim.rules.records.moment import Moment, facing
from sim.rules.records.specs import Change, Effect
from sim.rules.records.state import Fight, Fighter

LARGEST_CHANGE = 1000


@rule
def arrive(fight: Fight, fighter: Fighter) -> None:
    if fighter.state != State.WAITING or fighter.side.failed:
        return
    if fighter.block.arrives != NEVER:
        fighter.side.still_to_arrive -= 1
    enter_field(fighter)
    note(fight, Note.ARRIVE, fighter)
    announce(fight, fighter, Event.ARRIVES, facing(fight, fighter))


@hot_rule
def after_change(change: Change, current: int, amount: int, most: int) -> int:
    return max(0, min(most, current + change.sign * amount if change.sign else amount))


@rule
def apply_change(fight: Fight, source: Fighter, fighter: Fighter, change: Change, amount: int, blow: Moment) -> None:
    what = change.what
    if what == Amount.MARKS:
        if change.sign > 0:
            take_unsoaked(fight, source, fighter, blow, amount)
            return
        amount = heal(source, fighter, amount)
    elif what == Amount.STRESS:
        if change.sign > 0:
            take_stress(fight, source, fighter, blow, amount)
            return
        amount = calm(fighter, amount)
    elif what == Amount.FOCUS:
        if change.sign == 0:
            fighter.full_focus = max(fighter.full_focus, min(10, amount))
        fighter.focus = after_change(change, fighter.focus, amount, fighter.full_focus)
    elif what == Amount.HERO_POINTS:
        fighter.hero_points = after_change(change, fighter.hero_points, amount, MOST_HERO_POINTS)
        fighter.changed = True  # so that its rolls look for a chance to spend them
    elif what == Amount.ACTIONS:
        if change.sign == 0:
            fighter.actions = min(amount, MOST_ACTIONS)
        else:
            fighter.actions_left = max(-MOST_ACTIONS, min(MOST_ACTIONS, fighter.actions_left + change.sign * amount))
    elif what == Amount.MOVES:
        fighter.moves_left = after_change(change, fighter.moves_left, amount, FARTHEST_ZONE)
    elif what == Amount.SPEED:
        fighter.speed = after_change(change, fighter.speed, amount, FARTHEST_ZONE)
    elif what == Amount.COVER:
        fighter.cover = after_change(change, fighter.cover, amount, 2)
    elif what == Amount.SHIELD:
        fighter.shield = after_change(change, fighter.shield, amount, LARGEST_CHANGE)
    elif what == Amount.ARMOR:
        fighter.armor = after_change(change, fighter.armor, amount, 100)
    else:
        term = fighter.block.stand_ins[change.term]
        fighter.dots[term] = after_change(change, fighter.dots[term], amount, change.most)
        fighter.changed = True
    refresh(fight, fighter)
    note(fight, Note.CHANGE, fighter, change, amount)


@rule
def start_timers(fight: Fight, source: Fighter, fighter: Fighter, effect: Effect, moment: Moment) -> None:
    for lasting in effect.lasting:
        if lasting.sustained and not is_standing(source):
            continue
        if is_fuse(lasting):  # it burns whether or not its bearer stands
            light_fuse(fight, source, fighter, lasting, moment)
        elif is_standing(fighter):
            start_lasting(fight, source, fighter, lasting)


@rule
def affect(fight: Fight, source: Fighter, fighter: Fighter, effect: Effect, moment: Moment) -> None:
    """Apply one effect to one of its recipients."""
    for blow in effect.blows:
        note(fight, Note.CAUGHT, fighter, blow)
        damage_without_attack(fight, source, source, fighter, blow)
    for change in effect.changes:
        if is_standing(fighter):
            amount = max(0, min(LARGEST_CHANGE, value_of(fight, source, moment, change.amount)))
            apply_change(fight, source, fighter, change, amount, moment if effect.of_move else facing(fight, fighter))
    if not is_standing(fighter):
        return
    if effect.clears:
        clear_status(fight, fighter, effect.clears)
    if effect.push:
        push(fight, source, fighter, effect.push)
    start_timers(fight, source, fighter, effect, moment)


@rule
def apply_effects(fight: Fight, source: Fighter, effects: list[Effect], moment: Moment, zone: int) -> None:
    """`zone` is where the target is, or where it was when a fuse was lit."""
    for effect in effects:
        if effect.to <= To.TARGET:
            fighter = source if effect.to == To.SELF else moment.target
            if is_standing(fighter):
                affect(fight, source, fighter, effect, moment)
            else:
                start_timers(fight, source, fighter, effect, moment)
        else:
            for fighter in fight.fighters:
                if is_standing(fighter) and is_recipient(source, fighter, effect.to, zone):
                    affect(fight, source, fighter, effect, moment)
        for entry in effect.brings:
            for fighter in fight.fighters:
                if fighter.block.entry == entry:
                    arrive(fight, fighter)
