"""Firing one fighter's triggers for one event."""

from sim.rules.base import hot_rule, note, rule
from sim.rules.combat.ground import distance
from sim.rules.combat.limits import is_immune
from sim.rules.combat.roster import are_enemies, is_standing
from sim.rules.conditions.checks import holds
from sim.rules.dice.luck import next_beat
from sim.rules.dice.rolls import roll_on_new_beat
from sim.rules.effects.apply import apply_effects
from sim.rules.effects.durations import end_on_event
from sim.rules.effects.events import enqueue
from sim.rules.effects.powers import can_aim_at, is_ready
from sim.rules.records.enums import IDLE, Event, Note
from sim.rules.records.moment import Moment, after_roll, with_move
from sim.rules.records.specs import Move, Trigger
from sim.rules.records.state import Fight, Fighter


@hot_rule
def can_strike_now(fighter: Fighter, target: Fighter, weapon: Move) -> bool:
    is_able = is_standing(fighter) and not fighter.status & IDLE
    return is_able and are_enemies(fighter, target) and distance(fighter, target) <= weapon.range


@rule
def weapon_for(fight: Fight, fighter: Fighter, trigger: Trigger, target: Fighter) -> Move:
    """The first that could make a trigger's free attack, or `no_move`."""
    for step in trigger.attacks:
        is_usable = can_strike_now(fighter, target, step.move) and is_ready(fight, fighter, step)
        if is_usable and can_aim_at(fight, fighter, target, step):
            return step.move
    return fight.no_move


@hot_rule
def can_take_hit(guard: Fighter, move: Move) -> bool:
    return move.only & guard.block.kind != 0 and not is_immune(guard, move) and not guard.status & IDLE


@rule
def fire(fight: Fight, fighter: Fighter, trigger: Trigger, moment: Moment) -> bool:
    """Return whether it took effect. A reaction that its owner is in no state to make is not used up."""
    if fighter.uses[trigger.use] >= trigger.per_fight or fighter.round_uses[trigger.use] >= trigger.per_round:
        return False
    if not holds(fight, fighter, moment, trigger.condition):
        return False
    weapon = fight.no_move
    if len(trigger.attacks) > 0:
        weapon = weapon_for(fight, fighter, trigger, moment.target)
        if weapon is fight.no_move:
            return False
    if trigger.takes_hit and not can_take_hit(fighter, moment.move):
        return False
    fighter.uses[trigger.use] += 1
    fighter.round_uses[trigger.use] += 1
    fighter.counts[trigger.count] += 1
    note(fight, Note.TRIGGER, fighter, trigger)
    if trigger.pool.present:
        rolled = roll_on_new_beat(fight, fighter, trigger.pool, 0, moment)
        if rolled.hits == 0:
            note(fight, Note.FIZZLE, fighter, trigger)
            return False
        moment = after_roll(moment.target, moment.move, moment.margin, rolled)
    apply_effects(fight, fighter, trigger.effects, moment, moment.target.zone)
    if weapon is not fight.no_move:
        enqueue(fight, fighter, Event.FREE_ATTACK, with_move(moment.target, weapon))
    return True


@rule
def react(fight: Fight, fighter: Fighter, event: Event, moment: Moment) -> bool:
    """Return whether it takes the hit that the event is about."""
    if fighter.timers:
        end_on_event(fight, fighter, event)
    for trigger in fighter.block.triggers:
        is_waiting = trigger.event == event and (is_standing(fighter) or event == Event.FALLS)
        if is_waiting and fire(fight, fighter, trigger, moment) and trigger.takes_hit:
            return is_standing(fighter)
    return False


@rule
def react_at_once(fight: Fight, fighter: Fighter, event: Event, moment: Moment) -> bool:
    """In the middle of an action. If that rolls any dice, the action goes on with fresh luck."""
    luck = fight.luck
    takes_hit = react(fight, fighter, event, moment)
    if fight.luck != luck:
        next_beat(fight)
    return takes_hit


@rule
def who_takes_hit(fight: Fight, moment: Moment) -> Fighter:
    """Its target, unless an ally steps in. They are asked in the order listed."""
    target = moment.target
    for ally in target.side.members:
        is_asked = ally.listens & Event.ALLY_IS_HIT != 0 and ally is not target and is_standing(ally)
        if is_asked and react_at_once(fight, ally, Event.ALLY_IS_HIT, moment):
            note(fight, Note.TAKES_HIT, ally, target)
            return ally
    return target
