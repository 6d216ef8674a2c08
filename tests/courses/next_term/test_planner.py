from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from gradecore.charts.next_term import grade_chart
from gradecore.courses.next_term.planner import (
    PLAN,
    early_alerts,
    grade_plan,
    plan_concerns,
    plan_totals,
    terms_to_forecast,
)
from gradecore.courses.next_term.sentences import concern_sentences, in_words
from gradecore.courses.next_term.transcript_view import by_term
from gradecore.errors import InputError
from gradecore.records.scales import SCALES


def plan(*pairs):
    return pd.DataFrame(pairs, columns=PLAN)


def test_planning_the_predicted_set_gives_the_forecast(forecast):
    predicted = forecast.courses[forecast.courses.predicted].reset_index(drop=True)
    graded = grade_plan(forecast, predicted)
    pd.testing.assert_frame_equal(graded[predicted.columns], predicted, check_dtype=False, atol=1e-5)
    totals = plan_totals(forecast, graded)
    pd.testing.assert_frame_equal(totals[["gpa", "any_fail"]], forecast.students[["gpa", "any_fail"]], atol=1e-5)


def test_new_courses_and_students_get_wide_labelled_estimates(forecast):
    students, course = forecast.students.student, forecast.catalogue.course[0]
    known, new = (grade_plan(forecast, pd.DataFrame({"student": students, "course": name})) for name in (course, "ZZ1"))
    assert (new.points_high - new.points_low).mean() > (known.points_high - known.points_low).mean()
    assert set(in_words(forecast, new).remark) == {"New course: a rough estimate"}
    mixed = grade_plan(forecast, plan((students[0], course), ("nobody", course), (students[0], course)))
    assert mixed.note.tolist() == ["", "new student"]


def test_the_gpa_is_weighted_by_credits_and_more_courses_add_risk(forecast):
    catalogue = forecast.catalogue[~forecast.catalogue.pass_fail].drop_duplicates("credits")
    graded = grade_plan(forecast, pd.DataFrame({"student": forecast.students.student[0], "course": catalogue.course}))
    whole, part = (plan_totals(forecast, rows).iloc[0] for rows in (graded, graded.head(1)))
    assert whole.gpa == pytest.approx(np.average(graded.points, weights=catalogue.credits))
    assert whole.gpa_low <= whole.gpa <= whole.gpa_high
    assert part.any_fail == pytest.approx(graded.fail_probability[0], abs=1e-3)
    assert graded.fail_probability.max() < whole.any_fail < graded.fail_probability.sum()
    assert [label for _, label in grade_chart(forecast, graded).y.ticks] == catalogue.course.tolist()


def test_students_high_on_the_alert_list_fail_more(university, forecast):
    real = university.attempts[university.attempts.term == forecast.term]
    failed = early_alerts(forecast, grade_plan(forecast, real)).student.isin(real.student[real.passed == 0])
    assert failed.head(30).mean() > 2 * failed.tail(100).mean()


def test_a_plan_that_cannot_be_meant_for_these_records_is_refused(forecast):
    with pytest.raises(InputError, match="no rows"):
        grade_plan(forecast, plan(("", "A")))
    with pytest.raises(InputError, match="IDs"):
        grade_plan(forecast, plan(("nobody", "A")))


def test_where_lower_is_better_a_file_gets_the_schools_own_numbers(forecast):
    table = pd.DataFrame({"points": [4.5], "points_low": [3.0], "points_high": [5.0]})
    written = replace(forecast, scale=SCALES["5-1"]).as_numbers(table)
    assert written.iloc[0].to_dict() == {"grade": 1.5, "grade_low": 1, "grade_high": 3}


def test_concerns(transcript):
    own = transcript("a 2020-1 F 2", "a 2020-1 W 5.2", "a 2020-1 OK 3", "a 2020-2 OK 9", "a 2020-2 NOW -").attempts
    pairs = ["prerequisite", "course"]
    declared = pd.DataFrame([("F", "X"), ("OK", "X"), ("NOW", "X"), ("F", "unplanned")], columns=pairs)
    links = pd.DataFrame([("F", "X"), ("W", "Y"), ("OK", "Y"), ("never taken", "Y")], columns=pairs)
    concerns = plan_concerns(own, ["X", "Y", "OK"], declared, links, pd.Series({"W": 6.0, "OK": 6.0}))
    assert concern_sentences(concerns) == [
        "OK is passed already (9).",
        "X needs F, which is not passed.",
        "X needs NOW, which has no result yet.",
        "Y builds on W, where the grade was a weak one (5.2).",
    ]


def test_the_term_after_a_short_one_is_offered_too(transcript):
    full = [f"s{n} {term} C 7" for n in range(9) for term in ("2020-1", "2020-2", "2021-1", "2021-2")]
    assert terms_to_forecast(transcript(*full)) == ["2022-1"]
    assert terms_to_forecast(transcript(*full, "s0 2020-3 X 6")) == ["2021-3", "2022-1"]
    assert terms_to_forecast(transcript(*full, "s0 2022-1 X -")) == ["2022-2", "2022-1"]


def test_a_transcript_by_term(transcript):
    lines = by_term(transcript("a 2020-2 C -", "a 2020-1 A 8", "a 2020-1 B 4", "a 2020-1 D W").attempts)
    assert lines.iloc[0].tolist() == ["2020-1", "A (8),  B (4),  D (W)", 6, 1]
    assert np.isnan(lines.gpa[1])


def test_a_code_typed_another_way_is_no_new_course(forecast):
    student, course = forecast.courses[PLAN].iloc[0]
    graded = grade_plan(forecast, plan((student, course.lower()), (student, course)))
    assert graded[["course", "note"]].to_numpy().tolist() == [[course, ""]]
