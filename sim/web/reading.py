"""Reading one of the user's files among the others, with the command line's loader, and remembering the result."""

import threading
from typing import NamedTuple

from sim.errors import BadInput, Problem, quote
from sim.names import fold, nearest, printable
from sim.scenario.check import Kind, examine
from sim.scenario.files.drafts import Draft
from sim.scenario.files.reader import Opened, Reader
from sim.scenario.files.sources import Bundled, File, Uploads, file_name
from sim.scenario.load import draft_of
from sim.scenario.model.scenario import Scenario, Subject
from sim.scenario.syntax.tree import get, place_of
from sim.web.limits import MOST_FILES

REMEMBERED = MOST_FILES + 50  # readings: a full shelf, and the latest versions of what is being edited


class Shelf(Uploads):
    """Notes what it was asked for, found or not: a reading holds for as long as the answers do."""

    def __init__(self, texts: dict[str, str]) -> None:
        super().__init__(texts)
        self.by_name = {fold(name): File(name, text) for name, text in texts.items()}
        self.asked: dict[str, File | None] = {}

    def find(self, name: str, named_in: File | None, bundled: Bundled, what: str) -> File:
        key = fold(file_name(name))
        self.asked[key] = self.by_name.get(key)
        try:
            return super().find(name, named_in, bundled, what)
        except BadInput:
            # By their stems, or any two short names would seem alike.
            by_stem = {each.removesuffix(".yaml"): each for each in (*bundled, *self.texts)}
            close = nearest(name.removesuffix(".yaml"), by_stem)
            fix = f"; did you mean {by_stem[close]}?" if close else "; import that file, or paste its contents in"
            raise BadInput(Problem(f"{quote(name)} is not bundled, nor on your shelf{fix}", place_of(name))) from None

    def open(self, text: str, name: str) -> Opened:
        reader, file = Reader(self), File(name, text)
        return Opened(reader, file, reader.enter(file))


class Reading(NamedTuple):
    """It is shared between requests, so copy whatever is to be changed."""

    kind: Kind
    title: str
    description: str
    subject: Subject | None  # of a scenario or an adventure
    draft: Draft  # with all that the file draws in
    warnings: list[Problem]
    draws_on: list[str]  # the user's other files, at any remove


_readings: dict[File, tuple[dict[str, File | None], Reading]] = {}  # the latest last
_lock = threading.Lock()


def _read(shelf: Shelf, text: str, name: str) -> Reading:
    reader, file, document = opened = shelf.open(text, name)
    kind, warnings, content = examine(opened)
    draws_on = [each.name for each in shelf.asked.values() if each]
    if isinstance(content, Draft):
        title, description = get(document, "name") or printable(file.path.stem), get(document, "description") or ""
        return Reading(kind, str(title), str(description), None, content, warnings, draws_on)
    draft = draft_of(content) if isinstance(content, Scenario) else reader.draft(document)
    return Reading(kind, content.name, content.description, content, draft, warnings, draws_on)


def reading_of(text: str, name: str, files: dict[str, str]) -> Reading:
    """Raises BadInput with the file's errors."""
    shelf, file = Shelf(files), File(name, text)
    known = _readings.get(file)
    if not known or any(shelf.by_name.get(key) != found for key, found in known[0].items()):
        known = shelf.asked, _read(shelf, text, name)
    with _lock:
        _readings.pop(file, None)
        _readings[file] = known
        if len(_readings) > REMEMBERED:
            del _readings[next(iter(_readings))]
    return known[1]
