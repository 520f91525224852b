"""Saved results: written whole, replacing nothing, opening again, and enough to get the figures again."""

import errno
import json
import signal
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

import sim
from sim.report.formats.json_text import json_text
from sim.report.view import csv_text
from sim.writing import check_folder, write_all, write_new
from tests import stored_results
from tests.helpers import KNOWN_FIGHTS, scenario
from tests.stored_results import STORED

DUEL = str(KNOWN_FIGHTS / "saber-duel.yaml")
RUN = ["run", DUEL, "--runs", 20]
BUILD = ["build", "--party", "padawans", "--difficulty", "easy", "--count", 1, "--runs", 50, "--seed", 1]
VARY = ["hangar-ambush", "--vary", "combatants.padawan.armor=0..1", "--runs", 20]
BALANCE = ["balance", *VARY, "--target", "0.5"]
KINDS = [
    "run",
    "run-adventure",
    "rate",
    "build",
    "balance",
    "coach",
    "compare",
    "handout",
    "sweep",
    "levers",
    "matchups",
    "price",
]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def quick(monkeypatch):
    """Where a test is about the files, and not about what the charts show."""
    monkeypatch.setattr("sim.report.saving.html_report", lambda result, name: f"<p>{result.seed}")


def fail_call(monkeypatch, method, number):
    real, calls = getattr(Path, method), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == number:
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
    fail_call(monkeypatch, method, 2)
    printed = holotable(*RUN, "--out", tmp_path, status=2)
    assert "The party" in printed.out
    assert "No space left" in printed.err
    assert contents(tmp_path) == {}


def test_a_full_disk_keeps_the_files_that_force_would_replace(tmp_path, monkeypatch):
    write_all({tmp_path / name: "old" for name in "abc"})
    fail_call(monkeypatch, "write_bytes", 3)
    with pytest.raises(sim.BadInput):
        write_all({tmp_path / name: "new" for name in "abc"}, force=True)
    assert contents(tmp_path) == dict.fromkeys("abc", b"old")


def test_a_disk_that_fills_at_the_report_keeps_the_figures(holotable, tmp_path, monkeypatch, quick):
    fail_call(monkeypatch, "write_bytes", 3)
    printed = holotable(*RUN, "--out", tmp_path, status=2)
    assert "No space left" in printed.err.splitlines()[-1]
    assert suffixes(tmp_path) == [".csv", ".json"]


def suffixes(folder):
    return sorted(path.suffix for path in folder.iterdir() if path.suffix != ".journal")


def before_first(monkeypatch, method, act):
    """Do something just as this method of Path is first called."""
    real = getattr(Path, method)

    def once(*arguments, **keywords):
        monkeypatch.setattr(Path, method, real)
        act()
        return real(*arguments, **keywords)

    monkeypatch.setattr(Path, method, once)


@pytest.fixture
def ctrl_c():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits SIG_IGN
    yield lambda *_: signal.raise_signal(signal.SIGINT)
    signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize(
    "command",
    [
        RUN,
        ["rate", *RUN[1:]],
        ["compare", *RUN[1:], "--with", "gritty"],
        ["levers", *RUN[1:]],
        ["matchups", *RUN[1:]],
        ["sweep", *VARY],
        [*BALANCE, "--write", "mine/tuned.yaml"],
        [*BUILD, "--write", "mine"],
    ],
    ids=lambda command: command[0],
)
def test_ctrl_c_while_the_report_is_drawn_keeps_the_figures(holotable, tmp_path, monkeypatch, ctrl_c, command):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sim.report.saving.html_report", ctrl_c)
    printed = holotable(*command, "--json", "--out", "out", status=130)
    assert printed.err.index("Saving") < printed.err.index("The figures are kept")
    assert suffixes(tmp_path / "out") == [".csv", ".json"]
    assert next(tmp_path.glob("out/*.json")).read_text() == printed.out
    assert len([sim.load(path) for path in tmp_path.glob("mine/*")]) == ("--write" in command)


def test_ctrl_c_waits_for_the_figures_to_be_written(holotable, tmp_path, monkeypatch, ctrl_c):
    before_first(monkeypatch, "write_bytes", lambda: (ctrl_c(), ctrl_c()))
    assert "The party" in holotable(*RUN, "--out", tmp_path, status=130).out
    assert suffixes(tmp_path) == [".csv", ".json"]


def test_a_double_tap_lets_a_study_gather_what_it_has(holotable, monkeypatch, ctrl_c):
    known = sim.run(DUEL, 5, 1).model_copy(update={"partial": True})

    def study(*arguments, **keywords):
        with pytest.raises(KeyboardInterrupt):
            ctrl_c()
        ctrl_c()
        raise sim.Interrupted(known)

    monkeypatch.setattr("sim.studies.run.run", study)
    assert holotable(*RUN, "--json", status=130).out == json_text(known)


def test_a_stopped_search_writes_its_leader_and_replaces_nothing(holotable, tmp_path, monkeypatch, quick):
    known = sim.balance("hangar-ambush", [VARY[2]], "0.5", 20, 1).model_copy(update={"partial": True})

    def study(*arguments, **keywords):
        raise sim.Interrupted(known)

    monkeypatch.setattr("sim.studies.balance.balance.balance", study)
    (tmp_path / "tuned.yaml").write_text("mine")
    holotable(*BALANCE, "--write", tmp_path / "tuned.yaml", "--force", "--out", tmp_path / "out", status=130)
    assert (tmp_path / "tuned.yaml").read_text() == "mine"
    assert "PARTIAL" in (tmp_path / "tuned-2.yaml").read_text()
    assert suffixes(tmp_path / "out") == [".csv", ".html", ".json"]


def test_new_figures_never_lie_beside_an_old_report(holotable, tmp_path, monkeypatch, quick, ctrl_c):
    holotable(*RUN, "--out", tmp_path)
    monkeypatch.setattr("sim.report.saving.html_report", ctrl_c)
    holotable(*RUN, "--out", tmp_path, "--force", status=130)
    assert suffixes(tmp_path) == [".csv", ".json"]


def seeds_by_stem(folder):
    return {
        path.stem: {
            sim.open_result(path).seed,
            int(path.with_suffix(".csv").read_text("utf-8").rpartition(",")[2]),
            int(path.with_suffix(".html").read_text().removeprefix("<p>")),
        }
        for path in folder.glob("*.json")
    }


@pytest.mark.parametrize("moment", ["write_bytes", "touch", "replace"])
def test_two_saves_at_once_each_get_a_name(tmp_path, monkeypatch, quick, moment):
    before_first(monkeypatch, moment, lambda: sim.save(sim.run(DUEL, 5, 2), tmp_path))
    sim.save(sim.run(DUEL, 5, 1), tmp_path)
    assert sorted(map(sorted, seeds_by_stem(tmp_path).values())) == [[1], [2]]
    assert len(contents(tmp_path)) == 6


@pytest.mark.parametrize(("force", "seeds"), [(False, [[1], [2]]), (True, [[2]])])
def test_a_save_while_another_draws_mixes_no_files(tmp_path, monkeypatch, force, seeds):
    def draw(result, name):
        if result.seed == 1:
            sim.save(sim.run(DUEL, 5, 2), tmp_path, force)
        return f"<p>{result.seed}"

    monkeypatch.setattr("sim.report.saving.html_report", draw)
    sim.save(sim.run(DUEL, 5, 1), tmp_path, force)
    assert sorted(map(sorted, seeds_by_stem(tmp_path).values())) == seeds


def test_two_builds_at_once_each_get_a_name(holotable, tmp_path, monkeypatch):
    before_first(monkeypatch, "touch", lambda: (tmp_path / "easy-1.yaml").write_text("theirs"))
    holotable(*BUILD, "--write", tmp_path)
    assert (tmp_path / "easy-1.yaml").read_text() == "theirs"
    assert sorted(contents(tmp_path)) == ["easy-1.yaml", "easy-2.yaml"]


@pytest.mark.parametrize(("name", "start"), [("Duel", b"scenario,"), ("絶地", b"\xef\xbb\xbfscenario,")])
def test_a_csv_file_has_a_byte_order_mark_only_if_excel_needs_one(tmp_path, quick, name, start):
    _, table, _ = sim.save(sim.run(DUEL, 5, 1).model_copy(update={"name": name}), tmp_path)
    assert table.read_bytes().startswith(start)
    assert name in table.read_text("utf-8-sig")


def test_a_folder_that_refuses_is_tried_once(tmp_path, monkeypatch):
    tries = []

    def refuse(path, mode):
        tries.append(mode)
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr("sim.writing.open", refuse, raising=False)
    with pytest.raises(sim.BadInput, match="Access is denied"):
        check_folder(tmp_path)
    assert tries == ["x"]


def test_a_record_of_any_size_opens(tmp_path, quick):
    sweep = sim.open_result(STORED / "format-1" / "sweep.json")
    large = sweep.model_copy(update={"cells": sweep.cells * 700})
    record = sim.save(large, tmp_path)[0]
    assert record.stat().st_size > 2_000_000
    assert sim.open_result(record) == large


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


def _matchups_again(saved):
    with TemporaryDirectory() as folder:
        (record := Path(folder, "record.json")).write_text(saved.model_dump_json(), "utf-8")
        return sim.matchups(record, saved.runs, saved.seed)


def _price_again(saved):
    with TemporaryDirectory() as folder:
        (record := Path(folder, "record.json")).write_text(saved.model_dump_json(), "utf-8")
        return sim.price(record, list(saved.points), saved.runs, saved.seed, roster=record, encounters=saved.encounters)


AGAIN = {
    "run": lambda saved: sim.run(scenario(saved.scenario), saved.runs, saved.seed),
    "rate": lambda saved: sim.rate(map(scenario, saved.scenarios), saved.runs, saved.seed, thresholds=saved.thresholds),
    "build": _build_again,
    "balance": lambda saved: sim.balance(
        scenario(saved.scenario), saved.vary, [goal.text for goal in saved.targets], saved.runs, saved.seed
    ),
    "coach": lambda saved: sim.coach(scenario(saved.scenario), saved.runs, saved.seed, side=saved.side),
    "compare": _compare_again,
    "handout": lambda saved: sim.handout(scenario(saved.scenario), saved.runs, saved.seed),
    "sweep": lambda saved: sim.sweep(scenario(saved.scenario), saved.vary, saved.runs, saved.seed),
    "levers": lambda saved: sim.levers(scenario(saved.scenario), saved.runs, saved.seed),
    "matchups": _matchups_again,
    "price": _price_again,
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
