"""Warnings about signed numbers and stat blocks, and those that bear on one fight."""

import json
import pickle
import re

import pytest

import sim
from sim.scenario.advice.warnings import advice, advice_on_fight
from sim.scenario.bundle import examples, parties, rule_sets
from sim.scenario.load import document_of, load_definitions, load_document
from tests.helpers import ROOT, scenario

DUEL = "sides: {jedi: [padawan], foes: [thug]}\n"
DAX = """
combatants:
  dax:
    stats: {dexterity: 4}
    skillsets: {gunslinger: 4, scoundrel: 2}
    soak: endurance + scoundrel
    weapons: [blaster_pistol]
"""


def kara(text, parent="padawan"):
    return f"sides: {{jedi: [kara], foes: [thug]}}\ncombatants:\n  kara: {{extends: {parent}, {text}}}\n"


def fresh(text):
    basics = "weapons: fists, skillsets: {melee: 1}, soak: endurance + melee, defense: 2"
    return f"sides: {{jedi: [kara], foes: [thug]}}\ncombatants:\n  kara: {{{basics}, {text}}}\n"


def warnings(source):
    [file] = sim.check(source).files
    assert not file.errors
    return file.warnings


def messages(problems):
    return [each.message for each in problems]


# The ^ marks the number that the warning must point to.
@pytest.mark.parametrize(
    "text",
    [
        kara("weapons: {use: lightsaber, damage: ^+2}"),
        kara("powers: [{use: shove, reach: ^+1}]"),
        kara("powers: [{use: shove, effect: {push: ^+1}}]"),
        kara("hero_points: 1, aspects: [{use: fury, effect: {lasts: ^+1}}]"),
        kara("soak: ^+ athletics"),
        kara("defense: ^-1 + dexterity"),
        kara("defense: {melee: ^+1}"),
        kara("rules: {wound_penalty: ^+1}"),
        kara("triggers: {when: hit, to: target, damage: ^+2}"),
        fresh("stats: {strength: ^+1}"),
        fresh("actions: ^+1"),
        DUEL + "weapons: {vibroblade: {attack: 5, damage: 9, pierce: ^+1, type: melee}}",
        "extends: base.yaml\ncombatants: {kara: {extends: kara, armor: ^+1}}",
        "extends: base.yaml\nsides: {foes: {hold_out: ^+2}}",
        "sides: {jedi: [padawan], foes: [{use: thug, count: ^+2}]}",
        "sides: {jedi: [padawan], foes: {use: thug, zone: ^+1}}",
        "sides: {jedi: [padawan], foes: {members: thug, rules: {difficulty: ^+2}}}",
        DUEL + "rules: [gritty, {recovery: {rest: {marks: ^+2}}}]",
        DUEL + "rules: {wound_erases: [all, ^+1, 1]}",
        "pool_cap: ^+2",
        "roster: [{use: padawan, count: ^+1}]",
        "roster: [padawan]\nrules: {ten_hits: ^+1}",
        "party: [padawan]\nencounters: [{enemies: {use: thug, count: ^+2}}, {enemies: thug}]",
        "party: [padawan, sith]\nencounters: [{enemies: thug, party: {zone: ^+1}}]",
        "party: [padawan]\nencounters: [{enemies: thug}, {enemies: thug, rules: {pool_cap: ^+1}}]",
    ],
)
def test_a_signed_number_that_replaces_a_value(write, text):
    write("base.yaml", fresh("armor: 2"))
    before = text[: text.index("^")].split("\n")
    [warning] = warnings(write("a.yaml", text.replace("^", "")))
    assert (warning.line, warning.column) == (len(before), len(before[-1]) + 1)
    assert "only --set adds" in warning.message


@pytest.mark.parametrize(
    "text",
    [
        kara("modifiers: {rolls: attack, dice: +1, difficulty: -1}"),
        kara("triggers: {when: hit, gain: {focus: +1}, start: {rolls: soak, dice: +2}}"),
        kara("powers: [{use: shove, priority: -3}], description: +1, tags: [+1]"),
        fresh("armor: +1, initiative: -1 + dexterity"),
        DUEL + "rules: {modifiers: {rolls: attack, difficulty: +1}}",
        "sides: {jedi: [padawan], foes: [{use: thug, zone: 1, cover: +1}]}",
    ],
)
def test_a_sign_that_is_natural(write, text):
    assert warnings(write("a.yaml", text)) == []


@pytest.mark.parametrize(
    "text", [kara("armor: -1"), kara("weapons: {use: fists, damage: -2}"), DUEL + "rules: {difficulty: +1}"]
)
def test_a_signed_number_out_of_range_is_told_why(text):
    with pytest.raises(sim.BadInput, match="only --set adds"):
        scenario(text)


def test_skillsets_that_do_not_fight(write):
    found = messages(warnings(write("a.yaml", DAX + "sides: {pcs: [dax], foes: [thug]}")))
    skillsets, defense = found
    assert "gunslinger is in no pool" in skillsets and "no dots in blasters" in skillsets and "no defense" in defense
    assert messages(advice_on_fight(sim.load("a.yaml"))) == found


@pytest.mark.parametrize(
    "text",
    [
        kara("skillsets: {Old Soldier: 2}, weapons: {use: fists, attack: dexterity + Old Soldier}"),
        kara("skillsets: {sapping: 2}, modifiers: {rolls: damage, dice: sapping}"),
        kara("skillsets: {sapping: 2}") + "rules: {modifiers: {rolls: damage, dice: -target.sapping}}",
        kara("skillsets: {sapping: 2}") + "maneuvers: {repair: {extends: repair, pool: sapping}}",
        kara("weapons: blaster_rifle, skillsets: {blasters: 0}"),
        kara("defense: null"),
        kara("armor: 1", "jedi_healer"),
        kara("tactics: {actions: [{do: power, with: shove, if: focus > 2}, attack]}"),
    ],
)
def test_what_is_plainly_meant(write, text):
    assert warnings(write("a.yaml", text)) == []


@pytest.mark.parametrize(
    ("parent", "step", "unused"),
    [
        ("sith_lord", "{do: flee, if: round >= 99}", "shove"),
        ("sith_lord", "{do: power, with: shove, if: round == 1}", "pull"),
        ("smuggler", "attack", "shoot_first"),
    ],
)
def test_steps_that_switch_off_what_is_inherited(write, parent, step, unused):
    [warning] = warnings(write("a.yaml", kara(f"tactics: {{play: as_written, actions: [{step}]}}", parent)))
    assert f"never use {unused}" in warning.message


def test_the_library_earns_no_warning_when_it_is_written_out():
    everyone = scenario({"sides": {"a": list(load_definitions().combatants), "b": ["thug"]}})
    written_out = load_document(json.loads(json.dumps(document_of(everyone))))
    assert advice(written_out) == advice_on_fight(written_out) == []


def test_bundled_fights_earn_no_warning():
    hangar = sim.load("hangar-ambush")
    fights = [*map(sim.load, examples()), *(sim.with_party(hangar, name) for name in parties())]
    fights += [sim.with_rules(hangar, name) for name in rule_sets()]
    assert [problem for fight in fights for problem in advice_on_fight(fight)] == []


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))], ids=lambda page: page.name)
def test_the_manuals_stat_blocks_earn_no_warning(write, page):
    texts = re.findall(r"```yaml\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    files = sim.check(*(write(f"{at}.yaml", text) for at, text in enumerate(texts) if "combatants:" in text)).files
    assert [each.message for file in files for each in file.warnings] == []


def test_a_fights_warnings_are_about_those_in_it(write):
    fight = scenario(DAX + "sides: {pcs: [padawan, {use: dax, count: 0}], foes: [thug]}")
    assert (len(advice(fight)), advice_on_fight(fight)) == (2, [])
    fielded = sim.edit(fight, {"sides.pcs.dax.count": 1})
    for each in (fielded, pickle.loads(pickle.dumps(fielded)), load_document(document_of(fielded))):
        assert messages(advice_on_fight(each)) == messages(advice(fight))
    assert len(advice_on_fight(sim.edit(fielded, {"combatants.dax.defense": "dexterity"}))) == 1


def test_a_fights_warnings_follow_its_party_and_rules(write):
    party, rules = write("party.yaml", DAX + "roster: [dax]"), write("rules.yaml", "pool_cap: +2")
    found = advice_on_fight(sim.with_rules(sim.with_party(sim.load("temple-escape"), party), rules))
    assert [each.place.file for each in found] == [party] * 2 + [rules]
    [plus] = advice_on_fight(scenario(kara("weapons: {use: lightsaber, damage: +2}")))
    assert "sets it to 2" in plus.message


@pytest.mark.parametrize(
    "command",
    [
        *("run", "rate", "levers", "compare --with gritty", "sweep --vary rules.difficulty=6"),
        *("balance --vary rules.difficulty=6 --target hard", "build --difficulty hard --count 1 --party"),
    ],
)
def test_studies_show_the_warnings_too(command, holotable, tmp_path):
    (file := tmp_path / "dax.yaml").write_text(
        "combatants: {dax: {skillsets: {gunslinger: 4}, weapons: [blaster_pistol]}}\nsides: {pcs: [dax], foes: [thug]}"
    )
    printed = " ".join(holotable(*command.split(), file, "--runs", 20, "--out", tmp_path).out.split())
    [report] = tmp_path.glob("*.html")
    for words in ("Skillset gunslinger is in no pool", "no dots in blasters", "it rolls no defense"):
        assert words in printed
        assert words in report.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("own", "last", "rest", "is_warned"),
    [
        ("as_written", "attack", "sides: {a: [vex], b: [thug]}", True),
        ("as_written", "as_usual", "sides: {a: [vex], b: [thug]}", False),
        ("sensible", "attack", "sides: {a: [vex], b: [thug]}", False),
        ("as_written", "attack", "sides: {a: {play: sensible, members: [vex]}, b: [thug]}", False),
        ("sensible", "attack", "sides: {a: {play: as_written, members: [vex]}, b: [thug]}", True),
        ("as_written", "attack", "roster: [vex]\nplay: sensible", False),
        (
            "as_written",
            "attack",
            "party: [thug]\nencounters: [enemies: thug, enemies: {play: sensible, members: vex}]",
            False,
        ),
    ],
)
def test_unused_powers_are_told_only_of_one_who_plays_as_written(tmp_path, own, last, rest, is_warned):
    tactics = f"{{play: {own}, actions: [{{do: flee, if: wounds >= 1}}, {last}]}}"
    (tmp_path / "vex.yaml").write_text(f"combatants: {{vex: {{extends: sith, tactics: {tactics}}}}}\n{rest}")
    [file] = sim.check(tmp_path / "vex.yaml").files
    assert not file.errors
    assert any("never use" in each.message for each in file.warnings) == is_warned


@pytest.mark.parametrize(
    ("steps", "is_warned"), [("[as_usual, flee]", True), ("[{do: flee, if: wounds > 0}, as_usual]", False)]
)
def test_fleeing_after_as_usual_is_pointed_out(steps, is_warned):
    fight = sim.load_text(
        f"combatants: {{vex: {{extends: sith, tactics: {{actions: {steps}}}}}}}\nsides: {{a: [vex], b: [thug]}}"
    )
    assert (
        any("put as_usual last" in str(each) for each in sim.run(fight, 1, engine="simpy").file_warnings) == is_warned
    )


def test_a_goal_too_far_to_reach_before_the_door_is_held():
    sides = "sides: {jedi: {members: [padawan], must_reach: 9}, foes: {members: [thug], hold_out: %d}}"
    [warning] = advice(scenario(sides % 2))
    assert "cannot get from zone 0 to zone 9 by round 2" in warning.message
    assert not advice(scenario(sides % 9))


def test_a_runner_who_is_needed_cannot_start_out():
    members = "[padawan, {use: drone, start: {marks: 2}}]"
    drone = "combatants: {drone: {boxes: {temporary: 1, critical: 0}}}"
    with pytest.raises(sim.BadInput, match="is out before it starts"):
        scenario(f"{drone}\nsides: {{jedi: {{members: {members}, must_reach: 3}}, foes: [thug]}}")
