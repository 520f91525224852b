"""Ways to put enemies together, and the search for how many of them make a fight of a given score."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from sim.engine.tally import Totals
from sim.engine.workers.requests import FightRequest
from sim.engine.workers.runner import Runner
from sim.studies.build.enemy_pool import EnemyPool, Lineup, has_tag
from sim.studies.common.seeds import fresh_seed
from sim.studies.measures.rating import Rating, rating_of
from sim.studies.measures.thresholds import Thresholds

MOST_COPIES = 60
MOST_BY_TAG = {"boss": 1, "support": 2}
CROWD = 16  # more enemies than this are a chore at the table
GLANCE = 150
LOOK = 800
MOST_GAUGED = 30


class Recipe(NamedTuple):
    """Some enemies in fixed numbers, and one stat block whose number sets the difficulty."""

    fixed: Lineup
    filler: str | None
    size: int = 1  # roughly, before it is solved

    @property
    def names(self) -> list[str]:
        return [*(name for name, _ in self.fixed), *filter(None, [self.filler])]

    def lineup(self, count: int) -> Lineup:
        return (*self.fixed, (self.filler, count)) if self.filler else self.fixed


class Trials:
    """Tries line-ups, all on the same luck, against the score that is wanted."""

    def __init__(
        self, runner: Runner, enemy_pool: EnemyPool, thresholds: Thresholds, wanted: float, seed: int, runs: int
    ) -> None:
        self.runner, self.enemy_pool, self.thresholds = runner, enemy_pool, thresholds
        self.wanted, self.seed, self.runs = wanted, seed, runs
        self.core: Lineup = ((enemy_pool.boss, 1),) if enemy_pool.boss else ()
        self.fights = 0
        self._known: dict[tuple[Lineup, int, int], Rating] = {}

    def rated(self, lineup: Lineup, runs: int, seed: int) -> Rating:
        runs = min(runs, self.runs)
        if (lineup, runs, seed) not in self._known:
            scenario = self.enemy_pool.scenario(lineup, ", ".join(name for name, _ in lineup))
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
        return min((most for tag, most in MOST_BY_TAG.items() if has_tag(block, tag)), default=MOST_COPIES)

    def room_for(self, recipe: Recipe) -> int:
        """The most of the filler that keep the fight at or under the wanted score, since more are never easier."""
        most = self.most_of(recipe.filler) if recipe.filler else 1
        fits, too_many = 0, most + 1
        while too_many - fits > 1:
            count = min(max(1, 2 * fits), most) if too_many > most else (fits + too_many) // 2
            if self.rated(recipe.lineup(count), GLANCE, self.seed).score <= self.wanted:
                fits = count
            else:
                too_many = count
        return fits

    def closest(self, recipe: Recipe) -> list[tuple[Lineup, Rating]]:
        """The line-ups on either side of the wanted score, the nearer first."""
        room, most = self.room_for(recipe), self.most_of(recipe.filler) if recipe.filler else 1
        lineups = [recipe.lineup(count) for count in (room, room + 1) if 1 <= count <= most]
        found = [(lineup, self.rated(lineup, LOOK, self.seed)) for lineup in lineups]
        return sorted(found, key=lambda each: abs(each[1].score - self.wanted))

    def lot(self, *names: str) -> int:
        """An order that differs from seed to seed."""
        return fresh_seed(self.seed, " ".join(names))

    def recipes(self) -> Iterator[Recipe]:
        """One kind of enemy, or two or three of one faction that share the fight about equally."""
        enemy_pool, core = self.enemy_pool, self.core
        if core:
            yield Recipe(core, None)
        pool = sorted(enemy_pool.pool, key=self.lot)[:MOST_GAUGED]
        room = {name: self.room_for(Recipe(core, name)) for name in pool}
        fighters = [name for name in pool if not has_tag(enemy_pool.blocks[name], "support")] or pool
        yield from (Recipe(core, name, room[name]) for name in (pool if core else fighters))
        usable = [name for name in pool if room[name]]
        for kinds in (2, 3):
            for names in permutations(usable, kinds):
                is_ordered = sorted(names, key=lambda name: (room[name], name)) == list(names)
                if is_ordered and names[-1] in fighters and len(set(map(enemy_pool.faction, names)) - {""}) <= 1:
                    shares = [(name, max(1, room[name] // kinds)) for name in names]
                    yield Recipe((*core, *shares[:-1]), names[-1], sum(count for _, count in shares))

    def sameness(self, recipe: Recipe, chosen: list[Lineup]) -> tuple[int, ...]:
        """Lower is a better next try: the boss's own faction, few enough to run, and unlike those chosen."""
        enemy_pool = self.enemy_pool
        names = {name for name in recipe.names if name != enemy_pool.boss}
        others = [{name for name, _ in lineup if name != enemy_pool.boss} for lineup in chosen]
        factions = set(map(enemy_pool.faction, names))
        is_foreign = bool(enemy_pool.boss and factions - {enemy_pool.faction(enemy_pool.boss)})
        return (
            sum(len(names & other) for other in others) + 2 * (recipe.size > CROWD) + (recipe.size > 2 * CROWD),
            is_foreign,
            sum(factions == set(map(enemy_pool.faction, other)) for other in others),
            sum(len(names) == len(other) for other in others),
            (len(names) + self.seed) % 3,  # or the many mixes would crowd out the plain ones
            self.lot(*recipe.names),
        )
