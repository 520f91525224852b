"""The names that conditions and amounts can use. The manual's tables are made from these."""

from typing import Literal, NamedTuple, get_args

RollName = Literal[
    "attack", "defense", "deflect", "resist", "damage", "soak", "resolve", "initiative", "recenter", "power", "skill"
]
ROLLS: tuple[str, ...] = get_args(RollName)

UNLIMITED = 10**9  # the rules clamp every value to plus or minus this


class Word(NamedTuple):
    """What a name means, and the values that it can take."""

    meaning: str
    is_test: bool = False  # true or false, where the others are numbers
    least: int = 0
    most: int = UNLIMITED


# Facts and statuses are about one combatant: oneself, or with `target.` in front, the target.
FACTS = {
    "focus": Word("Focus now", most=10),
    "full_focus": Word("Focus when full", most=10),
    "marks": Word("marks on its damage track"),
    "marks_left": Word("marks that would fill its track"),
    "health": Word("the share of its track still empty, 0 to 100", most=100),
    "wounds": Word("Wounds", most=3),
    "stress": Word("marks on its Stress track"),
    "traumas": Word("Traumas", most=3),
    "hero_points": Word("Hero Points", most=10),
    "shield": Word("marks that its shield can still take"),
    "armor": Word("armor", most=100),
    "speed": Word("zones that it moves in a turn", most=20),
    "zone": Word("the zone that it is in", most=20),
    "cover": Word("its cover, 0 to 2", most=2),
    "droid": Word("it is a droid", True),
    "living": Word("it is alive", True),
    "in_party": Word("it is on the party's side", True),
    "armed": Word(
        "it has a weapon that is neither used up nor taken away, and whose `if` and `only` allow some enemy", True
    ),
    "can_strike": Word("such a weapon can reach an enemy that it works on, with the movement that it has left", True),
    "allies": Word("others of its side on the field"),
    "allies_here": Word("of those, how many share its zone"),
    "allies_hurt": Word("of those, how many have marks"),
    "allies_down": Word("how many of its side have been knocked out or have succumbed"),
    "enemies": Word("enemies on the field"),
    "enemies_here": Word("of those, how many share its zone"),
    "enemies_sensed": Word("of those, how many are not veiled from it"),
    "nearest_enemy": Word("zones to the nearest enemy that it can see, or 99", most=99),
    "zones_to_goal": Word("zones to its side's `must_reach` zone, or 0 if there is none", most=20),
    "is_ally": Word("its entry has `ally: true`", True),
    "is_ward": Word("its side must protect it", True),
}

STATUSES = {
    "exposed": "no defense roll until its next turn starts",
    "surprised": "neither acts nor rolls defense in round 1",
    "knocked_down": "cannot move, and rolls no defense",
    "disarmed": "has only its built-in weapons, to attack with or to deflect energy",
    "stunned": "takes no actions, and rolls no defense",
    "invisible": "living enemies cannot aim at it",
    "veiled": "left out of others' `enemies_sensed`",
    "sees_through": "ignores cover, veils and invisibility",
    "wary": "resists mind powers even when surprised",
    "immune_to_mind": "mind powers fail against it",
    "immune_to_telekinesis": "telekinetic powers fail against it",
    "immune_to_energy": "Force energy fails against it",
}

# These are about the fight, or the roll or attack that is being made.
SCENE = {
    "round": Word("the round, from 1", least=1, most=10_000),
    "distance": Word("zones to the target", most=20),
    "target.is_me": Word("the target is oneself", True),
    "margin": Word("the hits in play: what a roll is up against, or what an event came to", least=-UNLIMITED),
    "hits": Word("hits on the roll just made"),
    "ones": Word("1s on the roll just made"),
    "roll.dice": Word("dice in the roll so far", least=-UNLIMITED),
    "roll.difficulty": Word("the roll's difficulty so far", least=-UNLIMITED),
    "weapon.melee": Word("the attack in hand is a melee attack", True),
    "weapon.ranged": Word("it is a blaster, projectile or energy attack", True),
    "weapon.blaster": Word("it is a blaster attack", True),
    "weapon.projectile": Word("it is a projectile attack", True),
    "weapon.energy": Word("it is an energy attack", True),
    "weapon.saber": Word("it is made with a saber", True),
    "weapon.pierce": Word("the armor that it ignores"),
    "power.mind": Word("it is a mind power", True),
    "power.telekinetic": Word("it is a telekinetic power", True),
    "power.energy": Word("it is Force energy", True),
}

OF_THE_ROLL = ("hits", "ones")
OF_THE_ATTACK = tuple(name for name in SCENE if name.startswith(("weapon.", "power.")))
EVENTS_ON_ONESELF = ("fight_starts", "round_starts", "turn_starts", "arrives", "moves")
EVENTS_WITH_NO_ATTACK = (*EVENTS_ON_ONESELF, "enemy_leaves", "enemy_enters")
EVENTS_WITH_NO_FOE = (*EVENTS_ON_ONESELF, "fells_enemy", "falls", "ally_falls", "ally_is_hit")  # to strike back at

TAG = "tag."  # `tag.minion` and `target.tag.minion` ask whether a stat block's `tags` have that word
