"""A condition as a list of tests, each picked from a menu. A test that no menu has stays as its text."""

import re
from contextlib import suppress
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from sim.scenario.model import formulas
from sim.scenario.model.formulas import clauses_of, formula_text, parse_formula
from sim.scenario.model.values import FORCE_STATS, STATS
from sim.scenario.model.vocabulary import FACTS, ROLLS, SCENE, STATUSES
from sim.scenario.words.formulas import COMPARISONS, Voice, amount_words, condition_words

KINDS = {
    "step": formulas.StepCondition,
    "roll": formulas.RollCondition,
    "reroll": formulas.RerollCondition,
    "event": formulas.EventCondition,
}
SIGNS = {"at_least": ">=", "at_most": "<=", "equal": "==", "more": ">", "less": "<", "unequal": "!="}
WAYS = {
    "number": [[sign, f"is {COMPARISONS[way]}"] for way, sign in SIGNS.items()],
    "test": [["", "yes"], ["not", "no"]],
}

_TEST = re.compile(r"(?:(not) )?([^\W\d][\w.]*)")
_COMPARED = re.compile(r"([^\W\d][\w.]*) ([<>=!]=|[<>]) ((?:(?! and | or ).)+)")


def subject(name: str, group: str) -> list[str]:
    """What a test can ask about, as a menu has it."""
    words = condition_words if parse_formula(name).is_test else amount_words
    return [name, words(name, Voice()), group]


@cache
def subjects(kind: str) -> list[list[str]]:
    own = (*FACTS, *STATUSES, *STATS, *FORCE_STATS)
    groups = {
        "The fight": (*SCENE, *(f"roll.{roll}" for roll in ROLLS), "always", "never"),
        "Itself": own,
        "Its target": tuple(f"target.{name}" for name in own),
    }
    adapter, found = TypeAdapter[str](KINDS[kind]), []
    for group, names in groups.items():
        for name in names:
            with suppress(ValidationError):  # it has no value in this kind of condition
                adapter.validate_python(name if parse_formula(name).is_test else f"{name} > 0")
                found.append(subject(name, group))
    return found


def _test(clause: str) -> dict[str, str]:
    if match := _TEST.fullmatch(clause):
        return {"name": match[2], "way": match[1] or ""}
    if (match := _COMPARED.fullmatch(clause)) and not parse_formula(match[1]).is_test:
        return {"name": match[1], "way": match[2], "value": match[3]}
    return {"text": clause, "words": condition_words(clause, Voice())}


def as_tests(condition: str) -> dict[str, Any]:
    joint, clauses = clauses_of(condition)
    return {"joint": joint, "tests": list(map(_test, clauses))}


def _clause(test: dict[str, Any]) -> str:
    """What does not suit its subject, which may just have changed, is put right."""
    if "text" in test:
        return formula_text(test["text"])
    name, way = str(test["name"]), test.get("way")
    if parse_formula(name).is_test:
        return f"not {name}" if way == "not" else name
    return f"{name} {way} {test.get('value', 1)}" if way in SIGNS.values() else f"{name} >= 1"


def as_condition(shown: dict[str, Any]) -> str | None:
    clauses = list(map(_clause, shown["tests"]))
    joined = [f"({each})" if clauses[1:] and clauses_of(each)[1][1:] else each for each in clauses]
    return f" {shown['joint']} ".join(joined) or None
