"""What all charts share: their look, and the way a matplotlib figure becomes inline SVG."""

import io
import re
import threading
import warnings
from collections.abc import Callable
from typing import Any

import matplotlib.style
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure

INK, MUTED, RULE = "#1b2430", "#566170", "#e1e5ea"


_STYLE: dict[str, Any] = {
    "svg.fonttype": "none",  # text stays text, so it can be searched and can be in any alphabet
    "svg.hashsalt": "holotable",
    "text.parse_math": False,
    "font.family": "DejaVu Sans",  # for measuring; the style sheet picks the one to draw with
    "font.size": 9,
    "text.color": INK,
    "axes.edgecolor": "#aab2bd",
    "axes.labelcolor": MUTED,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "grid.color": RULE,
    "hatch.linewidth": 0.5,
    "legend.frameon": False,
    "legend.columnspacing": 1.2,
    "legend.handletextpad": 0.5,
    "xtick.color": "#aab2bd",
    "ytick.color": "#aab2bd",
    "xtick.labelcolor": MUTED,
    "ytick.labelcolor": MUTED,
}
_UNWANTED = re.compile(r'(?<=<g) id="[\w.]+"|(?<=<svg) [^>]*(?= viewBox)|(?<=") xmlns="[^"]*" version="1.1"(?=>)')
_ONE_AT_A_TIME = threading.Lock()  # matplotlib's settings and fonts are shared by all threads


def to_svg(draw: Callable[[Axes], None]) -> Markup:
    """Call `draw` on new axes, and return the picture as an <svg> element."""
    text = io.StringIO()
    with _ONE_AT_A_TIME, matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser's fonts draw the text
        figure = Figure(dpi=72, layout="constrained")
        FigureCanvasSVG(figure)
        draw(figure.add_subplot())
        figure.get_layout_engine().execute(figure)  # type: ignore[union-attr]
        figure.set_layout_engine(None)  # or else saving draws everything twice
        undated = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(text, format="svg", metadata=undated, transparent=True)
    svg = text.getvalue()
    svg = re.sub(r"<defs>\s*<style.*?</defs>", "", svg[svg.index("<svg") :], count=1, flags=re.DOTALL)
    return Markup(re.sub(r"\s*\n\s*", " ", _UNWANTED.sub("", svg)).strip())


def resize(axes: Axes, width: float, height: float) -> Figure:
    """`width` is a share of the page's, and `height` is in inches."""
    figure = axes.figure
    assert isinstance(figure, Figure)
    figure.set_size_inches(9.2 * width, height)
    return figure
