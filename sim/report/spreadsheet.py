"""Results as CSV."""

import csv
import io
from collections.abc import Iterator
from typing import Any

from sim.scenario.problems import printable
from sim.studies.results import Result


def _cell(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def _figures(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _figures(each, f"{path}.{key}" if path else str(key))
    else:
        yield path, value


def csv_text(result: Result) -> str:
    text = io.StringIO()
    rows = [("figure", "value"), *_figures(result.model_dump(mode="json", exclude={"scenario"}))]
    csv.writer(text, lineterminator="\n").writerows(map(_cell, row) for row in rows)
    return text.getvalue()
