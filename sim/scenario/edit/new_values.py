"""What to write at a spot, for a value as it is typed: the value itself, or with a sign, the sum."""

from typing import Any

from pydantic import BaseModel

from sim.errors import BadInput, Problem, quote
from sim.names import fold
from sim.scenario.edit.path_lookup import Spot, Unreachable, plain
from sim.scenario.model.effects import Modifier
from sim.scenario.model.house_rules import Rules
from sim.scenario.model.pools import POOL_KEYS, parse_pool
from sim.scenario.model.stat_block import Defense, Shield
from sim.scenario.model.values import is_signed, keys_of, read_whole
from sim.scenario.syntax.parser import parse, plain_tree

_AMOUNTS = ("dice", "difficulty", "auto_hits", "reroll")


def _added(spot: Spot, amount: int) -> Any:
    value, key, holder = spot.value, spot.key, spot.holder
    if isinstance(value, Defense):
        pools = {key: pool for key, pool in value if pool is not None or amount > 0}
        return {key: _added(Spot(pool, spot.write, key, value), amount) for key, pool in pools.items()}
    if key == "shield" and not isinstance(holder, dict):
        return {"marks": (value.marks if isinstance(value, Shield) else 0) + amount}
    if isinstance(value, int) and not isinstance(value, bool):
        return value + amount
    if isinstance(holder, dict) or (isinstance(holder, Modifier) and key in _AMOUNTS):
        return f"{value} {'-' if amount < 0 else '+'} {abs(amount)}"
    if key in POOL_KEYS and not isinstance(holder, Rules) and (value is not None or amount > 0):
        pool = parse_pool(value or "0")
        return str(pool._replace(flat=pool.flat + amount))
    if value is None and amount == 0:
        return None
    if isinstance(inside := plain(value, whole=True), dict) and inside:
        raise Unreachable(f"the path stops short; go on with one of: {', '.join(inside)}")
    raise BadInput(f"it is {quote(plain(value))}, which cannot be added to; give the value itself, with no sign")


def written_at(spot: Spot, value: Any) -> Any:
    if is_signed(value):
        if (amount := read_whole(value)) is None:
            raise BadInput(f"{quote(value)} is far too large")
        value = _added(spot, amount)
    elif isinstance(value, str) and (value.strip().startswith(("[", "{")) or fold(value) in ("", "null", "~")):
        problems: list[Problem] = []
        value = parse(value.encode(errors="replace"), "the value", problems)
        if problems:
            raise BadInput(*problems)
    else:
        value = plain_tree(plain(value) if isinstance(value, BaseModel | list) else value)
    if not spot.key and not isinstance(value, dict):
        raise Unreachable(f"the path stops short; go on with one of: {', '.join(keys_of(type(spot.value)))}")
    return value
