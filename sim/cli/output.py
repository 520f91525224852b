"""Results go to standard output; progress and messages go to standard error."""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, TypeVar, cast

from pydantic import BaseModel
from tqdm import tqdm

from sim.cli import ctrl_c
from sim.cli.ctrl_c import Stopped
from sim.engine.workers.requests import Engine, Options, Watcher
from sim.errors import BadInput, quote
from sim.names import fold, printable, suggest
from sim.report.formats.markdown import markdown
from sim.report.formats.page import Page
from sim.report.formats.terminal import print_page
from sim.report.saving import Saved, json_text, save_figures, stem_of
from sim.studies.common.results import Interrupted, Result
from sim.writing import check_folder

Shown = TypeVar("Shown", bound=BaseModel)
Found = TypeVar("Found", bound=Result)

FORMATS = ("markdown", "csv")


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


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


def playing(engine: str, workers: int | None, scheduler: str | None) -> Options:
    return Options(engine=cast(Engine, engine.strip().lower()), workers=workers, scheduler=scheduler)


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

    def deliver(
        self,
        study: Callable[[Options], Found],
        how: Options,
        write: Callable[[Found, bool], None] | None = None,
        *,
        saves_partial: bool = True,
    ) -> Found:
        """Play the study under a progress bar, and print and save its result, or after Ctrl-C what is known so far.

        `write` saves a command's own files, and is told whether it may replace others.
        """
        with ctrl_c.held() as presses:
            try:
                with (watcher := ProgressBar()).bar, ctrl_c.heeded():
                    result, is_partial = study(how | Options(watcher=watcher)), False
            except Interrupted as interrupted:
                result, is_partial = interrupted.partial, True
            force = self.force and not is_partial  # figures cut short never take the place of finished ones
            with ExitStack() as then:  # it runs the last step first, and if one fails the rest still happen
                try:
                    if self.folder and (saves_partial or not is_partial):
                        say(f"Saving in {self.folder}: first the figures, then the report.")
                        then.callback(_draw, save_figures(result, self.folder, force), presses)
                finally:
                    if write:
                        then.callback(write, result, force)
                    self._print(result)
        if is_partial or presses:
            raise Stopped
        return result

    def _print(self, result: Result) -> None:
        if self.form == "csv":
            from sim.report.formats.spreadsheet import csv_text  # imports every study

            sys.stdout.write(csv_text(result))
        elif self.form:
            sys.stdout.write(markdown(self.page(result)))
        else:
            show(result, self.page, self.as_json)
        sys.stdout.flush()


def _draw(saved: Saved, presses: list[float]) -> None:
    """The slow step, and the only one that Ctrl-C cuts short. It ends by listing what was saved."""
    paths = [saved.json, saved.csv]
    try:
        if presses:
            raise KeyboardInterrupt
        with ctrl_c.heeded():
            report = saved.draw_report()
        saved.add_report(report)
        paths.append(saved.html)
    except KeyboardInterrupt:
        say("Stopped before the report was drawn. The figures are kept.")
        raise Stopped from None
    finally:
        kept = "" if saved.json.stem == stem_of(saved.result) else " under new names, to keep the earlier results"
        print(f"Saved{kept}:", *(f"  {printable(str(path))}" for path in paths), sep="\n", file=sys.stderr)
