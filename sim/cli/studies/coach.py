"""The `coach` command."""

from pathlib import Path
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
    from sim.cli.output import deliver, say
    from sim.report.views.coach import advice_text, answer
    from sim.scenario.edit.paths import edit
    from sim.studies.coach.coach import CoachResult, coach
    from sim.studies.common.file_text import check_not_read, tuned_text
    from sim.writing import check_new, numbered, write_first_free

    subject = changes.open(scenario)
    if write is not None:
        check_not_read(scenario, Path(write).expanduser())
    path = None if write is None else check_new(write, delivery.force)

    def write_coached(result: CoachResult, force: bool) -> None:
        if path:
            basis, what = f"Figures from --runs {result.runs} --seed {result.confirm_seed}.", "Wrote"
            if result.partial:
                basis, what = "PARTIAL: stopped early, and not confirmed.", "Wrote the leader so far, unconfirmed, to"
            comments = [answer(result), *(f"- {advice_text(each)}" for each in result.advice), basis]
            text = tuned_text(scenario, edit(subject, result.best.values), path, comments, "coached")
            [written] = write_first_free(({path.with_stem(stem): text} for stem in numbered(path.stem)), force)
            say(f"{what} {written}")

    deliver(
        delivery,
        lambda how: coach(subject, runs, seed, side=side, precision=precision, **how),
        changes.typed(scenario),
        write=write_coached,
    )
