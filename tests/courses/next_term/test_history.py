import numpy as np
import pytest

from gradecore.courses.next_term.history import History
from gradecore.errors import InputError, TooLittleData


def test_short_terms_do_not_advance_a_students_stage(transcript):
    full = [f"s{n} {term} C{term} 7" for n in range(10) for term in ("2020-1", "2020-2", "2021-1")]
    history = History.of(transcript(*full, "s0 2020-3 X 6"), "2021-2")
    assert history.full.tolist() == [True, True, False, True, True]
    assert history.stages(history.target).tolist() == [3] * 10
    assert history.terms[history.year_before(history.target)] == "2020-2"


def test_a_term_in_the_records_sees_only_what_came_before(transcript):
    history = History.of(transcript("a 2020-1 A 7", "a 2020-2 B 7", "a 2021-1 C 7", "b 2021-1 A 7"), "2021-1")
    assert list(history.students) == ["a"]
    assert list(history.catalogue.course) == ["A", "B"]


def test_attempts_with_no_grade_are_not_zeros(transcript):
    rows = History.of(transcript("a 2020-1 A W", "a 2020-1 B P", "a 2020-1 C 2", "a 2020-2 D -"), "2021-1").rows
    assert np.isnan(rows.mark).tolist() == [True, True, False, True]
    assert rows.settled.tolist() == [False, True, False, True]  # the last is still being taken


def test_the_better_of_two_rows_in_a_term_counts(transcript):
    history = History.of(transcript("a 2020-1 A 8", "a 2020-1 A 3", "a 2020-2 B 7"), "2021-1")
    assert history.units.points(history.rows.mark.to_numpy()).tolist() == pytest.approx([8, 7])


def test_a_change_of_major_is_not_known_early(transcript):
    history = History.of(transcript("a 2020-1 A 8 Art", "a 2020-2 B 7", "a 2021-1 C 7 Law"), "2021-2")
    assert [history.majors[history.majors_before(term)[0]] for term in (1, 2, 3)] == ["Art", "Art", "Law"]


def test_refusals_say_what_to_do(transcript):
    with pytest.raises(TooLittleData, match="two earlier terms"):
        History.of(transcript("a 2020-1 A 8"), "2020-2")
    with pytest.raises(InputError, match="such as 2021-1"):
        History.of(transcript("a 2020-1 A 8", "a 2020-2 B 8"), "soon")
