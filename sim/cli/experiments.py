"""The commands that ask what a change would do: compare, sweep and levers."""

from typing import Annotated

from typer import Argument, Option

from sim.cli import options
from sim.cli.ctrl_c import Stopped
from sim.cli.encounters import Thresholds
from sim.cli.options import Changes
from sim.errors import BadInput


def compare(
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
    party: options.Party = None,
    without: options.Without = None,
    thresholds: Thresholds = None,
    engine: options.Engine = "auto",
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
    form: options.Format = None,
    out: options.Out = None,
    force: options.Force = False,
) -> None:
    """What does this house rule or this edit change?"""
    from sim.cli.output import Delivery, playing
    from sim.report.views.compare import compare_page
    from sim.scenario.edit.paths import split_edit
    from sim.studies.compare import compare

    subjects = [Changes(party, rules, None, without).open(scenario) for scenario in scenarios]
    edits = [split_edit(text) for text in sets or ()]
    delivery = Delivery(compare_page, as_json, form, out, force)
    delivery.deliver(
        lambda how: compare(
            subjects, variants or (), runs, seed, edits=edits, precision=precision, thresholds=thresholds, **how
        ),
        playing(engine, workers, scheduler),
    )


def sweep(
    scenario: options.ScenarioName,
    vary: Annotated[
        list[str] | None,
        Option(metavar="PATH=VALUES", help="Values to try, such as 1..6, -2..+2 or net,gross. Repeatable."),
    ] = None,
    runs: Annotated[int | None, Option(metavar="N", help="Fights to play in each cell.")] = None,
    precision: options.Precision = None,
    seed: options.Seed = None,
    rules: options.RuleSets = None,
    sets: options.Sets = None,
    party: options.Party = None,
    without: options.Without = None,
    engine: options.Engine = "auto",
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
    form: options.Format = None,
    out: Annotated[
        str | None,
        Option(metavar="DIR", help="Save JSON, CSV and HTML here. If stopped, the same command carries on."),
    ] = None,
    force: options.Force = False,
) -> None:
    """How does the result move over this grid?"""
    from sim.cli.output import Delivery, playing, say
    from sim.engine.workers.requests import Options
    from sim.report.views.sweep import sweep_page
    from sim.studies.common.ranges import parse_vary
    from sim.studies.sweep.sweep import SweepResult, sweep

    subject, grid = Changes(party, rules, sets, without).open(scenario), parse_vary(vary or ())
    delivery = Delivery(sweep_page, as_json, form, out, force)
    played = []

    def study(how: Options) -> SweepResult:
        played.append(sweep(subject, grid, runs, seed, precision=precision, journal=delivery.folder, **how))
        return played[0]

    try:
        # The journal has a stopped sweep's cells, so no report is saved to stand in the finished one's way.
        result = delivery.deliver(study, playing(engine, workers, scheduler), saves_partial=False)
    except Stopped:
        if out is not None:
            say(f"Any finished cells are kept in {out}. The same command carries on.")
        raise
    except BadInput as error:
        if not played:
            raise
        raise BadInput(*error.problems, "every cell is saved, so the same command need play none again") from None
    result.discard_journal()


def levers(
    scenario: options.ScenarioName,
    runs: Annotated[int | None, Option(metavar="N", help="Fights to play for each change.")] = None,
    precision: options.Precision = None,
    seed: options.Seed = None,
    rules: options.RuleSets = None,
    sets: options.Sets = None,
    party: options.Party = None,
    without: options.Without = None,
    thresholds: Thresholds = None,
    engine: options.Engine = "auto",
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
    form: options.Format = None,
    out: options.Out = None,
    force: options.Force = False,
) -> None:
    """Which dots and which rulings decide this fight?"""
    from sim.cli.output import Delivery, playing
    from sim.report.views.levers import levers_page
    from sim.studies.levers import levers

    subject = Changes(party, rules, sets, without).open(scenario)
    delivery = Delivery(levers_page, as_json, form, out, force)
    delivery.deliver(
        lambda how: levers(subject, runs, seed, precision=precision, thresholds=thresholds, **how),
        playing(engine, workers, scheduler),
    )
