"""Ways to put enemies together, and the search for how many of them make a fight of a given score."""

from collections.abc import Callable, Iterator
from itertools import permutations
from typing import NamedTuple

from sim.engine.tally import Totals
from sim.engine.workers.requests import FightRequest
from sim.engine.workers.runner import Runner
from sim.errors import BadInput
from sim.scenario.model.scenario import Scenario
from sim.studies.build.limits import Limits
from sim.studies.common.seeds import fresh_seed
from sim.studies.measures.rating import FLOORS, Rating, rating_of
from sim.studies.measures.thresholds import LABELS, Label, Thresholds
from sim.studies.staging.enemy_pool import MOST_COPIES, MOST_SUPPORT, EnemyPool, has_tag
from sim.studies.staging.stage import Lineup, Stage

MOST_BY_TAG = {"boss": 1, "support": MOST_SUPPORT}
CROWD = 16  # more enemies than this are a chore at the table
GLANCE = 150
LOOK = 800
MOST_GAUGED = 30
SLACK = 0.2  # by which a recipe may seem to pass the limits, and still have a line-up within them


class Recipe(NamedTuple):
    """Some enemies in fixed numbers, and one stat block whose number sets the difficulty."""

    fixed: Lineup
    filler: str | None
    size: int = 1  # roughly, before it is solved
    overrun: float = 0  # of the minutes allowed, likewise

    @property
    def names(self) -> list[str]:
        return [*(name for name, _ in self.fixed), *filter(None, [self.filler])]

    def lineup(self, count: int) -> Lineup:
        return (*self.fixed, (self.filler, count)) if self.filler else self.fixed


class Trials:
    """Tries line-ups, all on the same luck, against the score that is wanted."""

    def __init__(
        self,
        runner: Runner,
        stage: Stage,
        enemy_pool: EnemyPool,
        limits: Limits,
        thresholds: Thresholds,
        difficulty: Label,
        seed: int,
        runs: int,
    ) -> None:
        self.runner, self.stage, self.enemy_pool, self.limits = runner, stage, enemy_pool, limits
        self.thresholds, self.seed, self.runs = thresholds, seed, runs
        self.floor, self.top = FLOORS[LABELS.index(difficulty) :][:2]
        self.wanted = (self.floor + self.top) / 2
        boss = enemy_pool.boss
        self.core: Lineup = ((boss, 1),) if boss and not stage.present[boss] else ()
        self.fights = 0
        self.refusals: list[BadInput] = []
        self._made: dict[Lineup, Scenario | None] = {}
        self._known: dict[tuple[Lineup, int, int], Rating] = {}

    def scenario(self, lineup: Lineup) -> Scenario | None:
        """None if the scene does not allow it, as when it has too few who could reach the side's goal."""
        if lineup not in self._made:
            try:
                self._made[lineup] = self.stage.scenario(lineup, ", ".join(name for name, _ in lineup))
            except BadInput as error:
                self._made[lineup] = None
                self.refusals.append(error)
        return self._made[lineup]

    def size_of(self, lineup: Lineup) -> int:
        return self.stage.present.total() + sum(count for _, count in lineup)

    def rated(self, lineup: Lineup, runs: int, seed: int) -> Rating:
        runs = min(runs, self.runs)
        if (lineup, runs, seed) not in self._known:
            scenario = self.scenario(lineup)
            assert scenario is not None
            self.runner.watcher.expect(runs)
            played: list[Totals] = []
            try:
                for played, _ in self.runner.stream([FightRequest((scenario,), seed, runs)]):  # noqa: B007
                    pass
            finally:  # after Ctrl-C too
                for totals in played:
                    self._known[lineup, totals.runs, seed] = rating_of(scenario, totals.tallies[0], self.thresholds)
                    self.fights += totals.runs
        return self._known[lineup, runs, seed]

    def best_known(self) -> list[tuple[Lineup, Rating, int]]:
        """Each line-up tried so far, with the rating that has the most fights behind it, and that one's seed."""
        by_runs = sorted(self._known.items(), key=lambda each: each[1].runs)
        return list({lineup: (lineup, rating, seed) for (lineup, _, seed), rating in by_runs}.values())

    def most_of(self, name: str) -> int:
        block = self.enemy_pool.blocks[name]
        most = min((most for tag, most in MOST_BY_TAG.items() if has_tag(block, tag)), default=MOST_COPIES)
        return 0 if name in self.stage.at_stake else max(0, most - self.stage.present[name])

    def _most_while(self, recipe: Recipe, holds: Callable[[Rating], bool]) -> int:
        """The most of the filler with which this holds, given that more enemies are neither easier nor quicker."""
        most = self.most_of(recipe.filler) if recipe.filler else 1
        fits, too_many = 0, most + 1
        while too_many - fits > 1:
            count = min(max(1, 2 * fits), most) if too_many > most else (fits + too_many) // 2
            if not self.scenario(lineup := recipe.lineup(count)) or holds(self.rated(lineup, GLANCE, self.seed)):
                fits = count
            else:
                too_many = count
        return fits

    def room_for(self, recipe: Recipe) -> int:
        """The most of the filler that keep the fight at or under the wanted score."""
        return self._most_while(recipe, lambda rating: rating.score <= self.wanted)

    def counts_for(self, recipe: Recipe) -> range:
        """The numbers of its filler that keep to the least and the most enemies."""
        size, limits = self.size_of(recipe.fixed), self.limits
        if not recipe.filler:
            return range(1, 1 if limits.misfit(size) else 2)
        most = min(self.most_of(recipe.filler), (limits.most_enemies or size + MOST_COPIES) - size)
        return range(max(1, (limits.least_enemies or 0) - size), most + 1)

    def closest(self, recipe: Recipe) -> list[tuple[Lineup, Rating]]:
        """The line-ups on either side of the wanted score, the nearer first. If that is too slow, smaller ones too."""
        allowed = self.counts_for(recipe)

        def looked_at(*counts: int) -> dict[Lineup, Rating]:
            lineups = (recipe.lineup(min(max(count, allowed[0]), allowed[-1])) for count in counts)
            return {lineup: self.rated(lineup, LOOK, self.seed) for lineup in lineups if self.scenario(lineup)}

        room = self.room_for(recipe)
        found = looked_at(room, room + 1)
        if any(map(self.limits.overrun, found.values())):
            in_time = self._most_while(recipe, lambda rating: not self.limits.overrun(rating))
            too_easy = self._most_while(recipe, lambda rating: rating.score < self.floor)
            found |= looked_at(too_easy + 1, *(max(too_easy + 1, min(room, in_time) - less) for less in (0, 1)))
        return sorted(found.items(), key=lambda each: abs(each[1].score - self.wanted))

    def _overrun(self, name: str, room: int) -> float:
        lineup = Recipe(self.core, name).lineup(max(1, room))
        return self.limits.overrun(self.rated(lineup, GLANCE, self.seed)) if self.scenario(lineup) else 0

    def _is_overfull(self) -> bool:
        """The scene is clearly too hard with nobody added."""
        if not (self.stage.present and self.counts_for(Recipe(self.core, None)) and self.scenario(self.core)):
            return False
        return self.rated(self.core, LOOK, self.seed).score_interval[0] > self.top

    def lot(self, *names: str) -> int:
        """An order that differs from seed to seed."""
        return fresh_seed(self.seed, " ".join(names))

    def recipes(self) -> Iterator[Recipe]:
        """One kind of enemy, or two or three of one faction that share the fight about equally."""
        enemy_pool, core = self.enemy_pool, self.core
        if is_begun := bool(self.size_of(core)):
            yield Recipe(core, None)
        if self._is_overfull():
            return
        pool = sorted(filter(self.most_of, enemy_pool.pool), key=self.lot)[:MOST_GAUGED]
        room = {name: self.room_for(Recipe(core, name)) for name in pool}
        overrun = {name: self._overrun(name, room[name]) for name in pool}
        fighters = [name for name in pool if not has_tag(enemy_pool.blocks[name], "support")] or pool
        yield from (Recipe(core, name, room[name], overrun[name]) for name in (pool if is_begun else fighters))
        usable = [name for name in pool if room[name]]
        for kinds in (2, 3):
            for names in permutations(usable, kinds):
                is_ordered = sorted(names, key=lambda name: (room[name], name)) == list(names)
                if is_ordered and names[-1] in fighters and len(set(map(enemy_pool.faction, names)) - {""}) <= 1:
                    shares = [(name, max(1, room[name] // kinds)) for name in names]
                    size, late = sum(count for _, count in shares), sum(map(overrun.__getitem__, names)) / kinds
                    yield Recipe((*core, *shares[:-1]), names[-1], size, late)

    def sameness(self, recipe: Recipe, chosen: list[Lineup]) -> tuple[int, ...]:
        """Lower is a better next try: near the limits, unlike those chosen, few enough to run, and of their faction."""
        enemy_pool = self.enemy_pool
        names = {name for name in recipe.names if name != enemy_pool.boss}
        others = [{name for name, _ in lineup if name != enemy_pool.boss} for lineup in chosen]
        factions = set(map(enemy_pool.faction, names))
        hosts = set(map(enemy_pool.faction, filter(None, [enemy_pool.boss, *self.stage.present])))
        is_foreign = bool(hosts and factions - hosts)
        size = self.size_of(self.core) + (recipe.size if recipe.filler else 0)
        return (
            int((self.limits.misfit(size) + recipe.overrun) / SLACK),
            sum(len(names & other) for other in others) + 2 * (recipe.size > CROWD) + (recipe.size > 2 * CROWD),
            is_foreign,
            sum(factions == set(map(enemy_pool.faction, other)) for other in others),
            sum(len(names) == len(other) for other in others),
            (len(names) + self.seed) % 3,  # or the many mixes would crowd out the plain ones
            self.lot(*recipe.names),
        )
