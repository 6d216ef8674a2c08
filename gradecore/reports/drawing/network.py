"""A graph of labelled boxes, joined by arrows."""

import math
from itertools import pairwise

from gradecore.charts.colours import BLUE
from gradecore.charts.lettering import shorten, text_width
from gradecore.charts.spec import Arrow, Network
from gradecore.reports.drawing.axes import Scale
from gradecore.reports.drawing.canvas import CENTRE, SOFT_INK, Box, Canvas, Point

BOX_SHARE = 0.68  # of a column's width; arrows need the rest
CURVE_STEPS = 12
ONE_LINE = 11  # letters


def network_lines(figure: Network) -> float:
    """The height that it needs, in lines of text."""
    down = [node.y for node in figure.nodes] or [0]
    return 5 + (1 + (max(down) - min(down)) / _row_step(figure)) * (1.5 + _label_lines(figure))


def draw_network(canvas: Canvas, figure: Network, box: Box) -> None:
    if not figure.nodes:
        return
    across, down, step = [node.x for node in figure.nodes], [node.y for node in figure.nodes], _row_step(figure)
    x = Scale((min(across) - 0.5, max(across) + 0.5), (box.left, box.right))
    room = BOX_SHARE * box.width / (x.span[1] - x.span[0])
    top = box.top + 2 * canvas.text_size * bool(figure.columns)
    y = Scale((min(down) - step / 2, max(down) + step / 2), (top, box.bottom))
    for at, heading in figure.columns:
        if x.span[0] <= at <= x.span[1]:
            heading = shorten(heading, room / BOX_SHARE, canvas.text_size)
            canvas.text(x(at), box.top + 0.6 * canvas.text_size, heading, CENTRE, colour=SOFT_INK, bold=True)

    # Text shrinks to fit its row, and a little to fit its column, before any is cut.
    widest = max(text_width(line, 1) for node in figure.nodes for line in _lines(node.label)) + 1.2
    depth = 1.15 * _label_lines(figure) + 0.4
    size = min(max(room / widest, 0.7 * canvas.text_size), 0.9 * canvas.text_size)
    size = min(size, (y(y.span[0] + step) - top) / (depth + 0.2))
    half_width, half_height = min(widest * size, room) / 2, depth * size / 2
    boxes = [
        Box(x(node.x) - half_width, y(node.y) - half_height, x(node.x) + half_width, y(node.y) + half_height)
        for node in figure.nodes
    ]
    for node, own in zip(figure.nodes, boxes, strict=True):
        canvas.rectangle(own, node.colour, 0.14, node.colour)
        if node.colour != BLUE:  # it stands out, without colour too
            canvas.rectangle(own._replace(right=own.left + 0.3 * size), node.colour)
        lines = _lines(node.label)
        for place, line in enumerate(lines):
            middle = y(node.y) + 1.15 * size * (place - (len(lines) - 1) / 2)
            fits = 0.999 * (room - 0.5 * size) / (text_width(line, 1) or 1)
            own_size = min(max(fits, 0.75 * size), size)
            canvas.text(x(node.x), middle, shorten(line, room - 0.5 * size, own_size), CENTRE, own_size)
    taken: dict[float, list[Point]] = {}  # by a column's left edge, the heights that boxes and arrows fill
    for own in boxes:
        taken.setdefault(own.left, []).append((own.top - 0.3 * size, own.bottom + 0.3 * size))
    for arrow in figure.arrows:
        _draw_arrow(canvas, arrow, boxes[arrow.start], boxes[arrow.end], taken, size)


def _row_step(figure: Network) -> float:
    """The least distance between two nodes of a column."""
    in_order = sorted({(node.x, node.y) for node in figure.nodes})
    return min([1, *(b[1] - a[1] for a, b in pairwise(in_order) if a[0] == b[0])])


def _label_lines(figure: Network) -> int:
    return max((len(_lines(node.label)) for node in figure.nodes), default=1)


def _lines(label: str) -> list[str]:
    """A long label is broken at the space nearest to its middle."""
    spaces = [place for place, letter in enumerate(label) if letter == " "]
    if "\n" in label or len(label) <= ONE_LINE or not spaces:
        return label.split("\n")
    cut = min(spaces, key=lambda place: abs(2 * place - len(label)))
    return [label[:cut], label[cut + 1 :]]


def _draw_arrow(
    canvas: Canvas, arrow: Arrow, start: Box, end: Box, taken: dict[float, list[Point]], size: float
) -> None:
    """It passes between the boxes of the columns that it crosses. Within a column it loops out to the right."""
    leaves, enters = (1, 1) if start.left < end.left else (-1, -1) if start.left > end.left else (1, -1)
    width = size * (0.06 + 0.16 * arrow.weight)
    head = 0.45 * size + width
    x, y = start.right if leaves > 0 else start.left, (start.top + start.bottom) / 2
    tip, last = end.left if enters > 0 else end.right, (end.top + end.bottom) / 2
    path = []
    crossed = [left for left in taken if min(start.left, end.left) < left < max(start.left, end.left)]
    for left in sorted(crossed)[::leaves]:
        near, far = (left, left + start.width)[::leaves]
        lane = _free_lane(taken[left], y + (last - y) * (far - x) / (tip - x), 0.45 * size, canvas.height)
        path += _bezier([(x, y), ((x + near) / 2, y), ((x + near) / 2, lane), (near, lane)])
        x, y = far, lane
    neck = tip - enters * head
    pull = max(abs(neck - x) / 2, 1.5 * size * (leaves != enters))
    path += _bezier([(x, y), (x + leaves * pull, y), (neck - enters * pull, last), (neck, last)])
    canvas.lines([path], arrow.colour, width, (2.5, 2.5) if arrow.dashed else ())
    canvas.area([(tip, last), (neck, last - 0.45 * head), (neck, last + 0.45 * head)], arrow.colour)


def _free_lane(taken: list[Point], wanted: float, gap: float, floor: float) -> float:
    """The height nearest to `wanted` that nothing in the column fills. It is then taken."""
    choices = [wanted, *(edge for span in taken for edge in span)]
    free = (at for at in choices if 0 < at < floor and not any(top < at < bottom for top, bottom in taken))
    lane = min(free, key=lambda at: abs(at - wanted), default=wanted)
    taken.append((lane - gap, lane + gap))
    return lane


def _bezier(controls: list[Point]) -> list[Point]:
    points = []
    for step in range(CURVE_STEPS + 1):
        share = step / CURVE_STEPS
        weights = [math.comb(3, k) * share**k * (1 - share) ** (3 - k) for k in range(4)]
        x, y = (sum(w * control[axis] for w, control in zip(weights, controls, strict=True)) for axis in (0, 1))
        points.append((x, y))
    return points
