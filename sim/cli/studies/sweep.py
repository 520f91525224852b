"""The `sweep` command."""

from dataclasses import dataclass
from typing import Annotated

from typer import Option

from sim.cli import options
from sim.cli.ctrl_c import Stopped
from sim.cli.options import Changes, Delivery
from sim.errors import BadInput


@dataclass(frozen=True)
class Resumable(Delivery):
    out: Annotated[
        str | None, Option(metavar="DIR", help="Save JSON, CSV and HTML here. If stopped, the same command carries on.")
    ] = None


def sweep(
    *,
    scenario: options.ScenarioName,
    vary: Annotated[
        list[str] | None,
        Option(metavar="PATH=VALUES", help="Values to try, such as 1..6, -2..+2 or net,gross. Repeatable."),
    ] = None,
    show: Annotated[
        list[str] | None,
        Option(metavar="KEY", help="A figure to show, such as minutes or combatants.vex.fled_rate. Repeatable."),
    ] = None,
    thresholds: options.Thresholds = None,
    runs: Annotated[int | None, Option(metavar="N", help="Fights to play in each cell.")] = None,
    precision: options.Precision = None,
    seed: options.Seed = None,
    changes: Changes,
    delivery: Resumable,
) -> None:
    """How does the result move over this grid?"""
    from sim.cli.output import deliver, say
    from sim.engine.workers.requests import Options
    from sim.studies.common.ranges import parse_vary
    from sim.studies.sweep.sweep import SweepResult, sweep
    from sim.writing import check_folder

    subject, grid = changes.open(scenario), parse_vary(vary or ())
    journal, played = None if delivery.out is None else check_folder(delivery.out), []

    def study(how: Options) -> SweepResult:
        played.append(
            sweep(
                subject,
                grid,
                runs,
                seed,
                show=show or (),
                thresholds=thresholds,
                precision=precision,
                journal=journal,
                **how,
            )
        )
        return played[0]

    try:
        # A stopped sweep is kept in its journal. Saving it too would take the name that the finished one needs.
        result = deliver(delivery, study, saves_partial=False)
    except Stopped:
        if delivery.out is not None:
            say(f"Any finished cells are kept in {delivery.out}. The same command carries on.")
        raise
    except BadInput as error:
        if not played:
            raise
        raise BadInput(*error.problems, "every cell is saved, so the same command need play none again") from None
    result.discard_journal()
