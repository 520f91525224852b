"""Sensible play, a habit at a time. How well it does overall is in `tests/engine/test_sensible_figures.py`."""

import pytest

from tests.helpers import Story, play, plays, scenario

SENSIBLE = "tactics: {play: sensible}"
STOUT = "boxes: {temporary: 40, critical: 0}"
FRAIL = "boxes: {temporary: 2, critical: 0}"
ARMS = (
    "blade: {attack: 6, damage: 8, type: melee}, knife: {attack: 6, damage: 2, type: melee},"
    "rifle: {attack: 6, damage: 6, type: blaster}, pistol: {attack: 2, damage: 2, type: blaster},"
    "drill: {attack: 6, damage: 5, type: melee, pierce: 20}, grenade: {attack: 6, damage: 7, type: energy, blast: 4}"
)
JEDI = "force: {sense: 1}, focus: 5"


def fight(hero, foe="weapons: knife", tactics="", **more):
    foe = foe if "boxes" in foe else f"{foe}, {STOUT}"
    return play(f"{hero}, tactics: {{play: sensible, {tactics}}}", foe, **{"weapons": ARMS} | more)


def moves(story, actor="hero"):
    return [event.text.split(":")[0].rstrip(".") for event in story.of("use", actor)]


def test_it_fells_first_whoever_does_most_harm_for_the_effort():
    story = fight(
        f"weapons: blade, {STOUT}", f"weapons: blade, {STOUT}", enemy="[foe, mouse, lancer]",
        mouse="weapons: pistol, boxes: {temporary: 1, critical: 0}", lancer=f"weapons: rifle, {FRAIL}",
    )  # fmt: skip
    assert story.targets() == ["lancer"]
    assert story.said("quick to fell, for the harm that it does")


def test_a_gun_that_is_deflected_for_nothing_is_no_threat():
    foes = {"foe": f"weapons: rifle, {FRAIL}", "stabber": f"weapons: knife, {FRAIL}", "enemy": "[foe, stabber]"}
    assert fight("weapons: blade", **foes).targets() == ["foe"]
    assert fight("weapons: blade, force: {control: 3}", **foes).targets() == ["stabber"]


def test_it_finishes_what_it_starts():
    targets = fight(f"weapons: blade, {STOUT}", enemy="[{use: foe, count: 4}]", rounds=6).targets()
    assert len(targets) == 6 and len(set(targets)) == 1


def test_it_goes_for_the_objective():
    sides = "party: {members: [hero], must_fell: clerk}"
    story = fight("weapons: blade", "weapons: blade", enemy="[foe, clerk]", clerk="max_wounds: 0", sides=sides)
    assert story.targets() == ["clerk"] and story.said("this one decides the fight")


def test_it_guards_a_ward_from_whoever_hunts_it():
    story = fight(
        f"weapons: blade, {STOUT}", f"weapons: blade, {FRAIL}, tactics: {{target: hero}}", enemy="[foe, assassin]",
        assassin=f"weapons: rifle, {FRAIL}, tactics: {{target: ward}}", ward="max_wounds: 0",
        sides="party: {members: [hero, ward], must_protect: ward}",
    )  # fmt: skip
    assert story.targets() == ["assassin"]


def test_it_counts_what_an_officer_adds_to_others():
    orders = "triggers: {when: round_starts, to: allies, start: {rolls: damage, dice: 6}, lasts: 1}"
    foes = {"foe": f"weapons: rifle, {FRAIL}", "enemy": "[{use: foe, count: 5}, officer]"}
    assert fight("weapons: blade", officer=FRAIL, **foes).targets() != ["officer"]
    assert fight("weapons: blade", officer=f"{FRAIL}, {orders}", **foes).targets() == ["officer"]


@pytest.mark.parametrize(
    ("foe", "count", "weapon"), [("armor: 0", 1, "blade"), ("armor: 12", 1, "drill"), ("armor: 0", 4, "grenade")]
)
def test_it_picks_the_weapon_that_does_most(foe, count, weapon):
    story = fight("weapons: [knife, grenade, drill, blade]", foe, enemy=f"[{{use: foe, count: {count}}}]")
    assert moves(story)[0].endswith(weapon)


def test_house_rules_count_in_that_choice():
    rules = "modifiers: [{rolls: damage, if: weapon.melee, dice: -6}]"
    assert moves(fight("weapons: [blade, rifle]", rules=rules)) == ["hero attacks foe with rifle"]


def test_a_power_is_judged_by_what_it_does_and_not_by_its_use_if():
    powers = (
        "dud: {dots: {sense: 1}, kind: telekinetic, pool: 6, damage: 1, spend: 2, use_if: always, priority: 9},"
        "smite: {dots: {sense: 1}, kind: telekinetic, pool: 6, damage: 20, use_if: round > 50}"
    )
    story = fight(f"weapons: blade, powers: [dud, smite], {JEDI}", powers=powers)
    assert moves(story) == ["hero attacks foe with smite"]


@pytest.mark.parametrize(
    ("power", "tactics"),
    [(", use_if: never", ""), (", if: round > 1", ""), ("", "actions: {do: power, with: smite, if: never}")],
)
def test_a_power_can_still_be_ruled_out(power, tactics):
    story = fight(
        f"weapons: blade, powers: [smite], {JEDI}",
        tactics=tactics,
        powers=f"smite: {{dots: {{sense: 1}}, kind: telekinetic, pool: 6, damage: 20{power}}}",
    )
    assert moves(story) == ["hero attacks foe with blade"]


def test_a_boost_is_bought_only_for_a_blow_that_it_helps():
    effect = "{start: {rolls: damage, if: weapon.melee, dice: 8}, lasts: 1}"
    powers = f"might: {{dots: {{sense: 1}}, kind: self, quick: true, spend: 1, effect: {effect}}}"
    assert moves(fight(f"weapons: blade, powers: [might], {JEDI}", powers=powers))[0] == "hero uses might"
    assert "hero uses might" not in moves(fight(f"weapons: rifle, powers: [might], {JEDI}", powers=powers))


def test_it_stuns_one_who_is_too_tough_to_fell_and_leaves_the_hitting_to_an_ally():
    story = fight(
        f"weapons: knife, powers: [daze], {JEDI}", "weapons: blade", party="[hero, ally]", ally="weapons: blade",
        powers="daze: {dots: {sense: 1}, kind: telekinetic, pool: 8, effect: {status: stunned, lasts: 2}}",
    )  # fmt: skip
    assert moves(story) == ["hero attacks foe with daze"] and story.said("to blunt its attacks")


def test_it_throws_nothing_that_would_do_its_own_side_more_harm():
    weapons = ARMS + ", bomb: {attack: 6, type: energy, effect: {to: zone, damage: 20}}"
    hero = "weapons: [bomb, pistol]"
    assert moves(fight(hero, weapons=weapons, party="[{use: hero, count: 3}]"), "hero 1")[0].endswith("pistol")
    assert moves(fight(hero, "weapons: rifle", weapons=weapons, enemy="[{use: foe, zone: 2}]"))[0].endswith("bomb")


def test_its_one_healing_waits_until_none_is_wasted():
    powers = "mend: {dots: {sense: 1}, kind: self, quick: true, uses: 1, effect: {lose: {marks: 3}}}"
    story = fight(f"weapons: knife, powers: [mend], {JEDI}", "weapons: tap", powers=powers, rounds=6)
    assert [event.round for event in story.of("use", "hero") if "mend" in event.text] == [4]


def test_it_recenters_and_heals_in_a_lull():
    drained = "triggers: {when: fight_starts, lose: {focus: 4}, gain: {marks: 5}}"
    story = fight(
        f"weapons: blade, powers: [mend], {JEDI}, {drained}", enemy="[{use: foe, arrives: 9}]", rounds=9,
        powers="mend: {dots: {sense: 1}, kind: self, effect: {lose: {marks: 3}}}", rules="recenter_difficulty: 2",
    )  # fmt: skip
    assert (story.end("hero").focus, sum("mend" in move for move in moves(story))) == (5, 2)
    assert story.said("there is nobody to strike")


def test_it_keeps_its_cover_while_the_enemy_must_come():
    story = fight(
        "weapons: rifle", "weapons: blade", party="[{use: hero, cover: 2}]", enemy="[{use: foe, zone: 9}]", rounds=4
    )
    assert not story.of("move", "hero") and story.when("holds") == [1, 2, 3] and story.when("use", "hero") == [4]


def test_two_who_would_both_wait_do_not_wait_for_ever():
    hero = f"weapons: blade, {SENSIBLE}"
    sides = {"party": "[{use: hero, cover: 1}]", "enemy": "[{use: foe, zone: 8, cover: 1}]"}
    assert play(hero, hero, weapons=ARMS, rounds=40, **sides).winner


def test_it_does_not_wait_for_an_enemy_who_need_only_hold_out():
    sides = "enemy: {members: [{use: foe, zone: 6}], hold_out: 9}"
    assert fight("weapons: blade", party="[{use: hero, cover: 2}]", sides=sides).when("move", "hero") == [1]


def test_a_spare_pistol_does_not_keep_it_from_closing_in():
    story = fight("weapons: [pistol, blade]", "weapons: rifle", enemy="[{use: foe, zone: 3}]", rounds=2)
    assert moves(story) == ["hero attacks foe with blade"] and story.said("makes for foe, to use blade")


def test_it_leaps_when_that_brings_the_enemy_in_reach():
    hero, powers = (
        f"weapons: blade, powers: [bound], {JEDI}",
        "bound: {dots: {sense: 1}, kind: self, quick: true, effect: {gain: {moves: 2}}}",
    )
    story = fight(hero, "weapons: rifle", powers=powers, enemy="[{use: foe, zone: 3}]", rounds=2)
    assert moves(story) == ["hero uses bound", *["hero attacks foe with blade"] * 2]


def test_it_walks_round_cover_while_it_shoots():
    story = fight("weapons: pistol", "weapons: rifle", enemy="[{use: foe, zone: 2, cover: 2}]", rounds=2, sure=False)
    assert story.when("move", "hero") == story.when("use", "hero") == [1, 2]


def test_scarce_focus_goes_on_the_shots_that_it_can_stop():
    hero = f"force: {{control: 2}}, focus: 2, weapons: blade, {STOUT}, {SENSIBLE}"
    stories = plays(6, hero, f"weapons: rifle, {STOUT}", enemy="[{use: foe, count: 6}]", weapons=ARMS, rounds=2)
    hits = {"overreach": [], "saves_focus": []}
    for story in stories:
        for before, event in zip(story.events, story.events[1:], strict=False):
            if event.kind in hits and before.roll:
                hits[event.kind].append(before.roll.hits)
    assert max(hits["overreach"]) <= min(hits["saves_focus"])


def test_it_always_tries_to_deflect_a_blow_that_would_fell_it():
    hero = f"force: {{control: 2}}, focus: 9, weapons: blade, boxes: {{temporary: 1, critical: 0}}, {SENSIBLE}"
    stories = plays(10, hero, f"weapons: rifle, {STOUT}", weapons=ARMS)
    assert all(story.of("overreach") and not story.of("saves_focus") for story in stories)


def test_a_hero_point_goes_where_it_buys_most_unless_the_tactics_say():
    def rerolled(tactics):
        hero = f"weapons: maul, hero_points: 3, tactics: {{play: sensible, {tactics}}}"
        weapons = ARMS + ", maul: {attack: 9, damage: 20, type: melee}"
        stories = plays(8, hero, f"weapons: knife, soak: 16, {STOUT}", weapons=weapons, rounds=4)
        return {event.roll.purpose for story in stories for event in story.of("roll") if "Hero Point" in event.text}

    assert rerolled("") == {"damage"}
    assert rerolled("reroll_if: roll.attack, buy_hits_if: never") == {"attack"}


def test_written_steps_and_targets_come_first():
    foes = {"foe": f"weapons: blade, {FRAIL}", "statue": STOUT, "enemy": "[foe, statue]"}
    hero = "weapons: [blade, knife]"
    assert moves(fight(hero, tactics="target: statue", **foes)) == ["hero attacks statue with blade"]
    assert moves(fight(hero, tactics="target: strongest", **foes)) == ["hero attacks statue with blade"]
    assert moves(fight(hero, tactics="actions: {do: attack, with: knife}", **foes)) == ["hero attacks foe with knife"]
    assert moves(fight("weapons: [knife, blade]", tactics="actions: attack", **foes)) == ["hero attacks foe with blade"]


def test_a_written_random_stays_random():
    story = fight(f"weapons: tap, {STOUT}", tactics="target: random", enemy="[{use: foe, count: 4}]", rounds=25)
    assert len(set(story.targets())) == 4


def test_a_side_s_play_goes_over_its_members():
    def first_move(own, side):
        sides = f"party: {{members: [hero], play: {side}}}"
        return moves(play(f"weapons: [knife, blade], tactics: {{play: {own}}}", STOUT, weapons=ARMS, sides=sides))[0]

    assert first_move("as_written", "sensible").endswith("blade")
    assert first_move("sensible", "as_written").endswith("knife")


@pytest.mark.parametrize("level", ["as_written", "sensible"])
def test_as_usual_after_an_idle_step_changes_nothing(level):
    def story(actions):
        return Story(
            scenario(f"""
                combatants: {{vex: {{extends: sith_lord, tactics: {{play: {level}, actions: {actions}}}}}}}
                sides: {{jedi: [jedi_knight, padawan], sith: [{{use: vex, zone: 3}}]}}
            """)
        )

    plain = story("[]")
    assert len({move.split()[-1] for move in moves(plain, "vex")}) > 1
    assert story("[{do: flee, if: round >= 99}, as_usual]").events == plain.events


@pytest.mark.parametrize("level", ["as_written", "sensible"])
def test_as_usual_takes_an_if_and_a_target_and_passes_on_when_it_can_do_nothing(level):
    steps = "[{do: as_usual, if: round != 2, target: statue}, take_cover]"
    story = play(
        f"weapons: rifle, tactics: {{play: {level}, actions: {steps}}}", f"weapons: rifle, {STOUT}", statue=STOUT,
        enemy="[{use: foe, zone: 1}, {use: statue, zone: 1}]", weapons=ARMS, rounds=3,
    )  # fmt: skip
    assert moves(story) == ["hero attacks statue with rifle", "hero uses take_cover", "hero attacks statue with rifle"]


@pytest.mark.parametrize("level", ["as_written", "sensible"])
@pytest.mark.parametrize("steps", ["[{do: power, with: smite, if: never}, as_usual]", "{do: as_usual, if: round > 1}"])
def test_as_usual_brings_back_nothing_that_is_ruled_out(level, steps):
    powers = "smite: {dots: {sense: 1}, kind: telekinetic, pool: 6, damage: 20}"
    hero = f"weapons: knife, powers: [smite], {JEDI}, tactics: {{play: {level}, actions: {steps}}}"
    assert moves(play(hero, STOUT, weapons=ARMS, powers=powers)) == ["hero attacks foe with knife"]


@pytest.mark.parametrize(("condition", "used"), [("never", ["knife", "knife"]), ("round > 1", ["knife", "blade"])])
def test_a_step_can_keep_a_weapon_back(condition, used):
    story = fight("weapons: [blade, knife]", tactics=f"actions: {{do: attack, with: blade, if: {condition}}}", rounds=2)
    assert [move.split()[-1] for move in moves(story)] == used


@pytest.mark.parametrize(
    ("foe", "rules"),
    [
        ("weapons: rifle", "triggers: [{when: attacks, who: party, if: weapon.melee, gain: {marks: 6}}]"),
        ("weapons: rifle", "triggers: [{when: turn_starts, who: party, if: zone >= 1, gain: {marks: 6}}]"),
        ("weapons: rifle, triggers: {when: is_hit, if: weapon.melee, to: target, gain: {marks: 9}}", ""),
    ],
)
def test_it_foresees_the_triggers_that_punish_an_attack(foe, rules):
    def weapon(foe, rules):
        foe += ", boxes: {temporary: 4, critical: 0}"
        return moves(fight("weapons: [blade, rifle]", foe, rules=rules, enemy="[{use: foe, zone: 1}]"))[0].split()[-1]

    assert (weapon("weapons: rifle", ""), weapon(foe, rules)) == ("blade", "rifle")


def test_it_attacks_even_if_every_attack_is_punished():
    assert fight("weapons: blade", "triggers: {when: is_hit, to: target, gain: {marks: 9}}").targets() == ["foe"]


def test_it_leaves_one_who_will_fall_to_a_fuse():
    weapons = "charge: {attack: 6, type: energy, effect: {after: 3, damage: 30}}"
    story = fight("weapons: charge", FRAIL, weapons=weapons, enemy="[{use: foe, count: 3}]", rounds=3)
    assert len(set(story.targets())) == 3


def test_it_keeps_its_last_grenade_for_the_crowd_to_come():
    story = fight(
        "weapons: [rifle, {use: grenade, uses: 1}]", "weapons: pistol", rounds=2,
        enemy="[foe, {use: foe, count: 4, arrives: 2}]",
    )  # fmt: skip
    assert [move.split()[-1] for move in moves(story)] == ["rifle", "grenade"]


def test_it_does_not_leave_cover_to_charge_a_firing_line():
    sides = {"party": "[{use: hero, cover: 2, count: 2}]", "enemy": "[{use: foe, zone: 1, count: 8}]"}
    assert not fight("weapons: [blade, rifle]", f"weapons: rifle, {FRAIL}", sure=False, **sides).of("move")


def test_two_in_cover_with_many_actions_still_come_to_blows():
    hero = f"weapons: [{{use: rifle, range: 1}}], actions: 4, {SENSIBLE}"
    sides = {"party": "[{use: hero, cover: 2}]", "enemy": "[{use: foe, zone: 4, cover: 2}]"}
    assert play(hero, hero, weapons=ARMS, rounds=40, **sides).winner


def test_a_ward_stays_out_of_reach_but_not_for_ever():
    story = fight(
        "weapons: knife", "weapons: blade, speed: 0", guard="weapons: blade, speed: 0", rounds=10,
        enemy="[{use: foe, zone: 2}]", sides="party: {members: [hero, guard], must_protect: hero}",
    )  # fmt: skip
    assert story.when("move", "hero")[0] == 6


def test_focus_is_spent_on_a_feeble_enemy_if_nothing_else_can_reach_it():
    fight = scenario("""
        combatants: {sage: {extends: grand_master, speed: 0}}
        sides: {jedi: [sage], empire: [{use: scout_trooper, zone: 4}]}
    """)
    assert [Story(fight, number).winner for number in range(3)] == ["jedi"] * 3


@pytest.mark.parametrize(("count", "leaps"), [(1, True), (2, False)])
def test_a_runner_leaps_ahead_only_if_the_goal_needs_nobody_slower(count, leaps):
    side = f"{{members: [jedi_guardian, smuggler], must_reach: {{zone: 6, count: {count}}}}}"
    assert bool(Story(scenario(f"sides: {{jedi: {side}, empire: [stormtrooper]}}")).said("uses leap")) == leaps
