"""The `check` command."""

import sys
from typing import Annotated

import typer
from typer import Argument

from sim.cli import options
from sim.names import printable


def check(
    *,
    files: Annotated[list[str], Argument(metavar="FILE...", help="Scenarios, adventures, parties or house rules.")],
    as_json: options.Json = False,
) -> None:
    """Is this file right? If not, where and why?"""
    import json

    from sim.scenario.check import check

    result = check(*files)
    for file in result.files:
        for label, findings in (("error", file.errors), ("warning", file.warnings)):
            for finding in findings:
                print(printable(f"{finding.where}: {label}: {finding.message}"), file=sys.stderr)
        if file.kind and not as_json:
            what = "file of definitions, with no fight in it" if file.kind == "definitions" else file.kind
            warnings = f" (warnings: {len(file.warnings)})" if file.warnings else ""
            print(printable(f"{file.file}: ok, valid {what}{warnings}"))
    if as_json:
        print(json.dumps(result.model_dump(mode="json"), indent=2))
    raise typer.Exit(0 if result.ok else 2)
