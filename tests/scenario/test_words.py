"""The grammar of scenarios, in plain sentences."""

import re
from typing import get_args

import pytest

import sim
from sim.report.formats.markdown import markdown
from sim.report.parts.fights import house_rules
from sim.report.views.library import library_page
from sim.scenario.bundle import rule_sets
from sim.scenario.model.effects import AMOUNTS, TRACKS, EventName, RuleModifier, RuleTrigger, Trigger
from sim.scenario.model.house_rules import GRAMMAR, Rules
from sim.scenario.model.scenario import scenarios_in
from sim.scenario.model.stat_block import PREFERENCES, Step
from sim.scenario.model.vocabulary import FACTS, SCENE, STATUSES
from sim.scenario.words import effects, formulas, tactics
from sim.scenario.words.fights import arrival_words, objective_words
from sim.scenario.words.formulas import Voice, condition_words
from sim.scenario.words.house_rules import SWITCHES, rules_told, sets_told, told
from sim.scenario.words.moves import all_it_does
from sim.scenario.words.stat_blocks import nature_words
from tests.generate import document
from tests.helpers import mapping, scenario

RAW = re.compile(r"[{}\[\]_<>=*/|]|[a-z]\.[a-z]|\b(None|True|False|min\(|max\()|  |[ ,][,.]|\.\.")


def ruled(rules):
    return scenario({"rules": rules, "sides": {"jedi": ["padawan"], "empire": ["stormtrooper"]}})


def test_every_word_of_the_grammar_has_its_words():
    for name, word in (FACTS | SCENE).items():
        assert name in (formulas.TESTS if word.is_test else formulas.NUMBERS)
    assert formulas.STATES.keys() == STATUSES.keys()
    assert effects.EVENTS.keys() == set(get_args(EventName))
    assert effects.STOCKS.keys() == {*TRACKS, *AMOUNTS}
    assert SWITCHES.keys() == Rules.model_fields.keys() - set(GRAMMAR)
    assert tactics.PREFERRED.keys() == set(PREFERENCES)
    assert tactics.DOING.keys() == set(get_args(Step.model_fields["do"].annotation))


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("focus <= 1", "it has at most 1 Focus"),
        ("focus < 1", "it has no Focus"),
        ("2 < target.wounds", "the target has at least 3 Wounds"),
        ("not (droid or health > 50)", "it is not a droid and its health is 50% or less"),
        ("not (round >= 3 and not target.stunned)", "it is round 2 or earlier or the target is stunned"),
        (
            "living and (distance == 0 or cover != 0)",
            "it is a living being and (the target is in the same zone or it is in cover)",
        ),
        ("marks - wounds - 1 > armor", "its marks minus its Wounds minus 1 is more than its armor"),
        ("marks - (wounds - 1) > armor", "its marks minus (its Wounds minus 1) is more than its armor"),
        ("target.tag.minion", "the target is tagged “minion”"),
        ("not never", "always"),
    ],
)
def test_a_condition(condition, words):
    assert condition_words(condition, Voice()) == words


@pytest.mark.parametrize(
    ("kind", "written", "words"),
    [
        (
            Trigger,
            "when: wounded, once: true, set: {actions: 2}, gain: {focus: 4}",
            "Once a fight, when it takes a Wound, it takes 2 actions a turn from then on and regains 4 Focus.",
        ),
        (
            Trigger,
            "when: [hit, botch], to: target, status: stunned, after: 2",
            "When it lands an attack or botches an attack, 2 rounds later, the target is stunned for 1 round.",
        ),
        (
            RuleTrigger,
            "when: is_missed, who: party, if: weapon.melee, free_attack: melee",
            "When a party member is missed, if the attack is melee, it makes a free melee attack on the attacker.",
        ),
        (
            RuleTrigger,
            "when: round_starts, lose: {strength: 1}",
            "For everyone, when a round starts, it lowers its Strength by 1.",
        ),
        (
            RuleModifier,
            "rolls: attack, against: true, who: party, if: target.droid, difficulty: 1",
            "Each party member gets +1 difficulty on attack rolls against it if the roller is a droid.",
        ),
        (RuleModifier, "rolls: defense, dice: -wounds", "Everyone gets −X dice (X is its Wounds) on defense rolls."),
    ],
)
def test_a_rule(kind, written, words):
    assert told(kind.model_validate(mapping(written))).text == words


def sentences(fight):
    yield from (*objective_words(fight), *arrival_words(fight))
    for move in (*fight.weapons.values(), *fight.powers.values(), *fight.aspects.values(), *fight.maneuvers.values()):
        yield all_it_does(move)
    yield from (rule.text for rule in rules_told(fight.rules, Rules()))
    for block in fight.combatants.values():
        yield from nature_words(block)
        yield from (told(trait).text for trait in (*block.modifiers, *block.triggers))
        yield from (rule.text for rule in rules_told(Rules.model_validate(block.rules), Rules()))
        yield from tactics.tactics_words(block.tactics, block.tactics.play, block.tactics.actions)


def test_no_generated_scenario_leaks_its_yaml():
    said = {words for n in range(60) for fight in scenarios_in(scenario(document(n))) for words in sentences(fight)}
    assert len(said) > 1000
    assert [words for words in said if RAW.search(words) or not words.endswith((".", ":"))] == []


@pytest.mark.parametrize("name", sorted(rule_sets().keys() - {"as-written"}))
def test_a_bundled_set_is_named_with_its_description(name):
    [found] = sets_told(ruled(name).rules, Rules())
    assert found.name.lower() == name.replace("-", " ")
    assert found.description == sim.library(name).found.description
    assert not any(RAW.search(rule.text) for rule in found.rules)


def test_a_report_tells_the_house_rules_in_force():
    own = {"difficulty": 7, "triggers": [{"when": "hit", "if": "focus == 0", "gain": {"focus": 1}}]}
    assert house_rules([ruled(["darkness", own])]).rows == [
        ["Darkness (a bundled set)", "The party attacks at +2 difficulty."],
        ["Darkness", "Each party member gets +2 difficulty on attack rolls."],
        ["Difficulty: 6 → 7", "A die hits on 7 or more."],
        ["Unnamed", "When a combatant lands an attack, if it has no Focus, it regains 1 Focus."],
    ]


def test_a_set_with_a_switch_changed_is_not_called_by_its_name():
    names = [each.name for each in sets_told(ruled(["storyteller-dice", {"ten_hits": 3}]).rules, Rules())]
    assert names == ["", "", ""]


def test_a_card_tells_its_phases_and_tactics(tmp_path):
    (mine := tmp_path / "mine.yaml").write_text("""
combatants:
  vex:
    triggers: [{name: last stand, when: wounded, if: wounds >= 2, gain: {armor: 2}}]
    tactics: {target: weakest, actions: [{do: flee, if: allies == 0}]}
""")
    card = markdown(library_page(sim.library("vex", include=[mine])))
    assert "Last stand: When it takes a Wound, if it has at least 2 Wounds, it gains 2 armor." in card
    assert "Go for whoever has the fewest marks left. Flee the fight if it has no allies on the field." in card


@pytest.mark.parametrize(
    ("dice", "said"),
    [
        ("wounds * (strength + 1)", "+X dice (X is its Wounds times (its Strength plus 1))"),
        ("-wounds + 2", "+X dice (X is minus its Wounds plus 2)"),
        ("-(wounds + 2)", "−X dice (X is its Wounds plus 2)"),
    ],
)
def test_a_sum_keeps_its_meaning(dice, said):
    fight = sim.load_text(f"rules: {{modifiers: [{{rolls: attack, dice: {dice}}}]}}\nsides: {{a: [thug], b: [thug]}}")
    assert said in effects.modifier_words(fight.rules.modifiers[0])
