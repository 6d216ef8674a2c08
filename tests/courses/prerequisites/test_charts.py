from dataclasses import replace

import numpy as np
import pandas as pd

from gradecore.charts.curriculum import MOST_LINKS, filter_links, graph_courses, graph_rows, link_graph
from gradecore.charts.prerequisites import coefficient_chart, feature_count_chart


def test_the_graph_puts_each_course_in_its_term_and_in_a_place_of_its_own(fitted):
    graph = link_graph(fitted)
    nodes = dict(zip(graph_courses(fitted.links), graph.nodes, strict=True))
    assert [dict(graph.columns)[nodes[course].x] for course in ("MA101", "CS203")] == ["Term 1", "Term 4"]
    assert len({(node.x, node.y) for node in graph.nodes}) == len(nodes)
    assert len(graph.arrows) == len(fitted.links)


def test_no_arrow_runs_through_a_course_that_it_only_passes(fitted):
    graph = link_graph(fitted)
    for arrow in graph.arrows:
        start, end = graph.nodes[arrow.start], graph.nodes[arrow.end]
        for node in graph.nodes:
            if start.x < node.x < end.x:
                assert abs(np.interp(node.x, [start.x, end.x], [start.y, end.y]) - node.y) > 0.1


def test_filters(fitted):
    assert graph_courses(filter_links(fitted, course="CS301")) == ["CS204", "CS301", "CS304"]
    assert {code[:2] for code in graph_courses(filter_links(fitted, major="Computing"))} & {"CS", "EE", "ME"} == {"CS"}
    assert 0 < len(filter_links(fitted, 0.4)) < len(fitted.links)
    assert link_graph(fitted, filter_links(fitted, 1)).nodes == []


def test_two_hundred_courses_stay_readable(fitted):
    random = np.random.default_rng(0)
    codes, later = np.array([f"C{n:03}" for n in range(200)]), random.integers(25, 200, 300)
    courses = pd.DataFrame({"course": codes, "title": "A course with a long title", "fail_rate": 0.1})
    pairs = pd.DataFrame({"prerequisite": codes[later - 25], "outcome": "", "course": codes[later], "link": True})
    pairs = pd.concat([pairs, pairs.assign(prerequisite=codes[np.maximum(later - 52, 0)])])
    large = replace(fitted, courses=courses.assign(stage=np.arange(200) // 25), pairs=pairs.assign(strength=0.3))
    graph = link_graph(large)
    assert len(graph.arrows) == MOST_LINKS
    assert len({(node.x, node.y) for node in graph.nodes}) == len(graph.nodes) > 150
    assert graph_rows(graph) <= 40
    assert max(len(line) for node in graph.nodes for line in node.label.split("\n")) <= 16


def test_outcomes_are_marked_apart_and_every_bar_has_its_interval(fitted):
    chart = coefficient_chart(fitted, "GE201")
    colours = {series.name: series.colour for series in chart.series}
    assert colours["Course, linked"] != colours["Outcome, linked"]
    assert sorted(y for series in chart.series for y in series.y) == [at for at, _ in chart.y.ticks]
    assert all(len(series.low) == len(series.high) == len(series.x) for series in chart.series)


def test_the_accuracy_curve_shows_everyone_passes(fitted):
    chart = feature_count_chart(fitted, "GE201")
    assert [rule.label for rule in chart.rules] == ["Everyone passes"]
    assert chart.y.span[0] < chart.rules[0].at < chart.y.span[1]
