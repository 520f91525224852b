import errno
import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import sim
from sim.report.views.sweep import answer
from sim.scenario.load import load_document
from sim.studies.sweep import journal
from tests.experiments import ADVENTURE, DUEL, Onlooker, command
from tests.helpers import SQUAD, scenario
from tests.loopback import wait_for

GRID = {"combatants.foe.armor": "-1..+1", "rules.damage": "net,gross", "combatants.hero.armor": [0, 2]}
RUNS = 200


def stopped(folder, subject=DUEL, grid=GRID, cells=5, **arguments):
    with pytest.raises(sim.Interrupted) as stop:
        sim.sweep(subject, grid, RUNS, journal=folder, watcher=Onlooker(stop_after=cells * RUNS), **arguments)
    assert len(stop.value.partial.cells) == cells
    return stop.value.partial


def test_each_cell_is_a_run_with_those_edits_on_that_seed():
    result = sim.sweep(DUEL, GRID, RUNS, 7)
    assert len(result.cells) == 12
    assert [list(cell.values.values()) for cell in result.cells[:3]] == [
        ["-1", "net", 0],
        ["-1", "net", 2],
        ["-1", "gross", 0],
    ]
    for cell in result.cells:
        run = sim.run(sim.edit(sim.load(DUEL), cell.values), RUNS, 7)
        party = run.sides["party"]
        assert (cell.win_rate, cell.interval, cell.rounds.value) == (party.win_rate, party.interval, run.rounds.mean)
    assert sim.sweep(load_document(result.scenario), result.vary, result.runs, result.seed, workers=3) == result


def test_with_precision_each_cell_stops_where_its_run_would():
    watcher = Onlooker()
    result = sim.sweep(DUEL, {"combatants.foe.armor": "0..8"}, seed=1, precision=3, watcher=watcher)
    runs = [sim.run(sim.edit(sim.load(DUEL), cell.values), seed=1, precision=3) for cell in result.cells]
    assert [(cell.runs, cell.win_rate) for cell in result.cells] == [(r.runs, r.sides["party"].win_rate) for r in runs]
    assert len({cell.runs for cell in result.cells}) > 3
    assert watcher.expected == watcher.played


def test_an_adventure():
    adventure = scenario(ADVENTURE)
    [cell] = sim.sweep(adventure, {"encounters.Hall.enemies.stormtrooper.count": [9]}, RUNS, 1).cells
    assert cell.win_rate == sim.run(adventure, RUNS, 1).win_rate


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ({}, "--vary"),
        ({"combatants.foe.armor": []}, "--vary"),
        ({"combatants.foe.armor": "0..999", "combatants.hero.armor": "0..999"}, r"1,000,000 cells \(1,000 × 1,000\)"),
        ({"combatants.foe.armor": range(10**15)}, "1,000,000,000,000,000 cells"),
        ({"combatants.foe.stats.wisdom": "1..11", "combatants.hero.armor": "0..3"}, r"wisdom.*\(trying 11\)"),
        ({"combatants.hero.armor": "0..3", "rules.damage": "net,gros"}, "did you mean gross"),
        ({"combatants.fo.armor": "1..2"}, "did you mean foe"),
    ],
)
def test_a_bad_grid_is_refused_before_any_fight(grid, message):
    watcher = Onlooker()
    with pytest.raises(sim.BadInput, match=message):
        sim.sweep(DUEL, grid, watcher=watcher)
    assert watcher.played == 0


def test_values_that_cannot_go_together_are_listed_and_the_rest_are_played(capsys):
    counts = [f"--vary=sides.jedi.{name}.count=0..1" for name in ("knight", "padawan")]
    result = json.loads(command(capsys, "sweep", SQUAD, *counts, "--runs", 10, "--json").out)
    assert [list(cell["values"].values()) for cell in result["cells"]] == [[0, 1], [1, 0], [1, 1]]
    assert [list(each["values"].values()) for each in result["skipped"]] == [[0, 0]]
    assert "Not played (Knights: 0; Padawans: 0)" in command(capsys, "sweep", SQUAD, *counts, "--runs", 10).out


def test_after_ctrl_c_the_same_call_carries_on_even_with_no_seed(tmp_path):
    seed, watcher = stopped(tmp_path).seed, Onlooker()
    assert sim.sweep(DUEL, GRID, RUNS, journal=tmp_path, watcher=watcher) == sim.sweep(DUEL, GRID, RUNS, seed)
    assert watcher.expected == watcher.played == 7 * RUNS
    assert "5 of 12 cells" in watcher.said[0]


def test_a_sweep_goes_on_if_its_folder_is_removed_meanwhile(tmp_path):
    class Tidier(sim.Watcher):
        def advance(self, fights):
            shutil.rmtree(tmp_path, ignore_errors=True)

    assert sim.sweep(DUEL, GRID, RUNS, 1, journal=tmp_path, watcher=Tidier()) == sim.sweep(DUEL, GRID, RUNS, 1)


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:-30],
        lambda text: text[:-9] + b"\0" * 4096,
        lambda text: text.replace(b'"runs":2', b'"runs":3', 1),
    ],
    ids=["torn", "zeros", "altered"],
)
def test_a_damaged_line_is_played_again(tmp_path, damage):
    stopped(tmp_path, seed=1)
    [file] = tmp_path.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    for cells_to_play in (8, 0):
        watcher = Onlooker()
        assert sim.sweep(DUEL, GRID, RUNS, 1, journal=tmp_path, watcher=watcher) == sim.sweep(DUEL, GRID, RUNS, 1)
        assert watcher.played == cells_to_play * RUNS


@pytest.mark.parametrize("change", ["scenario", "grid", "runs", "seed", "engine"])
def test_anything_changed_is_noticed_and_neither_mixed_in_nor_lost(tmp_path, monkeypatch, change):
    stopped(tmp_path, seed=1)
    [file] = tmp_path.iterdir()
    before, watcher = file.read_bytes(), Onlooker()
    arguments = {"scenario": DUEL, "vary": GRID, "runs": RUNS, "seed": 1} | {
        "scenario": {"scenario": sim.edit(sim.load(DUEL), {"weapons.cannon.damage": 11})},
        "grid": {"vary": GRID | {"combatants.hero.armor": [0, 3]}},
        "runs": {"runs": RUNS + 1},
        "seed": {"seed": 2},
    }.get(change, {})
    if change == "engine":
        monkeypatch.setattr(journal, "edition", lambda: "another")
    assert sim.sweep(**arguments, journal=tmp_path, watcher=watcher) == sim.sweep(**arguments)
    assert watcher.played == 12 * arguments["runs"]
    assert "has changed" in watcher.said[0]
    assert file.read_bytes() == before


def test_a_change_to_what_only_some_cells_use_is_noticed(tmp_path):
    def armory(damage):
        return scenario(
            DUEL.read_text().replace("weapons:\n", f"weapons:\n  axe: {{attack: 5, damage: {damage}, type: melee}}\n")
        )

    grid = {"combatants.hero.weapons": "[axe],[blade]"}
    stopped(tmp_path, armory(3), grid, cells=1, seed=1)
    assert sim.sweep(armory(12), grid, RUNS, 1, journal=tmp_path) == sim.sweep(armory(12), grid, RUNS, 1)


def saved(folder):
    [file] = folder.glob("*.json")
    assert not list(folder.glob("*.journal"))
    return json.loads(file.read_text())


def unbroken(result):
    return sim.sweep(DUEL, result["vary"], result["runs"], result["seed"]).model_dump(mode="json")


@pytest.mark.parametrize("full_at", [".journal", ".part"])
def test_after_a_full_disk_the_same_command_carries_on(tmp_path, capsys, monkeypatch, full_at):
    words = ["sweep", DUEL, "--vary", "combatants.foe.armor=0..9", "--runs", RUNS, "--out", tmp_path]
    real_open = Path.open

    def filling(path, mode="r", *more, **named):
        if (
            path.suffix == full_at
            and "r" not in mode
            and sum(each.stat().st_size for each in tmp_path.iterdir()) > 1000
        ):
            raise OSError(errno.ENOSPC, "No space left on device")
        return real_open(path, mode, *more, **named)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", filling)
        message = command(capsys, *words, status=2).err
    assert "No space left on device" in message
    assert "the same command" in message
    assert "Carrying on" in command(capsys, *words).err
    assert saved(tmp_path) == unbroken(saved(tmp_path))


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_a_process_that_is_stopped_carries_on(tmp_path, capsys, how):
    sim.run(DUEL, 1)
    words = ["sweep", str(DUEL), "--vary", "combatants.foe.armor=0..19", "--runs", "5000", "--out", str(tmp_path)]
    with subprocess.Popen(
        [sys.executable, "-m", "sim", *words, "--workers", "1"],
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background shell has it ignored
    ) as process:
        wait_for(lambda: any(file.read_bytes().count(b"\n") > 2 for file in tmp_path.glob("*.journal")))
        process.send_signal(getattr(signal, how))
    assert process.returncode == (130 if how == "SIGINT" else -9)
    assert "Carrying on" in command(capsys, *words).err
    assert saved(tmp_path) == unbroken(saved(tmp_path))


@pytest.mark.parametrize(
    ("vary", "shown"),
    [
        (["combatants.foe.armor=2..4"], "95% interval"),
        (["combatants.foe.armor=2..4", "rules.damage=net,gross"], "with Damage across"),
        (["combatants.foe.armor=0..12", "combatants.hero.armor=0..15"], "All 208 are in the JSON"),
    ],
)
def test_the_page_suits_the_grid(capsys, vary, shown):
    assert shown in command(capsys, "sweep", DUEL, *(f"--vary={each}" for each in vary), "--runs", 5).out


@pytest.mark.parametrize("order", [1, -1])
def test_a_value_that_needs_a_later_one_is_played_in_any_order_of_paths(order):
    subject = scenario("sides: {jedi: [padawan], empire: [stormtrooper, {use: thug, count: 0}]}")
    grid = dict([("sides.empire.stormtrooper.count", "0..1"), ("sides.empire.thug.count", "0..1")][::order])
    swept, balanced = sim.sweep(subject, grid, 20, 1), sim.balance(subject, grid, "1%", 20, 1)
    assert len(swept.cells) == balanced.tried == 3
    for result in (swept, balanced):
        assert [list(each.values.values()) for each in result.skipped] == [[0, 0]]


def test_an_adventure_is_said_to_be_won_whole():
    result = sim.sweep(scenario(ADVENTURE), {"combatants.stormtrooper.skillsets.blasters": "1,5"}, 40, 1)
    assert "of whole adventures. That is lowest with Stormtrooper's Blasters: 5," in answer(result)
