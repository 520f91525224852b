"""Zones, cover, surprise, reinforcements, special weapons, shields, support and objectives."""

import pytest

import sim
from tests.helpers import play, stage

FRAIL = "boxes: {temporary: 1, critical: 0}"
KILLER = "weapons: [{use: tap, min_damage: 2}]"


@pytest.mark.parametrize(
    ("hero", "zone", "first_attack", "ends_in"),
    [
        ("weapons: [tap]", 1, 1, 1),
        ("weapons: [tap]", 2, 2, 2),
        ("weapons: [tap]", 5, 3, 5),  # two rounds of running, then a move and a blow
        ("weapons: [tap], speed: 2", 6, 2, 6),
        ("weapons: [tap], actions: 2", 2, 1, 2),
        ("weapons: [bolt]", 3, 1, 0),
        ("weapons: [bolt]", 4, 1, 1),
        ("weapons: [{use: bolt, range: 1}]", 3, 2, 2),
    ],
)
def test_one_closes_in_until_within_range(hero, zone, first_attack, ends_in):
    story = play(hero, enemy=f"[{{use: foe, zone: {zone}}}]", rounds=4)
    assert (story.when("use")[0], story.end("hero").zone) == (first_attack, ends_in)


def test_with_no_speed_and_nobody_in_range_one_waits():
    assert play("weapons: [tap], speed: 0", enemy="[{use: foe, zone: 1}]", rounds=2).when("wait", "hero") == [1, 2]


def test_the_first_weapon_that_can_reach_is_used():
    assert play("weapons: [tap, bolt]", enemy="[{use: foe, zone: 1}]").said("with tap") == 1
    assert play("weapons: [tap, bolt]", enemy="[{use: foe, zone: 3}]").said("with bolt") == 1


def test_advancing_and_retreating_are_runs():
    far = {"party": "[{use: hero, zone: 5}]", "enemy": "[{use: foe, zone: 9}]"}
    assert play("tactics: {actions: advance}", **far).end("hero").zone == 7
    assert play("tactics: {actions: retreat}", **far).end("hero").zone == 3


@pytest.mark.parametrize(
    ("weapon", "zone", "cover", "difficulty"),
    [("bolt", 2, 1, 7), ("slug", 2, 2, 8), ("bolt", 0, 2, 6), ("tap", 1, 2, 6)],
)
def test_cover_raises_the_difficulty_of_shots_from_other_zones(weapon, zone, cover, difficulty):
    story = play(f"weapons: [{weapon}]", enemy=f"[{{use: foe, zone: {zone}, cover: {cover}}}]", sure=False)
    assert story.rolls("attack")[0].difficulty == difficulty


def test_cover_lasts_until_its_holder_moves():
    foe = "tactics: {actions: {do: advance, if: round == 2}}"
    story = play("weapons: [bolt]", foe, enemy="[{use: foe, zone: 3, cover: 2}]", rounds=3, sure=False)
    assert [roll.difficulty for roll in story.rolls("attack")] == [8, 8, 6]


def test_taking_cover():
    foe = "tactics: {actions: take_cover}"
    story = play("weapons: [bolt]", foe, enemy="[{use: foe, zone: 3}]", rounds=4, sure=False)
    assert [roll.difficulty for roll in story.rolls("attack")] == [6, 7, 8, 8]


def test_the_surprised_neither_act_nor_defend_in_round_1():
    story = play("weapons: [tap]", "weapons: [tap], defense: 1", enemy="[{use: foe, surprised: true}]", rounds=2)
    assert (story.when("use", "foe"), story.when("defenseless"), story.dice("defense")) == ([2], [1], [1])


def test_reinforcements_roll_with_everyone_and_enter_as_their_round_starts():
    late = "weapons: [tap], initiative: 100"
    story = play("weapons: [tap]", "", "initiative: once", late=late, enemy="[foe, {use: late, arrives: 3}]", rounds=3)
    assert (story.when("roll", "late")[0], story.when("arrive"), story.when("turn", "late")) == (1, [3], [3])
    assert story.who("turn")[4] == "late"
    assert story.targets()[:2] == ["foe", "foe"]


def test_a_side_that_is_owed_reinforcements_has_not_lost():
    story = play(KILLER, FRAIL, enemy="[foe, {use: foe, id: late, arrives: 4}]", rounds=9)
    assert (story.winner, story.rounds, story.when("wait", "hero")) == ("party", 4, [2, 3])


def test_an_entry_that_waits_to_be_called_is_not_owed():
    assert play(KILLER, FRAIL, enemy="[foe, {use: foe, id: late, arrives: called}]", rounds=9).rounds == 1


def test_shots_are_separate_attacks_and_move_on_from_the_fallen():
    story = play("weapons: [{use: bolt, shots: 5}]", FRAIL, enemy="[{use: foe, count: 2}]")
    assert (len(story.rolls("attack")), story.winner) == (4, "party")


@pytest.mark.parametrize(("blast", "caught"), [(2, 2), (9, 3)])
def test_a_blast_is_one_attack_roll_against_several_enemies_in_a_zone(blast, caught):
    story = play(
        f"weapons: [{{use: flame, blast: {blast}}}], tactics: {{target: foe}}",
        "defense: 1",
        "modifiers: [{rolls: attack, auto_hits: 2}]",
        far="",
        friend="",
        party="[hero, {use: friend, zone: 1}]",
        enemy="[{use: foe, count: 3, zone: 1}, {use: far, zone: 2}]",
    )
    assert (len(story.rolls("attack")), len(story.rolls("defense"))) == (1, caught)
    assert sorted(story.marks(f"foe {n}") for n in (1, 2, 3)) == [0] * (3 - caught) + [1] * caught
    assert story.marks("far") == story.marks("friend") == 0


def test_uses_count_actions_and_then_the_next_weapon_serves():
    story = play("weapons: [{use: slug, uses: 2, shots: 2}, tap]", rounds=3)
    assert (story.said("with slug"), story.said("with tap")) == (4, 1)


def test_an_ion_weapon_harms_only_droids():
    hero = "weapons: [{use: bolt, only: droid, blast: 5}]"
    story = play(hero, robot=f"kind: droid, {FRAIL}", enemy="[foe, robot]", rounds=3)
    assert (story.targets(), story.marks("foe"), story.when("wait", "hero")) == (["robot"] * 2, 0, [3])


@pytest.mark.parametrize(
    ("shield", "weapon", "marks"),
    [
        ("{marks: 5, regrows: 0}", "bolt", 4),
        ("5", "bolt", 2),
        ("{marks: 2, regrows: 9}", "bolt", 3),
        ("{marks: 9, lets_through: melee}", "bolt", 0),
        ("{marks: 9, lets_through: melee}", "tap", 9),
    ],
)
def test_a_shield_takes_marks_first_and_grows_back(shield, weapon, marks):
    assert play(f"weapons: [{{use: {weapon}, min_damage: 3}}]", f"shield: {shield}", rounds=3).marks("foe") == marks


def test_an_assist_helps_an_allys_next_roll_only():
    helper = "tactics: {actions: assist}"
    story = play("weapons: [{use: tap, attack: 3, shots: 2}]", helper=helper, party="[helper, hero]")
    assert story.dice("attack") == [5, 3]


@pytest.mark.parametrize(("maneuver", "healed"), [("repair", "robot"), ("first_aid", "friend")])
def test_repairs_are_for_droids_and_first_aid_for_the_living(maneuver, healed):
    hurt = "boxes: {temporary: 20}, triggers: {when: fight_starts, gain: {marks: 30}}"
    hero = f"tactics: {{actions: {maneuver}}}, modifiers: {{rolls: skill, auto_hits: 1}}"
    story = play(hero, friend=hurt, robot=f"kind: droid, {hurt}", party="[hero, friend, robot]")
    assert story.targets() == [healed]
    assert story.marks(healed) == 30 - story.rolls("skill")[0].hits


def test_one_with_nothing_useful_to_do_waits():
    assert play("tactics: {actions: [assist, repair, first_aid, take_cover]}").when("wait", "hero") == [1]


def test_holding_out_wins_as_that_round_ends():
    story = play(foe="weapons: [tap]", party="{members: [hero], hold_out: 3}", rounds=9)
    assert (story.winner, story.rounds, story.marks("hero")) == ("party", 3, 3)
    assert play(party="{members: [hero], hold_out: 3}", rounds=3).winner == "party"
    assert play(FRAIL, "weapons: [tap]", party="{members: [hero], hold_out: 2}", rounds=9).winner == "enemy"


def test_two_sides_that_hold_out_together_draw():
    story = play(party="{members: [hero], hold_out: 2}", enemy="{members: [foe], hold_out: 2}", rounds=9)
    assert (story.winner, story.rounds) == (None, 2)


def test_felling_every_named_enemy_wins():
    hunt = {"party": "{members: [hero], must_fell: boss}", "enemy": "[foe, {use: boss, count: 2}]", "boss": FRAIL}
    story = play(f"{KILLER}, tactics: {{target: boss}}", **hunt, rounds=9)
    assert (story.winner, story.rounds, story.end("foe").state) == ("party", 2, "standing")


def test_no_shot_is_fired_once_an_objective_has_ended_the_fight():
    hero = "weapons: [{use: tap, shots: 3, min_damage: 2}], tactics: {target: boss}"
    assert play(hero, boss=FRAIL, party="{members: [hero], must_fell: boss}", enemy="[boss, foe]").targets() == ["boss"]


def test_a_side_that_has_been_wiped_out_cannot_win_later():
    foe = f"{KILLER}, tactics: {{target: [hero, boss]}}"
    sides = "party: {members: [hero], must_fell: boss}, third: [boss, other]"
    assert play(FRAIL, foe, boss=FRAIL, other=FRAIL, sides=sides, rounds=9).winner == "enemy"


def test_a_side_loses_when_the_one_it_protects_falls():
    foe = f"{KILLER}, tactics: {{target: senator}}"
    story = play("", foe, senator=FRAIL, party="{members: [hero, senator], must_protect: senator}", rounds=9)
    assert (story.winner, story.rounds) == ("enemy", 1)


def test_fleeing_leaves_the_field_and_is_no_knock_out():
    result = sim.run(stage("weapons: [tap]", "tactics: {actions: {do: flee, if: marks >= 2}}", rounds=9), 5, 1)
    foe = result.combatants["foe"]
    assert (result.sides["party"].win_rate, result.rounds.mean, foe.fled_rate, foe.down_rate) == (1, 2, 1, 0)


RUNAWAY = "tactics: {actions: {do: flee, if: round == 2}}"
HUNTERS = "{members: [hero], must_fell: boss}"


@pytest.mark.parametrize(
    "enemy", ["[boss]", "[boss, foe]", "[{use: boss, count: 2}]", "[boss, {use: foe, arrives: 5}]"]
)
def test_a_side_whose_quarry_gets_away_has_lost_at_that_moment(enemy):
    story = play(boss=RUNAWAY, party=HUNTERS, enemy=enemy, rounds=9)
    assert (story.winner, story.rounds, story.end("hero").state) == ("enemy", 2, "standing")
    assert story.said("has got away") == 1


@pytest.mark.parametrize(("third", "winner"), [("[other]", "third"), ("{members: [other], must_fell: boss}", "enemy")])
def test_with_three_sides_the_one_that_got_away_wins_only_if_both_others_hunted_it(third, winner):
    story = play(boss=RUNAWAY, other="", party=HUNTERS, enemy="[boss]", sides=f"third: {third}", rounds=9)
    assert (story.winner, story.rounds) == (winner, 2)


def test_a_quarry_that_quits_because_its_ward_fell_has_not_got_away():
    hero, enemy = f"{KILLER}, tactics: {{target: foe}}", "{members: [boss, foe], must_protect: foe}"
    story = play(hero, FRAIL, boss="", party=HUNTERS, enemy=enemy, rounds=9)
    assert (story.winner, story.end("boss").state) == ("party", "fled")
