import copy
import pickle

import pytest

import sim
from sim import BadInput, edit, value_at
from sim.scenario.edit.paths import split_edit
from sim.scenario.load import document_of, load_document
from tests.helpers import scenario

FIGHT = scenario("""
    rules:
      modifiers: {name: gloom, rolls: attack, dice: -armor}
    weapons:
      saber: {attack: dexterity + lightsabers, damage: 8 + strength, type: melee}
      carbine: {attack: dexterity + blasters, damage: 7, type: blaster}
      heavy: {extends: carbine, damage: 9}
      spare: {extends: carbine}
    combatants:
      grunt: {armor: 1, speed: 2, defense: dexterity, skillsets: {blasters: 2}, weapons: [heavy]}
      veteran: {extends: grunt, speed: 3, shield: {marks: 4, regrows: 2, lets_through: melee}}
      mara: {force: {control: 2}, weapons: [saber], powers: all, triggers: {when: wounded, gain: {focus: 2}}}
      pupil: {extends: mara}
      Mk. II: {weapons: [saber]}
    sides:
      jedi: [mara, pupil]
      empire:
        members:
          - {use: veteran, count: 4}
          - {use: stormtrooper, count: 2}
          - {use: stormtrooper, count: 3, id: second_wave}
          - Mk. II
        rules: {difficulty: 7}
""")
ADVENTURE = scenario("""
    party: [jedi_knight]
    encounters:
      - {name: Hangar, enemies: [{use: battle_droid, count: 2}, droideka], then: breather}
      - {name: Throne room, enemies: [battle_droid]}
""")


def refusal(subject, edits):
    with pytest.raises(BadInput) as caught:
        edit(subject, edits)
    return str(caught.value)


@pytest.mark.parametrize(
    ("path", "before", "value", "after"),
    [
        ("rules.damage", "net", "Gross", "gross"),
        ("rules.deflect_dots.blaster", 3, "-1", 2),
        ("rules.wound_erases.1", 3, "all", "all"),
        ("rules.wound_erases", ["all", 3, 1], "[1, 1, 1]", [1, 1, 1]),
        ("rules.recovery.rest.marks", 10, "+2", 12),
        ("rules.modifiers.gloom.dice", "-armor", "+1", "-armor + 1"),
        ("rules.modifiers.0.explode", False, "yes", True),
        ("weapons.saber.damage", "8 + strength", "+1", "9 + strength"),
        ("weapons.saber.damage", "8 + strength", "-9", "strength - 1"),
        ("weapons.saber.damage", "8 + strength", 5, "5"),
        ("weapons.saber.range", 0, "+1", 1),
        ("weapons.saber.difficulty", 6, "+1", 7),
        ("weapons.carbine.attack", "dexterity + blasters", "+2", "2 + dexterity + blasters"),
        ("powers.wave.dots", {"control": 2}, "{sense: 1}", {"sense": 1}),
        ("combatants.veteran.armor", 1, "+1", 2),
        ("Combatants.VETERAN.Max Wounds", 3, "0", 0),
        ("combatants.veteran.stats.wisdom", 2, "+1", 3),
        ("combatants.veteran.skillsets.athletics", 0, "+1", 1),
        ("combatants.veteran.specialties.heavy", 0, 2, 2),
        ("combatants.veteran.defense.ranged", "dexterity", "+1", "1 + dexterity"),
        ("combatants.veteran.defense", "dexterity", "null", None),
        ("combatants.veteran.shield.marks", 4, "+1", 5),
        ("combatants.veteran.rules.difficulty", 7, "+1", 8),
        ("combatants.veteran.tactics.target", ["random"], "mara", ["mara"]),
        ("combatants.veteran.weapons", ["heavy"], "[saber, heavy]", ["saber", "heavy"]),
        ("combatants.mara.force.control", 2, "+1", 3),
        ("combatants.mara.focus", 5, "+1", 6),
        ("combatants.mara.defense", None, "+2", "2"),
        ("combatants.mara.shield.marks", 0, 3, 3),
        ("combatants.mara.triggers.gain.focus", 2, "+1", 3),
        ("combatants.mara.powers.wave.pierce", 0, 4, 4),
        ("combatants.Mk. II.armor", 0, 2, 2),
        ("sides.empire.veteran.count", 4, "+2", 6),
        ("sides.empire.veteran.zone", 0, 2, 2),
        ("sides.empire.second_wave.count", 3, 0, 0),
        ("sides.empire.members.1.count", 2, 5, 5),
        ("sides.empire.hold_out", None, 5, 5),
        ("sides.empire.rules.difficulty", 7, "+1", 8),
        ("sides.jedi.rules.ten_hits", 2, 1, 1),
        ("party.mara.count", 1, 2, 2),
        ("party", "jedi", "Empire", "empire"),
    ],
)
def test_a_path_reads_and_writes_its_value(path, before, value, after):
    assert value_at(FIGHT, path) == before
    edited = edit(FIGHT, {path: value})
    assert value_at(edited, path) == after
    assert value_at(FIGHT, path) == before
    assert value_at(edit(FIGHT, {path: before}), path) == before
    assert load_document(document_of(edited)) == edited


def test_library_entries_can_be_read_and_changed():
    armor = value_at(FIGHT, "combatants.stormtrooper.armor")
    assert edit(FIGHT, {"combatants.stormtrooper.armor": "+1"}).combatants["stormtrooper"].armor == armor + 1
    assert sim.load("hangar-ambush").combatants["stormtrooper"].armor == armor
    assert value_at(FIGHT, "combatants.droideka.kind") == "droid"


def test_an_edit_reaches_what_extends_the_definition():
    edited = edit(FIGHT, {"combatants.grunt.armor": 5, "weapons.carbine.pierce": 2})
    assert edited.combatants["veteran"].armor == 5
    assert edited.weapons["heavy"].pierce == 2


def test_a_stat_blocks_own_weapon_is_nobody_elses():
    edited = edit(FIGHT, [("combatants.mara.weapons.saber.damage", "+2"), ("weapons.saber.pierce", 1)])
    sabers = {name: edited.weapons_of(edited.combatants[name])["saber"] for name in ("mara", "pupil", "Mk. II")}
    assert [saber.damage for saber in sabers.values()] == ["10 + strength", "8 + strength", "8 + strength"]
    assert {saber.pierce for saber in sabers.values()} == {1}


def test_an_edit_keeps_what_lies_beside_it():
    edited = edit(FIGHT, {"combatants.veteran.shield": 9, "combatants.veteran.defense.melee": 4})
    veteran = edited.combatants["veteran"]
    assert (veteran.shield.marks, veteran.shield.regrows, veteran.shield.lets_through) == (9, 2, ["melee"])
    assert veteran.defenses == ("4", "dexterity")
    assert edit(FIGHT, {"sides.empire": "[veteran]"}).sides["empire"].rules == {"difficulty": 7}


def test_rules_take_the_name_of_a_bundled_set():
    assert edit(FIGHT, {"rules": "storyteller-dice"}) == sim.with_rules(FIGHT, "storyteller-dice")
    assert edit(FIGHT, {"sides.empire.rules": "storyteller-dice"}).sides["empire"].rules["ones_cancel"] is True


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("combatant.mara.armor", 1, "did you mean combatants?"),
        ("combatants.marra.armor", 1, "did you mean mara?"),
        ("combatants.mara.armour", 1, "did you mean armor?"),
        ("combatants.mara.skillsets.blastrs", 1, "did you mean blasters?"),
        ("combatants.mara.specialties.heavy", 1, "not known in specialties"),
        ("combatants.mara.weapons.heavy.damage", 1, "not among the weapons of mara"),
        ("mara.armor", 1, "did you mean combatants.mara.armor?"),
        ("wound_penalty", 1, "did you mean rules.wound_penalty?"),
        ("combatants.mara.dexterity", 1, "did you mean stats.dexterity?"),
        ("sides.jedi.mara.armor", 1, "did you mean combatants.mara.armor?"),
        ("combatants.mara.armor.x", 1, "single value"),
        ("combatants.mara", 1, "stops short"),
        ("", 1, "where a path can start"),
        ("combatants.mara.armor", "-1", "from 0 to 100"),
        ("combatants.mara.armor", "yes", "whole number"),
        ("combatants.mara.armor", True, "whole number"),
        ("combatants.mara.armor", "+" + "9" * 30, "too large"),
        ("combatants.mara.weapons", "[saber", "not valid YAML"),
        ("combatants.mara.rules.max_rounds", 3, "whole fight"),
        ("rules.damage", "+1", "cannot be added to"),
        ("sides.jedi.rules.modifiers.0.dice", 1, "not a place"),
        ("sides.empire.stormtrooper.count", 1, "2 entries of stormtrooper"),
        ("sides.empire.mara.count", 1, "not in sides.empire"),
        ("sides.empire.veteran.count", 2000, "limit is 2,000"),
        ("combatants.droideka.armor", 9, "nobody in this fight"),
        ("combatants.grunt.speed", 1, "nobody in this fight"),
        ("combatants.grunt.weapons.heavy.damage", 1, "nobody in this fight"),
        ("weapons.spare.damage", 7, "nobody in this fight"),
        ("weapons.carbine.damage", 1, "nobody in this fight"),
        ("maneuvers.repair.reach", 1, "nobody in this fight"),
    ],
)
def test_a_bad_edit_is_refused_by_its_path(path, value, words):
    message = refusal(FIGHT, {path: value})
    assert message.startswith(path) and words in message


def test_every_bad_edit_is_told_at_once():
    assert len(refusal(FIGHT, {"rules.dificulty": 1, "rules.ten_hits": 1, "rules.pool_cap": "x"}).splitlines()) == 2


@pytest.mark.parametrize(
    "edits",
    [
        {"weapons.spare.damage": 1, "combatants.mara.weapons": "[spare]"},
        {"powers.wave.pierce": 1, "combatants.mara.force.control": 1},
        {"sides.jedi.mara.count": 0, "sides.jedi.pupil.count": 0, "sides.jedi.members.1.zone": 1, "rules.pool_cap": 9}
        | {"sides.jedi.pupil.count": 2},
        {"sides.empire.veteran.arrives": 150, "rules.max_rounds": 200},
    ],
)
def test_the_order_of_edits_to_different_values_does_not_matter(edits):
    assert edit(FIGHT, edits) == edit(FIGHT, list(reversed(edits.items())))


def test_edits_to_one_value_apply_in_order():
    assert value_at(edit(FIGHT, [("rules.pool_cap", 3), ("rules.pool_cap", "+2")]), "rules.pool_cap") == 5
    assert "from 0 to 100" in refusal(FIGHT, [("rules.pool_cap", "-50"), ("rules.pool_cap", 3)])


@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy, lambda fight: pickle.loads(pickle.dumps(fight))])
def test_a_copy_can_be_edited(copied):
    edits = {"combatants.veteran.armor": "+1"}
    assert edit(copied(FIGHT), edits) == edit(FIGHT, edits)


def test_an_edit_does_not_undo_a_change_made_to_the_model():
    assert edit(FIGHT.model_copy(update={"party": "empire"}), {"rules.ten_hits": 1}).party == "empire"


def test_paths_in_an_adventure():
    edited = edit(
        ADVENTURE,
        {
            "encounters.hangar.enemies.battle_droid.count": "+3",
            "encounters.2.rules.difficulty": 8,
            "encounters.Throne room.then": "rest",
            "enemies.droideka.count": 2,
            "combatants.battle_droid.armor": 9,
            "combatants.droideka.speed": 7,
            "party.jedi_knight.count": 2,
        },
    )
    first, second = edited.scenarios
    assert [[entry.count for entry in each.sides["enemies"].members] for each in (first, second)] == [[5, 2], [1]]
    assert (first.rules.difficulty, second.rules.difficulty) == (6, 8)
    assert [each.then for each in edited.encounters] == ["breather", "rest"]
    assert {(each.combatants["battle_droid"].armor, each.sides["party"].size) for each in (first, second)} == {(9, 2)}
    assert first.combatants["droideka"].speed == 7


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("sides.enemies.battle_droid.count", "several encounters"),
        ("encounters.3.rules.ten_hits", "not an encounter"),
        ("encounters.1.party.jedi_knight.count", "same party"),
        ("encounters.2.combatants.droideka.armor", "nobody in this fight"),
        ("encounters.1.then", "breather"),
    ],
)
def test_bad_paths_in_an_adventure(path, words):
    assert words in refusal(ADVENTURE, {path: 3})


def test_an_option_is_split_at_its_first_equals_sign():
    assert split_edit(" a.if = focus == 1 ") == ("a.if", "focus == 1")
    with pytest.raises(BadInput, match="PATH=VALUE"):
        split_edit("rules.damage")


def test_an_edit_can_define_a_stat_block_for_a_later_one_to_field():
    duel = sim.load("sith-duel")
    edited = sim.edit(duel, {"combatants": "{brute: {extends: sith, armor: 9}}", "sides.sith.sith.use": "brute"})
    assert edited.combatants["brute"].armor == 9 and "sith" not in edited.combatants
    with pytest.raises(sim.BadInput, match="a stat block already"):
        sim.edit(duel, {"combatants": {"Sith": {"armor": 9}}})
