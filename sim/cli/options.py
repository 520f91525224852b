"""The options that commands share."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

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
Party = Annotated[str | None, Option(metavar="FILE", help="Another party: a file, a bundled party, or NAME,NAME.")]
Without = Annotated[list[str] | None, Option(metavar="NAME", help="Leave out a stat block or an entry. Repeatable.")]
Engine = Annotated[str, Option(metavar="auto|simpy|compiled", help="Both engines play the same fights.")]
Workers = Annotated[int | None, Option(metavar="N", help="Threads. By default, one for each core.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Play on the Dask cluster with this scheduler.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
Format = Annotated[str | None, Option("--format", metavar="markdown|csv", help="Print tables in this format.")]
Out = Annotated[str | None, Option(metavar="DIR", help="Also save JSON, CSV and an HTML report in this folder.")]
Force = Annotated[bool, Option("--force", help="Replace files that are there already.")]


@dataclass(frozen=True)
class Changes:
    """What the options change in a scenario, in the order that they apply."""

    party: str | None = None
    rules: list[str] | None = None
    sets: list[str] | None = None
    without: list[str] | None = None

    def open(self, scenario: str) -> Subject:
        from sim.scenario.edit.paths import edit, split_edit
        from sim.scenario.load import load, with_party, with_rules, without_entry

        subject = load(scenario)
        if self.party is not None:
            subject = with_party(subject, self.party)
        for rules in self.rules or ():
            subject = with_rules(subject, rules)
        for name in self.without or ():
            subject = without_entry(subject, name)
        return edit(subject, [split_edit(text) for text in self.sets or ()])

    def typed(self, scenario: str) -> str:
        """The scenario and these options, as they would be typed again."""
        flags = {"--party": [self.party], "--rules": self.rules, "--without": self.without, "--set": self.sets}
        words = [word for flag, values in flags.items() for value in values or () if value for word in (flag, value)]
        return shell_words(scenario, *words)
