"""Results go to standard output; progress and messages go to standard error."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import typer
from pydantic import BaseModel
from tqdm import tqdm

from sim.engine.runner import Engine, Options, Watcher
from sim.report.page import Page
from sim.report.terminal import print_page
from sim.scenario.problems import printable
from sim.studies.results import Interrupted

Shown = TypeVar("Shown", bound=BaseModel)

INTERRUPTED = 130  # as shells report Ctrl-C


class ProgressBar(Watcher):
    def __init__(self) -> None:
        # With disable=None, tqdm draws only on a terminal.
        self.bar: tqdm[Any] = tqdm(total=0, unit=" fights", unit_scale=True, leave=False, disable=None, delay=0.3)

    def say(self, message: str) -> None:
        self.bar.clear()
        super().say(printable(message))

    def expect(self, fights: int) -> None:
        self.bar.total = (self.bar.total or 0) + fights

    def advance(self, fights: int) -> None:
        self.bar.update(fights)


@contextmanager
def running(engine: str, workers: int | None, scheduler: str | None) -> Iterator[Options]:
    """The options for a study, with a progress bar while it runs."""
    watcher = ProgressBar()
    with watcher.bar:
        yield Options(
            engine=cast(Engine, engine.strip().lower()), workers=workers, scheduler=scheduler, watcher=watcher
        )


def show(result: Shown, page: Callable[[Shown], Page], as_json: bool) -> None:
    if as_json:
        json.dump(result.model_dump(mode="json"), sys.stdout, indent=2)
        print()
    else:
        print_page(page(result))


@contextmanager
def showing_partial(page: Callable[[Any], Page], as_json: bool) -> Iterator[None]:
    """After Ctrl-C, show what is known so far."""
    try:
        yield
    except Interrupted as interrupted:
        show(interrupted.partial, page, as_json)
        raise typer.Exit(INTERRUPTED) from None
