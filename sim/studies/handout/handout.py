"""What a GM takes to the table: how hard each fight is, its ground, its cards and its dials."""

from typing import Any, Literal, Unpack

from pydantic import BaseModel, Field

from sim.engine.tally import Totals
from sim.engine.workers.requests import Options
from sim.engine.workers.runner import Runner
from sim.scenario.edit.paths import Edits
from sim.scenario.load import Source
from sim.scenario.model.scenario import Adventure, Scenario, Subject, scenarios_in
from sim.scenario.words.fights import arrival_words, objective_words
from sim.scenario.words.house_rules import pause_words
from sim.studies.common.precision import Budget
from sim.studies.common.results import Estimate, Interrupted, PartyPlay, Played, opened, seed_or_drawn, warnings_about
from sim.studies.common.saved_scenario import document_to_edit
from sim.studies.handout.cards import TableCard, cards_of, favorites_of
from sim.studies.handout.dials import EASIER, HARDER
from sim.studies.handout.scene import Zone, house_rules_of, zones_of
from sim.studies.handout.tuning import Dial, Tuner
from sim.studies.measures.rating import Rating, rating_of
from sim.studies.measures.thresholds import Thresholds, ThresholdSource, load_thresholds
from sim.studies.measures.trials import Trial, play_trials
from sim.studies.run import win_intervals


class FightHandout(BaseModel):
    name: str
    description: str
    party: str
    rating: Rating | None = Field(None, description="As the party comes to it. Null if it never does.")
    difficulty: int = Field(description="Of every roll that does not give its own.")
    objectives: list[str]
    house_rules: list[str]
    waves: list[str]
    afterwards: str = Field(description="The pause before an adventure's next fight.")
    zones: list[Zone]
    cards: list[TableCard]
    dials_tried: int | None = Field(None, description="Null if Ctrl-C came first, or the party never gets here.")
    easier: list[Dial] = Field([], description="Up to two, for a fight that is going badly. The gentler is first.")
    harder: list[Dial] = Field([], description="Likewise, for one that is too easy.")


class HandoutResult(Played):
    command: Literal["handout"] = "handout"
    name: str
    description: str
    seed: int
    runs: int
    thresholds: Thresholds
    wins: Estimate = Field(description="For an adventure, of winning every fight.")
    fights: list[FightHandout]
    scenario: dict[str, Any]


def _afterwards(subject: Subject, at: int) -> str:
    if not isinstance(subject, Adventure) or at + 1 == len(subject.encounters):
        return ""
    encounter = subject.encounters[at]
    if encounter.then == "nothing":
        words = "The next fight follows at once."
    else:
        gifts = pause_words(subject.scenarios[at + 1].rules.recovery, encounter.then)
        words = f"Then comes a {encounter.then.replace('session', 'new session')}, which gives back {gifts}."
    return words + " The party's Wounds are mended." * encounter.mends


def _unplayed(subject: Subject, at: int, fight: Scenario) -> FightHandout:
    return FightHandout(
        name=fight.name,
        description=fight.description,
        party=fight.party,
        difficulty=fight.rules.difficulty,
        objectives=list(objective_words(fight)),
        house_rules=house_rules_of(fight),
        waves=list(arrival_words(fight)),
        afterwards=_afterwards(subject, at),
        zones=zones_of(fight),
        cards=cards_of(fight),
    )


def handout(
    scenario: Subject | Source,
    runs: int | None = None,
    seed: int | None = None,
    *,
    precision: float | None = None,
    thresholds: ThresholdSource = None,
    **options: Unpack[Options],
) -> HandoutResult:
    """Rate each fight, count its enemies' dice, and measure what a GM could do to it halfway through.

    Ctrl-C raises `Interrupted`, with all of the cards and the figures so far.
    """
    subject, seed, budget = opened(scenario), seed_or_drawn(seed), Budget.of(runs, precision)
    limits = load_thresholds(thresholds)
    fights = [_unplayed(subject, at, fight) for at, fight in enumerate(scenarios_in(subject))]
    totals: Totals | None = None
    turned: list[tuple[Edits, Subject]] = []

    def rate(played: Totals) -> None:
        for sheet, fight, tally in zip(fights, scenarios_in(subject), played.tallies, strict=True):
            if tally.runs:
                sheet.rating = rating_of(fight, tally, limits)
                for card in sheet.cards:
                    card.favorites = favorites_of(card, tally)

    def result(played: Totals, *, partial: bool = False) -> HandoutResult:
        rate(played)
        return HandoutResult(
            name=subject.name,
            description=subject.description,
            seed=seed,
            runs=played.runs,
            partial=partial,
            thresholds=limits,
            file_warnings=warnings_about(subject),
            party_play=PartyPlay.of(subject),
            wins=Estimate.rate(played.won),
            fights=fights,
            scenario=document_to_edit(subject, turned),
        )

    with Runner(**options) as runner:
        try:
            runner.watcher.expect(budget.first)
            for trial in play_trials(runner, [Trial(0, (subject,))], seed, budget, lambda each: win_intervals(each[0])):
                totals = trial.by_subject[0]
            assert totals is not None
            rate(totals)
            for at, sheet in enumerate(fights):
                if sheet.rating:
                    tuner = Tuner(runner, subject, at, sheet.rating, limits)
                    dials = tuner.dials(seed, totals.runs)
                    turned += [made.first_step for way in dials.values() for _, made in way]
                    sheet.easier, sheet.harder = ([dial for dial, _ in dials[way]] for way in (EASIER, HARDER))
                    sheet.dials_tried = len(tuner.ideas)
        except KeyboardInterrupt:
            if totals:
                raise Interrupted(result(totals, partial=True)) from None
            raise
    return result(totals)
