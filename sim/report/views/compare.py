"""The page of `compare`."""

from sim.report.formats.page import Grid, Line, Page, file_warnings, percent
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
)
from sim.studies.compare import CompareResult, Row, Variant
from sim.studies.measures.paired import Difference

MOST_NAMED = 6
_COLUMNS = ["Scenario", "Verdict", "Party wins", "Points", "Rounds", "Wounds", "Focus left"]


def _some(names: list[str]) -> str:
    more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
    return ", ".join(names[:MOST_NAMED]) + more


def is_untested(row: Row) -> bool:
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
        return f"{overall}. The party wins {percent(row.before.win_rate)} either way."
    others = "" if row.other_changes is None else f" It does change the fights: {moved_text(row.other_changes, 1)}."
    return (
        f"{overall}: the party wins {percent(row.after.win_rate)} with it and "
        f"{percent(row.before.win_rate)} without ({points_text(row.difference, row.interval)} points).{others}"
    )


def warnings(result: CompareResult) -> list[Line]:
    """Each variant's rules that never fired, then each scenario's own."""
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


def _cells(row: Row) -> list[str]:
    wins = Difference(value=row.difference, interval=row.interval, clear=row.verdict != "no clear difference")
    return [
        row.scenario,
        "never fired" if is_untested(row) else row.verdict,
        f"{percent(row.before.win_rate)} to {percent(row.after.win_rate)}",
        difference_text(wins, is_rate=True),
        *map(difference_text, (row.rounds, row.wounds, row.focus_left)),
    ]


def _whom(variant: Variant, rows: list[Row]) -> Page:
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
            lines.append(Line(f"{same} What changed: {moved_text(row.other_changes)}.", indent=2))
    return lines


def _ratings(rows: list[Row]) -> Page:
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
    page: Page = [Line(f"{result.name}: {fights} each way on the same luck, seed {result.seed}", "title")]
    page += [
        *([STOPPED] if result.partial else []),
        Line(answer(result), "answer"),
        *file_warnings(result.file_warnings),
        *warnings(result),
    ]
    whom: Page = []
    for variant in result.variants:
        if rows := [row for row in result.rows if row.variant == variant.name]:
            page += [Line(f"With {variant.name}", "heading"), Grid(_COLUMNS, list(map(_cells, rows)), words=2)]
            whom += [Line(f"{_overall(variant, result)}."), *_whom(variant, rows)]
    return [
        *page,
        Line("Each figure is the party's with the variant, less that without. The verdict is on wins.", "aside"),
        *([stars_note(result.comparisons)] if result.comparisons else []),
        Line("Whom it helps", "heading"),
        *whom,
        Line("Encounters that change rating", "heading"),
        *_ratings(result.rows),
    ]
