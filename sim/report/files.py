"""Files are written whole or not at all, and replace nothing unasked."""

import os
import secrets
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from sim.scenario.problems import BadInput

Where = str | os.PathLike[str]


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
        TemporaryFile(dir=nearest).close()
    return path


def check_new(path: Where, force: bool = False) -> Path:
    """Refuse a file that `write_new` would refuse, before any work is done for it."""
    path = Path(os.path.expanduser(path))
    check_folder(path.parent)
    if os.path.isdir(path):
        raise BadInput(f"{path}: this is a folder; name a file")
    if os.path.lexists(path) and not force:
        raise BadInput(f"{path}: this file exists already; choose another name, or add --force to replace it")
    return path


def write_all(texts: Mapping[Path, str], force: bool = False) -> None:
    """Every file or none: each is written beside its place, and all are then moved in."""
    drafts = {}
    with ExitStack() as always, ExitStack() as on_failure:
        for given, text in texts.items():
            path = check_new(given, force)
            with _refusing(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                draft = drafts[path] = path.with_name(f".{secrets.token_hex(8)}.part")
                always.callback(draft.unlink, missing_ok=True)
                draft.write_bytes(text.encode(errors="replace"))
        for path, draft in drafts.items():
            with _refusing(path):
                if not (force and os.path.lexists(path)):
                    path.touch(exist_ok=False)  # claims the name, should another program want it too
                    on_failure.callback(path.unlink)
                draft.replace(path)
        on_failure.pop_all()


def write_new(path: Where, text: str, force: bool = False) -> None:
    write_all({Path(path): text}, force)
