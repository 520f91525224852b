"""Pools: sums of stats, Skillsets and plain numbers."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, ValidationInfo

from sim.errors import UnknownName, quote
from sim.names import fold
from sim.scenario.model.values import FORCE_STATS, STATS, names_in, read_whole

MOST_PLAIN_DICE = 200
MOST_TERMS = 12
POOL_KEYS = (
    *("attack", "damage", "pool", "roll", "initiative", "defense"),
    *("melee", "ranged", "soak", "deflect", "resist", "resolve"),
)
SKILLSET = re.compile(r"[^\W\d][\w']*")


class Sum(NamedTuple):
    """A pool, parsed."""

    terms: tuple[str, ...]  # its stats and Skillsets
    flat: int  # its plain numbers, added up

    def __str__(self) -> str:
        named = " + ".join(self.terms)
        if not named or not self.flat:
            return named or str(self.flat)
        return f"{self.flat} + {named}" if self.flat > 0 else f"{named} - {-self.flat}"

    @property
    def skillsets(self) -> tuple[str, ...]:
        return tuple(term for term in self.terms if term not in STATS and term not in FORCE_STATS)

    def size(self, dots: Callable[[str], int], *, cap: int | None, focus: int | None) -> int:
        """Its dice before modifiers, as the rules count them. A minus in the pool can make this negative.

        A Force stat gives at most `focus` dice, and all the named terms at most `cap`. None lifts a limit, for a
        caller that ranks moves by their raw dots: see `default_tactics.uncapped_dice` for why one must.
        """
        named = 0
        for term in self.terms:
            named += min(dots(term), focus) if focus is not None and term in FORCE_STATS else dots(term)
        return self.flat + (named if cap is None else min(named, cap))


@lru_cache(maxsize=4096)
def parse_pool(text: str) -> Sum:
    # A hyphen is a minus only before a number; elsewhere it is part of a Skillset's name.
    parts = re.sub(r"(?<=[\w']) ?[-−–] ?(?=[0-9])", "+-", text).removeprefix("+").split("+")
    if len(parts) > MOST_TERMS:
        raise ValueError(f"a pool has at most {MOST_TERMS} terms")
    terms, flat = [], 0
    for part in parts:
        if (number := read_whole(part)) is not None:
            flat += number
        elif SKILLSET.fullmatch(fold(part)) and not re.search(r"(^| )-|- ", part):
            terms.append(fold(part))
        else:
            raise ValueError(f"{quote(text)} is not a pool; write a sum, such as dexterity + blasters + 2")
    if not (-MOST_PLAIN_DICE if terms else 0) <= flat <= MOST_PLAIN_DICE:
        raise ValueError(f"the plain numbers of a pool must come to 0 to {MOST_PLAIN_DICE} dice, not {flat}")
    return Sum(tuple(terms), flat)


def _read_pool(value: object, info: ValidationInfo) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError(f"must be a pool, such as dexterity + blasters, not {quote(value)}")
    pool = parse_pool(" ".join(str(value).split()))
    names = names_in(info)
    if names and (unknown := [term for term in pool.skillsets if term not in names.skillsets]):
        if unknown[0] in ("armor", "armour"):
            raise ValueError("armor is added to soak by itself; leave it out of the pool")
        known = (*STATS, *FORCE_STATS, *sorted(names.skillsets))
        fault = "is no stat, and nobody has it as a Skillset"
        raise UnknownName(unknown[0], fault, known, others=unknown[1:])
    return str(pool)


Pool = Annotated[str, BeforeValidator(_read_pool, json_schema_input_type=str | int)]
