"""A result as files in a folder."""

import json
import os
import re
from itertools import count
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
    place, stem = check_folder(folder), stem_of(result)
    texts = {"json": json_text(result), "csv": csv_text(result)}
    for number in count(1):
        files = {place / f"{stem}{f'-{number}' if number > 1 else ''}.{kind}": text for kind, text in texts.items()}
        if force or not any(map(os.path.lexists, files)):
            break
    write_all(files, force)
    return list(files)
