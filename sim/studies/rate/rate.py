"""How hard a fight is for the party, and why."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Unpack

from pydantic import BaseModel, Field

from sim.engine.ledger import Cost
from sim.engine.tally import Totals
from sim.engine.workers.requests import Options
from sim.engine.workers.runner import Runner
from sim.errors import BadInput
from sim.scenario.load import Source, document_of, load_party, with_party, with_play
from sim.scenario.model.scenario import Adventure, Scenario, Side, Subject, scenarios_in
from sim.scenario.model.stat_block import LEVELS
from sim.scenario.syntax.tree import get
from sim.studies.coach.search import Search
from sim.studies.coach.team import Team
from sim.studies.coach.words import words_for
from sim.studies.common.precision import Budget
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
from sim.studies.measures.paired import Pair
from sim.studies.measures.rating import Rating, rating_of
from sim.studies.measures.thresholds import Thresholds, ThresholdSource, load_thresholds
from sim.studies.measures.trials import Trial, play_trials
from sim.studies.rate.targeting import SCOUTING_RUNS, aiming, sharpest, ways_to_aim


class Targeting(Rating):
    """The same fights, with the enemy picking its targets in the hardest of the ways tried."""

    target: list[str]
    difference: Estimate = Field(description="In the party's win rate, fight by fight.")
    is_harder: bool = Field(description="Harder than the enemy's own tactics, by more than chance.")


class ByPlay(BaseModel):
    """The same fights, with the whole party playing at each level. The enemy plays as the file says."""

    as_written: Rating | None = Field(None, description="Null if Ctrl-C came first.")
    sensible: Rating | None = Field(None, description="Null if Ctrl-C came first.")
    coached: Rating | None = Field(None, description="With the best plan that `coach` finds. Null without `--coach`.")


class RatedEncounter(Rating):
    """One fight, met fresh, with everyone playing as the file says."""

    scenario: str
    party: str
    enemies: str
    targeting: Targeting | None = Field(description="Null if there is only one target, or Ctrl-C came first.")
    party_plays: str = Field("as_written", description="In the file: `as_written`, `sensible` or `mixed`.")
    play: ByPlay = Field(default_factory=ByPlay)
    advice: list[str] = Field([], description="What the party does for `play.coached`.")
    source: int = Field(0, description="Its place in `scenarios`, from 0.")
    adventure: str | None = None
    reached: Estimate | None = Field(None, description="In an adventure, how often the party gets this far.")
    worn: Rating | None = Field(None, description="In an adventure, worn down. Null if it is never reached.")


class RatedAdventure(BaseModel):
    name: str
    source: int
    party: str
    runs: int
    win_rate: float = Field(description="Of winning every fight.")
    interval: Interval


class RateResult(Played):
    command: Literal["rate"] = "rate"
    seed: int
    runs: int | None = Field(description="As asked for. Each encounter says how many it had.")
    precision: float | None
    encounters: list[RatedEncounter] = Field(description="After Ctrl-C, the last may have fewer fights.")
    adventures: list[RatedAdventure]
    thresholds: Thresholds
    scenarios: list[dict[str, Any]] = Field(description="One for each scenario and party.")


class Matchup(NamedTuple):
    subject: Subject
    party: str | None = None  # its name, when it is not the scenario's own


def roll_call(*sides: Side) -> str:
    """Such as: sith, stormtrooper ×4."""
    entries = (entry for side in sides for entry in side.members if entry.count)
    return ", ".join(each.use + f" ×{each.count}" * (each.count > 1) + " (ally)" * each.ally for each in entries)


def party_name(party: Source) -> str:
    return str(get(load_party(party).top, "name"))


def _playing(runner: Runner, subjects: tuple[Subject, ...], seed: int, budget: Budget) -> Iterator[tuple[Totals, ...]]:
    """The totals so far, after each batch."""
    runner.watcher.expect(budget.first * len(subjects))
    trials = play_trials(runner, [Trial(None, subjects)], seed, budget, lambda by_subject: [by_subject[0].won.wilson()])
    return (trial.by_subject for trial in trials)


class _Fresh(NamedTuple):
    """A fight met fresh: as the file has it, and then with the enemy aiming in `way`."""

    by_subject: tuple[Totals, ...]
    way: list[str] | None = None


def _playing_fresh(runner: Runner, scenario: Scenario, result: RateResult, budget: Budget) -> Iterator[_Fresh]:
    known = 0
    if ways_to_aim(scenario):  # scouting is on other luck, and would leave nothing to show after Ctrl-C
        known = min(budget.first, SCOUTING_RUNS)
        yield from map(_Fresh, _playing(runner, (scenario,), result.seed, Budget(known)))
    way = sharpest(runner, scenario, result.thresholds, result.seed, budget.most)
    subjects = (scenario, aiming(scenario, way)) if way else (scenario,)
    for by_subject in _playing(runner, subjects, result.seed, budget):
        if by_subject[0].runs >= known:
            yield _Fresh(by_subject, way)


def _rated(
    scenario: Scenario, fresh: _Fresh, others: dict[str, Totals], thresholds: Thresholds, **about: Any
) -> RatedEncounter:
    by_subject, way = fresh
    rating, targeting = rating_of(scenario, by_subject[0].tallies[0], thresholds), None
    if way:
        sharp = rating_of(scenario, by_subject[1].tallies[0], thresholds)
        apart = Pair(scenario, aiming(scenario, way), *by_subject).difference(Cost.WON)
        is_clear = apart.interval[1] < 0 or sharp.score_interval[0] > rating.score_interval[1]
        targeting = Targeting(
            **dict(sharp),
            target=way,
            difference=Estimate(value=apart.value, interval=apart.interval),
            is_harder=is_clear and sharp.score > rating.score,
        )
    enemies = roll_call(*(side for name, side in scenario.sides.items() if name != scenario.party))
    own = scenario.level_of(scenario.party)
    by_play = {level: rating_of(scenario, totals.tallies[0], thresholds) for level, totals in others.items()}
    about |= {"party_plays": own or "mixed", "play": ByPlay(**by_play, **({own: rating} if own else {}))}
    return RatedEncounter(**dict(rating), scenario=scenario.name, enemies=enemies, targeting=targeting, **about)


class _Coached(NamedTuple):
    scenario: Scenario
    advice: list[str]
    totals: Totals


@dataclass
class _Progress:
    """What has been played of one matchup. It can be rated at any moment."""

    matchup: Matchup
    whole: Totals | None = None  # of an adventure
    fights: dict[int, _Fresh] = field(default_factory=dict)
    other_levels: dict[int, dict[str, Totals]] = field(default_factory=dict)  # of play, than the file's own
    coached: dict[int, _Coached] = field(default_factory=dict)

    def play(self, runner: Runner, result: RateResult, budget: Budget) -> None:
        subject = self.matchup.subject
        if isinstance(subject, Adventure):
            for by_subject in _playing(runner, (subject,), result.seed, budget):
                self.whole, self.fights[0] = by_subject[0], _Fresh(by_subject)  # its first fight is met fresh
        for at, scenario in enumerate(scenarios_in(subject)):
            for fresh in _playing_fresh(runner, scenario, result, budget):
                self.fights[at] = fresh
            for level in LEVELS:
                if level != scenario.level_of(scenario.party):
                    for [totals] in _playing(runner, (with_play(scenario, level),), result.seed, budget):
                        self.other_levels.setdefault(at, {})[level] = totals

    def coach(self, runner: Runner, teams: list[Team], seed: int, budget: Budget) -> None:
        """Each fight by itself. The search draws seeds of its own from this one, so it does not flatter the rating."""
        for at, team in enumerate(teams):
            plan = Search(runner, team, seed, budget.fixed).best()
            [scenario], advice = scenarios_in(team.playing(plan)), [words_for(team, plan, piece) for piece in plan]
            for [totals] in _playing(runner, (scenario,), seed, budget):
                self.coached[at] = _Coached(scenario, advice, totals)

    def add_to(self, result: RateResult, source: int) -> None:
        subject, scenarios = self.matchup.subject, scenarios_in(self.matchup.subject)
        party = self.matchup.party or roll_call(scenarios[0].sides[scenarios[0].party])
        for at, fresh in self.fights.items():
            others = self.other_levels.get(at, {})
            encounter = _rated(scenarios[at], fresh, others, result.thresholds, party=party, source=source)
            if coached := self.coached.get(at):
                encounter.play.coached = rating_of(coached.scenario, coached.totals.tallies[0], result.thresholds)
                encounter.advice = coached.advice
            if self.whole:
                tally = self.whole.tallies[at]
                encounter.adventure = subject.name
                encounter.reached = Estimate.rate(self.whole.won._replace(total=tally.runs, squares=tally.runs))
                encounter.worn = rating_of(scenarios[at], tally, result.thresholds) if tally.runs else None
            result.encounters.append(encounter)
        if self.whole:
            won = self.whole.won
            result.adventures.append(
                RatedAdventure(
                    name=subject.name,
                    source=source,
                    party=party,
                    runs=won.runs,
                    win_rate=won.mean,
                    interval=won.wilson(),
                )
            )


def rate_matchups(
    matchups: list[Matchup],
    runs: int | None,
    seed: int | None,
    precision: float | None,
    thresholds: ThresholdSource,
    coach: bool = False,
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
        file_warnings=warnings_about(*(each.subject for each in matchups)),
        party_play=PartyPlay.of(*(each.subject for each in matchups)),
        scenarios=[document_of(each.subject) for each in matchups],
    )
    progress = [_Progress(matchup) for matchup in matchups]
    to_coach = [
        (each, [Team(fight, None) for fight in scenarios_in(each.matchup.subject)]) for each in progress if coach
    ]
    with Runner(**options) as runner:
        try:
            for each in progress:
                each.play(runner, result, budget)
            for each, teams in to_coach:  # last, since it is slow and Ctrl-C should keep the rest
                each.coach(runner, teams, result.seed, budget)
        except KeyboardInterrupt:
            if not progress[0].fights:
                raise
            result.partial = True
    for source, each in enumerate(progress):
        each.add_to(result, source)
    if result.partial:
        raise Interrupted(result)
    return result


def rate(
    scenarios: Subject | Source | Iterable[Subject | Source],
    runs: int | None = None,
    seed: int | None = None,
    *,
    parties: Source | Iterable[Source] | None = None,
    thresholds: ThresholdSource = None,
    precision: float | None = None,
    coach: bool = False,
    **options: Unpack[Options],
) -> RateResult:
    """Rate each scenario, and each fight of an adventure, for its own party or for each of `parties`.

    With `coach`, each is also rated with the best tactics that a search finds for the party.
    Ctrl-C raises `Interrupted`, with the encounters rated so far; the last may have had fewer fights.
    """
    listed = [scenarios] if isinstance(scenarios, Scenario | Adventure | str | os.PathLike) else scenarios
    subjects = [opened(each) for each in listed]
    others = [parties] if isinstance(parties, str | os.PathLike) else list(parties or ())
    matchups = [Matchup(with_party(subject, party), party_name(party)) for subject in subjects for party in others]
    return rate_matchups(matchups or list(map(Matchup, subjects)), runs, seed, precision, thresholds, coach, **options)
