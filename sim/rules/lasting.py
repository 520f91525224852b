"""Effects that last. Starting one again restarts its timer: an effect never stacks with itself."""

from sim.rules.base import note, rule
from sim.rules.kit import Lasting
from sim.rules.state import Fight, Fighter
from sim.rules.terms import EVERY_ROLL, PASSING, TICKS, Note, Purpose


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


@rule
def start_lasting(fight: Fight, source: Fighter, fighter: Fighter, lasting: Lasting) -> None:
    """It ends at this same point in the order, so many rounds on.

    One that starts when its bearer has just taken its last action ends after the bearer's turn
    there, not before it, so that it covers as many turns as it has rounds.
    """
    timer = lasting.timer
    is_fuse = len(lasting.then) > 0
    if not fighter.due[timer]:
        fighter.timers += 1
        fighter.charges[timer] = 1
    elif is_fuse:  # it goes off with the one that is burning
        fighter.charges[timer] += 1
        note(fight, Note.FUSE, fighter, lasting)
        return
    has_just_acted = fight.now == fight.round * TICKS + fighter.place and fighter.actions_left <= 0
    fighter.due[timer] = fight.now + lasting.rounds * TICKS + (1 if has_just_acted and not is_fuse else 0)
    fighter.set_by[timer] = source.number
    fighter.set_in_zone[timer] = fighter.zone
    fight.next_due = min(fight.next_due, fighter.due[timer])
    if lasting.sustained:
        source.sustains = True
    refresh(fight, fighter)
    note(fight, Note.FUSE if is_fuse else Note.START, fighter, lasting)


@rule
def end_lasting(fight: Fight, fighter: Fighter, lasting: Lasting) -> None:
    fighter.due[lasting.timer] = 0
    fighter.timers -= 1
    refresh(fight, fighter)
    note(fight, Note.FUSE_ENDS if len(lasting.then) > 0 else Note.END, fighter, lasting)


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
def end_on_event(fight: Fight, fighter: Fighter, event: int) -> None:
    for lasting in fight.lasting:
        if lasting.until & event and fighter.due[lasting.timer]:
            end_lasting(fight, fighter, lasting)


@rule
def end_powers_of(fight: Fight, source: Fighter) -> None:
    for fighter in fight.fighters:
        if fighter.timers:
            for lasting in fight.lasting:
                timer = lasting.timer
                if lasting.sustained and fighter.due[timer] and fighter.set_by[timer] == source.number:
                    end_lasting(fight, fighter, lasting)
