"""What a cluster's worker is asked to do, wrapped so that only the worker need have Holotable."""

import hashlib
import pickle
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from sim.engine.fingerprint import fingerprint
from sim.version import __version__


@cache
def edition() -> str:
    """Workers pack and tally fights as well as play them, so this covers the whole engine."""
    sources = (path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.glob("*.py")))
    return f"{__version__} (rules {hashlib.sha256(chr(0).join([fingerprint(), *sources]).encode()).hexdigest()[:8]})"


def perform(wanted: str, job: bytes) -> bytes | None:
    """Runs on a worker: the job's pickled scores, or None if the job is for another edition."""
    if wanted != edition():
        return None
    from sim.engine.runner import Runner

    engine, order = pickle.loads(job)
    with Runner(engine, workers=1) as runner:
        [scores] = runner.play([order])
    return pickle.dumps(scores)


class _Call:
    def __init__(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        self.call = function, arguments

    def __reduce__(self) -> tuple[Any, ...]:
        return self.call


def errand(function: Callable[..., Any], *arguments: Any) -> bytes:
    """Bytes that make this call when they are unpickled.

    A Dask scheduler unpickles every task. To it, this one is only `pickle.loads` of some bytes.
    """
    return pickle.dumps(_Call(function, arguments))
