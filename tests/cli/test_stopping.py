"""Ctrl-C stops a study at once, with what it has."""

import itertools
import threading
from types import SimpleNamespace

import pytest

import sim
from sim.engine import batch
from sim.engine.kernel import compiler
from sim.engine.sums import LARGEST_BATCH
from sim.engine.workers import runner
from sim.report.saving import save
from sim.studies.rate.rate import ByPlay
from tests.experiments import ADVENTURE, DUEL, Onlooker
from tests.helpers import SQUAD, scenario
from tests.invariants import play_all
from tests.loopback import wait_for
from tests.stopping import Impatient, stalemate

COUNT = "sides.empire.trooper.count"


def tick(monkeypatch, seconds):
    """However fast the machine, each stretch of a batch takes this long."""
    monkeypatch.setattr(batch, "time", SimpleNamespace(perf_counter=itertools.count(0, seconds).__next__))


@pytest.fixture
def slow_fights(monkeypatch):
    sim.run(DUEL, 1)
    tick(monkeypatch, 10)


def stopped(study, *arguments, batches=3, **options):
    with pytest.raises(sim.Interrupted) as stop:
        study(*arguments, seed=1, watcher=Impatient(batches), **options)
    assert stop.value.partial.partial
    return stop.value.partial


def whole(result):
    return result.model_copy(update={"partial": False})


@pytest.mark.parametrize("engine", ["compiled", "simpy"])
def test_slow_fights_come_back_one_by_one_from_the_first(slow_fights, engine):
    partial = stopped(sim.run, SQUAD, engine=engine)
    assert partial.runs == 3
    assert whole(partial) == sim.run(SQUAD, 3, 1)


def test_figures_do_not_depend_on_how_long_fights_take(monkeypatch):
    def study():
        return sim.compare([DUEL, scenario(ADVENTURE)], [{"damage": "gross"}, "gritty"], 150, 1, workers=3)

    quick = study()
    for seconds in (0.02, 10):
        tick(monkeypatch, seconds)
        assert study() == quick


def test_quick_fights_are_not_cut_small(monkeypatch):
    tick(monkeypatch, 1e-9)
    duel, runs = sim.load(DUEL), 2 * LARGEST_BATCH + 5
    done = batch.play_for(1, (batch.prepare(duel),), 1, 0, runs)
    parts = (play_all((batch.prepare(duel),), 1, first, runs // 13) for first in range(0, runs, runs // 13))
    assert [done.by_subject] == list(itertools.accumulate(parts, batch.added))[-1:]
    with runner.Runner(workers=2) as playing:
        assert [is_last for _, is_last in playing.stream([runner.FightRequest((duel,), 1, 2000)] * 50)] == [True] * 50


@pytest.mark.parametrize("engine", ["compiled", "simpy"])
def test_a_batch_in_hand_is_dropped(monkeypatch, engine):
    """The clock says that these fights are quick, so hours of them are in hand at once."""
    sim.run(DUEL, 1)
    tick(monkeypatch, 1e-9)
    monkeypatch.setattr(batch, "GROWTH", LARGEST_BATCH)
    monkeypatch.setattr(runner, "FIRST_PACE", 1e9)
    before = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        sim.run(
            sim.load_text(stalemate(*(100, 300) if engine == "compiled" else (3, 100))),
            engine=engine,
            watcher=Impatient(-1),
        )
    wait_for(lambda: set(threading.enumerate()) <= before, 30)


def cut_short(encounter, **unknown):
    """Before any level of play was tried but the file's own."""
    play = ByPlay(**{level: rating for level, rating in encounter.play if level == encounter.party_plays})
    return encounter.model_copy(update={"play": play, **unknown})


@pytest.mark.parametrize(("batches", "runs"), [(3, 3), (12, 10), (25, 10)])
def test_rate_keeps_one_encounter_before_while_and_after_it_scouts(slow_fights, batches, runs):
    [kept] = stopped(sim.rate, SQUAD, 10, batches=batches).encounters
    assert kept == cut_short(sim.rate(SQUAD, runs, 1).encounters[0], targeting=None)


def test_rate_keeps_the_way_of_aiming_once_it_has_caught_up(slow_fights, monkeypatch):
    monkeypatch.setattr("sim.studies.rate.rate.SCOUTING_RUNS", 2)
    monkeypatch.setattr("sim.studies.rate.targeting.SCOUTING_RUNS", 2)
    assert stopped(sim.rate, SQUAD, batches=9).encounters == [cut_short(sim.rate(SQUAD, 5, 1).encounters[0])]


def test_rate_keeps_an_adventure(slow_fights):
    partial, full = stopped(sim.rate, scenario(ADVENTURE), batches=8), sim.rate(scenario(ADVENTURE), 8, 1)
    assert partial.adventures == full.adventures
    assert partial.encounters == [cut_short(full.encounters[0], targeting=None)]


def test_build_keeps_the_nearest_so_far(slow_fights, tmp_path):
    partial = stopped(sim.build, "padawans", "hard")
    assert (partial.reached, partial.fights, partial.nearest.runs) == (False, 3, 3)
    again = sim.run(sim.load_text(partial.nearest.file_text), 3, partial.nearest.seed)
    assert partial.nearest.rounds.value == again.rounds.mean
    assert save(partial, tmp_path)


def test_the_other_studies_keep_their_first_fights(slow_fights):
    assert stopped(sim.balance, SQUAD, {COUNT: "12..14"}, 0.8).best.runs == 3
    assert stopped(sim.sweep, SQUAD, {COUNT: "12..14"}).cells == sim.sweep(SQUAD, {COUNT: "12"}, 3, 1).cells
    assert stopped(sim.compare, SQUAD, "gritty").rows == sim.compare(SQUAD, "gritty", 3, 1).rows
    assert stopped(sim.levers, DUEL).baseline.runs == 3


@pytest.fixture
def first_run(monkeypatch):
    """The kernel is compiling until this event is set."""
    compiled, done = compiler.load(), threading.Event()
    monkeypatch.setattr(compiler, "is_ready", done.is_set)
    monkeypatch.setattr(compiler, "load", lambda: done.wait() and compiled)
    monkeypatch.setattr(runner, "FIRST_ESTIMATE", 0.5)
    yield done
    done.set()


class AfterTheEstimate(Onlooker):
    def __init__(self, act):
        super().__init__()
        self.act = act

    def advance(self, fights):
        super().advance(fights)
        if len(self.said) == 2:
            self.act()


def test_a_first_run_gives_an_estimate_and_then_the_usual_figures(first_run):
    watcher = AfterTheEstimate(first_run.set)
    assert sim.run(DUEL, 50_000, 1, watcher=watcher) == sim.run(DUEL, 50_000, 1)
    assert [line.split()[:2] for line in watcher.said] == [["Compiling", "the"], ["First", "estimate,"]]
    assert watcher.played == 50_000


def test_ctrl_c_while_compiling_keeps_the_fights_of_the_estimate(first_run):
    def ctrl_c():
        raise KeyboardInterrupt

    with pytest.raises(sim.Interrupted) as stop:
        sim.compare(DUEL, "gritty", 50_000, 1, watcher=AfterTheEstimate(ctrl_c))
    first_run.set()
    [row] = stop.value.partial.rows
    assert [row] == sim.compare(DUEL, "gritty", row.runs, 1).rows
