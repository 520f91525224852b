"""The manual agrees with the code."""

import re
from typing import get_args

import pytest
import yaml

import sim
from sim.scenario.load import load_definitions
from sim.scenario.model.effects import EventName
from sim.scenario.model.house_rules import Rules
from sim.scenario.model.stat_block import PREFERENCES, Step
from sim.scenario.model.vocabulary import FACTS, ROLLS, SCENE, STATUSES
from tests.doc_tables import PAGES, refreshed
from tests.helpers import ROOT, scenario


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


EXAMPLES = {
    f"{name} {at}": example
    for name in ("house-rules.md", "tactics.md")
    for at, example in enumerate(re.findall(r"```yaml\n(.*?)```", page(name), re.DOTALL), 1)
}


@pytest.mark.parametrize("name", [path.name for path in PAGES])
def test_generated_tables_are_current(name):
    assert page(name) == refreshed(page(name)), "run: python -m tests.doc_tables"


@pytest.mark.parametrize("name", EXAMPLES)
def test_examples_load_and_play(name):
    document = yaml.safe_load(EXAMPLES[name])
    sides = {"heroes": list(document.get("combatants", ["jedi_knight"])), "empire": ["stormtrooper"]}
    assert sim.replay(scenario({"sides": sides} | document), seed=1).rounds > 0


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("rules.md", [name for name, field in Rules.model_fields.items() if field.json_schema_extra]),
        ("tactics.md", [*FACTS, *SCENE, *STATUSES, *PREFERENCES, *(f"roll.{roll}" for roll in ROLLS)]),
        ("tactics.md", get_args(Step.model_fields["do"].annotation)),
        ("house-rules.md", get_args(EventName)),
    ],
)
def test_every_word_is_explained(name, words):
    assert [word for word in words if f"`{word}`" not in page(name)] == []


def test_every_bundled_power_is_traced_to_the_sheet():
    assert [power for power in load_definitions().powers if f"`{power}`" not in page("sheet.md")] == []
