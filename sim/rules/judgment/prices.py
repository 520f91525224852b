"""What Focus and Hero Points are worth keeping: what they would buy later, by the chance that they run out."""

from sim.rules.base import hot_rule
from sim.rules.judgment.outlook import action_of, life_of, reckon, scarcity
from sim.rules.records.state import Fight, Fighter


@hot_rule
def rounds_ahead(fighter: Fighter) -> float:
    """Until the fight is won, or this fighter falls."""
    return min(fighter.side.outlook.rounds_left, life_of(fighter) * reckon(fighter, fighter).rounds_per_mark)


@hot_rule
def focus_price(fight: Fight, fighter: Fighter) -> float:
    reckoned, rounds = reckon(fighter, fighter), rounds_ahead(fighter)
    for_defense = reckoned.saved * scarcity(reckoned.overreaches * rounds * fight.k[6], fighter.focus)
    for_powers = max(fighter.focus_buys * fight.k[8], action_of(fighter, fighter) * fight.k[33])
    return max(for_defense * fight.k[7], for_powers * scarcity(rounds * fight.k[9], fighter.focus))


@hot_rule
def thrift(fight: Fight, fighter: Fighter) -> float:
    """The least that is worth a Focus, even if this fight has no other use for it."""
    has_sequel = fight.has_sequel and fighter.side is fight.party
    return fighter.group.stake * (fight.k[35] if has_sequel else fight.k[36])


@hot_rule
def hero_point_price(fight: Fight, fighter: Fighter) -> float:
    later = (
        action_of(fighter, fighter) * fight.k[10] * scarcity(rounds_ahead(fighter) * fight.k[11], fighter.hero_points)
    )
    return max(later, 3 * thrift(fight, fighter))
