"""The manual's worked examples run, and its links lead somewhere."""

import re

import pytest

import sim
from tests.doc_examples import BLOCK, examples_in, files_in, find, pieces_of, refreshed
from tests.doc_tables import PAGES
from tests.helpers import ROOT


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def text_of(page):
    return page.read_text(encoding="utf-8")


def pages_with(text):
    return pytest.mark.parametrize("page", [page for page in PAGES if text in text_of(page)], ids=name_of)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pages_with("```console")
def test_commands_run_and_print_what_is_shown(page):
    examples = list(examples_in(text_of(page)))
    assert len(examples) == text_of(page).count("\n$ ")
    for found, status, printed in examples:
        command, shown = found.groups()
        assert pieces_of(shown), f"show what this prints: {command}"
        assert status == (2 if "error" in shown else 0), printed
        for piece in pieces_of(shown):
            place = find(piece, printed)
            assert place, f"{command}: {piece}; try python -m tests.doc_examples"
            printed = printed[place.end() :]


def test_refreshing_changes_numbers_and_no_words(capsys):
    shown = "It wins 9.5% ...\nBest  7  hard\nIt is easy\n"
    printed = "It wins 1,010.0% of fights\nBest   12  hard\nIt is deadly\n"
    assert refreshed(shown, printed) == "It wins 1,010.0% ...\nBest   12  hard\nIt is easy\n"
    assert "It is easy" in capsys.readouterr().out


@pages_with("```python")
def test_python_examples_run(page, capsys):
    for language, block in BLOCK.findall(text_of(page)):
        if language == "python":
            exec(block, {})
            assert capsys.readouterr().out


@pages_with("```yaml\n# ")
def test_files_are_valid_and_earn_no_warning(page, tmp_path):
    files = files_in(text_of(page))
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    checked = sim.check(*(files.keys() - {"broken.yaml", "gentle.yaml"})).files  # the second holds thresholds
    assert [finding for file in checked for finding in (*file.errors, *file.warnings)] == []


def anchors_in(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", text_of(page)), re.MULTILINE)
    return [re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_to_files_and_to_one_heading(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", text_of(page))):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchors_in(target).count(anchor) == 1, f"{file}#{anchor}"


def test_the_readme_lists_every_page():
    readme = text_of(ROOT / "README.md")
    assert [name for name in map(name_of, PAGES) if f"({name})" not in readme] == ["README.md"]
