"""The weapons, powers and Aspects on a sheet: what each does, what names it, and why it may go unused."""

from collections.abc import Iterator
from typing import Any

from sim.names import capital, fold, listed, noun, some, spoken
from sim.scenario.model.default_tactics import punch
from sim.scenario.model.gear import Power, Weapon
from sim.scenario.model.scenario import Definitions
from sim.scenario.model.stat_block import CARRIED, StatBlock, Step
from sim.scenario.words.moves import all_it_does
from sim.scenario.words.tactics import step_words
from sim.web.sentences.rows import row

FORM_OF = {section: "weapon" if do == "attack" else do for do, section in CARRIED.items()}


def names_it(step: Step, section: str, name: str) -> bool:
    return CARRIED.get(step.do) == section and step.using == name


def listed_in(block: StatBlock, section: str) -> list[str]:
    return [item if isinstance(item, str) else item.use for item in getattr(block, section)]


def users(block: StatBlock, section: str, name: str) -> Iterator[str]:
    """What would have to go with it. A power that its dots give anyway is not missed."""
    if section == "powers" and "all" in block.powers:
        return
    for at, step in enumerate(block.tactics.actions, 1):
        if names_it(step, section, name):
            yield f"Step {at} of its tactics: {step_words(step)}."
    if block.specialties.get(name):
        yield f"Its Specialty in {noun(name)}."


def _is_always_at_hand(weapon: Weapon) -> bool:
    return weapon.uses is None and not weapon.condition and not weapon.only


def why_unused(block: StatBlock, weapons: dict[str, Weapon], name: str, play: str) -> str:
    """By the order in which `docs/reference/tactics.md` says that weapons are tried."""
    weapon, steps = weapons[name], block.tactics.actions
    for at, step in enumerate(steps, 1):
        if names_it(step, "weapons", name):
            return ""
        if step.do == "attack" and step.using and not step.condition and _is_always_at_hand(weapons[step.using]):
            return f"Step {at} of its tactics attacks with {noun(step.using)} whenever it can. Add a step for this one."
    if play == "sensible":
        better = (
            other
            for other, each in weapons.items()
            if _is_always_at_hand(each) and each.reach >= weapon.reach and punch(block, each) > punch(block, weapon)
        )
        best = None if weapon.effect else next(better, None)
        return f"It picks its best weapon, and {noun(best)} looks stronger. A step can insist on this." if best else ""
    order = list(weapons)
    if before := [noun(each) for each in order[: order.index(name)] if _is_always_at_hand(weapons[each])]:
        return f"Used only when {listed(before)} cannot be, since it tries them in order. Move it up, or add a step."
    return ""


def _dice(block: StatBlock, pool: str | None, cap: int) -> str:
    if pool is None or not (rolled := block.rolled(pool)).terms:
        return ""
    return some(max(1, rolled.size(block.dots, cap=cap, focus=block.full_focus)), "die", "dice")


def _row(block: StatBlock, section: str, name: str, move: Weapon | Power) -> dict[str, Any]:
    words = all_it_does(move, is_aspect=section == "aspects")
    if isinstance(move, Power) and move.damage:
        words += f" Damage {move.damage}."
    return row(FORM_OF[section], move, words, name=name, title=spoken(name), used_by=list(users(block, section, name)))


def gear(definitions: Definitions, block: StatBlock, play: str, cap: int) -> dict[str, Any]:
    carried = definitions.carried_by(block)
    shown: dict[str, Any] = {
        section: [_row(block, section, name, moves[name]) for name in listed_in(block, section) if name != "all"]
        for section, moves in carried.items()
    }
    weapons = definitions.weapons_of(block)
    for each, (name, weapon) in zip(shown["weapons"], weapons.items(), strict=True):
        each["note"] = why_unused(block, weapons, name, play)
        each["dice"] = {"attack": _dice(block, weapon.attack, cap), "damage": _dice(block, weapon.damage, cap)}
    own = set(map(fold, listed_in(block, "powers")))
    by_dots = listed([noun(name) for name in carried["powers"] if fold(name) not in own])
    return shown | {"has_all": "all" in block.powers, "by_dots": by_dots and f"{capital(by_dots)}."}
