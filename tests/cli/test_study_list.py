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


def test_a_run_that_saves_nothing_loads_no_charts_and_no_other_study():
    script = "import atexit, sys, sim.cli; atexit.register(lambda: print(*sys.modules)); sim.cli.main()"
    command = [sys.executable, "-c", script, "run", "sith-duel", "--runs=1", "--engine=simpy", "--format=csv"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=PACKAGE.parent, check=True)
    loaded = set(done.stdout.splitlines()[-1].split())
    assert loaded & {"matplotlib", "jinja2", *(f"sim.{home}" for home in STUDIES.values())} == {"sim.studies.run"}
