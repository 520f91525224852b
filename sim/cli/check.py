"""The `check` command."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument

from sim.cli import options
from sim.names import printable

if TYPE_CHECKING:
    from sim.scenario.check import Finding


def _show_lines_to_paste(warnings: "list[Finding]") -> None:
    lines: dict[str, dict[str, list[str]]] = {}
    for each in warnings:
        if each.paste:
            lines.setdefault(each.file, {}).setdefault(each.paste.stat_block, []).append(each.paste.line)
    for file, blocks in lines.items():
        print(printable(f"Paste these lines into {file}, under each name:"))
        for name, own in blocks.items():
            print(f"  {printable(name)}:", *(f"    {printable(line)}" for line in dict.fromkeys(own)), sep="\n")
    if any(each.paste and each.paste.line.startswith("counts_as") for each in warnings):
        print("Each counts_as is a guess from the names, so ask the player. [] is for a Skillset that no fight uses.")


def check(
    *,
    files: Annotated[list[str], Argument(metavar="FILE...", help="Scenarios, adventures, parties or house rules.")],
    as_json: options.Json = False,
) -> None:
    """Is this file right? If not, where and why?"""
    from sim.report.formats.json_text import json_text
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
            _show_lines_to_paste(file.warnings)
    if as_json:
        sys.stdout.write(json_text(result))
    raise typer.Exit(0 if result.ok else 2)
