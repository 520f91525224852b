"""The page of `balance`."""

from collections.abc import Mapping

from sim.report.formats.page import Grid, Line, Page, file_warnings, mean_text, percent, percent_range, rate_text
from sim.report.formats.shell import shell_words
from sim.report.views.differences import confirmed_note
from sim.report.views.rate import label_text
from sim.studies.balance.balance import TOLERANCE, BalanceResult, Outcome
from sim.studies.common.results import Estimate

MOST_SKIPPED_SHOWN = 3


def _settings(values: Mapping[str, object]) -> str:
    return ", ".join(f"{path}={value}" for path, value in values.items())


def targets_text(result: BalanceResult) -> str:
    return " and ".join(
        f"{goal.text} (within {result.tolerance:g} points)" if goal.takes_tolerance else goal.text
        for goal in result.targets
    )


def answer(result: BalanceResult) -> str:
    best = result.best
    wins = f"the party wins {percent(best.win_rate)} ({percent_range(best.interval)})"
    if not result.reached:
        nearest = f"The nearest is {_settings(best.values)}, which misses {' and '.join(best.failing)}"
        return f"No candidate meets the targets. {nearest}: {wins}."
    if not best.steps:
        return f"It needs no change: {wins}."
    return f"Set {_settings(best.changes)}, and {wins}."


def _short_names(paths: list[str]) -> list[str]:
    """Without the first step, which is seldom needed to tell paths apart."""
    short = [path.split(".", 1)[-1] for path in paths]
    return short if len(set(short)) == len(paths) else paths


def _row(label: str, outcome: Outcome) -> list[str]:
    verdict = f"misses {', '.join(outcome.failing)}" if outcome.failing else "just met" if outcome.marginal else "met"
    return [
        label,
        *("none" if value is None else str(value) for value in outcome.values.values()),
        rate_text(Estimate(value=outcome.win_rate, interval=outcome.interval)),
        *([label_text(outcome.rating)] if outcome.rating else []),
        mean_text(outcome.rounds),
        verdict,
    ]


def _table(result: BalanceResult) -> Grid:
    rows = [_row("Best" if result.reached else "Nearest", result.best)]
    rows += [_row("Or" if each.reached else "Next", each) for each in result.alternatives]
    rows += [_row("As it is", result.baseline)] if result.baseline else []
    figures = ["Party wins", *(["Rating"] if result.best.rating else []), "Rounds", "Targets"]
    return Grid(["Candidate", *_short_names(list(result.vary)), *figures], rows)


def _notes(result: BalanceResult) -> Page:
    notes = []
    if result.partial:
        notes.append("PARTIAL: stopped early, so these are the leaders so far, and are not confirmed.")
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


def balance_page(result: BalanceResult, scenario: str = "SCENARIO") -> Page:
    """`scenario` is how a command line names this scenario, with the options that changed it."""
    page: Page = [
        Line(f"{result.name}: aiming for {targets_text(result)}, seed {result.seed}", "title"),
        Line(answer(result), "answer"),
        *file_warnings(result.file_warnings),
        *_notes(result),
        _table(result),
    ]
    if result.partial:
        return page
    sets = " ".join(shell_words("--set", f"{path}={value}") for path, value in result.best.values.items())
    return [
        *page,
        Line(
            f"Tried {result.tried:,} of {result.candidates:,} candidates in {result.fights:,} fights. "
            f"{confirmed_note(result.runs)}",
            "aside",
        ),
        Line(f"See it: holotable run {scenario} {sets} --runs {result.runs} --seed {result.confirm_seed}", "command"),
    ]
