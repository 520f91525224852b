"""Queueing events. Rules cannot call each other in a circle, so triggers run later, from here."""

from sim.rules.base import hot_rule, note, rule
from sim.rules.records.enums import LONGEST_CHAIN, Event, Note
from sim.rules.records.moment import Moment
from sim.rules.records.state import Fight, Fighter


@rule
def enqueue(fight: Fight, fighter: Fighter, event: Event, moment: Moment) -> None:
    queue = fight.queue
    at = queue.size
    if at == len(queue.events) or queue.depth == LONGEST_CHAIN:
        note(fight, Note.CUT_SHORT, fighter)
        queue.cut_short = True
        return
    queue.events[at] = event
    queue.who[at] = fighter.number
    queue.others[at] = moment.target.number
    queue.moves[at] = moment.move
    queue.margins[at] = moment.margin
    queue.hits[at] = moment.hits
    queue.ones[at] = moment.ones
    queue.depths[at] = queue.depth
    queue.size += 1
    fight.unsettled = True


@hot_rule
def announce(fight: Fight, fighter: Fighter, event: Event, moment: Moment) -> None:
    """Say that something happened to a fighter. It is queued if a trigger or an `until` of theirs waits for it."""
    if fighter.listens & event:
        enqueue(fight, fighter, event, moment)
