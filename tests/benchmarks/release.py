"""The first release, unpacked beside the checkout from git history, for benchmarks to measure against."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]
COMMIT = "ebd0893"


@cache
def folder():
    """Kept between runs, with its compiled kernel."""
    path = Path(tempfile.gettempdir()) / f"holotable-{COMMIT}"
    if not (path / "pyproject.toml").exists():
        archive = subprocess.check_output(["git", "archive", COMMIT], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(path)
    return path


def versions():
    """Where each version's `sim` is."""
    return {"release": folder(), "checkout": ROOT}


def python(version, *arguments, env=None, **options):
    """Start Python with that version's `sim`. The options are those of `subprocess.Popen`."""
    environment = os.environ | {"PYTHONPATH": str(versions()[version])} | (env or {})
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    return subprocess.Popen([sys.executable, "-P", *map(str, arguments)], env=environment, **options)
