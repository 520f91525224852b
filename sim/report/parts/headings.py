"""How every study's page starts: its title, a warning if Ctrl-C cut it short, the answer, and its files' warnings."""

from typing import Any

from sim.report.formats.page import Line, Page
from sim.studies.common.results import Played

MOST_WARNINGS = 8
_FROM_FIGHTS_PLAYED = "so these figures are from the fights played"


def title(result: Any, name: str, basis: str = "") -> Line:
    """Such as: Hangar ambush: 10,000 fights, seed 1."""
    return Line(f"{name}: {basis}{', ' if basis else ''}seed {result.seed}", "title")


def partial_warning(result: Played, meaning: str = _FROM_FIGHTS_PLAYED) -> Page:
    return [Line(f"PARTIAL: stopped early, {meaning}.", "warning")] if result.partial else []


def file_warnings(result: Played) -> Page:
    more = len(result.file_warnings) - MOST_WARNINGS
    rest = [f"{more} more; `holotable check` lists them all, with their lines"] * (more > 0)
    return [Line(f"Warning: {warning}", "warning") for warning in (*result.file_warnings[:MOST_WARNINGS], *rest)]


def opening(result: Played, name: str, basis: str, answer: str = "", if_partial: str = _FROM_FIGHTS_PLAYED) -> Page:
    """All four, in their usual order."""
    answered = [Line(answer, "answer")] if answer else []
    return [title(result, name, basis), *partial_warning(result, if_partial), *answered, *file_warnings(result)]


def fights_text(runs: list[int]) -> str:
    """Such as 500 fights, or 500 to 2,000 fights."""
    fewest, most = min(runs), max(runs)
    return f"{most:,} fight{'s' * (most > 1)}" if fewest == most else f"{fewest:,} to {most:,} fights"


def confirmed_note(runs: int) -> str:
    return f"Each row is from {fights_text([runs])} on a fresh seed, which the search did not use."
