"""Forecasts of held-out terms beside what happened, and the tuning that they suggest."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit

from gradecore.courses.next_term.course_sets import best_sets, f1_scores
from gradecore.courses.next_term.grade_head import FAIL
from gradecore.courses.next_term.grader import RawGrades
from gradecore.courses.next_term.history import History
from gradecore.courses.next_term.splits import Splits
from gradecore.courses.next_term.tuning import Tuning, enrolment_unit, gpa_credits
from gradecore.records.scales import Scale

SHARES = (0.0, 0.25, 0.5)  # the trees never outweigh the Transformer
SHARPNESS = (1.0, 0.85, 1.15)
COVER = 0.8
ENOUGH = 30  # results, or students, to choose anything on
TRUST = 0.6  # one term's grades swing with its exams, so they correct the ranges and risks only this far


@dataclass(frozen=True, eq=False)
class Trial:
    """What a model that had seen only earlier terms said of some split points."""

    splits: Splits
    network: np.ndarray  # chances [splits, listed]
    trees: np.ndarray
    load: np.ndarray
    raw: RawGrades  # for the splits' results
    student_average: np.ndarray  # the same results, by the simplest methods
    course_average: np.ndarray

    @classmethod
    def join(cls, parts: Sequence[Trial]) -> Trial:
        raw = RawGrades(*map(np.concatenate, zip(*(vars(part.raw).values() for part in parts), strict=True)))
        names = vars(parts[0]).keys() - {"splits", "raw"}
        arrays = {name: np.concatenate([vars(part)[name] for part in parts]) for name in names}
        return cls(Splits.join([part.splits for part in parts]), raw=raw, **arrays)

    def results(self, tuning: Tuning, history: History, scale: Scale) -> pd.DataFrame:
        """The forecast of each result, with the `real` points, and whether they were `inside` the range."""
        grades = tuning.grades(self.raw, history.units, scale)
        real = history.units.points(self.splits.mark).round(6)
        inside = (real >= grades.points_low) & (real <= grades.points_high)
        return grades.assign(real=real, inside=inside.where(~np.isnan(real)).astype(float), failed=self.splits.failed)

    def enrolments(self, tuning: Tuning, courses: int) -> pd.DataFrame:
        """`expected` and `real` numbers of these students, in courses where at least a few were expected."""
        listed, chances = self.splits.listed.ravel(), tuning.chances(self.network, self.trees, self.load).ravel()
        expected, real = (np.bincount(listed, values, courses) for values in (chances, self.splits.taken.ravel()))
        return pd.DataFrame({"expected": expected, "real": real, "unit": enrolment_unit(listed, chances, courses)})[
            expected >= 5
        ]


def tune(trial: Trial, tuning: Tuning, history: History, scale: Scale) -> Tuning:
    """Choose the blend, then calibrate what it gives. What the trial is too small to judge stays as it was."""
    splits = trial.splits

    def best(name: str, values: Iterable[float], error: Callable[[Tuning], float]) -> Tuning:
        return min((replace(tuning, **{name: float(value)}) for value in values), key=error)

    def results(option: Tuning) -> pd.DataFrame:
        return trial.results(option, history, scale)

    def grade_error(option: Tuning) -> float:
        found = results(option)
        return float((found.points - found.real).abs().mean())

    def course_error(option: Tuning) -> float:
        return float(np.square(option.chances(trial.network, trial.trees, trial.load) - splits.taken).sum())

    def set_error(option: Tuning) -> float:
        chosen = best_sets(option.chances(trial.network, trial.trees, trial.load), trial.load)
        return -float(f1_scores(chosen, splits.taken, splits.load).mean())

    tuning = best("course_trees", SHARES, set_error)
    tuning = best("sharpness", SHARPNESS, course_error)
    if len(enrolled := trial.enrolments(tuning, len(history.catalogue))) >= 10:
        misses = (enrolled.real - enrolled.expected) / enrolled.unit
        low, high = misses.quantile([0.1, 0.9])
        tuning = replace(tuning, enrolment_low=min(low, -0.3), enrolment_high=max(high, 0.3))
    if np.count_nonzero(~np.isnan(splits.mark)) < ENOUGH:
        return tuning
    tuning = best("grade_trees", SHARES, grade_error)
    tuning = _calibrate_failing(tuning, trial.raw.outputs[:, FAIL].astype(float), splits.failed)
    fitted = best("stretch", np.geomspace(0.4, 2.5, 75), lambda option: abs(results(option).inside.mean() - COVER))
    # Rounding a range to letters widens it by an amount that only the fit can tell.
    trust = 1 if scale.grades else TRUST
    tuning = replace(tuning, stretch=trust * fitted.stretch + (1 - trust) * tuning.stretch)
    if len(np.unique(splits.graded_split)) < ENOUGH:
        return tuning

    found = results(tuning)
    credits = gpa_credits(history.catalogue)[splits.graded] * found.real.notna().to_numpy()
    sums = pd.DataFrame({"points": found.real * credits, "credits": credits, "failed": found.failed})
    sums = sums.groupby(splits.graded_split).sum()
    gpa, failed = (sums.points / sums.credits).round(6), sums.failed > 0

    def gpa_error(option: Tuning) -> float:
        totals = option.term_totals(splits.graded_split, found, credits)
        return float(abs(gpa.between(totals.gpa_low, totals.gpa_high)[gpa.notna()].mean() - COVER))

    def fail_error(option: Tuning) -> float:
        return float(np.square(option.term_totals(splits.graded_split, found, credits).any_fail - failed).mean())

    tuning = best("grades_together", np.linspace(0, 0.9, 10), gpa_error)
    return best("fails_together", np.linspace(0, 0.6, 7), fail_error)


def _calibrate_failing(tuning: Tuning, odds: np.ndarray, failed: np.ndarray) -> Tuning:
    """Platt scaling, towards a mixture of what happened and what the model said."""
    evidence = max(failed.sum(), expit(odds).sum())
    trust = TRUST * evidence / (evidence + 100)  # a few dozen fails say little
    wanted = trust * failed + (1 - trust) * expit(odds)

    def loss(line: np.ndarray) -> float:
        scaled = line[0] * odds + line[1]
        return float(np.mean(np.logaddexp(0, scaled) - wanted * scaled))

    slope, shift = minimize(loss, [1.0, 0.0], bounds=[(0.3, 2), (-4, 4)], tol=1e-12).x
    return replace(tuning, fail_slope=float(slope), fail_shift=float(shift))
