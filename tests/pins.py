"""What the product gave for fixed seeds, and the names that programs rely on. `test_pins.py` holds it to them.

`python -m tests.pins` refreshes tests/pinned and lists what moved. A commit that moves a figure says which corrected
rule moved it. A record keeps the stat blocks that it was first saved with, so retuning the library moves nothing.
"""

import inspect
import io
import json
import math
import shlex
import sys
from contextlib import chdir, redirect_stdout, suppress
from pathlib import Path

import typer

import sim
from sim.cli import main
from sim.cli.commands import program

PINNED = Path(__file__).parent / "pinned"
BUNDLED = sorted(path.stem for path in (PINNED.parents[1] / "scenarios").glob("*.yaml"))
RECORD = "--runs 2000 --seed 1"
TROOPERS = "sides.empire.stormtrooper.count"
STUDIES = {
    "replay": "replay records/sith-duel.json --seed 1 --fight 3",
    "odds": "odds --dice 6 --specialty 1 --against 3 --deflect 2 --damage 8 --soak 4",
    "check": "check cast.yaml",
    "rate": "rate records/escort-the-senator.json records/temple-escape.json --runs 500 --seed 2",
    "build": "build --party cast.yaml --roster pirates.yaml --difficulty hard --count 2 --runs 500 --seed 3"
    " --play as_written",
    "price": "price --party cast.yaml pirates.yaml --encounters 30 --runs 100 --seed 3 --play as_written",
    "balance": f"balance records/hangar-ambush.json --vary {TROOPERS}=2..9 --target 80% --runs 500 --seed 4",
    "coach": "coach records/first-mission.json --runs 100 --seed 8",
    "compare": f"compare records/hangar-ambush.json --with gritty --set {TROOPERS}=+1 --runs 500 --seed 5",
    "sweep": "sweep records/destroyers.json --vary rules.difficulty=5..7 --vary rules.damage=net,gross --runs 500"
    " --seed 6",
    "levers": "levers records/first-mission.json --runs 200 --seed 7",
    "matchups": "matchups pirates.yaml records/first-mission.json --runs 100 --seed 9",
    "handout": "handout records/night-raid.json --runs 300 --seed 9",
    "library": "library gunner --include cast.yaml",
}
NAMES = [*(f"records/{name}" for name in BUNDLED), *(f"studies/{name}" for name in STUDIES), "interface"]
GONE = "gone"


def printed_by(command):
    with chdir(PINNED), redirect_stdout(io.StringIO()) as printed, suppress(SystemExit):
        main([*shlex.split(command), "--json"])
    return json.loads(printed.getvalue())


def _options(command):
    return {
        name: {"required": each.required, "repeatable": each.multiple or each.nargs == -1, "default": each.default}
        for each in command.params
        for name in each.opts
    }


def _arguments(function):
    return {
        name: {
            "place": at if each.kind is each.POSITIONAL_OR_KEYWORD else each.kind.description,
            "default": "none" if each.default is each.empty else repr(each.default),
        }
        for at, (name, each) in enumerate(inspect.signature(function).parameters.items())
    }


def interface():
    public = {name: getattr(sim, name) for name in sim.__all__}
    return {
        "commands": {name: _options(each) for name, each in typer.main.get_command(program()).commands.items()},
        "python": {name: _arguments(each) if inspect.isfunction(each) else {} for name, each in public.items()},
        "keys": {command: dict.fromkeys(printed_by(command), True) for command in ("new", "schema")},
    }


def stored(name):
    path = PINNED / f"{name}.json"
    return json.loads(path.read_bytes()) if path.exists() else {}


def today(name):
    kind, _, which = name.partition("/")
    if kind == "records":
        return printed_by(f"run {f'{name}.json' if stored(name) else which} {RECORD}")
    return printed_by(STUDIES[which]) if kind == "studies" else interface()


def moved(pinned, found, path=""):
    """Each pinned value that is now another, as (path, was, is). New keys are no move."""
    if isinstance(pinned, dict) and isinstance(found, dict):
        for key in pinned:
            if key not in found:
                yield f"{path}.{key}", pinned[key], GONE
            elif f"{path}.{key}" != ".version":
                yield from moved(pinned[key], found[key], f"{path}.{key}")
    elif isinstance(pinned, list) and isinstance(found, list) and len(pinned) == len(found):
        for at, pair in enumerate(zip(pinned, found, strict=True)):
            yield from moved(*pair, f"{path}.{at}")
    elif isinstance(pinned, float) and isinstance(found, float):
        if not math.isclose(pinned, found, rel_tol=1e-9, abs_tol=1e-12):  # C libraries differ in the last digit
            yield path, pinned, found
    elif pinned != found:
        yield path, pinned, found


def refresh(name):
    pinned, found = stored(name), today(name)
    for path, was, now in moved(pinned, found):
        print(f"{name}{path}: {was!r:.100} -> {now!r:.100}")
        if name == "interface":
            sys.exit("Programs rely on that, so put it back.")
    if name.startswith("records/") and pinned:
        found["scenario"] = pinned["scenario"]
    path = PINNED / f"{name}.json"
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(found, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    for name in NAMES:
        refresh(name)
