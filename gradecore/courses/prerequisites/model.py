"""One course's finished model: its coefficients, and each coming student's chance."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from gradecore.courses.prerequisites.history import History
from gradecore.courses.prerequisites.inputs import Coder, Inputs
from gradecore.courses.prerequisites.logistic import chance, fit_logistic, log_odds_variance
from gradecore.courses.prerequisites.result import Z80, Z95, Coding

WORTH_NAMING = 0.1  # in log odds
SUREST = (0.01, 0.99)  # no record makes a pass or a fail certain


class PassModel:
    """Fitted on all of the course's students, with `sources` as its inputs."""

    def __init__(self, history: History, course: int, sources: np.ndarray, coding: Coding) -> None:
        self.history, self.sources = history, sources
        self.passed = history.passed[history.takers(course), course]
        everyone = np.ones((1, len(self.passed)))
        self.coder = Coder(Inputs.of_course(history, course, sources), everyone, coding)
        x = self._features(self.coder.inputs)
        posterior = fit_logistic(x[None], self.passed, everyone)
        self.mode, self.covariance, self.usual = posterior.mode[0], posterior.covariance[0], x.mean(1)

    def coefficients(self) -> pd.DataFrame:
        """A row for each source, with the plain counts behind it."""
        values = slice(self.coder.leading, None, 2)
        mode, reach = self.mode[values], Z95 * np.sqrt(self.covariance.diagonal()[values])
        taken, good = ~np.isnan(self.coder.inputs.points), self.coder.good(self.coder.inputs, 0)
        return pd.DataFrame({
            "source": self.sources,
            "coefficient": mode,
            "coefficient_low": mode - reach,
            "coefficient_high": mode + reach,
            "students": taken.sum(1),
            "not_taken": np.where(taken.all(1), np.nan, self.mode[self.coder.leading + 1 :: 2]),
            "good": good.sum(1),
            "good_passed": (good & self.passed).sum(1),
            "poor": (taken & ~good).sum(1),
            "poor_passed": (taken & ~good & self.passed).sum(1),
        })  # fmt: skip

    def forecast(self, students: np.ndarray, terms: np.ndarray, names: Sequence[str]) -> pd.DataFrame:
        """Each student's chance in that term, and what most sets it apart from a usual student's.

        `names` has a name for each of `History.sources`.
        """
        inputs = Inputs.before(self.history, students, terms, self.sources)
        x, leading = self._features(inputs), self.coder.leading
        log_odds, reach = self.mode @ x, Z80 * np.sqrt(log_odds_variance(x, self.covariance))
        pull = self.mode[:, None] * (x - self.usual[:, None])
        by_source, missing = pull[leading::2] + pull[leading + 1 :: 2], np.isnan(inputs.points)
        # An input that could be nothing is not given as a reason.
        z = (self.mode / np.sqrt(self.covariance.diagonal()))[leading:, None]
        marks, gaps = by_source * (~missing & (z[::2] > Z95)), by_source * (missing & (np.abs(z[1::2]) > Z95))
        pulls = np.vstack([pull[:leading].sum(0), marks, gaps])
        own = [names[source] for source in self.sources]
        reasons = np.array(["Overall record", *own, *(f"Not having taken {name}" for name in own)], object)
        return pd.DataFrame({
            "chance": chance(log_odds).clip(*SUREST),
            "chance_low": chance(log_odds - reach).clip(*SUREST),
            "chance_high": chance(log_odds + reach).clip(*SUREST),
            "helps": _foremost(reasons, pulls),
            "hurts": _foremost(reasons, -pulls),
        })  # fmt: skip

    def _features(self, inputs: Inputs) -> np.ndarray:
        return self.coder.features(inputs, np.arange(len(self.sources))[None])[0].astype(float)


def _foremost(reasons: np.ndarray, pulls: np.ndarray) -> pd.api.extensions.ExtensionArray:
    """For each student, the two reasons that pull hardest, of those worth naming."""
    order = np.argsort(-pulls, 0)[:2]
    first, second = np.where(np.take_along_axis(pulls, order, 0) >= WORTH_NAMING, reasons[order], "")
    return pd.array(np.where(second == "", first, first + "; " + second), "str")
