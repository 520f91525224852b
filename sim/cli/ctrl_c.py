"""When Ctrl-C stops the work at hand, and when it has to wait."""

import signal
import sys
import threading
import time
from _thread import interrupt_main
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

DOUBLE_TAP = 1.0  # seconds


class Stopped(Exception):
    """Ctrl-C ended a command, which has printed and saved what it had."""


def is_ours() -> bool:
    """Whether we may handle Ctrl-C: only in the main thread, and not in a shell's background job, which ignores it."""
    is_main = threading.current_thread() is threading.main_thread()
    return is_main and signal.getsignal(signal.SIGINT) not in (signal.SIG_IGN, None)


@contextmanager
def _calling(on_press: Callable[[], None]) -> Iterator[None]:
    with ExitStack() as after:
        if is_ours():
            after.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, lambda *_: on_press()))
        yield


@contextmanager
def held() -> Iterator[list[float]]:
    """Inside this block Ctrl-C stops nothing. The time of each press is added to the list."""
    presses: list[float] = []
    with _calling(lambda: presses.append(time.monotonic())):
        yield presses


@contextmanager
def heeded() -> Iterator[None]:
    """Ctrl-C raises KeyboardInterrupt in here. A double tap counts once, so that a study can gather what it has."""
    presses: list[float] = []
    report = sys.unraisablehook

    def on_press() -> None:
        if not presses or time.monotonic() - presses[-1] > DOUBLE_TAP:
            presses.append(time.monotonic())
            raise KeyboardInterrupt

    def on_unraisable(lost: Any) -> None:
        """Python drops an exception raised inside a `__del__`. If that was Ctrl-C, raise it again shortly."""
        if lost.exc_type is KeyboardInterrupt:
            presses.clear()
            threading.Timer(0.05, interrupt_main).start()
        else:
            report(lost)

    sys.unraisablehook = on_unraisable
    try:
        with _calling(on_press):
            yield
    except Exception:
        if presses:  # Ctrl-C in the middle of an import can come out as any other error
            raise KeyboardInterrupt from None
        raise
    finally:
        sys.unraisablehook = report
