"""Forecasting an attack between two stand-ins.

The rules themselves set each roll's terms, so every house rule, trait and running effect is counted.
"""

from functools import cached_property
from typing import NamedTuple

from sim.engine.pack.forecasts.chances import (
    NO_HARM,
    NO_THROW,
    NOTHING,
    Outcomes,
    Throw,
    chance_past,
    damage_of,
    likely_margins,
    mean_hits,
    mean_of,
    settled,
    together,
)
from sim.engine.pack.forecasts.felling import harm_of
from sim.engine.pack.forecasts.stand_ins import Stage, recalled, stand_in
from sim.engine.pack.revising import copied
from sim.rules.combat.ground import can_see
from sim.rules.combat.limits import could_deflect, could_resist, is_immune, resists_freely, within_rating
from sim.rules.conditions.amounts import value_of
from sim.rules.dice.pools import EVERY_TERM, named_dice
from sim.rules.dice.rolls import set_terms
from sim.rules.effects.apply import LARGEST_CHANGE
from sim.rules.judgment.blows import share_felled
from sim.rules.records.enums import DEFENSELESS, FARTHEST_ZONE, Against, Amount, Force, Kind, Status, To, Type
from sim.rules.records.forecasts import STANCES, Blow, Forecast
from sim.rules.records.moment import Moment, before_roll, with_move
from sim.rules.records.specs import Change, Effect, Move, Pool
from sim.rules.records.state import Fight, Fighter

USUAL_MARGIN = 2
LOST_TO_A_FUSE = 0.2  # of a felling blow, for each round that its target fights on
NO_BLOW = Blow(NO_HARM, NO_HARM, False)
NO_FORECAST = Forecast([0.0] * STANCES, NO_BLOW, False, 1.0, 1.0, 0.0, 0.0)


class Hurt(NamedTuple):
    marks: Outcomes = NOTHING
    stress: Outcomes = NOTHING

    def plus(self, other: "Hurt") -> "Hurt":
        return Hurt(together(self.marks, other.marks), together(self.stress, other.stress))

    def blow(self, follow_up: Outcomes | None = None, partial: float = 1.0, *, is_shielded: bool = False) -> Blow:
        """`follow_up` is the marks of its user's usual attack, and `partial` the use of Stress that breaks nobody."""
        return Blow(harm_of(self.marks, follow_up), harm_of(self.stress, None, partial), is_shielded)


def throw_of(fight: Fight, roller: Fighter, pool: Pool, extra_dice: int, moment: Moment) -> Throw:
    rules, terms = roller.rules, fight.terms
    if (roller.hooks | moment.target.hooks_against) >> pool.purpose & 1:
        if roller.timers or moment.target.timers:  # a roll can end an effect
            roller, moment = stand_in(roller), moment._replace(target=stand_in(moment.target))
        roller.exertion = [0] * len(roller.exertion)  # a Bonus rating can restore it
        set_terms(fight, roller, pool, pool.flat + extra_dice, moment)
        dice, difficulty, auto_hits, rerolls = terms.dice, terms.difficulty, terms.auto_hits, terms.rerolls
        dice += (dice + 4) // 9 if terms.explode else 0
    else:
        dice = max(pool.fewest, pool.flat + extra_dice + named_dice(roller, pool, EVERY_TERM))
        difficulty, auto_hits, rerolls = pool.difficulty, 0, pool.specialty
    dice += max(0, min(rerolls, (dice * (difficulty - 2) + 5) // 10))  # a reroll is about as good as a die
    return Throw(dice, difficulty, auto_hits, rules.ten_hits, rules.ones_cancel)


def size_of(fight: Fight, user: Fighter, change: Change, target: Fighter, move: Move, margins: Outcomes) -> Outcomes:
    sizes = (
        (value_of(fight, user, Moment(target, move, margin, margin, 0), change.amount), chance)
        for margin, chance in (margins if change.amount.code else ((1, 1.0),))
    )
    return tuple((max(0, min(LARGEST_CHANGE, size)), chance) for size, chance in sizes)


def soak_of(fight: Fight, user: Fighter, move: Move, target: Fighter, hits: int) -> Throw:
    struck = before_roll(user, move, hits)
    if move.harms_stress:
        return throw_of(fight, target, target.block.resolve, 0, struck)
    return throw_of(fight, target, target.block.soak, max(0, target.armor - move.pierce), struck)


def damage_on(fight: Fight, user: Fighter, move: Move, target: Fighter, margin: int) -> tuple[Hurt, float]:
    """With the mean of the target's soak."""
    extra_dice = margin - 1 if user.rules.extra_hits_add_damage else 0
    damage = throw_of(fight, user, move.damage, extra_dice, before_roll(target, move, margin))
    soak = soak_of(fight, user, move, target, round(mean_hits(damage)))
    amount = damage_of(damage, soak, user.rules.gross_damage, move.min_damage)
    return Hurt(stress=amount) if move.harms_stress else Hurt(marks=amount), mean_hits(soak)


def without_fuses(effects: list[Effect]) -> list[Effect]:
    """What a fuse sets off is taken to happen at once."""
    found = []
    for effect in effects:
        later = [each for lasting in effect.lasting for each in lasting.then]
        found += later or [effect]
    return found


def hurt_by(fight: Fight, user: Fighter, effect: Effect, target: Fighter, move: Move, margins: Outcomes) -> Hurt:
    blow = Hurt()
    for each in effect.blows:
        blow = blow.plus(damage_on(fight, user, each, target, 1)[0])
    for change in effect.changes:
        if change.sign > 0 and change.what == Amount.MARKS:
            blow = blow.plus(Hurt(marks=size_of(fight, user, change, target, move, margins)))
        elif change.sign > 0 and change.what == Amount.STRESS and target.block.kind == Kind.LIVING:
            blow = blow.plus(Hurt(stress=size_of(fight, user, change, target, move, margins)))
    return blow


class Throws(NamedTuple):
    """An attack's roll, and those that could stop it."""

    roll: Throw
    defense: Throw
    undefended: Throw
    deflect: Throw
    free_resist: Throw
    paid_resist: Throw

    @property
    def margins(self) -> Outcomes:
        return likely_margins(self.roll, self.defense, self.free_resist)

    def past(self, *guards: Throw) -> float:
        """The share of the attacks that land which these rolls then fail to stop."""
        lands = chance_past(self.roll, self.defense, self.free_resist)
        return settled(chance_past(self.roll, self.defense, self.free_resist, *guards) / lands) if lands else 1.0


class Attack:
    """One move on one target, from as far off as they are likely to be.

    It leaves the target's stand-in where it last put it, which conditions can see, whatever is `recalled`.
    """

    def __init__(self, stage: Stage, user: Fighter, move: Move, target: Fighter) -> None:
        self.fight, self.user, self.move, self.target = stage.fight, user, move, target
        gap, meeting = min(move.range, abs(user.block.zone - target.block.zone)), stage.meeting(user, move, target)
        self.meeting = meeting and (meeting, gap)
        self.stand_off(gap)
        self.throws = recalled(self.meeting, Attack._throws, self)

    def stand_off(self, zones: int) -> None:
        here = self.user.zone
        self.target.zone = here + zones if here + zones <= FARTHEST_ZONE else max(0, here - zones)

    def roll(self) -> Throw:
        return throw_of(self.fight, self.user, self.move.pool, 0, with_move(self.target, self.move))

    def roll_from(self, zones: int) -> Throw:
        self.stand_off(zones)
        return self.roll()

    def _throws(self) -> Throws:
        fight, move, target = self.fight, self.move, self.target
        roll, block, moment = self.roll(), target.block, before_roll(self.user, move, USUAL_MARGIN)
        pool = block.melee_defense if move.type == Type.MELEE else block.ranged_defense
        pool = block.resolve if move.against == Against.RESOLVE else pool
        is_opposed = move.against != Against.NOTHING and pool.present
        defense = throw_of(fight, target, pool, 0, moment) if is_opposed else NO_THROW
        undefended = defense if move.against == Against.RESOLVE else NO_THROW
        deflect = throw_of(fight, target, block.deflect, 0, moment) if could_deflect(target, move) else NO_THROW
        resists = move.force > Force.SELF and could_resist(target, move)
        resist = throw_of(fight, target, block.resist, 0, moment) if resists else NO_THROW
        free_and_paid = (resist, NO_THROW) if resists_freely(target, move) else (NO_THROW, resist)
        return Throws(roll, defense, undefended, deflect, *free_and_paid)

    @property
    def works(self) -> bool:
        return bool(self.move.only & self.target.block.kind) and not is_immune(self.target, self.move)

    @cached_property
    def hurt(self) -> tuple[Hurt, float]:
        """With the mean of the target's soak."""
        return recalled(self.meeting, Attack._hurt, self)

    def _hurt(self) -> tuple[Hurt, float]:
        fight, user, move, target, margins = self.fight, self.user, self.move, self.target, self.throws.margins
        margin = round(mean_of(margins))
        hurt, soak = damage_on(fight, user, move, target, margin) if move.damage.present else (Hurt(), 0.0)
        for effect in without_fuses(move.effects):
            if effect.to == To.TARGET:
                hurt = hurt.plus(hurt_by(fight, user, effect, target, move, margins))
        return hurt, soak

    def blow(self, follow_up: Outcomes | None = None, partial: float = 1.0) -> Blow:
        is_shielded = self.move.damage.present and not self.target.block.shield_lets_through >> self.move.type & 1
        return self.hurt[0].blow(follow_up, partial, is_shielded=is_shielded)

    @property
    def is_within_rating(self) -> bool:
        return could_deflect(self.target, self.move) and within_rating(self.target, self.move)

    @property
    def stresses(self) -> bool:
        return self.works and self.hurt[0].stress != NOTHING

    @property
    def delay(self) -> int:
        """Rounds until its harm is done, if all of that comes from a fuse."""
        fuses = (each for effect in self.move.effects for each in effect.lasting if each.then)
        return 0 if self.move.damage.present else max((each.rounds for each in fuses), default=0)

    def rate(self) -> float:
        """The share of a fresh target that it fells in a round, taking half of all deflections to be made."""
        return recalled(self.meeting, Attack._rate, self)

    def _rate(self) -> float:
        user, move, target, throws = self.user, self.move, self.target, self.throws
        is_idle = user.status & Status.STUNNED or (move.held and user.status & Status.DISARMED)
        if is_idle or not self.works or not can_see(user, target):
            return 0.0
        defense = throws.undefended if target.status & DEFENSELESS else throws.defense
        lands = chance_past(throws.roll, defense, throws.free_resist)
        past = (1 + throws.past(throws.deflect, throws.paid_resist)) / (4 if self.is_within_rating else 2)
        felled = share_felled(self.blow(), target)
        return settled(lands * past * felled * move.shots * user.actions)

    def forecast(self, follow_up: Outcomes | None, partial: float) -> Forecast:
        if not self.works:
            return NO_FORECAST
        found = recalled(self.meeting, Attack._forecast, self, follow_up, partial, given=(follow_up, partial))
        self.stand_off(0)
        return copied(found, blow=copied(found.blow), provokes=[], answers=[])  # these are added to, fight by fight

    def _forecast(self, follow_up: Outcomes | None, partial: float) -> Forecast:
        throws, is_shot = self.throws, self.move.type > Type.MELEE and not self.user.status & Status.SEES_THROUGH
        far = self.roll_from(1) if self.move.range and self.target.zone == self.user.zone else throws.roll
        rolls = (far, far.harder(is_shot), far.harder(2 * is_shot), self.roll_from(0))
        blow, defenses = self.blow(follow_up, partial), (throws.defense, throws.undefended)
        in_time = max(LOST_TO_A_FUSE, 1 - LOST_TO_A_FUSE * self.delay * share_felled(blow, self.target))
        return Forecast(
            lands=[
                settled(in_time * chance_past(roll, each, throws.free_resist)) for each in defenses for roll in rolls
            ],
            blow=blow,
            is_within_rating=self.is_within_rating,
            past_rating=throws.past(throws.deflect) if self.target.rules.rolled_deflection else 0.0,
            past_overreach=throws.past(throws.deflect, throws.paid_resist),
            defense=mean_hits(throws.defense),
            soak=self.hurt[1],
        )
