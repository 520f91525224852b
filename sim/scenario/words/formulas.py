"""Conditions and amounts in words: `focus <= 1` is "it has at most 1 Focus"."""

import re
from typing import NamedTuple

from sim.names import listed, noun, possessive, spoken
from sim.scenario.model.formulas import Formula, parse_formula
from sim.scenario.model.vocabulary import FACTS, ROLLS, SCENE, TAG


class Voice(NamedTuple):
    """What to call those whom a formula is about, and what `margin` stands for where it is used."""

    it: str = "it"
    target: str = "the target"
    margin: str = "the hits in play"


class Number(NamedTuple):
    """A name that stands for a number: by itself, and compared with a plain one.

    In `compared`, {n} is such as "at least 2" or "no", {v} is such as "2 or more", and [one|many] follows the number.
    """

    alone: str
    compared: str = ""
    unit: str = ""
    ways: tuple[str, str] = ("less", "more")


def _held(things: str, where: str = "") -> Number:
    return Number(f"{{its}} {_agreeing(things, 2)}{where}", f"{{it}} has {{n}} {things}{where}")


def _counted(things: str, where: str) -> Number:
    return Number(f"the number of {{its}} {_agreeing(things, 2)} {where}", f"{{it}} has {{n}} {things} {where}")


def _agreeing(template: str, count: int) -> str:
    return re.sub(r"\[(.*?)\|(.*?)\]", r"\1" if count == 1 else r"\2", template)


NUMBERS = {
    "focus": _held("Focus"),
    "full_focus": Number("{its} full Focus"),
    "marks": _held("mark[|s]"),
    "marks_left": Number("the marks that would fill {its} track", "{it} has room for {n} more mark[|s]"),
    "health": Number("{its} health", "{its} health is {v}", "%"),
    "wounds": _held("Wound[|s]"),
    "stress": _held("Stress"),
    "traumas": _held("Trauma[|s]"),
    "hero_points": _held("Hero Point[|s]"),
    "shield": _held("shield"),
    "armor": _held("armor"),
    "speed": Number("{its} speed"),
    "zone": Number("the number of {its} zone", "{it} is in zone {v}", ways=("lower", "higher")),
    "cover": _held("cover"),
    "allies": _counted("all[y|ies]", "on the field"),
    "allies_here": _counted("all[y|ies]", "in its zone"),
    "allies_hurt": _counted("all[y|ies]", "with marks"),
    "allies_down": _counted("all[y|ies]", "down"),
    "enemies": _counted("enem[y|ies]", "on the field"),
    "enemies_here": _counted("enem[y|ies]", "in its zone"),
    "enemies_sensed": Number("the number of enemies that {it} senses", "{it} senses {n} enem[y|ies]"),
    "nearest_enemy": Number("the zones to {its} nearest enemy", "{its} nearest enemy is {n} zone[|s] away"),
    "zones_to_goal": Number("the zones to {its} goal", "{it} has {n} zone[|s] to go to its goal"),
    "round": Number("the number of the round", "it is round {v}", ways=("earlier", "later")),
    "distance": Number("the zones to {target}", "{target} is {n} zone[|s] away"),
    "margin": Number("{margin}", "{margin} come to {v}"),
    "hits": Number("the hits rolled", "the roll has {n} hit[|s]"),
    "ones": Number("the 1s rolled", "the roll shows {n} [1|1s]"),
    "roll.dice": Number("the dice in the roll", "the roll has {n} [die|dice]"),
    "roll.difficulty": Number("the roll's difficulty"),
    "weapon.pierce": Number("the armor that the attack ignores", "the attack ignores {n} armor"),
}

STATES = {
    "exposed": "exposed",
    "surprised": "surprised",
    "knocked_down": "knocked down",
    "disarmed": "disarmed",
    "stunned": "stunned",
    "invisible": "invisible to the living",
    "veiled": "veiled from others' senses",
    "sees_through": "able to see through cover, veils and invisibility",
    "wary": "able to resist mind powers when surprised",
    "immune_to_mind": "immune to mind powers",
    "immune_to_telekinesis": "immune to telekinesis",
    "immune_to_energy": "immune to Force energy",
}
"""Each status, to follow "is"."""

TESTS = {  # [if it holds|if it does not]
    **{status: f"{{it}} is [|not ]{words}" for status, words in STATES.items()},
    **{f"roll.{roll}": f"the roll is [|not ]for {roll}" for roll in ROLLS},
    "roll.attack": "the roll is [|not ]an attack",
    "roll.deflect": "the roll is [|not ]to deflect",
    "roll.resist": "the roll is [|not ]to resist",
    "roll.recenter": "the roll is [|not ]to recenter",
    "roll.power": "the roll is [|not ]for a power",
    "roll.skill": "the roll is [|not ]for a skill",
    "droid": "{it} is [|not ]a droid",
    "living": "{it} is [|not ]a living being",
    "in_party": "{it} is [|not ]on the party's side",
    "armed": "{it} is [armed|unarmed]",
    "can_strike": "{it} [can|cannot] reach an enemy with a weapon",
    "is_ally": "{it} is [|not ]a helper",
    "is_ward": "{it} is [|not ]someone to be protected",
    "target.is_me": "{target} is [itself|someone else]",
    "weapon.melee": "the attack is [|not ]melee",
    "weapon.ranged": "the attack is [|not ]ranged",
    "weapon.blaster": "the attack is [|not ]a blaster bolt",
    "weapon.projectile": "the attack is [|not ]a projectile",
    "weapon.energy": "the attack is [|not ]energy",
    "weapon.saber": "the attack is [|not ]made with a saber",
    "power.mind": "the attack is [|not ]a mind power",
    "power.telekinetic": "the attack is [|not ]telekinetic",
    "power.energy": "the attack is [|not ]Force energy",
}

_IDIOMS = {
    ("distance", "equal", 0): "{target} is in the same zone",
    ("distance", "at_least", 1): "{target} is in another zone",
    ("nearest_enemy", "equal", 0): "{it} sees an enemy in its zone",
    ("nearest_enemy", "at_most", 98): "{it} can see an enemy",
    ("full_focus", "at_least", 1): "{it} has a Focus track",
    ("cover", "at_least", 1): "{it} is in cover",
    ("wounds", "at_least", 1): "{it} is Wounded",
    ("marks", "at_least", 1): "{it} is hurt",
    ("speed", "equal", 0): "{it} cannot move",
}

COMPARISONS = {
    "equal": "exactly",
    "unequal": "other than",
    "less": "less than",
    "at_most": "at most",
    "more": "more than",
    "at_least": "at least",
}
_OPPOSITE = {"equal": "unequal", "less": "at_least", "more": "at_most", "and": "or"}
_OPPOSITE |= {second: first for first, second in _OPPOSITE.items()}
_MIRRORED = {"less": "more", "more": "less", "at_most": "at_least", "at_least": "at_most"}

SUMS = {
    "add": "{} plus {}",
    "subtract": "{} minus {}",
    "multiply": "{} times {}",
    "divide": "{} divided by {}, rounded down",
    "min": "the lesser of {} and {}",
    "max": "the greater of {} and {}",
}


def _own(name: str, voice: Voice) -> tuple[str, dict[str, str]]:
    """A name without its `target.`, and the words for its template."""
    own = name if name in SCENE else name.removeprefix("target.")
    who = voice.it if own == name else voice.target
    return own, {"it": who, "its": "its" if who == "it" else possessive(who)} | {
        "target": voice.target,
        "margin": voice.margin,
    }


def _number(own: str) -> Number:
    """Any name that is not listed is a stat, a Skillset or a counter."""
    return NUMBERS.get(own) or Number(f"{{its}} {spoken(own)}", f"{{it}} has {{v}} in {spoken(own)}")


def _operand(formula: Formula, voice: Voice) -> str:
    words = _amount(formula, voice)
    return f"({words})" if formula.operands else words


def _amount(formula: Formula, voice: Voice) -> str:
    if formula.kind == "number":
        return str(formula.value)
    if formula.kind == "name":
        own, words = _own(str(formula.value), voice)
        return _number(own).alone.format(**words)
    left, right = formula.operands
    if formula.kind in ("multiply", "min", "max") and left.kind == "number":
        left, right = right, left
    is_chain = {formula.kind, left.kind} <= {"add", "subtract"}
    first, second = (_amount if is_chain else _operand)(left, voice), _operand(right, voice)
    match formula.kind, right.value:
        case "subtract", _ if first == "0":
            return f"minus {second}"
        case "multiply", int(times) if right.kind == "number":
            return f"twice {first}" if times == 2 else f"{times} times {first}"
        case "divide", 2:
            return f"half of {first}, rounded down"
        case "min" | "max", int(limit) if right.kind == "number":
            return f"{_amount(left, voice)}, {'up to' if formula.kind == 'min' else 'but at least'} {limit}"
    return SUMS[formula.kind].format(first, second)


def _against_number(name: str, kind: str, value: int, voice: Voice) -> str:
    own, words = _own(name, voice)
    kind, value = {"more": ("at_least", value + 1), "less": ("at_most", value - 1)}.get(kind, (kind, value))
    word = FACTS.get(own) or SCENE.get(own)
    if value == 0 and not (word and word.least < 0):
        kind, value = {"at_most": ("equal", 0), "unequal": ("at_least", 1)}.get(kind, (kind, value))
    number = _number(own)
    shown, (down, up) = f"{value}{number.unit}", number.ways
    level = {"at_most": f"{shown} or {down}", "at_least": f"{shown} or {up}", "equal": shown}
    template = _IDIOMS.get((own, kind, value)) or (kind != "unequal" and number.compared) or f"{number.alone} is {{v}}"
    quantity = "no" if (kind, value) == ("equal", 0) else f"{COMPARISONS[kind]} {value}"
    return _agreeing(template, value).format(n=quantity, v=level.get(kind, f"not {value}"), **words)


def _clauses(formula: Formula, holds: bool, voice: Voice) -> tuple[str, list[str]]:
    """The word that joins its clauses, and the clauses. A `not` is carried down to them."""
    kind = formula.kind
    if kind == "number":
        return "", ["always" if bool(formula.value) == holds else "never"]
    if kind == "name":
        own, words = _own(str(formula.value), voice)
        tagged = "{it} is [|not ]tagged {tag}"
        return "", [_agreeing(TESTS.get(own, tagged), holds).format(tag=f"“{noun(own.removeprefix(TAG))}”", **words)]
    left, right = formula.operands
    kind = kind if holds else _OPPOSITE[kind]
    if kind in ("and", "or"):
        clauses = []
        for joint, parts in (_clauses(each, holds, voice) for each in formula.operands):
            clauses += parts if joint in ("", kind) else [f"({listed(parts, joint)})"]
        return kind, clauses
    if left.is_test:
        return _clauses(left, (kind == "equal") == bool(right.value), voice)
    if left.kind == "number":
        left, right, kind = right, left, _MIRRORED.get(kind, kind)
    if (left.kind, right.kind) == ("name", "number"):
        return "", [_against_number(str(left.value), kind, int(right.value), voice)]
    return "", [f"{_amount(left, voice)} is {COMPARISONS[kind]} {_amount(right, voice)}"]


def condition_words(condition: str, voice: Voice) -> str:
    """To follow "if". A condition that asks nothing is "always" or "never"."""
    joint, clauses = _clauses(parse_formula(condition), True, voice)
    return listed(clauses, joint)


def only_if(condition: str | None, voice: Voice, word: str = "if") -> str:
    """To end a clause: " if it is Wounded", or nothing."""
    words = condition_words(condition or "always", voice)
    return {"always": "", "never": " (switched off)"}.get(words, f" {word} {words}")


def amount_words(amount: int | str, voice: Voice) -> str:
    return str(amount) if isinstance(amount, int) else _amount(parse_formula(amount), voice)


def signed_words(amount: str, voice: Voice) -> tuple[str, str]:
    """Its sign, and the words for what follows. Only a minus in front of the whole counts."""
    formula = parse_formula(amount)
    if formula.kind == "subtract" and _amount(formula.operands[0], voice) == "0":
        return "−", _amount(formula.operands[1], voice)
    return "+", _amount(formula, voice)


def pool_words(pool: str) -> str:
    """Such as: 6 dice, or Control + Willpower dice."""
    terms = re.sub(r"[^\W\d][\w']*", lambda term: spoken(term[0]), pool)
    return "1 die" if pool == "1" else f"{terms} dice"
