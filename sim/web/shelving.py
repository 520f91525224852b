"""What touches several of the user's files at once: renaming one, importing some, and exporting them all."""

import io
import posixpath
import re
import zipfile
import zlib
from functools import partial
from typing import Any

from pydantic import Base64Bytes, BaseModel, Field

from sim.errors import BadInput, quote
from sim.names import fold, printable
from sim.scenario.files.sources import file_name
from sim.web import limits
from sim.web.documents import Document, FileName, Files, text_of
from sim.web.editing.whole import Rename, as_yaml
from sim.web.naming import following, free_name, name_for, named_in

OPENED_FIRST = ("adventure", "scenario", None, "party", "definitions", "rules")
ENDINGS = (".yaml", ".yml", ".json", ".txt")  # of what is taken from a zip, as in the page's file chooser
_NO_FILE = re.compile(r"|\._.*|\.DS_Store")  # a folder, or what a Mac adds


class Renaming(Document):
    title: str = Field(max_length=200)

    def renamed(self) -> dict[str, Any]:
        """Its new file name, and each text that changes, by the name that its file had."""
        if not (title := printable(self.title)):
            raise BadInput("a name cannot be empty")
        name = free_name(name_for(title), self.files)
        texts = {
            other: following(text, lambda said: name if fold(file_name(said)) == fold(self.name) else None)
            for other, text in self.files.items()
        }
        changed = {other: text for other, text in texts.items() if text != self.files[other]}
        return {"name": name, "texts": changed | {self.name: Rename(do="rename", name=title).made_to(self)}}


class Exporting(BaseModel):
    files: dict[FileName, str] = Field(max_length=10 * limits.MOST_FILES)  # even a shelf past its limits gets out

    def zipped(self) -> bytes:
        """In one folder. The page finds a file by its name in any letter case or folder, and a disk does not."""
        names: dict[str, str] = {}
        for name in self.files:
            names[fold(name)] = free_name(re.sub(r'[<>:"|?*]|^\.*$', "_", name), names.values())
        with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in self.files.items():
                text = following(text, lambda said: names.get(fold(file_name(said))))
                archive.writestr(names[fold(name)], text.encode(errors="replace"))
        return packed.getvalue()


class _Unpacking:
    """All that was chosen, out of its zips. There must be room for each file before it is read."""

    def __init__(self, chosen: dict[str, bytes]) -> None:
        self.sources: list[tuple[str, bytes]] = []  # with their paths
        self.skipped: list[str] = []
        self.size = 0
        for name, source in chosen.items():
            if name.lower().endswith(".zip"):
                self.unzip(name, source)
            else:
                self.make_room(len(source))
                self.sources.append((name, source))

    def make_room(self, size: int) -> None:
        self.size += size
        limits.room_for(len(self.sources) + 1, self.size)

    def unzip(self, name: str, source: bytes) -> None:
        try:
            with zipfile.ZipFile(io.BytesIO(source)) as archive:
                files = [each for each in archive.infolist() if not _NO_FILE.fullmatch(file_name(each.filename))]
                if not any(each.filename.lower().endswith(ENDINGS) for each in files):
                    raise BadInput(f"{quote(name)} has no YAML files in it")
                for each in files:
                    if not each.filename.lower().endswith(ENDINGS):
                        self.skipped.append(file_name(each.filename))
                    elif each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                        raise zipfile.BadZipFile  # only these can be unpacked a little at a time
                    else:
                        self.make_room(each.file_size)
                        self.sources.append((each.filename, archive.open(each).read(limits.LARGEST_FILE + 1)))
        except BadInput:
            raise
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
            raise BadInput(
                f"{quote(name)} is damaged, locked or of an unusual kind; unzip it, and choose its files"
            ) from None

    def texts(self) -> dict[str, str]:
        """By path. A saved result gives its scenario."""
        texts: dict[str, str] = {}
        for path, source in self.sources:
            text = as_yaml(Document(name=path, text=(was := text_of(source, file_name(path)))))
            path = path if text == was else re.sub(r"(?i)\.json$", ".yaml", path)
            if texts.get(path, text) != text:  # as when two zips have it
                path = posixpath.join(posixpath.dirname(path), free_name(file_name(path), map(file_name, texts)))
            texts[path] = text
        return texts


class Importing(BaseModel):
    files: Files = Field(default_factory=dict)
    # Those on the shelf whose texts are past its limits.
    unsent: list[FileName] = Field(default_factory=list, max_length=10 * limits.MOST_FILES)
    chosen: dict[str, Base64Bytes] = Field(min_length=1)
    replace: bool = False  # a file of the same name on the shelf; or else both are kept

    @property
    def shelved(self) -> dict[str, str | None]:
        return {**dict.fromkeys(self.unsent), **self.files}

    def placed(self, texts: dict[str, str]) -> dict[str, str]:
        """By their names on the shelf. Files that came together go on naming each other."""
        shelved = self.shelved
        spellings = {fold(name): name for name in shelved}
        names: dict[str, str] = {}
        for path in texts:
            name = free_name(file_name(path), names.values())
            names[path] = spellings.get(fold(name), name)
        by_name = {fold(file_name(path)): path for path in reversed(texts)}

        def new_name(path: str, said: str) -> str | None:
            beside = posixpath.normpath(posixpath.join(posixpath.dirname(path), said.replace("\\", "/")))
            found = beside if beside in texts else by_name.get(fold(file_name(said)))
            return names[found] if found and fold(names[found]) != fold(file_name(said)) else None

        while True:
            placed = {names[path]: following(text, partial(new_name, path)) for path, text in texts.items()}
            clashes = [path for path, name in names.items() if shelved.get(name, placed[name]) != placed[name]]
            if self.replace or not clashes:
                return placed
            for path in clashes:
                names[path] = free_name(file_name(path), [*shelved, *names.values()])

    def imported(self) -> dict[str, Any]:
        """The files to put on the shelf, the one to open, the shelf's that had their names, and what was left out."""
        placed = self.placed(texts := (unpacked := _Unpacking(self.chosen)).texts())
        shelf = self.files | placed
        limits.room_for(len(self.shelved | placed), sum(len(text.encode()) for text in shelf.values()))
        kinds = {
            name: Document.model_construct(name=name, text=text, files=shelf).likely_kind
            for name, text in placed.items()
        }
        drawn_on = {other for name, text in placed.items() for other in named_in(text, placed) if other != name}
        came_as = {fold(file_name(path)) for path in texts}
        return {
            "things": [{"name": name, "text": text, "kind": kinds[name]} for name, text in placed.items()],
            "open": min(placed, key=lambda name: (name in drawn_on, OPENED_FIRST.index(kinds[name]))),
            "clashes": [name for name in self.shelved if fold(name) in came_as and name not in placed],
            "skipped": unpacked.skipped,
        }
