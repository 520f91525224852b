"""The `coach` command."""

from typing import Annotated

from typer import Option

from sim.cli import options
from sim.cli.options import Changes, Delivery


def coach(
    *,
    scenario: options.ScenarioName,
    side: Annotated[str | None, Option(metavar="NAME", help="The side to coach. By default, the party.")] = None,
    write: Annotated[
        str | None, Option(metavar="FILE", help="Save the advice as a file that extends SCENARIO and plays so.")
    ] = None,
    runs: Annotated[
        int | None, Option(metavar="N", help="Fights behind each figure shown. Under 1,000, the search is shorter too.")
    ] = None,
    precision: options.Precision = None,
    seed: options.Seed = None,
    changes: Changes,
    delivery: Delivery,
) -> None:
    """What is the best way to play this, and what is each piece of advice worth?"""
    from sim.cli.output import deliver
    from sim.cli.tuned_file import TunedFile
    from sim.report.views.coach import advice_text, answer
    from sim.scenario.edit.paths import edit
    from sim.studies.coach.coach import CoachResult, coach

    subject = changes.open(scenario)
    file = None if write is None else TunedFile(scenario, write, delivery.force, "coached")

    def write_coached(result: CoachResult, force: bool) -> None:
        if file:
            comments = [answer(result), *(f"- {advice_text(each)}" for each in result.advice)]
            file.write(result, edit(subject, result.best.values), comments, force)

    deliver(
        delivery,
        lambda how: coach(subject, runs, seed, side=side, precision=precision, **how),
        changes.typed(scenario),
        write=write_coached,
    )
