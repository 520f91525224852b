"""A stat block as a GM needs it at the table, with every pool counted."""

from typing import Any

from pydantic import BaseModel

from sim.scenario.model.gear import Power, Weapon
from sim.scenario.model.house_rules import Rules
from sim.scenario.model.scenario import Definitions
from sim.scenario.model.stat_block import StatBlock


class Dice(BaseModel):
    """A pool at full Focus, before modifiers."""

    pool: str
    dice: int


class CardMove(BaseModel):
    name: str
    roll: Dice | None
    damage: Dice | None
    definition: Weapon | Power


class Card(BaseModel):
    block: StatBlock
    focus: int
    pools: dict[str, Dice]
    weapons: list[CardMove]
    powers: list[CardMove]
    aspects: list[CardMove]


def _dice(block: StatBlock, pool: str, fewest: int = 0, more: int = 0) -> Dice:
    cap = block.rules.get("pool_cap", Rules.model_fields["pool_cap"].default)
    rolled = block.rolled(pool)
    return Dice(pool=str(rolled), dice=max(fewest, rolled.size(block.dots, cap=cap, focus=block.full_focus) + more))


def _pools(block: StatBlock) -> dict[str, Dice]:
    melee, ranged = block.defenses
    defenses = {"defense": melee} if melee == ranged else {"melee defense": melee, "ranged defense": ranged}
    pools = {"initiative": _dice(block, block.initiative)}
    pools |= {name: _dice(block, pool, fewest=1) for name, pool in defenses.items() if pool}
    if block.force.control:
        pools["deflect"] = _dice(block, block.deflect, fewest=1)
    pools["soak"] = _dice(block, block.soak, more=block.armor)
    if block.force.resist:
        pools["resist"] = _dice(block, block.resist)
    if block.kind == "living":
        pools["resolve"] = _dice(block, block.resolve)
    return pools


def _move(block: StatBlock, name: str, move: Weapon | Power) -> CardMove:
    is_attack = isinstance(move, Weapon) or move.aimed_at == "enemy"
    pool = move.attack if isinstance(move, Weapon) else move.rolls if is_attack and move.is_active else move.pool
    return CardMove(
        name=name,
        roll=_dice(block, pool, fewest=int(is_attack)) if pool else None,
        damage=_dice(block, move.damage) if move.damage else None,
        definition=move,
    )


def card_of(definitions: Definitions, block: StatBlock) -> Card:
    carried: dict[str, Any] = {
        section: [_move(block, name, move) for name, move in moves.items()]
        for section, moves in definitions.carried_by(block).items()
    }
    return Card(block=block, focus=block.full_focus, pools=_pools(block), **carried)
