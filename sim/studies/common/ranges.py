"""The values that `--vary PATH=VALUES` tries: `1..6`, `-2..+2`, `net,gross`, or a mix of them."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import BaseModel

from sim.errors import BadInput, quote
from sim.names import fold
from sim.scenario.edit.paths import split_edit

MOST_VALUES = 10_000

Value = int | str

_NUMBER = re.compile(r"([+\-−]?) ?([0-9]{1,18})")
_DASHED = re.compile(r"([0-9]{1,18}) ?[-–] ?([0-9]{1,18})")
_DOTS = re.compile(r"\.{2,}|…")


class Skipped(BaseModel):
    """A mix of values that would not be a valid scenario."""

    values: dict[str, Any]
    reason: str


def _items(text: str) -> Iterator[str]:
    """Split at commas, but not at those inside a list or a mapping."""
    depth = start = 0
    for at, letter in enumerate(text):
        depth += (letter in "[{") - (letter in "]}")
        if letter == "," and depth <= 0:
            yield text[start:at].strip()
            start = at + 1
    yield text[start:].strip()


def _span(item: str) -> tuple[range, bool] | None:
    """The numbers that an item stands for, and whether they are signed. None if it is a word."""
    if item.startswith(("[", "{")):
        return None
    if dashed := _DASHED.fullmatch(item):  # a pool would read it as a subtraction
        raise BadInput(f"{quote(item)} is not a range; write {dashed[1]}..{dashed[2]}")
    ends = [_NUMBER.fullmatch(end.strip()) for end in _DOTS.split(item)]
    found = [end for end in ends if end]
    if len(ends) == 1 and not found:
        return None
    if len(found) != len(ends) or len(ends) > 2:
        raise BadInput(f"{quote(item)} is not a range; write two whole numbers, as in 1..6 or -2..+2")
    numbers = [int(end[2]) * (1 if end[1] in ("", "+") else -1) for end in found]
    is_signed = any(end[1] for end in found)
    if is_signed and min(numbers) >= 0 and any(int(end[2]) and not end[1] for end in found):  # -2..2 is plain enough
        raise BadInput(
            f"{quote(item)} has a sign on one end only; write {numbers[0]:+}..{numbers[-1]:+} "
            "to add to what is there, or no signs for the values themselves"
        )
    step = 1 if numbers[0] <= numbers[-1] else -1
    return range(numbers[0], numbers[-1] + step, step), is_signed


def parse_values(text: str) -> list[Value]:
    """In the order given, each once. A signed number stays text, such as "+1", which an edit adds."""
    items = [item for item in _items(text) if item]
    if not items:
        raise BadInput("there are no values to try; give a range such as 1..6, or a list such as net,gross")
    spans = [_span(item) for item in items]
    size = sum(len(span[0]) if span else 1 for span in spans)
    if size > MOST_VALUES:
        raise BadInput(f"{quote(text)} is {size:,} values, and the most for one path is {MOST_VALUES:,}")
    values: list[Value] = []
    for item, span in zip(items, spans, strict=True):
        values += [f"{number:+}" if span[1] else number for number in span[0]] if span else [item]
    return list(dict.fromkeys(values))


def parse_vary(texts: Iterable[str]) -> dict[str, list[Value]]:
    """Each `PATH=VALUES` as typed on a command line."""
    grid: dict[str, list[Value]] = {}
    seen = set()
    for text in texts:
        path, values = split_edit(text, "--vary")
        if (steps := tuple(map(fold, path.split(".")))) in seen:
            raise BadInput(f"{quote(path)} is varied twice; give all its values at once, as in 1..3,6")
        seen.add(steps)
        grid[path] = parse_values(values)
    return grid
