"""Compiling the loop with numba, where numba can run. A kernel that is cached is loaded without it."""

import atexit
import gc
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

from sim import rules
from sim.engine import ledger, seats, sums
from sim.engine.fingerprint import EDITED, fingerprint
from sim.engine.ledger import COSTS, Campaign
from sim.rules.base import RULES

Kernel = Callable[[int, int, int, int, int, int], None]

NUMBA = "0.68."  # the release that pyproject.toml pins; on a platform with no pin, another may be installed

_lock = threading.Lock()  # held while numba or LLVM works in this process
_loading = threading.Lock()
_compilers: list[subprocess.Popen[bytes]] = []
_loaded: list[Kernel] = []


@atexit.register
def _stop_compiling() -> None:
    """Wait for numba first, since a process crashes if it exits while one of its threads is in LLVM."""
    with suppress(KeyboardInterrupt):
        _lock.acquire()
    for compiler in _compilers:
        compiler.kill()


class NoNumba(Exception):
    """numba is missing or broken. A rule that does not compile is not this."""


def _numba() -> Any:
    import numba

    if numba.config.DISABLE_JIT:
        raise RuntimeError("NUMBA_DISABLE_JIT is set")
    return numba


@cache
def _numba_fault() -> str | None:
    try:
        numba = _numba()
        numba.njit(lambda: 1)()
    except Exception as error:  # numba fails in many ways where it cannot run
        return f"{type(error).__name__}: {error}".strip().splitlines()[0]
    return None if numba.__version__.startswith(NUMBA) else f"it is version {numba.__version__}, not {NUMBA}x"


@contextmanager
def _detecting_no_numba() -> Iterator[None]:
    """Turn a failure into NoNumba only if numba cannot compile anything. Otherwise a rule is at fault."""
    try:
        yield
    except Exception as error:
        if fault := _numba_fault():
            raise NoNumba(f"numba cannot run ({fault})") from error
        raise


def sources() -> list[str]:
    """The files and folders that the kernel is compiled from."""
    return [*rules.__path__, os.path.dirname(__file__), ledger.__file__, seats.__file__, sums.__file__]


@cache
def _key() -> str:
    return fingerprint(*sources())


@cache
def _function() -> Kernel:
    """What numba compiles."""
    from sim.engine.kernel.loop import play_run
    from sim.engine.kernel.lowering import pointer_to

    campaign_at, list_at = pointer_to(Campaign), pointer_to(list[int])

    def kernel(campaign: int, rows: int, halt: int, seed: int, first: int, runs: int) -> None:
        """The first three are addresses. Each run's costs go in a row of `rows`, until another thread sets `halt`."""
        costs = campaign_at(campaign).costs
        for run in range(runs):
            if list_at(halt)[0]:
                return
            play_run(campaign_at(campaign), seed, first + run)
            for cost in range(COSTS):
                list_at(rows)[run * COSTS + cost] = costs[cost]

    return kernel


def _link(code: bytes | None) -> None:
    from sim.engine.kernel.machine_code import linked

    if code:
        _loaded.append(linked(code))


def _compile() -> bytes:
    _numba()
    from sim.engine.kernel.linking import compiled

    return compiled(_function(), RULES)


def is_ready() -> bool:
    """Load the kernel if it is cached, and say whether it can now run without compiling."""
    with _lock, _detecting_no_numba():
        from sim.engine.kernel.cache import restore

        if not _loaded:
            _link(restore(_key()))
        if not _loaded:
            _numba()  # so that nobody is told to wait for a compile that cannot start
        return bool(_loaded)


def _compile_for_parent() -> None:
    from sim.engine.kernel.cache import keep, sealed

    gc.disable()  # numba makes millions of objects, and this process soon ends
    key, code = _key(), _compile()
    keep(key, code)
    sys.stdout.buffer.write(sealed(key, code))  # for the parent, in case no cache folder could be written
    sys.stdout.buffer.flush()
    os._exit(0)  # the parent is waiting, and freeing those objects takes seconds


def _compile_in_subprocess() -> None:
    """LLVM cannot be interrupted, but a process can be killed."""
    from sim.engine.kernel.cache import unsealed

    if _key() == EDITED:  # the files no longer hold this process's code
        return
    with _lock:
        compiler = subprocess.Popen(
            [sys.executable, "-P", "-c", f"import {__name__} as compiler; compiler._compile_for_parent()"],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # Ctrl-C is for this process alone.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        _compilers.append(compiler)
    code, _ = compiler.communicate()
    with _lock:
        _link(unsealed(_key(), code))


@cache
def load() -> Kernel:
    """The kernel, from the cache or newly compiled."""
    with _loading:
        if not is_ready():
            with suppress(OSError):
                _compile_in_subprocess()
        with _lock, _detecting_no_numba():
            if not _loaded:
                _link(_compile())  # if the subprocess failed, this shows the error
            return _loaded[0]
