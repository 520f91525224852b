"""Each study's result as tidy rows, in which a figure, its low and its high are three columns of numbers."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from sim.report.views.differences import rating_text, value_text
from sim.studies.balance.balance import BalanceResult
from sim.studies.build.build import BuildResult
from sim.studies.common.results import Estimate
from sim.studies.compare import CompareResult
from sim.studies.levers import LeversResult, Shift
from sim.studies.measures.figures import FightFigures
from sim.studies.measures.rating import Rating
from sim.studies.rate.rate import RateResult
from sim.studies.run import AdventureResult, RunResult
from sim.studies.sweep.sweep import SweepResult

Record = dict[str, Any]
Rows = Iterator[Record]

_RATED = ("rating", "border", "score", "win_rate", "draws", "knocked_out", "wounded", "boxes_spent", "focus_spent")
_STANDING = ("win_rate", "draw_rate", "rounds", "wounds", "focus_left")
_INTERVALS = {
    "win_rate": "interval",
    "difference": "interval",
    "draw_rate": "draw_interval",
    "score": "score_interval",
}


def _columns(model: BaseModel, *names: str, prefix: str = "") -> Record:
    record: Record = {}
    for name in names:
        column, value = prefix + name, getattr(model, name)
        figure = value if isinstance(value, BaseModel) else None
        record[column] = getattr(figure, "value", value)
        if figure or name in _INTERVALS:
            bounds = getattr(figure or model, "interval" if figure else _INTERVALS[name])
            record[f"{column}_low"], record[f"{column}_high"] = bounds
        if hasattr(figure, "clear"):
            record[f"{column}_clear"] = value.clear
    return record


def _fight_figures(figures: FightFigures) -> Iterator[tuple[str, str, str, int | None, Estimate | int]]:
    """Group, name, figure, round and value."""
    length = figures.rounds
    for name, side in figures.sides.items():
        yield "side", name, "win_rate", None, Estimate(value=side.win_rate, interval=side.interval)
    yield "fight", "", "draw_rate", None, Estimate(value=figures.draw_rate, interval=figures.draw_interval)
    yield "fight", "", "rounds_mean", None, Estimate(value=length.mean, interval=length.interval)
    yield from (("fight", "", f"rounds_{key}", None, getattr(length, key)) for key in ("p10", "median", "p90"))
    yield from (("party", figures.party, key, None, cost) for key, cost in figures.cost)
    for name, block in figures.combatants.items():
        yield from (("combatant", name, key, None, block.estimate(key)) for key in block.intervals)
        yield from (("attacks_at", name, key, None, shots) for key, shots in block.shots)
        yield from ((each.kind, name, each.label, None, each.per_fight) for each in block.firings)
    for key, curve in figures.by_round:
        yield from (("by_round", "", key, at, each) for at, each in enumerate(curve))
    for key in ("wins", "losses", "draws"):
        yield from (("ended_in", "", key, at, fights) for at, fights in enumerate(getattr(length, key)) if fights)


def _long(
    scenario: str, runs: int, group: str, name: str, figure: str, at: int | None, value: Estimate | int
) -> Record:
    middle, low, high = (value.value, *value.interval) if isinstance(value, Estimate) else (value, None, None)
    where = {"scenario": scenario, "group": group, "name": name, "figure": figure, "round": at}
    return where | {"value": middle, "low": low, "high": high, "runs": runs}


def run_rows(result: RunResult | AdventureResult) -> Rows:
    fights: list[FightFigures] = [result] if isinstance(result, RunResult) else []
    if isinstance(result, AdventureResult):
        won = Estimate(value=result.win_rate, interval=result.interval)
        yield _long(result.name, result.runs, "adventure", "", "win_rate", None, won)
        for leg in result.encounters:
            for key in ("reached", "cleared"):
                yield _long(result.name, result.runs, "encounter", leg.name, key, None, getattr(leg, key))
            fights += [leg.fight] if leg.fight else []
    yield from (_long(fight.name, fight.runs, *figure) for fight in fights for figure in _fight_figures(fight))


def _rated(rating: Rating) -> Record:
    return _columns(rating, *_RATED, "rounds", "reasons", "runs")


def rate_rows(result: RateResult) -> Rows:
    for each in result.encounters:
        where = {"scenario": each.scenario, "adventure": each.adventure, "party": each.party, "enemies": each.enemies}
        sharp = each.targeting if each.targeting and each.targeting.is_harder else each
        aimed = _columns(sharp, "rating", "score", "win_rate", prefix="well_targeted_")
        yield where | {"state": "fresh"} | _rated(each) | aimed
        if each.reached:
            yield where | {"state": "worn down"} | (_rated(each.worn) if each.worn else {}) | _columns(each, "reached")


def build_rows(result: BuildResult) -> Rows:
    for each in [result.nearest] if result.nearest else result.encounters:
        where = {"enemies": each.name, "party": result.party, "wanted": result.difficulty, "reached": result.reached}
        yield where | _rated(each) | {"confirm_seed": each.seed}


def balance_rows(result: BalanceResult) -> Rows:
    others = [("alternative", each) for each in result.alternatives]
    for role, each in [("best", result.best), *others, *([("baseline", result.baseline)] if result.baseline else [])]:
        yield {
            "candidate": role,
            **each.values,
            "reached": each.reached,
            "failing": "; ".join(each.failing),
            **_columns(each, "win_rate", "rounds"),
            **(_columns(each.rating, "rating", "score") if each.rating else {}),
            "runs": each.runs,
            "confirm_seed": result.confirm_seed,
        }


def compare_rows(result: CompareResult) -> Rows:
    for row in result.rows:
        yield {
            **_columns(row, "scenario", "variant", "verdict", "difference"),
            **_columns(row.before, "win_rate", prefix="before_"),
            **_columns(row.after, "win_rate", prefix="after_"),
            **_columns(row, "rounds", "wounds", "focus_left", prefix="change_in_"),
            "rating_changes": "; ".join(map(rating_text, row.rating_changes)),
            "runs": row.runs,
        }


def sweep_rows(result: SweepResult) -> Rows:
    return (cell.values | _columns(cell, *_STANDING, "runs") for cell in result.cells)


def _shifted(shift: Shift) -> Record:
    changes = {"rating_changes": "; ".join(map(rating_text, shift.rating_changes)), "runs": shift.runs}
    return _columns(shift, "win_rate", "wounds", "rounds", prefix="change_in_") | changes


def levers_rows(result: LeversResult) -> Rows:
    for lever in result.levers:
        for step, shift in ((-1, lever.less), (1, lever.more)):
            if shift:
                where = {"kind": "dot", "path": lever.path, "now": lever.value, "tried": lever.value + step}
                yield where | _shifted(shift)
    for ruling in result.rulings:
        readings = {"now": value_text(ruling.value), "tried": value_text(ruling.reading)}
        yield {"kind": "ruling", "path": f"rules.{ruling.rule}"} | readings | _shifted(ruling.shift)
