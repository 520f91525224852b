"""Knowing a fighter or a move again in another fight, so that what was worked out for it there can be used.

That is safe only if its modifiers and amounts look at nothing but the two who meet. Any other has no likeness.
"""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

from sim.engine.pack.kits import Kit
from sim.memo import Memo, by_identity
from sim.scenario.model.effects import Modifier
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


def _names_in(formulas: Iterable[Any]) -> set[str]:
    texts = (each for each in formulas if isinstance(each, str))
    return {name.removeprefix("target.") for text in texts for name in parse_formula(text).names}


def _looks_around(modifiers: Iterable[Modifier]) -> bool:
    formulas = (each for m in modifiers for each in (m.condition, m.dice, m.difficulty, m.auto_hits, m.reroll))
    return not _ON_THE_FIELD.isdisjoint(_names_in(formulas))


@by_identity(1024)
def _text_of(model: Model) -> str:
    return model.model_dump_json(exclude={"tactics": {"actions", "target"}})


@by_identity(1024)
def _move_text(move: Weapon | Power) -> str | None:
    names = _names_in(
        amount for each in move.effect for kind in (each.gain, each.lose, each.set) for amount in kind.values()
    )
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
