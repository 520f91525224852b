"""Mending an encounter or an adventure that names what has since left the shelf, or its file."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from sim.errors import BadInput
from sim.names import fold, listed, spoken
from sim.scenario.bundle import examples, parties, releases, rule_sets
from sim.scenario.files.drafts import Draft, members_of, roster_of
from sim.scenario.files.reader import Reader, library
from sim.scenario.files.sources import Bundled, Uploads, file_name
from sim.scenario.model.scenario import Entry, as_side
from sim.scenario.model.values import SWITCH_WORDS
from sim.scenario.syntax.tree import as_list, get, key_in, without
from sim.web.documents import Document
from sim.web.mentions import NAMING, replace_in
from sim.web.patching import as_text, read, rewrite

STAND_IN_PARTY, STAND_IN = "knight-and-padawan", "stormtrooper"

Tree = dict[str, Any]


class Repair(NamedTuple):
    text: str
    steps: list[str]  # in words


def _use(entry: Any) -> str:
    """Empty for what is no entry at all."""
    return use if isinstance(use := get(Entry.spelled_out(entry), "use"), str) else ""


def _known(draft: Draft) -> set[str]:
    return draft.definitions["combatants"].keys() | library(draft.release).definitions["combatants"].keys()


class _Mender:
    """Each step changes `tree`, and yields what it did."""

    def __init__(self, document: Document, tree: Tree) -> None:
        self.files, self.tree = document.files, tree

    def is_gone(self, name: Any, bundled: Bundled) -> bool:
        is_a_file = isinstance(name, str) and name.endswith((".yaml", ".yml"))
        return is_a_file and not (key_in(self.files, file_name(name)) or key_in(bundled, name.removesuffix(".yaml")))

    def drop(self, table: Any, key: str, bundled: Bundled) -> Iterator[str]:
        named = [(each, get(each, "scenario") or each) for each in as_list(get(table, key))]
        if gone := [name for _, name in named if self.is_gone(name, bundled)]:
            table[key := str(key_in(table, key))] = [each for each, name in named if name not in gone]
            if not table[key]:
                del table[key]
            yield f"Do without {listed(gone)}."

    def files_named(self) -> Iterator[str]:
        yield from self.drop(self.tree, "include", parties() | releases())
        yield from self.drop(self.tree, "rules", rule_sets())
        for each in as_list(get(self.tree, "rules")):
            yield from self.drop(each, "extends", rule_sets())
        if key_in(self.tree, "encounters"):
            yield from self.drop(self.tree, "encounters", examples())
            if not key_in(self.tree, "encounters"):
                self.tree["encounters"] = [{"enemies": [STAND_IN]}]
                yield f"Start again from a fight with one {STAND_IN}."
            if self.is_gone(get(self.tree, "party"), parties()):
                self.tree[str(key_in(self.tree, "party"))] = STAND_IN_PARTY
                yield "Use a knight and a padawan, until you choose another party."

    def versions(self) -> Iterator[str]:
        """An edited row has a stat block here, which is nothing without the one that it extends."""
        reader, own = Reader(Uploads(self.files)), get(self.tree, "combatants")
        beneath = _known(reader.draft(without(self.tree, "combatants")))
        if reader.problems or not isinstance(own, dict):
            return

        def is_orphan(name: str) -> bool:
            base = get(own[name], "extends")
            return isinstance(base, str) and fold(base) not in beneath and key_in(own, base) in (None, name)

        while name := next(filter(is_orphan, own), None):
            base = get(own.pop(name), "extends")
            yield (
                f"Drop {spoken(name)}, which is made from {spoken(base)}."
                if fold(base) != fold(name)
                else f"Drop your changes to {spoken(name)}."
            )
            if not own:
                del self.tree[str(key_in(self.tree, "combatants"))]

    def rows(self) -> Iterator[str]:
        reader = Reader(Uploads(self.files))
        draft, sides = reader.draft(self.tree), get(self.tree, "sides")
        if reader.problems or not isinstance(sides, dict):
            return
        known = _known(draft)
        rosters = [each for file in reader.drafts.values() if key_in(file.top, "roster") for each in roster_of(file)]
        party, names = key_in(sides, str(get(self.tree, "party"))) or next(iter(sides), None), set()
        for name, side in sides.items():
            if gone := [each for each in members_of(side) if _use(each) and fold(_use(each)) not in known]:
                kept = [each for each in members_of(side) if each not in gone]
                new = [each for each in rosters if name == party and _use(each) not in map(_use, kept)]
                has_others = any(not SWITCH_WORDS.get(fold(str(get(each, "ally")))) for each in kept)
                new = new or ([] if has_others else ["padawan" if name == party else STAND_IN])
                members = [*kept, *as_text(new)]
                sides[name] = members if isinstance(side, list) else as_side(side) | {"members": members}
                names |= {
                    fold(word) for each in gone for word in (_use(each), get(each, "id")) if isinstance(word, str)
                }
                instead = f", and put in {listed([spoken(_use(each)) for each in new])}" * bool(new)
                yield f"Take out {listed([spoken(_use(each)) for each in gone])}{instead}."
        for side in sides.values():
            for table, key in ((side, "must_fell"), (side, "must_protect"), (get(side, "must_reach"), "who")):
                if not names.isdisjoint(map(fold, map(str, named := as_list(get(table, key))))):
                    table[key_in(table, key)] = [each for each in named if fold(str(each)) not in names]
                    yield "Take them out of an objective."
        for name in sorted(names):
            replace_in(self.tree, NAMING, name, [])


def _is_mended(document: Document) -> bool:
    """Errors in the files that it names are mended there."""
    try:
        return bool(document.reading)
    except BadInput as error:
        return all(each.place and each.place.file != document.name for each in error.problems)


def repair_of(document: Document) -> Repair | None:
    """None unless it leaves the text with no errors of its own."""
    try:
        if not isinstance(tree := read(document.text), dict):
            return None
        mender = _Mender(document, tree)
        steps = list(dict.fromkeys((*mender.files_named(), *mender.versions(), *mender.rows())))
        text = rewrite(document.text, mender.tree)
        return Repair(text, steps) if steps and _is_mended(document.saying(text)) else None
    except BadInput:
        return None
