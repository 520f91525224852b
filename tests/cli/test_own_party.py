"""From the players' sheets to a party that fights as they say."""

import json
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

import sim

SHEETS = """\
combatants:
  Oren Tal:
    stats: {dexterity: 4, endurance: 3, willpower: 3}
    force: {control: 3, resist: 2}
    skillsets: {Temple Guard: 3, Old Soldier: 2, Poet: 4}
    weapons: [lightsaber]
    powers: all
  Vee:
    stats: {dexterity: 3}
    skillsets: {Gambler: 1, Drifter: 3, Ship's Doctor: 2}
    specialties: {first_aid: 1}
    weapons: [blaster_pistol]
roster: [Oren Tal, Vee]
"""


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pools(name):
    card = sim.library(name, include=["party.yaml"]).found.card
    rolls = card.pools | {each.name: each.roll for each in card.weapons}
    return {key: (each.pool, each.dice) for key, each in rolls.items() if key not in ("initiative", "resolve")}


def test_what_check_says_to_paste_mends_the_sheets(holotable):
    Path("party.yaml").write_text(text := SHEETS)
    printed = holotable("check", "party.yaml").out
    [pasted] = yaml.safe_load(printed[printed.index("Paste") : printed.index("Each counts_as")]).values()
    assert list(pasted) == ["Oren Tal", "Vee"]
    for paste in (each.paste for each in sim.check("party.yaml").files[0].warnings):
        assert f"\n    {paste.line}\n" in printed
        text = text.replace(f"  {paste.stat_block}:\n", f"  {paste.stat_block}:\n    {paste.line}\n")
    Path("party.yaml").write_text(text)
    assert holotable("check", "party.yaml").out == "party.yaml: ok, valid party\n"
    assert pools("Oren Tal") == {
        "defense": ("dexterity", 4),
        "deflect": ("control + temple_guard", 6),
        "soak": ("endurance + old_soldier", 5),
        "resist": ("resist + willpower", 5),
        "lightsaber": ("dexterity + temple_guard", 7),
    }
    assert pools("Vee")["blaster_pistol"] == ("dexterity + drifter", 6)  # no name suits, so her best
    assert sim.library("Vee", include=["party.yaml"]).found.card.block.dots("medicine") == 2


def test_no_line_is_offered_whose_key_is_there_already():
    own = "    usual_pools: false\n    counts_as: {Drifter: blasters}\n    tactics: {target: weakest}\nroster"
    Path("party.yaml").write_text(SHEETS.replace("roster", own))
    found = [each for each in sim.check("party.yaml").files[0].warnings if each.message.startswith("Vee")]
    assert [each.paste for each in found] == [None] * 3
    assert found[0].message.endswith("Gambler: [], Ship's Doctor: medicine")


def test_new_writes_a_party_that_plays(holotable):
    assert "--party party.yaml" in holotable("new", "--party", "party").out
    text = Path("party.yaml").read_text()
    Draft202012Validator(json.loads(Path("holotable.schema.json").read_text())).validate(yaml.safe_load(text))
    [file] = sim.check("party.yaml").files
    assert (file.kind, file.warnings) == ("party", [])
    assert pools("kara")["soak"] == ("endurance + war_veteran", 5)
    result = sim.run(sim.with_party(sim.load("hangar-ambush"), "party.yaml"), 100, 1)
    assert all(result.combatants[name].marks_dealt_mean > 0 for name in ("Kara", "Dax", "Mira"))
    assert holotable("new", "--party").out == text
