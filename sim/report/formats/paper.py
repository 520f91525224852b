"""The parts of a handout, which is made to be printed and written on. Every string in them is text."""

from collections.abc import Sequence
from typing import NamedTuple

MOST_BOXES = 30  # of one track; a longer one is a blank to write a number in
BOXES_A_LINE = 30
LINES_KEPT_TOGETHER = 14


class Boxes(NamedTuple):
    """A track to tick."""

    label: str
    marks: Sequence[int]  # in each box: 0, 1 for a slash, or 2 for an X
    shape: str  # "light" or "heavy" for a box that takes two marks, and "round" for one that takes one
    instead: str = ""  # for a track that is too long to draw


class Copies(NamedTuple):
    title: str
    numbers: range
    tracks: list[Boxes]


class Named(NamedTuple):
    name: str
    text: str


class Move(NamedTuple):
    name: str
    roll: Named  # the dice, and what else there is to know about the roll
    damage: Named
    words: str


class PaperCard(NamedTuple):
    title: str
    label: str
    description: str
    numbers: list[tuple[str, Named]]
    moves: list[Move]
    notes: list[Named]
    copies: list[Copies]

    @property
    def is_long(self) -> bool:
        """It may run on to the next page, where keeping it whole would leave much of this one blank."""
        boxes = sum(len(each.numbers) * (3 + sum(len(track.marks) for track in each.tracks)) for each in self.copies)
        return len(self.moves) + len(self.notes) + len(self.copies) + boxes / BOXES_A_LINE > LINES_KEPT_TOGETHER

    @property
    def has_boxes_first(self) -> bool:
        """A villain's boxes stay with its name, if its powers may run over the page."""
        return self.is_long and len(self.moves) > sum(len(each.numbers) for each in self.copies)


class Token(NamedTuple):
    """Someone on the strip of zones."""

    text: str
    note: str
    kind: str  # "party", "enemy" or "goal"
    is_late: bool = False


class Ground(NamedTuple):
    title: str
    tokens: list[Token]


class Dials(NamedTuple):
    title: str
    rows: list[Named]  # what to do, and what it does
    otherwise: str


class PaperFight(NamedTuple):
    title: str
    description: str
    headline: list[Named]
    answer: str
    lists: dict[str, list[str]]
    ground: list[Ground]
    rounds: int  # boxes to count them in
    dials: list[Dials]
    small_print: str
    key: str
    cards: list[PaperCard]


class Paper(NamedTuple):
    title: str
    opening: str  # of an adventure; a lone fight has none
    warnings: list[str]
    fights: list[PaperFight]
    basis: str
