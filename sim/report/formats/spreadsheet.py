"""Records as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import Any

from sim.names import printable
from sim.report.formats.figures import value_text

Record = dict[str, Any]
"""One row, by column. A figure with an interval fills NAME, NAME_low and NAME_high; a difference adds NAME_clear."""

LAST = " last"
"""A key for a record within a record, whose columns follow even the seed. So a new column moves no released one."""

_FORMULA = re.compile(r"[=@]|[+-](?![0-9]+(\.[0-9]+)?$)")


def fields(source: object, *names: str, prefix: str = "") -> Record:
    return {prefix + name: getattr(source, name) for name in names}


def _columns(record: Record) -> Iterator[tuple[str, Any]]:
    for name, cell in record.items():
        if hasattr(cell, "interval"):
            yield from zip((name, f"{name}_low", f"{name}_high"), (cell.value, *cell.interval), strict=True)
            if hasattr(cell, "clear"):
                yield f"{name}_clear", cell.clear
        else:
            yield name, cell


def _cell(value: Any) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front, which makes it text."""
    text = "" if value is None else printable(value_text(value))
    return f"'{text}" if isinstance(value, str) and _FORMULA.match(text) else text


def spreadsheet(records: Iterable[Record], common: Record) -> str:
    """`common` has the columns that follow the records' own, and are the same in every row."""
    flat = [dict(_columns(record)) for record in records]
    added = [dict(_columns(record.pop(LAST, {}))) for record in flat]
    first = (key for record in flat for key in record if key not in common)
    columns = [*dict.fromkeys((*first, *common, *(key for record in added for key in record)))]
    flat = [record | common | more for record, more in zip(flat, added, strict=True)]
    rows: list[list[Any]] = [columns, *([record.get(key) for key in columns] for record in flat)]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_cell, row) for row in rows)
    return text.getvalue()
