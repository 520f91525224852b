"""The view of `rate`."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from sim.names import capital, listed
from sim.report.formats.figures import Cell, Mean, Phrase, Rate
from sim.report.formats.layout import WHISKERS, Chart, Report, Section, body_of, in_pages
from sim.report.formats.page import Grid, Line, Page, details
from sim.report.formats.plots import BLUE, GREEN, GREY, ORANGE, PINK, RED, Bars, Ink, Row
from sim.report.formats.spreadsheet import LAST, Record, fields
from sim.report.parts.fights import fights_of, roll_call
from sim.report.parts.headings import fights_text, opening
from sim.report.parts.margins import aloud, small_table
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
    table_record,
)
from sim.report.parts.sentences import IN_THE_ANSWER, how_hard, how_long, who_is_sidelined
from sim.report.parts.typical import typical_section
from sim.report.parts.wins import wins, wins_text
from sim.report.view import View
from sim.studies.measures.rating import Rating
from sim.studies.measures.thresholds import LABELS
from sim.studies.rate.rate import RatedEncounter, RateResult
from sim.studies.rate.rate import roll_call as listing


class _Level(NamedTuple):
    """How a level of the party's play is shown."""

    title: str
    phrase: str
    ink: Ink


LEVELS = {
    "as_written": _Level("As written", "If the party plays as written", GREY),
    "sensible": _Level("Sensible play", "If the party plays sensibly", ORANGE),
    "coached": _Level("Coached", "If the party is coached", PINK),
}
_STATES = {BLUE: "Fresh", GREEN: "Worn down", RED: "Targets picked well"} | {
    level.ink: level.title for level in LEVELS.values()
}


def _by_play(encounter: RatedEncounter) -> dict[str, Rating]:
    return {level: rating for level, rating in encounter.play if rating}


def _other_play(encounter: RatedEncounter) -> list[tuple[_Level, Rating]]:
    """Its ratings at the levels that the file does not play."""
    return [(LEVELS[level], each) for level, each in _by_play(encounter).items() if level != encounter.party_plays]


def _sharper(encounter: RatedEncounter) -> Rating | None:
    """Its rating when the enemy picks its targets well, if that is clearly harder."""
    return encounter.targeting if encounter.targeting and encounter.targeting.is_harder else None


def _against(result: RateResult) -> list[tuple[str, str]]:
    """The party and the enemies of each encounter, in words. A party that has a name of its own goes by it."""
    by_source = [fights_of(document) for document in result.scenarios]
    found = []
    for each in result.encounters:
        fights = by_source[each.source]
        fight = next((fight for fight in fights if fight.name == each.scenario), None)
        own = fights[0].sides[fights[0].party] if fights else None
        party = roll_call(own) if own and each.party == listing(own) else each.party
        others = [side for name, side in fight.sides.items() if name != fight.party] if fight else []
        found.append((party, roll_call(*others) or each.enemies))
    return found


def _in_words(result: RateResult) -> RateResult:
    """A copy to show. The JSON and the CSV keep the names that files use."""
    pairs = list(zip(result.encounters, _against(result), strict=True))
    encounters = [each.model_copy(update={"party": party, "enemies": enemies}) for each, (party, enemies) in pairs]
    return result.model_copy(update={"encounters": encounters})


def _is_single(result: RateResult) -> bool:
    return len(result.encounters) == 1 and not result.adventures


def _met(encounter: RatedEncounter) -> Rating:
    return encounter.worn or encounter


def _has_parties(result: RateResult) -> bool:
    """Some scenario is rated for more than one."""
    return len({(each.scenario, each.party) for each in result.encounters}) > len(
        {each.scenario for each in result.encounters}
    )


def _name(result: RateResult, encounter: RatedEncounter) -> str:
    return f"{encounter.scenario} (for {encounter.party})" if _has_parties(result) else encounter.scenario


# The answer


def _sentences(result: RateResult) -> list[Phrase]:
    hardest = max(result.encounters, key=lambda each: _met(each).score)
    if _is_single(result):
        length = how_long(hardest.rounds, hardest.table, hardest.drags)
        return [how_hard(hardest, result.thresholds), length, *who_is_sidelined(hardest.sidelined)]
    counts = Counter(_met(each).rating for each in result.encounters)
    spread = listed(
        [f"{counts[label]} {'is' if counts[label] == 1 else 'are'} {label}" for label in LABELS if counts[label]]
    )
    said = [Phrase(f"Of these fights{', as the party meets them' * bool(result.adventures)}, {spread}.")]
    said.append(how_hard(_met(hardest), result.thresholds, f"The hardest, {_name(result, hardest)},"))
    if len(result.adventures) == 1:
        [whole] = result.adventures
        said.append(Phrase(f"The party gets through all of {whole.name} ", wins(whole), " of the time."))
    return said


def _evenings(result: RateResult) -> list[Phrase]:
    """Of several fights: those that drag, or that sideline someone."""
    said = []
    for each in [] if _is_single(result) else result.encounters:
        rating = _met(each)
        drag = [how_long(rating.rounds, rating.table, drags=True)] * rating.drags
        if remarks := [*drag, *who_is_sidelined(rating.sidelined)]:
            said.append(Phrase(f"{_name(result, each)}:", *(part for remark in remarks for part in (" ", remark))))
    return said


def answer(result: RateResult) -> str:
    return aloud(*_sentences(_in_words(result))[:IN_THE_ANSWER])


# The page, for the terminal and Markdown


def what_if(condition: str, encounter: RatedEncounter, then: Rating) -> str:
    move = "stays" if then.rating == encounter.rating else "becomes"
    return f"{condition}, it {move} {label_text(then)}: score {score(then)}, and the party wins {wins(then)}."


def _targeting_text(encounter: RatedEncounter, is_partial: bool) -> str:
    sharp = encounter.targeting
    if sharp is None:
        return "No other way of picking targets was tried." if is_partial else "The enemy has only one target to pick."
    if not sharp.is_harder:
        return "No other way of picking targets that was tried makes the enemy clearly more dangerous."
    return what_if(f"If the enemy picks its targets well (target: [{', '.join(sharp.target)}])", encounter, sharp)


def _sharp_cell(encounter: RatedEncounter) -> Cell:
    sharp = _sharper(encounter)
    return label_and_score(sharp) if sharp else "the same" if encounter.targeting else "–"


def _ways(encounter: RatedEncounter) -> dict[str, Rating]:
    """Its ratings, by how the fight is played. The file's own way comes first."""
    own, sharp = LEVELS.get(encounter.party_plays), _sharper(encounter)
    ways: dict[str, Rating] = {own.title if own else "Mixed play": encounter}
    ways |= {level.title: each for level, each in _other_play(encounter)}
    return ways | ({"Targets picked well": sharp} if sharp else {})


def _minutes(rating: Rating) -> Cell:
    return Mean.of(rating.table.minutes) if rating.table else "–"


def _ways_grid(encounter: RatedEncounter) -> Grid:
    rows: list[list[Cell]] = [
        [
            way + " (as in the file)" * (each is encounter),
            each.rating,
            wins(each),
            *map(Rate.of, (each.knocked_out, each.wounded)),
        ]
        for way, each in _ways(encounter).items()
    ]
    return Grid(["Played", "Rating", "Party wins", "Someone out", "Someone Wounded"], rows, words=2)


def _how_to(encounter: RatedEncounter) -> Page:
    """What the other rows of the table take."""
    sharp = encounter.targeting
    aim = f"To have the enemy pick its targets well, give it target: [{', '.join(sharp.target)}]" if sharp else ""
    return [
        *[Line(aim)] * bool(_sharper(encounter)),
        *[Line("Coached, the party plays like this:")] * bool(encounter.advice),
        *(Line(f"{advice}.", indent=2) for advice in encounter.advice),
    ]


def _overview_grid(result: RateResult) -> Grid:
    encounters = result.encounters
    columns: dict[str, Sequence[Cell]] = {"Encounter": [each.scenario for each in encounters]}
    if _has_parties(result):
        columns["Party"] = [each.party for each in encounters]
    is_reached = [bool(each.worn or not each.reached) for each in encounters]
    met = [_met(each) if is_met else None for each, is_met in zip(encounters, is_reached, strict=True)]
    columns["Rating"] = [label_text(each) if each else "never reached" for each in met]
    if result.adventures:
        columns["If met fresh"] = [each.rating for each in encounters]
    if any(each.play.coached for each in encounters):
        columns["Coached"] = [each.play.coached.rating if each.play.coached else "–" for each in encounters]
    words = len(columns)
    columns["Party wins"] = [wins(each) if each else "–" for each in met]
    columns["Someone out"] = [Rate.of(each.knocked_out) if each else "–" for each in met]
    columns["Minutes"] = [_minutes(each) if each else "–" for each in met]
    return Grid(list(columns), list(zip(*columns.values(), strict=True)), words)


def _one_fight(encounter: RatedEncounter, is_partial: bool) -> Page:
    ways = _ways(encounter)
    ratings = list(ways.values())
    figures: dict[str, Sequence[Cell]] = {
        "Rating": [label_text(each) for each in ratings],
        "Score": [score(each) for each in ratings],
        "Party wins": [wins(each) for each in ratings],
        **{label: [Rate.of(getattr(each, key)) for each in ratings] for key, label in COSTS.items()},
        "Rounds": [Mean.of(each.rounds) for each in ratings],
        "Rolls": [Mean.of(each.table.rolls) if each.table else "–" for each in ratings],
        "Minutes": [_minutes(each) for each in ratings],
    }
    return [
        Line("In full", "heading"),
        Line(f"{capital(encounter.party)} against {encounter.enemies}.", "aside"),
        Line(encounter.reasons),
        *(Line(what_if(level.phrase, encounter, each)) for level, each in _other_play(encounter)),
        Line(_targeting_text(encounter, is_partial)),
        Grid(["Figure", *ways], [(label, *cells) for label, cells in figures.items()]),
    ]


def _play_grid(encounters: list[RatedEncounter], *, with_party: bool) -> Page:
    """Each encounter's rating and win rate at each level of play."""
    levels = [level for level in LEVELS if any(level in _by_play(each) for each in encounters)]
    rows: list[list[Cell]] = []
    for each in encounters:
        ratings = map(_by_play(each).get, levels)
        cells = [Phrase(f"{rating.rating}, wins ", wins(rating)) if rating else "–" for rating in ratings]
        rows.append([each.scenario, *[each.party] * with_party, *cells])
    heads = ["Encounter", "Party"] if with_party else ["Met fresh"]
    return [Grid([*heads, *(LEVELS[level].title for level in levels)], rows, len(heads))] if levels else []


def _fights(encounters: list[RatedEncounter]) -> Page:
    rows: list[list[Cell]] = [
        [each.scenario, each.party, *rating_cells(each), _sharp_cell(each)] for each in encounters
    ]
    return [
        Line("In full", "heading"),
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
        Line(f"{whole.name}, for {encounters[0].party}", "heading"),
        Line(f"The party wins every fight in {wins_text(whole, 'runs')}."),
        Grid(["Encounter", "Met", "Rating", "Score", "Party wins", "Reached", "Targets picked well"], rows, words=3),
        *_play_grid(encounters, with_party=False),
        *reasons,
    ]


def rate_page(result: RateResult) -> Page:
    result = _in_words(result)
    encounters, said, evenings = result.encounters, _sentences(result), _evenings(result)
    first, fights_each = encounters[0], fights_text([each.runs for each in encounters])
    name, basis = (first.scenario, fights_each) if _is_single(result) else ("Ratings", f"{fights_each} each")
    then: Page = [Line(aloud(*said[IN_THE_ANSWER:]))] if said[IN_THE_ANSWER:] else []
    missing = "so some fights or whole encounters are missing"
    page = opening(result, name, basis, aloud(*said[:IN_THE_ANSWER]), missing, then=then)
    if _is_single(result):
        grid, *margin = small_table(_ways_grid(first), *said)
        return [*page, grid, *_how_to(first), *margin, *details(*_one_fight(first, result.partial))]
    grid, *margin = small_table(_overview_grid(result), *said, *evenings)
    page += [grid, *(Line(aloud(each)) for each in evenings), *margin]
    for source, group in groupby(encounters, lambda each: None if each.adventure is None else each.source):
        fights = list(group)
        page += details(*(_fights(fights) if source is None else _adventure(result, fights)))
    return page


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


def _fight_documents(result: RateResult) -> list[dict[str, Any]]:
    """One for each of the result's encounters."""
    held = (each.get("encounters") or [{"scenario": each}] for each in result.scenarios)
    return [encounter["scenario"] for encounters in held for encounter in encounters]


def rate_report(saved: RateResult) -> Report:
    result = _in_words(saved)
    scores, first, is_one = _chart_rows(result, score_row), result.encounters[0], len(result.encounters) == 1
    inks = {row.ink for row in scores}
    key = {ink: state for ink, state in _STATES.items() if ink in inks} if len(inks) > 1 else None
    drawn = [*score_charts(scores, key), *([cost_chart({"": first})] if is_one else _win_charts(result))]
    fights = zip(result.encounters, _fight_documents(result), strict=False)  # Ctrl-C leaves some unrated
    hardest, document = max(fights, key=lambda pair: (bool(pair[0].typical_loss), pair[0].score))
    where = "" if is_one else f"{hardest.scenario}, met fresh by {hardest.party}"
    sections = [
        Section("", drawn),
        Section("The figures", body_of(rate_page(saved))),
        *typical_section(document, result.seed, hardest.typical_loss, of=where),
    ]
    names = {each.adventure or each.scenario for each in result.encounters}
    name = names.pop() if len(names) == 1 else "Encounter ratings"
    basis = fights_text([each.runs for each in result.encounters]) + ("" if is_one else " each")
    return Report(name, answer(saved), basis, sections, rating_cards(first) if is_one else ())


# The CSV file


def _in_brief(prefix: str, rating: Rating) -> Record:
    return {f"{prefix}_rating": rating.rating, f"{prefix}_score": score(rating), f"{prefix}_win_rate": wins(rating)}


def rate_records(result: RateResult) -> Iterator[Record]:
    for each in result.encounters:
        where, sharp = fields(each, "scenario", "adventure", "party", "enemies"), _sharper(each) or each
        others = _in_brief("well_targeted", sharp) | fields(each, "party_plays")
        for level, rating in _by_play(each).items():
            others |= _in_brief(level, rating)
        yield where | {"state": "fresh"} | rating_record(each) | others | {LAST: table_record(each)}
        if each.reached:
            worn = rating_record(each.worn) | {LAST: table_record(each.worn)} if each.worn else {}
            yield where | {"state": "worn down"} | worn | {"reached": each.reached}


VIEW = View(RateResult.model_validate, rate_page, rate_report, rate_records)
