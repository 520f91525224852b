"""An adventure's chain of fights, and its ratings."""

import json

import pytest

import sim
from sim.web.editing import Editing
from sim.web.outline import outline
from tests.web.table import CREW, PATROL
from tests.web.test_scene import Form, example

RAID = """\
party: crew.yaml
rules: [darkness, gritty]
combatants:
  boss: {extends: pirate, armor: 3}
encounters:
  - name: Door   # first
    party: {zone: 1, kessa: {zone: 2, cover: 1}}
    allies: [clone_trooper]
    rules: morale
    enemies: [boss, {use: pirate, count: 3}]
    then: rest
  - patrol.yaml   # second
"""


def fights(form):
    return outline(form.document)["adventure"]["fights"]


def rated(client, document, runs=200):
    lines = client.post("/api/adventure", json=dict(document) | {"seed": 3, "runs": runs}).text
    return json.loads(lines.splitlines()[-1])


def test_fights_are_added_moved_paused_and_removed():
    form = Form(RAID, crew=CREW, patrol=PATROL).do("add_fight", name="first-mission")
    for _ in range(2):  # the second finds another fight there
        form.do("move_fight", index=2, fight="First mission", by=-1)
    form.do("pause", index=1, fight="First mission", then="breather", mends=True)
    assert [(each["name"], each["file"], each["then"], each["mends"]) for each in fights(form)] == [
        ("Door", None, "rest", False),
        ("First mission", None, "breather", True),
        ("Patrol", "patrol.yaml", "nothing", False),
    ]
    for _ in range(2):
        form.do("remove_fight", index=1, fight="First mission")
    assert form.document.text == RAID


def test_another_party_takes_the_old_one_s_places_away():
    form = Form(example("long-night")).do("adventure_party", name="scoundrels")
    assert outline(form.document)["adventure"]["roster"] == "Smuggler, Wookiee and Astromech"


def test_the_ratings_are_those_of_rate(client):
    shown, expected = rated(client, Form(example("temple-escape")).document), sim.rate("temple-escape", 200, 3)
    assert shown["is_final"] and shown["win_rate"] == expected.adventures[0].win_rate
    for fight, each in zip(shown["fights"], expected.encounters, strict=True):
        assert (fight["fresh"]["score"], fight["worn"]["score"]) == (each.score, each.worn.score)
        assert fight["reached"]["interval"] == list(each.reached.interval)


def test_what_cannot_be_rated_is_refused_at_once(client):
    crowd = "party: padawans\nencounters: [{enemies: [{use: stormtrooper, count: 400}]}]"
    for text, why in ((PATROL, "not an adventure"), (crowd, "past this page's limit")):
        answer = client.post("/api/adventure", json={"text": text, "seed": 1, "runs": 10})
        assert answer.status_code == 422 and why in answer.text


@pytest.mark.parametrize(
    "text", [RAID, example("temple-escape"), example("long-night")], ids=["own", "inline", "named"]
)
def test_a_fight_that_is_put_on_the_shelf_leaves_the_adventure_s_figures_alone(client, text):
    form = Form(text, crew=CREW, patrol=PATROL)
    before = rated(client, form.document)
    for at, fight in enumerate(fights(form)):
        if not fight["file"]:
            aim = {"index": at, "fight": fight["name"]}
            copy = Editing(**dict(form.document), edit={"do": "copy_out_fight", **aim}).edited().text
            form.document.files[f"{at}.yaml"] = copy
            form.do("name_fight", **aim, file=f"{at}.yaml")
    after = rated(client, form.document)
    assert all(each["file"] for each in after["fights"])
    assert [each["worn"] for each in after["fights"]] == [each["worn"] for each in before["fights"]]


def test_an_adventure_is_mended_when_one_of_its_fights_leaves_the_shelf():
    form = Form(RAID, crew=CREW)
    assert outline(form.document)["repair"] == ["Do without patrol.yaml."]
    assert [each["name"] for each in fights(form.do("repair"))] == ["Door"]


def test_an_adventure_is_mended_though_a_fight_of_it_still_has_to_be():
    form = Form("party: crew.yaml\nencounters: [patrol.yaml]\n", patrol="include: crew.yaml\n" + PATROL)
    assert form.do("repair").document.text == "party: knight-and-padawan\nencounters: [patrol.yaml]\n"
