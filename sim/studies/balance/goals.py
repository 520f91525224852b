"""What `balance` aims for, and how far a candidate's fights are from it."""

import re
from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Field

from sim.errors import BadInput, quote
from sim.studies.common.results import Interval
from sim.studies.measures.rating import FLOORS
from sim.studies.measures.readings import RATING, ROUNDS, WIN_RATE, Gauge, Readings, plain_gauge
from sim.studies.measures.thresholds import LABELS, read_label, read_share

Kind = Literal["win_rate", "rating", "rounds", "rate", "mean"]

HALF_A_ROUND = 0.5
NEAR_A_MEAN = 0.1  # as a share of it
LEAST_REACH = 0.05
ROUNDING = 1e-9
NO_MOST = {"rounds": 10_000, "mean": 10**9}  # the `high` of a range that is open at the top

_KINDS: dict[str, Kind] = {WIN_RATE: "win_rate", RATING: "rating", ROUNDS: "rounds"}
_TO = re.compile(r"\.{2,}|…|–|(?<=[\w%]) ?-")
_NUMBER = re.compile(r"[0-9]{1,6}(\.[0-9]*)?|\.[0-9]+")
_FORMS = "a win rate (80% or 70..85%), a rating (hard), or a figure and its range (rounds=4..6 or minutes=..30)"


class Goal(BaseModel):
    """A target, as read. For a rating, `low` and `high` are scores."""

    kind: Kind
    text: str = Field(description="As `--target` would take it.")
    low: float
    high: float
    figure: Gauge = plain_gauge(WIN_RATE)

    def model_post_init(self, context: Any) -> None:
        """An older record names no figure, and its `kind` tells which. It stays unset, as it was saved."""
        if "figure" not in self.model_fields_set:
            vars(self)["figure"] = plain_gauge({"rating": RATING, "rounds": ROUNDS}.get(self.kind, WIN_RATE))

    @property
    def takes_tolerance(self) -> bool:
        return self.figure.is_share and self.low == self.high

    @property
    def has_most(self) -> bool:
        return self.high != NO_MOST.get(self.kind, 1 if self.figure.is_share else FLOORS[-1])

    @property
    def _scale(self) -> float:
        if self.kind == "mean":
            return 2 * max(1, self.high if self.has_most else self.low)
        return {"rating": FLOORS[-1], "rounds": 2 * max(1, self.low)}.get(self.kind, 1)

    def gap(self, span: Interval | None, tolerance: float) -> float:
        """How far off the nearest point of `span` is, as a share of the scale; 0 if it is on target."""
        if span is None:
            return 1.0
        gap = max(self.low - span[1], span[0] - self.high) - (tolerance / 100 if self.takes_tolerance else 0)
        return gap / self._scale if gap > ROUNDING else 0.0


class _Range(NamedTuple):
    text: str
    low: float
    high: float


def _shares(ends: list[str]) -> _Range | None:
    if len(ends) == 2 and ends[1].endswith("%") and ends[0] and not ends[0].endswith("%"):
        ends = [f"{ends[0]}%", ends[1]]
    shares = [read_share(end) if end else float(at) for at, end in enumerate(ends)]
    if None in shares:
        return None
    found = sorted({share for share in shares if share is not None})
    return _Range("..".join(f"{100 * each:g}%" for each in found), found[0], found[-1])


def _ratings(ends: list[str]) -> _Range:
    levels = sorted({LABELS.index(read_label(end) if end else LABELS[-at]) for at, end in enumerate(ends)})
    top = FLOORS[levels[-1] + 1] - (0 if levels[-1] == len(LABELS) - 1 else 0.0005)  # the next rating starts there
    return _Range("..".join(LABELS[level] for level in levels), FLOORS[levels[0]], top)


def _numbers(ends: list[str], kind: Kind) -> _Range | None:
    if not all(map(_NUMBER.fullmatch, filter(None, ends))):
        return None
    found = sorted({float(end or (0, NO_MOST[kind])[at]) for at, end in enumerate(ends)})
    near = HALF_A_ROUND if kind == "rounds" else max(LEAST_REACH, NEAR_A_MEAN * found[0])
    reach = near if len(found) == 1 else 0
    text = "..".join(f"{each:g}" for each in found) if ends[-1] else f"{found[0]:g}.."
    return _Range(text, found[0] - reach, found[-1] + reach)


def read_goal(target: str | float, find: Callable[[str], Gauge]) -> Goal:
    """`find` gives the figure that a key names."""
    key, equals, value = str(target).rpartition("=")
    ends = [end.strip() for end in _TO.split(value)]
    if len(ends) > 2 or not any(ends) or key.rstrip().endswith(("<", ">")):
        raise BadInput(f"--target cannot be {quote(target)}; give {_FORMS}")
    figure = find(key if equals else RATING if "".join(ends).isalpha() else WIN_RATE)
    kind = _KINDS.get(figure.own_key, "rate" if figure.is_share else "mean")
    found = _shares(ends) if figure.is_share else _ratings(ends) if kind == "rating" else _numbers(ends, kind)
    if found is None:
        own = "a percentage, such as 85%.. or 10..20%" if figure.is_share else "a plain number, such as ..30 or 3..5"
        raise BadInput(f"--target cannot be {quote(target)}; give {own if equals else _FORMS}")
    name = {WIN_RATE: "", RATING: "", ROUNDS: "rounds="}.get(figure.key, f"{figure.key}=")
    return Goal(kind=kind, text=name + found.text, low=found.low, high=found.high, figure=figure)


def read_goals(targets: str | float | Iterable[str | float], find: Callable[[str], Gauge]) -> list[Goal]:
    goals: dict[Gauge, Goal] = {}
    for target in [targets] if isinstance(targets, str | float | int) else targets:
        goal = read_goal(target, find)
        if (other := goals.setdefault(goal.figure, goal)) != goal:
            raise BadInput(f"--target: {other.text} and {goal.text} are of one kind; give one, or a range as LOW..HIGH")
    if not goals:
        raise BadInput(f"say what to aim for with --target: {_FORMS}")
    return list(goals.values())


class Fit(NamedTuple):
    """Lower is better. Candidates on target tie, whatever their figures, so that the least change decides."""

    tier: int  # ON_TARGET, CLOSE or OFF
    miss: float


ON_TARGET, CLOSE, OFF = range(3)


class Targets(NamedTuple):
    """The targets, with the points that a single rate may be off by, and those allowed as a last resort."""

    goals: list[Goal]
    tolerance: float
    widest: float

    def fit(self, readings: Readings, z: float = 0) -> Fit:
        """With each figure up to `z` standard errors off."""
        spans = [(goal, readings.span(goal.figure, z)) for goal in self.goals]
        miss, far = (sum(goal.gap(span, each) for goal, span in spans) for each in (self.tolerance, self.widest))
        return Fit(OFF if far else CLOSE if miss else ON_TARGET, miss)

    def lean(self, readings: Readings) -> float:
        """Orders candidates that miss by as much, as when all win every fight: the score that points the right way."""
        for goal in self.goals:
            if goal.kind == "win_rate" and (won := readings.span(goal.figure, 0)) and goal.gap(won, self.widest):
                score = readings.span(Gauge(steps=(RATING,), encounter=goal.figure.encounter), 0)
                return score[0] * (1 if won[0] < goal.low else -1) if score else 0.0
        return 0.0

    def off_centre(self, readings: Readings) -> float:
        """Orders candidates that are on target by as small a change: the safer from its edges, the better."""
        middles = ((goal, (goal.low + goal.high) / 2) for goal in self.goals)
        centred = (goal.model_copy(update={"low": at, "high": at}) for goal, at in middles)
        return sum(goal.gap(readings.span(goal.figure, 0), 0) for goal in centred)
