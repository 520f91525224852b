"""The commands of `sim.catalog`: library, new and schema."""

import sys
from typing import Annotated

from typer import Argument, Option

from sim.cli import options
from sim.errors import BadInput
from sim.names import printable
from sim.report.formats.shell import shell_words


def library(
    name: Annotated[
        list[str] | None, Argument(metavar="[NAME]", help="A name, a kind such as weapons, or words to search for.")
    ] = None,
    include: Annotated[
        list[str] | None, Option(metavar="FILE", help="Also look among the stat blocks of this file. Repeatable.")
    ] = None,
    as_yaml: Annotated[bool, Option("--yaml", help="Print its YAML alone, to copy into a file.")] = False,
    as_json: options.Json = False,
) -> None:
    """Browse the stat blocks, weapons, powers, rule sets and scenarios."""
    from sim.catalog.library import library
    from sim.cli.showing import show
    from sim.report.views.library import library_page

    result = library(" ".join(name or ()), include=[*(include or ())])
    if not as_yaml:
        show(result, library_page, as_json)
    elif as_json:
        raise BadInput("--json and --yaml both say what to print; use one")
    elif result.found is None:
        included = (word for file in include or () for word in ("--include", file))
        example = shell_words(result.items[0].name, *included)
        raise BadInput(f"--yaml needs an exact name, as in: holotable library {example} --yaml")
    else:
        sys.stdout.write(result.found.yaml)


def new(
    file: Annotated[str | None, Argument(metavar="[FILE]", help="Where to write it. Left out, it is printed.")] = None,
    as_json: options.Json = False,
    party: Annotated[bool, Option("--party", help="Start a party file, to fill in from the sheets.")] = False,
) -> None:
    """Start a scenario or a party file, with comments that explain it."""
    from sim.catalog.starter import new
    from sim.report.formats.json_text import json_text
    from sim.report.formats.page import inert

    result = new(file, party=party)
    if as_json:
        sys.stdout.write(json_text(result))
    elif result.file is None:
        sys.stdout.write(result.text)
    else:
        print(printable(f"Wrote {result.file}. Editors get its keys from {result.schema_file}."))
        command = "rate hangar-ambush --party" if party else "run"
        print(inert(f"Try it: holotable {command} {shell_words(result.file)}"))


def schema(as_json: options.Json = False) -> None:
    """Print the JSON Schema of scenario files, for an editor."""
    from sim.catalog.schema import schema
    from sim.catalog.starter import schema_text
    from sim.report.formats.json_text import json_text

    sys.stdout.write(json_text(schema()) if as_json else schema_text())
