"""Holotable: a combat simulator for a d10 Star Wars tabletop game.

The names in `__all__` are the public interface. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sim.engine import fingerprint as _fingerprint  # noqa: F401 - it notes the files before they are imported
from sim.version import __version__

if TYPE_CHECKING:
    from sim.catalog.library import library as library
    from sim.catalog.schema import schema as schema
    from sim.catalog.starter import new as new
    from sim.engine.workers.requests import Watcher as Watcher
    from sim.errors import BadInput as BadInput
    from sim.report.opening import open_result as open_result
    from sim.report.saving import save as save
    from sim.scenario.check import check as check
    from sim.scenario.edit.paths import edit as edit
    from sim.scenario.edit.paths import value_at as value_at
    from sim.scenario.load import load as load
    from sim.scenario.load import load_text as load_text
    from sim.scenario.load import with_party as with_party
    from sim.scenario.load import with_rules as with_rules
    from sim.scenario.load import without_entry as without_entry
    from sim.scenario.model.scenario import Adventure as Adventure
    from sim.scenario.model.scenario import Scenario as Scenario
    from sim.studies.balance.balance import balance as balance
    from sim.studies.build.build import build as build
    from sim.studies.common.results import Interrupted as Interrupted
    from sim.studies.compare import compare as compare
    from sim.studies.levers import levers as levers
    from sim.studies.odds import odds as odds
    from sim.studies.rate.rate import rate as rate
    from sim.studies.replay.replay import replay as replay
    from sim.studies.run import run as run
    from sim.studies.sweep.sweep import sweep as sweep

# Imported on first use, so that the command line starts quickly.
_HOMES = {
    "Watcher": "engine.workers.requests",
    "open_result": "report.opening",
    "save": "report.saving",
    "check": "scenario.check",
    "load": "scenario.load",
    "load_text": "scenario.load",
    "with_party": "scenario.load",
    "with_rules": "scenario.load",
    "without_entry": "scenario.load",
    "Adventure": "scenario.model.scenario",
    "Scenario": "scenario.model.scenario",
    "edit": "scenario.edit.paths",
    "value_at": "scenario.edit.paths",
    "BadInput": "errors",
    "compare": "studies.compare",
    "levers": "studies.levers",
    "sweep": "studies.sweep.sweep",
    "balance": "studies.balance.balance",
    "build": "studies.build.build",
    "library": "catalog.library",
    "new": "catalog.starter",
    "schema": "catalog.schema",
    "odds": "studies.odds",
    "rate": "studies.rate.rate",
    "replay": "studies.replay.replay",
    "Interrupted": "studies.common.results",
    "run": "studies.run",
}

__all__ = ["__version__", *_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'sim' has no attribute {name!r}")
    return getattr(import_module(f"sim.{_HOMES[name]}"), name)
