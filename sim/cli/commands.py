"""The `holotable` program's list of commands, and the exit status that each way of failing gets."""

import sys
from collections.abc import Container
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

_run, _replay, *_studies = (getattr(import_module(f"sim.cli.studies.{name}"), name) for name in STUDIES)
_commands = (_run, _replay, check.check, *_studies, catalog.library, catalog.new, catalog.schema, serve.serve)
COMMANDS = {command.__name__: command for command in _commands}


def _show_version(asked: bool) -> None:
    if asked:
        print(f"holotable {__version__}")
        raise typer.Exit


def _holotable(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """A combat simulator for a d10 Star Wars tabletop game. Try: holotable run hangar-ambush"""


def program(words: Container[str] = COMMANDS) -> typer.Typer:
    """Typer is slow to read options, so a command that is not among these words gets only its line in the help."""
    app = typer.Typer(
        name="holotable",
        callback=_holotable,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name, command in COMMANDS.items():
        app.command(name, help=command.__doc__)(with_groups(command) if name in words else lambda: None)
    return app


def obey(arguments: list[str] | None) -> int:
    """Run the command, and return its exit status."""
    words = sys.argv[1:] if arguments is None else arguments
    try:
        status = program(words)(arguments, prog_name="holotable", standalone_mode=False)
    except BadInput as error:
        print(error, file=sys.stderr)
        return 2
    except Stopped:
        return INTERRUPTED
    except _UsageError as error:
        if words:  # with no arguments the message is the help, whose line breaks must stay
            error.message = printable(error.message)  # it may repeat what was typed
        error.show()
        return 2
    if status == INTERRUPTED:  # typer turns a KeyboardInterrupt into this status
        raise KeyboardInterrupt
    return status or 0
