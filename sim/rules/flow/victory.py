"""Deciding when a fight is over, and who won."""

from sim.rules.base import hot_rule, note, rule
from sim.rules.combat.harm import withdraw
from sim.rules.effects.triggers import run_triggers
from sim.rules.records.enums import DRAW, Note, Objective, State
from sim.rules.records.state import Fight, Fighter, Side


@hot_rule
def is_in_fight(side: Side) -> bool:
    return side.standing + side.still_to_arrive > 0


@rule
def declare(fight: Fight, side: Side, how: Objective) -> None:
    """End the fight with this side the winner, or in a draw if another has won at the same moment."""
    note(fight, Note.OBJECTIVE, side, how)
    fight.winner = DRAW if fight.over else side.number
    fight.over = True


@rule
def give_up(fight: Fight, side: Side) -> None:
    """A side that has failed its objective leaves the field."""
    note(fight, Note.OBJECTIVE, side, side.failed)
    side.still_to_arrive = 0
    while side.standing > 0:
        withdraw(fight, side.on_field[side.standing - 1], State.FLED)


@rule
def flee(fight: Fight, fighter: Fighter) -> None:
    """A side that had to fell this fighter loses. If every other side had to, the fighter's side wins."""
    withdraw(fight, fighter, State.FLED)
    rivals = hunters = 0
    for side in fight.sides:
        if side is not fighter.side and not side.beaten:
            rivals += 1
            if fighter.block.hunted_by >> side.number & 1:
                hunters += 1
                side.failed = Objective.QUARRY_FLED
    if hunters == rivals:
        declare(fight, fighter.side, Objective.GOT_AWAY)


@hot_rule
def judge(fight: Fight) -> None:
    """End the fight if a side has met its objective, or at most one side is left."""
    is_over = fight.over
    remaining = 0
    last = DRAW
    for side in fight.sides:
        if side.failed and is_in_fight(side) and not is_over:
            give_up(fight, side)
        if side.quarry and side.quarry_left == 0 and not side.failed and not side.beaten:
            declare(fight, side, Objective.FELLED)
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
    for side in fight.sides:
        if side.hold_out <= fight.round and side.standing > 0:
            declare(fight, side, Objective.HELD_OUT)
    if fight.round == fight.max_rounds:
        fight.over = True
