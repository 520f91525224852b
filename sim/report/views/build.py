"""The page of `build`."""

from sim.report.formats.page import Grid, Line, Page, file_warnings, mean_text
from sim.report.views.differences import confirmed_note
from sim.report.views.rate import label_text, score_text, wins_text
from sim.studies.build.build import BuildResult
from sim.studies.measures.thresholds import LABELS


def answer(result: BuildResult) -> str:
    found, what = len(result.encounters), f"{result.difficulty} for {result.party}"
    if result.nearest:
        nearest, fate = result.nearest, "confirmed, before the stop," if result.partial else "found"
        return f"No encounter was {fate} that is {what}. The nearest is {nearest.name}, which is {nearest.rating}."
    return f"{found} encounters are {what}." if found > 1 else f"One encounter is {what}."


def _advice(result: BuildResult) -> Page:
    if result.partial:
        return [Line("PARTIAL: stopped early, so this is only what was found so far.", "warning")]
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
    shown = [result.nearest] if result.nearest else result.encounters
    rows = [
        [str(at), each.name, label_text(each), score_text(each), wins_text(each), mean_text(each.rounds)]
        for at, each in enumerate(shown, 1)
    ]
    return [
        Line(f"Encounters for {result.party}: seed {result.seed}", "title"),
        Line(answer(result), "answer"),
        *file_warnings(result.file_warnings),
        *_advice(result),
        Grid(["No.", "Enemies", "Rating", "Score", "Party wins", "Rounds"], rows, words=3),
        *(Line(f"{at}: {each.reasons}") for at, each in enumerate(shown, 1)),
        *([] if result.partial and result.nearest else [Line(confirmed_note(result.runs), "aside")]),
    ]
