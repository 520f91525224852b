"""What a stat block does when its tactics list no actions."""

from collections.abc import Iterable
from functools import lru_cache

from sim.scenario.model.gear import Power, Weapon
from sim.scenario.model.pools import parse_pool
from sim.scenario.model.stat_block import StatBlock, Step
from sim.scenario.model.usable import Abilities

NEVER_HOLDS = ("never", "false")  # as a condition, the way to rule something out


def uncapped_dice(block: StatBlock, pool: str | None) -> int:
    """A pool's size with no cap and no limit from Focus.

    Default tactics and `most_dangerous` rank by this. Applying the limits would change their choices, and so the
    figures of existing files.
    """
    return 0 if pool is None else max(0, parse_pool(pool).size(block.dots, cap=None, focus=None))


def punch(block: StatBlock, move: Weapon | Power) -> int:
    """A rough measure of the harm in one action, for ranking moves and enemies."""
    attack = uncapped_dice(block, move.attack if isinstance(move, Weapon) else move.rolls)
    damage = uncapped_dice(block, move.damage) + move.pierce + 2 * move.min_damage
    return (attack + 2) * damage * move.shots * min(move.blast, 2)


def _default_use_if(block: StatBlock, power: Power, best: int) -> str | None:
    """When to use a power that has no `use_if`. `best` is the punch of its bearer's best weapon."""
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
def step_for(do: str, name: str, condition: str | None) -> Step:
    return Step.model_validate({"do": do, "with": name, "if": condition})


def best_punch(block: StatBlock, moves: Iterable[Weapon | Power]) -> int:
    return max((punch(block, move) for move in moves), default=0)


def usual_powers(abilities: Abilities) -> list[tuple[str, str, Power]]:
    """The Aspects and powers that it could use with no steps listed, each after its `do` and its name."""
    block = abilities.block
    listed = {item if isinstance(item, str) else item.use for item in block.powers}
    choices = [("aspect", *each) for each in abilities.aspects.items()]
    choices += [("power", name, p) for name, p in abilities.powers.items() if name in listed or block.has_dots_for(p)]
    choices.sort(key=lambda choice: (not choice[2].quick, -choice[2].priority))
    return [(do, name, p) for do, name, p in choices if p.is_active and p.use_if not in NEVER_HOLDS]


def usual_steps(abilities: Abilities, usable: Iterable[Weapon]) -> list[Step]:
    """One for each Aspect and power, as written. An attack follows them."""
    best = best_punch(abilities.block, usable)
    return [
        step_for(do, name, power.use_if or _default_use_if(abilities.block, power, best))
        for do, name, power in usual_powers(abilities)
    ]
