"""The form's edits say what was meant, and leave the rest of the text alone."""

import json
import random
import re

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import sim
from sim.scenario.bundle import examples, parties, rule_sets
from sim.web.documents import Document
from sim.web.editing import Editing
from sim.web.outline import outline
from sim.web.patching import as_text, read, rewrite
from tests.web.table import CREW, PATROL

FIGHT = "sides: {a: [padawan], b: [stormtrooper]}\n"


def edited(text, files=None, **edit):
    return Editing(text=text, files=files or {}, edit=edit).edited().text


def with_value(text, path, value):
    return edited(text, do="set", values={path: value})


@pytest.mark.parametrize(
    ("before", "wanted", "after"),
    [
        ("a: 1  # one\nb: 2\n", "{a: 5, b: 2}", "a: 5  # one\nb: 2\n"),
        ("A Key: 1", "{a_key: 2, c: 3}", "A Key: 2\nc: 3"),
        ("é😀: {b: 1}  # é\n", "{é😀: {b: 2, c: 'x: y'}}", "é😀: {b: 2, c: 'x: y'}  # é\n"),
        ("a:\nb: 2\n", "{a: 1, b: 2}", "a: 1\nb: 2\n"),
        ("a: |\n  long\n  text\n\nb: 2\n", "{a: short, b: 2}", "a: short\n\nb: 2\n"),
        ("a:\n- x  # 1\n- y  # 2\n- z  # 3\n", "{a: [x, z, w]}", "a:\n- x  # 1\n# removed: y  # 2\n- z  # 3\n- w\n"),
        ("a:\n- x  # 1\n- y  # 2\n- z  # 3\n", "{a: [x, z]}", "a:\n- x  # 1\n# removed: y  # 2\n- z  # 3\n"),
        ("a:\n  - b: 1\n    c: 2\n", "{a: [{c: 2, d: 3}]}", "a:\n  - c: 2\n    d: 3\n"),
        ("a: &x {n: 1}\nb: *x\n", "{a: {n: 2}, b: {n: 1}}", "a: &x {n: 2}\nb: {n: 1}\n"),
        ("a: &x 1\nb: *x\n", "{a: 2, b: 1}", "a: 2\nb: 1\n"),
        ("a: &x {n: 1}\nb: {<<: *x}\n", "{a: {n: 1}, b: {n: 2}}", "a: &x {n: 1}\nb: {<<: *x, n: 2}\n"),
        ("---\na: 1\n...\n", "{a: 1, b: 'null'}", "---\na: 1\nb: 'null'\n...\n"),
    ],
)
def test_only_what_differs_is_rewritten(before, wanted, after):
    assert rewrite(before, yaml.safe_load(wanted)) == after


KEYS = st.sampled_from(["a", "b", "c d", "é"])
SCALARS = st.none() | st.integers(-2, 2) | st.text("ab -#:,'\"[{*&|é😀\\", max_size=5)
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner), max_leaves=8)
DOCUMENTS = st.dictionaries(KEYS, VALUES, min_size=1)


@settings(max_examples=150)
@given(DOCUMENTS, DOCUMENTS, st.sampled_from([True, False, None]))
def test_any_document_can_be_rewritten_as_any_other(before, after, style):
    text = "# kept\n" + yaml.safe_dump(before, default_flow_style=style, allow_unicode=True)
    rewritten = rewrite(text, after)
    assert read(rewritten) == as_text(after)
    assert rewritten.startswith("# kept\n")


@pytest.mark.parametrize("name", examples())
def test_every_bundled_fight_opens_and_takes_edits_as_set_would(name):
    text, subject, luck = examples()[name].read_text("utf-8"), sim.load(name), random.Random(name)
    if isinstance(subject, sim.Adventure):
        assert outline(Document(text=text))["encounters"] == [each.name for each in subject.scenarios]
        for at, each in enumerate(subject.scenarios):
            assert sim.load_text(edited(text, do="open", encounter=at)) == each
        return
    assert outline(Document(text=text))["encounter"]["name"] == subject.name
    block, side = luck.choice(list(subject.combatants)), luck.choice(list(subject.sides))
    edits = {
        f"combatants.{block}.stats.wisdom": "+1",
        f"combatants.{block}.defense.melee": "dexterity + 1",
        f"sides.{side}.members.0.zone": "+1",
        "rules.recovery.rest.marks": 3,
    }
    after = edited(text, do="set", values=edits)
    assert sim.load_text(after) == sim.edit(subject, edits)
    assert re.findall("#.*", after) == re.findall("#.*", text)
    party = luck.choice(list(parties()))
    assert sim.load_text(edited(text, do="party", name=party)) == sim.with_party(subject, party)


def test_a_library_block_is_extended_and_can_be_restored():
    text = with_value(FIGHT, "combatants.padawan.armor", 2)
    assert text == FIGHT + "combatants:\n  padawan: {extends: padawan, armor: 2}\n"
    assert edited(text, do="restore", name="padawan") == FIGHT


def test_a_scenario_that_extends_a_bundled_one_takes_edits_to_its_sides():
    text = with_value("extends: hangar-ambush\nname: Hangar ambush\n", "sides.empire.members.0.count", 2)
    assert sim.load_text(text) == sim.edit(sim.load("hangar-ambush"), {"sides.empire.members.0.count": 2})


@pytest.mark.parametrize(
    "rules", ["", "rules: morale\n", "rules: [morale, {ten_hits: 3}]\n", "rules:\n  ten_hits: 3\n"]
)
def test_a_rule_set_switches_on_and_off_however_the_rules_were_written(rules):
    before = sim.load_text(FIGHT + rules)
    for name in ("gritty", "darkness"):
        text = edited(FIGHT + rules, do="rule_set", name=name, on=True)
        assert sim.load_text(text) == sim.with_rules(before, name)
        assert name in outline(Document(text=text))["encounter"]["rules"]["sets"]
        assert sim.load_text(edited(text, do="rule_set", name=name, on=False)) == before


@pytest.mark.parametrize("name", rule_sets())
def test_ones_own_rules_are_written_out_and_taken_out_again(name):
    own = {
        "files": {"ours.yaml": rule_sets()[name].read_text("utf-8")},
        "do": "rule_set",
        "name": "",
        "source": "ours.yaml",
    }
    text = edited(FIGHT, **own, on=True)
    assert sim.load_text(text) == sim.with_rules(sim.load_text(FIGHT), name)
    assert "ours.yaml" in outline(Document(text=text, files=own["files"]))["encounter"]["rules"]["sets"]
    assert edited(text, **own, on=False) == FIGHT


def test_a_compared_set_is_applied_as_it_was_compared():
    text = FIGHT + "rules: {wound_penalty: 3}\n"
    applied = edited(text, do="rule_set", name="gritty", on=True, wins=True)
    assert sim.load_text(applied) == sim.with_rules(sim.load_text(text), "gritty")


def test_ones_own_block_brings_what_it_needs_and_no_more():
    text = edited(FIGHT, {"crew.yaml": CREW}, do="add", side="b", name="kessa", source="crew.yaml")
    assert sim.value_at(sim.load_text(text), "combatants.kessa.weapons.bowcaster_mk2.damage") == "9"
    assert "old_hand" in text and "stowaway" not in text


def test_files_opened_together_are_written_into_one(tmp_path):
    text = "# Ours\ninclude: [party/crew.yaml]\nrules: ours.yaml\nsides: {a: [kessa], b: [stormtrooper]}  # tonight\n"
    files = {"party/crew.yaml": CREW, "ours.yaml": "ten_hits: 1"}
    (tmp_path / "party").mkdir()
    for name, each in (files | {"scenario.yaml": text}).items():
        (tmp_path / name).write_text(each)
    opened = Editing(name="scenario.yaml", text=text, files=files, edit={"do": "open"}).edited().text
    assert sim.load_text(opened) == sim.load(tmp_path / "scenario.yaml")
    assert "# Ours" in opened and "# tonight" in opened


def test_files_that_include_each_other_are_an_error(client):
    found = client.post("/api/files", json={"files": {"a.yaml": "include: b.yaml", "b.yaml": "include: a.yaml"}})
    assert all("cycle" in file["problems"][0] for file in found.json()["files"])


def test_a_saved_result_opens_as_its_scenario():
    saved = json.dumps(sim.run(sim.load_text(PATROL), 1, 1, engine="simpy").model_dump(mode="json"))
    assert sim.load_text(edited(saved, do="open")) == sim.load_text(PATROL)


def test_line_ends_and_byte_order_marks_make_no_difference():
    typed = "\ufeff" + PATROL.replace("\n", "\r\n")
    assert with_value(typed, "combatants.guard.armor", 2) == with_value(PATROL, "combatants.guard.armor", 2)


@pytest.mark.parametrize(
    "text", ["", "[", "- a", "sides: 3", "a: \ud800", "rules: [[x]]\n" + FIGHT, "roster: [nobody]"]
)
def test_bad_text_comes_back_with_its_errors(client, text):
    request = json.dumps({"text": text, "edit": {"do": "open"}})
    shown = client.post("/api/edit", content=request, headers={"content-type": "application/json"}).json()
    assert shown["errors"] and shown["encounter"] is None


@pytest.mark.parametrize("own", ["", "combatants:\n  sith: {extends: sith, armor: 4}\n"])
def test_a_party_with_its_own_lightsaber_does_not_arm_the_enemies(own, tmp_path):
    party = "weapons: {lightsaber: {extends: lightsaber, damage: 30}}\nroster: [padawan]\n"
    fight = f"{own}sides: {{a: [smuggler], b: [sith]}}\n"
    swapped = sim.load_text(edited(fight, {"ours.yaml": party}, do="party", name="ours.yaml", source="ours.yaml"))
    path = "combatants.{}.weapons.lightsaber.damage"
    assert str(sim.value_at(swapped, path.format("padawan"))) == "30"
    assert sim.value_at(swapped, path.format("sith")) == sim.value_at(sim.load_text(fight), path.format("sith"))
    (tmp_path / "ours.yaml").write_text(party)
    expected = sim.with_party(sim.load_text(fight), tmp_path / "ours.yaml")
    assert sim.run(swapped, 20, 1, engine="simpy").combatants == sim.run(expected, 20, 1, engine="simpy").combatants


REX = """
weapons: {blaster_rifle: {extends: blaster_rifle, min_damage: 5}}
combatants: {rex: {extends: stormtrooper, armor: 4}}
roster: [rex]
"""


@pytest.mark.parametrize("how", [{"do": "add", "side": "a"}, {"do": "party"}])
def test_a_newcomer_keeps_its_own_rifle_to_itself(how):
    fight, rifle = "sides: {a: [padawan], b: [stormtrooper]}\n", "combatants.{}.weapons.blaster_rifle.min_damage"
    after = sim.load_text(edited(fight, {"crew.yaml": REX}, name="rex", source="crew.yaml", **how))
    assert (sim.value_at(after, rifle.format("rex")), sim.value_at(after, "combatants.rex.armor")) == (5, 4)
    assert sim.value_at(after, rifle.format("stormtrooper")) == sim.value_at(
        sim.load_text(fight), rifle.format("stormtrooper")
    )


def test_a_newcomer_replaces_a_definition_that_nobody_uses():
    fight = "weapons: {blaster_rifle: {extends: blaster_rifle, min_damage: 2}}\nsides: {a: [padawan], b: [droideka]}\n"
    after = sim.load_text(edited(fight, {"crew.yaml": REX}, do="add", side="a", name="rex", source="crew.yaml"))
    assert sim.value_at(after, "combatants.rex.weapons.blaster_rifle.min_damage") == 5


def test_every_switch_that_the_form_shows_can_be_sent_back():
    shown = outline(Document(text=FIGHT))["encounter"]["rules"]["values"]
    assert shown["redirect"] == "off"
    for key, value in shown.items():
        after = sim.load_text(with_value(FIGHT, f"rules.{key}", value))
        assert after.rules.model_dump() == sim.load_text(FIGHT).rules.model_dump()


@pytest.mark.parametrize(("name", "written"), [("nULL", "'nULL'"), ("yes", "yes"), ("+1", "+1"), ("a: b", "'a: b'")])
def test_a_name_gets_quotes_only_if_it_needs_them(name, written):
    assert edited(FIGHT, do="rename", name=name) == f"{FIGHT}name: {written}\n"


@pytest.mark.parametrize("text", [FIGHT, "extends: first-mission\n"])
def test_a_side_s_play_is_set_kept_and_cleared(text):
    party = sim.load_text(text).party
    as_written = with_value(text, f"sides.{party}.play", "as_written")
    changed = edited(edited(as_written, do="add", side=party, name="wookiee"), do="party", name="padawans")
    assert sim.load_text(changed).sides[party].play == "as_written"
    assert sim.load_text(with_value(as_written, f"sides.{party}.play", "null")).sides[party].play is None
