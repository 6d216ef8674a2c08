"""The paper's five classifiers on one course, with the same folds and the same chosen features."""

import warnings

import numpy as np
import pandas as pd
from scipy.special import stdtrit
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import BernoulliNB, GaussianNB
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from gradecore.courses.prerequisites.history import History
from gradecore.courses.prerequisites.inputs import Coder, Inputs, candidates
from gradecore.courses.prerequisites.result import Coding, Comparison
from gradecore.courses.prerequisites.validation import (
    FOLDS,
    accuracy,
    auc,
    by_fold,
    cross_validate,
    stratified_folds,
    training_sets,
)
from gradecore.progress import Progress, silent
from gradecore.records import Transcript

MOST_STUDENTS = 4000  # the support vector machine's time grows with the square of this
OWN_METHOD = "Bayesian logistic regression"


def compare_classifiers(
    transcript: Transcript, course: str, coding: Coding, seed: int = 0, progress: Progress = silent
) -> Comparison:
    """`course` must be one that `fit_prerequisites` gives a model."""
    history = History.of(transcript.included())
    place = history.place(course)
    takers = history.takers(place)
    takers = takers[_sample(history.passed[takers, place], seed)]
    passed = history.passed[takers, place]
    inputs = Inputs.before(history, takers, history.term[takers, place], candidates(history, place))
    run = cross_validate(inputs, passed, stratified_folds(passed, seed), coding)
    coder = Coder(inputs, training_sets(run.folds), coding)
    features = coder.features(inputs, run.ranked)

    held_out: dict[str, np.ndarray] = {}
    for fold in range(FOLDS):
        progress(fold / FOLDS, "Comparing five methods")
        x, test = features[fold, 1 : coder.leading + 2 * run.kept[fold]].T.astype(float), run.folds == fold
        for method, scores in _predict(x[~test], passed[~test], x[test], coding, seed).items():
            held_out.setdefault(method, np.zeros(len(passed)))[test] = scores

    rows = []
    for method, scores in (held_out | {OWN_METHOD: run.log_odds}).items():
        right = accuracy(passed, scores)
        reach = stdtrit(FOLDS - 1, 0.975) * by_fold(accuracy, passed, scores, run.folds).std(ddof=1) / np.sqrt(FOLDS)
        rows.append((method, right, max(right - reach, 0), min(right + reach, 1), auc(passed, scores)))
    table = pd.DataFrame(rows, columns=["method", "accuracy", "accuracy_low", "accuracy_high", "auc"])
    return Comparison(course, len(passed), float(passed.mean()), table)


def _sample(passed: np.ndarray, seed: int) -> np.ndarray:
    """Everyone, or the same share of passes and of failures, with enough of each for every fold."""
    random, share = np.random.default_rng(seed), MOST_STUDENTS / len(passed)
    groups = (random.permutation(np.flatnonzero(passed == result)) for result in (False, True))
    return np.sort(np.concatenate([group[: max(round(share * len(group)), FOLDS)] for group in groups]))


def _predict(x: np.ndarray, passed: np.ndarray, new: np.ndarray, coding: Coding, seed: int) -> dict[str, np.ndarray]:
    """Each method's scores for `new`, where zero or more is a pass."""
    # The smoothing keeps a feature that is all but constant, such as a rare "not taken", from deciding alone.
    bayes = BernoulliNB(binarize=0.5) if coding == "binned" else GaussianNB(var_smoothing=1e-3)
    scores = {"Naive Bayes": np.diff(bayes.fit(x, passed).predict_joint_log_proba(new))[:, 0]}
    scaler = StandardScaler().fit(x)
    x, new = scaler.transform(x), scaler.transform(new)
    network = MLPClassifier((x.shape[1] // 2 + 2,), learning_rate_init=0.01, random_state=seed)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # small courses separate perfectly
        scores["Multilayer perceptron"] = network.fit(x, passed).predict_proba(new)[:, 1] - 0.5
        scores["Support vector machine (RBF)"] = SVC().fit(x, passed).decision_function(new)
        scores["Plain logistic regression"] = LogisticRegression(C=np.inf).fit(x, passed).decision_function(new)
    return scores
