"""Warnings about triggers and modifiers that can never apply, or that ask for what has no value."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from sim.errors import Problem, quote
from sim.names import fold
from sim.scenario.model.effects import unknown_on
from sim.scenario.model.formulas import formula_text, parse_formula
from sim.scenario.model.possible_conditions import Known, can_hold, without
from sim.scenario.model.vocabulary import EVENTS_ON_ONESELF, OF_THE_ATTACK, OF_THE_ROLL, ROLLS
from sim.scenario.syntax.tree import as_list, get, place_of, tables_in

_ALONE = {"initiative", "recenter"}  # rolls that have no attack and no target
_UNAIMED = {"recenter", "shake_it_off", "advance", "retreat", "flee", "wait"}  # steps with no weapon or power
_ON_ONESELF = (("distance", (0, 0)), ("target.is_me", (1, 1)))


def on_conditions(written: Any, known: Known = ()) -> Iterator[Problem]:
    """`known` is what the fight's length and size rule out."""
    for table in tables_in(written):
        with suppress(ValueError):  # not a formula, so this is no rule but a stat block with such a Skillset
            if events := _words(table, "when"):
                yield from _on_trigger(table, events, known)
            elif set(_words(table, "do")) & _UNAIMED:
                yield from _on_names(get(table, "if"), OF_THE_ATTACK, f"in a {get(table, 'do')} step")
            elif rolls := _words(table, "rolls"):
                yield from _on_modifier(table, list(ROLLS) if "all" in rolls else rolls, known)


def _words(table: dict[str, Any], key: str) -> list[str]:
    return [fold(str(each)) for each in as_list(get(table, key))]


def _on_trigger(trigger: dict[str, Any], events: list[str], known: Known) -> Iterator[Problem]:
    unknown, where = unknown_on(events), f"on {' or '.join(events)}"
    is_alone = set(events) <= set(EVENTS_ON_ONESELF)
    yield from _on_condition("trigger", get(trigger, "if"), unknown, where, (*known, *_ON_ONESELF * is_alone))
    rolled = OF_THE_ROLL if get(trigger, "roll") is not None else ()
    for effect in (trigger, *as_list(get(trigger, "also"))):
        for key in ("gain", "lose", "set"):
            for amount in (get(effect, key) or {}).values():
                yield from _on_names(amount, tuple(name for name in unknown if name not in rolled), where)


def _on_modifier(modifier: dict[str, Any], rolls: list[str], known: Known) -> Iterator[Problem]:
    where = "on any roll" if len(rolls) == len(ROLLS) else f"on {' or '.join(rolls)} rolls"
    is_alone = _ALONE.issuperset(rolls)
    unknown = (*("margin",) * _ALONE.union(["attack"]).issuperset(rolls), *OF_THE_ATTACK * is_alone)
    others = without(*(f"roll.{roll}" for roll in ROLLS if roll not in rolls))
    only = ((f"roll.{rolls[0]}", (1, 1)),) if len(rolls) == 1 else ()
    yield from _on_condition(
        "modifier", get(modifier, "if"), unknown, where, (*known, *others, *only, *_ON_ONESELF * is_alone)
    )
    for key in ("dice", "difficulty", "auto_hits", "reroll"):
        yield from _on_names(get(modifier, key), unknown, where)


def _on_condition(kind: str, written: Any, unknown: tuple[str, ...], where: str, known: Known) -> Iterator[Problem]:
    if written is not None and not can_hold(formula_text(written), (*known, *without(*unknown))):
        message = f"this {kind} never applies, since {quote(written)} cannot hold {where}; change it, or remove it"
        yield Problem(message, place_of(written))
    else:
        yield from _on_names(written, unknown, where)


def _on_names(written: Any, unknown: tuple[str, ...], where: str) -> Iterator[Problem]:
    for name in parse_formula(formula_text(written)).names if written is not None else ():
        if name in unknown:
            yield Problem(f"{quote(name)} has no value {where}, so it counts as 0 or false", place_of(written))
