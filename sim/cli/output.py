"""Results go to standard output; progress and messages go to standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import typer
from pydantic import BaseModel
from tqdm import tqdm

from sim.engine.runner import Engine, Options, Watcher
from sim.report.files import check_folder
from sim.report.markdown import markdown
from sim.report.page import Page
from sim.report.saving import json_text, save, stem_of
from sim.report.terminal import print_page
from sim.scenario.problems import BadInput, fold, printable, quote, suggest
from sim.studies.results import Interrupted, Result

Shown = TypeVar("Shown", bound=BaseModel)

INTERRUPTED = 130  # as shells report Ctrl-C
FORMATS = ("markdown", "csv")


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
        sys.stdout.write(json_text(result))
    else:
        print_page(page(result))


class Delivery:
    """Where a study's result goes. Make it before the study starts, so that bad options are refused at once."""

    def __init__(self, page: Callable[[Any], Page], as_json: bool, form: str | None, out: str | None, force: bool):
        self.page, self.as_json, self.force = page, as_json, force
        self.form = None if form is None else fold(form)
        if self.form not in (None, *FORMATS):
            raise BadInput(f"--format cannot be {quote(form)}{suggest(form, [*FORMATS])} (for JSON, use --json)")
        if self.form and as_json:
            raise BadInput("--json and --format both say what to print; use one, or --out to save several kinds")
        self.folder = None if out is None else check_folder(out)

    def deliver(self, result: Result) -> None:
        """Print it and save it. If one fails, the other still happens."""
        try:
            if self.form == "csv":
                from sim.report.spreadsheet import csv_text  # imports every study

                sys.stdout.write(csv_text(result))
            elif self.form:
                sys.stdout.write(markdown(self.page(result)))
            else:
                show(result, self.page, self.as_json)
            sys.stdout.flush()
        finally:
            if self.folder:
                # Figures cut short never take the place of finished ones.
                paths = save(result, self.folder, self.force and not getattr(result, "partial", False))
                kept = "" if paths[0].stem == stem_of(result) else " under new names, to keep the earlier results"
                print(f"Saved{kept}:", *(f"  {printable(str(path))}" for path in paths), sep="\n", file=sys.stderr)

    @contextmanager
    def even_if_interrupted(self) -> Iterator[None]:
        """After Ctrl-C, deliver what is known so far."""
        try:
            yield
        except Interrupted as interrupted:
            self.deliver(interrupted.partial)
            raise typer.Exit(INTERRUPTED) from None
