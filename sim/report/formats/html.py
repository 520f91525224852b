"""A report as one HTML file that needs nothing else. Slow to import."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from sim.report.formats import charts
from sim.report.formats.layout import Report
from sim.report.formats.page import inert

_TEMPLATES = Environment(
    loader=PackageLoader("sim.report"), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_TEMPLATES.filters["kind"] = lambda block: type(block).__name__


def html(report: Report, result: object, saved_as: str | None) -> str:
    """`result` gives the command, the seed and the version. `saved_as` names the JSON file beside the report."""
    template = _TEMPLATES.get_template("report.html")
    escaped = template.render(report=report, result=result, saved_as=saved_as, svg=charts.svg)
    return "\n".join(map(inert, escaped.split("\n")))  # escaping leaves control characters in
