"""Filling in each group's tables, for the sides that have someone who plays sensibly."""

from dataclasses import fields
from typing import Any, NamedTuple

from sim.engine.pack.forecasts.attacks import NO_FORECAST, Attack
from sim.engine.pack.forecasts.chances import NOTHING, settled
from sim.engine.pack.forecasts.effects import Effects
from sim.engine.pack.forecasts.head_counts import counts_heads
from sim.engine.pack.forecasts.prospects import AT_ANY_FOCUS, add_prospects, with_last_resorts
from sim.engine.pack.forecasts.stand_ins import Stage, steps_with_moves
from sim.engine.pack.forecasts.triggers import add_hazards, add_partings, add_traits
from sim.engine.pack.kits import Kit
from sim.engine.pack.revising import copied
from sim.memo import Fixed, Memo
from sim.rules.flow.setup import open_fight
from sim.rules.judgment.blows import forecast_for, share_felled
from sim.rules.judgment.weights import USUAL_SPILL
from sim.rules.records.enums import TICKS, UNLIMITED, Aim, Prefer, Stat
from sim.rules.records.forecasts import POINT_BLANK, Fire, Prospect
from sim.rules.records.plans import Group, Reckoning
from sim.rules.records.specs import Move, Rules
from sim.rules.records.state import Fight, Fighter, Side

USUAL_ROUND = 2  # for conditions that ask
NOW_AND_THEN = 0.6  # the weight of an attack that has few uses or a cost, beside one that can be made every turn
LEAST_USE = 0.2  # of Stress that breaks nobody
MAINSTAY = 0.75  # a ward who does this share of the side's harm has to fight
NO_FIRE = Fire(NO_FORECAST, 0.0, 0, 0.0)


class _Forecasts(NamedTuple):
    """Those of some kits, which hold for any numbers of copies unless a side was counted."""

    tables: list[dict[str, Any]]  # by group
    last_resorts: dict[int, frozenset[int]]
    counted: dict[int, list[int]]  # by side, its `_roll_call`


_FORECASTS = Memo[_Forecasts](64)


def _spare(rules: Rules, erases: list[int], places: int, boxes: int) -> list[int]:
    """The room that its Wounds or Traumas still make, after none, one, two and three of them."""
    rooms = [min(each, boxes) * rules.room_per_x for each in erases[:places]]
    rooms = [room + (0 if rules.overflow_carries or not room else USUAL_SPILL // 2) for room in rooms]
    return [sum(rooms[taken:]) for taken in range(4)]


def _add_basics(fighter: Fighter) -> None:
    block, group, rules = fighter.block, fighter.group, fighter.rules
    group.spare_marks = _spare(rules, rules.wound_erases, block.max_wounds, block.critical)
    group.spare_stress = _spare(rules, rules.trauma_erases, block.max_traumas, block.stress_boxes)
    group.life = block.track + group.spare_marks[0]
    group.per_action = 1 / max(1, block.actions)
    group.free_deflections = rules.deflects_per_round[block.dots[Stat.CONTROL]]


def _fire(stage: Stage, user: Fighter, move: Move, target: Fighter) -> Fire:
    if move.blast > 1:
        stage.counted.add(target.side)
    forecast, crowd = forecast_for(user, move, target), len(target.side.members)
    is_far = move.range and user.block.zone != target.block.zone
    shots = move.shots * min(move.blast, crowd, (crowd + 3) // 2) * user.actions  # a crowd thins as the fight goes on
    often = 1.0 if move.uses == UNLIMITED and not (move.spends or move.hero_points) else NOW_AND_THEN
    landing = forecast.lands[target.block.cover if is_far else POINT_BLANK] * shots * often
    return Fire(forecast, settled(landing * share_felled(forecast.blow, target)), shots, settled(landing))


def _use_of_stress(stage: Stage, user: Fighter, target: Fighter) -> float:
    """How far Stress counts when it breaks nobody. It adds nothing to the marks that the side could give instead."""
    stage.counted.add(user.side)
    paces = {True: 0.0, False: 0.0}  # with Stress, and with marks
    for ally in (each for each in stage.cast if each.side is user.side):
        moves = (move for move in stage.moves[ally] if move.aim == Aim.ENEMY and move.uses == UNLIMITED)
        attacks = [Attack(stage, ally, move, target) for move in moves]
        for stresses in paces:
            rates = (each.rate() for each in attacks if each.stresses == stresses)
            paces[stresses] += len(ally.group.members) * max(rates, default=0.0)
    return settled(max(paces[True] / (paces[True] + paces[False]), LEAST_USE)) if paces[False] else 1.0


def _forecast_attacks(stage: Stage, user: Fighter, target: Fighter) -> list[tuple[float, Move]]:
    """Return the rate of each that takes an action and does any harm, best first. Powers drain Focus, so count less."""
    attacks = [Attack(stage, user, move, target) for move in stage.moves[user] if move.aim == Aim.ENEMY]
    rates = {attack: rate for attack in attacks if not attack.move.quick and (rate := attack.rate())}
    usual = max((each for each in rates if each.move.plain), key=rates.__getitem__, default=None)
    follow_up = usual.hurt[0].marks if usual and usual.hurt[0].marks != NOTHING else None
    has_stress = user.block.is_sensible and any(each.stresses for each in attacks)
    partial = _use_of_stress(stage, user, target) if has_stress else 1.0
    for attack in attacks:
        stage.margins[attack.move, target] = attack.throws.margins
        user.group.prospects[attack.move.number].forecasts[target.group.number] = attack.forecast(follow_up, partial)
    found = ((rate, attack.move) for attack, rate in rates.items())
    return sorted(found, key=lambda each: -each[0] * (1.0 if each[1].plain else NOW_AND_THEN))


def _add_attacks(stage: Stage, user: Fighter) -> None:
    group, size = user.group, len(stage.cast)
    numbers = max((move.number + 1 for move in stage.moves[user]), default=0)
    group.prospects = [Prospect([NO_FORECAST] * size, [], AT_ANY_FOCUS) for _ in range(numbers)]
    group.fire = [NO_FIRE] * size
    reaches: dict[int, float] = {}
    for target in stage.rivals_of(user):
        ranked = stage.ranked[group.number, target.group.number] = _forecast_attacks(stage, user, target)
        for rate, move in ranked[:1]:
            group.fire[target.group.number] = _fire(stage, user, move, target)
            reaches[move.range] = reaches.get(move.range, 0.0) + rate
    group.reach = max(reaches, key=reaches.__getitem__, default=0)


def _prey_of(fight: Fight, user: Fighter) -> int:
    """The group that its first attack goes for by name, or -1."""
    first = next((step.preferences[:1] for step in steps_with_moves(user) if step.move.aim == Aim.ENEMY), [])
    named = [entry for preference in first if preference.kind == Prefer.NAMED for entry in preference.entries]
    prey = (each for each in fight.fighters if each.block.entry in named and each.side is not user.side)
    return next((each.group.number for each in prey), -1) if named else -1


def _open_outlook(fight: Fight, side: Side) -> None:
    """Half of a side's strength is in its numbers, and half in the harm that it does. A ward is all of it.

    Allies count only for their harm.
    """
    side.reckonings = [Reckoning(group) for group in fight.groups]
    ours = side.outlook.ours = [each for each in side.reckonings if each.group.side is side]
    theirs = side.outlook.theirs = [each for each in side.reckonings if each.group.side is not side]
    paces = {
        enemy.group.number: sum(len(each.group.members) * each.group.fire[enemy.group.number].felled for each in ours)
        for enemy in theirs
    }
    for group in (each.group for each in ours):
        shares = [group.fire[number].felled / pace for number, pace in paces.items() if pace]
        block = group.members[0].block
        of_numbers = 0.0 if block.is_ally else 1 / len(side.proper)
        of_harm = sum(shares) / len(shares) if shares else 1 / len(side.members)
        of_objective = 1.0 if block.protected else block.is_runner / (1 + side.runners - side.goal_takes)
        group.stake = settled((of_numbers + of_harm) / 2 + of_objective)
        group.hangs_back = block.protected and settled(of_harm) < MAINSTAY


def _roll_call(side: Side) -> list[int]:
    return [each.block.entry for each in side.members]


def _tables_of(group: Group) -> dict[str, Any]:
    """All but what belongs to one fight. Later fights share the rest, so no rule may change it."""
    names = (each.name for each in fields(group) if each.name not in ("side", "members", "standing", "first"))
    return {name: getattr(group, name) for name in names}


def _work_out(fight: Fight, thinking: list[Side], kits: list[Kit]) -> _Forecasts:
    """Fill in this fight's groups, and return what later fights can use."""
    open_fight(copied(fight, veterans=[], resumed=[]), 0, 0, 0)  # so that the stand-ins are fresh
    fight.round, fight.now = USUAL_ROUND, TICKS
    stage = Stage(fight, thinking, kits)
    effects = Effects(stage)
    for fighter in stage.cast:
        _add_basics(fighter)
    for fighter in stage.cast:
        _add_attacks(stage, fighter)
    for fighter in stage.cast:
        add_traits(stage, effects, fighter)
        fighter.group.prey = _prey_of(fight, fighter)
        if fighter.block.is_sensible:
            add_prospects(stage, effects, fighter)
            add_hazards(stage, effects, fighter)
            add_partings(stage, effects, fighter)
    tables = [_tables_of(copied(each, prospects=Fixed(each.prospects), fire=Fixed(each.fire))) for each in fight.groups]
    counted = fight.sides if any(counts_heads(kit.abilities) for kit in kits) else stage.counted
    return _Forecasts(tables, stage.last_resorts, {side.number: _roll_call(side) for side in counted})


def add_forecasts(fight: Fight, kits: list[Kit]) -> None:
    """Nothing is worked out for a fight in which everyone plays as written."""
    thinking = [side for side in fight.sides if any(each.block.is_sensible for each in side.members)]
    if not thinking:
        return
    found = _FORECASTS.get(cast := tuple(kits))
    if found and all(_roll_call(fight.sides[at]) == heads for at, heads in found.counted.items()):
        for group, tables in zip(fight.groups, found.tables, strict=True):
            for name, table in tables.items():
                setattr(group, name, table)
    else:
        found = _FORECASTS.keep(cast, _work_out(fight, thinking, kits))
    for number, moves in found.last_resorts.items():
        for member in fight.groups[number].members:
            member.block = with_last_resorts(member.block, moves)
    for side in thinking:
        _open_outlook(fight, side)
