"""A result as one HTML file that needs nothing else."""

from collections.abc import Callable
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from sim.report.formats.layout import Report
from sim.report.formats.page import inert
from sim.report.html_views.changes_html import compare_report, levers_report
from sim.report.html_views.ratings_html import balance_report, build_report, rate_report
from sim.report.html_views.run_html import run_report
from sim.report.html_views.sweep_html import sweep_report
from sim.studies.common.results import Result

_REPORTS: dict[str, Callable[[Any], Report]] = {
    "run": run_report,
    "rate": rate_report,
    "build": build_report,
    "balance": balance_report,
    "compare": compare_report,
    "sweep": sweep_report,
    "levers": levers_report,
}
_TEMPLATES = Environment(
    loader=PackageLoader("sim.report"), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_TEMPLATES.filters["kind"] = lambda block: type(block).__name__


def html_report(result: Result, saved_as: str | None = None) -> str:
    """`saved_as` names the JSON file that lies beside the report."""
    report = _REPORTS[result.command](result)
    template = _TEMPLATES.get_template("report.html")
    escaped = template.render(report=report, result=result, saved_as=saved_as)
    return "\n".join(map(inert, escaped.split("\n")))  # escaping leaves control characters in
