"""Using and resisting Force powers, and the house rules on sabers and bolts."""

import pytest

from tests.helpers import play, plays

# Pools here are plain numbers, so that no 1 drains Focus and only the costs show.
POWERS = """
    glow: {dots: {control: 2}, kind: self, pool: 1, effect: {gain: {armor: 1}}},
    mend: {dots: {control: 2}, kind: self, pool: 4, effect: {lose: {marks: hits}}},
    ward: {dots: {control: 2}, kind: self, pool: 1, effect: {start: {rolls: soak, dice: 3}}, lasts: 2},
    grip: {dots: {control: 2}, kind: telekinetic, pool: 1, damage: 0, min_damage: 1},
    spark: {dots: {control: 2}, kind: energy, pool: 1, damage: 0, min_damage: 1},
    dread: {dots: {control: 2}, kind: mind, pool: 1, against: nothing, effect: {gain: {marks: 1}}},
    reflexes: {dots: {sense: 2}, kind: self, modifiers: {rolls: attack, dice: 2}, status: veiled}
"""
FRAIL = "boxes: {temporary: 1, critical: 0}"


def user(power, changes="", control=2, tactics=""):
    return (
        f"force: {{control: {control}}}, powers: [{{use: {power}, {changes}}}],"
        f"tactics: {{actions: {{do: power, with: {power}}}, {tactics}}}"
    )


def cast(*args, **kwargs):
    return play(*args, **kwargs, powers=POWERS)


def test_within_ones_dots_a_power_on_oneself_needs_no_roll_and_no_focus():
    story = cast(user("glow"))
    assert (story.of("roll"), story.said("gains 1 armor"), story.end("hero").focus) == ([], 1, 5)


def test_a_power_sized_by_hits_is_rolled():
    story = cast(f"{user('mend', 'pool: 9')}, triggers: {{when: fight_starts, gain: {{marks: 19}}}}")
    assert story.marks("hero") == 19 - story.rolls("power")[0].hits < 19


def test_above_ones_dots_one_pays_rolls_and_needs_a_hit():
    stories = plays(12, user("glow", control=1), powers=POWERS)
    worked = [story.said("gains 1 armor") for story in stories]
    assert worked == [story.rolls("power")[0].hits > 0 for story in stories]
    assert set(worked) == {0, 1}
    assert {story.end("hero").focus for story in stories} == {4}


@pytest.mark.parametrize(
    ("hero", "rules", "uses", "focus"),
    [
        (user("grip"), "", 6, 5),
        (user("grip", "spend: 2"), "", 2, 1),
        (user("grip", "spend: 1", control=1), "", 2, 1),
        (user("grip", control=1), "overreach_cost: 3", 1, 2),
        (user("grip", "spend: 1", tactics="focus_reserve: 2"), "", 3, 2),
        (user("grip", tactics="focus_reserve: 9"), "", 6, 5),
        (user("grip", "uses: 2"), "", 2, 5),
        (user("grip", "if: round > 2"), "", 4, 5),
    ],
)
def test_what_a_power_costs(hero, rules, uses, focus):
    story = cast(hero, "", rules, rounds=6)
    assert (story.marks("foe"), story.end("hero").focus) == (uses, focus)


def test_a_power_rolls_its_force_stat_by_default():
    hero = "force: {sense: 4}, focus: 3, powers: [jab], tactics: {actions: {do: power, with: jab}}"
    assert play(hero, powers="jab: {dots: {sense: 1}, kind: telekinetic, damage: 1}").dice("attack") == [3]


def test_dedicated_focus_cannot_be_spent_but_still_counts_for_dice():
    hero = f"{user('ward', 'dedicate: 4, uses: 1')}, deflect: 1, defense: 1, soak: control"
    rules = "modifiers: [{rolls: attack, auto_hits: 9}, {rolls: soak, if: round > 1, dice: -9}]"
    dedicated = cast(hero, "weapons: [{use: bolt, shots: 3}]", rules, rounds=1)
    assert (dedicated.when("overreach"), dedicated.dice("soak")[0]) == ([1], 2 + 3)
    freed = cast(hero.replace("soak: control", "soak: 0"), "weapons: [{use: bolt, shots: 3}]", rules, rounds=3)
    assert freed.when("overreach") == [1, 3, 3, 3]


def test_a_lasting_power_is_not_cast_again_until_it_ends():
    assert cast(user("ward"), rounds=5).when("use") == [1, 4]  # it covers the turns of rounds 2 and 3


@pytest.mark.parametrize(("sustained", "soak"), [("null", [3, 0]), ("false", [3, 3])])
def test_the_powers_of_the_fallen_end(sustained, soak):
    effect = f"{{start: {{rolls: soak, dice: 3}}, sustained: {sustained}}}"
    hero = user("ward", f"aim: ally, lasts: fight, uses: 1, if: not target.is_me, effect: {effect}")
    foe = "weapons: [tap], tactics: {target: friend}"
    rules = "triggers: [{when: round_starts, if: round == 2, who: hero, gain: {marks: 2}}]"
    assert cast(f"{hero}, {FRAIL}", foe, rules, friend="", party="[hero, friend]", rounds=2).dice("soak") == soak


def test_a_quick_power_takes_no_action_once_a_round():
    story = cast(f"{user('grip', 'quick: true')}, weapons: [tap]", rounds=2)
    assert (story.said("with grip"), story.said("with tap")) == (2, 2)


def test_a_powers_reach():
    assert cast(user("grip", "reach: 2"), enemy="[{use: foe, zone: 5}]", rounds=2).when("use") == [2]


@pytest.mark.parametrize(
    ("hero", "dice"),
    [
        ("force: {sense: 2}, powers: [reflexes]", 3),
        ("force: {sense: 1}, powers: [reflexes]", 1),
        ("force: {sense: 5}", 1),
    ],
)
def test_a_passive_power_needs_its_dots_and_must_be_listed(hero, dice):
    story = cast(f"{hero}, weapons: [tap]")
    assert (story.dice("attack"), story.end("hero").statuses) == ([dice], ["veiled"] * (dice > 1))


def resisting(dots, more=""):
    return f"force: {{resist: {dots}, sense: 1}}, resist: 1, modifiers: {{rolls: resist, auto_hits: 9}}, {more}"


@pytest.mark.parametrize(("power", "free_at"), [("dread", 1), ("grip", 2), ("spark", 3)])
def test_resisting_is_free_at_its_dots_and_an_overreach_below(power, free_at):
    for dots in range(4):
        story = cast(user(power), resisting(dots))
        assert (story.marks("foe"), story.end("foe").focus) == (dots == 0, 5 - (0 < dots < free_at))


def test_resist_dots_are_a_switch_and_an_overreach_needs_focus():
    assert cast(user("dread"), resisting(3), "resist_dots: {mind: 4}").end("foe").focus == 4
    assert cast(user("grip"), resisting(1, "focus: 0")).marks("foe") == 1


def test_resisting_cancels_hits_one_for_one():
    hero = user("dread", "pool: 9, effect: {gain: {marks: margin}}")
    story = cast(hero, "force: {resist: 4}", "modifiers: [{rolls: attack, auto_hits: 4}]")
    assert story.dice("resist") == [4]
    assert story.marks("foe") == story.rolls("attack")[0].hits - story.rolls("resist")[0].hits


@pytest.mark.parametrize(
    ("power", "foe", "marks"),
    [("dread", "", 1), ("grip", "", 0), ("dread", "triggers: {when: fight_starts, status: wary}", 0)],
)
def test_the_surprised_cannot_resist_mind_powers(power, foe, marks):
    assert cast(user(power), resisting(3, foe), enemy="[{use: foe, surprised: true}]").marks("foe") == marks


@pytest.mark.parametrize(("kind", "stopped"), [("mind", "dread"), ("telekinesis", "grip"), ("energy", "spark")])
def test_immunity_stops_one_kind_of_power(kind, stopped):
    foe = f"triggers: {{when: fight_starts, status: immune_to_{kind}}}"
    assert [power for power in ("dread", "grip", "spark") if not cast(user(power), foe).marks("foe")] == [stopped]


def test_a_droid_has_no_mind_to_work_on():
    assert cast(user("dread"), "kind: droid").of("use") == []
    assert cast(user("grip"), "kind: droid").marks("foe") == 1


@pytest.mark.parametrize(
    ("hero", "rolls"),
    [
        (user("grip"), []),
        (user("dread", "against: null"), ["resolve"]),
        (user("grip", "against: defense"), ["defense"]),
        (user("spark", "type: energy"), ["defense", "deflect"]),
    ],
)
def test_what_opposes_a_power(hero, rolls):
    foe = "defense: 1, force: {control: 1}, weapons: [saber], actions: 0"
    story = cast(hero, foe, "modifiers: [{rolls: attack, auto_hits: 9}]")
    assert [event.roll.purpose for event in story.of("roll", "foe") if event.roll.purpose != "soak"] == rolls


@pytest.mark.parametrize(
    ("rule", "weapon", "control", "cuts"),
    [("true", "saber", 1, True), ("true", "saber", 2, False), ("true", "tap", 0, False), ("false", "saber", 0, False)],
)
def test_unsafe_sabers(rule, weapon, control, cuts):
    hero = f"weapons: [{{use: {weapon}, attack: 5}}], force: {{control: {control}}}"
    story = play(hero, "", f"unsafe_sabers: {rule}, difficulty: 10", rounds=15, sure=False)
    assert story.of("botch")
    assert story.marks("hero") == len(story.of("botch")) * cuts


@pytest.mark.parametrize(("redirect", "margin"), [("off", 99), (1, 1), (3, 3)])
def test_a_deflection_that_wins_by_the_margin_sends_the_bolt_back(redirect, margin):
    foe = "force: {control: 1}, deflect: 7"
    story = play("weapons: [bolt]", foe, f"redirect: {redirect}, overreach_cost: 0", rounds=19)
    margins = [d.hits - a.hits for a, d in zip(story.rolls("attack"), story.rolls("deflect"), strict=True)]
    assert story.marks("hero") == sum(each >= margin for each in margins)
    assert min(margins) < 1 < 3 < max(margins)


def test_only_rolled_deflections_of_blaster_bolts_are_sent_back():
    foe = "force: {control: 3}, deflect: 50"
    assert [play(f"weapons: [{name}]", foe, "redirect: 1").marks("hero") for name in ("bolt", "slug")] == [0, 0]
