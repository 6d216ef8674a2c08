"""Lines, dots, bands and bars."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from gradecore.charts.spec import Series
from gradecore.reports.drawing.axes import Scale
from gradecore.reports.drawing.canvas import CENTRE, INK, LEFT, RIGHT, Box, Canvas, Point

BAND_OPACITY = 0.22
BARS_SHARE = 0.76  # of the room between neighbouring categories


def draw_series(canvas: Canvas, series: Series, x: Scale, y: Scale, dash: Sequence[float] = ()) -> None:
    """Anything but bars, which are placed together by `draw_bars`."""
    size = canvas.text_size
    if series.kind == "band":
        rows = [row for row in zip(series.x, series.low, series.high, strict=True) if _known(row)]
        if len(rows) == 1:  # a band at one exam has no width of its own
            at, low, high = rows[0]
            box = Box(x(at) - size / 2, y(high), x(at) + size / 2, y(low))
            canvas.rectangle(box, series.colour, BAND_OPACITY)
        else:
            outline = [(x(at), y(low)) for at, low, _ in rows] + [(x(at), y(high)) for at, _, high in reversed(rows)]
            canvas.area(outline, series.colour, BAND_OPACITY)
        return
    pairs = zip(series.x, series.y, strict=True)
    points = [(x(pair[0]), y(pair[1])) if _known(pair) else None for pair in pairs]
    if series.kind == "line":
        runs = ([point for point in run if point] for _, run in groupby(points, bool))
        canvas.lines(runs, series.colour, (0.11 if series.dashed else 0.16) * size, dash)
    else:
        _draw_whiskers(canvas, series, points, x if series.horizontal else y, series.colour)
        crowding = len(points) * size / abs(x.ends[1] - x.ends[0])  # points to each text size of width
        radius = size * (0.27 if crowding < 1.5 else 0.2 if crowding < 10 else 0.12)
        canvas.markers(filter(None, points), series.marker, radius, series.colour, series.hollow)
    for point, label in zip(points, series.labels, strict=False):
        if point:
            canvas.text(point[0], point[1] - size, label, CENTRE, 0.9 * size)


def draw_bars(canvas: Canvas, bars: Sequence[Series], x: Scale, y: Scale) -> None:
    """Series that share a category stand side by side in it."""
    places = [[at for at in (series.y if series.horizontal else series.x) if math.isfinite(at)] for series in bars]
    distinct = sorted({at for own in places for at in own})
    shared = len(distinct) < sum(map(len, places))
    step = min((after - before for before, after in pairwise(distinct)), default=1)
    thickness = BARS_SHARE * step / (len(bars) if shared else 1)
    for number, series in enumerate(bars):
        shift = thickness * (number - (len(bars) - 1) / 2) if shared else 0
        across, along = (y, x) if series.horizontal else (x, y)
        tips: list[Point | None] = []
        for pair in zip(*((series.y, series.x) if series.horizontal else (series.x, series.y)), strict=True):
            if not _known(pair):
                tips.append(None)
                continue
            at, value = pair
            one, other = (across(at + shift + side * thickness / 2) for side in (-1, 1))
            base, tip, middle = along(0), along(value), (one + other) / 2
            box = Box(base, one, tip, other) if series.horizontal else Box(one, base, other, tip)
            canvas.rectangle(box, series.colour, 0.15 if series.hollow else 0.85, series.colour)
            tips.append((tip, middle) if series.horizontal else (middle, tip))
        _draw_whiskers(canvas, series, tips, along, INK)
        _label_bars(canvas, series, tips, along)


def _label_bars(canvas: Canvas, series: Series, tips: list[Point | None], along: Scale) -> None:
    """Each label goes past the end of its bar, and of its whisker."""
    size = 0.9 * canvas.text_size
    values = series.x if series.horizontal else series.y
    for place, (tip, label) in enumerate(zip(tips, series.labels, strict=False)):
        if tip is None:
            continue
        falls = values[place] < 0
        whisker = series.low if falls else series.high
        end = along(whisker[place] if len(whisker) and math.isfinite(whisker[place]) else values[place])
        outwards = math.copysign(size, along.ends[1] - along.ends[0]) * (-1 if falls else 1)
        if series.horizontal:
            canvas.text(end + 0.4 * outwards, tip[1], label, LEFT if outwards > 0 else RIGHT, size)
        else:
            canvas.text(tip[0], end + 0.7 * outwards, label, CENTRE, size)


def _draw_whiskers(canvas: Canvas, series: Series, points: list[Point | None], along: Scale, colour: str) -> None:
    cap = 0.28 * canvas.text_size
    runs = []
    for point, low, high in zip(points, series.low, series.high, strict=False):
        if point and _known((low, high)):
            at, ends = point[series.horizontal], (along(low), along(high))
            strokes = [[(at, end) for end in ends], *([(at - cap, end), (at + cap, end)] for end in ends)]
            runs += [[(b, a) for a, b in stroke] for stroke in strokes] if series.horizontal else strokes
    canvas.lines(runs, colour, 0.11 * canvas.text_size)


def _known(values: Iterable[float]) -> bool:
    return all(map(math.isfinite, values))
