"""The view of `balance`."""

from collections.abc import Iterator, Mapping

from sim.report.formats.figures import Cell, Interval, Mean
from sim.report.formats.layout import WHISKERS, Card, Chart, Report, Section, body_of
from sim.report.formats.page import Grid, Line, Page
from sim.report.formats.plots import BLUE, GREY, RED, Forest, Row
from sim.report.formats.shell import shell_words
from sim.report.formats.spreadsheet import Record
from sim.report.parts.headings import confirmed_note, file_warnings, partial_warning, play_note, title
from sim.report.parts.ratings import label_text, rating_cards, score, score_charts, score_row
from sim.report.parts.typical import typical_section
from sim.report.parts.wins import wins, wins_text
from sim.report.view import View
from sim.studies.balance.balance import TOLERANCE, BalanceResult, Outcome

MOST_SKIPPED_SHOWN = 3
_MEANINGS = {BLUE: "Meets every target", RED: "Misses a target", GREY: "As it is"}


def _settings(values: Mapping[str, object]) -> str:
    return ", ".join(f"{path}={value}" for path, value in values.items())


def _targets_text(result: BalanceResult) -> str:
    return " and ".join(
        f"{goal.text} (within {result.tolerance:g} points)" if goal.takes_tolerance else goal.text
        for goal in result.targets
    )


def answer(result: BalanceResult) -> str:
    best = result.best
    won = f"the party wins {wins_text(best)}"
    if not result.reached:
        nearest = f"The nearest is {_settings(best.values)}, which misses {' and '.join(best.failing)}"
        return f"No candidate meets the targets. {nearest}: {won}."
    if not best.steps:
        return f"It needs no change: {won}."
    return f"Set {_settings(best.changes)}, and {won}."


def _candidates(result: BalanceResult) -> list[tuple[str, Outcome]]:
    """Those that are shown, each with its label."""
    return [
        ("Best" if result.reached else "Nearest", result.best),
        *(("Or" if each.reached else "Next", each) for each in result.alternatives),
        *([("As it is", result.baseline)] if result.baseline else []),
    ]


# The page, for the terminal and Markdown


def _short_names(paths: list[str]) -> list[str]:
    """Paths without their first part, such as `sides.`, unless that would make two alike."""
    short = [path.split(".", 1)[-1] for path in paths]
    return short if len(set(short)) == len(paths) else paths


def _row(label: str, outcome: Outcome) -> list[Cell]:
    verdict = f"misses {', '.join(outcome.failing)}" if outcome.failing else "just met" if outcome.marginal else "met"
    return [
        label,
        *("none" if value is None else str(value) for value in outcome.values.values()),
        wins(outcome),
        *([label_text(outcome.rating)] if outcome.rating else []),
        Mean.of(outcome.rounds),
        verdict,
    ]


def _table(result: BalanceResult) -> Grid:
    rows = [_row(label, each) for label, each in _candidates(result)]
    figures = ["Party wins", *(["Rating"] if result.best.rating else []), "Rounds", "Targets"]
    return Grid(["Candidate", *_short_names(list(result.vary)), *figures], rows)


def _notes(result: BalanceResult) -> Page:
    notes = []
    if result.reached and result.widened:
        notes.append(f"It is over {TOLERANCE:g} points off. To get closer, --vary another path.")
    if result.reached and result.best.marginal:
        notes.append(f"It meets {' and '.join(result.best.marginal)} by less than its noise; more --runs would tell.")
    if not result.reached and not result.partial:
        notes.append("Widen a range, --vary another path, or loosen the target.")
    if result.skipped:
        notes.append(f"Not valid, and so skipped: {len(result.skipped):,} of {result.candidates:,} candidates.")
    reasons = list(dict.fromkeys(each.reason for each in result.skipped))[:MOST_SKIPPED_SHOWN]
    return [*(Line(note, "warning") for note in notes), *(Line(reason, "warning", 2) for reason in reasons)]


def balance_page(result: BalanceResult) -> Page:
    tried = f"Tried {result.tried:,} of {result.candidates:,} candidates in {result.fights:,} fights."
    return [
        title(result, result.name, f"aiming for {_targets_text(result)}"),
        Line(answer(result), "answer"),
        *file_warnings(result),
        *play_note(result),
        *partial_warning(result, "so these are the leaders so far, and are not confirmed"),
        *_notes(result),
        _table(result),
        *([] if result.partial else [Line(f"{tried} {confirmed_note(result.runs)}", "aside")]),
    ]


def _see_it(result: BalanceResult, scenario: str) -> Page:
    sets = " ".join(shell_words("--set", f"{path}={value}") for path, value in result.best.values.items())
    command = f"holotable run {scenario} {sets} --runs {result.runs} --seed {result.confirm_seed}"
    return [] if result.partial else [Line(f"See it: {command}", "command")]


# The HTML report


def _target_bands(result: BalanceResult) -> dict[str, dict[str, Interval]]:
    """The stretch to shade for each kind of target. A length with no upper limit is given one, for the chart."""
    bands, longest = {}, max(each.rounds.value for _, each in _candidates(result))
    for goal in result.targets:
        slack = result.tolerance / 100 * goal.takes_tolerance
        top = 1 if goal.kind == "win_rate" else 1.5 * max(goal.low, longest)
        bands[str(goal.kind)] = {"target": (max(0, goal.low - slack), min(top, goal.high + slack))}
    return bands


def _charts(result: BalanceResult) -> list[Chart]:
    """Those of the figures that have a target come first."""
    listed = [
        (label, each, GREY)
        if each is result.baseline
        else (f"{label}: {', '.join(map(str, each.values.values()))}", each, BLUE if each.reached else RED)
        for label, each in _candidates(result)
    ]
    key = {ink: meaning for ink, meaning in _MEANINGS.items() if any(ink == each[2] for each in listed)}
    won = [Row(label, wins(each), ink) for label, each, ink in listed]
    scores = [score_row(label, each.rating, ink) for label, each, ink in listed if each.rating]
    rounds = [Row(label, Mean.of(each.rounds), ink) for label, each, ink in listed]
    bands, caption = _target_bands(result), f"Each row is labelled with its {', '.join(result.vary)}. {WHISKERS}"
    charts = {
        "win_rate": [
            Chart("How often the party wins", Forest(won, "", "rate", None, bands.get("win_rate"), key), caption)
        ],
        "rating": score_charts(scores, key) if scores else [],
        "rounds": [Chart("How long it lasts", Forest(rounds, "Rounds", "number", None, bands.get("rounds"), key))],
    }
    return [chart for kind in sorted(charts, key=lambda kind: kind not in bands) for chart in charts[kind]]


def balance_report(result: BalanceResult) -> Report:
    rating = result.best.rating
    loss = rating.typical_loss if rating else None
    sections = [
        Section("", _charts(result)),
        Section("The figures", body_of(balance_page(result))),
        *typical_section(result.tuned, result.confirm_seed, loss, of="the tuned scenario"),
    ]
    cards = rating_cards(rating) if rating else [Card("Wins every fight", wins(result.best))]
    aim = f"Aiming for {_targets_text(result)}."
    return Report(result.name, answer(result), f"{result.runs:,} fights each", sections, cards, aim)


# The CSV file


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
            "runs": each.runs,
            "confirm_seed": result.confirm_seed,
        }


VIEW = View(BalanceResult.model_validate, balance_page, balance_report, balance_records, _see_it)
