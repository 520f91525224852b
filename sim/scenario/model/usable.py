"""What a combatant could ever use in a fight. Whatever it could not must change nothing there."""

from collections.abc import Iterator
from functools import cached_property

from sim.scenario.model.effects import Effect
from sim.scenario.model.formulas import is_dots, parse_formula
from sim.scenario.model.gear import Power, Weapon
from sim.scenario.model.possible_conditions import Span, can_hold, of_kind, within
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.stat_block import StatBlock


def _effects_of(scenario: Scenario, side: str, block: StatBlock) -> Iterator[Effect]:
    powers = [*scenario.powers_of(block).values(), *scenario.aspects_of(block).values(), *scenario.maneuvers.values()]
    moves: list[Weapon | Power] = [*scenario.weapons_of(block).values(), *powers]
    yield from (effect for move in moves for effect in move.effect)
    always_on = (trigger for power in powers for trigger in power.triggers)
    for trigger in (*scenario.rules_for(side, block).triggers, *block.triggers, *always_on):
        yield from (trigger, *trigger.also)


class Bounds:
    """What cannot happen in one fight. `is_fresh` is false if the party comes from an earlier one."""

    def __init__(self, scenario: Scenario, *, is_fresh: bool = True) -> None:
        self.scenario, self.is_fresh = scenario, is_fresh
        self.known = within(scenario.rules.max_rounds, scenario.size)
        self.fielded = {
            name: {entry.use: scenario.combatants[entry.use] for entry in side.members if entry.count}
            for name, side in scenario.sides.items()
        }

    @cached_property
    def effects(self) -> list[Effect]:
        blocks = ((side, block) for side, blocks in self.fielded.items() for block in blocks.values())
        return [effect for each in blocks for effect in _effects_of(self.scenario, *each)]

    def is_fixed(self, dots: str) -> bool:
        return not any(dots in each.gain or dots in each.lose or dots in each.set for each in self.effects)

    def can_hold(self, side: str, block: StatBlock, condition: str | None, *known: tuple[str, Span]) -> bool:
        """For this bearer, as far as that can be told before any die is rolled."""
        if condition is None:
            return True
        own = (name for name in parse_formula(condition).names if is_dots(name) and "." not in name)
        fixed = {name: block.dots(name) for name in own if self.is_fixed(name)}
        fixed["in_party"] = int(side == self.scenario.party)
        spans = ((name, (value, value)) for name, value in fixed.items())
        return can_hold(condition, (*self.known, *spans, of_kind("", block.kind), *known))

    def can_afford(self, side: str, block: StatBlock, power: Power, hero_points: int) -> bool:
        if hero_points > block.hero_points and block.bonus != 10 and (self.is_fresh or side != self.scenario.party):
            return not self.is_fixed("hero_points")
        cost = power.spend + power.dedicate
        if not block.has_dots_for(power) and all(map(self.is_fixed, power.dots)):
            cost += self.scenario.rules_for(side, block).overreach_cost
        is_spare = cost <= max(0, block.full_focus - block.tactics.focus_reserve)
        return is_spare or any("focus" in each.set for each in self.effects)

    def can_use(self, side: str, block: StatBlock, move: Weapon | Power, *, is_aspect: bool = False) -> bool:
        if move.uses == 0:
            return False
        if isinstance(move, Power):
            hero_points = int(is_aspect) if move.hero_points is None else move.hero_points
            if not self.can_afford(side, block, move, hero_points):
                return False
        at_enemy = isinstance(move, Weapon) or move.aimed_at == "enemy"
        needs_a_mind = move.harms == "stress" or (isinstance(move, Power) and move.kind == "mind")
        others = (blocks for name, blocks in self.fielded.items() if (name != side) == at_enemy)
        return any(
            self.can_hold(side, block, move.condition, of_kind("target.", kind))
            for kind in {other.kind for blocks in others for other in blocks.values()}
            if move.only in (None, kind) and not (needs_a_mind and kind == "droid")
        )
