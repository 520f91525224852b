"""Free attacks, taking a hit for another, and sides that act together."""

import pytest

import sim
from tests.helpers import Story, play, scenario, stage

TAPS = "weapons: tap"
FRAIL = "boxes: {temporary: 1, critical: 0}"
STRIKES = "triggers: [{when: enemy_leaves, free_attack: melee}]"
RUNS = "tactics: {actions: [retreat]}"


def under(rule_set, *args, **kwargs):
    return Story(sim.with_rules(stage(*args, **kwargs), rule_set))


@pytest.mark.parametrize(
    ("foe", "strikes"),
    [
        (TAPS, 1),
        ("weapons: bolt", 0),
        ("weapons: [{use: tap, shots: 3}]", 1),
        ("weapons: [{use: tap, uses: 1}]", 0),
        ("weapons: [{use: tap, only: droid}]", 0),
        ("weapons: [{use: tap, if: target.marks > 0}]", 0),
        (f"{TAPS}, tactics: {{actions: [{{do: attack, if: never}}]}}", 0),
        (f"{TAPS}, triggers: [{{when: fight_starts, status: stunned}}]", 0),
        (f"{TAPS}, triggers: [{{when: fight_starts, status: disarmed}}]", 0),
        (f"{TAPS}, triggers: [{{when: fight_starts, to: enemies, status: invisible}}]", 0),
    ],
)
def test_who_can_strike_at_one_who_leaves(foe, strikes):
    story = under("opportunity-attacks", RUNS, f"actions: 0, {foe}")
    assert len(story.of("free_attack")) == story.marks("hero") == strikes
    assert story.end("hero").zone == 2


def test_each_zone_on_the_way_is_left_in_turn_and_each_enemy_strikes_once_a_round():
    enemy = "[foe, {use: foe, id: next, zone: 1}, {use: foe, id: last, zone: 2}]"
    side = "{members: [hero, hero], must_reach: 2}"
    story = under("opportunity-attacks", "", f"actions: 0, {TAPS}", party=side, enemy=enemy)
    assert [(event.actor, event.target) for event in story.of("free_attack")] == [("foe", "hero 1"), ("next", "hero 1")]


@pytest.mark.parametrize("effect", ["status: knocked_down", "status: stunned", "gain: {marks: 99}"])
@pytest.mark.parametrize("step", ["retreat", "flee", "{do: attack, target: far}"])
@pytest.mark.parametrize("level", ["as_written", "sensible"])
def test_one_who_is_stopped_neither_moves_nor_acts(effect, step, level):
    hero = f"{TAPS}, max_wounds: 0, tactics: {{play: {level}, actions: [{step}]}}"
    foe = f"actions: 0, triggers: [{{when: enemy_leaves, to: target, {effect}}}]"
    story = play(hero, foe, enemy="[foe, {use: foe, id: far, zone: 1}]")
    assert (story.end("hero").zone, story.targets()) == (0, [])
    assert story.end("hero").state != "fled"


def test_being_pushed_provokes_nothing_and_is_no_move():
    shove = f"weapons: [{{use: tap, effect: {{push: 1}}}}], {STRIKES}"
    story = play(shove, "actions: 0, triggers: [{when: moves, gain: {marks: 5}}]")
    assert (story.end("foe").zone, story.marks("foe")) == (1, 1)


def test_entering_and_moving_are_events_too():
    hero = f"{TAPS}, triggers: [{{when: moves, gain: {{armor: 1}}}}]"
    foe = f"actions: 0, {TAPS}, triggers: [{{when: enemy_enters, free_attack: any}}]"
    story = play(hero, foe, enemy="[{use: foe, zone: 1}]", rounds=2)
    kinds = [event.kind for event in story.events if event.kind in ("move", "free_attack", "use")]
    assert kinds == ["move", "free_attack", "use", "use"]
    assert story.who("trigger").count("hero") == 1


def test_reactions_cannot_set_each_other_off_for_ever():
    rules = "triggers: [{when: [is_hit, is_attacked], free_attack: melee}]"
    tough = f"{TAPS}, boxes: {{temporary: 500}}"
    result = sim.run(stage(tough, tough, rules), runs=3, seed=1)
    assert result.draw_rate == 1
    assert any("kept setting each other off" in warning for warning in result.warnings)


def test_a_sensible_fighter_strikes_back_with_its_best_weapon():
    foe = f"actions: 0, weapons: [tap, {{use: saber, damage: 5}}], {STRIKES}"
    assert play(RUNS, foe).said("free attack on hero with tap")
    assert play(RUNS, foe + ", tactics: {play: sensible}").said("free attack on hero with saber")


def test_a_sensible_fighter_does_not_walk_into_deadly_free_attacks():
    def first_target(rules):
        hero = f"{TAPS}, max_wounds: 0, tactics: {{play: sensible}}"
        guard, enemy = "weapons: [{use: tap, min_damage: 3}]", "[{use: foe, count: 7}, {use: gunner, zone: 1}]"
        return play(hero, guard, rules, enemy=enemy, gunner=f"weapons: bolt, {FRAIL}").targets()[0].split()[0]

    assert (first_target(""), first_target(STRIKES)) == ("gunner", "foe")


@pytest.mark.parametrize(
    ("party", "marks"),
    [
        ("{members: [hero, guard], must_protect: hero}", (1, 1)),
        ("{members: [hero, guard, guard], must_protect: hero}", (0, 2)),
        ("{members: [hero, {use: guard, zone: 1}], must_protect: hero}", (2, 0)),
        ("{members: [hero, {use: guard, surprised: true}], must_protect: hero}", (2, 0)),
        ("[hero, guard]", (2, 0)),
        ("[{use: hero, start: {marks: 9}}, guard]", (1, 1)),
    ],
)
def test_a_bodyguard_takes_one_hit_a_round(party, marks):
    foe = "weapons: [{use: bolt, shots: 2}], tactics: {target: hero}"
    story = under("bodyguard", "actions: 0", foe, party=party, guard="actions: 0")
    assert (story.marks("hero"), len(story.of("takes_hit"))) == marks
    assert len(story.of("marks")) == 2


def test_loyal_minions_save_a_boss_once_a_round():
    hero, minion = "weapons: [{use: bolt, shots: 3}], tactics: {target: foe}", "tags: minion"
    story = under("loyal-minions", hero, "tags: boss", enemy="[foe, minion, minion]", minion=minion, rounds=2)
    assert (story.marks("foe"), story.when("takes_hit")) == (4, [1, 2])


def test_each_shot_of_one_action_counts_toward_swarmed():
    story = under("swarmed", "weapons: [{use: bolt, shots: 4}]", "defense: 3", rounds=2)
    assert story.dice("defense") == [3, 2, 1, 1] * 2


def test_a_side_acts_together_and_its_best_pool_rolls_once():
    sides = {"party": "[hero, quick, hero]", "enemy": "[foe, foe, {use: late, arrives: 2}]"}
    quick, late = "initiative: 1, modifiers: [{rolls: initiative, dice: 5}]", "initiative: 9"
    subject = stage(rules="initiative: by_side", rounds=2, quick=quick, late=late, **sides)
    party, enemy = ["hero 1", "quick", "hero 2"], ["foe 1", "foe 2", "late"]
    stories = [Story(subject, fight) for fight in range(12)]
    assert {tuple(story.who("turn")[5:]) for story in stories} == {(*party, *enemy), (*enemy, *party)}
    assert stories[0].dice("initiative") == [6, 4]


@pytest.mark.parametrize(
    ("trigger", "message"),
    [
        ("when: hit, take_hit: true", "write when: ally_is_hit"),
        ("when: round_starts, free_attack: any", "round_starts gives a free_attack no enemy to aim at"),
        ("when: is_hit, free_attack: any, after: 1", "cannot wait for a fuse"),
        ("when: enemy_leaves, if: weapon.saber, free_attack: any", "has no value on enemy_leaves"),
    ],
)
def test_a_reaction_that_could_not_work_is_refused(trigger, message):
    with pytest.raises(sim.BadInput, match=message):
        scenario(f"{{rules: {{triggers: [{{{trigger}}}]}}, sides: {{a: [padawan], b: [stormtrooper]}}}}")
