"""The options that commands share: single ones, and the groups `Changes` and `Delivery`."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, is_dataclass
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from sim.report.formats.shell import shell_words

if TYPE_CHECKING:
    from sim.scenario.model.scenario import Subject

ScenarioName = Annotated[str, Argument(metavar="SCENARIO", help="A file, or a bundled scenario's name.")]
Runs = Annotated[int | None, Option(metavar="N", help="Fights to play.")]
Precision = Annotated[
    float | None, Option(metavar="POINTS", help="Play until the 95% interval is at most this many points wide.")
]
Seed = Annotated[int | None, Option(metavar="S", help="The same seed gives the same fights. Drawn if left out.")]
RuleSets = Annotated[
    list[str] | None, Option("--rules", metavar="NAME_OR_FILE", help="House rules, on top of the scenario's own.")
]
Sets = Annotated[
    list[str] | None, Option("--set", metavar="PATH=VALUE", help="Change a value; +1 or -1 adds to it. Repeatable.")
]
Play = Annotated[str | None, Option(metavar="LEVEL", help="How well the party plays: as_written or sensible.")]
SensibleByDefault = Annotated[
    str | None, Option(metavar="LEVEL", help="How well the party plays. By default sensible, unless its file says.")
]
EnemyPlay = Annotated[str | None, Option(metavar="LEVEL", help="How well everyone else plays.")]
Thresholds = Annotated[str | None, Option(metavar="FILE", help="Your own limits for the ratings.")]
Confirming = Annotated[int | None, Option("--runs", metavar="N", help="Fights behind each figure shown.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
Details = Annotated[bool, Option("--details", help="Print every figure, not only the answer and its table.")]


@dataclass(frozen=True)
class Delivery:
    """The last options of every study that plays many fights: where to play them, and what to print and save."""

    engine: Annotated[str, Option(metavar="auto|simpy|compiled", help="Both engines play the same fights.")] = "auto"
    workers: Annotated[int | None, Option(metavar="N", help="Threads. By default, one for each core.")] = None
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Play on the Dask cluster with this scheduler.")
    ] = None
    details: Details = False
    as_json: Json = False
    form: Annotated[str | None, Option("--format", metavar="markdown|csv", help="Print tables in this format.")] = None
    out: Annotated[str | None, Option(metavar="DIR", help="Also save JSON, CSV and an HTML report in this folder.")] = (
        None
    )
    force: Annotated[bool, Option("--force", help="Replace files that are there already.")] = False


@dataclass(frozen=True)
class Changes:
    """The options that change a scenario before it is played."""

    rules: RuleSets = None
    sets: Sets = None
    party: Annotated[
        str | None, Option(metavar="FILE", help="Another party: a file, a bundled party, or NAME,NAME.")
    ] = None
    without: Annotated[
        list[str] | None, Option(metavar="NAME", help="Leave out a stat block or an entry. Repeatable.")
    ] = None
    play: Play = None
    enemy_play: EnemyPlay = None

    def open(self, scenario: str) -> "Subject":
        from sim.scenario.edit.paths import edit, split_edit
        from sim.scenario.load import load, with_party, with_play, with_rules, without_entry

        subject = load(scenario)
        if self.party is not None:
            subject = with_party(subject, self.party)
        for rules in self.rules or ():
            subject = with_rules(subject, rules)
        for name in self.without or ():
            subject = without_entry(subject, name)
        subject = with_play(subject, self.play, self.enemy_play)
        return edit(subject, [split_edit(text) for text in self.sets or ()])

    def typed(self, scenario: str) -> str:
        """The scenario and these options, as they would be typed again."""
        flags = {"--party": [self.party], "--rules": self.rules, "--without": self.without}
        flags |= {"--play": [self.play], "--enemy-play": [self.enemy_play], "--set": self.sets}
        words = [word for flag, values in flags.items() for value in values or () if value for word in (flag, value)]
        return shell_words(scenario, *words)


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Let a command take a group, such as `changes: Changes`, which typer cannot do by itself.

    Typer is shown the group's fields in its place, and the command is handed them as one object.
    If the command has a parameter of its own with a field's name, it takes that option over, and the field stays unset.
    """
    own = inspect.signature(command).parameters
    groups = {
        name: [field for field in inspect.signature(each.annotation).parameters.values() if field.name not in own]
        for name, each in own.items()
        if isinstance(each.annotation, type) and is_dataclass(each.annotation)
    }

    def call(**given: Any) -> None:
        for name, fields in groups.items():
            given[name] = own[name].annotation(**{field.name: given.pop(field.name) for field in fields})
        command(**given)

    flat = [each.replace(kind=each.KEYWORD_ONLY) for name in own for each in groups.get(name, [own[name]])]
    call.__name__, call.__doc__ = command.__name__, command.__doc__
    call.__annotations__ = {each.name: each.annotation for each in flat}
    call.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    return call
