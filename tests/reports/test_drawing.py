import io
import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from gradecore.charts.lettering import shorten, text_width
from gradecore.charts.spec import Arrow, Axis, Chart, HeatMap, Network, Node, Panels, Rule, Series
from gradecore.reports.drawing import draw
from gradecore.reports.pictures import chart_png

NAN = math.nan
MARKUP = '#panic("x") <b>&amp; $a$'
CHART = Chart(
    MARKUP,
    [
        Series("band", [0, 1, 2], (), [1, NAN, 2], [3, NAN, 4], name="Band"),
        Series("line", [0, 1, 2], [2, NAN, 3], name="Line"),
        Series("dots", [0, 2], [2, 3], [1, 2], [3, 5], marker="diamond", hollow=True, labels=["a", "b"]),
        Series("bars", [0, 1], [-1, 2], labels=["down", "up"], name="Bars"),
    ],
    Axis("Across"),
    Axis("Up"),
    [Rule("y", 2.5, "Rule"), Rule("x", 1)],
)
FIGURES = {
    "chart": CHART,
    "panels": Panels("Panels", [CHART] * 4),
    "heat map": HeatMap("Heat", [MARKUP, "b"], ["c", "d"], [[1, NAN], [5, 9]], [["1", ""], ["5", "9"]], (0, 10), "Key"),
    "network": Network("Graph", [Node(MARKUP, 0, 0), Node("b\nc", 1, 0), Node("d", 1, 1)], [Arrow(0, 1), Arrow(2, 1)]),
    "empty chart": Chart("Nothing", []),
    "empty panels": Panels("Nothing", []),
    "empty heat map": HeatMap("Nothing", [], [], [], [], (0, 0)),
    "empty network": Network("Nothing", [], []),
}


def labels(canvas):
    return {text: (x, y) for x, y, _, _, text, *_ in canvas.labels}


def points(shape):
    return [(float(x), float(y)) for x, y in re.findall(r"[ML](-?[\d.]+) (-?[\d.]+)", shape)]


@pytest.mark.parametrize("name", FIGURES)
def test_every_figure_makes_a_slide(name):
    picture = Image.open(io.BytesIO(chart_png(FIGURES[name])))
    assert picture.size == (1920, 1080)
    assert picture.convert("RGBA").getpixel((0, 0)) == (255, 255, 255, 255)
    assert picture.convert("L").getextrema()[0] < 80


def test_turned_text_reaches_the_picture():
    def left_edge(title):
        picture = Image.open(io.BytesIO(chart_png(Chart("", [Series("line", [0, 1], [0, 1])], y=Axis(title)))))
        return picture.convert("L").crop((45, 350, 85, 700)).getextrema()[0]

    assert left_edge("Students in the class") < 120 < left_edge(" ")


def test_a_long_heat_map_grows_taller():
    rows = [f"Student {n}" for n in range(45)]
    picture = chart_png(HeatMap("", rows, ["Maths"], [[1]] * 45, [["1"]] * 45, (0, 2)))
    assert Image.open(io.BytesIO(picture)).height > 2000


@pytest.mark.parametrize("name", ["chart", "heat map", "network"])
def test_text_never_enters_the_svg(name):
    canvas = draw(FIGURES[name], 900, 400, 9)
    assert MARKUP in " ".join(labels(canvas))
    assert "panic" not in canvas.data()["svg"]


@pytest.mark.parametrize("reverse", [False, True])
def test_a_point_is_level_with_its_tick(reverse):
    y = Axis(span=(0, 10), ticks=[(2, "two"), (8, "eight")], reverse=reverse)
    canvas = draw(Chart("", [Series("line", [0, 1], [2, 8], colour="#123456")], y=y), 300, 200, 8)
    (line,) = [points(shape) for shape in canvas.shapes if "#123456" in shape]
    ticks = labels(canvas)
    assert [height for _, height in line] == [ticks["two"][1], ticks["eight"][1]]
    assert (ticks["two"][1] < ticks["eight"][1]) == reverse


def test_a_gap_breaks_a_line():
    canvas = draw(Chart("", [Series("line", range(5), [1, 2, NAN, 2, 1], colour="#123456")]), 300, 200, 8)
    (line,) = [shape for shape in canvas.shapes if "#123456" in shape]
    assert line.count("M") == 2


def test_lines_that_differ_only_in_colour_get_different_dashes():
    lines = [Series("line", [0, 1], [n, n], colour=f"#00000{n}", name=str(n)) for n in range(3)]
    shapes = draw(Chart("", lines), 300, 200, 8).shapes
    drawn = [[shape for shape in shapes if line.colour in shape][-1] for line in lines]
    assert len({shape.partition("dasharray")[2] for shape in drawn}) == 3


def test_an_arrow_goes_round_a_node_in_its_way():
    nodes = [Node("a", 0, 0), Node("b", 1, 0), Node("c", 2, 0), Node("d", 1, 2)]
    canvas = draw(Network("", nodes, [Arrow(0, 2, colour="#123456")]), 300, 200, 8)
    path = points(next(shape for shape in canvas.shapes if "#123456" in shape))
    x, y = labels(canvas)["b"]
    assert abs(min(path, key=lambda point: abs(point[0] - x))[1] - y) > 4


numbers = st.floats(-1e6, 1e6).map(lambda value: round(value, 3)) | st.just(NAN)


@given(
    st.sampled_from(["line", "dots", "band", "bars"]), st.lists(st.tuples(*[numbers] * 4), max_size=8), st.booleans()
)
def test_any_numbers_are_drawn_inside_the_canvas(kind, rows, horizontal):
    series = Series(kind, *([row[n] for row in rows] for n in range(4)), horizontal=horizontal and kind != "band")
    for x, y in points("".join(draw(Chart("", [series]), 300, 200, 8).shapes)):
        assert 0 <= x <= 300 and 0 <= y <= 200


def test_a_shortened_name_keeps_its_id():
    short = shorten("Maria del Carmen Alexandra Fernández (2024-0193)", 130, 8)
    assert short.startswith("Maria") and short.endswith("…(2024-0193)")
    assert text_width(short, 8) <= 140
