"""The product as users get it: installed outside the checkout, with a kernel to compile or none to be had."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import sim
from tests.helpers import ROOT

RUN = ("-m", "sim", "run", "hangar-ambush", "--seed", "3", "--json")
IS_READY = ("-c", "from sim.engine import kernel; print(kernel.is_ready())")


def start(folder, *arguments, **environment):
    """Python with `folder` first on its path, and no cache but what is in it."""
    clean = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    return subprocess.Popen(
        [sys.executable, *arguments],
        cwd=folder.parent,
        env=clean | {"PYTHONPATH": str(folder), "XDG_CACHE_HOME": str(folder / "cache")} | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def finish(process):
    out, err = process.communicate(timeout=500)
    assert process.returncode == 0, err
    return out, err


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *map(str, arguments)], check=True)


def wins(out):
    return {name: side["wins"] for name, side in json.loads(out)["sides"].items()}


def expected(runs):
    return {name: side.wins for name, side in sim.run("hangar-ambush", runs, seed=3).sides.items()}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    pip("wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture
def installed(wheel, tmp_path):
    pip("install", "--no-deps", "--target", tmp_path / "site", wheel)
    return tmp_path / "site"


@pytest.mark.slow
def test_two_first_runs_at_once_share_a_cache_that_an_edit_to_a_rule_refreshes(installed):
    assert finish(start(installed, "-c", "import sim; print(sim.__file__)"))[0].startswith(str(installed))
    for out, err in [finish(each) for each in [start(installed, *RUN), start(installed, *RUN)]]:
        assert "Compiling the kernel" in err
        assert "First estimate" in err
        assert wins(out) == expected(10_000)
    out, err = finish(start(installed, *RUN))
    assert (wins(out), err) == (expected(10_000), "")

    rule = installed / "sim" / "rules" / "dice.py"
    text = rule.read_text()
    rule.write_text(text + "\n# an edit\n")
    assert finish(start(installed, *IS_READY))[0] == "False\n"
    rule.write_text(text)
    assert finish(start(installed, *IS_READY))[0] == "True\n"

    for cached in installed.rglob("*.nbc"):
        cached.write_bytes(cached.read_bytes()[:1000])
    assert finish(start(installed, *IS_READY))[0] == "False\n"


@pytest.mark.slow
def test_an_install_with_nowhere_to_write_still_compiles(installed):
    # Files where folders would go stop even root, whom permissions do not.
    shutil.rmtree(installed / "sim" / "engine" / "__pycache__", ignore_errors=True)
    (installed / "sim" / "engine" / "__pycache__").touch()
    (installed / "cache").touch()
    out, _ = finish(start(installed, *RUN, "--engine", "compiled"))
    assert wins(out) == expected(10_000)
    assert not list(installed.rglob("*.nbc"))


@pytest.mark.slow
def test_a_wheel_holds_every_file_of_the_package(installed):
    tracked = subprocess.check_output(["git", "ls-files", "sim"], cwd=ROOT, text=True).split()
    assert [name for name in tracked if not (installed / name).is_file()] == []


@pytest.mark.slow
def test_an_install_from_a_git_url_runs_a_bundled_scenario(tmp_path):
    pip("install", "--no-deps", "--target", tmp_path / "site", f"git+{Path(ROOT).resolve().as_uri()}")
    command = tmp_path / "site" / "bin" / "holotable"
    out, _ = finish(start(tmp_path / "site", command, *RUN[2:], "--runs", "20", "--engine", "simpy"))
    assert wins(out) == expected(20)


@pytest.mark.parametrize("how", ["missing", "disabled"])
def test_without_numba_simpy_plays_the_same_fights_and_says_so(tmp_path, how):
    site = tmp_path / "site"
    site.mkdir()
    if how == "missing":
        (site / "numba.py").write_text("raise ImportError('no numba for this machine')")
    environment = {"PYTHONPATH": f"{site}{os.pathsep}{ROOT}", "NUMBA_DISABLE_JIT": str(int(how == "disabled"))}
    out, err = finish(start(site, *RUN, "--runs", "20", **environment))
    assert "SimPy plays the fights" in err
    assert wins(out) == expected(20)

    insisting = start(site, *RUN, "--engine", "compiled", **environment)
    assert "use --engine simpy" in insisting.communicate()[1]
    assert insisting.returncode == 2
