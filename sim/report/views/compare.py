"""The view of `compare`."""

from collections.abc import Callable, Iterator

from sim.report.formats.figures import Cell, Change, Measured, Percent, Phrase, Points
from sim.report.formats.layout import Card, Chart, Report, Section, body_of, in_pages
from sim.report.formats.page import Grid, Line, Page
from sim.report.formats.plots import BLUE, GREY, RED, Forest, Row
from sim.report.formats.spreadsheet import Record, fields
from sim.report.parts.differences import (
    POINTS,
    STARS,
    VERDICTS,
    change_row,
    rating_text,
    ratings_text,
    rules_among,
    stars_note,
    unfired_warning,
    what_moved,
)
from sim.report.parts.headings import fights_text, opening
from sim.report.parts.typical import typical_section
from sim.report.parts.wins import wins
from sim.report.view import View
from sim.studies.compare import CompareResult, Variant
from sim.studies.compare import Row as Compared

MOST_IN_DETAIL = 30  # comparisons; with more, only the win rate is charted
MOST_NAMED = 6
_COLUMNS = ["Scenario", "Verdict", "Party wins", "Points", "Rounds", "Wounds", "Focus left"]
_MOVES = {BLUE: "Clearly more", RED: "Clearly less", GREY: "No clear difference"}
_MEASURES = {"rounds": "Length, in rounds", "wounds": "The party’s Wounds", "focus_left": "The party’s Focus left"}


def _some(names: list[str]) -> str:
    more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
    return ", ".join(names[:MOST_NAMED]) + more


def change_in_wins(row: Compared) -> Points:
    return Points(row.difference, row.interval, row.verdict != "no clear difference")


def is_untested(row: Compared) -> bool:
    """Nothing changed, and a rule that never fired may be why."""
    moves = row.difference or row.rounds.value or row.wounds.value or row.focus_left.value
    return not moves and row.other_changes is None and any(not each.encounters for each in row.untested)


def _overall(variant: Variant, result: CompareResult) -> str:
    rows = [row for row in result.rows if row.variant == variant.name]
    untested = [row for row in rows if is_untested(row)]
    if rows and untested == rows:
        labels = dict.fromkeys(f'"{each.label}"' for row in rows for each in row.untested)
        return f"{variant.name} was not put to the test: {_some(list(labels))} never fired"
    where = f" (it was not put to the test in {_some([row.scenario for row in untested])})" if untested else ""
    return _verdicts(variant) + where


def _verdicts(variant: Variant) -> str:
    counts = {"helps the party": len(variant.helps_party_in), "hurts the party": len(variant.hurts_party_in)}
    total = sum(counts.values()) + len(variant.unclear_in)
    found = [f"{verdict} in {count}" for verdict, count in counts.items() if count]
    if not found:
        return f"{variant.name} makes no clear difference to who wins"
    if total == 1:
        return f"{variant.name} {max(counts, key=counts.__getitem__)}"
    return f"{variant.name} {' and '.join(found)} of {total} scenarios"


def answer(result: CompareResult) -> str:
    """The whole study in a sentence."""
    overall = "; ".join(_overall(variant, result) for variant in result.variants)
    if len(result.rows) > 1:
        return f"{overall}."
    [row] = result.rows
    if is_untested(row):
        return f"{overall}. The party wins {Percent(row.before.win_rate)} either way."
    others = "" if row.other_changes is None else f" It does change the fights: {what_moved(row.other_changes, 1)}."
    return (
        f"{overall}: the party wins {Percent(row.after.win_rate)} with it and "
        f"{Percent(row.before.win_rate)} without ({Points(row.difference, row.interval)} points).{others}"
    )


def warnings(result: CompareResult) -> list[Line]:
    """Of rules that never fired: first each variant's, then each scenario's own."""
    lines = []
    for row in result.rows:
        where = f" in {row.scenario}" * (len(result.scenarios) > 1)
        lines += unfired_warning(row.untested, f"{where} with {row.variant}")
    for name in result.scenarios:
        rows = [row for row in result.rows if row.scenario == name]
        where = f" in {name}" * (len(result.scenarios) > 1)
        for each in rules_among(max(rows, key=lambda row: row.runs).never_fired_before) if rows else ():
            either = all(each in row.never_fired for row in rows)
            lines += unfired_warning([each], f"{where}{', with or' if either else ''} without the change")
    return lines


# The page, for the terminal and Markdown


def _cells(row: Compared) -> list[Cell]:
    return [
        row.scenario,
        "never fired" if is_untested(row) else row.verdict,
        Phrase(Percent(row.before.win_rate), " to ", Percent(row.after.win_rate)),
        change_in_wins(row),
        *map(Change.starred, (row.rounds, row.wounds, row.focus_left)),
    ]


def _whom(variant: Variant, rows: list[Compared]) -> Page:
    moves = sorted(
        ((each.value, block) for row in rows for block, each in row.down_rates.items() if each.clear),
        key=lambda move: -abs(move[0]),
    )
    rises = {block: {value > 0 for value, other in moves if other == block} for _, block in moves}
    findings = {
        "The party wins more often in": variant.helps_party_in,
        "The party wins less often in": variant.hurts_party_in,
        "The party takes fewer Wounds in": [row.scenario for row in rows if row.wounds.clear and row.wounds.value < 0],
        "The party takes more Wounds in": [row.scenario for row in rows if row.wounds.clear and row.wounds.value > 0],
        "Knocked out less often": [block for block, ways in rises.items() if ways == {False}],
        "Knocked out more often": [block for block, ways in rises.items() if ways == {True}],
        "Knocked out more in some fights and less in others": [block for block in rises if len(rises[block]) > 1],
        "Every fight went the same in": [row.scenario for row in rows if row.identical and not is_untested(row)],
    }
    lines: Page = [Line(f"{finding}: {_some(names)}.", indent=2) for finding, names in findings.items() if names]
    for row in rows:
        if row.other_changes is not None:
            same = f"In {row.scenario} the party's wins, rounds, Wounds and Focus were the same in every fight."
            lines.append(Line(f"{same} What changed: {what_moved(row.other_changes)}.", indent=2))
    return lines


def _ratings(rows: list[Compared]) -> Page:
    changes = [
        [
            row.scenario if row.scenario.startswith(change.encounter) else f"{row.scenario}: {change.encounter}",
            row.variant,
            rating_text(change),
        ]
        for row in rows
        for change in row.rating_changes
    ]
    return [Grid(["Encounter", "With", "Rating"], changes, words=3) if changes else Line("None.")]


def compare_page(result: CompareResult) -> Page:
    fights = fights_text([row.runs for row in result.rows])
    page = opening(result, result.name, f"{fights} each way on the same luck", answer(result))
    page += warnings(result)
    whom: Page = []
    for variant in result.variants:
        if rows := [row for row in result.rows if row.variant == variant.name]:
            page += [Line(f"With {variant.name}", "heading"), Grid(_COLUMNS, list(map(_cells, rows)), words=2)]
            whom += [Line(f"{_overall(variant, result)}."), *_whom(variant, rows)]
    return [
        *page,
        Line("Each figure is the party's with the variant, less that without. The verdict is on wins.", "aside"),
        *stars_note(result.comparisons),
        Line("Whom it helps", "heading"),
        *whom,
        Line("Encounters that change rating", "heading"),
        *_ratings(result.rows),
    ]


# The HTML report


def _chart_rows(result: CompareResult, read: Callable[[Compared], Change]) -> list[Row]:
    if len(result.scenarios) == 1:
        return [change_row(row.variant, read(row)) for row in result.rows]
    rows = []
    for variant in result.variants:
        rows.append(Row(f"With {variant.name}"))
        rows += [change_row(row.scenario, read(row)) for row in result.rows if row.variant == variant.name]
    return rows


def _win_charts(result: CompareResult) -> list[Chart]:
    rows = _chart_rows(result, change_in_wins)
    edges = [0, *(edge for row in result.rows for edge in row.interval)]
    margin = 0.05 * (max(edges) - min(edges)) or 0.01
    limits = (min(edges) - margin, max(edges) + margin)
    return [
        Chart(name, Forest(part, POINTS, key=VERDICTS, limits=limits), STARS)
        for name, part in in_pages("What it does to who wins", rows)
    ]


def _measure_chart(result: CompareResult, key: str) -> Chart:
    rows = _chart_rows(result, lambda row: Change.starred(getattr(row, key)))
    return Chart(_MEASURES[key], Forest(rows, "With the change, less without", "number", key=_MOVES))


def compare_report(result: CompareResult) -> Report:
    detail = [_measure_chart(result, key) for key in _MEASURES if len(result.rows) <= MOST_IN_DETAIL]
    most_moved = max(result.rows, key=lambda row: (bool(row.typical_loss), abs(row.difference)))
    baseline, where = result.scenarios[most_moved.scenario], f"{most_moved.scenario}, without any change"
    sections = [
        Section("", _win_charts(result)),
        Section("The figures", body_of(compare_page(result))),
        Section("What else it changes", detail),
        *typical_section(baseline, result.seed, most_moved.typical_loss, of=where),
    ]
    sides = {"Party wins without": most_moved.before, "Party wins with": most_moved.after}
    cards = [Card(label, wins(side)) for label, side in sides.items() if len(result.rows) == 1]
    basis = f"{fights_text([row.runs for row in result.rows])} each way, on the same luck"
    name = result.name if len(result.scenarios) == 1 else f"Changes compared over {result.name}"
    return Report(name, answer(result), basis, sections, cards)


# The CSV file


def compare_records(result: CompareResult) -> Iterator[Record]:
    for row in result.rows:
        yield {
            **fields(row, "scenario", "variant", "verdict"),
            "difference": Measured(row.difference, row.interval),
            "before_win_rate": wins(row.before),
            "after_win_rate": wins(row.after),
            **fields(row, *_MEASURES, prefix="change_in_"),
            "rating_changes": ratings_text(row.rating_changes),
            "runs": row.runs,
        }


VIEW = View(CompareResult.model_validate, compare_page, compare_report, compare_records)
