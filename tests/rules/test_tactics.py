"""Steps, target preferences, default tactics and the names that conditions know."""

import pytest

import sim
from sim.scenario.model.stat_block import PREFERENCES
from sim.scenario.model.vocabulary import FACTS, ROLLS, SCENE, STATUSES
from tests.helpers import play, plays, stage


def used(story):
    return [event.text.split()[-1].rstrip(".") for event in story.of("use", "hero")]


def test_the_first_step_that_applies_and_can_be_done_is_taken_or_else_the_first_weapon():
    steps = "[{do: attack, with: slug, if: round <= 2}, {do: attack, with: bolt, if: round <= 3}]"
    hero = f"weapons: [tap, bolt, {{use: slug, uses: 1}}], tactics: {{actions: {steps}}}"
    assert used(play(hero, rounds=4)) == ["slug", "bolt", "bolt", "tap"]


def test_a_condition_on_the_target_picks_among_targets():
    hero = "weapons: [tap, bolt], tactics: {actions: {do: attack, with: bolt, if: target.droid}}"
    assert set(play(hero, robot="kind: droid", enemy="[{use: foe, count: 5}, robot]", rounds=6).targets()) == {"robot"}


def test_a_steps_own_target_replaces_the_tactics():
    hero = "weapons: [tap], tactics: {target: foe, actions: {do: attack, target: other, if: round == 2}}"
    assert play(hero, other="", enemy="[foe, other]", rounds=3).targets() == ["foe", "other", "foe"]


CROWD = {
    "small": "boxes: {temporary: 4, critical: 0}",
    "big": "boxes: {temporary: 50}",
    "hurt": "triggers: {when: fight_starts, gain: {marks: 5}}",
    "gunner": "weapons: [{use: bolt, damage: 12}], tactics: {actions: wait}",
    "jedi": "force: {control: 1}",
    "enemy": "[{use: small, zone: 2}, {use: big, zone: 2}, {use: hurt, zone: 1}, {use: gunner, zone: 3},"
    "{use: jedi, zone: 2}]",
}
CHOICES = {
    "random": "small big hurt gunner jedi",
    "weakest": "small",
    "strongest": "big",
    "most_hurt": "hurt",
    "nearest": "hurt",
    "farthest": "gunner",
    "most_dangerous": "gunner",
    "non_deflector": "small big hurt gunner",
    "force_user": "jedi",
    "[big, weakest]": "big",
    "[foe, weakest]": "small",
    "[force_user, weakest]": "jedi",
    "[non_deflector, strongest]": "big",
    "[random, weakest]": "small big hurt gunner jedi",
}


@pytest.mark.parametrize("preference", [*PREFERENCES, *(key for key in CHOICES if key not in PREFERENCES)])
def test_target_preferences(preference):
    hero = f"weapons: [{{use: bolt, shots: 20, min_damage: 0}}], actions: 2, tactics: {{target: {preference}}}"
    assert set(play(hero, **CROWD).targets()) == set(CHOICES[preference].split())


def test_one_walks_to_a_named_enemy_but_otherwise_prefers_those_in_range():
    def target(preference):
        hero = f"weapons: [tap], tactics: {{target: {preference}}}"
        stories = plays(4, hero, small=CROWD["small"], enemy="[foe, {use: small, zone: 1}]")
        return {name for story in stories for name in story.targets()}

    assert (target("small"), target("weakest"), target("random")) == ({"small"}, {"foe"}, {"foe"})


@pytest.mark.parametrize(
    ("power", "hero", "expected"),
    [
        ("kind: energy, damage: 9", "", ["trick"] * 3),
        ("kind: energy, damage: 9, use_if: round == 2", "", ["tap", "trick", "tap"]),
        ("kind: energy, damage: 9, use_if: never", "", ["tap"] * 3),
        ("kind: energy, damage: 9, dots: {control: 4}, use_if: focus > 4, pool: 1", "", ["trick", "tap", "tap"]),
        ("kind: energy, damage: 1", "", ["tap"] * 3),
        ("kind: self, effect: {gain: {armor: 1}}", "", ["trick", "tap", "tap"]),
        ("kind: self, effect: {lose: {marks: 9}}", "", ["tap"] * 3),
        ("kind: self, effect: {lose: {marks: 9}}", "triggers: {when: hit, gain: {marks: 10}}", ["tap", "trick", "tap"]),
    ],
)
def test_with_no_tactics_powers_are_used_sensibly(power, hero, expected):
    hero = f"force: {{control: 2}}, weapons: [{{use: tap, damage: 4}}], powers: [trick], {hero}"
    story = play(hero, "boxes: {temporary: 99}", powers=f"trick: {{dots: {{control: 1}}, {power}}}", rounds=3)
    assert used(story) == expected


def test_results_count_steps_and_triggers_and_flag_those_that_never_fired():
    hero = (
        "weapons: [tap], tactics: {actions: [{do: flee, if: wounds > 0}, {do: wait, if: round == 1}]},"
        "triggers: [{name: glee, when: hit, gain: {speed: 1}}, {name: rage, when: wounded, gain: {speed: 1}}]"
    )
    result = sim.run(stage(hero, rounds=3, party="[{use: hero, count: 2}]"), runs=4, seed=1)
    fired = {each.label: (each.per_fight.value, each.never_fired) for each in result.combatants["hero"].firings}
    assert fired == {
        "flee if wounds > 0": (0, True),
        "wait if round == 1": (1, False),
        "attack tap": (2, False),
        "glee": (2, False),
        "rage": (0, True),
    }
    assert sorted(each.split('"')[1] for each in result.warnings if "Never fired" in each) == [
        "flee if wounds > 0",
        "rage",
    ]


# What each name comes to, for the hero and for its target, as the hero shoots in the scene below.
IN_SCENE = {
    "focus": (4, 0),
    "full_focus": (7, 0),
    "marks": (12, 2),
    "marks_left": (8, 6),
    "health": (40, 75),
    "wounds": (1, 0),
    "stress": (3, 0),
    "traumas": (1, 0),
    "hero_points": (2, 0),
    "shield": (0, 9),
    "armor": (3, 5),
    "speed": (2, 1),
    "zone": (1, 4),
    "cover": (1, 2),
    "droid": (False, True),
    "living": (True, False),
    "in_party": (True, False),
    "armed": (True, False),
    "can_strike": (True, False),
    "allies": (4, 2),
    "allies_here": (1, 0),
    "allies_hurt": (3, 0),
    "allies_down": (2, 0),
    "enemies": (3, 5),
    "enemies_here": (2, 0),
    "enemies_sensed": (1, 5),
    "nearest_enemy": (0, 2),
    "zones_to_goal": (0, 0),
    "is_ally": (False, False),
    "is_ward": (False, False),
    "control": (4, 0),
    "strength": (5, 2),
    "blades": (3, 0),
}
SCENE_BLOCKS = {
    "foe": "kind: droid, boxes: {temporary: 4, critical: 0}, armor: 5, shield: 9,"
    "triggers: {when: fight_starts, gain: {marks: 2}}",
    "friend": "",
    "hurt": "triggers: {when: fight_starts, gain: {marks: 1}}",
    "dead": "max_wounds: 0, triggers: {when: fight_starts, gain: {marks: 20}}",
    "ghost": "triggers: {when: fight_starts, status: veiled}",
    "party": "[{use: hero, zone: 1, cover: 1}, {use: friend, zone: 1}, {use: hurt, count: 3, zone: 2},"
    "{use: dead, count: 2}, {use: friend, id: late, arrives: called}]",
    "enemy": "[{use: foe, zone: 4, cover: 2}, {use: ghost, count: 2, zone: 1}]",
}
SCENE_HERO = """
    stats: {strength: 5}, force: {control: 4}, focus: 7, skillsets: {blades: 3}, hero_points: 2, armor: 3, speed: 2,
    weapons: [{use: bolt, attack: 4, pierce: 2}], tactics: {target: foe, buy_hits_if: never, reroll_if: never},
    triggers: {when: fight_starts, gain: {marks: 20, stress: 10}, lose: {focus: 3}, also: {gain: {marks: 2, stress: 3}}}
"""


def worked_out(formulas, hero=SCENE_HERO, **more):
    """Read through modifiers, whose names and sizes the replay shows. True and false come back as such."""
    probes = [
        {"name": f"<{at}>", "rolls": "attack"}
        | ({"if": formula, "reroll": 100} if isinstance(expected, bool) else {"reroll": f"100 + ({formula})"})
        for at, (formula, expected) in enumerate(formulas.items())
    ]
    story = play(f"{hero}, modifiers: {probes}", **(more or SCENE_BLOCKS))
    text = next(event.text for event in story.of("roll", "hero") if event.roll.purpose == "attack")
    return {
        formula: f"<{at}>" in text if isinstance(expected, bool) else int(text.split(f"<{at}>: ")[1].split()[0]) - 100
        for at, (formula, expected) in enumerate(formulas.items())
    }


@pytest.mark.parametrize(("prefix", "whose"), [("", 0), ("target.", 1)])
def test_facts_about_oneself_and_the_target(prefix, whose):
    assert set(FACTS) <= set(IN_SCENE)
    expected = {prefix + name: values[whose] for name, values in IN_SCENE.items()}
    assert worked_out(expected) == expected


def test_facts_about_a_scene():
    party = "{members: [{use: hero, ally: true, zone: 1}, {use: foe, id: runner}], must_reach: 2}"
    expected = {"zones_to_goal": 1, "is_ally": True, "is_ward": False, "target.is_ward": True, "target.is_ally": False}
    assert worked_out(expected, party=party, enemy="{members: [foe], must_protect: foe}") == expected


def test_facts_about_the_moment():
    expected = {"round": 1, "distance": 3, "target.is_me": False, "margin": 0, "weapon.pierce": 2, "roll.dice": 4}
    expected |= {"roll.difficulty": 6} | {f"roll.{roll}": roll == "attack" for roll in ROLLS}
    assert worked_out(expected) == expected


@pytest.mark.parametrize(
    ("hero", "true"),
    [
        ("weapons: [tap]", "weapon.melee"),
        ("weapons: [saber]", "weapon.melee weapon.saber"),
        ("weapons: [bolt]", "weapon.ranged weapon.blaster"),
        ("weapons: [slug]", "weapon.ranged weapon.projectile"),
        ("weapons: [flame]", "weapon.ranged weapon.energy"),
        ("powers: [trick]", "power.mind"),
        ("powers: [{use: trick, kind: telekinetic}]", "power.telekinetic"),
        ("powers: [{use: trick, kind: energy, type: energy}]", "power.energy weapon.ranged weapon.energy"),
    ],
)
def test_facts_about_the_weapon_or_power(hero, true):
    expected = {name: name in true.split() for name, word in SCENE.items() if word.is_test}
    powers = "trick: {dots: {control: 1}, kind: mind, damage: 5}"
    assert worked_out(expected, f"force: {{control: 1}}, {hero}", powers=powers) == expected


@pytest.mark.parametrize("status", STATUSES)
def test_statuses_in_conditions(status):
    foe = {"exposed": "weapons: [{use: tap, attack: 200}]", "surprised": ""}
    scene = {
        "foe": foe.get(status, f"triggers: {{when: fight_starts, status: {status}}}"),
        "party": f"[{{use: foe, surprised: {status == 'surprised'}}}]",
        "enemy": "[hero]",
        "rules": "trouble: exposed",
    }
    expected = {f"target.{name}": name == status for name in STATUSES} | {status: False}
    assert worked_out(expected, "kind: droid, weapons: [tap]", **scene) == expected


def test_a_built_in_weapon_keeps_the_disarmed_armed():
    hero = "weapons: [{use: tap, built_in: true}], triggers: {when: fight_starts, status: disarmed}"
    expected = {"disarmed": True, "armed": True, "can_strike": True}
    assert worked_out(expected, hero, foe="") == expected


def test_arithmetic_and_logic():
    expected = {
        "1 + 2 * 3": 7,
        "(1 + 2) * -3": -9,
        "9 - 3 - 2": 4,
        "7 / 2": 3,
        "-7 / 2": -4,
        "7 / 0": 0,
        "min(focus, 9, 6)": 4,
        "max(focus, 9)": 9,
        "1 < focus <= 4": True,
        "1 < focus < 4": False,
        "focus != 4 or focus >= 4": True,
        "focus == 4 and focus > 4": False,
        "not droid and living": True,
        "living or droid and never": True,
        "10000 * 10000 * 10000 * 10000 * 10000 * 10000 > 0": True,
    }
    assert worked_out(expected) == expected
