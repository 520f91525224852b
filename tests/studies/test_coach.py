"""The coach: what it finds, what it leaves alone, and that its edits and files play as it says."""

import json
from itertools import pairwise

import pytest

import sim
from sim.report.formats.markdown import markdown
from sim.report.view import page_of
from sim.report.views.coach import advice_text
from sim.studies.coach.coach import CoachResult
from sim.studies.coach.conditions import ENGAGED, NEVER
from sim.studies.coach.ideas import Ideas
from sim.studies.coach.pieces import Action, Drop, Setting, with_piece
from sim.studies.coach.team import Team
from sim.studies.coach.words import words_for
from sim.studies.common.results import Estimate
from tests.experiments import Onlooker
from tests.helpers import ROOT, scenario

BEST_PLAY = ROOT / "tests" / "known_answers" / "best_play"
GEAR = """
    rules: {initiative: listed, botch: none, trouble: none}
    weapons:
      blade: {attack: 5, damage: 8, type: melee}
      lance: {attack: 5, damage: 10, type: melee}
      prod: {attack: 3, damage: 4, type: melee}
      gun: {attack: 4, damage: 6, type: blaster}
    combatants:
      lancer: {kind: droid, boxes: {temporary: 2, critical: 0}, weapons: [lance]}
      hulk: {kind: droid, boxes: {temporary: 5, critical: 0}, weapons: [prod]}
"""


def fight(tactics="", sides="{heroes: [hero], machines: [hulk, lancer]}", boxes=7, more=""):
    """The hero does best to fell the lancer first."""
    hero = f"{{kind: droid, boxes: {{temporary: {boxes}, critical: 0}}, weapons: [blade], tactics: {{{tactics}}}}}"
    return f"{GEAR}      hero: {hero}\n      {more}\n    sides: {sides}\n"


STUBBORN = fight("target: [hulk]")


@pytest.fixture(scope="module")
def stubborn():
    """Its coaching, and what a watcher heard of it."""
    watcher = Onlooker()
    return sim.coach(scenario(STUBBORN), 200, 1, workers=1, watcher=watcher), watcher


def played(subject, result):
    """The coached side's win rate, in the fights that the coach reported."""
    run = sim.run(subject, result.runs, result.confirm_seed)
    return run.sides[result.side].win_rate if isinstance(subject, sim.Scenario) else run.win_rate


def test_it_comes_within_two_points_of_a_best_that_takes_a_step_and_a_threshold():
    answer = json.loads((BEST_PLAY / "answers.json").read_text())["catch-breath"]
    result = sim.coach(BEST_PLAY / "catch-breath.yaml", 10_000, 1)
    assert result.before.win_rate == pytest.approx(answer["as_written"], abs=0.02)
    assert answer["best"] - 0.02 < result.best.win_rate < answer["best"] + 0.015
    assert result.best.win_rate > result.sensible.win_rate - 0.01


def test_advice_is_few_plain_words_with_its_worth_and_the_edits_give_its_figures(stubborn):
    subject, (result, watcher) = scenario(STUBBORN), stubborn
    [advice] = result.advice
    assert advice.text.startswith(("Hero: go first for", "Hero: ignore")) and advice.who == ["hero"]
    assert advice.worth.value == pytest.approx(result.best.win_rate - result.before.win_rate)
    assert 0.2 < advice.worth.interval[0] < advice.worth.value < advice.worth.interval[1]
    assert result.confirm_seed != result.seed
    for showing in (result.before, result.sensible, result.best):
        assert played(sim.edit(subject, showing.values), result) == showing.win_rate
    assert watcher.expected == watcher.played == result.fights


def test_advice_with_no_clear_worth_says_so(stubborn):
    [advice], unclear = stubborn[0].advice, Estimate(value=0.01, interval=(-0.01, 0.03))
    assert "may be luck" not in advice_text(advice)
    assert "may be luck" in advice_text(advice.model_copy(update={"worth": unclear, "cost": unclear}))
    harm = Estimate(value=-0.04, interval=(-0.07, -0.01))
    assert "better ignored" in advice_text(advice.model_copy(update={"worth": harm, "cost": unclear}))


def test_playing_sensibly_is_advice_and_comes_with_a_rule_of_thumb():
    weapons = "weapons: [{use: prod, attack: 1}, blade]"  # the first is used, as written
    result = sim.coach(scenario(fight().replace("weapons: [blade]", weapons)), 200, 1)
    assert [each.text for each in result.advice] == ["Hero: play sensibly"]
    assert result.best.values == {"sides.heroes.play": "sensible"}
    assert result.rule_of_thumb.text.startswith("Hero: attack with Blade")
    assert 0 < result.rule_of_thumb.worth.value < result.advice[0].worth.value


@pytest.mark.parametrize(("boxes", "side", "rate"), [(400, "machines", 0), (400, "heroes", 1)])
def test_where_nothing_can_change_there_is_no_advice(holotable, tmp_path, boxes, side, rate):
    path = tmp_path / "sure.yaml"
    path.write_text(fight(sides="{heroes: [hero], machines: [hulk]}", boxes=boxes).replace("\n    ", "\n"))
    result = sim.coach(path, 100, 1, side=side)
    assert (result.advice, result.best.values, result.best.win_rate) == ([], {}, rate)
    assert "No tactics tried change the outcome" in holotable("coach", path, "--side", side, "--runs", 20).out


def test_a_side_that_cannot_lose_is_coached_for_cost():
    result = sim.coach(scenario(fight("target: [hulk]", boxes=30)), 300, 1)
    assert result.before.win_rate > 0.995 and result.best.win_rate >= result.before.win_rate
    assert result.advice and all(each.cost.interval[1] < 0 for each in result.advice)
    assert result.best.cost.interval[1] < result.before.cost.interval[0]


@pytest.mark.parametrize("third", ["", ", rats: [{use: hulk, zone: 3}]"], ids=["two sides", "three sides"])
def test_an_enemy_is_coached_for_its_own_wins(third):
    subject = scenario(fight("target: [hulk]", f"{{machines: [hulk, lancer], heroes: [hero]{third}}}", boxes=9))
    result = sim.coach(subject, 200, 1, side="Heroes")
    assert (result.side, result.is_party) == ("heroes", False)
    assert result.gain.interval[0] > 0.05
    assert result.gain.value == pytest.approx(result.best.win_rate - result.before.win_rate)
    assert result.best.party_wins.value < result.before.party_wins.value
    assert played(sim.edit(subject, result.best.values), result) == result.best.win_rate


@pytest.mark.parametrize("rival", ["hero", "heir"])
def test_only_the_coached_side_changes(rival):
    sides = f"{{heroes: {{members: [hero, hero], must_protect: hero}}, machines: [hulk, lancer, {rival}]}}"
    sides = sides.replace(", must_protect: hero", "") if rival == "hero" else sides.replace("hero, hero", "hero")
    subject = scenario(fight("target: [hulk]", sides, more="heir: {extends: hero, weapons: [prod]}"))
    result = sim.coach(subject, 200, 1)
    coached = sim.edit(subject, result.best.values)
    assert result.best.win_rate > result.before.interval[1]
    assert coached.sides["machines"] == subject.sides["machines"]
    assert coached.combatants[rival] == subject.combatants[rival]
    assert (played(subject, result), played(coached, result)) == (result.before.win_rate, result.best.win_rate)


def test_a_shared_stat_block_that_cannot_keep_its_name_is_refused():
    sides = "{heroes: [{use: hero, id: ours}], machines: {members: [hero], must_fell: hero}}"
    with pytest.raises(sim.BadInput, match="a stat block of its own"):
        sim.coach(scenario(fight(sides=sides)), 100, 1)


def test_a_step_that_flees_stays_and_nothing_new_comes_before_it():
    team = Team(scenario(fight("actions: [{do: flee, if: health <= 50}, {do: attack}]")), None)
    ideas = Ideas(team).for_each
    assert Drop(("hero",), 1) in ideas
    for piece in ideas:
        first = team.playing((piece,)).combatants["hero"].tactics.actions[0]
        assert (first.do, first.condition) == ("flee", "health <= 50")


def test_a_new_step_does_not_switch_off_the_powers_of_one_who_plays_as_written():
    team = Team(sim.with_play(sim.load("sith-duel"), "as_written"), None)
    step = Action(("padawan",), "retreat", when=(ENGAGED,))
    steps = team.values((step,))["combatants.padawan.tactics.actions"]
    assert steps == [{"do": "retreat", "if": "enemies_here > 0"}, {"do": "as_usual"}]


def test_a_piece_for_one_member_takes_it_out_of_the_piece_for_all():
    for_all, for_one = Setting(("a", "b"), "target", ("x",)), Setting(("b",), "target", ("y",))
    assert with_piece((for_all,), for_one) == (Setting(("a",), "target", ("x",)), for_one)


@pytest.mark.parametrize("name", ["jedi-hunters", "cantina-brawl", "rancor-pit"])
def test_ideas_have_words_and_their_edits_play_as_the_search_played_them(name):
    team = Team(sim.load(ROOT / "tests" / "pinned" / "records" / f"{name}.json"), None)
    ideas = Ideas(team)
    pieces = [*ideas.for_each, *(near for piece in ideas.for_all[::9] for near in ideas.near(piece))]
    assert all(": " in words_for(team, (piece,), piece) for piece in pieces)
    for at, (one, other) in enumerate(pairwise(pieces[:: len(pieces) // 12])):
        plan = with_piece(with_piece(team.sensible * (at % 2), one), other)
        edited, searched = (
            sim.run(each, 50, 1) for each in (sim.edit(team.subject, team.values(plan)), team.playing(plan))
        )
        assert (edited.sides, edited.rounds) == (searched.sides, searched.rounds)


def test_one_member_can_play_as_written_on_a_side_that_plays_sensibly():
    team = Team(sim.with_play(sim.load("sith-duel"), "sensible"), None)
    edited = sim.edit(team.subject, team.values((Setting(("padawan",), "play", "as_written"),)))
    assert edited.levels_on("jedi") == {"jedi_knight": "sensible", "padawan": "as_written"}


ADVENTURE = STUBBORN.partition("    sides:")[0].replace("temporary: 7", "temporary: 12") + (
    "    party: [hero]\n    encounters: [{enemies: [hulk]}, {enemies: [hulk, lancer]}]\n"
)


@pytest.mark.parametrize(
    ("text", "is_record"),
    [(STUBBORN, True), (ADVENTURE, False), (ADVENTURE, True)],
    ids=["record", "adventure", "adventure's record"],
)
def test_the_written_file_is_short_and_gives_the_coached_figure(holotable, tmp_path, text, is_record):
    source, written = tmp_path / "mine.yaml", tmp_path / "coached.yaml"
    source.write_text(text.replace("\n    ", "\n"))
    if is_record:
        (tmp_path / "mine.json").write_text(sim.run(source, 1, 1).model_dump_json())
        source = tmp_path / "mine.json"
    printed = holotable("coach", source, "--runs", 200, "--seed", 1, "--write", written, "--json")
    result = CoachResult.model_validate_json(printed.out)
    assert played(sim.load(written), result) == result.best.win_rate > result.before.interval[1]
    assert result.advice[0].text in written.read_text()
    assert len(written.read_text().splitlines()) < 20 or (is_record and text == ADVENTURE)
    assert "exists already" in holotable("coach", source, "--write", written, status=2).err
    assert "cannot replace it" in holotable("coach", source, "--write", source, "--force", status=2).err


@pytest.mark.parametrize(
    ("text", "side", "said"), [(STUBBORN, "machine", "did you mean machines"), (ADVENTURE, "enemies", "as a scenario")]
)
def test_a_side_that_cannot_be_coached_is_refused(text, side, said):
    with pytest.raises(sim.BadInput, match=said):
        sim.coach(scenario(text), side=side)


def test_ctrl_c_keeps_the_leading_plan(stubborn):
    subject, (whole, _) = scenario(STUBBORN), stubborn
    with pytest.raises(sim.Interrupted) as early:
        sim.coach(subject, 200, 1, watcher=Onlooker(stop_after=2000))
    with pytest.raises(sim.Interrupted) as late:
        sim.coach(subject, 200, 1, watcher=Onlooker(stop_after=whole.fights - 1))
    assert early.value.partial.best.values == whole.sensible.values
    partial = late.value.partial
    assert partial.partial and partial.best.values == whole.best.values
    assert partial.best.win_rate > partial.before.interval[1]
    assert [each.worth for each in partial.advice] == [None]
    assert "With the best plan so far" in markdown(page_of(partial))


def test_rate_shows_the_coached_rating_only_when_asked(holotable, tmp_path, stubborn):
    path = tmp_path / "mine.yaml"
    path.write_text(STUBBORN.replace("\n    ", "\n"))
    [plain], [rated] = (sim.rate(path, 200, 1, coach=coach).encounters for coach in (False, True))
    coached, _ = stubborn
    assert plain.play.coached is None
    assert (rated.win_rate, rated.play.sensible) == (plain.win_rate, plain.play.sensible)
    assert rated.advice == [each.text for each in coached.advice]
    again = sim.run(sim.edit(sim.load(path), coached.best.values), 200, 1)
    assert rated.play.coached.win_rate == again.sides["heroes"].win_rate
    assert "If the party is coached" in holotable("rate", path, "--coach", "--runs", 20, "--seed", 1, "--details").out


def test_a_run_does_not_warn_that_a_ban_never_fired():
    team = Team(sim.with_play(sim.load("sith-duel"), "sensible"), None)
    banned = sim.edit(team.subject, team.values((Action(("padawan",), "power", "surge", (NEVER,)),)))
    assert "Never fired" not in markdown(page_of(sim.run(banned, 20, 1)))


def test_what_allies_lose_and_what_was_lost_before_is_no_cost():
    subject = scenario("""
        weapons: {maul: {attack: 60, damage: 60, type: melee}}
        combatants:
          hero: {}
          pet: {boxes: {temporary: 1, critical: 0}}
          brute: {weapons: [maul], tactics: {target: pet}}
        rules: {max_rounds: 1}
        sides: {heroes: [{use: hero, start: {marks: 4, wounds: 1}}, {use: pet, ally: true}], foes: [brute]}
    """)
    assert sim.run(subject, 50, 1).combatants["pet"].down_rate == 1
    assert sim.coach(subject, runs=50, seed=1).before.cost.value == 0
