"""The product as users get it: installed outside the checkout, with a kernel to compile or none to be had."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import sim
from sim.engine.kernel import compiler
from sim.engine.workers.remote_job import edition
from tests.helpers import ROOT

RUN = ("-m", "sim", "run", "hangar-ambush", "--seed", "3", "--json")
IS_READY = ("-c", "from sim.engine.kernel import compiler; print(compiler.is_ready())")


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
def test_an_install_takes_the_kernel_of_the_same_code_until_a_rule_is_edited(installed):
    compiler.load()
    from sim.engine.kernel.cache import folders

    assert finish(start(installed, "-c", "import sim; print(sim.__file__)"))[0].startswith(str(installed))
    assert finish(start(installed, *IS_READY))[0] == "False\n"
    for cached in (file for folder in folders() for file in folder.glob("*.nbc")):
        shutil.copy(cached, installed / "sim" / "engine" / "kernel" / "__pycache__")
    out, err = finish(start(installed, *RUN))
    assert (wins(out), err) == (expected(10_000), "")

    rule = installed / "sim" / "rules" / "dice" / "throws.py"
    text = rule.read_text()
    rule.write_text(text + "\n# an edit\n")
    assert finish(start(installed, *IS_READY))[0] == "False\n"
    rule.write_text(text)
    assert finish(start(installed, *IS_READY))[0] == "True\n"


@pytest.mark.slow
def test_a_worker_with_the_wheel_is_of_the_same_edition_as_a_checkout(installed):
    assert (
        finish(start(installed, "-c", "from sim.engine.workers.remote_job import edition; print(edition())"))[0].strip()
        == edition()
    )


def required(wheel):
    with zipfile.ZipFile(wheel) as archive:
        [metadata] = (archive.read(name).decode() for name in archive.namelist() if name.endswith("/METADATA"))
    return {
        Requirement(line.partition(":")[2]).name for line in metadata.splitlines() if line.startswith("Requires-Dist")
    }


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it stands in for a Linux without glibc")
def test_numba_is_asked_for_only_with_glibc(wheel, tmp_path, monkeypatch):
    pytest.importorskip("numba")
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "_manylinux.py").write_text("def manylinux_compatible(*_): return False")  # as in PEP 600
    pip("install", "--target", tmp_path / "site", "hatchling")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    pip("wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", tmp_path, ROOT)
    assert required(wheel) - required(next(tmp_path.glob("*.whl"))) == {"numba"}


def requirements():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    return list(map(Requirement, listed))


@pytest.mark.parametrize(
    ("system", "machine", "python", "has_wheel"),
    [
        ("linux", "x86_64", "3.11", True),
        ("linux", "aarch64", "3.13", True),
        ("linux", "armv7l", "3.11", False),
        ("darwin", "arm64", "3.11", True),
        ("darwin", "x86_64", "3.13", False),
        ("win32", "AMD64", "3.11", True),
        ("win32", "ARM64", "3.11", False),
        ("win32", "ARM64", "3.13", True),
    ],
)
def test_numba_is_asked_for_only_where_it_has_a_wheel(system, machine, python, has_wheel):
    where = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    asked = [each for each in requirements() if each.name == "numba" and each.marker.evaluate(where)]
    assert [f"{compiler.NUMBA}0" in each.specifier for each in asked] == [True] * has_wheel


def test_uvicorn_must_be_one_that_notices_a_browser_hanging_up():
    [uvicorn] = (each for each in requirements() if each.name == "uvicorn")
    assert list(uvicorn.specifier.filter(["0.30", "0.32.1", "0.33"])) == ["0.33"]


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
    assert "SimPy plays the fights" in err and "more slowly" in err
    assert wins(out) == expected(20)

    insisting = start(site, *RUN, "--engine", "compiled", **environment)
    assert "use --engine simpy" in insisting.communicate()[1]
    assert insisting.returncode == 2
