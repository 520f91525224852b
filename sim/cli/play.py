"""The commands that look at one scenario or one roll: run, replay, check and odds."""

import sys
from functools import partial
from typing import Annotated, Any

import typer
from typer import Argument, Option

from sim.cli import options
from sim.cli.options import Changes
from sim.errors import BadInput
from sim.names import fold, printable


def run(
    scenario: options.ScenarioName,
    runs: options.Runs = None,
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
    out: options.Out = None,
    force: options.Force = False,
) -> None:
    """Who wins, how often, how fast and at what cost?"""
    from sim.cli.output import Delivery, playing
    from sim.report.views.run import run_page
    from sim.studies.run import run

    changes = Changes(party, rules, sets, without)
    subject = changes.open(scenario)
    delivery = Delivery(partial(run_page, scenario=changes.typed(scenario)), as_json, form, out, force)
    delivery.deliver(
        lambda how: run(subject, runs, seed, precision=precision, **how), playing(engine, workers, scheduler)
    )


def replay(
    scenario: options.ScenarioName,
    seed: options.Seed = None,
    fight: Annotated[int, Option(metavar="N", help="Which fight of the run, counting from 0.")] = 0,
    rules: options.RuleSets = None,
    sets: options.Sets = None,
    party: options.Party = None,
    without: options.Without = None,
    as_json: options.Json = False,
) -> None:
    """What happened in one fight, die by die?"""
    from sim.cli.output import show
    from sim.report.views.replay import replay_page
    from sim.studies.replay.replay import replay

    show(replay(Changes(party, rules, sets, without).open(scenario), seed, fight), replay_page, as_json)


def check(
    files: Annotated[list[str], Argument(metavar="FILE...", help="Scenarios, adventures, parties or house rules.")],
    as_json: options.Json = False,
) -> None:
    """Is this file right? If not, where and why?"""
    import json

    from sim.scenario.check import check

    result = check(*files)
    for file in result.files:
        for label, findings in (("error", file.errors), ("warning", file.warnings)):
            for finding in findings:
                print(printable(f"{finding.where}: {label}: {finding.message}"), file=sys.stderr)
        if file.kind and not as_json:
            what = "file of definitions, with no fight in it" if file.kind == "definitions" else file.kind
            warnings = f" (warnings: {len(file.warnings)})" if file.warnings else ""
            print(printable(f"{file.file}: ok, valid {what}{warnings}"))
    if as_json:
        print(json.dumps(result.model_dump(mode="json"), indent=2))
    raise typer.Exit(0 if result.ok else 2)


def _dice(what: str) -> Any:
    return Option(metavar="N", help=what)


def odds(
    dice: Annotated[int, _dice("Dice in the pool.")],
    difficulty: Annotated[int | None, Option(metavar="D", help="By default the rules', which is 6.")] = None,
    specialty: Annotated[int, Option(metavar="R", help="The rank of a Specialty.")] = 0,
    against: Annotated[int | None, _dice("Dice in an opposing pool, such as a defense.")] = None,
    deflect: Annotated[int | None, _dice("Dice in a deflect roll that follows it.")] = None,
    damage: Annotated[int | None, _dice("Damage dice, to make the roll a whole attack.")] = None,
    soak: Annotated[int | None, _dice("Soak dice, armor included.")] = None,
    min_damage: Annotated[int, _dice("Marks that a hit gives at the least.")] = 0,
    rules: options.RuleSets = None,
    sets: options.Sets = None,
    as_json: options.Json = False,
) -> None:
    """The exact odds of a roll, of one against a pool, or of a whole attack."""
    from sim.cli.output import show
    from sim.report.views.odds import odds_page
    from sim.scenario.edit.paths import split_edit
    from sim.studies.odds import odds

    switches = {}
    for path, value in map(split_edit, sets or ()):
        root, _, key = path.partition(".")
        if fold(root) != "rules":
            raise BadInput(f"odds has no scenario, so --set takes only rules, as in rules.ten_hits=1, not {path}")
        switches[key] = value
    pools: dict[str, Any] = {"against": against, "deflect": deflect, "damage": damage, "soak": soak}
    table = {"extends": rules, **switches}
    show(odds(dice, difficulty, specialty, **pools, min_damage=min_damage, rules=table), odds_page, as_json)
