"""What a stat block does when its tactics list no actions."""

from collections.abc import Iterable
from functools import lru_cache

from sim.scenario.model.gear import Power, Weapon
from sim.scenario.model.pools import parse_pool
from sim.scenario.model.scenario import Definitions
from sim.scenario.model.stat_block import StatBlock, Step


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


def best_punch(block: StatBlock, moves: Iterable[Weapon | Power]) -> int:
    return max((punch(block, move) for move in moves), default=0)


def steps_of(definitions: Definitions, block: StatBlock, usable: Iterable[Weapon]) -> list[Step]:
    """Its own steps, or else one for each Aspect and power. An attack follows either way."""
    if block.tactics.actions:
        return block.tactics.actions
    best = best_punch(block, usable)
    choices = [("aspect", *each) for each in definitions.aspects_of(block).items()]
    choices += [("power", *each) for each in definitions.powers_of(block).items()]
    choices.sort(key=lambda choice: (not choice[2].quick, -choice[2].priority))
    return [
        _step(do, name, power.use_if or _sensible(block, power, best))
        for do, name, power in choices
        if power.is_active and power.use_if not in ("never", "false")
    ]
