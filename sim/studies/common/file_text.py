"""Scenarios as the text of files that people will read and edit."""

import os
import re
from pathlib import Path
from typing import Any

import yaml

from sim.errors import BadInput
from sim.names import fold, printable
from sim.scenario.files.reader import SECTIONS, Draft, Reader, examples
from sim.scenario.files.yaml_tree import get, key_in
from sim.scenario.load import Source, document_of, drafts_of, load, open_file, subject_of
from sim.scenario.model.scenario import Subject
from sim.scenario.resolve.resolver import Resolver

_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,17}")


def plain(value: Any) -> Any:
    """Without the places that the reader attaches, and with numbers and switches unquoted."""
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    if isinstance(value, str):
        return int(value) if _PLAIN_NUMBER.fullmatch(value) else {"true": True, "false": False}.get(value, str(value))
    return value


def yaml_text(document: dict[str, Any], comment: str) -> str:
    written = plain({key: value for key, value in document.items() if value})
    # The top level is always a block, even when it holds only plain values.
    parts = (
        yaml.safe_dump(
            {key: value},
            sort_keys=False,
            allow_unicode=True,
            width=110,
            default_flow_style=None if isinstance(value, dict | list) else False,
        )
        for key, value in written.items()
    )
    return f"# {printable(comment)}\n{''.join(parts)}"


def _changes(old: Any, new: Any) -> Any:
    """What, merged over `old`, gives `new`, if `new` drops no key."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    changed = (key for key in new if key_in(old, key) is None or plain(get(old, key)) != plain(new[key]))
    return {key: _changes(get(old, key), new[key]) for key in changed}


def _edits(old: Draft, new: Draft) -> dict[str, Any]:
    document: dict[str, Any] = {"rules": _changes(old.rules, new.rules)}
    before, after = Resolver(old).definitions, Resolver(new).definitions
    for section in SECTIONS:
        document[section] = {}
        for key, (name, body, *_) in after[section].items():
            was = before[section].get(key)
            if was is None or not isinstance(was.body, dict) or set(map(fold, was.body)) - set(map(fold, body)):
                document[section][name] = body
            elif changes := _changes(was.body, body):
                document[section][name] = {"extends": name} | changes
    return {**document, **_changes(old.top, new.top)}


def check_not_read(source: Source, path: Path) -> None:
    """A file that extends `source` can never take the place of one that `source` is made from."""
    reader, found, document = open_file(source, examples(), "a scenario")
    reader.draft(document)
    if os.path.realpath(path) in map(os.path.realpath, (found, *reader.drafts)):
        raise BadInput(f"{path}: the tuned file extends this one, so it cannot replace it; choose a new name")


def tuned_text(source: Source, tuned: Subject, path: Path, comment: str) -> str:
    """A file for `path` that extends `source` and holds only what differs in `tuned`.

    Some changes cannot be said that way, such as those to one fight of an adventure. The file then stands alone.
    """
    parent = os.fspath(source)
    if os.path.isfile(parent):
        old, folder = Path(parent).resolve(), path.parent.resolve()
        is_near = old.parts[:2] == folder.parts[:2] or old.parent == folder
        parent = (Path(os.path.relpath(old, folder)) if is_near else old).as_posix()
    edits = _edits(drafts_of(load(source))[0], drafts_of(tuned)[0])
    text = yaml_text({"extends": parent, "name": f"{tuned.name} (tuned)"} | edits, comment)
    whole = document_of(tuned) | {"name": f"{tuned.name} (tuned)"}
    try:
        # The file's folder may not exist yet, so this reading names the parent from here.
        reader = Reader(Path())
        document = reader.document(text.encode(errors="replace"), str(path)) | {"extends": os.fspath(source)}
        is_faithful = document_of(subject_of(document, reader, path.stem)) == whole
    except BadInput:
        is_faithful = False
    return text if is_faithful else yaml_text(whole, comment)
