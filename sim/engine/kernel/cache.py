"""Keeping a compiled function on disk. A file that is damaged or cannot be written costs a compile, and no more.

numba's own cache would miss an edit to a rule, and runs a damaged file as it finds it.
"""

import hashlib
import os
import pickle
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

import llvmlite
import numba
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from numba.misc.appdirs import user_cache_dir

CHECKSUM = hashlib.sha256().digest_size


def folders() -> list[Path]:
    if numba.config.CACHE_DIR:
        return [Path(numba.config.CACHE_DIR)]
    return [Path(__file__).parent / "__pycache__", Path(user_cache_dir("holotable", appauthor=False))]


def _name(dispatcher: Any, key: str) -> str:
    tools = sys.implementation.cache_tag, numba.__version__, llvmlite.__version__, bool(numba.config.BOUNDSCHECK)
    machine = dispatcher.targetctx.codegen().magic_tuple()
    return f"kernel-{key}-{hashlib.sha256(repr((tools, machine)).encode()).hexdigest()[:8]}.nbc"


def sealed(dispatcher: Any, key: str) -> bytes:
    """A checksum, then a numba function's compiled code. The checksum covers the key and the tools too."""
    [compiled] = dispatcher.overloads.values()
    code: bytes = dumps(compiled._reduce())
    return _checksum(dispatcher, key, code) + code


def _checksum(dispatcher: Any, key: str, code: bytes) -> bytes:
    return hashlib.sha256(_name(dispatcher, key).encode() + code).digest()


def adopt(dispatcher: Any, key: str, offered: bytes) -> bool:
    """Give a numba function this sealed code, if it is whole and was made for this key."""
    checksum, code = offered[:CHECKSUM], offered[CHECKSUM:]
    if is_sound := checksum == _checksum(dispatcher, key, code):
        dispatcher.add_overload(CompileResult._rebuild(dispatcher.targetctx, *pickle.loads(code)))
    return is_sound


def restore(dispatcher: Any, key: str) -> bool:
    """Give a numba function the code that was kept under this key, and say whether there was any."""
    for folder in folders():
        with suppress(OSError):
            if adopt(dispatcher, key, (folder / _name(dispatcher, key)).read_bytes()):
                return True
    return False


def keep(dispatcher: Any, key: str, code: bytes) -> None:
    """Save it in the first folder that can be written. It is renamed into place, so nobody reads half a file."""
    for folder in folders():
        draft = folder / f"{uuid4().hex}.tmp"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(code)
            os.replace(draft, folder / _name(dispatcher, key))
            return
        except OSError:
            with suppress(OSError):
                draft.unlink()
