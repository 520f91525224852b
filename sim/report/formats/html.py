"""A report or a handout as one HTML file that needs nothing else."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from sim.report.formats.layout import Report
from sim.report.formats.page import inert
from sim.report.formats.paper import Paper

_TEMPLATES = Environment(
    loader=PackageLoader("sim.report"), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_TEMPLATES.filters["kind"] = lambda block: type(block).__name__


def _filled(template: str, **values: object) -> str:
    escaped = _TEMPLATES.get_template(template).render(**values)
    return "\n".join(map(inert, escaped.split("\n")))  # escaping leaves control characters in


def paper_html(paper: Paper) -> str:
    return _filled("paper.html", paper=paper)


def html(report: Report, result: object, saved_as: str | None) -> str:
    """`result` gives the command, the seed and the version. `saved_as` names the JSON file beside the report."""
    from sim.report.formats import charts  # imports matplotlib

    return _filled("report.html", report=report, result=result, saved_as=saved_as, svg=charts.svg)
