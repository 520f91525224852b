"""The examples of docs/format.md do what it says."""

import re

import pytest

import sim
from sim import errors
from sim.cli import main
from sim.scenario.edit.paths import split_edit
from sim.scenario.files import reader
from sim.scenario.model import formulas, values
from sim.scenario.model import scenario as model
from sim.scenario.resolve import checker, resolver
from sim.scenario.syntax import parser
from tests.helpers import ROOT

PAGE = (ROOT / "docs" / "format.md").read_text(encoding="utf-8")
FILES = {name: text for text, name in re.findall(r"```yaml\n(# (\S+)\n.*?)```", PAGE, re.DOTALL)}


@pytest.fixture(autouse=True)
def examples(write):
    for name, text in FILES.items():
        write(name, text)


def test_examples_are_valid_and_earn_no_warning():
    assert len(FILES) == PAGE.count("```yaml")
    files = sim.check(*(name for name in FILES if name != "broken.yaml")).files
    assert [finding for file in files for finding in (*file.errors, *file.warnings)] == []


def test_each_path_changes_the_fight():
    edits, hangar = re.findall(r"^\| `([\w.]+=\S+)` \|", PAGE, re.MULTILINE), sim.load("hangar.yaml")
    assert len(edits) == 10
    assert [text for text in edits if sim.edit(hangar, [split_edit(text)]) == hangar] == []


def test_the_errors_shown_are_those_printed(capsys):
    with pytest.raises(SystemExit):
        main(["check", "broken.yaml"])
    assert f"$ holotable check broken.yaml\n{capsys.readouterr().err}```" in PAGE


def test_the_limits_are_those_in_force():
    assert [int(n.replace(",", "")) for n in re.findall(r"\| ([\d,]+)", PAGE.partition("## Limits")[2])] == [
        *(model.MOST_COMBATANTS, model.MOST_SIDES, model.MOST_ENCOUNTERS, reader.MOST_DEFINITIONS),
        *(values.LONGEST_LIST, values.LONGEST_NAME, formulas.LONGEST_FORMULA),
        *(parser.LARGEST_FILE, parser.MOST_VALUES, parser.DEEPEST, reader.MOST_FILES),
        *(resolver.LONGEST_LINE_OF_DESCENT, checker.MOST_RESOLVED, errors.MOST_PROBLEMS),
    ]
