"""A result as files in a folder."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sim.errors import BadInput
from sim.report.formats.json_text import json_text
from sim.report.view import csv_text, document_text, html_report, saved_studies, view_of
from sim.studies.common.base_result import Result
from sim.writing import Where, check_folder, numbered, remove, write_first_free, write_new


def stem_of(result: Result) -> str:
    """Such as run-hangar-ambush."""
    scenarios = getattr(result, "scenarios", [])
    name = getattr(result, "name", None) or (scenarios[0]["name"] if len(scenarios) == 1 else "")
    return "-".join(re.findall(r"[^\W_]+", f"{result.command} {name}".lower()[:50]))


@dataclass
class Saved:
    """A result whose figures are safe on disk. Its report, which is slow to draw, can follow."""

    result: Result
    figures: list[Path]  # the JSON, the CSV, and for a handout its Markdown
    record: str  # the text of the JSON file
    force: bool

    @property
    def json(self) -> Path:
        return self.figures[0]

    @property
    def html(self) -> Path:
        return self.json.with_suffix(".html")

    def draw_report(self) -> str:
        return html_report(self.result, self.json.name)

    def add_report(self, report: str) -> None:
        with suppress(OSError):
            if self.force and self.json.read_bytes() != self.record.encode():
                return  # another command has replaced these figures meanwhile, and will write its own report
        write_new(self.html, report, self.force)


def save_figures(result: Result, folder: Where, force: bool = False) -> Saved:
    """Write the JSON and the CSV under the first free name. The report will take the same name."""
    if not isinstance(result, Result) or not view_of(result.command):
        raise BadInput(f"only the result of a study can be saved ({saved_studies()})")
    place, record, table = check_folder(folder), json_text(result), csv_text(result)
    # Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark. Plain ASCII needs none.
    encoded = table.encode("ascii" if table.isascii() else "utf-8-sig", "replace")
    contents = {"json": record.encode(), "csv": encoded}
    if document := document_text(result):
        contents["md"] = document.encode(errors="replace")
    choices = (
        {place / f"{stem}.{kind}": content for kind, content in contents.items()}
        for stem in numbered(stem_of(result))
        if force or not os.path.lexists(place / f"{stem}.html")
    )
    saved = Saved(result, list(write_first_free(choices, force)), record, force)
    if force:
        remove(saved.html)  # the old report shows the figures that were just replaced
    return saved


def save(result: Result, folder: Where, force: bool = False) -> list[Path]:
    """Write a study's result as JSON, CSV and then HTML, and return the paths. A handout has Markdown before its HTML.

    If an earlier result has their name, they are numbered from 2, or with `force` they replace it.
    """
    saved = save_figures(result, folder, force)
    saved.add_report(saved.draw_report())
    return [*saved.figures, saved.html]
