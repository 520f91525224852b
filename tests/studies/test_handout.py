"""The handout: cards that agree with the engine, dials that do what they say, and a page that prints."""

import json
import re

import pytest

import sim
from sim.report.view import document_text, html_report
from sim.scenario.model.scenario import scenarios_in
from sim.studies.handout.cards import cards_of
from sim.studies.handout.dials import ideas_for
from sim.studies.handout.tuning import turn
from tests.generate import document
from tests.helpers import Story, scenario
from tests.report.test_reports import Html
from tests.stopping import Impatient
from tests.stored_results import NAMES, TITLE

RAID = """
    include: [library-1]
    combatants:
      grunt: {extends: stormtrooper}
      veteran: {extends: grunt, armor: 3}
      chief:
        extends: purge_trooper
        tags: [boss]
        triggers: [{name: rage, when: takes_marks, once: true, set: {actions: 2}}]
    sides:
      jedi: [jedi_knight, padawan]
      empire:
        - {use: grunt, count: 4, zone: 1}
        - {use: veteran, count: 2, zone: 2, cover: 1}
        - chief
        - {use: battle_droid, count: 4, zone: 2, arrives: 4}
"""
DUEL = """
    weapons:
      pike: {attack: dexterity + melee, damage: 4 + strength, type: melee, difficulty: 7}
    powers:
      blast:
        {dots: {control: 1}, kind: energy, pool: control + melee, damage: 2 + control, spend: 2, uses: 1, quick: true,
         use_if: always}
      poise: {dots: {control: 1}, kind: self, modifiers: [{rolls: defense, dice: 2}]}
    combatants:
      hero: {weapons: [{use: pike, attack: 30}], boxes: {temporary: 99}, soak: 0}
      foe:
        stats: {dexterity: 5, strength: 3, endurance: 4}
        force: {control: 4}
        skillsets: {brawler: 4}
        counts_as: {brawler: melee}
        boxes: {temporary: 99}
        defense: dexterity + 1
        armor: 3
        weapons: [pike]
        powers: [blast, poise]
        modifiers: [{rolls: damage, dice: 1}, {rolls: attack, auto_hits: 1}]
    sides:
      party: [hero]
      enemies: [{use: foe, start: {wounds: 1}}]
"""


@pytest.fixture(scope="module")
def raid():
    return sim.handout(scenario(RAID), 1000, 1)


@pytest.mark.parametrize(
    ("rules", "attack"),
    [
        ({}, 9),
        ({"pool_cap": 6, "difficulty": 5}, 6),
        ({"wound_penalty": 2}, 7),
        ({"modifiers": [{"rolls": "all", "who": "enemies", "dice": -3, "difficulty": 1, "auto_hits": 1}]}, 6),
        (
            {
                "modifiers": [
                    {"rolls": "attack", "who": "party", "dice": 5},
                    {"rolls": "all", "if": "round > 1", "dice": 5},
                ]
            },
            9,
        ),
    ],
)
def test_a_card_has_the_dice_that_the_engine_rolls(rules, attack):
    fight = sim.edit(scenario(DUEL), {"rules": rules | {"max_rounds": 1, "botch": "none", "trouble": "none"}})
    [card], story = cards_of(fight), Story(fight)
    pike, blast = card.moves
    on_card = {name: [card.rolls[name]] for name in ("initiative", "defense", "soak")}
    on_card |= {"attack": [blast.roll, pike.roll], "damage": [blast.damage, pike.damage]}
    assert pike.roll.dice == attack
    for purpose, rolls in on_card.items():
        rolled = [(len(each.thrown), each.difficulty, each.auto_hits) for each in story.rolls(purpose, "foe")]
        assert rolled == [(each.dice, each.difficulty, each.auto_hits) for each in rolls], purpose


def test_a_card_has_a_row_of_boxes_for_each_copy_as_it_starts():
    fight = sim.edit(scenario(RAID), {"sides.empire.chief.start.marks": 3})
    cards = {card.name: card for card in cards_of(fight)}
    assert [(name, card.squads[0].count) for name, card in cards.items()] == [
        ("grunt", 4), ("veteran", 2), ("chief", 1), ("battle_droid", 4)
    ]  # fmt: skip
    track = cards["chief"].squads[0].tracks[0]
    assert (track.name, track.boxes, track.marked) == ("Temporary", 3, 3)


def test_a_sensible_enemy_s_card_names_what_it_chose():
    fight = sim.edit(
        scenario(DUEL), {"combatants.foe.tactics.play": "sensible", "powers.blast.spend": 0, "rules.max_rounds": 4}
    )
    assert sim.handout(fight, 20, 1).fights[0].cards[0].favorites == ["pike", "blast"]


def test_two_dials_each_way_and_run_gives_their_figures_again(raid, holotable, tmp_path):
    [fight], saved = raid.fights, sim.save(raid, tmp_path)[0]
    assert len(fight.easier) == len(fight.harder) == 2
    for way, dials in ((1, fight.easier), (-1, fight.harder)):
        for dial in dials:
            sets = [word for each in dial.set for word in ("--set", each)]
            again = json.loads(holotable("run", saved, "--seed", 1, "--runs", 1000, "--json", *sets).out)
            assert again["rating"]["win_rate"] == dial.win_rate
            assert way * (dial.win_rate - fight.rating.win_rate) > 0
            assert dial.after.interval[0] < dial.after.interval[1] and dial.change.clear


def test_a_dial_changes_nothing_before_its_round():
    def first_rounds(subject):
        return [(each.actor, each.target, each.roll) for each in Story(subject).of("roll") if 1 <= each.round < 3]

    fight = scenario(RAID)
    timed = [idea for idea in ideas_for(fight, 6) if "round 3" in idea.words and "arrive" not in idea.words]
    assert len(timed) > 10
    before = first_rounds(fight)
    assert [idea.words for idea in timed if first_rounds(turn(fight, 0, idea).subject) != before] == []


def test_a_dial_reaches_only_those_that_it_names():
    fight = scenario(RAID)
    ideas = {idea.words: idea for idea in ideas_for(fight, 6)}
    turned = turn(fight, 0, ideas["In round 3, the grunts pull out of the fight"]).subject
    fled = {name: each.fled_rate > 0 for name, each in sim.run(turned, 50, 1).combatants.items()}
    assert fled["grunt"] and not fled["veteran"]
    assert not any("more chief" in words for words in ideas)


def test_a_fight_that_no_dial_moves_says_so():
    text = "combatants: {post: {}}\nsides: {jedi: [{use: jedi_master}], enemies: [post]}"
    result = sim.handout(scenario(text), 100, 1)
    assert result.fights[0].easier == result.fights[0].harder == []
    for way in ("easier", "harder"):
        assert f"Nothing that was tried makes this fight clearly {way}." in html_report(result)


def test_ctrl_c_leaves_the_cards_and_the_rating(raid):
    with pytest.raises(sim.Interrupted) as stop:
        sim.handout(scenario(RAID), 10**8, 1, watcher=Impatient(1))
    partial = stop.value.partial
    assert partial.partial and partial.fights[0].cards == raid.fights[0].cards
    assert partial.fights[0].rating.win_rate == sim.run(scenario(RAID), partial.runs, 1).rating.win_rate
    assert "Stopped before these were measured." in document_text(partial)


def test_ctrl_c_among_the_dials_leaves_the_whole_rating(raid):
    class AfterTheRating(Impatient):
        def advance(self, fights):
            self.left -= fights
            if self.left < 0:
                raise KeyboardInterrupt

    with pytest.raises(sim.Interrupted) as stop:
        sim.handout(scenario(RAID), 1000, 1, watcher=AfterTheRating(1000))
    [fight] = stop.value.partial.fights
    assert fight.rating == raid.fights[0].rating and fight.dials_tried is None


def test_an_adventure_has_a_section_for_each_fight_even_one_never_reached():
    text = """
        include: [library-1]
        party: [padawan]
        encounters:
          - {name: Gate, enemies: [battle_droid], then: breather}
          - {name: Throne, enemies: [{use: sith_lord, count: 3}]}
          - {name: Escape, enemies: [stormtrooper]}
    """
    page = Html(html_report(sim.handout(scenario(text), 30, 1)))
    assert page.texts["h2"] == ["1. Gate", "2. Throne", "3. Escape"]
    assert "Then comes a breather, which gives back 4 marks, 4 Stress and 2 Focus." in page.texts["li"]
    assert "never got this far in 30 tries" in page.source


def test_out_saves_html_and_markdown_in_which_names_stay_text(holotable, tmp_path):
    weapons = {"<i>": {"attack": 5, "damage": 6, "type": "melee"}}
    trait = {"name": "<u>{x}", "when": "hit", "once": True, "gain": {"armor": 1}}
    blocks = {name: {"description": "<a href=x>", "weapons": ["<i>"], "triggers": [trait]} for name in NAMES}
    sides = {"a|b": NAMES[2:], "<script>": NAMES[:3]}
    fight = tmp_path / "fight.json"
    fight.write_text(json.dumps({"name": TITLE, "weapons": weapons, "combatants": blocks, "sides": sides}))
    holotable("handout", fight, "--runs", 100, "--seed", 1, "--out", tmp_path / "out")
    files = {path.suffix: path.read_text("utf-8") for path in (tmp_path / "out").iterdir()}
    assert sorted(files) == [".csv", ".html", ".json", ".md"]
    page = Html(files[".html"])
    assert page.texts["h1"] == [TITLE] and page.links == ["data:,"] and "script" not in page.texts
    assert "<i>" in page.texts["th"] and "<a href=x>" in page.texts["em"] and "<u>{x}." in page.texts["b"]
    assert r"\<script\>" in files[".md"] and not re.search(r"(?<!\\)[<\[$]", files[".md"])


@pytest.mark.parametrize("number", range(0, 15, 3))
def test_any_scenario_has_cards_and_dials_that_can_be_played(number):
    subject = scenario(document(number))
    for at, fight in enumerate(scenarios_in(subject)):
        enemies = sum(side.size for name, side in fight.sides.items() if name != fight.party)
        assert sum(each.count for card in cards_of(fight) if card.role == "enemy" for each in card.squads) == enemies
        for idea in {idea.sort: idea for idea in ideas_for(fight, 4)}.values():
            assert turn(subject, at, idea).subject != subject, idea.words
