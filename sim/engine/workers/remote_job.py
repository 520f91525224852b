"""What a cluster's worker is asked to do, wrapped so that the scheduler need not have Holotable installed."""

import pickle
import zlib
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from sim.engine.fingerprint import EDITED, PACKAGE, fingerprint, is_unedited
from sim.version import __version__

_fingerprint = cache(fingerprint)


def edition() -> str:
    """The version, with a hash of all the code and bundled data that can change a figure."""
    return f"{__version__} (rules {_fingerprint(PACKAGE)[:8] if is_unedited(PACKAGE) else EDITED})"


def perform(wanted: str, job: bytes) -> bytes | None:
    """Runs on a worker. None if the job is for another edition, or else what it gave and any complaint, pickled."""
    if wanted != edition():
        return None
    from distributed import get_worker

    from sim.engine import batch
    from sim.engine.kernel import compiler

    engine, work, arguments = pickle.loads(job)
    is_compiled, complaint = engine != "simpy", None
    try:
        if is_compiled:
            compiler.load()
    except compiler.NoNumba as error:
        is_compiled, complaint = False, f"on the worker at {get_worker().address}, {error}"
    return pickle.dumps((work(batch.prepare if is_compiled else lambda subject: subject, *arguments), complaint))


class Shared:
    """Stands for a value that many jobs carry. It is pickled once, and each worker unpickles it once."""

    def __init__(self, value: Any) -> None:
        self.packed = zlib.compress(pickle.dumps(value), 1)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpacked, (self.packed,)


@lru_cache(maxsize=4)
def _unpacked(packed: bytes) -> Any:
    return pickle.loads(zlib.decompress(packed))


class _Call:
    def __init__(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        self.call = function, arguments

    def __reduce__(self) -> tuple[Any, ...]:
        return self.call


def remote_call(function: Callable[..., Any], *arguments: Any) -> bytes:
    """Bytes that make this call when they are unpickled.

    A Dask scheduler unpickles every task. To it, this one is only `pickle.loads` of some bytes.
    """
    return pickle.dumps(_Call(function, arguments))
