"""What each figure of a scenario can come to, and how far one unusual fight takes it.

The fights played cannot show that of something which seldom happens, so it is read from the stat blocks.
"""

from collections.abc import Iterator
from functools import cached_property
from math import ceil

from sim.engine.ledger import Cost, Curve
from sim.engine.tally import Scale, Tally, Totals
from sim.names import fold
from sim.rules.records.enums import MOST_HERO_POINTS, Count
from sim.scenario.model.default_tactics import dice_in
from sim.scenario.model.effects import Effect, Trigger
from sim.scenario.model.gear import Power, Weapon
from sim.scenario.model.scenario import Scenario, Subject, scenarios_in
from sim.scenario.model.stat_block import StatBlock
from sim.studies.common.results import Estimate

HITS_A_DIE = 0.6
A_FORMULA = 5  # taken for an amount that only the fight decides
MOST_FOCUS = 10
FOCUS_AT_ONCE = 2  # as an overreach and a 1 on its roll cost


class _Arms:
    """All that one entry can do to anyone."""

    def __init__(self, scenario: Scenario, side: str, block: StatBlock) -> None:
        self.side, self.block, self.rules = side, block, scenario.rules_for(side, block)
        powers = [*scenario.powers_of(block).values(), *scenario.aspects_of(block).values()]
        steps = {step.do for step in block.tactics.actions}
        powers += [maneuver for name, maneuver in scenario.maneuvers.items() if fold(name) in steps]
        self.moves: list[Weapon | Power] = [*scenario.weapons_of(block).values(), *powers]
        triggers: list[Trigger] = [*self.rules.triggers, *block.triggers, *(t for p in powers for t in p.triggers)]
        self.effects: list[Effect] = [
            *(effect for move in self.moves for effect in move.effect),
            *(effect for trigger in triggers for effect in (trigger, *trigger.also)),
        ]

    def amounts(self, what: str) -> Iterator[int]:
        for effect in self.effects:
            for changes in (effect.gain, effect.lose, effect.set):
                if (amount := changes.get(what)) is not None:
                    yield amount if isinstance(amount, int) else A_FORMULA

    @cached_property
    def blow(self) -> int:
        """The marks of its heaviest blow, unsoaked. Any move can be botched for a mark."""
        pools = (each.damage for each in (*self.moves, *self.effects))
        rolled = (ceil(HITS_A_DIE * dice_in(self.block, pool)) for pool in pools)
        return max((0, *rolled, *(max(1, move.min_damage) for move in self.moves), *self.amounts("marks")))


class Scales:
    """For one fight. A scale that is too generous costs only a ± beside a 0, so doubt goes that way."""

    def __init__(self, scenario: Scenario, tally: Tally) -> None:
        self.scenario, self.tally = scenario, tally
        fielded = [(name, entry) for name, side in scenario.sides.items() for entry in side.members if entry.count]
        self.arms: dict[str, list[_Arms]] = {}
        for side, name in dict.fromkeys((side, entry.use) for side, entry in fielded):
            self.arms.setdefault(name, []).append(_Arms(scenario, side, scenario.combatants[name]))
        self.all = [each for found in self.arms.values() for each in found]
        self.party = [(e.count, scenario.combatants[e.use]) for side, e in fielded if side == scenario.party]
        self.changed = {what for a in self.all for e in a.effects for what in (*e.gain, *e.set)}

    @cached_property
    def blow(self) -> int:
        return max(1, *(each.blow for each in self.all))

    @cached_property
    def caught(self) -> int:
        """How many one action can reach."""
        if any(effect.to not in (None, "self", "target") for each in self.all for effect in each.effects):
            return self.scenario.size
        return max((move.blast for each in self.all for move in each.moves), default=1)

    @cached_property
    def focus_at_once(self) -> int:
        spends = (move.spend for each in self.all for move in each.moves if isinstance(move, Power))
        costs = (each.rules.overreach_cost for each in self.all)
        return max(FOCUS_AT_ONCE, *spends, *costs, *(n for each in self.all for n in each.amounts("focus")))

    @cached_property
    def _sets_focus(self) -> bool:
        """Gaining Focus stops at full; only setting it goes higher."""
        return any("focus" in effect.set for each in self.all for effect in each.effects)

    def _most_focus(self, block: StatBlock) -> int:
        return MOST_FOCUS if self._sets_focus else block.full_focus

    def _deflects_free(self, arms: _Arms) -> bool:
        control = 5 if "control" in self.changed else arms.block.force.control
        rules, needed = arms.rules, arms.rules.deflect_dots
        return rules.deflection == "free" and control >= max(1, min(needed.blaster, needed.projectile, needed.energy))

    def _dealt(self, arms: _Arms) -> int:
        """A bolt that is sent back is dealt by the one who deflects it."""
        return (arms.blow if arms.rules.redirect == "off" else self.blow) * max((1, *(m.blast for m in arms.moves)))

    def _of_one(self, name: str, count: Count) -> tuple[int, int | None]:
        """A copy's size of step, and its most."""
        block, arms = self.scenario.combatants[name], self.arms[name]
        match count:
            case Count.WOUNDS:
                return 1, _most_wounds(block)
            case Count.TRAUMAS:
                return 1, block.max_traumas if block.kind == "living" else 0
            case Count.FOCUS_LEFT:
                return self.focus_at_once, self._most_focus(block)
            case Count.HERO_POINTS_LEFT:
                earns = block.bonus or "hero_points" in self.changed
                return 1, max(MOST_HERO_POINTS if earns else 0, block.hero_points)
            case Count.MARKS_LEFT:  # one who nearly always falls may come through untouched
                falls = 2 * self.tally.count(name, count).mean < self.tally.layout.columns[name].copies
                return block.track if falls else self.blow, block.track
            case Count.MARKS_TAKEN:
                return self.blow, None
            case Count.MARKS_DEALT:
                return max(map(self._dealt, arms)), None
            case Count.DEFLECTED_FREE:
                return int(any(map(self._deflects_free, arms))), None
            case Count.DEFLECTED_ROLLED:
                return int(block.force.control > 0 or "control" in self.changed), None
        return int(any(other.moves for own in arms for other in self.all if other.side != own.side)), None  # attacks

    def count(self, name: str, count: Count) -> Scale:
        copies, (size, most) = self.tally.layout.columns[name].copies, self._of_one(name, count)
        return Scale(size, copies) if most is None else Scale(min(size, most), copies, most=most * copies)

    def _of_party(self, size: int, mosts: Iterator[int]) -> Scale:
        each = [most for (copies, _), most in zip(self.party, mosts, strict=True) for _ in range(copies)]
        return Scale(min(size, max(each)), min(len(each), self.caught), most=sum(each))

    def _rounds(self) -> Scale:
        """One that nearly always runs to a limit may end in any round before it."""
        most, usual = self.scenario.rules.max_rounds, round(self.tally.cost(Cost.ROUNDS).mean)
        at_a_limit = usual in (most, *(side.hold_out for side in self.scenario.sides.values()))
        return Scale(min(most - 1, max(1, usual - 1 if at_a_limit else 1)), least=1, most=most)

    def cost(self, cost: Cost) -> Scale:
        blocks = (block for _, block in self.party)
        match cost:
            case Cost.ROUNDS:
                return self._rounds()
            case Cost.WOUNDS:
                return self._of_party(1, map(_most_wounds, blocks))
            case Cost.MARKS_SPENT:
                return self._of_party(self.blow, (block.track for block in blocks))
            case Cost.FOCUS_SPENT:
                return self._of_party(self.focus_at_once, (block.full_focus for block in blocks))
            case Cost.FOCUS_LEFT:
                return self._of_party(self.focus_at_once, map(self._most_focus, blocks))
        return Scale(most=1)

    def curve(self, curve: Curve) -> Scale:
        if curve is Curve.ENEMIES_STANDING:
            enemies = self.scenario.size - self.scenario.sides[self.scenario.party].size
            return Scale(1, enemies, most=enemies)
        return self.cost(Cost.FOCUS_LEFT if curve is Curve.PARTY_FOCUS else Cost.MARKS_SPENT)

    def mean(self, name: str, count: Count) -> Estimate:
        """For one copy of a stat block."""
        copies = self.tally.layout.columns[name].copies
        return Estimate.mean(self.tally.count(name, count), copies, self.count(name, count))


def _most_wounds(block: StatBlock) -> int:
    return block.max_wounds if block.boxes.critical else 0


def scale_of(subject: Subject, totals: Totals, cost: Cost) -> Scale:
    """For a whole run. An adventure's length is that of all its fights; its other costs are the last one's."""
    fights = [Scales(*each).cost(cost) for each in zip(scenarios_in(subject), totals.tallies, strict=True)]
    sizes, togethers, leasts, mosts = zip(*fights, strict=True)
    if cost is Cost.ROUNDS and len(fights) > 1:  # a lost fight leaves out all that follow
        return Scale(max(1, *sizes), least=1, most=sum(mosts))
    return Scale(max(sizes), max(togethers), min(leasts), max(mosts))


def mean_cost(subject: Subject, totals: Totals, cost: Cost) -> Estimate:
    return Estimate.mean(totals.costs[cost], scale=scale_of(subject, totals, cost))
