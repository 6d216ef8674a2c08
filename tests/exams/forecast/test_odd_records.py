"""Sparse, tiny, tied and partly described records give a sound forecast or a clear refusal."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from gradecore.charts.curves import student_curves
from gradecore.charts.screen import plotly_figure
from gradecore.errors import TooLittleData
from gradecore.exams.curves import measures
from gradecore.exams.forecast.making import forecast
from gradecore.exams.forecast.wording import forecast_lines
from gradecore.exams.standings import Standings
from gradecore.records import ExamRecords

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def odd_records(seed):
    random = np.random.default_rng(seed)
    student, exam, subject = np.indices(random.integers((1, 2, 1), (9, 7, 5))).reshape(3, -1)
    full = random.choice([10, 100, 150], (7, 5))[exam, subject].astype(float)
    shares = random.choice([[0, 0], [1, 1], [0, 1], [0.3, 0.9]])
    table = pd.DataFrame(
        {
            "student": student,
            "class": student % random.integers(1, 4),
            "exam": exam * 5 + subject if random.random() < 0.3 else exam,
            "subject": subject,
            "date": pd.Timestamp("2025") + pd.to_timedelta(exam * random.choice([0, 1, 90, 900]), "D"),
            "score": np.round(full * random.uniform(*shares, len(full))),
            "max_score": np.where(random.random((7, 5))[exam, subject] < random.choice([0, 0.4, 1]), np.nan, full),
        }
    )
    table["score"] = table.score.mask(random.random(len(table)) < random.choice([0, 0.3]))
    table = table.sample(frac=random.choice([0.6, 1]), random_state=random)
    return ExamRecords.from_table(table.drop(columns="date") if random.random() < 0.3 else table)


def check(seed, method):
    records = odd_records(seed)
    standings = Standings.of(records)
    if standings.sat.sum(1).max() < 2:
        with pytest.raises(TooLittleData):
            forecast(records, method=method)
        return False
    made = forecast(records, method=method, device="cpu")
    table = made.table
    assert len(table) == standings.sat.any(1).sum()
    for name in ("score", "percentile", "rank"):
        assert table[name].between(table[f"{name}_low"], table[f"{name}_high"]).all()
    assert not (table.score_high > table.max_score).any()
    assert "nan" not in made.track_record + forecast_lines(table).to_string()
    for measure in measures(standings):
        assert plotly_figure(student_curves(standings, table.student[0], measure, made), 400)["data"]
    return True


@given(st.integers(0, 10**6))
def test_the_quick_estimate(seed):
    assume(check(seed, "steadied"))


@settings(max_examples=5)
@given(st.integers(0, 10**6))
def test_the_default(seed):
    assume(check(seed, "default"))
