import json
import shutil
from itertools import product

import pytest

import sim
from sim.cli import main
from sim.studies.balance.goals import read_goal
from sim.studies.measures.keys import gauge_for
from tests.helpers import KNOWN_FIGHTS, RECORDS, SQUAD
from tests.studies.test_rate import COUNT, printed

MIRROR, GUNNER = KNOWN_FIGHTS / "mirror.yaml", KNOWN_FIGHTS / "full-track.yaml"
ARMOR, DAMAGE = "combatants.foe.armor", "weapons.cannon.damage"


def wins(scenario, values, runs, seed):
    result = sim.run(sim.edit(sim.load(scenario), values), runs, seed)
    return result.sides[result.party].win_rate


@pytest.fixture(scope="module")
def brute_force():
    return {pick: wins(GUNNER, {ARMOR: pick[0], DAMAGE: pick[1]}, 3000, 1) for pick in product(range(6), range(8, 14))}


@pytest.mark.parametrize("low", [0.3, 0.5, 0.65, 0.8, 0.9])
def test_it_finds_what_brute_force_finds_with_fewer_fights(brute_force, low):
    high = low + 0.1
    fitting = [pick for pick, rate in brute_force.items() if low <= rate <= high]
    steps = {pick: abs(pick[0] - 4) + abs(pick[1] - 12) for pick in fitting}
    result = sim.balance(GUNNER, {ARMOR: "0..5", DAMAGE: range(8, 14)}, f"{low}..{high}", 3000, 1)
    assert result.reached and steps[tuple(result.best.values.values())] == min(steps.values()) == result.best.steps
    assert result.fights < 3000 * len(brute_force) / 2


def test_it_finds_the_exact_answer_of_a_known_fight():
    exact = json.loads((KNOWN_FIGHTS / "answers.json").read_text())["full-track"]["sides.party.win_rate"]
    result = sim.balance(sim.edit(sim.load(GUNNER), {ARMOR: 0}), f"{ARMOR}=0..10", exact, seed=1)
    assert result.reached and result.best.values == {ARMOR: 4} and not result.widened
    assert result.best.win_rate == pytest.approx(exact, abs=0.015)


def test_it_does_not_assume_that_results_rise_smoothly():
    scenario = sim.load_text("""
        weapons: {tap: {attack: 1, damage: 0, min_damage: 1, type: melee}}
        combatants:
          hero: {weapons: [tap], modifiers: [{rolls: attack, auto_hits: 9, if: armor == 17}]}
          foe: {soak: 0, boxes: {temporary: 1, critical: 0}}
        rules: {max_rounds: 2, botch: none, trouble: none}
        sides: {party: [hero], enemy: [foe]}
    """)
    assert sim.balance(scenario, "combatants.hero.armor=0..30", "95..100%", 500, 1).best.values == {
        "combatants.hero.armor": 17
    }


def test_the_figure_is_from_a_fresh_seed_and_run_gives_it_again():
    result = sim.balance(SQUAD, {COUNT: "10..16"}, "80%", 2000, 1)
    assert result.best.values == {COUNT: 13} and result.confirm_seed != result.seed
    assert result.best.win_rate == wins(SQUAD, result.best.values, 2000, result.confirm_seed)
    assert result.baseline.win_rate == wins(SQUAD, {}, 2000, result.confirm_seed)
    assert len(result.alternatives) == 3


def test_a_coarse_count_takes_the_closest_unless_a_tolerance_is_given():
    loose, strict = (sim.balance(SQUAD, {COUNT: "12..14"}, 0.775, 4000, 1, tolerance=each) for each in (None, 2))
    assert (loose.reached, loose.widened, loose.tolerance, loose.best.values) == (True, True, 5, {COUNT: 13})
    assert (strict.reached, strict.best.failing, strict.best.values) == (False, ["77.5%"], {COUNT: 13})


def test_a_rating_takes_the_least_change_that_has_it():
    result = sim.balance(SQUAD, {COUNT: "1..20"}, "Hard", 1000, 1)
    assert (result.best.values, result.best.rating.rating) == ({COUNT: 13}, "hard")


def test_changes_larger_than_those_shown_are_never_played():
    result = sim.balance(MIRROR, {ARMOR: "0..50"}, "0..100%", 200, 1)
    assert result.best.steps == 0 and result.tried < 10


def test_several_targets_are_met_at_once_or_the_failing_one_is_named():
    met = sim.balance(SQUAD, {COUNT: "8..16"}, ["hard", "rounds=9..10"], 1000, 1)
    assert met.reached and met.best.values == {COUNT: 11}
    unmet = sim.balance(SQUAD, {COUNT: "11..13"}, ["hard", "rounds=2..3"], 500, 1)
    assert (unmet.reached, unmet.best.failing, unmet.best.values) == (False, ["rounds=2..3"], {COUNT: 11})


def test_when_every_candidate_is_a_sure_win_the_nearest_is_the_costliest():
    result = sim.balance(sim.edit(sim.load(SQUAD), {COUNT: 1}), {COUNT: "1..6"}, 0.5, 500, 1)
    assert (result.reached, result.best.values) == (False, {COUNT: 6})


def test_the_table_shows_what_a_signed_value_comes_to(capsys):
    vary = "combatants.trooper.armor=+1..+2"
    lines = printed(capsys, "balance", SQUAD, "--vary", vary, "--target", "5%", "--runs", 200, "--seed", 1).splitlines()
    armors = {line[8:].split()[0] for line in lines if line.startswith(("Best", "Nearest", "Next", "Or", "As it is"))}
    assert armors == {"2", "3", "4"}


def test_signed_values_and_words_count_their_steps_from_what_is_there():
    result = sim.balance(MIRROR, ["rules.damage=gross,net", f"{ARMOR}=-0..+2"], 0.5, 3000, 1, tolerance=4)
    assert (result.best.values, result.best.steps) == ({"rules.damage": "net", ARMOR: "+0"}, 0)


def test_an_alternative_is_never_the_best_with_a_needless_change_added():
    result = sim.balance(SQUAD, {COUNT: "11..15", "combatants.trooper.stats.charisma": "1..3"}, "hard", 500, 1)
    assert [each.changes for each in (result.best, *result.alternatives[:2])] == [{COUNT: n} for n in (13, 12, 11)]


def test_noise_at_the_edge_of_the_tolerance_does_not_promote_a_larger_change():
    vary, edge = {ARMOR: "4..4", DAMAGE: "11..12"}, wins(GUNNER, {}, 2000, 1)
    for target in (edge - 0.0199, edge + 0.0199):  # on a fresh seed, it falls outside one of these
        result = sim.balance(GUNNER, vary, f"{target:.4f}", 2000, 1)
        assert result.reached and result.best.changes == {}


def test_no_change_is_advised_when_the_scenario_as_it_is_meets_the_target():
    met = 0
    for seed in range(8):  # the target's edge is the true win rate, so the two seeds often disagree
        result = sim.balance(MIRROR, {"combatants.hero.armor": "+0..+2"}, "50%..", 200, seed)
        assert not (result.baseline.reached and result.best.changes)
        met += result.baseline.reached
    assert met


def test_the_written_file_leaves_out_what_did_not_change(capsys, tmp_path):
    vary = ("--vary", f"{COUNT}=15", "--vary", "combatants.trooper.armor=3")
    printed(capsys, "balance", SQUAD, *vary, "--target", 0.5, "--runs", 10, "--write", tmp_path / "tuned.yaml")
    text = (tmp_path / "tuned.yaml").read_text(encoding="utf-8")
    assert text.endswith("(tuned)\ncombatants:\n  trooper: {extends: trooper, armor: 3}\n")


def test_the_search_does_not_depend_on_engine_or_workers():
    first, second = (
        sim.balance(MIRROR, f"{ARMOR}=0..3", 0.3, 30, 1, **how) for how in ({"engine": "simpy"}, {"workers": 3})
    )
    assert first == second


def test_invalid_candidates_are_reported_even_if_the_search_stops_short_of_them():
    result = sim.balance(MIRROR, "combatants.foe.force.sense=0..7", "0..100%", 50, 1)
    assert [list(each.values.values()) for each in result.skipped] == [[6], [7]]
    assert "from 0 to 5" in result.skipped[0].reason


def test_an_adventure_is_balanced_on_winning_every_fight():
    path = "encounters.3.enemies.purge_trooper.count"
    result = sim.balance(RECORDS / "temple-escape.json", {path: "1..4"}, "..60%", 200, 1)
    again = sim.run(sim.edit(sim.load(RECORDS / "temple-escape.json"), result.best.values), 200, result.confirm_seed)
    assert result.reached and result.best.win_rate == again.win_rate <= 0.6


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        *((each, "80%") for each in (0.8, "0.8", ".8", "80", " 80 % ", "win_rate=0.8", "Win Rate = 80%")),
        *((each, "70%..85%") for each in ("70..85%", "0.7..0.85", "70%-85%", "85–70")),
        ("1..5%", "1%..5%"),
        ("90%..", "90%..100%"),
        ("1", "100%"),
        (" HARD", "hard"),
        ("rating=deadly..hard", "hard..deadly"),
        ("rounds=4..", "rounds=4.."),
        ("Rounds = 4-6", "rounds=4..6"),
        ("rounds.mean=..4.5", "rounds=0..4.5"),
        *((each, "table.minutes=0..30") for each in ("minutes=..30", "Table.Minutes.value = 0-30")),
        *(
            (f"{key}=85%..", "combatants.foe.fled_rate=85%..100%")
            for key in ("combatants.foe.fled_rate", "Foe.Fled rate")
        ),
        *((f"{key}=55..65", "score=55..65") for key in ("score", "rating.score")),
        ("rating.knocked_out=..10%", "cost.anyone_out=0%..10%"),
        ("hero.turns_missed_mean=2", "combatants.hero.turns_missed_mean=2"),
    ],
)
def test_targets_are_read_as_people_type_them(typed, text):
    def read(target):
        return read_goal(target, lambda key: gauge_for(key, sim.load(MIRROR), [], "--target"))

    assert read(typed).text == text
    assert read(text) == read(typed)


@pytest.mark.parametrize(
    ("vary", "targets", "more", "message"),
    [
        (f"{ARMOR}=1..2", "hrad", {}, "did you mean hard"),
        (f"{ARMOR}=1..2", "round=4", {}, "did you mean rounds"),
        *((f"{ARMOR}=1..2", bad, {}, "cannot be") for bad in ("", "1.5", "120%", "0,8", "-0.5", "4..5..6", ">=0.8")),
        (f"{ARMOR}=1..2", "minuts=..30", {}, "did you mean minutes"),
        (f"{ARMOR}=1..2", "combatants.fo.fled_rate=85%..", {}, "did you mean combatants.foe.fled_rate"),
        (f"{ARMOR}=1..2", "combatants.foe.flee_rate=85%..", {}, "did you mean combatants.foe.fled_rate"),
        (f"{ARMOR}=1..2", "combatants.foe=85%..", {}, "after combatants.foe, go on with one of: down_rate"),
        (f"{ARMOR}=1..2", "fled_rate=85%..", {}, "combatants.hero.fled_rate or combatants.foe.fled_rate; say which"),
        (f"{ARMOR}=1..2", "minutes=30%", {}, "give a plain number"),
        (f"{ARMOR}=1..2", "foe.fled_rate=often", {}, "give a percentage"),
        (f"{ARMOR}=1..2", "encounters.1=hard", {}, "one fight, not an adventure"),
        (f"{ARMOR}=1..2", [0.5, 0.8], {}, "of one kind"),
        (f"{ARMOR}=1..2", [], {}, "say what to aim for"),
        (f"{ARMOR}=1..2", 0.5, {"tolerance": -1}, "from 0 to 100"),
        (f"{ARMOR}=1..2", "hard", {"tolerance": 3}, "single win rate"),
        ([], 0.5, {}, "say what may change"),
        ("combatants.foe.armour=1..2", 0.5, {}, "did you mean armor"),
        ("combatants.sith.armor=1..2", 0.5, {}, "nobody in this fight"),
        ("combatants.foe.force.sense=6..7", 0.5, {}, "from 0 to 5"),
        ([f"{ARMOR}=0..100", "combatants.hero.armor=0..100"], 0.5, {}, "10,201 candidates"),
    ],
)
def test_bad_input_names_its_cause(vary, targets, more, message):
    with pytest.raises(sim.BadInput, match=message):
        sim.balance(MIRROR, vary, targets, **more)


@pytest.mark.parametrize(
    ("scenario", "words", "extends"),
    [
        ("old/squad.yaml", f"--vary {COUNT}=12..13 --vary weapons.saber.damage=+1..+2", "../old/squad.yaml"),
        ("old/squad.yaml", "--vary combatants.knight.weapons.saber.pierce=0..1 --rules gritty", "../old/squad.yaml"),
        ("old/squad.yaml", "--vary rules.damage=gross --without padawan --set rules.botch=none", "../old/squad.yaml"),
        ("hangar-ambush", "--vary combatants.stormtrooper.armor=3..4 --party padawans", "hangar-ambush"),
        ("temple-escape", "--vary combatants.inquisitor.armor=4..5", "temple-escape"),
        ("temple-escape", "--vary encounters.3.enemies.purge_trooper.count=4..5", None),
    ],
)
def test_the_written_file_extends_the_old_and_gives_the_tuned_figures(
    capsys, tmp_path, monkeypatch, scenario, words, extends
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old").mkdir()
    shutil.copy(SQUAD, "old")
    common = ("--target", 0.8, "--runs", 100, "--json", "--write", "new/tuned.yaml")
    result = json.loads(printed(capsys, "balance", scenario, *words.split(), *common, "--seed", 1))
    text = (tmp_path / "new/tuned.yaml").read_text(encoding="utf-8")
    assert (f"extends: {extends}\n" in text) if extends else "extends" not in text
    ran = sim.run("new/tuned.yaml", 100, result["confirm_seed"])
    assert ran.scenario | {"name": ""} == result["tuned"] | {"name": ""}
    assert (ran.sides[ran.party] if hasattr(ran, "sides") else ran).win_rate == result["best"]["win_rate"]


@pytest.mark.parametrize("words", [["tuned.yaml"], ["child.yaml", "--force"], ["mirror.yaml", "--force"]])
def test_write_replaces_nothing_unasked_and_never_what_it_extends(capsys, tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    shutil.copy(MIRROR, ".")
    for name in ("child.yaml", "tuned.yaml"):
        (tmp_path / name).write_text("extends: mirror.yaml")
    before = {file: file.read_text() for file in tmp_path.iterdir()}
    with pytest.raises(SystemExit) as stop:
        main(["balance", "child.yaml", "--vary", f"{ARMOR}=0..1", "--target", "0.5", "--write", *words])
    assert stop.value.code == 2 and words[0] in capsys.readouterr().err
    assert {file: file.read_text() for file in tmp_path.iterdir()} == before


def test_the_page_says_which_target_fails_and_what_was_skipped(capsys):
    page = printed(capsys, "balance", SQUAD, "--vary", f"{COUNT}=0..2", "--target", "deadly", "--runs", 50)
    assert "→ 2, which misses the aim that the fight is deadly." in page and "skipped: 1 of 3" in page


def test_ctrl_c_gives_the_leaders_so_far():
    class Impatient(sim.Watcher):
        heats = 0

        def expect(self, fights):
            self.heats += 1
            if self.heats > 1:
                raise KeyboardInterrupt

    with pytest.raises(sim.Interrupted) as stop:
        sim.balance(SQUAD, {COUNT: "12..14"}, 0.8, seed=1, watcher=Impatient())
    assert stop.value.partial.partial and stop.value.partial.best.values == {COUNT: 13}
