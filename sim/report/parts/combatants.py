"""How each stat block fares in a fight: how it ends, what became of the attacks at it, and what it does."""

from collections.abc import Iterator

from sim.names import capital, noun
from sim.report.formats.figures import Cell, Mean, Measured, Phrase, Rate
from sim.report.formats.layout import ROWS_A_PAGE, Chart
from sim.report.formats.page import Grid
from sim.report.formats.plots import BLUE, GREEN, GREY, ORANGE, PINK, RED, SKY, Series, Shares
from sim.report.parts.evening import counted
from sim.report.parts.fights import each_of
from sim.report.parts.sentences import about
from sim.scenario.model.scenario import Scenario
from sim.studies.measures.figures import CombatantFigures, FightFigures

_SHOTS = {
    "missed": "Missed",
    "deflected_free": "Deflected with ease",
    "deflected_rolled": "Deflected by a roll",
    "resisted": "Resisted",
    "soaked": "Soaked",
    "hurt": "Hurt",
    "affected": "Effect only",
}
_STATES = {
    "down_rate": "Knocked out",
    "succumbed_rate": "Succumbed",
    "fled_rate": "Fled",
    "reached_rate": "Got away",
    "wounds_mean": "Wounds",
    "traumas_mean": "Traumas",
    "focus_left_mean": "Focus left",
    "marks_dealt_mean": "Marks dealt",
    "marks_taken_mean": "Marks taken",
    "healed_mean": "Marks healed",
}
_ONLY_IF_SEEN = ("succumbed_rate", "fled_rate", "reached_rate", "traumas_mean", "healed_mean", "resisted", "affected")
_SHOT_INKS = dict(zip(_SHOTS, (GREY, BLUE, SKY, PINK, GREEN, RED, ORANGE), strict=True))
EFFECT_ONLY = "Effect only: the attack landed and did no damage, but it pushed, stunned or otherwise hampered."


def _figure(block: CombatantFigures, key: str) -> Measured:
    estimate = getattr(block.shots, key) if key in _SHOTS else block.estimate(key)
    return Rate.of(estimate) if key.endswith("_rate") else Mean.of(estimate)


class Combatants:
    """`fight` says who is an ally. It is None if a saved record's scenario cannot be read."""

    def __init__(self, figures: FightFigures, fight: Scenario | None) -> None:
        self.blocks = figures.combatants
        self.entries = [entry for side in fight.sides.values() for entry in side.members] if fight else []

    def label(self, name: str) -> str:
        count = self.blocks[name].count
        allies = sum(entry.count for entry in self.entries if entry.ally and entry.use == name)
        mark = f" ({f'{allies} ' * (allies < count)}{'ally' if allies == 1 else 'allies'})" if allies else ""
        return counted(name, count) + mark

    def is_seen(self, key: str) -> bool:
        return any(_figure(block, key).value for block in self.blocks.values())

    def _grid(self, heading: str, columns: dict[str, str]) -> Grid:
        keys = [key for key in columns if key not in _ONLY_IF_SEEN or self.is_seen(key)]
        rows: list[list[Cell]] = [
            [self.label(name), *(_figure(block, key) for key in keys)] for name, block in self.blocks.items()
        ]
        return Grid([heading, *(columns[key] for key in keys)], rows)

    def states(self) -> Grid:
        return self._grid("Each copy", _STATES)

    def shots(self) -> Grid:
        return self._grid("Attacks at each", _SHOTS)

    def counters(self) -> list[Grid]:
        names = [*dict.fromkeys(counter for block in self.blocks.values() for counter in block.counters)]
        rows: list[list[Cell]] = [
            [self.label(name), *(Mean.of(block.counters[each]) if each in block.counters else "" for each in names)]
            for name, block in self.blocks.items()
            if any(each.value for each in block.counters.values())
        ]
        return [Grid(["Counters at the end", *(capital(noun(name)) for name in names)], rows)] if rows else []

    def counted_up(self, names: list[str]) -> Iterator[Phrase]:
        """A sentence for each counter that one of these stat blocks ends with."""
        for name in names:
            block = self.blocks[name]
            for counter, held in block.counters.items():
                if held.value:
                    who = capital(each_of(name, block.count))
                    yield Phrase(f"{who} ends with ", about(held, noun(counter), plural=""), ".")

    def firings(self) -> list[Grid]:
        """What was written in the file is quoted as it was typed."""
        rows = [
            (self.label(name), each.label if each.written else capital(noun(each.label)), Mean.of(each.per_fight))
            for name, block in self.blocks.items()
            for each in block.firings
            if each.written or not each.never_fired
        ]
        return [Grid(["Each copy", "Step or trigger", "Times a fight"], rows, words=2)] if rows else []

    def shots_chart(self) -> list[Chart]:
        shots = {
            counted(name, 1): [getattr(block.shots, key).value for key in _SHOTS] for name, block in self.blocks.items()
        }
        shots = {name: counts for name, counts in shots.items() if any(counts)}
        if not shots:
            return []
        heading = "What became of the attacks at each"
        if len(shots) > ROWS_A_PAGE:
            heading, shots = f"{heading} of the first {ROWS_A_PAGE}", dict(list(shots.items())[:ROWS_A_PAGE])
        by_fate = zip(_SHOTS.items(), zip(*shots.values(), strict=True), strict=True)
        parts = [Series(label, _SHOT_INKS[key], counts) for (key, label), counts in by_fate if any(counts)]
        plot = Shares(list(shots), parts, "Share of the attacks at one copy")
        return [Chart(heading, plot, "The table has how many there are in a fight, each with its interval.")]
