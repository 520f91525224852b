"""What Focus and Hero Points are worth keeping: what they would buy later, by the chance that they run out."""

from sim.rules.base import hot_rule
from sim.rules.judgment.outlook import action_of, life_of, reckon, scarcity
from sim.rules.judgment.weights import (
    FOCUS_A_ROUND,
    FOCUS_FOR_POWERS,
    HERO_POINT,
    HERO_POINT_IN_FOCUS,
    HERO_POINTS_A_ROUND,
    MORE_OF_THE_SAME,
    THRIFT,
    THRIFT_WITH_SEQUEL,
)
from sim.rules.records.state import Fight, Fighter


@hot_rule
def rounds_ahead(fighter: Fighter) -> float:
    """Until the fight is won, or this fighter falls."""
    return min(fighter.side.outlook.rounds_left, life_of(fighter) * reckon(fighter, fighter).rounds_per_mark)


@hot_rule
def focus_for_defense(fighter: Fighter, rounds: float) -> float:
    reckoned = reckon(fighter, fighter)
    return reckoned.saved * scarcity(reckoned.overreaches * rounds, fighter.focus)


@hot_rule
def focus_price(fighter: Fighter) -> float:
    rounds = rounds_ahead(fighter)
    for_powers = max(fighter.focus_buys * MORE_OF_THE_SAME, action_of(fighter, fighter) * FOCUS_FOR_POWERS)
    return max(focus_for_defense(fighter, rounds), for_powers * scarcity(rounds * FOCUS_A_ROUND, fighter.focus))


@hot_rule
def thrift(fight: Fight, fighter: Fighter) -> float:
    """The least that is worth a Focus, even if this fight has no other use for it."""
    has_sequel = fight.has_sequel and fighter.side is fight.party
    return fighter.group.stake * (THRIFT_WITH_SEQUEL if has_sequel else THRIFT)


@hot_rule
def hero_point_price(fight: Fight, fighter: Fighter) -> float:
    wanted = rounds_ahead(fighter) * HERO_POINTS_A_ROUND
    later = action_of(fighter, fighter) * HERO_POINT * scarcity(wanted, fighter.hero_points)
    return max(later, HERO_POINT_IN_FOCUS * thrift(fight, fighter))
