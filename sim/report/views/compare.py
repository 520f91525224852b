"""The view of `compare`."""

from collections.abc import Callable, Iterator

from sim.errors import BadInput
from sim.names import capital, spoken
from sim.report.formats.figures import Cell, Change, Mean, Measured, Percent, Phrase, Points
from sim.report.formats.layout import Card, Chart, Report, Section, body_of, in_pages
from sim.report.formats.page import Grid, Line, Page, details
from sim.report.formats.plots import BLUE, GREY, RED, Forest, Row
from sim.report.formats.spreadsheet import LAST, Record, fields
from sim.report.parts.changes import PathWords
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
from sim.report.parts.margins import aloud, small_table
from sim.report.parts.typical import typical_section
from sim.report.parts.wins import wins
from sim.report.view import View
from sim.studies.compare import CompareResult, Variant
from sim.studies.compare import Row as Compared

MOST_IN_DETAIL = 30  # comparisons; with more, only the win rate is charted
MOST_NAMED = 6
MOST_TOLD = 2  # variants, or changes of rating, that get a sentence each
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


def _label(variant: Variant, result: CompareResult) -> str:
    """A rule set or a file goes by its name. Edits and switches, which are named by their paths, go into words."""
    switches = {f"rules.{key}": value for key, value in (variant.rules or {}).items()}
    is_unnamed = any(variant.name.startswith(f"{key}=") for key in variant.rules or ())
    edits = variant.edits or (list(switches.items()) if is_unnamed else [])
    if not edits or {"rules.modifiers", "rules.triggers"} & switches.keys():
        return "the new rules" if is_unnamed else variant.name
    try:
        words = list(map(PathWords, result.scenarios.values()))
    except BadInput:  # a damaged record
        return variant.name
    said = []
    for path, value in edits:
        changes = {each.change(path, value) for each in words}
        said.append(changes.pop() if len(changes) == 1 else words[0].setting(path, value))
    return "; ".join(said)


def _in_words(result: CompareResult) -> CompareResult:
    """A copy to show. The JSON and the CSV keep the paths."""
    labels = {variant.name: _label(variant, result) for variant in result.variants}
    if len(set(labels.values())) < len(labels):
        return result
    variants = [each.model_copy(update={"name": labels[each.name]}) for each in result.variants]
    rows = [each.model_copy(update={"variant": labels[each.variant]}) for each in result.rows]
    return result.model_copy(update={"variants": variants, "rows": rows})


def _subject(variant: Variant) -> str:
    """To start a sentence. A file's name stays as it is typed."""
    name = variant.name
    return f"The change ({name})" if ": " in name else name if "." in name else capital(name)


def _overall(variant: Variant, result: CompareResult) -> str:
    rows = [row for row in result.rows if row.variant == variant.name]
    untested = [row for row in rows if is_untested(row)]
    if rows and untested == rows:
        labels = dict.fromkeys(f'"{each.label}"' for row in rows for each in row.untested)
        return f"{_subject(variant)} was not put to the test: {_some(list(labels))} never fired"
    where = f" (it was not put to the test in {_some([row.scenario for row in untested])})" if untested else ""
    return f"{_subject(variant)} {_verdicts(variant)}{where}"


def _verdicts(variant: Variant) -> str:
    helps, hurts = len(variant.helps_party_in), len(variant.hurts_party_in)
    total = helps + hurts + len(variant.unclear_in)
    if not helps and not hurts:
        return "makes no clear difference to who wins"
    if helps and hurts:
        return f"helps the party in {helps} of {total} scenarios, and hurts it in {hurts}"
    where = f"{helps or hurts} of {total}" if variant.unclear_in else "both" if total == 2 else f"all {total}"
    return f"{'helps' if helps else 'hurts'} the party" + f" in {where} scenarios" * (total > 1)


def _wins_either_way(row: Compared) -> Phrase:
    return Phrase("the party wins ", wins(row.after), " of the time with it, and ", wins(row.before), " without")


def _what_else(row: Compared) -> list[Phrase]:
    """Its rating, and what else moved if the wins did not."""
    said = [
        Phrase(f"{'The fight' if each.encounter == row.scenario else each.encounter} goes from {rating_text(each)}.")
        for each in row.rating_changes[:MOST_TOLD]
    ] or [Phrase(f"The rating stays {row.rating_after}.")] * bool(row.rating_after)
    if row.other_changes is not None:
        said.append(Phrase("It does change the fights: ", what_moved(row.other_changes, 1), "."))
    elif row.wounds.clear and row.verdict == "no clear difference":
        said.append(Phrase("The party's Wounds do change, by ", Change.of(row.wounds), " a fight."))
    return said


def _sentences(result: CompareResult) -> list[Phrase]:
    """Of a result `_in_words`."""
    most = max(result.rows, key=lambda row: abs(row.difference))
    overall = [Phrase(f"{_overall(variant, result)}.") for variant in result.variants]
    if len(result.rows) == 1:
        if is_untested(most):
            return [overall[0], Phrase("The party wins ", wins(most.before), " of the time either way.")]
        return [Phrase(_overall(result.variants[0], result), ": ", _wins_either_way(most), "."), *_what_else(most)]
    if len(overall) > MOST_TOLD:
        clear = sum(bool(each.helps_party_in or each.hurts_party_in) for each in result.variants)
        some = "all" if clear == len(overall) else clear or "none"
        overall = [Phrase(f"Of these {len(overall)} changes, {some} clearly move{'s' * (clear < 2)} who wins.")]
    if most.verdict == "no clear difference":
        return overall
    which = f" from {most.variant}" * (len(result.variants) > 1) + f" in {most.scenario}" * (len(result.scenarios) > 1)
    return [*overall, Phrase(f"The biggest change is{which}: ", _wins_either_way(most), ".")]


def answer(result: CompareResult) -> str:
    return aloud(*_sentences(_in_words(result)))


def warnings(result: CompareResult) -> list[Line]:
    """Of rules that never fired: first each variant's, then each scenario's own."""
    lines = []
    alike: dict[tuple[str, str], list[Compared]] = {}
    for row in result.rows:
        alike.setdefault((row.variant, str(row.untested)), []).append(row)
    for rows in alike.values():
        where = f" in {_some([row.scenario for row in rows])}" * (len(result.scenarios) > 1)
        lines += unfired_warning(rows[0].untested, f"{where} with {rows[0].variant}")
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
        ((each.value, spoken(block)) for row in rows for block, each in row.down_rates.items() if each.clear),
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


def _rating(row: Compared) -> str:
    """An adventure's is that of its hardest fight. An old record has only the changes."""
    if row.rating_before is None:
        return ratings_text(row.rating_changes) or "the same"
    return " → ".join(dict.fromkeys(map(str, (row.rating_before, row.rating_after))))


def _summary(result: CompareResult) -> Grid:
    rows: list[list[Cell]] = [
        [
            row.scenario,
            row.variant,
            _rating(row),
            Phrase(wins(row.before), " → ", wins(row.after)),
            "never fired" if is_untested(row) else change_in_wins(row) if change_in_wins(row).clear else "unclear",
            Phrase(Mean.of(row.before.wounds), " → ", Mean.of(row.after.wounds)),
        ]
        for row in result.rows
    ]
    named = [0] if len(result.variants) == 1 else [1] if len(result.scenarios) == 1 else [0, 1]
    grid = Grid(["Scenario", "With", "Rating", "Party wins", "Points", "Its Wounds"], rows, words=3)
    return grid.only_columns([*named, 2, 3, 4, 5])


def compare_page(saved: CompareResult) -> Page:
    result = _in_words(saved)
    fights, said = fights_text([row.runs for row in result.rows]), _sentences(result)
    page = opening(result, result.name, f"{fights} each way on the same luck", aloud(*said))
    return [*page, *warnings(result), *small_table(_summary(result), *said), *details(*_in_full(result))]


def _in_full(result: CompareResult) -> Page:
    page: Page = []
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


def compare_report(saved: CompareResult) -> Report:
    result = _in_words(saved)
    detail = [_measure_chart(result, key) for key in _MEASURES if len(result.rows) <= MOST_IN_DETAIL]
    most_moved = max(result.rows, key=lambda row: (bool(row.typical_loss), abs(row.difference)))
    baseline, where = result.scenarios[most_moved.scenario], f"{most_moved.scenario}, without any change"
    sections = [
        Section("", _win_charts(result)),
        Section("The figures", body_of(compare_page(saved))),
        Section("What else it changes", detail),
        *typical_section(baseline, result.seed, most_moved.typical_loss, of=where),
    ]
    sides = {"Party wins without": most_moved.before, "Party wins with": most_moved.after}
    cards = [Card(label, wins(side)) for label, side in sides.items() if len(result.rows) == 1]
    if cards and most_moved.rating_before:
        cards.append(Card("Rating without", most_moved.rating_before.capitalize()))
        cards.append(Card("Rating with", str(most_moved.rating_after).capitalize()))
    basis = f"{fights_text([row.runs for row in result.rows])} each way, on the same luck"
    name = result.name if len(result.scenarios) == 1 else f"Changes compared over {result.name}"
    return Report(name, answer(saved), basis, sections, cards)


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
            LAST: fields(row, "rating_before", "rating_after"),
        }


VIEW = View(CompareResult.model_validate, compare_page, compare_report, compare_records)
