"""A real Dask scheduler and workers, as separate processes that listen on 127.0.0.1 alone."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import sim

# Dask serves a few HTTP routes even with no dashboard, and by default on every interface.
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
THIS_HOLOTABLE = Path(sim.__file__).parent.parent


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return found


class Loopback:
    def __init__(self, folder):
        self.folder, self.processes = Path(folder), []
        self.no_holotable = self.folder / "bare"
        (self.no_holotable / "sim").mkdir(parents=True)
        (self.no_holotable / "sim" / "__init__.py").write_text("raise ModuleNotFoundError(\"No module named 'sim'\")")

    def __enter__(self):
        from distributed import Client

        card = self.folder / "scheduler.json"
        self.scheduler = self._start(["scheduler", "--port", "0", "--scheduler-file", card], self.no_holotable)
        try:
            wait_for(lambda: card.exists() and card.read_text().rstrip().endswith("}"))
            self.address = json.loads(card.read_text())["address"]
            self.client = Client(self.address, set_as_default=False)
        except BaseException:
            self.scheduler.kill()
            raise
        return self

    def __exit__(self, *_):
        try:
            self.client.close()
        finally:
            for process in self.processes:
                process.kill()
                process.wait()

    def _start(self, arguments, holotable):
        """In an empty folder, so that it can read no scenario file."""
        home = self.folder / f"process-{len(self.processes)}"
        home.mkdir()
        environment = os.environ | {"PYTHONPATH": str(holotable), "DASK_TEMPORARY_DIRECTORY": str(home)}
        with (home / "log").open("w") as log:
            command = [sys.executable, "-m", "dask", *map(str, arguments), *LOOPBACK]
            self.processes.append(subprocess.Popen(command, cwd=home, env=environment, stdout=log, stderr=log))
        return self.processes[-1]

    def add_workers(self, count=1, holotable=THIS_HOLOTABLE):
        before = len(self.client.nthreads())
        workers = [
            self._start(["worker", self.address, "--nthreads", "1", "--no-nanny"], holotable) for _ in range(count)
        ]
        wait_for(lambda: len(self.client.nthreads()) == before + count)
        return workers

    def kill_worker(self, worker):
        before = len(self.client.nthreads())
        worker.kill()
        wait_for(lambda: len(self.client.nthreads()) < before)
