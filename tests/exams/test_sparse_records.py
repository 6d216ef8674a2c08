"""Whatever few marks there are, the class review gives a result or says what is missing."""

from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradecore.charts import groups as charts
from gradecore.errors import TooLittleData
from gradecore.exams import overview
from gradecore.exams.groups.grouping import find_groups
from gradecore.exams.groups.moves import groups_over_time, moves
from gradecore.exams.groups.neighbours import similar_who_improved
from gradecore.exams.groups.ratios import Ratios
from gradecore.exams.standings import Standings
from gradecore.exams.watch_list import LIST_SIZE, Signals, watch_list
from gradecore.records import ExamRecords
from gradecore.roster import Roster

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@st.composite
def sparse_records(draw):
    random = np.random.default_rng(draw(st.integers(0, 1000)))
    entered = random.random((draw(st.integers(1, 24)), draw(st.integers(1, 4)), draw(st.integers(1, 4)))) < 0.7
    entered[0, 0, 0] = True
    student, exam, subject = np.nonzero(entered)
    score = random.choice([np.nan, 0, 1, 5, 6, 7, 10], len(student))
    table = pd.DataFrame({"student": student, "class": student % 2, "exam": exam, "subject": subject, "score": score})
    return ExamRecords.from_table(table.assign(status="absent", max_score=draw(st.sampled_from([10, np.nan]))))


@given(sparse_records())
def test_the_overview_and_watch_list_account_for_every_mark(records):
    standings = Standings.of(records)
    summaries = [overview.subject_summary(standings, records.pass_line, None, exam) for exam in records.exams]
    assert sum(summary.sat.sum() for summary in summaries) == records.table.score.count()
    with suppress(TooLittleData):
        watched = watch_list(Signals.of(records, standings), None)
        assert (watched.place <= LIST_SIZE).all() and not watched.reason.str.contains("nan").any()


@given(sparse_records(), st.sampled_from(["grades", "ranks", "both"]))
def test_groups_can_always_be_drawn(records, basis):
    standings = Standings.of(records)
    with suppress(TooLittleData):
        groups = find_groups(standings, basis)
        groups, student = groups.with_count(max(groups.splits, default=1)), standings.students[0]
        assert groups.summary().students.sum() == len(standings.students)
        dots = charts.group_map(groups, None, Roster.of(records.students)).series
        assert np.isfinite([x for series in dots for x in series.x]).sum() == groups.placed.sum()
        assert bool(charts.ratio_matrix(groups, student).rows) == groups.placed[0]
        assert student not in set(similar_who_improved(groups, student).student)
        if groups.count > 1:
            history = Ratios.of_every_exam(standings, basis)
            assert len(charts.group_profiles(groups).charts) == groups.count
            assert charts.sizes_over_time(groups, groups_over_time(groups, history), None).series
            assert moves(groups, history).eval("earlier != later").all()
