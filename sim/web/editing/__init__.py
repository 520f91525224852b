"""The form's edits, made to a file's text as its author would have made them. Each module lists its own as `Edits`."""

from typing import Annotated

from pydantic import Field

from sim.web.documents import Document
from sim.web.editing import adventures, blocks, cast, objectives, party, rules, sides, values, whole

AnyEdit = Annotated[
    adventures.Edits
    | blocks.Edits
    | cast.Edits
    | objectives.Edits
    | party.Edits
    | rules.Edits
    | sides.Edits
    | values.Edits
    | whole.Edits,
    Field(discriminator="do"),
]


class Editing(Document):
    edit: AnyEdit | None = None

    def edited(self) -> Document:
        return self.saying(self.edit.made_to(self) if self.edit else self.text)
