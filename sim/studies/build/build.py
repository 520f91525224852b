"""Encounters of a wanted rating for a party."""

from typing import Any, Literal, Unpack

from pydantic import Field

from sim.engine.workers.requests import Options
from sim.engine.workers.runner import Runner
from sim.scenario.files.drafts import Draft
from sim.scenario.load import ENEMIES, RuleSource, Source, document_of
from sim.studies.build.enemy_pool import EnemyPool, Lineup
from sim.studies.build.recipes import CROWD, Trials
from sim.studies.common.file_text import yaml_text
from sim.studies.common.precision import Budget
from sim.studies.common.results import Interrupted, PartyPlay, Played, seed_or_drawn, warnings_about, whole_within
from sim.studies.common.seeds import fresh_seed
from sim.studies.measures.rating import FLOORS, Rating
from sim.studies.measures.thresholds import LABELS, Label, Thresholds, ThresholdSource, load_thresholds, read_label
from sim.studies.rate.rate import roll_call

DEFAULT_COUNT = 3
MOST_COUNT = 20
CONFIRMING_RUNS = 4000
TRIES_EACH = 20  # recipes tried, for each encounter asked for
MOST_DRAWS = 0.1  # a fight that often stalls is not worth proposing, whatever its rating


class Proposal(Rating):
    """An encounter, with figures from a fresh `seed` that the search did not use."""

    name: str
    enemies: dict[str, int] = Field(description="How many of each.")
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
    count: int = Field(description="As asked for. It may find fewer.")
    reached: bool = Field(description="At least one encounter has the rating.")
    encounters: list[Proposal]
    nearest: Proposal | None = Field(description="Only if `reached` is false. After Ctrl-C it is not confirmed.")
    pool: list[str] = Field(description="The stat blocks that it chose from.")
    fights: int = Field(description="Played in all.")
    thresholds: Thresholds


def _listed(given: Any) -> list[Any]:
    return [] if given is None else list(given) if isinstance(given, list | tuple) else [given]


def _confirmed(trials: Trials, lineup: Lineup) -> Proposal:
    seed = fresh_seed(trials.seed, f"confirm {lineup}")
    return _proposal(trials.enemy_pool, lineup, trials.rated(lineup, trials.runs, seed), seed)


def _miss(trials: Trials, rating: Rating) -> tuple[bool, float]:
    return rating.draws.value > MOST_DRAWS, abs(rating.score - trials.wanted)


def _proposal(enemy_pool: EnemyPool, lineup: Lineup, rating: Rating, seed: int) -> Proposal:
    name = roll_call(enemy_pool.scenario(lineup).sides[ENEMIES])
    low, high = rating.interval
    comment = (
        f"{rating.rating.capitalize()} for {enemy_pool.party}: the party wins {rating.win_rate:.1%} "
        f"({low:.1%} to {high:.1%}) with --runs {rating.runs} --seed {seed}."
    )
    return Proposal(
        **dict(rating),
        name=name,
        enemies=dict(lineup),
        seed=seed,
        scenario=document_of(enemy_pool.scenario(lineup, name)),
        file_text=yaml_text(enemy_pool.document(lineup, name), comment),
    )


def _search(trials: Trials, result: BuildResult) -> None:
    def fits(rating: Rating) -> bool:
        return rating.rating == result.difficulty and rating.draws.value <= MOST_DRAWS

    recipes = list(trials.recipes())
    chosen: list[Lineup] = []
    misses: list[tuple[bool, float, Lineup]] = []
    mixes_left = TRIES_EACH * result.count
    while recipes and len(chosen) < result.count:
        recipe = min(recipes, key=lambda each: trials.sameness(each, chosen))
        recipes.remove(recipe)
        closest = trials.closest(recipe)
        if (size := sum(count for _, count in closest[0][0])) > CROWD >= recipe.size:
            recipes.append(recipe._replace(size=size))  # a larger crowd than it looked, so others go first
            continue
        for lineup, rating in closest:
            if fits(rating) and fits(proposal := _confirmed(trials, lineup)):
                chosen.append(lineup)
                result.encounters.append(proposal)
                break
            misses.append((*_miss(trials, rating), lineup))
        if (mixes_left := mixes_left - 1) == 0:  # the plain recipes are few and already gauged, so all get a try
            recipes = [each for each in recipes if len(each.fixed) == len(trials.core)]
    if not chosen:
        nearest = _confirmed(trials, min(misses)[-1])
        if fits(nearest):
            result.encounters.append(nearest)
        else:
            result.nearest = nearest


def build(
    party: Source | Draft,
    difficulty: str,
    runs: int | None = None,
    seed: int | None = None,
    *,
    faction: str | list[str] | None = None,
    roster: Source | Draft | None = None,
    boss: str | None = None,
    without: str | list[str] | None = None,
    count: int = DEFAULT_COUNT,
    rules: RuleSource | list[RuleSource] | None = None,
    play: str | None = None,
    enemy_play: str | None = None,
    precision: float | None = None,
    thresholds: ThresholdSource = None,
    **options: Unpack[Options],
) -> BuildResult:
    """Propose `count` unlike encounters with the rating `difficulty`, each confirmed by `runs` fresh fights.

    Enemies come from the library, or from the file `roster`. The party plays sensibly, unless `play` or its own file
    says otherwise. Ctrl-C raises `Interrupted`, with those found so far or else the nearest, unconfirmed.
    """
    label = read_label(difficulty)
    enemy_pool = EnemyPool(party, roster, _listed(faction), boss, _listed(without), _listed(rules), play, enemy_play)
    sample = enemy_pool.scenario(((enemy_pool.boss or enemy_pool.pool[0], 1),))
    result = BuildResult(
        name=f"{label} for {enemy_pool.party}",
        seed=seed_or_drawn(seed),
        runs=Budget.of(runs, precision, CONFIRMING_RUNS).fixed,
        party=enemy_pool.party,
        difficulty=label,
        factions=_listed(faction),
        boss=enemy_pool.boss,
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
    level = LABELS.index(label)
    with Runner(**options) as runner:
        middle = (FLOORS[level] + FLOORS[level + 1]) / 2
        trials = Trials(runner, enemy_pool, result.thresholds, middle, result.seed, result.runs)
        try:
            _search(trials, result)
        except KeyboardInterrupt:
            if not (tried := trials.best_known()):
                raise
            if not result.encounters:
                result.nearest = _proposal(enemy_pool, *min(tried, key=lambda each: _miss(trials, each[1])))
            result.partial = True
    result.reached, result.fights = bool(result.encounters), trials.fights
    if result.partial:
        raise Interrupted(result)
    return result
