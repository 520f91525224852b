"""The HTML reports of `compare` and `levers`."""

from collections.abc import Callable

from sim.report.formats import charts
from sim.report.formats.canvas import BLUE, GREY, RED, short
from sim.report.formats.charts import Row, Scale
from sim.report.formats.layout import Block, Chart, Report, Section, in_pages, tables_of
from sim.report.formats.page import Line
from sim.report.html_views.run_html import rate_card, typical_section, wins_of
from sim.report.views import compare as compare_page
from sim.report.views import levers as levers_page
from sim.report.views.differences import difference_text, fights_text, value_text
from sim.studies.common.results import Estimate
from sim.studies.compare import CompareResult
from sim.studies.compare import Row as Compared
from sim.studies.levers import LeversResult, Shift
from sim.studies.measures.paired import Difference

MOST_IN_DETAIL = 30  # comparisons; with more, only the win rate is drawn
MOST_LEVERS = 16
POINTS = "Change in the party’s win rate, in points"
STARS = "Whiskers are 95% intervals. * marks a clear difference, allowing for how many were measured."

_VERDICTS = {BLUE: "Helps the party", RED: "Hurts the party", GREY: "No clear difference"}
_MOVES = {BLUE: "Clearly more", RED: "Clearly less", GREY: "No clear difference"}
_MEASURES = {"rounds": "Length, in rounds", "wounds": "The party’s Wounds", "focus_left": "The party’s Focus left"}


def _row(label: str, change: Difference, *, is_rate: bool = True) -> Row:
    ink = GREY if not change.clear else BLUE if change.value > 0 else RED
    estimate = Estimate(value=change.value, interval=change.interval)
    return Row(label, estimate, difference_text(change, is_rate=is_rate).strip(), ink)


def _wins(row: Compared) -> Difference:
    return Difference(value=row.difference, interval=row.interval, clear=row.verdict != "no clear difference")


def _grouped(result: CompareResult, read: Callable[[Compared], Difference], is_rate: bool) -> list[Row]:
    if len(result.scenarios) == 1:
        return [_row(row.variant, read(row), is_rate=is_rate) for row in result.rows]
    rows = []
    for variant in result.variants:
        rows.append(Row(f"With {variant.name}", None))
        rows += [_row(row.scenario, read(row), is_rate=is_rate) for row in result.rows if row.variant == variant.name]
    return rows


def forest_charts(result: CompareResult) -> list[Chart]:
    rows = _grouped(result, _wins, True)
    edges = [0, *(edge for row in result.rows for edge in row.interval)]
    margin = 0.05 * (max(edges) - min(edges)) or 0.01
    limits = (min(edges) - margin, max(edges) + margin)
    return [
        Chart(title, charts.forest(part, POINTS, key=_VERDICTS, limits=limits), STARS)
        for title, part in in_pages("What it does to who wins", rows)
    ]


def _measure_chart(result: CompareResult, key: str) -> Chart:
    rows = _grouped(result, lambda row: getattr(row, key), False)
    return Chart(_MEASURES[key], charts.forest(rows, "With the change, less without", "number", key=_MOVES))


def compare_report(result: CompareResult) -> Report:
    detail = [_measure_chart(result, key) for key in _MEASURES if len(result.rows) <= MOST_IN_DETAIL]
    most_moved = max(result.rows, key=lambda row: (bool(row.typical_loss), abs(row.difference)))
    baseline, where = result.scenarios[most_moved.scenario], f"{most_moved.scenario}, without any change"
    sections = [
        Section("", [*forest_charts(result)]),
        Section("The figures", tables_of(compare_page.compare_page(result))),
        Section("What else it changes", [*detail]),
        *typical_section(baseline, result.seed, most_moved.typical_loss, of=where),
    ]
    sides = {"Party wins without": most_moved.before, "Party wins with": most_moved.after}
    cards = tuple(rate_card(label, wins_of(side)) for label, side in sides.items() if len(result.rows) == 1)
    basis = f"{fights_text([row.runs for row in result.rows])} each way, on the same luck"
    title = result.name if len(result.scenarios) == 1 else f"Changes compared over {result.name}"
    return Report(title, compare_page.answer(result), basis, sections, cards)


def _tornado(result: LeversResult, key: str, title: str, axis: str, scale: Scale) -> Chart:
    def size(shifts: list[Shift]) -> float:
        return max(abs(float(getattr(shift, key).value)) for shift in shifts)

    levers = sorted(result.levers, key=lambda lever: -size(lever.shifts))[:MOST_LEVERS]
    sides = {
        label: [_row("", getattr(shift, key), is_rate=scale == "points") if shift else None for shift in shifts]
        for label, shifts in {
            "One less": [lever.less for lever in levers],
            "One more": [lever.more for lever in levers],
        }.items()
    }
    labels = [f"{short(lever.combatant, 24)}: {lever.stat} {lever.value}" for lever in levers]
    return Chart(title, charts.tornado(labels, sides, axis, scale), f"At the right: one less / one more. {STARS}")


def levers_report(result: LeversResult) -> Report:
    drawn: list[Block] = []
    if result.levers:
        drawn.append(_tornado(result, "win_rate", "What one dot does to who wins", POINTS, "points"))
    if any(shift.wounds.clear for lever in result.levers for shift in lever.shifts):
        drawn.append(_tornado(result, "wounds", "What it does to the cost", "Change in the party’s Wounds", "number"))
    rulings = [each for each in result.rulings if not each.shift.identical][:MOST_LEVERS]
    if rows := [_row(f"{each.rule}: {value_text(each.reading)}", each.shift.win_rate) for each in rulings]:
        drawn.append(Chart("Rulings read another way", charts.forest(rows, POINTS, key=_VERDICTS), STARS))
    meanings = {each.rule: each.meaning for each in rulings}
    sections = [
        Section("", drawn),
        Section("The figures", tables_of(levers_page.levers_page(result))),
        Section("What the rulings mean", [Line(f"{rule}: {meaning}") for rule, meaning in meanings.items()]),
        *typical_section(result.scenario, result.seed, result.typical_loss),
    ]
    basis = f"{result.baseline.runs:,} fights for each change, on the same luck"
    return Report(result.name, levers_page.answer(result), basis, sections)
