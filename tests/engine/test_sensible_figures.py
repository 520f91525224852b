"""What sensible play comes to over many fights. `tests/benchmarks/play.py` measures the same at length."""

import json
import re
from statistics import mean

import pytest

import sim
from sim.engine.pack.forecasts.chances import Throw, chance_past, damage_of, hits_of, mean_of
from sim.scenario.bundle import library_documents
from sim.scenario.load import document_of
from tests.benchmarks.play import BEST_PLAY, gains_in, pinned_fights, wins
from tests.helpers import ROOT, scenario

ANSWERS = json.loads((BEST_PLAY / "answers.json").read_text())
RUNS = 100_000
NOISE = 4.5 * 0.5 / RUNS**0.5


def test_it_comes_close_to_the_best_play_and_never_beats_it():
    closed = []
    for name, answer in ANSWERS.items():
        fight = sim.load(BEST_PLAY / f"{name}.yaml")
        assert wins(fight, RUNS) == pytest.approx(answer["as_written"], abs=NOISE)
        sensible = wins(sim.with_play(fight, "sensible"), RUNS)
        assert sensible <= answer["best"] + NOISE  # or it would be seeing dice yet to fall
        closed.append((sensible - answer["as_written"]) / (answer["best"] - answer["as_written"]))
    assert mean(closed) >= 0.8


def test_it_gains_on_the_pinned_fights():
    gains = [sensible - written for written, sensible in gains_in(pinned_fights(), 2000).values()]
    assert len(gains) == 15 and mean(gains) >= 0.17 and min(gains) >= -0.02


@pytest.mark.parametrize(
    ("sides", "less", "more"),
    [
        ("{a: [jedi_knight], b: [{use: stormtrooper, count: 12}]}", {"powers": []}, {}),
        (
            "{a: [jedi_knight, padawan], b: [{use: heavy_trooper, count: 7, zone: 3, cover: 2}]}",
            {},
            {"weapons": ["blaster_pistol", "lightsaber"]},
        ),
    ],
)
def test_having_more_does_not_hurt(sides, less, more):
    fight = scenario(f"sides: {sides}")
    rates = [
        wins(sim.edit(fight, {f"combatants.jedi_knight.{k}": v for k, v in each.items()}), 8000)
        for each in (less, more)
    ]
    assert rates[1] >= rates[0] - 0.02


def test_three_equal_sides_win_equally():
    side = "{play: sensible, members: [{use: stormtrooper, count: 2}]}"
    result = sim.run(scenario(f"sides: {{a: {side}, b: {side}, c: {side}}}"), 30_000, seed=1)
    assert [each.win_rate for each in result.sides.values()] == pytest.approx([1 / 3] * 3, abs=0.0125)


def gear_names():
    return {
        name for each in library_documents() for key in ("weapons", "powers", "aspects") for name in each.get(key, ())
    }


def test_renaming_weapons_and_powers_changes_no_figure():
    fight = sim.with_play(sim.load(ROOT / "tests/pinned/records/clash-of-masters.json"), "sensible", "sensible")
    document = document_of(fight)
    for name, block in fight.combatants.items():
        document["combatants"][name]["powers"] = list(fight.powers_of(block))
    renamed = re.sub(rf'"({"|".join(gear_names() - {"pull"})})"', r'"my_\1"', json.dumps(document))  # pull is a key too
    assert '"my_lightning"' in renamed
    assert wins(scenario(json.loads(renamed)), 2000) == wins(scenario(document), 2000)


def test_no_bundled_name_is_quoted_in_the_rules_or_their_packing():
    names = gear_names() | {name for each in library_documents() for name in each.get("combatants", ())}
    code = "".join(path.read_text() for folder in ("rules", "engine") for path in (ROOT / "sim" / folder).rglob("*.py"))
    assert not names & set(re.findall(r'"(\w+)"', code))


def test_the_forecasts_agree_with_the_exact_odds():
    exact = sim.odds(6, against=3)
    assert chance_past(Throw(6), Throw(3)) == pytest.approx(exact.against.success, abs=1e-5)
    assert list(hits_of(Throw(2, ones_cancel=True))) == pytest.approx([0.33, 0.34, 0.24, 0.08, 0.01])
    assert mean_of(damage_of(Throw(1), Throw(1), False, 0)) == pytest.approx(
        0.4 * 0.5 + 0.1 * (2 * 0.5 + 0.4), abs=1e-5
    )
    assert mean_of(damage_of(Throw(1), Throw(1), True, 0)) == pytest.approx(0.4 * 0.5 + 2 * 0.1 * 0.9, abs=1e-5)


def test_an_id_that_nothing_names_changes_no_figure():
    def rate(first, second):
        thugs = f"{{use: thug, count: 4{first}}}, {{use: thug, count: 5, zone: 2{second}}}"
        return wins(scenario(f"sides: {{a: [jedi_knight], b: [{thugs}]}}"), 2000)

    assert 0 < rate(", id: near", ", id: far") == rate("", "") < 1
