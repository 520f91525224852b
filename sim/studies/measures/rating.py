"""From a tally of fights to a rating, a score and the reasons for them. Nothing here plays a fight."""

from collections.abc import Mapping
from itertools import pairwise

from pydantic import BaseModel, Field

from sim.engine.ledger import Cost, Ending, Outcome
from sim.engine.tally import Z95, Tally, Totals
from sim.scenario.model.scenario import Scenario, Subject, scenarios_in
from sim.studies.common.results import Estimate, Interval
from sim.studies.measures.evening import DRAGS, Evening, Table, sidelined_in
from sim.studies.measures.figures import Typical, party_cost
from sim.studies.measures.scales import Scales
from sim.studies.measures.thresholds import LABELS, Bar, Label, Thresholds, load_thresholds

FLOORS = (0, 10, 30, 50, 70, 90, 100)
"""The score at which each rating starts, and the top of the scale."""

NEAR = 0.1  # of the way from a threshold to the nearer of 0 and 100%
NOTABLE = 0.05  # a cost, or a share of draws, worth a mention

_PHRASES = {
    "wins_under": "the party wins {} of fights",
    "knocked_out": "someone is knocked out in {} of fights",
    "wounded": "someone is Wounded in {} of fights",
    "boxes_spent": "the party spends {} of its boxes",
    "focus_spent": "the party spends {} of its Focus",
}
_SUBJECTS = ("the party spends ", "the party ", "someone is ")

Measures = Mapping[str, float]
"""A value for each test of the thresholds. That of `wins_under` is the win rate."""


class Rating(BaseModel):
    rating: Label
    score: float
    score_interval: Interval
    reasons: str
    border: Label | None = Field(description="The rating that it nearly has.")
    runs: int
    win_rate: float = Field(description="The party's, as `run` gives it for the same seed.")
    interval: Interval
    draws: Estimate
    knocked_out: Estimate
    wounded: Estimate
    boxes_spent: Estimate
    focus_spent: Estimate
    rounds: Estimate
    typical_loss: Typical | None
    table: Table | None = Field(None, description="Null in a record that was saved without it.")
    sidelined: dict[str, Evening] = Field({}, description="The members who miss many of their turns.")
    drags: bool = Field(False, description=f"It takes {DRAGS} minutes or more, on average.")


def measures_of(scenario: Scenario, tally: Tally) -> dict[str, Estimate]:
    return _measures(Scales(scenario, tally))


def _measures(scales: Scales) -> dict[str, Estimate]:
    cost = party_cost(scales)
    return {
        "wins_under": Estimate.rate(scales.tally.wins(scales.scenario.party)),
        "knocked_out": cost.anyone_out,
        "wounded": cost.anyone_wounded,
        "boxes_spent": cost.boxes_spent,
        "focus_spent": cost.focus_spent,
    }


def level_of(measures: Measures, bars: list[Bar]) -> int:
    return max((bar.level for bar in bars if bar.is_met(measures[bar.measure])), default=0)


def score_of(measures: Measures, bars: list[Bar]) -> float:
    """Where a fight lies between the thresholds that it has passed and the nearest one that it has not.

    Each rating has its own stretch of the scale, and no measure can get worse and lower the score.
    """
    level, past, short = level_of(measures, bars), 0.0, 1.0
    for measure, value in measures.items():
        height = 1 - value if measure == "wins_under" else value
        own = [bar for bar in bars if bar.measure == measure]
        under = max((bar.height for bar in own if bar.level <= level), default=0)
        over = min((bar.height for bar in own if bar.level > level), default=1)
        progress = min(1, (height - under) / (over - under)) if over > under else 0
        if level == 0 or any(bar.level == level for bar in own):
            past = max(past, progress)
        if measure == "wins_under" or any(bar.level > level for bar in own):
            short = min(short, 1 - progress)
    if measures["wins_under"] == 0 and level == len(LABELS) - 1:
        return FLOORS[-1]
    share = past / (past + short) if past else 0
    return min(FLOORS[level] + share * (FLOORS[level + 1] - FLOORS[level]), FLOORS[level + 1] - 0.001)


def extremes(estimates: Mapping[str, Estimate], z: float = Z95) -> tuple[dict[str, float], dict[str, float]]:
    """The easiest and the hardest that the fight could be, with every figure `z` standard errors off."""
    easiest, hardest = {}, {}
    for measure, each in estimates.items():
        low, high = (min(1, max(0, each.value + (edge - each.value) * z / Z95)) for edge in each.interval)
        easiest[measure], hardest[measure] = (high, low) if measure == "wins_under" else (low, high)
    return easiest, hardest


def _border(estimates: Mapping[str, Estimate], bars: list[Bar], level: int) -> Label | None:
    """Another rating that the figures' noise, or a slight move of the thresholds, would give."""

    def is_close(bar: Bar) -> bool:
        each = estimates[bar.measure]
        is_near = abs(each.value - bar.limit) <= NEAR * min(bar.limit, 1 - bar.limit)
        return is_near or each.interval[0] <= bar.limit <= each.interval[1]

    harder = min((bar.level for bar in bars if bar.level > level and is_close(bar)), default=level)
    easier = level_of({key: each.value for key, each in estimates.items()}, [b for b in bars if not is_close(b)])
    return LABELS[harder] if harder != level else LABELS[easier] if easier != level else None


def _percent(value: float, limits: list[float]) -> str:
    """With enough places that it never reads as a threshold, none or all, unless it is."""
    for places in range(4):
        if all(round(100 * value, places) != round(100 * edge, places) or value == edge for edge in (0, 1, *limits)):
            break
    return f"{value:.{places}%}"


def _listed(phrases: list[str]) -> str:
    """Joined with "and", and without saying the same subject twice running."""
    said = phrases[:1]
    for before, phrase in pairwise(phrases):
        subject = next((each for each in _SUBJECTS if before.startswith(each) and phrase.startswith(each)), "")
        said.append(phrase.removeprefix(subject))
    return " and ".join(said)


def _reasons(measures: Measures, bars: list[Bar], level: int, draws: float, fled: float) -> str:
    def phrase(measure: str) -> str:
        return _PHRASES[measure].format(_percent(measures[measure], [b.limit for b in bars if b.measure == measure]))

    deciding = [bar for bar in bars if bar.level == level and bar.is_met(measures[bar.measure])]
    causes = [
        f"{phrase(bar.measure)} ({'under' if bar.measure == 'wins_under' else 'at least'} {100 * bar.limit:g}%)"
        for bar in deciding
    ]
    rest = [key for key in measures if key not in {bar.measure for bar in deciding}]
    notes = [phrase(key) for key in rest if key == "wins_under" or measures[key] >= NOTABLE]
    if draws >= NOTABLE:
        notes.insert(0, f"{_percent(draws, [])} of fights are draws")
    if fled >= NOTABLE:
        notes.insert(0, f"the party flees from {_percent(fled, [])} of fights")
    sentence = f"{LABELS[level].capitalize()} because {_listed(causes or ['it costs the party next to nothing'])}"
    return f"{sentence}; {_listed(notes[:2])}." if notes else f"{sentence}."


def typical_loss(tally: Tally) -> Typical | None:
    found = tally.typical(Ending.LOSS)
    return Typical(fight=found[0], rounds=found[1]) if found else None


def rating_of(scenario: Scenario, tally: Tally, thresholds: Thresholds | None = None) -> Rating:
    """How hard these fights of a scenario were for its party."""
    scales = Scales(scenario, tally)
    bars, estimates = list(load_thresholds(thresholds).bars()), _measures(scales)
    measures = {key: each.value for key, each in estimates.items()}
    level, draws = level_of(measures, bars), Estimate.rate(tally.cost(Cost.DRAWN))
    easiest, hardest = extremes(estimates)
    table = Table.of(scales.mean_cost)
    return Rating(
        rating=LABELS[level],
        score=score_of(measures, bars),
        score_interval=(score_of(easiest, bars), score_of(hardest, bars)),
        reasons=_reasons(measures, bars, level, draws.value, tally.ended(Outcome.FLED).mean),
        border=_border(estimates, bars, level),
        runs=tally.runs,
        win_rate=measures["wins_under"],
        interval=estimates["wins_under"].interval,
        draws=draws,
        rounds=scales.mean_cost(Cost.ROUNDS),
        table=table,
        sidelined=sidelined_in(tally),
        drags=table.minutes.value >= DRAGS,
        typical_loss=typical_loss(tally),
        **{key: each for key, each in estimates.items() if key != "wins_under"},
    )


def hardest_rating(subject: Subject, totals: Totals, thresholds: Thresholds | None = None) -> Rating:
    """That of a scenario, or of an adventure's hardest fight as the party meets it."""
    fights = zip(scenarios_in(subject), totals.tallies, strict=True)
    ratings = (rating_of(scenario, tally, thresholds) for scenario, tally in fights if tally.runs)
    return max(ratings, key=lambda rating: rating.score)
