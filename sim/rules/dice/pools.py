"""The size of a pool, and what its dice come to on average."""

from sim.rules.base import hot_rule
from sim.rules.records.enums import FORCE_STATS, UNLIMITED
from sim.rules.records.specs import Pool, Rules
from sim.rules.records.state import Fighter

EVERY_TERM = UNLIMITED  # a place in the dots past all others


@hot_rule
def named_dice(roller: Fighter, pool: Pool, before: int) -> int:
    """The dice from a pool's stats and Skillsets, leaving out those at place `before` or later in the dots."""
    dice = 0
    for term in pool.terms:
        if term < before:
            dots = roller.dots[term]
            dice += min(dots, roller.focus) if term < FORCE_STATS else dots
    return min(dice, roller.rules.pool_cap)


@hot_rule
def pool_dice(roller: Fighter, pool: Pool) -> int:
    """All its named dice. They were counted ahead, unless Focus limits them or a stat may have changed."""
    return named_dice(roller, pool, EVERY_TERM) if pool.force or roller.changed else pool.named


@hot_rule
def hits_per_die(rules: Rules, difficulty: int) -> float:
    return max(0, 10 - difficulty + rules.ten_hits - (1 if rules.ones_cancel else 0)) * 0.1
