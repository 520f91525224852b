"""Counters that house rules name, tags in conditions, and Skillsets that stand in for others."""

import pytest

import sim
from tests.helpers import Story, play, scenario, stage, staged

TAPS = "weapons: tap"
COUNT_ROUNDS = "triggers: [{when: round_starts, gain: {heat: 2}}], modifiers: [{rolls: attack, dice: heat}]"


@pytest.mark.parametrize(
    ("counter", "dice"),
    [("[heat]", [3, 5, 7, 9]), ("{heat: round}", [3, 3, 3, 3]), ("{Heat: {most: 5}}", [3, 5, 6, 6])],
)
def test_a_counter_adds_up_until_it_resets_or_is_full(counter, dice):
    assert play(TAPS, rules=f"counters: {counter}, {COUNT_ROUNDS}", rounds=4).dice("attack") == dice


def test_a_counter_can_pass_five_and_be_part_of_a_pool():
    rules = "counters: [heat], triggers: [{when: round_starts, gain: {heat: 3}}]"
    subject = stage("weapons: [{use: tap, attack: heat, if: heat > 5}]", rules=rules, rounds=3)
    assert Story(subject).dice("attack") == [6, 9]


def test_everyone_has_a_counter_that_one_stat_block_declares():
    burns = "rules: {counters: [burns]}, weapons: [{use: tap, effect: {gain: {burns: 1}}}]"
    result = sim.run(stage(burns, rounds=3), runs=5, seed=1)
    assert {name: each.counters["burns"].value for name, each in result.combatants.items()} == {"hero": 0, "foe": 3}


def test_a_fight_can_start_with_a_counter_part_way():
    party = "[{use: hero, start: {counters: {Heat: 4}}}]"
    assert play(TAPS, rules=f"counters: [heat], {COUNT_ROUNDS}", party=party).dice("attack") == [7]


@pytest.mark.parametrize(
    ("resets", "last"),
    [("fight", [1, 1, 1, 1]), ("rest", [1, 2, 1, 1]), ("session", [1, 2, 3, 1]), ("never", [1, 2, 3, 4])],
)
def test_an_adventure_carries_a_counter_until_it_resets(resets, last):
    rules = f"counters: {{heat: {resets}}}, triggers: [{{when: fight_starts, gain: {{heat: 1}}}}]"
    made = staged(rules=rules)
    del made["sides"]
    legs = [{"enemies": ["foe"], "party": {"hold_out": 1}, "then": then} for then in ("breather", "rest", "session")]
    result = sim.run(scenario(made | {"party": ["hero"], "encounters": [*legs, legs[0]]}), runs=3, seed=1)
    assert [leg.fight.combatants["hero"].counters["heat"].value for leg in result.encounters] == last
    assert {leg.fight.combatants["foe"].counters["heat"].value for leg in result.encounters} == {1}


def test_the_dark_side_gives_focus_and_takes_its_toll():
    drained = "force: {control: 1}, stress_boxes: 20, triggers: [{when: round_starts, set: {focus: 0}}]"
    story = Story(sim.with_rules(stage(drained, rounds=4), "dark-side"))
    assert story.said("hero's count of dark side points is now 4") == 1
    assert story.end("hero").focus == 2
    assert story.end("hero").stress.count("/") == 0 + 1 + 2 + 3
    assert story.who("trigger").count("foe") == 0


def test_momentum_builds_to_three_dice():
    assert Story(sim.with_rules(stage(TAPS, rounds=5), "momentum")).dice("attack") == [1, 2, 3, 4, 4]
    assert Story(sim.with_rules(stage(TAPS, TAPS, rounds=3), "momentum")).dice("attack", "hero") == [1, 1, 1]


def test_rule_sets_keep_each_other_s_counters():
    stacked = sim.with_rules(stage(rules="counters: [heat]"), "dark-side+swarmed")
    assert list(stacked.counters) == ["heat", "dark_side_points", "attacks_faced"]


def test_a_condition_reads_tags_as_they_are_typed():
    rules = "modifiers: [{rolls: attack, if: Tag.Dark_Side and not target.tag.boss, dice: 2}]"
    assert play(f"{TAPS}, tags: [Dark Side]", TAPS, rules).dice("attack") == [3, 1]
    assert play(f"{TAPS}, tags: [dark-side]", "tags: boss", rules).dice("attack") == [1]


@pytest.mark.parametrize("changed", ["gunslinger", "blasters"])
def test_a_change_to_a_stand_in_is_one_to_what_it_counts_as(changed):
    hero = f"""skillsets: {{gunslinger: 4}}, counts_as: {{gunslinger: blasters}},
        weapons: [{{use: tap, attack: blasters}}], triggers: [{{when: hit, lose: {{{changed}: 1}}}}],
        modifiers: [{{rolls: attack, if: blasters == 2, dice: 10}}]"""
    assert play(hero, rounds=3).dice("attack") == [4, 3, 12]


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ({"rules": "counters: [focus]"}, "already means something in conditions; give the counter another name"),
        ({"rules": "counters: [blasters]"}, "is a Skillset; give the counter another name"),
        ({"rules": "counters: [2 fast]"}, "cannot name a counter"),
        ({"rules": "counters: {heat: weekly}"}, "is not a choice here"),
        ({"rules": "counters: [heat], triggers: [{when: hit, gain: {haet: 1}}]"}, "did you mean .?heat"),
        ({"rules": "triggers: [{when: hit, gain: {heat: 1}}]"}, "one of the rules' `counters`"),
        ({"rules": "modifiers: [{rolls: attack, if: target.minion, dice: 1}]"}, "write target.tag.minion"),
        ({"rules": "modifiers: [{rolls: attack, dice: tag.minion}]"}, "is true or false, not a number"),
        ({"party": "[{use: hero, start: {counters: {heat: 1}}}]"}, "is not one of the rules' `counters`"),
        (
            {"rules": "counters: {heat: {most: 2}}", "party": "[{use: hero, start: {counters: {heat: 3}}}]"},
            "heat stops at 2, so 3 is too many",
        ),
    ],
)
def test_what_cannot_be_meant_is_refused(written, message):
    with pytest.raises(sim.BadInput, match=message):
        stage(**written)
