"""Initiative, turns, targets and the end of a fight."""

from collections import Counter

import pytest

import sim
from tests.helpers import KNOWN_FIGHTS, SQUAD, Story, play, plays, scenario, stage, staged

FRAIL = "boxes: {temporary: 1, critical: 0}"
KILLER = "weapons: [{use: tap, min_damage: 2}]"


@pytest.mark.parametrize(("initiative", "rolled_in"), [("once", [1]), ("each_round", [1, 2, 3]), ("listed", [])])
def test_when_initiative_is_rolled(initiative, rolled_in):
    story = play("stats: {dexterity: 4, wisdom: 3}", "", f"initiative: {initiative}", rounds=3)
    assert story.when("roll", "hero") == rolled_in
    assert story.dice("initiative", "hero") == [7] * len(rolled_in)


def test_most_hits_acts_first():
    story = play("initiative: 9", "", "initiative: each_round", enemy="[{use: foe, count: 20}]", rounds=3)
    for number in (1, 2, 3):
        hits = {event.actor: event.roll.hits for event in story.of("roll") if event.round == number}
        order = [hits[event.actor] for event in story.of("turn") if event.round == number]
        assert order == sorted(hits.values(), reverse=True)


def test_listed_initiative_plays_the_files_order():
    story = play(other="initiative: 50", enemy="[{use: foe, count: 2}, other]")
    assert story.who("turn") == ["hero", "foe 1", "foe 2", "other"]


@pytest.mark.parametrize("order", [("a", "b", "c"), ("c", "b", "a")])
def test_ties_are_drawn_fairly_whatever_the_names_and_their_order(order):
    block = f"initiative: 0, {FRAIL}, weapons: [{{use: tap, min_damage: 2, shots: 2}}]"
    document = staged(block, rules="initiative: once") | {"sides": {name: ["hero"] for name in order}}
    result = sim.run(scenario(document), runs=90_000, seed=1)
    assert [side.win_rate for side in result.sides.values()] == pytest.approx([1 / 3] * 3, abs=4.5 * 0.00158)


def test_the_fight_ends_the_moment_that_one_side_is_left():
    story = play("weapons: [tap]", f"{FRAIL}, weapons: [tap]", rounds=9, party="[hero, friend]", friend="")
    assert (story.winner, story.rounds) == ("party", 2)
    assert story.who("turn") == ["hero", "friend", "foe", "hero"]


def test_the_fallen_lose_their_turn():
    story = play(f"{KILLER}, tactics: {{target: foe}}", f"{FRAIL}, weapons: [tap]", enemy="[foe, other]", other="")
    assert story.who("turn") == ["hero", "other"]


def test_a_win_in_the_last_round_is_no_draw():
    assert play("weapons: [tap]", FRAIL, rounds=2).winner == "party"


def test_with_nobody_standing_it_is_a_draw():
    subject = stage(FRAIL, FRAIL, "triggers: [{when: round_starts, gain: {marks: 1}}]", rounds=9)
    assert (Story(subject).winner, Story(subject).rounds) == (None, 2)
    assert any("at the same moment" in warning for warning in sim.run(subject, runs=10, seed=1).warnings)


def test_a_stalemate_is_a_draw_and_the_result_says_why():
    result = sim.run(KNOWN_FIGHTS / "stalemate.yaml", runs=100, seed=1)
    assert (result.draw_rate, result.rounds.mean) == (1, 20)
    assert any("nobody can hurt anybody" in warning for warning in result.warnings)


def test_a_fight_has_100_rounds_by_default():
    assert Story(scenario({"combatants": {"statue": {}}, "sides": {"a": ["statue"], "b": ["statue"]}})).rounds == 100


@pytest.mark.parametrize("third", ["", "third: [other]"])
def test_a_random_target_is_any_enemy_combatant_with_equal_chance(third):
    enemy = "[{use: foe, count: 3}]" if third else "[{use: foe, count: 3}, other]"
    subject = stage("weapons: [tap]", other="", friend="", party="[hero, friend]", enemy=enemy, sides=third)
    taken = {name: each.marks_taken_mean for name, each in sim.run(subject, runs=40_000, seed=1).combatants.items()}
    assert taken == pytest.approx({"hero": 0, "friend": 0, "foe": 0.25, "other": 0.25}, abs=4.5 * 0.00217)


def test_the_target_is_drawn_afresh_for_each_attack():
    story = play("weapons: [{use: tap, shots: 12}]", enemy="[{use: foe, count: 2}]")
    assert set(story.targets()) == {"foe 1", "foe 2"}


def test_weakest_does_not_count_wounds_yet_to_be_taken():
    blocks = {"foe": "boxes: {temporary: 0, critical: 1}", "other": "boxes: {temporary: 2, critical: 0}"}
    story = play("weapons: [tap], tactics: {target: weakest}", **blocks, enemy="[other, foe]", rounds=9)
    assert story.targets() == ["foe"] * 8 + ["other"]


def test_ties_for_weakest_are_drawn_and_then_the_hurt_one_is_finished():
    stories = plays(30, "weapons: [tap], tactics: {target: weakest}", FRAIL, enemy="[{use: foe, count: 3}]", rounds=6)
    assert len(Counter(story.targets()[0] for story in stories)) == 3
    assert all(story.targets()[::2] == story.targets()[1::2] for story in stories)


def test_three_sides_each_fight_all_others():
    hunter = f"{FRAIL}, {KILLER}, tactics: {{target: %s}}"
    story = play(hunter % "foe", hunter % "other", other=hunter % "hero", sides="third: [other]")
    assert (story.who("leave"), story.winner) == (["foe", "hero"], "third")


def test_each_copy_has_its_own_name_and_record():
    story = play("weapons: [tap]", enemy="[{use: foe, count: 2}, {use: foe, id: chief}]")
    assert sorted(story.marks(name) for name in ("foe 1", "foe 2", "chief")) == [0, 0, 1]


@pytest.mark.parametrize("actions", [0, 1, 3])
def test_actions_in_a_turn(actions):
    assert play(f"weapons: [tap], actions: {actions}", rounds=2).marks("foe") == 2 * actions


@pytest.mark.parametrize(
    "hero",
    [
        "weapons: [tap], triggers: {when: attacks, gain: {actions: 1}}",
        "weapons: [tap], aspects: [again], tactics: {actions: {do: aspect, with: again}}",
    ],
)
def test_every_turn_ends_whatever_the_tactics_say(hero):
    story = play(hero, "boxes: {temporary: 99}", aspects="again: {hero_points: 0, effect: {gain: {actions: 1}}}")
    assert len(story.of("use", "hero")) == 20
    assert story.who("turn") == ["hero", "foe"]


@pytest.mark.parametrize("count", [62, 63])
def test_a_crowd_is_put_in_order_as_a_handful_is(count):
    scenario = sim.edit(sim.load(SQUAD), {"sides.empire.trooper.count": count, "rules.max_rounds": 1})
    events = sim.replay(scenario, 1).events
    hits = {event.actor: event.roll.hits for event in events if event.roll and event.roll.purpose == "initiative"}
    order = next(event.text for event in events if event.kind == "order").partition(": ")[2].rstrip(".").split(", ")
    assert sorted(order) == sorted(hits)
    assert [hits[name] for name in order] == sorted(hits.values(), reverse=True)
