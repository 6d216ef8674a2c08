"""One chart, or a grid of them, over a legend that can be read without colour."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from gradecore.charts.lettering import shorten, text_width
from gradecore.charts.spec import Chart, Panels, Rule, Series
from gradecore.reports.drawing.axes import Scale, draw_axes
from gradecore.reports.drawing.canvas import INK, RIGHT, SOFT_INK, Box, Canvas
from gradecore.reports.drawing.series import BAND_OPACITY, draw_bars, draw_series

Dash = tuple[float, ...]
DASHED: Dash = (4, 3)
DASHES: tuple[Dash, ...] = ((), (6, 2), (1, 1.5), (6, 1.5, 1, 1.5), (2.5, 2.5), (10, 2), (4, 1.5, 1, 1.5, 1, 1.5))
KEY_WIDTH = 2.4  # of a legend entry's sample, in text sizes


def draw_panels(canvas: Canvas, figure: Chart | Panels, box: Box) -> None:
    charts = figure.charts if isinstance(figure, Panels) else [figure]
    columns = max(min(figure.columns, len(charts)), 1) if isinstance(figure, Panels) else 1
    rows, size = max(math.ceil(len(charts) / columns), 1), canvas.text_size
    entries = _legend_entries(charts)
    # Lines that differ only in colour get dashes of their own, for a black and white printer.
    solid = [entry.name for entry in entries if entry.kind == "line" and not entry.dashed]
    dashes = {name: DASHES[place % len(DASHES)] for place, name in enumerate(solid)}
    bottom = _draw_legend(canvas, entries, dashes, box)
    across, down = 1.2 * size, 0.9 * size
    width, height = (box.width + across) / columns, (bottom - box.top + down) / rows
    for place, chart in enumerate(charts):
        left, top = box.left + place % columns * width, box.top + place // columns * height
        cell = Box(left, top, left + width - across, top + height - down)
        if isinstance(figure, Panels):
            canvas.text(left, top + 0.5 * size, shorten(chart.title, cell.width, 1.06 * size), bold=True)
            cell = cell._replace(top=top + 1.2 * size)
        x, y = draw_axes(canvas, chart, cell)
        draw_bars(canvas, [series for series in chart.series if series.kind == "bars"], x, y)
        for rule in chart.rules:
            _draw_rule(canvas, rule, x, y)
        for series in chart.series:
            if series.kind != "bars":
                draw_series(canvas, series, x, y, _dash(series, dashes))


def _dash(series: Series, dashes: dict[str, Dash]) -> Dash:
    return DASHED if series.dashed else dashes.get(series.name, ())


def _draw_rule(canvas: Canvas, rule: Rule, x: Scale, y: Scale) -> None:
    size = 0.85 * canvas.text_size
    if rule.axis == "y":
        ends = [(end, y(rule.at)) for end in x.ends]
        canvas.text(max(x.ends), y(rule.at) - 0.7 * size, rule.label, RIGHT, size, SOFT_INK)
    else:
        ends = [(x(rule.at), end) for end in y.ends]
        canvas.text(x(rule.at) + 0.4 * size, min(y.ends), rule.label, size=size, colour=SOFT_INK)
    canvas.lines([ends], SOFT_INK, 0.1 * size, (1.5, 2.5))


def _legend_entries(charts: Sequence[Chart]) -> list[Series]:
    """The first series of each name. Where its colour only says which panel it is in, it is shown in ink."""
    entries: dict[str, Series] = {}
    for series in (series for chart in charts for series in chart.series if series.name):
        entries.setdefault(series.name, series)
    panels = Counter(colour for chart in charts for colour in {series.colour for series in chart.series})
    return [e if 2 * panels[e.colour] > len(charts) else replace(e, colour=INK) for e in entries.values()]


def _draw_legend(canvas: Canvas, entries: list[Series], dashes: dict[str, Dash], box: Box) -> float:
    """Draw it along the bottom of the box, and return the height at which the charts must end."""
    size = 0.9 * canvas.text_size
    key, leading = KEY_WIDTH * size, 1.5 * size
    placed, left, line = [], box.left, 0
    for entry in entries:
        name = shorten(entry.name, box.width - key - size, size)
        width = key + 0.5 * size + text_width(name, size)
        if left + width > box.right and left > box.left:
            left, line = box.left, line + 1
        placed.append((entry, name, left, line))
        left += width + size
    top = box.bottom - (line + 1) * leading
    for entry, name, left, line in placed:
        middle = top + (line + 0.5) * leading
        if entry.kind == "line":
            canvas.lines([[(left, middle), (left + key, middle)]], entry.colour, 0.14 * size, _dash(entry, dashes))
        elif entry.kind == "dots":
            canvas.markers([(left + key - 0.4 * size, middle)], entry.marker, 0.32 * size, entry.colour, entry.hollow)
        else:
            pale = entry.kind == "band" or entry.hollow
            sample = Box(left, middle - 0.4 * size, left + key, middle + 0.4 * size)
            edge = entry.colour if entry.kind == "bars" else "none"
            canvas.rectangle(sample, entry.colour, BAND_OPACITY if pale else 0.85, edge)
        canvas.text(left + key + 0.5 * size, middle, name, size=size, colour=SOFT_INK)
    return top - 0.5 * size if entries else box.bottom
