"""Taking one action: the first step of a fighter's tactics that applies and can be done."""

from sim.rules.base import hot_rule, note, rule
from sim.rules.combat.attack import attack
from sim.rules.combat.force import recenter
from sim.rules.combat.ground import distance, nearest_enemy
from sim.rules.combat.harm import calm, heal
from sim.rules.combat.roster import is_objective_decided, is_standing
from sim.rules.conditions.checks import always_holds, follow_checks
from sim.rules.dice.luck import next_beat
from sim.rules.dice.rolls import roll_on_new_beat
from sim.rules.effects.powers import aid, can_use, is_ready, is_usable, pay_for
from sim.rules.records.enums import FARTHEST_ZONE, IDLE, Aim, Do, Note, Status
from sim.rules.records.moment import facing, with_move
from sim.rules.records.specs import Move, Step
from sim.rules.records.state import Fight, Fighter
from sim.rules.tactics.movement import approach, flee, make_for_goal, retreat, run_toward
from sim.rules.tactics.sensible import choose
from sim.rules.tactics.targets import applies, choose_target, search
from sim.rules.tactics.weighing import judge_target


@rule
def shake_it_off(fight: Fight, fighter: Fighter) -> bool:
    """Each hit clears a Temporary mark, or else a Stress mark. Any hit ends a first Trauma."""
    block = fighter.block
    temporary = min(2 * block.temporary, block.track - fighter.marks_left)
    troubled = temporary > 0 or fighter.stress_left < 2 * block.stress_boxes or fighter.trauma_places & 1 != 0
    if fighter.shaken_off or not troubled:
        return False
    fighter.shaken_off = True
    hits = roll_on_new_beat(fight, fighter, block.willpower, 0, facing(fight, fighter)).hits
    healed = heal(fighter, fighter, min(hits, temporary))
    calmed = calm(fighter, hits - healed)
    trauma = fighter.trauma_places & 1 if hits > 0 else 0
    fighter.trauma_places -= trauma
    note(fight, Note.SHAKE_IT_OFF, fighter, healed, calmed, trauma)
    return True


@rule
def try_unaimed(fight: Fight, fighter: Fighter, step: Step) -> bool:
    """Steps with no target of their own. A choice comes here only if none of its options would do."""
    if step.do == Do.CHOOSE or not applies(fight, fighter, step):
        return False
    if step.do == Do.RECENTER:
        if fighter.focus >= fighter.full_focus:
            return False
        recenter(fight, fighter)
    elif step.do == Do.SHAKE_IT_OFF:
        return shake_it_off(fight, fighter)
    elif step.do == Do.ADVANCE:
        return run_toward(fight, fighter, nearest_enemy(fight, fighter), 0)
    elif step.do == Do.RETREAT:
        return retreat(fight, fighter)
    elif step.do == Do.FLEE:
        return flee(fight, fighter)
    elif step.do == Do.MAKE_FOR_GOAL:
        return make_for_goal(fight, fighter)
    else:
        note(fight, Note.WAIT, fighter)
    return True


@rule
def was_stopped(fighter: Fighter, target: Fighter, move: Move, is_paid_for: bool) -> bool:
    """Whether something on its way to the target has cost it the action."""
    if not is_standing(fighter) or fighter.status & IDLE or (move.held and fighter.status & Status.DISARMED):
        return True
    is_in_reach = is_standing(target) and distance(fighter, target) <= move.range
    return not is_in_reach or not (is_paid_for or move.plain or can_use(fighter, move))


@hot_rule
def try_move(fight: Fight, fighter: Fighter, step: Step) -> bool:
    move = step.move
    shots = 0
    while True:
        found, target = judge_target(fight, fighter, step) if step.is_judged else choose_target(fight, fighter, step)
        if not found:
            return shots > 0
        if distance(fighter, target) > move.range:
            approach(fight, fighter, target, move.range)
        if fight.moves_matter and was_stopped(fighter, target, move, shots > 0):
            return True
        note(fight, Note.USE, fighter, target, move, shots)
        if not move.plain and shots == 0:
            pay_for(fight, fighter, move)
            if move.aim != Aim.ENEMY:
                aid(fight, fighter, target, move)
                return True
        attack(fight, fighter, target, move)
        shots += 1
        if shots == move.shots or not is_standing(fighter) or (fight.unsettled and is_objective_decided(fight)):
            return True
        next_beat(fight)


@rule
def close_in(fight: Fight, fighter: Fighter) -> None:
    """With nothing in reach, run toward the target of the first step that has one; or wait."""
    for step in fighter.block.steps:
        if step.do == Do.USE and not step.move.quick and is_ready(fight, fighter, step):
            found, target = search(fight, fighter, step, FARTHEST_ZONE)
            if found and run_toward(fight, fighter, target, step.move.range):
                return
    note(fight, Note.WAIT, fighter)


@hot_rule
def fits_nobody(fight: Fight, fighter: Fighter, step: Step) -> bool:
    """Whether what a step asks of its target rules out everyone. Most do, most of the time, which saves a search."""
    if always_holds(step.target_condition) or step.is_judged:
        return False
    for side in fight.sides:
        if (side is fighter.side) != (step.move.aim == Aim.ENEMY):
            for at in range(side.standing):
                if follow_checks(fight, fighter, with_move(side.on_field[at], step.move), step.target_condition):
                    return False
    return True


@hot_rule
def is_open(fight: Fight, fighter: Fighter, step: Step) -> bool:
    if not follow_checks(fight, fighter, with_move(fighter, step.move), step.condition):
        return False
    return step.do != Do.USE or (is_usable(fighter, step.move) and not fits_nobody(fight, fighter, step))


@rule
def first_open(fight: Fight, fighter: Fighter, at: int) -> int:
    """The place of the next step that is worth trying, or the end of the steps."""
    steps = fighter.block.steps
    while at < len(steps) and not is_open(fight, fighter, steps[at]):
        at += 1
    return at


@hot_rule
def act(fight: Fight, fighter: Fighter) -> None:
    """Take the first step that can be done. Packing adds a last step for each weapon, so any could be used."""
    steps = fighter.block.steps
    is_first_open = len(steps) > 0 and steps[0].plain and not fighter.status & Status.DISARMED
    at = 0 if is_first_open else first_open(fight, fighter, 0)
    while at < len(steps):
        step = steps[at]
        if step.do == Do.CHOOSE:
            is_done, step = choose(fight, fighter, step)
            if is_done:
                return
        if try_move(fight, fighter, step) if step.do == Do.USE else try_unaimed(fight, fighter, step):
            fighter.counts[step.count] += 1
            return
        at = first_open(fight, fighter, at + 1)
    close_in(fight, fighter)
