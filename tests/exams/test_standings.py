import numpy as np
import pandas as pd
import pytest

from gradecore.exams.standings import Standings
from gradecore.records import ExamRecords


def one_paper(scores, **columns):
    table = {"student": list("abcdef")[: len(scores)], "exam": "Mock", "subject": "Maths", "score": scores}
    return Standings.of(ExamRecords.from_table(pd.DataFrame(table | columns)))


def test_ties_share_the_better_place_and_absentees_have_none():
    standings = one_paper([90, 70, 70, 0, None])
    np.testing.assert_array_equal(standings.rank.ravel(), [1, 2, 2, 4, np.nan])
    np.testing.assert_array_equal(standings.percentile.ravel(), [87.5, 50, 50, 12.5, np.nan])


def test_rank_is_within_the_class_and_percentile_among_everyone():
    standings = one_paper([40, 30, 20, 10], **{"class": list("xxyy")})
    assert standings.rank.ravel().tolist() == [1, 2, 1, 2]
    assert standings.percentile.ravel().tolist() == [87.5, 62.5, 37.5, 12.5]


def test_a_rank_that_the_file_gives_is_kept():
    assert one_paper([80, 60], rank=[7, None]).rank.ravel().tolist() == [7, 2]


def test_papers_out_of_different_totals_are_compared_as_shares():
    standings = one_paper([45, 60], max_score=[50, 100])
    assert standings.percentile.ravel().tolist() == pytest.approx([75, 25])
