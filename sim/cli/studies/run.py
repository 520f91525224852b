"""The `run` command."""

from sim.cli import options
from sim.cli.options import Changes, Delivery


def run(
    *,
    scenario: options.ScenarioName,
    runs: options.Runs = None,
    precision: options.Precision = None,
    seed: options.Seed = None,
    changes: Changes,
    thresholds: options.Thresholds = None,
    delivery: Delivery,
) -> None:
    """Who wins, how often, how fast and at what cost?"""
    from sim.cli.output import deliver
    from sim.studies.run import run

    subject = changes.open(scenario)
    deliver(
        delivery,
        lambda how: run(subject, runs, seed, precision=precision, thresholds=thresholds, **how),
        changes.typed(scenario),
    )
