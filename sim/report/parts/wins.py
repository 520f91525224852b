"""How often the party wins. Results keep this as two fields, `win_rate` and `interval`."""

from typing import Any, Protocol

from sim.report.formats.figures import Interval, Percent, Range, Rate


class Winner(Protocol):
    win_rate: float
    interval: Interval


def wins(figures: Winner) -> Rate:
    return Rate(figures.win_rate, figures.interval)


def wins_text(figures: Winner, of: str = "") -> str:
    """Such as: 21.3% of fights (20.5–22.1%)."""
    return f"{Percent(figures.win_rate)}{f' of {of}' if of else ''} ({Range(figures.interval)})"


def what_is_won(scenario: dict[str, Any]) -> str:
    """An adventure's win rate is that of winning all its fights."""
    return "whole adventures" if "encounters" in scenario else "fights"
