"""Keeping machine code on disk. A file that is damaged or cannot be written costs a compile, and no more.

numba's own cache would miss an edit to a rule, runs a damaged file as it finds it, and needs numba imported.
"""

import hashlib
import os
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from uuid import uuid4

import llvmlite

from sim.engine.kernel.machine_code import processor

CHECKSUM = hashlib.sha256().digest_size
SETTINGS = ("BOUNDSCHECK", "CPU_FEATURES", "CPU_NAME", "DEBUGINFO", "DISABLE_JIT", "ENABLE_AVX", "OPT")  # numba's


def _users_folder() -> Path:
    if sys.platform == "win32":
        return Path(os.path.expandvars("%LOCALAPPDATA%"), "holotable", "Cache")
    if sys.platform == "darwin":
        return Path(os.path.expanduser("~/Library/Caches"), "holotable")
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "holotable")


def folders() -> list[Path]:
    if named := os.environ.get("NUMBA_CACHE_DIR"):
        return [Path(named)]
    return [Path(__file__).parent / "__pycache__", _users_folder()]


def _numba_version() -> bytes:
    """The file that states it, read without importing numba."""
    with suppress(OSError):
        if (spec := find_spec("numba")) and spec.origin:
            return Path(spec.origin).with_name("_version.py").read_bytes()
    return b""


def _name(key: str) -> str:
    settings = [os.environ.get(f"NUMBA_{name}") for name in SETTINGS]
    tools = sys.implementation.cache_tag, _numba_version(), llvmlite.__version__, settings, processor()
    return f"kernel-{key}-{hashlib.sha256(repr(tools).encode()).hexdigest()[:8]}.nbc"


def sealed(key: str, code: bytes) -> bytes:
    """A checksum, then the code. The checksum covers the key and the tools too."""
    return hashlib.sha256(_name(key).encode() + code).digest() + code


def unsealed(key: str, offered: bytes) -> bytes | None:
    """The code, if it is whole and was made for this key."""
    code = offered[CHECKSUM:]
    return code if offered == sealed(key, code) else None


def restore(key: str) -> bytes | None:
    """The code that was kept under this key, if there is any."""
    for folder in folders():
        with suppress(OSError):
            if code := unsealed(key, (folder / _name(key)).read_bytes()):
                return code
    return None


def keep(key: str, code: bytes) -> None:
    """Save it in the first folder that can be written. It is renamed into place, so nobody reads half a file."""
    for folder in folders():
        draft = folder / f"{uuid4().hex}.tmp"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(sealed(key, code))
            os.replace(draft, folder / _name(key))
            return
        except OSError:
            with suppress(OSError):
                draft.unlink()
