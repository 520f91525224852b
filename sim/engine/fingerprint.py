"""A hash of the code that decides fights."""

import hashlib
from functools import cache
from pathlib import Path

_ENGINE = Path(__file__).parent
_KERNEL_FILES = ("kernel.py", "ledger.py", "loop.py", "lowering.py", "memory.py", "plain.py")


@cache
def fingerprint() -> str:
    """It keys the kernel's cache, which by itself would miss an edit to a rule."""
    paths = [*sorted((_ENGINE.parent / "rules").glob("*.py")), *(_ENGINE / name for name in _KERNEL_FILES)]
    return hashlib.sha256("\0".join(path.read_text(encoding="utf-8") for path in paths).encode()).hexdigest()[:16]
