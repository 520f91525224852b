"""A rating as words, cells, cards, charts and CSV columns, for `rate`, `build` and `balance`."""

from collections.abc import Mapping
from itertools import pairwise

from sim.report.formats.figures import Cell, Interval, Mean, Phrase, Rate, Score
from sim.report.formats.layout import WHISKERS, Card, Chart, in_pages
from sim.report.formats.plots import BLUE, ORANGE, Bars, Forest, Ink, Row
from sim.report.formats.spreadsheet import Record, fields
from sim.report.parts.wins import wins
from sim.studies.measures.rating import FLOORS, Rating
from sim.studies.measures.thresholds import LABELS

COSTS = {
    "knocked_out": "Someone out",
    "wounded": "Someone Wounded",
    "boxes_spent": "Boxes spent",
    "focus_spent": "Focus spent",
}
_BANDS: dict[str, Interval] = dict(zip(LABELS, pairwise(FLOORS), strict=True))


def label_text(rating: Rating) -> str:
    """Such as hard, or hard (nearly deadly)."""
    return f"{rating.rating} (nearly {rating.border})" if rating.border else rating.rating


def score(rating: Rating) -> Score:
    return Score(rating.score, rating.score_interval)


def label_and_score(rating: Rating) -> Phrase:
    return Phrase(f"{rating.rating}, ", score(rating))


def rating_cells(rating: Rating) -> list[Cell]:
    """Under the columns Rating, Score and Party wins."""
    return [label_text(rating), score(rating), wins(rating)]


def rating_record(rating: Rating) -> Record:
    figures = {"score": score(rating), "win_rate": wins(rating)}
    return fields(rating, "rating", "border") | figures | fields(rating, "draws", *COSTS, "rounds", "reasons", "runs")


def table_record(rating: Rating) -> Record:
    """What the fight is like at the table. A record that was saved without that has no such columns."""
    if not rating.table:
        return {}
    return fields(rating.table, "rolls", "minutes") | {"drags": rating.drags, "sidelined": "; ".join(rating.sidelined)}


def rating_card(rating: Rating) -> Card:
    return Card("Rating", rating.rating.capitalize(), f"nearly {rating.border}" if rating.border else "")


def rating_cards(rating: Rating) -> list[Card]:
    return [
        rating_card(rating),
        Card("Score", score(rating)),
        Card("Party wins", wins(rating)),
        Card("Rounds", Mean.of(rating.rounds)),
        *([Card("Minutes at the table", Mean.of(rating.table.minutes))] if rating.table else []),
    ]


def score_row(label: str, rating: Rating, ink: Ink = BLUE) -> Row:
    return Row(label, score(rating), ink, label_and_score(rating))


def score_charts(rows: list[Row], key: dict[Ink, str] | None = None) -> list[Chart]:
    axis = "Score, from 0 (no cost) to 100 (certain defeat)"
    return [
        Chart(title, Forest(part, axis, "number", None, _BANDS, key, (0, 100)), WHISKERS)
        for title, part in in_pages("How hard it is", rows)
    ]


def cost_chart(ratings: Mapping[str, Rating]) -> Chart:
    rows = []
    for label, rating in ratings.items():
        rows += [Row(label)] if len(ratings) > 1 else []
        rows.append(Row("Party wins", wins(rating)))
        rows += [Row(title, Rate.of(getattr(rating, key)), ORANGE) for key, title in COSTS.items()]
    return Chart("What the rating rests on", Bars(rows), WHISKERS)
