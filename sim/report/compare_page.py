"""The page of `compare`."""

from sim.report.differences import STOPPED, difference_text, fights_text, points_text, rating_text, stars_note
from sim.report.page import Grid, Line, Page, percent
from sim.studies.compare import CompareResult, Row, Variant
from sim.studies.paired import Difference

MOST_NAMED = 6
_COLUMNS = ["Scenario", "Verdict", "Party wins", "Points", "Rounds", "Wounds", "Focus left"]


def _some(names: list[str]) -> str:
    more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
    return ", ".join(names[:MOST_NAMED]) + more


def _overall(variant: Variant) -> str:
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
    if len(result.rows) > 1:
        return "; ".join(map(_overall, result.variants)) + "."
    [row] = result.rows
    return (
        f"{_overall(result.variants[0])}: the party wins {percent(row.after.win_rate)} with it and "
        f"{percent(row.before.win_rate)} without ({points_text(row.difference, row.interval)} points)."
    )


def _cells(row: Row) -> list[str]:
    wins = Difference(value=row.difference, interval=row.interval, clear=row.verdict != "no clear difference")
    return [
        row.scenario,
        row.verdict,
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
        "Every fight went the same in": [row.scenario for row in rows if row.identical],
    }
    lines = [Line(f"{finding}: {_some(names)}.", indent=2) for finding, names in findings.items() if names]
    return [Line(f"{_overall(variant)}."), *lines]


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
    page += [*([STOPPED] if result.partial else []), Line(answer(result), "answer")]
    whom: Page = []
    for variant in result.variants:
        if rows := [row for row in result.rows if row.variant == variant.name]:
            page += [Line(f"With {variant.name}", "heading"), Grid(_COLUMNS, list(map(_cells, rows)), words=2)]
            whom += _whom(variant, rows)
    return [
        *page,
        Line("Each figure is the party's with the variant, less that without. The verdict is on wins.", "aside"),
        *([stars_note(result.comparisons)] if result.comparisons else []),
        Line("Whom it helps", "heading"),
        *whom,
        Line("Encounters that change rating", "heading"),
        *_ratings(result.rows),
    ]
