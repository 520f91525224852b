"""Players' own Skillsets and Specialties."""

import json
from math import sqrt

import pytest

import sim
from sim.catalog.cards import card_of
from sim.scenario.load import document_of, load_document
from tests.helpers import Story, play, scenario, stage

DAX = """
combatants:
  dax:
    stats: {dexterity: 4}
    skillsets: {Gunslinger: 4, Scoundrel: 2, blasters: 1}
    specialties: {Quick Draw: 2}
    counts_as: {Gunslinger: blasters, scoundrel: [Athletics, melee, blasters], quick-draw: Blaster Pistol}
    usual_pools: true
    weapons: [blaster_pistol, vibroblade]
sides: {crew: [dax], foes: [{use: thug, count: 4}]}
"""


def test_a_small_fight_has_the_answer_worked_out_by_hand():
    """Two attacks of one die, each with a Specialty's reroll. They share the one point of Exertion.

    A die lands at difficulty d with chance (11 - d) / 10, and is rerolled on 2 to d - 1.
    At 5 that is 0.6 + 0.3 x 0.6 = 0.78, and at 6 it is 0.5 + 0.4 x 0.5 = 0.7. The foe falls to two marks.
    """
    hero = """
        skillsets: {scrapper: 1}, specialties: {dirty tricks: 1}, exertion: true, actions: 2,
        counts_as: {scrapper: [melee, blasters], dirty tricks: [tap, bolt]},
        weapons: [{use: tap, attack: melee, uses: 1}, {use: bolt, attack: blasters}]
    """
    fight = stage(" ".join(hero.split()), "boxes: {temporary: 1, critical: 0}, max_wounds: 0", sure=False)
    runs, answer = 100_000, 0.78 * 0.7
    rate = sim.run(fight, runs, 1).sides["party"].win_rate
    assert rate == pytest.approx(answer, abs=4.5 * sqrt(answer * (1 - answer) / runs))


@pytest.mark.parametrize("level", ["as_written", "sensible"])
def test_it_fights_as_one_with_the_librarys_names_does(level):
    plain = {
        "combatants.dax.counts_as": None,
        "combatants.dax.specialties": "{blaster_pistol: 2}",
        "combatants.dax.skillsets": "{blasters: 4, athletics: 2, melee: 2}",
    }
    own = sim.edit(scenario(DAX), {"party.play": level})
    same = sim.edit(own, {"combatants.dax": {key.rpartition(".")[2]: None for key in plain}})
    same = sim.edit(same, plain)
    assert sim.run(own, 300, 1).combatants["dax"].marks_dealt_mean > 0
    assert sim.run(own, 300, 1).rounds == sim.run(same, 300, 1).rounds


@pytest.mark.parametrize(
    ("sheet", "stand_in"),
    [
        ("skillsets: {a: 1, b: 3}, counts_as: {a: melee, b: melee}", "b"),
        ("skillsets: {a: 2, melee: 2}, counts_as: {a: melee}", "melee"),
        ("skillsets: {a: 0}, counts_as: {a: melee}", "a"),
        ("skillsets: {a: 1, b: 3}, counts_as: {a: [melee, b], b: a}", "b"),
        ("skillsets: {a: 2}, counts_as: {a: []}", "melee"),
    ],
)
def test_the_best_stands_in(sheet, stand_in):
    assert stage(sheet).combatants["hero"].stand_in("melee") == stand_in


def test_the_card_and_the_replay_name_the_players_own_skillset():
    fight = scenario(DAX)
    card = card_of(fight, fight.combatants["dax"])
    assert [tuple(dict(each.roll).values()) for each in card.weapons] == [
        ("dexterity + gunslinger", 8),
        ("dexterity + scoundrel", 6),
    ]
    assert (card.pools["soak"].pool, card.pools["defense"].dice) == ("endurance + scoundrel", 4)
    assert Story(sim.edit(fight, {"combatants.dax.exertion": True})).said("3 left in gunslinger") == 1
    assert Story(fight).said("dexterity + gunslinger")


@pytest.mark.parametrize(
    ("do", "skillset", "kind"), [("first_aid", "medicine", "living"), ("repair", "mechanics", "droid")]
)
def test_maneuvers_roll_it(do, skillset, kind):
    hurt = f"kind: {kind}, triggers: {{when: fight_starts, gain: {{marks: 4}}}}"
    hero = f"skillsets: {{fixer: 4}}, counts_as: {{fixer: {skillset}}}, tactics: {{actions: [{do}]}}"
    assert play(hero, party="[hero, friend]", friend=hurt).dice("skill") == [2 + 4]


def test_a_skillset_that_is_only_counted_as_can_be_in_a_pool_and_in_a_record():
    hunter = "skillsets: {hunter: 3}, counts_as: {hunter: archery}, weapons: [tap]"
    fight = stage(hunter, weapons="bow: {attack: archery, damage: 4, type: projectile}")
    armed = sim.edit(fight, {"combatants.hero.weapons": "[bow]"})
    assert Story(armed).dice("attack") == [3]
    for each in (fight, armed, scenario(DAX)):
        assert load_document(json.loads(json.dumps(document_of(each)))) == each


def test_a_skillset_and_a_specialty_may_share_a_name():
    block = stage("skillsets: {Lightsaber: 3}, specialties: {lightsaber: 1}, counts_as: {lightsaber: lightsabers}")
    assert (block.combatants["hero"].dots("lightsabers"), block.combatants["hero"].specialty("lightsaber")) == (3, 1)


def test_a_path_to_the_librarys_name_reaches_the_stand_in():
    changed = sim.edit(scenario(DAX), {"combatants.dax.skillsets.athletics": "+1"})
    assert changed.combatants["dax"].skillsets == {"gunslinger": 4, "scoundrel": 3, "blasters": 1}


def test_a_pool_that_is_written_outranks_the_usual_one():
    block = scenario(DAX.replace("usual_pools: true", "Usual Pools: yes\n    Defense: null")).combatants["dax"]
    assert (block.defense, block.resist) == (None, "resist + willpower")


@pytest.mark.parametrize(
    ("line", "column", "fix"),
    [
        ("counts_as: {gunslinger: blaster}", 29, "did you mean blasters?"),
        ("counts_as: {gunslinger: blaster_pistol}", 29, "is not a Skillset"),
        ("counts_as: {gunslinger: dexterity}", 29, "is a stat"),
        ("counts_as: {gunsligner: blasters}", 17, "did you mean gunslinger?"),
        ("counts_as: {blasters: gunslinger}", 17, "as in {gunslinger: blasters}"),
        ("counts_as: blasters", 16, "such as {gunslinger: blasters}"),
        ("specialties: {Quick Draw: 2}", 19, "counts_as: {Quick Draw: blaster_pistol}"),
        ("counts_as: {aim: blaster_pistl}\n    specialties: {aim: 1}", 22, "did you mean blaster_pistol?"),
    ],
)
def test_a_slip_gets_its_line_and_its_fix(line, column, fix):
    text = f"combatants:\n  dax:\n    skillsets: {{gunslinger: 4}}\n    {line}\n  heir: {{extends: dax}}\n"
    with pytest.raises(sim.BadInput) as refusal:
        scenario(text + "sides: {a: [dax], b: [thug]}")
    [problem] = refusal.value.problems
    assert problem.place[1:] == (4, column)
    assert fix in problem.message
