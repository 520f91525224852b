"""Files that draw on other files, and the changes that options make."""

import json
import re
from pathlib import Path

import pytest
import yaml

import sim
from sim import BadInput
from sim.scenario.bundle import examples
from sim.scenario.load import document_of, load_document, load_party, read_rules
from tests.helpers import scenario

DUEL = "sides: {jedi: [padawan], empire: [stormtrooper]}\n"
PARTY = """
    weapons: {pike: {attack: dexterity + pikes, damage: 6, type: melee}}
    combatants: {kara: {skillsets: {pikes: 3}, weapons: [pike]}}
    roster: [kara, padawan]
"""


def uses(fight, side):
    return [entry.use for entry in fight.sides[side].members]


def test_extends_merges_mappings_and_replaces_lists():
    fight = scenario("""
        combatants:
          base: {stats: {strength: 4}, weapons: [lightsaber, blaster_rifle], shield: 3}
          child: {extends: base, stats: {wisdom: 5}, weapons: [blaster_rifle], shield: null}
        sides: {a: [child], b: [base]}
    """)
    child = fight.combatants["child"]
    assert (child.stats.strength, child.stats.wisdom, child.weapons, child.shield) == (4, 5, ["blaster_rifle"], None)


def test_a_files_own_definition_wins_unless_it_extends_its_own_name():
    assert scenario(DUEL + "combatants: {stormtrooper: {speed: 4}}").combatants["stormtrooper"].weapons == []
    built = scenario(DUEL + "combatants: {stormtrooper: {extends: stormtrooper, speed: 4}}").combatants["stormtrooper"]
    assert built.speed == 4 and built.weapons


def test_files_are_found_beside_the_file_that_names_them(write):
    write("game/parts/party.yaml", "include: gear.yaml\ncombatants: {kara: {weapons: [pike], rules: hard.yaml}}")
    write("game/parts/gear.yaml", "weapons: {pike: {attack: 5, damage: 6, type: melee}}")
    write("game/parts/hard.yaml", "difficulty: 8")
    fight = sim.load(write("game/fight.yaml", "include: [parts\\party.yaml]\nsides: {a: [kara], b: [padawan]}"))
    assert (fight.name, fight.weapons["pike"].damage, fight.combatants["kara"].rules) == (
        "fight",
        "6",
        {"difficulty": 8},
    )


def test_a_scenario_extends_another(write):
    write(
        "old/base.yaml",
        """
        name: Base
        rules: {difficulty: 7}
        combatants: {guard: {armor: 1, speed: 2}}
        sides: {jedi: [padawan], empire: {members: [guard], hold_out: 5}}
        """,
    )
    text = """
        extends: old/base.yaml
        rules: {ten_hits: 1}
        combatants: {guard: {extends: guard, armor: 3}}
        sides: {empire: [guard, stormtrooper], jedi: {hold_out: 9}}
    """
    fight = sim.load(write("harder.yaml", text))
    assert (fight.name, fight.party, fight.rules.difficulty, fight.rules.ten_hits) == ("harder", "jedi", 7, 1)
    assert (fight.combatants["guard"].armor, fight.combatants["guard"].speed) == (3, 2)
    assert (uses(fight, "jedi"), uses(fight, "empire")) == (["padawan"], ["guard", "stormtrooper"])
    assert [side.hold_out for side in fight.sides.values()] == [9, 5]


def test_rules_come_by_name_by_file_and_stacked(write):
    write("mine.yaml", "name: Mine\nextends: storyteller-dice\nten_hits: 3\nmodifiers: {rolls: soak, dice: 1}")
    write("wrapped.yaml", "rules: {difficulty: 7, modifiers: {rolls: attack, dice: 1}}")
    rules = sim.with_rules(scenario(DUEL + "rules: {pool_cap: 8}"), "mine.yaml + wrapped.yaml").rules
    assert (rules.pool_cap, rules.ones_cancel, rules.ten_hits, rules.difficulty) == (8, True, 3, 7)
    assert [modifier.rolls for modifier in rules.modifiers] == [["soak"], ["attack"]]
    assert sim.with_rules(scenario(DUEL), Path("wrapped.yaml")).rules.difficulty == 7


def test_the_same_rules_twice_count_once():
    dark = sim.with_rules(scenario(DUEL), "darkness")
    assert dark.rules.modifiers
    assert sim.with_rules(load_document(document_of(dark)), "darkness+darkness") == dark
    assert sim.with_rules(scenario(DUEL + "rules: darkness"), "Darkness").rules == dark.rules


def test_one_file_of_rules_can_serve_many_stat_blocks():
    blocks = {f"b{number}": {"rules": "redirect"} for number in range(120)}
    assert load_document({"combatants": blocks, "sides": {"a": ["b0"], "b": ["b119"]}}).size == 2


@pytest.mark.parametrize(
    "ending",
    [
        "roster: [kara, padawan]",
        "party: [kara, padawan]",
        "sides: {us: [kara, padawan]}",
        "rules: {max_rounds: 9}\nparty: us\nsides: {them: [stormtrooper], us: [kara, padawan]}",
        "party: [kara, padawan]\nencounters: [{enemies: stormtrooper}]",
    ],
)
def test_another_party_takes_the_old_ones_place(write, ending):
    party = write("party.yaml", PARTY.replace("    ", "").replace("roster: [kara, padawan]", ending))
    fight = sim.with_party(scenario("sides: {jedi: [{use: jedi_knight, zone: 2}], empire: [stormtrooper]}"), party)
    assert [(entry.use, entry.zone) for entry in fight.sides["jedi"].members] == [("kara", 2), ("padawan", 2)]
    assert uses(fight, "empire") == ["stormtrooper"]


def test_a_party_by_names():
    assert uses(sim.with_party(scenario(DUEL), "Jedi Knight, padawan"), "jedi") == ["jedi_knight", "padawan"]
    with pytest.raises(BadInput, match="did you mean padawan"):
        load_party("jedi_knight,padwan")


def test_a_new_party_keeps_those_whom_objectives_name():
    adventure = scenario("""
        party: [padawan, youngling, clone_trooper]
        encounters:
          - {enemies: [stormtrooper], party: {must_protect: youngling}}
          - {enemies: {members: [stormtrooper], must_fell: clone_trooper}}
    """)
    for fight in sim.with_party(adventure, "jedi_knight").scenarios:
        assert uses(fight, "party") == ["jedi_knight", "youngling", "clone_trooper"]


def test_a_party_may_not_redefine_what_the_enemies_use(write):
    fight = scenario(
        "weapons: {pike: {attack: 1, damage: 1, type: melee}, long: {extends: pike}}\n"
        "combatants: {guard: {weapons: [long]}}\nsides: {a: [padawan], b: [guard]}"
    )
    with pytest.raises(BadInput, match=r'party.yaml:1:11: "pike" is also defined'):
        sim.with_party(fight, write("party.yaml", PARTY))


def test_without_leaves_out_an_entry_that_tactics_still_name():
    fight = scenario("""
        combatants: {kara: {tactics: {target: boss}}}
        sides: {a: [kara], b: [stormtrooper, {use: droideka, id: boss}]}
    """)
    fewer = sim.without_entry(fight, "Boss")
    assert uses(fewer, "b") == ["stormtrooper"]
    assert load_document(document_of(fewer)) == fewer
    with pytest.raises(BadInput, match="did you mean boss"):
        sim.without_entry(fight, "bos")
    with pytest.raises(BadInput, match=r"--without kara: then sides\.a has nobody"):
        sim.without_entry(fight, "kara")


def test_an_adventure_with_a_party_file(write):
    write("game/party.yaml", PARTY + "    rules: {ten_hits: 3}")
    write("game/dark.yaml", "difficulty: 8")
    write(
        "game/quest.yaml",
        """
        party: party.yaml
        rules: {pool_cap: 9}
        encounters:
          - {name: Hangar, enemies: [{use: droideka, count: 2}], then: Breather, party: {zone: 1, hold_out: 4}}
          - {enemies: [stormtrooper], rules: dark.yaml}
        """,
    )
    for adventure in sim.load("game/quest.yaml"), sim.load(write("again.yaml", "extends: game/quest.yaml")):
        first, second = adventure.scenarios
        assert (first.name, second.name, adventure.encounters[0].then) == ("Hangar", "Encounter 2", "breather")
        assert [(each.rules.pool_cap, each.rules.difficulty) for each in (first, second)] == [(9, 6), (9, 8)]
        assert [(e.use, e.zone) for e in first.sides["party"].members] == [("kara", 1), ("padawan", 1)]
        assert (first.sides["party"].hold_out, second.sides["party"].hold_out) == (4, None)
        assert second.sides["party"].rules == {"ten_hits": 3}


def test_an_adventures_party_can_be_one_stat_block():
    assert uses(scenario("party: padawan\nencounters: [{enemies: thug}]").scenarios[0], "party") == ["padawan"]


@pytest.mark.parametrize("name", examples())
def test_a_document_gives_back_the_same_subject(name):
    subject = sim.load(name)
    assert load_document(json.loads(json.dumps(document_of(subject)))) == subject


def test_a_document_keeps_names_from_outside_the_fight():
    fight = scenario("""
        weapons: {needle: {attack: dexterity + knitting, damage: 1, type: melee}, spare: {extends: needle}}
        combatants:
          aunt: {skillsets: {knitting: 5}}
          unmentioned: {}
          kara: {weapons: [needle], specialties: {spare: 1}, tactics: {target: aunt}}
        sides: {a: [kara], b: [padawan]}
    """)
    document = document_of(fight)
    assert sorted(document["elsewhere"]) == ["aunt", "knitting", "spare"]
    assert load_document(document) == fight
    assert document_of(load_document(document)) == document


def test_the_order_of_powers_does_not_depend_on_who_is_listed_first():
    every = list(scenario(DUEL).powers)
    orders = []
    for first in ("padawan", "kara"):
        fight = scenario(f"combatants: {{kara: {{powers: {every[::-1]}}}}}\nsides: {{a: [{first}], b: [jedi_master]}}")
        orders.append(list(fight.powers_of(fight.combatants["jedi_master"])))
    assert orders[0] == orders[1]


@pytest.mark.parametrize(
    "text", [DUEL + "name: Épée 🗡\nrules: darkness", "party: [padawan]\nencounters: [{enemies: stormtrooper}]"]
)
def test_a_saved_result_opens_as_its_scenario(write, text):
    subject = scenario(text)
    result = sim.run(subject, runs=2, seed=1, engine="simpy")
    assert sim.load(write("result.json", json.dumps(result.model_dump(mode="json"), indent="\t"))) == subject


def test_a_missing_file_is_not_swapped_for_a_bundled_one(write):
    with pytest.raises(BadInput, match="did you mean hangar-ambush"):
        sim.load("hangar-ambush.yaml")


@pytest.mark.parametrize(
    "text",
    [
        DUEL + "include: FILE",
        DUEL + "extends: FILE",
        DUEL + "rules: FILE",
        DUEL + "rules: gritty+FILE",
        DUEL + "rules: {extends: [FILE]}",
        DUEL + "combatants: {x: {rules: FILE}}",
        "extends: hangar-ambush\ninclude: FILE",
        "sides: {a: {members: [padawan], rules: FILE}, b: [padawan]}",
        "party: FILE\nencounters: [{enemies: padawan}]",
        "party: {members: padawan, rules: FILE}\nencounters: [{enemies: padawan}]",
        "party: [padawan]\nencounters: [{enemies: padawan, rules: FILE}]",
        "party: [padawan]\nencounters: [{enemies: {members: padawan, rules: FILE}}]",
        "party: [padawan]\nencounters: [{enemies: padawan, party: {rules: FILE}}]",
        "encounters: [{scenario: {extends: FILE}}]",
        "format: 1\ncommand: run\nscenario: {extends: FILE}",
    ],
)
def test_text_and_documents_read_only_what_is_bundled(write, text):
    write("mine.yaml", "description: private")
    for name in ("mine.yaml", str(Path("mine.yaml").resolve())):
        filled = text.replace("FILE", name)
        with pytest.raises(BadInput, match="is not bundled"):
            sim.load_text(filled, str(Path("upload.yaml").resolve()))
        with pytest.raises(BadInput, match="is not bundled"):
            load_document(yaml.safe_load(filled))


def test_edits_read_only_what_is_bundled(write):
    write("mine.yaml", "difficulty: 9")
    for attempt in (
        lambda: read_rules("mine.yaml", files=False),
        lambda: sim.edit(scenario(DUEL), {"rules": "mine.yaml"}),
        lambda: sim.edit(scenario(DUEL), {"sides.jedi.rules": "{extends: mine.yaml}"}),
    ):
        with pytest.raises(BadInput, match=re.escape('"mine.yaml" is not bundled')):
            attempt()
