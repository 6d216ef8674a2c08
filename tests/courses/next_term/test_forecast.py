from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gradecore.courses.next_term import schedule, training
from gradecore.courses.next_term.forecast import backtest_terms, forecast_term
from gradecore.courses.next_term.history import History
from gradecore.courses.next_term.planner import PLAN, grade_plan
from gradecore.courses.next_term.schedule import Schedule
from gradecore.courses.next_term.sentences import method_sentence, track_sentence
from gradecore.demo.university import simulate_university
from gradecore.errors import TooLittleData


def past_and_real(university, forecast):
    attempts = university.attempts
    past = attempts[attempts.term != forecast.term]
    return past, attempts[(attempts.term == forecast.term) & attempts.student.isin(past.student)]


def test_everyone_with_an_earlier_term_gets_real_courses_they_have_not_passed(university, forecast):
    past, _ = past_and_real(university, forecast)
    assert set(forecast.courses.student[forecast.courses.predicted]) == set(past.student)
    assert set(forecast.courses.course) <= set(past.course)
    assert forecast.courses.merge(past[past.passed == 1], on=PLAN).empty
    assert forecast.courses.merge(past[past.passed == 0], on=PLAN).predicted.any()


def test_it_foresees_an_unseen_term(university, forecast):
    past, real = past_and_real(university, forecast)
    predicted = forecast.courses[forecast.courses.predicted & forecast.courses.student.isin(real.student)]
    assert 2 * len(predicted.merge(real, on=PLAN)) / (len(predicted) + len(real)) > 0.7
    real = real.dropna(subset="points").reset_index()
    graded, own = grade_plan(forecast, real), real.student.map(past.groupby("student").points.mean())
    assert (graded.points - real.points).abs().mean() < (own - real.points).abs().mean()
    assert 0.72 < real.points.between(graded.points_low, graded.points_high).mean() < 0.88
    assert graded.fail_probability.mean() == pytest.approx(1 - real.passed.mean(), abs=0.04)
    assert forecast.catalogue.expected.sum() == pytest.approx(real.course.isin(past.course).sum(), rel=0.1)


def test_the_transformer_has_at_least_half_the_say(forecast):
    assert forecast.method == "blend"
    assert max(forecast.tuning.course_trees, forecast.tuning.grade_trees) <= 0.5
    assert "Transformer" in method_sentence(forecast)


def test_the_track_record_is_a_forecast_made_without_the_held_out_grades(university, monkeypatch):
    monkeypatch.setattr(training, "MOST_STEPS", 5)
    table, (held_out, term) = university.table, university.terms[-2:]
    changed = table.assign(grade=table.grade.mask((table.term == held_out) & (table.grade == "B"), "F"))
    tracks = [
        forecast_term(university.with_table(rows), term, "trace", device="cpu").track for rows in (table, changed)
    ]
    assert tracks[0].terms == (held_out,)
    assert not tracks[0].grades.real.equals(tracks[1].grades.real)
    pd.testing.assert_series_equal(*(track.grades.fail_probability for track in tracks), atol=1e-5)
    pd.testing.assert_frame_equal(*(track.students for track in tracks), atol=1e-5)


def test_a_term_in_progress_is_not_predicted_again_or_tested_on(university, monkeypatch):
    monkeypatch.setattr(training, "MOST_STEPS", 5)
    table, current = university.table, university.terms[-1]
    records = university.with_table(table.assign(grade=table.grade.mask(table.term == current, "")))
    result = forecast_term(records, method="trace", device="cpu")
    assert result.track.terms == (university.terms[-2],)
    assert result.courses.merge(table[table.term == current], on=PLAN).empty
    assert result.courses.notna().all(axis=None)


def test_graduates_and_leavers_are_marked():
    records = simulate_university(300)
    result = forecast_term(records, method="simple", device="cpu")
    students, attempts = result.students.set_index("student"), records.attempts
    passes, last = attempts.groupby("student").passed.sum(), attempts.groupby("student").order.max()
    long_gone = last < len(records.terms) - 3
    assert set(students.status[long_gone & (passes < 15)]) == {"left"}
    assert (students.status[long_gone & (passes >= passes.quantile(0.9))] == "graduated").all()
    assert students.returning[long_gone].mean() < 0.05 < 0.8 < students.returning[students.status == "enrolled"].mean()


def test_thin_records_get_a_labelled_simple_estimate(university):
    table = university.table
    result = forecast_term(
        university.with_table(table.assign(course=table.course + table.student.str[-2:])), device="cpu"
    )
    assert result.method == "simple"
    assert "too thin" in method_sentence(result)
    assert result.courses.points.notna().all()


def test_a_backtest_has_a_row_for_each_method(transcript):
    lines = [f"s{n} {term} C{term} {n % 4 + 5}" for n in range(8) for term in TERMS]
    table = backtest_terms(transcript(*lines), device="cpu").set_index("method")
    assert table.grade_miss["The student's own average"] == 0
    assert table.grade_miss["The course's average"] == pytest.approx(1, abs=0.05)


def test_excluded_students_are_left_out(university):
    gone = university.attempts.student.iloc[0]
    result = forecast_term(replace(university, excluded=frozenset([gone])), method="simple", device="cpu")
    assert result.outlook(gone) is None


def test_the_work_is_capped(university, monkeypatch):
    monkeypatch.setattr(schedule, "STUDENTS_HELD_OUT", 30)
    monkeypatch.setattr(schedule, "STUDENTS_OTHERWISE", 10)
    monkeypatch.setattr(schedule, "TERMS", 3)
    made = Schedule.of(History.of(university, university.terms[-1]), 0)
    assert {term: len(students) for term, students in made.students.items()} == {2: 10, 3: 30, 4: 30}


TERMS, GRADES = ["2020-1", "2020-2", "2021-1", "2021-2"], ["0", "4", "7", "10", "W", "P", "-"]
ROWS = st.tuples(*map(st.sampled_from, ("abcd", TERMS, ["A1", "A2", "B"], GRADES)))


@settings(max_examples=20)
@given(st.lists(ROWS, min_size=1, max_size=25))
def test_any_small_transcript_is_forecast_or_refused(transcript, rows):
    try:
        result = forecast_term(transcript(*map(" ".join, rows)), device="cpu")
    except TooLittleData as refusal:
        assert "Add" in str(refusal)
        return
    graded = grade_plan(result, pd.DataFrame({"student": result.students.student, "course": "A1"}))
    assert (np.diff(graded[["points_low", "points", "points_high"]].to_numpy()) >= 0).all()
    assert graded[["probability", "fail_probability"]].stack().between(0, 1).all()
    assert "nan" not in track_sentence(result)
