"""Errors and warnings, as the page shows them."""

from typing import Any

from sim.errors import Problem
from sim.scenario.check import Finding
from sim.scenario.files.sources import file_name


def _where(finding: Finding) -> dict[str, Any] | None:
    """Its place in another of the user's files. A bundled file has folders in its name, and is not theirs to mend."""
    return finding.model_dump(include={"file", "line", "column"}) if finding.file == file_name(finding.file) else None


def findings(problems: list[Problem], name: str) -> list[dict[str, Any]]:
    """Only those in the open file's own text have a `line`."""
    found = [Finding.of(problem, name) for problem in problems]
    return [
        each.model_dump() if each.file == name else {"message": each.message, "elsewhere": _where(each)}
        for each in found
    ]
