"""One small result of each study, from a scenario whose names are meant to trip up a report.

`python -m tests.stored_results` saves them under tests/stored for the current format. It replaces none, since
they stand for the files that users already have.
"""

import json
from pathlib import Path

import sim
from sim.scenario.files.formats import FORMAT
from sim.writing import write_new

STORED = Path(__file__).parent / "stored"
NAMES = ["<script>", "[red]", "=1+1", "a|b", "$x$"]
TITLE = " ".join(["=1+1", *NAMES])
RUNS, SEED = 60, 7

WEAPONS = {"$x$": {"attack": 5, "damage": 6, "type": "melee"}}
BLOCKS = {name: {"weapons": ["$x$"], "soak": 2} for name in NAMES}
ARMOR, SOAK = "combatants.=1+1.armor", "combatants.$x$.soak"


def results(folder):
    party, roster = folder / "party.yaml", folder / "roster.yaml"
    blocks = {"weapons": WEAPONS, "combatants": BLOCKS}
    party.write_text(json.dumps(blocks | {"name": TITLE, "roster": ["=1+1", "$x$"]}))
    roster.write_text(json.dumps({"weapons": WEAPONS, "combatants": {"<script>": BLOCKS["<script>"]}}))
    sides = {"=1+1": ["=1+1", "$x$"], "<script>": ["<script>", "[red]"]}
    fight = sim.load_text(json.dumps(blocks | {"name": TITLE, "description": TITLE, "sides": sides}))
    encounters = [{"name": name, "enemies": [name], "then": "rest"} for name in ("<script>", "a|b")]
    adventure = sim.load_text(json.dumps(blocks | {"name": TITLE, "party": sides["=1+1"], "encounters": encounters}))
    return {
        "run": sim.run(fight, RUNS, SEED),
        "run-adventure": sim.run(adventure, RUNS, SEED),
        "rate": sim.rate([fight, adventure], RUNS, SEED),
        "build": sim.build(party, "deadly", RUNS, SEED, roster=roster, count=1, play="as_written"),
        "balance": sim.balance(fight, {ARMOR: "0..3"}, "60..90%", RUNS, SEED),
        "coach": sim.coach(fight, RUNS, SEED),
        "compare": sim.compare([fight, adventure], {"wound_penalty": 1}, RUNS, SEED, edits={ARMOR: "+2"}),
        "handout": sim.handout(fight, RUNS, SEED),
        "sweep": sim.sweep(fight, {ARMOR: "0..2", SOAK: "-1,+1"}, RUNS, SEED),
        "levers": sim.levers(fight, RUNS, SEED),
        "matchups": sim.matchups(fight, RUNS, SEED),
        "price": sim.price(party, roster, 10, SEED, encounters=20),
    }


if __name__ == "__main__":
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as scratch:
        for kind, result in results(Path(scratch)).items():
            if not (path := STORED / f"format-{FORMAT}" / f"{kind}.json").exists():
                write_new(path, result.model_dump_json() + "\n")
