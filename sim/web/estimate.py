"""The figures that follow every edit: a quick look, then sharper ones."""

import logging
import threading
from collections.abc import Iterator
from typing import Any

from sim.engine import batch
from sim.engine.kernel import compiler
from sim.engine.ledger import Cost
from sim.engine.tally import Totals
from sim.engine.workers.requests import SLOW, Engine
from sim.errors import BadInput
from sim.report.formats.page import Grid, Line
from sim.report.parts.evening import SHARES_NOTE, at_the_table, evening_grid
from sim.report.parts.fights import roll_call
from sim.report.parts.margins import aloud, small_table
from sim.report.parts.sentences import about_a_fight, who_is_sidelined
from sim.scenario.model.scenario import Scenario, Subject
from sim.studies.common.results import PartyPlay
from sim.studies.measures.figures import fight_figures
from sim.studies.measures.paired import Pair, mark_clear, verdict_on
from sim.studies.measures.rating import rating_of
from sim.web.limits import LONGEST_ESTIMATE
from sim.web.wording import as_table, play_note

FIRST_LOOK = 0.04  # seconds of play before the first figures
NEXT_LOOK = 0.3  # and between later ones
WHILE_COMPILING = 2.0  # SimPy then waits, since it would slow the compiler


class Kernel:
    """Compiled in the background, so that nobody waits for it."""

    def __init__(self) -> None:
        self.engine: Engine = "simpy"
        self.is_broken = False
        self.settled = threading.Event()
        threading.Thread(target=self._load, daemon=True).start()

    def _load(self) -> None:
        try:
            compiler.load()
            self.engine = "compiled"
        except compiler.NoNumba as error:
            logging.warning("On this machine, %s, %s.", error, SLOW)
        except Exception:
            logging.exception("The rules do not compile")
            self.is_broken = True
        self.settled.set()

    def check(self) -> None:
        if self.is_broken:
            raise BadInput("Holotable's own rules do not compile; the terminal that runs the page says why")


def _since_pin(pair: Pair) -> dict[str, Any]:
    costs = {"wins": Cost.WON, "rounds": Cost.ROUNDS, "wounds": Cost.WOUNDS, "focus_left": Cost.FOCUS_LEFT}
    differences = {key: pair.difference(cost) for key, cost in costs.items()}
    mark_clear(differences.values())
    assert isinstance(pair.baseline, Scenario)
    enemies = (side for name, side in pair.baseline.sides.items() if name != pair.baseline.party)
    return {key: each.model_dump() for key, each in differences.items()} | {
        "name": f"{pair.baseline.name}, as it was with {roll_call(*enemies)}",
        "rating": rating_of(pair.baseline, pair.before.tallies[0]).model_dump(),
        "verdict": verdict_on(differences["wins"]),
        "is_identical": pair.is_identical,
    }


def _figures(subjects: tuple[Scenario, ...], by_subject: list[Totals]) -> dict[str, Any]:
    scenario, tally = subjects[-1], by_subject[-1].tallies[0]
    shown = {"runs", "cost", "rounds", "typical_win", "typical_loss", "warnings"}
    figures, rating = fight_figures(scenario, tally), rating_of(scenario, tally)
    grid, *margin = small_table(evening_grid(figures.evening, in_full=True))
    assert isinstance(grid, Grid) and figures.table
    notes = [SHARES_NOTE] * (len(figures.evening) > 1) + [line.text for line in margin if isinstance(line, Line)]
    lead = " ".join([at_the_table(figures.table), aloud(*who_is_sidelined(rating.sidelined))])
    return figures.model_dump(include=shown) | {
        "evening": as_table(grid) | {"lead": lead.strip(), "note": " ".join(notes)},
        "rating": rating.model_dump(),
        "answer": aloud(*about_a_fight(figures, rating, scenario)),
        "play_note": play_note(PartyPlay.of(scenario)),
        "pin": _since_pin(Pair(subjects[0], scenario, *by_subject)) if len(subjects) > 1 else None,
    }


def estimates(kernel: Kernel, subjects: tuple[Scenario, ...], seed: int, runs: int) -> Iterator[dict[str, Any]]:
    """Figures for the last of `subjects`, against the first if there are two."""
    return (_figures(subjects, by_subject) | status for by_subject, status in looks(kernel, subjects, seed, runs))


def looks(
    kernel: Kernel, subjects: tuple[Subject, ...], seed: int, runs: int
) -> Iterator[tuple[list[Totals], dict[str, Any]]]:
    """The totals so far of fights 0 up to `runs`, and how far play has got.

    Both engines play the same fights, so a run that starts on SimPy carries on in the kernel.
    """
    by_subject: list[Totals] = []
    prepared: tuple[batch.Prepared, ...] = ()
    played, spent, look = 0, 0.0, FIRST_LOOK
    while True:
        is_compiling = not kernel.settled.is_set()
        if kernel.engine == "compiled" and not prepared:
            prepared, look = tuple(map(batch.prepare, subjects)), FIRST_LOOK
        if is_compiling and spent > WHILE_COMPILING:
            kernel.settled.wait(NEXT_LOOK)
        else:
            done = batch.play_for(look, prepared or subjects, seed, played, runs - played)
            by_subject, look = batch.added(by_subject, done.by_subject), NEXT_LOOK
            played, spent = played + done.runs, spent + done.seconds
        is_final = played == runs or spent > LONGEST_ESTIMATE
        yield by_subject, {"seed": seed, "is_final": is_final, "is_compiling": is_compiling}
        if is_final:
            return
