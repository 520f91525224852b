"""Input that is valid, or nearly so, but does not say what its writer meant."""

import pytest

import sim
from sim.names import nearest
from sim.scenario.load import document_of, load_document
from tests.helpers import scenario


def joined(write, how, party, enemy):
    write("party.yaml", party)
    if how == "option":
        return sim.with_party(scenario(f"sides: {{a: [youngling], b: [{enemy}]}}"), "party.yaml")
    return sim.load(write("a.yaml", f"party: party.yaml\nencounters: [{{enemies: [{enemy}]}}]")).scenarios[0]


def moves(fight, name):
    carried = fight.carried_by(fight.combatants[name]).values()
    return [(key, move.model_dump(exclude={"use"})) for each in carried for key, move in each.items()]


@pytest.mark.parametrize("how", ["option", "adventure"])
def test_a_partys_weapons_and_powers_reach_only_the_party(write, how):
    party = """
        weapons: {lightsaber: {attack: 9, damage: 30, type: melee, range: 2}}
        powers: {leap: {extends: leap, priority: 1}}
        roster: [jedi_knight]
    """
    fight = joined(write, how, party, "jedi_shadow")
    for each in (fight, load_document(document_of(fight))):
        assert dict(moves(each, "jedi_knight"))["lightsaber"]["damage"] == "30"
        assert moves(each, "jedi_shadow") == moves(scenario("sides: {a: [thug], b: [jedi_shadow]}"), "jedi_shadow")


@pytest.mark.parametrize("how", ["option", "adventure"])
def test_a_changed_stat_block_on_both_sides_is_refused(write, how):
    party = "combatants: {stormtrooper: {extends: stormtrooper, armor: 30}}\nroster: [stormtrooper]"
    with pytest.raises(sim.BadInput, match=r'party.yaml:1:14: the party\'s "stormtrooper" would change the enemies'):
        joined(write, how, party, "stormtrooper")


@pytest.mark.parametrize(
    ("block", "entry", "words"),
    [
        ("triggers: {when: wounded, set: {strength: +2}}", "", "gain: {strength: 2}"),
        ("triggers: {when: wounded, set: {strength: 2}}", "", None),
        ("modifiers: {rolls: attack, difficulty: 7}", "", "is added"),
        ("modifiers: {rolls: attack, difficulty: +7}", "", None),
        ("aspects: [grit]", "", "Hero Point"),
        ("aspects: [grit], triggers: {when: wounded, gain: {hero_points: 1}}", "", None),
        ("powers: [leap], tactics: {play: as_written, actions: [attack]}", "", "never use leap"),
        ("powers: all, tactics: {play: as_written, actions: [attack]}", "", "never use shove"),
        ("speed: 1", "surprised: true, arrives: 2", "remove surprised"),
    ],
)
def test_warnings(write, block, entry, words):
    text = f"""
        aspects: {{grit: {{effect: {{lose: {{marks: 1}}}}}}}}
        combatants: {{kara: {{extends: padawan, {block}}}}}
        sides: {{a: [thug, {{use: kara, {entry}}}], b: [thug]}}
    """
    [file] = sim.check(write("a.yaml", text)).files
    assert file.errors == []
    assert [words in each.message for each in file.warnings] == ([True] if words else [])


@pytest.mark.parametrize(
    ("typed", "options", "meant"),
    [
        ("round", "wounded round_starts", "round_starts"),
        ("fells", "falls fells_enemy", "fells_enemy"),
        ("takes wound", "takes_marks wounded", "wounded"),
        ("range", "reach damage", "reach"),
        ("when", "do if", "if"),
        ("duration", "do if", None),
    ],
)
def test_hints(typed, options, meant):
    assert nearest(typed, options.split()) == meant


def test_the_healer_uses_its_powers():
    fight = scenario("sides: {a: [jedi_healer], b: [thug]}")
    assert {"heal", "project_wish", "leap"} <= {step.using for step in fight.combatants["jedi_healer"].tactics.actions}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("sides: {b: thug, a: {use: padawan, wounds: 1}}", "move it under start:"),
        ("sides: {b: thug, a: {use: padawan, start: {zone: 1}}}", "move it out of start"),
        ("sides: {b: thug, a: {use: padawan, must_reach: 3}}", "move it into a side"),
        ("sides: {b: thug, a: {members: padawan, allies: thug}}", "ally: true}"),
        ("sides: {b: thug, a: {members: padawan, must_reach: {zone: 3, who: all}}}", "leave this out"),
        ("sides: {b: thug, a: {members: padawan, must_reach: {zone: 3, count: all}}}", "leave this out"),
        ("sides: {b: thug, a: {members: padawan, must_reach: 0}}", "starts in the zone that it must reach"),
        ("roster: [{use: padawan, ally: true}]", "only allies"),
        ("roster: [{use: padawan, start: {marks: 99}}]", "write 20 or fewer"),
    ],
)
def test_a_slip_with_allies_starts_or_goals_gets_its_line_and_its_fix(write, text, words):
    [file] = sim.check(write("a.yaml", f"name: A\n{text}")).files
    [finding] = file.errors + file.warnings
    assert finding.line == 2
    assert words in finding.message
