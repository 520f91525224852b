"""The exact odds of a roll, of one against a pool, and of a whole attack."""

from collections.abc import Callable
from typing import Any, Literal

from icepool import Die, d10
from pydantic import BaseModel, Field

from sim.errors import BadInput
from sim.scenario.load import RuleSource, checked_rules
from sim.scenario.model.house_rules import Rules
from sim.studies.common.base_result import Result
from sim.studies.common.degrees import DEGREES, degree_of
from sim.studies.common.results import whole_within

MOST_DICE = 100


class Contest(BaseModel):
    """What is left of the roll once opposing pools have cancelled their hits."""

    hits_left: list[float]
    success: float
    degrees: dict[str, float]


class Blow(BaseModel):
    """The marks that one attack gives, misses included."""

    marks: list[float]
    hurt: float
    mean: float


class OddsResult(Result):
    command: Literal["odds"] = "odds"
    dice: int
    difficulty: int
    specialty: int
    hits: list[float] = Field(description="The chance of exactly 0, 1, 2... hits.")
    mean: float
    botch: float
    troubled: float
    degrees: dict[str, float] = Field(description="The chance of each degree of success.")
    against: Contest | None
    attack: Blow | None


def _total(dice: int, difficulty: int, specialty: int, worth: Callable[[int], int]) -> Any:
    """The sum of `worth` over the faces that show once the Specialty has rerolled."""
    any_face = d10.map(worth)
    if not specialty or difficulty == 2:
        return dice @ any_face
    kept_face = Die([worth(face) for face in (1, *range(difficulty, 11))])
    failures = dice @ d10.map(lambda face: int(1 < face < difficulty))
    return failures.map(lambda failed: (dice - failed) @ kept_face + min(failed, specialty) @ any_face)


def _hits(rules: Rules, dice: int, difficulty: int | None = None, specialty: int = 0) -> Any:
    least = difficulty or rules.difficulty

    def worth(face: int) -> int:
        return rules.ten_hits if face == 10 else -int(rules.ones_cancel) if face == 1 else int(face >= least)

    return _total(dice, least, specialty, worth).clip(0, None)


def _chances(die: Any) -> list[float]:
    return [float(die.probability(outcome)) for outcome in range(die.max_outcome() + 1)]


def _degrees(chances: list[float]) -> dict[str, float]:
    return {name: sum(p for hits, p in enumerate(chances) if degree_of(hits) == name) for name in DEGREES}


def _marks(rules: Rules, left: Any, damage: int, soak: int, min_damage: int) -> Any:
    soaked = _hits(rules, soak)

    def blow(dice: int) -> Any:
        def marks(dealt: int) -> Any:
            return (soaked < dealt).if_else(dealt, 0) if rules.damage == "gross" else dealt - soaked

        return _hits(rules, dice).map(marks).clip(min_damage, None).simplify()

    extra_dice = left.map(lambda hits: hits - 1 if rules.extra_hits_add_damage else min(0, hits - 1))
    return extra_dice.map(lambda extra: 0 if extra < 0 else blow(damage + extra))


def odds(
    dice: int,
    difficulty: int | None = None,
    specialty: int = 0,
    *,
    against: int | None = None,
    deflect: int | None = None,
    damage: int | None = None,
    soak: int | None = None,
    min_damage: int = 0,
    rules: RuleSource | None = None,
) -> OddsResult:
    """`against` and `deflect` are opposing pools. With `damage`, the roll is an attack, soaked by `soak`."""
    table = checked_rules(rules or {})
    if table.modifiers:
        raise BadInput("odds knows the switches of a rule set but not its modifiers; add their dice yourself")
    difficulty = whole_within("difficulty", table.difficulty if difficulty is None else difficulty, 2, 10)
    counts = {"dice": dice, "specialty": specialty, "against": against, "deflect": deflect, "damage": damage}
    for name, count in (counts | {"soak": soak, "min_damage": min_damage}).items():
        whole_within(name, 0 if count is None else count, 0, MOST_DICE)
    if damage is None and (soak is not None or min_damage):
        raise BadInput("soak and min_damage belong to an attack; give its damage dice too")

    def none_with(test: Callable[[int], bool]) -> float:
        return float(_total(dice, difficulty, specialty, lambda face: int(test(face))).probability(0))

    hits = _hits(table, dice, difficulty, specialty)
    ones = _total(dice, difficulty, specialty, lambda face: int(face == 1))
    left = (hits - _hits(table, against or 0) - _hits(table, deflect or 0)).clip(0, None)
    contest = blow = None
    if against is not None or deflect is not None:
        contest = Contest(hits_left=_chances(left), success=left.probability(">", 0), degrees=_degrees(_chances(left)))
    if damage is not None:
        marks = _marks(table, left, damage, soak or 0, min_damage)
        blow = Blow(marks=_chances(marks), hurt=marks.probability(">", 0), mean=marks.mean())
    return OddsResult(
        dice=dice,
        difficulty=difficulty,
        specialty=specialty,
        hits=_chances(hits),
        mean=hits.mean(),
        botch=none_with(lambda face: face >= difficulty) - none_with(lambda face: face >= difficulty or face == 1),
        troubled=ones.probability(">=", table.trouble_ones),
        degrees=_degrees(_chances(hits)),
        against=contest,
        attack=blow,
    )
