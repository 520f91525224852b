"""The parts that each kind of row can have. Their choices and limits are the models' own."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from sim.names import capital, noun
from sim.scenario.model.counters import Counter
from sim.scenario.model.effects import Effect, Modifier, RuleModifier, RuleTrigger, StartedModifier, Trigger
from sim.scenario.model.gear import Power, Weapon
from sim.scenario.model.stat_block import StatBlock, Step, Tactics
from sim.scenario.model.values import Model, fields_of
from sim.scenario.words.effects import EVENTS, RECIPIENTS
from sim.scenario.words.formulas import STATES
from sim.scenario.words.house_rules import RESETS
from sim.scenario.words.tactics import SPENDING
from sim.web.sentences.conditions import KINDS, WAYS, subjects


class Part(NamedTuple):
    """One key of a model, as a clause."""

    label: str
    control: str
    first: Any = None  # its value when it is added; by default its first choice
    of: str = ""  # the outline's menu that it picks from, the kind of its condition, or the form of its rows
    words: dict[str, str] | None = None  # for its choices
    needs: tuple[str, ...] = ()  # it means nothing without one of these


class Form(NamedTuple):
    model: type[Model]
    parts: dict[str, Part]
    always: tuple[str, ...] = ()  # shown even when left out


_EVENTS = {name: occasion.words for name, occasion in EVENTS.items()}
_RECIPIENTS = {name: words.format(target="the target") for name, words in RECIPIENTS.items()}
_LASTING = ("status", "start")

_NAME = {"name": Part("Called", "text", "Unnamed")}
_WHO = {"who": Part("For", "many", ["party"], "bearers")}
_MODIFIER = {
    "rolls": Part("On rolls for", "many"),
    "against": Part("Only rolls made against it", "flag", True),
    "dice": Part("Dice", "amount", 1),
    "difficulty": Part("Difficulty", "amount", 1),
    "auto_hits": Part("Automatic hits", "amount", 1),
    "reroll": Part("Rerolls", "amount", 1),
    "explode": Part("Each 10 adds a die", "flag", True),
    "if": Part("Only if", "condition", "wounds >= 1", "roll"),
}
_EFFECT = {
    "to": Part("Happens to", "one", "target", words=_RECIPIENTS),
    "gain": Part("Gains", "amounts", {"focus": 1}, "stocks"),
    "lose": Part("Loses", "amounts", {"marks": 1}, "stocks"),
    "set": Part("From then on has", "amounts", {"actions": 2}, "settings"),
    "damage": Part("Takes damage dice", "text", "4"),
    "status": Part("Becomes", "many", words=STATES),
    "clear": Part("Is no longer", "many", words=STATES),
    "start": Part("Has its rolls changed", "rows", [{"rolls": ["attack"], "dice": 1}], "started"),
    "lasts": Part("For so many rounds", "text", 1, needs=_LASTING),
    "until": Part("Until", "many", ["is_hit"], words=_EVENTS, needs=_LASTING),
    "push": Part("Is pushed, in zones", "number", 1),
    "pull": Part("Is pulled, in zones", "number", 1),
    "bring": Part("Calls in", "many", of="waiting"),
    "after": Part("So many rounds later", "number", 1),
}
_TRIGGER = {
    "when": Part("When", "many", words=_EVENTS),
    "if": Part("Only if", "condition", "health <= 50", "event"),
    "roll": Part("Needs a hit on a roll of", "text", "willpower"),
    **_EFFECT,
    "free_attack": Part("Makes a free attack", "one", "any"),
    "take_hit": Part("Takes an ally's hit instead", "flag", True),
    "also": Part("And also", "rows", [{"to": "allies", "gain": {"focus": 1}}], "effect"),
    "once": Part("Only once a fight", "flag", True),
    "times": Part("Most times a fight", "number", 2),
    "per_round": Part("Most times a round", "number", 1),
}
_TARGET = {"target": Part("Going for", "many", of="targets")}
_MOVE = {
    "pierce": Part("Armor ignored", "number", 1),
    "shots": Part("Attacks an action", "number", 2),
    "blast": Part("Enemies caught in a zone", "number", 3),
    "min_damage": Part("Fewest marks a hit", "number", 1),
    "uses": Part("Uses a fight", "number", 1),
    "difficulty": Part("Difficulty", "number", 7),
    "only": Part("Works only on", "one", words={"living": "the living", "droid": "droids"}),
    "harms": Part("Its damage marks", "one", "stress", words={"boxes": "the boxes", "stress": "Stress"}),
    "effect": Part("Has an effect", "rows", [{"status": ["knocked_down"]}], "effect"),
    "if": Part("Can be used only if", "condition", "round >= 2", "step"),
}
_POWER = {
    "aim": Part("Aimed at", "one", "self", words={"enemy": "an enemy", "ally": "an ally", "self": "itself"}),
    "pool": Part("Rolls", "text", "willpower"),
    "reach": Part("Reach, in zones", "number", 1),
    "damage": Part("Damage dice", "text", "6"),
    "type": Part("Defended as", "one"),
    "quick": Part("Takes no action", "flag", True),
    "spend": Part("Focus spent", "number", 1),
    "dedicate": Part("Focus tied up", "number", 1),
    "hero_points": Part("Hero Points spent", "number", 1),
    **_MOVE,
    "use_if": Part("Played as written, used if", "condition", "round == 1", "step"),
}

FORMS = {
    "step": Form(
        Step,
        {"do": Part("Do", "one", of="doings"), "if": Part("Only if", "condition", "health <= 50", "step"), **_TARGET},
        ("do",),
    ),
    "tactics": Form(
        Tactics,
        {
            **_TARGET,
            "focus_reserve": Part("Focus kept in reserve", "number", 1),
            **{
                key: Part(f"{capital(words)} if", "condition", Tactics.model_fields[key].default, "roll")
                for key, words in SPENDING.items()
            },
            "reroll_if": Part(
                f"{capital(SPENDING['reroll_if'])} if", "condition", "roll.attack and hits <= 1", "reroll"
            ),
        },
        ("target",),
    ),
    "modifier": Form(Modifier, _NAME | _MODIFIER, ("name", "rolls")),
    "started": Form(StartedModifier, _MODIFIER | {"once": Part("Only the next roll", "flag", True)}, ("rolls",)),
    "rule_modifier": Form(RuleModifier, _NAME | _WHO | _MODIFIER, ("name", "rolls")),
    "effect": Form(Effect, _EFFECT),
    "trigger": Form(Trigger, _NAME | _TRIGGER, ("name", "when")),
    "rule_trigger": Form(RuleTrigger, _NAME | _WHO | _TRIGGER, ("name", "when")),
    "counter": Form(
        Counter, {"resets": Part("It", "one", words=RESETS), "most": Part("Stops at", "number", 3)}, ("resets",)
    ),
    "weapon": Form(
        Weapon,
        {
            "attack": Part("Attack", "text"),
            "damage": Part("Damage", "text"),
            "type": Part("Type", "one"),
            "range": Part("Range, in zones", "number", 1),
            "saber": Part("Is a saber", "flag", True),
            "built_in": Part("Cannot be taken away", "flag", True),
            **_MOVE,
        },
        ("attack", "damage", "type"),
    ),
    "power": Form(
        Power,
        {"dots": Part("Calls for", "amounts", of="force"), "kind": Part("Kind", "one"), **_POWER},
        ("dots", "kind"),
    ),
    "aspect": Form(Power, _POWER),
}


class Starter(NamedTuple):
    """A new trait or house rule, which works as it is."""

    label: str
    list: str
    body: dict[str, Any]


STARTERS = {
    "modifier": Starter("A change to rolls", "modifiers", {"rolls": ["attack"], "dice": 1}),
    "trigger": Starter("Something that an event sets off", "triggers", {"when": "fells_enemy", "gain": {"focus": 1}}),
    "reaction": Starter("A free attack", "triggers", {"when": "is_missed", "free_attack": "any", "per_round": 1}),
    "phase": Starter(
        "A second phase",
        "triggers",
        {"name": "second phase", "when": "takes_marks", "if": "health <= 50", "once": True, "set": {"actions": 2}},
    ),
}


def _schemas_in(schema: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield schema
    for inner in (*schema.get("anyOf", ()), *filter(None, [schema.get("items")])):
        yield from _schemas_in(inner)


def _described(form: Form) -> Iterator[dict[str, Any]]:
    properties = form.model.model_json_schema()["properties"]
    for key, part in form.parts.items():
        schemas, field = list(_schemas_in(properties[key])), form.model.model_fields[fields_of(form.model)[key]]
        options = dict.fromkeys(option for each in schemas for option in each.get("enum", ()))
        limits = next((each for each in schemas if "maximum" in each), {})
        yield {
            "key": key,
            "label": part.label,
            "control": part.control,
            "of": part.of,
            "needs": part.needs,
            "always": key in form.always,
            "required": field.is_required(),
            "about": (field.description or "").replace("`", ""),
            "choices": [] if part.of else [[each, (part.words or {}).get(each) or noun(each)] for each in options],
            "low": limits.get("minimum"),
            "high": limits.get("maximum"),
        }


def _limits() -> dict[str, int]:
    """The most that each key of a stat block can hold, or each number inside it."""
    schema, found = StatBlock.model_json_schema(), {}
    for key, about in schema["properties"].items():
        inner = schema["$defs"].get(about.get("$ref", "").rpartition("/")[2], {}).get("properties", {})
        for each in (*_schemas_in(about), *inner.values(), about.get("additionalProperties", {})):
            if "maximum" in each:
                found[key] = each["maximum"]
    return found


@cache
def grammar() -> dict[str, Any]:
    """All that the page needs to draw any row, whatever file it is in."""
    return {
        "forms": {name: list(_described(form)) for name, form in FORMS.items()},
        "subjects": {kind: subjects(kind) for kind in KINDS},
        "ways": WAYS,
        "starters": {
            whose: [{"name": name, "label": STARTERS[name].label, "list": STARTERS[name].list} for name in names]
            for whose, names in {"traits": STARTERS, "rules": ("modifier", "trigger", "reaction")}.items()
        },
        "limits": _limits(),
    }
