"""A combatant's character sheet at one moment of a replay."""

from pydantic import BaseModel, Field

from sim.rules.records.enums import Kind, Status
from sim.rules.records.state import Fighter

EMPTY, SLASH, CROSS = ".", "/", "X"


class Sheet(BaseModel):
    side: str
    block: str
    state: str = Field(description="`standing`, `waiting`, `knocked_out`, `succumbed`, `fled` or `reached`.")
    zone: int
    cover: int
    temporary: str = Field(description="A character for each box: `.`, `/` or `X`.")
    critical: str = Field(description="Likewise.")
    marks_left: int
    wounds: int
    stress: str = Field(description="Likewise. Empty for a droid.")
    traumas: int
    focus: int
    full_focus: int
    hero_points: int
    shield: int
    statuses: list[str]


def status_names(status: int) -> list[str]:
    return [each.name.lower() for each in Status if status & each]


def _marked(boxes: int, marks: int) -> str:
    """Marks slash every box, then cross each."""
    marks = max(0, min(marks, 2 * boxes))
    crosses = max(0, marks - boxes)
    return (CROSS * crosses + SLASH * (min(marks, boxes) - crosses)).ljust(boxes, EMPTY)


def _reopened(boxes: int, room: int, erased: int) -> str:
    """Boxes with `room` marks left. If the last Wound's erased boxes hold all that room, the rest are X's."""
    open_boxes = erased if room <= 2 * erased else boxes
    return CROSS * (boxes - open_boxes) + _marked(open_boxes, 2 * open_boxes - room)


def sheet_of(fighter: Fighter, erased: int, stress_erased: int) -> Sheet:
    """`erased` and `stress_erased` are the X's that its last Wound and its last Trauma erased."""
    block = fighter.block
    return Sheet(
        side=fighter.side.name,
        block=block.name,
        state=fighter.state.name.lower(),
        zone=fighter.zone,
        cover=fighter.cover,
        temporary=_marked(block.temporary, block.track - fighter.marks_left),
        critical=_reopened(block.critical, fighter.marks_left, erased),
        marks_left=fighter.marks_left,
        wounds=fighter.wounds,
        stress="" if block.kind == Kind.DROID else _reopened(block.stress_boxes, fighter.stress_left, stress_erased),
        traumas=fighter.trauma_places.bit_count(),
        focus=fighter.focus,
        full_focus=fighter.full_focus,
        hero_points=fighter.hero_points,
        shield=fighter.shield,
        statuses=status_names(fighter.status),
    )
