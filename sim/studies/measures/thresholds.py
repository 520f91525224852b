"""Where one rating ends and the next begins: the bundled table, or a user's own."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pydantic import BeforeValidator, Field

from sim.errors import BadInput, Problem, quote
from sim.names import fold, suggest
from sim.scenario.files.drafts import Draft
from sim.scenario.load import Source, open_file
from sim.scenario.model.values import Model
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.syntax.tree import get, locate, place_of, without

Label = Literal["trivial", "easy", "standard", "hard", "deadly", "hopeless"]
LABELS: tuple[Label, ...] = get_args(Label)

BUNDLED = Path(__file__).with_suffix(".yaml")

_SHARE = re.compile(r"([0-9]{1,9}(?:\.[0-9]*)?|\.[0-9]+) ?(%?)")


def read_label(text: str) -> Label:
    for label in LABELS:
        if fold(text) == label:
            return label
    raise BadInput(f"{quote(text)} is not a rating{suggest(text, LABELS)}")


def read_share(value: object) -> float | None:
    """0.8, 80% and 80 are the same share. None for anything that is no share."""
    match = _SHARE.fullmatch(str(value).strip())
    if not match:
        return None
    number = float(match[1])
    is_percentage = bool(match[2]) or (number > 1 and (number >= 2 or number.is_integer()))  # 1.5 could be either
    share = round(number / 100, 12) if is_percentage else number
    return share if share <= 1 else None


def _read_limit(value: object) -> float:
    if not (share := read_share(value)):
        raise ValueError(f"must be a share above 0 and up to 100%, such as 25% or 0.25, not {quote(value)}")
    return share


Limit = Annotated[float, BeforeValidator(_read_limit)] | None


class Tests(Model):
    """Any one of these earns a rating."""

    wins_under: Limit = Field(None, description="The party wins less than this share of fights.")
    knocked_out: Limit = Field(None, description="Someone is knocked out in at least this share of fights.")
    wounded: Limit = Field(None, description="Someone is Wounded in at least this share of fights.")
    boxes_spent: Limit = Field(None, description="The party spends at least this share of its boxes, on average.")
    focus_spent: Limit = Field(None, description="The party spends at least this share of its Focus, on average.")


class Bar(NamedTuple):
    """One test. `height` grows with difficulty, so for `wins_under` it is the share of fights not won."""

    level: int  # in LABELS
    measure: str
    limit: float

    @property
    def height(self) -> float:
        return 1 - self.limit if self.measure == "wins_under" else self.limit

    def is_met(self, value: float) -> bool:
        return value < self.limit if self.measure == "wins_under" else value >= self.limit


class Thresholds(Model):
    hopeless: Tests = Tests()
    deadly: Tests = Tests()
    hard: Tests = Tests()
    standard: Tests = Tests()
    easy: Tests = Tests()

    def bars(self) -> Iterator[Bar]:
        """From the easiest rating up."""
        for level, label in enumerate(LABELS[1:], 1):
            yield from (Bar(level, key, limit) for key, limit in getattr(self, label) if limit is not None)


ThresholdSource = Thresholds | Source | dict[str, Any] | None


def _checked(document: dict[str, Any], problems: list[Problem]) -> Thresholds:
    return Resolver(Draft(), problems).checked(Thresholds, without(document, "format"), "", place_of(document))


@cache
def _bundled() -> Thresholds:
    return _checked(open_file(BUNDLED, {}, "the thresholds").document, [])


def load_thresholds(source: ThresholdSource = None) -> Thresholds:
    """A rating that the source names gets its tests and no others. One that it leaves out keeps the bundled tests."""
    if source is None or isinstance(source, Thresholds):
        return source or _bundled()
    if isinstance(source, dict):
        document, own = source, _checked(source, [])
    else:
        reader, _, document = open_file(source, {}, "a file of thresholds")
        own = _checked(document, reader.problems)
    thresholds = _bundled().model_copy(update={label: getattr(own, label) for label in own.model_fields_set})
    last: dict[str, Bar] = {}
    for bar in thresholds.bars():
        if (under := last.get(bar.measure)) and under.height >= bar.height:
            easier, harder = LABELS[under.level], LABELS[bar.level]
            written = harder if get(document, harder) else easier
            message = (
                f"{bar.measure} is {100 * under.limit:g}% for {easier} and {100 * bar.limit:g}% for {harder}, so no "
                f"fight could be {easier} by it; make the one for {harder} {'lower' if bar.is_met(0) else 'higher'}"
            )
            raise BadInput(Problem(message, locate(document, (written, bar.measure), place_of(document))))
        last[bar.measure] = bar
    return thresholds
