"""What every edit stands on: the text as a tree to change, and the way back to text."""

from typing import Any

from pydantic import BaseModel

from sim.errors import BadInput, quote
from sim.names import fold
from sim.scenario.files.drafts import SECTIONS, members_of
from sim.scenario.load import draft_of
from sim.scenario.model.scenario import Entry, Scenario, as_side
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.syntax.tree import as_list, get, key_in, merge, without
from sim.studies.common.file_text import changes_from
from sim.web.documents import Document
from sim.web.patching import as_text, read, rewrite
from sim.web.tables import ending_in_mapping, put


class FileEditor:
    """For a file of any kind. `tree` is what the text is to say."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.files = document.files
        self.tree: dict[str, Any] = read(document.text)
        self.renames: list[tuple[str, str]] = []  # old and new, so that comments stay by what was renamed

    def text(self) -> str:
        """A change that would leave errors in the file is refused with them."""
        text = rewrite(self.document.text, self.tree, self.renames)
        self.document.saying(text).reading  # noqa: B018
        return text

    def section(self, name: str) -> dict[str, Any]:
        put(self.tree, [name], table := get(self.tree, name) or {})
        return table


class Editor(FileEditor):
    """For an encounter."""

    def __init__(self, document: Document) -> None:
        self.scenario = document.scenario
        self.draft = draft_of(self.scenario)
        super().__init__(document)

    def members(self, side: str) -> list[Any]:
        """A side's entries, to change in place. They may have come from the scenario that this one extends."""
        if side not in self.scenario.sides:
            raise BadInput(f"there is no side called {quote(side)}")
        sides, whole = self.section("sides"), get(get(self.draft.top, "sides"), side)
        members: list[Any] = as_text(members_of(whole))
        if isinstance(own := get(sides, side), dict) and key_in(own, "use") is None:
            put(own, ["members"], members)
        else:
            put(sides, [side], members)
        return members

    def set_play(self, name: str, play: str | None) -> None:
        sides = self.section("sides")
        side = without(as_side(get(sides, name) or {}), "play")
        is_inherited = key_in(self.tree, "extends") is not None  # so that only null clears it
        side = {"play": play} | side if play or is_inherited else side
        put(sides, [name], get(side, "members") if list(map(fold, side)) == ["members"] else side)

    def become(self, edited: Scenario) -> None:
        """Write down how a copy of the scenario, edited by paths, differs from it."""
        after = draft_of(edited)
        for section in SECTIONS:
            for key, new in after.definitions[section].items():
                if new != self.draft.definitions[section].get(key):
                    old, table = Resolver(self.draft).definitions[section][key], self.section(section)
                    own = {"extends": new.name} if key_in(table, key) is None else get(table, key) or {}
                    put(table, [new.name], merge(own, changes_from(old.body, new.body)))
        if changes := changes_from(self.draft.rules, after.rules):
            put(self.tree, ["rules"], rules := ending_in_mapping(get(self.tree, "rules")))
            for key, value in changes.items():
                put(as_list(rules)[-1], [key], merge(get(as_list(rules)[-1], key), value))
        for name, side in edited.sides.items():
            before = self.scenario.sides[name]
            if side.play != before.play:
                self.set_play(name, side.play)
            if side.members != before.members:
                members = self.members(name)
                for at, (was, now) in enumerate(zip(before.members, side.members, strict=False)):
                    if changes := changes_from(was.model_dump(), now.model_dump()):
                        members[at] = merge(Entry.spelled_out(members[at]), changes)


class FileEdit(BaseModel):
    """To a file of any kind."""

    def apply(self, editor: FileEditor) -> None:
        raise NotImplementedError

    def made_to(self, document: Document) -> str:
        self.apply(editor := FileEditor(document))
        return editor.text()


class Edit(BaseModel):
    """To an encounter."""

    def apply(self, editor: Editor) -> None:
        raise NotImplementedError

    def made_to(self, document: Document) -> str:
        self.apply(editor := Editor(document))
        return editor.text()
