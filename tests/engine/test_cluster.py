"""`--scheduler`, against a real scheduler and worker processes. The scheduler itself has no Holotable."""

import json
import re
import shutil
import socket
import sys
from functools import partial

import pytest

import sim
from sim.cli import main
from sim.engine.workers import dealer
from sim.engine.workers.runner import Runner
from sim.scenario.files.drafts import Draft
from sim.studies.common.precision import Budget
from sim.studies.matchups.duels import Arena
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


def jobs_done(dask, since=(0, 0)):
    """By each worker."""
    counts = dask.client.run(lambda dask_worker: dask_worker.state.executed_count)
    return [counts[worker] - before for worker, before in zip(sorted(counts), since, strict=True)]


def test_a_run_equals_the_local_one_and_uses_both_workers(dask, capsys):
    before, command = jobs_done(dask), ["run", str(SQUAD), "--runs", "100001", "--seed", "3", "--json"]
    outputs = []
    for more in ([], ["--scheduler", dask.address]):
        with pytest.raises(SystemExit, match="0"):
            main(command + more)
        outputs.append(json.loads(capsys.readouterr().out))
    assert outputs[0] == outputs[1]
    assert all(jobs_done(dask, before))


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


HEIRS = """
    combatants: {boss: {extends: thug, weapons: [blaster_rifle]}, thug: {extends: thug, armor: 1}}
    sides: {jedi: [padawan], gang: [boss, thug]}
"""


def test_many_cells_go_in_few_jobs_and_are_edited_there_as_they_are_here(dask):
    """An edit reaches the boss only by `extends`, and a cell with no gang is skipped."""
    grid = {"sides.gang.boss.count": "0..1", "sides.gang.thug.count": "0..3", "combatants.thug.armor": "0..9"}
    sweep = partial(sim.sweep, scenario(HEIRS), grid, 20, 1, show="minutes")
    before, watcher = jobs_done(dask), Onlooker()
    result = sweep(scheduler=dask.address, watcher=watcher)
    assert result == sweep()
    assert (len(result.cells), len(result.skipped), watcher.expected, watcher.played) == (70, 10, 1400, 1400)
    assert sum(jobs_done(dask, before)) < 60


def test_one_long_cell_is_shared_among_the_workers(dask):
    before, sweep = jobs_done(dask), partial(sim.sweep, SQUAD, {"combatants.knight.armor": [1]}, 50_000, 1)
    assert sweep(scheduler=dask.address) == sweep()
    assert all(jobs_done(dask, before))


@pytest.mark.parametrize("overrun", [3, 0.002], ids=["finished there", "handed back"])
def test_cells_that_need_more_fights_stop_where_they_would_here(dask, monkeypatch, overrun):
    monkeypatch.setattr(dealer, "OVERRUN", overrun)
    sweep, watcher = partial(sim.sweep, DUEL, {"combatants.foe.armor": "0..8"}, seed=1, precision=2), Onlooker()
    result = sweep(scheduler=dask.address, watcher=watcher)
    assert result == sweep()
    assert watcher.expected == watcher.played == sum(cell.runs for cell in result.cells)


def test_a_sweep_that_is_stopped_keeps_its_finished_cells_and_carries_on(dask, tmp_path):
    sweep, watcher = partial(sim.sweep, **LONG, seed=5), Onlooker()
    with pytest.raises(sim.Interrupted) as stop:
        sweep(journal=tmp_path, scheduler=dask.address, watcher=Impatient(3))
    whole, kept = sweep(journal=tmp_path, scheduler=dask.address, watcher=watcher), stop.value.partial.cells
    assert whole == sweep()
    assert kept and all(cell in whole.cells for cell in kept)
    assert watcher.played == (len(whole.cells) - len(kept)) * LONG["runs"]


def test_a_fault_that_a_worker_finds_in_a_cell_is_told_as_it_is_here(dask):
    arena, messages = Arena(Draft(), ["thug"], [], (), None), []
    for how in ({}, {"scheduler": dask.address}):
        with Runner(**how) as runner, pytest.raises(sim.BadInput) as fault:
            list(arena.play_out(runner, {0: ({"thug": 1}, {"thgu": 1})}, 1, Budget(1)))
        messages.append(str(fault.value))
    assert messages[0] == messages[1]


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
            sim.sweep(DUEL, dict.fromkeys(LONG["vary"], "0..19"), 2000, scheduler=dask.address, watcher=watcher)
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
