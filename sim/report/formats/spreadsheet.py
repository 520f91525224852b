"""Results as CSV."""

import csv
import io
import re
from collections.abc import Callable
from typing import Any

from sim.names import printable
from sim.report.views import csv_rows
from sim.report.views.differences import value_text

_ROWS: dict[str, Callable[[Any], csv_rows.Rows]] = {
    "run": csv_rows.run_rows,
    "rate": csv_rows.rate_rows,
    "build": csv_rows.build_rows,
    "balance": csv_rows.balance_rows,
    "compare": csv_rows.compare_rows,
    "sweep": csv_rows.sweep_rows,
    "levers": csv_rows.levers_rows,
}
_FORMULA = re.compile(r"[=@]|[+-](?![0-9]+(\.[0-9]+)?$)")


def _cell(value: Any) -> str:
    """A spreadsheet takes a cell that starts with an apostrophe as text."""
    text = "" if value is None else printable(value_text(value))
    return f"'{text}" if isinstance(value, str) and _FORMULA.match(text) else text


def csv_text(result: Any) -> str:
    common = {"seed": result.seed} | ({"partial": True} if result.partial else {})
    records = [record | common for record in _ROWS[result.command](result)]
    columns = [*dict.fromkeys(key for record in records for key in record if key not in common), *common]
    rows: list[list[Any]] = [columns, *([record.get(key) for key in columns] for record in records)]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_cell, row) for row in rows)
    return text.getvalue()
