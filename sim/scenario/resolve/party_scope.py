"""Keeping what a party's file defines away from the enemies."""

from dataclasses import replace
from typing import Any

from sim.errors import BadInput, Problem, quote
from sim.names import fold
from sim.scenario.files.drafts import SECTIONS, Draft, Sections
from sim.scenario.files.reader import library
from sim.scenario.files.yaml_tree import merge, place_of
from sim.scenario.model.gear import Move
from sim.scenario.model.scenario import Definitions
from sim.scenario.model.stat_block import CARRIED
from sim.scenario.resolve.resolver import Resolver


def redefines_library(party: Sections) -> bool:
    return any(party[section].keys() & library().definitions[section].keys() for section in SECTIONS)


def kept_apart(joined: Draft, alone: Sections, party: Sections) -> Draft:
    """`joined`, with its enemies as they are with only the definitions in `alone`."""
    fight = Resolver(joined).scenario(thorough=False)
    friends = [entry.use for entry in fight.sides[fight.party].members]
    enemies = [entry.use for name, side in fight.sides.items() if name != fight.party for entry in side.members]
    before, together = Resolver(replace(joined, definitions=alone)), Resolver(joined)
    pinned, changed = joined, []
    for name in dict.fromkeys(enemies):
        if fold(name) in before.definitions["combatants"] and _seen(before, name) not in (None, _seen(together, name)):
            pinned = pinned.defining("combatants", name, _pinned(name, before, together))
            changed.append(name)
    after = Resolver(pinned)
    for resolver, names in ((before, changed), (together, friends if changed else [])):
        for name in names:
            if _seen(resolver, name) != _seen(after, name):
                raise _clash(name, together, party)
    return pinned


def _gathered(resolver: Resolver, name: str) -> Definitions | None:
    found = resolver.gather([name])
    is_valid = all(model is not None for section in found.values() for model in section.values())
    return Definitions.model_construct(None, **found) if is_valid else None


def _seen(resolver: Resolver, name: str) -> Any:
    """All that a stat block brings to a fight, however it was written."""
    if (found := _gathered(resolver, name)) is None:
        return None
    [block] = found.combatants.values()
    moves = {
        (section, fold(key)): move.model_dump(exclude={"use"})
        for section, each in (*found.carried_by(block).items(), ("maneuvers", found.maneuvers))
        for key, move in each.items()
    }
    return block.model_dump(exclude=set(CARRIED.values())), moves


def _pinned(name: str, before: Resolver, together: Resolver) -> Any:
    """A stat block that spells out whatever the party's file would change in it."""
    found = _gathered(before, name)
    assert found is not None
    [block] = found.combatants.values()
    lists = {}
    for section, moves in found.carried_by(block).items():
        items = {key: _spelled_out(key, move, together.define(section, key)) for key, move in moves.items()}
        listed = [item if isinstance(item, str) else item.use for item in getattr(block, section)]
        by_all = [item for key, item in items.items() if key not in listed and item != key]
        lists[section] = [*(items.get(key, key) for key in listed), *by_all]
    is_same = block == together.define("combatants", name)
    body = together.definitions["combatants"][fold(name)].body if is_same else block.model_dump(exclude_unset=True)
    return merge(body, lists)


def _spelled_out(name: str, move: Move, instead: Move) -> Any:
    whole, theirs, short = move.model_dump(exclude={"use"}), instead.model_dump(), move.model_dump(exclude_unset=True)
    changes = {key: short.get(key, value) for key, value in whole.items() if value != theirs[key]}
    return {"use": name} | changes if changes else name


def _clash(name: str, together: Resolver, party: Sections) -> BadInput:
    resolver = Resolver(together.draft)
    resolver.gather([name])
    drawn_on = set().union(*resolver.drawn_on.values())
    owns = (
        own.name
        for section in reversed(SECTIONS)
        for key, own in party[section].items()
        if (section, key) in drawn_on and key in library().definitions[section]
    )
    own = next(owns, name)
    fix = f"give the party's version a name of its own, with extends: {own}"
    return BadInput(Problem(f"the party's {quote(own)} would change the enemies too; {fix}", place_of(own)))
