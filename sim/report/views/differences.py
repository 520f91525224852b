"""Differences, and the values that were tried, as text."""

from typing import Any

from sim.report.formats.page import Line, mean_text, rate_text
from sim.studies.common.results import Interval
from sim.studies.measures.moved import Moved
from sim.studies.measures.paired import Difference, RatingChange
from sim.studies.measures.unfired import Unfired

STOPPED = Line("PARTIAL: stopped early, so these figures are from the fights played.", "warning")
MOST_MOVED = 3
_MOVED = {
    "win_rate": "wins",
    "down_rate": "knocked out",
    "succumbed_rate": "succumbed",
    "fled_rate": "fled",
    "wounds_mean": "Wounds",
    "traumas_mean": "Traumas",
    "focus_left_mean": "Focus left",
    "marks_left_mean": "marks left",
    "hero_points_left_mean": "Hero Points left",
    "marks_dealt_mean": "marks dealt",
    "marks_taken_mean": "marks taken",
    "missed": "attacks at it that missed",
    "deflected_free": "free deflections",
    "deflected_rolled": "rolled deflections",
    "resisted": "powers resisted",
    "soaked": "hits soaked",
    "hurt": "hits that hurt it",
    "affected": "hits that affected it",
}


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


def _move_text(moved: Moved) -> str:
    before, after = map(rate_text if moved.figure.endswith("_rate") else mean_text, (moved.before, moved.after))
    where = f" in {moved.encounter}" if moved.encounter else ""
    return f"{moved.name}, {_MOVED[moved.figure]}{where}: {before} to {after}"


def moved_text(moves: list[Moved], most: int = MOST_MOVED) -> str:
    """Those beyond noise come first."""

    def is_slight(moved: Moved) -> bool:
        lower, upper = sorted((moved.before.interval, moved.after.interval))
        return lower[1] >= upper[0]

    shown = sorted(moves, key=is_slight)[:most]
    return "; ".join(map(_move_text, shown)) or "who took part, or what they did and when"


def unfired_warning(unfired: list[Unfired], where: str = "") -> list[Line]:
    return [Line(f"Warning: never fired{where}: {each.text}.", "warning") for each in unfired]


def rules_among(unfired: list[Unfired]) -> list[Unfired]:
    """Without the steps of tactics, which `run` warns of."""
    return [each for each in unfired if each.kind != "step"]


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
