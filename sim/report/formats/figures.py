"""The figures that tables, cards and charts hold. Each keeps its numbers, and becomes text only when it is drawn.

In a sentence, put one in an f-string: f"The party wins {Rate.of(estimate)}."
"""

from dataclasses import dataclass
from typing import Any, Protocol, Self

Interval = tuple[float, float]

# An uncertainty up to these is small, and is said once for a whole page.
SMALL_FOR_A_RATE = 0.032  # which 1,000 fights reach
SMALL_FOR_A_MEAN = 0.2
SMALL_SHARE_OF_A_MEAN = 0.03

SHADES = "·░▒▓█"  # for each fifth of the way from 0 to 100%


class Estimated(Protocol):
    """Anything with a value and a 95% interval, such as a study's `Estimate`."""

    @property
    def value(self) -> float: ...
    @property
    def interval(self) -> Interval: ...


class Figure:
    def text(self, *, tight: bool = False) -> str:
        """`tight` leaves out the space before a ±."""
        raise NotImplementedError

    def __str__(self) -> str:
        return self.text()


Cell = str | Figure


def cell_text(cell: Cell, *, tight: bool = False) -> str:
    return cell if isinstance(cell, str) else cell.text(tight=tight)


def value_text(value: Any) -> str:
    """A scenario's value, as it would be typed."""
    if isinstance(value, list):
        return f"[{', '.join(map(value_text, value))}]"
    return str(value).lower() if isinstance(value, bool) else str(value)


@dataclass
class Percent(Figure):
    """Such as 21.3%. Never rounded to 0 or 100 unless it is."""

    rate: float

    def text(self, *, tight: bool = False) -> str:
        if 0 < self.rate < 0.0005 or 0.9995 < self.rate < 1:
            return "<0.1%" if self.rate < 0.5 else ">99.9%"
        return f"{self.rate:.1%}"


@dataclass
class Range(Figure):
    """A rate's interval, such as 20.5–22.1%."""

    interval: Interval

    def text(self, *, tight: bool = False) -> str:
        low, high = self.interval
        places = 1 if high - low >= 0.002 else 2 if high - low >= 0.0002 else 3
        return f"{100 * low:.{places}f}–{100 * high:.{places}f}%"


@dataclass
class Bar(Figure):
    """A rate as a row of blocks. Only a terminal draws it, and only if there is room."""

    rate: float
    width: int  # of 100%

    def text(self, *, tight: bool = False) -> str:
        return "█" * round(self.rate * self.width)


@dataclass
class Heat(Figure):
    """A cell of a heat map that is a table: a rate, behind a shade in text and on a colour in HTML."""

    rate: float
    meaning: str  # in full, for a pointer that rests on it
    is_bare: bool = False  # without its % sign, where there are many

    @property
    def step(self) -> int:
        """Its place among SHADES."""
        return min(int(self.rate * len(SHADES)), len(SHADES) - 1)

    @property
    def number(self) -> str:
        return Rate(self.rate, (0, 1)).rounded()[0].removesuffix("%" * self.is_bare)

    def text(self, *, tight: bool = False) -> str:
        return f"{self.number} {SHADES[self.step]}"


class Phrase(Figure):
    """Words and figures in one cell."""

    def __init__(self, *parts: Cell) -> None:
        self.parts = parts

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and self.parts == other.parts

    def text(self, *, tight: bool = False) -> str:
        return "".join(cell_text(part, tight=tight) for part in self.parts)


@dataclass
class Measured(Figure):
    """A simulated figure with its 95% interval."""

    value: float
    interval: Interval

    @classmethod
    def of(cls, estimate: Estimated) -> Self:
        return cls(estimate.value, estimate.interval)

    @property
    def reach(self) -> float:
        return max(abs(edge - self.value) for edge in self.interval)

    def written(self) -> tuple[str, str]:
        """The number, and its ± if it has one."""
        raise NotImplementedError

    @property
    def is_firm(self) -> bool:
        """Its uncertainty is small."""
        return self.reach <= max(SMALL_FOR_A_MEAN, SMALL_SHARE_OF_A_MEAN * abs(self.value))

    def rounded(self) -> tuple[str, str]:
        """Like `written`, with only the digits that one would say aloud."""
        places = 0 if abs(self.value) >= 9.95 else 1
        number = "<0.1" if 0 < self.value < 0.05 else f"{self.value:.{places}f}".removesuffix(".0")
        return number, f"±{max(10**-places, self.reach):.{places}f}"

    def on_card(self) -> tuple[str, str]:
        """The large print and the small."""
        return self.written()

    def text(self, *, tight: bool = False) -> str:
        return ("" if tight else " ").join(filter(None, self.written()))


@dataclass
class Rounded(Figure):
    """Such as 21%, or 21% ±6 if its uncertainty is not small. A page that has one needs a `margin_note`."""

    figure: Measured

    def text(self, *, tight: bool = False) -> str:
        number, margin = self.figure.rounded()
        return number if self.figure.is_firm else f"{number}{'' if tight else ' '}{margin}"


class Rate(Measured):
    """Such as 21.3% ±0.8."""

    @property
    def is_firm(self) -> bool:
        return self.reach <= SMALL_FOR_A_RATE

    def rounded(self) -> tuple[str, str]:
        number = "<1%" if 0 < self.value <= 0.005 else ">99%" if 0.995 <= self.value < 1 else f"{self.value:.0%}"
        return number, f"±{100 * self.reach:.0f}"

    def written(self) -> tuple[str, str]:
        return str(Percent(self.value)), f"±{max(0.1, 100 * self.reach):.1f}"

    def on_card(self) -> tuple[str, str]:
        low, high = self.interval
        return str(Percent(self.value)), "every time" if low == high else str(Range(self.interval))


class Mean(Measured):
    """Such as 4.21 ±0.03. One that cannot vary has no ±, and one never seen is a bare 0 with its ±."""

    def written(self) -> tuple[str, str]:
        if not self.reach:
            return f"{self.value:g}", ""
        places = 1 if self.reach >= 0.095 else 2
        return f"{self.value:.{places if self.value else 0}f}", f"±{max(0.01, self.reach):.{places}f}"

    def on_card(self) -> tuple[str, str]:
        return f"{self.value:.1f}", "{:.2f}–{:.2f}".format(*self.interval)


class Count(Mean):
    """A mean that is said in whole numbers, unless it is small: 7 rounds, but 0.4 turns."""

    def rounded(self) -> tuple[str, str]:
        return super().rounded() if self.value < 1.95 else (f"{self.value:,.0f}", f"±{max(1, self.reach):.0f}")


class Score(Measured):
    """Such as 57 ±2. Rounded down, so that it never looks like a score of the next rating."""

    def written(self) -> tuple[str, str]:
        return str(int(self.value)), f"±{max(1, round(self.reach))}"

    @property
    def is_firm(self) -> bool:
        return False  # it is neither a percentage nor an average, so it keeps its own ±

    def rounded(self) -> tuple[str, str]:
        return self.written()


@dataclass
class Change(Measured):
    """A difference of means, such as -0.42 ±0.06*. The star says that it is `clear` of the dice's noise."""

    clear: bool = False

    @classmethod
    def starred(cls, difference: Any) -> Self:
        """`of` gives the same figure with no star, for a sentence."""
        return cls(difference.value, difference.interval, difference.clear)

    def written(self) -> tuple[str, str]:
        return self._to(2)

    def rounded(self) -> tuple[str, str]:
        return self._to(0 if abs(self.value) >= 9.95 else 2 if abs(self.value) < 0.095 else 1)

    def _to(self, places: int) -> tuple[str, str]:
        if not self.reach:
            return "0", ""
        number = f"{self.value:+.{places}f}" if round(self.value, places) else f"{0:.{places}f}"
        return number, f"±{max(10**-places, self.reach):.{places}f}"

    def text(self, *, tight: bool = False) -> str:
        return super().text(tight=tight) + "*" * self.clear


class Points(Change):
    """A difference of rates in percentage points, such as -4.2 ±0.6*."""

    @property
    def is_firm(self) -> bool:
        return self.reach <= SMALL_FOR_A_RATE

    def _in_points(self) -> Change:
        low, high = self.interval
        return Change(100 * self.value, (100 * low, 100 * high))

    def written(self) -> tuple[str, str]:
        low, high = self.interval
        return self._in_points()._to(1 if high - low >= 0.002 else 2)

    def rounded(self) -> tuple[str, str]:
        return self._in_points().rounded()
