"""What a stat block's numbers do not show, in words."""

from collections.abc import Iterator

from sim.names import listed, noun
from sim.scenario.model.stat_block import StatBlock

BONUSES = {
    8: "a roll at difficulty 8 or more gains a die",
    9: "a roll at difficulty 9 or more refills its Skillset's Exertion",
    10: "a roll at difficulty 10 earns a Hero Point",
}


def nature_words(block: StatBlock) -> Iterator[str]:
    if block.kind == "droid":
        yield "A droid: no Stress, and no mind to work on."
    if shield := block.shield:
        gaps = f", and lets {listed(shield.lets_through)} attacks through" * bool(shield.lets_through)
        yield f"Marks go on its shield first, one to a box. The shield erases {shield.regrows} each round{gaps}."
    if block.exertion:
        points = listed([f"{noun(name)} {dots}" for name, dots in block.skillsets.items() if dots]) or "none"
        yield f"A point of Exertion lowers a roll's difficulty by 1. Its points: {points}."
    if block.bonus:
        yield f"Bonus rating {block.bonus}: {BONUSES[block.bonus]}."
