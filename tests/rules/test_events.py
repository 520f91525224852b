"""What conditions can ask on each event, and about one's weapons."""

import json

import pytest

import sim
from sim.scenario.model.vocabulary import EVENTS_WITH_NO_ATTACK, OF_THE_ATTACK
from tests.helpers import ROOT, Story, play, stage, staged

FRAIL = "boxes: {temporary: 1, critical: 1}, max_wounds: 1, stress_boxes: 1, max_traumas: 1"
BLOW = "damage: 0, min_damage: 9, pierce: 3"
# Ways to attack, and what is true of each.
ATTACKS = {
    "weapons: [{use: saber, %s}]": "weapon.melee and weapon.saber and not weapon.ranged",
    "weapons: [{use: bolt, %s}]": "weapon.blaster and weapon.ranged and not weapon.saber",
    "weapons: [{use: slug, %s}]": "weapon.projectile and not power.energy",
    "weapons: [{use: flame, %s}]": "weapon.energy and not power.energy",
    "powers: [{use: crush, use_if: always, %s}]": "power.telekinetic and not weapon.melee",
    "powers: [{use: lightning, use_if: always, spend: 0, blast: 1, %s}]": "power.energy and weapon.energy",
    "powers: [{use: crush, kind: mind, against: nothing, use_if: always, %s}]": "power.mind",
}
OF_HARM = ("takes_marks", "wounded", "traumatized", "fells_enemy", "ally_falls", "falls")


def fires(event, condition, hero, foe=FRAIL):
    trigger = f"triggers: {{when: {event}, if: {condition}, to: self, gain: {{speed: 1}}}}"
    hero = f"force: {{control: 5}}, focus: 10, tactics: {{target: foe}}, {hero}"
    return bool(play(hero, foe, trigger, rounds=3, other="", enemy="[foe, other]").of("trigger"))


def test_every_name_of_an_attack_is_tried():
    assert [name for name in OF_THE_ATTACK if name not in f"{list(ATTACKS.values())} weapon.pierce"] == []


@pytest.mark.parametrize("event", ["attacks", "hit", "is_hit", *OF_HARM])
@pytest.mark.parametrize("attack", ATTACKS)
def test_an_event_knows_the_attack_behind_it(event, attack):
    hero = attack % (BLOW + ", harms: stress" * (event == "traumatized"))
    condition = f"{ATTACKS[attack]} and weapon.pierce == 3 and margin >= 1 and hits >= 1"
    assert fires(event, condition, hero)
    assert not fires(event, f"not ({condition})", hero)


@pytest.mark.parametrize("event", OF_HARM)
def test_an_event_of_harm_knows_the_attack_roll_s_1s(event):
    harms = "stress" if event == "traumatized" else "boxes"
    assert fires(event, "ones >= 5", f"weapons: [{{use: tap, attack: 200, harms: {harms}, {BLOW}}}]")


@pytest.mark.parametrize(
    "effect", ["gain: {marks: 9}", "gain: {stress: 9}", "damage: 60", "after: 1, gain: {marks: 9}"]
)
def test_a_power_s_effect_counts_as_that_power(effect):
    hero = f"powers: [{{use: shove, spend: 0, use_if: always, effect: [{{{effect}}}]}}]"
    assert fires("fells_enemy", "power.telekinetic", hero, f"{FRAIL}".replace(": 1, stress", ": 0, stress"))


def test_a_trigger_s_harm_is_not_the_weapon_s():
    thorns = "weapons: [tap], triggers: {when: is_hit, to: target, gain: {marks: 50}}"
    rules = "triggers: {when: fells_enemy, if: %s, gain: {speed: 1}}"
    stories = [play(thorns, "weapons: [saber], max_wounds: 0", rules % test) for test in ("weapon.saber", "always")]
    assert [story.said("fells_enemy") for story in stories] == [0, 1]


def with_trigger(event, condition):
    return json.dumps(staged(f"triggers: {{name: idle, when: {event}, if: {condition}, gain: {{focus: 1}}}}"))


@pytest.mark.parametrize("event", EVENTS_WITH_NO_ATTACK)
@pytest.mark.parametrize(
    "test", ["weapon.saber", "power.mind", "weapon.pierce > 0", "margin > 1", "hits > 0", "ones == 1"]
)
def test_a_test_that_an_event_cannot_answer_is_refused(event, test):
    with pytest.raises(sim.BadInput, match=f"{test.split()[0]}. has no value on {event}"):
        sim.load_text(with_trigger(event, test))
    sim.load_text(with_trigger(f"[{event}, hit]", test))


def test_a_record_with_such_a_trigger_opens_and_says_that_it_never_fired():
    record = {"format": 1, "command": "run", "scenario": json.loads(with_trigger("turn_starts", "weapon.saber"))}
    assert 'Never fired: "idle", the trigger of hero.' in sim.run(sim.load_text(json.dumps(record)), 5, 1).warnings


def test_the_manual_says_which_events_have_no_attack():
    page = (ROOT / "docs" / "reference" / "house-rules.md").read_text(encoding="utf-8")
    [line] = (line for line in page.splitlines() if "have no attack behind them" in line)
    assert tuple(line.split("`")[1::2]) == EVENTS_WITH_NO_ATTACK


def test_a_saber_s_cleave_helps_nearly_as_much_as_any():
    def gain(condition):
        rule = {"when": "fells_enemy", "who": "party", "if": condition, "per_round": 1, "gain": {"actions": 1}}
        record = ROOT / "tests" / "pinned" / "records" / "hangar-ambush.json"
        return sim.compare(record, {"triggers": [rule]}, 2000, 1).rows[0].difference

    assert gain("always") > gain("weapon.saber") > 0.2


def asks(fact, weapons, foe="", zone=0):
    """Whether a fact holds of the hero, as the hero and as its foe see it."""
    step = "tactics: {actions: [{do: shake_it_off}, {do: recenter, if: %s}, wait]}, focus: 5"
    drained = "triggers: {when: fight_starts, lose: {focus: 5}}"
    hero, foe = f"weapons: [{weapons}], {step % fact}", f"{step % f'target.{fact}'}, {foe}"
    story = Story(stage(hero, foe, drained, enemy=f"[{{use: foe, zone: {zone}}}]"))
    assert story.who("recenter") in ([], ["hero", "foe"])
    return bool(story.of("recenter"))


@pytest.mark.parametrize(
    ("weapons", "armed", "can_strike"),
    [
        ("bolt", True, True),
        ("tap", True, False),
        ("{use: bolt, if: never}", False, False),
        ("tap, {use: bolt, if: round > 1}", True, False),
        ("{use: bolt, if: round == 1 and 1 + focus < 3}", True, True),
        ("{use: bolt, if: distance == 0}", False, False),
        ("{use: bolt, if: distance == 3}", True, True),
        ("{use: bolt, if: target.droid}", False, False),
        ("{use: bolt, only: droid}", False, False),
        ("{use: bolt, uses: 0, if: always}", False, False),
        ("{use: tap, if: target.living}", True, False),
        ("tap, {use: bolt, if: not can_strike}", True, True),
    ],
)
def test_armed_and_can_strike_heed_a_weapon_s_if(weapons, armed, can_strike):
    assert (asks("armed", weapons, zone=3), asks("can_strike", weapons, zone=3)) == (armed, can_strike)


def test_a_weapon_can_be_kept_for_when_the_others_cannot_strike():
    story = play(
        "weapons: [{use: bolt, if: not can_strike}, tap]",
        "tactics: {actions: advance}, speed: 1",
        rounds=2,
        enemy="[{use: foe, zone: 3}]",
    )
    assert [event.text.split()[-1] for event in story.of("use", "hero")] == ["bolt.", "tap."]


@pytest.mark.parametrize("condition", ["not mook", "armed and mook", "mook", "mook > 0", "max(mook, 1) > 0"])
def test_an_unknown_name_gets_one_message_however_it_is_used(condition):
    with pytest.raises(sim.BadInput, match='"mook" is not a name that conditions know'):
        stage(f'triggers: {{when: hit, if: "{condition}", gain: {{focus: 1}}}}')
