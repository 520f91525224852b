"""The entry points that a driver calls. A driver decides only when.

Time is `round * TICKS + place`. At one tick, timers run out first; then the round starts (place 0)
or the fighter in that place takes its turn.
"""

from sim.rules.base import hot_rule, note, rule
from sim.rules.combat.roster import is_standing
from sim.rules.dice.luck import ARRIVAL, FIRST_TIMER, TURN, UPKEEP, luck_for, next_beat, use_luck_of
from sim.rules.effects.apply import apply_effects, arrive
from sim.rules.effects.durations import end_lasting, is_fuse
from sim.rules.effects.events import announce
from sim.rules.effects.reactions import run_triggers
from sim.rules.flow.initiative import roll_initiative
from sim.rules.flow.setup import fill
from sim.rules.flow.victory import settle
from sim.rules.records.enums import IDLE, MOST_ACTIONS, NEVER, TICKS, Event, Initiative, Note, State, Status
from sim.rules.records.moment import Moment, facing
from sim.rules.records.specs import Lasting
from sim.rules.records.state import Fight, Fighter
from sim.rules.tactics.steps import act

MOST_CHARGES = 2000  # so that fuses that light fuses cannot multiply for ever


@hot_rule
def start_round(fight: Fight) -> None:
    fight.round += 1
    fight.now = fight.round * TICKS
    note(fight, Note.ROUND)
    kept = 0
    for at in range(fight.acting):
        fighter = fight.order[at]
        fighter.deflected = 0
        fighter.luck = luck_for(fight, fighter.identity, TURN)  # hashed ahead of its turn, which is quicker
        fight.order[kept] = fighter
        kept += fighter.state <= State.WAITING  # those out of the fight drop out of the order
    fight.acting = kept


@rule
def reinforce(fight: Fight, fighter: Fighter) -> None:
    """Bring in a fighter whose round has come."""
    use_luck_of(fight, fighter.identity, ARRIVAL)
    arrive(fight, fighter)
    run_triggers(fight)


@hot_rule
def renew_for_round(fight: Fight, fighter: Fighter) -> None:
    block = fighter.block
    fill(fighter.round_uses, 0)
    if fight.round > 1:
        fighter.status &= ~Status.SURPRISED
        for counter in block.counters:
            if counter.each_round:
                fighter.dots[counter.term] = 0
    if block.shield_regrows and fighter.shield < block.shield and is_standing(fighter):
        fighter.shield = min(block.shield, fighter.shield + block.shield_regrows)
        note(fight, Note.REGROW, fighter)


@rule
def announce_to_all(fight: Fight, event: Event) -> None:
    """Everyone's triggers run before the fight is judged, so that a hazard favours nobody."""
    for at in range(fight.acting):
        fighter = fight.order[at]
        if fighter.listens & event and is_standing(fighter):
            use_luck_of(fight, fighter.identity + event, UPKEEP)
            announce(fight, fighter, event, facing(fight, fighter))
            run_triggers(fight)


@hot_rule
def prepare_turns(fight: Fight) -> None:
    """The rest of a round's start, once its reinforcements are in."""
    if fight.upkeep:
        for at in range(fight.acting):
            renew_for_round(fight, fight.order[at])
        if fight.round == 1 and fight.heard & Event.FIGHT_STARTS:
            announce_to_all(fight, Event.FIGHT_STARTS)
    if fight.initiative == Initiative.EACH_ROUND or (fight.initiative != Initiative.LISTED and fight.round == 1):
        roll_initiative(fight)
    if fight.upkeep:
        if fight.heard & Event.ROUND_STARTS:
            announce_to_all(fight, Event.ROUND_STARTS)
        settle(fight)


@hot_rule
def take_turn(fight: Fight, fighter: Fighter) -> None:
    """Unused actions are lost at the end, but a debt of actions carries over to the next turn."""
    fight.now = fight.turn_began = fight.round * TICKS + fighter.place
    fight.luck = fighter.luck
    fighter.status &= ~Status.EXPOSED
    fighter.actions_left += fighter.actions
    fighter.moves_left = fighter.speed
    note(fight, Note.TURN, fighter)
    if fighter.listens & Event.TURN_STARTS:
        announce(fight, fighter, Event.TURN_STARTS, facing(fight, fighter))
        settle(fight)
    taken = 0
    while fighter.actions_left > 0 and not (fighter.status & IDLE or fight.over) and is_standing(fighter):
        fighter.actions_left -= 1
        next_beat(fight)
        act(fight, fighter)
        if fight.unsettled:
            settle(fight)
        taken += 1
        if taken == MOST_ACTIONS:
            break
    note(fight, Note.IDLE, fighter, taken)
    fighter.turns += 1
    fighter.idle_turns += taken == 0 and fighter.actions > 0 and not fight.over
    fighter.actions_left = min(0, fighter.actions_left)


@rule
def set_off_fuse(fight: Fight, bearer: Fighter, fuse: Lasting) -> None:
    use_luck_of(fight, bearer.identity, FIRST_TIMER + fuse.timer)
    holds = fuse.end_of_holds - fuse.first_hold
    for at in range(holds):  # set them aside, since a trigger may light this same fuse again
        hold = bearer.holds[fuse.first_hold + at]
        bearer.holds[fuse.first_hold + at] = fight.going_off[at]
        fight.going_off[at] = hold
    left = MOST_CHARGES
    for at in range(holds):
        hold = fight.going_off[at]
        moment = Moment(bearer, hold.move, hold.margin, hold.hits, hold.ones)
        for _ in range(min(left, hold.charges) if hold.due else 0):
            apply_effects(fight, fight.fighters[hold.source], fuse.then, moment, hold.zone)
            run_triggers(fight)
            left -= 1


@rule
def expire(fight: Fight) -> None:
    """Run out every timer that is due at `next_due`."""
    fight.now = fight.next_due
    fight.next_due = NEVER
    for fighter in fight.fighters:
        if fighter.timers == 0:
            continue
        for lasting in fight.lasting:
            timer = lasting.timer
            if fighter.due[timer] == fight.now:
                end_lasting(fight, fighter, lasting)
                if is_fuse(lasting):
                    set_off_fuse(fight, fighter, lasting)
            elif fighter.due[timer]:
                fight.next_due = min(fight.next_due, fighter.due[timer])
    if fight.unsettled:
        settle(fight)
