"""How an edit names its row, so that a late or doubled click never hits a neighbour."""

from typing import ClassVar, Self

from pydantic import BaseModel, Field

from sim.errors import BadInput, quote
from sim.scenario.model.scenario import Entry
from sim.scenario.resolve.resolver import Resolver
from sim.web.documents import Document
from sim.web.editing.versions import has_become
from sim.web.patching import read
from sim.web.sentences.rows import STALE
from sim.web.sheets.members import members_in


class RowEdit(BaseModel):
    """It says what the user saw in the row. With no `side`, that is a member of a party or a file of stat blocks."""

    side: str | None = None
    index: int = Field(ge=0)
    use: str
    id: str | None = None  # compared only if it is sent

    takes_away: ClassVar[bool] = False  # then a second click finds its work done, which is no error

    def rows_in(self, document: Document) -> list[Entry]:
        if self.side is None:
            return members_in(read(document.text), Resolver(document.reading.draft))
        if self.side not in document.scenario.sides:
            raise BadInput(f"there is no side called {quote(self.side)}")
        return document.scenario.sides[self.side].members

    def is_among(self, rows: list[Entry]) -> bool:
        there = rows[self.index : self.index + 1]
        return any(row.use == self.use and ("id" not in self.model_fields_set or row.id == self.id) for row in there)

    def aimed_anew(self, seen: Document, now: Document) -> Self:
        """An edit just before may have named the row, renamed its stat block, or given it one of its own."""
        if self.is_among(rows := self.rows_in(now)):
            return self
        try:
            before = self.rows_in(seen)
        except BadInput:
            return self
        if len(before) != len(rows) or not self.is_among(before):
            return self
        row = rows[self.index]
        is_another = any((each.use, each.id) == (row.use, row.id) for each in before)
        if is_another or not (row.use == self.use or has_become(seen.text, now.text, self.use, row.use)):
            return self
        return self.model_copy(update={"use": row.use, "id": row.id})

    def made_to_row(self, document: Document) -> str:
        raise NotImplementedError

    def made_to(self, document: Document) -> str:
        if self.is_among(self.rows_in(document)):
            return self.made_to_row(document)
        if self.takes_away:
            return document.text
        raise BadInput(STALE)
