"""The damage and Stress tracks: marks, Wounds, Traumas, and leaving the fight.

A `blow` is the attack that does the harm, passed along so that triggers can ask about it.
"""

from sim.rules.base import count_bits, hot_rule, note, rule
from sim.rules.combat.roster import count_fall, is_standing, leave_field, set_marks_left
from sim.rules.effects.durations import end_powers_of
from sim.rules.effects.events import announce, enqueue
from sim.rules.records.enums import Count, Event, Kind, Note, State
from sim.rules.records.moment import Moment, toward
from sim.rules.records.state import Fight, Fighter


@hot_rule
def first_free(places: int) -> int:
    """The first of the three places for a Wound or Trauma that is not taken."""
    return count_bits(places ^ (places + 1)) - 1


@hot_rule
def withdraw(fight: Fight, fighter: Fighter, state: State) -> None:
    """Leave the fight, whether by falling or by fleeing."""
    leave_field(fighter, state)
    note(fight, Note.LEAVE, fighter)
    fight.unsettled = True
    if fighter.sustains:
        end_powers_of(fight, fighter)


@rule
def fall(fight: Fight, source: Fighter, fighter: Fighter, blow: Moment, state: State) -> None:
    withdraw(fight, fighter, state)
    count_fall(fight, fighter)
    if len(fight.queue.events) > 0:
        announce(fight, fighter, Event.FALLS, toward(source, blow))
        if source.side is not fighter.side:
            announce(fight, source, Event.FELLS_ENEMY, toward(fighter, blow))
        enqueue(fight, fighter, Event.ALLY_FALLS, toward(fighter, blow))


@rule
def fill_track(fight: Fight, source: Fighter, fighter: Fighter, blow: Moment, beyond: int) -> None:
    """The track is full, with `beyond` marks of the blow left over: take Wounds, or fall."""
    block = fighter.block
    rules = fighter.rules
    while block.critical > 0 and fighter.wounds < block.max_wounds:
        place = first_free(fighter.wound_places)
        fighter.wound_places |= 1 << place
        fighter.wounds += 1
        fighter.newly_wounded = True
        erased = min(rules.wound_erases[place], block.critical)
        room = erased * rules.room_per_x
        carried = min(beyond, room) if rules.overflow_carries else 0
        beyond -= carried
        set_marks_left(fighter, room - carried)
        note(fight, Note.WOUND, fighter, place, erased, carried)
        announce(fight, fighter, Event.WOUNDED, toward(source, blow))
        if fighter.marks_left > 0:
            return
    fall(fight, source, fighter, blow, State.KNOCKED_OUT)


@hot_rule
def take_marks(fight: Fight, source: Fighter, fighter: Fighter, blow: Moment, marks: int) -> None:
    """All that gets past soak and shield is counted, overkill included, as both dealt and taken."""
    source.counts[Count.MARKS_DEALT] += marks
    fighter.counts[Count.MARKS_TAKEN] += marks
    if source.side is fighter.side:
        source.counts[Count.SELF_HARM] += marks
    else:
        source.harm_dealt += marks
    fighter.harm_taken += marks
    beyond = marks - fighter.marks_left
    set_marks_left(fighter, max(0, -beyond))
    note(fight, Note.MARKS, fighter, marks, source)
    announce(fight, fighter, Event.TAKES_MARKS, Moment(source, blow.move, marks, marks, blow.ones))
    if beyond >= 0:
        fill_track(fight, source, fighter, blow, beyond)


@rule
def take_unsoaked(fight: Fight, source: Fighter, fighter: Fighter, blow: Moment, marks: int) -> None:
    if marks > 0 and is_standing(fighter):
        take_marks(fight, source, fighter, blow, marks)


@rule
def take_stress(fight: Fight, source: Fighter, fighter: Fighter, blow: Moment, marks: int) -> None:
    block = fighter.block
    rules = fighter.rules
    if block.kind == Kind.DROID or marks <= 0:
        return
    if source.side is not fighter.side:
        source.counts[Count.STRESS_DEALT] += marks
        source.harm_dealt += marks
    fighter.harm_taken += marks
    beyond = marks - fighter.stress_left
    fighter.stress_left = max(0, -beyond)
    note(fight, Note.STRESS, fighter, marks)
    while fighter.stress_left == 0 and count_bits(fighter.trauma_places) < block.max_traumas:
        place = first_free(fighter.trauma_places)
        fighter.trauma_places |= 1 << place
        breaks = rules.third_trauma_breaks and count_bits(fighter.trauma_places) == 3
        erased = 0 if breaks else min(rules.trauma_erases[place], block.stress_boxes)
        room = erased * rules.room_per_x
        carried = min(beyond, room) if rules.overflow_carries else 0
        beyond -= carried
        fighter.stress_left = room - carried
        note(fight, Note.TRAUMA, fighter, place, erased, carried)
        announce(fight, fighter, Event.TRAUMATIZED, toward(source, blow))
    if fighter.stress_left == 0:
        fall(fight, source, fighter, blow, State.SUCCUMBED)


@rule
def heal(healer: Fighter, fighter: Fighter, marks: int) -> int:
    """Erase up to so many marks, and return how many there were to erase."""
    marks = min(marks, fighter.block.track - fighter.marks_left)
    set_marks_left(fighter, fighter.marks_left + marks)
    healer.healed += marks
    return marks


@rule
def calm(fighter: Fighter, marks: int) -> int:
    """As `heal`, for Stress."""
    marks = min(marks, 2 * fighter.block.stress_boxes - fighter.stress_left)
    fighter.stress_left += marks
    return marks
