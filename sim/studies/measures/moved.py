"""What differs between two tallies of the same fights. They are whole numbers, so any difference is the change's."""

from collections.abc import Iterator

from pydantic import BaseModel, Field

from sim.engine.tally import Tally, Totals
from sim.rules.records.enums import Count
from sim.scenario.model.scenario import Scenario, Subject, scenarios_in
from sim.studies.common.results import Estimate
from sim.studies.measures.figures import MEANS, RATES, SHOTS
from sim.studies.measures.scales import Scales


class Moved(BaseModel):
    """A figure of `run` that is not the same with a change."""

    encounter: str | None = Field(description="In an adventure.")
    name: str = Field(description="A stat block, or for `win_rate` a side.")
    figure: str
    before: Estimate
    after: Estimate


def _course(tally: Tally) -> object:
    """All but the firings of triggers and modifiers, which count only by what they do, and the labels of steps."""
    blocks = {
        name: (
            column.copies,
            [tally.count(name, count) for count in Count if count is not Count.TURNS_MISSED],  # order moves that
            sorted(figure for line, figure in tally.fired(name).items() if line.kind == "step" and figure.total),
        )
        for name, column in tally.layout.columns.items()
    }
    return blocks, tally.outcomes


def went_alike(before: Totals, after: Totals) -> bool:
    return list(map(_course, before.tallies)) == list(map(_course, after.tallies))


def _figures(scenario: Scenario, tally: Tally) -> Iterator[tuple[tuple[str, str], Estimate]]:
    """Those that matter most at the table come first."""
    columns, scales = tally.layout.columns, Scales(scenario, tally)
    for figure, count in RATES.items():
        for name, column in columns.items():
            yield (name, figure), Estimate.rate(tally.count(name, count), column.copies)
    for side in tally.layout.sides:
        yield (side, "win_rate"), Estimate.rate(tally.wins(side))
    for figure, count in (MEANS | SHOTS).items():
        for name in columns:
            yield (name, figure), scales.mean(name, count)


def moved_between(baseline: Subject, before: Totals, changed: Subject, after: Totals) -> Iterator[Moved]:
    fights = zip(scenarios_in(baseline), before.tallies, scenarios_in(changed), after.tallies, strict=False)
    for old, old_tally, new, new_tally in fights:
        was, encounter = dict(_figures(old, old_tally)), None if old is baseline else old.name
        for (name, figure), now in _figures(new, new_tally):
            if (then := was.get((name, figure), now)).value != now.value:
                yield Moved(encounter=encounter, name=name, figure=figure, before=then, after=now)
