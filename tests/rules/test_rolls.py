"""Pools, and what becomes of one roll."""

import pytest

from tests.helpers import play, plays


def attacker(pool, more=""):
    return f"weapons: [{{use: tap, attack: {pool}}}], {more}"


@pytest.mark.parametrize(
    ("pool", "block", "rules", "dice"),
    [
        ("4", "", "", 4),
        ("dexterity + wisdom", "", "", 4),
        ("8 + strength", "stats: {strength: 3}", "", 11),
        ("dexterity + juggling", "skillsets: {juggling: 3}", "", 5),
        ("dexterity + control", "", "", 2),
        ("dexterity - 1", "stats: {dexterity: 4}", "", 3),
        ("strength + dexterity", "stats: {strength: 9, dexterity: 5}", "", 10),
        ("3 + strength + dexterity", "stats: {strength: 9, dexterity: 5}", "", 13),
        ("1 + strength + dexterity", "", "pool_cap: 3", 4),
        ("dexterity + control", "force: {control: 5}, focus: 3", "", 5),
        ("control + sense", "force: {control: 5, sense: 4}, focus: 3", "", 6),
        ("dexterity + control", "force: {control: 5}, focus: 0", "", 2),
        ("strength + control", "stats: {strength: 8}, force: {control: 5}, focus: 1", "", 9),  # Focus before the cap
        ("strength + control", "stats: {strength: 8}, force: {control: 5}, focus: 4", "", 10),
        ("0", "", "", 1),
        ("1", "modifiers: [{rolls: attack, dice: -2}, {rolls: attack, dice: 2}]", "", 1),
        ("0", "modifiers: [{rolls: attack, dice: -2}, {rolls: attack, dice: 4}]", "", 2),
        ("strength", "stats: {strength: 10}, modifiers: {rolls: attack, dice: 2}", "", 12),
    ],
)
@pytest.mark.parametrize("sure", [False, True], ids=["plain", "modified"])
def test_the_size_of_a_pool(pool, block, rules, dice, sure):
    assert play(attacker(pool, block), "", rules, sure=sure).dice("attack") == [dice]


def test_a_skillset_that_one_lacks_is_0():
    assert play(attacker("3 + juggling"), "skillsets: {juggling: 5}").dice("attack") == [3]


def test_only_attack_defense_and_deflect_have_a_floor():
    rules = "modifiers: [{rolls: all, dice: -9}, {rolls: attack, auto_hits: 5}]"
    story = play("weapons: [{use: bolt, damage: 3}]", "defense: 3, soak: 3, force: {control: 1}", rules)
    assert [story.dice(roll) for roll in ("attack", "defense", "deflect", "damage", "soak")] == [[1]] * 3 + [[0]] * 2


@pytest.mark.parametrize("roll", ["initiative", "soak", "defense", "attack", "damage"])
def test_any_pool_with_a_force_stat_is_limited_by_focus_and_drains_it(roll):
    pool = "10 + sense"
    block = f"weapons: [{{use: tap, {roll}: {pool}}}]" if roll in ("attack", "damage") else f"{roll}: {pool}"
    rules = "initiative: once, modifiers: [{rolls: attack, auto_hits: 50}]"
    ones = set()
    for story in plays(40, f"force: {{sense: 5}}, focus: 2, {block}", "weapons: [tap]", rules):
        [rolled] = story.rolls(roll, "hero")
        assert len(rolled.thrown) == 12
        assert story.end("hero").focus == max(0, 2 - rolled.faces.count(1))
        ones.add(rolled.ones)
    assert ones >= {0, 1, 2, 3}


def test_1s_cost_no_focus_in_other_pools():
    story = play(attacker(100, "force: {control: 3}"))
    assert story.rolls("attack")[0].ones > 0
    assert story.end("hero").focus == 5


def test_a_force_stat_of_0_still_makes_a_force_roll():
    assert play(attacker("200 + resist", "force: {control: 3}")).end("hero").focus == 0


def test_each_wound_costs_dice_on_attack_defense_and_deflect_alone():
    hero = (
        "boxes: {temporary: 0, critical: 5}, force: {control: 1}, defense: 5, deflect: 6, soak: 3,"
        "weapons: [{use: tap, attack: 7, damage: 4}], triggers: {when: fight_starts, gain: {marks: 10}}"
    )
    story = play(hero, "weapons: [bolt]", "wound_penalty: 2, modifiers: [{rolls: attack, auto_hits: 30}]")
    found = {roll: story.dice(roll, "hero")[0] for roll in ("attack", "defense", "deflect", "damage", "soak")}
    assert found == {"attack": 5, "defense": 3, "deflect": 4, "damage": 4, "soak": 3}


@pytest.mark.parametrize(
    ("rules", "worth"),
    [
        ("", [0, 0, 0, 0, 0, 1, 1, 1, 1, 2]),
        ("difficulty: 9", [0, 0, 0, 0, 0, 0, 0, 0, 1, 2]),
        ("difficulty: 2, ten_hits: 1", [0, 1, 1, 1, 1, 1, 1, 1, 1, 1]),
        ("difficulty: 10, ten_hits: 3", [0, 0, 0, 0, 0, 0, 0, 0, 0, 3]),
        ("ones_cancel: true", [-1, 0, 0, 0, 0, 1, 1, 1, 1, 2]),
    ],
)
def test_what_each_face_is_worth_on_every_roll(rules, worth):
    block = "weapons: [{use: bolt, attack: 30, damage: 14}], defense: 2, soak: 5, force: {control: 1}"
    story = play(block, block, f"initiative: each_round, {rules}", rounds=6, sure=False)
    rolls = [event.roll for event in story.of("roll")]
    assert {roll.purpose for roll in rolls} == {"initiative", "attack", "defense", "deflect", "damage", "soak"}
    assert [roll.hits for roll in rolls] == [max(0, sum(worth[face - 1] for face in roll.faces)) for roll in rolls]


def test_a_weapons_difficulty_is_for_its_attack_roll_alone():
    story = play("weapons: [{use: tap, difficulty: 9}]", "defense: 1", "modifiers: [{rolls: attack, auto_hits: 5}]")
    assert [event.roll.difficulty for event in story.of("roll")] == [9, 6, 6, 6]


@pytest.mark.parametrize(("steps", "difficulty"), [([9], 10), ([-9], 2), ([9, -8], 7), ([-9, 8], 5)])
def test_difficulty_is_held_within_2_to_10_after_every_modifier(steps, difficulty):
    modifiers = [{"rolls": "attack", "difficulty": step} for step in steps]
    assert play(attacker(1, f"modifiers: {modifiers}")).rolls("attack")[0].difficulty == difficulty


def test_a_specialty_rerolls_failed_dice_that_are_not_1s_once_each():
    hero = attacker(6, "specialties: {tap: 2}, modifiers: {rolls: attack, difficulty: -1}")
    new_ones = changes = 0
    for story in plays(40, hero, sure=False):
        [roll] = story.rolls("attack")
        changed = [(old, new) for old, new in zip(roll.thrown, roll.faces, strict=True) if old != new]
        assert len(changed) <= 2
        assert all(1 < old < 5 for old, _ in changed)
        assert roll.hits == sum(face >= 5 for face in roll.faces) + roll.faces.count(10)
        assert roll.ones == roll.faces.count(1)
        new_ones += roll.ones - roll.thrown.count(1)
        changes = max(changes, len(changed))
    assert new_ones > 0
    assert changes == 2


@pytest.mark.parametrize(("specialty", "roll"), [("bolt", "attack"), ("defense", "defense"), ("deflect", "deflect")])
def test_a_specialty_helps_only_its_own_roll(specialty, roll):
    block = (
        "weapons: [{use: bolt, attack: 100, damage: 20}], defense: 20, deflect: 20, soak: 40,"
        f"force: {{control: 1}}, specialties: {{{specialty}: 10}}"
    )
    rolls = [event.roll for event in play(block, block).of("roll")]
    assert {each.purpose for each in rolls if each.faces != each.thrown} == {roll}


def test_tens_that_explode_add_dice():
    [roll] = play(attacker(100, "modifiers: {rolls: attack, explode: true}")).rolls("attack")
    assert len(roll.faces) == 100 + roll.faces.count(10) > 100


def test_degrees_of_success():
    seen = set()
    for event in play(attacker(12), "boxes: {temporary: 50}", rounds=90, sure=False).of("hit"):
        hits = int(event.text.split(" with ")[1].split()[0])
        degree = ("barely", "with style", "impressively", "story")[min(3, (hits - 1) // 3)]
        assert degree in event.text
        seen.add(degree)
    assert len(seen) == 4


@pytest.mark.parametrize(("rules", "ones"), [("", 3), ("trouble_ones: 4", 4), ("ones_cancel: true", 3)])
def test_what_is_a_botch_and_what_is_troubled(rules, ones):
    story = play(attacker(14), "boxes: {temporary: 200}", f"difficulty: 10, {rules}", rounds=150, sure=False)
    faces = dict(enumerate((roll.faces for roll in story.rolls("attack")), 1))
    assert story.when("botch") == [at for at, each in faces.items() if 1 in each and 10 not in each]
    assert story.when("trouble") == [at for at, each in faces.items() if each.count(1) >= ones]
    assert set(story.when("botch")) & set(story.when("trouble"))


def test_only_attack_rolls_botch_or_are_troubled():
    story = play("weapons: [tap]", "soak: 100", "botch: self_harm, trouble: exposed")
    assert story.rolls("soak")[0].ones >= 3
    assert story.of("trouble") == story.of("botch") == []


def botched_ones(story):
    return [roll.ones * (10 not in roll.faces) for roll in story.rolls("attack")]


@pytest.mark.parametrize("botch", ["fumble", "none"])
def test_a_fumble_costs_the_next_attack_a_die_for_each_1(botch):
    hero = attacker(8, "tactics: {actions: {do: wait, if: round / 2 * 2 == round}}")  # it keeps over a pause
    story = play(hero, "boxes: {temporary: 99}", f"botch: {botch}, difficulty: 10", rounds=99, sure=False)
    lost = botched_ones(story)
    assert max(lost) > 1
    assert story.dice("attack") == [8 - ones * (botch == "fumble") for ones in (0, *lost[:-1])]
    assert story.marks("hero") == 0


def test_self_harm_is_an_unsoaked_mark_for_each_1():
    hero = attacker(8, "armor: 50, shield: 9, boxes: {temporary: 99}")
    story = play(hero, "boxes: {temporary: 99}", "botch: self_harm, difficulty: 10", rounds=40, sure=False)
    assert story.marks("hero") == sum(botched_ones(story)) > 0
    assert set(story.dice("attack")) == {8}


@pytest.mark.parametrize(("trouble", "defended"), [("exposed", [1, 3]), ("none", [1, 2, 3])])
def test_the_exposed_roll_no_defense_until_their_next_turn_but_still_deflect(trouble, defended):
    hero = attacker(200, "defense: 1, force: {control: 3}, tactics: {actions: {do: wait, if: round != 2}}")
    story = play(hero, "weapons: [bolt]", f"trouble: {trouble}, modifiers: [{{rolls: attack, auto_hits: 3}}]", rounds=3)
    assert [event.round for event in story.of("roll") if event.roll.purpose == "defense"] == defended
    assert story.said("deflects it with ease") == 3
