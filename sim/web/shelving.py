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


def _unzipped(name: str, source: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(source)) as archive:
            wanted = [
                each
                for each in archive.infolist()
                if each.filename.lower().endswith((".yaml", ".yml")) and not file_name(each.filename).startswith(".")
            ]
            if not wanted:
                raise BadInput(f"{quote(name)} has no YAML files in it")
            if any(each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in wanted):
                raise zipfile.BadZipFile  # only these can be unpacked a little at a time
            limits.room_for(len(wanted), sum(each.file_size for each in wanted))
            return {each.filename: archive.open(each).read(limits.LARGEST_FILE + 1) for each in wanted}
    except BadInput:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise BadInput(
            f"{quote(name)} is damaged, locked or of an unusual kind; unzip it, and choose its files"
        ) from None


class Importing(BaseModel):
    files: Files = Field(default_factory=dict)
    chosen: dict[str, Base64Bytes] = Field(min_length=1)
    replace: bool = False  # a file of the same name on the shelf; or else both are kept

    def texts(self) -> dict[str, str]:
        """By path. A saved result gives its scenario."""
        texts = {}
        for name, source in self.chosen.items():
            for path, each in (_unzipped(name, source) if name.lower().endswith(".zip") else {name: source}).items():
                text = as_yaml(Document(name=path, text=(was := text_of(each, file_name(path)))))
                texts[path if text == was else re.sub(r"(?i)\.json$", ".yaml", path)] = text
        limits.room_for(len(texts), 0)
        return texts

    def placed(self, texts: dict[str, str]) -> dict[str, str]:
        """By their names on the shelf. Files that came together go on naming each other."""
        shelved = {fold(name): name for name in self.files}
        names: dict[str, str] = {}
        for path in texts:
            name = free_name(file_name(path), names.values())
            names[path] = shelved.get(fold(name), name)
        by_name = {fold(file_name(path)): path for path in reversed(texts)}

        def new_name(path: str, said: str) -> str | None:
            beside = posixpath.normpath(posixpath.join(posixpath.dirname(path), said.replace("\\", "/")))
            found = beside if beside in texts else by_name.get(fold(file_name(said)))
            return names[found] if found and fold(names[found]) != fold(file_name(said)) else None

        while True:
            placed = {names[path]: following(text, partial(new_name, path)) for path, text in texts.items()}
            clashes = [path for path, name in names.items() if self.files.get(name, placed[name]) != placed[name]]
            if self.replace or not clashes:
                return placed
            for path in clashes:
                names[path] = free_name(file_name(path), [*self.files, *names.values()])

    def imported(self) -> dict[str, Any]:
        """The files to put on the shelf, the one to open, and those on the shelf whose names they also had."""
        placed = self.placed(texts := self.texts())
        shelf = self.files | placed
        limits.room_for(len(shelf), sum(len(text.encode()) for text in shelf.values()))
        kinds = {
            name: Document.model_construct(name=name, text=text, files=shelf).likely_kind
            for name, text in placed.items()
        }
        drawn_on = {other for name, text in placed.items() for other in named_in(text, placed) if other != name}
        came_as = {fold(file_name(path)) for path in texts}
        return {
            "things": [{"name": name, "text": text, "kind": kinds[name]} for name, text in placed.items()],
            "open": min(placed, key=lambda name: (name in drawn_on, OPENED_FIRST.index(kinds[name]))),
            "clashes": [name for name in self.files if fold(name) in came_as and name not in placed],
        }
