import json

import pytest

import sim
from sim.scenario.load import load_definitions, load_document
from tests.studies.test_rate import printed

ROSTER = """
weapons:
  pike: {attack: 5, damage: 8, type: melee}
combatants:
  "=guard": {weapons: [pike], boxes: {temporary: 2, critical: 0}}
  "007": {extends: "=guard", armor: 3, actions: 2}
"""
PARTY = """
rules: {wound_penalty: 1}
combatants:
  mara: {extends: jedi_knight, armor: 1}
roster: [mara, padawan]
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "roster.yaml").write_text(ROSTER)
    (tmp_path / "party.yaml").write_text(PARTY)
    return tmp_path


def test_encounters_differ_and_keep_their_rating_on_other_luck():
    result = sim.build("padawans", "deadly", 400, 1)
    kinds = [name for each in result.encounters for name in each.enemies]
    assert len(result.encounters) == 3 and len(kinds) == len(set(kinds))
    assert not {"jedi_knight", "clone_trooper", "smuggler"} & set(result.pool)
    for each in result.encounters:
        scenario = load_document(each.scenario)
        assert each.seed != result.seed
        assert sim.run(scenario, 400, each.seed).sides["party"].win_rate == each.win_rate
        assert 0.25 <= sim.run(scenario, 400, 99).sides["party"].win_rate < 0.75


@pytest.mark.parametrize("difficulty", ["trivial", "Easy", "standard", "hard", " hopeless"])
def test_every_rating_can_be_built_from_one_faction(difficulty):
    result = sim.build("knight-and-padawan", difficulty, 200, 1, faction="Separatists", count=2)
    blocks = load_definitions().combatants
    assert [each.rating for each in result.encounters] == [difficulty.strip().lower()] * 2
    assert {blocks[name].faction for each in result.encounters for name in each.enemies} == {"separatists"}


def test_the_boss_is_in_every_encounter_once():
    result = sim.build("padawans", "deadly", 200, 1, boss="Sith", faction="separatists", without="droideka")
    assert [each.enemies["sith"] for each in result.encounters] == [1, 1, 1]
    assert "droideka" not in result.pool


def test_a_boss_that_is_too_much_gives_the_nearest(capsys):
    words = ("--difficulty", "trivial", "--boss", "sith_lord", "--faction", "sith", "--runs", 50)
    result = json.loads(printed(capsys, "build", "--party", "padawans", *words, "--json"))
    assert (result["reached"], result["encounters"], result["nearest"]["enemies"]) == (False, [], {"sith_lord": 1})
    assert "Try a weaker boss" in printed(capsys, "build", "--party", "padawans", *words)


def test_a_stalemate_is_not_proposed(folder):
    (folder / "wall.yaml").write_text(
        "rules: {max_rounds: 3}\ncombatants: {wall: {armor: 100, boxes: {temporary: 99}}}"
    )
    result = sim.build("party.yaml", "hopeless", 20, 1, roster="wall.yaml")
    assert not result.reached and result.nearest.draws.value == 1


def test_written_files_run_on_their_own_and_replace_nothing(capsys, folder):
    words = ("build", "--party", "party.yaml", "--roster", "roster.yaml", "--difficulty", "deadly", "--count", 2)
    words += ("--rules", "storyteller-dice", "--runs", 200, "--write", "out", "--json")
    encounters = [each for seed in (1, 2) for each in json.loads(printed(capsys, *words, "--seed", seed))["encounters"]]
    (folder / "party.yaml").unlink()
    (folder / "roster.yaml").unlink()
    assert len(encounters) == 4
    for number, each in enumerate(encounters, 1):
        ran = sim.run(f"out/deadly-{number}.yaml", 200, each["seed"])
        assert (ran.scenario, ran.sides["party"].win_rate) == (each["scenario"], each["win_rate"])
        assert set(each["enemies"]) <= {"=guard", "007"}
        assert ran.scenario["sides"]["party"]["rules"] == {"wound_penalty": 1}


def test_a_roster_can_list_the_librarys_blocks_and_workers_change_nothing(folder):
    (folder / "few.yaml").write_text("roster: [thug, {use: Nexu}]")
    first, second = (sim.build("padawans", "hard", 200, 1, roster="few.yaml", count=9, workers=n) for n in (1, 3))
    assert first == second and first.pool == ["thug", "nexu"] and 1 <= len(first.encounters) <= 3


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"difficulty": "hardd"}, "did you mean hard"),
        ({"faction": "empyre"}, "did you mean empire"),
        ({"faction": "empire", "roster": "roster.yaml"}, "no stat block here has the faction"),
        ({"boss": "sith lrd"}, "did you mean sith_lord"),
        ({"count": 0}, "count must be"),
        ({"faction": "beasts", "without": ["nexu", "rancor"]}, "leaves nobody"),
        ({"roster": "rostr.yaml"}, "did you mean roster.yaml"),
        ({"roster": "empty.yaml"}, "no stat blocks to build from"),
        ({"roster": "clash.yaml"}, "clash.yaml:1:14: .*also defined by the party"),
    ],
)
def test_bad_input_names_its_cause(folder, more, message):
    (folder / "empty.yaml").write_text("name: nobody")
    (folder / "clash.yaml").write_text("combatants: {mara: {armor: 9}}")
    with pytest.raises(sim.BadInput, match=message):
        sim.build(**{"party": "party.yaml", "difficulty": "hard"} | more)


def test_a_party_s_own_version_of_a_library_weapon_is_not_the_enemies(tmp_path):
    party = tmp_path / "party.yaml"
    party.write_text("weapons: {lightsaber: {extends: lightsaber, damage: 30}}\nroster: [jedi_knight]")
    [built, *_] = sim.build(party, "hopeless", 50, 1, boss="sith").encounters
    scenario = load_document(built.scenario)
    damage = {
        name: scenario.weapons_of(scenario.combatants[name])["lightsaber"].damage for name in ("jedi_knight", "sith")
    }
    assert damage == {"jedi_knight": "30", "sith": load_definitions().weapons["lightsaber"].damage}
