"""Names, changes and uncertainties, as a GM would say them."""

import pytest

from sim.names import noun, spoken
from sim.report.formats.figures import Mean, Points, Rate, Rounded
from sim.report.formats.page import Grid, Line, details, in_brief
from sim.report.parts.changes import PathWords
from sim.report.parts.margins import small_table
from sim.scenario.load import document_of, load_text

FIGHT = """
combatants:
  Dr. Kael Voss: {extends: padawan, stats: {dexterity: 3}, skillsets: {melee: 2}, armor: 1}
sides:
  crew: [Dr. Kael Voss, thug]
  empire:
    - {use: stormtrooper, count: 6}
    - {use: thug, count: 2}
    - {use: droideka, id: second_wave, arrives: 3}
"""


@pytest.mark.parametrize(
    ("name", "count", "written"),
    [
        ("jedi_knight", 1, "Jedi knight"),
        ("stormtrooper", 6, "Stormtroopers"),
        ("dark_jedi", 2, "Dark Jedi"),
        ("mercenary", 0, "Mercenaries"),
        ("boss", 2, "Bosses"),
        ("guards", 2, "Guards"),
        ("gunman", 2, "Gunmen"),
        ("knight_of_ren", 2, "Knights of ren"),
        ("r2-d2", 1, "R2-D2"),
        ("Kael Voss", 2, "Kael Voss"),
        ("d'Arc", 1, "d'Arc"),
        ("_", 2, "_"),
    ],
)
def test_a_name_is_written_as_people_write_it(name, count, written):
    assert spoken(name, count) == written


def test_inside_a_sentence_only_proper_names_have_capitals():
    assert [noun("battle_droid", 4), noun("sith_lord")] == ["battle droids", "Sith lord"]


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("sides.empire.stormtrooper.count", 5, "Stormtroopers: 6 → 5"),
        ("Sides.EMPIRE.Stormtrooper.Count", "+2", "Stormtroopers: 6 → 8"),
        ("sides.empire.members.0.count", 5, "Stormtroopers: 6 → 5"),
        ("sides.empire.stormtrooper.count", 6, "Stormtroopers: 6"),
        ("sides.empire.thug.count", 3, "Thugs (Empire): 2 → 3"),
        ("sides.empire.stormtrooper.cover", 1, "Stormtroopers' cover: 0 → 1"),
        ("sides.empire.second_wave.arrives", 2, "Second wave's round of arrival: 3 → 2"),
        ("sides.empire.hold_out", 4, "Empire's rounds to hold out: none → 4"),
        ("combatants.dr._kael_voss.stats.dexterity", "+1", "Dr. Kael Voss's Dexterity: 3 → 4"),
        ("combatants.Dr. Kael Voss.skillsets.melee", 3, "Dr. Kael Voss's Melee: 2 → 3"),
        ("combatants.Dr. Kael Voss.weapons.lightsaber.shots", 2, "Dr. Kael Voss's lightsaber shots: 1 → 2"),
        ("combatants.stormtrooper.tactics.play", "sensible", "Stormtrooper's level of play: as written → sensible"),
        ("weapons.blaster_rifle.pierce", 1, "Blaster rifle's pierce: 0 → 1"),
        ("rules.ones_cancel", True, "Ones cancel: no → yes"),
        ("rules", "gritty", "House rules: gritty"),
    ],
)
def test_a_change_is_named_in_words(path, value, words):
    assert PathWords(document_of(load_text(FIGHT))).change(path, value) == words


def test_a_change_to_an_adventure_names_its_fight():
    text = "party: [padawan]\nencounters:\n  - {name: The gate, enemies: [{use: thug, count: 2}], then: rest}\n"
    words = PathWords(document_of(load_text(text + "  - {name: The hall, enemies: [nexu]}")))
    assert words.change("encounters.1.enemies.thug.count", 3) == "Thugs in The gate: 2 → 3"
    assert words.change("encounters.the_gate.then", "nothing") == "Pause after The gate: rest → nothing"


def test_a_small_uncertainty_is_said_once_and_a_large_one_stays_with_its_figure():
    cells = [Rate(0.508, (0.498, 0.518)), Rate(0.3, (0.24, 0.36)), Mean(7.23, (7.17, 7.29)), Rate(0.999, (0.998, 1))]
    grid, note = small_table(Grid([*"abcd"], [cells]))
    assert list(map(str, grid.rows[0])) == ["51%", "30% ±6", "7.2", ">99%"]
    assert "a percentage by 1 point and an average by 0.1, or by the ± shown" in note.text
    assert str(Rounded(Points(-0.197, (-0.205, -0.189)))) == "-20"


def test_details_are_left_out_of_a_brief_page_which_says_so():
    answer = Line("The party wins.")
    assert in_brief([answer]) == [answer]
    assert in_brief([answer, *details(Line("More."))]) == [answer, Line("Add --details for the rest.", "aside")]
