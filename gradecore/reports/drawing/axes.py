"""A chart's axes: what they span, where their ticks fall, and the room that their labels take."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from gradecore.charts.lettering import shorten, text_width
from gradecore.charts.spec import Axis, Chart
from gradecore.reports.drawing.canvas import CENTRE, GRID, RIGHT, RULED, SOFT_INK, Box, Canvas

Ticks = list[tuple[float, str]]
SLANT = 35  # degrees, for labels too long to sit side by side
LONGEST_SLANTED = 11  # in text sizes


@dataclass(frozen=True)
class Scale:
    """Turns a value into a position on the canvas."""

    span: tuple[float, float]
    ends: tuple[float, float]

    def __call__(self, value: float) -> float:
        (low, high), (start, end) = self.span, self.ends
        return start + (min(max(value, low), high) - low) / (high - low) * (end - start)


def draw_axes(canvas: Canvas, chart: Chart, box: Box) -> tuple[Scale, Scale]:
    """Draw the grid and labels inside `box`, and return the scales of the plot that is left."""
    size = 0.9 * canvas.text_size
    x_span, y_span = _span(chart, "x"), _span(chart, "y")
    x_ticks, y_ticks = _ticks(chart.x, x_span, box.width / (7 * size)), _ticks(chart.y, y_span, box.height / (4 * size))
    y_ticks = [(at, shorten(label, 0.42 * box.width, size)) for at, label in y_ticks]
    left = box.left + 1.7 * size * bool(chart.y.title) + max(_widest(y_ticks, size), 1.8 * size) + 0.5 * size
    right = box.right - 0.6 * size
    closest = min((abs(b[0] - a[0]) for a, b in pairwise(x_ticks)), default=math.inf)
    crowded = _widest(x_ticks, size) + 0.3 * size > (right - left) * closest / (x_span[1] - x_span[0])
    slanted = crowded and len(x_ticks) > 3  # a few ticks are dates, and some of those can go instead
    if slanted:
        x_ticks = [(at, shorten(label, LONGEST_SLANTED * size, size)) for at, label in x_ticks]
        left = max(left, box.left + 0.7 * text_width(x_ticks[0][1], size))
    depth = 1.6 * size + slanted * _widest(x_ticks, size) * math.sin(math.radians(SLANT))
    plot = Box(left, box.top + 0.5 * size, right, box.bottom - depth - 1.6 * size * bool(chart.x.title))
    x = Scale(x_span, (plot.right, plot.left) if chart.x.reverse else (plot.left, plot.right))
    y = Scale(y_span, (plot.top, plot.bottom) if chart.y.reverse else (plot.bottom, plot.top))

    if any(series.horizontal for series in chart.series):
        canvas.lines(([(x(at), plot.top), (x(at), plot.bottom)] for at, _ in x_ticks), GRID, 0.5)
    else:
        canvas.lines(([(plot.left, y(at)), (plot.right, y(at))] for at, _ in y_ticks), GRID, 0.5)
    notches = [[(x(at), plot.bottom), (x(at), plot.bottom + 0.3 * size)] for at, _ in x_ticks]
    canvas.lines([[(plot.left, plot.bottom), (plot.right, plot.bottom)], *notches], RULED, 0.5)

    for at, label in _apart([(y(at), size, label) for at, label in y_ticks]):
        canvas.text(plot.left - 0.5 * size, at, label, RIGHT, size, SOFT_INK)
    if slanted:
        for at, label in _apart([(x(at), 1.8 * size, label) for at, label in x_ticks]):
            canvas.text(at, plot.bottom + 0.8 * size, label, RIGHT, size, SOFT_INK, angle=SLANT)
    else:
        widths = [text_width(label, size) + 0.2 * size for _, label in x_ticks]
        centres = [(min(x(at), box.right - w / 2), w, label) for (at, label), w in zip(x_ticks, widths, strict=True)]
        for at, label in _apart(centres):
            canvas.text(at, plot.bottom + size, label, CENTRE, size, SOFT_INK)
    x_title, y_title = shorten(chart.x.title, box.width, size), shorten(chart.y.title, box.height, size)
    middle = min((plot.left + plot.right) / 2, box.right - text_width(x_title, size) / 2)
    canvas.text(middle, box.bottom - 0.6 * size, x_title, CENTRE, size, SOFT_INK)
    canvas.text(box.left + 0.5 * size, (plot.top + plot.bottom) / 2, y_title, CENTRE, size, SOFT_INK, angle=90)
    return x, y


def _span(chart: Chart, name: Literal["x", "y"]) -> tuple[float, float]:
    axis: Axis = getattr(chart, name)
    if axis.span and axis.span[0] < axis.span[1]:
        return axis.span
    values = [rule.at for rule in chart.rules if rule.axis == name]
    from_zero = labelled = False
    for series in chart.series:
        along = getattr(series, name)
        values += along
        if series.horizontal == (name == "x"):  # the axis that bars and whiskers run along
            values += [*series.low, *series.high]
            from_zero |= series.kind == "bars"
        elif series.kind == "bars":
            values += [at + side for at in along for side in (-0.4, 0.4)]
        labelled |= bool(len(series.labels))
    known = [value for value in values if math.isfinite(value)] + [0] * from_zero
    low, high = min(known, default=0), max(known, default=1)
    margin = (0.12 if labelled and from_zero else 0.07) * (high - low) or 1
    return 0 if from_zero and low == 0 else low - margin, high + margin


def _ticks(axis: Axis, span: tuple[float, float], room_for: float) -> Ticks:
    low, high = span
    if axis.ticks:
        return sorted((at, label) for at, label in axis.ticks if low <= at <= high)
    rough = (high - low) / min(max(room_for, 3.5), 7)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= 0.9 * rough)
    decimals = max(-math.floor(math.log10(step)), 0)
    places = range(math.ceil(low / step), math.floor(high / step) + 1)
    return [(place * step, f"{place * step:,.{decimals}f}".replace("-", "−")) for place in places]


def _widest(ticks: Ticks, size: float) -> float:
    return max((text_width(label, size) for _, label in ticks), default=0)


def _apart(labels: list[tuple[float, float, str]]) -> Iterator[tuple[float, str]]:
    """From (centre, extent, text), leave out each label that would run into the one before."""
    reached = -math.inf
    for centre, extent, text in sorted(labels):
        if centre - extent / 2 >= reached:
            reached = centre + extent / 2
            yield centre, text
