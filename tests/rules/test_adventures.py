"""What a party carries from one fight to the next."""

import pytest

import sim
from tests.helpers import Story, mapping, scenario, staged

FRAIL = "boxes: {temporary: 1, critical: 0}"


def adventure(ordeal, then, hero="", rules="", *, party=("hero",), second=None, **blocks):
    """The hero suffers each of `ordeal` in a first fight. The party wins both fights by holding out."""
    document = staged(f"force: {{control: 1}}, focus: 8, hero_points: 3, {hero}", "", rules, **blocks)
    del document["sides"]
    fight = {"enemies": ["foe"], "party": {"hold_out": 1}}
    suffering = {
        "triggers": [
            {"when": "fight_starts", "who": "hero", "name": str(at)} | mapping(each) for at, each in enumerate(ordeal)
        ]
    }
    encounters = [fight | {"rules": suffering} | mapping(f"then: {then}"), fight | (second or {})]
    return scenario(document | {"party": list(party), "encounters": encounters})


def at_second_fight(*args, **kwargs):
    return Story(adventure(*args, **kwargs)).of("fight")[1].sheets["hero"]


@pytest.mark.parametrize(
    ("then", "rules", "marks", "stress", "focus", "hero_points"),
    [
        ("nothing", "", 15, "X////", 1, 1),
        ("breather", "", 11, "//...", 3, 1),
        ("rest", "", 5, ".....", 8, 1),
        ("session", "", 0, ".....", 8, 3),
        ("breather", "recovery: {breather: {marks: all, focus: 0}}", 0, "//...", 1, 1),
    ],
)
def test_what_each_pause_gives_back(then, rules, marks, stress, focus, hero_points):
    ordeal = ["gain: {marks: 15, stress: 6}, lose: {focus: 7, hero_points: 2}"]
    subject = adventure(ordeal, then, rules=rules)
    sheet = Story(subject).end("hero")
    assert (20 - sheet.marks_left, sheet.stress, sheet.focus, sheet.hero_points) == (marks, stress, focus, hero_points)


PAUSES = ("nothing", "breather", "rest", "session", "rest, mends: true", "session, mends: true")


@pytest.mark.parametrize(("taken", "left"), [(1, [0] * 6), (2, [1, 1, 1, 0, 1, 0]), (3, [2, 2, 2, 1, 1, 0])])
def test_when_wounds_end(taken, left):
    ordeal = ["gain: {marks: 20}"] * taken
    assert [at_second_fight(ordeal, then).wounds for then in PAUSES] == left


@pytest.mark.parametrize(("taken", "left"), [(1, [0] * 6), (2, [1, 0, 0, 0, 0, 0]), (3, [2, 1, 1, 1, 0, 0])])
def test_when_traumas_end(taken, left):
    assert [at_second_fight(["gain: {stress: 10}"] * taken, then).traumas for then in PAUSES] == left


def test_a_new_wound_takes_the_first_free_place():
    blows = [{"when": "fight_starts", "who": "hero", "name": name, "gain": {"marks": 20}} for name in "ab"]
    story = Story(adventure(["gain: {marks: 20}"] * 2, "rest", second={"rules": {"triggers": blows}}))
    assert [event.text.split()[3] for event in story.of("wound")] == ["first", "second", "first", "third"]


@pytest.mark.parametrize(("then", "difficulty"), [("nothing", 6), ("breather", 6), ("rest", 5), ("session", 5)])
def test_a_rest_restores_exertion(then, difficulty):
    hero = "exertion: true, skillsets: {blades: 1}, weapons: [{use: tap, attack: blades}]"
    assert [roll.difficulty for roll in Story(adventure([], then, hero)).rolls("attack")] == [5, difficulty]


def test_effects_and_uses_end_with_their_fight():
    hero = "weapons: [{use: tap, attack: strength, uses: 1}]"
    story = Story(adventure(["set: {strength: 9}, start: {rolls: attack, dice: 1}"], "nothing", hero))
    assert story.dice("attack") == [10, 2]


@pytest.mark.parametrize(("then", "state"), [("nothing", "knocked_out"), ("breather", "standing")])
def test_the_fallen_stay_out_until_a_pause_gives_them_a_mark_back(then, state):
    assert at_second_fight(["gain: {marks: 2}"], then, FRAIL, party=["hero", "friend"], friend="").state == state


@pytest.mark.parametrize(
    "second",
    [
        {"party": {"hold_out": 1, "must_protect": "hero"}},
        {"enemies": {"members": ["foe"], "must_fell": "hero"}},
    ],
)
def test_one_who_starts_a_fight_down_counts_as_fallen_for_objectives(second):
    subject = adventure(["gain: {marks: 2}"], "nothing", FRAIL, party=["hero", "friend"], friend="", second=second)
    assert Story(subject).winner == "enemies"


def test_an_adventure_ends_at_the_first_fight_not_won():
    result = sim.run(adventure(["gain: {marks: 2}"], "session", FRAIL), runs=10, seed=1)
    assert [(leg.reached.value, leg.cleared.value) for leg in result.encounters] == [(1, 0), (0, 0)]
    assert result.win_rate == 0


def test_each_encounter_has_its_own_luck():
    first, second = Story(adventure([], "rest", "weapons: [{use: tap, attack: 12}]")).rolls("attack")
    assert first.thrown != second.thrown
