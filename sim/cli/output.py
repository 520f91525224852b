"""Results go to standard output; progress and messages go to standard error."""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any, TypeVar, cast

from tqdm import tqdm

from sim.cli import ctrl_c
from sim.cli.ctrl_c import Stopped
from sim.cli.options import Delivery
from sim.cli.showing import show
from sim.engine.workers.requests import Engine, Options, Watcher
from sim.errors import BadInput, quote
from sim.names import fold, printable, suggest
from sim.report.formats.markdown import markdown
from sim.report.saving import Saved, save_figures, stem_of
from sim.report.view import csv_text, page_of
from sim.studies.common.base_result import Result
from sim.studies.common.results import Interrupted
from sim.writing import check_folder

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


def _printer(delivery: Delivery, scenario: str) -> Callable[[Result], object]:
    """What prints a result in the format that was asked for."""
    form = None if delivery.form is None else fold(delivery.form)
    if form not in (None, *FORMATS):
        hint = suggest(delivery.form, [*FORMATS])
        raise BadInput(f"--format cannot be {quote(delivery.form)}{hint} (for JSON, use --json)")
    if form and delivery.as_json:
        raise BadInput("--json and --format both say what to print; use one, or --out to save several kinds")
    page = partial(page_of, scenario=scenario)
    if form is None:
        return lambda result: show(result, page, delivery.as_json, delivery.details)
    return lambda result: sys.stdout.write(csv_text(result) if form == "csv" else markdown(page(result)))


def deliver(
    delivery: Delivery,
    study: Callable[[Options], Found],
    scenario: str = "SCENARIO",
    *,
    write: Callable[[Found, bool], None] | None = None,
    saves_partial: bool = True,
) -> Found:
    """Play a study under a progress bar, and print and save its result, or after Ctrl-C what is known so far.

    Bad options are refused before any fight is played. `scenario` is as it was typed, for the commands that the page
    suggests. `write` saves a command's own files, and is told whether it may replace others.
    """
    print_result = _printer(delivery, scenario)
    folder = None if delivery.out is None else check_folder(delivery.out)
    engine = cast(Engine, delivery.engine.strip().lower())
    how = Options(engine=engine, workers=delivery.workers, scheduler=delivery.scheduler)
    with ctrl_c.held() as presses:
        try:
            with (watcher := ProgressBar()).bar, ctrl_c.heeded():
                result, is_partial = study(how | Options(watcher=watcher)), False
        except Interrupted as interrupted:
            result, is_partial = interrupted.partial, True
        force = delivery.force and not is_partial  # partial figures never replace finished ones
        # In order: save the figures, print, `write`, draw the report. If one step fails, the later ones still happen.
        with ExitStack() as then:
            try:
                if folder and (saves_partial or not is_partial):
                    say(f"Saving in {folder}: first the figures, then the report.")
                    then.callback(_draw, save_figures(result, folder, force), presses)
            finally:
                if write:
                    then.callback(write, result, force)
                print_result(result)
                sys.stdout.flush()
    if is_partial or presses:
        raise Stopped
    return result


def _draw(saved: Saved, presses: list[float]) -> None:
    """Draw and save the HTML report, then list what was saved. Drawing is slow, so Ctrl-C may cut it short."""
    paths = list(saved.figures)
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
