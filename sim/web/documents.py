"""What the page sends: a file's text and the user's other files. None of it can name a file on disk."""

import json
import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

from sim.errors import BadInput
from sim.names import fold
from sim.scenario.check import Kind, kind_by_keys
from sim.scenario.files.drafts import SECTIONS, Draft, Sections
from sim.scenario.files.reader import Opened
from sim.scenario.files.sources import file_name
from sim.scenario.load import subject_of
from sim.scenario.model.scenario import Scenario, Subject, scenarios_in
from sim.scenario.resolve.party_scope import in_release
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.syntax.tree import as_list, get
from sim.web import limits
from sim.web.patching import as_text
from sim.web.reading import Reading, Shelf, reading_of


def _tidy(text: str) -> str:
    source = text.encode(errors="replace")
    if len(source) > limits.LARGEST_FILE:
        raise ValueError(f"larger than {limits.LARGEST_FILE:,} bytes, which is this page's limit")
    return re.sub("\r\n?", "\n", source.decode("utf-8-sig"))


def text_of(source: bytes, name: str) -> str:
    """A file as it was saved, in any encoding that the command line reads."""
    try:
        return _tidy(source.decode(json.detect_encoding(source)))
    except ValueError as error:
        is_text = not isinstance(error, UnicodeError)
        raise BadInput(f"{name} is {error if is_text else 'not plain UTF-8 text; save it as UTF-8'}") from None


def _with_room(files: dict[str, str]) -> dict[str, str]:
    limits.room_for(len(files), sum(len(text.encode()) for text in files.values()))
    return files


FileText = Annotated[str, AfterValidator(_tidy)]
FileName = Annotated[str, BeforeValidator(file_name)]
Files = Annotated[dict[FileName, FileText], AfterValidator(_with_room)]


class Document(BaseModel):
    """A file of any kind, with the user's other files, which it may name."""

    name: FileName = "encounter.yaml"
    text: FileText
    files: Files = Field(default_factory=dict)

    def saying(self, text: str) -> "Document":
        """The same file, with another text."""
        return Document.model_construct(name=self.name, text=Document(text=text).text, files=self.files)

    def opened(self) -> Opened:
        return Shelf(self.files).open(self.text, self.name)

    @property
    def reading(self) -> Reading:
        """Raises BadInput with the file's errors, as do `subject` and `scenario`."""
        reading = reading_of(self.text, self.name, self.files)
        for scenario in scenarios_in(reading.subject) if reading.subject else ():
            limits.within_limits(scenario)
        return reading

    @property
    def subject(self) -> Subject:
        return self.reading.subject or subject_of(self.opened())  # which says why it is no fight

    @property
    def scenario(self) -> Scenario:
        return limits.within_limits(self.subject)

    @property
    def likely_kind(self) -> Kind | None:
        """Of a text with errors."""
        try:
            return kind_by_keys(self.opened())
        except BadInput:
            return None


class Playing(Document):
    seed: int = Field(ge=0, le=limits.LARGEST_SEED)
    runs: int = Field(ge=1, le=limits.MOST_RUNS)


def _words_in(body: Any) -> Iterator[str]:
    if isinstance(body, str):
        yield fold(body)
    for item in [*body, *body.values()] if isinstance(body, dict) else body if isinstance(body, list) else ():
        yield from _words_in(item)


def needed_by(draft: Draft, blocks: list[str], release: str) -> Sections:
    """Of a draft's own definitions: these stat blocks, and whatever they carry, extend or name.

    They are for a fight with this release of the library.
    """
    draft = in_release(draft, release, blocks)
    resolver = Resolver(draft)
    wanted = {fold(name) for names in resolver.gather(blocks).values() for name in names}
    while True:
        bodies = [each[key].body for each in resolver.definitions.values() for key in wanted & each.keys()]
        if (named := set(_words_in(bodies))) <= wanted:
            return {each: {k: own for k, own in draft.definitions[each].items() if k in wanted} for each in SECTIONS}
        wanted |= named


def document_from(draft: Draft) -> dict[str, Any]:
    """All that a draft says, as one file that names no other."""
    sections = {each: {own.name: own.body for own in draft.definitions[each].values()} for each in SECTIONS}
    parts = {key: value for key, value in {"rules": draft.rules, **sections}.items() if value}
    heading = {key: value for key, value in draft.top.items() if fold(key) != "sides" and value is not None}
    if named := [name for name in draft.ids if fold(name) in set(_words_in([parts]))]:
        heading["elsewhere"] = [*as_list(get(heading, "elsewhere")), *named]
    document: dict[str, Any] = as_text(
        heading | draft.include | parts | {key: draft.top[key] for key in draft.top.keys() - heading}
    )
    return {key: value for key, value in document.items() if value is not None}
