"""Compiling conditions and amounts into the code that `rules/conditions/formulas.py` runs."""

from collections.abc import Iterator
from functools import lru_cache, reduce

from sim.rules.conditions.facts import FACT_NUMBERS, SCENE_NUMBERS
from sim.rules.conditions.formulas import POPPED, Op
from sim.rules.records import specs
from sim.rules.records.enums import Purpose, Stat, Status
from sim.scenario.model.counters import Counter
from sim.scenario.model.formulas import Formula, is_dots, is_tag, parse_formula
from sim.scenario.model.vocabulary import FACTS, SCENE

_SLOW_FACTS = ("can_strike", "nearest_enemy", "enemies_sensed", "allies_hurt")  # each looks at everyone
_STAT_PLACES = {stat.name.lower(): stat.value for stat in Stat}

Code = tuple[int | str, ...]
"""Pairs of an Op and its argument. Stats and Skillsets are still names, since a Skillset's place varies by fight."""


class FormulaPacker:
    """Shared by the fights of an adventure, so that a Skillset has one place in everyone's dots."""

    def __init__(self, counters: dict[str, Counter]) -> None:
        self.places, self.counters = dict(_STAT_PLACES), counters
        self.packed: dict[Code | str | int | None, specs.Formula] = {}
        self.stack_size = 1

    def place_of(self, name: str) -> int:
        """Where a stat, a Skillset, a counter or a tag is in a fighter's dots."""
        return self.places.setdefault(name, len(self.places))

    def pack(self, formula: Code | str | int | None) -> specs.Formula:
        """A condition that is left out (None) holds."""
        if (packed := self.packed.get(formula)) is None:
            if formula is None or isinstance(formula, int):
                packed = specs.Formula([], 1 if formula is None else formula)
            else:
                code = _code_of_text(formula) if isinstance(formula, str) else formula
                packed = specs.Formula([self.place_of(each) if isinstance(each, str) else each for each in code], 0)
                self.stack_size = max(self.stack_size, len(code))  # it needs half; the rest is for a weapon's `if`
            self.packed[formula] = packed
        return packed


@lru_cache(maxsize=4096)
def _code_of_text(text: str) -> Code:
    return _code_of(parse_formula(text))


@lru_cache(maxsize=4096)
def split_at_target(*conditions: str | None, of_weapon: str | None = None) -> tuple[Code | None, Code | None]:
    """All these conditions as two: what can be tested once, and what must be tested for each possible target."""
    formulas = [_in_weapon(parse_formula(of_weapon))] if of_weapon else []
    formulas += map(parse_formula, filter(None, conditions))
    parts = [part for formula in formulas for part in _and_parts(formula)]
    of_target = [part for part in parts if any(n.startswith("target.") or n == "distance" for n in part.names)]
    return _all_of([part for part in parts if part not in of_target]), _all_of(of_target)


def _in_weapon(formula: Formula) -> Formula:
    """In a weapon's own `if`, `armed` and `can_strike` look only at weapons with no `if`, or they would never end."""
    kind = "name_in_weapon" if formula.kind == "name" else formula.kind
    return Formula(kind, formula.is_test, formula.value, tuple(map(_in_weapon, formula.operands)))


def _and_parts(formula: Formula) -> Iterator[Formula]:
    if formula.kind == "and":
        for operand in formula.operands:
            yield from _and_parts(operand)
    else:
        yield formula


def _all_of(parts: list[Formula]) -> Code | None:
    """The quick tests go first, since the first that fails settles it."""
    if not parts:
        return None
    parts.sort(key=lambda part: any(name.endswith(_SLOW_FACTS) for name in part.names))
    return _code_of(reduce(lambda rest, part: Formula("and", True, 0, (part, rest)), reversed(parts)))


def _code_of_name(name: str, *, in_weapon: bool) -> Code:
    if name in SCENE:
        return Op.MOMENT.value, SCENE_NUMBERS[name]
    if name.startswith("roll."):
        return Op.ROLL_IS.value, Purpose[name.removeprefix("roll.").upper()].value
    own = name.removeprefix("target.")
    whose = "MY" if own == name else "TARGET"
    if is_dots(name) or is_tag(name):
        return Op[f"{whose}_DOTS"].value, own
    if own not in FACTS:
        return Op[f"{whose}_STATUS"].value, Status[own.upper()].value
    fact = FACT_NUMBERS[own]
    if own in ("armed", "can_strike") and not in_weapon:
        return Op[f"{whose}_FACT"].value, fact, Op[f"{whose}_OTHER_WEAPONS"].value, fact
    return Op[f"{whose}_FACT"].value, fact


def _code_of(formula: Formula) -> Code:
    kind, value, operands = formula.kind, formula.value, formula.operands
    if isinstance(value, str):
        return _code_of_name(value, in_weapon=kind == "name_in_weapon")
    op = Op[kind.upper()].value
    if not operands:
        return op, value
    left, right = map(_code_of, operands)
    if kind in ("and", "or"):
        return *left, op, len(right), *right
    return (*left, op, operands[1].value) if operands[1].kind == "number" else (*left, *right, op, POPPED)
