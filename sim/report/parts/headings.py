"""How every study's page starts: its title, a warning if Ctrl-C cut it short, the answer, and what to bear in mind."""

from typing import Any

from sim.report.formats.page import Line, Page
from sim.report.parts.fights import called
from sim.studies.common.results import PartyPlay, Played

MOST_WARNINGS = 8
MOST_NAMED = 5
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


def as_written_text(play: PartyPlay | None, how: str) -> str:
    """Who in the party plays as written, and `how` to change that. Empty if nobody does."""
    if not play or not play.as_written:
        return ""
    *names, last = map(called, play.as_written)
    if len(names) >= MOST_NAMED:
        names, last = names[: MOST_NAMED - 1], f"{len(names) + 2 - MOST_NAMED} more"
    who = f"{', '.join(names)} and {last} play" if names else f"{last} plays"
    who = f"In the party, {who}" if play.sensible else "The party plays"
    where = " in some of these fights" * bool({*play.as_written} & {*play.sensible})
    return f"{who} as written{where}, and real players may do better. {how}."


def play_note(result: Played) -> Page:
    text = as_written_text(result.party_play, "Use --play sensible, or give its side play: sensible")
    return [Line(text, "aside")] if text else []


def opening(
    result: Played,
    name: str,
    basis: str,
    answer: str = "",
    if_partial: str = _FROM_FIGHTS_PLAYED,
    *,
    then: Page | None = None,
) -> Page:
    """All of them, in their usual order. `then` is what follows straight on from the answer."""
    answered = [Line(answer, "answer")] if answer else []
    cautions = [*file_warnings(result), *play_note(result)]
    return [title(result, name, basis), *partial_warning(result, if_partial), *answered, *(then or []), *cautions]


def fights_text(runs: list[int]) -> str:
    """Such as 500 fights, or 500 to 2,000 fights."""
    fewest, most = min(runs), max(runs)
    return f"{most:,} fight{'s' * (most > 1)}" if fewest == most else f"{fewest:,} to {most:,} fights"


def confirmed_note(runs: int) -> str:
    return f"Each row is from {fights_text([runs])} on a fresh seed, which the search did not use."
