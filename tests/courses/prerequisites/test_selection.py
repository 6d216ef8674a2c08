import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import mutual_info_score

from gradecore.courses.prerequisites.selection import mrmr, mutual_information


@given(st.integers(0, 1000), st.integers(1, 4))
def test_mutual_information_matches_scikit_learn(seed, levels):
    states = np.random.default_rng(seed).integers(0, levels, (3, 40))
    expected = [[mutual_info_score(one, other) for other in states] for one in states]
    assert mutual_information(states) == pytest.approx(np.array(expected), abs=1e-9)


@given(st.integers(0, 1000))
def test_each_choice_has_the_best_relevance_less_mean_redundancy(seed):
    information = np.random.default_rng(seed).random((2, 7, 7))
    information += information.mT
    for table, order in zip(information, mrmr(information, 6), strict=True):
        for step, choice in enumerate(order):
            rest = set(range(6)) - set(order[:step])
            assert choice == max(rest, key=lambda f: table[f, -1] - table[f, order[:step]].sum() / max(step, 1))


def test_a_copy_of_the_best_feature_comes_last():
    best, weaker, luck = np.random.default_rng(0).integers(0, 2, (3, 500))
    states = np.stack([best, best, weaker, best | (weaker & luck)])
    assert mrmr(mutual_information(states)[None], 3).tolist() == [[0, 2, 1]]
