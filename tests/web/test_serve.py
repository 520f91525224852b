"""The command, and the figures while the kernel is not there yet."""

import json
import os
import re
import signal
import subprocess
import sys
import threading
from types import SimpleNamespace

import httpx
import pytest

import sim
from sim.cli import main
from sim.engine import batch
from sim.engine.kernel import compiler
from sim.web import estimate, jobs, server
from tests.helpers import ROOT
from tests.loopback import wait_for
from tests.stopping import stalemate
from tests.web.table import PATROL


def check_serving(package, folder, host=None):
    """With numba switched off, so that nothing is compiled."""
    command = [sys.executable, "-m", "sim", "serve", "--port", "0", "--no-browser", *(["--host", host] if host else [])]
    environment = os.environ | {"PYTHONPATH": str(package), "NUMBA_DISABLE_JIT": "1"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=folder, env=environment, **pipes) as process:
        try:
            url = re.search(rf"http://{re.escape(host or server.LOOPBACK)}:\d+/", process.stdout.readline())[0]
            with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
                for file in (ROOT / "sim" / "web" / "static").iterdir():
                    assert client.get(file.name).content == file.read_bytes()
                assert "hangar-ambush" in [each["name"] for each in client.get("api/library").json()["examples"]]
                assert client.post("api/edit", json={"text": PATROL}, headers={"origin": url[:-1]}).is_success
                assert client.get("api/library", headers={"host": "elsewhere.example"}).status_code == 403
                looks = client.post("api/estimate", json={"text": PATROL, "seed": 1, "runs": 30}).text.splitlines()
                assert json.loads(looks[-1])["runs"] == 30
                endless = {"text": stalemate(150, 300), "seed": 1, "runs": 10**6}
                assert client.post("api/jobs", json=endless | {"ask": "levers"}).json()["state"] == "running"
                with client.stream("POST", "api/estimate", json=endless):
                    process.send_signal(signal.SIGINT)
                    process.wait(60)
            assert "Traceback" not in process.communicate(timeout=60)[1]
            assert process.returncode == 0
        finally:
            process.kill()


def test_serve_prints_its_loopback_address_and_stops_on_ctrl_c(tmp_path):
    check_serving(ROOT, tmp_path)


@pytest.mark.skipif(sys.platform == "darwin", reason="a Mac has only one loopback address")
def test_serve_listens_on_the_host_that_it_is_given(tmp_path):
    check_serving(ROOT, tmp_path, "127.0.0.2")


@pytest.mark.slow
def test_the_page_works_from_an_installed_wheel(tmp_path):
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", tmp_path / "site", ROOT]
    subprocess.run(install, check=True)
    check_serving(tmp_path / "site", tmp_path)


def refusal(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main(["serve", "--no-browser", *arguments])
    assert stop.value.code == 2
    return capsys.readouterr().err


def test_a_busy_port_is_a_clear_error(capsys):
    with server.listen(0) as taken:
        port = taken.getsockname()[1]
        assert re.search(f"port {port} .*in use.*--port", refusal(capsys, "--port", str(port)))


def test_a_host_must_be_an_address(capsys):
    assert "one address of this computer" in refusal(capsys, "--host", "my tablet")


def test_a_run_that_starts_on_simpy_says_so_and_ends_with_the_same_figures(monkeypatch):
    compiler.load()
    monkeypatch.setattr(estimate, "WHILE_COMPILING", 0)
    compiling, scenario = SimpleNamespace(engine="simpy", settled=threading.Event()), sim.load_text(PATROL)
    looks = estimate.estimates(compiling, (scenario,), 5, 20_000)
    first, waiting = next(looks), next(looks)
    assert first["is_compiling"] and 0 < first["runs"] == waiting["runs"] < 20_000

    compiling.engine = "compiled"
    compiling.settled.set()
    *_, last = looks
    assert (last["is_final"], last["is_compiling"]) == (True, False)
    assert last["cost"] == sim.run(scenario, 20_000, 5).cost.model_dump()


@pytest.mark.parametrize("how", ["cancelled", "failed"])
def test_cancel_and_the_time_limit_do_not_wait_for_a_fight_to_end(monkeypatch, how):
    fighting, over = threading.Event(), threading.Event()
    monkeypatch.setattr(batch, "simulate", lambda *_: (fighting.set(), over.wait()))
    job = jobs.Jobs().start(lambda job: sim.run(sim.load_text(PATROL), engine="simpy", watcher=job))
    try:
        assert fighting.wait(60)
        if how == "cancelled":
            job.cancelled.set()
        else:
            job.deadline = 0
        wait_for(lambda: job.state == how, 20)
        assert how == "cancelled" or "this page's limit" in job.message
    finally:
        over.set()


def test_rules_that_do_not_compile_are_shown_and_not_played_on_simpy(monkeypatch, caplog):
    monkeypatch.setattr(compiler, "load", lambda: {}["a slip"])
    broken = estimate.Kernel()
    assert broken.settled.wait(60)
    assert "a slip" in caplog.text
    with pytest.raises(sim.BadInput, match="do not compile"):
        broken.check()
