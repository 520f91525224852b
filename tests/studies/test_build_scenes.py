"""`build` with limits, with `--set`, and in a scene."""

import json
from pathlib import Path

import pytest

import sim
from sim.report.views.build import answer
from sim.scenario.load import load_document
from tests.experiments import command

SCENE = """
name: The bridge
include: [library-1]
rules: {wound_penalty: 1}
combatants:
  boss: {extends: imperial_officer, triggers: [{when: takes_marks, once: true, bring: guards}]}
sides:
  jedi:
    must_fell: [boss]
    members: [jedi_knight, padawan, {use: clone_trooper, ally: true}]
  empire:
    - {use: boss, zone: 4, cover: 2}
    - {use: stormtrooper, count: 2, zone: 3, cover: 1}
    - {use: death_trooper, arrives: called, id: guards}
"""
FEW = {"runs": 200, "seed": 1, "roster": "troops.yaml"}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bridge.yaml").write_text(SCENE)
    Path("troops.yaml").write_text("roster: [stormtrooper, battle_droid, death_trooper]")


def filled(sides, difficulty="hard", party=None, **more):
    Path("scene.yaml").write_text(f"sides: {{{sides}}}")
    result = sim.build(party, difficulty, **FEW | {"count": 1} | more, scene="scene.yaml")
    return load_document((result.nearest or result.encounters[0]).scenario)


def test_a_scene_keeps_all_that_it_has_and_is_rated_as_it_is_written(capsys):
    words = ["build", "--scene", "bridge.yaml", "--roster", "troops.yaml", "--difficulty", "deadly", "--runs", 200]
    result = json.loads(command(capsys, *words, "--seed", 1, "--write", "out", "--json").out)
    scene = sim.load("bridge.yaml")
    Path("bridge.yaml").unlink()
    assert len(result["encounters"]) == 3
    for number, each in enumerate(result["encounters"], 1):
        fight = sim.load(f"out/deadly-{number}.yaml")
        assert fight == load_document(each["scenario"]) and fight.rules == scene.rules
        assert fight.sides["jedi"] == scene.sides["jedi"].model_copy(update={"play": "sensible"})
        boss, troopers, guards, *new = fight.sides["empire"].members
        assert [boss, guards] == scene.sides["empire"].members[::2]
        assert {(entry.zone, entry.cover) for entry in (troopers, *new)} == {(3, 1)}
        assert fight.sides["empire"].size == 4 + sum(each["added"].values()) == sum(each["enemies"].values())
        [rated] = sim.rate([fight], 200, each["seed"]).encounters
        assert (rated.rating, rated.win_rate) == ("deadly", each["win_rate"])


def test_fewer_enemies_are_needed_where_they_have_range_and_cover():
    Path("troops.yaml").write_text("roster: [stormtrooper]")
    near, far = (filled(f"jedi: [padawan], foes: {place}", "deadly") for place in ("[]", "{zone: 3, cover: 2}"))
    assert far.sides["foes"].size < near.sides["foes"].size


def test_enemies_are_dealt_among_the_empty_places():
    fight = filled("jedi: [jedi_knight], foes: [{zone: 2}, {use: thug, count: 0, zone: 1, arrives: 3}]", enemies=5)
    sizes = dict.fromkeys(((2, 1), (1, 3)), 0)
    for entry in fight.sides["foes"].members:
        sizes[entry.zone, entry.arrives] += entry.count
    assert sizes == {(2, 1): 3, (1, 3): 2}


def test_another_party_takes_the_scene_s_place():
    [hero] = filled("jedi: [{zone: 1, cover: 1}]", party="jedi_knight").sides["jedi"].members
    assert (hero.use, hero.zone, hero.cover) == ("jedi_knight", 1, 1)


def test_a_side_gets_enough_enemies_for_its_goal():
    fight = filled("door: [jedi_knight], foes: {must_reach: {zone: 0, count: 4}, members: [{zone: 3}]}", "trivial")
    assert fight.sides["foes"].size >= 4


def test_one_who_must_be_felled_gets_no_double():
    fight = filled("jedi: {members: [jedi_knight], must_fell: [death_trooper]}, foes: [death_trooper]", "deadly")
    assert [entry.count for entry in fight.sides["foes"].members if entry.use == "death_trooper"] == [1]


@pytest.mark.parametrize("how", [{"without": "droideka"}, {"edits": {"sides.foes.droideka.count": 0}}])
def test_enemies_taken_out_of_a_scene_leave_their_place_to_the_new_ones(how):
    fight = filled("jedi: [jedi_knight], foes: [{use: droideka, count: 9, zone: 2}]", **how)
    assert "droideka" not in fight.combatants and {entry.zone for entry in fight.sides["foes"].members} == {2}


def test_a_scene_that_is_too_hard_already_says_so(capsys):
    words = ["build", "--scene", "bridge.yaml", "--party", "smuggler", "--roster", "troops.yaml", "--runs", 1000]
    page = command(capsys, *words, "--difficulty", "trivial").out
    assert "No way was found to make The bridge trivial for this party. The nearest is to add nobody" in page
    assert "too hard as it stands" in page and "New ones start in zone 3 with cover 1." in page


@pytest.mark.parametrize(("enemies", "least", "most"), [("..4", 1, 4), ((12, None), 12, 99), (" 6 – 7", 6, 7)])
def test_the_number_of_enemies_keeps_to_its_limits(enemies, least, most):
    result = sim.build("knight-and-padawan", "standard", **FEW, enemies=enemies)
    assert result.reached and all(least <= sum(each.enemies.values()) <= most for each in result.encounters)


def test_a_limit_on_minutes_gives_quicker_fights_of_the_same_rating():
    free = sim.build("knight-and-padawan", "hard", **FEW)
    limit = round(0.8 * max(each.table.minutes.value for each in free.encounters))
    quick = sim.build("knight-and-padawan", "hard", **FEW, minutes=limit)
    assert quick.reached and all(each.rating == "hard" for each in quick.encounters)
    for each in quick.encounters:
        assert sim.run(load_document(each.scenario), 200, each.seed).table.minutes.value <= limit


@pytest.mark.parametrize(
    ("limit", "said", "rating"),
    [({"minutes": "..2"}, "in 2 minutes or less", "hard"), ({"enemies": 1}, "with 1 enemy", "")],
)
def test_when_nothing_fits_the_nearest_is_given(limit, said, rating):
    result = sim.build("knight-and-padawan", "hard", **FEW, count=1, **limit)
    assert not result.reached and (result.nearest.rating == "hard") == (rating == "hard")
    assert answer(result).startswith(f"No encounter was found that is hard for Knight and padawan, {said}. The nearest")


def test_set_reaches_the_party_the_rules_and_the_enemies_that_are_chosen(capsys):
    sets = {"combatants.stormtrooper.armor": "+2", "combatants.padawan.armor": 4, "rules.wound_penalty": 2}
    words = [f"--set={path}={value}" for path, value in (sets | {"sides.enemies.battle_droid.zone": 2}).items()]
    words += ["--party", "padawan", "--roster", "troops.yaml", "--difficulty", "deadly", "--runs", 100, "--count", 9]
    found = json.loads(command(capsys, "build", *words, "--seed", 1, "--json").out)["encounters"]
    armor = sim.value_at(sim.load("hangar-ambush"), "combatants.stormtrooper.armor")
    assert {"stormtrooper", "battle_droid"} <= {name for each in found for name in each["enemies"]}
    for each in found:
        fight = sim.load_text(each["file_text"])
        assert fight == load_document(each["scenario"])
        assert (fight.combatants["padawan"].armor, fight.rules.wound_penalty) == (4, 2)
        assert all(entry.zone == 2 * (entry.use == "battle_droid") for entry in fight.sides["enemies"].members)
        if "stormtrooper" in each["enemies"]:
            assert fight.combatants["stormtrooper"].armor == armor + 2
        else:
            assert "  stormtrooper:" not in each["file_text"]


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"party": None}, "say whom to build for"),
        ({"enemies": "8..3"}, r"write 3\.\.8"),
        ({"enemies": 0}, "at least one"),
        *(({"enemies": bad}, "--enemies cannot be") for bad in ("few", "..", -3, 2.5)),
        ({"enemies": "500.."}, "more than these stat blocks can field"),
        *(({"minutes": bad}, "--minutes is the most") for bad in (0, -5, "10..20", "soon", float("nan"))),
        ({"scene": "bridge.yaml", "enemies": "..3"}, "the scene has 4 already"),
        ({"scene": "temple-escape"}, "this is an adventure"),
        ({"scene": "brige.yaml"}, "did you mean bridge.yaml"),
        ({"scene": "troops.yaml"}, "a scene needs sides"),
        ({"edits": {"combatants.stormtroper.armor": 1}}, "did you mean stormtrooper"),
        ({"edits": {"sides.enemies.battle_droid.count": 3}}, "use --boss, --enemies"),
    ],
)
def test_an_impossible_request_names_its_cause(more, message):
    with pytest.raises(sim.BadInput, match=message):
        sim.build(**{"party": "padawans", "difficulty": "hard", **FEW} | more)


@pytest.mark.parametrize(
    ("sides", "message"),
    [
        ("jedi: [], foes: []", r"scene.yaml:1:\d+: sides.jedi has no party in it"),
        ("jedi: [padawan], foes: [{zoen: 2}]", r"scene.yaml:1:\d+: .*did you mean zone"),
        ("jedi: [padawan], foes: [{zone: 2, count: 3}]", r"scene.yaml:1:\d+: .*an empty place has no count"),
        ("jedi: [padawn], foes: []", "did you mean padawan"),
    ],
)
def test_a_fault_in_a_scene_has_its_line(sides, message):
    with pytest.raises(sim.BadInput, match=message):
        filled(sides)
