"""Errors and warnings, as the page shows them."""

from typing import Any

from sim.errors import Problem
from sim.scenario.check import Finding


def findings(problems: list[Problem], name: str) -> list[dict[str, Any]]:
    """Only those in the encounter's own text keep their line."""
    found = [Finding.of(problem, name) for problem in problems]
    return [each.model_dump() if each.file == name else {"message": each.message} for each in found]
