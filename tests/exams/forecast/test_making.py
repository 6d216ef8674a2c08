import datetime
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gradecore.demo.school import simulate_school
from gradecore.errors import InputError, TooLittleData
from gradecore.exams.forecast.making import forecast
from gradecore.records import ExamRecords

SMALL = simulate_school(students=12, exams=4, class_size=6)
LAST_DAY = SMALL.table.date.max()


@pytest.fixture(scope="module")
def made(school):
    return forecast(school, device="cpu")


@pytest.fixture(scope="module")
def before_last():
    return forecast(SMALL, LAST_DAY.date(), device="cpu").table


def records(scores, **columns):
    """From a (student, exam) array of marks in one subject, an exam a year."""
    student, exam = np.indices(np.shape(scores)).reshape(2, -1)
    dates = pd.to_datetime((2010 + exam).astype(str))
    table = {"student": student, "exam": exam, "date": dates, "subject": "Maths", "score": np.ravel(scores)}
    return ExamRecords.from_table(pd.DataFrame(table | columns))


@settings(max_examples=4)
@given(st.integers(0, 10**6))
def test_nothing_on_or_after_the_date_changes_the_forecast(before_last, seed):
    random = np.random.default_rng(seed)
    past, later = SMALL.table[SMALL.table.date < LAST_DAY], SMALL.table[SMALL.table.date >= LAST_DAY]
    later = later.sample(frac=0.7, random_state=random)
    later = later.assign(score=random.uniform(0, 200, len(later)), max_score=200.0, **{"class": "Moved"})
    newcomers = later.assign(student="A" + later.student, subject="New " + later.subject, exam="Later")
    changed = SMALL.with_table(pd.concat([newcomers, later, past]))
    pd.testing.assert_frame_equal(forecast(changed, LAST_DAY.date(), device="cpu").table, before_last)


def test_another_seed_trains_other_networks(before_last):
    assert not forecast(SMALL, LAST_DAY.date(), seed=1, device="cpu").table.equals(before_last)


def test_every_series_has_a_forecast_inside_its_scale(school, made):
    table = made.table
    assert len(table) == school.table.dropna(subset="score").groupby(["student", "subject"]).ngroups
    for name, low, high in [("score", 0, table.max_score), ("percentile", 0, 100), ("rank", 1, 20)]:
        assert table[name].between(table[f"{name}_low"], table[f"{name}_high"]).all()
        assert ((table[f"{name}_low"] >= low) & (table[f"{name}_high"] <= high)).all()


def test_mark_rank_and_percentile_agree(made):
    for _, rows in made.table.groupby(["class", "subject"]):
        rows = rows.sort_values(["percentile", "score", "rank"], ascending=[True, True, False])
        assert rows.score.is_monotonic_increasing
        assert rows["rank"].is_monotonic_decreasing


def test_totals_leave_out_a_dropped_subject(made):
    student = made.table.student[~made.table.expected].iloc[0]
    rows, total = made.rows(student), made.totals.set_index("student").loc[student]
    assert total.total == pytest.approx(rows.score[rows.expected].sum(), abs=0.1)
    assert rows.score_low[rows.expected].sum() < total.total_low < total.total < total.total_high


def test_each_student_has_weights_of_their_own(school, made):
    first, second = (made.weights[student]["decoder.nodes.out"] for student in school.students.index[:2])
    assert not np.array_equal(first, second)
    assert set(made.weights) == {"", *school.students.index}


def test_a_short_history_gets_a_wider_range():
    scores = np.random.default_rng(0).normal(50, 5, (30, 6)) + np.arange(30)[:, None]
    scores[:2] = np.median(scores, 0)
    scores[1, :-1] = np.nan
    table = forecast(records(scores), students=["0", "1"], device="cpu").table
    long, short = table.percentile_high - table.percentile_low
    assert short > 1.05 * long


def test_marks_follow_the_next_papers_full_marks(school):
    usual, doubled = (
        forecast(school, None, {"physics": n}, "mean").table.query("subject == 'Physics'") for n in (100, 200)
    )
    np.testing.assert_allclose(doubled.score, 2 * usual.score, atol=0.02)
    np.testing.assert_allclose(doubled.below_pass_probability, usual.below_pass_probability, atol=0.002)


def test_marks_follow_a_scale_that_rises_every_year():
    scores = 500 + np.arange(30)[:, None] + 40 * np.arange(5)
    assert forecast(records(scores), method="steadied").table.score.mean() > scores[:, -1].mean() + 15


def test_unknown_full_marks_are_never_averaged_across_scales():
    shares = np.linspace(0.5, 0.95, 30)[:, None]
    table = forecast(records(shares * [100, 150, 100, 150]), method="steadied").table
    assert table.score.mean() == pytest.approx(150 * shares.mean(), abs=2)


@pytest.mark.parametrize("method", ["default", "paper"])
def test_one_student_with_one_subject_a_zero_and_given_ranks(method):
    table = forecast(records([[0, 70, 75]], rank=[30, 24, 22]), method=method, device="cpu").table
    assert 0 <= table.score_low[0] < table.score[0] < table.score_high[0]
    assert table.rank_low[0] < 22 < table["rank"][0] < 30


@pytest.mark.parametrize(
    ("given_records", "options", "error", "words"),
    [
        (records([[50], [60]]), {}, TooLittleData, "at least two exams"),
        (SMALL, {"date": datetime.date(2000, 1, 1)}, TooLittleData, "before 2000-01-01"),
        (replace(SMALL, order_confirmed=False), {}, InputError, "--exam-order"),
        (SMALL, {"out_of": {"Latin": 50}}, InputError, "no earlier Latin marks"),
        (records([[50, 60], [70, 80]]), {"out_of": {"Maths": 20}}, InputError, "Enter their full marks"),
        (SMALL, {"method": "guess"}, InputError, "Choose one of"),
    ],
)
def test_what_cannot_be_forecast_is_refused_with_the_remedy(given_records, options, error, words):
    with pytest.raises(error, match=words):
        forecast(given_records, **options)


def test_the_gpu_agrees_with_the_cpu(school, made, gpu):
    np.testing.assert_allclose(forecast(school, device=gpu).table.percentile, made.table.percentile, atol=1.5)


def test_one_missed_paper_is_not_a_dropped_subject_but_two_are():
    once, twice = ([[50, 60, 55], [70, 65, 60], own] for own in ([np.nan, 40, np.nan], [40, np.nan, np.nan]))
    assert [forecast(records(scores), method="mean").table.expected[2] for scores in (once, twice)] == [True, False]
