"""Where the files that a document names come from: the disk, or texts that were uploaded. Both have the bundle."""

import os
import re
from pathlib import Path
from typing import NamedTuple, Protocol

from sim.errors import BadInput, Place, Problem, quote
from sim.names import printable, suggest
from sim.scenario.syntax.big_records import is_record
from sim.scenario.syntax.parser import LARGEST_FILE
from sim.scenario.syntax.tree import key_in, place_of

Source = str | os.PathLike[str]
Bundled = dict[str, Path]


class File(NamedTuple):
    name: str  # as messages show it; on disk, its path
    text: str | None = None  # of one that is not on disk

    @property
    def path(self) -> Path:
        return Path(self.name)

    @property
    def identity(self) -> "File":
        """The same for every path to one file."""
        return self if self.text is not None else File(os.path.realpath(self.name))

    def read(self, asked_at: Place | None) -> bytes:
        """At most one byte past the limit, so that an endless file is refused too. A record is read whole."""
        if self.text is not None:
            return self.text.encode(errors="replace")
        try:
            with self.path.open("rb") as file:
                source = file.read(LARGEST_FILE + 1)
                return source + file.read() if is_record(source) else source
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise BadInput(Problem(f"cannot read {self.name}: {reason}", asked_at)) from None


class Files(Protocol):
    def find(self, name: str, named_in: File | None, bundled: Bundled, what: str) -> File:
        """The user's own file of this name, or else the bundled one. `what` says what is wanted, as in "a party"."""


class Disk:
    """Names are paths from the file that has them, or from the working folder."""

    def find(self, name: str, named_in: File | None, bundled: Bundled, what: str) -> File:
        folder = named_in.path.parent if named_in else Path()
        for path in (folder / name, folder / name.replace("\\", "/")):
            if os.path.exists(path) and not os.path.isdir(path):
                return File(str(path))
        # A file that the user asks for by its full name is never swapped for a bundled one.
        if key := key_in(bundled, name.removesuffix(".yaml") if named_in else name):
            return File(str(bundled[key]))
        if os.path.isdir(folder / name):
            raise BadInput(Problem(f"{name} is a folder; name {what} in it", place_of(name)))
        nearby = [str(Path(name).parent / path.name) for path in _yaml_files((folder / name).parent)]
        raise BadInput(
            Problem(f"cannot find {what} called {name[:200]}{suggest(name, [*nearby, *bundled])}", place_of(name))
        )


class Uploads:
    """Texts by file name, as if in one folder. No name can reach the disk, beyond what is bundled."""

    def __init__(self, texts: dict[str, str] | None = None) -> None:
        self.texts = texts or {}

    def find(self, name: str, named_in: File | None, bundled: Bundled, what: str) -> File:
        if (key := key_in(self.texts, file_name(name))) is not None:
            return File(key, self.texts[key])
        if key := key_in(bundled, name.removesuffix(".yaml")):
            return File(str(bundled[key]))
        fix = "files cannot be read from here, so paste its contents in" + suggest(name, bundled) * bool(bundled)
        raise BadInput(Problem(f"{quote(name)} is not bundled; {fix}", place_of(name)))


def file_name(path: object) -> str:
    """Without its folders, as an upload is known."""
    return printable(re.split(r"[/\\]", str(path))[-1])[-120:]


def _yaml_files(folder: Path) -> list[Path]:
    try:
        return sorted(folder.glob("*.y*ml"))
    except (OSError, ValueError):
        return []
