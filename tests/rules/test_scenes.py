"""Allies, sheets as they are now, a zone to reach, and each player's evening."""

import pytest

import sim
from tests.helpers import play, stage

TAPS = "weapons: tap"
FRAIL = "boxes: {temporary: 1, critical: 0}"
SLAYS = "weapons: [{use: bolt, min_damage: 2}]"
HELPED = "[hero, {use: clone, ally: true}]"


def run(*args, **kwargs):
    return sim.run(stage(*args, **kwargs), runs=20, seed=1)


def test_an_ally_s_fall_is_no_cost():
    result = run(TAPS, f"{SLAYS}, {FRAIL}, tactics: {{target: clone}}", party=HELPED, clone=FRAIL, rounds=2)
    assert (result.sides["party"].win_rate, result.combatants["clone"].down_rate) == (1, 1)
    assert (result.cost.anyone_down.value, result.cost.boxes_spent.value) == (0, 0)
    assert list(result.evening) == ["hero"]


def test_allies_cannot_win_without_the_party():
    story = play(FRAIL, f"{SLAYS}, tactics: {{target: hero}}", party=HELPED, clone=TAPS, rounds=5)
    assert (story.winner, story.rounds, story.end("clone").marks_left) == ("enemy", 1, 20)


def test_a_fight_starts_from_the_sheets_as_they_are():
    start = "{marks: 12, wounds: 1, stress: 3, traumas: 1, focus: 2, hero_points: 4}"
    first = play("force: {control: 1}", party=f"[{{use: hero, start: {start}}}]").sheets("hero")[0]
    assert (first.marks_left, first.wounds, first.stress, first.traumas) == (8, 1, "///..", 1)
    assert (first.focus, first.full_focus, first.hero_points) == (2, 5, 4)


@pytest.mark.parametrize(("rounds", "wounded", "wounds"), [(1, 0, 1), (2, 1, 2)])
def test_only_new_wounds_are_a_cost(rounds, wounded, wounds):
    result = run("", TAPS, party="[{use: hero, start: {marks: 18, wounds: 1}}]", rounds=rounds)
    assert (result.cost.anyone_wounded.value, result.cost.wounds.value) == (wounded, wounded)
    assert result.combatants["hero"].wounds_mean == wounds


@pytest.mark.parametrize(("zone", "rounds"), [(0, 1), (2, 1), (3, 2), (6, 3)])
def test_runners_cover_twice_their_speed_in_a_turn(zone, rounds):
    story = play(TAPS, party=f"{{members: [hero, hero], must_reach: {zone}}}", rounds=9)
    assert (story.winner, story.rounds) == ("party", rounds)
    assert (story.end("hero 2").state, story.targets("hero 1")) == ("reached", [])


@pytest.mark.parametrize(("count", "winner"), [(1, "party"), (2, "enemy")])
def test_a_side_loses_once_too_few_are_left_to_get_there(count, winner):
    party = f"{{members: [hero, hero], must_reach: {{zone: 4, count: {count}}}}}"
    story = play(FRAIL, "weapons: [{use: bolt, min_damage: 2, range: 9}]", party=party, rounds=9)
    assert story.winner == winner


def test_only_those_named_run_and_their_own_steps_come_first():
    party = "{members: [hero, guard], must_reach: {zone: 2, who: hero}}"
    story = play(f"{TAPS}, tactics: {{actions: [{{do: attack, if: round < 3}}]}}", party=party, guard=TAPS, rounds=9)
    assert (story.rounds, story.when("use", "hero"), story.when("use", "guard")) == (3, [1, 2], [1, 2])


def test_running_away_does_not_hold_a_door():
    sides = {"party": "{members: [{use: hero, zone: 4}], hold_out: 5}", "enemy": "{members: [foe], must_reach: 4}"}
    result = run("tactics: {actions: [retreat]}", rounds=9, **sides)
    assert (result.sides["enemy"].win_rate, result.endings.lost_by_objective.value) == (1, 1)


def test_a_party_that_flees_was_not_wiped_out():
    endings = run("tactics: {actions: [flee]}").endings
    assert (endings.fled.value, endings.wiped_out.value) == (1, 0)


def test_each_player_s_evening_and_the_time_at_the_table():
    """The padawan acts in round 1 and falls. The hero gives the foe's other seven marks, in rounds 1 to 7."""
    foe = "weapons: [{use: bolt, min_damage: 2, uses: 1}], boxes: {temporary: 4, critical: 0}"
    foe += ", tactics: {target: padawan}"
    result = run(TAPS, foe, party="[padawan, hero]", padawan=f"{TAPS}, {FRAIL}", rounds=9)
    padawan, hero = result.evening["padawan"], result.evening["hero"]
    assert (padawan.harm_dealt.value, hero.harm_dealt.value) == (1 / 8, 7 / 8)
    assert (padawan.harm_taken.value, hero.harm_taken.value) == (1, 0)
    assert (padawan.usual_round, padawan.sits_out.value, hero.usual_round) == (1, 7 - 1, None)
    assert result.combatants["padawan"].turns_missed_mean == 7 - 1
    turns, rolls = 1 + 7 + 6, 1 + 7 + 1
    assert result.table.rolls.value == rolls
    assert result.table.minutes.value == pytest.approx((20 * turns + 10 * rolls) / 60)


@pytest.mark.parametrize(
    ("party", "hero", "message"),
    [
        ("[{use: hero, start: {marks: 21}}]", "", "its track holds 20 marks, so 21 is too many; write 20 or fewer"),
        ("[{use: hero, start: {marks: 20}}]", "", "a full track would have become a Wound"),
        ("[{use: hero, start: {marks: 20, wounds: 3}}]", "", "is out before the fight starts"),
        ("[{use: hero, start: {focus: 1}}]", "", "its full Focus is 0"),
        ("[{use: hero, start: {stress: 1}}]", "kind: droid", "a droid has no Stress"),
        ("[{use: hero, ally: true}]", "", "has only allies in it"),
        ("{members: [hero], must_reach: 3}", "speed: 0", "hero cannot move, so it can never reach zone 3"),
        ("{members: [hero], must_reach: 3}", "", "cannot get from zone 0 to zone 3 by round 1"),
        ("{members: [hero], must_reach: {zone: 1, count: 2}}", "", "2 must get there, but only 1 will try"),
        ("{members: [hero], must_reach: {zone: 1, who: foe}}", "", "no member is"),
    ],
)
def test_an_impossible_scene_is_refused(party, hero, message):
    with pytest.raises(sim.BadInput, match=message):
        stage(hero, party=party)
