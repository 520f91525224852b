"""The `replay` command."""

from typing import Annotated

from typer import Option

from sim.cli import options
from sim.cli.options import Changes


def replay(
    *,
    scenario: options.ScenarioName,
    seed: options.Seed = None,
    fight: Annotated[int, Option(metavar="N", help="Which fight of the run, counting from 0.")] = 0,
    changes: Changes,
    details: Annotated[bool, Option("--details", help="Show every roll of the dice too.")] = False,
    as_json: options.Json = False,
) -> None:
    """What happened in one fight, blow by blow?"""
    from sim.cli.showing import show
    from sim.report.views.replay import replay_page
    from sim.studies.replay.replay import replay

    show(replay(changes.open(scenario), seed, fight), replay_page, as_json, details)
