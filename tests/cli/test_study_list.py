"""What follows from a study's line in the list, and what a command does not load."""

import subprocess
import sys
from pathlib import Path

import pytest

import sim
from sim.study_list import STUDIES

PACKAGE = Path(sim.__file__).parent


@pytest.mark.parametrize("name", STUDIES)
def test_a_listed_study_is_a_function_and_a_command(holotable, name):
    assert name in sim.__all__ and name in dir(sim)
    assert getattr(sim, name).__name__ == name
    assert f"holotable {name}" in holotable(name, "--help").out


def test_no_command_or_view_is_left_off_the_list():
    commands, views = (
        {path.stem for path in PACKAGE.glob(f"{at}/[a-z]*.py")} for at in ("cli/studies", "report/views")
    )
    assert commands == set(STUDIES)
    assert views == {*STUDIES, "library"}


def loaded_by(*words):
    script = "import atexit, sys, sim.cli; atexit.register(lambda: print(*sys.modules)); sim.cli.main()"
    command = [sys.executable, "-c", script, *words]
    done = subprocess.run(command, capture_output=True, text=True, cwd=PACKAGE.parent, check=True)
    return set(done.stdout.splitlines()[-1].split())


def test_a_warm_run_that_saves_nothing_loads_no_numba_no_charts_and_no_other_study():
    sim.run("sith-duel", 1)
    loaded = loaded_by("run", "sith-duel", "--runs=1", "--format=csv")
    others = {"numba", "matplotlib", "jinja2", *(f"sim.{home}" for home in STUDIES.values())}
    assert loaded & others == {"sim.studies.run"}


@pytest.mark.parametrize("words", ["check hangar-ambush", "library", "--help"])
def test_a_command_that_plays_no_fights_loads_no_engine_and_no_charts(words):
    assert not loaded_by(*words.split()) & {"numba", "llvmlite", "numpy", "simpy", "sim.rules", "matplotlib"}
