import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from gradecore.charts.curves import student_curves
from gradecore.exams.curves import class_quartiles, interpolate, measures
from gradecore.exams.standings import Standings
from gradecore.records import ExamRecords

GAP = np.nan
# The worked example of the graph network paper: date, its Table 2 mark and rank, then its Table 3 mark and rank.
PAPER = pd.DataFrame(
    [
        ("2017-04-20", 79, 24, 79, 24),
        ("2017-06-28", 77, 33, 77, 33),
        ("2017-11-15", 93, 2, 93, 2),
        ("2018-01-26", GAP, GAP, 91, 4),
        ("2018-04-23", GAP, GAP, 89, 7),
        ("2018-06-24", 87, 10, 87, 10),
        ("2018-09-20", GAP, GAP, 87, 11),
        ("2018-10-11", GAP, GAP, 86, 12),
        ("2018-11-05", 86, 13, 86, 13),
    ],
    columns=["date", "score", "rank", "filled score", "filled rank"],
)


def paper_standings():
    return Standings.of(ExamRecords.from_table(PAPER.assign(student="A", subject="Maths", exam=PAPER.date)))


def test_the_papers_table_3_follows_from_its_table_2():
    standings = paper_standings()
    for measure in ("score", "rank"):
        filled = interpolate(standings.days, getattr(standings, measure), standings.days).ravel()
        np.testing.assert_allclose(filled, PAPER[f"filled {measure}"], atol=1)


@given(st.lists(st.one_of(st.floats(0, 100), st.just(GAP)), min_size=1, max_size=8))
def test_interpolation_is_linear_between_marks_and_absent_beyond_them(marks):
    values, days, at = np.array(marks), 10.0 * np.arange(len(marks)), np.arange(-5, 85.0)
    real = ~np.isnan(values)
    expected = np.interp(at, days[real], values[real], GAP, GAP) if real.any() else np.full(len(at), GAP)
    np.testing.assert_allclose(interpolate(days, values[None, :, None], at).ravel(), expected, atol=1e-9)


def test_class_quartiles_use_real_marks_only(school):
    scores = Standings.of(school).score
    np.testing.assert_allclose(class_quartiles(scores), np.nanquantile(scores, [0.25, 0.5, 0.75], axis=0))


def test_curves_open_on_percent_only_when_full_marks_are_known(school):
    assert measures(Standings.of(school))[0] == "percent"
    assert measures(paper_standings())[0] == "percentile"


def test_a_missed_exam_is_a_hollow_dot_on_the_line():
    marks = {"student": list("AAAB"), "exam": list("1232"), "subject": "Maths", "score": [60, GAP, 80, 50]}
    curves = student_curves(Standings.of(ExamRecords.from_table(pd.DataFrame(marks))), "A", "score")
    dots = {series.hollow: series.y for series in curves.charts[0].series if series.kind == "dots"}
    assert dots == {False: [60, 80], True: [70]}
