"""The HTML report of `run`, whose parts other studies borrow."""

from itertools import zip_longest
from math import ceil
from typing import Any, Protocol

from sim.engine.tally import Figure
from sim.errors import BadInput
from sim.report.formats import charts
from sim.report.formats.canvas import BLUE, GREEN, GREY, ORANGE, PINK, RED, SKY, Ink
from sim.report.formats.charts import Row, Series
from sim.report.formats.layout import ROWS_A_PAGE, Block, Card, Chart, Report, Section, tables_of
from sim.report.formats.page import Grid, Line, file_warnings, mean_text, percent, percent_range, rate_text
from sim.report.html_views.story import story_of
from sim.report.views.run import SHOTS, adventure_grids, answer_of, deadliest_of, shots_grid, states_grid
from sim.studies.common.results import Estimate, Interval
from sim.studies.measures.figures import FightFigures, PartyCost, Typical
from sim.studies.run import AdventureResult, RunResult

MOST_COLUMNS = 40
MOST_CHARTED = 4  # encounters of an adventure, since each takes about a second to draw
HARDEST_CHARTED = 2  # of a longer one
WHISKERS = "Whiskers are 95% intervals."
_SHOT_INKS = dict(zip(SHOTS, (GREY, BLUE, SKY, PINK, GREEN, RED, ORANGE), strict=True))


class _Winner(Protocol):
    win_rate: float
    interval: Interval


def wins_of(figures: _Winner) -> Estimate:
    return Estimate(value=figures.win_rate, interval=figures.interval)


def rate_row(label: str, rate: Estimate, ink: Ink = BLUE) -> Row:
    return Row(label, rate, rate_text(rate), ink)


def rate_card(label: str, rate: Estimate) -> Card:
    return Card(
        label, percent(rate.value), percent_range(rate.interval) if len(set(rate.interval)) > 1 else "every time"
    )


def _outcome_rows(figures: FightFigures) -> list[Row]:
    rows = [rate_row(f"{name} wins", wins_of(side), RED) for name, side in figures.sides.items()]
    party = list(figures.sides).index(figures.party)
    rows.insert(0, rows.pop(party)._replace(ink=BLUE))
    return [*rows, rate_row("Draw", Estimate(value=figures.draw_rate, interval=figures.draw_interval), GREY)]


def outcomes_chart(figures: FightFigures) -> Chart:
    rows = [*_outcome_rows(figures), Row("", None), *_cost_rows(figures.cost)]
    return Chart("Who wins, and what it costs the party", charts.bars(rows, width=0.5), WHISKERS, 3)


def _instead_of_charts(figures: FightFigures) -> list[Block]:
    """The figures that are written on the charts of outcomes and length."""
    rows = [*_outcome_rows(figures), *_cost_rows(figures.cost)]
    return [Grid([row.label for row in rows], [[row.text for row in rows]], words=0), Line(_length_text(figures))]


def _length_text(figures: FightFigures) -> str:
    return f"Half are over by round {figures.rounds.median}, and nine in ten by round {figures.rounds.p90}."


def _cost_rows(cost: PartyCost) -> list[Row]:
    rates = {"Someone Wounded": cost.anyone_wounded, "Someone taken out": cost.anyone_out}
    return [rate_row(label, rate, ORANGE) for label, rate in rates.items()]


def length_chart(figures: FightFigures) -> Chart:
    length = figures.rounds
    endings = [("Party wins", BLUE, length.wins), ("Party loses", RED, length.losses), ("Draw", GREY, length.draws)]
    totals = list(map(sum, zip_longest(length.wins, length.losses, length.draws, fillvalue=0)))
    seen = [rounds for rounds, fights in enumerate(totals) if fights]
    step = ceil((seen[-1] - seen[0] + 1) / MOST_COLUMNS)
    starts = range(seen[0], seen[-1] + 1, step)
    parts = [
        Series(label, ink, [sum(fights[at : at + step]) / figures.runs for at in starts])
        for label, ink, fights in endings
        if any(fights)
    ]
    stacks = [sum(totals[at : at + step]) for at in starts]
    wholes = [Estimate.rate(Figure(figures.runs, fights, fights)) for fights in stacks]
    svg = charts.columns(starts, parts, wholes, "Rounds" if step == 1 else f"Rounds, in groups of {step}", 0.5)
    return Chart("How long it lasts", svg, _length_text(figures), 3)


def course_charts(figures: FightFigures) -> list[Chart]:
    course = figures.by_round
    curves = {
        "Focus left in the party": course.party_focus,
        "Marks left in its boxes": course.party_marks_left,
        "Enemies standing": course.enemies_standing,
    }
    curves = {title: curve for title, curve in curves.items() if any(each.value for each in curve)}
    return [
        Chart(
            title,
            charts.curves(range(len(curve)), {"": curve}, ("After round", ""), width=1 / len(curves)),
            sixths=6 // len(curves),
        )
        for title, curve in curves.items()
    ]


def shots_chart(figures: FightFigures) -> list[Chart]:
    shots = {name: [getattr(block.shots, key).value for key in SHOTS] for name, block in figures.combatants.items()}
    shots = {name: counts for name, counts in shots.items() if any(counts)}
    if not shots:
        return []
    title = "What became of the attacks at each"
    if len(shots) > ROWS_A_PAGE:
        title, shots = f"{title} of the first {ROWS_A_PAGE}", dict(list(shots.items())[:ROWS_A_PAGE])
    by_fate = zip(SHOTS.items(), zip(*shots.values(), strict=True), strict=True)
    parts = [Series(label, _SHOT_INKS[key], counts) for (key, label), counts in by_fate if any(counts)]
    svg = charts.shares(list(shots), parts, "Share of the attacks at one copy")
    return [Chart(title, svg, "The table has how many there are in a fight, each with its interval.")]


def typical_section(
    scenario: dict[str, Any], seed: int, loss: Typical | None, win: Typical | None = None, of: str = ""
) -> list[Section]:
    """A typical loss to read, or else a typical win."""
    if not (typical := loss or win):
        return []
    where = f" It is from {of}." if of else ""
    why = "A loss of the usual length." if loss else "The party never lost, so here is a win of the usual length."
    try:
        told: Block = story_of(scenario, seed, typical.fight)
    except BadInput as error:
        told = Line(f"It cannot be shown: {error}.", "warning")
    return [Section("A typical loss" if loss else "A typical win", [Line(why + where, "aside"), told])]


def _firings(figures: FightFigures) -> list[Grid]:
    rows = [
        [name, firing.label, mean_text(firing.per_fight)]
        for name, block in figures.combatants.items()
        for firing in block.firings
        if firing.written or not firing.never_fired
    ]
    return [Grid(["Each copy", "Step or trigger", "Times a fight"], rows, words=2)] if rows else []


def _warnings(figures: FightFigures) -> list[Block]:
    return [Line(warning, "warning") for warning in figures.warnings]


def _fight_report(result: RunResult) -> Report:
    party, rounds, cost = result.sides[result.party], result.rounds, result.cost
    cards = (
        rate_card("Party wins", wins_of(party)),
        Card("Rounds", f"{rounds.mean:.1f}", f"{rounds.interval[0]:.2f}–{rounds.interval[1]:.2f}"),
        rate_card("Boxes spent", cost.boxes_spent),
    )
    focus = (rate_card("Focus spent", cost.focus_spent),) if result.by_round.party_focus[0].value else ()
    note = Line("Means in their 95% bands. A fight that is over counts as it ended.", "aside")
    sections = [
        Section("", [*_warnings(result), outcomes_chart(result), length_chart(result)]),
        Section("Round by round", [*course_charts(result), note]),
        Section("Where the shots went", [*shots_chart(result), shots_grid(result)]),
        Section("How each combatant ends", [states_grid(result)]),
        Section("What each combatant does", [*_firings(result)]),
        *typical_section(result.scenario, result.seed, result.typical_loss, result.typical_win),
    ]
    return Report(result.name, answer_of(result), f"{result.runs:,} fights", sections, (*cards, *focus))


def _charted(result: AdventureResult) -> list[int]:
    """The numbers of a few encounters. The hardest end the most runs or, between equals, cost the most boxes."""
    tolls = {
        number: (leg.reached.value - leg.cleared.value, leg.fight.cost.boxes_spent.value)
        for number, leg in enumerate(result.encounters, 1)
        if leg.fight
    }
    hardest = sorted(tolls, key=tolls.__getitem__, reverse=True)[:HARDEST_CHARTED]
    return sorted(tolls if len(tolls) <= MOST_CHARTED else hardest)


def _adventure_report(result: AdventureResult) -> Report:
    cleared = charts.bars([rate_row(leg.name, leg.cleared) for leg in result.encounters], "Share of all runs")
    progress = Chart("Runs that get past each encounter", cleared, WHISKERS)
    sections = [Section("", [progress, *tables_of([*adventure_grids(result)])])]
    charted = _charted(result)
    if len(charted) < sum(bool(leg.fight) for leg in result.encounters):
        which = " and ".join(map(str, charted))
        note = f"Each encounter has its tables below. The hardest have charts too: numbers {which}."
        sections[0].blocks.append(Line(note, "aside"))
    for number, leg in enumerate(result.encounters, 1):
        if fight := leg.fight:
            note, shown = f"Of the {fight.runs:,} runs that reach it.", _instead_of_charts(fight)
            if number in charted:
                note += " Bands are 95% intervals."
                shown = [outcomes_chart(fight), length_chart(fight), *course_charts(fight), *shots_chart(fight)]
            blocks = [Line(note, "aside"), *_warnings(fight), *shown, shots_grid(fight), states_grid(fight)]
            sections.append(Section(f"{number}. {leg.name}", blocks))
    deadliest, last = deadliest_of(result), result.encounters[-1].fight
    sections += typical_section(
        result.scenario,
        result.seed,
        deadliest.typical_loss,
        last.typical_win if last else None,
        deadliest.name if deadliest.typical_loss else "",
    )
    cards = (rate_card("Wins every fight", wins_of(result)),)
    return Report(result.name, answer_of(result), f"{result.runs:,} runs", sections, cards)


def run_report(result: RunResult | AdventureResult) -> Report:
    report = _fight_report(result) if isinstance(result, RunResult) else _adventure_report(result)
    report.sections[0].blocks[:0] = file_warnings(result.file_warnings)
    return report._replace(description=result.scenario.get("description", ""))
