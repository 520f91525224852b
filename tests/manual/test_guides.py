"""The manual's worked examples run, and its links lead somewhere."""

import re
import shlex

import pytest

from sim.cli import main
from tests.helpers import ROOT

PAGES = [ROOT / "README.md", ROOT / "results" / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def commands_in(block):
    """Each command of a console block, with the output shown under it."""
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block.replace("\\\n", " "), re.MULTILINE):
        yield shlex.split(command, comments=True), shown


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```console" in page.read_text()], ids=lambda page: page.name
)
def test_commands_run_and_print_what_is_shown(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for language, block in BLOCK.findall(page.read_text()):
        if language == "yaml" and (name := re.match(r"# (\S+\.yaml)\n", block)):
            (tmp_path / name[1]).write_text(block)
        for (program, *arguments), shown in commands_in(block) if language == "console" else ():
            assert program == "holotable"
            with pytest.raises(SystemExit) as leaving:
                main(arguments)
            printed = " ".join(" ".join(capsys.readouterr()).split())
            assert shown.strip(". \n"), f"show what this prints: {arguments}"
            assert leaving.value.code == (2 if "error" in shown else 0), printed
            for piece in re.split(r"\.\.\.|\n", shown):  # in this order; `...` stands for what is left out
                _, found, printed = printed.partition(" ".join(piece.split())) if piece.strip() else ("", " ", printed)
                assert found, (arguments, piece)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", BLOCK.sub("", page.read_text()))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in (ROOT / "docs").glob("*.md") if f"docs/{page.name}" not in readme] == []
