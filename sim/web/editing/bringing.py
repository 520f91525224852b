"""Bringing stat blocks into a text as they are in another file or the library, and changing nobody who is there."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any

from sim.errors import BadInput, quote
from sim.names import fold, spoken
from sim.scenario.files.drafts import SECTIONS, Draft, Sections
from sim.scenario.files.reader import Reader, library
from sim.scenario.files.sources import Uploads
from sim.scenario.model.stat_block import PREFERENCES
from sim.scenario.resolve.documents import words_in
from sim.scenario.resolve.party_scope import in_release, meaning_of, shielded
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.syntax.tree import as_list, get, key_in, without
from sim.web.documents import needed_by
from sim.web.mentions import mentions_in
from sim.web.patching import as_text
from sim.web.tables import with_keys

Tree = dict[str, Any]


def numbered(name: str) -> Iterator[str]:
    """Names for more of the same: guard_2, guard_3."""
    stem = name.rstrip("0123456789").rstrip("_ ") if name.rstrip("0123456789")[-1:] in ("_", " ") else name
    return (f"{stem[:50]}{'_' if stem.islower() else ' '}{number}" for number in count(2))


def _defining(tree: Tree, section: str, name: str, body: Any) -> Tree:
    table = get(tree, section) or {}
    return with_keys(tree, {section: table | {key_in(table, name) or name: as_text(body)}})


def _meaning(scope: Resolver, name: str) -> Any:
    """Two files may spell a name in it in two ways."""
    if fold(name) not in scope.definitions["combatants"] or (meaning := meaning_of(scope, name)) is None:
        return None
    (block, moves), *rest = meaning
    return re.sub("[ -]", "_", str([block, sorted(moves.items())])).casefold(), rest


class Stage:
    """A text's tree, and the stat blocks in it that must stay as they are."""

    def __init__(self, tree: Tree, files: dict[str, str], fielded: list[str]) -> None:
        self.tree, self.files = tree, files
        scope = self.scope(tree)
        self.kept = {name: _meaning(scope, name) for name in fielded}
        self.rules = scope.draft.rules

    def scope(self, tree: Tree) -> Resolver:
        reader = Reader(Uploads(self.files))
        return Resolver(reader.draft(tree), reader.problems)

    def take(self, tree: Tree, wanted: dict[str, Any] | None = None, *, any_rules: bool = False) -> bool:
        """Go on with this tree, if everyone means in it what they should."""
        scope, kept = self.scope(tree), self.kept | (wanted or {})
        is_same = all(_meaning(scope, name) == meaning for name, meaning in kept.items())
        if is_same and (any_rules or scope.draft.rules == self.rules):
            scope.check_own()
            if not scope.problems:
                self.tree, self.kept, self.rules = tree, kept, scope.draft.rules
                return True
        return False

    def bring(self, source: Draft, names: list[str], file: str | None = None) -> dict[str, str]:
        """What each is called here. The `file` is included if it can be, so that later changes to it are followed."""
        source = in_release(source, self.scope(self.tree).draft.release, names)
        theirs = Resolver(replace(source, release=self.scope(self.tree).draft.release))
        for name in names:
            if _meaning(theirs, name) is None:
                raise BadInput(f"there is no stat block called {quote(name)} in {file or 'that'}")
        wanted = {name: _meaning(theirs, name) for name in names}
        included = as_list(get(self.tree, "include"))
        is_free = all(self.kept.get(name, meaning) == meaning for name, meaning in wanted.items())
        can_include = file and is_free and file not in included and not _changes_gear(source)
        including = with_keys(self.tree, {"include": [*included, file]})
        if can_include and self.take(self.knowing(including, source, source.definitions), wanted):
            return {name: name for name in names}
        return {name: self.copied(theirs.draft, name, wanted[name]) for name in names}

    def copied(self, source: Draft, name: str, meaning: Any) -> str:
        """Under a new name, if its own means something else here."""
        here, tree = self.scope(self.tree), self.tree
        for each in (name, *(own.name for own in here.draft.definitions["combatants"].values())):
            if (each == name or fold(each).startswith(f"{fold(name)}_")) and _meaning(here, each) == meaning:
                self.kept[each] = meaning
                return str(each)
        needs = needed_by(source, [name], source.release)
        for section, found in needs.items():
            for key, own in found.items():
                is_shared = section == "maneuvers" and key not in here.draft.definitions[section]
                if is_shared or key not in here.definitions[section]:
                    tree = _defining(tree, section, own.name, own.body)
        tree = self.knowing(tree, source, needs)
        taken = {*here.draft.definitions["combatants"], *map(fold, (*self.kept, *(here.names.ids or ())))}
        fresh = next(each for each in numbered(name) if fold(each) not in {*taken, *here.definitions["combatants"]})
        for local in (fresh,) if fold(name) in taken else (name, fresh):
            own_body = needs["combatants"].get(fold(name))
            body = own_body.body if own_body and local == name else {"extends": name}
            before = source if local == name else source.defining("combatants", local, body)
            joined = self.scope(_defining(tree, "combatants", local, body)).draft
            body = shielded(Resolver(before), [local], joined).definitions["combatants"][fold(local)].body
            if self.take(_defining(tree, "combatants", local, body), {local: meaning}):
                return local
        raise BadInput(f"{spoken(name)} comes with changes that would reach others in this fight, such as a maneuver's")

    def knowing(self, tree: Tree, source: Draft, brought: Sections) -> Tree:
        """What is brought may name someone, or a Skillset, that stays behind."""
        bodies = {each: {own.name: own.body for own in brought[each].values()} for each in SECTIONS}
        named = set(map(fold, Resolver(source).own_names)) & set(words_in(bodies))
        named |= {each.name for each in mentions_in(bodies)} - {*PREFERENCES, "everyone", "party", "enemies"}
        here = self.scope(tree)
        known = {
            *map(fold, here.own_names),
            *here.names.skillsets,
            *(key for each in here.definitions.values() for key in each),
        }
        elsewhere = [*as_list(get(here.draft.top, "elsewhere")), *sorted(named - known)]
        return with_keys(tree, {"elsewhere": elsewhere or None})

    def clear_after(self, gone: set[tuple[str, str]], coming: Draft) -> None:
        """Of the definitions `gone`, drop those that nobody needs and that would change whoever comes next."""
        for file in as_list(get(self.tree, "include")):
            theirs = self.scope({"include": [file]}).draft
            if any(key in theirs.definitions[section] for section, key in gone):
                others = [each for each in as_list(get(self.tree, "include")) if each != file]
                tree, here = with_keys(self.tree, {"include": others or None}), self.scope(self.tree)
                for section, key in gone:  # this text's changes to them go with them
                    line = here.lineage(section, key) if key in here.definitions[section] else []
                    if any(fold(each.name) in theirs.definitions[section] for each in line):
                        tree = with_keys(tree, {section: without(get(tree, section) or {}, key) or None})
                self.take(tree, any_rules=key_in(theirs.top, "roster") is not None)
        for section, key in sorted(gone):
            is_in_the_way = key in library().definitions[section] or key in coming.definitions[section]
            if is_in_the_way and key_in(table := get(self.tree, section) or {}, key):
                self.take(with_keys(self.tree, {section: without(table, key) or None}))


def _changes_gear(draft: Draft) -> bool:
    """Included, its version of a library weapon would be everyone's."""
    gear = (section for section in SECTIONS if section != "combatants")
    return any(draft.definitions[section].keys() & library().definitions[section].keys() for section in gear)
