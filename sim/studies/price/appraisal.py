"""From rated encounters to whole-number points, budgets, and how often they are right. Nothing here plays a fight."""

from collections.abc import Iterable
from math import ceil, exp
from typing import Literal, Self

from pydantic import BaseModel, Field

from sim.engine.tally import Z95, wilson
from sim.studies.common.results import Estimate, Interval
from sim.studies.measures.rating import FLOORS, Rating
from sim.studies.measures.thresholds import LABELS, Label
from sim.studies.price.fit import TELLING, Curve, Fit
from sim.studies.price.survey import Rated
from sim.studies.staging.stage import Lineup

SCALES = (100, 200, 500, 1000)  # the points of the least hard encounter
LEAST_POINTS = 3.5  # with fewer, rounding would cost too much
Z80 = 1.2816
STALLED = 0.5  # of fights, drawn
ENOUGH_SEEN = 3  # encounters of a rating or harder, for it to have a budget

Kind = Literal["priced", "harmless", "overwhelming", "stalemate"]
Budgets = dict[Label, tuple[int, int | None] | None]


class Worth(BaseModel):
    """What one stat block is worth against the party."""

    kind: Kind = Field(
        description="`harmless`: a crowd of it barely scratches the party. `overwhelming`: one alone is hopeless, so"
        " its points are only the least that it is worth. `stalemate`: a fight with one is mostly drawn."
    )
    points: int | None = Field(
        description="Null for a stalemate, and for one that is overwhelming if no mix was hopeless."
    )
    interval: Interval | None = Field(None, description="Null unless it is `priced`.")
    in_company: Interval | None = Field(None, description="What it is worth in four mixes of five. Likewise.")


class Checked(BaseModel):
    """An encounter that the points were not fitted to."""

    enemies: dict[str, int]
    points: int
    by_points: Label = Field(description="The rating whose budget holds its points.")
    rating: Label = Field(description="As played.")
    score: float
    score_interval: Interval
    seed: int

    @property
    def miss(self) -> int:
        return LABELS.index(self.rating) - LABELS.index(self.by_points)


def _share(hits: list[bool]) -> Estimate:
    return Estimate(value=sum(hits) / len(hits), interval=wilson(sum(hits) / len(hits), len(hits)))


class Accuracy(BaseModel):
    """How often adding points named the rating of an encounter that they were not fitted to."""

    encounters: int
    exact: Estimate
    within_one: Estimate = Field(description="It named that rating or one next to it.")

    @classmethod
    def of(cls, checked: list[Checked]) -> Self | None:
        misses = [abs(each.miss) for each in checked]
        if not misses:
            return None
        exact, near = (_share([miss <= most for miss in misses]) for most in (0, 1))
        return cls(encounters=len(misses), exact=exact, within_one=near)


def is_stalled(rating: Rating) -> bool:
    """Its score then tells of the limit on rounds, and not of any danger."""
    return rating.draws.value > STALLED


def kind_of(alone: list[Rated]) -> Kind:
    """`alone` are ever more copies of one stat block."""
    decided = [each.rating for each in alone if not is_stalled(each.rating)]
    if not decided:
        return "stalemate"
    if not any(each.is_harmful for each in alone) or decided[-1].score < TELLING[0]:
        return "harmless"
    return "overwhelming" if alone[0].rating.score >= TELLING[1] else "priced"


def guess_from(alone: list[Rated]) -> float:
    """From the crowd whose score says most."""
    decided = (each for each in alone if not is_stalled(each.rating))
    crowd = min(decided, key=lambda each: abs(each.rating.score - 50))
    return Curve().sum_for(crowd.rating.score) / crowd.lineup[0][1]


def rating_by(budgets: Budgets, points: int) -> Label:
    """The rating whose budget holds these points."""
    return [LABELS[0], *(label for label, budget in budgets.items() if budget and budget[0] <= points)][-1]


class Appraisal:
    """`alone` has the crowds of each stat block, and `mixes` the other encounters to fit.

    `helpers` are those that may be worth something to others, though they do no harm alone.
    The library's, in `company`, set the scale, so that a party's lists agree.
    """

    def __init__(
        self, alone: dict[str, list[Rated]], mixes: Iterable[Rated], helpers: set[str], company: list[str]
    ) -> None:
        self.kinds = {name: kind_of(crowds) for name, crowds in alone.items()}
        guesses = {name: guess_from(alone[name]) for name, kind in self.kinds.items() if kind == "priced"}
        seen = [*(each for name in guesses for each in alone[name]), *mixes]
        for name in sorted(helpers) if guesses else ():
            if self.kinds[name] == "harmless":
                self.kinds[name], guesses[name] = "priced", min(guesses.values())
        self.seen = [each for each in seen if not is_stalled(each.rating)]
        self.levels = [LABELS.index(each.rating.rating) for each in self.seen]
        self.fit = Fit(guesses, {each.lineup: each.rating.score for each in self.seen}) if guesses else None
        self.prices, self.curve = (self.fit.prices, self.fit.curve) if self.fit else ({}, Curve())
        scores = dict(enumerate(FLOORS[1:-1], 1))
        sums = {at: self.fit.floor(score, self.levels, at) for at, score in scores.items()} if self.fit else {}
        usual = [self.prices[name] for name in company if name in self.prices] or self.prices.values()
        hard, cheapest = sums.get(LABELS.index("hard"), 1), min(usual, default=1)
        self.scale = next((each for each in SCALES if each * cheapest / hard >= LEAST_POINTS), SCALES[-1]) / hard
        self.points = {name: max(1, round(price * self.scale)) for name, price in self.prices.items()}
        self.floors = [0]
        for each in sums.values():
            self.floors.append(max(self.floors[-1] + 1, round(each * self.scale)))

    def budgets(self) -> Budgets:
        """None for a rating that these enemies were not seen to reach."""
        floors = [
            floor for at, floor in enumerate(self.floors) if sum(each >= at for each in self.levels) >= ENOUGH_SEEN
        ]
        tops = [*(floor - 1 for floor in floors[1:]), None]
        found = zip(LABELS, zip(floors, tops, strict=False), strict=False) if self.fit else ()
        return dict.fromkeys(LABELS) | dict(found)

    def unpriced(self, kind: Kind) -> Worth:
        hopeless = self.budgets()[LABELS[-1]]
        least = hopeless and max(hopeless[0], ceil(self.curve.sum_for(TELLING[1]) * self.scale))
        return Worth(kind=kind, points={"harmless": 0, "overwhelming": least}.get(kind))

    def worths(self) -> dict[str, Worth]:
        """The cheapest first."""
        found = {name: self.unpriced(kind) for name, kind in self.kinds.items()}
        if self.fit:
            for name, swing in self.fit.swings().items():
                interval, in_company = (self._around(name, by) for by in (Z95 * self.fit.errors[name], Z80 * swing))
                found[name] = Worth(kind="priced", points=self.points[name], interval=interval, in_company=in_company)
        ranks = ("harmless", "priced", "overwhelming", "stalemate")
        return dict(sorted(found.items(), key=lambda each: (ranks.index(each[1].kind), self.prices.get(each[0], 0))))

    def _around(self, name: str, reach: float) -> Interval:
        price = self.prices[name] * self.scale
        low, high, shown = price * exp(-reach), price * exp(reach), self.points[name]
        return round(min(low, shown), 2), round(max(high, shown), 2)

    def sum_of(self, lineup: Lineup) -> int:
        return sum(self.points[name] * count for name, count in lineup)

    def checked(self, rated: Rated) -> Checked:
        points, rating = self.sum_of(rated.lineup), rated.rating
        return Checked(
            enemies=dict(rated.lineup),
            points=points,
            by_points=rating_by(self.budgets(), points),
            rating=rating.rating,
            score=rating.score,
            score_interval=rating.score_interval,
            seed=rated.seed,
        )
