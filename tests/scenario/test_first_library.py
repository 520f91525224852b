"""`include: [library-1]` and saved records keep their figures, whatever becomes of the library."""

import hashlib
import json
import shutil
import subprocess
import sys

import pytest

import sim
from sim.scenario.bundle import LIBRARY, bundled_in, releases
from sim.scenario.load import document_of
from sim.scenario.model.scenario import scenarios_in
from sim.web.editing import Editing
from tests import pins
from tests.helpers import ROOT

FOLDER = releases()["library-1"]
RELEASED = bundled_in(FOLDER / "scenarios")
LINE = "include: [library-1]\n"
DUEL = "sides: {jedi: [jedi_knight], dark: [sith]}\n"
KARA = "combatants: {kara: {extends: jedi_knight, tactics: {focus_reserve: 1}}}\n"
OLD, NEW = "as_written", "sensible"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written(**files):
    """Saves each as NAME.yaml, and returns the name of the last."""
    for name, text in files.items():
        with open(f"{name}.yaml", "w", encoding="utf-8") as file:
            file.write(text)
    return f"{name}.yaml"


def levels(subject):
    """How each side of its last fight plays, which tells the libraries apart."""
    fight = scenarios_in(subject)[-1]
    return [fight.level_of(side) for side in fight.sides]


def test_the_copy_is_frozen():
    files = sorted((path.relative_to(FOLDER).as_posix(), path.read_text("utf-8")) for path in FOLDER.rglob("*.yaml"))
    assert hashlib.sha256(json.dumps(files).encode()).hexdigest()[:16] == "afe7f11f7c675279"


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_scenario_with_that_line_gives_its_pinned_figures(name):
    pinned, subject = pins.stored(f"records/{name}"), sim.load_text(LINE + RELEASED[name].read_text("utf-8"))
    found = sim.run(subject, pinned["runs"], pinned["seed"]).model_dump(mode="json")
    assert list(pins.moved(pinned, found))[:10] == []
    assert document_of(sim.load_text(f"{LINE}name: {subject.name}\nextends: {name}")) == document_of(subject)


@pytest.mark.parametrize(
    "files",
    [
        {"fight": "Include: Library 1\n" + DUEL},
        {"old": LINE + DUEL, "fight": "extends: old.yaml"},
        {"old": DUEL, "fight": LINE + "extends: old.yaml"},
        {"cast": LINE + KARA, "fight": "include: [cast.yaml]\n" + DUEL.replace("jedi_knight", "kara")},
        {
            "cast": "combatants: {sith: {extends: sith, armor: 1}}",
            "fight": "include: [cast.yaml, library-1]\n" + DUEL,
        },
        {"fight": LINE + "party: knight-and-padawan\nencounters: [{enemies: [sith]}]"},
    ],
)
def test_it_lies_beneath_all_that_a_file_draws_on(files):
    assert levels(sim.load(written(**files))) == [OLD, OLD]


def test_without_it_heroes_and_bosses_and_their_heirs_are_sensible():
    assert levels(sim.load_text(KARA + DUEL.replace("jedi_knight", "kara"))) == [NEW, NEW]


def test_a_swapped_party_has_the_library_of_the_fight_unless_it_asks_for_its_own():
    party = written(party=LINE + KARA + "roster: [kara, padawan]")
    assert levels(sim.with_party(sim.load_text(LINE + DUEL), "padawans")) == [OLD, OLD]
    swapped = sim.with_party(sim.load_text(DUEL.replace("sith", "jedi_knight")), party)
    assert levels(swapped) == levels(sim.load_text(json.dumps(document_of(swapped)))) == [OLD, NEW]
    assert levels(sim.load(written(raid="party: party.yaml\nencounters: [{enemies: [jedi_knight]}]"))) == [OLD, NEW]
    with pytest.raises(sim.BadInput, match="have the scenario include the same library"):
        sim.with_party(sim.load_text(DUEL.replace("sith", "padawan")), party)


def test_cards_and_built_files_have_it():
    assert "sensible" not in sim.library("sith", include=["library-1"]).found.yaml
    assert "sensible" in sim.library("sith").found.yaml
    built = sim.build("padawans", "deadly", 20, 1, roster=written(foes=LINE + "roster: [sith]"), count=1)
    assert levels(sim.load_text((built.nearest or built.encounters[0]).file_text)) == [NEW, OLD]


def test_the_page_keeps_it():
    def edited(text, **edit):
        files = {"cast.yaml": LINE + KARA + "roster: [kara]"}
        return sim.load_text(Editing(text=text, files=files, edit=edit).edited().text)

    assert levels(edited("include: [cast.yaml]\n" + DUEL, do="open")) == [OLD, OLD]
    assert levels(edited(LINE + "extends: temple-escape", do="open", encounter=2)) == [OLD, OLD]
    assert levels(edited(LINE + DUEL, do="set", values={"combatants.sith.armor": 2})) == [OLD, OLD]
    assert levels(edited(DUEL, do="party", name="cast.yaml", source="cast.yaml")) == [OLD, NEW]
    added = edited(DUEL, do="add", side="jedi", name="kara", source="cast.yaml")
    assert added.levels_on("jedi") == {"jedi_knight": NEW, "kara": OLD}


def test_an_old_sweep_s_cells_name_stat_blocks_of_the_library_that_it_was_played_with():
    record = {"format": 1, "command": "sweep", "scenario": document_of(sim.load_text("sides: {a: [thug], b: [nexu]}"))}
    for more, level in (({}, OLD), ({"party_play": None}, "sensible")):
        swapped = sim.edit(sim.load_text(json.dumps(record | more)), {"sides.b.members.0.use": "sith"})
        assert levels(swapped)[1] == level


def test_an_old_record_that_leans_on_the_library_gets_the_one_that_it_was_played_with():
    fight = document_of(sim.load_text(LINE + DUEL)) | {section: {} for section in ("weapons", "powers", "aspects")}
    fight |= {"maneuvers": {}, "combatants": {"sith": {"extends": "sith"}}}
    for held in (fight, {"encounters": [{"scenario": fight}]}):
        record = {"format": 1, "command": "sweep", "scenario": held}
        assert levels(sim.load_text(json.dumps(record))) == [OLD, OLD]


PROBE = """
import json, sys, sim
fights = [*map(sim.load, sys.argv[1:]), sim.with_party(sim.load("new.yaml"), "party.yaml")]
knights = [(each, each.combatants[each.sides[each.party].members[0].use]) for each in fights]
print(json.dumps([[b.focus, list(f.powers_of(b)), f.weapons_of(b)["lightsaber"].blast] for f, b in knights]))
"""


def test_a_retuned_library_moves_none_of_them(tmp_path):
    shutil.copytree(ROOT / "sim", tmp_path / "sim", ignore=shutil.ignore_patterns("__pycache__", "static"))
    for file, old, new in [
        ("jedi", "focus: 6", "focus: 9"),
        ("weapons", "saber: true", "saber: true\n    blast: 2"),
        ("powers", "powers:\n", "powers:\n  novelty: {dots: {control: 1}, kind: energy, damage: 3}\n"),
    ]:
        text = (LIBRARY / f"{file}.yaml").read_text("utf-8")
        (tmp_path / "sim" / "scenario" / "library" / f"{file}.yaml").write_text(text.replace(old, new), "utf-8")
    fight = KARA + DUEL.replace("jedi_knight", "kara")
    written(new=fight.replace("kara", "zed"), old=LINE + fight, party=LINE + KARA + "roster: [kara]")
    swept = sim.sweep("new.yaml", {"combatants.jedi_knight.armor": "0..1"}, 1, 1, engine="simpy")
    assert swept.scenario["combatants"]["zed"]["extends"] == "jedi_knight"
    written(swept=swept.model_dump_json(), ran=sim.run("new.yaml", 1, 1, engine="simpy").model_dump_json())

    probe = [sys.executable, "-c", PROBE, "new.yaml", "old.yaml", "swept.yaml", "ran.yaml"]
    retuned, *kept = json.loads(subprocess.check_output(probe))
    old = sim.load("old.yaml")
    assert kept == [[6, list(old.powers_of(old.combatants["kara"])), 1]] * 4
    assert (retuned[0], retuned[1][-1], retuned[2]) == (9, "novelty", 2)
