"""The least and the most that each figure of a scenario can be, and how far one unusual fight moves it.

A figure that seldom varies shows too little spread for an honest interval, so these are read from the stat blocks.
"""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from sim.engine.ledger import Cost, Curve
from sim.engine.tally import COUNTED, Scale, Tally, Totals
from sim.memo import by_identity
from sim.rules.records.enums import MOST_HERO_POINTS, Count
from sim.scenario.model.default_tactics import uncapped_dice
from sim.scenario.model.gear import Power
from sim.scenario.model.scenario import Scenario, Subject, scenarios_in
from sim.scenario.model.stat_block import StatBlock
from sim.scenario.model.usable import Abilities, abilities_in
from sim.studies.common.results import Estimate

HITS_A_DIE = 0.6
A_FORMULA = 5  # the guess for an amount that is a formula, not a number
MOST_FOCUS = 10
FOCUS_AT_ONCE = 2  # an overreach, and a 1 on its roll


def _amounts(abilities: Abilities, what: str) -> Iterator[int]:
    """By how much each of its effects changes `what`, such as marks or focus."""
    for effect in abilities.effects:
        for changes in (effect.gain, effect.lose, effect.set):
            if (amount := changes.get(what)) is not None:
                yield amount if isinstance(amount, int) else A_FORMULA


class _Extremes(NamedTuple):
    """The most that one stat block can do at once."""

    blow: int  # in marks, before soak
    blast: int
    reaches_all: bool
    focus: int
    raised: set[str]  # what its effects gain or set


@by_identity(512)
def _extremes(own: Abilities) -> _Extremes:
    pools = (each.damage for each in (*own.moves, *own.effects))
    rolled = (ceil(HITS_A_DIE * uncapped_dice(own.block, pool)) for pool in pools)
    least = (max(1, move.min_damage) for move in own.moves)  # any move can be botched for a mark
    spends = (move.spend for move in own.moves if isinstance(move, Power))
    return _Extremes(
        blow=max((0, *rolled, *least, *_amounts(own, "marks"))),
        blast=max((move.blast for move in own.moves), default=1),
        reaches_all=any(effect.to not in (None, "self", "target") for effect in own.effects),
        focus=max(FOCUS_AT_ONCE, own.rules.overreach_cost, *spends, *_amounts(own, "focus")),
        raised={what for effect in own.effects for what in (*effect.gain, *effect.set)},
    )


def _healing(abilities: Abilities) -> int:
    shakes = any(step.do == "shake_it_off" for step in abilities.block.tactics.actions)
    amounts = (effect.lose["marks"] for effect in abilities.effects if "marks" in effect.lose)
    return max((int(shakes), *(each if isinstance(each, int) else A_FORMULA for each in amounts)))


class Scales:
    """For one fight. In doubt a scale is too large, which at worst prints a ± beside a figure that cannot vary."""

    def __init__(self, scenario: Scenario, tally: Tally) -> None:
        self.scenario, self.tally = scenario, tally
        self.abilities = abilities_in(scenario)
        self.all = self.abilities.values()
        self.party = [(e.count, scenario.combatants[e.use]) for e in scenario.sides[scenario.party].proper]
        blows, blasts, reach_all, focuses, raised = zip(*map(_extremes, self.all), strict=True)
        self.blow: int = max(1, *blows)
        self.caught: int = scenario.size if any(reach_all) else max(blasts)  # how many one action can reach
        self.focus_at_once: int = max(focuses)
        self.changed = set[str]().union(*raised)
        self._sets_focus = any(each.sets_focus for each in self.all)

    def _most_focus(self, block: StatBlock) -> int:
        return MOST_FOCUS if self._sets_focus else block.full_focus

    def _deflects_free(self, own: Abilities) -> bool:
        control = 5 if "control" in self.changed else own.block.force.control
        rules, needed = own.rules, own.rules.deflect_dots
        return rules.deflection == "free" and control >= max(1, min(needed.blaster, needed.projectile, needed.energy))

    def _dealt(self, own: Abilities) -> int:
        """A bolt that is sent back is dealt by the one who deflects it."""
        blow = _extremes(own).blow if own.rules.redirect == "off" else self.blow
        return blow * _extremes(own).blast

    def _of_one(self, name: str, count: Count) -> tuple[int, int | None]:
        """For one copy: how far an unusual fight moves this count, and the most that it can be, if there is a most."""
        block = self.scenario.combatants[name]
        on_each_side = [each for (_, use), each in self.abilities.items() if use == name]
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
                return max(map(self._dealt, on_each_side)), None
            case Count.HEALED:
                return max(map(_healing, on_each_side)), None
            case Count.TURNS_MISSED:
                return 1, None
            case Count.DEFLECTED_FREE:
                return int(any(map(self._deflects_free, on_each_side))), None
            case Count.DEFLECTED_ROLLED:
                return int(block.force.control > 0 or "control" in self.changed), None
        is_attacked = any(other.moves for own in on_each_side for other in self.all if other.side != own.side)
        return int(is_attacked), None

    def count(self, name: str, count: Count) -> Scale:
        copies, (size, most) = self.tally.layout.columns[name].copies, self._of_one(name, count)
        return Scale(size, copies) if most is None else Scale(min(size, most), copies, most=most * copies)

    def _of_party(self, size: int, mosts: Iterator[int]) -> Scale:
        each = [most for (copies, _), most in zip(self.party, mosts, strict=True) for _ in range(copies)]
        return Scale(min(size, max(each)), min(len(each), self.caught), most=sum(each))

    def _rounds(self) -> Scale:
        """A fight that nearly always lasts until a round limit might, just once, end in any earlier round."""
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
            case Cost.TURNS | Cost.ROLLS:
                return COUNTED
            case Cost.SECONDS:
                return Scale(max(each.rules.seconds_per_turn + each.rules.seconds_per_roll for each in self.all))
        return Scale(most=1)

    def mean_cost(self, cost: Cost, per: int = 1) -> Estimate:
        return Estimate.mean(self.tally.cost(cost), per, self.cost(cost))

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


class RunScales:
    """For a whole run. An adventure's rounds and time are of all its fights; other costs are the last one's."""

    def __init__(self, subject: Subject, totals: Totals) -> None:
        self.totals = totals
        self.fights = [Scales(*each) for each in zip(scenarios_in(subject), totals.tallies, strict=True)]

    def cost(self, cost: Cost) -> Scale:
        sizes, togethers, leasts, mosts = zip(*(each.cost(cost) for each in self.fights), strict=True)
        if cost >= Cost.ROUNDS and len(self.fights) > 1:  # a lost fight leaves out all that follow
            return Scale(max(1, *sizes), least=leasts[0], most=sum(mosts))
        return Scale(max(sizes), max(togethers), min(leasts), max(mosts))

    def mean_cost(self, cost: Cost) -> Estimate:
        return Estimate.mean(self.totals.costs[cost], scale=self.cost(cost))


def scale_of(subject: Subject, totals: Totals, cost: Cost) -> Scale:
    return RunScales(subject, totals).cost(cost)


def mean_cost(subject: Subject, totals: Totals, cost: Cost) -> Estimate:
    return RunScales(subject, totals).mean_cost(cost)
