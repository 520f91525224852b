"""Encounters of a wanted rating for a party."""

from collections import Counter
from math import inf
from typing import Any, Literal, Unpack

from pydantic import Field
from pydantic_core import to_jsonable_python

from sim.engine.workers.requests import Options
from sim.engine.workers.runner import Runner
from sim.errors import BadInput
from sim.scenario.edit.paths import Edits, in_order
from sim.scenario.files.drafts import Draft
from sim.scenario.load import RuleSource, Source, document_of
from sim.scenario.model.scenario import Subject
from sim.studies.build.limits import Enemies, Limits
from sim.studies.build.recipes import CROWD, Trials
from sim.studies.common.file_text import yaml_text
from sim.studies.common.precision import Budget
from sim.studies.common.results import (
    Interrupted,
    PartyPlay,
    Played,
    one_or_more,
    seed_or_drawn,
    warnings_about,
    whole_within,
)
from sim.studies.common.seeds import fresh_seed
from sim.studies.measures.rating import Rating
from sim.studies.measures.thresholds import Label, Thresholds, ThresholdSource, load_thresholds, read_label
from sim.studies.staging.enemy_pool import EnemyPool, read_roster
from sim.studies.staging.stage import Lineup, Stage, name_of

DEFAULT_COUNT = 3
MOST_COUNT = 20
CONFIRMING_RUNS = 4000
TRIES_EACH = 20  # recipes tried, for each encounter asked for
MOST_DRAWS = 0.1  # a fight that often stalls is not worth proposing, whatever its rating


class Proposal(Rating):
    """An encounter, with figures from a fresh `seed` that the search did not use."""

    name: str
    enemies: dict[str, int] = Field(description="How many of each, with those that the scene had.")
    added: dict[str, int] | None = Field(None, description="Those that were not in the scene. Null with no scene.")
    seed: int
    scenario: dict[str, Any]
    file_text: str = Field(description="The scenario file that `--write` saves.")


class BuildResult(Played):
    command: Literal["build"] = "build"
    name: str
    seed: int
    runs: int
    party: str
    difficulty: Label
    factions: list[str]
    boss: str | None
    scene: str | None = Field(None, description="The name of the scene that was filled.")
    places: list[dict[str, Any]] = Field([], description="Where new enemies start in it, in the keys of an entry.")
    limits: Limits = Limits()
    edits: list[tuple[str, Any]] = Field([], description="Each path of `--set`, and its value.")
    count: int = Field(description="As asked for. It may find fewer.")
    reached: bool = Field(description="At least one encounter has the rating, and keeps to the limits.")
    encounters: list[Proposal]
    nearest: Proposal | None = Field(description="Only if `reached` is false. After Ctrl-C it is not confirmed.")
    pool: list[str] = Field(description="The stat blocks that it chose from.")
    fights: int = Field(description="Played in all.")
    thresholds: Thresholds


def _confirmed(trials: Trials, lineup: Lineup) -> Proposal:
    seed = fresh_seed(trials.seed, f"confirm {lineup}")
    return _proposal(trials.stage, lineup, trials.rated(lineup, trials.runs, seed), seed)


def _miss(trials: Trials, difficulty: Label, rating: Rating) -> tuple[bool, float, float]:
    """With a limit on minutes, the quickest that has the rating is nearer than any that lacks it."""
    late = (trials.limits.overrun(rating) if rating.rating == difficulty else inf) if trials.limits.minutes else 0
    return rating.draws.value > MOST_DRAWS, late, abs(rating.score - trials.wanted)


def _proposal(stage: Stage, lineup: Lineup, rating: Rating, seed: int) -> Proposal:
    enemies = stage.present + Counter(dict(lineup))
    name = ", ".join(use + f" ×{count}" * (count > 1) for use, count in enemies.items())
    title = name_of(tuple(enemies.items()))
    title = title if stage.scene is None else f"{stage.scene}: {title}"
    low, high = rating.interval
    comment = (
        f"{rating.rating.capitalize()} for {stage.party}: the party wins {rating.win_rate:.1%} "
        f"({low:.1%} to {high:.1%}) with --runs {rating.runs} --seed {seed}."
    )
    return Proposal(
        **dict(rating),
        name=name,
        enemies=enemies,
        added=None if stage.scene is None else dict(lineup),
        seed=seed,
        scenario=document_of(stage.scenario(lineup, title)),
        file_text=yaml_text(stage.document(lineup, title), comment),
    )


def _check_room(trials: Trials) -> None:
    size, most = trials.size_of(trials.core), trials.limits.most_enemies
    if most and size > most:
        who = "the scene and the boss make" if trials.core else "the scene has"
        raise BadInput(f"--enemies allows at most {most}, and {who} {size} already; raise it, or take some out")


def _search(trials: Trials, result: BuildResult) -> None:
    def fits(rating: Rating) -> bool:
        is_playable = rating.draws.value <= MOST_DRAWS and not trials.limits.overrun(rating)
        return rating.rating == result.difficulty and is_playable

    recipes = list(filter(trials.counts_for, trials.recipes()))
    chosen: list[Lineup] = []
    misses: list[tuple[bool, float, float, Lineup]] = []
    mixes_left = TRIES_EACH * result.count
    while recipes and len(chosen) < result.count:
        recipe = min(recipes, key=lambda each: trials.sameness(each, chosen))
        recipes.remove(recipe)
        closest = trials.closest(recipe)
        if closest and (size := sum(count for _, count in closest[0][0])) > CROWD >= recipe.size:
            recipes.append(recipe._replace(size=size))  # a larger crowd than it looked, so others go first
            continue
        for lineup, rating in closest:
            if fits(rating) and fits(proposal := _confirmed(trials, lineup)):
                chosen.append(lineup)
                result.encounters.append(proposal)
                break
            misses.append((*_miss(trials, result.difficulty, rating), lineup))
        if (mixes_left := mixes_left - 1) == 0:  # the plain recipes are few and already gauged, so all get a try
            recipes = [each for each in recipes if len(each.fixed) == len(trials.core)]
    if not (chosen or misses):
        too_many = "--enemies asks for more than these stat blocks can field; lower it, or widen the roster or faction"
        raise trials.refusals[-1] if trials.refusals else BadInput(too_many)
    if not chosen:
        nearest = _confirmed(trials, min(misses)[-1])
        if fits(nearest):
            result.encounters.append(nearest)
        else:
            result.nearest = nearest


def build(
    party: Source | Draft | None,
    difficulty: str,
    runs: int | None = None,
    seed: int | None = None,
    *,
    faction: str | list[str] | None = None,
    roster: Source | Draft | None = None,
    boss: str | None = None,
    without: str | list[str] | None = None,
    scene: Source | Subject | None = None,
    enemies: Enemies = None,
    minutes: float | str | None = None,
    count: int = DEFAULT_COUNT,
    edits: Edits = (),
    rules: RuleSource | list[RuleSource] | None = None,
    play: str | None = None,
    enemy_play: str | None = None,
    precision: float | None = None,
    thresholds: ThresholdSource = None,
    **options: Unpack[Options],
) -> BuildResult:
    """Propose `count` unlike encounters with the rating `difficulty`, each confirmed by `runs` fresh fights.

    Enemies come from the library, or from the file `roster`. They are added to `scene`, if there is one, and `party`
    may then be None for the scene's own. `enemies` is how many there may be, such as "3..8", and `minutes` the most
    that a fight may take. The party plays sensibly, unless `play` or its own file says otherwise.
    Ctrl-C raises `Interrupted`, with those found so far or else the nearest, unconfirmed.
    """
    label, limits = read_label(difficulty), Limits.of(enemies, minutes)
    theirs = None if roster is None else read_roster(roster)
    changes = in_order(edits)
    stage = Stage(party, scene, theirs or Draft(), one_or_more(rules), play, enemy_play)
    enemy_pool = EnemyPool(stage, theirs, one_or_more(faction), boss, one_or_more(without))
    sample = stage.prepare([*filter(None, [enemy_pool.boss]), *enemy_pool.pool], enemy_pool.left_out, changes)
    result = BuildResult(
        name=f"{label} for {stage.party}",
        seed=seed_or_drawn(seed),
        runs=Budget.of(runs, precision, CONFIRMING_RUNS).fixed,
        party=stage.party,
        difficulty=label,
        factions=one_or_more(faction),
        boss=enemy_pool.boss,
        scene=stage.scene,
        places=[] if stage.scene is None else stage.places,
        limits=limits,
        edits=to_jsonable_python(changes),
        count=whole_within("count", count, 1, MOST_COUNT),
        reached=False,
        encounters=[],
        nearest=None,
        pool=enemy_pool.pool,
        fights=0,
        file_warnings=warnings_about(sample),
        party_play=PartyPlay.of(sample),
        thresholds=load_thresholds(thresholds),
    )
    with Runner(**options) as runner:
        trials = Trials(runner, stage, enemy_pool, limits, result.thresholds, label, result.seed, result.runs)
        _check_room(trials)
        try:
            _search(trials, result)
        except KeyboardInterrupt:
            if not (tried := trials.best_known()):
                raise
            if not result.encounters:
                result.nearest = _proposal(stage, *min(tried, key=lambda each: _miss(trials, label, each[1])))
            result.partial = True
    result.reached, result.fights = bool(result.encounters), trials.fights
    if result.partial:
        raise Interrupted(result)
    return result
