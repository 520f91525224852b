"""Differences, and the values that were tried, as text."""

from typing import Any

from sim.report.page import Line
from sim.studies.paired import Difference, RatingChange
from sim.studies.results import Interval

STOPPED = Line("PARTIAL: stopped early, so these figures are from the fights played.", "warning")


def _signed(value: float, places: int) -> str:
    return f"{value:+.{places}f}" if round(value, places) else f"{0:.{places}f}"


def _with_reach(value: float, interval: Interval, places: int) -> str:
    reach = max(abs(edge - value) for edge in interval)
    return f"{_signed(value, places)} ±{max(10**-places, reach):.{places}f}" if reach else "0"


def points_text(value: float, interval: Interval) -> str:
    """A difference of rates in percentage points, such as -4.2 ±0.6."""
    low, high = interval
    return _with_reach(100 * value, (100 * low, 100 * high), 1 if high - low >= 0.002 else 2)


def difference_text(difference: Difference, *, is_rate: bool = False) -> str:
    """With a star if it is clear."""
    value, interval = difference.value, difference.interval
    return (points_text(value, interval) if is_rate else _with_reach(value, interval, 2)) + "*" * difference.clear


def stars_note(comparisons: int) -> Line:
    return Line(
        f"± is the 95% interval. * marks a clear difference, allowing for all {comparisons:,} that were measured.",
        "aside",
    )


def rating_text(change: RatingChange) -> str:
    return f"{change.before} to {change.after}{'' if change.clear else ' (on the border)'}"


def value_text(value: Any) -> str:
    """As it would be typed."""
    if isinstance(value, list):
        return f"[{', '.join(map(value_text, value))}]"
    return str(value).lower() if isinstance(value, bool) else str(value)


def wins_clause(figure: str, scenario: dict[str, Any]) -> str:
    """An adventure's win rate is that of winning all its fights."""
    return f"wins {figure} of {'whole adventures' if 'encounters' in scenario else 'fights'}"


def confirmed_note(runs: int) -> str:
    return f"Each row is from {fights_text([runs])} on a fresh seed, which the search did not use."


def fights_text(runs: list[int]) -> str:
    fewest, most = min(runs), max(runs)
    return f"{most:,} fight{'s' * (most > 1)}" if fewest == most else f"{fewest:,} to {most:,} fights"
