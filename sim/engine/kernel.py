"""Compiling the loop with numba, and keeping it in numba's cache."""

# mypy: allow-subclassing-any

import contextlib
import threading
from collections.abc import Callable
from functools import cache
from typing import Any

import numba
from numba.core import event

from sim.engine.fingerprint import fingerprint
from sim.engine.ledger import Campaign
from sim.engine.loop import play_batch
from sim.engine.lowering import pointer_to, teach_rules

SIGNATURE = "void(int64, int64, int64, int64, int64)"

_campaign_at = pointer_to(Campaign)
_rows_at = pointer_to(list[int])
_lock = threading.Lock()


class _NotCached(Exception):
    pass


class _StopAtCompile(event.Listener):
    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"] is _dispatcher():
            raise _NotCached

    def on_end(self, ended: Any) -> None:
        pass


@cache
def _dispatcher() -> Any:
    if numba.config.DISABLE_JIT:
        raise RuntimeError("NUMBA_DISABLE_JIT is set")
    teach_rules(play_batch)
    version = f"{fingerprint()} {numba.config.BOUNDSCHECK}"

    def kernel(campaign: int, rows: int, seed: int, first: int, runs: int) -> None:
        version  # noqa: B018 - numba keys its cache by the variables of a closure
        play_batch(_campaign_at(campaign), _rows_at(rows), seed, first, runs)

    dispatcher = numba.njit(nogil=True, _nrt=False)(kernel)
    with contextlib.suppress(RuntimeError):  # there is nowhere to write, so each process compiles
        dispatcher.enable_caching()
    return dispatcher


def is_ready() -> bool:
    """Load the kernel if it is cached, and say whether it can now run without compiling."""
    with _lock, contextlib.suppress(_NotCached), event.install_listener("numba:compile", _StopAtCompile()):
        _dispatcher().compile(SIGNATURE)
        return True
    return False


@cache
def load() -> Callable[[int, int, int, int, int], None]:
    with _lock:
        dispatcher = _dispatcher()
        try:
            return dispatcher.compile(SIGNATURE)  # type: ignore[no-any-return]
        except OSError:  # it compiled, but the cache could not be written
            return dispatcher.compile(SIGNATURE)  # type: ignore[no-any-return]
