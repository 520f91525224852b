"""What the page sends: an encounter's text and the user's own files. None of it can name a file on disk."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

from sim.errors import BadInput, Place, Problem
from sim.names import fold, printable
from sim.scenario.files.reader import MOST_FILES as MOST_OPENED
from sim.scenario.files.reader import SECTIONS, Draft, Reader, Sections
from sim.scenario.files.yaml_tree import Table, as_list, get
from sim.scenario.load import load_text, subject_of
from sim.scenario.model.scenario import Scenario, Subject
from sim.scenario.resolve.resolver import Resolver
from sim.web import limits
from sim.web.patching import as_text


def _tidy(text: str) -> str:
    source = text.encode(errors="replace")
    if len(source) > limits.LARGEST_FILE:
        raise ValueError(f"larger than {limits.LARGEST_FILE:,} bytes, which is this page's limit")
    return re.sub("\r\n?", "\n", source.decode("utf-8-sig"))


def _file_name(name: object) -> str:
    return printable(re.split(r"[/\\]", str(name))[-1])[-120:]


FileText = Annotated[str, AfterValidator(_tidy)]
FileName = Annotated[str, BeforeValidator(_file_name)]
Files = Annotated[dict[FileName, FileText], Field(max_length=limits.MOST_FILES)]


class Document(BaseModel):
    """An encounter, whose text stands alone."""

    name: FileName = "encounter.yaml"
    text: FileText

    @property
    def scenario(self) -> Scenario:
        return scenario_of(self.text, self.name)


class Playing(Document):
    seed: int = Field(ge=0, le=limits.LARGEST_SEED)
    runs: int = Field(ge=1, le=limits.MOST_RUNS)


@lru_cache(maxsize=16)
def scenario_of(text: str, name: str) -> Scenario:
    return limits.within_limits(load_text(text, name))


class Shelf(Reader):
    """Reads uploaded texts as if they were files in one folder, and beyond them only what is bundled."""

    def __init__(self, files: dict[str, str]) -> None:
        super().__init__(None)
        self.texts = {Path(f"upload-{at}"): upload for at, upload in enumerate(files.items())}
        self.was_used = False

    def find(self, name: object, bundled: dict[str, Path], what: str) -> Path:
        for path, (uploaded, _) in self.texts.items():
            if fold(uploaded) == fold(_file_name(name)):
                self.was_used = True
                return path
        return Reader(None).find(name, bundled, what)

    def enter(self, path: Path, asked_at: Place | None) -> Table:
        if path not in self.texts:
            return super().enter(path, asked_at)
        name, text = self.texts[path]
        self.opened += 1
        if path in self.chain or self.opened > MOST_OPENED:
            raise BadInput(Problem(f"{name} is drawn in over and over; break the cycle", asked_at))
        document = self.document(text.encode(), name)
        self.chain.append(path)
        return document

    def subject(self, document: Document) -> Subject:
        return subject_of(self.document(document.text.encode(), document.name), self, Path(document.name).stem)


def _words_in(body: Any) -> Iterator[str]:
    if isinstance(body, str):
        yield fold(body)
    for item in [*body, *body.values()] if isinstance(body, dict) else body if isinstance(body, list) else ():
        yield from _words_in(item)


def needed_by(draft: Draft, blocks: list[str]) -> Sections:
    """Of a draft's own definitions: these stat blocks, and whatever they carry, extend or name."""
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
    document: dict[str, Any] = as_text(heading | parts | {key: draft.top[key] for key in draft.top.keys() - heading})
    return {key: value for key, value in document.items() if value is not None}
