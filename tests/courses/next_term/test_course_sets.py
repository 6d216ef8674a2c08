import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from gradecore.courses.next_term.course_sets import best_sets, f1_scores
from gradecore.courses.next_term.tuning import Tuning

CHANCES = arrays(float, (3, 8), elements=st.floats(0, 1))


def test_the_set_stops_where_a_course_would_lower_the_expected_match():
    chosen = best_sets(np.array([[0.1, 0.9, 0.55, 0.95], [0.2, 0.2, 0.2, 0]]), np.array([2.5, 5]))
    assert chosen.tolist() == [[False, True, True, True], [True, True, True, False]]


def test_courses_off_the_list_count_as_missed():
    assert f1_scores(np.array([[True, True]]), np.array([[True, False]]), np.array([3])).tolist() == [0.4]


@given(CHANCES, st.floats(1, 8))
def test_a_set_is_the_likeliest_courses(chances, load):
    for row, chosen in zip(chances, best_sets(chances, np.full(3, load)), strict=True):
        assert chosen.sum() <= round(load) + 2
        assert chosen.any() == (row.max() > 0)
        assert row[chosen].min(initial=1) >= row[~chosen].max(initial=0)


@given(CHANCES, CHANCES, st.floats(1, 8))
def test_blended_chances_fit_within_the_load(network, trees, load):
    chances = Tuning().chances(network, trees, np.full(3, load))
    assert ((chances >= 0) & (chances <= 1)).all()
    assert (chances.sum(1) <= load * 1.05).all()
