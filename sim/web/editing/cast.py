"""Edits to who is in a party or a file of stat blocks."""

from contextlib import suppress
from typing import Literal

from sim.errors import BadInput, quote
from sim.names import fold, listed, noun, spoken
from sim.scenario.files.drafts import Draft
from sim.scenario.model.scenario import Entry
from sim.scenario.model.stat_block import Play
from sim.scenario.model.values import is_signed, read_name, read_whole
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.syntax.tree import get
from sim.web.catalog import FROM_LIBRARY, own_file
from sim.web.documents import Document
from sim.web.editing.blocks import Seat, SeatEdit, roster_to_edit
from sim.web.editing.core import FileEdit, FileEditor
from sim.web.patching import read
from sim.web.reading import reading_of
from sim.web.sentences.rows import in_plain_words
from sim.web.sheets.members import BLANK, BLANK_HERO, copy_of, roster_in
from sim.web.sheets.names import free_name, rename_in
from sim.web.tables import drop, put, with_keys


class AddMember(FileEdit):
    """From blank, or as a copy of the stat block `like`."""

    do: Literal["add_member"]
    name: str = ""
    like: str | None = None
    source: str = FROM_LIBRARY

    def apply(self, editor: FileEditor) -> None:
        reading = editor.document.reading
        here, is_party = Resolver(reading.draft), reading.kind == "party"
        taken, usual = here.definitions["combatants"], "New character"
        body = BLANK_HERO if is_party else BLANK
        if self.like is not None:
            shelf = editor.files | {editor.document.name: editor.document.text}
            source = Draft() if self.source == FROM_LIBRARY else own_file(shelf, self.source).draft
            if fold(self.like) not in Resolver(source).definitions["combatants"]:
                raise BadInput(f"there is no stat block called {quote(self.like)} any more")
            body = copy_of(self.like, source, editor.tree, here)
            usual = spoken(self.like) if self.source else f"{'Our' if is_party else 'My'} {noun(self.like)}"
        if fold(self.name) in taken:
            raise BadInput(f"there is a stat block called {quote(self.name)} already; choose another name")
        with in_plain_words():
            name = read_name(self.name) if self.name.strip() else free_name(taken, lambda n: usual[:70] + n)
        put(editor.tree, ["combatants", name], body)
        if is_party:
            roster_to_edit(editor.tree).append(name)


def _needing(document: Document, name: str) -> list[str]:
    """The titles of the other files on the shelf that field or extend this one's stat block."""
    shelf, found = document.files | {document.name: document.text}, []
    for file, text in document.files.items():
        with suppress(BadInput):
            if document.name in (reading := reading_of(text, file, shelf)).draws_on:
                rename_in(tree := read(text), name, "")
                found += [reading.title] * (tree != read(text))
    return found


class RemoveMember(SeatEdit):
    """One that something else needs only leaves the roster."""

    do: Literal["remove_member"]

    takes_away = True

    def apply(self, seat: Seat) -> None:
        heirs = [spoken(each.use) for each in seat.owners.reached_by(seat.name) if each is not seat.entry]
        users, roster = [*heirs, *_needing(seat.editor.document, seat.name)], roster_in(seat.resolver)
        if self.index < len(roster):
            if len(roster) == 1:
                raise BadInput("a party needs somebody in it; add who comes next, then remove this one")
            del roster_to_edit(seat.tree)[self.index]
        elif users:
            raise BadInput(f"{spoken(seat.name)} is used by {listed(users)}; take it out there first")
        if not users and seat.owners.is_written(seat.name):
            drop(seat.tree, ["combatants", seat.name])
            if not (roster or get(seat.tree, "combatants")):  # it stays a file of stat blocks
                seat.tree["combatants"] = {}


class CountMember(SeatEdit):
    do: Literal["count_member"]
    count: int | str

    def apply(self, seat: Seat) -> None:
        count, members = self.count, roster_to_edit(seat.tree)
        if is_signed(count):
            count = max(0, seat.entry.count + (read_whole(count) or 0))
        if self.index >= len(members):
            members.append(seat.name)
        at = min(self.index, len(members) - 1)
        entry = with_keys(Entry.spelled_out(members[at]), {"count": None if count == 1 else count})
        members[at] = entry if len(entry) > 1 else get(entry, "use")


class SetPartyPlay(FileEdit):
    do: Literal["party_play"]
    play: Play | None

    def apply(self, editor: FileEditor) -> None:
        editor.tree = with_keys(editor.tree, {"play": self.play})


Edits = AddMember | RemoveMember | CountMember | SetPartyPlay
