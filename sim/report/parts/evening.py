"""Each player's evening, and the time at the table, as a table, a chart and CSV figures."""

from collections.abc import Iterator

from sim.names import spoken
from sim.report.formats.figures import Cell, Estimated, Mean, Rate
from sim.report.formats.layout import Chart
from sim.report.formats.page import Grid
from sim.report.formats.plots import INKS, Curves
from sim.studies.common.results import Estimate
from sim.studies.measures.evening import Evening, Table

_SHARES = {"harm_dealt": "Harm dealt", "harm_taken": "Harm taken", "healing": "Healing"}
VAGUE = 0.1  # a share of healing that is this unsure rests on a few marks, and is left to the full table
SHARES_NOTE = "Harm and healing are shares of the party's."


def counted(name: str, count: int) -> str:
    """Such as: Stormtrooper ×6."""
    return spoken(name) + f" ×{count}" * (count > 1)


def _falls(evening: Evening) -> list[Cell]:
    when = {None: "–", 0: "the start"}.get(evening.usual_round, f"round {evening.usual_round}")
    return [Rate.of(evening.falls), when]


def evening_grid(evenings: dict[str, Evening], *, in_full: bool = False) -> Grid:
    """There are no shares for a party of one, nor of something that it never does."""
    shares = [key for key in _SHARES if len(evenings) > 1 and any(getattr(each, key) for each in evenings.values())]
    if not in_full and any(each.healing and Rate.of(each.healing).reach > VAGUE for each in evenings.values()):
        shares = [key for key in shares if key != "healing"]
    rows: list[list[Cell]] = [
        [
            counted(name, each.count),
            *_falls(each),
            *[Mean.of(each.sits_out) if each.sits_out else "–"] * in_full,
            Mean.of(each.turns_missed),
            *(Rate.of(getattr(each, key)) for key in shares),
        ]
        for name, each in evenings.items()
    ]
    turns = [*["Turns out after a fall"] * in_full, "Turns missed"]
    return Grid(["In the party", "Falls", "Usually in", *turns, *(_SHARES[key] for key in shares)], rows)


def at_the_table(table: Table) -> str:
    turns, rolls, minutes = map(Mean.of, (table.turns, table.rolls, table.minutes))
    return f"A fight has {turns} turns and {rolls} rolls, which take {minutes} minutes at the table."


def falls_chart(evenings: dict[str, Evening]) -> list[Chart]:
    """Of those who fall most often, if there are more than there are inks."""
    names = sorted(evenings, key=lambda name: -evenings[name].falls.value)[: len(INKS)]
    lines = {spoken(name): evenings[name].out_by_round for name in names if evenings[name].falls.value}
    rounds = range(max(map(len, lines.values()), default=0))
    plot = Curves(rounds, lines, ("By the end of round", "Share of fights"), "rate")
    return [Chart("Who is out, and how soon", plot, "Bands are 95% intervals.")] if lines else []


def evening_figures(evening: Evening) -> Iterator[tuple[str, int | None, Estimated | int]]:
    """Figure, round and value."""
    for key, value in evening:
        if isinstance(value, Estimate) or (key == "usual_round" and value is not None):
            yield key, None, value
    yield from (("out_by_round", at, each) for at, each in enumerate(evening.out_by_round))
