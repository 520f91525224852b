"""The `balance` command."""

from pathlib import Path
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
        Option(metavar="GOAL", help="A win rate (0.8, 70..85%), a rating (hard) or rounds=4..6. Repeatable."),
    ],
    tolerance: Annotated[
        float | None,
        Option(metavar="POINTS", help="How far a single win rate may be off. By default 2, or failing that 5."),
    ] = None,
    write: Annotated[str | None, Option(metavar="FILE", help="Save the best as a file that extends SCENARIO.")] = None,
    thresholds: options.Thresholds = None,
    runs: options.Confirming = None,
    precision: options.Precision = None,
    seed: options.Seed = None,
    changes: Changes,
    delivery: Delivery,
) -> None:
    """What is the least change that gives this win rate, rating or length?"""
    from sim.cli.output import deliver, say
    from sim.report.views.balance import answer
    from sim.studies.balance.balance import BalanceResult, balance, tuned_by
    from sim.studies.common.file_text import check_not_read, tuned_text
    from sim.writing import check_new, numbered, write_first_free

    subject = changes.open(scenario)
    if write is not None:
        check_not_read(scenario, Path(write).expanduser())
    path = None if write is None else check_new(write, delivery.force)

    def write_tuned(result: BalanceResult, force: bool) -> None:
        if path:
            basis = f"Figures from --runs {result.runs} --seed {result.confirm_seed}."
            what = "Wrote" if result.reached else "Wrote the nearest, which misses its targets, to"
            if result.partial:
                basis, what = "PARTIAL: stopped early, and not confirmed.", "Wrote the leader so far, unconfirmed, to"
            text = tuned_text(scenario, tuned_by(subject, result.best), path, f"{answer(result)} {basis}")
            [written] = write_first_free(({path.with_stem(stem): text} for stem in numbered(path.stem)), force)
            say(f"{what} {written}")

    deliver(
        delivery,
        lambda how: balance(
            subject, vary, target, runs, seed, precision=precision, tolerance=tolerance, thresholds=thresholds, **how
        ),
        changes.typed(scenario),
        write=write_tuned,
    )
