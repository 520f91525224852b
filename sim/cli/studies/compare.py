"""The `compare` command."""

from dataclasses import replace
from typing import Annotated

from typer import Argument, Option

from sim.cli import options
from sim.cli.options import Changes, Delivery


def compare(
    *,
    scenarios: Annotated[list[str], Argument(metavar="SCENARIO...", help="Scenarios or adventures: files or names.")],
    variants: Annotated[
        list[str] | None,
        Option("--with", metavar="RULES", help="A variant: a rule set or a file; a+b stacks two. Repeatable."),
    ] = None,
    sets: Annotated[
        list[str] | None,
        Option("--set", metavar="PATH=VALUE", help="An edit. Repeatable; together they make one more variant."),
    ] = None,
    runs: options.Runs = None,
    precision: options.Precision = None,
    seed: options.Seed = None,
    rules: Annotated[
        list[str] | None, Option("--rules", metavar="NAME_OR_FILE", help="House rules for the baseline and all else.")
    ] = None,
    changes: Changes,
    thresholds: options.Thresholds = None,
    delivery: Delivery,
) -> None:
    """What does this house rule or this edit change?"""
    from sim.cli.output import deliver
    from sim.scenario.edit.paths import split_edit
    from sim.studies.compare import compare

    subjects = [replace(changes, rules=rules).open(scenario) for scenario in scenarios]
    edits = [split_edit(text) for text in sets or ()]
    deliver(
        delivery,
        lambda how: compare(
            subjects, variants or (), runs, seed, edits=edits, precision=precision, thresholds=thresholds, **how
        ),
    )
