"""What a change did, for `compare` and `levers`."""

from sim.names import noun, spoken
from sim.report.formats.figures import Change, Mean, Phrase, Rate
from sim.report.formats.page import Line, Page
from sim.report.formats.plots import BLUE, GREY, RED, Row
from sim.studies.measures.moved import Moved
from sim.studies.measures.paired import RatingChange
from sim.studies.measures.unfired import Unfired

POINTS = "Change in the party’s win rate, in points"
STARS = "Whiskers are 95% intervals. * marks a clear difference, allowing for how many were measured."
VERDICTS = {BLUE: "Helps the party", RED: "Hurts the party", GREY: "No clear difference"}
MOST_MOVED = 3
_MOVED = {
    "win_rate": "wins",
    "down_rate": "knocked out",
    "succumbed_rate": "succumbed",
    "fled_rate": "fled",
    "reached_rate": "got away",
    "healed_mean": "marks healed",
    "turns_missed_mean": "turns missed",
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
    "affected": "hits that hampered it without harm",
}


def change_row(label: str, change: Change, *, more_helps: bool = True) -> Row:
    return Row(label, change, GREY if not change.clear else BLUE if (change.value > 0) == more_helps else RED)


def stars_note(comparisons: int) -> Page:
    note = f"± is the 95% interval. * marks a clear difference, allowing for all {comparisons:,} that were measured."
    return [Line(note, "aside")] if comparisons else []


def rating_text(change: RatingChange) -> str:
    return f"{change.before} to {change.after}{'' if change.clear else ' (on the border)'}"


def ratings_text(changes: list[RatingChange]) -> str:
    return "; ".join(map(rating_text, changes))


def _move(moved: Moved) -> Phrase:
    kind = Rate if moved.figure.endswith("_rate") else Mean
    where = f" in {moved.encounter}" if moved.encounter else ""
    return Phrase(
        f"{spoken(moved.name)}, {_MOVED.get(moved.figure, noun(moved.figure))}{where}: ",
        kind.of(moved.before),
        " to ",
        kind.of(moved.after),
    )


def what_moved(moves: list[Moved], most: int = MOST_MOVED) -> Phrase:
    """The figures that a change moved, starting with those whose intervals before and after do not overlap."""

    def overlaps(moved: Moved) -> bool:
        lower, upper = sorted((moved.before.interval, moved.after.interval))
        return lower[1] >= upper[0]

    parts = [part for moved in sorted(moves, key=overlaps)[:most] for part in ("; ", _move(moved))]
    return Phrase(*parts[1:] or ["who took part, or what they did and when"])


def unfired_warning(unfired: list[Unfired], where: str = "") -> list[Line]:
    return [Line(f"Warning: never fired{where}: {each.text}.", "warning") for each in unfired]


def rules_among(unfired: list[Unfired]) -> list[Unfired]:
    """Without the steps of tactics, which `run` warns of."""
    return [each for each in unfired if each.kind != "step"]
