"""Bayesian logistic regression with a Gaussian prior, for a batch of training sets at once.

Throughout, `x` is (fold, feature, student) and its first feature is the constant 1, which has a flat prior.
`train` is (fold, student): 1 for the students that the fold learns from, 0 for those it holds out.
"""

from dataclasses import dataclass

import numpy as np

MOST_STEPS = 100
LONGEST_STEP = 4.0  # in any student's log odds; a full Newton step can overshoot from far away


@dataclass(frozen=True)
class Posterior:
    """The posterior mode, with Laplace's normal approximation around it."""

    mode: np.ndarray  # (fold, feature)
    covariance: np.ndarray  # (fold, feature, feature)
    log_odds: np.ndarray  # (fold, student), held-out students included


def chance(log_odds: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(0.5 * log_odds)


def prior_variance(x: np.ndarray, train: np.ndarray) -> np.ndarray:
    """The norm-based variance d·n / Σ‖xᵢ‖², for each fold. A feature that is always zero is not counted in d."""
    squares = (x[:, 1:] ** 2 @ train[..., None])[..., 0]
    total = squares.sum(1)
    return np.divide((squares > 0).sum(1) * train.sum(1), total, out=np.ones(len(x)), where=total > 0)


def fit_logistic(
    x: np.ndarray, passed: np.ndarray, train: np.ndarray, start: np.ndarray | None = None, tolerance: float = 1e-7
) -> Posterior:
    """Newton's method, until no log odds moves by more than `tolerance`. `start` may cover the first features only."""
    folds, features, _ = x.shape
    precision = np.outer(1 / prior_variance(x, train), np.arange(features) > 0)
    mode = np.zeros((folds, features))
    if start is not None:
        mode[:, : start.shape[1]] = start
    log_odds = (mode[:, None].astype(x.dtype) @ x)[:, 0]
    for _ in range(MOST_STEPS):
        fitted = chance(log_odds)
        gradient = (x @ (train * (passed - fitted))[..., None])[..., 0] - precision * mode
        scaled = x * np.sqrt(train * fitted * (1 - fitted))[:, None]
        curvature = scaled @ scaled.mT + precision[..., None] * np.eye(features)
        step = np.linalg.solve(curvature, gradient[..., None])[..., 0]
        move = (step[:, None].astype(x.dtype) @ x)[:, 0]
        furthest = np.abs(move * train).max(1, keepdims=True)
        damping = LONGEST_STEP / np.maximum(furthest, LONGEST_STEP)
        mode += damping * step
        log_odds += damping * move
        if furthest.max() < tolerance:
            break
    return Posterior(mode, np.linalg.inv(curvature), log_odds)


def log_odds_variance(x: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """How unsure each student's log odds is."""
    return np.einsum("...fs,...fs->...s", covariance.astype(x.dtype) @ x, x)


def leave_one_out_loss(x: np.ndarray, passed: np.ndarray, train: np.ndarray, posterior: Posterior) -> np.ndarray:
    """Each fold's log loss on its own training students, each left out in turn by one Newton step."""
    fitted, variance = chance(posterior.log_odds), log_odds_variance(x, posterior.covariance)
    leverage = np.minimum(variance * fitted * (1 - fitted), 0.99)
    against = (posterior.log_odds + variance * (fitted - passed) / (1 - leverage)) * np.where(passed, -1, 1).astype(
        x.dtype
    )
    loss = np.maximum(against, 0) + np.log1p(np.exp(-np.abs(against)))
    return (loss * train).sum(1) / train.sum(1)
