import json

import pytest

from gradecore.charts.colours import DIVERGING
from gradecore.charts.screen import plotly_figure
from gradecore.charts.spec import Arrow, Axis, Chart, HeatMap, Network, Node, Panels, Rule, Series

TEXT = "<a href='x'>%{y}</a>"
SERIES = [
    Series(kind, [1, 2], [3, float("nan")], [2, 2], [4, 4], name=TEXT, labels=[TEXT] * 2, hover=[TEXT] * 2)
    for kind in ("line", "dots", "band", "bars")
]
CHART = Chart(TEXT, SERIES, Axis(TEXT, (0, 3), [(1, TEXT)]), Axis(reverse=True), [Rule("y", 3, TEXT)])
FIGURES = [
    CHART,
    Panels(TEXT, [CHART] * 7),
    HeatMap(TEXT, [TEXT], [TEXT], [[1]], [[TEXT]], (0, 2), TEXT),
    Network(TEXT, [Node(TEXT, 0, 0), Node(TEXT, 1, 1)], [Arrow(0, 1)], [(0, TEXT)]),
]


@pytest.mark.parametrize("figure", FIGURES, ids=lambda figure: type(figure).__name__)
def test_a_figure_is_valid_for_plotly_and_its_text_stays_text(figure):
    drawn = plotly_figure(figure, 400)
    pytest.importorskip("plotly.graph_objects").Figure(drawn)  # the dashboard skips this validation for speed
    text = json.dumps(drawn, allow_nan=False)
    assert "&lt;a href" in text
    assert "<a " not in text
    assert "%{y}" not in text


def test_a_line_and_its_dots_are_one_trace_that_keeps_its_place_for_clicks():
    line, dots = Series("line", [1, 2], [3, 4]), Series("dots", [1, 2], [3, 4], hover=["a", "b"])
    (trace,) = plotly_figure(Chart("", [line, dots]), 400)["data"]
    assert (trace["mode"], trace["customdata"]) == ("lines+markers", [[1, 0], [1, 1]])
    assert len(plotly_figure(Chart("", [line, Series("dots", [1, 2], [3, 5])]), 400)["data"]) == 2


def test_a_heat_map_leaves_gaps_blank_and_each_cell_knows_its_place():
    figure = HeatMap("", ["a", "b"], ["x", "y"], [[0, float("nan")], [50, 100]], [["1", ""], ["2", "3"]], (0, 100))
    cells, numbers = plotly_figure(figure, 400)["data"]
    assert cells["customdata"] == [(0, 0), (1, 0), (1, 1)]
    assert cells["marker"]["color"] == [colour.lower() for colour in DIVERGING]
    assert list(zip(numbers["y"], numbers["x"], numbers["text"], strict=True)) == [
        (0, 0, "1"),
        (1, 0, "2"),
        (1, 1, "3"),
    ]
