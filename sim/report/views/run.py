"""The view of `run`, for one fight or a whole adventure."""

from collections.abc import Iterator
from itertools import zip_longest
from math import ceil
from typing import Any

from sim.engine.tally import Figure
from sim.report.formats.figures import Bar, Cell, Estimated, Mean, Measured, Percent, Range, Rate
from sim.report.formats.layout import ROWS_A_PAGE, WHISKERS, Block, Card, Chart, Report, Section
from sim.report.formats.page import Grid, Line, Page
from sim.report.formats.plots import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    PINK,
    RED,
    SKY,
    Bars,
    Columns,
    Curves,
    Row,
    Series,
    Shares,
)
from sim.report.formats.spreadsheet import Record
from sim.report.parts.headings import file_warnings, partial_warning, play_note, title
from sim.report.parts.typical import deadliest_of, typical_section
from sim.report.parts.wins import wins, wins_text
from sim.report.view import View
from sim.studies.common.results import Estimate
from sim.studies.measures.figures import CombatantFigures, FightFigures, PartyCost
from sim.studies.run import AdventureResult, RunResult

MOST_COLUMNS = 40
MOST_CHARTED = 4  # encounters of an adventure, since each takes about a second to draw
HARDEST_CHARTED = 2  # of a longer one
SELDOM = 0.1  # times a fight; what was not written and is rarer than this is left to the report

_SHOTS = {
    "missed": "Missed",
    "deflected_free": "Deflected free",
    "deflected_rolled": "By a roll",
    "resisted": "Resisted",
    "soaked": "Soaked",
    "hurt": "Hurt",
    "affected": "Affected",
}
_STATES = {
    "down_rate": "Knocked out",
    "succumbed_rate": "Succumbed",
    "fled_rate": "Fled",
    "wounds_mean": "Wounds",
    "traumas_mean": "Traumas",
    "focus_left_mean": "Focus left",
    "marks_dealt_mean": "Marks dealt",
    "marks_taken_mean": "Marks taken",
}
_ONLY_IF_SEEN = ("succumbed_rate", "fled_rate", "traumas_mean", "resisted", "affected")
_SHOT_INKS = dict(zip(_SHOTS, (GREY, BLUE, SKY, PINK, GREEN, RED, ORANGE), strict=True))


def answer(result: RunResult | AdventureResult) -> str:
    if isinstance(result, AdventureResult):
        return f"The party wins every fight in {wins_text(result, 'runs')}."
    return f"The party ({result.party}) wins {wins_text(result.sides[result.party], 'fights')}."


def _basis(result: RunResult | AdventureResult) -> str:
    return f"{result.runs:,} {'fights' if isinstance(result, RunResult) else 'runs'}"


def _length(figures: FightFigures) -> Mean:
    return Mean(figures.rounds.mean, figures.rounds.interval)


def _draws(figures: FightFigures) -> Rate:
    return Rate(figures.draw_rate, figures.draw_interval)


def _figure(block: CombatantFigures, key: str) -> Measured:
    estimate = getattr(block.shots, key) if key in _SHOTS else block.estimate(key)
    return Rate.of(estimate) if key.endswith("_rate") else Mean.of(estimate)


def _seen(figures: FightFigures, key: str) -> dict[str, Measured]:
    """This figure, for each stat block in which it is not 0."""
    return {name: figure for name, block in figures.combatants.items() if (figure := _figure(block, key)).value}


def _block_grids(figures: FightFigures, *, with_rare: bool = True) -> list[Grid]:
    """How each stat block ends, and what became of the attacks at it."""
    grids = []
    for heading, columns in (("Each copy", _STATES), ("Attacks at each", _SHOTS)):
        keys = [key for key in columns if key not in _ONLY_IF_SEEN or (with_rare and _seen(figures, key))]
        rows: list[list[Cell]] = [
            [name if block.count == 1 else f"{name} ×{block.count}", *(_figure(block, key) for key in keys)]
            for name, block in figures.combatants.items()
        ]
        grids.append(Grid([heading, *(columns[key] for key in keys)], rows))
    return grids


def _adventure_grids(result: AdventureResult) -> list[Grid]:
    progress: list[list[Cell]] = [
        [leg.name, leg.then, Rate.of(leg.reached), Rate.of(leg.cleared), Bar(leg.cleared.value, 16)]
        for leg in result.encounters
    ]
    progress[-1][1] = ""
    shape: list[list[Cell]] = [
        [
            fight.name,
            _length(fight),
            Rate.of(fight.cost.boxes_spent),
            Rate.of(fight.cost.focus_spent),
            Mean.of(fight.cost.wounds),
            Rate.of(fight.cost.anyone_out),
        ]
        for fight in _fights(result)
    ]
    return [
        Grid(["Encounter", "Then", "Reached", "Cleared", ""], progress, words=2),
        Grid(["The party after it", "Rounds", "Boxes spent", "Focus spent", "Wounds", "Someone out"], shape),
    ]


def _fights(result: RunResult | AdventureResult) -> list[FightFigures]:
    """Of an adventure, those that some run reached."""
    return [result] if isinstance(result, RunResult) else [leg.fight for leg in result.encounters if leg.fight]


# The page, for the terminal and Markdown


def _outcomes(figures: FightFigures) -> Grid:
    rates = [*((f"{name} wins", wins(side)) for name, side in figures.sides.items()), ("draw", _draws(figures))]
    rows = [(label, Percent(rate.value), Range(rate.interval), Bar(rate.value, 30)) for label, rate in rates]
    return Grid(["Outcome", "Rate", "95% interval", ""], rows, titled=False)


def _rare_lines(figures: FightFigures) -> Iterator[Line]:
    """The rarer figures get a line each and no column, so that the tables fit a terminal."""
    for key in _ONLY_IF_SEEN:
        if seen := _seen(figures, key):
            listed = ", ".join(f"{name} {figure.text(tight=True)}" for name, figure in seen.items())
            yield Line(f"{(_STATES | _SHOTS)[key]}: {listed}")


def _firing_lines(figures: FightFigures) -> Iterator[Line]:
    """How often each step and trigger fires. Left out for a stat block that only ever attacks."""
    for name, block in figures.combatants.items():
        shown = [each for each in block.firings if each.written or each.per_fight.value >= SELDOM]
        if len(shown) > 1 or any(each.written for each in shown):
            uses = "; ".join(f"{each.label} {Mean.of(each.per_fight).text(tight=True)}" for each in shown)
            yield Line(f"{name}, per fight: {uses}", "aside")


def _fight_page(result: RunResult) -> Page:
    rounds, cost = result.rounds, result.cost
    wounded, down, either = map(Rate.of, (cost.anyone_wounded, cost.anyone_down, cost.anyone_wounded_or_down))
    return [
        _outcomes(result),
        Line(f"Length: {_length(result)} rounds; from {rounds.p10} to {rounds.p90} (10th to 90th percentile)."),
        Line(f"Party: anyone Wounded {wounded}, knocked out {down}, either {either}."),
        *_block_grids(result, with_rare=False),
        *_rare_lines(result),
        *_firing_lines(result),
    ]


def run_page(result: RunResult | AdventureResult) -> Page:
    return [
        title(result, result.name, _basis(result)),
        *partial_warning(result),
        Line(answer(result), "answer"),
        *play_note(result),
        *(_fight_page(result) if isinstance(result, RunResult) else _adventure_grids(result)),
        *file_warnings(result),
        *(
            Line(f"Warning: {warning}" if fight is result else f"Warning, {fight.name}: {warning}", "warning")
            for fight in _fights(result)
            for warning in fight.warnings
        ),
    ]


def _replays(result: RunResult | AdventureResult, scenario: str) -> Page:
    typicals = {"win": _fights(result)[-1].typical_win, "loss": deadliest_of(result).typical_loss}
    return [
        Line(f"Typical {what}: holotable replay {scenario} --seed {result.seed} --fight {typical.fight}", "command")
        for what, typical in typicals.items()
        if typical
    ]


# The HTML report


def _outcome_rows(figures: FightFigures) -> list[Row]:
    rows = [Row(f"{name} wins", wins(side), RED) for name, side in figures.sides.items()]
    party = list(figures.sides).index(figures.party)
    rows.insert(0, rows.pop(party)._replace(ink=BLUE))
    return [*rows, Row("Draw", _draws(figures), GREY)]


def _outcomes_chart(figures: FightFigures) -> Chart:
    rows = [*_outcome_rows(figures), Row(""), *_cost_rows(figures.cost)]
    return Chart("Who wins, and what it costs the party", Bars(rows, width=0.5), WHISKERS, 3)


def _instead_of_charts(figures: FightFigures) -> list[Block]:
    """The figures that are written on the charts of outcomes and length."""
    rows = [*_outcome_rows(figures), *_cost_rows(figures.cost)]
    return [
        Grid([row.label for row in rows], [[row.figure or "" for row in rows]], words=0),
        Line(_length_text(figures)),
    ]


def _length_text(figures: FightFigures) -> str:
    return f"Half are over by round {figures.rounds.median}, and nine in ten by round {figures.rounds.p90}."


def _cost_rows(cost: PartyCost) -> list[Row]:
    rates = {"Someone Wounded": cost.anyone_wounded, "Someone taken out": cost.anyone_out}
    return [Row(label, Rate.of(rate), ORANGE) for label, rate in rates.items()]


def _length_chart(figures: FightFigures) -> Chart:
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
    plot = Columns(starts, parts, wholes, "Rounds" if step == 1 else f"Rounds, in groups of {step}", 0.5)
    return Chart("How long it lasts", plot, _length_text(figures), 3)


def _course_charts(figures: FightFigures) -> list[Chart]:
    course = figures.by_round
    curves = {
        "Focus left in the party": course.party_focus,
        "Marks left in its boxes": course.party_marks_left,
        "Enemies standing": course.enemies_standing,
    }
    curves = {heading: curve for heading, curve in curves.items() if any(each.value for each in curve)}
    return [
        Chart(
            heading,
            Curves(range(len(curve)), {"": curve}, ("After round", ""), width=1 / len(curves)),
            sixths=6 // len(curves),
        )
        for heading, curve in curves.items()
    ]


def _shots_chart(figures: FightFigures) -> list[Chart]:
    shots = {name: [getattr(block.shots, key).value for key in _SHOTS] for name, block in figures.combatants.items()}
    shots = {name: counts for name, counts in shots.items() if any(counts)}
    if not shots:
        return []
    heading = "What became of the attacks at each"
    if len(shots) > ROWS_A_PAGE:
        heading, shots = f"{heading} of the first {ROWS_A_PAGE}", dict(list(shots.items())[:ROWS_A_PAGE])
    by_fate = zip(_SHOTS.items(), zip(*shots.values(), strict=True), strict=True)
    parts = [Series(label, _SHOT_INKS[key], counts) for (key, label), counts in by_fate if any(counts)]
    plot = Shares(list(shots), parts, "Share of the attacks at one copy")
    return [Chart(heading, plot, "The table has how many there are in a fight, each with its interval.")]


def _firing_grid(figures: FightFigures) -> list[Grid]:
    rows = [
        (name, firing.label, Mean.of(firing.per_fight))
        for name, block in figures.combatants.items()
        for firing in block.firings
        if firing.written or not firing.never_fired
    ]
    return [Grid(["Each copy", "Step or trigger", "Times a fight"], rows, words=2)] if rows else []


def _warnings(figures: FightFigures) -> list[Block]:
    return [Line(warning, "warning") for warning in figures.warnings]


def _fight_report(result: RunResult) -> tuple[list[Section], list[Card]]:
    cards = [
        Card("Party wins", wins(result.sides[result.party])),
        Card("Rounds", _length(result)),
        Card("Boxes spent", Rate.of(result.cost.boxes_spent)),
        *([Card("Focus spent", Rate.of(result.cost.focus_spent))] if result.by_round.party_focus[0].value else []),
    ]
    states, shots = _block_grids(result)
    note = Line("Means in their 95% bands. A fight that is over counts as it ended.", "aside")
    cautions = [*file_warnings(result), *play_note(result), *_warnings(result)]
    sections = [
        Section("", [*cautions, _outcomes_chart(result), _length_chart(result)]),
        Section("Round by round", [*_course_charts(result), note]),
        Section("Where the shots went", [*_shots_chart(result), shots]),
        Section("How each combatant ends", [states]),
        Section("What each combatant does", _firing_grid(result)),
        *typical_section(result.scenario, result.seed, result.typical_loss, result.typical_win),
    ]
    return sections, cards


def _charted(result: AdventureResult) -> list[int]:
    """The numbers of the encounters that get charts. The hardest are those that end most runs, then cost most boxes."""
    tolls = {
        number: (leg.reached.value - leg.cleared.value, leg.fight.cost.boxes_spent.value)
        for number, leg in enumerate(result.encounters, 1)
        if leg.fight
    }
    hardest = sorted(tolls, key=tolls.__getitem__, reverse=True)[:HARDEST_CHARTED]
    return sorted(tolls if len(tolls) <= MOST_CHARTED else hardest)


def _adventure_report(result: AdventureResult) -> tuple[list[Section], list[Card]]:
    cleared = Bars([Row(leg.name, Rate.of(leg.cleared)) for leg in result.encounters], "Share of all runs")
    progress = Chart("Runs that get past each encounter", cleared, WHISKERS)
    overview: list[Block] = [*file_warnings(result), *play_note(result), progress, *_adventure_grids(result)]
    charted = _charted(result)
    if len(charted) < len(_fights(result)):
        which = " and ".join(map(str, charted))
        note = f"Each encounter has its tables below. The hardest have charts too: numbers {which}."
        overview.append(Line(note, "aside"))
    sections = [Section("", overview)]
    for number, leg in enumerate(result.encounters, 1):
        if fight := leg.fight:
            note, shown = f"Of the {fight.runs:,} runs that reach it.", _instead_of_charts(fight)
            if number in charted:
                note += " Bands are 95% intervals."
                shown = [_outcomes_chart(fight), _length_chart(fight), *_course_charts(fight), *_shots_chart(fight)]
            blocks = [Line(note, "aside"), *_warnings(fight), *shown, *reversed(_block_grids(fight))]
            sections.append(Section(f"{number}. {leg.name}", blocks))
    deadliest, last = deadliest_of(result), result.encounters[-1].fight
    sections += typical_section(
        result.scenario,
        result.seed,
        deadliest.typical_loss,
        last.typical_win if last else None,
        deadliest.name if deadliest.typical_loss else "",
    )
    return sections, [Card("Wins every fight", wins(result))]


def run_report(result: RunResult | AdventureResult) -> Report:
    sections, cards = _fight_report(result) if isinstance(result, RunResult) else _adventure_report(result)
    return Report(result.name, answer(result), _basis(result), sections, cards, result.scenario.get("description", ""))


# The CSV file


def _fight_figures(figures: FightFigures) -> Iterator[tuple[str, str, str, int | None, Estimated | int]]:
    """Group, name, figure, round and value."""
    length = figures.rounds
    yield from (("side", name, "win_rate", None, wins(side)) for name, side in figures.sides.items())
    yield "fight", "", "draw_rate", None, _draws(figures)
    yield "fight", "", "rounds_mean", None, _length(figures)
    yield from (("fight", "", f"rounds_{key}", None, getattr(length, key)) for key in ("p10", "median", "p90"))
    yield from (("party", figures.party, key, None, cost) for key, cost in figures.cost)
    for name, block in figures.combatants.items():
        yield from (("combatant", name, key, None, block.estimate(key)) for key in block.intervals)
        yield from (("attacks_at", name, key, None, shots) for key, shots in block.shots)
        yield from ((each.kind, name, each.label, None, each.per_fight) for each in block.firings)
    for key, curve in figures.by_round:
        yield from (("by_round", "", key, at, each) for at, each in enumerate(curve))
    for key in ("wins", "losses", "draws"):
        yield from (("ended_in", "", key, at, fights) for at, fights in enumerate(getattr(length, key)) if fights)


def _record(
    of: FightFigures | AdventureResult, group: str, name: str, figure: str, at: int | None, value: Estimated | int
) -> Record:
    middle, low, high = (value, None, None) if isinstance(value, int) else (value.value, *value.interval)
    where = {"scenario": of.name, "group": group, "name": name, "figure": figure, "round": at}
    return where | {"value": middle, "low": low, "high": high, "runs": of.runs}


def run_records(result: RunResult | AdventureResult) -> Iterator[Record]:
    """One row for each figure."""
    if isinstance(result, AdventureResult):
        yield _record(result, "adventure", "", "win_rate", None, wins(result))
        for leg in result.encounters:
            for key in ("reached", "cleared"):
                yield _record(result, "encounter", leg.name, key, None, getattr(leg, key))
    yield from (_record(fight, *figure) for fight in _fights(result) for figure in _fight_figures(fight))


def _read(saved: dict[str, Any]) -> RunResult | AdventureResult:
    return (AdventureResult if "encounters" in saved else RunResult).model_validate(saved)


VIEW = View(_read, run_page, run_report, run_records, _replays)
