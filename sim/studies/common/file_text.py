"""Scenarios as the text of files that people will read and edit."""

import os
from pathlib import Path
from typing import Any

from sim.errors import BadInput
from sim.names import fold, printable
from sim.scenario.bundle import examples
from sim.scenario.files.drafts import SECTIONS, Draft, extended
from sim.scenario.files.reader import Opened, Reader, open_text
from sim.scenario.files.sources import Disk, File
from sim.scenario.load import Source, document_of, drafts_of, load, open_file, subject_of
from sim.scenario.model.scenario import Subject
from sim.scenario.resolve.resolver import Resolver
from sim.scenario.syntax.tree import get, key_in
from sim.scenario.syntax.writer import as_file, plain


def yaml_text(document: dict[str, Any], comment: str | list[str]) -> str:
    comments = "".join(f"# {printable(line)}\n" for line in ([comment] if isinstance(comment, str) else comment))
    return comments + as_file(plain({key: value for key, value in document.items() if value}))


def changes_from(old: Any, new: Any) -> Any:
    """What, merged over `old`, gives `new`, if `new` drops no key."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    changed = (key for key in new if key_in(old, key) is None or plain(get(old, key)) != plain(new[key]))
    return {key: changes_from(get(old, key), new[key]) for key in changed}


def _edits(old: Draft, new: Draft) -> dict[str, Any]:
    document: dict[str, Any] = {"rules": changes_from(old.rules, new.rules)}
    before, after = Resolver(old).definitions, Resolver(new).definitions
    for section in SECTIONS:
        document[section] = {}
        for key, (name, body, *_) in after[section].items():
            was = before[section].get(key)
            if was is None or not isinstance(was.body, dict) or set(map(fold, was.body)) - set(map(fold, body)):
                document[section][name] = body
            elif changes := changes_from(was.body, body):
                document[section][name] = {"extends": name} | changes
    return {**document, **changes_from(extended(old.top, {}), extended(new.top, {}))}  # sides as mappings, which merge


def check_not_read(source: Source, path: Path) -> None:
    """A file that extends `source` can never take the place of one that `source` is made from."""
    subject_of(opened := open_file(source, examples(), "a scenario"))
    if File(str(path)).identity in (file.identity for file in opened.reader.opened):
        raise BadInput(f"{path}: the new file extends this one, so it cannot replace it; choose a new name")


def tuned_text(source: Source, tuned: Subject, path: Path, comment: str | list[str], tag: str = "tuned") -> str:
    """A file for `path` that extends `source` and holds only what differs in `tuned`.

    Some changes cannot be said that way, such as those to one fight of an adventure. The file then stands alone.
    """
    parent = os.fspath(source)
    if os.path.isfile(parent):
        old, folder = Path(parent).resolve(), path.parent.resolve()
        is_near = old.parts[:2] == folder.parts[:2] or old.parent == folder
        parent = (Path(os.path.relpath(old, folder)) if is_near else old).as_posix()
    edits = _edits(drafts_of(load(source))[0], drafts_of(tuned)[0])
    text = yaml_text({"extends": parent, "name": f"{tuned.name} ({tag})"} | edits, comment)
    whole = document_of(tuned) | {"name": f"{tuned.name} ({tag})"}
    try:
        # The file's folder may not exist yet, so this reading names the parent from here.
        _, file, document = open_text(text, str(path))
        opened = Opened(Reader(Disk()), file, document | {"extends": os.fspath(source)})
        is_faithful = document_of(subject_of(opened)) == whole
    except BadInput:
        is_faithful = False
    return text if is_faithful else yaml_text(whole, comment)
