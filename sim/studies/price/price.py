"""What each enemy is worth against a party, and what each rating may cost."""

import os
from collections.abc import Iterable
from typing import Any, Literal, Unpack

from pydantic import Field

from sim.engine.workers.requests import Options
from sim.engine.workers.runner import Runner
from sim.errors import BadInput
from sim.names import fold
from sim.scenario.edit.paths import Edits, in_order
from sim.scenario.files.drafts import Draft
from sim.scenario.files.reader import library
from sim.scenario.load import RuleSource, Source, document_of
from sim.studies.common.results import (
    Interrupted,
    PartyPlay,
    Played,
    one_or_more,
    runs_or,
    seed_or_drawn,
    warnings_about,
    whole_within,
)
from sim.studies.measures.rating import FLOORS
from sim.studies.measures.thresholds import LABELS, Label, Thresholds, ThresholdSource, load_thresholds
from sim.studies.price.appraisal import Accuracy, Appraisal, Budgets, Checked, Worth
from sim.studies.price.survey import Rated, Survey, may_help
from sim.studies.staging.enemy_pool import EnemyPool, is_path, is_usual_enemy, read_roster
from sim.studies.staging.stage import Stage

MOST_PRICED = 100
COMPANY_ENOUGH = 8  # stat blocks; fewer are priced among the library's
FITTED, FITTED_EACH = 400, 16  # encounters, in all and for each stat block, whichever is more
FEWEST_FITTED, MOST_FITTED = 20, 20_000
WAVES = (0.2, 0.3, 0.5)  # of them; each wave is drawn by the prices that those before it gave
CHECKED = 0.375  # for each that is fitted
CHECKING_RUNS = 400
FITTING_SHARE = 0.3  # of those fights; the errors of many encounters cancel
PAST_HOPELESS = 1.25  # how far the checked sums go, against the least that is hopeless


class PriceResult(Played):
    command: Literal["price"] = "price"
    name: str
    seed: int
    runs: int = Field(description="Of each encounter that was checked.")
    party: str
    points: dict[str, int | None] = Field(description="For each stat block asked about. Null where no number is true.")
    budgets: Budgets = Field(
        description="Each rating's least and most points, with null for no most. Null if no encounter reached it."
    )
    accuracy: Accuracy | None = Field(description="Null if nothing was checked.")
    accuracy_by_rating: dict[Label, Accuracy] = Field(description="By the rating that the points named.")
    worth: dict[str, Worth] = Field(description="More about each of `points`.")
    company: dict[str, Worth] = Field(description="The library's stat blocks that a few were priced among.")
    checked: list[Checked]
    encounters: int = Field(description="The mixes to fit, as asked for.")
    fitted: int = Field(description="The encounters that the points rest on.")
    fights: int = Field(description="Played in all.")
    thresholds: Thresholds
    scenario: dict[str, Any] = Field(description="The party and the rules, against one of each stat block.")


def _roster_among(names: list[str], roster: Source | Draft | None) -> Draft | None:
    files = [*filter(is_path, names), *one_or_more(roster)]
    if files[1:]:
        raise BadInput("give one file of stat blocks; to price several, name them in its include: and roster:")
    return read_roster(files[0]) if files else None


def _asked_about(stage: Stage, roster: Draft | None, names: list[str], factions: list[str]) -> list[str]:
    pool = EnemyPool(stage, roster, factions, None, ())
    named = [pool.named(name, "price") for text in names for name in text.split(",") if name.strip()]
    asked = sorted({*named, *(pool.pool if factions or not named else ())})
    if len(asked) > MOST_PRICED:
        raise BadInput(f"there are {len(asked):,} stat blocks to price; the limit is {MOST_PRICED}, so name fewer")
    return asked


def _company(stage: Stage, asked: list[str]) -> list[str]:
    bundled = library(stage.draft.release).definitions["combatants"]
    usual = {name for name, block in stage.blocks.items() if fold(name) in bundled and is_usual_enemy(block)}
    return sorted(usual - {*asked}) if len(asked) < COMPANY_ENOUGH else []


def _evenly(count: int, top: float) -> list[float]:
    return [top * (at + 0.5) / count for at in range(count)]


class _Pricing:
    """Keeps all that is known, for Ctrl-C."""

    def __init__(self, survey: Survey, asked: list[str], company: list[str]) -> None:
        self.survey, self.asked, self.company = survey, asked, company
        self.alone: dict[str, list[Rated]] = {}
        self.mixes: list[Rated] = []
        self.checked: list[Rated] = []

    def appraisal(self) -> Appraisal:
        helpers = {name for name in self.alone if may_help(self.survey.stage.blocks[name])}
        known = Appraisal(self.alone, self.mixes, helpers, self.company)
        if any(known.kinds.get(name) in ("priced", "overwhelming") for name in self.asked):
            return known
        return Appraisal({name: self.alone[name] for name in self.asked if name in self.alone}, [], helpers, [])

    def play(self, fitted: int, runs: int) -> None:
        survey, fitting_runs, checked = self.survey, max(1, round(runs * FITTING_SHARE)), round(fitted * CHECKED)
        for name, crowds in survey.alone([*self.asked, *self.company]):
            self.alone[name] = crowds
        prices = self.appraisal().prices
        if not prices:
            return
        leads = [name for name in self.asked if name in prices]
        survey.runner.watcher.expect(fitted * fitting_runs + checked * runs)
        for wave in WAVES:
            known = self.appraisal()
            sums = [known.curve.sum_for(score) for score in _evenly(round(wave * fitted), FLOORS[-1])]
            self.mixes.extend(survey.rate(survey.mixes(known.prices, leads, sums), fitting_runs))
        known = self.appraisal()
        sums = _evenly(checked, PAST_HOPELESS * known.curve.sum_for(FLOORS[-2]))
        self.checked.extend(survey.rate(survey.mixes(known.prices, leads, sums), runs))

    def figures(self) -> dict[str, Any]:
        known = self.appraisal()
        worths, checked = known.worths(), list(map(known.checked, self.checked))
        asked = {name: each for name, each in worths.items() if name in self.asked}
        by_rating = {label: Accuracy.of([each for each in checked if each.by_points == label]) for label in LABELS}
        return {
            "points": {name: each.points for name, each in asked.items()},
            "budgets": known.budgets(),
            "accuracy": Accuracy.of(checked),
            "accuracy_by_rating": {label: each for label, each in by_rating.items() if each},
            "worth": asked,
            "company": {name: each for name, each in worths.items() if name not in asked},
            "checked": checked,
            "fitted": len(known.seen),
            "fights": self.survey.fights,
        }


def price(
    party: Source | Draft,
    names: Source | Iterable[Source] | None = None,
    runs: int | None = None,
    seed: int | None = None,
    *,
    roster: Source | Draft | None = None,
    faction: str | list[str] | None = None,
    encounters: int | None = None,
    edits: Edits = (),
    rules: RuleSource | list[RuleSource] | None = None,
    play: str | None = None,
    enemy_play: str | None = None,
    thresholds: ThresholdSource = None,
    **options: Unpack[Options],
) -> PriceResult:
    """Give each stat block points against this party, and each rating a budget, and check them on new encounters.

    It prices `names`, or else all of the file `roster`, or of a `faction`, or the library's enemies. The points are
    fitted to `encounters` mixes, and each mix that checks them gets `runs` fights. The party plays sensibly, unless
    `play` or its own file says otherwise. Ctrl-C raises `Interrupted`, with the points so far.
    """
    given = list(map(os.fspath, one_or_more(names)))
    theirs = _roster_among(given, roster)
    stage = Stage(party, None, theirs or Draft(), one_or_more(rules), play, enemy_play)
    asked = _asked_about(stage, theirs, [each for each in given if not is_path(each)], one_or_more(faction))
    return price_on(stage, asked, in_order(edits), runs, seed, encounters, thresholds, **options)[0]


def price_on(
    stage: Stage,
    asked: list[str],
    edits: Edits,
    runs: int | None,
    seed: int | None,
    encounters: int | None,
    thresholds: ThresholdSource,
    **options: Unpack[Options],
) -> tuple[PriceResult, Appraisal]:
    """`price`, with the fit behind it, against which a newcomer can be priced."""
    company = _company(stage, asked)
    stage.prepare([*asked, *company], [], edits)
    everyone = stage.scenario(tuple((name, 1) for name in (*asked, *company)), stage.party)
    fitted = max(FITTED, FITTED_EACH * len(asked)) if encounters is None else encounters
    fitted = whole_within("encounters", fitted, FEWEST_FITTED, MOST_FITTED)
    runs, seed, table = runs_or(CHECKING_RUNS, runs), seed_or_drawn(seed), load_thresholds(thresholds)

    def result(partial: bool) -> PriceResult:
        return PriceResult(
            name=stage.party,
            seed=seed,
            runs=runs,
            encounters=fitted,
            partial=partial,
            party=stage.party,
            thresholds=table,
            file_warnings=warnings_about(everyone),
            party_play=PartyPlay.of(everyone),
            scenario=document_of(everyone),
            **pricing.figures(),
        )

    with Runner(**options) as runner:
        pricing = _Pricing(Survey(runner, stage, table, seed), asked, company)
        try:
            pricing.play(fitted, runs)
        except KeyboardInterrupt:
            if pricing.alone.keys().isdisjoint(asked):
                raise
            raise Interrupted(result(partial=True)) from None
    return result(partial=False), pricing.appraisal()
