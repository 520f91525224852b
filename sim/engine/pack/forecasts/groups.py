"""Filling in each group's tables, for the sides that have someone who plays sensibly."""

from dataclasses import replace

from sim.engine.pack.forecasts.attacks import (
    NO_FORECAST,
    USUAL_MARGIN,
    Attack,
    size_of,
    stand_in,
    throw_of,
    without_fuses,
)
from sim.engine.pack.forecasts.chances import NOTHING, Outcomes, chance_past, likely_margins, mean_of, settled
from sim.engine.pack.forecasts.effects import Effects, Ranked, does_anything, fold_into
from sim.rules.conditions.formulas import holds
from sim.rules.dice.pools import EVERY_TERM, named_dice
from sim.rules.effects.powers import is_above_dots
from sim.rules.flow.setup import open_fight
from sim.rules.judgment.blows import share_felled
from sim.rules.judgment.weights import USUAL_SPILL
from sim.rules.records.enums import UNLIMITED, Aim, Amount, Do, Event, Prefer, Stat, To
from sim.rules.records.forecasts import POINT_BLANK, Fire, Prospect
from sim.rules.records.moment import facing, with_move
from sim.rules.records.plans import Group, Reckoning
from sim.rules.records.specs import Block, Move, Step
from sim.rules.records.state import Fight, Fighter, Side

NOW_AND_THEN = 0.6  # the weight of an attack that has few uses or a cost, beside one that can be made every turn
SHORT_FIGHT = 3  # rounds
SLOW_PACE = 0.5  # enemies felled in a round
NO_FIRE = Fire(NO_FORECAST, 0.0, 0, 0.0)
AT_ANY_FOCUS = [1.0] * 11
USUAL_MARGINS: Outcomes = ((USUAL_MARGIN, 1.0),)
EACH_ROUND = Event.ROUND_STARTS | Event.TURN_STARTS


def steps_in(steps: list[Step]) -> list[Step]:
    return [each for step in steps for each in (step, *step.attacks, *step.others) if each.do == Do.USE]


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
        self.margins: dict[tuple[Move, Fighter], Outcomes] = {}
        self.effects = Effects(fight, self.cast, self.ranked)
        for fighter in self.cast:
            fighter.cover = 0
            block, group, rules = fighter.block, fighter.group, fighter.rules
            group.spare_marks = spare(rules.wound_erases, block.max_wounds, block.critical, fighter)
            group.spare_stress = spare(rules.trauma_erases, block.max_traumas, block.stress_boxes, fighter)
            group.per_action = 1 / max(1, block.actions)
            group.free_deflections = rules.deflects_per_round[block.dots[Stat.CONTROL]]
            group.life = block.track + group.spare_marks[0]

    def rivals_of(self, user: Fighter) -> list[Fighter]:
        """The enemies whose dealings with this fighter someone thinks about."""
        enemies = [each for each in self.cast if each.side is not user.side]
        return enemies if user.side in self.thinking else [each for each in enemies if each.side in self.thinking]

    def add_attacks(self, user: Fighter) -> None:
        group, moves = user.group, moves_of(user)
        size = len(self.cast)
        group.prospects = [Prospect([NO_FORECAST] * size, [], AT_ANY_FOCUS) for _ in range(len(moves))]
        group.fire = [NO_FIRE] * size
        reaches: dict[int, float] = {}
        for target in self.rivals_of(user):
            number = target.group.number
            attacks = [Attack(self.fight, user, move, target) for move in moves if move.aim == Aim.ENEMY]
            rated = {attack: attack.rate() for attack in attacks if not attack.move.quick}
            usual = max(
                (each for each in rated if each.move.plain and rated[each]), key=rated.__getitem__, default=None
            )
            follow_up = usual.hurt[0].marks if usual and usual.hurt[0].marks != NOTHING else None
            for attack in attacks:
                self.margins[attack.move, target] = attack.margins
                group.prospects[attack.move.number].forecasts[number] = attack.forecast(follow_up)
            rates = [(rate, attack.move) for attack, rate in rated.items() if rate]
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
        felled = landing * share_felled(forecast.blow, target)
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
            lands, margins = [chance_past(throw) if is_rolled else 1.0] * 8, likely_margins(throw)
            for target in targets:
                prospect.forecasts[target.group.number] = replace(NO_FORECAST, lands=lands)
        for effect in without_fuses(move.effects):
            part = self.effects.part(user, move, effect, targets, lambda on: self.margins.get((move, on), margins))
            if move.aim == Aim.ENEMY and effect.to == To.TARGET and effect.lasting:
                fold_into(prospect.forecasts, part)
            part.is_delayed = effect not in move.effects
            prospect.parts += [part] * does_anything(part)
            if effect.to == To.SELF or (effect.to == To.TARGET and move.aim != Aim.ENEMY):
                for change in effect.changes:
                    if change.what in (Amount.MOVES, Amount.SPEED) and change.sign > 0:
                        prospect.moves += settled(mean_of(size_of(fight, user, change, user, move, margins)))
        if is_rolled and move.pool.force:
            self.add_focus(user, move, prospect)

    def hope_of(self, user: Fighter, move: Move, target: Fighter) -> float:
        """The share of an enemy that a move is worth when all goes well for it."""
        forecast = user.group.prospects[move.number].forecasts[target.group.number]
        blow = forecast.blow
        worth = share_felled(blow, target) + max(0.0, blow.weakens) / SHORT_FIGHT + max(0.0, blow.exposes) * SLOW_PACE
        return forecast.lands[POINT_BLANK] * worth * move.shots * move.blast

    def is_last_resort(self, user: Fighter, number: int) -> bool:
        """Such a move is weighed only when no weapon can strike, which saves much time."""
        moves = moves_of(user)
        move, weapons = moves[number], [each for each in moves if each.plain]
        if move.plain or move.quick or move.aim != Aim.ENEMY or user.group.prospects[move.number].parts:
            return False
        for target in self.rivals_of(user):
            rates = {each: rate for rate, each in self.ranked[user.group.number, target.group.number]}
            least = min((rates.get(each, 0.0) for each in weapons), default=0.0)
            if self.hope_of(user, move, target) * user.actions > settled(least):
                return False
        return True

    def mark_last_resorts(self, user: Fighter, block: Block) -> None:
        for choice in block.steps:
            for step in choice.attacks:
                step.is_last_resort = self.is_last_resort(user, step.move.number)
            choice.attacks.sort(key=lambda step: step.is_last_resort)

    def add_focus(self, user: Fighter, move: Move, prospect: Prospect) -> None:
        def dice_at(focus: int) -> int:
            tired.focus = focus
            return max(1, move.pool.flat + named_dice(tired, move.pool, EVERY_TERM))

        tired = stand_in(user)
        full = dice_at(user.focus)
        prospect.drain = settled(full / 10)
        prospect.hits_at_focus = [settled(dice_at(max(0, focus - move.spends)) / full) for focus in range(11)]

    def add_triggers(self, user: Fighter) -> None:
        fight, group, rivals = self.fight, user.group, self.rivals_of(user)
        for trigger in user.block.triggers:
            if trigger.event & (EACH_ROUND | Event.FALLS) and holds(
                fight, user, facing(fight, user), trigger.condition
            ):
                for effect in without_fuses(trigger.effects):
                    is_aura = trigger.event != Event.FALLS
                    if effect.to in (To.ALLIES, To.ALLIES_HERE) or not (is_aura or effect.to == To.SELF):
                        part = self.effects.part(user, fight.no_move, effect, rivals, lambda _: USUAL_MARGINS)
                        (group.auras if is_aura else group.on_falling).extend([part] * does_anything(part))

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
            is_ward = group.members[0].block.protected
            group.stake = settled((of_numbers + of_harm) / 2 + is_ward)
            group.hangs_back = is_ward and settled(of_harm) < settled(of_numbers)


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
        forecaster.add_triggers(fighter)
        forecaster.set_prey(fighter.group)
        for move in moves_of(fighter) if fighter.block.is_sensible else []:
            forecaster.add_effects(fighter, move)
        for block in {each.block for each in fighter.group.members}:
            forecaster.mark_last_resorts(fighter, block)
    for side in thinking:
        forecaster.set_stakes(side)
        side.reckonings = [Reckoning(group) for group in fight.groups]
        side.outlook.ours = [each for each in side.reckonings if each.group.side is side]
        side.outlook.theirs = [each for each in side.reckonings if each.group.side is not side]
