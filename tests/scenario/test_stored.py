"""Files written for format 1 keep opening, with nothing in them lost."""

import json

import pytest
import yaml

import sim
from sim.scenario.load import checked_rules, document_of, load_definitions
from sim.scenario.model.pools import parse_pool
from tests.helpers import ROOT

STORED = ROOT / "tests" / "stored" / "format-1"


def read(name):
    return yaml.safe_load((STORED / name).read_bytes())


def assert_holds(found, written, path=""):
    """All that was written is in what was found, perhaps in a longer form."""
    if isinstance(found, list) and not isinstance(written, list):
        written = [written]
    if isinstance(written, list):
        for at, (mine, theirs) in enumerate(zip(found, written, strict=True)):
            assert_holds(mine, theirs, f"{path}.{at}")
    elif isinstance(written, dict):
        for key in written.keys() - {"extends", "format"}:
            assert_holds(found[key], written[key], f"{path}.{key}")
    elif isinstance(found, dict):
        assert written in (found.get("use"), found.get("do")), path
    else:
        assert str(found) == str(written) or parse_pool(found) == parse_pool(written), path


def test_the_rules_open_whole():
    written = {key: value for key, value in read("rules.yaml").items() if key not in ("name", "description")}
    assert_holds(checked_rules(STORED / "rules.yaml").model_dump(), written)


def test_the_party_opens_whole():
    written = read("party.yaml")
    roster, _ = written.pop("roster"), written.pop("name")
    assert_holds(load_definitions(STORED / "party.yaml").model_dump(), written)
    fight = sim.with_party(sim.load("hangar-ambush"), STORED / "party.yaml")
    assert_holds(fight.sides[fight.party].model_dump()["members"], roster)


def test_the_scenario_opens_whole():
    fight, written = sim.load(STORED / "scenario.yaml"), read("scenario.yaml")
    del written["include"], written["rules"]
    assert_holds(fight.model_dump(), written)
    assert fight.rules == checked_rules(STORED / "rules.yaml").model_copy(update={"max_rounds": 12})


def test_the_adventure_opens_whole():
    adventure = sim.load(STORED / "adventure.yaml")
    gate, hall = adventure.scenarios
    assert [(each.then, each.mends) for each in adventure.encounters] == [("breather", False), ("session", True)]
    assert [(each.name, each.size, each.rules.difficulty) for each in (gate, hall)] == [
        ("The gate", 6, 5),
        ("The hall", 4, 7),
    ]
    assert {(entry.zone, entry.cover, entry.surprised) for entry in gate.sides["party"].members} == {(1, 1, True)}
    assert (gate.sides["party"].hold_out, hall.sides["enemies"].must_fell) == (6, ["kara"])


def test_the_saved_result_opens_whole():
    saved = json.loads((STORED / "result.json").read_bytes())["scenario"]
    assert_holds(document_of(sim.load(STORED / "result.json")), saved)


@pytest.mark.parametrize("name", ["scenario.yaml", "adventure.yaml", "result.json"])
def test_they_play(name):
    assert sim.replay(STORED / name, seed=1).events
