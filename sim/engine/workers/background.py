"""Threads that never hold up Ctrl-C or the exit, as those of a ThreadPoolExecutor would."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any, TypeVar

Answer = TypeVar("Answer")


class Background:
    def __init__(self, size: int = 1) -> None:
        self.size, self.started = size, 0
        self.calls: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = SimpleQueue()

    def submit(self, call: Callable[[], Answer]) -> Future[Answer]:
        future: Future[Answer] = Future()
        self.calls.put((future, call))
        if self.started < self.size:
            self.started += 1
            threading.Thread(target=self._work, daemon=True).start()
        return future

    def _work(self) -> None:
        for future, call in iter(self.calls.get, None):
            try:
                future.set_result(call())
            except BaseException as error:
                future.set_exception(error)

    def close(self) -> None:
        """The threads end once they have made the calls already submitted. This does not wait for them."""
        for _ in range(self.started):
            self.calls.put(None)
