"""Draws each kind of chart in `plots.py` with matplotlib."""

from collections.abc import Mapping, Sequence
from functools import partial, singledispatch
from math import ceil, prod
from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter
from matplotlib.transforms import offset_copy

from sim.report.formats import plots
from sim.report.formats.canvas import INK, MUTED, RULE, resize, to_svg
from sim.report.formats.figures import Estimated, Interval
from sim.report.formats.plots import BLUE, INKS, MOST_WRITTEN_CELLS, RED, Ink, Row, Scale, short

ROW = 0.26  # inches
MOST_TICKS = 16


def svg(plot: plots.Plot) -> Markup:
    return to_svg(partial(_draw, plot))


@singledispatch
def _draw(plot: object, axes: Axes) -> None:
    raise NotImplementedError(f"nothing draws a {type(plot).__name__}")


def _scale(axis: Any, scale: Scale, title: str) -> None:
    axis.set_label_text(short(title, 90))
    axis.grid(True)
    if scale == "rate":
        axis.set_major_formatter(PercentFormatter(1))
    elif scale == "points":
        axis.set_major_formatter(lambda value, _: f"{100 * value:+g}".replace("-", "−") if abs(value) > 1e-9 else "0")


def _errors(estimates: Sequence[Estimated]) -> list[list[float]]:
    return [
        [max(0, each.value - each.interval[0]) for each in estimates],
        [max(0, each.interval[1] - each.value) for each in estimates],
    ]


def _whiskers(axes: Axes, at: Sequence[float], estimates: Sequence[Estimated]) -> None:
    values = [each.value for each in estimates]
    axes.errorbar(values, at, xerr=_errors(estimates), fmt="none", ecolor=INK, elinewidth=1, capsize=2.5)


def _fill(ink: Ink) -> dict[str, Any]:
    return {"color": ink.colour, "hatch": ink.hatch, "edgecolor": "white", "linewidth": 0.5}


def _rows(axes: Axes, labels: Sequence[str], texts: Sequence[str], width: float, spare: float) -> None:
    """A row for each label, from the top, with its figures written at the right."""
    resize(axes, width, spare + ROW * max(2, len(labels)))
    axes.set_yticks(range(len(labels)), [short(label, 44 if width == 1 else 22) for label in labels], color=INK)
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0, pad=6)
    axes.spines["left"].set_visible(False)
    for at, text in enumerate(texts):
        place = ("axes fraction", "data")
        axes.annotate(text, (1, at), (10, 0), xycoords=place, textcoords="offset points", va="center", color=INK)


def _table(axes: Axes, rows: Sequence[Row], width: float, spare: float) -> None:
    _rows(axes, [row.label for row in rows], [str(row.note or row.figure or "") for row in rows], width, spare)
    for at, (label, row) in enumerate(zip(axes.get_yticklabels(), rows, strict=True)):
        if row.is_minor:
            label.set(color=MUTED, fontsize=8)
        if not row.figure:
            label.set_fontweight("bold")
            axes.axhline(at - 0.5, color=RULE, linewidth=0.8, visible=bool(at and row.label))


def _marked(rows: Sequence[Row], ink: Ink) -> dict[int, Estimated]:
    return {at: row.figure for at, row in enumerate(rows) if row.ink == ink and row.figure}


def _shade(axes: Axes, bands: Mapping[str, Interval]) -> None:
    axes.grid(False)
    axes.use_sticky_edges = False
    for at, (label, (start, end)) in enumerate(bands.items()):
        axes.axvspan(start, end, color=BLUE.colour, alpha=0.04 if at % 2 else 0.11, linewidth=0)
        axes.text((start + end) / 2, 1.01, label, transform=axes.get_xaxis_transform(), ha="center", va="bottom")


def _legend(axes: Axes, columns: int, **more: Any) -> None:
    axes.figure.legend(loc="outside upper center", ncols=columns, **more)


@_draw.register
def _bars(plot: plots.Bars, axes: Axes) -> None:
    rows, title, width = plot
    _table(axes, rows, width, 0.6)
    for ink in dict.fromkeys(row.ink for row in rows):
        if marked := _marked(rows, ink):
            axes.barh(list(marked), [each.value for each in marked.values()], 0.66, **_fill(ink))
            _whiskers(axes, list(marked), list(marked.values()))
    _scale(axes.xaxis, "rate", title)
    axes.set_xlim(0, 1.005)


@_draw.register
def _forest(plot: plots.Forest, axes: Axes) -> None:
    rows, title, scale, line, bands, key, limits = plot
    _table(axes, rows, 1, 0.65 + 0.25 * bool(key) + 0.2 * bool(bands))
    for ink in dict.fromkeys([*(key or ()), *(row.ink for row in rows)]):
        if marked := _marked(rows, ink):
            estimates = list(marked.values())
            values = [each.value for each in estimates]
            _whiskers(axes, list(marked), estimates)
            style: dict[str, Any] = {"color": ink.colour, "markersize": 5.5, "clip_on": False, "zorder": 3}
            axes.plot(values, list(marked), ink.marker, label=(key or {}).get(ink), **style)
    if line is not None:
        axes.axvline(line, color=MUTED, linewidth=1)
    _scale(axes.xaxis, scale, title)
    if bands:
        _shade(axes, bands)
    low, high = limits or axes.get_xlim()
    axes.set_xlim((max(0, low), min(1, high)) if scale == "rate" else (low, high))
    if key:
        _legend(axes, len(key))


@_draw.register
def _tornado(plot: plots.Tornado, axes: Axes) -> None:
    labels, sides, title, scale = plot
    pairs = list(zip(*sides.values(), strict=True))
    _rows(axes, labels, [" / ".join(str(each or "–") for each in pair) for pair in pairs], 1, 0.95)
    split = [prod(each.value if each else 0 for each in pair) > 0 for pair in pairs]
    for (name, figures), ink, shift in zip(sides.items(), (RED, BLUE), (-1, 1), strict=True):
        if found := {at: each for at, each in enumerate(figures) if each}:
            places, heights = [at + 0.18 * shift * split[at] for at in found], [0.72 / (1 + split[at]) for at in found]
            axes.barh(places, [each.value for each in found.values()], heights, label=name, **_fill(ink))
            _whiskers(axes, [at + shift * (0.18 if split[at] else 0.08) for at in found], list(found.values()))
    axes.axvline(0, color=MUTED, linewidth=1)
    axes.use_sticky_edges = False
    _scale(axes.xaxis, scale, title)
    _legend(axes, 2)


@_draw.register
def _shares(plot: plots.Shares, axes: Axes) -> None:
    labels, parts, title = plot
    _rows(axes, labels, (), 1, 1)
    wholes, left = np.sum([part.values for part in parts], axis=0), np.zeros(len(labels))
    for part in parts:
        widths = np.divide(part.values, wholes)
        axes.barh(range(len(labels)), widths, 0.72, left=left, label=part.label, **_fill(part.ink))
        left += widths
    _scale(axes.xaxis, "rate", title)
    axes.set_xlim(0, 1)
    _legend(axes, len(parts))


@_draw.register
def _columns(plot: plots.Columns, axes: Axes) -> None:
    at, parts, wholes, title, width = plot
    resize(axes, width, 2.3)
    bottom, step = np.zeros(len(at)), at[1] - at[0] if len(at) > 1 else 1
    for part in parts:
        axes.bar(at, part.values, 0.86 * step, bottom=bottom, label=part.label, **_fill(part.ink))
        bottom += part.values
    axes.errorbar(at, bottom, yerr=_errors(wholes), fmt="none", ecolor=INK, elinewidth=0.9)
    axes.set_xlim(at[0] - step, at[-1] + step)
    axes.set_ylim(0, 1.05 * max(each.interval[1] for each in wholes))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.set_xlabel(title)
    _scale(axes.yaxis, "rate", "Share of fights")
    axes.yaxis.set_major_formatter(lambda value, _: f"{100 * value:g}%")
    _legend(axes, len(parts))


def _ticks(axis: Any, labels: Sequence[object], title: str, room: int) -> None:
    """Labels at evenly spaced places, thinned to fit in `room` characters."""
    words = [short(str(label), 20) for label in labels]
    step = ceil(len(words) / min(MOST_TICKS, max(2, room // (max(map(len, words)) + 2))))
    slanted = step > 1 and len(words) <= MOST_TICKS and any(isinstance(label, str) for label in labels)
    style = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"} if slanted else {}
    step = 1 if slanted else step
    axis.set_ticks(range(0, len(words), step), words[::step], **style)
    axis.set_label_text(short(title, room))


@_draw.register
def _curves(plot: plots.Curves, axes: Axes) -> None:
    along, lines, titles, scale, width = plot
    resize(axes, width, 3.4 if width == 1 else 2.2)
    numeric = all(isinstance(each, int | float) and not isinstance(each, bool) for each in along)
    places = along if numeric else range(len(along))
    drawn = []
    for number, (estimates, ink) in enumerate(zip(lines.values(), INKS, strict=False)):
        points = {place: each for place, each in zip(places, estimates, strict=True) if each}
        at = np.array(sorted(points), dtype=float)
        known = [points[place] for place in sorted(points)]
        values = [each.value for each in known]
        style: dict[str, Any] = {"color": ink.colour, "marker": ink.marker, "clip_on": False}
        if numeric and len(known) > 1:
            lows, highs = zip(*(each.interval for each in known), strict=True)
            axes.fill_between(at, lows, highs, color=ink.colour, alpha=0.2, linewidth=0)
            style |= {"markersize": 3 + 2 * width, "markevery": ceil(len(at) / 32)}
            drawn += axes.plot(at, values, linestyle=ink.dash, **style)
        else:
            at += 0 if numeric else 0.08 * (number - (len(lines) - 1) / 2)
            drawn.append(axes.errorbar(at, values, _errors(known), linestyle="", capsize=3, **style)[0])
    if numeric:
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
        axes.set_xlabel(short(titles[0], 90))
    else:
        _ticks(axes.xaxis, along, titles[0], round(110 * width))
        axes.set_xlim(-0.5, len(along) - 0.5)
    _scale(axes.yaxis, scale, titles[1])
    axes.set_ylim(0, 1.02 if scale == "rate" else max(1, 1.05 * axes.dataLim.y1))
    if any(lines):
        _legend(
            axes,
            min(3, max(1, 100 // (max(map(len, lines)) + 8))),
            handles=drawn,
            labels=[short(label, 60) for label in lines],
            handlelength=3,
        )


@_draw.register
def _heat_map(plot: plots.HeatMap, axes: Axes) -> None:
    across, down, cells, titles = plot
    figure = resize(axes, 1, 1.1 + min(0.42 * max(3, len(down)), 5.5))
    rates = [[cell.value if cell else np.nan for cell in row] for row in cells]
    # cividis darkens steadily, so the map also reads in black and white.
    image = axes.imshow(rates, "cividis", vmin=0, vmax=1, aspect="auto", interpolation="none", origin="lower")
    figure.colorbar(image, format=PercentFormatter(1), label=titles[2], pad=0.02, fraction=0.04, aspect=14)
    _ticks(axes.xaxis, across, titles[0], 96)
    _ticks(axes.yaxis, down, short(titles[1], max(22, 7 * len(down))), 400)
    if max(len(across), len(down)) > MOST_WRITTEN_CELLS:
        return
    upper, lower = (offset_copy(axes.transData, figure, y=points, units="points") for points in (1, -8))
    for y, row in enumerate(cells):
        for x, cell in enumerate(row):
            if cell:
                colour = "white" if cell.value < 0.5 else "black"
                style: dict[str, Any] = {"ha": "center", "color": colour, "in_layout": False}
                number, margin = cell.written()
                axes.text(x, y, number, fontsize=8.5, transform=upper, **style)
                axes.text(x, y, margin, fontsize=7, transform=lower, **style)
