"""The least change to a scenario that gives a wanted rating, or any other figure."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Literal, NamedTuple, Unpack

from pydantic import BaseModel, Field

from sim.engine.ledger import Cost
from sim.engine.tally import Z95, Totals
from sim.engine.workers.requests import Options
from sim.engine.workers.runner import Runner
from sim.errors import BadInput
from sim.scenario.edit.paths import edit
from sim.scenario.load import Source, document_of
from sim.scenario.model.scenario import Scenario, Subject, scenarios_in
from sim.studies.balance.candidates import Candidates, Pick, Vary
from sim.studies.balance.goals import CLOSE, OFF, ON_TARGET, Fit, Goal, Targets, read_goals
from sim.studies.balance.race import Entrant, Race
from sim.studies.common.precision import Budget
from sim.studies.common.ranges import Skipped, Value
from sim.studies.common.results import (
    Estimate,
    Interrupted,
    Interval,
    PartyPlay,
    Played,
    opened,
    seed_or_drawn,
    warnings_about,
)
from sim.studies.common.saved_scenario import document_to_edit
from sim.studies.common.seeds import fresh_seed
from sim.studies.measures.keys import gauge_for
from sim.studies.measures.rating import Rating, rating_of
from sim.studies.measures.readings import Readings
from sim.studies.measures.scales import mean_cost
from sim.studies.measures.thresholds import Thresholds, ThresholdSource, load_thresholds

TOLERANCE = 2.0  # points
WIDEST_TOLERANCE = 5.0
SHOWN = 4  # the best, and its alternatives


class Outcome(BaseModel):
    """A scenario's figures, beside the targets."""

    values: dict[str, Any]
    runs: int
    win_rate: float
    interval: Interval
    rounds: Estimate
    rating: Rating | None = Field(description="Null for an adventure.")
    worn: list[Rating | None] = Field([], description="An adventure's fights, worn down. Null if never reached.")
    figures: dict[str, Estimate | None] = Field(
        {}, description="Those aimed at, by key. Null if it has no such figure."
    )
    reached: bool
    failing: list[str] = Field(description="The targets that it misses.")
    marginal: list[str] = Field(description="The targets that it meets, but whose edge is inside its interval.")


class Candidate(Outcome):
    changes: dict[str, Value] = Field(description="Those of its `values` that differ from the scenario's.")
    steps: int = Field(description="The size of the change.")


class BalanceResult(Played):
    command: Literal["balance"] = "balance"
    name: str
    seed: int = Field(description="Of the search.")
    confirm_seed: int = Field(description="Of the figures shown.")
    runs: int
    vary: dict[str, list[Value]]
    targets: list[Goal]
    tolerance: float = Field(description="The points by which a single rate may be missed.")
    widened: bool = Field(description="Nothing was within the default tolerance, so the wider one was used.")
    reached: bool = Field(description="The best meets every target, on the fresh seed.")
    best: Candidate = Field(description="After Ctrl-C, the leader so far, not confirmed.")
    alternatives: list[Candidate]
    baseline: Outcome | None = Field(description="The scenario as it is. Null after Ctrl-C.")
    candidates: int
    tried: int = Field(description="Candidates played. The rest are larger changes, or were skipped.")
    fights: int = Field(description="Played in all.")
    skipped: list[Skipped]
    thresholds: Thresholds
    scenario: dict[str, Any]
    tuned: dict[str, Any] = Field(description="The scenario with the best values.")


def _targets(goals: list[Goal], tolerance: float | None) -> Targets:
    if tolerance is None:
        return Targets(goals, TOLERANCE, WIDEST_TOLERANCE)
    if not 0 <= tolerance <= 100:
        raise BadInput(f"tolerance is in percentage points, from 0 to 100, not {tolerance}")
    if not any(goal.takes_tolerance for goal in goals):
        raise BadInput(
            "--tolerance is for a single win rate or other rate, such as --target 80%; widen a range by its ends"
        )
    return Targets(goals, tolerance, tolerance)


class Finalist(NamedTuple):
    pick: Pick
    totals: Totals
    tier: int


def tuned_by(subject: Subject, candidate: Candidate) -> Subject:
    """The scenario with a candidate's values, leaving unwritten those that make no difference."""
    whole = edit(subject, candidate.values)
    with suppress(BadInput):
        if (spare := edit(subject, candidate.changes)).model_dump() == whole.model_dump():
            return spare
    return whole


class _Search:
    def __init__(self, subject: Subject, race: Race, thresholds: Thresholds) -> None:
        self.subject, self.race, self.thresholds = subject, race, thresholds
        self.confirm_seed = fresh_seed(race.seed, "confirm")
        self.confirmed: list[Finalist] = []

    def _made(self, pick: Pick) -> Subject:
        subject = self.race.candidates.subject(pick)
        assert subject is not None
        return subject

    def _fit(self, pick: Pick, totals: Totals, z: float = 0) -> Fit:
        return self.race.targets.fit(Readings(self._made(pick), totals, self.race.bars), z)

    def _tier(self, pick: Pick, totals: Totals, z: float = 0) -> int:
        return self._fit(pick, totals, z).tier

    def replayed(self, subject: Subject) -> Totals:
        self.race.runner.watcher.expect(self.race.runs)
        return self.race.runner.totals_of(subject, self.confirm_seed, self.race.runs)

    def confirm(self) -> None:
        """Replay the leaders on luck that the search did not use, and go on while none holds up."""
        for leader in self.race:
            totals = self.replayed(self._made(leader.pick))
            tier = self._tier(leader.pick, totals)
            if tier == CLOSE:  # noise at the edge of the narrow tolerance must not hand the lead to a larger change
                tier = max(self._tier(leader.pick, totals, Z95), min(leader.fit.tier, CLOSE))
            self.confirmed.append(Finalist(leader.pick, totals, tier))
            tiers = [each.tier for each in self.confirmed]
            if tiers[-1] <= leader.fit.tier < OFF:
                self.race.settled.append(leader.pick)
            if len(tiers) >= SHOWN and (leader.fit.tier == OFF or min(tiers) < OFF):
                return

    def leaders_so_far(self) -> list[Finalist]:
        def fit(each: Entrant) -> tuple[Any, ...]:
            assert each.totals is not None
            return *self._fit(each.pick, each.totals), sum(self.race.candidates.steps(each.pick))

        played = sorted((each for each in self.race.entrants if each.totals), key=fit)
        return [Finalist(each.pick, each.totals, self._tier(each.pick, each.totals)) for each in played if each.totals]

    def _outcome(self, subject: Subject, totals: Totals, values: dict[str, Any], tolerance: float) -> Outcome:
        readings, goals = Readings(subject, totals, self.race.bars), self.race.targets.goals
        failing = [goal for goal in goals if goal.gap(readings.span(goal.figure, 0), tolerance)]
        unsure = [g for g in goals if any(g.gap((end, end), tolerance) for end in readings.span(g.figure) or ())]
        fights = zip(scenarios_in(subject), totals.tallies, strict=True)
        ratings = [rating_of(fight, tally, self.thresholds) if tally.runs else None for fight, tally in fights]
        return Outcome(
            values=values,
            runs=totals.runs,
            win_rate=totals.won.mean,
            interval=totals.won.wilson(),
            rounds=mean_cost(subject, totals, Cost.ROUNDS),
            rating=ratings[0] if isinstance(subject, Scenario) else None,
            worn=[] if isinstance(subject, Scenario) else ratings,
            figures=readings.of([goal.figure for goal in goals]),
            reached=not failing,
            failing=[goal.text for goal in failing],
            marginal=[goal.text for goal in unsure if goal not in failing],
        )

    def result(self, found: list[Finalist], baseline: Totals | None) -> BalanceResult:
        race, candidates = self.race, self.race.candidates

        def place(each: Finalist) -> tuple[int, bool]:
            """The search's order holds within a tier, but no change is advised where none is needed."""
            return each.tier, each.tier != ON_TARGET or bool(candidates.changes(each.pick))

        found = sorted(found, key=place)[:SHOWN]
        is_off = self._tier(found[0].pick, found[0].totals) >= CLOSE
        widened = is_off and any(goal.takes_tolerance for goal in race.targets.goals)
        tolerance = race.targets.widest if widened else race.targets.tolerance
        best, *alternatives = (
            Candidate(
                **dict(self._outcome(self._made(pick), totals, candidates.values(pick), tolerance)),
                changes=candidates.changes(pick),
                steps=sum(candidates.steps(pick)),
            )
            for pick, totals, _ in found
        )
        return BalanceResult(
            name=self.subject.name,
            seed=race.seed,
            confirm_seed=self.confirm_seed if baseline else race.seed,
            runs=race.runs,
            partial=baseline is None,
            vary=candidates.grid,
            targets=race.targets.goals,
            tolerance=tolerance,
            widened=tolerance != race.targets.tolerance,
            reached=best.reached,
            best=best,
            alternatives=alternatives,
            baseline=baseline and self._outcome(self.subject, baseline, candidates.now, tolerance),
            candidates=len(race.entrants),
            tried=sum(bool(each.runs) for each in race.entrants),
            fights=sum(each.runs for each in race.entrants) + race.runs * (len(self.confirmed) + bool(baseline)),
            skipped=candidates.skipped(),
            thresholds=self.thresholds,
            file_warnings=warnings_about(self.subject),
            party_play=PartyPlay.of(self.subject, varied=candidates.grid),
            scenario=document_to_edit(self.subject, candidates.samples),
            tuned=document_of(tuned_by(self.subject, best)),
        )


def balance(
    scenario: Subject | Source,
    vary: Vary,
    targets: str | float | Iterable[str | float],
    runs: int | None = None,
    seed: int | None = None,
    *,
    precision: float | None = None,
    tolerance: float | None = None,
    thresholds: ThresholdSource = None,
    **options: Unpack[Options],
) -> BalanceResult:
    """Search the values of `vary` for the least change that meets every target, and confirm it on a fresh seed.

    `vary` maps paths to values, as in {"sides.empire.stormtrooper.count": "1..12"}. Targets are such as 0.8, "hard",
    "minutes=..30" and "encounters.2.rating=hard". Ctrl-C raises `Interrupted`, with the leaders so far, unconfirmed.
    """
    subject, table = opened(scenario), load_thresholds(thresholds)
    seed, runs, candidates = seed_or_drawn(seed), Budget.of(runs, precision).fixed, Candidates(subject, vary)
    variants = [each for _, each in candidates.samples]
    wanted = _targets(read_goals(targets, lambda key: gauge_for(key, subject, variants, "--target")), tolerance)
    with Runner(**options) as runner:
        search = _Search(subject, Race(runner, candidates, wanted, list(table.bars()), seed, runs), table)
        try:
            search.confirm()
            if not search.confirmed:
                raise next(iter(candidates.refused.values()))
            baseline = search.replayed(subject)
        except KeyboardInterrupt:
            if leaders := search.leaders_so_far():
                raise Interrupted(search.result(leaders, None)) from None
            raise
    return search.result(search.confirmed, baseline)
