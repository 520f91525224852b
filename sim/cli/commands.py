"""The commands. Each imports what it needs when it runs, so that `--help` is quick."""

import sys
from typing import Annotated, Any

import typer

from sim.cli import INTERRUPTED, browse, encounters, experiments, play, serve
from sim.cli.ctrl_c import Stopped
from sim.errors import BadInput
from sim.names import printable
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

for command in (
    play.run,
    play.replay,
    play.check,
    play.odds,
    encounters.rate,
    encounters.build,
    encounters.balance,
    experiments.compare,
    experiments.sweep,
    experiments.levers,
    browse.library,
    browse.new,
    browse.schema,
    serve.serve,
):
    app.command()(command)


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
        if sys.argv[1:] if arguments is None else arguments:  # with none, the message is the help
            error.message = printable(error.message)  # it may repeat what was typed
        error.show()
        return 2
    if status == INTERRUPTED:  # typer's word for a KeyboardInterrupt
        raise KeyboardInterrupt
    return status or 0
