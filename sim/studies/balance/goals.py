"""What `balance` aims for, and how far a candidate's fights are from it."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from sim.engine.ledger import Cost
from sim.engine.tally import Totals
from sim.errors import BadInput, quote
from sim.names import fold, suggest
from sim.scenario.model.scenario import Scenario, Subject
from sim.studies.measures.rating import FLOORS, extremes, measures_of, score_of
from sim.studies.measures.scales import scale_of
from sim.studies.measures.thresholds import LABELS, Bar, read_label, read_share

Kind = Literal["win_rate", "rating", "rounds"]
Spans = dict[Kind, tuple[float, float]]
"""For each kind of target, the least and the most that a candidate's figure could be. A rating's is its score."""

HALF_A_ROUND = 0.5
ROUNDING = 1e-9

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("win_rate", "win", "wins"), "win_rate"),
    **dict.fromkeys(("rating", "difficulty"), "rating"),
    **dict.fromkeys(("rounds", "length"), "rounds"),
}
_TO = re.compile(r"\.{2,}|…|–|(?<=[\w%]) ?-")
_ROUNDS = re.compile(r"[0-9]{1,5}(\.[0-9]*)?")
_FORMS = "a win rate (0.8, 80% or 70..85%), a rating (hard) or a length (rounds=4..6)"


class Goal(BaseModel):
    """A target, as read. For a rating, `low` and `high` are scores."""

    kind: Kind
    text: str = Field(description="As `--target` would take it.")
    low: float
    high: float

    @property
    def takes_tolerance(self) -> bool:
        return self.kind == "win_rate" and self.low == self.high

    def gap(self, span: tuple[float, float], tolerance: float) -> float:
        """How far off the nearest point of `span` is, as a share of the scale; 0 if it is on target."""
        gap = max(self.low - span[1], span[0] - self.high) - (tolerance / 100 if self.takes_tolerance else 0)
        scale = {"win_rate": 1, "rating": FLOORS[-1], "rounds": 2 * max(1, self.low)}[self.kind]
        return gap / scale if gap > ROUNDING else 0.0


def _win_rate(ends: list[str]) -> Goal | None:
    if len(ends) == 2 and ends[1].endswith("%") and ends[0] and not ends[0].endswith("%"):
        ends = [f"{ends[0]}%", ends[1]]
    shares = [read_share(end) if end else float(at) for at, end in enumerate(ends)]
    if None in shares:
        return None
    found = sorted({share for share in shares if share is not None})
    return Goal(kind="win_rate", text="..".join(f"{100 * each:g}%" for each in found), low=found[0], high=found[-1])


def _rating(ends: list[str]) -> Goal:
    levels = sorted({LABELS.index(read_label(end) if end else LABELS[-at]) for at, end in enumerate(ends)})
    top = FLOORS[levels[-1] + 1] - (0 if levels[-1] == len(LABELS) - 1 else 0.0005)  # the next rating starts there
    return Goal(kind="rating", text="..".join(LABELS[level] for level in levels), low=FLOORS[levels[0]], high=top)


def _rounds(ends: list[str]) -> Goal | None:
    is_open = not ends[-1]
    ends = [end or ("0", "10000")[at] for at, end in enumerate(ends)]
    if not all(map(_ROUNDS.fullmatch, ends)):
        return None
    found = sorted(set(map(float, ends)))
    reach = HALF_A_ROUND if len(found) == 1 else 0
    text = "rounds=" + (f"{found[0]:g}.." if is_open else "..".join(f"{each:g}" for each in found))
    return Goal(kind="rounds", text=text, low=found[0] - reach, high=found[-1] + reach)


def read_goal(target: str | float) -> Goal:
    name, equals, value = str(target).rpartition("=")
    ends = [end.strip() for end in _TO.split(value)]
    if equals and name.strip() not in ("<", ">") and fold(name) not in _KINDS:
        raise BadInput(f"--target: {quote(name)} is not a kind of target{suggest(name, sorted(set(_KINDS.values())))}")
    is_word = "".join(ends).isalpha()
    kind = _KINDS.get(fold(name)) if equals else "rating" if is_word else "win_rate"
    goal = None
    if kind and len(ends) <= 2 and any(ends):
        goal = {"win_rate": _win_rate, "rating": _rating, "rounds": _rounds}[kind](ends)
    if goal is None:
        raise BadInput(f"--target cannot be {quote(target)}; give {_FORMS}")
    return goal


def read_goals(targets: str | float | Iterable[str | float]) -> list[Goal]:
    goals: dict[Kind, Goal] = {}
    for goal in map(read_goal, [targets] if isinstance(targets, str | float | int) else targets):
        if (other := goals.setdefault(goal.kind, goal)) != goal:
            raise BadInput(f"--target: {other.text} and {goal.text} are of one kind; give one, or a range as LOW..HIGH")
    if not goals:
        raise BadInput(f"say what to aim for with --target: {_FORMS}")
    return list(goals.values())


def spans_of(subject: Subject, totals: Totals, bars: list[Bar], z: float) -> Spans:
    """With each figure up to `z` standard errors off. An adventure has no rating."""
    won = totals.won
    spans: Spans = {
        "win_rate": won.wilson(z) if z else (won.mean, won.mean),
        "rounds": totals.costs[Cost.ROUNDS].interval(z, scale_of(subject, totals, Cost.ROUNDS)),
    }
    if isinstance(subject, Scenario):
        easiest, hardest = extremes(measures_of(subject, totals.tallies[0]), z)
        spans["rating"] = score_of(easiest, bars), score_of(hardest, bars)
    return spans


class Fit(NamedTuple):
    """Lower is better. Candidates on target tie, whatever their figures, so that the least change decides."""

    tier: int  # ON_TARGET, CLOSE or OFF
    miss: float


ON_TARGET, CLOSE, OFF = range(3)


class Targets(NamedTuple):
    """The targets, with the points that a single win rate may be off by, and those allowed as a last resort."""

    goals: list[Goal]
    tolerance: float
    widest: float

    def miss(self, spans: Spans, tolerance: float) -> float:
        return sum(goal.gap(spans[goal.kind], tolerance) for goal in self.goals)

    def fit(self, spans: Spans) -> Fit:
        miss = self.miss(spans, self.tolerance)
        return Fit(OFF if self.miss(spans, self.widest) else CLOSE if miss else ON_TARGET, miss)

    def lean(self, spans: Spans) -> float:
        """Orders candidates that miss by as much, as when all win every fight: the score that points the right way."""
        for goal in self.goals:
            if goal.kind == "win_rate" and goal.gap(spans[goal.kind], self.widest) and "rating" in spans:
                return spans["rating"][0] * (1 if spans[goal.kind][0] < goal.low else -1)
        return 0.0

    def off_centre(self, spans: Spans) -> float:
        """Orders candidates that are on target by as small a change: the safer from its edges, the better."""
        middles = ((goal, (goal.low + goal.high) / 2) for goal in self.goals)
        return sum(goal.model_copy(update={"low": at, "high": at}).gap(spans[goal.kind], 0) for goal, at in middles)
