"""The view of `run`, for one fight or a whole adventure."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from sim.report.formats.figures import Cell, Estimated, Mean, Phrase, Rate
from sim.report.formats.layout import WHISKERS, Block, Card, Chart, Report, Section
from sim.report.formats.page import Grid, Line, Page, details
from sim.report.formats.plots import Bars, Row
from sim.report.formats.spreadsheet import Record
from sim.report.parts.combatants import EFFECT_ONLY, Combatants
from sim.report.parts.evening import SHARES_NOTE, at_the_table, evening_figures, evening_grid, falls_chart
from sim.report.parts.fights import fights_of
from sim.report.parts.headings import file_warnings, opening, play_note
from sim.report.parts.margins import aloud, margin_note, small_table
from sim.report.parts.outcomes import (
    course_charts,
    draws,
    length,
    length_chart,
    length_text,
    outcomes_chart,
    outcomes_grid,
)
from sim.report.parts.ratings import label_text, rating_card, score
from sim.report.parts.sentences import IN_THE_ANSWER, about_a_fight, how_hard, who_is_sidelined
from sim.report.parts.typical import deadliest_of, typical_section
from sim.report.parts.wins import wins
from sim.report.view import View
from sim.scenario.model.scenario import Scenario
from sim.studies.measures.figures import FightFigures
from sim.studies.measures.rating import Rating
from sim.studies.run import AdventureResult, RunResult

MOST_CHARTED = 4  # encounters of an adventure, since each takes about a second to draw
HARDEST_CHARTED = 2  # of a longer one
MOST_COUNTERS = 4  # told in sentences


class _Fight(NamedTuple):
    """One fight of a result. A record from an earlier release has no rating, and a damaged one no scenario."""

    number: int
    figures: FightFigures
    rating: Rating | None
    scenario: Scenario | None

    @property
    def combatants(self) -> Combatants:
        return Combatants(self.figures, self.scenario)


def _fights(result: RunResult | AdventureResult) -> list[_Fight]:
    """Of an adventure, those that some run reached."""
    scenarios = dict(enumerate(fights_of(result.scenario), 1))
    if isinstance(result, RunResult):
        return [_Fight(1, result, result.rating, scenarios.get(1))]
    legs = enumerate(result.encounters, 1)
    return [_Fight(number, leg.fight, leg.rating, scenarios.get(number)) for number, leg in legs if leg.fight]


def _basis(result: RunResult | AdventureResult) -> str:
    return f"{result.runs:,} {'fight' if isinstance(result, RunResult) else 'run'}{'s' * (result.runs != 1)}"


# The answer


def _fight_sentences(result: RunResult | AdventureResult, fight: _Fight) -> list[Phrase]:
    figures, scenario = fight.figures, fight.scenario
    party = dict.fromkeys(entry.use for entry in scenario.sides[scenario.party].proper) if scenario else {}
    counters = [*fight.combatants.counted_up([name for name in party if name in figures.combatants])]
    return [*about_a_fight(figures, fight.rating, scenario, result.thresholds), *counters[:MOST_COUNTERS]]


def _sentences(result: RunResult | AdventureResult, fights: list[_Fight]) -> list[Phrase]:
    if isinstance(result, RunResult):
        return _fight_sentences(result, fights[0])
    said = [Phrase("The party gets through the whole adventure ", wins(result), " of the time.")]
    for leg in result.encounters:
        if leg.rating and leg.rating == result.rating:
            hardest = how_hard(leg.rating, result.thresholds, f"The hardest fight, {leg.name},")
            return [*said, hardest, *who_is_sidelined(leg.rating.sidelined)]
    return said


def _after_the_answer(said: list[Phrase]) -> Page:
    return [Line(aloud(*said[IN_THE_ANSWER:]))] if said[IN_THE_ANSWER:] else []


def _warnings(fight: _Fight, where: str = "") -> Page:
    return [Line(f"Warning{where}: {warning}", "warning") for warning in fight.figures.warnings]


def _progress_grid(result: AdventureResult) -> Grid:
    """Each fight is as the party meets it, worn down by those before."""
    rows: list[list[Cell]] = []
    for leg in result.encounters:
        fight, rating = leg.fight, label_text(leg.rating) if leg.rating else "–"
        won: list[Cell] = [wins(fight.sides[fight.party]), length(fight)] if fight else ["–", "–"]
        minutes = Mean.of(fight.table.minutes) if fight and fight.table else "–"
        rows.append([leg.name, rating, Rate.of(leg.reached), *won, minutes])
    return Grid(["Encounter", "Rating", "Party gets there", "Then wins", "Rounds", "Minutes"], rows, words=2)


def _wear_grid(result: AdventureResult) -> Grid:
    rows: list[list[Cell]] = [
        [
            leg.name,
            leg.then * (leg is not result.encounters[-1]),
            *map(Rate.of, (leg.cleared, cost.boxes_spent, cost.focus_spent, cost.anyone_out)),
            Mean.of(cost.wounds),
        ]
        for leg in result.encounters
        if leg.fight and (cost := leg.fight.cost)
    ]
    columns = ["After", "Then", "Runs still going", "Boxes spent", "Focus spent", "Someone out", "Wounds"]
    return Grid(columns, rows, words=2)


def _evening(figures: FightFigures) -> Page:
    """Nothing for a record that was saved without it."""
    if not figures.table:
        return []
    note = Line(f"{SHARES_NOTE} {at_the_table(figures.table)}", "aside")
    return [evening_grid(figures.evening, in_full=True), note]


def _shots(combatants: Combatants) -> Page:
    return [combatants.shots(), *[Line(EFFECT_ONLY, "aside")] * combatants.is_seen("affected")]


# The page, for the terminal and Markdown


def _in_full(fight: _Fight) -> Page:
    figures, combatants = fight.figures, fight.combatants
    return [
        outcomes_grid(figures, fight.scenario),
        Line(f"Fights last {length(figures)} rounds. {length_text(figures)}"),
        *_evening(figures),
        combatants.states(),
        *combatants.counters(),
        *_shots(combatants),
        *combatants.firings(),
    ]


def run_page(result: RunResult | AdventureResult) -> Page:
    fights = _fights(result)
    said = _sentences(result, fights)
    page = opening(result, result.name, _basis(result), aloud(*said[:IN_THE_ANSWER]), then=_after_the_answer(said))
    if isinstance(result, RunResult):
        [fight] = fights
        grid = evening_grid(result.evening) if result.evening else fight.combatants.states()
        more = [Line("In full", "heading"), *_in_full(fight)]
        return [*page, *_warnings(fight), *small_table(grid, *said), *details(*more)]
    more = [Line("How the party wears down", "heading"), _wear_grid(result)]
    for fight in fights:
        page += _warnings(fight, f", {fight.figures.name}")
        more += [Line(f"{fight.number}. {fight.figures.name}", "heading"), *_in_full(fight)]
    return [*page, *small_table(_progress_grid(result), *said), *details(*more)]


def _replays(result: RunResult | AdventureResult, scenario: str) -> Page:
    last = result if isinstance(result, RunResult) else [leg.fight for leg in result.encounters if leg.fight][-1]
    typicals = {"win": last.typical_win, "loss": deadliest_of(result).typical_loss}
    return [
        Line(f"Typical {what}: holotable replay {scenario} --seed {result.seed} --fight {typical.fight}", "command")
        for what, typical in typicals.items()
        if typical
    ]


# The HTML report


def _fight_report(result: RunResult, fight: _Fight) -> tuple[list[Section], list[Card]]:
    cards = [
        Card("Party wins", wins(result.sides[result.party])),
        Card("Rounds", length(result)),
        *([Card("Minutes at the table", Mean.of(result.table.minutes))] if result.table else []),
        Card("Boxes spent", Rate.of(result.cost.boxes_spent)),
        *([Card("Focus spent", Rate.of(result.cost.focus_spent))] if result.by_round.party_focus[0].value else []),
    ]
    combatants = fight.combatants
    note = Line("Means in their 95% bands. A fight that is over counts as it ended.", "aside")
    sections = [
        Section("", [*_warnings(fight), outcomes_chart(result, fight.scenario), length_chart(result)]),
        Section("Each player's evening", [*_evening(result), *falls_chart(result.evening)]),
        Section("Round by round", [*course_charts(result), note]),
        Section("Where the shots went", [*combatants.shots_chart(), *_shots(combatants)]),
        Section("How each combatant ends", [combatants.states(), *combatants.counters()]),
        Section("What each combatant does", combatants.firings()),
        *typical_section(result.scenario, result.seed, result.typical_loss, result.typical_win),
    ]
    return sections, [*([rating_card(result.rating)] if result.rating else []), *cards]


def _charted(result: AdventureResult) -> list[int]:
    """The numbers of the encounters that get charts. The hardest are those that end most runs, then cost most boxes."""
    tolls = {
        number: (leg.reached.value - leg.cleared.value, leg.fight.cost.boxes_spent.value)
        for number, leg in enumerate(result.encounters, 1)
        if leg.fight
    }
    hardest = sorted(tolls, key=tolls.__getitem__, reverse=True)[:HARDEST_CHARTED]
    return sorted(tolls if len(tolls) <= MOST_CHARTED else hardest)


def _encounter_section(result: AdventureResult, fight: _Fight, has_charts: bool) -> Section:
    figures, combatants, said = fight.figures, fight.combatants, _fight_sentences(result, fight)
    shown: list[Block] = [outcomes_grid(figures, fight.scenario), Line(length_text(figures))]
    note = f"Of the {figures.runs:,} runs that reach it."
    if has_charts:
        note += " Bands are 95% intervals."
        shown = [outcomes_chart(figures, fight.scenario), length_chart(figures), *course_charts(figures)]
        shown += combatants.shots_chart()
    told = [Line(aloud(*said), "answer"), Line(note, "aside"), *margin_note(*said), *_warnings(fight)]
    tables = [*_shots(combatants), *_evening(figures), combatants.states(), *combatants.counters()]
    return Section(f"{fight.number}. {figures.name}", [*told, *shown, *tables])


def _adventure_report(result: AdventureResult, fights: list[_Fight]) -> tuple[list[Section], list[Card]]:
    cleared = Bars([Row(leg.name, Rate.of(leg.cleared)) for leg in result.encounters], "Share of all runs")
    progress = Chart("Runs that get past each encounter", cleared, WHISKERS)
    overview: list[Block] = [_progress_grid(result), progress, _wear_grid(result)]
    charted = _charted(result)
    if len(charted) < len(fights):
        which = " and ".join(map(str, charted))
        note = f"Each encounter has its tables below. The hardest have charts too: numbers {which}."
        overview.append(Line(note, "aside"))
    sections = [Section("", overview), *(_encounter_section(result, each, each.number in charted) for each in fights)]
    deadliest, last = deadliest_of(result), result.encounters[-1].fight
    sections += typical_section(
        result.scenario,
        result.seed,
        deadliest.typical_loss,
        last.typical_win if last else None,
        deadliest.name if deadliest.typical_loss else "",
    )
    hardest = [rating_card(result.rating)._replace(label="Hardest fight")] if result.rating else []
    return sections, [Card("Wins every fight", wins(result)), *hardest]


def run_report(result: RunResult | AdventureResult) -> Report:
    fights = _fights(result)
    said = _sentences(result, fights)
    if isinstance(result, RunResult):
        sections, cards = _fight_report(result, fights[0])
    else:
        sections, cards = _adventure_report(result, fights)
    first = Section("", [*_after_the_answer(said), *margin_note(*said), *file_warnings(result), *play_note(result)])
    description = result.scenario.get("description", "")
    return Report(result.name, aloud(*said[:IN_THE_ANSWER]), _basis(result), [first, *sections], cards, description)


# The CSV file


_Figure = tuple[str, str, str, int | None, Estimated | int]
"""Group, name, figure, round and value."""


def _fight_figures(figures: FightFigures, rating: Rating | None) -> Iterator[_Figure]:
    rounds = figures.rounds
    yield from (("side", name, "win_rate", None, wins(side)) for name, side in figures.sides.items())
    yield "fight", "", "draw_rate", None, draws(figures)
    yield "fight", "", "rounds_mean", None, length(figures)
    yield from (("fight", "", f"rounds_{key}", None, getattr(rounds, key)) for key in ("p10", "median", "p90"))
    yield from (("party", figures.party, key, None, cost) for key, cost in figures.cost)
    for name, block in figures.combatants.items():
        yield from (("combatant", name, key, None, block.estimate(key)) for key in block.intervals)
        yield from (("attacks_at", name, key, None, shots) for key, shots in block.shots)
        yield from ((each.kind, name, each.label, None, each.per_fight) for each in block.firings)
    for key, curve in figures.by_round:
        yield from (("by_round", "", key, at, each) for at, each in enumerate(curve))
    for key in ("wins", "losses", "draws"):
        yield from (("ended_in", "", key, at, fights) for at, fights in enumerate(getattr(rounds, key)) if fights)
    if rating:
        yield "rating", rating.rating, "score", None, score(rating)
    for group, found in (("ending", figures.endings), ("table", figures.table)):
        yield from ((group, "", key, None, each) for key, each in found or ())
    for name, evening in figures.evening.items():
        yield from (("evening", name, *figure) for figure in evening_figures(evening))
    for name, block in figures.combatants.items():
        yield from (("counter", name, key, None, each) for key, each in block.counters.items())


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
    for _, figures, rating, _ in _fights(result):
        yield from (_record(figures, *figure) for figure in _fight_figures(figures, rating))


def _read(saved: dict[str, Any]) -> RunResult | AdventureResult:
    return (AdventureResult if "encounters" in saved else RunResult).model_validate(saved)


VIEW = View(_read, run_page, run_report, run_records, _replays)
