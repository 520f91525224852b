"""Runs the manual's worked examples. `python -m tests.doc_examples` brings the figures that they show up to date.

A `yaml` block that starts with `# NAME.yaml` is saved as that file. In a `console` block, each `$ holotable` line is
run, and the lines under it are pieces of its output, in order, with `...` for what is left out.
Only numbers are refreshed. Where the words have changed too, it names the piece: mend that, and the text about it.
"""

import io
import re
import shlex
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

from sim.cli import main
from tests.doc_tables import PAGES

BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ holotable ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
NUMBER = r"\d+(?:[.,]\d+)*"


def files_in(text):
    blocks = (block for language, block in BLOCK.findall(text) if language == "yaml")
    return {name[1]: block for block in blocks if (name := re.match(r"# (\S+\.yaml)\n", block))}


def examples_in(text):
    """Each command's match in the page, exit status and output. They run in the current folder."""
    for block in BLOCK.finditer(text):
        for name, content in files_in(block[0]).items():
            Path(name).write_text(content, encoding="utf-8")
        for found in COMMAND.finditer(text, *block.span(2)) if block[1] == "console" else ():
            with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
                try:
                    main(shlex.split(found[1].replace("\\\n", " ")))
                except SystemExit as leaving:
                    status = leaving.code
            yield found, status, out.getvalue() + err.getvalue()


def pieces_of(shown):
    return [piece.strip() for piece in re.split(r"\.\.\.|\n", shown) if piece.strip()]


def find(piece, printed, any_numbers=False):
    """Spaces and line breaks may differ."""
    parts = (re.sub(r"(?:\\ )+", r"\\s+", re.escape(part)) for part in re.split(f"({NUMBER})", piece))
    return re.search("".join(NUMBER if any_numbers and at % 2 else part for at, part in enumerate(parts)), printed)


def refreshed(shown, printed):
    done = ""
    for piece in pieces_of(shown):
        before, _, shown = shown.partition(piece)
        if found := find(piece, printed) or find(piece, printed, any_numbers=True):
            piece, printed = re.sub(r"\s*\n\s*", " ", found[0]), printed[found.end() :]
        else:
            print(f"  No longer printed: {piece}")
        done += before + piece
    return done + shown


if __name__ == "__main__":
    for page in PAGES:
        print(page.name)
        text = page.read_text(encoding="utf-8")
        with TemporaryDirectory() as folder, chdir(folder):
            for found, _, printed in reversed(list(examples_in(text))):
                text = text[: found.start(2)] + refreshed(found[2], printed) + text[found.end(2) :]
        page.write_text(text, encoding="utf-8")
