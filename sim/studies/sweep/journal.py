"""The finished cells of a sweep, saved as it goes so that it can carry on after a stop."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sim.engine.workers.remote_job import edition
from sim.errors import BadInput


def hash_of(data: Any) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]


def key_of(*facts: Any) -> str:
    """A hash of all that decides a sweep's figures but its seed."""
    return hash_of([edition(), *facts])


def journals_in(folder: Path, key: str = "*") -> list[Path]:
    """The latest first."""
    found = (path for path in folder.glob(f"sweep-{key}-*.journal") if path.stem.rpartition("-")[2].isdecimal())
    saved_at = {}
    for path in found:
        with suppress(FileNotFoundError):  # another sweep has just finished
            saved_at[path] = path.stat().st_mtime
    return sorted(saved_at, key=saved_at.__getitem__, reverse=True)


def unfinished_seed(folder: Path, key: str) -> int | None:
    return next((int(path.stem.rpartition("-")[2]) for path in journals_in(folder, key)), None)


class Journal:
    """A line for each cell: a checksum, the cell's place in the grid, and its figures. It is only ever added to."""

    def __init__(self, folder: Path, key: str, seed: int) -> None:
        self.path = folder / f"sweep-{key}-{seed}.journal"

    def _checksum(self, entry: bytes) -> bytes:
        return hashlib.sha256(self.path.name.encode() + entry).hexdigest()[:8].encode()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise BadInput(
                f"{self.path}: cannot keep the sweep's progress here ({error.strerror}); "
                "put that right, and the same command will carry on from the cells already saved"
            ) from None

    def read(self) -> Iterator[tuple[int, bytes]]:
        """A line that was cut short or damaged is passed over, so its cell is played again."""
        with self._explaining(), suppress(FileNotFoundError), self.path.open("rb") as file:
            for line in file:
                checksum, _, entry = line.strip().partition(b" ")
                if checksum == self._checksum(entry):
                    place, _, figures = entry.partition(b" ")
                    yield int(place), figures

    def add(self, place: int, figures: str) -> None:
        entry = f"{place} {figures}".encode()
        with self._explaining():
            if not self.path.parent.is_dir():
                self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as file:
                file.write(b"\n%s %s" % (self._checksum(entry), entry))  # the break comes first, to end a torn line

    def discard(self) -> None:
        with self._explaining():
            self.path.unlink(missing_ok=True)
