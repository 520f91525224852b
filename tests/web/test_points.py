"""Points on the page, from a short pricing."""

import time

import pytest

import sim
from sim.web import pricing

ENCOUNTERS = 30
FIGHT = """\
combatants:
  twin: {extends: droideka, description: Another name for it.}
  marked: {extends: droideka, tags: [marked]}
  brute: {extends: droideka, stats: {dexterity: 6}, armor: 5}
  padawan: {extends: padawan, stats: {dexterity: 3}}
  statue: {actions: 0}
sides:
  heroes: {play: sensible, members: [{use: padawan, count: 2}]}
  droids: [{use: battle_droid, count: 3, zone: 1}, twin]
"""


@pytest.fixture
def ask(client, monkeypatch):
    for name, value in {"QUIET": 0, "PATIENCE": 3, "ENCOUNTERS": ENCOUNTERS}.items():
        monkeypatch.setattr(pricing, name, value)

    def ask(*names, text=FIGHT, **more):
        request = {"text": text, "has_total": True, "blocks": [{"name": name} for name in names]} | more
        while True:
            answer = client.post("/api/points", json=request).json()
            if all(each["is_ready"] for each in (answer["total"], *answer["worths"]) if each):
                return answer
            time.sleep(0.1)

    return ask


def test_the_total_is_what_the_price_command_gives(ask, tmp_path):
    (party := tmp_path / "party.yaml").write_text(
        "combatants: {padawan: {extends: padawan, stats: {dexterity: 3}}}\nroster: [{use: padawan, count: 2}]"
    )
    priced, total = sim.price(party, seed=pricing.SEED, encounters=ENCOUNTERS), ask()["total"]
    assert total["points"] == 3 * priced.points["battle_droid"] + priced.points["droideka"]
    assert {each["rating"]: (each["least"], each["most"]) for each in total["budgets"]} == priced.budgets
    least, most = priced.budgets[total["rating"]]
    assert least <= total["points"] <= most
    assert total["margin"].startswith("±") and f"{priced.accuracy.exact.value:.0%}" in total["trust"]
    assert (total["against"], "range" in total["left_out"]) == ("2 padawans", True)


def test_a_new_stat_block_is_priced_against_the_known_curve(ask):
    twin, marked, brute, statue = ask("twin", "marked", "brute", "statue")["worths"]
    margins = sum(int(each["margin"][1:]) for each in (twin, marked))
    assert abs(int(marked["points"]) - int(twin["points"])) <= margins
    assert int(brute["points"]) > int(twin["points"]) + margins
    assert (statue["points"], statue["remark"]) == ("0", "even a crowd barely scratches the party")


def test_a_stat_block_on_the_shelf_is_priced_against_the_party_that_is_named(ask):
    cast = "combatants: {mine: {extends: droideka, tags: [marked]}}"
    [mine] = ask("mine", text=cast, files={"fight.yaml": FIGHT}, against="fight.yaml")["worths"]
    assert mine == ask("marked")["worths"][0]


def test_no_number_is_given_before_it_is_known(client):
    answer = client.post("/api/points", json={"text": FIGHT.replace("count: 2", "count: 4"), "has_total": True})
    assert answer.json()["total"] == {"against": "4 padawans", "seed": pricing.SEED, "is_ready": False}
