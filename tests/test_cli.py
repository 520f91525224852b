"""The commands run, replay, odds and check, as a user meets them."""

import contextlib
import json
import os
import re
import shlex
import signal
import subprocess
import sys

import pytest

import sim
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

    arguments = ("run", scenario, "--runs", 200, "--seed", 1)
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
    assert re.search(r"^clone_trooper 1–\d +expedition +standing", page, re.MULTILINE)
    assert "Stress" in after and "Stress" not in before


def test_odds_are_the_exact_ones(holotable):
    assert "At least one hit 75.0% of the time; 1.20 hits on average." in holotable("odds", "--dice", 2).out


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
    assert b"Error" not in done.stderr
    assert len(list(tmp_path.iterdir())) == 3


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
