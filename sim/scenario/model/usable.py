"""Everything that a combatant can do, and which of it could ever be used in a given fight."""

from collections.abc import Hashable, Iterable
from functools import cached_property

from sim.memo import Memo
from sim.names import fold
from sim.scenario.model.effects import Effect, Trigger
from sim.scenario.model.formulas import is_dots, parse_formula
from sim.scenario.model.gear import Power, Weapon
from sim.scenario.model.possible_conditions import (
    CROWDS,
    Known,
    Span,
    can_hold,
    can_hold_among,
    exactly,
    of_kind,
    up_to,
    within,
)
from sim.scenario.model.scenario import Scenario
from sim.scenario.model.stat_block import StatBlock

Question = tuple[str, Known]
"""Whether a condition can hold, with all that is known but the size of the fight."""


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


def _changed_by(effects: list[Effect]) -> frozenset[str]:
    return frozenset(name for each in effects for name in (*each.gain, *each.lose, *each.set))


def _maneuvers_of(scenario: Scenario, block: StatBlock) -> dict[str, Power]:
    steps = {step.do for step in block.tactics.actions}
    return {fold(name): each for name, each in scenario.maneuvers.items() if fold(name) in steps}


class Abilities:
    """All that a stat block can do on one side of a fight, with every name looked up. Scenarios share these."""

    def __init__(self, scenario: Scenario, side: str, block: StatBlock) -> None:
        self.side, self.block = side, block
        self.rules = scenario.rules_for(side, block)
        self.weapons = scenario.weapons_of(block)
        self.powers = scenario.powers_of(block)
        self.aspects = scenario.aspects_of(block)
        self.maneuvers = _maneuvers_of(scenario, block)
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

    @cached_property
    def changed(self) -> frozenset[str]:
        """The stats, Skillsets and amounts that its effects gain, lose or set."""
        return _changed_by(self.effects)

    @cached_property
    def sets_focus(self) -> bool:
        """Gaining Focus stops at full; only setting it goes higher."""
        return any("focus" in each.set for each in self.effects)


_ABILITIES = Memo[tuple[Abilities, object]](512)


def _abilities(scenario: Scenario, side: str, block: StatBlock) -> Abilities:
    """The very same as in an earlier scenario, if all that they are made from is the same."""
    lists = (scenario.weapons, block.weapons), (scenario.powers, block.powers), (scenario.aspects, block.aspects)
    named = [known.get(item) for known, items in lists for item in items if isinstance(item, str)]
    every = scenario.powers if "all" in block.powers else {}
    maneuvers = _maneuvers_of(scenario, block) if scenario.maneuvers else {}
    parts = [block, scenario.rules, *named, *every.values(), *maneuvers.values()]
    key = side, repr(scenario.sides[side].rules), *every, *map(id, parts)
    return (_ABILITIES.get(key) or _ABILITIES.keep(key, (Abilities(scenario, side, block), parts)))[0]


def abilities_in(scenario: Scenario) -> dict[tuple[str, str], Abilities]:
    """For everyone in the fight, by side and by the name of the stat block."""
    present = ((name, entry.use) for name, side in scenario.sides.items() for entry in side.members if entry.count)
    return {(side, use): _abilities(scenario, side, scenario.combatants[use]) for side, use in dict.fromkeys(present)}


class Possibilities:
    """What could happen in one fight, judged before any die is rolled. In doubt, the answer is that it could.

    `is_fresh` is false if the party comes from an earlier fight, where it may have earned Hero Points.
    """

    def __init__(self, scenario: Scenario, *, is_fresh: bool = True) -> None:
        self.scenario, self.is_fresh = scenario, is_fresh
        self.abilities = abilities_in(scenario)
        self.size = scenario.size
        self.limits = within(scenario.rules.max_rounds) + up_to({n: each.most for n, each in scenario.counters.items()})
        self.known = dict(self.limits)
        starts = (entry.start for side in scenario.sides.values() for entry in side.members)
        self.most_at_start = max((start.hero_points or 0 for start in starts if start), default=0)  # Hero Points
        self.kinds = frozenset((each.side, each.block.kind) for each in self.abilities.values())
        everyone, maneuvers = self.abilities.values(), _effects_of(scenario.maneuvers.values())
        self.sets_focus = any(each.sets_focus for each in everyone) or any("focus" in each.set for each in maneuvers)
        changed = _changed_by(maneuvers).union(*(each.changed for each in everyone))
        linked = ((own, *others) for each in everyone for own, others in each.block.counts_as.items())
        # What some effect can change. A change to a stand-in is one to all that it counts as.
        self.changeable = changed.union(*linked) if changed else changed
        self.asked: dict[Question, bool] = {}  # the answers so far that went by the size of the fight

    @property
    def grounds(self) -> Hashable:
        """All that the answers for some abilities go by, but for the size of the fight."""
        changeable = frozenset(name for name in self.changeable if name == "hero_points" or is_dots(name))
        party = self.scenario.party, self.is_fresh, self.most_at_start
        return party, self.limits, self.kinds, self.sets_focus, changeable

    def can_hold(self, bearer: Abilities, condition: str | None, *also_known: tuple[str, Span]) -> bool:
        if condition is None:
            return True
        known, names = [of_kind("", bearer.block.kind), *also_known], parse_formula(condition).names
        for name in names:  # only these, so that the cached answer outlives an edit
            if name in self.known:
                known.append((name, self.known[name]))
            elif name == "in_party":
                known.append((name, exactly(bearer.side == self.scenario.party)))
            elif "." not in name and is_dots(name) and name not in self.changeable:
                known.append((name, exactly(bearer.block.dots(name))))
        if CROWDS.isdisjoint(names):
            return can_hold(condition, tuple(known))
        answer = self.asked[condition, tuple(known)] = can_hold_among(condition, tuple(known), self.size)
        return answer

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
        return is_spare or self.sets_focus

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
