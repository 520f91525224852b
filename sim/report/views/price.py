"""The view of `price`."""

from collections.abc import Iterator

from sim.names import capital, listed, noun, spoken
from sim.report.formats.figures import Cell, Count, Interval, Measured, Rate, Rounded
from sim.report.formats.layout import Card, Chart, Report, Section, body_of, in_pages
from sim.report.formats.page import Grid, Line, Page, details
from sim.report.formats.plots import Forest, Row
from sim.report.formats.spreadsheet import Record
from sim.report.parts.fights import called
from sim.report.parts.headings import opening
from sim.report.parts.margins import margin_note
from sim.report.view import View
from sim.studies.measures.thresholds import LABELS, Label
from sim.studies.price.appraisal import Worth
from sim.studies.price.price import PriceResult
from sim.studies.staging.enemy_pool import MOST_COPIES, MOST_SUPPORT
from sim.studies.staging.stage import name_of

YARDSTICK = "stormtrooper"  # whom every table knows
MOST_TOLD = 2  # stat blocks that get a sentence each
MOST_FICKLE = 3
FICKLE = 1.5  # the most that it is worth in company, against the least
MOST_MISSES = 5
UNSURE = 4  # the top of a price's interval, against the bottom
ROUGH = 0.78  # named exactly, at best
RARE = 0.03  # of the encounters checked

_HALVES = ("½", "1", "1½", "2", "2½")
UNPRICED = {
    "harmless": "even a crowd barely scratches the party",
    "overwhelming": "one alone is hopeless",
    "stalemate": "a fight with one mostly ends in a draw",
}


def _is_known(worth: Worth) -> bool:
    return worth.interval is not None and worth.interval[1] <= UNSURE * max(1, worth.interval[0])


def _holds_for(result: PriceResult) -> Page:
    is_sensible = result.party_play and not result.party_play.as_written
    plays = " It plays sensibly here, which `rate` and `run` take from its file or from --play sensible." * bool(
        is_sensible
    )
    limits = (
        f"everyone in one zone, up to {MOST_COPIES} enemies, and at most {MOST_SUPPORT} of one that is tagged support"
    )
    return [
        Line(f"These points go only with these budgets, and with this party.{plays}", "aside"),
        Line(f"They hold with {limits}. Use `rate` on a fight with range, cover, waves or objectives.", "aside"),
    ]


def _is_rare(result: PriceResult, label: Label) -> bool:
    return sum(each.rating == label for each in result.checked) < RARE * len(result.checked)


def budget_text(result: PriceResult, label: Label) -> str:
    if (budget := result.budgets[label]) is None:
        return "not reached"
    least, most = budget
    return f"{least} or more" if most is None else f"{least} to {most}" if least < most else str(least)


def points_text(worth: Worth) -> str:
    if worth.points is None:
        return "no price"
    return f"{worth.points} or more" if worth.kind == "overwhelming" else str(worth.points)


def like(result: PriceResult, name: str, points: int | None) -> str:
    """Such as: about 3 stormtroopers. Empty for the yardstick itself."""
    priced = {
        key: each.points for key, each in (result.company | result.worth).items() if each.points and _is_known(each)
    }
    yardstick = YARDSTICK if YARDSTICK in priced else min(priced, key=priced.__getitem__, default=name)
    if name == yardstick or not (points and yardstick in priced):
        return ""
    ratio = points / priced[yardstick]
    if ratio < 0.4:
        return f"about 1/{1 / ratio:.0f} {noun(yardstick)}"
    number = f"{ratio:.0f}" if ratio >= 2.75 else _HALVES[round(2 * ratio) - 1]
    return f"about {number} {noun(yardstick, 1 if number in _HALVES[:2] else 2)}"


def _about_one(result: PriceResult, name: str, worth: Worth) -> str:
    who = capital(called(name))
    if worth.kind != "priced":
        verdict = "has no price" if worth.points is None else f"is worth {points_text(worth)} points"
        return f"{who} {verdict}: {UNPRICED[worth.kind]}."
    same = like(result, name, worth.points)
    return f"{who} is worth {worth.points} point{'s' * (worth.points != 1)}{f', or {same}' if same else ''}."


def _no_prices(result: PriceResult) -> str:
    kinds = dict.fromkeys(each.kind for each in result.worth.values())
    if list(kinds) == ["harmless"]:
        return "None of these enemies can trouble this party, even in a crowd, so there is nothing to price."
    return f"None of these enemies can be given a price: of each, {' or '.join(UNPRICED[kind] for kind in kinds)}."


def _spending(result: PriceResult) -> str:
    reached = [label for label in LABELS if result.budgets[label]]
    if "hard" not in reached:
        return f"No mix of these enemies that was tried is more than {reached[-1]} for this party."
    if _is_rare(result, "standard"):
        return f"A hard fight costs {budget_text(result, 'hard')} points, and hardly any is standard for this party."
    standard, hard = budget_text(result, "standard"), budget_text(result, "hard")
    return f"A standard fight costs {standard} points, and a hard one {hard}."


def _rates(result: PriceResult) -> list[Rate]:
    return [Rate.of(result.accuracy.exact), Rate.of(result.accuracy.within_one)] if result.accuracy else []


def trust(result: PriceResult) -> str:
    if not (accuracy := result.accuracy):
        return "The points have not been checked on any new encounter."
    exact, near = map(Rounded, _rates(result))
    named = f"Adding points named the rating of {exact} of {accuracy.encounters:,} new encounters"
    return f"{named}, and came within one rating for {near}."


def answer(result: PriceResult) -> str:
    told = [_about_one(result, *each) for each in result.worth.items() if len(result.worth) <= MOST_TOLD]
    if not any(result.budgets.values()):
        return " ".join(told) or _no_prices(result)
    return " ".join([*told, _spending(result), trust(result)])


def _span(interval: Interval | None) -> str:
    return " to ".join(dict.fromkeys(f"{edge:.0f}" for edge in interval or ()))


def _fickle(result: PriceResult) -> Page:
    spans = {name: each.in_company for name, each in result.worth.items() if each.in_company}
    ratios = {name: high / low for name, (low, high) in spans.items() if high >= FICKLE * low > 0}
    names = sorted(ratios, key=lambda name: -ratios[name])[:MOST_FICKLE]
    said = listed([f"{called(name)} ({_span(spans[name])} points)" for name in names])
    return [Line(f"Worth depends most on the company for {said}.")] if names and result.accuracy else []


def _rough(result: PriceResult) -> Page:
    is_rough = result.accuracy and result.accuracy.exact.interval[1] < ROUGH
    return [
        Line("These points are a rough guide for this party. The worst misses are in the details.", "warning")
    ] * bool(is_rough)


def _price_grid(result: PriceResult, worths: dict[str, Worth]) -> Grid:
    rows: list[list[Cell]] = [
        [
            spoken(name),
            like(result, name, each.points) if each.kind == "priced" else UNPRICED[each.kind],
            points_text(each),
            give_or_take(each),
            _span(each.in_company),
        ]
        for name, each in worths.items()
    ]
    return Grid(["Enemy", "Worth", "Points", "Give or take", "In company"], rows, words=2)


def _figure(worth: Worth) -> Measured | None:
    return Count(worth.points, worth.interval) if worth.interval and worth.points else None


def give_or_take(worth: Worth) -> str:
    figure = _figure(worth)
    return "" if not figure else f"±{max(1, figure.reach):.0f}" if _is_known(worth) else "unsure"


def _budget_grid(result: PriceResult) -> Grid:
    rows: list[list[Cell]] = []
    for label in LABELS:
        checked = result.accuracy_by_rating.get(label)
        right: list[Cell] = [f"{checked.encounters:,}", Rate.of(checked.exact)] if checked else ["", ""]
        seldom = f", but seldom {label}" * bool(result.budgets[label] and _is_rare(result, label))
        rows.append([label.capitalize(), budget_text(result, label) + seldom, *right])
    return Grid(["Rating", "Points to spend", "Checked", "Right"], rows, words=2)


def _worst_misses(result: PriceResult) -> Page:
    missed = sorted((each for each in result.checked if each.miss), key=lambda each: -abs(each.miss))[:MOST_MISSES]
    rows = [
        [capital(name_of(tuple(each.enemies.items()))), each.by_points, each.rating, str(each.points)]
        for each in missed
    ]
    return [Line("The worst misses", "heading"), Grid(["Enemies", "By points", "As played", "Points"], rows, 3)] * bool(
        rows
    )


def _title(result: PriceResult) -> str:
    return f"Prices for {noun(result.party)}"


def price_page(result: PriceResult) -> Page:
    page = opening(result, _title(result), f"{result.fights:,} fights", answer(result), "so these points are rough")
    if not any(result.budgets.values()):
        return [*page, _price_grid(result, result.worth).only_columns([0, 1, 2])]
    among: Page = [Line("The library's enemies, on the same scale", "heading"), _price_grid(result, result.company)]
    shown = result.worth | {name: each for name, each in result.company.items() if name == YARDSTICK}
    basis = f"The points rest on {result.fitted:,} encounters, and each that checks them had {result.runs:,} fights."
    return [
        *page,
        _price_grid(result, shown).only_columns([0, 1, 2, 3]),
        _budget_grid(result).only_columns([0, 1]),
        *_fickle(result),
        *_rough(result),
        *_holds_for(result),
        *margin_note(*_rates(result)),
        *details(
            Line("In full", "heading"),
            _price_grid(result, result.worth),
            Line(f"In company is what one is worth in four mixes of five. {basis}", "aside"),
            _budget_grid(result),
            *among * bool(result.company),
            *_worst_misses(result),
        ),
    ]


def price_report(result: PriceResult) -> Report:
    worths = sorted((result.company | result.worth).items(), key=lambda each: each[1].points or 0)
    rows = [
        Row(spoken(name), Count(each.points, each.in_company), note=str(each.points), is_minor=name in result.company)
        for name, each in worths
        if each.points and each.in_company
    ]
    bands: dict[str, Interval] = {
        label: (
            budget[0],
            max(budget[0], *(row.figure.interval[1] for row in rows if row.figure))
            if budget[1] is None
            else budget[1] + 1,
        )
        for label, budget in result.budgets.items()
        if budget
    }
    caption = "The bands are the budgets. Whiskers show what one is worth in four mixes of five."
    pages = in_pages("What one of each costs", rows) if rows else ()
    charts = [Chart(title, Forest(part, "Points", "number", None, bands), caption) for title, part in pages]
    cards = [
        Card(f"A {label} fight", budget_text(result, label), "points") for label in LABELS[2:4] if result.budgets[label]
    ]
    if result.accuracy:
        cards += [
            Card("Rating right", Rate.of(result.accuracy.exact)),
            Card("Within one", Rate.of(result.accuracy.within_one)),
        ]
    sections = [Section("", charts), Section("The price list", body_of(price_page(result)))]
    return Report(_title(result), answer(result), f"{result.fights:,} fights", sections, cards)


def price_records(result: PriceResult) -> Iterator[Record]:
    for name, each in result.worth.items():
        low, high = each.in_company or (None, None)
        points = {
            "points": each.points,
            "points_low": each.interval and each.interval[0],
            "points_high": each.interval and each.interval[1],
        }
        yield (
            {"party": result.party, "kind": each.kind, "name": name}
            | points
            | {"least_in_company": low, "most_in_company": high}
        )
    for label, budget in result.budgets.items():
        least, most = budget or (None, None)
        yield {"party": result.party, "kind": "budget", "name": label, "least": least, "most": most}


VIEW = View(PriceResult.model_validate, price_page, price_report, price_records)
