"""What it takes to use a power, an Aspect, a maneuver or a limited weapon."""

from sim.rules.base import hot_rule, note, rule
from sim.rules.combat.force import overreach
from sim.rules.combat.ground import can_see
from sim.rules.combat.limits import can_spend
from sim.rules.conditions.checks import holds
from sim.rules.dice.rolls import roll_on_new_beat
from sim.rules.effects.apply import apply_effects
from sim.rules.effects.durations import start_lasting
from sim.rules.records.enums import NO_TIMER, Aim, Note, Status
from sim.rules.records.moment import after_roll, with_move
from sim.rules.records.specs import Move, Step
from sim.rules.records.state import Fight, Fighter


@hot_rule
def is_above_dots(fighter: Fighter, move: Move) -> bool:
    return fighter.dots[move.stat] < move.dots


@hot_rule
def can_use(fighter: Fighter, move: Move) -> bool:
    if fighter.uses[move.use] >= move.uses or (move.quick and fighter.round_uses[move.use]):
        return False
    if fighter.hero_points < move.hero_points:
        return False
    focus = move.spends + move.dedicates + (fighter.rules.overreach_cost if is_above_dots(fighter, move) else 0)
    return (focus == 0 and not is_above_dots(fighter, move)) or can_spend(fighter, focus)


@rule
def pay_for(fight: Fight, fighter: Fighter, move: Move) -> None:
    fighter.uses[move.use] += 1
    fighter.round_uses[move.use] += 1
    if move.quick:
        fighter.actions_left += 1
    if is_above_dots(fighter, move):
        overreach(fight, fighter)
    fighter.focus -= move.spends
    fighter.hero_points -= move.hero_points
    note(fight, Note.PAY, fighter, move)


@hot_rule
def dedicate_focus(fight: Fight, fighter: Fighter, move: Move) -> None:
    for lasting in move.dedication:
        start_lasting(fight, fighter, fighter, lasting)


@rule
def aid(fight: Fight, fighter: Fighter, ally: Fighter, move: Move) -> None:
    """Use a move on oneself or an ally. It needs a roll only above one's dots, or if hits set its size."""
    moment = with_move(ally, move)
    if move.sized_by_hits or is_above_dots(fighter, move):
        rolled = roll_on_new_beat(fight, fighter, move.pool, 0, moment)
        if rolled.hits == 0:
            note(fight, Note.FIZZLE, fighter, move)
            return
        moment = after_roll(ally, move, rolled.hits, rolled)
    apply_effects(fight, fighter, move.effects, moment, ally.zone)
    dedicate_focus(fight, fighter, move)


@hot_rule
def is_usable(fighter: Fighter, move: Move) -> bool:
    return not (move.held and fighter.status & Status.DISARMED) and (move.plain or can_use(fighter, move))


@hot_rule
def is_ready(fight: Fight, fighter: Fighter, step: Step) -> bool:
    """Whether a move can be used now, given a target."""
    return is_usable(fighter, step.move) and holds(fight, fighter, with_move(fighter, step.move), step.condition)


@hot_rule
def can_aim_at(fight: Fight, fighter: Fighter, other: Fighter, step: Step) -> bool:
    """Whether a step could be aimed at `other`, distance aside."""
    move = step.move
    if not move.only & other.block.kind or (move.timer != NO_TIMER and other.due[move.timer]):
        return False
    if move.aim == Aim.ENEMY and not can_see(fighter, other):
        return False
    return holds(fight, fighter, with_move(other, move), step.target_condition)
