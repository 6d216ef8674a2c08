"""A graph of labelled boxes, joined by arrows."""

import math
from collections import Counter
from itertools import pairwise

from gradecore.charts.spec import Arrow, Network
from gradecore.reports.drawing.axes import Scale
from gradecore.reports.drawing.canvas import CENTRE, SOFT_INK, WHITE, Box, Canvas, Point, shorten, text_width

BOX_SHARE = 0.72  # of a column's width; arrows need the rest
CURVE_STEPS = 16


def fullest_column(figure: Network) -> int:
    return max(Counter(node.x for node in figure.nodes).values(), default=0)


def draw_network(canvas: Canvas, figure: Network, box: Box) -> None:
    if not figure.nodes:
        return
    across, down = [node.x for node in figure.nodes], [node.y for node in figure.nodes]
    x = Scale((min(across) - 0.5, max(across) + 0.5), (box.left, box.right))
    room = BOX_SHARE * box.width / (x.span[1] - x.span[0])
    top = box.top + 2 * canvas.text_size * bool(figure.columns)
    in_order = sorted((node.x, node.y) for node in figure.nodes)
    step = min((b[1] - a[1] for a, b in pairwise(in_order) if a[0] == b[0] and a != b), default=1)
    y = Scale((min(down) - step / 2, max(down) + step / 2), (top, box.bottom))
    size = min(0.9 * canvas.text_size, (y(y.span[0] + step) - top) / 1.7)
    for at, heading in figure.columns:
        if x.span[0] <= at <= x.span[1]:
            heading = shorten(heading, room / BOX_SHARE, size)
            canvas.text(x(at), box.top + 0.6 * size, heading, CENTRE, size, SOFT_INK, bold=True)

    labels = [shorten(node.label, room - 0.5 * size, size) for node in figure.nodes]
    half_width, half_height = (max(text_width(label, size) for label in labels) + 0.5 * size) / 2, 0.72 * size
    boxes = [
        Box(x(node.x) - half_width, y(node.y) - half_height, x(node.x) + half_width, y(node.y) + half_height)
        for node in figure.nodes
    ]
    for arrow in figure.arrows:
        _draw_arrow(canvas, arrow, boxes[arrow.start], boxes[arrow.end], size)
    for node, label, own in zip(figure.nodes, labels, boxes, strict=True):
        canvas.rectangle(own, WHITE)
        canvas.rectangle(own, node.colour, 0.14, node.colour)
        canvas.text(x(node.x), y(node.y), label, CENTRE, size)


def _draw_arrow(canvas: Canvas, arrow: Arrow, start: Box, end: Box, size: float) -> None:
    """It leaves one box by a side and enters the other by a side. Within a column it loops out to the right."""
    leaves, enters = (1, 1) if start.left < end.left else (-1, -1) if start.left > end.left else (1, -1)
    width = size * (0.06 + 0.16 * arrow.weight)
    head = 0.45 * size + width
    x0, y0 = start.right if leaves > 0 else start.left, (start.top + start.bottom) / 2
    tip, y1 = end.left if enters > 0 else end.right, (end.top + end.bottom) / 2
    x1 = tip - enters * head
    pull = max(0.45 * abs(x1 - x0), 1.5 * size * (leaves != enters))
    curve = _bezier([(x0, y0), (x0 + leaves * pull, y0), (x1 - enters * pull, y1), (x1, y1)])
    canvas.lines([curve], arrow.colour, width, (2.5, 2.5) if arrow.dashed else ())
    canvas.area([(tip, y1), (x1, y1 - 0.45 * head), (x1, y1 + 0.45 * head)], arrow.colour)


def _bezier(controls: list[Point]) -> list[Point]:
    points = []
    for step in range(CURVE_STEPS + 1):
        share = step / CURVE_STEPS
        weights = [math.comb(3, k) * share**k * (1 - share) ** (3 - k) for k in range(4)]
        x, y = (sum(w * control[axis] for w, control in zip(weights, controls, strict=True)) for axis in (0, 1))
        points.append((x, y))
    return points
