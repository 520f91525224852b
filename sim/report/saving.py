"""A result as files in a folder."""

import json
import os
import re
from itertools import chain, count
from pathlib import Path

from pydantic import BaseModel

from sim.report.files import Where, check_folder, write_all
from sim.scenario.problems import BadInput
from sim.studies.results import Result


def json_text(result: BaseModel) -> str:
    return json.dumps(result.model_dump(mode="json"), indent=2) + "\n"


def stem_of(result: Result) -> str:
    """Such as run-hangar-ambush."""
    scenarios = getattr(result, "scenarios", [])
    name = getattr(result, "name", None) or (scenarios[0]["name"] if len(scenarios) == 1 else "")
    return "-".join(re.findall(r"[^\W_]+", f"{result.command} {name}".lower()[:50]))


def save(result: Result, folder: Where, force: bool = False) -> list[Path]:
    """Write a study's result as JSON, CSV and HTML, and return the three paths.

    If an earlier result has their name, they are numbered from 2, or with `force` they replace it.
    """
    from sim.report.html import html_report  # these are slow to import, and most commands save nothing
    from sim.report.opening import STUDIES
    from sim.report.spreadsheet import csv_text

    if not isinstance(result, Result) or result.command not in STUDIES:
        raise BadInput(f"only the result of a study can be saved ({', '.join(STUDIES)})")
    place, stem = check_folder(folder), stem_of(result)
    for name in chain([stem], (f"{stem}-{number}" for number in count(2))):
        paths = [place / f"{name}.{kind}" for kind in ("json", "csv", "html")]
        if force or not any(map(os.path.lexists, paths)):
            break
    table = csv_text(result)
    marked = table if table.isascii() else f"\ufeff{table}"  # without the mark, Excel does not read it as UTF-8
    texts = (json_text(result), marked, html_report(result, paths[0].name))
    write_all(dict(zip(paths, texts, strict=True)), force)
    return paths
