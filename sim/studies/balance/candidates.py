"""The candidates of `balance`: every mix of the values to try, and how much of a change each is."""

from collections.abc import Iterable, Mapping
from itertools import product
from math import prod
from typing import Any

from sim.errors import BadInput
from sim.names import fold
from sim.scenario.edit.paths import Unreachable, edit, value_at
from sim.scenario.model.scenario import Subject
from sim.scenario.model.values import is_signed, read_whole
from sim.studies.common.ranges import Skipped, Value, parse_values, parse_vary

MOST_CANDIDATES = 10_000

Vary = Mapping[str, str | Iterable[Value]] | Iterable[str] | str
Pick = tuple[Value, ...]
"""A value for each path, in order."""


def _read_vary(vary: Vary) -> dict[str, list[Value]]:
    if not isinstance(vary, Mapping):
        return parse_vary([vary] if isinstance(vary, str) else vary)
    return {
        path: parse_values(each if isinstance(each, str) else ",".join(map(str, each))) for path, each in vary.items()
    }


def steps_between(now: Any, value: Value) -> int:
    """Dots, dice or copies added or taken away. A change of word, or of a sum to a number, is one step."""
    before, after = read_whole(now), read_whole(value)
    if after is not None and is_signed(value):
        return abs(after)
    if before is not None and after is not None:
        return abs(after - before)
    word = now[0] if isinstance(now, list) and len(now) == 1 else now
    return int(fold(str(word)) != fold(str(value)))


class Candidates:
    """Scenarios are made only as they are asked for, since a search may never come to the larger changes."""

    def __init__(self, subject: Subject, vary: Vary) -> None:
        self.grid = _read_vary(vary)
        if not self.grid:
            raise BadInput("say what may change with --vary, as in --vary sides.empire.stormtrooper.count=1..12")
        if (size := prod(map(len, self.grid.values()))) > MOST_CANDIDATES:
            raise BadInput(f"that is {size:,} candidates, and the limit is {MOST_CANDIDATES:,}; narrow a --vary")
        self.now = {path: value_at(subject, path) for path in self.grid}
        self.picks: list[Pick] = list(product(*self.grid.values()))
        self.refused: dict[Pick, BadInput] = {}
        self._made: dict[Pick, Subject] = {(): subject}
        self.samples: list[tuple[dict[str, Value], Subject]] = []  # each value in place, in one valid scenario
        self._try_suspects(subject)

    def _try_suspects(self, subject: Subject) -> None:
        """A value that is invalid alone is tried at once in all its mixes, so that the user always hears of it."""
        for at, (path, values) in enumerate(self.grid.items()):
            for value in values:
                try:
                    alone = edit(subject, {path: value})
                except Unreachable:
                    raise
                except BadInput:
                    mixes = ((self.values(pick), self.subject(pick)) for pick in self.picks if pick[at] == value)
                    self.samples += [(values, made) for values, made in mixes if made][:1]
                else:
                    self.samples.append(({path: value}, alone))
                    if at == 0:
                        self._made[value,] = alone

    def _make(self, pick: Pick) -> Subject:
        if pick not in self._made:
            values = list(zip(self.grid, pick, strict=False))
            try:
                before, left = self._make(pick[:-1]), values[-1:]
            except BadInput:  # this last value may be what makes the others valid
                before, left = self._made[()], values
            self._made[pick] = edit(before, left)
        return self._made[pick]

    def subject(self, pick: Pick) -> Subject | None:
        """None for an invalid one, which is then among `refused`."""
        if pick not in self.refused:
            try:
                return self._make(pick)
            except BadInput as error:
                self.refused[pick] = error
        return None

    def values(self, pick: Pick) -> dict[str, Value]:
        return dict(zip(self.grid, pick, strict=True))

    def steps(self, pick: Pick) -> list[int]:
        return list(map(steps_between, self.now.values(), pick))

    def changes(self, pick: Pick) -> dict[str, Value]:
        """Without the paths that it leaves as they are."""
        return {path: value for path, value in self.values(pick).items() if steps_between(self.now[path], value)}

    def skipped(self) -> list[Skipped]:
        return [Skipped(values=self.values(pick), reason=str(error)) for pick, error in self.refused.items()]
