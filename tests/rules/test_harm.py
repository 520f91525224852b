"""The damage track and Wounds; Stress, Trauma and shaking it off."""

import pytest

import sim
from tests.helpers import ROOT, play, stage


def beaten(foe="", rules="", marks=1, rounds=60, harms="boxes"):
    """A blow of so many marks each round."""
    hero = f"weapons: [{{use: tap, min_damage: {marks}, harms: {harms}}}]"
    return play(hero, f"resolve: 0, {foe}", rules, rounds=rounds)


@pytest.mark.parametrize(
    ("marks", "temporary", "critical"),
    [(3, "///..", "....."), (7, "XX///", "....."), (10, "XXXXX", "....."), (16, "XXXXX", "X////")],
)
def test_marks_slash_then_cross(marks, temporary, critical):
    sheet = beaten(marks=marks, rounds=1).end("foe")
    assert (sheet.temporary, sheet.critical, sheet.marks_left) == (temporary, critical, 20 - marks)


@pytest.mark.parametrize(
    ("foe", "rules", "marks", "wounds", "falls"),
    [
        ("", "", 1, [20, 30, 36], 38),
        ("max_wounds: 0", "", 1, [], 20),
        ("max_wounds: 1", "", 1, [20], 30),
        ("boxes: {temporary: 2, critical: 0}", "", 1, [], 4),
        ("boxes: {temporary: 1}", "", 1, [12, 22, 28], 30),
        ("boxes: {critical: 2}", "", 1, [14, 18, 22], 24),  # never more X's erased than there are
        ("", "erased_x_leaves: slash", 1, [20, 25, 28], 29),
        ("", "wound_erases: [1, 2, all]", 1, [20, 22, 26], 36),
        ("", "wound_erases: [0, 0, 1]", 1, [20, 20, 20], 22),
        ("", "wound_erases: [1, 0, 0]", 1, [20, 22, 22], 22),
        ("", "", 100, [1, 2, 3], 4),
        ("", "", 7, [3, 5, 6], 7),
        ("", "wound_overflow: carries", 7, [3, 5, 6], 6),
        ("", "wound_overflow: carries", 37, [1, 1, 1], 2),
        ("", "wound_overflow: carries", 38, [1, 1, 1], 1),
        ("", "wound_overflow: carries, erased_x_leaves: slash", 25, [1, 1, 2], 2),
        ("boxes: {temporary: 500, critical: 500}", "", 100, [20, 30, 31], 32),
    ],
)
def test_when_wounds_are_taken_and_when_one_falls(foe, rules, marks, wounds, falls):
    story = beaten(foe, rules, marks)
    assert (story.when("wound"), story.rounds, story.end("foe").state) == (wounds, falls, "knocked_out")


def test_a_wound_erases_only_critical_boxes():
    assert [(s.temporary, s.critical) for s in (beaten(marks=20, rounds=n).end("foe") for n in (1, 2, 3))] == [
        ("XXXXX", "....."),
        ("XXXXX", "XX..."),
        ("XXXXX", "XXXX."),
    ]


def test_overkill_counts_as_both_dealt_and_taken():
    subject = stage("weapons: [{use: tap, min_damage: 9}]", "boxes: {temporary: 1, critical: 0}")
    hero, foe = sim.run(subject, runs=5, seed=1).combatants.values()
    assert hero.marks_dealt_mean == foe.marks_taken_mean == 9


@pytest.mark.parametrize(
    ("foe", "rules", "marks", "traumas", "breaks"),
    [
        ("", "", 1, [10, 20, 26], 28),
        ("", "third_trauma_breaks: true", 1, [10, 20, 26], 26),
        ("max_traumas: 0", "", 1, [], 10),
        ("stress_boxes: 2", "", 1, [4, 8, 12], 14),
        ("", "trauma_erases: [1, 0, 2]", 1, [10, 12, 12], 16),
        ("", "", 50, [1, 2, 3], 4),
        ("", "wound_overflow: carries", 28, [1, 1, 1], 1),
    ],
)
def test_when_traumas_are_taken_and_when_one_succumbs(foe, rules, marks, traumas, breaks):
    story = beaten(foe, rules, marks, harms="stress")
    assert (story.when("trauma"), story.rounds, story.end("foe").state) == (traumas, breaks, "succumbed")
    assert story.marks("foe") == 0


def test_succumbing_is_counted_apart_from_a_knock_out():
    subject = stage("weapons: [{use: tap, min_damage: 10, harms: stress}]", "max_traumas: 0")
    foe = sim.run(subject, runs=5, seed=1).combatants["foe"]
    assert (foe.succumbed_rate, foe.down_rate) == (1, 0)


def test_resolve_stands_in_for_soak_armor_and_shields_against_stress():
    story = play("weapons: [{use: tap, harms: stress}]", "stats: {composure: 4}, armor: 5, shield: 5")
    assert (story.dice("resolve"), story.dice("soak"), story.end("foe").stress) == ([4], [], "/....")


def test_a_droid_has_no_stress():
    rules = "triggers: [{when: round_starts, who: foe, gain: {stress: 99}}]"
    story = beaten("kind: droid", rules, rounds=5, harms="stress")
    assert (story.of("use"), story.of("stress"), story.end("foe").state) == ([], [], "standing")


def test_intimidation_is_a_social_pool_against_composure():
    hero = "stats: {charisma: 5}, skillsets: {intimidation: 2}, tactics: {actions: intimidate}"
    story = play(hero, "stats: {composure: 1}, stress_boxes: 30", "modifiers: [{rolls: attack, auto_hits: 2}]")
    assert (story.dice("attack"), story.dice("resolve")) == ([7], [1])
    assert story.end("foe").stress.count("/") == story.rolls("attack")[0].hits - story.rolls("resolve")[0].hits


def shaken(hits, gains, rounds=1):
    hero = (
        "stats: {willpower: 0}, tactics: {actions: shake_it_off}, weapons: [tap],"
        f"modifiers: {{rolls: skill, auto_hits: {hits}}}, triggers: {{when: fight_starts, gain: {{{gains}}}}}"
    )
    return play(hero, rounds=rounds)


@pytest.mark.parametrize(
    ("hits", "gains", "marks", "stress", "traumas"),
    [
        (3, "marks: 5", 2, ".....", 0),
        (3, "stress: 5", 0, "//...", 0),
        (3, "marks: 2, stress: 4", 0, "///..", 0),
        (20, "marks: 14", 4, ".....", 0),  # Critical marks stay
        (1, "stress: 10", 0, ".....", 0),
        (0, "stress: 10", 0, ".....", 1),
    ],
)
def test_shaking_it_off(hits, gains, marks, stress, traumas):
    sheet = shaken(hits, gains).end("hero")
    assert (20 - sheet.marks_left, sheet.stress, sheet.traumas) == (marks, stress, traumas)


def test_shaking_it_off_is_an_action_once_a_fight_and_only_when_there_is_cause():
    assert shaken(1, "marks: 5", rounds=3).when("use") == [2, 3]
    assert shaken(1, "marks: 0", rounds=3).when("use") == [1, 2, 3]


def test_shaking_it_off_rolls_willpower_for_those_who_list_it():
    hurt = "stats: {willpower: 4}, triggers: {when: fight_starts, gain: {marks: 5}}"
    assert play(f"{hurt}, tactics: {{actions: shake_it_off}}").dice("skill") == [4]
    assert play(hurt).dice("skill") == []


def test_marks_count_what_gets_past_the_shield_as_the_manual_says():
    hero, foe = "weapons: [{use: tap, min_damage: 9}]", "boxes: {temporary: 1, critical: 0}, shield: 4"
    figures = sim.run(stage(hero, foe), 5, 1).combatants
    assert figures["hero"].marks_dealt_mean == figures["foe"].marks_taken_mean == 5
    reference = ROOT / "docs" / "reference"
    assert "Marks that a shield takes count as neither." in (reference / "rules.md").read_text(encoding="utf-8")
    assert "whole blow" not in (reference / "commands.md").read_text(encoding="utf-8")
