"""What a study's view is, and how a result finds its view and is drawn in each format."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Generic, TypeVar

from sim.report.formats.layout import Report, Section
from sim.report.formats.markdown import markdown
from sim.report.formats.page import Line, Page, details
from sim.report.formats.paper import Paper
from sim.report.formats.spreadsheet import Record, spreadsheet
from sim.report.parts.fights import setting_of
from sim.study_list import STUDIES

Shown = TypeVar("Shown")


@dataclass(frozen=True)
class View(Generic[Shown]):
    """Each study that can be saved has one, as `VIEW` in `views/NAME.py`."""

    read: Callable[[dict[str, Any]], Shown]  # makes the result from its saved JSON
    page: Callable[[Shown], Page]  # for the terminal and Markdown
    report: Callable[[Shown], Report | Paper]  # for HTML
    records: Callable[[Shown], Iterable[Record]]  # for CSV
    commands: Callable[[Shown, str], Page] | None = None  # to try next, given the scenario as it was typed
    is_document: bool = False  # its page says the sides and rules itself, and is saved as Markdown too


def view_of(study: str) -> View[Any] | None:
    """None for an unknown name, and for a study that only prints a page, such as `odds`."""
    return getattr(import_module(f"sim.report.views.{study}"), "VIEW", None) if study in STUDIES else None


def saved_studies() -> str:
    """Their names, for a message."""
    return ", ".join(filter(view_of, STUDIES))


def _view(result: Any) -> View[Any]:
    view = view_of(result.command)
    assert view, f"sim/report/views/{result.command}.py needs a VIEW, and sim/study_list.py a line for it"
    return view


def page_of(result: Any, scenario: str = "SCENARIO") -> Page:
    """`scenario` is how a command line names this scenario, with the options that changed it."""
    view = _view(result)
    titled = {} if view.is_document else setting_of(result)
    setting = [block for title, blocks in titled.items() for block in (Line(title, "heading"), *blocks)]
    return view.page(result) + details(*setting) + (view.commands(result, scenario) if view.commands else [])


def document_text(result: Any) -> str | None:
    """The Markdown of a result that is a document, without the commands to try next."""
    view = _view(result)
    return markdown(view.page(result)) if view.is_document else None


def csv_text(result: Any) -> str:
    common = {"seed": result.seed} | ({"partial": True} if result.partial else {})
    return spreadsheet(_view(result).records(result), common)


def html_report(result: Any, saved_as: str | None = None) -> str:
    """`saved_as` names the JSON file that lies beside the report."""
    from sim.report.formats.html import html, paper_html  # imports jinja2

    report = _view(result).report(result)
    if isinstance(report, Paper):
        return paper_html(report)
    setting = [Section(title, blocks) for title, blocks in setting_of(result).items()]
    return html(report.with_sections(setting), result, saved_as)
