"""The manual agrees with the code."""

import json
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
from tests.doc_tables import COMMANDS, MARKED, PAGES, TABLES, refreshed
from tests.helpers import ROOT, scenario


def page(name):
    return (ROOT / "docs" / "reference" / name).read_text(encoding="utf-8")


EXAMPLES = {
    f"{name} {at}": example
    for name in ("house-rules.md", "tactics.md", "../guides/write.md")
    for at, example in enumerate(re.findall(r"```yaml\n(.*?)```", page(name), re.DOTALL), 1)
    if "encounters:" not in example  # it names other files, and test_guides checks it with them
}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_generated_tables_are_current(path):
    text = path.read_text(encoding="utf-8")
    assert text == refreshed(text), "run: python -m tests.doc_tables"


def test_every_table_is_shown_once():
    """So a new command, which gets a table, must get a section too."""
    shown = [found[2] for path in PAGES for found in MARKED.finditer(path.read_text(encoding="utf-8"))]
    assert sorted(shown) == sorted(TABLES)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_commands_section_has_all_its_options(name):
    section = page("commands.md").partition(f"\n## {name}\n")[2].partition("\n## ")[0]
    section += TABLES["shared options"]() if "Shared options: all" in section else ""
    options = {option for each in COMMANDS[name].params for option in each.opts if option.startswith("--")}
    assert options - set(re.findall(r"--[\w-]+", section)) == set()


@pytest.mark.parametrize("path", sorted((ROOT / "tests" / "pinned" / "studies").glob("*.json")), ids=lambda p: p.stem)
def test_the_keys_that_a_command_prints_are_listed(path):
    assert [key for key in json.loads(path.read_bytes()) if f"`{key}`" not in page("json.md")] == []


@pytest.mark.parametrize("name", EXAMPLES)
def test_examples_load_and_play(name):
    document = yaml.safe_load(EXAMPLES[name])
    document.pop("roster", None)  # a party file's stat blocks are given a fight below
    sides = {"heroes": list(document.get("combatants", ["jedi_knight"])), "empire": ["stormtrooper"]}
    assert sim.replay(scenario({"sides": sides} | document), seed=1).rounds > 0


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("rules.md", [name for name, field in Rules.model_fields.items() if field.json_schema_extra]),
        ("tactics.md", [*FACTS, *SCENE, *STATUSES, *PREFERENCES, *(f"roll.{roll}" for roll in ROLLS)]),
        ("tactics.md", get_args(Step.model_fields["do"].annotation)),
        ("house-rules.md", get_args(EventName)),
        ("python.md", [name for name in sim.__all__ if name != "__version__"]),
    ],
)
def test_every_word_is_explained(name, words):
    assert [word for word in words if f"`{word}`" not in page(name)] == []


def test_every_bundled_power_is_traced_to_the_sheet():
    assert [power for power in load_definitions().powers if f"`{power}`" not in page("sheet.md")] == []
