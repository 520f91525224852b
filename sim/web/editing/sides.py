"""Edits to who is in an encounter, and to where, when and in what state each row comes into it."""

from typing import Any, Literal

from sim.errors import BadInput, quote
from sim.names import fold, listed, spoken
from sim.scenario.files.drafts import Draft
from sim.scenario.model.scenario import Entry
from sim.scenario.model.values import read_name
from sim.scenario.syntax.tree import as_list, key_in, merge, without
from sim.web.catalog import FROM_LIBRARY, own_file
from sim.web.documents import Document
from sim.web.editing.bringing import Stage, numbered
from sim.web.editing.core import Editor
from sim.web.editing.objectives import put_names, release_from_objectives
from sim.web.editing.rows import RowEdit
from sim.web.editing.scene import SceneEdit, entries_in, keep_known, put_on_side, short, stepped
from sim.web.entries import start_of
from sim.web.mentions import NAMING, OBJECTIVES, mentions_in, named_by, names_of_only, replace_in, uses_of
from sim.web.tables import put

WAVE_GAP = 2  # rounds


def _free(editor: Editor, name: str) -> str:
    """A name for another row, which nothing else answers to."""
    taken = {*editor.draft.definitions["combatants"], *(fold(each.label) for each in entries_in(editor.scenario))}
    return next(each for each in numbered(name) if fold(each) not in taken)


class Add(SceneEdit):
    do: Literal["add"]
    side: str
    name: str
    source: str = FROM_LIBRARY
    follow: bool = False  # include its file if that changes nobody else, rather than copy from it
    pristine: bool = False  # the library's, even if the encounter has its own of that name
    apart: bool = False  # a row of its own, even if the same is there
    ally: bool = False
    is_new_side: bool = False

    def brought(self, editor: Editor) -> str:
        fielded = list(editor.scenario.combatants)
        is_plainly_here = self.name in fielded and fold(self.name) not in editor.draft.definitions["combatants"]
        if self.source == FROM_LIBRARY and (is_plainly_here or not self.pristine):
            return self.name
        own = own_file(editor.files, self.source) if self.source != FROM_LIBRARY else None
        file = self.source if self.follow and own and not own.subject else None
        stage = Stage(editor.tree, editor.files, fielded)
        [name] = stage.bring(own.draft if own else Draft(), [self.name], file).values()
        editor.tree = stage.tree
        return name

    def apply(self, editor: Editor) -> None:
        name, sides = self.brought(editor), editor.scenario.sides
        entry: dict[str, Any] = {"use": name} | ({"ally": True} if self.ally else {})
        if self.apart and any(fold(each.label) == fold(name) for each in entries_in(editor.scenario)):
            entry["id"] = _free(editor, name)
        if self.is_new_side:
            side = next(each for each in numbered(self.side) if key_in(sides, each) is None)
            editor.section("sides")[side if key_in(sides, self.side) else self.side] = [short(entry)]
            return
        members, entries = editor.members(self.side), sides[self.side].members
        for at, there in enumerate(entries) if not self.apart else ():
            if there == Entry(use=name, count=there.count, zone=entries[0].zone, ally=self.ally):
                members[at] = merge(Entry.spelled_out(members[at]), {"count": there.count + 1})
                return
        members.append(short(entry | ({"zone": entries[0].zone} if entries[0].zone else {})))


class EntryEdit(RowEdit, SceneEdit):
    """To a row's own keys."""

    side: str

    def made_to_row(self, document: Document) -> str:
        return SceneEdit.made_to(self, document)

    def apply(self, editor: Editor) -> None:
        self.apply_to(editor, editor.scenario.sides[self.side].members[self.index])

    def apply_to(self, editor: Editor, entry: Entry) -> None:
        raise NotImplementedError

    def write(self, editor: Editor, changes: dict[str, Any]) -> None:
        """What is as it would be anyway is left out, but a count stays where its author would look for it."""
        members = editor.members(self.side)
        written = dict(Entry.spelled_out(members[self.index]))
        for key, value in changes.items():
            if value == Entry.model_fields[key].default and key != "count":
                written = without(written, key)
            else:
                put(written, [key], value)
        members[self.index] = short(written)


class Place(EntryEdit):
    """A number may be "+1" or "-1"."""

    do: Literal["place"]
    key: Literal["count", "zone", "cover", "arrives", "surprised", "ally"]
    value: bool | int | str

    def apply_to(self, editor: Editor, entry: Entry) -> None:
        value = stepped(getattr(entry, self.key), self.value)
        if (self.key, value) == ("count", 0) and (uses := uses_of(editor.scenario, entry, [])):
            raise BadInput(f"{spoken(entry.label)} is needed for: {listed(uses)}. Remove that first")
        self.write(editor, {self.key: value})


class SetStart(EntryEdit):
    do: Literal["start"]
    key: str | None = None  # with none, it starts fresh
    value: int | str = 0

    def apply_to(self, editor: Editor, entry: Entry) -> None:
        fields = {each.key: each for each in start_of(editor.scenario, entry)}
        if self.key is None:
            return self.write(editor, {"start": None})
        if self.key not in fields:
            raise BadInput(f"{spoken(entry.label)} has no {quote(self.key)} to start with")
        start: dict[str, Any] = {}
        for key, each in fields.items():
            if (value := stepped(each.value, self.value) if key == self.key else each.value) != each.fresh:
                counter = key.removeprefix("counters.")
                start = merge(start, {key: value} if counter == key else {"counters": {counter: value}})
        self.write(editor, {"start": start or None})


class NameRow(EntryEdit):
    """Whatever named it follows."""

    do: Literal["name_row"]
    name: str

    def apply_to(self, editor: Editor, entry: Entry) -> None:
        new, scenario = None, editor.scenario
        if self.name.strip() and fold(self.name) != fold(entry.use):
            try:
                new = read_name(self.name)
            except ValueError as error:
                raise BadInput(f"a row's name {error}") from None
            if any(each.answers_to(new) for each in entries_in(scenario) if each is not entry):
                raise BadInput(f"someone else in this fight is called {new}; choose another name")
        self.write(editor, {"id": new})
        if entry.id and fold(entry.id) != fold(entry.use):
            old, now = fold(entry.id), new or entry.use
            keep_known(editor, [entry.id], is_reworded=True)
            for side in scenario.sides:
                for objective in OBJECTIVES:
                    if old in map(fold, names := named_by(scenario, side, objective)):
                        put_names(editor, side, objective, [now if fold(each) == old else each for each in names])
            replace_in(editor.tree, NAMING, old, [now])


class AddWave(EntryEdit):
    """More of the same, who come after the last of them."""

    do: Literal["wave"]

    def apply_to(self, editor: Editor, entry: Entry) -> None:
        same = (each.arrives for each in editor.scenario.sides[self.side].members if each.use == entry.use)
        last = max((each for each in same if isinstance(each, int)), default=1)
        wave = entry.model_dump(include={"use", "count", "zone", "ally"}, exclude_defaults=True)
        arrives = min(last + WAVE_GAP, editor.scenario.rules.max_rounds)
        editor.members(self.side).append(wave | {"arrives": arrives, "id": _free(editor, entry.use)})


class Remove(EntryEdit):
    """Its stat block stays in the file, to be added again."""

    do: Literal["remove"]
    with_uses: bool = False

    takes_away = True

    def apply_to(self, editor: Editor, entry: Entry) -> None:
        scenario, members = editor.scenario, editor.members(self.side)
        is_last = len(members) == 1
        if is_last and (len(scenario.sides) == 2 or self.side == scenario.party):
            raise BadInput("a side needs somebody in it; add who comes next, then remove this one")
        if not self.with_uses and (uses := uses_of(scenario, entry, mentions_in(editor.tree))):
            raise BadInput(f"{spoken(entry.label)} is needed for: {listed(uses)}. Remove that too, or keep it")
        del members[self.index]
        release_from_objectives(editor, entry)
        keep_known(editor, as_list(entry.id), is_reworded=True)
        names = names_of_only(scenario, entry)
        if is_last:
            put(editor.tree, ["sides"], without(editor.section("sides"), fold(self.side)))
            names.add(fold(self.side))
        for name in sorted(names):
            replace_in(editor.tree, NAMING, name, [])


class SetSide(SceneEdit):
    """How well a whole side plays, whether it is surprised, or an end to its own house rules."""

    do: Literal["side"]
    side: str
    play: str | None = None
    surprised: bool | None = None
    drop_rules: bool = False

    def apply(self, editor: Editor) -> None:
        members = editor.members(self.side)
        for at, entry in enumerate(editor.scenario.sides[self.side].members) if self.surprised is not None else ():
            if (now := self.surprised and entry.arrives == 1) != entry.surprised:
                calm = without(Entry.spelled_out(members[at]), "surprised")
                members[at] = calm | {"surprised": True} if now else short(calm)
        if "play" in self.model_fields_set:
            put_on_side(editor, self.side, "play", self.play)
        if self.drop_rules:
            put_on_side(editor, self.side, "rules", None)


Edits = Add | Place | SetStart | NameRow | AddWave | Remove | SetSide
