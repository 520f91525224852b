"""Compiling the loop with numba, and keeping it in numba's cache."""

# mypy: allow-subclassing-any

import contextlib
import threading
from collections.abc import Callable
from functools import cache
from typing import Any

import numba
from numba.core.caching import FunctionCache

from sim.engine.fingerprint import fingerprint
from sim.engine.ledger import Campaign
from sim.engine.loop import play_batch, play_plain_fight
from sim.engine.lowering import pointer_to, teach_rules

Kernel = Callable[[int, int, int, int, int, bool], None]

PARAMETERS = (*[numba.int64] * 5, numba.boolean)

_campaign_at = pointer_to(Campaign)
_rows_at = pointer_to(list[int])
_lock = threading.Lock()


class _Cache(FunctionCache):
    """A cache that is damaged or cannot be written costs a compile, and nothing worse."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # numba's own method first imports its whole standard library, which takes most of a second.
        try:
            return self._load_overload(sig, target_context)
        except Exception:
            with contextlib.suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with contextlib.suppress(OSError):
            super().save_overload(sig, data)


@cache
def _dispatcher() -> Any:
    if numba.config.DISABLE_JIT:
        raise RuntimeError("NUMBA_DISABLE_JIT is set")
    teach_rules(play_batch, play_plain_fight)

    def kernel(campaign: int, rows: int, seed: int, first: int, runs: int, plain: bool) -> None:
        play_batch(_campaign_at(campaign), _rows_at(rows), seed, first, runs, plain)

    # The name keys the cache.
    kernel.__qualname__ = f"kernel_{fingerprint()}{'_checked' if numba.config.BOUNDSCHECK else ''}"
    dispatcher = numba.njit(nogil=True, _nrt=False)(kernel)
    with contextlib.suppress(RuntimeError):  # there is nowhere to write, so each process compiles
        dispatcher._cache = _Cache(kernel)
    return dispatcher


def is_ready() -> bool:
    """Load the kernel if it is cached, and say whether it can now run without compiling."""
    with _lock:
        dispatcher = _dispatcher()
        if not dispatcher.overloads and (cached := dispatcher._cache.load_overload(PARAMETERS, dispatcher.targetctx)):
            dispatcher.add_overload(cached)
        return bool(dispatcher.overloads)


@cache
def load() -> Kernel:
    with _lock:
        kernel: Kernel = _dispatcher().compile(PARAMETERS)
    return kernel
