"""Running the queue: the triggers of its events, and the free attacks that triggers make."""

from sim.rules.base import note, rule
from sim.rules.combat.attack import attack
from sim.rules.combat.ground import can_see
from sim.rules.combat.roster import are_enemies, is_standing
from sim.rules.dice.luck import next_beat
from sim.rules.effects.triggers import can_strike_now, react, react_at_once
from sim.rules.records.enums import Event, Note
from sim.rules.records.moment import Moment, facing
from sim.rules.records.specs import Move
from sim.rules.records.state import Fight, Fighter


@rule
def attack_for_free(fight: Fight, fighter: Fighter, target: Fighter, weapon: Move) -> None:
    """One shot, from where it stands. Either of the two may have fallen since it was queued."""
    if can_strike_now(fighter, target, weapon):
        note(fight, Note.FREE_ATTACK, fighter, target, weapon)
        next_beat(fight)
        attack(fight, fighter, target, weapon)
        next_beat(fight)


@rule
def run_triggers(fight: Fight) -> None:
    """Run all that is queued, and all that this queues in turn. The queue's depth and size put an end to it."""
    queue = fight.queue
    at = 0
    while at < queue.size:
        event = queue.events[at]
        fighter = fight.fighters[queue.who[at]]
        other = fight.fighters[queue.others[at]]
        moment = Moment(other, queue.moves[at], queue.margins[at], queue.hits[at], queue.ones[at])
        queue.depth = queue.depths[at] + 1
        if event == Event.FREE_ATTACK:
            attack_for_free(fight, fighter, other, moment.move)
        elif event == Event.ALLY_FALLS:
            if fight.heard & event:
                for ally in fighter.side.members:
                    if ally.listens & event and is_standing(ally):
                        react(fight, ally, event, moment)
        else:
            react(fight, fighter, event, moment)
        at += 1
    queue.size = 0
    queue.depth = 0


@rule
def provoke(fight: Fight, mover: Fighter, event: Event) -> None:
    """Let the enemies who see it leave or enter their zone react, one by one, while it is still there."""
    zone = mover.zone
    for other in fight.fighters:
        is_there = other.zone == zone and mover.zone == zone and is_standing(mover)
        if other.listens & event and is_there and are_enemies(mover, other) and can_see(other, mover):
            queued = fight.queue.size
            react_at_once(fight, other, event, facing(fight, mover))
            if fight.queue.size > queued:
                run_triggers(fight)
                next_beat(fight)
