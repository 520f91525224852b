"""Holotable: a combat simulator for a d10 Star Wars tabletop game.

The names in `__all__` are the public interface. Every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sim.engine import fingerprint as _fingerprint  # noqa: F401 - it notes the files before they are imported
from sim.version import __version__

if TYPE_CHECKING:
    from sim.engine.runner import Watcher as Watcher
    from sim.report.opening import open_result as open_result
    from sim.report.saving import save as save
    from sim.report.starter import new as new
    from sim.scenario.check import check as check
    from sim.scenario.load import load as load
    from sim.scenario.load import load_text as load_text
    from sim.scenario.load import with_party as with_party
    from sim.scenario.load import with_rules as with_rules
    from sim.scenario.load import without_entry as without_entry
    from sim.scenario.model import Adventure as Adventure
    from sim.scenario.model import Scenario as Scenario
    from sim.scenario.paths import edit as edit
    from sim.scenario.paths import value_at as value_at
    from sim.scenario.problems import BadInput as BadInput
    from sim.studies.balance import balance as balance
    from sim.studies.build import build as build
    from sim.studies.compare import compare as compare
    from sim.studies.levers import levers as levers
    from sim.studies.library import library as library
    from sim.studies.odds import odds as odds
    from sim.studies.rate import rate as rate
    from sim.studies.replay import replay as replay
    from sim.studies.results import Interrupted as Interrupted
    from sim.studies.run import run as run
    from sim.studies.schema import schema as schema
    from sim.studies.sweep import sweep as sweep

# Imported on first use, so that the command line starts quickly.
_HOMES = {
    "Watcher": "engine.runner",
    "open_result": "report.opening",
    "save": "report.saving",
    "check": "scenario.check",
    "load": "scenario.load",
    "load_text": "scenario.load",
    "with_party": "scenario.load",
    "with_rules": "scenario.load",
    "without_entry": "scenario.load",
    "Adventure": "scenario.model",
    "Scenario": "scenario.model",
    "edit": "scenario.paths",
    "value_at": "scenario.paths",
    "BadInput": "scenario.problems",
    "compare": "studies.compare",
    "levers": "studies.levers",
    "sweep": "studies.sweep",
    "balance": "studies.balance",
    "build": "studies.build",
    "library": "studies.library",
    "new": "report.starter",
    "schema": "studies.schema",
    "odds": "studies.odds",
    "rate": "studies.rate",
    "replay": "studies.replay",
    "Interrupted": "studies.results",
    "run": "studies.run",
}

__all__ = ["__version__", *_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'sim' has no attribute {name!r}")
    return getattr(import_module(f"sim.{_HOMES[name]}"), name)
