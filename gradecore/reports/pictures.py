"""One chart as a picture for slides."""

from gradecore.charts.spec import Figure
from gradecore.reports.drawing import draw, height_needed
from gradecore.reports.typesetting import typeset_pngs

WIDTH, HEIGHT, MARGIN, TEXT_SIZE = 800, 450, 22, 13  # points
PIXELS_WIDE, MOST_PIXELS_HIGH = 1920, 16_000


def chart_png(figure: Figure) -> bytes:
    """1920 × 1080 on white, or taller where the figure has more rows than that can hold."""
    height = max(HEIGHT - 2 * MARGIN, round(height_needed(figure, TEXT_SIZE)))
    drawing = draw(figure, WIDTH - 2 * MARGIN, height, TEXT_SIZE).data()
    ppi = 72 * min(PIXELS_WIDE / WIDTH, MOST_PIXELS_HIGH / (height + 2 * MARGIN))
    return typeset_pngs("picture.typ", {"drawing": drawing, "margin": MARGIN}, ppi)[0]
