from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.watch_list import hits_by_exam
from gradecore.demo.school import simulate_school
from gradecore.errors import TooLittleData
from gradecore.exams import watch_list as watching
from gradecore.exams.standings import Standings
from gradecore.exams.watch_list import Signals, watch_list
from gradecore.records import ExamRecords

FAILING, FALLER, RISER, WEAK, ABSENT, ERRATIC, LEAVER, DROPPER, MISSING = map(str, range(100, 109))


def planted(full=100.0, exams=7):
    random = np.random.default_rng(0)
    score = np.linspace(66, 92, 60)[::-1, None, None] + random.normal(0, 1.5, (60, 7, 4))
    score[:9] += 79 - score[:9].mean((1, 2), keepdims=True)
    score[0] -= 35
    score[[1, 5], -1] -= 8
    score[2, -1] += 9
    score[3, :, 0] -= 12
    score[5, :-1] += 10 * (-1.0) ** np.arange(6)[:, None]
    score[7, :, 0] = 20
    entered = np.ones(score.shape, bool)
    entered[6, 4:] = entered[7, 3:, 0] = entered[8, -1] = entered[:, exams:] = False
    score[4, -1, :2] = np.nan
    student, exam, subject = np.nonzero(entered)
    names = np.array(["Art", "English", "Maths", "Physics"])
    table = {"student": student + 100, "exam": exam, "subject": names[subject], "score": score[entered]}
    return ExamRecords.from_table(pd.DataFrame(table).assign(max_score=full, status="absent"))


def signals_of(records):
    return Signals.of(records, Standings.of(records))


@pytest.fixture(scope="module")
def signals():
    return signals_of(planted())


@pytest.mark.parametrize(
    ("student", "kind", "words"),
    [
        (FAILING, watching.AT_RISK, "Likely to miss the pass line"),
        (FALLER, watching.FALL, "usual ups and downs"),
        (RISER, watching.IMPROVED, "Rose at 6"),
        (WEAK, watching.WEAK, "Weak in Art"),
        (ABSENT, watching.MISSED, "Missed Art and English at 6."),
        (MISSING, watching.MISSED, "Has no marks at 6."),
    ],
)
def test_each_reason_is_found_and_put_in_words(signals, student, kind, words):
    row = watch_list(signals, None).set_index("student").loc[student]
    assert row.kind == kind and words in row.reason


def test_a_usual_swing_a_leaver_and_a_dropped_subject_are_no_reasons(signals):
    assert watching.FALL not in signals.reasons(ERRATIC)
    assert signals.reasons(LEAVER) == {}
    assert "Art" not in str(signals.reasons(DROPPER))


def test_absent_from_a_subject_time_after_time_is_a_dropped_subject():
    records = planted()
    table = records.table
    dropped = (table.student == "130") & (table.subject == "Art") & (table.exam >= "3")
    assert watching.MISSED not in signals_of(records.with_table(table.assign(score=table.score.mask(dropped)))).reasons(
        "130"
    )


def test_with_no_pass_line_at_risk_means_the_bottom_fifth():
    assert "bottom fifth" in signals_of(planted(np.nan)).reasons(FAILING)[watching.AT_RISK]


def test_one_exam_is_enough_for_a_list_that_claims_no_forecast():
    signals = signals_of(planted(exams=1))
    assert signals.forecast is None
    assert signals.reasons(FAILING)[watching.AT_RISK].startswith("Below the pass line so far")


def test_no_fall_is_claimed_while_the_order_of_exams_is_a_guess():
    assert watching.FALL not in signals_of(replace(planted(), order_confirmed=False)).reasons(FALLER)


def test_no_marks_is_explained():
    records = planted()
    with pytest.raises(TooLittleData, match="Upload"):
        signals_of(records.with_table(records.table.assign(score=np.nan)))


@given(st.sets(st.integers(100, 159).map(str), max_size=4), st.sets(st.integers(100, 110).map(str), max_size=4))
def test_additions_and_dismissals_change_only_themselves(signals, added, dismissed):
    edited = watch_list(signals, None, added, dismissed)
    assert set(edited.student) == (set(watch_list(signals, None).student) | added) - dismissed
    assert edited.place.tolist() == list(range(1, len(edited) + 1))


def test_each_class_has_its_own_ten():
    signals = signals_of(simulate_school())
    everyone = watch_list(signals, None)
    assert everyone.groupby("class").size().between(7, 10).all()
    assert watch_list(signals, "Class 2").student.tolist() == everyone.student[everyone["class"] == "Class 2"].tolist()


def test_those_at_risk_mostly_land_in_the_bottom_fifth():
    records = simulate_school(exams=5)
    hits = hits_by_exam(records.with_table(records.table.assign(max_score=np.nan))).sum()
    assert hits["watch list"] >= 0.7 * hits["flagged"] > 0
