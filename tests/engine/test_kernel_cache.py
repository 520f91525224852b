"""What is compiled is kept under the hash of its code, and is never run damaged. A tiny function stands in."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest

from tests.engine.test_install import RUN, finish, start
from tests.helpers import ROOT
from tests.loopback import wait_for

pytest.importorskip("numba")

from sim.engine.kernel import cache, linking, lowering, machine_code

EDITION = "from sim.engine.workers.remote_job import edition; print(edition())"
KERNEL_KEY = "from sim.engine.kernel.compiler import fingerprint, sources; print(fingerprint(*sources()))"


list_at = lowering.pointer_to(list[int])


def halve(address: int, number: int) -> None:
    list_at(address)[0] = number // 2


@pytest.fixture(scope="module")
def code():
    return linking.compiled(halve, ())


@pytest.fixture
def folders(tmp_path, monkeypatch):
    places = [tmp_path / "package", tmp_path / "user"]
    monkeypatch.setattr(cache, "folders", lambda: places)
    return places


def test_two_first_runs_at_once_leave_one_whole_file(code, folders):
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(cache.keep, ["key"] * 20, [code] * 20))
    assert not cache.restore("other")
    again = machine_code.linked(cache.restore("key"))
    words = np.zeros(1, np.int64)
    again(words.ctypes.data, 2**62)
    assert words[0] == 2**61
    assert len(list(folders[0].iterdir())) == 1


def test_code_compiled_from_other_files_or_with_other_settings_is_refused(code, monkeypatch):
    sealed = cache.sealed("key", code)
    assert cache.unsealed("key", sealed) == code
    assert not cache.unsealed("other", sealed)
    monkeypatch.setenv("NUMBA_OPT", "1")
    assert not cache.unsealed("key", sealed)


def say(number: int) -> None:
    print(number)


def test_code_that_would_need_numba_to_run_is_refused():
    with pytest.raises(TypeError, match="runs without numba"):
        linking.compiled(say, ())


def test_damage_anywhere_costs_a_compile_that_mends_it(code, folders):
    cache.keep("key", code)
    [file] = folders[0].iterdir()
    sound = file.read_bytes()
    for at in range(0, len(sound), 64):
        for damaged in (sound[:at], sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :]):
            file.write_bytes(damaged)
            assert not cache.restore("key")
    cache.keep("key", code)
    assert cache.restore("key") == code


@pytest.mark.parametrize("blocked", [1, 2])
def test_a_folder_that_cannot_be_written_is_passed_over(code, folders, blocked):
    for folder in folders[:blocked]:
        folder.touch()  # a file in its place stops even root, whom permissions do not
    cache.keep("key", code)
    assert cache.restore("key") == (code if blocked == 1 else None)


@pytest.fixture
def site(tmp_path):
    shutil.copytree(ROOT / "sim", tmp_path / "site" / "sim", ignore=shutil.ignore_patterns("*.nb?"))
    shutil.copytree(ROOT / "scenarios", tmp_path / "site" / "scenarios")
    return tmp_path / "site"


def python(site, code):
    return finish(start(site, "-c", code))[0].strip()


def test_the_edition_covers_code_and_data_at_any_depth_but_not_the_fronts(site):
    seen = [python(site, EDITION)]
    for name in (
        "scenario/model/default_tactics.py",
        "scenario/library/rules/gritty.yaml",
        "rules/new/rule.py",
        "cli/play.py",
    ):
        (path := site / "sim" / name).parent.mkdir(exist_ok=True)
        with path.open("a") as file:
            file.write("\n# an edit\n")
        seen.append(python(site, EDITION))
    assert [seen.index(each) for each in seen] == [0, 1, 2, 3, 3]


def test_the_kernels_key_covers_every_module_that_it_is_made_of(site):
    code = """
import sys
from sim.engine.kernel import cache, compiler, linking, loop
places = tuple(compiler.sources())
ours = {name: module.__file__ for name, module in sys.modules.items() if name.startswith("sim.")}
print(*sorted(name for name, file in ours.items() if not file.startswith(places)))
"""
    assert python(site, code) == "sim.engine sim.engine.fingerprint sim.memo sim.study_list sim.version"


def test_code_edited_after_it_was_imported_is_known_by_neither_hash(site):
    edit = f"from sim.rules import base; open(base.__file__, 'a').write('# an edit'); {KERNEL_KEY}; {EDITION}"
    before, during, after = (
        python(site, code).splitlines() for code in (f"{KERNEL_KEY}; {EDITION}", edit, f"{KERNEL_KEY}; {EDITION}")
    )
    assert len({*before, *during, *after}) == 6


def test_a_rule_that_does_not_compile_is_an_error(site):
    with (site / "sim" / "rules" / "base.py").open("a") as file:
        file.write("\n\n@rule\ndef slip(dice: int) -> int:\n    return dice.no_such_field\n")
    process = start(site, *RUN, "--runs", "1")
    out, err = process.communicate()
    assert (process.returncode, out) == (1, "")
    assert "no_such_field" in err and "base.py" in err and "numba cannot run" not in err


def test_the_compiler_does_not_outlive_a_program_that_stops(site):
    psutil = pytest.importorskip("psutil")
    code = """
import threading, time
from sim.engine.kernel import compiler
threading.Thread(target=compiler.load, daemon=True).start()
while not compiler._compilers:
    time.sleep(0.05)
print(compiler._compilers[0].pid)
"""
    pid = int(python(site, code))
    with suppress(psutil.NoSuchProcess):
        wait_for(lambda: psutil.Process(pid).status() == psutil.STATUS_ZOMBIE, 10)
    assert not list(site.rglob("*.nbc"))
