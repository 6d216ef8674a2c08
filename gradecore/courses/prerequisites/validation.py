"""Ten-fold cross-validation of one course's model, with every choice made inside the folds."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr

from gradecore.courses.prerequisites.inputs import Coder, Inputs
from gradecore.courses.prerequisites.logistic import fit_logistic, leave_one_out_loss
from gradecore.courses.prerequisites.result import Coding
from gradecore.courses.prerequisites.selection import mrmr

FOLDS = 10
FEATURE_COUNTS = (1, 2, 3, 4, 6, 8, 11, 15, 20)
Score = Callable[[np.ndarray, np.ndarray], float]
SELECTION_COST = 0.5  # in log likelihood; a feature was picked with the left-out student in view, which flatters it
TOLERANCE = 0.05  # Newton's next step would be about the square of this


@dataclass(frozen=True, eq=False)
class Validation:
    passed: np.ndarray  # (student,)
    folds: np.ndarray  # (student,): the fold that holds each one out
    counts: list[int]  # the numbers of features tried
    by_count: np.ndarray  # (count, student): held-out log odds with that many
    log_odds: np.ndarray  # (student,): held-out, with the number that the student's fold chose
    ranked: np.ndarray  # (fold, place): the sources in order of choice; a last fold learns from everyone
    kept: np.ndarray  # (fold,): how many of them it chose

    @property
    def chosen(self) -> np.ndarray:
        """Places in the inputs of the sources that the model of all the students keeps."""
        return self.ranked[-1, : self.kept[-1]]


def stratified_folds(passed: np.ndarray, seed: int) -> np.ndarray:
    shuffled = np.random.default_rng(seed).permutation(len(passed))
    folds = np.empty(len(passed), int)
    folds[shuffled[np.argsort(passed[shuffled], kind="stable")]] = np.arange(len(passed)) % FOLDS
    return folds


def training_sets(folds: np.ndarray) -> np.ndarray:
    """(fold, student), with one more fold that holds no one out."""
    return (folds != np.arange(FOLDS + 1)[:, None]).astype(np.float32)


def cross_validate(inputs: Inputs, passed: np.ndarray, folds: np.ndarray, coding: Coding) -> Validation:
    """Each fold picks its number of features by leave-one-out loss on its own training students."""
    train = training_sets(folds)
    counts = sorted({min(count, len(inputs.sources)) for count in FEATURE_COUNTS})
    coder = Coder(inputs, train, coding)
    ranked = mrmr(coder.information(passed), counts[-1])
    x = coder.features(inputs, ranked)
    students = np.arange(len(passed))
    held_out, losses = [], []
    start = np.full((len(train), 1), np.log(passed.mean() / (1 - passed.mean())))
    for count in counts:
        used = x[:, : coder.leading + 2 * count]
        posterior = fit_logistic(used, passed, train, start, TOLERANCE)
        start = posterior.mode
        held_out.append(posterior.log_odds[folds, students])
        losses.append(leave_one_out_loss(used, passed, train, posterior) + SELECTION_COST * count / train.sum(1))
    by_count, best = np.stack(held_out), np.argmin(losses, axis=0)
    return Validation(passed, folds, counts, by_count, by_count[best[folds], students], ranked, np.array(counts)[best])


def accuracy(passed: np.ndarray, log_odds: np.ndarray) -> float:
    return float(np.mean((log_odds >= 0) == passed))


def auc(passed: np.ndarray, scores: np.ndarray) -> float:
    """How often a student who passed scores above one who failed. A tie counts half."""
    failures, passes = np.sort(scores[~passed]), scores[passed]
    below = np.searchsorted(failures, passes, "left") + np.searchsorted(failures, passes, "right")
    return float(below.sum() / (2 * len(failures) * len(passes)))


def by_fold(score: Score, passed: np.ndarray, log_odds: np.ndarray, folds: np.ndarray) -> np.ndarray:
    return np.array([score(passed[folds == fold], log_odds[folds == fold]) for fold in range(FOLDS)])


def paired_test(score: Score, one: Validation, other: Validation) -> float:
    """The two-sided p-value of a paired t-test over the folds.

    The folds share training students, so the variance is widened as Nadeau and Bengio (2003) advise.
    """
    first, second = (by_fold(score, run.passed, run.log_odds, run.folds) for run in (one, other))
    gain = first - second
    error = np.sqrt(gain.var(ddof=1) * (1 / FOLDS + 1 / (FOLDS - 1)))
    return float(2 * stdtr(FOLDS - 1, -abs(gain.mean()) / max(error, 1e-12)))
