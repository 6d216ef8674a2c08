import pandas as pd
import pytest

from gradecore.courses.next_term.track_record import every_split, group_scores, method_scores, risk_bands
from gradecore.errors import InputError


def test_the_forecast_is_set_beside_the_simple_methods(university, forecast):
    assert forecast.track.terms == (university.terms[-2],)
    scores = method_scores(forecast.track, blended=True).set_index("method")
    assert scores.grade_miss["This forecast"] < scores.grade_miss["The course's average"]
    assert scores.course_match.notna().sum() == 3
    bands = risk_bands(forecast.track)
    assert bands.real.iloc[0] < bands.real.iloc[-1]


def test_every_split_covers_the_same_students(forecast):
    table = every_split(forecast)
    assert set(table.split) == {"Major", "Length of history", "Everyone"}
    assert table.students[table.split == "Major"].sum() == len(forecast.track.students)


def test_groups_too_small_to_show_are_pooled(forecast):
    students = forecast.track.students.student
    groups = pd.DataFrame({"student": students[:32], "home": ["town"] * 20 + ["farm"] * 6 + ["ship"] * 6})
    table = group_scores(forecast.track, groups, "home").set_index("group")
    assert table.students.to_dict() == {"town": 20, "Smaller groups together": 12, "Not given": len(students) - 32}
    town = forecast.track.grades[forecast.track.grades.student.isin(students[:20])]
    assert table.grade_miss["town"] == pytest.approx((town.forecast - town.real).abs().mean())


def test_groups_of_other_students_are_refused(forecast):
    with pytest.raises(InputError, match="IDs"):
        group_scores(forecast.track, pd.DataFrame({"student": ["nobody"], "home": ["town"]}), "home")
