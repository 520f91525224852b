"""The `balance` command."""

from typing import Annotated

from typer import Option

from sim.cli import options
from sim.cli.options import Changes, Delivery


def balance(
    *,
    scenario: options.ScenarioName,
    vary: Annotated[
        list[str], Option(metavar="PATH=LOW..HIGH", help="What may change: 1..12, -2..+2 or net,gross. Repeatable.")
    ],
    target: Annotated[
        list[str],
        Option(metavar="GOAL", help="A rating (hard), a win rate (70..85%) or KEY=RANGE (minutes=..30). Repeatable."),
    ],
    tolerance: Annotated[
        float | None,
        Option(metavar="POINTS", help="How far a single rate may be off. By default 2, or failing that 5."),
    ] = None,
    write: Annotated[str | None, Option(metavar="FILE", help="Save the best as a file that extends SCENARIO.")] = None,
    thresholds: options.Thresholds = None,
    runs: options.Confirming = None,
    precision: options.Precision = None,
    seed: options.Seed = None,
    changes: Changes,
    delivery: Delivery,
) -> None:
    """What is the least change that gives this rating, win rate or other figure?"""
    from sim.cli.output import deliver
    from sim.cli.tuned_file import TunedFile
    from sim.report.views.balance import answer
    from sim.studies.balance.balance import BalanceResult, balance, tuned_by

    subject = changes.open(scenario)
    file = None if write is None else TunedFile(scenario, write, delivery.force, "tuned")

    def write_tuned(result: BalanceResult, force: bool) -> None:
        if file:
            what = "Wrote" if result.reached else "Wrote the nearest, which misses its targets, to"
            file.write(result, tuned_by(subject, result.best), [answer(result)], force, what)

    deliver(
        delivery,
        lambda how: balance(
            subject, vary, target, runs, seed, precision=precision, tolerance=tolerance, thresholds=thresholds, **how
        ),
        changes.typed(scenario),
        write=write_tuned,
    )
