"""Each bundled power, Aspect and rule set does in a fight what its description says."""

import pytest

import sim
from sim.scenario.load import checked_rules, load_definitions
from sim.scenario.model.house_rules import GRAMMAR, Rules
from tests.helpers import Story, play, plays, stage

TOUGH = "boxes: {temporary: 50, critical: 0}"
CROWD = "[{use: foe, count: 12}]"
# Every roll of a power or a Skillset succeeds, as every attack does.
SURE = "modifiers: [{rolls: [power, skill], auto_hits: 1}]"


def adept(power, more=""):
    """One who has just the dots for a power, and leaves it to the default tactics."""
    [(stat, dots)] = load_definitions().powers[power].dots.items()
    return f"force: {{{stat}: {dots}}}, focus: 10, powers: [{power}], {more}"


def hits(story):
    return story.rolls("attack", "hero")[0].hits


def spent(story):
    """The hero's Focus that went on costs, as against 1s."""
    ones = sum(e.roll.ones for e in story.of("roll", "hero") if "control" in e.roll.pool or "sense" in e.roll.pool)
    return 10 - story.end("hero").focus - ones


def struck(story):
    return {event.actor for event in story.of("marks")}


def test_shove_throws_an_enemy_back_and_tires():
    story = play(adept("shove"))
    assert (story.end("foe").zone, story.end("foe").statuses, spent(story)) == (1, ["knocked_down"], 1)


def test_pull_drags_an_enemy_out_of_cover():
    story = play(adept("pull", "weapons: [tap]"), party="[hero, foe]", enemy="[{use: far, zone: 2, cover: 2}]", far="")
    assert (story.end("far").zone, story.end("far").cover, spent(story)) == (0, 0, 1)


def test_surge_adds_two_dice_to_a_melee_attack_and_its_damage():
    story = play(adept("surge", "weapons: [tap]"), TOUGH, rounds=2)
    assert (story.dice("attack"), story.dice("damage"), spent(story)) == ([1, 3], [0, 2], 1)


@pytest.mark.parametrize(
    ("power", "zone", "caught", "damage", "cost"),
    [
        ("hurl", 2, 1, 7, 0),
        ("crush", 2, 1, 12, 0),
        ("lightning", 2, 2, 15, 1),
        ("fire", 1, 4, 11, 1),
        ("hurl_anything", 3, 6, 11, 1),
        ("collapse", 4, 10, 14, 3),
        ("conjure_energy", 4, 1, 16, 0),
    ],
)
def test_a_damaging_power_has_its_reach_blast_and_cost(power, zone, caught, damage, cost):
    story = play(adept(power, "speed: 0"), TOUGH, enemy=f"[{{use: foe, count: 12, zone: {zone}}}]")
    assert (story.dice("damage"), spent(story)) == ([damage] * caught, cost)
    assert not play(adept(power, "speed: 0"), enemy=f"[{{use: foe, count: 12, zone: {zone + 1}}}]").of("use")


def test_crush_ignores_defense_and_armor():
    story = play(adept("crush"), "defense: 10, armor: 8")
    assert (story.dice("defense"), story.dice("soak")) == ([], [0])


def test_fire_burns_again_a_round_later():
    story = play(adept("fire").replace("[fire]", "[{use: fire, uses: 1}]"), TOUGH, enemy=CROWD, rounds=2)
    assert story.dice("damage") == [11] * 4 + [8] * 4


def test_snatch_disarms_for_two_rounds():
    hero = adept("snatch").replace("[snatch]", "[{use: snatch, uses: 1}]")
    assert play(hero, "weapons: [tap]", party="[hero, pal]", pal="", rounds=3).when("use", "foe") == [3]


def test_wave_fells_four_with_a_mark_for_each_hit_up_to_four():
    for story in plays(10, adept("wave", "skillsets: {telekinesis: 4}"), "soak: 20", enemy=CROWD):
        assert [story.marks(name) for name in struck(story)] == [min(hits(story), 4)] * 4
        assert all(story.end(name).statuses == ["knocked_down"] for name in struck(story))


def test_leap_crosses_three_zones_and_still_attacks():
    story = play(adept("leap", "weapons: [tap]"), enemy="[{use: foe, zone: 3}]")
    assert (story.end("hero").zone, story.marks("foe"), spent(story)) == (3, 1, 0)


def test_quick_push_opens_the_guard_for_the_attack_that_follows():
    story = play(adept("quick_push", "weapons: [tap]"), "defense: 10")
    assert (story.dice("attack"), story.dice("defense"), story.dice("damage")) == ([3, 1], [], [4, 0])


def test_heal_erases_a_mark_for_each_hit_once_a_fight():
    story = play(adept("heal", "triggers: [{when: fight_starts, gain: {marks: 18}}]"), rules=SURE, rounds=3)
    [roll] = story.rolls("power")
    assert story.end("hero").marks_left == 2 + roll.hits


def test_dismantle_takes_only_droids_apart():
    story = play(adept("dismantle"), f"kind: droid, soak: 20, shield: 20, {TOUGH}")
    assert story.marks("foe") == 3 * hits(story)
    assert not play(adept("dismantle")).of("use")


AMBUSHED = "[{use: hero, surprised: true}]"


def test_a_bad_feeling_escapes_surprise_on_a_hit():
    stories = plays(20, adept("bad_feeling", "weapons: [tap]"), party=AMBUSHED)
    acted = [bool(story.of("use")) for story in stories]
    assert acted == [story.rolls("power")[0].hits > 0 for story in stories]
    assert set(acted) == {True, False}


def test_a_veiled_enemy_gives_no_bad_feeling():
    story = play(adept("bad_feeling", "weapons: [tap]"), adept("veil_presence"), SURE, party=AMBUSHED)
    assert not story.of("use")


def test_danger_sense_is_never_surprised_and_quick_off_the_mark():
    story = play(adept("danger_sense", "weapons: [tap]"), adept("veil_presence"), "initiative: once", party=AMBUSHED)
    assert (story.marks("foe"), story.dice("initiative", "hero")) == (1, [6])


def test_fear_is_two_stress_a_hit_and_is_lost_on_droids():
    story = play(adept("project_fear"), "resolve: 0, stress_boxes: 20")
    assert story.end("foe").stress.count("/") == 2 * hits(story)
    assert not play(adept("project_fear"), "kind: droid").of("use")


def test_a_wish_eases_the_stress_of_a_friend():
    pal = "stress_boxes: 20, triggers: [{when: fight_starts, gain: {stress: 10}}]"
    story = play(adept("project_wish"), rules=SURE, party="[hero, pal]", pal=pal)
    assert story.end("pal").stress.count("/") == 10 - story.rolls("power")[0].hits


def test_true_sight_sees_through_cover_and_veils():
    def difficulty(hero):
        story = play(hero, adept("veil_from_living"), enemy="[{use: foe, zone: 1, cover: 2}]")
        return story.rolls("attack")[0].difficulty

    assert difficulty(adept("true_sight", "weapons: [bolt]")) == 6
    assert difficulty("weapons: [bolt]") == 9
    assert difficulty("kind: droid, weapons: [bolt]") == 8


def test_foresight_adds_two_dice_of_defense():
    assert play(adept("foresight", "defense: 3"), "weapons: [tap]").dice("defense") == [5]


def test_an_illusion_spoils_the_aim_of_three():
    story = play(adept("illusion"), "resolve: 0, weapons: [tap]", enemy="[{use: foe, count: 4}]")
    assert sorted(roll.difficulty for roll in story.rolls("attack")[1:]) == [6, 8, 8, 8]


def test_reading_the_odds_rerolls_one_die():
    hero = adept("read_the_odds", "weapons: [{use: tap, attack: 10}]")
    rolls = play(hero, TOUGH, rounds=10).rolls("attack")
    assert max(sum(a != b for a, b in zip(roll.thrown, roll.faces, strict=True)) for roll in rolls) == 1


def test_absorbing_energy_gives_focus():
    hero = adept("absorb_energy", "resist: 20, triggers: [{when: fight_starts, lose: {focus: 5}}]")
    story = play(hero, adept("lightning"))
    assert (story.dice("resist"), story.end("hero").focus) == ([23], 7)


def test_a_closed_mind_feels_no_fear():
    story = play(
        adept("closed_mind", "resolve: 0"),
        adept("project_fear", "tactics: {actions: [{do: power, with: project_fear}]}"),
    )
    assert (story.who("immune"), story.of("stress")) == (["hero"], [])


@pytest.mark.parametrize(("kind", "shot_in"), [("living", [2]), ("droid", [1, 2])])
def test_one_who_vanishes_is_hidden_from_the_living_until_it_strikes(kind, shot_in):
    foe = f"kind: {kind}, weapons: [bolt]"
    story = play(adept("vanish", "weapons: [tap]"), foe, enemy="[{use: foe, zone: 3}]", rounds=2)
    assert story.when("use", "foe") == shot_in
    assert story.dice("attack", "hero") == [3 if kind == "living" else 1]


@pytest.mark.parametrize("power", ["crush", "lightning", "project_fear"])
def test_immunity_stops_every_kind_of_power(power):
    foe = adept(power, f"tactics: {{actions: [{{do: power, with: {power}}}]}}")
    story = play(adept("force_immunity", "resolve: 0"), foe)
    assert (story.who("immune"), story.of("hit")) == (["hero"], [])
    assert "wary" in story.end("hero").statuses


def test_a_thermal_detonator_burns_a_whole_zone_a_round_later():
    story = play("weapons: [thermal_detonator]", TOUGH, enemy="[{use: foe, count: 3, zone: 2}]", rounds=2)
    assert (story.dice("damage"), story.when("caught")) == ([14] * 3, [2] * 3)
    assert not play("weapons: [thermal_detonator]").of("use")


def hero_with(aspect, more=""):
    return f"hero_points: 1, aspects: [{aspect}], weapons: [tap], {more}"


def test_never_give_up_erases_six_marks():
    story = play(hero_with("never_give_up", "triggers: [{when: fight_starts, gain: {marks: 15}}]"))
    assert (story.end("hero").marks_left, story.end("hero").hero_points) == (11, 0)


def test_one_with_the_force_gives_four_focus():
    hero = hero_with("one_with_the_force", "focus: 6, triggers: [{when: fight_starts, lose: {focus: 5}}]")
    assert play(hero).end("hero").focus == 5


def test_shoot_first_gives_a_second_attack():
    assert play(hero_with("shoot_first")).marks("foe") == 2


def test_a_born_leader_lends_allies_two_dice():
    story = play(hero_with("born_leader"), party="[hero, {use: pal, count: 2}]", pal="weapons: [tap]")
    assert story.dice("attack") == [1, 3, 3]


def test_fury_trades_defense_for_damage():
    story = play(hero_with("fury", "defense: 5, triggers: [{when: fight_starts, gain: {marks: 1}}]"), "weapons: [tap]")
    assert (story.dice("damage", "hero"), story.dice("defense")) == ([4], [3])


def under(rules, *args, **kwargs):
    return Story(sim.with_rules(stage(*args, **kwargs), rules))


def test_as_written_states_every_default():
    rules, table_pace = checked_rules("as-written"), ("seconds_per_turn", "seconds_per_roll")
    assert rules.model_dump() == Rules().model_dump()
    assert rules.model_dump(exclude_unset=True) == Rules().model_dump(exclude={*GRAMMAR, *table_pace})
    assert checked_rules("gritty+storyteller-dice+as-written").model_dump() == Rules().model_dump()


def test_darkness_hinders_only_the_party():
    assert [r.difficulty for r in under("darkness", "weapons: [tap]", "weapons: [tap]").rolls("attack")] == [8, 6]


def test_tens_explode_on_attack_and_damage():
    story = under("exploding-tens", "weapons: [{use: tap, attack: 60, damage: 60}]", "soak: 60")
    for roll in (*story.rolls("attack"), *story.rolls("damage")):
        assert len(roll.faces) == 60 + roll.faces.count(10) > 60
    assert len(story.rolls("soak")[0].faces) == 60


def test_a_botch_costs_the_next_action():
    story = under("costly-botches", "weapons: [tap]", TOUGH, sure=False, rounds=60)
    lost = {round + 1 for round in story.when("botch")}
    assert lost and story.when("use") == [round for round in range(1, 61) if round not in lost]


@pytest.mark.parametrize("rules", ["focus-for-felling", "cinematic"])
def test_felling_an_enemy_gives_the_party_focus(rules):
    hero = "focus: 5, weapons: [{use: tap, min_damage: 2}], triggers: [{when: fight_starts, lose: {focus: 5}}]"
    assert under(rules, hero, "boxes: {temporary: 1, critical: 0}", enemy=CROWD, rounds=3).end("hero").focus == 3


def test_a_wound_starts_the_second_phase_of_the_sith():
    sith = "weapons: [tap], powers: [], defense: 0, actions: 1, extends: sith"
    hero = "weapons: [{use: tap, min_damage: 10, uses: 2, attack: 30}]"
    assert play(hero, sith, rounds=3).when("use", "foe") == [1, 2, 2, 3, 3]


@pytest.mark.parametrize(("pierce", "auto_hits"), [(0, 3), (2, 1), (5, 0)])
def test_solid_armor_gives_hits_in_place_of_dice(pierce, auto_hits):
    [soak] = under("solid-armor", f"weapons: [{{use: tap, pierce: {pierce}}}]", "soak: 2, armor: 3").rolls("soak")
    assert (len(soak.thrown), soak.auto_hits) == (2, auto_hits)


def test_a_second_attack_has_two_dice_fewer_on_each():
    assert under("second-attack", "weapons: [{use: tap, attack: 6}]").dice("attack") == [4, 4]


def test_an_ally_falling_is_a_mark_of_stress():
    story = under("morale", "weapons: [{use: tap, min_damage: 20}]", "max_wounds: 0", enemy="[{use: foe, count: 3}]")
    assert [event.sheets[event.actor].stress for event in story.of("stress")] == ["/...."] * 2


def test_a_hit_with_style_adds_two_dice_of_damage():
    story = under("with-style", "weapons: [{use: tap, attack: 4}]", TOUGH, rounds=20)
    assert story.dice("damage") == [2 if roll.hits >= 4 else 0 for roll in story.rolls("attack")]
    assert set(story.dice("damage")) == {0, 2}


def test_redirect_sends_the_bolt_back():
    story = under("redirect", "force: {control: 1}, deflect: 30", "weapons: [bolt]")
    assert (story.marks("hero"), story.marks("foe")) == (0, 1)


@pytest.mark.parametrize(("control", "cuts"), [(1, 1), (2, 0)])
def test_a_saber_is_safe_from_control_two(control, cuts):
    hero = f"force: {{control: {control}}}, weapons: [saber]"
    story = under("unsafe-sabers", hero, TOUGH, sure=False, rounds=60)
    assert story.of("botch") and story.marks("hero") == cuts * len(story.of("botch"))
