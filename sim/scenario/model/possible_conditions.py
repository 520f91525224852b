"""Whether a condition can ever hold, judged from the values that its names can take."""

from collections.abc import Callable
from functools import lru_cache
from itertools import repeat

from sim.scenario.model.formulas import Formula, is_dots, parse_formula
from sim.scenario.model.values import STATS
from sim.scenario.model.vocabulary import FACTS, ROLLS, SCENE, UNLIMITED

Span = tuple[int, int]
"""The least and the most that something can be. A test is 0 or 1."""

Known = tuple[tuple[str, Span], ...]
"""What is known of some names where a condition is used: `round` is at most `max_rounds`, say."""

CROWDS = frozenset(
    whose + name for name in FACTS if name.startswith(("allies", "enemies")) for whose in ("", "target.")
)
MOST_TRIES = 2000  # after so many, the condition is taken to be possible

# Tests that cannot both hold, such as `living` and `droid`, are ranges of one made-up number, such as `kind`.
_CASES: dict[str, tuple[str, Span]] = {
    **{f"{whose}living": (f"{whose}kind", (0, 0)) for whose in ("", "target.")},
    **{f"{whose}droid": (f"{whose}kind", (1, 1)) for whose in ("", "target.")},
    **{f"weapon.{kind}": ("weapon", (at, at)) for at, kind in enumerate(("melee", "blaster", "projectile", "energy"))},
    "weapon.ranged": ("weapon", (1, 3)),
    **{f"power.{kind}": ("power", (at, at)) for at, kind in enumerate(("mind", "telekinetic", "energy"))},
    **{f"roll.{roll}": ("roll", (at, at)) for at, roll in enumerate(ROLLS)},
}
_CHOICES = {"kind": (0, 1), "target.kind": (0, 1), "weapon": (0, 4), "power": (0, 3), "roll": (0, len(ROLLS) - 1)}


def _test(surely: bool, perhaps: bool) -> Span:
    return int(surely), int(perhaps)


def _equal(a: Span, b: Span) -> Span:
    return _test(a[0] == a[1] == b[0] == b[1], a[0] <= b[1] and b[0] <= a[1])


def _multiplied(a: Span, b: Span) -> Span:
    products = [x * y for x in a for y in b]
    return min(products), max(products)


def _divided(a: Span, b: Span) -> Span:
    divisors = [each for each in (*b, -1, 0, 1) if b[0] <= each <= b[1]]
    quotients = [x // y if y else 0 for x in a for y in divisors]
    return min(quotients), max(quotients)


_OPERATORS: dict[str, Callable[[Span, Span], Span]] = {
    "add": lambda a, b: (a[0] + b[0], a[1] + b[1]),
    "subtract": lambda a, b: (a[0] - b[1], a[1] - b[0]),
    "multiply": _multiplied,
    "divide": _divided,
    **dict.fromkeys(("min", "and"), lambda a, b: (min(a[0], b[0]), min(a[1], b[1]))),
    **dict.fromkeys(("max", "or"), lambda a, b: (max(a[0], b[0]), max(a[1], b[1]))),
    "equal": _equal,
    "unequal": lambda a, b: _test(not _equal(a, b)[1], not _equal(a, b)[0]),
    "less": lambda a, b: _test(a[1] < b[0], a[0] < b[1]),
    "at_most": lambda a, b: _test(a[1] <= b[0], a[0] <= b[1]),
    "more": lambda a, b: _test(a[0] > b[1], a[1] > b[0]),
    "at_least": lambda a, b: _test(a[0] >= b[1], a[1] >= b[0]),
}


def _usual_span(name: str) -> Span:
    own = name.removeprefix("target.")
    if name in _CHOICES:
        return _CHOICES[name]
    if word := SCENE.get(name) or FACTS.get(own):
        return (0, 1) if word.is_test else (word.least, word.most)
    return (0, 1) if not is_dots(name) else (0, 10 if own in STATS else 5)


def _clamped(value: int) -> int:
    return max(-UNLIMITED, min(value, UNLIMITED))


def _span_of(formula: Formula, spans: dict[str, Span]) -> Span:
    kind, value, operands = formula.kind, formula.value, formula.operands
    if operands:
        span = _OPERATORS[kind](_span_of(operands[0], spans), _span_of(operands[1], spans))
        return span if formula.is_test else (_clamped(span[0]), _clamped(span[1]))
    if isinstance(value, int):
        return value, value
    if value in spans:
        return spans[value]
    choice, (first, last) = _CASES[value]
    low, high = spans[choice]
    return _test(first <= low and high <= last, low <= last and first <= high)


@lru_cache(maxsize=4096)
def can_hold(condition: str | None, known: Known = ()) -> bool:
    """False only if it surely never holds. While in doubt, it splits one name's span and tries each half."""
    if condition is None:
        return True
    formula, narrowed = parse_formula(condition), dict(known)
    names = (_CASES[name][0] if name in _CASES and name not in narrowed else name for name in formula.names)
    waiting = [{name: narrowed.get(name) or _usual_span(name) for name in names}]
    for _ in range(MOST_TRIES):
        if not waiting:
            return False
        spans = waiting.pop()
        surely, perhaps = _span_of(formula, spans)
        if surely:
            return True
        if perhaps:
            _, name = min((high - low, name) for name, (low, high) in spans.items() if low < high)
            low, high = spans[name]
            middle = (low + high) // 2
            # The upper half is tried first, since it settles `marks >= 5` at once.
            waiting += [spans | {name: (low, middle)}, spans | {name: (middle + 1, high)}]
    return True


@lru_cache(maxsize=4096)
def can_hold_among(condition: str, known: Known, combatants: int) -> bool:
    return can_hold(condition, known + among(combatants))


def exactly(value: int) -> Span:
    return int(value), int(value)


def without(*names: str) -> Known:
    """Knowing that these names have no value, and so read as 0 or false."""
    return tuple((name, (0, 0)) for name in names)


def of_kind(whose: str, kind: str) -> tuple[str, Span]:
    """Knowing that someone is living, or is a droid. `whose` is "" for oneself, or "target."."""
    return _CASES[whose + kind]


def up_to(most: dict[str, int]) -> Known:
    """Knowing the most that each of these can be, for oneself and for a target."""
    return tuple((whose + name, (0, most[name])) for name in most for whose in ("", "target."))


def within(max_rounds: int) -> Known:
    """Knowing how long the fight can last."""
    return (("round", (1, max_rounds)),)


def among(combatants: int) -> Known:
    """Knowing how many are in the fight."""
    return tuple(zip(CROWDS, repeat((0, combatants))))
