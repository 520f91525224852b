"""What one who plays sensibly knows about its own moves, beyond the harm that they do."""

from functools import lru_cache

from sim.engine.pack.forecasts.attacks import NO_FORECAST, size_of, throw_of, without_fuses
from sim.engine.pack.forecasts.chances import Outcomes, chance_past, likely_margins, mean_of, settled
from sim.engine.pack.forecasts.effects import USUAL_MARGINS, Effects, does_anything, fold_into
from sim.engine.pack.forecasts.stand_ins import Stage, recalled, stand_in
from sim.engine.pack.forecasts.triggers import add_reactions
from sim.engine.pack.revising import copied, revised
from sim.rules.dice.pools import EVERY_TERM, named_dice
from sim.rules.effects.powers import is_above_dots
from sim.rules.judgment.blows import forecast_for, share_felled
from sim.rules.records.enums import Aim, Amount, To
from sim.rules.records.forecasts import POINT_BLANK, STANCES
from sim.rules.records.moment import with_move
from sim.rules.records.specs import Block, Effect, Move
from sim.rules.records.state import Fight, Fighter

# What favours a hindrance most: a fight that is soon over, and an enemy that takes a while to fell.
SHORT_FIGHT = 3  # rounds
SLOW_PACE = 0.5  # enemies felled in a round
AT_ANY_FOCUS = [1.0] * 11


def _haste_from(fight: Fight, user: Fighter, move: Move, effect: Effect, margins: Outcomes) -> float:
    if effect.to != To.SELF and (effect.to != To.TARGET or move.aim == Aim.ENEMY):
        return 0.0
    gains = (each for each in effect.changes if each.what in (Amount.MOVES, Amount.SPEED) and each.sign > 0)
    return settled(sum(mean_of(size_of(fight, user, each, user, move, margins)) for each in gains))


def _by_focus(user: Fighter, move: Move) -> tuple[float, list[float]]:
    """A Prospect's `drain` and `hits_at_focus`."""

    def dice_at(focus: int) -> int:
        tired.focus = max(0, focus)
        return max(1, move.pool.flat + named_dice(tired, move.pool, EVERY_TERM))

    tired = stand_in(user)
    full = dice_at(user.focus)
    return settled(full / 10), [settled(dice_at(at - move.spends) / full) for at in range(len(AT_ANY_FOCUS))]


def _add_push(stage: Stage, user: Fighter, move: Move, target: Fighter) -> None:
    """Whoever fights at close quarters has to cross the gap again, be it the target or its user's side."""
    forecast = forecast_for(user, move, target)
    zones = sum(effect.push for effect in move.effects if effect.to == To.TARGET)
    if zones > 0 and forecast is not NO_FORECAST:
        turns = min(SHORT_FIGHT, zones // 2)
        if any(each.side is user.side and each.group.reach < zones for each in stage.cast):
            forecast.blow.exposes -= turns
        elif target.group.reach < zones:
            forecast.blow.weakens += turns


def _add_effects(stage: Stage, effects: Effects, user: Fighter, move: Move) -> None:
    fight, prospect = stage.fight, user.group.prospects[move.number]
    is_rolled = move.aim == Aim.ENEMY or move.sized_by_hits or is_above_dots(user, move)
    targets, margins = stage.rivals_of(user), USUAL_MARGINS
    if move.aim != Aim.ENEMY:
        targets = [each for each in stage.cast if each.side is user.side] if move.aim == Aim.ALLY else [user]
        throw = throw_of(fight, user, move.pool, 0, with_move(user, move))
        lands, margins = [chance_past(throw) if is_rolled else 1.0] * STANCES, likely_margins(throw)
        for target in targets:
            prospect.forecasts[target.group.number] = copied(NO_FORECAST, lands=lands)
    for effect in without_fuses(move.effects):
        part = effects.part(user, move, effect, targets, margins)
        part.is_delayed = effect not in move.effects
        if move.aim == Aim.ENEMY and effect.to == To.TARGET and effect.lasting:
            fold_into(prospect.forecasts, part)
        if does_anything(part):
            prospect.parts.append(part)
        prospect.moves += _haste_from(fight, user, move, effect, margins)
    for target in targets if move.aim == Aim.ENEMY else []:
        add_reactions(stage, effects, user, move, target)
        _add_push(stage, user, move, target)
    if is_rolled and move.pool.force:
        prospect.drain, prospect.hits_at_focus = recalled(stage.meeting(user, move, user), _by_focus, user, move)


def _could_beat_a_weapon(stage: Stage, user: Fighter, move: Move, target: Fighter) -> bool:
    forecast = forecast_for(user, move, target)
    blow = forecast.blow
    worth = share_felled(blow, target) + max(0.0, blow.weakens) / SHORT_FIGHT + max(0.0, blow.exposes) * SLOW_PACE
    forecasts = (each.forecasts[target.group.number] for each in user.group.prospects)
    if any(each.provokes or each.answers for each in forecasts):
        return True
    rates = {each: rate for rate, each in stage.rates(user, target)}
    least = min((rates.get(each, 0.0) for each in stage.moves[user] if each.plain), default=0.0)
    return forecast.lands[POINT_BLANK] * worth * move.shots * move.blast * user.actions > least


def add_prospects(stage: Stage, effects: Effects, user: Fighter) -> None:
    """An attack that never beats a plain weapon is weighed only when none can strike, which saves much time."""
    last_resorts = set()
    for move in stage.moves[user]:
        _add_effects(stage, effects, user, move)
    for move in stage.moves[user]:
        if move.aim == Aim.ENEMY and not move.plain and not user.group.prospects[move.number].parts:
            is_hopeful = any(_could_beat_a_weapon(stage, user, move, each) for each in stage.rivals_of(user))
            last_resorts |= set() if is_hopeful else {move.number}
    if last_resorts:
        stage.last_resorts[user.group.number] = frozenset(last_resorts)


@lru_cache(maxsize=512)
def with_last_resorts(block: Block, moves: frozenset[int]) -> Block:
    last = (step for choice in block.steps for step in choice.attacks if step.move.number in moves)
    block = revised(block, {step: {"is_last_resort": True} for step in last})
    in_order = {each: sorted(each.attacks, key=lambda step: step.is_last_resort) for each in block.steps}
    return revised(block, {each: {"attacks": steps} for each, steps in in_order.items() if steps != each.attacks})
