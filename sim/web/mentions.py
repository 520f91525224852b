"""Where a text's triggers, steps and house rules name someone in the fight, and the text without that name."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from sim.names import capital, fold, noun, possessive
from sim.scenario.files.drafts import SECTIONS
from sim.scenario.model.scenario import Entry, Scenario
from sim.scenario.model.stat_block import CARRIED
from sim.scenario.syntax.tree import as_list, get, key_in, without
from sim.scenario.words.fights import called, side_words

NAMING = ("bring", "target", "who")
_DEEDS = {"gain", "lose", "set", "damage", "push", "pull", "clear", "status", "start", "free_attack", "take_hit"}

OBJECTIVES = {"must_fell": "fell it", "must_protect": "protect it", "must_reach": "get it to a zone"}


class Mention(NamedTuple):
    name: str  # folded
    words: str  # what names it, as in: The commander's trigger "alarm", which calls it in


def _names_under(key: str, value: Any) -> list[str]:
    return [each for each in as_list(value) if isinstance(each, str)] if fold(key) in NAMING else []


def _in(node: Any, owner: str, title: str | None = None) -> Iterator[Mention]:
    for item in node if isinstance(node, list) else ():
        yield from _in(item, owner, title)
    for key, value in without(node, "must_reach").items() if isinstance(node, dict) else ():
        title = get(node, "name") or title
        named = f" “{noun(title)}”" if isinstance(title, str) else ""
        what = {
            "bring": f"{'trigger' if key_in(node, 'when') else 'effect'}{named}, which calls it in",
            "target": f"{'step' if key_in(node, 'do') else 'choice of targets'}, which goes for it",
            "who": f"house rule{named}, which is for it",
        }
        yield from (Mention(fold(name), f"{owner} {what[fold(key)]}") for name in _names_under(key, value))
        yield from _in(value, owner, title)


def mentions_in(tree: dict[str, Any]) -> list[Mention]:
    """In one file's own text. Objectives are not among them."""
    found = [*_in([get(tree, "rules"), get(tree, "sides")], "The")]
    for section in SECTIONS:
        for name, body in (get(tree, section) or {}).items():
            owner = called(name) if section == "combatants" else f"the {noun(name)}"
            found += _in(body, capital(possessive(owner)))
    return found


def replace_in(node: Any, keys: Collection[str], old: str, new: list[str], *, is_sides: bool = False) -> bool:
    """Wherever one of these keys names `old`, it names all of `new` instead.

    With no new name, whatever was there only for `old` goes too. Says whether `node` itself is such a thing.
    """
    if isinstance(node, list):
        node[:] = [item for item in node if not replace_in(item, keys, old, new)]
    if not isinstance(node, dict):
        return False
    emptied = set()
    for key, value in list(node.items()):
        is_gear = fold(key) in CARRIED.values()  # whose `use` names no stat block
        is_naming = "members" in keys if is_sides else fold(key) in keys
        is_old = [isinstance(item, str) and fold(item) == fold(old) for item in as_list(value)]
        if is_naming and any(is_old) and (fold(key) != "party" or not key_in(node, "sides")):
            names = [
                name for item, goes in zip(as_list(value), is_old, strict=True) for name in (new if goes else [item])
            ]
            node[key] = names if isinstance(value, list) or len(names) != 1 else names[0]
        if is_naming and any(is_old) and node[key] == [] and fold(key) in NAMING:
            emptied.add(fold(key))
            del node[key]
        elif replace_in(node[key], {*keys} - {"use"} if is_gear else keys, old, new, is_sides=fold(key) == "sides"):
            del node[key]
    if "bring" in emptied and _DEEDS.isdisjoint(map(fold, node)):
        first, *rest = as_list(get(node, "also")) or [None]
        if not isinstance(first, dict):
            return True
        promoted = without(node, "also", "to") | first | ({"also": rest} if rest else {})
        node.clear()
        node.update(promoted)
        return False
    return "who" in emptied


def names_of_only(scenario: Scenario, entry: Entry) -> set[str]:
    """The folded names that would mean nobody without this entry."""
    others = [each for side in scenario.sides.values() for each in side.members if each is not entry]
    left = {fold(name) for name in (*scenario.sides, *(name for each in others for name in (each.use, each.label)))}
    return {fold(entry.use), fold(entry.label)} - left


def named_by(scenario: Scenario, side: str, objective: str) -> list[str]:
    goal = getattr(scenario.sides[side], objective)
    return list(goal.who if goal else []) if objective == "must_reach" else list(goal)


def open_to(scenario: Scenario, side: str, objective: str) -> list[Entry]:
    """Those whom one of a side's objectives can name."""
    sides = (each for name, each in scenario.sides.items() if (name != side) == (objective == "must_fell"))
    return [entry for each in sides for entry in each.members if entry.count]


def objectives_on(scenario: Scenario, entry: Entry) -> Iterator[tuple[str, str, list[str]]]:
    """Each side and objective that needs this entry, with the names that it could keep."""
    for side in scenario.sides:
        for objective in OBJECTIVES:
            if names := named_by(scenario, side, objective):
                others = [each for each in open_to(scenario, side, objective) if each is not entry]
                if (kept := [name for name in names if any(each.answers_to(name) for each in others)]) != names:
                    yield side, objective, kept


def uses_of(scenario: Scenario, entry: Entry, mentions: list[Mention]) -> list[str]:
    """In words, all that would have to go with this entry."""
    found = [
        f"{capital(possessive(side_words(scenario, side)))} objective to {OBJECTIVES[objective]}"
        for side, objective, _ in objectives_on(scenario, entry)
    ]
    names = names_of_only(scenario, entry) if mentions else set()
    return list(dict.fromkeys([*found, *(each.words for each in mentions if each.name in names)]))
