"""What an encounter must keep to, besides its rating: how many enemies it has, and how long it takes."""

import re
from collections.abc import Sequence
from typing import Self

from pydantic import BaseModel, Field

from sim.errors import BadInput, quote
from sim.studies.measures.rating import Rating

Enemies = int | str | Sequence[int | None] | None

_COUNTS = re.compile(r"([0-9]{0,6})(\.{2,}|…|–|-)?([0-9]{0,6})")
_MINUTES = re.compile(r"(?:0?\.{2,}|…)?([0-9]{1,6}(?:\.[0-9]+)?)(?:m|min|mins|minutes)?")


def _counts(enemies: Enemies) -> tuple[int | None, int | None]:
    if enemies is None:
        return None, None
    if isinstance(enemies, range) and enemies:
        enemies = (enemies[0], enemies[-1])
    ends = enemies if isinstance(enemies, list | tuple) else [enemies]
    text = "..".join("" if end is None else str(end) for end in ends)
    if not (found := _COUNTS.fullmatch(text.replace(" ", ""))) or not (found[1] or found[3]) or text.startswith("-"):
        raise BadInput(f"--enemies cannot be {quote(text)}; give the least and the most, as in 3..8, ..8, 3.. or 5")
    least, most = (int(end) if end else None for end in (found[1], found[3] if found[2] else found[1] + found[3]))
    if most is not None and most < max(1, least or 0):
        fix = f"write {most}..{least}" if most else "a fight needs at least one"
        raise BadInput(f"--enemies {text} allows no enemies; {fix}")
    return least, most


def _minutes(minutes: float | str | None) -> float | None:
    if minutes is None:
        return None
    if not (found := _MINUTES.fullmatch(str(minutes).lower().replace(" ", ""))) or not float(found[1]):
        raise BadInput(f"--minutes is the most that a fight may take, such as 30, and cannot be {quote(minutes)}")
    return float(found[1])


class Limits(BaseModel):
    """Each is null if it was not asked for."""

    least_enemies: int | None = Field(None, description="Counting the boss, and those that a scene has already.")
    most_enemies: int | None = None
    minutes: float | None = Field(None, description="The most that it may take at the table, on average.")

    @classmethod
    def of(cls, enemies: Enemies, minutes: float | str | None) -> Self:
        least, most = _counts(enemies)
        return cls(least_enemies=least, most_enemies=most, minutes=_minutes(minutes))

    def overrun(self, rating: Rating) -> float:
        """By how much it takes too long, as a share of the time allowed."""
        return max(0, rating.table.minutes.value / self.minutes - 1) if self.minutes and rating.table else 0

    def misfit(self, enemies: int) -> float:
        """By how much there are too many or too few, as a share."""
        enemies = max(1, enemies)
        return max(0, enemies / (self.most_enemies or enemies) - 1, (self.least_enemies or 0) / enemies - 1)
