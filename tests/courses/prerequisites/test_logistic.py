import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from gradecore.courses.prerequisites.logistic import chance, fit_logistic, leave_one_out_loss, prior_variance


def sample(seed, students=80, features=4, scale=1.0, folds=1):
    random = np.random.default_rng(seed)
    x = np.concatenate([np.ones((folds, 1, students)), scale * random.normal(size=(folds, features, students))], 1)
    passed = random.random(students) < chance(1 + x[0, 1] / scale)
    passed[:2] = True, False
    return x, passed


@given(st.integers(0, 1000), st.integers(1, 12), st.sampled_from([0.1, 1.0, 8.0]), st.booleans())
def test_each_fold_matches_scikit_learn_at_the_same_penalty(seed, features, scale, separable):
    x, passed = sample(seed, features=features, scale=scale, folds=3)
    passed = x[0, 1] > np.median(x[0, 1]) if separable else passed
    train = (np.arange(80) % 5 != np.arange(2, 5)[:, None]) * 1.0
    posterior = fit_logistic(x, passed, train)
    for fold, own in enumerate(train == 1):
        rows = x[fold, 1:].T
        variance = features * own.sum() / (rows[own] ** 2).sum()
        peer = LogisticRegression(C=variance, solver="newton-cholesky", tol=1e-12).fit(rows[own], passed[own])
        assert posterior.mode[fold] == pytest.approx([*peer.intercept_, *peer.coef_[0]], abs=1e-5)
        assert posterior.log_odds[fold] == pytest.approx(peer.decision_function(rows), abs=1e-4)


def test_a_feature_that_is_always_zero_does_not_change_the_prior():
    x, _ = sample(0)
    padded, train = np.concatenate([x, np.zeros((1, 2, 80))], 1), np.ones((1, 80))
    assert prior_variance(padded, train) == pytest.approx(prior_variance(x, train))


def test_intervals_hold_the_true_coefficient_95_times_in_100():
    held = []
    for seed in range(400):
        x, passed = sample(seed, students=400, features=2)
        posterior = fit_logistic(x, passed, np.ones((1, 400)))
        held.append(abs(posterior.mode[0, 1] - 1) < 1.96 * np.sqrt(posterior.covariance[0, 1, 1]))
    assert np.mean(held) == pytest.approx(0.95, abs=0.03)


def test_leave_one_out_loss_is_close_to_refitting_without_each_student():
    x, passed = sample(1)
    everyone = np.ones((1, 80))
    exact = fit_logistic(np.repeat(x, 80, 0), passed, 1 - np.eye(80)).log_odds.diagonal()
    quick = leave_one_out_loss(x, passed, everyone, fit_logistic(x, passed, everyone))
    assert quick[0] == pytest.approx(log_loss(passed, chance(exact)), abs=0.003)
