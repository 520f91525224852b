"""The bundled scenarios are contests, of a playable length, that raise no warning."""

import pytest

import sim
from sim.scenario.bundle import examples

ADVENTURES = ("temple-escape", "long-night")
SCENARIOS = [name for name in examples() if name not in ADVENTURES]


def test_there_are_enough_and_check_has_nothing_to_say():
    assert len(SCENARIOS) >= 12
    assert [file for file in sim.check(*examples()).files if file.errors or file.warnings] == []


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_scenario_is_a_real_contest(name):
    result = sim.run(name, 2000, 1)
    assert 0.1 < result.sides[result.party].win_rate < 0.9
    assert result.draw_rate <= 0.01
    assert 3 <= result.rounds.mean <= 8
    assert result.warnings == []


@pytest.mark.parametrize("name", ADVENTURES)
def test_an_adventure_is_a_contest_that_is_seldom_lost_at_the_start(name):
    result = sim.run(name, 2000, 1)
    assert 0.1 < result.win_rate < 0.9
    assert result.encounters[0].cleared.value > 0.9
    assert [(each.fight.draw_rate, each.fight.warnings) for each in result.encounters] == [(0, [])] * 3


def test_a_file_of_ones_own_can_build_on_the_library():
    text = """
rules: {wound_penalty: 1}
weapons:
  carbine: {attack: dexterity + blasters, damage: 7, type: blaster, range: 3}
combatants:
  veteran: {extends: stormtrooper, skillsets: {blasters: 4}, weapons: [carbine]}
  mara:
    extends: jedi_knight
    tactics:
      target: [veteran, weakest]
      focus_reserve: 1
      actions:
        - {do: recenter, if: focus <= 1}
        - {do: power, with: wave, if: enemies_here >= 3 and focus > 3}
        - {do: attack, with: lightsaber}
sides:
  jedi: [mara]
  empire:
    - {use: veteran, count: 4, zone: 2, cover: 1}
    - {use: stormtrooper, count: 4, zone: 3, arrives: 3, id: second_wave}
"""
    result = sim.run(sim.load_text(text), 500, 1)
    assert result.warnings == []
    assert result.combatants["veteran"].down_rate > 0.5
