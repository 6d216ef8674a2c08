"""Drawing chart descriptions for paper. `charts.screen` draws the same descriptions for the browser."""

import math

from gradecore.charts.lettering import shorten
from gradecore.charts.spec import Chart, Figure, HeatMap, Network, Panels
from gradecore.reports.drawing.canvas import Box, Canvas
from gradecore.reports.drawing.heat_map import draw_heat_map
from gradecore.reports.drawing.network import draw_network, network_lines
from gradecore.reports.drawing.panels import draw_panels


def draw(figure: Figure, width: float, height: float, text_size: float) -> Canvas:
    """All lengths are in points."""
    canvas = Canvas(width, height, text_size)
    top = 0.0
    if figure.title:
        size = 1.15 * text_size
        canvas.text(0, 0.6 * size, shorten(figure.title, width, 1.06 * size), size=size, bold=True)
        top = 2 * size
    box = Box(0, top, width, height)
    if isinstance(figure, HeatMap):
        draw_heat_map(canvas, figure, box)
    elif isinstance(figure, Network):
        draw_network(canvas, figure, box)
    else:
        draw_panels(canvas, figure, box)
    return canvas


def height_needed(figure: Figure, text_size: float) -> float:
    """The least height at which every row of the figure can be read."""
    if isinstance(figure, HeatMap):
        lines = 9 + 1.6 * len(figure.rows)
    elif isinstance(figure, Network):
        lines = network_lines(figure)
    elif isinstance(figure, Panels):
        lines = 5 + math.ceil(len(figure.charts) / figure.columns) * max(map(_plot_lines, figure.charts), default=0)
    else:
        lines = 5 + _plot_lines(figure)
    return lines * text_size


def _plot_lines(chart: Chart) -> float:
    return max(8, 3 + 1.6 * len(chart.y.ticks))
