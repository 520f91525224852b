"""Conditions and crowds at their extremes."""

import pytest

from sim.engine.pack.fight import pack
from tests.helpers import play, stage


@pytest.mark.parametrize("last", [1, 2])
def test_the_deepest_amount_can_be_packed_in_two_conditions(last):
    hero = f"weapons: [tap], tactics: {{actions: [{{do: wait, if: {'-' * 288}round <= {last}}}]}}"
    assert play(hero, "boxes: {temporary: 5}", rounds=3).when("wait", "hero") == list(range(1, last + 1))


def test_a_weapon_that_asks_about_its_target_arms_nobody_once_there_is_none():
    hero = "weapons: [gun], triggers: [{when: fells_enemy, if: armed, gain: {marks: 1}}]"
    gun = "gun: {attack: 1, damage: 0, min_damage: 2, type: blaster, if: target.droid or true}"
    story = play(hero, "boxes: {temporary: 1, critical: 0}", weapons=gun)
    assert (story.winner, story.marks("hero")) == ("party", 0)


@pytest.mark.parametrize(("entries", "is_crowd"), [(2, True), (40, False)])
def test_only_a_crowd_of_few_entries_is_searched_by_bands(entries, is_crowd):
    enemy = str([{"use": "foe", "count": 40 // entries}] * entries)
    faces_crowd = pack(stage(enemy=enemy)).campaign.ledgers[0].fight.party.faces_crowd
    assert faces_crowd == is_crowd
