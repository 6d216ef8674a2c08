import numpy as np
import pytest

from gradecore.courses.prerequisites import history as module
from gradecore.courses.prerequisites.history import NEVER, History
from gradecore.errors import InputError


def test_the_first_attempt_is_the_first_with_a_result(alike):
    history = History.of(alike(("1", "A", "W"), ("2", "A", "F"), ("3", "A", "B"), ("1", "B", "W"), ("3", "C", "P")))
    assert history.courses.tolist() == ["A", "C"]
    assert history.term[0].tolist() == [1, 2]
    assert history.passed[0].tolist() == [False, True]
    assert NEVER not in history.term


def test_only_earlier_terms_come_before_a_course(alike):
    history = History.of(alike(("1", "A", "7"), ("2", "B", "7"), ("2", "C", "7"), ("3", "D", "7")))
    assert history.earlier(history.place("B"))[0].tolist() == [True, False, False, False]


def test_the_overall_record_ignores_its_own_term_and_later_ones(chains):
    table = chains.table
    changed = chains.with_table(table.assign(grade=table.grade.mask(table.term >= chains.terms[3], "3")))
    before, after = History.of(chains).overall, History.of(changed).overall
    np.testing.assert_array_equal(before[:, :4], after[:, :4])
    assert not np.allclose(before[:, 4], after[:, 4], equal_nan=True)


def test_records_past_the_limit_are_refused(chains, monkeypatch):
    monkeypatch.setattr(module, "MOST_CELLS", 100)
    with pytest.raises(InputError, match="one faculty"):
        History.of(chains)
