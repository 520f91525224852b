"""How hard a fight is for the party, and why."""

import os
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, Unpack

from pydantic import BaseModel

from sim.engine.ledger import Cost
from sim.engine.runner import Options, Runner
from sim.engine.tally import Score
from sim.scenario.load import Source, document_of, load_party, with_party
from sim.scenario.model import Adventure, Scenario, Side, Subject, scenarios_in
from sim.scenario.problems import BadInput
from sim.scenario.reading import get
from sim.studies.paired import Pair
from sim.studies.precision import Budget
from sim.studies.rating import Rating, rating_of
from sim.studies.results import Estimate, Interrupted, Interval, Result, opened, seed_or_drawn
from sim.studies.targeting import aiming, sharpest
from sim.studies.thresholds import Thresholds, ThresholdSource, load_thresholds
from sim.studies.trials import Trial, play_trials


class Targeting(Rating):
    """The same fights, with the enemy picking its targets in the hardest of the ways tried."""

    target: list[str]
    difference: Estimate  # in the party's win rate, fight by fight
    is_harder: bool  # beyond noise, than the enemy's own tactics


class RatedEncounter(Rating):
    """One fight, met fresh."""

    scenario: str
    party: str
    enemies: str
    targeting: Targeting | None  # None when the enemy has only one target to pick
    source: int = 0  # its scenario or adventure, as a place in the result's `scenarios`
    adventure: str | None = None
    reached: Estimate | None = None  # in an adventure, how often the party gets this far
    worn: Rating | None = None  # in an adventure, as the party arrives; None if it never did


class RatedAdventure(BaseModel):
    name: str
    source: int
    party: str
    runs: int
    win_rate: float  # of winning every fight
    interval: Interval


class RateResult(Result):
    command: Literal["rate"] = "rate"
    seed: int
    runs: int | None  # as asked for; each encounter says how many it had
    precision: float | None
    partial: bool = False
    encounters: list[RatedEncounter]
    adventures: list[RatedAdventure]
    thresholds: Thresholds
    scenarios: list[dict[str, Any]]  # one for each scenario and party


class Matchup(NamedTuple):
    subject: Subject
    party: str | None = None  # its name, when it is not the scenario's own


def roll_call(*sides: Side) -> str:
    """Such as: sith, stormtrooper ×4."""
    entries = (entry for side in sides for entry in side.members if entry.count)
    return ", ".join(entry.use if entry.count == 1 else f"{entry.use} ×{entry.count}" for entry in entries)


def party_name(party: Source) -> str:
    return str(get(load_party(party).top, "name"))


def _played(runner: Runner, subjects: tuple[Subject, ...], seed: int, budget: Budget) -> tuple[Score, ...]:
    runner.watcher.expect(budget.first * len(subjects))
    trials = play_trials(runner, [Trial(None, subjects)], seed, budget, lambda scores: [scores[0].won.wilson()])
    [done] = (trial for trial in trials if trial.is_done)
    return done.scores


def _fresh(runner: Runner, scenario: Scenario, party: str, result: RateResult, budget: Budget) -> RatedEncounter:
    way = sharpest(runner, scenario, result.thresholds, result.seed, budget.most)
    subjects = (scenario, aiming(scenario, way)) if way else (scenario,)
    scores = _played(runner, subjects, result.seed, budget)
    rating, targeting = rating_of(scenario, scores[0].tallies[0], result.thresholds), None
    if way:
        sharp = rating_of(scenario, scores[1].tallies[0], result.thresholds)
        apart = Pair(scenario, subjects[-1], *scores).difference(Cost.WON)
        is_clear = apart.interval[1] < 0 or sharp.score_interval[0] > rating.score_interval[1]
        targeting = Targeting(
            **dict(sharp),
            target=way,
            difference=Estimate(value=apart.value, interval=apart.interval),
            is_harder=is_clear and sharp.score > rating.score,
        )
    enemies = roll_call(*(side for name, side in scenario.sides.items() if name != scenario.party))
    return RatedEncounter(**dict(rating), scenario=scenario.name, party=party, enemies=enemies, targeting=targeting)


def _add(runner: Runner, source: int, matchup: Matchup, result: RateResult, budget: Budget) -> None:
    subject, first = matchup.subject, scenarios_in(matchup.subject)[0]
    party = matchup.party or roll_call(first.sides[first.party])
    if isinstance(subject, Scenario):
        result.encounters.append(_fresh(runner, subject, party, result, budget).model_copy(update={"source": source}))
        return
    [whole] = _played(runner, (subject,), result.seed, budget)
    won = whole.won
    result.adventures.append(
        RatedAdventure(
            name=subject.name, source=source, party=party, runs=won.runs, win_rate=won.mean, interval=won.wilson()
        )
    )
    for scenario, tally in zip(subject.scenarios, whole.tallies, strict=True):
        encounter = _fresh(runner, scenario, party, result, budget)
        encounter.source, encounter.adventure = source, subject.name
        encounter.reached = Estimate.rate(won._replace(total=tally.runs, squares=tally.runs))
        encounter.worn = rating_of(scenario, tally, result.thresholds) if tally.runs else None
        result.encounters.append(encounter)


def rate_matchups(
    matchups: list[Matchup],
    runs: int | None,
    seed: int | None,
    precision: float | None,
    thresholds: ThresholdSource,
    **options: Unpack[Options],
) -> RateResult:
    """`rate`, for scenarios that have their parties already."""
    if not matchups:
        raise BadInput("there is nothing to rate; name a scenario, such as hangar-ambush")
    budget = Budget.of(runs, precision)
    result = RateResult(
        seed=seed_or_drawn(seed),
        runs=budget.most if precision is None else runs,
        precision=precision,
        encounters=[],
        adventures=[],
        thresholds=load_thresholds(thresholds),
        scenarios=[document_of(each.subject) for each in matchups],
    )
    with Runner(**options) as runner:
        try:
            for source, matchup in enumerate(matchups):
                _add(runner, source, matchup, result, budget)
        except KeyboardInterrupt:
            if result.encounters:
                raise Interrupted(result.model_copy(update={"partial": True})) from None
            raise
    return result


def rate(
    scenarios: Subject | Source | Iterable[Subject | Source],
    runs: int | None = None,
    seed: int | None = None,
    *,
    parties: Source | Iterable[Source] | None = None,
    thresholds: ThresholdSource = None,
    precision: float | None = None,
    **options: Unpack[Options],
) -> RateResult:
    """Rate each scenario, and each fight of an adventure, for its own party or for each of `parties`.

    Ctrl-C raises `Interrupted`, with the encounters rated so far.
    """
    listed = [scenarios] if isinstance(scenarios, Scenario | Adventure | str | os.PathLike) else scenarios
    subjects = [opened(each) for each in listed]
    others = [parties] if isinstance(parties, str | os.PathLike) else list(parties or ())
    matchups = [Matchup(with_party(subject, party), party_name(party)) for subject in subjects for party in others]
    return rate_matchups(matchups or list(map(Matchup, subjects)), runs, seed, precision, thresholds, **options)
