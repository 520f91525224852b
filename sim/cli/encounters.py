"""The commands that judge and shape encounters: rate, build and balance."""

import itertools
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sim.cli import options
from sim.cli.options import Changes

Thresholds = Annotated[str | None, Option(metavar="FILE", help="Your own limits for the ratings.")]
Confirming = Annotated[int | None, Option("--runs", metavar="N", help="Fights behind each figure shown.")]


def rate(
    scenarios: Annotated[list[str], Argument(metavar="SCENARIO...", help="Scenarios or adventures.")],
    party: Annotated[
        list[str] | None, Option(metavar="FILE", help="Another party: a file, a bundled one, or NAME,NAME. Repeatable.")
    ] = None,
    thresholds: Thresholds = None,
    runs: options.Runs = None,
    precision: options.Precision = None,
    seed: options.Seed = None,
    rules: options.RuleSets = None,
    sets: options.Sets = None,
    without: options.Without = None,
    engine: options.Engine = "auto",
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
    form: options.Format = None,
    out: options.Out = None,
    force: options.Force = False,
) -> None:
    """How hard is this for the party, and why?"""
    from sim.cli.output import Delivery, playing
    from sim.report.views.rate import rate_page
    from sim.studies.rate.rate import Matchup, party_name, rate_matchups

    parties: list[str | None] = [*party] if party else [None]
    matchups = [
        Matchup(Changes(each, rules, sets, without).open(scenario), each and party_name(each))
        for scenario in scenarios
        for each in parties
    ]
    delivery = Delivery(rate_page, as_json, form, out, force)
    delivery.deliver(
        lambda how: rate_matchups(matchups, runs, seed, precision, thresholds, **how),
        playing(engine, workers, scheduler),
    )


def build(
    party: Annotated[str, Option(metavar="FILE", help="The party: a file, a bundled party, or NAME,NAME.")],
    difficulty: Annotated[str, Option(metavar="LABEL", help="trivial, easy, standard, hard, deadly or hopeless.")],
    faction: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only enemies of this faction. Repeatable.")
    ] = None,
    roster: Annotated[str | None, Option(metavar="FILE", help="Your own stat blocks to choose from.")] = None,
    boss: Annotated[str | None, Option(metavar="NAME", help="A stat block that every encounter has.")] = None,
    without: Annotated[list[str] | None, Option(metavar="NAME", help="Never use this stat block. Repeatable.")] = None,
    count: Annotated[int, Option(metavar="N", help="How many encounters to propose.")] = 3,
    write: Annotated[str | None, Option(metavar="DIR", help="Save each as a scenario in this folder.")] = None,
    thresholds: Thresholds = None,
    runs: Confirming = None,
    precision: options.Precision = None,
    seed: options.Seed = None,
    rules: options.RuleSets = None,
    engine: options.Engine = "auto",
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
    form: options.Format = None,
    out: options.Out = None,
    force: options.Force = False,
) -> None:
    """Give me encounters of this difficulty."""
    from sim.cli.output import Delivery, playing, say
    from sim.report.views.build import build_page
    from sim.studies.build.build import BuildResult, build
    from sim.writing import check_folder, write_first_free

    delivery = Delivery(build_page, as_json, form, out, force)
    folder = None if write is None else check_folder(write)

    def write_encounters(result: BuildResult, force: bool) -> None:
        """Such as hard-1.yaml. Numbers go on from those of earlier builds."""
        if folder:
            texts = [encounter.file_text for encounter in result.encounters]
            choices = (
                {folder / f"{result.difficulty}-{number}.yaml": text for number, text in enumerate(texts, first)}
                for first in itertools.count(1)
            )
            paths = write_first_free(choices, force)
            say(f"Wrote {', '.join(map(str, paths))}" if paths else "Nothing was written.")

    delivery.deliver(
        lambda how: build(
            party,
            difficulty,
            runs,
            seed,
            faction=faction,
            roster=roster,
            boss=boss,
            without=without,
            count=count,
            rules=[*(rules or ())],
            precision=precision,
            thresholds=thresholds,
            **how,
        ),
        playing(engine, workers, scheduler),
        write_encounters,
    )


def balance(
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
    thresholds: Thresholds = None,
    runs: Confirming = None,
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
    """What is the least change that gives this win rate, rating or length?"""
    from sim.cli.output import Delivery, playing, say
    from sim.report.views.balance import answer, balance_page
    from sim.studies.balance.balance import BalanceResult, balance, tuned_by
    from sim.studies.common.file_text import check_not_read, tuned_text
    from sim.writing import check_new, numbered, write_first_free

    changes = Changes(party, rules, sets, without)
    subject = changes.open(scenario)
    delivery = Delivery(partial(balance_page, scenario=changes.typed(scenario)), as_json, form, out, force)
    if write is not None:
        check_not_read(scenario, Path(write).expanduser())
    path = None if write is None else check_new(write, force)

    def write_tuned(result: BalanceResult, force: bool) -> None:
        if path:
            basis = f"Figures from --runs {result.runs} --seed {result.confirm_seed}."
            what = "Wrote" if result.reached else "Wrote the nearest, which misses its targets, to"
            if result.partial:
                basis, what = "PARTIAL: stopped early, and not confirmed.", "Wrote the leader so far, unconfirmed, to"
            text = tuned_text(scenario, tuned_by(subject, result.best), path, f"{answer(result)} {basis}")
            [written] = write_first_free(({path.with_stem(stem): text} for stem in numbered(path.stem)), force)
            say(f"{what} {written}")

    delivery.deliver(
        lambda how: balance(
            subject, vary, target, runs, seed, precision=precision, tolerance=tolerance, thresholds=thresholds, **how
        ),
        playing(engine, workers, scheduler),
        write_tuned,
    )
