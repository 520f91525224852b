"""Files are written whole or not at all, and replace nothing unasked."""

import os
import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain, count
from pathlib import Path

from sim.errors import BadInput

Where = str | os.PathLike[str]


class _Taken(BadInput):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path}: this file exists already; choose another name, or add --force to replace it")


def _draft_in(folder: Path) -> Path:
    return folder / f".{secrets.token_hex(8)}.part"


@contextmanager
def _refusing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"{path}: cannot write here ({error.strerror}); choose another place") from None


def check_folder(folder: Where) -> Path:
    """Refuse a folder that could not be made or written in. Makes nothing."""
    if not os.fspath(folder).strip():
        raise BadInput("the folder to save in has no name; use . for this one")
    path = Path(os.path.expanduser(folder))
    nearest = next((each for each in (path, *path.parents) if os.path.lexists(each)), path)
    with _refusing(path):
        if not nearest.is_dir():
            raise BadInput(f"{nearest}: this is a file, so results cannot be saved in it; name a folder")
        path.exists()  # raises for a name that is too long
        probe = _draft_in(nearest)  # not by tempfile, which on Windows takes a refusal for a clash and tries on and on
        try:
            open(probe, "x").close()
        finally:
            with suppress(OSError):
                probe.unlink()
    return path


def check_new(path: Where, force: bool = False) -> Path:
    """Refuse a file that `write_new` would refuse, before any work is done for it."""
    path = Path(os.path.expanduser(path))
    check_folder(path.parent)
    if os.path.isdir(path):
        raise BadInput(f"{path}: this is a folder; name a file")
    if os.path.lexists(path) and not force:
        raise _Taken(path)
    return path


def write_all(texts: Mapping[Path, str | bytes], force: bool = False) -> None:
    """Every file or none: each is written beside its place, and all are then moved in."""
    drafts = {}
    with ExitStack() as always, ExitStack() as on_failure:
        for given, text in texts.items():
            path = check_new(given, force)
            with _refusing(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                draft = drafts[path] = _draft_in(path.parent)
                always.callback(draft.unlink, missing_ok=True)
                draft.write_bytes(text if isinstance(text, bytes) else text.encode(errors="replace"))
        for path in drafts:
            with _refusing(path):
                try:
                    path.touch(exist_ok=False)  # claims the name, should another program want it too
                    on_failure.callback(path.unlink)
                except FileExistsError:
                    if not force:
                        raise _Taken(path) from None
        for path, draft in drafts.items():
            with _refusing(path):
                draft.replace(path)
        on_failure.pop_all()


def numbered(stem: str) -> Iterator[str]:
    return chain([stem], (f"{stem}-{number}" for number in count(2)))


def write_first_free(choices: Iterable[Mapping[Path, str | bytes]], force: bool = False) -> list[Path]:
    """Write the first set of files whose names are all free, even if other programs are choosing at the same time."""
    for texts in choices:
        if force or not any(map(os.path.lexists, texts)):
            with suppress(_Taken):
                write_all(texts, force)
                return list(texts)
    raise BadInput("every name is taken; choose another place")


def remove(path: Path) -> None:
    with _refusing(path):
        path.unlink(missing_ok=True)


def write_new(path: Where, text: str, force: bool = False) -> None:
    write_all({Path(path): text}, force)
