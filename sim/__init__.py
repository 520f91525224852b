"""Holotable: a combat simulator for a d10 Star Wars tabletop game.

The names in `__all__` are the public interface. Every submodule is private.
"""

from importlib import import_module
from typing import Any

from sim.engine import fingerprint as _fingerprint  # noqa: F401 - first, to see the files as they are at start
from sim.study_list import STUDIES as _STUDIES
from sim.version import __version__

# The module of each public name. It is imported on first use, so that the command line starts quickly.
_HOMES = {
    "Watcher": "engine.workers.requests",
    "open_result": "report.opening",
    "save": "report.saving",
    "check": "scenario.check",
    "load": "scenario.load",
    "load_text": "scenario.load",
    "with_party": "scenario.load",
    "with_play": "scenario.load",
    "with_rules": "scenario.load",
    "without_entry": "scenario.load",
    "Adventure": "scenario.model.scenario",
    "Scenario": "scenario.model.scenario",
    "edit": "scenario.edit.paths",
    "value_at": "scenario.edit.paths",
    "BadInput": "errors",
    "library": "catalog.library",
    "new": "catalog.starter",
    "schema": "catalog.schema",
    "Interrupted": "studies.common.results",
    **_STUDIES,
}

__all__ = ["__version__", *_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'sim' has no attribute {name!r}")
    return getattr(import_module(f"sim.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
