"""Compiling conditions into chains of checks, and amounts into code, for `rules/conditions/`."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from sim.rules.conditions.amounts import POPPED
from sim.rules.conditions.facts import READERS
from sim.rules.records import specs
from sim.rules.records.enums import UNLIMITED, Op, Purpose, Stat, Status
from sim.scenario.model.counters import Counter
from sim.scenario.model.formulas import Formula, is_dots, is_tag, parse_formula
from sim.scenario.model.vocabulary import FACTS, SCENE

_SLOW_FACTS = ("can_strike", "nearest_enemy", "enemies_sensed", "allies_hurt")  # each looks at everyone
_STAT_PLACES = {stat.name.lower(): stat.value for stat in Stat}
# For each comparison with a number: the least and the most that pass, counted from that number.
_RANGES = {
    "equal": (0, 0),
    "less": (-UNLIMITED, -1),
    "at_most": (-UNLIMITED, 0),
    "more": (1, UNLIMITED),
    "at_least": (0, UNLIMITED),
}


class Reading(NamedTuple):
    """A Link that belongs to no fight yet. Stats and Skillsets are still names, since a Skillset's place varies."""

    op: Op
    reader: int
    argument: int | str = 0
    of_target: bool = False


Code = tuple[Reading, ...]


class Check(NamedTuple):
    """Whether a number is within a range. The last two are the places in its chain to go on to."""

    code: Code
    least: int
    most: int
    within: int
    outside: int


class Chain(NamedTuple):
    """A condition. Its first two places are FAILS and HOLDS, and its checks follow. Each leads to earlier places."""

    checks: tuple[Check, ...]
    start: int


FAILS, HOLDS = 0, 1
NEVER_SO, ALWAYS = specs.Link(Op.FAILS), specs.Link(Op.HOLDS)


class FormulaPacker:
    """Shared by the fights of an adventure, so that a Skillset has one place in everyone's dots."""

    def __init__(self, counters: dict[str, Counter]) -> None:
        self.places, self.counters = dict(_STAT_PLACES), counters
        self.amounts: dict[str | int, specs.Formula] = {}
        self.conditions: dict[Chain | str, specs.Link] = {}
        self.stack_size = 1

    def place_of(self, name: str) -> int:
        """Where a stat, a Skillset, a counter or a tag is in a fighter's dots."""
        return self.places.setdefault(name, len(self.places))

    def placed(self, code: Code) -> list[specs.Link]:
        self.stack_size = max(self.stack_size, len(code))
        return [
            specs.Link(op, reader, self.place_of(argument) if isinstance(argument, str) else argument, of_target)
            for op, reader, argument, of_target in code
        ]

    def amount(self, written: str | int) -> specs.Formula:
        if (packed := self.amounts.get(written)) is None:
            if isinstance(written, int):
                packed = specs.Formula([], written)
            else:
                packed = specs.Formula(self.placed(_code_of_text(written)), 0)
            self.amounts[written] = packed
        return packed

    def condition(self, condition: Chain | str | None) -> specs.Link:
        """One that is left out (None) holds."""
        if condition is None:
            return ALWAYS
        if (first := self.conditions.get(condition)) is None:
            chain = _chain_of_text(condition) if isinstance(condition, str) else condition
            links = [NEVER_SO, ALWAYS]
            for check in chain.checks:
                code = self.placed(check.code)
                link = code[0] if len(code) == 1 else specs.Link(Op.AMOUNT, code=code)
                link.least, link.most = check.least, check.most
                link.within, link.outside = links[check.within], links[check.outside]
                links.append(link)
            first = self.conditions[condition] = links[chain.start]
        return first


@lru_cache(maxsize=4096)
def _code_of_text(text: str) -> Code:
    return _code_of(parse_formula(text))


@lru_cache(maxsize=4096)
def _chain_of_text(text: str) -> Chain:
    return _chain_of([parse_formula(text)])


@lru_cache(maxsize=4096)
def split_at_target(*conditions: str | None, of_weapon: str | None = None) -> tuple[Chain | None, Chain | None]:
    """All these conditions as two: what can be tested once, and what must be tested for each possible target."""
    formulas = [_in_weapon(parse_formula(of_weapon))] if of_weapon else []
    formulas += map(parse_formula, filter(None, conditions))
    parts = [part for formula in formulas for part in _parts(formula, "and")]
    of_target = [part for part in parts if any(n.startswith("target.") or n == "distance" for n in part.names)]
    of_self = [part for part in parts if part not in of_target]
    return _chain_of(of_self) if of_self else None, _chain_of(of_target) if of_target else None


def _in_weapon(formula: Formula) -> Formula:
    """In a weapon's own `if`, `armed` and `can_strike` look only at weapons with no `if`, or they would never end."""
    kind = "name_in_weapon" if formula.kind == "name" else formula.kind
    return Formula(kind, formula.is_test, formula.value, tuple(map(_in_weapon, formula.operands)))


def _parts(formula: Formula, joint: str) -> Iterator[Formula]:
    """What an `and` or an `or` joins."""
    if formula.kind == joint:
        for operand in formula.operands:
            yield from _parts(operand, joint)
    else:
        yield formula


def _turn_of(part: Formula) -> tuple[bool, bool, int]:
    """Any part may settle it, so the quick go before the slow. `armed` nearly always holds, and so seldom does.

    A bare `true` goes last, since a weapon whose `if` mentions the target needs a target to count as `armed`.
    """
    slow = sum(5 if name.endswith(_SLOW_FACTS) else 1 for name in part.names)
    return not part.names, part.value in ("armed", "target.armed"), slow


def _chain_of(parts: list[Formula]) -> Chain:
    """Of a condition that holds if all these parts do."""
    checks: list[Check] = []

    def add(code: Code, least: int, most: int, within: int, outside: int) -> int:
        checks.append(Check(code, least, most, within, outside))
        return HOLDS + len(checks)

    def link(test: Formula, yes: int, no: int) -> int:
        """Add a test's checks, which go on to `yes` or `no`, and return the place of the first."""
        if test.kind == "number":
            return yes if test.value else no
        if isinstance(test.value, str):
            reading = _reading_of(test)
            if test.kind == "name" and test.value.removeprefix("target.") in ("armed", "can_strike"):
                no = add((reading._replace(op=Op.OTHER_WEAPONS),), 0, 0, no, yes)
            return add((reading,), 0, 0, no, yes)
        if test.kind in ("and", "or"):
            for part in sorted(_parts(test, test.kind), key=_turn_of)[::-1]:
                first = link(part, yes, no)
                yes, no = (first, no) if test.kind == "and" else (yes, first)
            return first
        left, right = test.operands
        kind, yes, no = ("equal", no, yes) if test.kind == "unequal" else (test.kind, yes, no)
        if left.is_test:  # it is compared with true or false
            return link(left, yes, no) if right.value else link(left, no, yes)
        if right.kind != "number":
            left, right = Formula("subtract", False, 0, (left, right)), Formula("number", False, 0)
        least, most = (int(right.value) + each for each in _RANGES[kind])
        return add(_code_of(left), least, most, yes, no)

    start = link(Formula("and", True, 0, tuple(parts)), HOLDS, FAILS)
    return Chain(tuple(checks), start)


def _reading_of(leaf: Formula) -> Reading:
    """For a name or a number."""
    name = leaf.value
    if isinstance(name, int):
        return Reading(Op.READ, READERS["number"], name)
    if name in SCENE:
        return Reading(Op.READ, READERS[name])
    if name.startswith("roll."):
        return Reading(Op.READ, READERS["roll"], Purpose[name.removeprefix("roll.").upper()].value)
    own = name.removeprefix("target.")
    if is_dots(name) or is_tag(name):
        return Reading(Op.READ, READERS["dots"], own, own != name)
    if own in FACTS:
        return Reading(Op.READ, READERS[own], 0, own != name)
    return Reading(Op.READ, READERS["status"], Status[own.upper()].value, own != name)


def _code_of(amount: Formula) -> Code:
    if not amount.operands:
        return (_reading_of(amount),)
    op, (left, right) = Op[amount.kind.upper()], map(_code_of, amount.operands)
    return (*left, right[0]._replace(op=op)) if len(right) == 1 else (*left, *right, Reading(op, POPPED))
