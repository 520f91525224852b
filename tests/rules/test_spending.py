"""Hero Points, Aspects, Exertion and Bonus ratings."""

import pytest

from tests.helpers import play, plays

HERO = "stats: {dexterity: 4}, skillsets: {blades: 2}, weapons: [{use: tap, attack: dexterity + blades}]"


def spending(hero, rules="", rounds=1, count=1, **when):
    tactics = dict.fromkeys(("buy_hits_if", "reroll_if", "exert_if"), "never") | when
    foe = "boxes: {temporary: 50}"
    stories = plays(count, f"{HERO}, tactics: {tactics}, {hero}", foe, rules, rounds=rounds, sure=False)
    return stories if count > 1 else stories[0]


def test_nothing_is_spent_unless_the_stat_block_has_it():
    story = spending("", "difficulty: 9", buy_hits_if="always", reroll_if="always", exert_if="always")
    [roll] = story.rolls("attack")
    assert (len(roll.thrown), roll.difficulty, roll.auto_hits, roll.faces) == (6, 9, 0, roll.thrown)


def test_a_hero_point_buys_the_stats_dice_as_hits_and_only_the_skillset_is_rolled():
    story = spending("hero_points: 2", rounds=3, buy_hits_if="roll.attack")
    assert [(len(roll.thrown), roll.auto_hits) for roll in story.rolls("attack")] == [(2, 4), (2, 4), (6, 0)]
    assert story.end("hero").hero_points == 0


def test_with_no_skillset_nothing_is_left_to_roll():
    story = spending("hero_points: 1, weapons: [{use: tap, attack: dexterity}]", buy_hits_if="roll.attack")
    assert (story.dice("attack"), story.rolls("attack")[0].hits) == ([0], 4)


def test_a_hero_point_rerolls_every_failed_die_1s_included():
    story = spending("hero_points: 1, weapons: [{use: tap, attack: 200}]", rounds=2, reroll_if="roll.attack")
    first, second = story.rolls("attack")
    pairs = list(zip(first.thrown, first.faces, strict=True))
    assert {old for old, new in pairs if old != new} == {1, 2, 3, 4, 5}
    assert first.hits == sum(face >= 6 for face in first.faces) + first.faces.count(10)
    assert first.ones == first.faces.count(1)
    assert second.faces == second.thrown


def test_a_reroll_is_decided_on_seeing_the_dice():
    stories = spending("hero_points: 1", "ten_hits: 1", count=20, reroll_if="roll.attack and hits < 3")
    poor = [sum(face >= 6 for face in story.rolls("attack")[0].thrown) < 3 for story in stories]
    assert [story.end("hero").hero_points == 0 for story in stories] == poor
    assert set(poor) == {False, True}


def test_an_aspect_costs_a_hero_point():
    hero = "hero_points: 2, aspects: [grit], tactics: {actions: {do: aspect, with: grit}}"
    story = play(hero, aspects="grit: {effect: {gain: {armor: 1}}}", rounds=4)
    assert (story.when("use"), story.end("hero").hero_points) == ([1, 2], 0)


def test_exertion_is_a_point_for_each_dot_and_lowers_the_difficulty_by_1():
    story = spending("exertion: true", rounds=4, exert_if="always")
    assert [roll.difficulty for roll in story.rolls("attack")] == [5, 5, 6, 6]
    assert {roll.difficulty for roll in story.rolls("damage")} == {6}


def test_rerolls_keep_the_lowered_difficulty():
    hero = "exertion: true, hero_points: 1, specialties: {tap: 10}, weapons: [{use: tap, attack: 150 + blades}]"
    [roll] = spending(hero, exert_if="always", reroll_if="roll.attack").rolls("attack")
    assert all(old == new for old, new in zip(roll.thrown, roll.faces, strict=True) if old >= 5)
    assert roll.hits == sum(face >= 5 for face in roll.faces) + roll.faces.count(10)


@pytest.mark.parametrize(("difficulty", "dice"), [(7, 6), (8, 7), (10, 7)])
def test_bonus_8_adds_a_die(difficulty, dice):
    assert spending("bonus: 8", f"difficulty: {difficulty}").dice("attack") == [dice]


@pytest.mark.parametrize(("in_round_3", "after"), [(9, 5), (8, 6)])
def test_bonus_9_restores_exertion(in_round_3, after):
    hero = f"bonus: 9, exertion: true, modifiers: {{rolls: attack, if: round == 3, difficulty: {in_round_3 - 6}}}"
    story = spending(hero, rounds=6, exert_if="always")
    assert [roll.difficulty for roll in story.rolls("attack")] == [5, 5, in_round_3, after, after, 6]


@pytest.mark.parametrize(("difficulty", "points"), [(9, 0), (10, 3)])
def test_bonus_10_gives_a_hero_point(difficulty, points):
    hero = f"bonus: 10, weapons: [{{use: tap, difficulty: {difficulty}}}]"
    assert spending(hero, rounds=3).end("hero").hero_points == points


@pytest.mark.parametrize("when", ["buy_hits_if", "reroll_if"])
def test_a_hero_point_is_not_spent_on_the_roll_that_earns_it(when):
    tactics = {"buy_hits_if": "never", "reroll_if": "never", when: "always"}
    hero = f"bonus: 10, weapons: [{{use: tap, attack: 20 + dexterity, difficulty: 10}}], tactics: {tactics}"
    first, second = play(hero, rounds=2).of("roll", "hero")[::2]
    assert ("a Hero Point buys" in first.text, "a Hero Point rerolls" in first.text) == (False, False)
    assert "a Hero Point buys" in second.text or "a Hero Point rerolls" in second.text


def test_with_no_tactics_a_hero_spends_sensibly():
    easy, hard = (play(f"{HERO}, hero_points: 1, exertion: true", "", f"difficulty: {d}", sure=False) for d in (3, 10))
    assert (easy.rolls("attack")[0].difficulty, easy.end("hero").hero_points) == (2, 1)
    assert (hard.rolls("attack")[0].auto_hits, hard.end("hero").hero_points) == (4, 0)


def test_by_default_a_hero_point_is_tried_on_a_soak_roll_against_a_felling_blow():
    hero, rules = "hero_points: 1, soak: 3, boxes: {temporary: 3, critical: 0}", "difficulty: 10, ten_hits: 1"
    blows = (f"weapons: [tap], modifiers: {{rolls: damage, auto_hits: {hits}}}" for hits in (2, 20))
    assert [play(hero, foe, rules).end("hero").hero_points for foe in blows] == [1, 0]
