"""Knowing a fighter or a move again in another fight, so that what was worked out for it there can be used.

That is safe only if its modifiers and amounts look at nothing but the two who meet. Any other has no likeness.
"""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from sim.engine.pack.kits import Kit
from sim.memo import Memo, by_identity
from sim.scenario.model.effects import Effect, Modifier
from sim.scenario.model.formulas import parse_formula
from sim.scenario.model.gear import Power, Weapon
from sim.scenario.model.house_rules import Rules
from sim.scenario.model.stat_block import StatBlock
from sim.scenario.model.values import Model
from sim.scenario.model.vocabulary import FACTS

_ON_THE_SHEET = {
    *("focus", "full_focus", "marks", "marks_left", "health", "wounds", "stress", "traumas"),
    *("hero_points", "shield", "armor", "speed", "cover", "droid", "living", "in_party"),
}
_ON_THE_FIELD = {"distance", *FACTS.keys() - _ON_THE_SHEET}
_TOKENS = Memo[object](4096)


class Likeness(NamedTuple):
    """Each part is a token, or None."""

    sheet: object
    moves: list[object]  # by number


def _token(*parts: Hashable) -> object:
    """The same for equal parts, and much quicker to compare."""
    return _TOKENS.get(parts) or _TOKENS.keep(parts, object())


def formulas_of(modifier: Modifier) -> tuple[object, ...]:
    return modifier.condition, modifier.dice, modifier.difficulty, modifier.auto_hits, modifier.reroll


def amounts_of(effect: Effect) -> tuple[object, ...]:
    return *effect.gain.values(), *effect.lose.values(), *effect.set.values()


def names_read(*formulas: object) -> set[str]:
    """One's own and a target's alike. Plain numbers and None have none."""
    texts = (each for each in formulas if isinstance(each, str))
    return {name.removeprefix("target.") for text in texts for name in parse_formula(text).names}


def _looks_around(modifiers: Iterable[Modifier]) -> bool:
    return any(not _ON_THE_FIELD.isdisjoint(names_read(*formulas_of(each))) for each in modifiers)


@by_identity(1024)
def _text_of(model: Model) -> str:
    return model.model_dump_json(exclude={"tactics": {"actions", "target"}})


@by_identity(1024)
def _move_text(move: Weapon | Power) -> str | None:
    names = names_read(*(amount for each in move.effect for amount in amounts_of(each)))
    is_swayed = any(name in _ON_THE_FIELD or name.startswith("roll.") for name in names)
    return None if is_swayed or any(_looks_around(each.start) for each in move.effect) else _text_of(move)


@by_identity(512)
def likeness_of(kit: Kit) -> Likeness:
    own, block = kit.abilities, kit.block
    passives = [each for each in own.powers.values() if each.is_passive]
    bearers: list[Rules | StatBlock | Power] = [own.rules, own.block, *passives]
    texts = map(_text_of, bearers)
    sheet = _token(kit.is_party, kit.counters, kit.ruled, block.cover, block.has_saber, block.keeps_saber, *texts)
    moves = [(text := _move_text(model)) and _token(key, kit.counters, text) for key, model in kit.moves.items()]
    return Likeness(None if any(_looks_around(each.modifiers) for each in bearers) else sheet, moves)
