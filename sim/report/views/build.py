"""The view of `build`."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from sim.names import capital, listed, noun
from sim.report.formats.figures import Cell, Mean, Rounded
from sim.report.formats.layout import Listing, Report, Section, body_of
from sim.report.formats.page import Grid, Line, Page, details
from sim.report.formats.spreadsheet import LAST, Record
from sim.report.parts.changes import PathWords
from sim.report.parts.headings import confirmed_note, fights_text, opening
from sim.report.parts.margins import small_table
from sim.report.parts.ratings import cost_chart, label_text, rating_cells, rating_record, score_charts, score_row
from sim.report.parts.typical import typical_section
from sim.report.parts.wins import wins
from sim.report.view import View
from sim.studies.build.build import MOST_DRAWS, BuildResult, Proposal
from sim.studies.measures.thresholds import LABELS
from sim.studies.staging.stage import name_of


def proposals(result: BuildResult) -> list[Proposal]:
    """The encounters that were found, or else the nearest miss."""
    return [result.nearest] if result.nearest else result.encounters


def _roll_call(enemies: Mapping[str, int]) -> str:
    return name_of(tuple(enemies.items()))


def _who(proposal: Proposal) -> str:
    """In a scene, only those that are added."""
    return _roll_call(proposal.enemies if proposal.added is None else proposal.added) or "nobody"


def _minutes(proposal: Proposal) -> list[Mean]:
    """A record may have been saved without them."""
    return [Mean.of(proposal.table.minutes)] if proposal.table else []


def _limits(result: BuildResult) -> str:
    """Such as: , with 3 to 8 enemies and in 30 minutes or less."""
    limits = result.limits
    least, most = limits.least_enemies, limits.most_enemies
    count = f"{least} to {most}" if least and most else f"at least {least}" if least else f"at most {most}"
    said = [f"with {most if least == most else count} {noun('enemy', most or least or 0)}"] if least or most else []
    said += [f"in {limits.minutes:g} minutes or less"] if limits.minutes else []
    return f", {listed(said)}" if said else ""


def _title(result: BuildResult) -> str:
    return f"Encounters for {noun(result.party)}" if result.scene is None else f"Enemies for {result.scene}"


def answer(result: BuildResult, verb: str = "add") -> str:
    """`verb` is what is done with the enemies, in a scene."""
    first, found, in_scene = proposals(result)[0], len(result.encounters), result.scene is not None
    what = f"{result.difficulty} for {'this party' if in_scene else noun(result.party)}{_limits(result)}"
    who = f"to {verb} {_who(first)}" if in_scene else _who(first)
    is_late = result.limits.overrun(first)  # rounded, a near miss would read as if it kept to the limit
    length = "".join(f", and it takes about {each if is_late else Rounded(each)} minutes" for each in _minutes(first))
    outcome = f"The party wins {Rounded(wins(first))} of the time{length}."
    if result.nearest:
        fate = "confirmed, before the stop," if result.partial else "found"
        nothing = f"No way was {fate} to make {result.scene}" if in_scene else f"No encounter was {fate} that is"
        return f"{nothing} {what}. The nearest is {who}, which is {first.rating}. {outcome}"
    ways = f"Here are {found} ways" if found > 1 else "Here is a way"
    encounters = f"Here are {found} encounters that are" if found > 1 else "Here is an encounter that is"
    here = f"{ways} to make {result.scene}" if in_scene else encounters
    return f"{here} {what}. {'The first' if found > 1 else 'It'} is {who}. {outcome}"


def _what_to_try(result: BuildResult, nearest: Proposal) -> str:
    if nearest.rating == result.difficulty:
        if nearest.draws.value > MOST_DRAWS:
            return "It ends in too many draws to be worth playing. Try other enemies."
        return "It takes too long. Allow more --minutes, or try fewer enemies who hit harder."
    limits, size = result.limits, sum(nearest.enemies.values())
    if LABELS.index(nearest.rating) < LABELS.index(result.difficulty):
        more = "more --enemies or " * (size == limits.most_enemies)
        return f"Try {more}a stronger roster or faction, or tune it with balance."
    if nearest.added == {}:
        return "The scene is too hard as it stands. Take some enemies out of it, with --without or --set."
    fewer = "fewer --enemies or " * (size == limits.least_enemies)
    return f"Try {fewer}a weaker {'boss' if result.boss else 'roster or faction'}, or tune it with balance."


def _advice(result: BuildResult) -> Page:
    if result.partial:
        return []
    if result.nearest:
        return [Line(_what_to_try(result, result.nearest), "warning")]
    if len(result.encounters) < result.count:
        return [Line(f"You asked for {result.count}, but no other mix that was tried would do.", "warning")]
    return []


def _place(place: Mapping[str, Any]) -> str:
    """Such as: in zone 3 with cover 1 from round 2."""
    said = {"cover": "with cover {}", "arrives": "from round {}", "surprised": "and surprised"}
    more = (words.format(place[key]) for key, words in said.items() if key in place)
    return " ".join([f"in zone {place.get('zone', 0)}", *more])


def _setting(result: BuildResult) -> Page:
    """What every proposal has in common."""
    first = proposals(result)[0]
    lines: Page = []
    if first.added is not None:
        there = _roll_call(Counter(first.enemies) - Counter(first.added))
        places = ", or ".join(dict.fromkeys(map(_place, result.places)))
        has = f"{there} already" if there else "no enemies yet"
        lines.append(Line(f"The scene has {has}. New ones start {places}."))
    if result.edits:
        words = PathWords(first.scenario)
        lines += details(Line(f"With {'; '.join(words.setting(path, value) for path, value in result.edits)}."))
    return lines


def build_page(result: BuildResult) -> Page:
    numbered = {str(at): each for at, each in enumerate(proposals(result), 1)}
    rows: list[list[Cell]] = [
        [at, capital(_who(each)), label_text(each), wins(each), *_minutes(each)] for at, each in numbered.items()
    ]
    columns = ["No.", "Enemies" if result.scene is None else "Add", "Rating", "Party wins", "Minutes"]
    in_full: list[list[Cell]] = [
        [at, each.name, *rating_cells(each), Mean.of(each.rounds)] for at, each in numbered.items()
    ]
    so_far = "so this is only what was found so far"
    return [
        *opening(result, _title(result), f"{fights_text([result.runs])} each", answer(result), so_far),
        *_advice(result),
        *_setting(result),
        *small_table(Grid(columns[: len(rows[0])], rows, words=3)),
        *details(
            Line("In full", "heading"),
            Grid(["No.", "Stat blocks", "Rating", "Score", "Party wins", "Rounds"], in_full, words=3),
            *(Line(f"{at}: {each.reasons}") for at, each in numbered.items()),
            *([] if result.partial and result.nearest else [Line(confirmed_note(result.runs), "aside")]),
        ),
    ]


def build_report(result: BuildResult) -> Report:
    labelled = {f"{at}. {_roll_call(each.enemies)}": each for at, each in enumerate(proposals(result), 1)}
    hardest = max(proposals(result), key=lambda each: (bool(each.typical_loss), each.score))
    scores = score_charts([score_row(label, each) for label, each in labelled.items()])
    against = f"the fight against {_roll_call(hardest.enemies)}"
    sections = [
        Section("", [*body_of(build_page(result)), *scores, cost_chart(labelled)]),
        Section("As scenario files", [Listing(label, each.file_text) for label, each in labelled.items()]),
        *typical_section(hardest.scenario, hardest.seed, hardest.typical_loss, of=against),
    ]
    return Report(_title(result), answer(result), f"{result.runs:,} fights each", sections)


def build_records(result: BuildResult) -> Iterator[Record]:
    for each in proposals(result):
        where = {"enemies": each.name, "party": result.party, "wanted": result.difficulty, "reached": result.reached}
        length = {"minutes": each.table.minutes} if each.table else {}
        yield where | rating_record(each) | {"confirm_seed": each.seed, LAST: length}


VIEW = View(BuildResult.model_validate, build_page, build_report, build_records)
