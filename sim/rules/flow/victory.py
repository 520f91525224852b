"""Deciding when a fight is over, and who won."""

from sim.rules.base import hot_rule, note, rule
from sim.rules.combat.harm import withdraw
from sim.rules.combat.roster import lose_runner
from sim.rules.effects.reactions import run_triggers
from sim.rules.records.enums import DRAW, NEVER, TICKS, Note, Objective, State
from sim.rules.records.state import Fight, Fighter, Side


@hot_rule
def is_in_fight(side: Side) -> bool:
    return side.standing + side.still_to_arrive > 0


@rule
def declare(fight: Fight, side: Side, how: Objective) -> None:
    """End the fight with this side the winner, or in a draw if another has won at the same moment."""
    note(fight, Note.OBJECTIVE, side, how)
    fight.winner = DRAW if fight.over and fight.winner != side.number else side.number
    fight.over = fight.by_objective = True


@rule
def give_up(fight: Fight, side: Side) -> None:
    """A side that has failed its objective leaves the field."""
    note(fight, Note.OBJECTIVE, side, side.failed)
    fight.by_objective |= side.failed != Objective.ONLY_ALLIES
    side.still_to_arrive = 0
    while side.standing > 0:
        fighter = side.on_field[side.standing - 1]
        fighter.gave_up = True
        withdraw(fight, fighter, State.FLED)


@rule
def get_away(fight: Fight, fighter: Fighter, state: State) -> None:
    """Flee, or reach the goal. A side that had to fell this fighter loses, and if all had to, its own side wins."""
    withdraw(fight, fighter, state)
    if state == State.REACHED:
        fighter.side.safe += 1
    else:
        lose_runner(fighter)
    rivals = hunters = 0
    for side in fight.sides:
        if side is not fighter.side and not side.beaten:
            rivals += 1
            if fighter.block.hunted_by >> side.number & 1:
                hunters += 1
                side.failed = Objective.QUARRY_FLED
    if hunters == rivals:
        declare(fight, fighter.side, Objective.GOT_AWAY)


@rule
def has_only_allies(side: Side) -> bool:
    """Whether all of the side proper have fallen or fled."""
    for fighter in side.proper:
        is_coming = fighter.state == State.WAITING and fighter.block.arrives != NEVER
        if fighter.state == State.STANDING or fighter.state == State.REACHED or is_coming:
            return False
    return True


@hot_rule
def judge(fight: Fight) -> None:
    """End the fight if a side has met its objective, or at most one side is left."""
    is_over = fight.over
    remaining = 0
    last = DRAW
    for side in fight.sides:
        if side.failed and is_in_fight(side) and not is_over:
            give_up(fight, side)
        if not side.failed and not side.beaten:
            if side.quarry and side.quarry_left == 0:
                declare(fight, side, Objective.FELLED)
            elif side.goal_takes and side.safe >= side.goal_takes:
                declare(fight, side, Objective.REACHED)
            elif len(side.proper) < len(side.members) and is_in_fight(side) and has_only_allies(side):
                side.failed = Objective.ONLY_ALLIES
                give_up(fight, side)
        side.beaten = not is_in_fight(side)
        if not side.beaten:
            remaining += 1
            last = side.number
    if remaining <= 1 and not fight.over:
        fight.over = True
        fight.winner = last


@rule
def settle(fight: Fight) -> None:
    """After anything that happens: run the triggers that it set off, then see who is left."""
    if fight.queue.size:
        run_triggers(fight)
    judge(fight)
    fight.unsettled = False


@hot_rule
def end_round(fight: Fight) -> None:
    fight.now = (fight.round + 1) * TICKS - 1
    for side in fight.sides:
        if side.hold_out <= fight.round and side.standing > 0:
            declare(fight, side, Objective.HELD_OUT)
    if fight.round == fight.max_rounds:
        fight.over = True
