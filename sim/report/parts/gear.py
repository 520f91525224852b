"""What each weapon, power and Aspect is worth, for `levers`."""

from collections import Counter
from collections.abc import Callable, Sequence

from sim.names import capital, listed, noun, possessive
from sim.report.formats.figures import Cell, Change, Mean, Phrase, Points
from sim.report.formats.page import Grid, Line, Page
from sim.report.parts.differences import ratings_text
from sim.report.parts.fights import called
from sim.studies.levers import Gear

MOST_OWNERS = 6  # in one sentence


class GearWords:
    """`gear` has what is worth most first."""

    def __init__(self, gear: list[Gear]) -> None:
        self.gear = gear
        self.roles = Counter(name for name, _ in {(each.combatant, each.in_party) for each in gear})

    def whose(self, each: Gear) -> str:
        """Such as: the padawan's, or the enemy padawan's if the party has one too."""
        is_twin = self.roles[each.combatant] > 1 and not each.in_party
        return possessive(f"the enemy {noun(each.combatant)}" if is_twin else called(each.combatant))

    def label(self, each: Gear) -> str:
        """Such as: Padawan's quick push."""
        return capital(f"{self.whose(each).removeprefix('the ')} {noun(each.name)}")

    @property
    def strongest(self) -> list[Gear]:
        """That someone needs its only weapon is no news, so those come last."""
        return sorted((each for each in self.gear if each.matters), key=lambda each: each.only_weapon)

    def answer(self) -> list[Phrase]:
        if not self.strongest:
            return [Phrase("No one weapon, power or Aspect clearly changes the fight.")] * bool(self.gear)
        best = self.strongest[0]
        among = "Of the weapons, powers and Aspects" if best is self.gear[0] else "Leaving aside anyone's only weapon"
        start = f"{among}, {self.whose(best)} {noun(best.name)} matters most: without it, "
        return [Phrase(start, _effect(best), ".")]

    def _line(self, start: str, belongs: Callable[[Gear], bool]) -> list[Line]:
        names: dict[str, list[str]] = {}
        for each in filter(belongs, self.gear):
            names.setdefault(self.whose(each), []).append(noun(each.name))
        owners = [f"{whose} {listed(things)}" for whose, things in names.items()]
        more = [f"and things of {len(owners) - MOST_OWNERS} more stat blocks"] * (len(owners) > MOST_OWNERS)
        return [Line(f"{start}: {'; '.join([*owners[:MOST_OWNERS], *more])}.")] if owners else []

    def rest(self, shown: Sequence[Gear] = ()) -> list[Line]:
        """All but those that are `shown` with their figures."""
        told = [*shown, *self.strongest[:1]]
        return [
            *self._line(
                "Also makes a difference", lambda each: each.matters and not each.backfires and each not in told
            ),
            *self._line("Backfires, and hurts the party", lambda each: each.backfires and each.in_party),
            *self._line("Backfires, and helps the party", lambda each: each.backfires and not each.in_party),
            *self._line("Never used", lambda each: each.use == "never used"),
            *self._line("Used, to no clear effect", lambda each: each.use == "used" and not each.matters),
            *self._line("Always on, to no clear effect", lambda each: each.use == "passive" and not each.matters),
        ]

    def costs(self, gear: list[Gear]) -> Grid:
        rows: list[list[Cell]] = [
            [self.label(each), *(Change.of(cost) if cost.clear else "unclear" for cost in each.differences[2:])]
            for each in gear
        ]
        return Grid(["Without", "Party's marks", "Rounds"], rows)

    def table(self) -> Page:
        rows: list[list[Cell]] = [
            [
                self.label(each) + " (its only weapon)" * each.only_weapon,
                ratings_text(each.without.rating_changes) or "the same",
                _times(each),
                *([Points.starred(each.without.win_rate)] if each.missed else ["no change"]),
                *(Change.starred(difference) if each.missed else "" for difference in each.differences[1:]),
            ]
            for each in self.gear
        ]
        grid = Grid(["Without", "Rating", "Times used", "Wins", "Wounds", "Marks", "Rounds"], rows, words=2)
        heading = Line("What going without a weapon, power or Aspect does to the party (wins in points)", "heading")
        return [heading, grid] if rows else []


def _times(each: Gear) -> Cell:
    if each.use != "used":
        return each.use.removesuffix(" used")
    return Mean.of(each.times_used) if each.times_used else "some"


def _effect(each: Gear) -> Phrase:
    """On the party's wins, or where those do not move, on what the fight costs it."""
    wins, wounds, marks, rounds = each.differences
    if wins.clear:
        return Phrase(f"the party wins {'more' if wins.value > 0 else 'less'} often (", Points.of(wins), " points)")
    for cost, what in ((wounds, "Wounds"), (marks, "marks")):
        if cost.clear:
            way = "more" if cost.value > 0 else "fewer"
            return Phrase(f"the party ends with {way} {what} (", Change.of(cost), " a fight)")
    return Phrase(f"the fight is {'longer' if rounds.value > 0 else 'shorter'} (", Change.of(rounds), " rounds)")
