"""The `build` command."""

import itertools
from typing import Annotated

from typer import Option

from sim.cli import options
from sim.cli.options import Delivery


def build(
    *,
    party: Annotated[
        str | None, Option(metavar="FILE", help="A file, a bundled party, or NAME,NAME. By default, the scene's.")
    ] = None,
    difficulty: Annotated[str, Option(metavar="LABEL", help="trivial, easy, standard, hard, deadly or hopeless.")],
    faction: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only enemies of this faction. Repeatable.")
    ] = None,
    roster: Annotated[str | None, Option(metavar="FILE", help="Your own stat blocks to choose from.")] = None,
    boss: Annotated[str | None, Option(metavar="NAME", help="A stat block that every encounter has.")] = None,
    without: Annotated[list[str] | None, Option(metavar="NAME", help="Never use this stat block. Repeatable.")] = None,
    scene: Annotated[
        str | None, Option(metavar="FILE", help="A scenario to add the enemies to. All that is in it stays.")
    ] = None,
    enemies: Annotated[str | None, Option(metavar="LEAST..MOST", help="How many in all: 3..8, ..8, 3.. or 5.")] = None,
    minutes: Annotated[str | None, Option(metavar="N", help="The most that it may take at the table.")] = None,
    count: Annotated[int, Option(metavar="N", help="How many encounters to propose.")] = 3,
    write: Annotated[str | None, Option(metavar="DIR", help="Save each as a scenario in this folder.")] = None,
    thresholds: options.Thresholds = None,
    runs: options.Confirming = None,
    precision: options.Precision = None,
    seed: options.Seed = None,
    rules: options.RuleSets = None,
    sets: options.Sets = None,
    play: options.SensibleByDefault = None,
    enemy_play: options.EnemyPlay = None,
    delivery: Delivery,
) -> None:
    """Give me encounters of this difficulty."""
    from sim.cli.output import deliver, say
    from sim.scenario.edit.paths import split_edit
    from sim.studies.build.build import BuildResult, build
    from sim.writing import check_folder, write_first_free

    folder = None if write is None else check_folder(write)
    edits = [split_edit(text) for text in sets or ()]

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

    deliver(
        delivery,
        lambda how: build(
            party,
            difficulty,
            runs,
            seed,
            faction=faction,
            roster=roster,
            boss=boss,
            without=without,
            scene=scene,
            enemies=enemies,
            minutes=minutes,
            count=count,
            edits=edits,
            rules=[*(rules or ())],
            play=play,
            enemy_play=enemy_play,
            precision=precision,
            thresholds=thresholds,
            **how,
        ),
        write=write_encounters,
    )
