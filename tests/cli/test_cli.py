"""The commands run, replay, odds and check, as a user meets them."""

import contextlib
import io
import json
import os
import re
import shlex
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest

import sim
from sim.cli import main
from sim.report.formats.shell import shell_words
from tests.helpers import KNOWN_FIGHTS, ROOT, SQUAD

DUEL = str(KNOWN_FIGHTS / "saber-duel.yaml")
COMMAND = [sys.executable, "-m", "sim"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and pseudo-terminals")


@pytest.fixture
def on_screen(holotable, monkeypatch):
    """The lines that a terminal of this width would show."""

    def call(*arguments, width=80):
        for name, value in {"TTY_COMPATIBLE": "1", "TERM": "xterm", "COLUMNS": str(width)}.items():
            monkeypatch.setenv(name, value)
        return re.sub(r"\x1b\[[0-9;]*m", "", holotable(*arguments).out).splitlines()

    return call


@pytest.mark.parametrize(
    ("arguments", "keys"),
    [
        (["run", DUEL, "--runs", 50], {"runs", "seed", "draw_rate", "rounds", "sides", "combatants"}),
        (["replay", DUEL], {"winner", "rounds", "events"}),
        (["odds", "--dice", 3], {"hits", "mean", "botch", "troubled"}),
        (["check", DUEL], {"files"}),
    ],
)
def test_json_is_one_object_and_nothing_else(holotable, arguments, keys):
    printed = json.loads(holotable(*arguments, "--json").out)
    assert printed["format"] == 1
    assert keys <= printed.keys()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["run", "hangar-ambsh"], "hangar-ambush"),
        (["run", DUEL, "--runs", 0], "runs must be"),
        (["run", DUEL, "--runs", "many"], "--runs"),
        (["run", DUEL, "--seed", -1], "seed must be"),
        (["run", DUEL, "--precision", "nan"], "precision"),
        (["run", DUEL, "--workers", 0], "workers must be"),
        (["run", DUEL, "--engine", "compild"], "did you mean compiled?"),
        (["run", DUEL, "--set", "rules.damag=gross"], "damage"),
        (["run", DUEL, "--format", "markdwn"], "did you mean markdown?"),
        (["run", DUEL, "--format", "csv", "--json"], "use one"),
        (["run", DUEL, "--out", ""], "no name"),
        (["replay", DUEL, "--fight", -1], "fight must be"),
        (["odds"], "--dice"),
        (["odds", "--dice", 3, "--set", "combatants.a.armor=1"], "only rules"),
        (["check", "no-such-file.yaml"], "no-such-file.yaml"),
    ],
)
def test_bad_options_exit_2_and_say_why(holotable, arguments, said):
    printed = holotable(*arguments, status=2)
    assert said in printed.err
    assert not printed.out


def test_check_names_the_place_and_goes_on_to_the_next_file(holotable, tmp_path):
    (wrong := tmp_path / "wrong.yaml").write_text("sides:\n  jedi: [padawon]\n  empire: [stormtrooper]\n")
    printed = holotable("check", wrong, DUEL, status=2)
    assert re.search(r"wrong\.yaml:2:10: error: .*padawan", printed.err)
    assert "saber-duel.yaml: ok" in printed.out


@pytest.mark.parametrize("arguments", [["run", DUEL, "--runs", 200], ["replay", DUEL]])
def test_a_drawn_seed_is_shown_and_gives_the_same_page(holotable, arguments):
    page = holotable(*arguments).out
    assert holotable(*arguments, "--seed", re.search(r"seed (\d+)", page)[1]).out == page


@pytest.mark.parametrize(
    "scenario",
    [["hangar-ambush", "--set", "sides.empire.stormtrooper.count=+1", "--rules", "{rules}"], ["temple-escape"]],
)
def test_the_printed_replay_commands_show_a_win_and_a_loss(holotable, tmp_path, scenario):
    (rules := tmp_path / "our table's rules.yaml").write_text("rules: {wound_penalty: 1}\n")
    page = holotable("run", *(word.format(rules=rules) for word in scenario), "--runs", 300, "--seed", 1).out
    commands = dict(re.findall(r"Typical (win|loss): holotable (.*)", page))
    played = {what: json.loads(holotable(*shlex.split(line), "--json").out) for what, line in commands.items()}
    assert {what: each["winner"] == each["party"] for what, each in played.items()} == {"win": True, "loss": False}


def test_precision_plays_until_the_interval_is_that_narrow(holotable):
    result = json.loads(holotable("run", DUEL, "--precision", 2, "--seed", 1, "--json").out)
    widths = [high - low for low, high in (side["interval"] for side in result["sides"].values())]
    assert 0.015 < max(widths) <= 0.02


@pytest.mark.parametrize(("scenario", "rows"), [(SQUAD, 24), ("hangar-ambush", 30)], ids=["three blocks", "five"])
def test_run_fits_one_screen(on_screen, scenario, rows):
    lines = [line.replace(str(SQUAD), "squad.yaml") for line in on_screen("run", scenario, "--seed", 1)]
    assert len(lines) < rows
    assert max(map(len, lines)) <= 80


@pytest.mark.parametrize("width", [50, 80])
@pytest.mark.parametrize("scenario", ["clash-of-masters", "dark-temple", "temple-escape"])
def test_a_narrow_terminal_loses_no_figure(holotable, on_screen, scenario, width):
    def figures(text):
        return sorted(re.findall(r"[\d.]+%?±[\d.]+", re.sub(r"\s+±", "±", text)))

    arguments = ("run", scenario, "--runs", 200, "--seed", 1, "--details")
    piped, lines = holotable(*arguments).out, on_screen(*arguments, width=width)
    assert figures("\n".join(lines)) == figures(piped) != []
    assert max(len(line) for line in lines if "holotable replay" not in line) <= width


@pytest.mark.parametrize(
    "arguments", [["run", "dark-temple", "--runs", 50], ["replay", "sith-duel"], ["odds", "--dice", 6, "--against", 3]]
)
def test_no_line_ends_in_a_space(holotable, on_screen, arguments):
    lines = holotable(*arguments).out.splitlines() + on_screen(*arguments)
    assert [line for line in lines if line != line.rstrip()] == []


def test_a_replay_s_tables_join_copies_that_stand_alike_and_show_stress(holotable):
    page = holotable("replay", "dark-temple", "--seed", 1).out
    before, after = (line for line in page.splitlines() if line.startswith("Combatant"))
    assert re.search(r"^Clone trooper 1–\d +Expedition +standing", page, re.MULTILINE)
    assert "Stress" in after and "Stress" not in before


def test_odds_are_the_exact_ones(holotable):
    assert "at least one hit 75.0% of the time, and 1.20 hits on average." in holotable("odds", "--dice", 2).out


def test_a_plain_run_imports_no_chart_library_and_draws_no_bar_into_a_pipe():
    arguments = ["run", DUEL, "--runs", "1500", "--engine", "simpy"]
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "sim", *arguments], capture_output=True, cwd=ROOT, check=True
    )
    assert all(line.startswith(b"import time:") for line in done.stderr.splitlines())
    assert not re.search(rb"matplotlib|jinja2", done.stderr)


@posix
def test_a_closed_pipe_is_no_traceback_and_loses_no_file(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    arguments = ["run", DUEL, "--runs", "5", "--engine", "simpy", "--out", tmp_path]
    done = subprocess.run([*COMMAND, *arguments], stdout=writing, stderr=subprocess.PIPE, cwd=ROOT)
    os.close(writing)
    assert done.returncode == 1
    assert done.stderr.endswith(b".html\nThe output could not all be written (Broken pipe).\n")
    assert len(list(tmp_path.iterdir())) == 3


needs_a_full_device = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")


@needs_a_full_device
@pytest.mark.parametrize(
    "arguments",
    [
        *(
            ["run", "sith-duel", "--runs", 5, *form]
            for form in ([], ["--json"], ["--format=csv"], ["--format=markdown"])
        ),
        *(["replay", "sith-duel"], ["check", "sith-duel"], ["library"], ["new"], ["schema"], ["--help"], ["--version"]),
    ],
)
def test_output_to_a_full_disk_gives_one_line(holotable, arguments):
    with open("/dev/full", "w") as full, contextlib.redirect_stdout(full):
        printed = holotable(*arguments, status=1)
    assert printed.err == "The output could not all be written (No space left on device).\n"


@needs_a_full_device
def test_messages_that_cannot_be_written_stop_no_work(holotable, tmp_path):
    with open("/dev/full", "w", buffering=1) as full, contextlib.redirect_stderr(full):
        assert "The party" in holotable("run", DUEL, "--runs", 5, "--out", tmp_path).out
    assert len(list(tmp_path.iterdir())) == 3


PRESS_DURING_IMPORT = """
import runpy, signal, sys, time

def press(*_):
    signal.raise_signal(signal.SIGINT)

class Pressing:
    __set_name__ = press

class Dying:
    __del__ = press

class Finder:
    def find_spec(self, name, *_):
        if name == "typer":
            {press}
            time.sleep(30)

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Finder())
{start}
"""


@posix
@pytest.mark.parametrize("start", ["from sim.cli import main; main()", "runpy.run_module('sim', run_name='__main__')"])
@pytest.mark.parametrize(
    "press",
    ["press()", "type('Any', (), {'a': Pressing()})", "Dying(); [time.sleep(0.01) for _ in range(3000)]"],
    ids=["plain", "turned into another error", "dropped by a finalizer"],
)
def test_ctrl_c_while_the_program_loads_gives_one_line(start, press):
    program = PRESS_DURING_IMPORT.format(start=start, press=press)
    done = subprocess.run([sys.executable, "-c", program, "library"], capture_output=True, cwd=ROOT)
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"Stopped.\n")


def in_cp1252(monkeypatch, *arguments, is_terminal=False):
    """The bytes of standard output or, for `check`, of standard error."""
    stream = io.TextIOWrapper(io.BytesIO(), "cp1252")
    stream.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stderr" if arguments[0] == "check" else "stdout", stream)
    with pytest.raises(SystemExit):
        main(list(arguments))
    stream.flush()
    return stream.buffer.getvalue()


@pytest.mark.parametrize("form", ["--format=csv", "--format=markdown", "--seed=1"])
def test_redirected_output_is_utf_8(monkeypatch, tmp_path, form):
    (fight := tmp_path / "fight.yaml").write_text("name: 絶地\nsides: {a: [padawan], b: [sith]}", "utf-8")
    assert "絶地" in in_cp1252(monkeypatch, "run", str(fight), "--runs=5", form).decode()


def test_redirected_messages_are_utf_8_and_a_terminal_keeps_its_own_encoding(monkeypatch):
    assert "絶地" in in_cp1252(monkeypatch, "check", "絶地.yaml").decode()
    assert "●●●○○" in in_cp1252(monkeypatch, "library", "jedi_knight").decode()
    assert b"?????" in in_cp1252(monkeypatch, "library", "jedi_knight", is_terminal=True)


@posix
@pytest.mark.parametrize("form", ["--format=csv", "--format=markdown", "--seed=1"])
def test_control_characters_that_were_typed_stay_text(holotable, tmp_path, monkeypatch, form):
    monkeypatch.chdir(tmp_path)
    name, file = "a\x1b[31m\x07\u202eb", "f\x1b[2J.yaml"
    fight = {"combatants": {name: {"extends": "padawan"}}, "sides": {"a": [name], "b": ["sith"]}}
    (tmp_path / file).write_text(json.dumps(fight))
    armor = f"combatants.{name}.armor"
    command = {
        "--format=csv": ["compare", file, "--set", f"{armor}=3"],
        "--format=markdown": ["balance", file, "--vary", f"{armor}=0..1", "--target", "0.5"],
        "--seed=1": ["sweep", file, "--vary", f"{armor}=0..1"],
    }[form]
    printed = holotable(*command, form, "--runs", 5, "--out", "o\x1b")
    texts = [*printed, *(path.read_text("utf-8") for path in (tmp_path / "o\x1b").iterdir())]
    assert len(texts) == 5 and "[31m" in printed.out
    assert not re.search("[\x1b\x07\u202e]", "".join(texts))


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        (r"C:\games\zoë.yaml", r"C:\games\zoë.yaml"),
        ("armor=+1", "armor=+1"),
        ("Bo's fight.yaml", '"Bo\'s fight.yaml"'),
        ("R&D.yaml", '"R&D.yaml"'),
        ("if=wounds>1", '"if=wounds>1"'),
        ("knight,padawan", '"knight,padawan"'),
        ('name="a" & b', '"name=""a"" & b"'),
        ("my games\\", '"my games\\\\"'),
    ],
)
def test_words_are_quoted_as_cmd_exe_reads_them(monkeypatch, word, quoted):
    monkeypatch.setattr(sys, "platform", "win32")
    assert shell_words(word) == quoted


@pytest.mark.parametrize(("platform", "mark"), [("win32", '"'), ("linux", "'")])
def test_every_suggested_command_is_quoted_for_this_system(holotable, tmp_path, monkeypatch, platform, mark):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sim.report.formats.shell.sys", SimpleNamespace(platform=platform))
    file, path = "two  spaces.yaml", "combatants.jedi knight.armor"
    assert f"holotable run {mark}{file}{mark}" in holotable("new", file).out
    (tmp_path / file).write_text("sides: {a: [jedi_knight], b: [sith]}")
    assert f"holotable replay {mark}{file}{mark} --seed" in holotable("run", file, "--runs", 5).out
    page = holotable("balance", file, "--vary", f"{path}=1", "--target", 0.5, "--runs", 5, "--format=markdown").out
    assert f"holotable run {mark}{file}{mark} --set {mark}{path}=1{mark}" in page


@posix
def test_a_terminal_shows_progress_and_ctrl_c_prints_the_fights_so_far():
    import pty
    import termios

    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    arguments = ["run", DUEL, "--runs", "1000000000", "--seed", "5", "--engine", "simpy", "--json"]
    with subprocess.Popen(
        [*COMMAND, *arguments],
        stdout=subprocess.PIPE,
        stderr=terminal,
        cwd=ROOT,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits SIG_IGN
    ) as process:
        os.close(terminal)
        with contextlib.ExitStack() as cleanup:
            cleanup.callback(os.close, screen)
            cleanup.callback(process.kill)
            drawn = b""
            while len(re.findall(rb"[1-9][\d.]*k? fights/s", drawn)) < 2:
                drawn += os.read(screen, 4096)
            process.send_signal(signal.SIGINT)
            printed = json.loads(process.communicate(timeout=60)[0])
    assert process.returncode == 130
    assert printed == sim.run(DUEL, printed["runs"], 5).model_dump(mode="json") | {"partial": True}
