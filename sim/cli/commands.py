"""The `holotable` program's list of commands, and the exit status that each way of failing gets."""

import sys
from importlib import import_module
from typing import Annotated, Any

import typer

from sim.cli import INTERRUPTED, catalog, check, serve
from sim.cli.ctrl_c import Stopped
from sim.cli.options import with_groups
from sim.errors import BadInput
from sim.names import printable
from sim.study_list import STUDIES
from sim.version import __version__

_UsageError: Any = typer.BadParameter.__base__  # typer has no public name for it

app = typer.Typer(
    name="holotable",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

_run, _replay, *_studies = (getattr(import_module(f"sim.cli.studies.{name}"), name) for name in STUDIES)
for command in (_run, _replay, check.check, *_studies, catalog.library, catalog.new, catalog.schema, serve.serve):
    app.command()(with_groups(command))


def _show_version(asked: bool) -> None:
    if asked:
        print(f"holotable {__version__}")
        raise typer.Exit


@app.callback()
def _holotable(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """A combat simulator for a d10 Star Wars tabletop game. Try: holotable run hangar-ambush"""


def obey(arguments: list[str] | None) -> int:
    """Run the command, and return its exit status."""
    try:
        status = app(arguments, prog_name="holotable", standalone_mode=False)
    except BadInput as error:
        print(error, file=sys.stderr)
        return 2
    except Stopped:
        return INTERRUPTED
    except _UsageError as error:
        if (
            sys.argv[1:] if arguments is None else arguments
        ):  # with no arguments the message is the help, whose line breaks must stay
            error.message = printable(error.message)  # it may repeat what was typed
        error.show()
        return 2
    if status == INTERRUPTED:  # typer turns a KeyboardInterrupt into this status
        raise KeyboardInterrupt
    return status or 0
