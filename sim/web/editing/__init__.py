"""The form's edits, made to a file's text as its author would have made them. Each module lists its own as `Edits`."""

from typing import Annotated

from pydantic import Field

from sim.web.documents import Document, FileText
from sim.web.editing import adventures, advice, blocks, cast, objectives, party, rules, sides, values, whole
from sim.web.editing.followers import followed
from sim.web.editing.rows import RowEdit
from sim.web.editing.versions import check_aim

AnyEdit = Annotated[
    adventures.Edits
    | advice.Edits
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
    seen: FileText | None = None  # the text that the user was looking at, if it has changed since

    def aimed(self) -> AnyEdit | None:
        if self.seen is not None and isinstance(self.edit, RowEdit):
            return self.edit.aimed_anew(self.saying(self.seen), self)
        return self.edit

    def edited(self) -> Document:
        text = edit.made_to(self) if (edit := self.aimed()) else self.text
        if self.seen is not None:
            check_aim(self.seen, self.text, text)
        return self.saying(text)

    def followers(self, edited: Document) -> dict[str, str] | None:
        """If the edit gives a stat block a new name, the other files that change with it."""
        if edited.text != self.text and isinstance(edit := self.aimed(), blocks.EditSheet) and edit.new_name:
            return followed(self, edited, edit.use, edit.new_name)
        return None
