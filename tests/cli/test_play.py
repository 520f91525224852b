"""Saying how well a side plays, and being told."""

import csv
import io
import json
import shlex

import pytest

import sim
from sim.report.view import html_report
from sim.scenario.model.scenario import scenarios_in

CAST = """
combatants:
  ana: {defense: dexterity, skillsets: {blasters: 3}, weapons: [blaster_rifle], max_wounds: 0}
  bo: {extends: ana, tactics: {play: sensible}}
  grunt: {extends: ana, boxes: {temporary: 2, critical: 0}}
"""
FIGHT = CAST + "sides: {crew: [ana], gang: [{use: grunt, count: 2}], law: grunt}"
RAID = CAST + "party: [ana]\nencounters: [{enemies: [grunt]}, {enemies: [grunt]}]\n"
FEW = ("--runs", 20, "--seed", 1)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"fight": FIGHT, "raid": RAID, "party": CAST + "roster: [ana]"}.items():
        (tmp_path / f"{name}.yaml").write_text(text)
    (tmp_path / "keen.yaml").write_text(CAST + "roster: [ana]\nplay: Sensible")


def plays(subject):
    return [[side.play for side in each.sides.values()] for each in scenarios_in(subject)]


def test_the_options_set_each_side_and_stay_in_the_record_and_the_suggested_command(holotable, tmp_path):
    words = ("run", "fight.yaml", "--play", "Sensible", "--enemy-play", "as written", *FEW)
    (tmp_path / "saved.json").write_text(holotable(*words, "--json").out)
    assert plays(sim.load("saved.json")) == [["sensible", "as_written", "as_written"]]
    suggested = shlex.split(holotable(*words).out.rpartition("holotable ")[2])
    assert json.loads(holotable(*suggested, "--json").out)["scenario"]["sides"]["crew"]["play"] == "sensible"
    assert plays(sim.with_play(sim.load("saved.json"), "AS-WRITTEN")) == [["as_written"] * 3]


def test_a_wrong_level_is_refused(holotable):
    told = holotable("replay", "fight.yaml", "--enemy-play", "sensibel", status=2).err
    assert '--enemy-play: "sensibel" is not a level of play; did you mean sensible?' in told
    with pytest.raises(sim.BadInput, match='"play"; move it into a side'):
        sim.load_text(FIGHT + "\nplay: sensible")
    with pytest.raises(sim.BadInput, match='play: "well" is not a choice'):
        sim.load_text(RAID + "play: well")


def test_an_adventure_says_it_at_the_top_for_one_encounter_or_in_its_party_file(tmp_path):
    one = "{party: {play: as written}, enemies: {play: sensible, members: [grunt]}}]\n"
    text = RAID.replace("{enemies: [grunt]}]\n", one)
    expected = [["sensible", None], ["as_written", "sensible"]]
    assert plays(sim.load_text(text + "play: sensible")) == expected
    (tmp_path / "raid.yaml").write_text(text.replace("[ana]", "keen.yaml"))
    assert plays(sim.load("raid.yaml")) == expected
    assert plays(sim.with_play(sim.load("raid.yaml"), "sensible", "as_written")) == [["sensible", "as_written"]] * 2


def test_a_new_party_plays_as_its_file_says_or_else_as_the_side_did():
    fight = sim.with_play(sim.load("fight.yaml"), "as_written")
    assert plays(sim.with_party(fight, "party.yaml"))[0][0] == "as_written"
    assert plays(sim.with_party(fight, "keen.yaml"))[0][0] == "sensible"


def test_paths_reach_it():
    raid = sim.load("raid.yaml")
    assert sim.value_at(raid, "party.play") == "as_written"
    assert plays(sim.edit(raid, {"party.play": "sensible", "enemies.play": "sensible"})) == [["sensible"] * 2] * 2
    swept = sim.sweep("fight.yaml", {"party.play": "as_written,sensible"}, 20, 1)
    assert len(swept.cells) == 2 and swept.party_play is None
    with pytest.raises(sim.BadInput, match="a side's own play comes first"):
        sim.edit(sim.with_play(raid, "sensible", "sensible"), {"combatants.ana.tactics.play": "as_written"})


def test_a_copy_leaves_unwritten_tactics_unwritten():
    changed = sim.edit(sim.with_play(sim.load("fight.yaml"), "sensible"), {"combatants.ana.tactics.focus_reserve": 1})
    saved = sim.load_text(json.dumps(sim.run(changed, 1, 1).scenario))
    assert saved.combatants["ana"].tactics.model_fields_set == {"focus_reserve"}


def test_as_usual_is_never_taken_for_a_step_that_did_not_fire():
    steps = [{"do": "flee", "if": "round > 50"}, "as_usual"]
    fight = sim.edit(sim.load("fight.yaml"), {"combatants.grunt.tactics.actions": steps})
    for level in ("as_written", "sensible"):
        [warning] = sim.run(sim.with_play(fight, enemy_play=level), 20, 1).warnings
        assert warning.startswith('Never fired: "flee if')


@pytest.mark.parametrize(
    ("given", "expected"),
    [({}, ["sensible", None]), ({"play": "as written", "enemy_play": "sensible"}, ["as_written", "sensible"])],
)
def test_build_writes_the_play_that_its_figures_are_from(given, expected):
    built = sim.build("party.yaml", "deadly", 40, 1, faction="beasts", count=1, **given)
    found = built.nearest or built.encounters[0]
    written = sim.load_text(found.file_text)
    assert plays(written) == [expected]
    assert sim.run(written, 40, found.seed).sides["party"].win_rate == found.win_rate


@pytest.mark.parametrize(
    ("party", "own", "levels_played"), [("[ana]", "as_written", 2), ("[bo]", "sensible", 2), ("[ana, bo]", "mixed", 3)]
)
def test_rate_gives_each_level_as_run_does_and_plays_none_twice(party, own, levels_played, monkeypatch):
    class Counter(sim.Watcher):
        played = 0

        def advance(self, fights):
            self.played += fights

    monkeypatch.setattr("sim.studies.rate.rate.ways_to_aim", lambda _: [])
    monkeypatch.setattr("sim.studies.rate.rate.sharpest", lambda *_: None)
    fight = sim.load_text(FIGHT.replace("[ana]", party))
    [rated] = sim.rate(fight, 100, 1, watcher=(counter := Counter())).encounters
    assert (rated.party_plays, counter.played) == (own, 100 * levels_played)
    for level, rating in [(None, rated), ("as_written", rated.play.as_written), ("sensible", rated.play.sensible)]:
        assert rating.boxes_spent == sim.run(sim.with_play(fight, level), 100, 1).cost.boxes_spent


def test_rate_shows_both_levels_in_every_format(holotable):
    assert "\nSensible play " in holotable("rate", "fight.yaml", *FEW).out
    assert "\nAs written " in holotable("rate", "fight.yaml", "--play", "sensible", *FEW).out
    assert "If the party plays sensibly, it " in holotable("rate", "fight.yaml", "--details", *FEW).out
    assert "| As written | Sensible play |" in holotable("rate", "raid.yaml", *FEW, "--format", "markdown").out
    [row] = csv.DictReader(io.StringIO(holotable("rate", "fight.yaml", *FEW, "--format", "csv").out))
    assert row["as_written_win_rate"] == row["win_rate"] and row["sensible_rating"]


@pytest.mark.parametrize(
    "command",
    [
        "run fight.yaml",
        "run raid.yaml",
        "rate fight.yaml",
        "balance fight.yaml --vary sides.gang.grunt.count=1..2 --target 50%",
        "compare fight.yaml --with gritty",
        "sweep fight.yaml --vary rules.difficulty=5..6",
        "levers fight.yaml",
        "build --party party.yaml --difficulty deadly --faction beasts --count 1",
    ],
)
def test_every_study_says_when_the_party_plays_as_written(holotable, command):
    printed = holotable(*command.split(), *FEW, "--play", "as_written", "--format", "markdown").out
    assert printed.count("The party plays as written") == 1 and "--play sensible" in printed


def test_the_line_names_who_in_a_mixed_party_and_is_left_out_for_a_sensible_one(holotable):
    mixed = sim.run(sim.load_text(FIGHT.replace("[ana]", "[ana, bo]")), 5, 1)
    assert mixed.party_play.model_dump() == {"as_written": ["ana"], "sensible": ["bo"]}
    assert "In the party, Ana plays as written" in html_report(mixed)
    assert "as written" not in holotable("run", "fight.yaml", "--play", "sensible", *FEW).out
