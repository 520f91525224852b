"""The view of `rate`."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from sim.report.formats.figures import Cell, Mean, Phrase, Rate
from sim.report.formats.layout import WHISKERS, Chart, Report, Section, body_of, in_pages
from sim.report.formats.page import Grid, Line, Page
from sim.report.formats.plots import BLUE, GREEN, GREY, ORANGE, PINK, RED, Bars, Ink, Row
from sim.report.formats.spreadsheet import Record, fields
from sim.report.parts.headings import fights_text, file_warnings, partial_warning, play_note, title
from sim.report.parts.ratings import (
    COSTS,
    cost_chart,
    label_and_score,
    label_text,
    rating_cards,
    rating_cells,
    rating_record,
    score,
    score_charts,
    score_row,
)
from sim.report.parts.typical import typical_section
from sim.report.parts.wins import wins, wins_text
from sim.report.view import View
from sim.studies.measures.rating import Rating
from sim.studies.measures.thresholds import LABELS
from sim.studies.rate.rate import RatedEncounter, RateResult


class _Level(NamedTuple):
    """How a level of the party's play is shown."""

    title: str
    phrase: str
    ink: Ink


_LEVELS = {
    "as_written": _Level("As written", "If the party plays as written", GREY),
    "sensible": _Level("Sensible play", "If the party plays sensibly", ORANGE),
    "coached": _Level("Coached", "If the party is coached", PINK),
}
_STATES = {BLUE: "Fresh", GREEN: "Worn down", RED: "Targets picked well"} | {
    level.ink: level.title for level in _LEVELS.values()
}


def _by_play(encounter: RatedEncounter) -> dict[str, Rating]:
    return {level: rating for level, rating in encounter.play if rating}


def _other_play(encounter: RatedEncounter) -> list[tuple[_Level, Rating]]:
    """Its ratings at the levels that the file does not play."""
    return [(_LEVELS[level], each) for level, each in _by_play(encounter).items() if level != encounter.party_plays]


def _sharper(encounter: RatedEncounter) -> Rating | None:
    """Its rating when the enemy picks its targets well, if that is clearly harder."""
    return encounter.targeting if encounter.targeting and encounter.targeting.is_harder else None


# The page, for the terminal and Markdown


def _what_if(condition: str, encounter: RatedEncounter, then: Rating) -> str:
    move = "stays" if then.rating == encounter.rating else "becomes"
    return f"{condition}, it {move} {label_text(then)}: score {score(then)}, and the party wins {wins(then)}."


def _targeting_text(encounter: RatedEncounter, is_partial: bool) -> str:
    sharp = encounter.targeting
    if sharp is None:
        return "No other way of picking targets was tried." if is_partial else "The enemy has only one target to pick."
    if not sharp.is_harder:
        return "No other way of picking targets that was tried makes the enemy clearly more dangerous."
    return _what_if(f"If the enemy picks its targets well (target: [{', '.join(sharp.target)}])", encounter, sharp)


def _sharp_cell(encounter: RatedEncounter) -> Cell:
    sharp = _sharper(encounter)
    return label_and_score(sharp) if sharp else "the same" if encounter.targeting else "–"


def _one_fight(encounter: RatedEncounter, is_partial: bool) -> Page:
    own, others, sharp = _LEVELS.get(encounter.party_plays), _other_play(encounter), _sharper(encounter)
    columns: dict[str, Rating] = {own.title if own else "Mixed play": encounter}
    columns |= {level.title: each for level, each in others} | ({"Targets picked well": sharp} if sharp else {})
    ratings = list(columns.values())
    figures: dict[str, Sequence[Cell]] = {
        "Rating": [each.rating for each in ratings],
        "Score": [score(each) for each in ratings],
        "Party wins": [wins(each) for each in ratings],
        **{label: [Rate.of(getattr(each, key)) for each in ratings] for key, label in COSTS.items()},
        "Rounds": [Mean.of(each.rounds) for each in ratings],
    }
    rows = [(label, *cells) for label, cells in figures.items()]
    return [
        Line(f"{encounter.party} against {encounter.enemies}", "aside"),
        Line(encounter.reasons, "answer"),
        *([Line(f"It is on the border with {encounter.border}.", "warning")] if encounter.border else []),
        *(Line(_what_if(level.phrase, encounter, each)) for level, each in others),
        *(Line(f"{advice}.", indent=2) for advice in encounter.advice),
        Line(_targeting_text(encounter, is_partial)),
        Grid(["Figure", *columns], rows),
    ]


def _play_grid(encounters: list[RatedEncounter], *, with_party: bool) -> Page:
    """Each encounter's rating and win rate at each level of play."""
    levels = [level for level in _LEVELS if any(level in _by_play(each) for each in encounters)]
    rows: list[list[Cell]] = []
    for each in encounters:
        ratings = map(_by_play(each).get, levels)
        cells = [Phrase(f"{rating.rating}, wins ", wins(rating)) if rating else "–" for rating in ratings]
        rows.append([each.scenario, *[each.party] * with_party, *cells])
    heads = ["Encounter", "Party"] if with_party else ["Met fresh"]
    return [Grid([*heads, *(_LEVELS[level].title for level in levels)], rows, len(heads))] if levels else []


def _fights(encounters: list[RatedEncounter]) -> Page:
    rows: list[list[Cell]] = [
        [each.scenario, each.party, *rating_cells(each), _sharp_cell(each)] for each in encounters
    ]
    return [
        Grid(["Encounter", "Party", "Rating", "Score", "Party wins", "Targets picked well"], rows, words=3),
        *_play_grid(encounters, with_party=True),
        *(Line(f"{each.scenario}, for {each.party}: {each.reasons}") for each in encounters),
    ]


def _adventure(result: RateResult, encounters: list[RatedEncounter]) -> Page:
    whole = next(each for each in result.adventures if each.source == encounters[0].source)
    rows: list[list[Cell]] = []
    reasons = []
    for each in encounters:
        rows.append([each.scenario, "fresh", *rating_cells(each), "", _sharp_cell(each)])
        if each is not encounters[0] and each.reached:
            worn = each.worn
            cells: list[Cell] = rating_cells(worn) if worn else ["never reached", "", ""]
            rows.append([each.scenario, "worn down", *cells, Rate.of(each.reached), ""])
        state = "worn down" if each.worn and each is not encounters[0] else "fresh"
        reasons.append(Line(f"{each.scenario}, {state}: {(each.worn or each).reasons}"))
    return [
        Line(f"{whole.name}, for {whole.party}", "heading"),
        Line(f"The party wins every fight in {wins_text(whole, 'runs')}."),
        Grid(["Encounter", "Met", "Rating", "Score", "Party wins", "Reached", "Targets picked well"], rows, words=3),
        *_play_grid(encounters, with_party=False),
        *reasons,
    ]


def rate_page(result: RateResult) -> Page:
    encounters = result.encounters
    fights_each = fights_text([each.runs for each in encounters])
    is_single = len(encounters) == 1 and not result.adventures
    name, basis = (encounters[0].scenario, fights_each) if is_single else ("Ratings", f"{fights_each} each")
    page: Page = [
        title(result, name, basis),
        *partial_warning(result, "so some fights or whole encounters are missing"),
    ]
    page += file_warnings(result)
    if is_single:
        return page + _one_fight(encounters[0], result.partial) + play_note(result)
    for source, group in groupby(encounters, lambda each: None if each.adventure is None else each.source):
        fights = list(group)
        page += _fights(fights) if source is None else _adventure(result, fights)
    return page + play_note(result)


# The HTML report


def _chart_rows(result: RateResult, row: Callable[[str, Rating, Ink], Row]) -> list[Row]:
    """A `row` for each encounter in each of its states, under a heading for each adventure or scenario."""
    rows = []
    has_parties, group = len({each.party for each in result.encounters}) > 1, ""
    for each in result.encounters:
        heading = ", for ".join(filter(None, [each.adventure, each.party])) if each.adventure else ""
        heading = heading or (each.scenario if has_parties else "")
        is_first, group = heading != group, heading
        rows += [Row(heading)] if is_first else []
        rows.append(row(each.party if has_parties and not each.adventure else each.scenario, each, BLUE))
        for level, rating in _other_play(each):
            rows.append(row(f"… {level.title.lower()}", rating, level.ink)._replace(is_minor=True))
        if sharp := _sharper(each):
            rows.append(row("… targets picked well", sharp, RED)._replace(is_minor=True))
        if each.worn and not is_first:
            rows.append(row("… worn down", each.worn, GREEN)._replace(is_minor=True))
    return rows


def _win_charts(result: RateResult) -> list[Chart]:
    rows = _chart_rows(result, lambda label, rating, ink: Row(label, wins(rating), ink))
    return [Chart(name, Bars(part), WHISKERS) for name, part in in_pages("How often the party wins", rows)]


def answer(result: RateResult) -> str:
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
    scores, first, is_one = _chart_rows(result, score_row), result.encounters[0], len(result.encounters) == 1
    inks = {row.ink for row in scores}
    key = {ink: state for ink, state in _STATES.items() if ink in inks} if len(inks) > 1 else None
    drawn = [*score_charts(scores, key), *([cost_chart({"": first})] if is_one else _win_charts(result))]
    fights = zip(result.encounters, _fight_documents(result), strict=False)  # Ctrl-C leaves some unrated
    hardest, document = max(fights, key=lambda pair: (bool(pair[0].typical_loss), pair[0].score))
    where = "" if is_one else f"{hardest.scenario}, met fresh by {hardest.party}"
    sections = [
        Section("", drawn),
        Section("The figures", body_of(rate_page(result))),
        *typical_section(document, result.seed, hardest.typical_loss, of=where),
    ]
    names = {each.adventure or each.scenario for each in result.encounters}
    name = names.pop() if len(names) == 1 else "Encounter ratings"
    basis = fights_text([each.runs for each in result.encounters]) + ("" if is_one else " each")
    return Report(name, answer(result), basis, sections, rating_cards(first) if is_one else ())


# The CSV file


def _in_brief(prefix: str, rating: Rating) -> Record:
    return {f"{prefix}_rating": rating.rating, f"{prefix}_score": score(rating), f"{prefix}_win_rate": wins(rating)}


def rate_records(result: RateResult) -> Iterator[Record]:
    for each in result.encounters:
        where, sharp = fields(each, "scenario", "adventure", "party", "enemies"), _sharper(each) or each
        others = _in_brief("well_targeted", sharp) | fields(each, "party_plays")
        for level, rating in _by_play(each).items():
            others |= _in_brief(level, rating)
        yield where | {"state": "fresh"} | rating_record(each) | others
        if each.reached:
            worn = rating_record(each.worn) if each.worn else {}
            yield where | {"state": "worn down"} | worn | {"reached": each.reached}


VIEW = View(RateResult.model_validate, rate_page, rate_report, rate_records)
