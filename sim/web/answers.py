"""What the web page adds to a study's view: each change that was tried, as an edit that one click applies."""

from dataclasses import asdict
from typing import Any, NamedTuple

from sim.report.formats.figures import Change, Points, value_text
from sim.report.parts.differences import rating_text, what_moved
from sim.report.parts.gear import GearWords
from sim.report.parts.headings import as_written_text
from sim.report.views import build as build_view
from sim.report.views import compare as compare_view
from sim.report.views import levers as levers_view
from sim.scenario.model.values import is_signed
from sim.studies.balance.balance import BalanceResult
from sim.studies.build.build import BuildResult
from sim.studies.common.results import PartyPlay
from sim.studies.compare import CompareResult
from sim.studies.levers import LeversResult
from sim.studies.measures.paired import Difference, RatingChange
from sim.studies.measures.rating import Rating

MOST_LEVERS = 12


class Dial(NamedTuple):
    """Something that `balance` may turn."""

    path: str
    label: str
    values: list[Any]


def titled(name: str) -> str:
    return (name[:1].upper() + name[1:]).replace("_", " ")


def play_note(play: PartyPlay | None) -> str:
    return as_written_text(play, "To change that, pick Sensible play for the party, on the Encounter tab").replace(
        "_", " "
    )


def _offer(title: str, rating: Rating, **how: Any) -> dict[str, Any]:
    note = f"Nearly {titled(rating.border)}." if rating.border else ""
    return rating.model_dump(include={"rating", "win_rate", "interval"}) | {"title": title, "note": note} | how


def _setting(values: dict[str, Any]) -> dict[str, Any]:
    return {"do": "set", "values": values}


def balanced(result: BalanceResult, dials: list[Dial], target: str) -> dict[str, Any]:
    assert result.baseline
    now, offers = result.baseline.values, []
    for candidate in (result.best, *result.alternatives):
        moved = {
            dial.path: (value, f"{dial.label} {value if is_signed(value) else f'{now[dial.path]} → {value}'}")
            for dial in dials
            if (value := candidate.values[dial.path]) not in (now[dial.path], "+0")
        }
        if moved and candidate.rating and candidate.reached == result.reached:
            title, values = ", ".join(words for _, words in moved.values()), {k: v for k, (v, _) in moved.items()}
            offers.append(_offer(title, candidate.rating, edit=_setting(values)))
    if not result.reached:
        headline = f"Nothing that was tried is {titled(target)}. These come nearest; apply one and ask again."
    elif result.best.steps:
        headline = f"The least changes that make it {titled(target)}:"
    else:
        headline, offers = f"It is {titled(target)} already.", []
    note = (
        f"Tried {result.tried:,} of {result.candidates:,} candidates. The figures are from {result.runs:,} fresh "
        f"fights, with seed {result.confirm_seed}."
    )
    return {"headline": headline, "offers": offers, "notes": [note]}


def _row(title: str, wins: Points, wounds: Difference, changes: list[RatingChange], edit: Any) -> dict[str, Any]:
    notes = [titled(rating_text(change)) for change in changes]
    notes += [f"Wounds {Change.of(wounds)}"] * wounds.clear
    return asdict(wins) | {"title": title, "note": " · ".join(notes), "edit": edit}


def _same_luck(runs: int, seed: int) -> str:
    return (
        f"Each change played the same {runs:,} fights, with seed {seed}. "
        "± is the 95% interval, and a faint row is no clear difference in wins."
    )


def levered(result: LeversResult) -> dict[str, Any]:
    dots = [
        (f"{titled(lever.combatant)}: {titled(lever.stat)} {lever.value} → {value}", shift, {lever.path: value})
        for lever in result.levers
        for shift, value in ((lever.more, lever.value + 1), (lever.less, lever.value - 1))
        if shift and levers_view.is_clear(shift)
    ]
    rulings = [
        (f"{titled(each.rule)}: {value_text(each.reading)}", each.shift, {f"rules.{each.rule}": each.reading})
        for each in result.rulings
        if levers_view.is_clear(each.shift)
    ]
    tables = [
        {
            "title": title,
            "rows": [
                _row(label, Points.starred(shift.win_rate), shift.wounds, shift.rating_changes, _setting(values))
                for label, shift, values in rows[:MOST_LEVERS]
            ],
        }
        for title, rows in (("One dot more or less", dots), ("Rulings read the other way", rulings))
    ]
    notes = [_same_luck(result.baseline.runs, result.seed), "These are the strongest; the report has more."]
    gear = GearWords(result.gear)
    told = [*map(str, gear.answer()), *(line.text for line in gear.rest())]
    notes = [*(line.text for line in levers_view.warnings(result)), *told, *notes]
    return {"headline": levers_view.answer(result).replace("_", " "), "tables": tables, "notes": notes}


def compared(result: CompareResult, edits: list[dict[str, Any]]) -> dict[str, Any]:
    rows = []
    for row, edit in zip(result.rows, edits, strict=True):
        wins = compare_view.change_in_wins(row)
        shown = _row(titled(row.variant).replace("-", " "), wins, row.wounds, row.rating_changes, edit)
        if compare_view.is_untested(row):
            shown["note"] = "Never fired"
        elif row.other_changes is not None:
            shown["note"] = titled(str(what_moved(row.other_changes, 1)))
        rows.append(shown)
    headline = f"{sum(row['clear'] for row in rows)} of {len(rows)} rule sets clearly change who wins."
    return {
        "headline": titled(compare_view.answer(result)) if len(rows) == 1 else headline,
        "tables": [{"title": "With these rules", "rows": sorted(rows, key=lambda row: -row["value"])}],
        "notes": [*(line.text for line in compare_view.warnings(result)), _same_luck(result.rows[0].runs, result.seed)],
    }


def built(result: BuildResult) -> dict[str, Any]:
    return {
        "headline": build_view.answer(result).replace("_", " "),
        "offers": [_offer(titled(each.name), each, text=each.file_text) for each in build_view.proposals(result)],
        "notes": ["Each is a new encounter with this party and these house rules. Undo brings back the old one."],
    }
