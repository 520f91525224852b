"""Edits to stat blocks."""

from typing import Literal

from sim.names import fold
from sim.scenario.files.reader import library
from sim.scenario.syntax.tree import without
from sim.web.editing.core import Edit, Editor, put


class Restore(Edit):
    """Drop the encounter's changes to a library stat block."""

    do: Literal["restore"]
    name: str

    def apply(self, editor: Editor) -> None:
        if fold(self.name) in library().definitions["combatants"]:
            put(editor.tree, "combatants", kept := without(editor.section("combatants"), fold(self.name)))
            editor.tree = editor.tree if kept else without(editor.tree, "combatants")


Edits = Restore
