"""What `--party` leaves of a scene: its allies and its objectives."""

import pytest

import sim
from tests.helpers import scenario


def scene(goal):
    return scenario(f"""
        sides:
          crew:
            must_reach: {goal}
            members: [{{use: clone_trooper, count: 2, ally: true, zone: 4}}, {{use: smuggler, zone: 1}}, youngling]
          empire: [stormtrooper]
    """)


def labels(entries):
    return [each.label for each in entries]


def test_allies_stay_where_they_were_and_as_they_were(write):
    write("p.yaml", "weapons: {blaster_rifle: {extends: blaster_rifle, damage: 20}}\nroster: [clone_commando]")
    before = scene(6)
    after = sim.with_party(before, "p.yaml")
    newcomer, clones = after.sides["crew"].members
    assert (newcomer.zone, clones) == (1, before.sides["crew"].members[0])
    rifles = {name: after.weapons_of(block)["blaster_rifle"].damage for name, block in after.combatants.items()}
    usual = before.weapons["blaster_rifle"].damage
    assert rifles == {"clone_commando": "20", "clone_trooper": usual, "stormtrooper": usual}


def test_another_scenarios_allies_do_not_come_along(write):
    write("other.yaml", "sides: {a: [padawan, {use: wookiee, ally: yes}], b: [thug]}")
    assert labels(sim.with_party(scene(6), "other.yaml").sides["crew"].members) == ["padawan", "clone_trooper"]


def test_an_ally_whom_the_new_party_brings_is_there_once(write):
    write("p.yaml", "roster: [padawan, {use: clone_trooper, ally: true}]")
    assert sim.with_party(scene(6), "p.yaml").sides["crew"].size == 2


@pytest.mark.parametrize(
    ("goal", "party", "proper", "runners", "needed"),
    [
        ("6", "padawan,wookiee", ["padawan", "wookiee"], ["padawan", "wookiee"], 2),
        ("{zone: 6, count: 2}", "padawan", ["padawan"], ["padawan"], 1),
        ("{zone: 6, who: youngling}", "padawan", ["padawan", "youngling"], ["youngling"], 1),
        ("{zone: 6, who: youngling}", "youngling,padawan", ["youngling", "padawan"], ["youngling"], 1),
        ("{zone: 6, who: [smuggler, youngling]}", "padawan", ["padawan"], ["padawan"], 1),
        ("{zone: 6, who: clone_trooper}", "padawan", ["padawan"], ["clone_trooper"], 2),
        ("{zone: 6, who: [smuggler, youngling, clone_trooper]}", "thug", ["thug"], ["thug", "clone_trooper"], 3),
    ],
)
def test_who_must_reach_the_zone(goal, party, proper, runners, needed):
    side = sim.with_party(scene(goal), party).sides["crew"]
    assert (labels(side.proper), labels(side.runners), side.runners_needed) == (proper, runners, needed)
