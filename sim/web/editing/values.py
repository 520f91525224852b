"""Setting values by their paths."""

from typing import Any, Literal

from pydantic import Field

from sim.errors import BadInput
from sim.scenario.edit.paths import edit
from sim.scenario.model.scenario import Scenario
from sim.web.documents import Document
from sim.web.editing.core import Edit, Editor


class SetValues(Edit):
    """As `--set` would."""

    do: Literal["set"]
    values: dict[str, Any] = Field(max_length=20)

    def made_to(self, document: Document) -> str:
        editor, edited = Editor(document), edit(document.scenario, self.values)
        assert isinstance(edited, Scenario)
        editor.become(edited)
        if document.saying(text := editor.text()).scenario != edited:
            raise BadInput("the form cannot write this change; make it in the YAML tab")
        return text


Edits = SetValues
