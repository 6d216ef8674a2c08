import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from gradecore.exams.groups.clustering import distances
from gradecore.exams.groups.ratios import Ratios

SEEDS = st.integers(0, 1000)


def marks(seed):
    random = np.random.default_rng(seed)
    return random.uniform(40, 90, (60, 1, 1)) * random.lognormal(0, 0.05, (60, 3, 4))


def ratios(score):
    return Ratios.of(score, np.ones_like(score), np.zeros(len(score)), "grades")


@given(SEEDS, st.floats(0.1, 10))
def test_a_papers_total_changes_nothing(seed, factor):
    score = marks(seed)
    rescaled = score.copy()
    rescaled[:, 1, 2] *= factor
    np.testing.assert_allclose(ratios(rescaled).shape, ratios(score).shape, atol=1e-3)


@given(SEEDS, st.sampled_from([0, 2]))
def test_a_zero_or_a_token_mark_counts_as_no_mark(seed, mark):
    zero, missing = marks(seed), marks(seed)
    zero[0, 0, 0], missing[0, 0, 0] = mark, np.nan
    np.testing.assert_array_equal(ratios(zero).shape, ratios(missing).shape)


def test_ratios_are_of_marks_and_not_of_levels():
    score = marks(0)
    score[0], score[1], score[2] = 45, 85, 65
    score[2, :, 0] *= 1.2
    found = ratios(score)
    np.testing.assert_allclose([found.matrix(0), found.matrix(1)], 1, atol=0.04)
    np.testing.assert_allclose(found.matrix(2)[0, 1:], 1.2, atol=0.04)
    np.testing.assert_allclose(found.matrix(2) * found.matrix(2).T, 1, atol=1e-6)
    np.testing.assert_allclose(found.trend(2, 0, 1), 1.2, atol=0.05)


@given(SEEDS)
def test_distance_is_the_sum_over_the_edges_that_a_student_has(seed):
    shape, centre = np.random.default_rng(seed).normal(size=(2, 5))
    shape[seed % 5] = np.nan
    edges = (shape[:, None] - shape) - (centre[:, None] - centre)
    np.testing.assert_allclose(distances(shape[None], centre[None]), np.nansum(edges**2) / 8, atol=1e-4)
