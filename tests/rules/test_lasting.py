"""Statuses, durations and fuses."""

import pytest

from tests.helpers import play, plays


def struck(effect, foe="", rounds=4, hero="", **more):
    """The hero strikes once, in round 1, with a weapon that has this effect."""
    weapon = f"{{use: bolt, uses: 1, effect: {{{effect}}}}}"
    return play(f"weapons: [{weapon}], {hero}", foe, rounds=rounds, **more)


@pytest.mark.parametrize(("lasts", "acts_in"), [("", [2, 3, 4]), ("lasts: 2", [3, 4]), ("lasts: fight", [])])
def test_the_stunned_take_no_actions_for_so_many_rounds(lasts, acts_in):
    assert struck(f"status: stunned, {lasts}", "weapons: [tap]").when("use", "foe") == acts_in


@pytest.mark.parametrize("status", ["stunned", "knocked_down"])
def test_the_stunned_and_the_knocked_down_roll_no_defense_until_the_same_point_next_round(status):
    rules = "modifiers: [{rolls: attack, auto_hits: 5}]"
    story = struck(f"status: {status}", "defense: 1", 2, rules=rules, other="weapons: [tap]", party="[hero, other]")
    assert story.when("defenseless") == story.when("start") == [1]
    assert story.when("end") == [2]


def test_the_knocked_down_cannot_move():
    assert struck("status: knocked_down", "weapons: [tap]", enemy="[{use: foe, zone: 1}]").when("move") == [2]


def test_the_disarmed_use_only_built_in_weapons():
    story = struck("status: disarmed", "weapons: [saber, {use: tap, built_in: true}]", rounds=2)
    assert [event.text.split()[-1] for event in story.of("use", "foe")] == ["tap.", "saber."]


@pytest.mark.parametrize(
    ("foe", "attacks"), [("", 0), ("kind: droid", 1), ("triggers: {when: fight_starts, status: sees_through}", 1)]
)
def test_who_can_aim_at_the_invisible(foe, attacks):
    assert play("triggers: {when: fight_starts, status: invisible}", f"weapons: [tap], {foe}").marks("hero") == attacks


def test_seeing_through_cover():
    hero = "weapons: [bolt], triggers: {when: fight_starts, status: sees_through}"
    assert play(hero, enemy="[{use: foe, zone: 1, cover: 2}]").rolls("attack")[0].difficulty == 6


def test_an_event_can_end_an_effect_early():
    hero = "weapons: [tap], tactics: {actions: {do: wait, if: round < 3}}"
    story = play(f"{hero}, triggers: {{when: fight_starts, status: invisible, until: attacks}}", hero[:14], rounds=4)
    assert story.when("use", "foe") == [3, 4]


@pytest.mark.parametrize("event", ["round_starts", "turn_starts"])
def test_until_works_in_a_fight_with_no_triggers(event):
    hero = f"weapons: [{{use: tap, effect: {{status: veiled, until: {event}}}}}]"
    assert len(play(hero, rounds=2).of("end")) == (1 if event == "round_starts" else 2)


def test_a_timer_that_ends_early_does_not_shorten_another():
    triggers = (
        "{when: fight_starts, status: veiled, lasts: 2, until: is_hit},"
        "{when: turn_starts, once: true, status: wary, lasts: 4},"
        "{when: is_hit, once: true, status: sees_through, lasts: 1}"
    )
    assert play(f"triggers: [{triggers}]", "weapons: [tap]", rounds=6).when("end") == [1, 2, 5]


def test_starting_an_effect_again_restarts_it_and_does_not_stack():
    effect = "{to: self, start: {rolls: attack, dice: 1}, lasts: 2}"
    story = play(f"weapons: [{{use: tap, uses: 3, effect: {effect}}}]", rounds=6)
    assert (story.dice("attack"), story.when("end")) == ([1, 2, 2], [5])


def test_clearing_a_status():
    foe = "weapons: [tap], triggers: {when: turn_starts, if: round == 2, clear: stunned}"
    assert struck("status: stunned, lasts: fight", foe).when("use", "foe") == [2, 3, 4]


@pytest.mark.parametrize(("effect", "zone"), [("push: 2", 5), ("pull: 1", 2), ("pull: 9", 0), ("push: 20", 20)])
def test_pushing_and_pulling(effect, zone):
    sheet = struck(effect, enemy="[{use: foe, zone: 3, cover: 1}]").end("foe")
    assert (sheet.zone, sheet.cover) == (zone, 0)


def test_a_fuse_goes_off_later_in_the_zone_where_it_was_lit_and_spares_no_friend():
    story = struck(
        "after: 2, to: zone, gain: {marks: 5}",
        "tactics: {actions: {do: retreat, if: round == 1}}",
        hero="tactics: {target: foe}",
        other="",
        party="[hero, {use: other, id: friend, zone: 2}]",
        enemy="[{use: foe, zone: 2}, {use: other, zone: 2}]",
    )
    assert story.when("fuse_ends") == [3]
    assert [story.marks(name) for name in ("hero", "foe", "friend", "other")] == [0, 1, 5, 5]


def test_a_fuse_burns_on_after_its_bearer_falls():
    hero = "weapons: [{use: bolt, uses: 1, min_damage: 2, effect: {after: 1, to: zone, gain: {marks: 5}}}]"
    enemy = "[{use: foe, zone: 2}, {use: other, zone: 2}]"
    frail = "boxes: {temporary: 1, critical: 0}"
    assert play(f"{hero}, tactics: {{target: foe}}", frail, other="", enemy=enemy, rounds=2).marks("other") == 5


def test_an_effects_damage_is_rolled_against_soak():
    story = struck("damage: 9", "soak: 2, armor: 1", rounds=1)
    assert (story.dice("damage"), story.dice("soak")) == ([0, 9], [3, 3])
    assert story.marks("foe") == 1 + max(0, story.rolls("damage")[1].hits - story.rolls("soak")[1].hits)


def test_every_copy_s_fuse_goes_off():
    bomber = "weapons: [{use: tap, uses: 1, effect: {after: 1, gain: {marks: 2}}}]"
    assert play(bomber, party="[{use: hero, count: 4}]", rounds=2).marks("foe") == 4 * (1 + 2)


def test_a_round_s_effect_that_starts_after_the_last_action_covers_the_next_turn():
    story = play("weapons: [tap], triggers: [{when: attacks, status: stunned}]", rounds=5)
    assert story.when("use", "hero") == [1, 3, 5]


def test_a_spent_or_useless_weapon_cannot_strike():
    waits = "tactics: {actions: [{do: flee, if: not can_strike}]}"
    assert play(f"weapons: [{{use: tap, uses: 2}}], {waits}", rounds=4).when("leave") == [3]
    assert play(f"weapons: [{{use: tap, only: droid}}], {waits}", rounds=4).when("leave") == [1]


CASTER = "force: {sense: 3}, boxes: {temporary: 1, critical: 0}, powers: [own]"
CHOKE = "own: {dots: {sense: 1}, kind: telekinetic, uses: 1, effect: {after: 1, gain: {marks: 2}, %s}}"


def two_casters(effect, kills, *, rounds=4, power="kind: self"):
    """`first` casts in round 1 and `second` in round 2. The foe fells those in `kills`, one a round from round 2."""
    own = f"own: {{dots: {{sense: 1}}, {power}, uses: 1, effect: {{{effect}}}}}"
    steps = ", ".join(f"{{do: attack, target: {name}, if: round == {at}}}" for at, name in enumerate(kills, 2))
    foe = f"weapons: [{{use: tap, min_damage: 2}}], resolve: 0, tactics: {{actions: [{steps}{', ' * bool(kills)}wait]}}"
    casters = {
        name: f"{CASTER}, tactics: {{actions: [{{do: power, with: own, if: round == {at}}}, wait]}}"
        for at, name in enumerate(("first", "second"), 1)
    }
    return play("weapons: [tap]", foe, rounds=rounds, powers=own, party="[first, second, hero]", **casters)


@pytest.mark.parametrize(
    ("lasts", "kills", "dice"),
    [
        ("fight", [], [4, 4, 4, 4]),
        ("fight", ["second"], [4, 4, 4, 4]),
        ("fight", ["first"], [4, 4, 4, 4]),
        ("fight", ["second", "first"], [4, 4, 4, 1]),
        (2, [], [4, 4, 4, 1]),
        (2, ["second"], [4, 4, 1, 1]),
        (2, ["first"], [4, 4, 4, 1]),
    ],
)
def test_an_effect_from_two_sources_lasts_while_either_keeps_it_up(lasts, kills, dice):
    story = two_casters(f"to: allies, lasts: {lasts}, start: {{rolls: attack, dice: +3}}", kills)
    assert story.dice("attack", "hero") == dice


@pytest.mark.parametrize(("sustained", "marks"), [("sustained: true", 0), ("", 0), ("sustained: false", 2)])
def test_a_power_s_fuse_dies_with_its_source_unless_it_is_not_sustained(sustained, marks):
    choke = CHOKE % sustained
    foe = "weapons: [{use: tap, min_damage: 2}], tactics: {target: hero}"
    assert play(CASTER, foe, rounds=2, powers=choke, other="", party="[hero, other]").marks("foe") == marks


def test_of_two_copies_fuses_only_the_fallen_one_s_dies():
    foe = "weapons: [{use: tap, min_damage: 2, uses: 1}]"
    stories = plays(6, CASTER, foe, rounds=3, powers=CHOKE % "", party="[{use: hero, count: 2}]")
    assert {story.who("leave")[0] for story in stories} == {"hero 1", "hero 2"}
    for story in stories:
        [harm] = story.of("marks", "foe")
        assert harm.target != story.who("leave")[0]


def test_a_fuse_remembers_the_attack_that_lit_it():
    hero = "weapons: [{use: bolt, attack: 6, uses: 1, shots: 3, effect: {after: 1, gain: {marks: margin}}}]"
    story = play(hero, "boxes: {temporary: 50}", rounds=2)
    hits = [roll.hits for roll in story.rolls("attack")]
    assert len(set(hits)) > 1
    assert story.marks("foe") == 3 + sum(hits)


def test_a_power_can_light_a_fuse_as_its_holder_falls():
    last = "own: {dots: {sense: 1}, kind: self, triggers: {when: falls, after: 1, to: target, gain: {marks: 3}}}"
    foe = "weapons: [{use: tap, min_damage: 2}], tactics: {target: hero}"
    assert play(CASTER, foe, rounds=2, powers=last, other="", party="[hero, other]").marks("foe") == 3


@pytest.mark.parametrize("initiative", ["each_round", "once"])
@pytest.mark.parametrize("lasts", [1, 2])
@pytest.mark.parametrize("more", ["", "after: 1", "to: self", "to: self, after: 1", "sustained: true"])
def test_a_stun_costs_as_many_turns_as_it_has_rounds_whatever_the_order(initiative, lasts, more):
    stun = f"{{use: bolt, uses: 1, effect: {{status: stunned, lasts: {lasts}, {more}}}}}"
    hero = f"weapons: [{stun}], tactics: {{target: foe}}"
    stories = plays(
        25, hero, "", f"initiative: {initiative}", rounds=5, other="", enemy="[foe, {use: other, count: 2}]"
    )
    assert {story.said("is stunned, and cannot act") for story in stories} == {lasts}
