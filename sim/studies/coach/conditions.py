"""The conditions that the coach tries, each with the words that tell it to a player."""

from typing import NamedTuple


class Clause(NamedTuple):
    test: str
    words: str  # to follow "when", unless it is about the round or a roll

    @property
    def about(self) -> str:
        """The name that it asks about. A step has at most one clause about each."""
        return self.test.removeprefix("not ").split()[0]


def focus_down_to(most: int) -> Clause:
    return Clause(f"focus <= {most}", f"Focus is {most} or less" if most else "Focus is gone")


def focus_from(least: int) -> Clause:
    return Clause(f"focus >= {least}", f"Focus is {least} or more")


def crowd_of(least: int) -> Clause:
    return Clause(f"target.allies_here >= {least - 1}", f"{least} or more enemies share a zone")


def target_marked(least: int) -> Clause:
    return Clause(f"target.marks >= {least}", f"someone has {least} marks or more")


def marked(least: int) -> Clause:
    return Clause(f"marks >= {least}", f"you have {least} marks or more")


def target_armored(least: int) -> Clause:
    return Clause(f"target.armor >= {least}", f"the target has armor {least} or more")


NEVER = Clause("never", "never")
FIRST_ROUND = Clause("round == 1", "in round 1")
OUT_OF_REACH = Clause("not can_strike", "no weapon can reach")
ENGAGED = Clause("enemies_here > 0", "an enemy is in your zone")
UNENGAGED = Clause("enemies_here == 0", "no enemy is in your zone")
HALF_HEALTH = Clause("health <= 50", "you are at half health or less")
WOUNDED = Clause("wounds >= 1", "you are Wounded")
AT_A_DISTANCE = Clause("distance > 0", "the target is in another zone")

OF_THE_FIGHT = (
    FIRST_ROUND,
    Clause("round <= 2", "in rounds 1 and 2"),
    Clause("round > 1", "after round 1"),
    Clause("enemies <= 1", "one enemy is left"),
    Clause("enemies <= 3", "3 enemies or fewer are left"),
    Clause("enemies >= 2", "2 enemies or more are left"),
    Clause("enemies >= 4", "4 enemies or more are left"),
    Clause("allies > 0", "an ally still stands"),
    OUT_OF_REACH,
    ENGAGED,
    UNENGAGED,
    Clause("health <= 25", "you are at a quarter health or less"),
    HALF_HEALTH,
    Clause("health > 50", "you are above half health"),
    WOUNDED,
    Clause("wounds >= 2", "you have 2 Wounds or more"),
)
# To a step with no target, such as recenter, the target is the nearest enemy.
OF_THE_NEAREST = (
    Clause("target.health > 25", "the nearest enemy is above a quarter health"),
    Clause("target.health > 50", "the nearest enemy is above half health"),
)
OF_AN_ENEMY = (
    Clause("target.health <= 50", "the target is at half health or less"),
    Clause("target.health > 50", "the target is above half health"),
    Clause("target.droid", "the target is a droid"),
    Clause("target.living", "the target is alive"),
    Clause("target.resist == 0", "the target has no Resist"),
    Clause("distance == 0", "the target is in your zone"),
    AT_A_DISTANCE,
    *map(crowd_of, (2, 3, 4)),
)

_ROLLS = (
    Clause("roll.attack", "on attack rolls"),
    Clause("roll.damage", "on damage rolls"),
    Clause("roll.soak", "on soak rolls"),
    Clause("roll.defense or roll.deflect or roll.resist", "to defend, deflect or resist"),
    Clause("roll.soak and margin >= marks_left", "to soak a blow that could fill your track"),
    Clause("roll.power", "on power rolls"),
)
SPENDING = {
    "buy_hits_if": (NEVER, *_ROLLS, Clause("roll.difficulty >= 7", "on rolls of difficulty 7 or more")),
    "reroll_if": (
        NEVER,
        Clause("roll.attack and hits <= 1", "on an attack with 1 hit or none"),
        Clause("roll.damage and 3 * hits <= roll.dice", "on a damage roll with a hit for every three dice or fewer"),
        Clause("roll.soak and margin - hits >= 3", "on a soak roll that lets 3 hits or more through"),
        Clause("roll.soak and margin - hits >= marks_left", "on a soak roll that would leave your track full"),
        Clause("(roll.defense or roll.deflect) and hits < margin", "on a failed defense or deflection"),
    ),
    "exert_if": (NEVER, *_ROLLS, Clause("always", "on every roll that can take it")),
}
