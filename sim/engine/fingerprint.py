"""Hashes of the code that this process runs. `import sim` imports this first, before any code that it covers."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress

PACKAGE = os.path.abspath(sys.modules["sim"].__path__[0])
# These cannot change a figure. Only an installed package has `examples`, and it must match a checkout.
_SKIPPED = ("cli", "web", "report", "examples", "__pycache__")

EDITED = f"edited-{os.urandom(4).hex()}"
"""The fingerprint of files that have changed under this process. It matches no other process's."""


def _files(place: str) -> Iterator[str]:
    if os.path.isfile(place):
        yield place
    for folder, folders, names in os.walk(place):
        folders[:] = [name for name in folders if name not in _SKIPPED and name[0] != "."]
        yield from (os.path.join(folder, name) for name in names if name.endswith((".py", ".yaml")) and name[0] != ".")


def _stamps(*places: str) -> dict[str, tuple[int, int]]:
    stats = {path: os.stat(path) for place in places for path in _files(os.path.abspath(place))}
    return {path: (stat.st_mtime_ns, stat.st_size) for path, stat in stats.items()}


_AT_START = _stamps(PACKAGE)


def fingerprint(*places: str) -> str:
    """A hash of the code and data in these files and folders of the package, at any depth.

    Modules are imported at different times, so after an edit the files no longer tell which code is running.
    """
    import hashlib  # not at the top, where even --help would wait for it

    with suppress(FileNotFoundError):
        texts = []
        for path in _stamps(*places):
            with open(path, encoding="utf-8") as file:
                texts.append(f"{os.path.relpath(path, PACKAGE).replace(os.sep, '/')}\0{file.read()}")
        if is_unedited(*places):
            return hashlib.sha256("\0".join(sorted(texts)).encode()).hexdigest()[:16]
    return EDITED


def is_unedited(*places: str) -> bool:
    return _stamps(*places).items() <= _AT_START.items()
