"""The command line. Commands import what they need when they run, so that `--help` is quick."""

import contextlib
import gc
import io
import sys
from typing import Annotated

import typer

from sim.cli import browse, encounters, experiments, play, serve
from sim.scenario.problems import BadInput
from sim.version import __version__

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


def main(arguments: list[str] | None = None) -> None:
    gc.set_threshold(100_000)  # importing makes many objects and little garbage
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app(arguments, prog_name="holotable")
    except BadInput as error:
        with contextlib.suppress(BrokenPipeError):
            print(error, file=sys.stderr)
        sys.exit(2)
