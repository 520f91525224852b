"""The library, new and schema commands."""

import json
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

import sim
from sim.cli import main
from sim.scenario.bundle import LIBRARY, examples
from sim.scenario.load import document_of, load_definitions
from tests.helpers import KNOWN_FIGHTS

VALIDATOR = Draft202012Validator(sim.schema().json_schema)
SIDES = "sides: {a: [padawan], b: [sith]}\n"


@pytest.fixture
def holotable(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(*arguments, status=0):
        with pytest.raises(SystemExit) as exit:
            main(list(arguments))
        assert exit.value.code == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return command


def found(query):
    return {item.name for item in sim.library(query).items}


def test_the_list_has_every_kind(holotable):
    listed = holotable("library")
    for name in ("stormtrooper", "lightsaber", "wave", "fury", "assist", "gritty", "padawans", *examples()):
        assert f"\n{name} " in listed
    assert json.loads(holotable("library", "--json"))["format"] == 1


def test_searching():
    assert {"battle_droid", "probe_droid", "ion_blaster"} & found("Droids") == {"battle_droid", "probe_droid"}
    assert found("control 3") == {"leap", "quick_push", "heal"}
    assert found("empire boss") == {"inquisitor"}
    assert found("weapons") == set(load_definitions().weapons)
    assert sim.library(" Jedi Knight ").found.name == "jedi_knight"


def test_no_match_suggests_a_name(holotable):
    assert "did you mean jedi_knight?" in holotable("library", "jedy_knight", status=2)
    assert "exact name" in holotable("library", "droid", "--yaml", status=2)


def test_a_card_counts_dice_as_a_fight_does(holotable):
    Path("mine.yaml").write_text("""
combatants:
  Ko:
    stats: {dexterity: 8}
    force: {control: 4}
    focus: 2
    skillsets: {lightsabers: 4}
    defense: {melee: wisdom - 5}
    deflect: control + lightsabers
    armor: 3
    boxes: {temporary: 2, critical: 30}
    weapons: [lightsaber]
""")
    card = sim.library("ko", include=["mine.yaml"]).found.card
    dice = {name: pool.dice for name, pool in card.pools.items()}
    assert dice == {"initiative": 10, "melee defense": 1, "deflect": 6, "soak": 5, "resolve": 2}
    assert (card.weapons[0].roll.dice, card.weapons[0].damage.dice) == (10, 14)
    lines = [" ".join(line.split()) for line in holotable("library", "ko", "--include", "mine.yaml").splitlines()]
    assert {"Temporary [ ][ ]", "Critical [ ] × 30", "Soak 5 endurance + 3 armor"} <= set(lines)
    assert any(line.endswith("Control ●●●●○") for line in lines)


@pytest.mark.parametrize("name", ["sith", "droideka", "smuggler", "astromech", "fire", "roar", "gritty", "padawans"])
def test_anything_can_be_shown_and_copied(holotable, name):
    assert holotable("library", name).startswith(name.capitalize())
    Path("copy.yaml").write_text(holotable("library", name, "--yaml"))
    assert sim.check("copy.yaml").ok
    if name != "gritty":
        assert load_definitions("copy.yaml") == load_definitions()


def test_new_writes_a_contest_and_the_schema_that_it_links(holotable):
    assert "holotable run 'my game/first.yaml'" in holotable("new", "my game/first")
    text = Path("my game/first.yaml").read_text()
    linked = text.splitlines()[0].removeprefix("# yaml-language-server: $schema=")
    Draft202012Validator(json.loads(Path("my game", linked).read_text())).validate(yaml.safe_load(text))
    assert sim.check("my game/first.yaml").files[0].warnings == []
    result = sim.run("my game/first.yaml", 500, 1)
    assert 0.1 < result.sides["heroes"].win_rate < 0.9
    assert result.warnings == []
    assert sim.load_text(text.replace("# - {use", "- {use")).size == sim.load_text(text).size + 1


def test_new_replaces_nothing(holotable):
    for name in ("mine.yaml", "holotable.schema.json"):
        Path(name).write_text("mine")
    assert "exists already" in holotable("new", "mine.yaml", status=2)
    assert "name a file" in holotable("new", ".", status=2)
    assert json.loads(holotable("new", "other.yaml", "--json"))["file"] == "other.yaml"
    assert Path("mine.yaml").read_text() == Path("holotable.schema.json").read_text() == "mine"


def test_new_without_a_file_only_prints(holotable):
    assert sim.load_text(holotable("new")).party == "heroes"
    assert list(Path().iterdir()) == []


def test_the_schema_is_a_schema(holotable):
    printed = json.loads(holotable("schema"))
    Draft202012Validator.check_schema(printed)
    assert json.loads(holotable("schema", "--json"))["json_schema"] == printed


def test_every_bundled_file_fits_the_schema():
    for path in (*LIBRARY.rglob("*.yaml"), *examples().values(), *KNOWN_FIGHTS.glob("*.yaml")):
        assert (path.name, list(VALIDATOR.iter_errors(yaml.safe_load(path.read_bytes())))) == (path.name, [])
    for name in ("night-raid", "temple-escape"):
        VALIDATOR.validate(document_of(sim.load(name)))


@pytest.mark.parametrize(
    "text",
    [
        "sides: {a: padawan, b: {use: sith, count: 2}}",
        "sides: {a: {members: padawan, hold_out: 3, rules: gritty}, b: [sith]}",
        "extends: hold-the-line\nsides: {clones: {hold_out: 3}}",
        SIDES + "rules: [gritty, {extends: morale, redirect: off}]",
        SIDES + "rules:\nweapons:\ninclude: padawans",
        SIDES + "weapons: {big: {extends: lightsaber, damage: 20}}",
        SIDES + "combatants: {x: {shield: 4, powers: all, weapons: {use: fists, damage: 3}, tactics: {actions: flee}}}",
        "party: [padawan]\nencounters: [{enemies: sith, party: {zone: 1, hold_out: 2}, rules: gritty, then: rest}]",
    ],
)
def test_what_loads_fits_the_schema(text):
    sim.load_text(text)
    VALIDATOR.validate(yaml.safe_load(text))


@pytest.mark.parametrize(
    "text",
    [
        "sides: {a: [padawan]}",
        "sides: {a: [padawan], b: [{use: sith, cuont: 2}]}",
        "sides: {a: [padawan], b: [{count: 2}]}",
        SIDES + "combatnats: {}",
        SIDES + "wound_penalty: 1",
        SIDES + "rules: {damage: nett}",
        SIDES + "rules: {triggers: [{when: bocth, gain: {focus: 1}}]}",
        SIDES + "weapons: {big: {damage: 20}}",
        SIDES + "combatants: {x: {stats: {dexterty: 3}}}",
        SIDES + "combatants: {x: {force: {control: 6}}}",
        SIDES + "combatants: {x: {tactics: {actions: [atack]}}}",
        "party: [padawan]\nencounters: [{enemies: [sith], then: nap}]",
    ],
)
def test_a_mistake_fits_neither(text):
    with pytest.raises(sim.BadInput):
        sim.load_text(text)
    assert not VALIDATOR.is_valid(yaml.safe_load(text))
