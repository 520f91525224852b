"""Plain fights: a stand-up exchange of blows, with nothing in play that could change the fields below.

The kernel holds a second copy of the hot rules, in which the compiler takes these fields for
constants and drops every branch that they rule out. The rules themselves know nothing of it.
"""

from collections.abc import Iterable

from sim.rules.records.enums import NEVER, Against, Do, Force, Status
from sim.rules.records.specs import Block, Effect, Move, Pool, Rules, Step
from sim.rules.records.state import Fight, Fighter

# A Fighter's fields here are set from its Block's, and then changed only by effects and by steps that move it.
CONSTANTS: dict[type, dict[str, int]] = {
    Fight: {"upkeep": False, "next_due": NEVER},
    Rules: {"ten_hits": 2, "ones_cancel": False, "extra_hits_add_damage": False, "redirect": 0},
    Pool: {"wound_penalty": 0},
    Move: {
        "shots": 1,
        "blast": 1,
        "force": Force.NONE,
        "against": Against.DEFENSE,
        "harms_stress": False,
        "plain": True,
    },
    Step: {"do": Do.USE, "plain": True},
    Block: {"hooks": 0, "hooks_against": 0, "listens": 0, "zone": 0, "shield": 0, "status": 0},
    Fighter: {"hooks": 0, "hooks_against": 0, "listens": 0, "zone": 0, "shield": 0},
}
POSSIBLE_BITS: dict[type, dict[str, int]] = {Fighter: {"status": Status.EXPOSED}}


def is_plain(records: Iterable[object]) -> bool:
    """Whether fights made of these records are plain."""
    return all(
        not isinstance(record, Effect)
        and all(getattr(record, name) == value for name, value in CONSTANTS.get(type(record), {}).items())
        for record in records
    )
