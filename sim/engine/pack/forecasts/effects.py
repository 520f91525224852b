"""Forecasting effects. What one does to a fighter's strength is measured: on a stand-in, before and after."""

from collections.abc import Hashable

from sim.engine.pack.effects import WHOLE_FIGHT
from sim.engine.pack.forecasts.attacks import NO_BLOW, USUAL_MARGIN, Attack, Hurt, hurt_by, size_of, without_fuses
from sim.engine.pack.forecasts.chances import Outcomes, mean_of, settled
from sim.engine.pack.forecasts.likeness import Likeness
from sim.engine.pack.forecasts.stand_ins import Stage, recalled, stand_in
from sim.engine.pack.revising import copied
from sim.rules.effects.apply import apply_change
from sim.rules.effects.durations import refresh
from sim.rules.records.enums import Amount, Event, To
from sim.rules.records.forecasts import Forecast, Impact, Part
from sim.rules.records.moment import facing
from sim.rules.records.specs import Change, Effect, Move
from sim.rules.records.state import Fighter

MOST_TRIED = 3  # of a fighter's attacks on one enemy, when measuring a change
MOST_CHANGE = 3.0
LONGEST_HINDRANCE = 3  # rounds; the enemy will have fallen by then
ATTACKING = Event.ATTACKS | Event.HIT | Event.MISS
ENDS_SOON = Event.ROUND_STARTS | Event.TURN_STARTS | ATTACKING
NO_IMPACT = Impact(NO_BLOW, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0, [], [], [])

USUAL_MARGINS: Outcomes = ((USUAL_MARGIN, 1.0),)


def is_for_good(change: Change) -> bool:
    """Whether it makes a fighter stronger or weaker for the rest of the fight, or until a counter resets."""
    return change.what in (Amount.DOTS, Amount.ARMOR, Amount.COVER) or (change.what, change.sign) == (Amount.ACTIONS, 0)


def rounds_of(effect: Effect) -> int:
    for lasting in effect.lasting:
        if lasting.until & ENDS_SOON or any(modifier.once for modifier in lasting.modifiers):
            return 1
        return min(lasting.rounds, 2) if lasting.until else lasting.rounds
    return max((1 if each.is_brief else WHOLE_FIGHT for each in effect.changes if is_for_good(each)), default=0)


class Effects:
    def __init__(self, stage: Stage) -> None:
        self.stage, self.fight, self.cast = stage, stage.fight, stage.cast
        self.measured: dict[object, tuple[list[float], list[float]]] = {}

    def change_in_rate(self, attacker: Fighter, target: Fighter) -> float:
        attacks = self.stage.rates(attacker, target)
        if not attacks:
            return 0.0
        before, after = attacks[0][0], 0.0
        for rate, move in attacks[:MOST_TRIED]:
            if 2 * rate > after:  # or it could hardly have become the best
                after = max(after, Attack(self.stage, attacker, move, target).rate())
        return settled(min(MOST_CHANGE, after / before - 1))

    def by_move(self, attacker: Fighter) -> list[list[float]]:
        found = [[0.0] * len(self.cast) for _ in attacker.group.prospects]
        for target in self.cast:
            for rate, move in self.stage.rates(attacker, target):
                change = Attack(self.stage, attacker, move, target).rate() / rate - 1
                found[move.number][target.group.number] = settled(min(MOST_CHANGE, change))
        return found

    def under(self, effect: Effect, likeness: Hashable, changes: dict[Change, int], bearer: Fighter) -> Fighter:
        """`likeness` is the effect's."""
        changed = stand_in(bearer)
        for lasting in effect.lasting:
            changed.due[lasting.timer], changed.timers = 1, 1
        refresh(self.fight, changed)
        for change, size in changes.items():
            apply_change(self.fight, changed, changed, change, size, facing(self.fight, changed))
        sheet, moves = self.stage.likenesses[self.cast[bearer.group.number]]
        self.stage.likenesses[changed] = Likeness(sheet and likeness and (sheet, likeness, *changes.values()), moves)
        return changed

    def measure(
        self, effect: Effect, likeness: Hashable, changes: dict[Change, int], bearer: Fighter
    ) -> tuple[list[float], list[float]]:
        """Its strength and frailty under the effect. Many effects do the same, such as knock down."""
        does = tuple((lasting.timer,) if lasting.modifiers else lasting.status for lasting in effect.lasting)
        key = bearer.group.number, does, *changes.items()
        if key not in self.measured:
            changed = self.under(effect, likeness, changes, bearer)
            strength = [self.change_in_rate(changed, other) for other in self.cast]
            self.measured[key] = strength, [self.change_in_rate(other, changed) for other in self.cast]
        return self.measured[key]

    def at_once(
        self, user: Fighter, move: Move, effect: Effect, other: Fighter, margins: Outcomes, harms: bool
    ) -> tuple[Impact, list[float]]:
        """What it does as it lands, and the mean size of each of its changes."""
        sizes = {change: mean_of(size_of(self.fight, user, change, other, move, margins)) for change in effect.changes}

        def net(what: Amount, signs: tuple[int, ...] = (1, 0, -1)) -> float:
            return settled(
                sum((each.sign or 1) * sizes[each] for each in sizes if each.what == what and each.sign in signs)
            )

        blow = hurt_by(self.fight, user, effect, other, move, margins) if harms else Hurt()
        impact = copied(
            NO_IMPACT,
            blow=blow.blow(),
            heals=-net(Amount.MARKS, (-1,)),
            calms=-net(Amount.STRESS, (-1,)),
            shield=net(Amount.SHIELD),
            focus=net(Amount.FOCUS),
            hero_points=net(Amount.HERO_POINTS),
            actions=net(Amount.ACTIONS, (1, -1)),
        )
        return impact, list(sizes.values())

    def impact(
        self, user: Fighter, move: Move, effect: Effect, other: Fighter, margins: Outcomes, harms: bool
    ) -> Impact:
        meeting = self.stage.meeting(user, move, other)
        likeness = meeting and (
            self.stage.likenesses[user].moves[move.number],
            without_fuses(move.effects).index(effect),
        )
        impact, sizes = recalled(
            meeting, Effects.at_once, self, user, move, effect, other, margins, harms, given=(likeness, margins, harms)
        )
        impact = copied(impact, blow=copied(impact.blow))
        if rounds := rounds_of(effect):
            changes = {each: round(size) for each, size in zip(effect.changes, sizes, strict=True) if is_for_good(each)}
            impact.strength, impact.frailty = self.measure(effect, likeness, changes, other)
            if other is user and move.quick:
                if any(each.until & ATTACKING for each in effect.lasting):  # it will be over before anyone strikes back
                    impact.frailty = [0.0] * len(self.cast)
                impact.by_move = self.by_move(self.under(effect, likeness, changes, user))
            impact.rounds = rounds if any(map(any, (impact.strength, impact.frailty, *impact.by_move))) else 0
        if impact.rounds and other.side is not user.side:
            ours, rounds = user.group.number, min(rounds, LONGEST_HINDRANCE)
            impact.blow.weakens, impact.blow.exposes = -impact.strength[ours] * rounds, impact.frailty[ours] * rounds
        for lasting in effect.lasting:
            impact.blow.timer, impact.blow.status = lasting.timer, 0 if lasting.modifiers else lasting.status
        return impact

    def part(self, user: Fighter, move: Move, effect: Effect, targets: list[Fighter], margins: Outcomes) -> Part:
        """`targets` are those whom the move can be aimed at. Harm to an enemy target is in the move's forecast."""
        is_ally = {To.ALLIES: True, To.ALLIES_HERE: True, To.ENEMIES: False, To.ENEMIES_HERE: False}.get(effect.to)
        recipients = [each for each in self.cast if is_ally in (None, each.side is user.side)]
        recipients = {To.SELF: [user], To.TARGET: targets}.get(effect.to, recipients)
        impacts = [NO_IMPACT] * len(self.cast)
        for other in recipients:
            harms = effect.to != To.TARGET or other.side is user.side or move is self.fight.no_move
            likely = self.stage.margins.get((move, other), margins)
            impacts[other.group.number] = self.impact(user, move, effect, other, likely, harms)
        called = {each.group.number for each in self.fight.fighters if each.block.entry in effect.brings}
        return Part(effect.to, impacts, effect.clears, sorted(called))


def does_anything(part: Part) -> bool:
    def amounts(each: Impact) -> tuple[float, ...]:
        harm = each.blow.marks.mean, each.blow.stress.mean
        return *harm, each.heals, each.calms, each.shield, each.focus, each.hero_points, each.actions, each.rounds

    return bool(part.clears or part.brings) or any(any(amounts(each)) for each in part.impacts)


def fold_into(forecasts: list[Forecast], part: Part) -> None:
    """Move what an effect does to weaken or expose an enemy target into the blow, where it is quicker to weigh."""
    for forecast, impact in zip(forecasts, part.impacts, strict=True):
        blow, lasting = forecast.blow, impact.blow
        if impact.rounds and blow is not NO_BLOW:
            blow.weakens, blow.exposes = blow.weakens + lasting.weakens, blow.exposes + lasting.exposes
            blow.status, blow.timer = lasting.status, lasting.timer
        impact.rounds = 0
