"""A party that comes from a file of its own has a scope of its own: the enemies do not see what it defines.

A scenario, as it is saved and edited, has one set of names. So each side is resolved in its scope here, and an enemy
that would read a name differently in the joined set gets its own meaning written into its stat block.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from typing import Any

from sim.errors import BadInput, Problem, quote
from sim.names import fold
from sim.scenario.files.drafts import SECTIONS, Draft, Sections, layer
from sim.scenario.files.reader import library
from sim.scenario.model.gear import Move, Power
from sim.scenario.model.scenario import Definitions, Entry
from sim.scenario.model.stat_block import CARRIED, StatBlock
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.syntax.tree import get, merge, place_of


def with_party_scope(
    fight: Draft, party: Sections, newcomer: str | None = None, *, guests: Iterable[str] = (), is_apart: bool = False
) -> Draft:
    """`fight`, with the definitions in `party` for its party's side alone, or else for one stat block alone.

    `guests` are stat blocks on that side that are the fight's own. With `is_apart`, the two files were not written to
    go together, so a name that both define is no slip.
    """
    joined = replace(fight, definitions=layer(fight.definitions, party))
    taken = layer(library(fight.release).definitions, fight.definitions)
    if not any(party[section].keys() & taken[section].keys() for section in SECTIONS):
        return joined
    theirs, ours = Resolver(fight), Resolver(joined)
    scenario, guests = ours.scenario(thorough=False), list(guests)
    sides = {name: [entry.use for entry in side.members] for name, side in scenario.sides.items()}
    friends = [newcomer] if newcomer else [name for name in sides.pop(scenario.party) if not _is_in(name, guests)]
    known = taken["combatants"].keys() - {fold(newcomer or "")}  # any other has only the party's meaning
    enemies = [name for name in dict.fromkeys(chain(*sides.values())) if fold(name) in known]
    if (together := _kept_as_in(theirs, [*enemies, *guests], ours)) is ours:
        return joined
    if not is_apart:
        _check_not_defined_twice(theirs, enemies, party)
    together = _kept_as_in(ours, friends, together)  # a friend may extend an enemy that was written out
    for scope, names in ((theirs, enemies), (ours, friends)):
        for name in names:
            if meaning_of(scope, name) not in (
                None,
                meaning_of(together, name),
            ):  # as when both sides field one stat block
                raise _on_both_sides(name, fight) if is_apart else _clash(name, ours, party)
    return together.draft


def _is_in(name: str, names: list[str]) -> bool:
    return fold(name) in map(fold, names)


def in_release(draft: Draft, release: str, entries: list[Any]) -> Draft:
    """For a fight with this release of the library. If `draft` asks for another, what differs there becomes its own."""
    if draft.release in ("", release):
        return draft
    kept = to_bring(Resolver(draft), Resolver(replace(draft, release=release)), entries)
    return replace(draft, definitions=layer(draft.definitions, kept), release=release)


def to_bring(asked: Resolver, given: Resolver, entries: list[Any]) -> Sections:
    """The definitions that these entries need, to be in the scope `given` what they are in the scope `asked`."""
    uses = (fold(str(get(Entry.spelled_out(entry), "use"))) for entry in entries)
    blocks, kept = [name for name in uses if name in asked.definitions["combatants"]], Draft().definitions
    for section, key in sorted(drawn_on(asked, blocks)):
        own, other = asked.definitions[section][key], given.definitions[section].get(key)
        if other is None or other.body != own.body:
            kept[section][key] = own._replace(party_only=True)
    for name in blocks if asked.all_powers != given.all_powers else ():
        if found := _gathered(asked, name):
            [block], own = found.combatants.values(), asked.definitions["combatants"][name]
            listed = {item.use: item.model_dump(exclude_unset=True) for item in block.powers if isinstance(item, Power)}
            body = merge(own.body, {"powers": [listed.get(key, key) for key in found.powers_of(block)]})
            kept["combatants"][name] = own._replace(body=body, party_only=True)
    return kept


def shielded(before: Resolver, blocks: list[str], changed: Draft) -> Draft:
    """`changed`, with these stat blocks as they were before, even if they extend one that has changed."""
    return _kept_as_in(before, blocks, Resolver(changed)).draft


def brought_by(block: StatBlock, found: Definitions) -> Any:
    """A stat block with all that it carries, however it was written."""
    carried = found.carried_by(block).items()
    moves = {
        (kind, fold(key)): move.model_dump(exclude={"use"}) for kind, each in carried for key, move in each.items()
    }
    return block.model_dump(exclude=set(CARRIED.values())), moves


def _kept_as_in(scope: Resolver, blocks: list[str], joined: Resolver) -> Resolver:
    """`joined`, with those of these stat blocks written out that mean something else in `scope`."""
    draft = joined.draft
    for name in blocks:
        if meaning_of(scope, name) not in (None, meaning_of(joined, name)):
            draft = draft.defining("combatants", name, _written_out(name, scope, joined))
    return joined if draft is joined.draft else Resolver(draft)


def _gathered(scope: Resolver, name: str) -> Definitions | None:
    found = scope.gather([name])
    is_valid = all(model is not None for section in found.values() for model in section.values())
    return Definitions.model_construct(None, **found) if is_valid else None


def meaning_of(scope: Resolver, name: str) -> Any:
    """All that a stat block brings to a fight, however it was written."""
    if (found := _gathered(scope, name)) is None:
        return None
    [block] = found.combatants.values()
    maneuvers = {fold(key): move.model_dump() for key, move in found.maneuvers.items()}
    return brought_by(block, found), block.tactics.model_fields_set - {"play"}, maneuvers


def _written_out(name: str, scope: Resolver, joined: Resolver) -> Any:
    """A stat block that says outright whatever the joined definitions would change in it."""
    found = _gathered(scope, name)
    assert found is not None
    [block] = found.combatants.values()
    lists = {}
    for section, moves in found.carried_by(block).items():
        items = {key: as_item(key, move, joined.define(section, key)) for key, move in moves.items()}
        listed = [item if isinstance(item, str) else item.use for item in getattr(block, section)]
        by_all = [item for key, item in items.items() if key not in listed and item != key]
        lists[section] = [*(items.get(key, key) for key in listed), *by_all]
    is_same = block == joined.define("combatants", name)
    body = joined.definitions["combatants"][fold(name)].body if is_same else block.model_dump(exclude_unset=True)
    return merge(body, lists)


def as_item(name: str, move: Move, instead: Move) -> Any:
    """What gives `move` in a stat block's list, where the bare name would give `instead`."""
    whole, other, short = move.model_dump(exclude={"use"}), instead.model_dump(), move.model_dump(exclude_unset=True)
    changes = {key: short.get(key, value) for key, value in whole.items() if value != other[key]}
    return {"use": name} | changes if changes else name


def drawn_on(scope: Resolver, blocks: list[str]) -> set[tuple[str, str]]:
    """The section and folded name of every definition that has a say in these stat blocks."""
    used = [(section, fold(name)) for section, names in scope.gather(blocks).items() for name in names]
    return {(section, fold(each.name)) for section, key in used for each in scope.lineage(section, key)}


def _check_not_defined_twice(theirs: Resolver, enemies: list[str], party: Sections) -> None:
    """Two of the user's files that give one name two meanings are more likely a slip than a wish."""
    fight, used = theirs.draft, drawn_on(theirs, enemies)
    for section in SECTIONS:
        for key, own in party[section].items():
            if (section, key) in used and fight.definitions[section].get(key, own).body != own.body:
                clash = f"{quote(own.name)} is also defined by {quote(get(fight.top, 'name'))}, for its enemies"
                raise BadInput(Problem(f"{clash}; rename one", place_of(own.name)))


def _on_both_sides(name: str, fight: Draft) -> BadInput:
    fault = f"both sides field {quote(name)}, but this fight's file and the party's do not agree on it"
    return BadInput(Problem(f"{fault}; in one of them, give it a name of its own, with extends: {name}", fight.place))


def _clash(name: str, ours: Resolver, party: Sections) -> BadInput:
    used = drawn_on(ours, [name])
    owns = (
        own.name
        for section in reversed(SECTIONS)
        for key, own in party[section].items()
        if (section, key) in used and key in library().definitions[section]
    )
    own = next(owns, name)
    fix = f"give the party's version a name of its own, with extends: {own}"
    if any(each.bundled and each.name == own for section in party.values() for each in section.values()):
        fix = "have the scenario include the same library as the party"
    return BadInput(Problem(f"the party's {quote(own)} would change the enemies too; {fix}", place_of(own)))
