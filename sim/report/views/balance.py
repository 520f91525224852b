"""The view of `balance`."""

from collections.abc import Iterator

from sim.names import capital, listed
from sim.report.formats.figures import Cell, Interval, Mean, Measured, Rounded
from sim.report.formats.layout import WHISKERS, Card, Chart, Report, Section, body_of
from sim.report.formats.page import Grid, Line, Page, details
from sim.report.formats.plots import BLUE, GREY, RED, Forest, Row
from sim.report.formats.shell import shell_words
from sim.report.formats.spreadsheet import Record
from sim.report.parts.changes import PathWords, value_words
from sim.report.parts.gauges import GaugeWords, shown
from sim.report.parts.headings import confirmed_note, fights_text, opening
from sim.report.parts.margins import small_table
from sim.report.parts.ratings import label_text, rating_cards, rating_cells, score, score_charts, score_row
from sim.report.parts.typical import typical_section
from sim.report.parts.wins import wins
from sim.report.view import View
from sim.studies.balance.balance import TOLERANCE, BalanceResult, Outcome
from sim.studies.balance.goals import Goal
from sim.studies.measures.rating import Rating
from sim.studies.measures.readings import RATING, ROUNDS, WIN_RATE, Gauge, plain_gauge

MOST_SKIPPED_SHOWN = 3
_MEANINGS = {BLUE: "Meets every target", RED: "Misses a target", GREY: "As it is"}


def _gauges(result: BalanceResult, *more: str) -> list[Gauge]:
    """The figures that are always shown, then those aimed at."""
    usual = [RATING, WIN_RATE] if result.best.rating else [WIN_RATE]
    aimed_at = (goal.figure for goal in result.targets)
    return list(dict.fromkeys([*map(plain_gauge, usual), *aimed_at, *map(plain_gauge, more)]))


def _rating(outcome: Outcome, gauge: Gauge) -> Rating | None:
    if gauge.own_key != RATING:
        return None
    return outcome.worn[gauge.encounter - 1] if gauge.encounter else outcome.rating


def _figure(outcome: Outcome, gauge: Gauge) -> Measured | None:
    if rating := _rating(outcome, gauge):
        return score(rating)
    if estimate := outcome.figures.get(gauge.key):
        return shown(gauge, estimate)
    return {WIN_RATE: wins(outcome), ROUNDS: Mean.of(outcome.rounds)}.get(gauge.key)


def _aim(result: BalanceResult, goal: Goal) -> str:
    """Such as: Vex flees in at least 85% of fights."""
    low, dots, high = goal.text.rpartition("=")[2].partition("..")
    if not dots:
        wanted = low if goal.kind == "rating" else f"about {low}"
    elif goal.kind != "rating" and not (goal.low and goal.has_most):
        wanted = f"at most {high}" if goal.has_most else f"at least {low}"
    else:
        wanted = f"{low} to {high}"
    return GaugeWords(result.scenario).clause(goal.figure, wanted)


def _aims(result: BalanceResult) -> str:
    within = f", within {result.tolerance:g} points"
    return f"The aim: {'; '.join(_aim(result, goal) + within * goal.takes_tolerance for goal in result.targets)}."


def _clause(result: BalanceResult, gauge: Gauge) -> str:
    best, words = result.best, GaugeWords(result.scenario)
    if rating := _rating(best, gauge):
        return words.clause(gauge, rating.rating)
    if (figure := _figure(best, gauge)) is None:
        return f"there is no figure for {words.title(gauge)}"
    is_missed = any(goal.figure == gauge and goal.text in best.failing for goal in result.targets)
    # Rounded, a near miss would read as if it met its target.
    return words.clause(gauge, figure if is_missed else f"{'about ' * (not gauge.is_share)}{Rounded(figure)}")


def answer(result: BalanceResult) -> str:
    best = result.best
    change = PathWords(result.scenario).changes(best.changes)
    outcome = listed([_clause(result, gauge) for gauge in _gauges(result)])
    outcome = f"Then {outcome}." if best.steps else f"{capital(outcome)}."
    if best.reached:
        return f"The least change is {change}. {outcome}" if best.steps else f"It needs no change. {outcome}"
    missed = " and that ".join(_aim(result, goal) for goal in result.targets if goal.text in best.failing)
    nearest = f"The nearest is {change or 'to leave it as it is'}, which misses the aim that {missed}."
    return f"Nothing that was tried meets {'every' if result.targets[1:] else 'the'} target. {nearest} {outcome}"


def _candidates(result: BalanceResult) -> list[tuple[str, Outcome]]:
    """Those that are shown, each with its label."""
    return [
        ("Best" if result.reached else "Nearest", result.best),
        *(("Or" if each.reached else "Next", each) for each in result.alternatives),
        *([("As it is", result.baseline)] if result.baseline else []),
    ]


def _as_options(result: BalanceResult) -> str:
    return " ".join(shell_words("--set", f"{path}={value}") for path, value in result.best.values.items())


# The page, for the terminal and Markdown


def _cell(outcome: Outcome, gauge: Gauge) -> Cell:
    rating = _rating(outcome, gauge)
    return label_text(rating) if rating else _figure(outcome, gauge) or "none"


def _verdict(result: BalanceResult, outcome: Outcome) -> str:
    if outcome.reached:
        return "just met" if outcome.marginal else "met"
    if len(outcome.failing) == len(result.targets):
        return "missed"
    titles = (GaugeWords(result.scenario).title(goal.figure) for goal in result.targets if goal.text in outcome.failing)
    return f"missed: {', '.join(titles)}"


def _table(result: BalanceResult, gauges: list[Gauge]) -> Grid:
    words, rows = PathWords(result.scenario), list[list[Cell]]()
    for label, each in _candidates(result):
        values = (value_words(words.result_of(*setting)) for setting in each.values.items())
        rows.append([label, *values, *(_cell(each, at) for at in gauges), _verdict(result, each)])
    titles = [*words.labels(result.vary), *map(GaugeWords(result.scenario).title, gauges)]
    return Grid(["Choice", *titles, "Targets" if result.targets[1:] else "Target"], rows)


def _is_unmoved(result: BalanceResult) -> bool:
    """A figure that is missed is the same for every choice, and is not merely stuck at a sure win or loss."""
    missed = (goal.figure for goal in result.targets if goal.text in result.best.failing)
    shown = [each for _, each in _candidates(result)]
    seen = ([_figure(each, gauge) for each in shown] for gauge in missed if gauge.key not in (WIN_RATE, RATING))
    return bool(result.alternatives) and any(len({each and each.value for each in figures}) == 1 for figures in seen)


def _notes(result: BalanceResult) -> Page:
    notes = []
    if result.reached and result.widened:
        notes.append(f"It is over {TOLERANCE:g} points off. To get closer, --vary another path.")
    if result.reached and result.best.marginal:
        notes.append("It is so near the edge of a target that luck could have tipped it. More --runs would tell.")
    if result.best.steps and result.baseline and result.baseline.reached:
        notes.append("As it is, it is at the very edge of the target, so you could also leave it alone.")
    if not result.reached and not result.partial:
        unmoved = "What was varied does not move the figure that is missed, so --vary another path."
        notes.append(unmoved if _is_unmoved(result) else "Widen a range, --vary another path, or loosen the target.")
    if result.skipped:
        notes.append(f"Not valid, and so skipped: {len(result.skipped):,} of {result.candidates:,} candidates.")
    reasons = list(dict.fromkeys(each.reason for each in result.skipped))[:MOST_SKIPPED_SHOWN]
    return [*(Line(note, "warning") for note in notes), *(Line(reason, "warning", 2) for reason in reasons)]


def _ratings(result: BalanceResult) -> Page:
    if result.best.rating:
        return [Line(result.best.rating.reasons)]
    words = GaugeWords(result.scenario)
    rows = [[words.fight(at), *rating_cells(each)] for at, each in enumerate(result.best.worn, 1) if each]
    return [Grid(["Each fight, as the party reaches it", "Rating", "Score", "Party wins"], rows, 2)] * bool(rows)


def _details(result: BalanceResult) -> Page:
    tried = f"Tried {result.tried:,} of {result.candidates:,} candidates in {result.fights:,} fights."
    return details(
        Line("In full", "heading"),
        Line(_aims(result)),
        _table(result, _gauges(result, ROUNDS)),
        *_ratings(result),
        Line(f"To paste: {_as_options(result)}", "command"),
        *([] if result.partial else [Line(f"{tried} {confirmed_note(result.runs)}", "aside")]),
    )


def balance_page(result: BalanceResult) -> Page:
    unconfirmed = "so these are the leaders so far, and are not confirmed"
    return [
        *opening(result, result.name, f"{fights_text([result.runs])} each", answer(result), unconfirmed),
        *_notes(result),
        *small_table(_table(result, _gauges(result))),
        *_details(result),
    ]


def _see_it(result: BalanceResult, scenario: str) -> Page:
    command = f"holotable run {scenario} {_as_options(result)} --runs {result.runs} --seed {result.confirm_seed}"
    return [] if result.partial else [Line(f"See it: {command}", "command")]


# The HTML report


def _band(result: BalanceResult, gauge: Gauge, largest: float) -> dict[str, Interval] | None:
    """The stretch to shade. A mean with no upper limit is given one, for the chart."""
    for goal in result.targets:
        if goal.figure == gauge:
            slack = result.tolerance / 100 * goal.takes_tolerance
            top = 1 if gauge.is_share else 1.5 * max(goal.low, largest)
            return {"target": (max(0, goal.low - slack), min(top, goal.high + slack))}
    return None


def _charts(result: BalanceResult) -> Iterator[Chart]:
    """Those of the figures that have a target come first."""
    marked = [
        (label, each, GREY)
        if each is result.baseline
        else (f"{label}: {', '.join(map(value_words, each.values.values()))}", each, BLUE if each.reached else RED)
        for label, each in _candidates(result)
    ]
    key = {ink: meaning for ink, meaning in _MEANINGS.items() if any(ink == each[2] for each in marked)}
    caption = f"The labels give: {'; '.join(PathWords(result.scenario).labels(result.vary))}. {WHISKERS}"
    for gauge in dict.fromkeys([*(goal.figure for goal in result.targets), *_gauges(result, ROUNDS)]):
        title = GaugeWords(result.scenario).title(gauge)
        figures = [(label, found, ink) for label, each, ink in marked if (found := _figure(each, gauge))]
        scores = [score_row(label, rating, ink) for label, each, ink in marked if (rating := _rating(each, gauge))]
        if scores:
            yield from (chart._replace(title=title, caption=caption) for chart in score_charts(scores, key))
        elif figures:
            band, rows = _band(result, gauge, max(each[1].value for each in figures)), [Row(*each) for each in figures]
            yield Chart(title, Forest(rows, "", "rate" if gauge.is_share else "number", None, band, key), caption)


def balance_report(result: BalanceResult) -> Report:
    best, words = result.best, GaugeWords(result.scenario)
    loss = best.rating.typical_loss if best.rating else None
    sections = [
        Section("", list(_charts(result))),
        Section("The figures", body_of(balance_page(result))),
        *typical_section(result.tuned, result.confirm_seed, loss, of="the tuned scenario"),
    ]
    cards = rating_cards(best.rating) if best.rating else [Card("Wins every fight", wins(best))]
    for gauge in _own_gauges(result):
        rating = _rating(best, gauge)
        cards.append(Card(words.title(gauge), rating.rating.capitalize() if rating else _figure(best, gauge) or "None"))
    return Report(result.name, answer(result), f"{result.runs:,} fights each", sections, cards, _aims(result))


def _own_gauges(result: BalanceResult) -> list[Gauge]:
    """Those aimed at that are not given anyway."""
    return [goal.figure for goal in result.targets if goal.figure.key not in (WIN_RATE, RATING, ROUNDS)]


# The CSV file


def _aimed_at(result: BalanceResult, outcome: Outcome) -> Iterator[tuple[str, Cell | None]]:
    for gauge in _own_gauges(result):
        if gauge.own_key == RATING:
            yield gauge.key, rating.rating if (rating := _rating(outcome, gauge)) else None
        yield gauge.figure_key, _figure(outcome, gauge)


def balance_records(result: BalanceResult) -> Iterator[Record]:
    for _, each in _candidates(result):
        yield {
            "candidate": "best" if each is result.best else "baseline" if each is result.baseline else "alternative",
            **each.values,
            "reached": each.reached,
            "failing": "; ".join(each.failing),
            "win_rate": wins(each),
            "rounds": each.rounds,
            **({"rating": each.rating.rating, "score": score(each.rating)} if each.rating else {}),
            **dict(_aimed_at(result, each)),
            "runs": each.runs,
            "confirm_seed": result.confirm_seed,
        }


VIEW = View(BalanceResult.model_validate, balance_page, balance_report, balance_records, _see_it)
