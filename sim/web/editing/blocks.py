"""Edits to stat blocks, from a row of an encounter or from a member of a party or a file of stat blocks."""

import re
from typing import Any, Literal

from sim.errors import BadInput, quote
from sim.names import fold, noun
from sim.scenario.files.drafts import members_of
from sim.scenario.files.reader import library
from sim.scenario.model.scenario import Entry
from sim.scenario.model.values import read_name
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.syntax.tree import get, key_in, merge, without
from sim.web.documents import Document
from sim.web.editing.core import Edit, Editor, FileEditor
from sim.web.editing.rows import RowEdit
from sim.web.mentions import replace_in
from sim.web.sentences.rows import Change, in_plain_words
from sim.web.sheets.changes import SheetWriter
from sim.web.sheets.members import members_in
from sim.web.sheets.names import AIMED, free_name, rename_in
from sim.web.sheets.owners import Owners
from sim.web.tables import drop, put, with_keys


def roster_to_edit(tree: dict[str, Any]) -> list[Any]:
    """A party file's entries, to change in place. It may have them under `party`."""
    key = key_in(tree, "roster") or key_in(tree, "party")
    if key is None:
        raise BadInput("this party takes its members from another file; change them there")
    members = members_of(tree[key])
    put(tree, [key, "members"] if get(tree[key], "members") else [key], members)
    return members


class Seat:
    """One row of a text, and the stat block that it has."""

    def __init__(self, document: Document, row: RowEdit) -> None:
        self.row, self.resolver = row, Resolver(document.reading.draft)
        self.editor = FileEditor(document) if row.side is None else Editor(document)
        self.tree = self.editor.tree
        if isinstance(self.editor, Editor):
            sides = self.editor.scenario.sides
            self.entry = sides[str(row.side)].members[row.index]
            entries = [entry for side in sides.values() for entry in side.members]
        else:
            self.entry = (entries := members_in(self.tree, self.resolver))[row.index]
        self.name, self.owners = self.entry.use, Owners(self.tree, self.resolver, entries)
        self.others = [each for each in entries if each is not self.entry]

    def field(self, name: str, id: str | None) -> None:
        """Have the row use another stat block."""
        if isinstance(self.editor, Editor):
            members = self.editor.members(str(self.row.side))
        else:
            members = roster_to_edit(self.tree)
        entry = with_keys(Entry.spelled_out(members[self.row.index]), {"use": name, "id": id})
        members[self.row.index] = entry if len(entry) > 1 else name

    def is_named(self, name: str) -> bool:
        return any(each.answers_to(name) for each in self.others)

    def branch(self, name: str, *, keeps_label: bool) -> dict[str, Any]:
        """Give the row a stat block of its own. Whatever named the old one still means this row too."""
        old, id = self.name, self.entry.id
        if keeps_label and not id and not any(fold(each.id or "") == fold(old) for each in self.others):
            id = old
        if fold(id or "") != fold(old):
            replace_in(self.tree, AIMED, old, [old] * self.is_named(old) + [name])
        self.field(name, id)
        put(self.tree, ["combatants", name], body := {"extends": old})
        return body

    def own_body(self, name: str) -> dict[str, Any]:
        """The text's mapping for this stat block, laid over that of the library or another file if it had none."""
        body = self.owners.body(name) or ({} if self.owners.is_written(name) else {"extends": name})
        put(self.tree, ["combatants", name], body)
        return body

    def to_write_in(self) -> dict[str, Any]:
        if self.row.side is not None and self.owners.is_shared(self.name):
            return self.branch(
                self.owners.name_for_edits(self.owners.original(self.name) or self.name), keeps_label=True
            )
        if self.row.side is None and not self.owners.is_written(self.name):  # or it would change enemies of that name
            name = free_name(self.resolver.definitions["combatants"], lambda n: f"Our {noun(self.name)}{n}")
            return self.branch(name, keeps_label=False)
        return self.own_body(self.name)

    def beneath(self, body: dict[str, Any]) -> Any:
        """All that a mapping in the text extends."""
        if (parent := get(body, "extends")) is None:
            return {}
        if body is not self.owners.body(parent):
            return self.resolver.inherited("combatants", fold(parent))
        drawn_in = {key: value for key, value in self.tree.items() if fold(key) in ("include", "extends")}
        return Resolver(self.editor.document.opened().reader.draft(drawn_in)).inherited("combatants", fold(parent))

    def rename(self, new: str) -> None:
        old, original = self.name, self.owners.original(self.name)
        if fold(new) != fold(old) and fold(new) in self.resolver.definitions["combatants"]:
            raise BadInput(f"there is a stat block called {quote(new)} already; choose another name")
        if fold(new) != fold(old) and self.is_named(new):
            raise BadInput(f"someone else here is called {quote(new)}; choose another name")
        id = self.entry.id or ""
        if fold(new) != fold(old) and re.fullmatch(rf"{re.escape(fold(original or old))}_\d+", fold(id)):
            replace_in(self.tree, AIMED, id, [new])  # a number only told it from the others, as the name now does
            self.entry = self.entry.model_copy(update={"id": None})
        if not self.owners.is_written(old) or (self.row.side is not None and self.owners.is_shared(old)):
            if fold(new) != fold(old):
                self.branch(new, keeps_label=False)
            return
        if original and fold(self.entry.id or "") == fold(original):
            replace_in(self.tree, AIMED, original, [original] * self.is_named(original) + [new])
            self.field(old, None)
        elif self.row.side is not None:
            self.field(old, self.entry.id)  # so that a side that it inherits is in the text
        self.editor.renames.append((old, new))
        rename_in(self.tree, old, new)

    def restore(self) -> None:
        if original := self.owners.original(self.name):
            id = None if fold(self.entry.id or "") == fold(original) else self.entry.id
            self.field(original, id)
            if self.is_named(self.name):
                return
            replace_in(self.tree, AIMED, self.name, [] if self.is_named(original) else [original])
        elif not self.owners.is_laid_over(self.name):
            return
        drop(self.tree, ["combatants", self.name])


class SeatEdit(RowEdit):
    """To a row's stat block."""

    def apply(self, seat: Seat) -> None:
        raise NotImplementedError

    def made_to_row(self, document: Document) -> str:
        with in_plain_words():
            self.apply(seat := Seat(document, self))
            return seat.editor.text()


class EditSheet(SeatEdit, Change):
    do: Literal["sheet"]

    @property
    def new_name(self) -> str | None:
        return read_name(self.value) if self.path == ["name"] else None

    def apply(self, seat: Seat) -> None:
        if self.new_name:
            seat.rename(self.new_name)
            return
        body = seat.to_write_in()
        SheetWriter(seat.tree, seat.resolver, seat.name, body, seat.beneath(body)).make(self)


class RestoreRow(SeatEdit):
    """Drop the user's edits to a row's stat block."""

    do: Literal["restore_row"]

    takes_away = True

    def apply(self, seat: Seat) -> None:
        seat.restore()


class Share(SeatEdit):
    """Give a row's edits to every row with the stat block that it had."""

    do: Literal["share"]

    takes_away = True

    def apply(self, seat: Seat) -> None:
        if original := seat.owners.original(seat.name):
            edits = without(seat.owners.body(seat.name), "extends")
            put(seat.tree, ["combatants", original], merge(seat.own_body(original), edits))
            seat.restore()


class Restore(Edit):
    """Drop the encounter's changes to a library stat block."""

    do: Literal["restore"]
    name: str

    def apply(self, editor: Editor) -> None:
        if fold(self.name) in library().definitions["combatants"]:
            drop(editor.tree, ["combatants", self.name])


Edits = EditSheet | RestoreRow | Share | Restore
