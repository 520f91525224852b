"""What a cluster's worker is asked to do, wrapped so that the scheduler need not have Holotable installed."""

import pickle
from collections.abc import Callable
from functools import cache
from typing import Any

from sim.engine.fingerprint import EDITED, PACKAGE, fingerprint, is_unedited
from sim.version import __version__

_fingerprint = cache(fingerprint)


def edition() -> str:
    """The version, with a hash of all the code and bundled data that can change a figure."""
    return f"{__version__} (rules {_fingerprint(PACKAGE)[:8] if is_unedited(PACKAGE) else EDITED})"


def perform(wanted: str, job: bytes) -> bytes | None:
    """Runs on a worker. None if the job is for another edition, or else a pickled batch and any complaint."""
    if wanted != edition():
        return None
    from distributed import get_worker

    from sim.engine import batch
    from sim.engine.kernel import compiler

    engine, (subjects, seed, runs, first), seconds = pickle.loads(job)
    complaint = None
    if engine != "simpy":
        try:
            compiler.load()
            subjects = tuple(map(batch.prepare, subjects))
        except compiler.NoNumba as error:
            complaint = f"on the worker at {get_worker().address}, {error}"
    return pickle.dumps((batch.play_for(seconds, subjects, seed, first, runs), complaint))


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
