"""The paper's comparators. Each learns, across the cohort, the next standing from the earlier ones."""

import warnings

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LinearRegression
from sklearn.neural_network import MLPRegressor
from sklearn.svm import SVR

from gradecore.exams.forecast.past import Forecaster, Guess, Past, ratio, running_sums
from gradecore.progress import Progress

MOST_EXAMPLES = 4000  # a support vector machine's time grows with the square of this


def regressor(name: str, seed: int) -> BaseEstimator:
    mlp = MLPRegressor(hidden_layer_sizes=(16, 16), learning_rate_init=0.02, max_iter=60, random_state=seed)
    return {"linear": LinearRegression(), "svr": SVR(kernel="rbf"), "mlp": mlp}[name]


def fit_quietly(model: BaseEstimator, inputs: np.ndarray, targets: np.ndarray) -> BaseEstimator:
    with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):
        return model.fit(inputs, targets)


class Comparator(Forecaster):
    def __init__(self, name: str, seed: int) -> None:
        self.model, self.seed = regressor(name, seed), seed

    def predict(self, past: Past, progress: Progress) -> Guess:
        standings = past.standings
        own = [ratio(*running_sums(standings.z, standings.held, decay)) for decay in (0.01, 0.75)]
        inputs = np.stack(np.broadcast_arrays(*own, past.overall), -1)
        usable = ~np.isnan(standings.z[:, 1:] + inputs[:, :-1, :, 1])
        inputs = np.nan_to_num(inputs)
        mean = past.levels[:, -1].copy()
        if usable.sum() >= 10:
            picked = np.random.default_rng(self.seed).permutation(usable.sum())[:MOST_EXAMPLES]
            fit_quietly(self.model, inputs[:, :-1][usable][picked], standings.z[:, 1:][usable][picked])
            mean[past.asked] = self.model.predict(inputs[past.asked, -1].reshape(-1, 3)).reshape(len(past.asked), -1)
        return Guess(mean, past.usual_spread)
