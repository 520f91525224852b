"""The paths that the page on scenario files shows do what it says."""

import re

import sim
from sim.scenario.edit.paths import split_edit
from tests.doc_examples import files_in
from tests.helpers import ROOT

PAGE = (ROOT / "docs" / "reference" / "format.md").read_text(encoding="utf-8")


def test_every_example_is_a_named_file():
    assert len(files_in(PAGE)) == PAGE.count("```yaml")


def test_every_example_is_valid(tmp_path):
    for name, text in files_in(PAGE).items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    files = sim.check(*(tmp_path / name for name in files_in(PAGE) if name != "broken.yaml")).files
    assert [error for file in files for error in file.errors] == []


def test_each_path_changes_the_fight():
    edits = re.findall(r"^\| `([\w.]+=\S+)` \|", PAGE, re.MULTILINE)
    hangar = sim.load_text(files_in(PAGE)["hangar.yaml"])
    assert len(edits) == 14
    assert [text for text in edits if sim.edit(hangar, [split_edit(text)]) == hangar] == []
