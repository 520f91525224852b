"""Who is on the field, kept so that a random or the weakest enemy is found without a search."""

from sim.rules.base import hot_rule, rule
from sim.rules.combat.bands import flip_place, join_band, leave_band
from sim.rules.records.enums import Objective, State, To
from sim.rules.records.state import Fight, Fighter, Side


@hot_rule
def is_standing(fighter: Fighter) -> bool:
    return fighter.state == State.STANDING


@hot_rule
def are_enemies(fighter: Fighter, other: Fighter) -> bool:
    """Whether `other` is a standing enemy."""
    return other.side is not fighter.side and is_standing(other)


@hot_rule
def is_recipient(source: Fighter, fighter: Fighter, to: To, zone: int) -> bool:
    if to == To.ZONE:
        return fighter.zone == zone
    if to == To.ALLIES or to == To.ALLIES_HERE:
        wanted = fighter.side is source.side and fighter is not source
    else:
        wanted = fighter.side is not source.side
    return wanted and (to <= To.ENEMIES or fighter.zone == source.zone)


@hot_rule
def swap_into_rank(side: Side, fighter: Fighter, rank: int) -> None:
    other = side.by_health[rank]
    other.rank = fighter.rank
    side.by_health[other.rank] = other
    fighter.rank = rank
    side.by_health[rank] = fighter


@hot_rule
def rerank(fighter: Fighter, before: int, after: int) -> None:
    """Keep `by_health` sorted. For each mark, the fighter swaps to the edge of its equals and joins the next group."""
    side = fighter.side
    if not side.ranked:
        return
    while before > after:
        side.at_least[before] -= 1
        swap_into_rank(side, fighter, side.at_least[before])
        before -= 1
    while before < after:
        before += 1
        swap_into_rank(side, fighter, side.at_least[before])
        side.at_least[before] += 1


@hot_rule
def change_band(fighter: Fighter) -> None:
    """Call this after a change to how it looks as a target."""
    if fighter.side.is_banded and is_standing(fighter):
        leave_band(fighter)
        join_band(fighter)


@hot_rule
def set_marks_left(fighter: Fighter, marks_left: int) -> None:
    rerank(fighter, fighter.marks_left, marks_left)
    fighter.marks_left = marks_left
    change_band(fighter)


@hot_rule
def enter_field(fighter: Fighter) -> None:
    side = fighter.side
    fighter.state = State.STANDING
    fighter.standing_at = side.standing
    side.on_field[side.standing] = fighter
    side.standing += 1
    fighter.group.standing += 1
    side.in_zone[fighter.zone] += 1
    rerank(fighter, 0, fighter.marks_left)
    if side.is_banded:
        join_band(fighter)


@hot_rule
def leave_field(fighter: Fighter, state: State) -> None:
    side = fighter.side
    fighter.state = state
    side.standing -= 1
    fighter.group.standing -= 1
    side.in_zone[fighter.zone] -= 1
    last = side.on_field[side.standing]
    if side.is_banded:
        flip_place(last.band, last.standing_at)
        flip_place(last.band, fighter.standing_at)
        leave_band(fighter)
    last.standing_at = fighter.standing_at
    side.on_field[last.standing_at] = last
    rerank(fighter, fighter.marks_left, 0)


@hot_rule
def lose_runner(fighter: Fighter) -> None:
    """It has left the fight without reaching its side's goal."""
    side = fighter.side
    if fighter.block.is_runner:
        side.spare_runners -= 1
        if side.spare_runners < 0:
            side.failed = Objective.TOO_FEW


@hot_rule
def count_fall(fight: Fight, fighter: Fighter) -> None:
    """Update every side's objectives for a fighter who is knocked out or succumbs."""
    fighter.side.fallen += 1
    fighter.fell_at = fight.now
    lose_runner(fighter)
    if fighter.block.protected:
        fighter.side.failed = Objective.WARD_FELL
    if fighter.block.hunted_by:
        for side in fight.sides:
            side.quarry_left -= fighter.block.hunted_by >> side.number & 1


@rule
def is_objective_decided(fight: Fight) -> bool:
    """Whether a side that is still in the fight has just met an objective, or failed one."""
    decided = False
    for side in fight.sides:
        decided |= not side.beaten and (
            side.failed != Objective.UNDECIDED or (side.quarry > 0 and side.quarry_left == 0)
        )
    return decided
