"""What `levers` says of weapons, powers and Aspects."""

import csv
import io
import json

import pytest

import sim
from sim.report.formats.markdown import markdown
from sim.report.view import csv_text, page_of
from tests.experiments import DUEL
from tests.helpers import KNOWN_FIGHTS, scenario, stage, staged
from tests.stored_results import STORED

ZAP = "zap: {dots: {control: 1}, kind: energy, pool: 5, damage: 9, type: energy, uses: 2}"
# No luck. The foe acts second and falls at 8 marks: to 2 blows of the axe, or to 8 taps.
ARMED = {
    "hero": "force: {control: 1}, weapons: [axe, tap], aspects: [grit], powers: [zap, calm, curse],"
    " boxes: {temporary: 9, critical: 0}, tactics: {actions: [{do: power, with: zap, if: round > 20},"
    " {do: aspect, with: grit, if: round == 2}, {do: attack, with: axe}, {do: attack, with: tap}]}",
    "foe": "weapons: [tap], boxes: {temporary: 4, critical: 0}",
    "weapons": "axe: {attack: 1, damage: 0, min_damage: 4, type: melee}",
    "powers": f"{ZAP}, calm: {{dots: {{control: 1}}, kind: self, modifiers: {{rolls: resist, dice: 1}}}},"
    " curse: {dots: {control: 1}, kind: self, triggers: {when: turn_starts, gain: {marks: 1}}}",
    "aspects": "grit: {hero_points: 0, quick: true, uses: 1, effect: {lose: {marks: 1}}}",
    "rounds": 9,
}


@pytest.fixture(scope="module")
def armed():
    return sim.levers(stage(**ARMED), 30, 1)


def thing(result, owner, name, in_party=None):
    [found] = (e for e in result.gear if (e.combatant, e.name) == (owner, name) and in_party in (None, e.in_party))
    return found


def test_a_weapon_is_worth_what_it_saves_worked_by_hand(armed):
    """Six more rounds, in each of which the hero is tapped once and cursed once."""
    axe = thing(armed, "hero", "axe")
    assert (axe.use, axe.times_used.value, axe.only_weapon) == ("used", 2, False)
    assert (axe.without.win_rate.value, axe.without.rounds.value, axe.marks_spent.value) == (0, 6, 12)
    assert armed.gear[0] == axe


def test_what_was_never_used_and_what_backfires_are_named(armed):
    uses = {each.name: each.use for each in armed.gear if each.in_party}
    assert uses == {
        "axe": "used",
        "grit": "used",
        "tap": "never used",
        "zap": "never used",
        "calm": "passive",
        "curse": "passive",
    }
    grit = thing(armed, "hero", "grit")
    assert (grit.kind, grit.times_used.value, grit.marks_spent.value) == ("aspect", 1, 1)
    page = markdown(page_of(armed))
    assert "Never used: Hero's tap and zap." in page
    assert "Backfires, and hurts the party: Hero's curse." in page


def test_without_its_only_weapon_a_side_loses_its_exact_chance():
    result = sim.levers(DUEL, 3000, 1)
    wins = json.loads((KNOWN_FIGHTS / "answers.json").read_text())["full-track"]["sides.party.win_rate"]
    low, high = thing(result, "hero", "blade").without.win_rate.interval
    assert low < -wins < high
    low, high = thing(result, "foe", "cannon").without.win_rate.interval
    assert low < 1 - wins < high


def test_going_without_a_power_is_the_same_as_striking_it_off():
    def fight(powers):
        return stage(
            f"force: {{control: 1}}, weapons: [tap], powers: {powers}",
            "weapons: [tap]",
            powers=ZAP,
            rounds=30,
            sure=False,
        )

    zap = thing(sim.levers(fight("[zap]"), 100, 1), "hero", "zap")
    with_it, without = (sim.run(fight(powers), 100, 1).sides["party"].win_rate for powers in ("[zap]", "[]"))
    assert zap.without.win_rate.value == pytest.approx(without - with_it) != 0


@pytest.mark.parametrize("is_adventure", [False, True])
def test_a_stat_block_on_both_sides_is_disarmed_on_one_at_a_time(is_adventure):
    document = staged("weapons: [tap], boxes: {temporary: 1, critical: 0}", enemy="[hero]", rounds=3)
    if is_adventure:
        document |= {"party": document.pop("sides")["party"], "encounters": [{"enemies": ["hero"]}]}
    result = sim.levers(scenario(document), 20, 1)
    ours, theirs = (thing(result, "hero", "tap", in_party) for in_party in (True, False))
    assert (ours.without.win_rate.value, ours.times_used.value) == (-1, 2)
    assert (theirs.without.win_rate.value, theirs.marks_spent.value, theirs.times_used.value) == (0, -1, 1)
    assert "Enemy hero's tap" in markdown(page_of(result))


def test_an_old_record_opens_and_its_csv_columns_and_rows_come_first(armed):
    old = sim.open_result(STORED / "format-1" / "levers.json")
    assert old.gear == [] and "Never used" not in markdown(page_of(old))
    columns, rows = csv_text(old).partition("\n")[0].split(","), list(csv.DictReader(io.StringIO(csv_text(armed))))
    assert list(rows[0])[: len(columns)] == columns
    assert list(dict.fromkeys(row["kind"] for row in rows))[:3] == ["dot", "ruling", "weapon"]
    axe = next(row for row in rows if row["path"] == "combatants.hero.weapons.axe")
    assert (axe["use"], axe["times_used"], axe["change_in_marks_spent"]) == ("used", "2.0", "12.0")
