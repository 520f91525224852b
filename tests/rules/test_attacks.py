"""From the attack roll to the marks: defense, deflection, Focus, damage and soak."""

import pytest

import sim
from tests.helpers import play, plays, stage

STRONG = "modifiers: [{rolls: attack, auto_hits: 30}]"


def test_each_step_is_rolled_only_if_hits_are_left():
    foe, lengths = "defense: 2, force: {control: 1}, deflect: 2", set()
    for story in plays(60, "weapons: [{use: bolt, attack: 3}]", foe, sure=False):
        rolls = [event.roll for event in story.of("roll")]
        left, expected = rolls[0].hits, ["attack"]
        for purpose in ("defense", "deflect"):
            if left > 0:
                expected.append(purpose)
                left -= story.rolls(purpose)[0].hits
        assert [roll.purpose for roll in rolls] == expected + ["damage", "soak"] * (left > 0)
        assert story.marks("foe") == (left > 0)
        lengths.add(len(rolls))
    assert lengths == {1, 2, 3, 5}


@pytest.mark.parametrize(
    ("defense", "weapon", "dice"),
    [
        ("null", "tap", []),
        ("0", "tap", [1]),
        ("{melee: 3, ranged: 5}", "tap", [3]),
        ("{melee: 3, ranged: 5}", "slug", [5]),
        ("{melee: 3}", "bolt", []),
    ],
)
def test_which_defense_is_rolled(defense, weapon, dice):
    assert play(f"weapons: [{weapon}]", f"defense: {defense}").dice("defense") == dice


@pytest.mark.parametrize(
    ("damage", "soak", "min_damage", "net", "gross"),
    [(5, 2, 0, 3, 5), (3, 3, 0, 0, 0), (2, 5, 0, 0, 0), (2, 5, 1, 1, 1), (5, 4, 2, 2, 5), (0, 0, 3, 3, 3)],
)
def test_damage_against_soak(damage, soak, min_damage, net, gross):
    rules = f"modifiers: [{{rolls: damage, auto_hits: {damage}}}, {{rolls: soak, auto_hits: {soak}}}]"
    hero = f"weapons: [{{use: tap, min_damage: {min_damage}}}]"
    assert play(hero, "", rules).marks("foe") == net
    assert play(hero, "", f"damage: gross, {rules}").marks("foe") == gross


@pytest.mark.parametrize(("armor", "pierce", "dice"), [(0, 0, 10), (3, 0, 13), (3, 2, 11), (3, 9, 10)])
def test_armor_comes_on_top_of_the_cap_and_pierce_removes_only_armor(armor, pierce, dice):
    foe = f"stats: {{endurance: 10}}, soak: endurance + strength, armor: {armor}"
    assert play(f"weapons: [{{use: tap, pierce: {pierce}}}]", foe).dice("soak") == [dice]


@pytest.mark.parametrize("extra", [False, True])
def test_extra_hits_add_damage_dice(extra):
    foe = "defense: 4, force: {control: 1}, deflect: 4"
    story = play("weapons: [{use: bolt, damage: 2}]", foe, f"extra_hits_add_damage: {extra}, {STRONG}")
    attack, defense, deflect = (story.rolls(roll)[0].hits for roll in ("attack", "defense", "deflect"))
    assert story.dice("damage") == [2 + extra * (attack - defense - deflect - 1)]


def volley(weapon, jedi, rules="", shots=6, rounds=1):
    """Free deflections, rolled tries and Focus spent. The deflect pool names no Force stat, so 1s are free."""
    block = f"deflect: 1, tactics: {{actions: wait}}, boxes: {{temporary: 50}}, {jedi}"
    story = play(f"weapons: [{{use: {weapon}, shots: {shots}}}]", block, f"{STRONG}, {rules}", rounds=rounds)
    free = story.said("with ease")
    assert story.marks("foe") == shots * rounds - free
    return free, len(story.rolls("deflect")), story.sheets("foe")[0].focus - story.end("foe").focus


@pytest.mark.parametrize(
    ("weapon", "free_by_control"),
    [("bolt", [0, 0, 2, 4, 6]), ("slug", [0, 0, 0, 4, 6]), ("flame", [0, 0, 0, 0, 6])],
)
def test_what_is_within_ones_rating_is_free_and_the_rest_is_an_overreach(weapon, free_by_control):
    for control, free in enumerate(free_by_control, 1):
        jedi = f"force: {{control: {control}}}, focus: 10, weapons: [saber]"
        assert volley(weapon, jedi) == (free, 6 - free, 6 - free)


@pytest.mark.parametrize(
    ("weapon", "jedi", "rules", "expected"),
    [
        ("saber", "force: {control: 5}, weapons: [saber]", "", (0, 0, 0)),
        ("bolt", "force: {sense: 5}", "", (0, 0, 0)),
        ("flame", "force: {control: 5}, weapons: [tap]", "", (0, 0, 0)),
        ("flame", "force: {control: 4}", "", (0, 0, 0)),
        ("slug", "force: {control: 5}", "", (6, 0, 0)),
        ("bolt", "force: {control: 1}", "", (0, 5, 5)),
        ("bolt", "force: {control: 1}", "overreach_cost: 2", (0, 2, 4)),
        ("bolt", "force: {control: 1}, focus: 0", "overreach_cost: 0", (0, 6, 0)),
        ("bolt", "force: {control: 1}, tactics: {focus_reserve: 3, actions: wait}", "", (0, 2, 2)),
        ("bolt", "force: {control: 3}, tactics: {focus_reserve: 9, actions: wait}", "", (2, 0, 0)),
        ("bolt", "force: {control: 3}, focus: 0", "", (2, 0, 0)),
        ("bolt", "force: {control: 3}, focus: 1", "deflection: rolled", (0, 3, 1)),
        ("bolt", "force: {control: 3}, focus: 0", "deflect_dots: {blaster: 4}", (0, 0, 0)),
        ("bolt", "force: {control: 3}, focus: 0", "deflect_dots: {energy: 1}", (2, 0, 0)),
        ("slug", "force: {control: 3}, focus: 0", "deflect_dots: {projectile: 3}", (2, 0, 0)),
        ("bolt", "force: {control: 3}, focus: 0", "deflects_per_round: [0, 0, 5, 0, 0]", (5, 0, 0)),
        ("bolt", "force: {control: 5}, focus: 5", "focus_limits: dice_and_rating", (6, 0, 0)),
        ("bolt", "force: {control: 5}, focus: 4", "focus_limits: dice_and_rating", (4, 2, 2)),
        ("bolt", "force: {control: 5}, focus: 2", "focus_limits: dice_and_rating", (0, 2, 2)),
        ("slug", "force: {control: 5}, focus: 3", "focus_limits: dice_and_rating", (0, 3, 3)),
        (
            "bolt",
            "force: {control: 5}, focus: 0",
            "focus_limits: dice_and_rating, deflect_dots: {blaster: 0}, deflects_per_round: [9, 9, 9, 9, 9]",
            (0, 0, 0),
        ),
    ],
)
def test_deflection(weapon, jedi, rules, expected):
    assert volley(weapon, jedi, rules) == expected


def test_the_count_of_deflections_starts_again_each_round():
    assert volley("bolt", "force: {control: 3}, focus: 0", rounds=3) == (6, 0, 0)


def test_only_attacks_past_the_defense_use_up_the_count():
    jedi = "force: {control: 3}, focus: 0, defense: 1, modifiers: {rolls: defense, if: weapon.projectile, auto_hits: 9}"
    hero = "weapons: [{use: slug, shots: 4, uses: 1}, {use: bolt, shots: 2}], actions: 2"
    story = play(hero, jedi, "deflect_dots: {projectile: 3}, modifiers: [{rolls: attack, auto_hits: 3}]")
    assert (story.said("misses"), story.said("with ease")) == (4, 2)


def test_an_overreach_is_paid_before_the_roll_and_its_1s_cost_more():
    ones = set()
    for story in plays(15, "weapons: [flame]", "force: {control: 4}, focus: 4, weapons: [saber]"):
        [roll] = story.rolls("deflect")
        assert len(roll.thrown) == 3
        assert story.end("foe").focus == 3 - roll.ones
        ones.add(roll.ones)
    assert ones >= {0, 1}


def test_a_disarmed_jedi_cannot_deflect_energy():
    jedi = "force: {control: 5}, weapons: [saber], triggers: {when: fight_starts, status: disarmed}"
    assert (volley("flame", jedi), volley("bolt", jedi)) == ((0, 0, 0), (6, 0, 0))


@pytest.mark.parametrize(
    ("weapons", "free"), [("{use: saber, built_in: true}", 6), ("saber, {use: tap, built_in: true}", 0)]
)
def test_a_built_in_saber_deflects_energy_for_one_who_is_disarmed(weapons, free):
    jedi = f"force: {{control: 5}}, weapons: [{weapons}], triggers: {{when: fight_starts, status: disarmed}}"
    assert volley("flame", jedi) == (free, 0, 0)


@pytest.mark.parametrize(("block", "focus"), [("", 0), ("force: {resist: 1}", 5), ("force: {sense: 1}, focus: 8", 8)])
def test_starting_focus(block, focus):
    assert play(block).end("hero").focus == focus


def centering(lost, rules="", count=1):
    block = "force: {control: 1}, focus: 8, weapons: [tap], tactics: {actions: recenter}"
    return plays(count, f"{block}, triggers: {{when: fight_starts, lose: {{focus: {lost}}}}}", "", rules)


def test_recentering_rolls_the_focus_left_and_stops_at_full_and_1s_cost_nothing():
    stories = centering(3, count=20)
    rolls = [story.rolls("recenter")[0] for story in stories]
    assert {len(roll.thrown) for roll in rolls} == {5}
    assert [story.end("hero").focus for story in stories] == [min(8, 5 + roll.hits) for roll in rolls]
    assert max(roll.hits for roll in rolls) > 3
    assert any(roll.ones and roll.hits < 3 for roll in rolls)
    assert not any(story.of("use") for story in stories)


@pytest.mark.parametrize(
    ("rules", "dice", "difficulty"),
    [("difficulty: 8", 1, 6), ("recenter_min_dice: 0", 0, 6), ("recenter_min_dice: 3, recenter_difficulty: 9", 3, 9)],
)
def test_recentering_from_no_focus(rules, dice, difficulty):
    [roll] = centering(8, rules)[0].rolls("recenter")
    assert (len(roll.thrown), roll.difficulty) == (dice, difficulty)


def test_recentering_is_skipped_while_focus_is_full():
    [story] = centering(0)
    assert (story.rolls("recenter"), story.marks("foe")) == ([], 1)


def test_results_say_what_became_of_each_shot():
    foe = "force: {control: 3}, focus: 1, deflect: 1, modifiers: {rolls: deflect, auto_hits: 9}"
    hero = "weapons: [{use: bolt, shots: 7, uses: 1}, {use: tap, min_damage: 0}], actions: 2"
    shots = sim.run(stage(hero, foe), runs=10, seed=1).combatants["foe"].shots
    found = {name: estimate.value for name, estimate in shots if estimate.value}
    assert found == {"deflected_free": 2, "deflected_rolled": 1, "hurt": 4, "soaked": 1}
