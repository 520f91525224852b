"""A result as files in a folder."""

import json
import os
import re
from itertools import chain, count
from pathlib import Path

from pydantic import BaseModel

from sim.report.files import Where, check_folder, write_all
from sim.report.spreadsheet import csv_text
from sim.studies.results import Result


def json_text(result: BaseModel) -> str:
    return json.dumps(result.model_dump(mode="json"), indent=2) + "\n"


def stem_of(result: Result) -> str:
    """Such as run-hangar-ambush."""
    return "-".join(re.findall(r"[^\W_]+", f"{result.command} {getattr(result, 'name', '')}".lower()[:50]))


def save(result: Result, folder: Where, force: bool = False) -> list[Path]:
    """Write a study's result as JSON, CSV and HTML, and return the three paths.

    If an earlier result has their name, they are numbered from 2, or with `force` they replace it.
    """
    from sim.report.html import html_report  # matplotlib is slow to import

    place, stem = check_folder(folder), stem_of(result)
    for name in chain([stem], (f"{stem}-{number}" for number in count(2))):
        paths = [place / f"{name}.{kind}" for kind in ("json", "csv", "html")]
        if force or not any(map(os.path.lexists, paths)):
            break
    texts = (json_text(result), csv_text(result), html_report(result, paths[0].name))
    write_all(dict(zip(paths, texts, strict=True)), force)
    return paths
