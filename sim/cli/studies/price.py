"""The `price` command."""

from typing import Annotated

from typer import Argument, Option

from sim.cli import options
from sim.cli.options import Delivery


def price(
    names: Annotated[
        list[str] | None,
        Argument(metavar="[NAME]...", help="Stat blocks, or a file of them. By default, the library's enemies."),
    ] = None,
    *,
    party: Annotated[str, Option(metavar="FILE", help="A file, a bundled party, or NAME,NAME.")],
    roster: Annotated[str | None, Option(metavar="FILE", help="Your own stat blocks. With no NAME, all.")] = None,
    faction: Annotated[list[str] | None, Option(metavar="NAME", help="All of this faction. Repeatable.")] = None,
    encounters: Annotated[
        int | None, Option(metavar="N", help="How many mixes to fit the points to. By default 400 or more.")
    ] = None,
    thresholds: options.Thresholds = None,
    runs: Annotated[
        int | None, Option(metavar="N", help="Fights for each mix that is checked. By default 400.")
    ] = None,
    seed: options.Seed = None,
    rules: options.RuleSets = None,
    sets: options.Sets = None,
    play: options.SensibleByDefault = None,
    enemy_play: options.EnemyPlay = None,
    delivery: Delivery,
) -> None:
    """What is each enemy worth, and what may I spend?"""
    from sim.cli.output import deliver
    from sim.scenario.edit.paths import split_edit
    from sim.studies.price.price import price

    edits = [split_edit(text) for text in sets or ()]
    deliver(
        delivery,
        lambda how: price(
            party,
            names,
            runs,
            seed,
            roster=roster,
            faction=faction,
            encounters=encounters,
            edits=edits,
            rules=[*(rules or ())],
            play=play,
            enemy_play=enemy_play,
            thresholds=thresholds,
            **how,
        ),
    )
