"""The kernel checks no bounds and its integers wrap, so both are shown to be safe at the limits."""

import os
import subprocess
import sys

import pytest

import sim
from sim.engine.batch import prepare
from sim.engine.ledger import Cost, Ending
from sim.engine.sums import LARGEST_BATCH, LARGEST_SQUARED
from sim.engine.workers.runner import Runner
from sim.rules.records.enums import Count
from sim.scenario.model.scenario import MOST_COMBATANTS
from sim.studies.common.results import LARGEST_SEED, MOST_RUNS
from sim.studies.run import result_of
from tests.helpers import ROOT, SQUAD, Story, stage
from tests.invariants import assert_engines_agree, play_all


@pytest.mark.slow
def test_no_index_is_out_of_bounds():
    pytest.importorskip("numba")
    command = [sys.executable, "-m", "tests.at_the_limits"]
    checked = os.environ | {"NUMBA_BOUNDSCHECK": "1"}
    done = subprocess.run(command, cwd=ROOT, env=checked, capture_output=True, text=True, timeout=900)
    assert done.stdout.splitlines()[-1:] == ["all within bounds"], done.stdout[-100:] + done.stderr


def test_the_last_fights_of_the_largest_seed():
    squad = sim.load(SQUAD)
    assert_engines_agree(squad, LARGEST_SEED, MOST_RUNS - 5, 5)
    with Runner() as runner:
        [tally] = runner.totals_of(squad, LARGEST_SEED, 100, MOST_RUNS - 100).tallies
    fight, rounds = tally.typical(Ending.WIN)
    assert MOST_RUNS - 100 <= fight < MOST_RUNS
    story = Story(squad, fight, LARGEST_SEED)
    assert (story.winner, story.rounds) == ("jedi", rounds)


def test_no_tally_overflows_in_billions_of_fights():
    """The kernel's 64-bit counters see one batch, and batches merge as Python's integers."""
    hero = "weapons: [{use: tap, min_damage: 1000, blast: 50}]"
    subject = stage(hero, "max_wounds: 0", enemy="[{use: foe, count: 50}]")
    [score] = play_all((prepare(subject),), 1, 0, LARGEST_BATCH)
    for _ in range(20):
        score = score.plus(score)
    runs, marks = LARGEST_BATCH << 20, 50 * 1000
    assert runs > 10**9
    assert runs * marks**2 > 2**64
    assert score.tallies[0].count("hero", Count.MARKS_DEALT) == (runs, runs * marks, runs * marks**2)
    assert score.costs[Cost.WON] == (runs, runs, runs)
    result = result_of(subject, score, 1)
    assert (result.sides["party"].wins, result.rounds.median) == (runs, 1)
    assert result.combatants["hero"].intervals["marks_dealt_mean"] == pytest.approx((marks, marks), abs=1e-4)


def test_one_batch_cannot_overflow():
    """A batch's sums of squares are the largest figures that the kernel holds."""
    assert LARGEST_BATCH * LARGEST_SQUARED**2 < 2**63
    assert MOST_COMBATANTS * 2 * (500 + 500) <= LARGEST_SQUARED  # the largest cost: every mark of every track


def test_the_engines_agree_on_the_largest_rolls():
    block = "weapons: [{use: tap, attack: 200, damage: 200}], initiative: 200, boxes: {temporary: 500, critical: 500}"
    rules = "initiative: once, ten_hits: 10, modifiers: [{rolls: all, dice: 10000, reroll: 10000, explode: true}]"
    assert_engines_agree(stage(block, block, rules, rounds=5), 1, 0, 2)
