"""What is wrong with a user's input, where, and the likely fix."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from sim.names import printable

MOST_PROBLEMS = 200


class Place(NamedTuple):
    file: str
    line: int = 0  # from 1; 0 when the input has no lines, such as an option
    column: int = 0

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}" if self.line else self.file


@dataclass(frozen=True)
class Problem:
    message: str
    place: Place | None = None
    paste: tuple[str, str] | None = None  # a stat block, and a line for it that would mend this

    def __str__(self) -> str:
        return printable(f"{self.place}: {self.message}" if self.place else self.message)


class BadInput(ValueError):
    """A file or an argument that cannot be used. `problems` holds every fault found."""

    def __init__(self, *problems: Problem | str) -> None:
        found = dict.fromkeys(Problem(each) if isinstance(each, str) else each for each in problems)
        self.problems = sorted(found, key=lambda problem: (problem.place is None, problem.place or ()))
        if len(self.problems) > MOST_PROBLEMS:
            self.problems[MOST_PROBLEMS:] = [Problem(f"checking stopped at {MOST_PROBLEMS} errors; fix these first")]
        super().__init__(*self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def keep_problems(problems: list[Problem], *found: Problem) -> None:
    """Keep faults for later, so that checking can go on, unless there are too many to tell."""
    problems += (problem for problem in found if problem not in problems)
    if len(problems) > MOST_PROBLEMS:
        raise BadInput(*problems)


class UnknownName(ValueError):
    """A name that nothing answers to. The search for a near one is slow, so it waits until it is shown."""

    def __init__(self, name: object, fault: str, options: Iterable[str], others: Iterable[str] = ()) -> None:
        super().__init__(f"{quote(name)} {fault}")
        self.names, self.fault, self.options = (name, *others), fault, tuple(options)


def quote(value: object) -> str:
    if isinstance(value, dict | list):
        return "a mapping" if isinstance(value, dict) else "a list"
    text = "" if value is None else str(value)
    return f'"{text[:57]}..."' if len(text) > 60 else f'"{text}"' if text else "an empty value"
