"""Prices against each party, worked out in the moments when the page is not waiting for anything else."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from starlette.types import ASGIApp, Receive, Scope, Send

from sim.engine.workers.requests import Options, Watcher
from sim.engine.workers.runner import Runner
from sim.errors import BadInput
from sim.scenario.edit.paths import Edits
from sim.scenario.files.drafts import Definition, Sections
from sim.studies.price.appraisal import Appraisal, Worth
from sim.studies.price.newcomer import worth_of
from sim.studies.price.price import PriceResult, price_on
from sim.studies.price.survey import Survey
from sim.studies.staging.enemy_pool import EnemyPool
from sim.studies.staging.stage import Stage
from sim.web.estimate import Kernel

SEED = 1  # so that a reroll of the odds costs no new prices
ENCOUNTERS: int | None = None  # as many as `price` fits
URGENT = ("/api/edit", "/api/estimate", "/api/replay")
QUIET = 0.25  # seconds without one of those, before pricing goes on
PATIENCE = 3.0  # seconds for which a party's pricing goes on after the page last asked
KEPT = 12  # parties
MOST_WORTHS = 2000  # kept for each
NEWCOMER = "the_newcomer"


class Lull:
    """Says when nothing more urgent is being worked on."""

    def __init__(self) -> None:
        self.urgent = 0
        self.since = time.monotonic()

    def around(self, app: ASGIApp) -> ASGIApp:
        """As middleware."""

        async def watched(scope: Scope, receive: Receive, send: Send) -> None:
            if scope.get("path") not in URGENT:
                return await app(scope, receive, send)
            self.urgent += 1
            try:
                await app(scope, receive, send)
            finally:
                self.since, self.urgent = time.monotonic(), self.urgent - 1

        return watched

    @property
    def has_come(self) -> bool:
        return not self.urgent and time.monotonic() > self.since + QUIET


class Wanted(NamedTuple):
    name: str
    own: Callable[[], Sections]  # the definitions that it needs, other than the library's


class Library(NamedTuple):
    """The library's enemies, priced."""

    stage: Stage
    result: PriceResult
    known: Appraisal


class _Dropped(Exception):
    pass


@dataclass(eq=False)
class PriceList(Watcher):
    """Against one party, under one set of rules. A stat block is known by its fingerprint, whatever its name."""

    kernel: Kernel
    lull: Lull
    stage: Callable[[], tuple[Stage, Edits]]
    library: Library | None = None
    problem: str = ""
    worths: dict[str, Worth | str] = field(default_factory=dict)  # or why it has none
    wanted: dict[str, Wanted] = field(default_factory=dict)
    asked_at: float = 0
    is_dropped: bool = False
    woken: threading.Event = field(default_factory=threading.Event)

    def want(self, wanted: dict[str, Wanted]) -> None:
        """In place of what was wanted before, the most urgent first."""
        self.wanted, self.asked_at = wanted, time.monotonic()
        self.woken.set()

    def drop(self) -> None:
        self.is_dropped = True
        self.woken.set()

    def say(self, message: str) -> None:
        pass

    def advance(self, fights: int) -> None:
        """Waits, with its work so far in hand, while the page is busy or has turned to another party."""
        while not self.is_dropped:
            if time.monotonic() > self.asked_at + PATIENCE:
                self._sleep()
            elif self.lull.has_come and self.kernel.settled.is_set():
                return
            else:
                time.sleep(0.05)
        raise _Dropped

    def _sleep(self) -> None:
        self.woken.wait()
        self.woken.clear()

    @property
    def _options(self) -> Options:
        return {"engine": self.kernel.engine, "workers": 1, "watcher": self}

    def _library(self) -> Library:
        self.kernel.check()
        stage, edits = self.stage()
        pool = sorted(EnemyPool(stage, None, (), None, ()).pool)
        return Library(stage, *price_on(stage, pool, edits, None, SEED, ENCOUNTERS, None, **self._options))

    def _worth(self, library: Library, wanted: Wanted) -> Worth | str:
        if not library.known.prices:
            return "none of the library's enemies has a price against this party, to measure it by"
        try:
            own = wanted.own()
            blocks = own["combatants"] | {NEWCOMER: Definition(NEWCOMER, {"extends": wanted.name})}
            stage = library.stage.joined_by(NEWCOMER, own | {"combatants": blocks}, library.known.prices)
            with Runner(**self._options) as runner:
                return worth_of(Survey(runner, stage, library.result.thresholds, SEED), library.known, NEWCOMER)
        except BadInput:
            return "it cannot fight outside its own encounter"

    def work(self) -> None:
        try:
            self.advance(0)
            self.library = self._library()
            while True:
                self.advance(0)
                if unknown := next((each for each in self.wanted.items() if each[0] not in self.worths), None):
                    self.worths[unknown[0]] = self._worth(self.library, unknown[1])
                    if len(self.worths) > MOST_WORTHS:
                        del self.worths[next(iter(self.worths))]
                else:
                    self._sleep()
        except _Dropped:
            pass
        except BadInput as error:
            self.problem = error.problems[0].message
        except Exception:  # or the page would wait for ever
            logging.exception("Pricing failed")
            self.problem = "something went wrong, and the terminal that runs the page has more"


class PriceLists:
    def __init__(self, kernel: Kernel) -> None:
        self.kernel, self.lull = kernel, Lull()
        self.lists: dict[str, PriceList] = {}  # the latest last
        self.lock = threading.Lock()

    def against(self, party: str, stage: Callable[[], tuple[Stage, Edits]]) -> PriceList:
        """`party` is a fingerprint of all that `stage` rests on."""
        with self.lock:
            if (found := self.lists.pop(party, None)) is None:
                found = PriceList(self.kernel, self.lull, stage)
                threading.Thread(target=found.work, daemon=True).start()
            if len(self.lists) >= KEPT:  # those passed through on the way to another go before those that were finished
                self.lists.pop(min(self.lists, key=lambda key: bool(self.lists[key].library))).drop()
            self.lists[party] = found
        return found

    def drop_all(self) -> None:
        for each in list(self.lists.values()):
            each.drop()
