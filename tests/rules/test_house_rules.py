"""Modifiers, triggers, and rules for one side or stat block."""

import pytest

import sim
from tests.helpers import Story, play, plays, stage

FRAIL = "boxes: {temporary: 1, critical: 0}"
ARMED = "weapons: [tap]"
KILLER = "weapons: [{use: tap, min_damage: 2}]"


@pytest.mark.parametrize(
    ("who", "bearers"),
    [
        ("[]", "hero foe other chief"),
        ("everyone", "hero foe other chief"),
        ("party", "hero"),
        ("enemies", "foe other chief"),
        ("third", "other chief"),
        ("other", "other chief"),
        ("[chief, hero]", "hero chief"),
    ],
)
def test_who_bears_a_house_rule(who, bearers):
    rules = f"modifiers: [{{rolls: attack, who: {who}, difficulty: 2}}]"
    story = play(ARMED, ARMED, rules, other=ARMED, sides="third: [other, {use: other, id: chief}]")
    assert [event.actor for event in story.of("roll") if event.roll.difficulty == 8] == bearers.split()


def test_a_modifier_can_change_rolls_against_its_bearer():
    story = play(ARMED, f"{ARMED}, armor: 2, modifiers: {{rolls: attack, against: true, dice: armor}}")
    assert story.dice("attack") == [3, 1]


def test_a_modifiers_rerolls_work_like_a_specialty():
    faces = [
        play(f"weapons: [{{use: tap, attack: 30}}], {how}").rolls("attack")[0]
        for how in ("specialties: {tap: 5}", "modifiers: {rolls: attack, reroll: 5}")
    ]
    assert faces[0].faces == faces[1].faces != faces[1].thrown


def test_an_automatic_hit_saves_a_roll_from_botching():
    story = play(ARMED, "boxes: {temporary: 50}", rounds=60)
    assert [1] in [roll.faces for roll in story.rolls("attack")]
    assert story.of("botch") == []


def test_armor_as_automatic_soak_hits():
    rules = "modifiers: [{rolls: soak, dice: -armor, auto_hits: armor}]"
    [roll] = play(ARMED, "soak: 2, armor: 3", rules).rolls("soak")
    assert (len(roll.thrown), roll.auto_hits) == (2, 3)


def test_a_second_attack_at_two_dice_fewer_on_each():
    rules = "modifiers: [{rolls: attack, dice: -2}], triggers: [{when: turn_starts, gain: {actions: 1}}]"
    assert play("weapons: [{use: tap, attack: 6}]", "", rules).dice("attack") == [4, 4]


def test_a_bonus_for_a_hit_with_style():
    rules = "modifiers: [{rolls: damage, if: margin >= 4, dice: 2}]"
    story = play("weapons: [{use: tap, attack: 5}]", "boxes: {temporary: 99}", rules, rounds=12)
    assert story.dice("damage") == [2 * (roll.hits >= 4) for roll in story.rolls("attack")]
    assert set(story.dice("damage")) == {0, 2}


def test_stress_when_an_ally_falls():
    rules = "triggers: [{when: ally_falls, gain: {stress: 2}}]"
    story = play(f"{KILLER}, tactics: {{target: foe}}", FRAIL, rules, other="", enemy="[foe, other]")
    assert [story.end(name).stress for name in ("hero", "foe", "other")] == [".....", ".....", "//..."]


def test_a_botch_can_cost_the_next_action():
    rules = "difficulty: 10, triggers: [{when: botch, lose: {actions: 1}}]"
    story = play("weapons: [{use: tap, attack: 5}]", "", rules, rounds=15, sure=False)
    assert story.when("botch")
    assert story.when("use") == [at for at in range(1, 16) if at - 1 not in story.when("botch")]


def test_a_second_phase():
    phase = "{when: wounded, once: true, set: {actions: 2}, gain: {focus: 4}}"
    foe = f"{ARMED}, focus: 10, triggers: [{phase}, {{when: fight_starts, lose: {{focus: 9}}}}]"
    story = play("weapons: [{use: tap, min_damage: 10}]", foe, rounds=3)
    assert (story.when("use", "foe"), story.end("foe").focus) == ([1, 2, 2, 3, 3], 5)


BOLTS = "weapons: [{use: bolt, shots: 3}]"
GRIP = "force: {control: 1}, powers: [grip], tactics: {actions: {do: power, with: grip}}"


@pytest.mark.parametrize(
    ("event", "hero", "foe", "rounds"),
    [
        ("fight_starts", "", "", [1]),
        ("round_starts", "", "", [1, 2]),
        ("turn_starts", "", "", [1, 2]),
        ("attacks", ARMED, "defense: 200", [1, 2]),
        ("hit", ARMED, "", [1, 2]),
        ("hit", ARMED, "defense: 200", []),
        ("hit", BOLTS, "force: {control: 3}, focus: 0", [1, 2]),
        ("miss", ARMED, "defense: 200", [1, 2]),
        ("miss", ARMED, "", []),
        ("trouble", "weapons: [{use: tap, attack: 200}]", "", [1, 2]),
        ("deflection", "force: {control: 3}, focus: 0", BOLTS, [1, 1, 2, 2]),
        ("deflection", "force: {control: 1}, focus: 1, deflect: 200", BOLTS, [1]),
        ("resists", "force: {resist: 2}, resist: 200", GRIP, [1, 2]),
        ("is_hit", "", "weapons: [{use: tap, min_damage: 0}]", [1, 2]),
        ("takes_marks", "", "weapons: [{use: tap, min_damage: 0}]", []),
        ("takes_marks", "", ARMED, [1, 2]),
        ("wounded", "", "weapons: [{use: tap, min_damage: 10}]", [2]),
        ("traumatized", "", "weapons: [{use: tap, min_damage: 5, harms: stress}]", [2]),
        ("fells_enemy", ARMED, FRAIL, [2]),
        ("falls", FRAIL, ARMED, [2]),
        ("ally_falls", FRAIL, ARMED, []),
    ],
)
def test_when_each_event_happens(event, hero, foe, rounds):
    rules = f"triggers: [{{when: {event}, who: hero, gain: {{speed: 1}}}}]"
    powers = "grip: {dots: {control: 1}, kind: telekinetic, damage: 0}"
    assert play(hero, foe, rules, rounds=2, powers=powers).when("trigger") == rounds


@pytest.mark.parametrize(
    ("limit", "rounds"),
    [
        ("", [1, 1, 1, 2, 2, 2]),
        ("once: true", [1]),
        ("times: 4", [1, 1, 1, 2]),
        ("per_round: 2", [1, 1, 2, 2]),
        ("once: true, if: round == 2", [2]),
    ],
)
def test_how_often_a_trigger_may_fire(limit, rounds):
    hero = f"{BOLTS}, triggers: {{when: hit, gain: {{speed: 1}}, {limit}}}"
    assert play(hero, rounds=2).when("trigger") == rounds


def test_each_copy_has_its_own_once():
    foe = "triggers: {when: [turn_starts, round_starts], once: true, gain: {speed: 1}}"
    assert play(foe=foe, enemy="[{use: foe, count: 2}]", rounds=2).who("trigger") == ["foe 1", "foe 2"]


def test_a_trigger_sees_the_rolls_margin_hits_and_1s():
    hero = "weapons: [{use: tap, attack: 40}], triggers: {when: hit, gain: {armor: margin, shield: hits, marks: ones}}"
    story = play(hero, "defense: 6")
    [attack], [defense] = story.rolls("attack"), story.rolls("defense")
    assert story.said(f"gains {attack.hits - defense.hits} armor")
    assert (story.end("hero").shield, story.marks("hero")) == (attack.hits, attack.ones)


def test_a_trigger_with_a_roll_needs_a_hit():
    stories = plays(12, "triggers: {when: fight_starts, roll: 1, gain: {marks: 3}}")
    assert [story.marks("hero") for story in stories] == [3 * (story.rolls("skill")[0].hits > 0) for story in stories]
    assert {story.marks("hero") for story in stories} == {0, 3}


@pytest.mark.parametrize(
    ("to", "reached"),
    [
        ("null", "hero"),
        ("target", "foe"),
        ("allies", "near far"),
        ("allies_here", "near"),
        ("enemies", "foe close"),
        ("enemies_here", "close"),
        ("zone", "far foe"),
    ],
)
def test_who_receives_an_effect(to, reached):
    story = play(
        f"weapons: [bolt], tactics: {{target: foe}}, triggers: {{when: hit, to: {to}, gain: {{stress: 1}}}}",
        other="",
        party="[hero, {use: other, id: near}, {use: other, id: far, zone: 2}]",
        enemy="[{use: foe, zone: 2}, {use: other, id: close}]",
    )
    assert story.who("stress") == reached.split()


@pytest.mark.parametrize(
    ("effect", "field", "value"),
    [
        ("gain: {focus: 3}", "focus", 5),
        ("lose: {focus: 9}", "focus", 0),
        ("set: {focus: 8}", "focus", 8),
        ("gain: {hero_points: 99}", "hero_points", 10),
        ("gain: {marks: 5}, also: {lose: {marks: 9}}", "marks_left", 20),
        ("gain: {stress: 5}, also: {lose: {stress: 3}}", "stress", "//..."),
        ("gain: {cover: 5}", "cover", 2),
        ("set: {shield: 7}", "shield", 7),
    ],
)
def test_gains_and_losses_stay_within_their_limits(effect, field, value):
    assert getattr(play(f"focus: 5, triggers: {{when: fight_starts, {effect}}}").end("hero"), field) == value


def test_changing_a_stat_or_a_skillset_changes_pools():
    hero = "skillsets: {blades: 1}, weapons: [{use: tap, attack: strength + blades}]"
    story = play(f"{hero}, triggers: {{when: hit, gain: {{blades: 3}}, set: {{strength: 4}}}}", rounds=3)
    assert story.dice("attack") == [3, 8, 9]


def test_extra_movement():
    hero = f"{ARMED}, triggers: {{when: turn_starts, gain: {{moves: 3}}}}"
    assert play(hero, enemy="[{use: foe, zone: 4}]").marks("foe") == 1


def test_a_trigger_can_bring_in_an_entry_even_as_its_side_falls():
    foe = f"{FRAIL}, triggers: {{when: falls, bring: guard}}"
    guard = f"{ARMED}, triggers: {{when: arrives, gain: {{shield: 4}}}}"
    story = play(KILLER, foe, guard=guard, enemy="[foe, {use: guard, arrives: called}]")
    assert (story.winner, story.marks("hero"), story.end("guard").shield) == (None, 1, 4)


def test_triggers_cannot_set_each_other_off_for_ever():
    hero = "boxes: {temporary: 500}, triggers: {when: [fight_starts, takes_marks], gain: {marks: 1}}"
    assert Story(stage(hero)).marks("hero") == 8
    assert any("stopped at their limit" in warning for warning in sim.run(stage(hero), runs=2, seed=1).warnings)


def test_a_stat_blocks_rules_win_over_its_sides_and_those_over_the_scenarios():
    other = f"{ARMED}, rules: {{difficulty: 9, modifiers: {{rolls: attack, dice: 4}}}}"
    enemy = "{members: [foe, other], rules: {difficulty: 8, modifiers: {rolls: attack, dice: 2}}}"
    rolls = play(ARMED, ARMED, "difficulty: 7", other=other, enemy=enemy).rolls("attack")
    assert [(roll.difficulty, len(roll.thrown), roll.auto_hits) for roll in rolls] == [(7, 1, 1), (8, 3, 1), (9, 7, 1)]


def test_damage_goes_by_the_attackers_rules_and_wounds_by_the_targets():
    rules = "modifiers: [{rolls: damage, auto_hits: 22}, {rolls: soak, auto_hits: 5}]"
    story = play(f"{ARMED}, rules: {{damage: gross}}", f"{ARMED}, rules: {{wound_overflow: carries}}", rules)
    assert (story.end("foe").wounds, story.end("foe").marks_left, story.marks("hero")) == (1, 8, 17)
