from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from gradecore.courses.prerequisites.inputs import Coder, Inputs
from gradecore.courses.prerequisites.result import CODINGS
from gradecore.courses.prerequisites.validation import auc, cross_validate, paired_test, stratified_folds


def random_inputs(sources, students=200, seed=0):
    random = np.random.default_rng(seed)
    points = np.where(random.random((sources, students)) < 0.8, random.normal(size=(sources, students)), np.nan)
    places = np.arange(sources)
    return Inputs(places, places % 2 == 1, points, points > -0.5, random.normal(size=(2, students)))


@given(st.integers(0, 1000))
def test_auc_matches_scikit_learn_with_ties(seed):
    scores, passed = np.random.default_rng(seed).integers(0, 5, 30), np.arange(30) % 3 > 0
    assert auc(passed, scores) == pytest.approx(roc_auc_score(passed, scores))


@given(st.integers(10, 60), st.integers(10, 300), st.integers(0, 100))
def test_every_fold_has_both_results(failures, passes, seed):
    passed = np.arange(failures + passes) >= failures
    folds = stratified_folds(passed, seed)
    assert set(folds[passed]) == set(folds[~passed]) == set(range(10))
    assert np.ptp(np.bincount(folds)) <= 1


@pytest.mark.parametrize("coding", CODINGS)
def test_a_fold_learns_nothing_from_the_students_it_holds_out(coding):
    inputs = random_inputs(12)
    passed = np.nansum(inputs.points[:4], 0) + inputs.overall[0] > -0.5
    folds = stratified_folds(passed, 0)
    witness, *others = np.flatnonzero(folds == 3)
    points, flipped = inputs.points.copy(), passed.copy()
    points[:, others] += 5
    flipped[folds == 3] ^= True
    before = cross_validate(inputs, passed, folds, coding)
    after = cross_validate(replace(inputs, points=points), flipped, folds, coding)
    assert after.ranked[3].tolist() == before.ranked[3].tolist()
    assert after.kept[3] == before.kept[3]
    assert after.by_count[:, witness] == pytest.approx(before.by_count[:, witness], abs=0.005)


@pytest.mark.parametrize("coding", CODINGS)
def test_choosing_among_many_idle_inputs_earns_no_credit(coding):
    passed = np.arange(200) % 3 > 0
    runs = [cross_validate(random_inputs(80, seed=n), passed, stratified_folds(passed, n), coding) for n in range(5)]
    assert np.mean([auc(passed, run.log_odds) for run in runs]) < 0.56


def test_not_taken_is_neither_a_pass_nor_a_fail():
    points = np.array([[9.0, 9, 9, 2, np.nan]])
    inputs = Inputs(np.array([0]), np.array([False]), points, points > 5, np.zeros((2, 5)))
    _, value, not_taken = Coder(inputs, np.ones((1, 5)), "binned").features(inputs, np.array([[0]]))[0]
    assert value.tolist() == [1, 1, 1, 0, 0.75]
    assert not_taken.tolist() == [0, 0, 0, 0, 1]


def test_the_paired_test_tells_a_real_gain_from_none():
    inputs = random_inputs(2, students=600)
    passed = np.nan_to_num(inputs.points[1]) + inputs.overall[0] / 3 > -0.5
    folds = stratified_folds(passed, 0)
    both, grades = (cross_validate(own, passed, folds, "marks") for own in (inputs, inputs.only(np.array([0]))))
    assert paired_test(auc, both, grades) < 0.001
    assert paired_test(auc, both, both) == 1
