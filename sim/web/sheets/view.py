"""What a character sheet shows beyond the stat block's own numbers."""

from collections.abc import Iterator, Sequence
from typing import Any

from sim.names import capital, fold, spoken
from sim.scenario.advice.on_conditions import on_conditions
from sim.scenario.advice.on_stat_blocks import Cast
from sim.scenario.model.default_tactics import step_for
from sim.scenario.model.effects import Modifier, Trigger
from sim.scenario.model.gear import Power
from sim.scenario.model.house_rules import Rules
from sim.scenario.model.scenario import Definitions, Side
from sim.scenario.model.stat_block import CARRIED, MANEUVERS, SPECIAL_ROLLS, StatBlock
from sim.scenario.resolve.resolver import Resolver, library_skillsets
from sim.scenario.syntax.tree import as_list, get, key_in
from sim.scenario.words.house_rules import rules_told, told
from sim.scenario.words.stat_blocks import nature_words
from sim.scenario.words.tactics import DOING, step_words, tactics_words
from sim.web.sentences.rows import row
from sim.web.sheets.gear import gear
from sim.web.sheets.menus import Menu, named

_PART_OF_SHEET = {"counts_as": "skillsets", **dict.fromkeys(("defense", "soak", "deflect"), "defenses")}
_MENDS = {"defenses": "Use the usual pools", "skillsets": "Guess from the names", "specialties": "Add the step"}
_STEPS_LEAD = {
    (True, "sensible"): "Each turn it takes the first of these steps that it can, and otherwise its best move.",
    (True, "as_written"): "Each turn it takes the first of these steps that it can, and otherwise attacks.",
    (False, "sensible"): "It has no steps to follow, so it picks its best move each turn.",
    (False, "as_written"): "It has no steps to follow, so it uses its powers when they suit, and otherwise attacks.",
}


def _fault(message: str) -> str:
    """A warning without its fix, which is a line to type. The page has the control, or a button."""
    return f"{capital(message.partition('; ')[0].replace('_', ' '))}."


def _note(written: Any) -> str:
    return " ".join(_fault(each.message) for each in on_conditions(written))


def rule_rows(form: str, rules: Sequence[Modifier | Trigger], written: Any) -> Iterator[dict[str, Any]]:
    for rule, item in zip(rules, as_list(written), strict=True):
        said = told(rule)
        yield row(form, rule, said.text, title=said.name, note=_note(item))


def local_rules(rules: dict[str, Any], under: Rules) -> Iterator[dict[str, str]]:
    """Those of one side or stat block, which the form only tells."""
    if rules:
        switches = under.model_dump(exclude={"counters", "modifiers", "triggers"})
        for said in rules_told(Rules.model_validate(switches | rules), Rules.model_validate(switches)):
            yield {"title": said.name, "words": said.text}


def _doings(definitions: Definitions, block: StatBlock) -> Menu:
    carried, found = definitions.carried_by(block), [["attack", DOING["attack"]]]
    for do, section in CARRIED.items():
        for name, move in carried[section].items():
            if not isinstance(move, Power) or move.is_active:
                found.append([f"{do} {name}", step_words(step_for(do, name, None))])
    return found + [[do, words] for do, words in DOING.items() if do not in CARRIED]


class Sheets:
    """For the stat blocks of one file. `sides` are those that field them."""

    def __init__(self, definitions: Definitions, resolver: Resolver, sides: list[Side], rules: Rules) -> None:
        self.definitions, self.resolver, self.rules = definitions, resolver, rules
        self.cast = Cast(definitions, resolver.draft, sides)

    def warnings(self, name: str) -> Iterator[dict[str, Any]]:
        if all(each.bundled for each in self.resolver.lineage("combatants", fold(name))):
            return
        for doubt in self.cast.doubts(name, self.resolver.inherited("combatants", fold(name))):
            if doubt.is_grave or doubt.add or doubt.key:
                about = _PART_OF_SHEET.get(key := doubt.key or doubt.path[0], key)
                yield {
                    "about": about,
                    "message": _fault(doubt.message),
                    "mend": doubt.add and {"label": _MENDS[about], "line": doubt.add},
                }

    def rated(self, name: str, section: str, usual: list[str]) -> Iterator[dict[str, Any]]:
        """Its Skillsets or Specialties. An inherited one cannot be unsaid, so 0 stands for its removal."""
        block, line = self.definitions.combatants[name], self.resolver.lineage("combatants", fold(name))
        is_laid_over = any(each.replaces for each in line)  # and so merged with what it inherits
        written = get(self.resolver.inherited("combatants", fold(name)), section) or {}
        for key, dots in getattr(block, section).items():
            if not dots and (is_laid_over or any(get(get(each.body, section), key) for each in line[1:])):
                continue
            yield {
                "name": key,
                "title": spoken(key_in(written, key) or key),
                "dots": dots,
                "counts_as": block.counts_as.get(fold(key), None if key in usual else []),
            }

    def sheet(self, name: str) -> dict[str, Any]:
        block = self.definitions.combatants[name]
        tactics, play = block.tactics, "as_written" if self.cast.plays_as_written(name) else "sensible"
        moves = (move for moves in self.definitions.carried_by(block).values() for move in moves)
        helped = [*moves, *SPECIAL_ROLLS, *MANEUVERS]
        aims = row("tactics", tactics, " ".join(tactics_words(tactics, play, ())), title="Targets and spending")
        aims["values"].pop("actions", None)
        written = self.resolver.inherited("combatants", fold(name))
        steps = zip(tactics.actions, as_list(get(get(written, "tactics"), "actions")), strict=True)
        return {
            "skillsets": list(self.rated(name, "skillsets", list(library_skillsets()))),
            "specialties": list(self.rated(name, "specialties", [*helped, *self.resolver.names.weapons])),
            **gear(self.definitions, block, play, self.rules.pool_cap),
            "tactics": aims,
            "steps_lead": _STEPS_LEAD[bool(tactics.actions), play],
            "steps": [row("step", step, f"{capital(step_words(step))}.", note=_note(item)) for step, item in steps],
            "modifiers": list(rule_rows("modifier", block.modifiers, get(written, "modifiers"))),
            "triggers": list(rule_rows("trigger", block.triggers, get(written, "triggers"))),
            "own_rules": [each | {"source": "Its own rule"} for each in local_rules(block.rules, self.rules)],
            "nature": " ".join(nature_words(block)),
            "warnings": list(self.warnings(name)),
            "menus": {"doings": _doings(self.definitions, block), "helped": named(helped)},
        }
