"""What the web page adds to a study's view: each change that was tried, as an edit that one click applies."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from sim.names import capital, spoken
from sim.report.formats.figures import Change, Points
from sim.report.formats.page import Line
from sim.report.parts.changes import PathWords
from sim.report.parts.differences import rating_text, what_moved
from sim.report.parts.gear import GearWords
from sim.report.parts.headings import confirmed_note
from sim.report.parts.margins import aloud
from sim.report.parts.sentences import about, how_hard
from sim.report.views import balance as balance_view
from sim.report.views import build as build_view
from sim.report.views import coach as coach_view
from sim.report.views import compare as compare_view
from sim.report.views import handout as handout_view
from sim.report.views import levers as levers_view
from sim.report.views import rate as rate_view
from sim.scenario.edit.paths import edit, value_at
from sim.scenario.model.scenario import Scenario, Subject
from sim.scenario.model.values import is_signed
from sim.studies.balance.balance import BalanceResult, Outcome
from sim.studies.build.build import BuildResult, Proposal
from sim.studies.coach.coach import Advice as Piece
from sim.studies.coach.coach import CoachResult
from sim.studies.compare import CompareResult
from sim.studies.handout.handout import HandoutResult
from sim.studies.levers import LeversResult
from sim.studies.measures.paired import Difference, RatingChange
from sim.studies.measures.rating import FLOORS, Rating
from sim.studies.measures.thresholds import LABELS, Label
from sim.studies.rate.rate import RateResult
from sim.studies.staging.stage import name_of
from sim.web.editing.advice import Advice

MOST_LEVERS = 12

Shown = dict[str, Any]


def titled(name: str) -> str:
    return (name[:1].upper() + name[1:]).replace("_", " ")


def _offer(title: str, rating: Rating, remark: str = "", **how: Any) -> Shown:
    notes = [
        f"It takes {aloud(about(rating.table.minutes, 'minute'))}." if rating.table else "",
        f"Nearly {titled(rating.border)}." if rating.border else "",
        remark,
    ]
    figures = rating.model_dump(include={"rating", "win_rate", "interval"})
    return figures | {"title": title, "note": " ".join(filter(None, notes))} | how


def miss(outcome: Outcome, target: Label) -> float:
    """In points of score."""
    assert outcome.rating
    at = LABELS.index(target)
    return abs(outcome.rating.score - (FLOORS[at] + FLOORS[at + 1]) / 2)


def balanced(result: BalanceResult, scenario: Scenario, target: Label) -> Shown:
    assert result.baseline
    words, offers = PathWords(result.scenario), []
    for each in (result.best, *result.alternatives):
        is_nearer = not result.reached and miss(each, target) < miss(result.baseline, target)
        if each.changes and each.rating and result.best.steps and (each.reached or is_nearer):
            # "+1" would be added again by a second click.
            after = edit(scenario, each.changes)
            values = {path: value_at(after, path) if is_signed(new) else new for path, new in each.changes.items()}
            offers.append(_offer(words.changes(each.changes), each.rating, edit=Advice.of(scenario, values)))
    note = f"Tried {result.tried:,} of {result.candidates:,} candidates. {confirmed_note(result.runs)}"
    return {"headline": balance_view.answer(result), "offers": offers, "notes": [note]}


def _row(title: str, wins: Points, wounds: Difference, changes: list[RatingChange], edit: Any) -> Shown:
    notes = [titled(rating_text(change)) for change in changes]
    notes += [f"Wounds {Change.of(wounds)}"] * wounds.clear
    return asdict(wins) | {"title": title, "note": " · ".join(notes), "edit": edit}


def _same_luck(runs: int, seed: int) -> str:
    return (
        f"Each change played the same {runs:,} fights, with seed {seed}. "
        "± is the 95% interval, and a faint row is no clear difference in wins."
    )


def levered(result: LeversResult) -> Shown:
    dots = [
        (levers_view.dot_text(lever, way), shift, {lever.path: lever.value + by})
        for lever in result.levers
        for way, shift, by in (("more", lever.more, 1), ("less", lever.less, -1))
        if shift and levers_view.is_clear(shift)
    ]
    rulings = [
        (levers_view.reading_text(each), each.shift, {f"rules.{each.rule}": each.reading})
        for each in result.rulings
        if levers_view.is_clear(each.shift)
    ]
    tables = [
        {
            "title": title,
            "rows": [
                _row(label, Points.starred(to.win_rate), to.wounds, to.rating_changes, {"do": "set", "values": values})
                for label, to, values in rows[:MOST_LEVERS]
            ],
        }
        for title, rows in (("One dot more or less", dots), ("Rulings read the other way", rulings))
    ]
    notes = [_same_luck(result.baseline.runs, result.seed), "Only the strongest are here; the report has more."]
    gear = GearWords(result.gear)
    told = [*map(str, gear.answer()), *(line.text for line in gear.rest())]
    notes = [*(line.text for line in levers_view.warnings(result)), *told, *notes]
    return {"headline": levers_view.answer(result).replace("_", " "), "tables": tables, "notes": notes}


def compared(result: CompareResult, offers: list[Shown]) -> Shown:
    """`offers` has what each row's button does."""
    rows = []
    for row, offer in zip(result.rows, offers, strict=True):
        shown = _row(capital(row.variant), compare_view.change_in_wins(row), row.wounds, row.rating_changes, None)
        if compare_view.is_untested(row):
            shown["note"] = "Never fired"
        elif row.other_changes is not None:
            shown["note"] = titled(str(what_moved(row.other_changes, 1)))
        rows.append(shown | offer)
    return {
        "headline": compare_view.answer(result),
        "tables": [{"title": "With these rules", "rows": sorted(rows, key=lambda row: -row["value"])}],
        "notes": [*(line.text for line in compare_view.warnings(result)), _same_luck(result.rows[0].runs, result.seed)],
    }


def built(result: BuildResult, edit_for: Callable[[Proposal], Shown]) -> Shown:
    offers = [
        _offer(capital(name_of(tuple(each.enemies.items()))), each, text=each.file_text, edit=edit_for(each))
        for each in build_view.proposals(result)
    ]
    note = "Apply puts them in place of the enemies. The party, the objectives and the house rules stay."
    return {
        "headline": build_view.answer(result, "replace the enemies with"),
        "offers": offers,
        "notes": [note, confirmed_note(result.runs)],
    }


def rated(result: RateResult, scenario: Scenario) -> Shown:
    [encounter], offers = result.encounters, []
    said = [aloud(how_hard(encounter, result.thresholds))]
    for level, rating in encounter.play:
        if rating:
            is_own = level == encounter.party_plays
            said += [rate_view.what_if(rate_view.LEVELS[level].phrase, encounter, rating)] * (not is_own)
            change = Advice.of(scenario, {f"sides.{scenario.party}.play": level})
            offers.append(
                _offer(rate_view.LEVELS[level].title, rating, "This is the level that was set." * is_own, edit=change)
            )
    if (sharp := encounter.targeting) and sharp.is_harder:
        theirs = (entry for name, side in scenario.sides.items() if name != scenario.party for entry in side.members)
        values = {f"combatants.{entry.use}.tactics.target": sharp.target for entry in theirs if entry.count}
        ours = {entry.use for entry in scenario.sides[scenario.party].members}
        is_apart = not any(f"combatants.{name}.tactics.target" in values for name in ours)
        offers.append(_offer("The enemy picks its targets well", sharp, edit=is_apart and Advice.of(scenario, values)))
    note = f"Each played the same {encounter.runs:,} fights, with seed {result.seed}. The coach may find better play."
    return {"headline": " ".join(said), "offers": offers, "notes": [note], "play_note": ""}


def coached(result: CoachResult, subject: Subject) -> Shown:
    def change(values: dict[str, Any]) -> Shown | None:
        return Advice.of(subject, values) if isinstance(subject, Scenario) else None

    def row(piece: Piece) -> Shown:
        assert piece.worth and piece.cost
        is_clear = not piece.worth.interval[0] <= 0 <= piece.worth.interval[1]
        note = capital(str(coach_view.remark_on(piece)).removeprefix("; "))
        wins = Points(piece.worth.value, piece.worth.interval, is_clear)
        return asdict(wins) | {"title": f"{piece.text}.", "note": note, "edit": change(piece.values)}

    figures = result.best.model_dump(include={"rating", "win_rate", "interval"})
    whole = figures | {"title": "All of the advice", "note": "", "edit": change(result.best.values)}
    whole |= {} if result.is_party else {"who": f"The {spoken(result.side)} side"}
    simple = [result.rule_of_thumb] if result.rule_of_thumb else []
    pieces = {"What each piece adds to the rest": result.advice, "Or one simple rule": simple}
    return {
        "headline": aloud(*coach_view.sentences(result)),
        "offers": [whole] if result.advice else [],
        "tables": [{"title": title, "rows": list(map(row, each))} for title, each in pieces.items()],
        "notes": [line.text for line in coach_view.footnotes(result) if isinstance(line, Line)],
    }


def handed_out(result: HandoutResult) -> Shown:
    paper = handout_view.handout_paper(result)
    lists = [
        {
            "title": f"{fight.title}: " * bool(paper.opening) + dials.title,
            "lines": [*(". ".join(each) for each in dials.rows), *filter(None, [dials.otherwise])],
        }
        for fight in paper.fights
        for dials in fight.dials
    ]
    note = "The handout is a page to print: each enemy's card with its dice counted, boxes to tick, and these dials."
    notes = [note, *filter(None, [paper.fights[0].small_print])]
    return {"headline": paper.opening or paper.fights[0].answer, "lists": lists, "notes": notes}
