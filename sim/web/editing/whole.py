"""Edits to a file as a whole."""

from contextlib import suppress
from typing import Literal

from pydantic import Field

from sim.errors import BadInput
from sim.names import fold
from sim.scenario.load import draft_of, subject_of
from sim.scenario.model.scenario import Scenario, scenarios_in
from sim.scenario.syntax.tree import get, without
from sim.scenario.syntax.writer import as_file, plain
from sim.web.documents import Document, document_from
from sim.web.editing.core import FileEdit, FileEditor
from sim.web.patching import read, rewrite
from sim.web.repairs import repair_of
from sim.web.tables import put


class Rename(FileEdit):
    do: Literal["rename"]
    name: str

    def made_to(self, document: Document) -> str:
        """Even to a file with errors, so that it can be told from others on the shelf."""
        if not isinstance(tree := read(document.text), dict) or not tree:
            raise BadInput("mend this file in the YAML tab first")
        saved = get(tree, "scenario")  # in a result
        put(saved if isinstance(saved, dict) else tree, ["name"], self.name)
        return rewrite(document.text, tree)


def as_yaml(document: Document) -> str:
    """The saved result of one fight gives its scenario. Any other text is itself."""
    with suppress(BadInput):
        if document.opened().reader.records and isinstance(subject := subject_of(document.opened()), Scenario):
            return as_file(plain(document_from(draft_of(subject))))
    return document.text


def _standing_alone(document: Document, scenario: Scenario) -> str:
    whole = document_from(draft_of(scenario))
    text = rewrite(document.text, whole)
    if list(map(fold, get(read(text), "sides"))) != list(map(fold, scenario.sides)):  # the first is the party
        text = rewrite(rewrite(text, without(whole, "sides")), whole)
    return text


class Describe(FileEdit):
    do: Literal["describe"]
    description: str

    def apply(self, editor: FileEditor) -> None:
        if self.description.strip() or get(editor.tree, "extends"):  # or the other file's would come back
            put(editor.tree, ["description"], self.description)
        else:
            editor.tree = without(editor.tree, "description")


class Repair(FileEdit):
    do: Literal["repair"]

    def made_to(self, document: Document) -> str:
        return found.text if (found := repair_of(document)) else document.text


class Open(FileEdit):
    """Write in what the text takes from the user's other files, or take one fight out of an adventure or a result."""

    do: Literal["open"]
    encounter: int | None = Field(None, ge=0)

    def made_to(self, document: Document) -> str:
        try:
            subject = subject_of(opened := document.opened())
        except BadInput:
            return document.text  # it is shown as it is, with its errors
        if self.encounter is not None or get(read(document.text), "scenario"):
            for scenario in scenarios_in(subject)[self.encounter or 0 :]:
                return as_file(plain(document_from(draft_of(scenario))))
        if any(file.text for file in opened.reader.opened[1:]) and isinstance(subject, Scenario):
            return _standing_alone(document, subject)
        return document.text


Edits = Rename | Describe | Repair | Open
