"""The `matchups` command."""

from typing import Annotated

from typer import Argument, Option

from sim.cli import options
from sim.cli.options import Delivery


def matchups(
    *,
    names: Annotated[
        list[str] | None,
        Argument(metavar="NAME...", help='Stat blocks, factions, tags, files, or groups such as "padawan x3".'),
    ] = None,
    faction: Annotated[
        list[str] | None, Option(metavar="NAME", help="Add the stat blocks of this faction. Repeatable.")
    ] = None,
    tag: Annotated[
        list[str] | None,
        Option(metavar="WORD", help="Add those with this tag; with --faction, only of that. Repeatable."),
    ] = None,
    include: Annotated[
        list[str] | None, Option(metavar="FILE", help="Also look for names among this file's stat blocks. Repeatable.")
    ] = None,
    minion: Annotated[
        list[str] | None, Option(metavar="NAME", help="Count how many of this match each of the others. Repeatable.")
    ] = None,
    runs: Annotated[int | None, Option(metavar="N", help="Fights to play for each pair.")] = None,
    precision: options.Precision = None,
    seed: options.Seed = None,
    rules: Annotated[list[str] | None, Option(metavar="NAME_OR_FILE", help="House rules for every fight.")] = None,
    sets: options.Sets = None,
    play: Annotated[
        str | None, Option(metavar="LEVEL", help="How well everyone plays. By default, as each stat block says.")
    ] = None,
    delivery: Delivery,
) -> None:
    """Who beats whom?"""
    from sim.cli.output import deliver
    from sim.scenario.edit.paths import split_edit
    from sim.studies.matchups.matchups import matchups

    edits = [split_edit(text) for text in sets or ()]
    deliver(
        delivery,
        lambda how: matchups(
            names or (),
            runs,
            seed,
            faction=faction,
            tag=tag,
            include=include,
            minion=minion,
            rules=rules,
            edits=edits,
            play=play,
            precision=precision,
            **how,
        ),
    )
