"""Character sheets: an edit says what was meant, and reaches only the row that it was made on."""

import re

import pytest

import sim
from sim.errors import BadInput
from sim.scenario.bundle import examples
from sim.web.editing import Editing
from sim.web.outline import outline
from tests.web.table import CREW, PATROL

FIGHT = "sides: {a: [padawan], b: [stormtrooper]}\n"
MIRROR = "sides:\n  a: {members: [padawan], must_fell: [padawan]}\n  b: [padawan, stormtrooper]  # theirs\n"


class Open:
    """A file as the page has it: each edit is aimed by the last outline."""

    def __init__(self, text, files=None, name="ours.yaml"):
        self.text, self.files, self.name = text, files or {}, name
        self.edit()

    def edit(self, seen=None, **edit):
        document = Editing(name=self.name, text=self.text, files=self.files, edit=edit or None, seen=seen).edited()
        shown = outline(document)
        assert shown["errors"] == []
        self.text, self.reading, self.warnings = document.text, document.reading, shown["warnings"]
        self.form = shown["encounter"] or shown["cast"] or shown["house_rules"]
        return self

    def row(self, side=None, index=0):
        self.side, self.index = side, index
        return self

    @property
    def aim(self):
        sides = {each["name"]: each["members"] for each in self.form.get("sides", ())}
        members = sides[self.side] if self.side else self.form["members"]
        return {"side": self.side, "index": self.index} | {key: members[self.index][key] for key in ("use", "id")}

    @property
    def block(self):
        return self.form["blocks"][self.aim["use"]]

    @property
    def sheet(self):
        return self.block["sheet"]

    def do(self, how, *path, value=None, **more):
        return self.edit(do="sheet", **self.aim, how=how, path=list(path), value=value, **more)

    def set(self, *path):
        return self.do("set", *path[:-1], value=path[-1])

    def add(self, *path):
        return self.do("add", *path[:-1], value=path[-1])


def test_an_edit_belongs_to_its_row_until_it_is_given_to_all():
    page = Open(MIRROR).row("b")
    aim = page.aim
    page.set("stats", "dexterity", "+1").edit(MIRROR, do="sheet", **aim, path=["stats", "dexterity"], value="+1")
    assert (page.block["stats"]["dexterity"], page.sheet["title"]) == (5, "Padawan")
    assert page.row("a").block["stats"]["dexterity"] == 3
    assert page.reading.subject.sides["b"].members[0].answers_to("padawan")  # so the party must still fell it
    assert Open(page.text).edit(do="restore_row", **page.row("b").aim).text == MIRROR
    page.edit(do="share", **page.aim)
    assert [page.row(side).block["stats"]["dexterity"] for side in "ab"] == [5, 5]


def test_what_names_a_stat_block_still_means_a_row_with_an_id():
    text = "sides:\n  a: {members: [padawan], must_fell: [sith]}\n  b: [{use: sith, id: boss}, sith]\n"
    page = Open(text).row("b").set("armor", 1)
    fight = page.reading.subject
    assert all(any(map(each.answers_to, fight.sides["a"].must_fell)) for each in fight.sides["b"].members)
    assert page.edit(do="restore_row", **page.aim).text == text


def test_restoring_leaves_an_example_s_own_tuning():
    text = examples()["sith-duel"].read_text("utf-8")
    page = Open(text).row("sith")
    assert not page.sheet["restore"]
    assert page.set("armor", 2).block["armor"] == 2
    assert page.edit(do="restore_row", **page.aim).block["armor"] == 6
    assert page.text == text


def test_a_library_skillset_that_is_removed_leaves_the_sheet_and_can_come_back():
    page = Open(FIGHT).row("b").do("remove", "skillsets", "blasters")
    assert "blasters" not in [each["name"] for each in page.sheet["skillsets"]]
    page.edit(do="sheet", **page.aim, how="add", path=["skillsets"], value="blasters")
    assert {each["name"]: each["dots"] for each in page.sheet["skillsets"]}["blasters"] == 1


def test_an_edit_to_someone_from_a_party_file_stays_in_the_encounter():
    text = "include: crew.yaml\nsides: {a: [kessa], b: [stormtrooper]}\n"
    page = Open(text, {"crew.yaml": CREW}).row("a").set("armor", "+1").do("remove", "skillsets", "blasters")
    assert (page.block["armor"], page.block["skillsets"]["blasters"]) == (2, 0)
    assert page.sheet["home"] == "crew.yaml"
    assert "blasters" not in [each["name"] for each in page.sheet["skillsets"]]
    assert page.edit(do="restore_row", **page.aim).text == text


def test_a_new_character_fights_with_no_more_set_up():
    page = Open("roster: [padawan]\n").edit(do="add_member", name="Kara Venn").row(None, 1)
    assert page.sheet["warnings"] == []
    page.set("force", "control", 3).add("skillsets", "Jedi Guardian").set("skillsets", "jedi_guardian", 4)
    page.add("weapons", "lightsaber").add("specialties", "Form V").add("counts_as", "Form V", "deflect")
    assert page.sheet["warnings"] == [] and page.warnings == []
    assert page.sheet["weapons"][0]["dice"]["attack"] == "6 dice"
    fight = Open("include: p.yaml\nsides: {a: [Kara Venn], b: [stormtrooper]}\n", {"p.yaml": page.text}).reading.subject
    kara = fight.combatants["Kara Venn"]
    assert (kara.rolled(kara.deflect).terms, kara.specialty("deflect")) == (("control", "jedi_guardian"), 1)
    assert sim.run(fight, 20, 1, engine="simpy").sides["a"].win_rate > 0.5


def test_a_copy_is_what_it_was_in_its_own_file_and_arms_nobody_else():
    theirs = CREW.replace("weapons:\n", "weapons:\n  lightsaber: {extends: lightsaber, damage: 30}\n")
    page = Open("roster: [padawan]\n", {"crew.yaml": theirs})
    for like in ("kessa", "padawan"):
        page.edit(do="add_member", name=f"New {like}", like=like, source="crew.yaml")
    damage = [[each["damage"] for each in page.row(None, at).block["weapons"].values()] for at in range(3)]
    assert damage == [["12 + strength"], ["9"], ["30"]]
    assert page.row(None, 1).block["armor"] == 1


def test_a_library_member_becomes_the_party_s_own_when_edited():
    page = Open("roster: [{use: padawan, count: 2}]\n").row().set("armor", 2)
    assert page.form["members"] == [{"use": "Our padawan", "id": None, "count": 2}]
    assert "padawan" not in page.reading.draft.definitions["combatants"]


def test_a_new_name_keeps_comments():
    page = Open(PATROL).row("patrol").set("name", "Dock guard: night")
    assert re.findall("#.*", page.text) == re.findall("#.*", PATROL)
    assert page.aim["use"] == "Dock guard: night"
    with pytest.raises(BadInput, match="already"):
        page.set("name", "pilot")


def test_a_second_group_goes_by_the_name_that_it_is_given():
    text = "sides:\n  a: {members: [padawan], must_fell: [sith_2]}\n  b: [sith, {use: sith, id: sith_2}]\n"
    for page in (Open(text).row("b", 1), Open(text).row("b", 1).set("armor", 1)):
        sides = page.set("name", "Vex").reading.subject.sides
        assert ([each.label for each in sides["b"].members], sides["a"].must_fell) == (["sith", "Vex"], ["Vex"])


def test_a_member_that_an_encounter_fields_only_leaves_the_roster():
    files = {"raid.yaml": "name: Raid\ninclude: ours.yaml\nsides: {a: [kessa], b: [stormtrooper]}\n"}
    page = Open(CREW, files).row()
    seen = page.aim
    page.edit(do="remove_member", **seen)
    assert [(each["use"], each["count"]) for each in page.form["members"]][::2] == [("padawan", 1), ("kessa", 0)]
    assert page.text == page.edit(CREW, do="remove_member", **seen).text
    with pytest.raises(BadInput, match="used by Raid"):
        page.edit(do="remove_member", **page.row(None, 2).aim)
    page.edit(do="count_member", **page.aim, count="+1").edit(do="party_play", play="as_written")
    assert (page.form["members"][1]["use"], page.form["play"]) == ("kessa", "as_written")


def test_an_added_weapon_is_used_or_the_sheet_says_why_not():
    page = Open(FIGHT.replace("padawan", "wookiee")).row("b").set("armor", 30).add("weapons", "heavy_repeater")
    assert any(
        "heavy repeater" in each.text.replace("_", " ") for each in sim.replay(page.reading.subject, 1, 1).events
    )
    notes = [each["note"] for each in page.do("move", "weapons", "heavy_repeater", value=1).sheet["weapons"]]
    assert notes[0] == "" and notes[1].startswith("Used only when blaster rifle cannot be")
    assert page.add("steps", "attack heavy_repeater").sheet["weapons"][1]["note"] == ""


def test_removing_a_weapon_says_what_uses_it_and_can_take_that_too():
    page = Open(FIGHT).row("b").add("steps", "attack blaster_rifle").add("specialties", "blaster_rifle")
    assert len(page.sheet["weapons"][0]["used_by"]) == 2
    with pytest.raises(BadInput, match="Step 1 of its tactics: attack with blaster rifle"):
        page.do("remove", "weapons", "blaster_rifle")
    page.do("remove", "weapons", "blaster_rifle", also=True)
    assert ([each["words"] for each in page.sheet["steps"]], page.sheet["specialties"]) == (["Act as usual."], [])


def test_a_warning_stands_by_its_part_of_the_sheet_and_may_mend_itself():
    page = Open(PATROL).row("patrol")
    [warning] = page.sheet["warnings"]
    assert (warning["about"], warning["message"]) == ("defenses", "It rolls no defense.")
    assert page.set("mend", warning["mend"]["line"]).sheet["warnings"] == []
    assert [each["about"] for each in page.do("remove", "weapons", "pistol").sheet["warnings"]] == ["weapons"]


def test_a_pool_is_played_as_shown_or_refused_in_plain_words():
    page = Open(FIGHT).row("a").set("weapons", "lightsaber", "damage", "+2")
    assert page.sheet["weapons"][0]["values"]["damage"] == "14 + strength"
    with pytest.raises(BadInput, match=r'^"2d6" is not a pool'):
        page.set("weapons", "lightsaber", "damage", "2d6")
    assert page.do("remove", "weapons", "lightsaber", "pierce").block["weapons"]["lightsaber"]["pierce"] == 0


def test_gear_of_one_s_own_is_defined_once():
    page = Open(FIGHT).row("a").add("weapons", "Old gun").set("weapons", "Old gun", "damage", "9")
    page.add("aspects", "Lucky").add("powers", "Trance")
    assert page.reading.subject.weapons["Old gun"].damage == "9"
    assert [each["about"] for each in page.sheet["warnings"]] == ["weapons", "aspects"]  # no Blasters or Hero Points


def test_steps_and_phases_are_built_from_menus():
    page = Open(FIGHT).row("a").add("steps", "recenter").do("add", "steps", 0, "if")
    page.set("steps", 0, "if", "tests", 0, "name", "focus").set("steps", 0, "if", "tests", 0, "value", "1")
    page.add("steps", 0, "if", "stunned").set("steps", 0, "if", "tests", 1, "way", "not")
    assert page.sheet["steps"][0]["words"] == "Recenter if it has at most 1 Focus and it is not stunned."
    with pytest.raises(BadInput, match="look again"):
        page.do("remove", "steps", 0, among=3)
    page.add("triggers", "phase").add("triggers", 0, "set", "armor").set("triggers", 0, "set", 1, "amount", "4")
    assert page.reading.subject.combatants["padawan"].triggers[0].set == {"actions": 2, "armor": 4}


def test_rare_grammar_is_told_and_outlives_an_edit():
    rare = "{when: hit, if: (wounds > 0 or droid) and marks + stress > 2, gain: {focus: 'min(margin, 2)'}}"
    page = Open(f"combatants:\n  x: {{extends: padawan, triggers: {rare}}}\nsides: {{a: [x], b: [sith]}}\n").row("a")
    [before] = page.reading.subject.combatants["x"].triggers
    assert page.sheet["triggers"][0]["values"]["if"]["tests"][0]["words"] == "it is Wounded or it is a droid"
    [after] = page.add("triggers", 0, "if", "armed").reading.subject.combatants["x"].triggers
    assert (after.condition, after.gain) == (f"{before.condition} and armed", before.gain)
