"""Adventures that name scenarios as their fights, place each member, and have help."""

import json
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

import sim
from sim import BadInput
from sim.scenario.files.reader import open_text
from sim.scenario.load import document_of, load_document, subject_of
from sim.scenario.model.scenario import scenarios_in
from sim.studies.common.file_text import check_not_read

FILES = {
    "party.yaml": """
weapons:
  carbine: {extends: blaster_rifle, damage: 5}
combatants:
  Kara: {extends: padawan, tactics: {target: [boss, weakest]}}
  Dax: {extends: smuggler, weapons: [carbine, blaster_pistol]}
roster: [Kara, Dax]
""",
    "fights/dock.yaml": """
name: The dock
weapons:
  carbine: {extends: blaster_rifle, damage: 13}
  blaster_pistol: {extends: blaster_pistol, damage: 2}
combatants:
  guard: {extends: stormtrooper, armor: 4, weapons: [carbine, blaster_pistol]}
  pilot: {extends: clone_trooper, weapons: [carbine]}
  padawan: {extends: padawan, armor: 9}
rules:
  difficulty: 7
  modifiers: {name: smoke, who: empire, rolls: attack, dice: -1}
party: rebels
sides:
  empire: [{use: guard, count: 2, zone: 3, cover: 1, id: boss}]
  rebels:
    must_reach: 5
    members: [{use: pilot, ally: true, zone: 2}, {use: padawan, zone: 1, cover: 2}]
""",
    "arc.yaml": """
party: party.yaml
rules: {difficulty: 5, wound_penalty: 1}
combatants:
  guard: {extends: battle_droid, armor: 0}
  stormtrooper: {extends: stormtrooper, speed: 3}
encounters:
  - scenario: fights/dock.yaml
    party: {dax: {zone: 4, arrives: 2, start: {marks: 3}}}
    then: rest
  - escort-the-senator
  - {enemies: [guard], allies: [wookiee], party: {zone: 2, Kara: {zone: 0}, must_reach: 3}}
""",
}


@pytest.fixture
def arc(write):
    for name, text in FILES.items():
        write(f"game/{name}", text)
    return sim.load("game/arc.yaml")


def places(fight):
    return {each.label: (each.zone, each.cover, each.arrives, each.ally) for each in fight.sides["party"].members}


def damage(fight, name):
    return [each.damage for each in fight.weapons_of(fight.combatants[name]).values()]


def test_a_fight_keeps_its_files_scene(arc):
    dock, alone = arc.scenarios[0], sim.load("game/fights/dock.yaml")
    assert (dock.name, dock.party, list(dock.sides)) == ("The dock", "party", ["enemies", "party"])
    assert dock.sides["enemies"] == alone.sides["empire"]
    assert dock.sides["party"].must_reach.zone == 5
    assert places(dock) == {"Kara": (1, 2, 1, False), "Dax": (4, 2, 2, False), "pilot": (2, 0, 1, True)}
    assert (dock.rules.difficulty, dock.rules.wound_penalty, dock.rules.modifiers[0].who) == (7, 1, ["enemies"])
    assert (arc.scenarios[1].rules.difficulty, arc.scenarios[1].rules.modifiers) == (5, [])


def test_no_name_leaks_from_one_file_to_another(arc):
    dock, _, last = arc.scenarios
    library = sim.load_text("sides: {a: [smuggler, padawan], b: [stormtrooper]}")
    assert damage(dock, "Dax") == damage(last, "Dax") == ["5", library.weapons["blaster_pistol"].damage]
    assert (damage(dock, "guard"), damage(dock, "pilot")) == (["13", "2"], ["13"])
    assert dock.combatants["Kara"].armor == library.combatants["padawan"].armor
    assert (dock.combatants["guard"].armor, dock.combatants["guard"].speed, last.combatants["guard"].armor) == (4, 1, 0)


def test_a_ward_and_allies_are_in_one_fight_only(arc):
    _, escort, last = arc.scenarios
    assert places(escort) == {"Kara": (0, 0, 1, False), "Dax": (0, 0, 1, False), "senator": (0, 0, 1, True)}
    assert places(last) == {"Kara": (0, 0, 1, False), "Dax": (2, 0, 1, False), "wookiee": (2, 0, 1, True)}
    assert [each.label for each in last.sides["party"].runners] == ["Kara", "Dax"]


@pytest.mark.parametrize("name", ["hangar-ambush", "night-raid", "hold-the-line", "cantina-brawl"])
def test_with_its_own_party_a_named_fight_plays_as_its_file_does(name):
    alone = sim.load(name)
    roster = [each.model_dump(include={"use", "count", "id"}) for each in alone.sides[alone.party].members]
    [fight] = load_document({"party": roster, "encounters": [name]}).scenarios
    ours, theirs = (sim.run(each, 200, 1) for each in (fight, alone))
    assert (ours.rounds, ours.combatants) == (theirs.rounds, theirs.combatants)


def test_a_record_needs_no_other_file(arc, tmp_path):
    first = sim.run(arc, 200, 1)
    Path("record.json").write_text(first.model_dump_json())
    (tmp_path / "game").rename(tmp_path / "gone")
    assert sim.load("record.json") == arc
    assert sim.run("record.json", 200, 1).encounters == first.encounters


def test_uploads_stand_in_for_the_disk(arc):
    uploads = {Path(name).name: text for name, text in FILES.items()}
    assert subject_of(open_text(FILES["arc.yaml"], "arc.yaml", uploads)).encounters == arc.encounters
    with pytest.raises(BadInput, match=r"fights/dock\.yaml.* is not bundled"):
        subject_of(open_text(FILES["arc.yaml"], "arc.yaml", {"party.yaml": FILES["party.yaml"]}))


def test_a_variant_finds_the_files_and_never_replaces_one(arc, write):
    assert sim.load(write("again.yaml", "extends: game/arc.yaml")).encounters == arc.encounters
    with pytest.raises(BadInput, match="cannot replace it"):
        check_not_read("game/arc.yaml", Path("game/fights/dock.yaml"))


def test_start_is_for_the_first_fight(write):
    text = "party: [{use: padawan, start: {marks: 5}}]\nencounters: [{enemies: thug}, hangar-ambush, {enemies: thug}]"
    adventure = sim.load_text(text)
    swapped = sim.with_party(adventure, write("p.yaml", "roster: [{use: wookiee, start: {marks: 7}}]"))
    for each, marks in ((adventure, 5), (sim.edit(adventure, {"party.start.marks": "+1"}), 6), (swapped, 7)):
        starts = [fight.sides["party"].members[0].start for fight in each.scenarios]
        assert (starts[0].marks, starts[1:]) == (marks, [None, None])


def test_a_member_takes_the_place_of_its_namesake_in_the_file(write):
    write("a.yaml", "sides: {a: [{use: padawan, zone: 1}, {use: wookiee, zone: 4, start: {marks: 2}}], b: [thug]}")
    first, second = sim.load(write("b.yaml", "party: [wookiee, smuggler]\nencounters: [a.yaml, a.yaml]")).scenarios
    assert places(first) == places(second) == {"wookiee": (4, 0, 1, False), "smuggler": (1, 0, 1, False)}
    assert (first.sides["party"].members[0].start.marks, second.sides["party"].members[0].start) == (2, None)


def test_another_party_takes_the_places_that_have_its_names(arc, write):
    write("later.yaml", "combatants: {Kara: {extends: jedi_knight}}\nroster: [Kara, astromech]")
    last = sim.with_party(arc, "later.yaml").scenarios[2]
    assert places(last) == {"Kara": (0, 0, 1, False), "astromech": (2, 0, 1, False), "wookiee": (2, 0, 1, True)}


def test_a_party_is_the_same_under_an_older_library(write):
    write("old.yaml", "include: library-1\nsides: {a: [padawan], b: [stormtrooper]}")
    old, new = sim.load(write("arc.yaml", "party: [jedi_knight]\nencounters: [old.yaml, hangar-ambush]")).scenarios
    assert old.powers_of(old.combatants["jedi_knight"]) == new.powers_of(new.combatants["jedi_knight"])
    assert old.combatants["stormtrooper"] == sim.load("old.yaml").combatants["stormtrooper"]


@pytest.mark.parametrize(
    ("encounter", "where", "words"),
    [
        ("fights/dok.yaml", "bad.yaml:4", "did you mean fights/dock.yaml"),
        ("rest", "bad.yaml:4", "as then: rest"),
        ("{file: night-raid}", "bad.yaml:4", "write scenario:"),
        ("{enemies: thug, must_reach: 3}", "bad.yaml:4", "under party: or enemies:"),
        ("arc.yaml", "bad.yaml:4", "is an adventure"),
        ("bad.yaml", "bad.yaml:4", "is an adventure"),
        ("party.yaml", "bad.yaml:4", "is a party"),
        ("broken.yaml", "broken.yaml:2", "did you mean thug"),
        ("{scenario: [a, b]}", "bad.yaml:4", "an encounter for each"),
        ("{scenario: night-raid, enemies: thug}", "bad.yaml:4", "extends that scenario"),
        ("{scenario: night-raid, party: {Kra: {zone: 1}}}", "bad.yaml:4", "did you mean Kara"),
        ("{scenario: night-raid, party: {Kara: 3}}", "bad.yaml:4", "such as {zone: 2"),
        ("{scenario: night-raid, party: {Kara: {zone: 30}}}", "bad.yaml:4", "from 0 to 20"),
        ("{scenario: night-raid, allies: [wookie]}", "bad.yaml:4", "did you mean wookiee"),
        ("{enemies: thug, party: {Kara: {count: 0}}}", "bad.yaml:4", "can only place"),
        ("{enemies: thug, party: {arrives: 2}}", "bad.yaml:4", "under a member's name"),
        ("{enemies: thug, party: {Kara: {start: {marks: 1}}}}", "bad.yaml:4", "for the first fight"),
        ("{enemies: thug, party: {must_reach: 20}, rules: {max_rounds: 2}}", "bad.yaml:4", "cannot get from zone 0"),
        ("{scenario: fights/dock.yaml, party: {zone: 20}, rules: {max_rounds: 2}}", "bad.yaml:4", "cannot get from"),
        ("{scenario: twin.yaml}", "bad.yaml:4", "both sides field"),
    ],
)
def test_what_cannot_be_gets_its_line_and_its_fix(arc, write, encounter, where, words):
    write("game/broken.yaml", "name: Broken\nsides: {a: [padawan], b: [thgu]}")
    write("game/twin.yaml", "combatants: {Dax: {extends: thug}}\nsides: {a: [padawan], b: [Dax]}")
    write("game/bad.yaml", f"party: party.yaml\nencounters:\n  - fights/dock.yaml\n  - {encounter}\n")
    [error] = sim.check("game/bad.yaml").files[0].errors
    assert f"{Path(error.file).name}:{error.line}" == where
    assert words in error.message


def test_the_coach_and_the_rating_leave_out_allies_who_come_and_go():
    encounters = [{"enemies": "thug", "allies": ["wookiee"]}, {"enemies": "thug"}]
    adventure = load_document({"party": ["padawan"], "encounters": encounters})
    result = sim.coach(adventure, 20, 1)
    assert not [path for path in result.best.values if "wookiee" in path]
    assert sim.rate(adventure, 50, 1).adventures[0].party == "padawan"


def test_counters_and_tags_can_be_named_across_files(write):
    write("lair.yaml", "combatants: {beast: {extends: thug, tags: scaly}}\nsides: {a: [padawan], b: [beast]}")
    write(
        "party.yaml",
        """
        rules: dark-side
        combatants:
          kara:
            extends: padawan
            tags: chosen
            modifiers: {rolls: attack, if: dark_side_points > 0 and target.tag.scaly, dice: +1}
          ghost: {tags: unseen}
        roster: [{use: kara, start: {counters: {dark_side_points: 1}}}]
        """,
    )
    rules = "rules: {modifiers: {rolls: attack, if: target.tag.chosen or target.tag.unseen, dice: -1}}"
    arc = sim.load(write("arc.yaml", f"party: party.yaml\n{rules}\nencounters: [lair.yaml, night-raid, enemies: thug]"))
    assert [list(fight.counters) for fight in arc.scenarios] == [["dark_side_points"]] * 3
    assert load_document(document_of(arc)) == arc


def test_editors_accept_it(arc):
    validator = Draft202012Validator(sim.schema().json_schema)
    for document in (*map(yaml.safe_load, FILES.values()), json.loads(json.dumps(document_of(arc)))):
        validator.validate(document)
    assert not validator.is_valid({"party": "a", "encounters": [{"enemies": "thug", "party": {"Kara": {"zon": 1}}}]})


@pytest.mark.parametrize(
    ("second", "fault"),
    [
        ("rules: {counters: {rage: {most: 3}}}", "and another in"),
        ("combatants: {brute: {extends: thug, skillsets: {rage: 2}}}", "and a Skillset in"),
    ],
)
def test_a_counter_means_one_thing_throughout_an_adventure(write, second, fault):
    write("one.yaml", "rules: {counters: [rage]}\nsides: {a: [padawan], b: [thug]}")
    write("two.yaml", f"{second}\nsides: {{a: [padawan], b: [{'brute' if 'brute' in second else 'thug'}]}}")
    with pytest.raises(BadInput, match=fault):
        sim.load(write("arc.yaml", "party: [padawan]\nencounters: [one.yaml, two.yaml]"))


@pytest.mark.parametrize(
    ("fight", "level"),
    [
        ("sides: {crew: [kara], gang: [thug]}", "sensible"),
        ("party: crew\nsides: {gang: [thug], crew: {members: [kara]}}", "sensible"),
        ("party: [kara]\nencounters: [{enemies: [thug]}]", "sensible"),
        ("sides: {crew: {members: [kara], play: as_written}, gang: [thug]}", "as_written"),
        ("sides: {crew: [smuggler], gang: [kara]}", None),
    ],
)
def test_an_included_party_file_says_how_its_party_plays(write, fight, level):
    write("party.yaml", "combatants: {kara: {extends: padawan}}\nroster: [kara]\nplay: sensible")
    [played] = scenarios_in(sim.load(write("fight.yaml", f"include: [party.yaml]\n{fight}")))
    assert [side.play for side in played.sides.values() if side.play] == [level] * bool(level)
    assert played.sides[played.party].play == level
