"""The figures that follow every edit: a quick look, then sharper ones."""

import logging
import threading
import time
from collections.abc import Iterator
from typing import Any

from sim.engine import batch
from sim.engine.ledger import LARGEST_BATCH, Cost
from sim.engine.runner import Engine
from sim.engine.tally import Score
from sim.scenario.model import Scenario
from sim.studies.figures import fight_figures
from sim.studies.paired import Pair, mark_clear, verdict_on
from sim.studies.rating import rating_of
from sim.web.limits import LONGEST_ESTIMATE

FIRST_LOOK = 0.04  # seconds of play before the first figures
NEXT_LOOK = 0.3  # and between later ones
WHILE_COMPILING = 2.0  # SimPy then waits, since it would slow the compiler


class Kernel:
    """Compiled in the background, so that nobody waits for it."""

    def __init__(self) -> None:
        self.engine: Engine = "simpy"
        self.settled = threading.Event()
        threading.Thread(target=self._load, daemon=True).start()

    def _load(self) -> None:
        try:
            from sim.engine import kernel

            kernel.load()
            self.engine = "compiled"
        except Exception as error:  # numba fails in many ways where it cannot run
            logging.warning("numba cannot run here (%s), so SimPy plays the fights, more slowly.", error)
        self.settled.set()


def _since_pin(pair: Pair) -> dict[str, Any]:
    costs = {"wins": Cost.WON, "rounds": Cost.ROUNDS, "wounds": Cost.WOUNDS, "focus_left": Cost.FOCUS_LEFT}
    differences = {key: pair.difference(cost) for key, cost in costs.items()}
    mark_clear(differences.values())
    assert isinstance(pair.baseline, Scenario)
    return {key: each.model_dump() for key, each in differences.items()} | {
        "rating": rating_of(pair.baseline, pair.before.tallies[0]).model_dump(),
        "verdict": verdict_on(differences["wins"]),
        "is_identical": pair.is_identical,
    }


def _figures(subjects: tuple[Scenario, ...], scores: list[Score]) -> dict[str, Any]:
    scenario, tally = subjects[-1], scores[-1].tallies[0]
    shown = {"runs", "cost", "rounds", "typical_win", "typical_loss", "warnings"}
    return fight_figures(scenario, tally).model_dump(include=shown) | {
        "rating": rating_of(scenario, tally).model_dump(),
        "pin": _since_pin(Pair(subjects[0], scenario, *scores)) if len(subjects) > 1 else None,
    }


def estimates(kernel: Kernel, subjects: tuple[Scenario, ...], seed: int, runs: int) -> Iterator[dict[str, Any]]:
    """Figures for the last of `subjects`, against the first if there are two, from fights 0 up to `runs`.

    Both engines play the same fights, so a run that starts on SimPy carries on in the kernel.
    """
    scores: list[Score] = []
    prepared: tuple[batch.Prepared, ...] = ()
    played, spent, size, next_look = 0, 0.0, 1, FIRST_LOOK
    while True:
        is_compiling = not kernel.settled.is_set()
        if kernel.engine == "compiled" and not prepared:
            prepared, next_look = tuple(map(batch.prepare, subjects)), spent + FIRST_LOOK
        if is_compiling and spent > WHILE_COMPILING:
            kernel.settled.wait(NEXT_LOOK)
        else:
            while played < runs and spent < next_look:
                size, started = min(size, runs - played, LARGEST_BATCH), time.monotonic()
                parts = batch.play(prepared or subjects, seed, played, size)
                scores = list(map(Score.plus, scores, parts)) if scores else parts
                took = max(1e-6, time.monotonic() - started)
                played, spent = played + size, spent + took
                size = max(1, min(8 * size, int(size * max(next_look - spent, FIRST_LOOK / 4) / took)))
            next_look = spent + NEXT_LOOK
        is_final = played == runs or spent > LONGEST_ESTIMATE
        yield _figures(subjects, scores) | {"seed": seed, "is_final": is_final, "is_compiling": is_compiling}
        if is_final:
            return
