"""Choosing whom a step is aimed at."""

from typing import NamedTuple

from sim.rules.base import hot_rule, rule
from sim.rules.combat.bands import form_bands, nth_member, one_of
from sim.rules.combat.ground import can_see, distance, movement_left, nearest_enemy
from sim.rules.combat.limits import could_deflect
from sim.rules.conditions.checks import always_holds, holds
from sim.rules.dice.luck import pick
from sim.rules.effects.powers import can_aim_at
from sim.rules.records.enums import NO_TIMER, UNLIMITED, Aim, Prefer, Purpose, Stat
from sim.rules.records.moment import facing
from sim.rules.records.specs import Move, Preference, Step
from sim.rules.records.state import Fight, Fighter, Side


class Choice(NamedTuple):
    found: bool
    target: Fighter


@hot_rule
def applies(fight: Fight, fighter: Fighter, step: Step) -> bool:
    """For a step with no target of its own. To its condition, the target is the nearest enemy."""
    if not holds(fight, fighter, facing(fight, fighter), step.condition):
        return False
    asks = step.target_condition
    return always_holds(asks) or holds(fight, fighter, facing(fight, nearest_enemy(fight, fighter)), asks)


@hot_rule
def score_target(fighter: Fighter, other: Fighter, move: Move, preference: Preference) -> int:
    """Lower is better."""
    kind = preference.kind
    if kind == Prefer.IN_RANGE:
        return max(0, distance(fighter, other) - move.range)
    if kind == Prefer.WEAKEST:
        return other.marks_left
    if kind == Prefer.STRONGEST:
        return -other.marks_left
    if kind == Prefer.NEAREST:
        return distance(fighter, other)
    if kind == Prefer.FARTHEST:
        return -distance(fighter, other)
    if kind == Prefer.MOST_DANGEROUS:
        return -other.block.danger
    if kind == Prefer.MOST_HURT:
        return other.marks_left - other.block.track
    if kind == Prefer.NON_DEFLECTOR:
        return could_deflect(other, move)
    if kind == Prefer.FORCE_USER:
        return other.dots[Stat.CONTROL] + other.dots[Stat.SENSE] + other.dots[Stat.RESIST] == 0
    for entry in preference.entries:
        if entry == other.block.entry:
            return -1
    return 0


@hot_rule
def keep_best(fight: Fight, fighter: Fighter, move: Move, preference: Preference, found: int) -> int:
    """Narrow the first `found` candidates down to those who tie for best, and return how many do."""
    kept = 0
    least = UNLIMITED
    for at in range(found):
        other = fight.candidates[at]
        score = score_target(fighter, other, move, preference)
        if score < least:
            least = score
            kept = 0
        if score == least:
            fight.candidates[kept] = other
            kept += 1
    return kept


@hot_rule
def list_best(fight: Fight, fighter: Fighter, step: Step, reach: int, by_band: bool) -> int:
    """As `gather`. By band, one candidate stands for all who look like it."""
    move = step.move
    found = farthest = 0
    for side in fight.sides:
        if (side is fighter.side) == (move.aim == Aim.ALLY):
            if by_band and not side.is_banded:
                form_bands(side)
            for at in range(side.banded if by_band else side.standing):
                other = one_of(side, side.bands[at]) if by_band else side.on_field[at]
                if distance(fighter, other) <= reach and can_aim_at(fight, fighter, other, step):
                    fight.candidates[found] = other
                    found += 1
                    farthest = max(farthest, distance(fighter, other))
    for preference in step.preferences:
        if found > 1 and (preference.kind != Prefer.IN_RANGE or farthest > move.range):
            found = keep_best(fight, fighter, move, preference, found)
    return found


@rule
def gather(fight: Fight, fighter: Fighter, step: Step, reach: int) -> int:
    """Put the targets within `reach` zones that tie for best in `fight.candidates`, and return how many."""
    if step.move.aim == Aim.SELF:
        fight.candidates[0] = fighter
        return 1 if can_aim_at(fight, fighter, fighter, step) else 0
    return list_best(fight, fighter, step, reach, False)


@rule
def search_crowd(fight: Fight, fighter: Fighter, step: Step, reach: int) -> Choice:
    bands, found = list_best(fight, fighter, step, reach, True), 0
    for at in range(bands):
        found += fight.candidates[at].band.size
    if found == 0:
        return Choice(False, fighter)
    return Choice(True, nth_member(fight.candidates, bands, pick(fight, Purpose.SECOND_LOOK, found)))


@hot_rule
def search(fight: Fight, fighter: Fighter, step: Step, reach: int) -> Choice:
    """The best target within `reach` zones. Ties are drawn."""
    move = step.move
    if (
        fighter.side.faces_crowd
        and move.aim == Aim.ENEMY
        and move.timer == NO_TIMER
        and always_holds(step.target_condition)
    ):
        return search_crowd(fight, fighter, step, reach)
    found = gather(fight, fighter, step, reach)
    if found == 0:
        return Choice(False, fighter)
    return Choice(True, fight.candidates[pick(fight, Purpose.SECOND_LOOK, found)])


@hot_rule
def guess_target(fight: Fight, enemy: Side, prefer: Prefer) -> Fighter:
    """A random enemy, or a random one of the weakest, wherever it stands."""
    if prefer == Prefer.RANDOM:
        return enemy.on_field[pick(fight, Purpose.TARGET, enemy.standing)]
    stronger = enemy.at_least[enemy.by_health[enemy.standing - 1].marks_left + 1]
    return enemy.by_health[stronger + pick(fight, Purpose.TARGET, enemy.standing - stronger)]


@hot_rule
def choose_target(fight: Fight, fighter: Fighter, step: Step) -> Choice:
    """First draw from all enemies. If that one is in range, no search is needed, and the odds are the same."""
    enemy = fighter.side.foe
    if step.guess != Prefer.NONE and enemy.standing > 0:
        target = guess_target(fight, enemy, step.guess)
        if distance(fighter, target) <= step.move.range and can_see(fighter, target):
            return Choice(True, target)
    return search(fight, fighter, step, step.move.range + movement_left(fighter))
