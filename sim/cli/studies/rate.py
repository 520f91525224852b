"""The `rate` command."""

from dataclasses import replace
from typing import Annotated

from typer import Argument, Option

from sim.cli import options
from sim.cli.options import Changes, Delivery


def rate(
    *,
    scenarios: Annotated[list[str], Argument(metavar="SCENARIO...", help="Scenarios or adventures.")],
    party: Annotated[
        list[str] | None, Option(metavar="FILE", help="Another party: a file, a bundled one, or NAME,NAME. Repeatable.")
    ] = None,
    coach: Annotated[
        bool, Option("--coach", help="Also rate it with the best tactics that `coach` finds. This is much slower.")
    ] = False,
    thresholds: options.Thresholds = None,
    runs: options.Runs = None,
    precision: options.Precision = None,
    seed: options.Seed = None,
    changes: Changes,
    delivery: Delivery,
) -> None:
    """How hard is this for the party, and why?"""
    from sim.cli.output import deliver
    from sim.studies.rate.rate import Matchup, party_name, rate_matchups

    parties: list[str | None] = [*party] if party else [None]
    matchups = [
        Matchup(replace(changes, party=each).open(scenario), each and party_name(each))
        for scenario in scenarios
        for each in parties
    ]
    deliver(delivery, lambda how: rate_matchups(matchups, runs, seed, precision, thresholds, coach, **how))
