"""The `handout` command."""

from sim.cli import options
from sim.cli.options import Changes, Delivery


def handout(
    *,
    scenario: options.ScenarioName,
    runs: options.Confirming = None,
    precision: options.Precision = None,
    seed: options.Seed = None,
    changes: Changes,
    thresholds: options.Thresholds = None,
    delivery: Delivery,
) -> None:
    """What do I take to the table?"""
    from sim.cli.output import deliver
    from sim.studies.handout.handout import handout

    subject = changes.open(scenario)
    deliver(
        delivery,
        lambda how: handout(subject, runs, seed, precision=precision, thresholds=thresholds, **how),
        changes.typed(scenario),
    )
