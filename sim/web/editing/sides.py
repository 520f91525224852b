"""Edits to who is in an encounter."""

from typing import Any, Literal

from pydantic import Field

from sim.errors import BadInput, quote
from sim.names import fold
from sim.scenario.load import draft_of, roster_of, with_party
from sim.scenario.model.scenario import Entry, scenarios_in
from sim.scenario.resolve.party_scope import with_party_scope
from sim.scenario.syntax.tree import as_list, get, merge
from sim.web.catalog import FROM_LIBRARY, own_file, party_draft
from sim.web.documents import needed_by
from sim.web.editing.core import Edit, Editor, put


def _short(entry: Any) -> Any:
    return get(entry, "use") if isinstance(entry, dict) and len(entry) == 1 else entry


class Add(Edit):
    do: Literal["add"]
    side: str
    name: str
    source: str = FROM_LIBRARY

    def apply(self, editor: Editor) -> None:
        if self.source != FROM_LIBRARY:
            source = own_file(editor.files, self.source).draft
            if fold(self.name) not in source.definitions["combatants"]:
                raise BadInput(f"{self.source} has no stat block called {quote(self.name)}")
            needs = editor.not_in_play(needed_by(source, [self.name], editor.draft.release))
            editor.bring(needs, with_party_scope(editor.draft, needs, newcomer=self.name))
        members, entries = editor.members(self.side), editor.scenario.sides[self.side].members
        for at, entry in enumerate(entries):
            if entry == Entry(use=self.name, count=entry.count, zone=entries[0].zone):
                members[at] = merge(Entry.spelled_out(members[at]), {"count": entry.count + 1})
                return
        members.append({"use": self.name, "zone": entries[0].zone} if entries[0].zone else self.name)


class Remove(Edit):
    do: Literal["remove"]
    side: str
    index: int = Field(ge=0)
    use: str  # so that a double click does not take the next entry too

    def apply(self, editor: Editor) -> None:
        members = editor.members(self.side)
        if [entry.use for entry in editor.scenario.sides[self.side].members[self.index :]][:1] != [self.use]:
            return
        if len(members) == 1:
            raise BadInput("a side needs somebody in it; add who comes next, then remove this one")
        del members[self.index]


class SwapParty(Edit):
    """As `--party` would."""

    do: Literal["party"]
    name: str
    source: str = FROM_LIBRARY

    def apply(self, editor: Editor) -> None:
        party, name = party_draft(editor.files, self.name, self.source), editor.scenario.party
        [swapped] = scenarios_in(with_party(editor.scenario, party))
        side = swapped.sides[name].model_dump(exclude_defaults=True)
        roster = [get(Entry.spelled_out(entry), "use") for entry in as_list(roster_of(party))]
        editor.bring(needed_by(party, roster, editor.draft.release), draft_of(swapped))
        side["members"] = list(map(_short, side["members"]))
        put(editor.section("sides"), name, side if len(side) > 1 else side["members"])


Edits = Add | Remove | SwapParty
