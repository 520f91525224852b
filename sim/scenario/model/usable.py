"""Everything that a combatant can do, and which of it could ever be used in a given fight."""

from collections.abc import Iterable
from functools import cached_property

from sim.names import fold
from sim.scenario.model.effects import Effect, Trigger
from sim.scenario.model.formulas import is_dots, parse_formula
from sim.scenario.model.gear import Power, Weapon
from sim.scenario.model.possible_conditions import Span, can_hold, exactly, of_kind, up_to, within
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.stat_block import StatBlock


def hero_point_cost(power: Power, *, is_aspect: bool) -> int:
    return int(is_aspect) if power.hero_points is None else power.hero_points


def kinds_affected(move: Weapon | Power) -> tuple[str, ...]:
    """The kinds of combatant that a move works on. A droid has no Stress and no mind."""
    if move.harms == "stress" or (isinstance(move, Power) and move.kind == "mind"):
        return () if move.only == "droid" else ("living",)
    return (move.only,) if move.only else ("living", "droid")


def _effects_of(moves: Iterable[Weapon | Power], triggers: Iterable[Trigger] = ()) -> list[Effect]:
    effects, triggers = [], list(triggers)
    for move in moves:
        effects += move.effect
        if isinstance(move, Power):
            triggers += move.triggers
    return effects + [effect for trigger in triggers for effect in (trigger, *trigger.also)]


class Abilities:
    """All that a stat block can do on one side of a fight, with every name looked up."""

    def __init__(self, scenario: Scenario, side: str, block: StatBlock) -> None:
        self.side, self.block = side, block
        self.rules = scenario.rules_for(side, block)
        self.weapons = scenario.weapons_of(block)
        self.powers = scenario.powers_of(block)
        self.aspects = scenario.aspects_of(block)
        steps = {step.do for step in block.tactics.actions}
        self.maneuvers = {fold(name): each for name, each in scenario.maneuvers.items() if fold(name) in steps}
        self.moves: list[Weapon | Power] = [
            *self.weapons.values(),
            *self.powers.values(),
            *self.aspects.values(),
            *self.maneuvers.values(),
        ]

    @cached_property
    def effects(self) -> list[Effect]:
        """Those of its moves, its traits, its always-on powers and the house rules."""
        return _effects_of(self.moves, (*self.rules.triggers, *self.block.triggers))


def abilities_in(scenario: Scenario) -> dict[tuple[str, str], Abilities]:
    """For everyone in the fight, by side and by the name of the stat block."""
    present = ((name, entry.use) for name, side in scenario.sides.items() for entry in side.members if entry.count)
    return {(side, use): Abilities(scenario, side, scenario.combatants[use]) for side, use in dict.fromkeys(present)}


class Possibilities:
    """What could happen in one fight, judged before any die is rolled. In doubt, the answer is that it could.

    `is_fresh` is false if the party comes from an earlier fight, where it may have earned Hero Points.
    """

    def __init__(self, scenario: Scenario, *, is_fresh: bool = True) -> None:
        self.scenario, self.is_fresh = scenario, is_fresh
        self.abilities = abilities_in(scenario)
        counters = up_to({name: counter.most for name, counter in scenario.counters.items()})
        self.known = dict(within(scenario.rules.max_rounds, scenario.size) + counters)
        starts = (entry.start for side in scenario.sides.values() for entry in side.members)
        self.most_at_start = max((start.hero_points or 0 for start in starts if start), default=0)  # Hero Points
        self.kinds = {(each.side, each.block.kind) for each in self.abilities.values()}

    @cached_property
    def effects(self) -> list[Effect]:
        everyones = (effect for each in self.abilities.values() for effect in each.effects)
        return [*everyones, *_effects_of(self.scenario.maneuvers.values())]

    @cached_property
    def changeable(self) -> set[str]:
        """The stats, Skillsets and amounts that some effect can change."""
        changed = {name for each in self.effects for name in (*each.gain, *each.lose, *each.set)}
        linked = ((own, *others) for each in self.abilities.values() for own, others in each.block.counts_as.items())
        return changed.union(*linked) if changed else changed  # a change to a stand-in is one to all that it counts as

    def can_hold(self, bearer: Abilities, condition: str | None, *also_known: tuple[str, Span]) -> bool:
        if condition is None:
            return True
        known = [of_kind("", bearer.block.kind), *also_known]
        for name in parse_formula(condition).names:  # only these, so that the cached answer outlives an edit
            if name in self.known:
                known.append((name, self.known[name]))
            elif name == "in_party":
                known.append((name, exactly(bearer.side == self.scenario.party)))
            elif "." not in name and is_dots(name) and name not in self.changeable:
                known.append((name, exactly(bearer.block.dots(name))))
        return can_hold(condition, tuple(known))

    def can_afford(self, bearer: Abilities, power: Power, hero_points: int) -> bool:
        block = bearer.block
        is_fresh = self.is_fresh or bearer.side != self.scenario.party
        if (
            hero_points > max(block.hero_points, self.most_at_start) and block.bonus != 10 and is_fresh
        ):  # Bonus 10 earns Hero Points
            return "hero_points" in self.changeable
        cost = power.spend + power.dedicate
        if not block.has_dots_for(power) and self.changeable.isdisjoint(power.dots):
            cost += bearer.rules.overreach_cost
        is_spare = not cost or cost <= block.full_focus - block.tactics.focus_reserve
        return is_spare or any("focus" in each.set for each in self.effects)

    def can_use(self, bearer: Abilities, move: Weapon | Power, *, is_aspect: bool = False) -> bool:
        if move.uses == 0:
            return False
        if isinstance(move, Power) and not self.can_afford(bearer, move, hero_point_cost(move, is_aspect=is_aspect)):
            return False
        at_enemy, affected = isinstance(move, Weapon) or move.aimed_at == "enemy", kinds_affected(move)
        targets = {kind for side, kind in self.kinds if (side != bearer.side) == at_enemy and kind in affected}
        if move.condition is None:
            return bool(targets)
        return any(self.can_hold(bearer, move.condition, of_kind("target.", kind)) for kind in targets)
