"""A saved record opens as a scenario, however many figures it holds."""

import json
from pathlib import Path

import pytest

import sim
from sim.report.formats.json_text import json_text
from sim.scenario.load import document_of
from sim.scenario.syntax.parser import LARGEST_FILE, MOST_VALUES
from tests.helpers import ROOT, scenario

STORED = ROOT / "tests" / "stored" / "format-1"


def grown(name, key, size):
    record = json.loads((STORED / name).read_bytes())
    record[key] *= size // len(json.dumps(record[key])) + 1
    return json.dumps(record)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("size", [MOST_VALUES, LARGEST_FILE])
def test_a_large_sweep(write, size, encoding):
    write("big.json", grown("sweep.json", "cells", size).encode(encoding))
    assert sim.load("big.json") == sim.load(STORED / "sweep.json")
    assert sim.check("big.json").files[0].kind == "scenario"


def test_a_long_replay(write):
    replay = sim.replay("hangar-ambush", seed=1)
    replay.events *= LARGEST_FILE // len(json_text(replay)) * 2
    assert Path(write("big.json", json_text(replay))).stat().st_size > LARGEST_FILE
    assert document_of(sim.load("big.json")) == replay.scenario


def test_an_adventure_whose_fights_alone_are_past_the_limits(write):
    hero = {"extends": "padawan", "description": "Her long story. " * 3000}
    adventure = scenario({"combatants": {"kara": hero}, "party": ["kara"], "encounters": [{"enemies": "thug"}] * 50})
    record = {"format": 1, "version": "1.0.0", "command": "run", "scenario": document_of(adventure)}
    assert Path(write("big.json", json.dumps(record))).stat().st_size > LARGEST_FILE
    assert sim.load("big.json") == adventure


def test_a_record_stands_wherever_a_scenario_does(write):
    hangar = sim.load("hangar-ambush")
    write("a.json", json_text(sim.replay(hangar, seed=1)))
    write("b.json", json_text(sim.replay("temple-escape", seed=1)))
    assert sim.load(write("a.yaml", "extends: a.json\nrules: gritty")).sides == hangar.sides
    for record, original in (("a.json", hangar), ("b.json", sim.load("temple-escape").scenarios[0])):
        fight = sim.with_party(sim.load("sith-duel"), record)
        assert [each.use for each in fight.sides[fight.party].members] == [
            each.use for each in original.sides[original.party].members
        ]
    with pytest.raises(sim.BadInput, match="record of an adventure cannot be extended"):
        sim.load(write("b.yaml", "extends: b.json\nrules: gritty"))


def test_a_rating_of_one_scenario_opens(write):
    record = json.loads((STORED / "rate.json").read_bytes())
    saved = record["scenarios"][0]
    assert sim.load(write("one.json", json.dumps(record | {"scenarios": [saved]}))) == scenario(saved)
    with pytest.raises(sim.BadInput, match="no single scenario"):
        sim.load(write("two.json", json.dumps(record | {"scenarios": [saved, saved]})))


def test_a_comparison_of_one_scenario_opens(write):
    record = json.loads((STORED / "compare.json").read_bytes())
    saved = next(iter(record["scenarios"].values()))
    assert sim.load(write("one.json", json.dumps(record | {"scenarios": {"name": saved}}))) == scenario(saved)


def test_other_large_files_are_still_refused(write):
    text = grown("sweep.json", "cells", LARGEST_FILE + 1000)
    with pytest.raises(sim.BadInput, match="cut short"):
        sim.load(write("cut.json", text[:-100]))
    with pytest.raises(sim.BadInput, match="larger than 2,000,000 bytes"):
        sim.load(write("own.json", text.replace('"command"', '"sides"')))
