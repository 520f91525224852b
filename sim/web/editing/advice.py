"""An answer's changes, made to the encounter as it now is, which may not be as it was when the question was asked."""

import re
from typing import Any, Literal

from pydantic import Field

from sim.errors import BadInput
from sim.names import fold, spoken
from sim.scenario.edit.paths import value_at
from sim.scenario.model.scenario import Scenario
from sim.scenario.syntax.tree import key_in
from sim.web.catalog import FROM_LIBRARY, own_file
from sim.web.documents import Document
from sim.web.editing.bringing import Stage
from sim.web.editing.core import Edit, Editor, FileEditor
from sim.web.editing.values import SetValues
from sim.web.patching import as_text
from sim.web.tables import put

_ROW = re.compile(r"sides\.(.+)\.members\.(\d+)\.(\w+)")


def _labels(scenario: Scenario, side: str) -> list[str]:
    return [entry.label for entry in scenario.sides[side].members] if side in scenario.sides else []


class Advice(Edit):
    """Paths and their values, with enough of how things stood to find each again."""

    do: Literal["advice"] = "advice"
    values: dict[str, Any] = Field(max_length=500)
    rows: dict[str, list[str]] = Field(default_factory=dict)  # the entries that each side had
    steps: dict[str, list[Any]] = Field(default_factory=dict)  # what each list of tactics held

    @classmethod
    def of(cls, scenario: Scenario, values: dict[str, Any]) -> dict[str, Any]:
        sides = {found[1] for path in values if (found := _ROW.fullmatch(path))}
        lists = (path for path in values if path.endswith(".tactics.actions"))
        steps = {path: value_at(scenario, path) for path in lists if path.split(".")[1] in scenario.combatants}
        return cls(values=values, rows={side: _labels(scenario, side) for side in sides}, steps=steps).model_dump()

    def _path(self, scenario: Scenario, path: str) -> str:
        """A row may have moved. One that is gone must not be taken for its neighbour."""
        found = _ROW.fullmatch(path)
        if not found or int(found[2]) >= len(before := self.rows.get(found[1], [])):
            return path
        label = before[int(found[2])]
        then, now = (
            [at for at, each in enumerate(row) if each == label] for row in (before, _labels(scenario, found[1]))
        )
        if len(now) != len(then):
            raise BadInput(f"{spoken(label)} has left or joined this encounter since you asked; ask again")
        return f"sides.{found[1]}.members.{now[then.index(int(found[2]))]}.{found[3]}"

    def _steps(self, document: Document, path: str) -> list[Any]:
        """Steps that were added or dropped since, as by other advice, stay so."""
        alone = document.saying(_set(document, {path: self.values[path]}))
        then, now, advised = self.steps[path], value_at(document.scenario, path), value_at(alone.scenario, path)
        added = [step for step in now if step not in then and step not in advised]
        return [*added, *(step for step in advised if step in now or step not in then)]

    def made_to(self, document: Document) -> str:
        values = {self._path(document.scenario, path): value for path, value in self.values.items()}
        if copies := values.pop("combatants", None):
            editor = FileEditor(document)
            for name, body in dict(copies).items():
                if key_in(table := editor.section("combatants"), name) is None:
                    put(table, [name], body)
            document = document.saying(editor.text())
        for path in self.steps.keys() & values.keys():
            if value_at(document.scenario, path) != self.steps[path]:
                values[path] = self._steps(document, path)
        return _set(document, values)


def _set(document: Document, values: dict[str, Any]) -> str:
    return SetValues.model_construct(do="set", values=values).made_to(document)


class Enemies(Edit):
    """Other members for one side. All else stays: the party, the objectives and the rules."""

    do: Literal["enemies"] = "enemies"
    side: str
    members: list[dict[str, Any]] = Field(min_length=1, max_length=300)
    source: str = FROM_LIBRARY

    def apply(self, editor: Editor) -> None:
        if not all(isinstance(each.get("use"), str) for each in self.members):
            raise BadInput("each of the members needs a use: that names its stat block")
        names: dict[str, str] = {}
        if self.source != FROM_LIBRARY:
            source, here = own_file(editor.files, self.source), editor.draft.definitions["combatants"]
            new = {each["use"] for each in self.members if fold(each["use"]) not in here}
            stage = Stage(editor.tree, editor.files, list(editor.scenario.combatants))
            theirs = sorted(name for name in new if fold(name) in source.draft.definitions["combatants"])
            names = stage.bring(source.draft, theirs, None if source.subject else self.source)
            editor.tree = stage.tree
        members = [each | {"use": names.get(each["use"], each["use"])} for each in self.members]
        editor.members(self.side)[:] = as_text([each if len(each) > 1 else each["use"] for each in members])


Edits = Advice | Enemies
