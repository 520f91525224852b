"""The HTML reports of `rate`, `build` and `balance`."""

from collections import Counter
from itertools import pairwise
from typing import Any

from sim.report.formats import charts
from sim.report.formats.canvas import BLUE, GREEN, GREY, ORANGE, RED, Ink
from sim.report.formats.charts import Row
from sim.report.formats.layout import Block, Card, Chart, Listing, Report, Section, in_pages, tables_of
from sim.report.formats.page import mean_text, rate_text
from sim.report.html_views.run_html import WHISKERS, rate_card, rate_row, typical_section, wins_of
from sim.report.views import balance as balance_page
from sim.report.views import build as build_page
from sim.report.views.differences import fights_text
from sim.report.views.rate import COSTS, label_text, rate_page, score_text
from sim.studies.balance.balance import BalanceResult, Outcome
from sim.studies.build.build import BuildResult
from sim.studies.common.results import Estimate, Interval
from sim.studies.measures.rating import FLOORS, Rating
from sim.studies.measures.thresholds import LABELS
from sim.studies.rate.rate import RateResult

_RATINGS: dict[str, Interval] = dict(zip(LABELS, pairwise(FLOORS), strict=True))
_STATES = {BLUE: "Fresh", GREEN: "Worn down", RED: "Targets picked well"}
_CANDIDATES = {BLUE: "Meets every target", RED: "Misses a target", GREY: "As it is"}

Rated = tuple[str, Rating | None, Ink]
"""A label, its rating (None for a heading), and how to mark it."""


def _score_charts(rated: list[Rated], key: dict[Ink, str] | None = None) -> list[Chart]:
    rows = [
        Row(label, Estimate(value=each.score, interval=each.score_interval), f"{each.rating}, {score_text(each)}", ink)
        if each
        else Row(label, None)
        for label, each, ink in rated
    ]
    axis = "Score, from 0 (no cost) to 100 (certain defeat)"
    return [
        Chart(title, charts.forest(part, axis, "number", None, _RATINGS, key, (0, 100)), WHISKERS)
        for title, part in in_pages("How hard it is", rows)
    ]


def _win_charts(rated: list[Rated]) -> list[Chart]:
    rows = [rate_row(label, wins_of(each), ink) if each else Row(label, None) for label, each, ink in rated]
    return [Chart(title, charts.bars(part), WHISKERS) for title, part in in_pages("How often the party wins", rows)]


def _cost_chart(ratings: dict[str, Rating]) -> Chart:
    rows = []
    for label, rating in ratings.items():
        rows += [Row(label, None)] if len(ratings) > 1 else []
        rows.append(rate_row("Party wins", wins_of(rating)))
        rows += [rate_row(title, getattr(rating, key), ORANGE) for key, title in COSTS.items()]
    return Chart("What the rating rests on", charts.bars(rows), WHISKERS)


def _cards(rating: Rating) -> tuple[Card, ...]:
    return (
        Card("Rating", rating.rating.capitalize(), f"nearly {rating.border}" if rating.border else ""),
        Card("Score", *score_text(rating).split()),
        rate_card("Party wins", wins_of(rating)),
        Card("Rounds", f"{rating.rounds.value:.1f}", "–".join(f"{edge:.2f}" for edge in rating.rounds.interval)),
    )


def _rated(result: RateResult) -> list[Rated]:
    rated: list[Rated] = []
    has_parties, group = len({each.party for each in result.encounters}) > 1, ""
    for each in result.encounters:
        heading = ", for ".join(filter(None, [each.adventure, each.party])) if each.adventure else ""
        heading = heading or (each.scenario if has_parties else "")
        is_first, group = heading != group, heading
        rated += [(heading, None, BLUE)] if is_first else []
        rated.append((each.party if has_parties and not each.adventure else each.scenario, each, BLUE))
        if each.targeting and each.targeting.is_harder:
            rated.append(("… targets picked well", each.targeting, RED))
        if each.worn and not is_first:
            rated.append(("… worn down", each.worn, GREEN))
    return rated


def _rate_answer(result: RateResult) -> str:
    if len(result.encounters) == 1:
        return result.encounters[0].reasons
    met = [(each.worn or each, each) for each in result.encounters]
    counts = Counter(rating.rating for rating, _ in met)
    rating, hardest = max(met, key=lambda pair: pair[0].score)
    spread = ", ".join(f"{counts[label]} {label}" for label in LABELS if counts[label])
    return (
        f"Of {len(met)} encounters{', as the party meets them' * bool(result.adventures)}: {spread}. "
        f"The hardest is {hardest.scenario}, which is {label_text(rating)} for {hardest.party}."
    )


def _fight_documents(result: RateResult) -> list[dict[str, Any]]:
    """One for each of the result's encounters."""
    listed = (each.get("encounters") or [{"scenario": each}] for each in result.scenarios)
    return [encounter["scenario"] for encounters in listed for encounter in encounters]


def rate_report(result: RateResult) -> Report:
    rated, first, is_one = _rated(result), result.encounters[0], len(result.encounters) == 1
    inks = {ink for _, _, ink in rated}
    key = {ink: state for ink, state in _STATES.items() if ink in inks} if len(inks) > 1 else None
    drawn = [*_score_charts(rated, key), *([_cost_chart({"": first})] if is_one else _win_charts(rated))]
    fights = zip(result.encounters, _fight_documents(result), strict=False)  # Ctrl-C leaves some unrated
    hardest, document = max(fights, key=lambda pair: (bool(pair[0].typical_loss), pair[0].score))
    where = "" if is_one else f"{hardest.scenario}, met fresh by {hardest.party}"
    sections = [
        Section("", [*drawn]),
        Section("The figures", tables_of(rate_page(result))),
        *typical_section(document, result.seed, hardest.typical_loss, of=where),
    ]
    names = {each.adventure or each.scenario for each in result.encounters}
    title = names.pop() if len(names) == 1 else "Encounter ratings"
    basis = fights_text([each.runs for each in result.encounters]) + ("" if is_one else " each")
    return Report(title, _rate_answer(result), basis, sections, _cards(first) if is_one else ())


def build_report(result: BuildResult) -> Report:
    shown = [result.nearest] if result.nearest else result.encounters
    labelled: dict[str, Rating] = {f"{at}. {each.name}": each for at, each in enumerate(shown, 1)}
    hardest = max(shown, key=lambda each: (bool(each.typical_loss), each.score))
    drawn = [*_score_charts([(label, each, BLUE) for label, each in labelled.items()]), _cost_chart(labelled)]
    files: list[Block] = [Listing(label, each.file_text) for label, each in zip(labelled, shown, strict=True)]
    sections = [
        Section("", [*tables_of(build_page.build_page(result)), *drawn]),
        Section("As scenario files", files),
        *typical_section(hardest.scenario, hardest.seed, hardest.typical_loss, of=f"the fight against {hardest.name}"),
    ]
    return Report(f"Encounters for {result.party}", build_page.answer(result), f"{result.runs:,} fights each", sections)


def _candidates(result: BalanceResult) -> list[tuple[str, Outcome, Ink]]:
    listed: list[tuple[str, Outcome, Ink]] = []
    for role, each in [
        ("Best" if result.reached else "Nearest", result.best),
        *(("Or", a) for a in result.alternatives),
    ]:
        role = "Next" if role == "Or" and not each.reached else role
        listed.append((f"{role}: {', '.join(map(str, each.values.values()))}", each, BLUE if each.reached else RED))
    return listed + ([("As it is", result.baseline, GREY)] if result.baseline else [])


def balance_report(result: BalanceResult) -> Report:
    listed, best = _candidates(result), result.best
    key = {ink: meaning for ink, meaning in _CANDIDATES.items() if any(ink == each[2] for each in listed)}
    bands: dict[str, dict[str, Interval]] = {}
    for goal in result.targets:
        slack = result.tolerance / 100 * goal.takes_tolerance
        # A length may be open at its top.
        top = 1 if goal.kind == "win_rate" else 1.5 * max(goal.low, *(each.rounds.value for _, each, _ in listed))
        bands[goal.kind] = {"target": (max(0, goal.low - slack), min(top, goal.high + slack))}
    wins = [Row(label, wins_of(each), rate_text(wins_of(each)), ink) for label, each, ink in listed]
    rounds = [Row(label, each.rounds, mean_text(each.rounds), ink) for label, each, ink in listed]
    caption = f"Each row is labelled with its {', '.join(result.vary)}. {WHISKERS}"
    drawn = {
        "win_rate": [
            Chart(
                "How often the party wins", charts.forest(wins, "", "rate", None, bands.get("win_rate"), key), caption
            )
        ],
        "rating": _score_charts([(label, each.rating, ink) for label, each, ink in listed], key) if best.rating else [],
        "rounds": [
            Chart("How long it lasts", charts.forest(rounds, "Rounds", "number", None, bands.get("rounds"), key))
        ],
    }
    loss = best.rating.typical_loss if best.rating else None
    sections = [
        Section("", [chart for kind in sorted(drawn, key=lambda kind: kind not in bands) for chart in drawn[kind]]),
        Section("The figures", tables_of(balance_page.balance_page(result))),
        *typical_section(result.tuned, result.confirm_seed, loss, of="the tuned scenario"),
    ]
    cards = _cards(best.rating) if best.rating else (rate_card("Wins every fight", wins_of(best)),)
    aim = f"Aiming for {balance_page.targets_text(result)}."
    return Report(result.name, balance_page.answer(result), f"{result.runs:,} fights each", sections, cards, aim)
