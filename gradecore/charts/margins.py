"""The room that a chart's labels need on screen, in pixels.

Where a margin is too small, Plotly widens it and draws the whole chart again. So a short estimate costs only time.
"""

import math
from collections.abc import Sequence

from gradecore.charts.lettering import text_width
from gradecore.charts.spec import Axis, Chart, Figure, HeatMap, Network, Panels

EDGE = 20
COLOUR_BAR = 100
LEGEND_WIDTH, LEGEND_KEY = 900, 50  # of a row on a laptop's screen, and of the sample beside each name


def margins(figure: Figure, text_size: int) -> dict[str, float]:
    line = 2 * text_size + 8
    if isinstance(figure, Network):
        return {"l": EDGE, "r": EDGE, "t": line, "b": EDGE}
    if isinstance(figure, HeatMap):
        return {"l": _widest(figure.rows, text_size), "r": COLOUR_BAR, "t": line + 6, "b": EDGE}
    charts = figure.charts if isinstance(figure, Panels) else [figure]
    left = max((_tick_room(chart.y, text_size) + line * bool(chart.y.title) for chart in charts), default=EDGE)
    lines = 1 + any(chart.x.title for chart in charts) + _legend_rows(charts, text_size)
    return {"l": left, "r": EDGE, "t": EDGE if isinstance(figure, Chart) else line, "b": lines * line}


def _tick_room(axis: Axis, text_size: int) -> float:
    return _widest([label for _, label in axis.ticks] or ["−000"], text_size)


def _widest(labels: Sequence[str], text_size: int) -> float:
    return EDGE + math.ceil(max((text_width(label, text_size - 1) for label in labels), default=0))


def _legend_rows(charts: Sequence[Chart], text_size: int) -> int:
    names = {series.name for chart in charts for series in chart.series if series.name}
    return math.ceil(sum(LEGEND_KEY + text_width(name, text_size) for name in names) / LEGEND_WIDTH)
