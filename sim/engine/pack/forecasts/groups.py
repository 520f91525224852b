"""Filling in each group's tables, for the sides that have someone who plays sensibly."""

from dataclasses import replace

from sim.engine.pack.forecasts.attacks import (
    NO_FORECAST,
    USUAL_MARGIN,
    Attack,
    Margins,
    size_of,
    stand_in,
    throw_of,
    without_fuses,
)
from sim.engine.pack.forecasts.chances import chance_past, likely_margins, settled
from sim.engine.pack.forecasts.effects import Effects, Ranked, does_anything
from sim.rules.conditions.formulas import holds
from sim.rules.dice.pools import EVERY_TERM, named_dice
from sim.rules.effects.powers import is_above_dots
from sim.rules.flow.setup import open_fight
from sim.rules.judgment.outlook import USUAL_SPILL
from sim.rules.judgment.worth import progress
from sim.rules.records.enums import UNLIMITED, Aim, Amount, Do, Event, Prefer, To
from sim.rules.records.forecasts import POINT_BLANK, Fire, Prospect
from sim.rules.records.moment import facing, with_move
from sim.rules.records.specs import Move, Step
from sim.rules.records.state import Fight, Fighter, Group, Side, View

NOW_AND_THEN = 0.6  # the weight of an attack that has few uses or a cost, beside one that can be made every turn
NO_FIRE = Fire(NO_FORECAST, 0.0, 0, 0.0)
AT_ANY_FOCUS = [1.0] * 11
USUAL_MARGINS: Margins = ((USUAL_MARGIN, 1.0),)
EACH_ROUND = Event.ROUND_STARTS | Event.TURN_STARTS


def steps_in(steps: list[Step]) -> list[Step]:
    return [each for step in steps for each in (step, *step.options) if each.do == Do.USE]


def moves_of(fighter: Fighter) -> list[Move]:
    return sorted({step.move for step in steps_in(fighter.block.steps)}, key=lambda move: move.number)


def spare(erases: list[int], places: int, boxes: int, fighter: Fighter) -> list[int]:
    """The room that its Wounds or Traumas still make, after none, one, two and three of them."""
    rules = fighter.rules
    rooms = [min(each, boxes) * rules.room_per_x for each in erases[:places]]
    rooms = [room + (0 if rules.overflow_carries or not room else USUAL_SPILL // 2) for room in rooms]
    return [sum(rooms[taken:]) for taken in range(4)]


def weight_of(move: Move) -> float:
    return 1.0 if move.uses == UNLIMITED and not (move.spends or move.hero_points) else NOW_AND_THEN


class Forecaster:
    def __init__(self, fight: Fight, thinking: list[Side]) -> None:
        self.fight, self.thinking = fight, thinking
        self.cast = [stand_in(group.members[0]) for group in fight.groups]
        self.ranked: Ranked = {}
        self.margins: dict[tuple[Move, Fighter], Margins] = {}
        self.effects = Effects(fight, self.cast, self.ranked)
        for fighter in self.cast:
            fighter.cover = 0
            block, group, rules = fighter.block, fighter.group, fighter.rules
            group.spare_marks = spare(rules.wound_erases, block.max_wounds, block.critical, fighter)
            group.spare_stress = spare(rules.trauma_erases, block.max_traumas, block.stress_boxes, fighter)
            group.life = block.track + group.spare_marks[0]

    def rivals_of(self, user: Fighter) -> list[Fighter]:
        """The enemies whose dealings with this fighter someone thinks about."""
        enemies = [each for each in self.cast if each.side is not user.side]
        return enemies if user.side in self.thinking else [each for each in enemies if each.side in self.thinking]

    def add_attacks(self, user: Fighter) -> None:
        group, moves = user.group, moves_of(user)
        size = len(self.cast)
        group.prospects = [Prospect([NO_FORECAST] * size, [], 0.0, 0.0, AT_ANY_FOCUS) for _ in range(len(moves))]
        group.fire = [NO_FIRE] * size
        reaches: dict[int, float] = {}
        for target in self.rivals_of(user):
            rates, number = [], target.group.number
            for move in moves:
                if move.aim == Aim.ENEMY:
                    attack = Attack(self.fight, user, move, target)
                    self.margins[move, target] = attack.margins
                    if not move.quick and (rate := attack.rate()):
                        rates.append((rate, move))
                    group.prospects[move.number].forecasts[number] = attack.forecast()
            rates.sort(key=lambda each: -settled(each[0] * weight_of(each[1])))
            self.ranked[group.number, number] = rates
            for rate, move in rates[:1]:
                group.fire[number] = self.fire(user, move, target)
                reaches[move.range] = reaches.get(move.range, 0.0) + settled(rate)
        group.reach = max(reaches, key=reaches.__getitem__, default=0)

    def fire(self, user: Fighter, move: Move, target: Fighter) -> Fire:
        forecast = user.group.prospects[move.number].forecasts[target.group.number]
        is_far = move.range and user.block.zone != target.block.zone and user.block.speed
        lands = forecast.lands[target.block.cover if is_far else POINT_BLANK]
        caught = min(move.blast, (len(target.side.members) + 1) // 2 + 1, len(target.side.members))
        shots = move.shots * caught * user.actions
        landing = lands * shots * weight_of(move)
        felled = landing * progress(target, forecast.marks, forecast.stress, forecast.is_shielded)
        return Fire(forecast, settled(felled), shots, settled(landing))

    def add_effects(self, user: Fighter, move: Move) -> None:
        """For one who plays sensibly: the rest of what it knows about its own move."""
        fight, prospect = self.fight, user.group.prospects[move.number]
        is_rolled = move.aim == Aim.ENEMY or move.sized_by_hits or is_above_dots(user, move)
        friends = [each for each in self.cast if each.side is user.side]
        targets = self.rivals_of(user) if move.aim == Aim.ENEMY else friends if move.aim == Aim.ALLY else [user]
        margins = USUAL_MARGINS
        if move.aim != Aim.ENEMY:
            throw = throw_of(fight, user, move.pool, 0, with_move(user, move))
            lands, margins = [chance_past(throw) if is_rolled else 1.0] * 4, likely_margins(throw)
            for target in targets:
                prospect.forecasts[target.group.number] = replace(NO_FORECAST, lands=lands, lands_undefended=lands)
        for effect in without_fuses(move.effects):
            part = self.effects.part(user, move, effect, targets, lambda on: self.margins.get((move, on), margins))
            prospect.parts += [part] * does_anything(part)
            if effect.to == To.SELF or (effect.to == To.TARGET and move.aim != Aim.ENEMY):
                for change in effect.changes:
                    if change.what in (Amount.MOVES, Amount.SPEED) and change.sign > 0:
                        prospect.moves += settled(size_of(fight, user, change, user, move, margins).mean)
        if is_rolled and move.pool.force:
            self.add_focus(user, move, prospect)

    def add_focus(self, user: Fighter, move: Move, prospect: Prospect) -> None:
        def dice_at(focus: int) -> int:
            tired.focus = focus
            return max(1, move.pool.flat + named_dice(tired, move.pool, EVERY_TERM))

        tired = stand_in(user)
        full = dice_at(user.focus)
        prospect.drain = settled(full / 10)
        prospect.hits_at_focus = [settled(dice_at(max(0, focus - move.spends)) / full) for focus in range(11)]

    def add_auras(self, user: Fighter) -> None:
        for trigger in user.block.triggers:
            if trigger.event & EACH_ROUND and holds(self.fight, user, facing(self.fight, user), trigger.condition):
                for effect in trigger.effects:
                    if effect.to in (To.ALLIES, To.ALLIES_HERE):
                        part = self.effects.part(user, self.fight.no_move, effect, [], lambda _: USUAL_MARGINS)
                        user.group.auras += [part] * does_anything(part)

    def set_prey(self, group: Group) -> None:
        """Whom its first attack goes for by name."""
        for step in steps_in(group.members[0].block.steps):
            if step.move.aim == Aim.ENEMY:
                for preference in step.preferences[:1]:
                    named = preference.entries if preference.kind == Prefer.NAMED else []
                    prey = (each for each in self.fight.fighters if each.block.entry in named)
                    group.prey = next((each.group.number for each in prey if each.side is not group.side), -1)
                return

    def set_stakes(self, side: Side) -> None:
        """Half of a side's strength is in its numbers, and half in the harm that it does. A ward is all of it."""
        groups = [group for group in self.fight.groups if group.side is side]
        enemies = [group for group in self.fight.groups if group.side is not side]
        efforts = [sum(len(ours.members) * ours.fire[each.number].felled for ours in groups) for each in enemies]
        for group in groups:
            shares = [
                group.fire[each.number].felled / all_ for each, all_ in zip(enemies, efforts, strict=True) if all_
            ]
            of_numbers = 1 / len(side.members)
            of_harm = sum(shares) / len(shares) if shares else of_numbers
            group.stake = settled((of_numbers + of_harm) / 2 + group.members[0].block.protected)


def add_forecasts(fight: Fight) -> None:
    """Nothing is worked out for a fight in which everyone plays as written."""
    thinking = [side for side in fight.sides if any(each.block.is_sensible for each in side.members)]
    if not thinking:
        return
    veterans, fight.veterans = fight.veterans, []
    open_fight(fight, 0, 0, 0)
    fight.veterans, fight.round = veterans, USUAL_MARGIN
    forecaster = Forecaster(fight, thinking)
    for fighter in forecaster.cast:
        forecaster.add_attacks(fighter)
    for fighter in forecaster.cast:
        forecaster.add_auras(fighter)
        forecaster.set_prey(fighter.group)
        for move in moves_of(fighter) if fighter.block.is_sensible else []:
            forecaster.add_effects(fighter, move)
    for side in thinking:
        forecaster.set_stakes(side)
        side.views = [View(group) for group in fight.groups]
