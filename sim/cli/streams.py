"""Standard output and standard error, made safe against closed pipes, full disks and narrow encodings."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO


class CannotPrint(Exception):
    """Standard output failed. Not an OSError, since rich and typer would each catch that in their own way."""


class _Closed(io.StringIO):
    """Stands for a stream that the program was started without."""

    def write(self, text: str) -> int:
        raise OSError(errno.EBADF, os.strerror(errno.EBADF))


class _Stream:
    def __init__(self, stream: TextIO | None, is_vital: bool) -> None:
        self.stream, self.is_vital = stream or _Closed(), is_vital
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if self.is_vital:
                raise CannotPrint(error.strerror) from None

    def write(self, text: str) -> int:
        with self._guarded():
            self.stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._guarded():
            self.stream.flush()

    def finish(self) -> None:
        try:
            self.stream.flush()
        except OSError:
            with suppress(OSError):
                self.stream.close()  # or Python would try again as it exits, and complain


@contextmanager
def standard_streams() -> Iterator[None]:
    """Files and pipes get UTF-8. A message that cannot be written is dropped, so that it stops no work."""
    out, err = _Stream(sys.stdout, is_vital=True), _Stream(sys.stderr, is_vital=False)
    try:
        with redirect_stdout(out), redirect_stderr(err):
            yield
    finally:
        out.finish()
        err.finish()
