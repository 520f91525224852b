"""The page's questions, and what applying their answers does."""

import json
import time
from textwrap import dedent

import pytest

import sim
from sim.scenario.bundle import examples
from sim.studies.common.seeds import fresh_seed
from sim.web.editing.advice import Advice
from tests.web.table import CREW, PATROL

PLAY = {"seed": 7, "runs": 300}


def example(name):
    return examples()[name].read_text("utf-8")


@pytest.fixture
def ask(client):
    def ask(text, **question):
        job = client.post("/api/jobs", json=PLAY | {"text": text} | question).json()
        while job["state"] == "running":
            time.sleep(0.02)
            job = client.get(f"/api/jobs/{job['id']}").json()
        assert job["state"] == "done", job["message"]
        return job["answer"] | {"id": job["id"]}

    return ask


@pytest.fixture
def apply(client):
    def apply(text, *offers, **more):
        for offer in offers:
            outline = client.post("/api/edit", json={"text": text, "edit": offer["edit"]} | more).json()
            if "problems" in outline:
                raise sim.BadInput(outline["problems"][0]["message"])
            text = outline["text"]
        return text

    return apply


def wins(text):
    scenario = sim.load_text(text)
    return sim.run(scenario, PLAY["runs"], PLAY["seed"]).sides[scenario.party].win_rate


def test_where_no_number_of_enemies_will_do_balance_goes_on_to_their_stats(ask, apply):
    answer = ask(text := example("rancor-pit"), ask="balance", target="hard")
    first = answer["offers"][0]
    assert first["title"].startswith("Old rancor's") and first["title"] in answer["headline"]
    assert "No change to their numbers" in answer["notes"][0]
    assert sim.run(sim.load_text(apply(text, first)), 2000, 1).rating.rating == "hard"


def test_two_levers_applied_in_turn_both_hold(ask, apply):
    rows = {row["title"]: row for row in ask(PATROL, ask="levers", runs=1200)["tables"][0]["rows"]}
    blocks = sim.load_text(apply(PATROL, rows["Guard's Dexterity: 2 → 3"], rows["Pilot's Dexterity: 2 → 3"])).combatants
    assert (blocks["guard"].stats.dexterity, blocks["pilot"].stats.dexterity) == (3, 3)


def test_advice_finds_a_row_that_has_moved_and_never_takes_its_neighbour(apply):
    offer = {"edit": Advice.of(sim.load_text(PATROL), {"sides.patrol.members.0.count": 5})}
    moved = PATROL.replace("  patrol:\n", "  patrol:\n    - thug\n")
    assert apply(moved, offer) == moved.replace("count: 2", "count: 5")
    with pytest.raises(sim.BadInput, match="Guard has left"):
        apply(PATROL.replace("use: guard", "use: thug"), offer)


def test_two_pieces_of_advice_for_one_character_both_hold(apply):
    path, scenario = "combatants.pilot.tactics.actions", sim.load_text(PATROL)
    steps = [{"do": "flee", "if": "wounds >= 1"}, {"do": "take_cover", "if": "round == 1"}]
    offers = [{"edit": Advice.of(scenario, {path: [step, {"do": "as_usual"}]})} for step in steps]
    played = sim.load_text(apply(PATROL, *offers, offers[1])).combatants["pilot"].tactics.actions
    assert [step.do for step in played] == ["flee", "take_cover", "as_usual"]


def test_the_coachs_advice_gives_its_figures_even_where_both_sides_field_one_stat_block(ask, apply):
    text = """
        weapons: {twig: {attack: 1, damage: 1, type: energy}}
        combatants: {fool: {weapons: [twig, blaster_rifle], tactics: {actions: [{do: attack, with: twig}]}}}
        sides: {ours: [fool], theirs: [fool]}
    """
    answer = ask(text := dedent(text), ask="coach", runs=20)
    [whole], pieces = answer["offers"], answer["tables"][0]["rows"]
    applied = sim.run(sim.load_text(apply(text, whole)), 20, fresh_seed(PLAY["seed"], "confirm"))
    assert applied.sides["ours"].win_rate == whole["win_rate"] > wins(text) + 0.3
    assert len(pieces) > 1 and wins(apply(text, *pieces)) == wins(apply(text, whole))


def test_each_level_of_play_is_offered_with_the_figure_that_it_gives(ask, apply):
    offers = ask(PATROL, ask="rate")["offers"]
    assert [each["title"] for each in offers] == ["As written", "Sensible play"]
    assert [wins(apply(PATROL, each)) for each in offers] == [each["win_rate"] for each in offers]


def test_built_enemies_keep_the_partys_objective_and_its_later_changes(ask, apply):
    text = example("escort-the-senator").replace("[jedi_knight, padawan, senator]", "[smuggler, senator]")
    offer = ask(text, ask="build", difficulty="hard", faction="separatists", runs=200)["offers"][0]
    assert wins(apply(text, offer)) == pytest.approx(offer["win_rate"], abs=0.1)
    later = sim.load_text(apply(text.replace("max_wounds: 3", "max_wounds: 2"), offer))
    assert (later.sides["escort"].must_protect, later.combatants["senator"].max_wounds) == (["senator"], 2)
    assert all(entry.count for entry in later.sides["assassins"].members)


def test_build_takes_ones_own_file_after_a_member_from_it_was_edited(ask, apply):
    text = "combatants: {kessa: {extends: smuggler, armor: 3}}\nsides: {crew: [kessa], foes: [thug]}"
    files = {"crew.yaml": CREW}
    answer = ask(text, ask="build", difficulty="hopeless", source="crew.yaml", files=files, runs=100)
    outline = apply(text, answer["offers"][0], files=files)
    assert "armor: 3" in outline and "thug" not in outline and ("old_hand" in outline or "stowaway" in outline)


def test_a_rule_set_that_is_on_is_compared_with_going_without(ask, apply, client):
    gritty = PATROL + "rules: gritty\n"
    [row] = (answer := ask(gritty, ask="compare", sets=[{"name": "gritty"}]))["tables"][0]["rows"]
    assert row["value"] == pytest.approx(wins(gritty) - wins(PATROL)) and row["value"]
    assert (row["verb"], apply(gritty, row)) == ("Switch off", PATROL)
    answer = ask(gritty, ask="compare", sets=[{"name": "gritty"}, {"name": "morale"}, {"name": "unsafe-sabers"}])
    rows = {each["title"]: each["value"] for each in answer["tables"][0]["rows"]}
    assert rows["Gritty switched off"] == pytest.approx(-row["value"])
    assert len(rows) == 2 and answer["notes"][0].startswith("Unsafe sabers adds nothing")


def test_the_handout_is_the_command_lines(ask, client):
    answer = ask(PATROL, ask="handout", runs=100)
    result = sim.handout(sim.load_text(PATROL), 100, PLAY["seed"])
    html = client.get(f"/api/jobs/{answer['id']}/report").json()["html"]
    dials = [dial.words for dial in (*result.fights[0].easier, *result.fights[0].harder)]
    assert dials and all(words in json.dumps(answer["lists"]) for words in dials) and "Guard" in html


def test_a_question_asked_twice_under_one_id_is_one_job(ask, client):
    ask(PATROL, ask="report", id="0123456789")
    again = client.post("/api/jobs", json=PLAY | {"text": PATROL, "ask": "report", "id": "0123456789"}).json()
    assert (again["state"], again["played"]) == ("done", 300)


def test_the_odds_come_with_each_players_evening_and_a_named_pin(client):
    request = PLAY | {"text": PATROL.replace("count: 2", "count: 3"), "pin": {"text": PATROL}}
    figures = json.loads(client.post("/api/estimate", json=request).text.splitlines()[-1])
    result = sim.run(sim.load_text(request["text"]), PLAY["runs"], PLAY["seed"])
    [[name, falls, *_]] = figures["evening"]["rows"]
    assert name == "Pilot" and falls.startswith(f"{result.evening['pilot'].falls.value:.0%}")
    assert figures["rating"]["table"]["minutes"]["value"] == result.table.minutes.value
    assert figures["pin"]["name"] == "Patrol, as it was with 2 guards"


def test_a_replay_tells_who_fell_in_each_round(client):
    fight = sim.run(sim.load_text(PATROL), 300, 7).typical_win.fight
    replay = client.post("/api/replay", json=PLAY | {"text": PATROL, "fight": fight}).json()
    assert replay["told"][-1] == f"The party wins in round {replay['rounds']}."
    for name in ("guard 1", "guard 2"):
        fell = next(e["round"] for e in replay["events"] if e["sheets"].get(name, {}).get("state") == "knocked_out")
        assert name.capitalize() in replay["by_round"][str(fell)]
