"""Whose a stat block is. A row that shares one gets its own when it is edited, which extends the shared one."""

import re
from functools import cache
from typing import Any

from sim.names import fold, listed, noun, spoken
from sim.scenario.bundle import examples, releases
from sim.scenario.files.reader import library
from sim.scenario.model.scenario import Entry
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.syntax.tree import get, key_in, place_of
from sim.web.patching import read
from sim.web.sheets.names import free_name

_EDITED = re.compile(r".* \(edited( \d+)?\)")


@cache
def _in_examples() -> list[tuple[str, Any]]:
    paths = (path for release in ("", *releases()) for path in examples(release).values())
    tables = (get(read(path.read_text("utf-8")), "combatants") or {} for path in paths)
    return [(fold(name), body) for table in tables for name, body in table.items()]


class Owners:
    """`tree` is one file's own text, and `entries` are all the rows that it has."""

    def __init__(self, tree: dict[str, Any], resolver: Resolver, entries: list[Entry]) -> None:
        self.tree, self.resolver, self.entries = tree, resolver, entries

    def is_written(self, name: str) -> bool:
        return key_in(get(self.tree, "combatants") or {}, name) is not None

    def body(self, name: str) -> Any:
        return get(get(self.tree, "combatants"), name)

    def parent(self, name: str) -> str | None:
        """What the text's own stat block of this name extends."""
        parent = get(self.body(name), "extends")
        return parent and str(self.resolver.definitions["combatants"][fold(parent)].name)

    def original(self, name: str) -> str | None:
        """For one that was made to hold a row's edits, the stat block that the row had before."""
        return self.parent(name) if _EDITED.fullmatch(name) else None

    def reached_by(self, name: str) -> list[Entry]:
        """The rows that a change to this stat block would reach."""
        lines = ((entry, self.resolver.lineage("combatants", fold(entry.use))) for entry in self.entries)
        return [entry for entry, line in lines if any(fold(each.name) == fold(name) for each in line)]

    def is_an_example(self, name: str) -> bool:
        """An example's own tuning is kept apart from the user's edits, as the library's is."""
        return (fold(name), self.body(name)) in _in_examples()

    def is_shared(self, name: str) -> bool:
        return len(self.reached_by(name)) > 1 or self.is_an_example(name)

    def is_laid_over(self, name: str) -> bool:
        """The text has changes to the stat block of this name in the library or another file."""
        if not self.is_written(name) or self.is_an_example(name):
            return False
        return fold(self.parent(name) or "") == fold(name) or fold(name) in library().definitions["combatants"]

    def name_for_edits(self, name: str) -> str:
        return free_name(self.resolver.definitions["combatants"], lambda n: f"{spoken(name)[:60]} (edited{n})")

    def home(self, name: str) -> str:
        """The file that a stat block was first written in, beneath any changes that this text lays over it."""
        body = self.resolver.definitions["combatants"][fold(name)].body
        keys = body if isinstance(body, dict) else ()
        return next((place.file for key in keys if (place := place_of(key))), "")

    def about(self, name: str) -> dict[str, Any]:
        """For the foot of a row's sheet: whom an edit reaches, and the labels of the buttons that it has."""
        original, is_alone = self.original(name), len(self.reached_by(name)) == 1
        source = original or name
        is_library = fold(source) in library().definitions["combatants"] and not (original and self.is_written(source))
        restore = "Restore the library's" if is_library else "Restore the original"
        has_others = original and len(self.reached_by(original)) > 1
        return {
            "title": spoken(source),
            "reach": "Changes hold for this row alone, in this encounter.",
            "home": self.home(source),
            "share": f"Give these changes to every {noun(source)} here" if has_others else "",
            "restore": restore + " for all" * (not is_alone) if original or self.is_laid_over(name) else "",
        }

    def about_member(self, name: str) -> dict[str, Any]:
        """The same, in a party or a file of stat blocks."""
        heirs = [spoken(each.use) for each in self.reached_by(name) if each.use != name]
        reach = f"Changes here reach {listed(heirs)} too." if heirs else ""
        copied = "This one is defined elsewhere. Your first change makes it a character of your own."
        is_own = self.is_written(name)
        return {"title": spoken(name), "reach": reach if is_own else copied, "is_own": is_own, "restore": ""}
