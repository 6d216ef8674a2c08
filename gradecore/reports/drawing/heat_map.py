"""A grid of coloured cells. Each carries its number, so that it reads without colour too."""

import math

from gradecore.charts.colours import diverging, leaning
from gradecore.charts.lettering import shorten, text_width
from gradecore.charts.spec import HeatMap
from gradecore.reports.drawing.axes import LONGEST_SLANTED, SLANT
from gradecore.reports.drawing.canvas import CENTRE, RIGHT, SOFT_INK, Box, Canvas

KEY_STEPS = 21
UNDERLINE = "#A85A14"


def draw_heat_map(canvas: Canvas, figure: HeatMap, box: Box) -> None:
    size = 0.9 * canvas.text_size
    rows = [shorten(row, 0.35 * box.width, size) for row in figure.rows]
    left = box.left + max((text_width(row, size) for row in rows), default=0) + 0.6 * size
    count = max(len(figure.columns), 1)
    widest = max((text_width(column, size) for column in figure.columns), default=0)
    slanted = widest + 0.3 * size > (box.width - left) / count
    reach = min(widest, LONGEST_SLANTED * size) if slanted else 0
    top = box.top + 1.5 * size + reach * math.sin(math.radians(SLANT))
    width = (box.right - left - 0.6 * reach) / count
    height = min((box.bottom - top - 2.6 * size) / max(len(rows), 1), 6 * size)

    for place, column in enumerate(figure.columns):
        middle = left + (place + 0.5) * width
        if slanted:
            canvas.text(middle, top - 0.6 * size, shorten(column, reach, size), size=size, angle=SLANT)
        else:
            canvas.text(middle, top - 0.8 * size, column, CENTRE, size)
    for number, (row, values, texts) in enumerate(zip(rows, figure.values, figure.text, strict=True)):
        middle = top + (number + 0.5) * height
        canvas.text(left - 0.6 * size, middle, row, RIGHT, size)
        for place, (value, text) in enumerate(zip(values, texts, strict=True)):
            start = left + place * width
            if not math.isnan(value):
                cell = Box(start + 0.4, middle - height / 2 + 0.4, start + width - 0.4, middle + height / 2 - 0.4)
                _fill(canvas, cell, value, figure.span)
            canvas.text(start + width / 2, middle, text, CENTRE, min(size, (width - 1) / (text_width(text, 1) or 1)))
    _draw_key(canvas, figure, left, top + len(rows) * height + 1.6 * size, size)


def _fill(canvas: Canvas, cell: Box, value: float, span: tuple[float, float]) -> None:
    lean = leaning(value, span)
    canvas.rectangle(cell, diverging(lean))
    if lean < -0.1:  # both ends of the scale print as the same grey, so the low end is underlined
        canvas.rectangle(cell._replace(top=cell.bottom - 0.12 * canvas.text_size), UNDERLINE)


def _draw_key(canvas: Canvas, figure: HeatMap, left: float, middle: float, size: float) -> None:
    low, high = (f"{end:.3g}".replace("-", "−") for end in figure.span)
    canvas.text(left, middle, low, size=size, colour=SOFT_INK)
    left += text_width(low, size) + 0.4 * size
    for step in range(KEY_STEPS):
        strip = Box(left, middle - 0.4 * size, left + 0.45 * size, middle + 0.6 * size)
        _fill(canvas, strip, step, (0, KEY_STEPS - 1))
        left += 0.4 * size
    canvas.text(left + 0.5 * size, middle, high, size=size, colour=SOFT_INK)
    left += text_width(high, size) + 1.5 * size
    canvas.text(left, middle, shorten(figure.legend, canvas.width - left, size), size=size, colour=SOFT_INK)
