"""Who wins a fight, how, and how soon, as a table and as charts."""

from itertools import zip_longest
from math import ceil

from sim.engine.tally import Figure
from sim.names import spoken
from sim.report.formats.figures import Bar, Mean, Rate
from sim.report.formats.layout import WHISKERS, Chart
from sim.report.formats.page import Grid
from sim.report.formats.plots import BLUE, GREY, ORANGE, RED, SKY, Bars, Columns, Curves, Row, Series
from sim.report.parts.sentences import ways_to_end
from sim.report.parts.wins import wins
from sim.scenario.model.scenario import Scenario
from sim.studies.common.results import Estimate
from sim.studies.measures.figures import FightFigures

MOST_COLUMNS = 40


def length(figures: FightFigures) -> Mean:
    return Mean(figures.rounds.mean, figures.rounds.interval)


def draws(figures: FightFigures) -> Rate:
    return Rate(figures.draw_rate, figures.draw_interval)


def length_text(figures: FightFigures) -> str:
    return f"Half are over by round {figures.rounds.median}, and nine in ten by round {figures.rounds.p90}."


def _outcome_rows(figures: FightFigures, fight: Scenario | None) -> list[Row]:
    rows = [Row(f"Won by {spoken(name)}", wins(side), RED) for name, side in figures.sides.items()]
    party = rows.pop(list(figures.sides).index(figures.party))._replace(label="Party wins", ink=BLUE)
    costs = {"Someone Wounded": figures.cost.anyone_wounded, "Someone taken out": figures.cost.anyone_out}
    return [
        *(party, *rows, Row("Draw", draws(figures), GREY)),
        *(Row(f"Party {words}", rate, SKY) for words, rate in ways_to_end(figures.endings, fight).items()),
        *(Row(label, Rate.of(rate), ORANGE) for label, rate in costs.items()),
    ]


def outcomes_grid(figures: FightFigures, fight: Scenario | None) -> Grid:
    rates = [(row.label, row.figure) for row in _outcome_rows(figures, fight) if isinstance(row.figure, Rate)]
    return Grid(["Outcome", "Share of fights", ""], [(label, rate, Bar(rate.value, 30)) for label, rate in rates])


def outcomes_chart(figures: FightFigures, fight: Scenario | None) -> Chart:
    *outcomes, wounded, out = _outcome_rows(figures, fight)
    plot = Bars([*outcomes, Row(""), wounded, out], width=0.5)
    return Chart("Who wins, and what it costs the party", plot, WHISKERS, 3)


def length_chart(figures: FightFigures) -> Chart:
    ended = figures.rounds
    endings = [("Party wins", BLUE, ended.wins), ("Party loses", RED, ended.losses), ("Draw", GREY, ended.draws)]
    totals = list(map(sum, zip_longest(ended.wins, ended.losses, ended.draws, fillvalue=0)))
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
    return Chart("How long it lasts", plot, length_text(figures), 3)


def course_charts(figures: FightFigures) -> list[Chart]:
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
