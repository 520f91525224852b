"""Pools and conditions, as people write them."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sim.scenario.model.formulas import parse_formula
from sim.scenario.model.gear import Power
from sim.scenario.model.pools import Sum, parse_pool
from sim.scenario.model.stat_block import Step
from sim.scenario.model.values import FORCE_STATS
from tests.helpers import Story, scenario, staged


@pytest.mark.parametrize(
    ("text", "terms", "flat"),
    [
        ("4", (), 4),
        ("010", (), 10),
        ("8 + Strength", ("strength",), 8),
        ("dexterity+heavy weapons+1+2", ("dexterity", "heavy_weapons"), 3),
        ("hand-to-hand - 1", ("hand_to_hand",), -1),
        ("strength − 2 + strength", ("strength", "strength"), -2),
    ],
)
def test_a_pool_is_a_sum(text, terms, flat):
    assert parse_pool(text) == (terms, flat)


@pytest.mark.parametrize(
    "text", ["", "-1", "201", "3d10", "8 - strength", "strength +", "2 * strength", "1.5", "1+" * 12 + "1"]
)
def test_what_is_no_pool(text):
    with pytest.raises(ValueError, match="pool"):
        parse_pool(text)


@given(st.lists(st.sampled_from(["strength", "t_16", "é"]), min_size=1, max_size=4), st.integers(-200, 200))
def test_a_pool_reads_back_as_it_is_written(terms, flat):
    pool = Sum(tuple(terms), flat)
    assert parse_pool(str(pool)) == pool


@pytest.mark.parametrize("number", range(40))
def test_a_pool_has_the_size_that_the_rules_roll(number):
    luck = Random(number)
    terms = luck.choices((*FORCE_STATS, "strength", "wisdom", "brawl"), k=luck.randint(1, 4))
    pool, cap, focus = Sum(tuple(terms), luck.randint(-4, 4)), luck.randint(0, 12), luck.randint(0, 5)
    document = staged(rules=f"pool_cap: {cap}, initiative: once")
    document["combatants"]["hero"] |= {
        "initiative": str(pool),
        "focus": focus,
        "force": {stat: luck.randint(0, 5) for stat in FORCE_STATS},
        "stats": {"strength": luck.randint(0, 10)},
        "skillsets": {"brawl": luck.randint(0, 5)},
        "weapons": ["tap"],
    }
    fight = scenario(document)
    size = pool.size(fight.combatants["hero"].dots, cap=cap, focus=focus)
    assert Story(fight).dice("initiative", "hero") == [max(0, size)]


def test_a_formula_keeps_the_usual_precedence():
    assert parse_formula("1 + 2 * focus > 3") == parse_formula("(1 + (2 * focus)) > 3")
    assert parse_formula("1 + 2 * focus > 3") != parse_formula("(1 + 2) * focus > 3")


def test_a_formula_knows_its_names_and_whether_it_is_a_test():
    condition, amount = parse_formula("not armed or target.focus < focus"), parse_formula("-min(armor, 2)")
    assert (condition.names, condition.is_test) == (("armed", "target.focus", "focus"), True)
    assert (amount.names, amount.is_test) == (("armor",), False)


@pytest.mark.parametrize(
    "text",
    [
        "focus",
        "armed + 1",
        "focus < 1.5",
        "focus ** 2 > 1",
        "a.b.c > 1",
        "[1]",
        "'a' == 'a'",
        "(" * 140 + "1",
        "-" * 299 + "1",
    ],
)
def test_what_is_no_condition(text):
    with pytest.raises(ValueError, match="if"):
        Step.model_validate({"do": "wait", "if": text})


@pytest.mark.parametrize("word", ["no", "False", False])
def test_a_condition_can_be_a_plain_no(word):
    assert Power.model_validate({"damage": 1, "pool": 1, "use_if": word}).use_if == "false"
