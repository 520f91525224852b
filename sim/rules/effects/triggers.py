"""Running the triggers of queued events."""

from sim.rules.base import note, rule
from sim.rules.combat.roster import is_standing
from sim.rules.conditions.formulas import holds
from sim.rules.dice.rolls import roll_on_new_beat
from sim.rules.effects.apply import apply_effects
from sim.rules.effects.durations import end_on_event
from sim.rules.records.enums import Event, Note
from sim.rules.records.moment import Moment, after_roll
from sim.rules.records.specs import Trigger
from sim.rules.records.state import Fight, Fighter


@rule
def fire(fight: Fight, fighter: Fighter, trigger: Trigger, moment: Moment) -> None:
    if fighter.uses[trigger.use] >= trigger.per_fight or fighter.round_uses[trigger.use] >= trigger.per_round:
        return
    if not holds(fight, fighter, moment, trigger.condition):
        return
    fighter.uses[trigger.use] += 1
    fighter.round_uses[trigger.use] += 1
    fighter.counts[trigger.count] += 1
    note(fight, Note.TRIGGER, fighter, trigger)
    if trigger.pool.present:
        rolled = roll_on_new_beat(fight, fighter, trigger.pool, 0, moment)
        if rolled.hits == 0:
            note(fight, Note.FIZZLE, fighter, trigger)
            return
        moment = after_roll(moment.target, moment.move, moment.margin, rolled)
    apply_effects(fight, fighter, trigger.effects, moment, moment.target.zone)


@rule
def react(fight: Fight, fighter: Fighter, event: Event, moment: Moment) -> None:
    if fighter.timers:
        end_on_event(fight, fighter, event)
    for trigger in fighter.block.triggers:
        if trigger.event == event and (is_standing(fighter) or event == Event.FALLS):
            fire(fight, fighter, trigger, moment)


@rule
def run_triggers(fight: Fight) -> None:
    """Run the triggers of every queued event, including the events that those triggers queue."""
    queue = fight.queue
    at = 0
    while at < queue.size:
        event = queue.events[at]
        fighter = fight.fighters[queue.who[at]]
        other = fight.fighters[queue.others[at]]
        moment = Moment(other, queue.moves[at], queue.margins[at], queue.hits[at], queue.ones[at])
        queue.depth = queue.depths[at] + 1
        if event == Event.ALLY_FALLS:
            for ally in fighter.side.members:
                if ally.listens & event and is_standing(ally):
                    react(fight, ally, event, moment)
        else:
            react(fight, fighter, event, moment)
        at += 1
    queue.size = 0
    queue.depth = 0
