"""What a stat block does when its tactics list no actions, and how dangerous it looks to others."""

from functools import lru_cache

from sim.scenario.gear import Power, Weapon
from sim.scenario.model import Scenario
from sim.scenario.pools import parse_pool
from sim.scenario.possible import Span, can_hold, of_kind, within
from sim.scenario.stat_block import StatBlock, Step


def dice_in(block: StatBlock, pool: str | None) -> int:
    if pool is None:
        return 0
    parsed = parse_pool(pool)
    return max(0, parsed.flat + sum(map(block.dots, parsed.terms)))


def punch(block: StatBlock, move: Weapon | Power) -> int:
    """A rough measure of the harm in one action, for ranking moves and enemies."""
    attack = dice_in(block, move.attack if isinstance(move, Weapon) else move.rolls)
    damage = dice_in(block, move.damage) + move.pierce + 2 * move.min_damage
    return (attack + 2) * damage * move.shots * min(move.blast, 2)


def _sensible(block: StatBlock, power: Power, best: int) -> str | None:
    """When to use a power that does not say."""
    if power.damage is not None:
        return None if punch(block, power) > best else "not can_strike"
    if any("marks" in effect.lose for effect in power.effect):
        return "target.health <= 50"
    if any("stress" in effect.lose for effect in power.effect):
        return "target.stress >= 4"
    if power.aimed_at != "enemy" and any("focus" in effect.gain for effect in power.effect):
        return "target.focus <= target.full_focus / 2"
    return None if power.quick else "round == 1 or not can_strike"


@lru_cache(maxsize=1024)
def _step(do: str, name: str, condition: str | None) -> Step:
    return Step.model_validate({"do": do, "with": name, "if": condition})


def can_happen(scenario: Scenario, condition: str | None, *known: tuple[str, Span]) -> bool:
    return condition is None or can_hold(condition, (*within(scenario.rules.max_rounds, scenario.size), *known))


def is_usable(scenario: Scenario, side: str, move: Weapon | Power) -> bool:
    """False for a move that nobody of this side could ever use in this fight, which must then change nothing."""
    at_enemy = isinstance(move, Weapon) or move.aimed_at == "enemy"
    others = (each for name, each in scenario.sides.items() if (name != side) == at_enemy)
    kinds = {scenario.combatants[entry.use].kind for each in others for entry in each.members if entry.count}
    needs_a_mind = move.harms == "stress" or (isinstance(move, Power) and move.kind == "mind")
    kinds = {kind for kind in kinds if move.only in (None, kind) and not (needs_a_mind and kind == "droid")}
    return move.uses != 0 and any(can_happen(scenario, move.condition, *of_kind(kind)) for kind in kinds)


def best_weapon(scenario: Scenario, side: str, block: StatBlock) -> int:
    weapons = scenario.weapons_of(block).values()
    return max((punch(block, weapon) for weapon in weapons if is_usable(scenario, side, weapon)), default=0)


def danger(scenario: Scenario, side: str, block: StatBlock) -> int:
    """How hard it hits in a turn, with the best of the weapons and powers that it could use as the fight starts."""
    rules, powers = scenario.rules_for(side, block), scenario.powers_of(block)
    spare, punches = block.full_focus - block.tactics.focus_reserve, [best_weapon(scenario, side, block)]
    for step in steps_of(scenario, side, block):
        if step.do == "power" and (power := powers[str(step.using)]).damage is not None:
            cost = power.spend + power.dedicate + (0 if block.has_dots_for(power) else rules.overreach_cost)
            if cost <= max(0, spare) and can_happen(scenario, step.condition) and is_usable(scenario, side, power):
                punches.append(punch(block, power))
    return block.actions * max(punches)


def steps_of(scenario: Scenario, side: str, block: StatBlock) -> list[Step]:
    """Its own steps, or else one for each Aspect and power. An attack follows either way."""
    if block.tactics.actions:
        return block.tactics.actions
    best = best_weapon(scenario, side, block)
    choices = [("aspect", *each) for each in scenario.aspects_of(block).items()]
    choices += [("power", *each) for each in scenario.powers_of(block).items()]
    choices.sort(key=lambda choice: (not choice[2].quick, -choice[2].priority))
    return [
        _step(do, name, power.use_if or _sensible(block, power, best))
        for do, name, power in choices
        if power.is_active and power.use_if not in ("never", "false")
    ]
