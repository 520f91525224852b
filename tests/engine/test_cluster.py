"""`--scheduler`, against a real scheduler and worker processes. The scheduler itself has no Holotable."""

import json
import re
import shutil
import socket
import sys

import pytest

import sim
from sim.cli import main
from tests.experiments import ADVENTURE, DUEL, Onlooker
from tests.helpers import SQUAD, scenario
from tests.loopback import THIS_HOLOTABLE, Loopback
from tests.stopping import Impatient

pytest.importorskip("distributed", reason="the cluster extra (Dask) is not installed")

from sim.engine.workers import cluster

pytestmark = pytest.mark.xdist_group("cluster")

LONG = {"scenario": DUEL, "vary": {"combatants.foe.armor": "0..5", "combatants.hero.armor": "0..4"}, "runs": 2000}


class AfterFirstBatch(sim.Watcher):
    def __init__(self, act):
        self.acts = [act]

    def advance(self, fights):
        if fights and self.acts:
            self.acts.pop()()


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    sim.run(DUEL, 1)  # so that the workers find the kernel compiled
    with Loopback(tmp_path_factory.mktemp("dask")) as loopback:
        loopback.add_workers(2)
        yield loopback


@pytest.fixture(scope="module")
def other_rules(tmp_path_factory):
    folder = tmp_path_factory.mktemp("other")
    shutil.copytree(THIS_HOLOTABLE / "sim", folder / "sim", ignore=shutil.ignore_patterns("__pycache__"))
    with (folder / "sim" / "scenario" / "model" / "default_tactics.py").open("a") as file:
        file.write("\nHOUSE_RULE = 1\n")
    return folder


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(cluster, "ANSWER_WITHIN", 2)
    monkeypatch.setattr(cluster, "RETURN_WITHIN", 2)


def test_a_run_equals_the_local_one_and_uses_both_workers(dask, capsys):
    def jobs_done():
        return dask.client.run(lambda dask_worker: dask_worker.state.executed_count)

    before, command = jobs_done(), ["run", str(SQUAD), "--runs", "100001", "--seed", "3", "--json"]
    outputs = []
    for more in ([], ["--scheduler", dask.address]):
        with pytest.raises(SystemExit, match="0"):
            main(command + more)
        outputs.append(json.loads(capsys.readouterr().out))
    assert outputs[0] == outputs[1]
    assert [done > before[worker] for worker, done in jobs_done().items()] == [True, True]


@pytest.mark.parametrize(
    "study",
    [
        lambda **how: sim.run(DUEL, 40, 1, engine="simpy", **how),
        lambda **how: sim.run(scenario(ADVENTURE), seed=1, precision=2, **how),
        lambda **how: sim.compare([DUEL, SQUAD], [{"damage": "gross"}], seed=1, precision=3, **how),
        lambda **how: sim.levers(DUEL, 300, 1, **how),
        lambda **how: sim.matchups(DUEL, 100, 1, **how),
        lambda **how: sim.price("padawans", "thug", 10, 1, encounters=20, **how),
        lambda **how: sim.rate([DUEL], runs=500, seed=1, **how),
        lambda **how: sim.coach(DUEL, 20, 1, **how),
        lambda **how: sim.handout(DUEL, 200, 1, **how),
    ],
    ids=["simpy", "adventure", "compare", "levers", "matchups", "price", "rate", "coach", "handout"],
)
def test_studies_equal_the_local_ones(dask, study):
    assert study(scheduler=dask.address).model_dump() == study().model_dump()


def test_a_slow_run_that_is_stopped_equals_a_run_of_that_many_fights(dask):
    with pytest.raises(sim.Interrupted) as stop:
        sim.run(SQUAD, 10**9, 1, engine="simpy", scheduler=dask.address, watcher=Impatient(1))
    partial = stop.value.partial
    assert partial == sim.run(SQUAD, partial.runs, 1).model_copy(update={"partial": True})


def test_a_worker_without_numba_is_named_once(dask, monkeypatch):
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    [slow] = dask.add_workers()
    monkeypatch.undo()
    complaint, watcher = r"on the worker at tcp://127.0.0.1:\d+, numba cannot run", Onlooker()
    try:
        assert sim.sweep(**LONG, seed=5, scheduler=dask.address, watcher=watcher) == sim.sweep(**LONG, seed=5)
        assert len(re.findall(complaint, " ".join(watcher.said))) == 1
        with pytest.raises(sim.BadInput, match=complaint):
            sim.sweep(**LONG, engine="compiled", scheduler=dask.address)
    finally:
        dask.kill_worker(slow)


def test_a_worker_killed_mid_run_changes_no_figure(dask):
    victim = dask.processes[1]
    watcher = AfterFirstBatch(victim.kill)
    assert sim.sweep(**LONG, seed=5, scheduler=dask.address, watcher=watcher) == sim.sweep(**LONG, seed=5)
    assert victim.wait(10) != 0


@pytest.mark.parametrize("kind", ["other rules", "no holotable"])
def test_a_worker_that_differs_is_named_whether_it_joins_late_or_is_there_already(dask, other_rules, kind):
    holotable = other_rules if kind == "other rules" else dask.no_holotable
    has = "has version" if kind == "other rules" else "has no working Holotable"
    message = rf"the worker at tcp://127.0.0.1:\d+ {has}.*install the same version"
    late = []
    watcher = AfterFirstBatch(lambda: late.extend(dask.add_workers(1, holotable)))
    try:
        with pytest.raises(sim.BadInput, match=message):
            sim.sweep(**LONG, scheduler=dask.address, watcher=watcher)
        with pytest.raises(sim.BadInput, match=message):
            sim.run(DUEL, 1, scheduler=dask.address)
    finally:
        dask.kill_worker(*late)


def test_no_workers_then_losing_them_then_losing_the_scheduler(tmp_path, impatient):
    with Loopback(tmp_path) as dask:
        with pytest.raises(sim.BadInput, match="no workers for 2 seconds; start some with: dask worker"):
            sim.run(DUEL, 10, scheduler=dask.address)
        [worker] = dask.add_workers()
        with pytest.raises(sim.BadInput, match="no workers"):
            sim.sweep(**LONG, scheduler=dask.address, watcher=AfterFirstBatch(worker.kill))
        dask.add_workers()
        with pytest.raises(sim.BadInput, match="stopped answering"):
            sim.sweep(**LONG, scheduler=dask.address, watcher=AfterFirstBatch(dask.scheduler.kill))


@pytest.mark.parametrize("listens", [False, True], ids=["refuses", "says nothing"])
def test_a_scheduler_that_does_not_answer(impatient, capsys, listens):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        if listens:
            held.listen()
        with pytest.raises(SystemExit, match="2"):
            main(["run", str(DUEL), "--scheduler", f"tcp://127.0.0.1:{held.getsockname()[1]}"])
    assert "no Dask scheduler answered" in capsys.readouterr().err


@pytest.mark.parametrize("address", ["", " ", "127.0.0.1", "tcp://127.0.0.1:port", "pigeon://127.0.0.1:1"])
def test_a_malformed_address(impatient, address):
    with pytest.raises(sim.BadInput, match="give the address that `dask scheduler` printed"):
        sim.run(DUEL, 10, scheduler=address)


def test_without_dask_the_message_names_the_extra(monkeypatch):
    monkeypatch.delitem(sys.modules, "sim.engine.workers.cluster")
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(sim.BadInput, match=r"holotable\[cluster\]"):
        sim.run(DUEL, 10, scheduler="unused")
