"""Paths such as `combatants.veteran.armor`: reading the value that one names, and changing it.

An edit is made to the draft, as if the user had typed it into the file, so it reaches whatever
extends the edited definition.
"""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

from sim.errors import BadInput, Place, Problem, quote
from sim.names import fold, printable
from sim.scenario.edit.changes import redrafted
from sim.scenario.edit.new_values import written_at
from sim.scenario.edit.path_lookup import ROOTS, Finder, Spot, match, plain
from sim.scenario.edit.path_lookup import Unreachable as Unreachable
from sim.scenario.edit.several import Several, several_at
from sim.scenario.files.drafts import SECTIONS, Draft
from sim.scenario.model.scenario import Adventure, Subject, scenarios_in
from sim.scenario.resolve.documents import draft_of
from sim.scenario.resolve.encounters import ENEMIES, EncounterText
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.syntax.parser import plain_tree

Edits = Mapping[str, Any] | Iterable[tuple[str, Any]]

LONGEST_PATH = 500

_PAUSE = ("then", "mends")


def _within(subject: Subject, path: str) -> tuple[list[int], list[str]]:
    """Which of a subject's fights a path may reach, and the path within them."""
    if len(path) > LONGEST_PATH:
        raise BadInput(f"a path has at most {LONGEST_PATH} characters")
    steps = path.strip().split(".")
    fights = list(range(len(scenarios_in(subject))))
    if not isinstance(subject, Adventure):
        others = [name for name in subject.sides if name != subject.party]
        return fights, ["sides", *others, *steps[1:]] if fold(steps[0]) == ENEMIES and not others[1:] else steps
    if fold(steps[0]) == "encounters":
        names = [scenario.name for scenario in subject.scenarios]
        numbers = [str(at + 1) for at in fights]
        name, steps = match(steps[1:], (*numbers, *names), "an encounter")
        fights = [int(name) - 1] if name in numbers else [at for at in fights if fold(names[at]) == fold(name)]
        if len(fights) > 1:
            raise BadInput(f"several encounters are called {quote(name)}; use its number, counting from 1")
        if not steps:
            raise Unreachable(f"the path stops short; go on with one of: {', '.join((ENEMIES, *ROOTS, *_PAUSE))}")
    return fights, ["sides", *steps] if fold(steps[0]) == ENEMIES else steps


def _pause_key(subject: Subject, fights: list[int], steps: list[str]) -> str | None:
    is_pause = isinstance(subject, Adventure) and len(fights) == len(steps) == 1 and fold(steps[0]) in _PAUSE
    return fold(steps[0]) if is_pause else None


def _finders(subject: Subject, fights: list[int]) -> dict[int, Finder]:
    scenarios = scenarios_in(subject)
    return {at: Finder(scenarios[at], is_sequel=at > 0) for at in fights}


def _spots(subject: Subject, finders: dict[int, Finder], steps: list[str]) -> dict[int, Spot | Several]:
    spots: dict[int, Spot | Several] = {}
    failures = []
    for at, finder in finders.items():
        try:
            spots[at] = several_at(finder, steps, scenarios_in(subject)) or finder.find(steps)
        except Unreachable as failure:
            failures.append(failure)
    if not spots:
        raise failures[0]
    is_for_all = fold(steps[-1]) == "play" or all(isinstance(each, Several) for each in spots.values())
    if len(spots) > 1 and [fold(step) for step in steps[:2]] == ["sides", ENEMIES] and not is_for_all:
        raise BadInput("it reaches several encounters; start it with encounters.NAME.enemies")
    return spots


def _blamed(error: BadInput, path: str) -> list[Problem]:
    """The path stands where a file and line would, so the message need not repeat it."""
    found = []
    for problem in error.problems:
        within, colon, rest = problem.message.partition(": ")
        is_repeat = colon and fold(within.rpartition(".")[2]) == fold(path.rpartition(".")[2])
        found.append(Problem(rest if is_repeat else problem.message, Place(printable(path)[:200] or '""')))
    return found


def value_at(subject: Subject, path: str) -> Any:
    """The value that a path names, as plain data, defaults included."""
    try:
        fights, steps = _within(subject, path)
        if isinstance(subject, Adventure) and (key := _pause_key(subject, fights, steps)):
            return getattr(subject.encounters[fights[0]], key)
        return plain(next(iter(_spots(subject, _finders(subject, fights), steps).values())).value, whole=True)
    except BadInput as error:
        raise type(error)(*_blamed(error, path)) from None


def _with_pause(adventure: Adventure, at: int, key: str, value: Any) -> Adventure:
    checked = Resolver(Draft()).checked(EncounterText, {key: plain_tree(value)})
    encounters = list(adventure.encounters)
    encounters[at] = encounters[at].model_copy(update={key: getattr(checked, key)})
    return adventure.model_copy(update={"encounters": encounters})


def _edit_one(subject: Subject, path: str, value: Any, original: Subject) -> Subject:
    fights, steps = _within(subject, path)
    if isinstance(subject, Adventure) and (key := _pause_key(subject, fights, steps)):
        return _with_pause(subject, fights[0], key, value)
    finders, scenarios = _finders(subject, fights), scenarios_in(subject)
    spots = _spots(subject, finders, steps)
    # What an earlier edit put out of use still counts, or one cell of a sweep could fail where the others do not.
    in_play = chain((finders[at] for at in spots), (Finder(scenarios_in(original)[at]) for at in spots))
    if fold(steps[0]) in SECTIONS and steps[1:] and not any(finder.is_used(steps) for finder in in_play):
        if fold(steps[-1]) == "play":
            raise Unreachable("nobody in this fight plays by it; a side's own play comes first, so change that one")
        raise Unreachable("nobody in this fight uses that value, so changing it would change nothing")
    drafts = [_changed(spots[at], value) if at in spots else draft_of(each) for at, each in enumerate(scenarios)]
    if all(draft is None for at, draft in enumerate(drafts) if at in spots):
        raise BadInput(f"all of them are at the limit already, so {value} would change nothing")
    return redrafted(subject, (draft or draft_of(each) for draft, each in zip(drafts, scenarios, strict=True)))


def _changed(spot: Spot | Several, value: Any) -> Draft | None:
    return spot.changed(value) if isinstance(spot, Several) else spot.write(written_at(spot, value))


def in_order(edits: Edits) -> list[tuple[str, Any]]:
    return list(edits.items() if isinstance(edits, Mapping) else edits)


def edit(subject: Subject, edits: Edits) -> Subject:
    """A copy with each path set to its value, in order. A signed text such as "+1" is added.

    An edit that fails is tried again after the others, which may be what makes it valid.
    """
    original, waiting = subject, in_order(edits)
    while waiting:
        failed: list[tuple[str, Any]] = []
        problems: list[Problem] = []
        kind = BadInput
        for path, value in waiting:
            if any(fold(path) == fold(earlier) for earlier, _ in failed):
                failed.append((path, value))
                continue
            try:
                subject = _edit_one(subject, path, value, original)
            except BadInput as error:
                failed.append((path, value))
                problems += _blamed(error, path)
                kind = Unreachable if isinstance(error, Unreachable) else kind
        if len(failed) == len(waiting):
            raise kind(*problems)
        waiting = failed
    return subject


def split_edit(text: str, option: str = "--set") -> tuple[str, str]:
    """`PATH=VALUE` as typed on a command line."""
    path, equals, value = text.partition("=")
    if not (equals and path.strip() and value.strip()):
        raise BadInput(f"{option} takes PATH=VALUE, as in combatants.padawan.armor=2, not {quote(text)}")
    return path.strip(), value.strip()
