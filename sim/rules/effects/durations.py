"""Effects that last, and fuses: effects that happen after a delay.

Starting an effect again restarts its timer, so it never stacks with itself. A sustained effect ends when all who
started it have fallen, so its bearer keeps a Hold for each of them.
"""

from sim.rules.base import hot_rule, note, rule
from sim.rules.combat.roster import change_band
from sim.rules.records.enums import EVERY_ROLL, PASSING, TICKS, Event, Note, Purpose
from sim.rules.records.moment import Moment
from sim.rules.records.specs import Lasting
from sim.rules.records.state import Fight, Fighter, Hold


@hot_rule
def is_fuse(lasting: Lasting) -> bool:
    return len(lasting.then) > 0


@rule
def refresh(fight: Fight, fighter: Fighter) -> None:
    """Work out what a fighter's stat block and running effects add up to."""
    block = fighter.block
    fighter.status = fighter.status & PASSING | block.status
    fighter.hooks = EVERY_ROLL if fighter.changed else block.hooks
    fighter.hooks_against = block.hooks_against | (1 << Purpose.ATTACK if fighter.cover else 0)
    fighter.listens = block.listens
    fighter.dedicated = 0
    for lasting in fight.lasting:
        if fighter.due[lasting.timer]:
            fighter.status |= lasting.status
            fighter.listens |= lasting.until
            fighter.dedicated += lasting.dedicates
            for modifier in lasting.modifiers:
                if modifier.against:
                    fighter.hooks_against |= modifier.rolls
                else:
                    fighter.hooks |= modifier.rolls
    change_band(fighter)


@hot_rule
def set_timer(fight: Fight, fighter: Fighter, lasting: Lasting, due: int) -> None:
    fighter.due[lasting.timer] = due
    if due > fight.now:  # `expire` is already dealing with those due now
        fight.next_due = min(fight.next_due, due)


@hot_rule
def find_hold(source: Fighter, fighter: Fighter, lasting: Lasting) -> Hold:
    """The source's own hold on an effect, or else a free one. With none free, the one that is due soonest."""
    soonest = fighter.holds[lasting.first_hold]
    for at in range(lasting.first_hold, lasting.end_of_holds):
        hold = fighter.holds[at]
        if hold.due and hold.source == source.number and not lasting.charges_differ:
            return hold
        if hold.due < soonest.due:
            soonest = hold
    return soonest


@hot_rule
def open_timer(source: Fighter, fighter: Fighter, lasting: Lasting) -> None:
    source.sustains = source.sustains or lasting.sustained
    if not fighter.due[lasting.timer]:
        fighter.timers += 1
        for at in range(lasting.first_hold, lasting.end_of_holds):
            fighter.holds[at].due = 0


@rule
def start_lasting(fight: Fight, source: Fighter, fighter: Fighter, lasting: Lasting) -> None:
    """Start an effect, to end at this same point in the order of turns so many rounds later.

    If the bearer has just taken its last action, the effect ends after that later turn and not
    before it, so that it covers as many of the bearer's turns as it has rounds.
    """
    is_own_turn = fight.now == fight.turn_began and fight.now == fight.round * TICKS + fighter.place
    due = fight.now + lasting.rounds * TICKS + (1 if is_own_turn and fighter.actions_left <= 0 else 0)
    open_timer(source, fighter, lasting)
    if lasting.sustained:
        hold = find_hold(source, fighter, lasting)
        hold.source, hold.due = source.number, due
    set_timer(fight, fighter, lasting, due)
    refresh(fight, fighter)
    note(fight, Note.START, fighter, lasting)


@rule
def light_fuse(fight: Fight, source: Fighter, fighter: Fighter, fuse: Lasting, moment: Moment) -> None:
    """If this fuse is burning there already, the new charge goes off with it."""
    open_timer(source, fighter, fuse)
    hold = find_hold(source, fighter, fuse)
    if not hold.due:
        hold.source, hold.due, hold.zone = source.number, fight.now + fuse.rounds * TICKS, fighter.zone
        hold.move, hold.margin, hold.hits, hold.ones = moment.move, moment.margin, moment.hits, moment.ones
        hold.charges = 0
    hold.charges += 1
    note(fight, Note.FUSE, fighter, fuse, fighter.due[fuse.timer])
    if not fighter.due[fuse.timer]:
        set_timer(fight, fighter, fuse, hold.due)


@rule
def end_lasting(fight: Fight, fighter: Fighter, lasting: Lasting) -> None:
    goes_off = is_fuse(lasting) and fighter.due[lasting.timer] == fight.now
    fighter.due[lasting.timer] = 0
    fighter.timers -= 1
    refresh(fight, fighter)
    note(fight, Note.FUSE_ENDS if goes_off else Note.END, fighter, lasting)


@rule
def clear_status(fight: Fight, fighter: Fighter, status: int) -> None:
    passing = fighter.status & status & PASSING
    if passing:
        fighter.status &= ~passing
        note(fight, Note.CLEAR, fighter, passing)
    for lasting in fight.lasting:
        if lasting.status & status and fighter.due[lasting.timer]:
            end_lasting(fight, fighter, lasting)


@rule
def end_on_event(fight: Fight, fighter: Fighter, event: Event) -> None:
    for lasting in fight.lasting:
        if lasting.until & event and fighter.due[lasting.timer]:
            end_lasting(fight, fighter, lasting)


@rule
def drop_source(fight: Fight, source: Fighter, fighter: Fighter, lasting: Lasting) -> None:
    """Forget one source. An effect then lasts until its last other hold ends, and a fuse until its first."""
    due = 0
    for at in range(lasting.first_hold, lasting.end_of_holds):
        hold = fighter.holds[at]
        if hold.source == source.number:
            hold.due = 0
        elif hold.due and is_fuse(lasting):
            due = min(due, hold.due) if due else hold.due
        elif hold.due > fight.now:
            due = max(due, hold.due)
    if due:
        set_timer(fight, fighter, lasting, due)
    else:
        end_lasting(fight, fighter, lasting)


@rule
def end_powers_of(fight: Fight, source: Fighter) -> None:
    for fighter in fight.fighters:
        if fighter.timers:
            for lasting in fight.lasting:
                if lasting.sustained and fighter.due[lasting.timer]:
                    drop_source(fight, source, fighter, lasting)


@hot_rule
def due_after_reorder(due: int, old_place: int, new_place: int) -> int:
    """The nearest time to `due` that is still on the same side of its bearer's turn."""
    place = due & TICKS - 1
    return due - place + (max(place, new_place + 1) if place > old_place else min(place, new_place))


@rule
def keep_timers_in_step(fight: Fight, fighter: Fighter, new_place: int) -> None:
    """When the order of turns changes, an effect still covers as many of its bearer's turns as it has rounds."""
    for lasting in fight.lasting:
        if fighter.due[lasting.timer] and not is_fuse(lasting):
            set_timer(fight, fighter, lasting, due_after_reorder(fighter.due[lasting.timer], fighter.place, new_place))
            for at in range(lasting.first_hold, lasting.end_of_holds):
                hold = fighter.holds[at]
                hold.due = due_after_reorder(hold.due, fighter.place, new_place)
