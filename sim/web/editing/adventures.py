"""Edits to an adventure: its party, its chain of fights, and the pauses between them."""

from typing import Any, Literal

from pydantic import Field

from sim.errors import BadInput
from sim.names import fold
from sim.scenario.bundle import examples
from sim.scenario.files.drafts import Draft, roster_of
from sim.scenario.load import PARTY, EncounterText, draft_of
from sim.scenario.model.scenario import Entry, Pause, Side, as_side
from sim.scenario.model.values import keys_of
from sim.scenario.resolve.encounters import Placing
from sim.scenario.syntax.tree import as_list, get, key_in, without
from sim.scenario.syntax.writer import as_file, plain
from sim.web.adventures import Fight, fights_in
from sim.web.catalog import FROM_LIBRARY, own_file, party_draft
from sim.web.documents import Document, document_from, needed_by
from sim.web.editing.core import FileEdit, FileEditor
from sim.web.patching import as_text, read, rewrite
from sim.web.tables import put, with_keys


def _chain(editor: FileEditor) -> list[Any]:
    """The fights, to change in place. They may have come from the adventure that this one extends."""
    inherited = [as_text(each.written) for each in fights_in(editor.document)]
    put(editor.tree, ["encounters"], chain := as_list(get(editor.tree, "encounters")) or inherited)
    return chain


def _whole(body: Any) -> dict[str, Any]:
    return dict(body) if isinstance(body, dict) else {"scenario": body}


def _short(body: dict[str, Any]) -> Any:
    name = get(body, "scenario")
    return name if len(body) == 1 and isinstance(name, str) else body


class AddFight(FileEdit):
    do: Literal["add_fight"]
    name: str  # one of the user's files, or a bundled scenario

    def apply(self, editor: FileEditor) -> None:
        _chain(editor).append(self.name)


class FightEdit(FileEdit):
    """It says which fight it expects there, so that a late or doubled click does nothing."""

    index: int = Field(ge=0)
    fight: str

    def found_in(self, document: Document) -> Fight | None:
        there = fights_in(document)[self.index : self.index + 1]
        return next((each for each in there if each.encounter.scenario.name == self.fight), None)

    def made_to(self, document: Document) -> str:
        return super().made_to(document) if self.found_in(document) else document.text


class MoveFight(FightEdit):
    """The pause after it goes with it."""

    do: Literal["move_fight"]
    by: Literal[-1, 1]

    def apply(self, editor: FileEditor) -> None:
        chain, to = _chain(editor), self.index + self.by
        if 0 <= to < len(chain):
            chain[self.index], chain[to] = chain[to], chain[self.index]


class RemoveFight(FightEdit):
    do: Literal["remove_fight"]

    def apply(self, editor: FileEditor) -> None:
        if len(chain := _chain(editor)) == 1:
            raise BadInput("an adventure needs a fight; add what comes next, then remove this one")
        del chain[self.index]


class SetPause(FightEdit):
    do: Literal["pause"]
    then: Pause | None = None
    mends: bool | None = None

    def apply(self, editor: FileEditor) -> None:
        chain = _chain(editor)
        body = _whole(chain[self.index])
        for key, value in self.model_dump(include={"then", "mends"}, exclude_none=True).items():
            body = with_keys(body, {key: None if value == EncounterText.model_fields[key].default else value})
        chain[self.index] = _short(body)


class CopyOutFight(FightEdit):
    """The text of an encounter that could stand in the place of a bundled fight, or of one that is written inline."""

    do: Literal["copy_out_fight"]

    def made_to(self, document: Document) -> str:
        if (fight := self.found_in(document)) is None:
            raise BadInput("that fight is no longer there")
        adventure, scenario = document.reading.draft, fight.encounter.scenario
        bundled = examples(adventure.release)
        if fight.named and (key := key_in(bundled, fight.named.removesuffix(".yaml"))):
            text = bundled[key].read_text("utf-8")
            return rewrite(text, read(text) | adventure.include)
        draft = draft_of(scenario)
        if isinstance(get(fight.written, "scenario"), dict):  # a saved result has it whole
            return as_file(plain(document_from(draft)))
        # The adventure's rules, and its party's, would be added to the fight a second time.
        rules = with_keys(get(fight.written, "rules") or {}, {"counters": get(draft.rules, "counters") or None})
        sides = dict(get(draft.top, "sides"))
        sides[PARTY] = with_keys(as_side(sides[PARTY]), {"rules": get(get(fight.written, "party"), "rules") or None})
        sides = {name: _tidied(as_side(side)) for name, side in sides.items()}
        needs = needed_by(draft, list(scenario.combatants), draft.release)
        known = (*draft.ids, *as_list(get(draft.top, "elsewhere")), *adventure.definitions["combatants"])
        absent = {fold(name): name for name in known if not any(fold(name) in each for each in needs.values())}
        top = without(draft.top, "elsewhere") | {"sides": sides}
        alone = Draft(top, needs, rules, ids=tuple(absent.values()), release=draft.release)
        return as_file(plain(document_from(alone)))


def _tidied(side: dict[str, Any]) -> Any:
    side = {key: value for key, value in side.items() if value}
    members = [
        get(each, "use") if isinstance(each, dict) and len(each) == 1 else each
        for each in as_list(get(side, "members"))
    ]
    return with_keys(side, {"members": members or None}) if len(side) > 1 else members


class NameFight(FightEdit):
    """The fight is to be this file, which `copy_out_fight` made of it."""

    do: Literal["name_fight"]
    file: str

    def apply(self, editor: FileEditor) -> None:
        own_file(editor.files, self.file)
        chain = _chain(editor)
        body = _whole(chain[self.index])
        if isinstance(old := get(body, "scenario"), str):
            editor.renames.append((old, self.file))
            chain[self.index] = _short(with_keys(body, {"scenario": self.file}))
        else:
            pause = {key: value for key, value in body.items() if fold(key) in ("then", "mends")}
            chain[self.index] = _short({"scenario": self.file} | pause)


class SetParty(FileEdit):
    """A place that a fight gave to one of the old party goes with them."""

    do: Literal["adventure_party"]
    name: str
    source: str = FROM_LIBRARY

    def apply(self, editor: FileEditor) -> None:
        entries = map(Entry.model_validate, roster_of(party_draft(editor.files, self.name, self.source)))
        known = {
            *keys_of(Placing),
            *keys_of(Side),
            *(fold(name) for each in entries for name in (each.use, each.label)),
        }
        put(editor.tree, ["party"], self.source or self.name)
        for at, body in enumerate(chain := as_list(get(editor.tree, "encounters"))):
            if isinstance(places := get(body, "party"), dict):
                allies = (Entry.spelled_out(each) for each in as_list(get(body, "allies")))
                here = known | {fold(get(each, key) or "") for each in allies for key in ("use", "id")}
                kept = {key: each for key, each in places.items() if fold(key) in here}
                chain[at] = with_keys(body, {"party": kept or None})


class SetPlay(FileEdit):
    do: Literal["adventure_play"]
    play: str

    def apply(self, editor: FileEditor) -> None:
        editor.tree = with_keys(editor.tree, {"play": self.play or None})


Edits = AddFight | MoveFight | RemoveFight | SetPause | CopyOutFight | NameFight | SetParty | SetPlay
