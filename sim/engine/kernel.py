"""Compiling the loop with numba, where numba can run."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from sim import rules
from sim.engine.fingerprint import EDITED, fingerprint
from sim.engine.ledger import COSTS, Campaign

Kernel = Callable[[int, int, int, int, int, int, bool], None]

NUMBA = "0.68."  # as pyproject.toml asks; where it asks for none, another may be there already

_lock = threading.Lock()


class NoNumba(Exception):
    """numba is missing or broken. A rule that does not compile is not this."""


@cache
def _numba_fault() -> str | None:
    try:
        import numba

        if numba.config.DISABLE_JIT:
            return "NUMBA_DISABLE_JIT is set"
        numba.njit(lambda: 1)()
    except Exception as error:  # numba fails in many ways where it cannot run
        return f"{type(error).__name__}: {error}".strip().splitlines()[0]
    return None if numba.__version__.startswith(NUMBA) else f"it is version {numba.__version__}, not {NUMBA}x"


@contextmanager
def _blaming() -> Iterator[None]:
    """A failure is numba's only if it cannot compile anything."""
    try:
        yield
    except Exception as error:
        if fault := _numba_fault():
            raise NoNumba(f"numba cannot run ({fault})") from error
        raise


def sources() -> list[str]:
    """All that goes into the kernel."""
    from sim.engine import kernel_cache, ledger, loop, lowering, memory, plain

    modules = (rules, kernel_cache, ledger, loop, lowering, memory, plain)
    return [__file__, *(place for each in modules for place in getattr(each, "__path__", [str(each.__file__)]))]


@cache
def _dispatcher() -> tuple[Any, str]:
    """The function to compile, and its key in the cache."""
    import numba

    from sim.engine.loop import play_batch, play_plain_fight
    from sim.engine.lowering import pointer_to, teach_rules

    teach_rules(play_batch, play_plain_fight)
    campaign_at, list_at = pointer_to(Campaign), pointer_to(list[int])

    def kernel(campaign: int, rows: int, halt: int, seed: int, first: int, runs: int, plain: bool) -> None:
        """Put each run's costs in its place in `rows`, unless another thread sets `halt`."""
        row = campaign_at(campaign).row
        for run in range(runs):
            if list_at(halt)[0]:
                return
            play_batch(campaign_at(campaign), row, seed, first + run, 1, plain)
            for cost in range(COSTS):
                list_at(rows)[run * COSTS + cost] = row[cost]

    return numba.njit(nogil=True, _nrt=False)(kernel), fingerprint(*sources())


def is_ready() -> bool:
    """Load the kernel if it is cached, and say whether it can now run without compiling."""
    with _lock, _blaming():
        from sim.engine.kernel_cache import restore

        dispatcher, key = _dispatcher()
        return bool(dispatcher.overloads) or restore(dispatcher, key)


@cache
def load() -> Kernel:
    is_ready()
    with _lock, _blaming():
        import numba

        from sim.engine.kernel_cache import keep

        dispatcher, key = _dispatcher()
        is_new = not dispatcher.overloads
        kernel: Kernel = dispatcher.compile((*[numba.int64] * 6, numba.boolean))
        if is_new and key != EDITED:
            keep(dispatcher, key)
    return kernel
