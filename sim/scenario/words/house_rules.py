"""House rules in words: each switch as the rule that it makes, and each counter, modifier and trigger."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

from sim.names import capital, listed, noun, some, spoken
from sim.scenario.bundle import rule_sets
from sim.scenario.model.counters import MOST_COUNTED, Counter
from sim.scenario.model.effects import Modifier, Trigger
from sim.scenario.model.house_rules import Recovery, Rules
from sim.scenario.syntax.parser import parse
from sim.scenario.syntax.tree import without
from sim.scenario.words.effects import rule_words


class Told(NamedTuple):
    """A rule in sentences, with its name if it has one."""

    name: str
    text: str
    switch: str = ""  # its key, if it is one
    is_steady: bool = False  # it is a modifier that can be counted into a pool


class RuleSet(NamedTuple):
    """Rules that belong together: a bundled set, or else a lone rule, with no name or description."""

    name: str
    description: str
    rules: list[Told]


def _each(values: list[Any]) -> str:
    return listed([str(each) for each in values])


def _dots(needed: Any) -> str:
    return listed([f"{dots} for {kind}" for kind, dots in needed])


def pause_words(recovery: Recovery, pause: str) -> str:
    """Such as: 4 marks, 4 Stress and all Focus."""
    given = getattr(recovery, pause)
    return f"{given.marks} mark{'s' * (given.marks != 1)}, {given.stress} Stress and {given.focus} Focus"


def _recovery(recovery: Recovery) -> str:
    return "; ".join(f"a {pause} gives back {pause_words(recovery, pause)}" for pause in Recovery.model_fields)


SWITCHES: dict[str, dict[Any, str] | Callable[[Any], str]] = {
    "pool_cap": lambda most: f"stats and Skillsets give a pool at most {some(most, 'die', 'dice')}",
    "wound_penalty": lambda dice: (
        f"each Wound takes {some(dice, 'die', 'dice')} from attack, defense and deflect rolls"
    ),
    "difficulty": lambda face: f"a die hits on {face} or more",
    "ten_hits": lambda hits: f"a 10 is worth {some(hits, 'hit')}",
    "ones_cancel": {True: "each 1 takes away a hit", False: "1s take away no hits"},
    "trouble_ones": lambda ones: f"an attack that shows {ones} or more 1s is Troubled",
    "botch": {
        "fumble": "each 1 of a botched attack costs a die on the next attack",
        "self_harm": "each 1 of a botched attack gives the attacker a mark",
        "none": "a botch costs nothing",
    },
    "trouble": {
        "exposed": "a Troubled attacker rolls no defense until its next turn",
        "none": "a Troubled attacker keeps its defense",
    },
    "initiative": {
        "once": "roll initiative once",
        "each_round": "roll initiative again each round",
        "listed": "nobody rolls initiative: the sides act in the order listed",
        "by_side": "each side rolls initiative once, with its best pool, and acts together",
    },
    "max_rounds": lambda rounds: f"the fight is a draw after {some(rounds, 'round')}",
    "extra_hits_add_damage": {True: "each hit past the first adds a damage die", False: "spare hits add no damage"},
    "damage": {
        "net": "damage gives a mark for each hit that soak leaves",
        "gross": "damage that beats soak gives a mark for every one of its hits",
    },
    "deflect_dots": lambda needed: f"the Control needed to deflect with ease is {_dots(needed)}",
    "deflects_per_round": lambda volumes: f"Control 1 to 5 give {_each(volumes)} easy deflections a round",
    "deflection": {"free": "an easy deflection needs no roll", "rolled": "even an easy deflection must be rolled"},
    "overreach_cost": lambda focus: f"trying what is above one's dots costs {focus} Focus",
    "focus_limits": {
        "dice": "low Focus limits only the dice of Force rolls",
        "dice_and_rating": "low Focus also lowers the Control that deflection goes by",
    },
    "recenter_min_dice": lambda dice: f"recentering rolls at least {some(dice, 'die', 'dice')}",
    "recenter_difficulty": lambda face: f"recentering is at difficulty {face}",
    "wound_erases": lambda erased: f"the three Wounds erase {_each(erased)} of the Critical X's",
    "erased_x_leaves": {"empty": "an erased X leaves an empty box", "slash": "an erased X leaves a slash"},
    "wound_overflow": {
        "absorbed": "a Wound or Trauma swallows the rest of the blow",
        "carries": "marks left over after a Wound or Trauma carry on",
    },
    "resist_dots": lambda needed: f"the Resist needed to resist for free is {_dots(needed)}",
    "unsafe_sabers": {
        True: "a botch with a saber cuts a wielder who has less than Control 2",
        False: "a saber is safe in any hand",
    },
    "redirect": lambda by: (
        "no bolt is sent back" if by == "off" else f"a deflect roll that wins by {by} sends a blaster bolt back"
    ),
    "trauma_erases": lambda erased: f"the three Traumas erase {_each(erased)} of the Stress X's",
    "third_trauma_breaks": {True: "a third Trauma breaks at once", False: "one fights on with a third Trauma"},
    "recovery": _recovery,
    "seconds_per_turn": lambda seconds: f"the minutes allow {some(seconds, 'second')} for a turn",
    "seconds_per_roll": lambda seconds: f"the minutes allow {some(seconds, 'second')} for a roll",
}
RESETS = {
    "round": "goes back to 0 each round",
    "fight": "goes back to 0 after the fight",
    "rest": "goes back to 0 after a rest",
    "session": "goes back to 0 after the session",
    "never": "is never reset",
}


def counter_told(name: str, counter: Counter) -> Told:
    most = f", up to {counter.most}" * (counter.most < MOST_COUNTED)
    return Told(spoken(name), f"Everyone keeps a count of {spoken(name)}{most}, which {RESETS[counter.resets]}.")


def told(rule: Modifier | Trigger) -> Told:
    is_steady = isinstance(rule, Modifier) and rule.is_steady
    return Told(capital(noun(rule.name)) if rule.name else "", rule_words(rule), is_steady=is_steady)


def rules_told(rules: Rules, under: Rules) -> Iterator[Told]:
    """All in which `rules` differ from those `under` them."""
    for key, words in SWITCHES.items():
        if (value := getattr(rules, key)) != getattr(under, key):
            yield Told("", f"{capital(words(value) if callable(words) else words[value])}.", key)
    yield from (counter_told(name, each) for name, each in rules.counters.items() if each != under.counters.get(name))
    written: list[Modifier | Trigger] = [*rules.modifiers, *rules.triggers]
    yield from (told(rule) for rule in written if rule not in (*under.modifiers, *under.triggers))


@cache
def bundled_sets() -> dict[str, RuleSet]:
    found = {}
    for name, path in rule_sets().items():
        written = parse(path.read_bytes(), str(path), [])
        rules = rules_told(Rules.model_validate(without(written, "description")), Rules())
        found[name] = RuleSet(capital(name.replace("-", " ")), str(written["description"]), list(rules))
    return found


def sets_told(rules: Rules, under: Rules) -> Iterator[RuleSet]:
    """Like `rules_told`, in sets. A scenario keeps no set's name, so a set is known by its rules."""
    left = list(rules_told(rules, under))
    for bundled in sorted(bundled_sets().values(), key=lambda each: -len(each.rules)) if left else ():
        if bundled.rules and all(rule in left for rule in bundled.rules):
            left = [rule for rule in left if rule not in bundled.rules]
            yield bundled
    yield from (RuleSet("", "", [rule]) for rule in left)
