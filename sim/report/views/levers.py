"""The page of `levers`."""

from sim.report.formats.page import Grid, Line, Page, file_warnings, percent, percent_range
from sim.report.views.differences import (
    STOPPED,
    difference_text,
    fights_text,
    moved_text,
    points_text,
    rating_text,
    rules_among,
    stars_note,
    unfired_warning,
    value_text,
    wins_clause,
)
from sim.studies.levers import Lever, LeversResult, Ruling, Shift

MOST_ROWS = 25


def _wins(shift: Shift | None) -> str:
    return difference_text(shift.win_rate, is_rate=True) if shift else ""


def _wounds(shift: Shift | None) -> str:
    return difference_text(shift.wounds) if shift else ""


def _strongest(lever: Lever) -> str:
    ways = [(way, shift) for way, shift in (("less", lever.less), ("more", lever.more)) if shift]
    subject = f"The strongest lever is {lever.combatant}'s {lever.stat}"
    way, shift = max(ways, key=lambda each: abs(each[1].win_rate.value) * each[1].win_rate.clear)
    if shift.win_rate.clear:
        return (
            f"{subject}: one {way} moves that by {points_text(shift.win_rate.value, shift.win_rate.interval)} points."
        )
    way, shift = max(ways, key=lambda each: abs(each[1].wounds.value) * each[1].wounds.clear)
    if shift.wounds.clear:
        moved = _wounds(shift).rstrip("*")
        return f"No one dot clearly changes that. {subject}: one {way} moves the party's Wounds by {moved}."
    return "No one dot clearly changes that."


def answer(result: LeversResult) -> str:
    """The whole study in two sentences."""
    baseline = result.baseline
    lever = _strongest(result.levers[0]) if result.levers else "No one dot changes any fight."
    wins = wins_clause(percent(baseline.win_rate), result.scenario)
    return f"The party {wins} ({percent_range(baseline.interval)}). {lever}"


def warnings(result: LeversResult) -> list[Line]:
    return unfired_warning(rules_among(result.never_fired))


def _others(result: LeversResult) -> Page:
    """Changes that would otherwise look idle, since the tables hold only the party's figures."""
    changes = [
        (f"{each.combatant}'s {each.stat}, 1 {way}", shift)
        for each in result.levers
        for way, shift in (("less", each.less), ("more", each.more))
        if shift
    ]
    changes += [(_reading(each), each.shift) for each in result.rulings]
    rows = [[label, moved_text(shift.other_changes, 1)] for label, shift in changes if shift.other_changes is not None]
    more = [Line(f"{len(rows) - MOST_ROWS} more are in the JSON.", "aside")] if len(rows) > MOST_ROWS else []
    heading = Line("Changes that leave the party's figures as they are, but not the fights", "heading")
    return [heading, Grid(["Change", "What it does"], rows[:MOST_ROWS], words=2), *more] if rows else []


def _dots(result: LeversResult) -> Page:
    levers = [each for each in result.levers if any(shift.moves_party for shift in each.shifts)]
    rows = [
        [
            each.combatant,
            each.stat,
            str(each.value),
            *(f(way) for f in (_wins, _wounds) for way in (each.less, each.more)),
        ]
        for each in levers[:MOST_ROWS]
    ]
    columns = ["Stat block", "Stat", "Now", "Wins, 1 less", "Wins, 1 more", "Wounds, 1 less", "Wounds, 1 more"]
    weaker = len(levers) - len(rows)
    tried = f" of the {result.idle_runs:,} tried" if result.idle_runs else ""
    notes = [
        *([f"{weaker} weaker levers are in the JSON and the CSV."] if weaker else []),
        *(
            [f"{len(result.idle)} {'other ' * bool(result.levers)}stats changed no fight{tried}."]
            if result.idle
            else []
        ),
    ]
    page: Page = [Line("What one dot is worth to the party (wins in points)", "heading")]
    return [
        *page,
        *([Grid(columns, rows, words=2)] if rows else []),
        *([Line(" ".join(notes), "aside")] if notes else []),
    ]


def _reading(ruling: Ruling) -> str:
    return f"{ruling.rule}: {value_text(ruling.reading)}"


def _matters(shift: Shift) -> bool:
    return shift.win_rate.clear or shift.wounds.clear or any(change.clear for change in shift.rating_changes)


def _rulings(result: LeversResult) -> Page:
    rows = [
        [
            _reading(each),
            "; ".join(map(rating_text, each.shift.rating_changes)) or "the same",
            _wins(each.shift),
            _wounds(each.shift),
            difference_text(each.shift.rounds),
        ]
        for each in result.rulings
        if _matters(each.shift)
    ]
    none = "It was stopped before all of them were played." if result.partial else "None."
    rest = [_reading(each) for each in result.rulings if not _matters(each.shift)]
    return [
        Line("Rulings that change the answer, if your table reads them another way", "heading"),
        Grid(["Read as", "Rating", "Wins", "Wounds", "Rounds"], rows, words=2) if rows else Line(none),
        *([Line(f"No clear difference to wins or Wounds: {'; '.join(rest)}.")] if rest else []),
    ]


def levers_page(result: LeversResult) -> Page:
    shifts = [*(shift for each in result.levers for shift in each.shifts), *(each.shift for each in result.rulings)]
    fights = fights_text([shift.runs for shift in shifts if not shift.identical] or [result.baseline.runs])
    return [
        Line(f"{result.name}: {fights} for each change on the same luck, seed {result.seed}", "title"),
        *([STOPPED] if result.partial else []),
        Line(answer(result), "answer"),
        *file_warnings(result.file_warnings),
        *warnings(result),
        *_dots(result),
        *_rulings(result),
        *_others(result),
        *([stars_note(result.comparisons)] if result.comparisons else []),
    ]
