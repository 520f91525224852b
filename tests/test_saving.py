"""Saved results: written whole, replacing nothing, opening again, and enough to get the figures again."""

import errno
import json
from pathlib import Path

import pytest

import sim
from sim.report.files import write_all, write_new
from sim.report.spreadsheet import csv_text
from tests import stored_results
from tests.helpers import KNOWN_FIGHTS, scenario
from tests.stored_results import STORED

DUEL = str(KNOWN_FIGHTS / "saber-duel.yaml")
RUN = ["run", DUEL, "--runs", 20]
KINDS = ["run", "run-adventure", "rate", "build", "balance", "compare", "sweep", "levers"]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def quick(monkeypatch):
    """Where a test is about the files, and not about what the charts show."""
    monkeypatch.setattr("sim.report.html.html_report", lambda result, name: f"<p>{result.seed}")


def fail_third(monkeypatch, method):
    real, calls = getattr(Path, method), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == 3:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(Path, method, failing)


def test_out_saves_three_files_and_the_report_s_replay_command_works(holotable, tmp_path, monkeypatch):
    folder = tmp_path / "new" / "folder"
    printed = holotable(*RUN, "--seed", 1, "--json", "--out", folder)
    files = {path.suffix: path for path in folder.iterdir()}
    assert sorted(files) == [".csv", ".html", ".json"]
    assert all(str(path) in printed.err for path in files.values())
    assert files[".json"].read_text() == printed.out
    assert files[".csv"].read_text("utf-8-sig") == holotable(*RUN, "--seed", 1, "--format", " CSV").out
    monkeypatch.chdir(folder)
    command = files[".html"].read_text("utf-8").partition("<code>holotable ")[2].partition("<")[0]
    played = json.loads(holotable(*command.split(), "--json").out)
    assert played["winner"] not in (None, played["party"])


def test_saving_again_keeps_the_earlier_files_unless_forced(holotable, tmp_path, quick):
    holotable(*RUN, "--seed", 1, "--out", tmp_path)
    next(tmp_path.glob("*.json")).unlink()  # one file of the three is enough to keep the name taken
    earlier = contents(tmp_path)
    assert "new names" in holotable(*RUN, "--seed", 2, "--out", tmp_path).err
    assert len(contents(tmp_path)) == 5
    assert earlier.items() <= contents(tmp_path).items()
    holotable(*RUN, "--seed", 3, "--out", tmp_path, "--force")
    assert sorted(path.read_text() for path in tmp_path.glob("*.html")) == ["<p>2", "<p>3"]


@pytest.mark.parametrize("folder", ["taken", "taken/below", "x" * 300], ids=["file", "below a file", "too long"])
def test_an_unusable_folder_is_refused_before_any_fight(holotable, tmp_path, folder):
    (tmp_path / "taken").write_text("mine")
    printed = holotable("run", DUEL, "--runs", 10**12, "--out", tmp_path / folder, status=2)
    assert str(tmp_path) in printed.err
    assert contents(tmp_path) == {"taken": b"mine"}


@pytest.mark.parametrize("method", ["write_bytes", "replace"])
def test_a_full_disk_leaves_no_file_and_the_result_is_printed(holotable, tmp_path, monkeypatch, quick, method):
    fail_third(monkeypatch, method)
    printed = holotable(*RUN, "--out", tmp_path, status=2)
    assert "The party" in printed.out
    assert "No space left" in printed.err
    assert contents(tmp_path) == {}


def test_a_full_disk_keeps_the_files_that_force_would_replace(tmp_path, monkeypatch):
    write_all({tmp_path / name: "old" for name in "abc"})
    fail_third(monkeypatch, "write_bytes")
    with pytest.raises(sim.BadInput):
        write_all({tmp_path / name: "new" for name in "abc"}, force=True)
    assert contents(tmp_path) == dict.fromkeys("abc", b"old")


def test_write_new_replaces_only_when_asked(tmp_path):
    write_new(tmp_path / "a", "old")
    with pytest.raises(sim.BadInput, match="--force"):
        write_new(tmp_path / "a", "new")
    assert contents(tmp_path) == {"a": b"old"}
    write_new(tmp_path / "a", "new", force=True)
    assert contents(tmp_path) == {"a": b"new"}


@pytest.mark.parametrize("name", ["../../up", "C:\\con", "...", "絶" * 80])
def test_no_name_leads_out_of_the_folder(tmp_path, quick, name):
    paths = sim.save(sim.run(DUEL, 1, 1).model_copy(update={"name": name}), tmp_path)
    assert sorted(paths) == sorted(tmp_path.iterdir())


def test_only_a_study_can_be_saved(tmp_path):
    with pytest.raises(sim.BadInput, match="study"):
        sim.save(sim.replay(DUEL, 1), tmp_path)


@pytest.mark.parametrize("kind", KINDS)
def test_stored_results_open_whole(kind):
    path = STORED / "format-1" / f"{kind}.json"
    result = sim.open_result(path)
    assert result.model_dump(mode="json", exclude_unset=True) == json.loads(path.read_text("utf-8"))
    assert csv_text(result).count("\n") > 1


def _compare_again(saved):
    rules, edits = saved.variants
    baselines = list(map(scenario, saved.scenarios.values()))
    return sim.compare(baselines, rules.rules, saved.runs, saved.seed, edits=edits.edits)


def _build_again(saved):
    [found] = saved.encounters
    [again] = sim.rate(scenario(found.scenario), found.runs, found.seed, thresholds=saved.thresholds).encounters
    shared = {key: value for key, value in again if key in ("score", "win_rate", "interval", "rounds", "reasons")}
    return saved.model_copy(update={"encounters": [found.model_copy(update=shared)]})


AGAIN = {
    "run": lambda saved: sim.run(scenario(saved.scenario), saved.runs, saved.seed),
    "rate": lambda saved: sim.rate(map(scenario, saved.scenarios), saved.runs, saved.seed, thresholds=saved.thresholds),
    "build": _build_again,
    "balance": lambda saved: sim.balance(
        scenario(saved.scenario), saved.vary, [goal.text for goal in saved.targets], saved.runs, saved.seed
    ),
    "compare": _compare_again,
    "sweep": lambda saved: sim.sweep(scenario(saved.scenario), saved.vary, saved.runs, saved.seed),
    "levers": lambda saved: sim.levers(scenario(saved.scenario), saved.runs, saved.seed),
}


def test_the_json_alone_gives_the_figures_again(tmp_path, quick):
    for kind, result in stored_results.results(tmp_path).items():
        saved = sim.open_result(sim.save(result, tmp_path)[0])
        assert type(saved) is type(result)
        assert saved.model_dump() == result.model_dump() == AGAIN[saved.command](saved).model_dump(), kind


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_opens_as_a_shell_or_an_editor_saved_it(tmp_path, encoding):
    stored = STORED / "format-1" / "run.json"
    (tmp_path / "copy.json").write_text(stored.read_text("utf-8"), encoding)
    assert sim.open_result(tmp_path / "copy.json") == sim.open_result(stored)


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (None, "cannot read"),
        (b'{"format": 1,\n "comm', r"saved\.json:2:2: this is not JSON"),
        (b"\xff\xd8\xff", "not JSON"),
        (b"[]", "not a saved result"),
        (b'{"format": 99, "command": "run"}', "newer Holotable"),
        (b'{"format": 1, "command": "odds"}', "not the result of a study"),
        (b'{"format": 1, "command": "run"}', "damaged"),
    ],
)
def test_what_is_no_result_is_refused_with_its_cause(tmp_path, data, said):
    if data is not None:
        (tmp_path / "saved.json").write_bytes(data)
    with pytest.raises(sim.BadInput, match=said):
        sim.open_result(tmp_path / "saved.json")
