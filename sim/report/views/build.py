"""The view of `build`."""

from collections.abc import Iterator

from sim.report.formats.figures import Cell, Mean
from sim.report.formats.layout import Listing, Report, Section, body_of
from sim.report.formats.page import Grid, Line, Page
from sim.report.formats.spreadsheet import Record
from sim.report.parts.headings import confirmed_note, file_warnings, partial_warning, play_note, title
from sim.report.parts.ratings import cost_chart, rating_cells, rating_record, score_charts, score_row
from sim.report.parts.typical import typical_section
from sim.report.view import View
from sim.studies.build.build import BuildResult, Proposal
from sim.studies.measures.thresholds import LABELS


def proposals(result: BuildResult) -> list[Proposal]:
    """The encounters that were found, or else the nearest miss."""
    return [result.nearest] if result.nearest else result.encounters


def answer(result: BuildResult) -> str:
    found, what = len(result.encounters), f"{result.difficulty} for {result.party}"
    if result.nearest:
        nearest, fate = result.nearest, "confirmed, before the stop," if result.partial else "found"
        return f"No encounter was {fate} that is {what}. The nearest is {nearest.name}, which is {nearest.rating}."
    return f"{found} encounters are {what}." if found > 1 else f"One encounter is {what}."


def _advice(result: BuildResult) -> Page:
    if result.partial:
        return partial_warning(result, "so this is only what was found so far")
    if nearest := result.nearest:
        if nearest.rating == result.difficulty:
            return [Line("It ends in too many draws to be worth playing. Try other enemies.", "warning")]
        is_too_hard = LABELS.index(nearest.rating) > LABELS.index(result.difficulty)
        who = "boss" if result.boss and is_too_hard else "roster or faction"
        return [Line(f"Try a {'weaker' if is_too_hard else 'stronger'} {who}, or tune it with balance.", "warning")]
    if len(result.encounters) < result.count:
        return [Line(f"You asked for {result.count}, but no other mix that was tried has this rating.", "warning")]
    return []


def build_page(result: BuildResult) -> Page:
    shown = proposals(result)
    rows: list[list[Cell]] = [
        [str(at), each.name, *rating_cells(each), Mean.of(each.rounds)] for at, each in enumerate(shown, 1)
    ]
    return [
        title(result, f"Encounters for {result.party}"),
        Line(answer(result), "answer"),
        *file_warnings(result),
        *play_note(result),
        *_advice(result),
        Grid(["No.", "Enemies", "Rating", "Score", "Party wins", "Rounds"], rows, words=3),
        *(Line(f"{at}: {each.reasons}") for at, each in enumerate(shown, 1)),
        *([] if result.partial and result.nearest else [Line(confirmed_note(result.runs), "aside")]),
    ]


def build_report(result: BuildResult) -> Report:
    labelled = {f"{at}. {each.name}": each for at, each in enumerate(proposals(result), 1)}
    hardest = max(proposals(result), key=lambda each: (bool(each.typical_loss), each.score))
    scores = score_charts([score_row(label, each) for label, each in labelled.items()])
    sections = [
        Section("", [*body_of(build_page(result)), *scores, cost_chart(labelled)]),
        Section("As scenario files", [Listing(label, each.file_text) for label, each in labelled.items()]),
        *typical_section(hardest.scenario, hardest.seed, hardest.typical_loss, of=f"the fight against {hardest.name}"),
    ]
    return Report(f"Encounters for {result.party}", answer(result), f"{result.runs:,} fights each", sections)


def build_records(result: BuildResult) -> Iterator[Record]:
    for each in proposals(result):
        where = {"enemies": each.name, "party": result.party, "wanted": result.difficulty, "reached": result.reached}
        yield where | rating_record(each) | {"confirm_seed": each.seed}


VIEW = View(BuildResult.model_validate, build_page, build_report, build_records)
