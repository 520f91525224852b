"""The `levers` command."""

from typing import Annotated

from typer import Option

from sim.cli import options
from sim.cli.options import Changes, Delivery


def levers(
    *,
    scenario: options.ScenarioName,
    runs: Annotated[int | None, Option(metavar="N", help="Fights to play for each change.")] = None,
    precision: options.Precision = None,
    seed: options.Seed = None,
    changes: Changes,
    thresholds: options.Thresholds = None,
    delivery: Delivery,
) -> None:
    """Which dots, rulings, powers and weapons decide this fight?"""
    from sim.cli.output import deliver
    from sim.studies.levers import levers

    subject = changes.open(scenario)
    deliver(delivery, lambda how: levers(subject, runs, seed, precision=precision, thresholds=thresholds, **how))
